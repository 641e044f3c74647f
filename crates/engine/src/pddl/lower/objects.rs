//! Constants and objects, and the types that they belong to.

use smallvec::SmallVec;

use super::types::{OBJECT, alternatives};
use super::{Lowering, Namespace};
use crate::limits;
use crate::model::{Object, ObjectId, TypeId};
use crate::pddl::syntax::Sexpr;
use crate::source::{Diagnostic, Span, did_you_mean, nearest};

/// Each object counts once for its type and once for each type above it.
const MAX_MEMBERSHIPS: usize = 50_000_000;

#[derive(Default)]
pub struct Objects<'a> {
    pub names: Namespace<'a, ObjectId>,
    /// The declared types of each object; none if they could not be read.
    pub types: Vec<SmallVec<[TypeId; 2]>>,
    /// How many are the domain's constants, which come first.
    constants: usize,
}

impl<'a> Lowering<'a> {
    pub(super) fn declare_objects(&mut self, list: &'a [Sexpr], are_constants: bool) {
        if self.is_foreign(list) {
            return;
        }
        for (names, ty) in self.typed_list(list) {
            let types = match ty {
                Some(ty) => self.each(alternatives(ty), Self::named_type).unwrap_or_default(),
                None => vec![OBJECT],
            };
            for name in names.iter().take_while(|_| limits::spend(1).is_ok()) {
                if let Some(&first) = self.objects.names.get(&name.key()) {
                    self.redeclare(name, first, &types);
                } else if self.is_name(name, "an object") {
                    self.objects.names.insert(name.key(), ObjectId::new(self.task.objects.len()));
                    self.objects.types.push(types.as_slice().into());
                    let (name, span) = (name.text().into(), name.span.clone());
                    self.task.objects.push(Object { name, span });
                }
            }
        }
        if are_constants {
            self.objects.constants = self.task.objects.len();
        }
    }

    /// A repeat is harmless if one type lies within the other; the narrower then holds.
    fn redeclare(&mut self, name: &Sexpr, object: ObjectId, types: &[TypeId]) {
        let (Some(&old), Some(&new)) = (self.objects.types[object].first(), types.first()) else {
            return;
        };
        let is_within = |low, high| self.types.is_within(low, high);
        let twice = format!("`{}` is declared twice", name.text());
        let diagnostic = if is_within(old, new) {
            name.warning(twice).with_help("remove one")
        } else if is_within(new, old) {
            self.objects.types[object] = types.into();
            name.warning(twice).with_help("remove the first")
        } else {
            self.objects.types[object].clear();
            let [old, new] = [old, new].map(|ty| &self.task.types[ty].name);
            let error = name.error(format!("{twice}, as `{old}` and as `{new}`"));
            error.with_help("an object has one type; give the second another name")
        };
        let first = &self.task.objects[object].span;
        self.sink.add(diagnostic.with_label(first, "first declared here"));
    }

    pub(super) fn gather_members(&mut self) {
        let above = |ty| self.types.ancestors(ty).collect::<Vec<_>>();
        let ancestors: Vec<_> = TypeId::all(self.task.types.len()).map(above).collect();
        let mut memberships = 0;
        for object in ObjectId::all(self.task.objects.len()) {
            for &ty in self.objects.types[object].iter().flat_map(|&ty| &ancestors[ty]) {
                let members = &mut self.task.types[ty].members;
                if members.last() != Some(&object) {
                    members.push(object);
                }
                memberships += 1;
            }
            if memberships > MAX_MEMBERSHIPS {
                let message = "objects times the types above them pass the limit of 50 million";
                self.sink.add(self.task.objects[object].span.error(message));
                return self.objects.types.iter_mut().for_each(SmallVec::clear);
            }
        }
    }

    pub(super) fn object(&mut self, name: &'a Sexpr) -> Option<ObjectId> {
        let Some(&object) = self.objects.names.get(&name.key()) else {
            let error = self.unknown_object(name)?;
            return self.sink.fail(error);
        };
        let is_constant = object.index() < self.objects.constants;
        if self.in_domain && !is_constant && self.sink.is_new("borrowed", name.text()) {
            let message = format!("the domain uses `{}`, an object of the problem", name.text());
            let warning = name.warning(message).with_help("move it to the domain's `:constants`");
            self.sink.add(warning.with_label(&self.task.objects[object].span, "declared here"));
        }
        Some(object)
    }

    fn unknown_object(&mut self, name: &Sexpr) -> Option<Diagnostic> {
        let text = name.text();
        let variable = format!("?{}", name.key());
        if let Some(param) = self.scope.iter().find(|p| p.name.to_lowercase() == variable) {
            let error = name.error(format!("`{text}` is missing its `?`"));
            let error = error.with_help(format!("write `{}`", param.name));
            // A declaration that also lacks its `?` has already been reported.
            if param.span.text().starts_with('?') {
                self.sink.add_as_habit("bare use", error);
            }
            return None;
        }
        (self.has_problem && self.sink.is_new("object", text)).then_some(())?;
        let objects = &self.task.objects;
        if let Some(glued) = objects.iter().find(|o| self.swallows_type(&o.name, text)) {
            let span = glued.span.clone();
            return self.glued_type(&span, name);
        }
        let help = match nearest(text, objects.iter().map(|object| object.name.as_str())) {
            _ if self.types.names.contains_key(&name.key()) => {
                format!("`{text}` is a type; types are written only where names are declared")
            }
            Some(near) => did_you_mean(near),
            None if name.number().is_some() => {
                self.sink.is_new("number as object", "").then_some(())?;
                "arguments are objects; a number is the value of a function, as in `(= (f a) 3)`"
                    .into()
            }
            None if self.in_domain => {
                format!("declare it in `:constants`, or make it a parameter, `?{text}`")
            }
            None if self.task.objects.len() == self.objects.constants => {
                self.sink.is_new("no section", "object").then_some(())?;
                "the problem declares none; list every object in an `(:objects ...)` section".into()
            }
            None => "declare it in `:objects`".into(),
        };
        Some(name.error(format!("there is no object `{text}`")).with_help(help))
    }

    /// Whether `declared` is `name` run together with a dash and perhaps a type.
    pub(super) fn swallows_type(&self, declared: &str, name: &str) -> bool {
        let declared = declared.to_lowercase();
        let ty =
            declared.strip_prefix(&name.to_lowercase()).and_then(|rest| rest.strip_prefix('-'));
        ty.is_some_and(|ty| ty.is_empty() || self.types.names.contains_key(ty))
    }

    /// Blames a declaration such as `?b-pad` for a `user` that expected `?b - pad`.
    pub(super) fn glued_type(&mut self, declaration: &Span, user: &Sexpr) -> Option<Diagnostic> {
        self.sink.is_new_at(declaration).then_some(())?;
        let text = declaration.text();
        let error = Diagnostic::error(format!("`{text}` is read as one name, with no type"));
        let label = error.at(declaration).with_label(&user.span, "which is why this does not fit");
        Some(label.with_help("a dash inside a name is part of it; put a space before the dash"))
    }
}
