//! Types: a graph in which each may have several parents, with `object` above all.

use petgraph::algo::toposort;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Dfs, Reversed, Walker};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Lowering, Namespace, synonyms};
use crate::model::{Type, TypeId};
use crate::pddl::outline::DefineBlock;
use crate::pddl::syntax::Sexpr;
use crate::sort::StableSort;
use crate::source::{did_you_mean, nearest};

pub const OBJECT: TypeId = TypeId(0);

/// Subtype tests walk the graph, so its size is bounded.
const MAX_TYPES: usize = 2000;

#[derive(Default)]
pub struct Hierarchy<'a> {
    pub names: Namespace<'a, TypeId>,
    /// An edge leads from a type to its parent.
    parents: DiGraphMap<TypeId, ()>,
    overlaps: FxHashMap<(TypeId, TypeId), bool>,
}

impl Hierarchy<'_> {
    /// The type itself and all above it.
    pub fn ancestors(&self, ty: TypeId) -> impl Iterator<Item = TypeId> {
        Dfs::new(&self.parents, ty).iter(&self.parents)
    }

    pub fn is_within(&self, low: TypeId, high: TypeId) -> bool {
        low == high || self.ancestors(low).any(|ty| ty == high)
    }

    fn descendants(&self, ty: TypeId) -> impl Iterator<Item = TypeId> {
        Dfs::new(Reversed(&self.parents), ty).iter(Reversed(&self.parents))
    }

    /// Whether something could be of both types.
    pub fn overlap(&mut self, a: TypeId, b: TypeId) -> bool {
        if a == b || a == OBJECT || b == OBJECT {
            return true;
        }
        let overlap = self.overlaps.get(&(a, b)).copied().unwrap_or_else(|| {
            let below_a: FxHashSet<_> = self.descendants(a).collect();
            self.descendants(b).any(|ty| below_a.contains(&ty))
        });
        self.overlaps.insert((a, b), overlap);
        overlap
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn declare_types(&mut self, domain: &DefineBlock<'a>) {
        self.add_type("object".into());
        self.types.names.insert("object".into(), OBJECT);
        let mut declarations = FxHashMap::default();
        for section in domain.sections(":types") {
            self.require(":typing", section.keyword);
            for (names, parent) in self.typed_list(section.body) {
                let parents = parent.map_or(&[][..], alternatives);
                let parents = self.each(parents, Self::declare_type).unwrap_or_default();
                for name in names {
                    let Some(ty) = self.declare_type(name) else { continue };
                    declarations.insert(ty, name);
                    // Listing `object` under another type does not move it from the root.
                    for &parent in parents.iter().filter(|&&parent| parent != ty && ty != OBJECT) {
                        self.types.parents.add_edge(ty, parent, ());
                    }
                }
                parent.into_iter().for_each(|parent| self.note_run_on_types(names, parent));
            }
        }
        if let Err(cycle) = toposort(&self.types.parents, None)
            && let Some(name) = declarations.get(&cycle.node_id())
        {
            let error = name.error(format!("the type `{}` is its own ancestor", name.text()));
            self.sink.add(error.with_help("in `a - b`, `a` is the subtype and `b` its parent"));
        }
    }

    fn declare_type(&mut self, name: &'a Sexpr) -> Option<TypeId> {
        if let Some(&ty) = self.types.names.get(&name.key()) {
            return Some(ty);
        }
        (self.is_name(name, "a type") && self.has_room_for_type(name)).then_some(())?;
        let ty = self.add_type(name.text().into());
        self.types.names.insert(name.key(), ty);
        Some(ty)
    }

    fn has_room_for_type(&mut self, node: &Sexpr) -> bool {
        let has_room = self.task.types.len() <= MAX_TYPES;
        if !has_room && self.sink.is_new("too many types", "") {
            self.sink.add(node.error(format!("there are over {MAX_TYPES} types, the limit")));
        }
        has_room
    }

    fn add_type(&mut self, name: String) -> TypeId {
        let ty = self.types.parents.add_node(TypeId::new(self.task.types.len()));
        if ty != OBJECT {
            self.types.parents.add_edge(ty, OBJECT, ());
        }
        self.task.types.push(Type { name, members: Vec::new() });
        ty
    }

    /// The type after a dash, where `(either a b)` becomes a new parent of `a` and `b`.
    pub(super) fn type_of(&mut self, node: Option<&'a Sexpr>) -> Option<TypeId> {
        let Some(node) = node else { return Some(OBJECT) };
        let mut parts = self.each(alternatives(node), Self::named_type)?;
        parts.stable_sort();
        parts.dedup();
        if parts.len() == 1 || parts[0] == OBJECT {
            return Some(parts[0]);
        }
        let names: Vec<_> = parts.iter().map(|&ty| self.task.types[ty].name.as_str()).collect();
        let name = format!("(either {})", names.join(" "));
        if let Some(&known) = self.types.names.get(name.as_str()) {
            return Some(known);
        }
        self.has_room_for_type(node).then_some(())?;
        let union = self.add_type(name.clone());
        self.types.names.insert(name.into(), union);
        for part in parts {
            self.types.parents.add_edge(part, union, ());
            let members = self.task.types[part].members.clone();
            self.task.types[union].members.extend(members);
        }
        self.task.types[union].members.stable_sort();
        self.task.types[union].members.dedup();
        Some(union)
    }

    pub(super) fn named_type(&mut self, name: &'a Sexpr) -> Option<TypeId> {
        if let Some(&ty) = self.types.names.get(&name.key()) {
            return Some(ty);
        }
        // A dash stands in for a type that was reported as missing.
        (!name.is("-") && self.is_name(name, "a type")).then_some(())?;
        self.sink.is_new("type", name.text()).then_some(())?;
        let help = match nearest(name.text(), self.task.types.iter().map(|ty| ty.name.as_str())) {
            _ if let Some(advice) = self.not_a_type(name) => advice,
            Some(near) => did_you_mean(near),
            None if let Some(advice) = synonyms::of_type(name) => advice.into(),
            None if self.task.types.len() == 1 => {
                self.sink.is_new("no section", "type").then_some(())?;
                format!(
                    "the domain declares none; list every type in `(:types {} ...)`",
                    name.text()
                )
            }
            None => format!("declare it in the domain: `(:types {})`", name.text()),
        };
        self.sink.fail(name.error(format!("there is no type `{}`", name.text())).with_help(help))
    }

    /// Advice for a property or an object that is written where a type belongs.
    fn not_a_type(&self, name: &Sexpr) -> Option<String> {
        let (text, key) = (name.text(), name.key());
        if let Some(&[ty]) = self.predicates.get(&key).map(|&it| &self.task.symbols[it].params[..])
        {
            return Some(format!(
                "`{text}` is a predicate, not a type: write `- {}`, and put `({text} ...)` in the \
                 precondition, or for an object in `:init`",
                self.task.types[ty].name
            ));
        }
        let ty = *self.objects.types[*self.objects.names.get(&key)?].first()?;
        let ty = &self.task.types[Some(ty).filter(|&ty| ty != OBJECT)?].name;
        Some(format!("`{text}` is an object, not a type; its type is `{ty}`"))
    }
}

/// The names in `(either a b)`, or else the node itself.
pub fn alternatives(node: &Sexpr) -> &[Sexpr] {
    match node.call() {
        Some((either, names)) if either.is("either") && !names.is_empty() => names,
        _ => std::slice::from_ref(node),
    }
}
