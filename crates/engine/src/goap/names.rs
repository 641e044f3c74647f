//! Everything that a name can stand for, found whatever its letter case.

use std::cell::{Cell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::errors::{Checked, ReadErrors, alternatives};
use super::syntax::Name;
use crate::model::{ActionId, ObjectId, SymbolId, Task, TypeId};
use crate::sort::StableSort;
use crate::source::{Diagnostic, Span, did_you_mean, nearest};

/// What a name is declared as. Where several fit equally well, the first variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Declared {
    Symbol(SymbolId),
    Definition(usize),
    /// An object, with the smallest type that holds it.
    Object(ObjectId, TypeId),
    Heuristic(usize),
    Goal(usize),
    Action(ActionId),
    Type(TypeId),
}

impl Declared {
    pub fn spelling(self, task: &Task) -> &str {
        match self {
            Self::Symbol(symbol) => &task.symbols[symbol].name,
            Self::Definition(index) => &task.definitions[index].name,
            Self::Object(object, _) => &task.objects[object].name,
            Self::Heuristic(index) => &task.heuristics[index].name,
            Self::Goal(index) => &task.named_goals[index].name,
            Self::Action(action) => &task.actions[action].name,
            Self::Type(ty) => &task.types[ty].name,
        }
    }

    pub fn span(self, task: &Task) -> Option<&Span> {
        Some(match self {
            Self::Symbol(symbol) => &task.symbols[symbol].span,
            Self::Definition(index) => &task.definitions[index].expr.span,
            Self::Object(object, _) => &task.objects[object].span,
            Self::Heuristic(index) => &task.heuristics[index].expr.span,
            Self::Goal(index) => &task.named_goals[index].expr.span,
            Self::Action(action) => &task.actions[action].span,
            Self::Type(ty) => &task.objects[*task.types[ty].members.first()?].span,
        })
    }

    /// Whether the two could not be told apart if they had one name.
    pub fn clashes_with(self, other: Self) -> bool {
        use Declared::*;
        match (self, other) {
            (Symbol(_) | Definition(_), Symbol(_) | Definition(_)) => true,
            (Object(_, one), Object(_, another)) => one == another,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

#[derive(Default)]
pub struct Names {
    meanings: FxHashMap<String, Vec<Declared>>,
    /// Names from declarations that failed. Calling them unknown would only repeat that mistake.
    suppressed: FxHashSet<String>,
    /// Names that statements still to be read will declare.
    pub declared_later: FxHashSet<String>,
    /// The terms built and evaluated so far, counted against the limit on a whole file.
    pub spent: Cell<usize>,
    /// The tables that those evaluations read.
    pub inlined: RefCell<FxHashSet<SymbolId>>,
}

impl Names {
    pub fn of(task: &Task) -> Self {
        let mut types: Vec<_> = TypeId::all(task.types.len()).collect();
        types.stable_sort_by_key(|&ty| task.types[ty].members.len());
        let mut seen = FxHashSet::default();
        let members = |ty: TypeId| task.types[ty].members.iter().map(move |&object| (object, ty));
        let objects =
            types.iter().copied().flat_map(members).filter(|&(object, _)| seen.insert(object));

        let mut names = Self::default();
        SymbolId::all(task.symbols.len())
            .map(Declared::Symbol)
            .chain((0..task.definitions.len()).map(Declared::Definition))
            .chain(objects.map(|(object, ty)| Declared::Object(object, ty)))
            .chain((0..task.heuristics.len()).map(Declared::Heuristic))
            .chain((0..task.named_goals.len()).map(Declared::Goal))
            .chain(task.action_ids().map(Declared::Action))
            .chain(types.iter().copied().map(Declared::Type))
            .for_each(|meaning| names.add(meaning.spelling(task), meaning));
        names
    }

    pub fn add(&mut self, name: &str, meaning: Declared) {
        let meanings = self.meanings.entry(name.to_lowercase()).or_default();
        meanings.insert(meanings.partition_point(|&earlier| earlier < meaning), meaning);
    }

    pub fn remove(&mut self, name: &str, meaning: Declared) {
        self.meanings.entry(name.to_lowercase()).or_default().retain(|&other| other != meaning);
    }

    pub fn suppress<'a>(&mut self, names: impl IntoIterator<Item = &'a Name>) {
        self.suppressed.extend(names.into_iter().map(|name| name.text.to_lowercase()));
    }

    pub fn is_suppressed(&self, name: &Name) -> bool {
        self.suppressed.contains(&name.text.to_lowercase())
    }

    pub fn meanings(&self, name: &str) -> impl Iterator<Item = Declared> + use<'_> {
        self.meanings.get(&name.to_lowercase()).into_iter().flatten().copied()
    }

    /// The spellings of the meanings that pass a test, in order of declaration.
    pub fn spellings<'a>(&self, task: &'a Task, test: impl Fn(Declared) -> bool) -> Vec<&'a str> {
        let mut meanings: Vec<_> =
            self.meanings.values().flatten().copied().filter(|&m| test(m)).collect();
        meanings.stable_sort();
        meanings.into_iter().map(|meaning| meaning.spelling(task)).collect()
    }

    pub fn ty(&self, task: &Task, name: &Name) -> Checked<TypeId> {
        self.find(task, name, "type", |meaning| match meaning {
            Declared::Type(ty) => Some(ty),
            _ => None,
        })
    }

    pub fn action(&self, task: &Task, name: &Name) -> Checked<ActionId> {
        self.find(task, name, "action", |meaning| match meaning {
            Declared::Action(action) => Some(action),
            _ => None,
        })
    }

    pub fn member(&self, task: &Task, name: &Name, ty: TypeId) -> Checked<ObjectId> {
        self.find(task, name, &task.types[ty].name, |meaning| match meaning {
            Declared::Object(object, _) if task.types[ty].contains(object) => Some(object),
            _ => None,
        })
    }

    /// The first meaning of a name that `pick` accepts. `noun` says what was wanted.
    pub fn find<T>(
        &self,
        task: &Task,
        name: &Name,
        noun: &str,
        pick: impl Fn(Declared) -> Option<T>,
    ) -> Checked<T> {
        self.meanings(&name.text).find_map(&pick).ok_or_else(|| {
            if self.is_suppressed(name) {
                return ReadErrors::default();
            }
            unknown(name, noun, &self.spellings(task, |meaning| pick(meaning).is_some())).into()
        })
    }
}

pub fn unknown(name: &Name, noun: &str, known: &[&str]) -> Diagnostic {
    // Every name of one letter is one edit away from every other.
    let near = nearest(&name.text, known.iter().copied()).filter(|_| name.text.chars().count() > 1);
    let help = match near {
        Some(near) => did_you_mean(near),
        None if known.is_empty() => format!("no {noun} has been declared"),
        None if noun == "variable" => {
            format!("declare it with `var`, or use {}", alternatives(known))
        }
        None => format!("it can be {}", alternatives(known)),
    };
    name.span.error(format!("unknown {noun} `{}`", name.text)).with_help(help)
}

/// What a word stands for among a fixed few, such as the colours.
pub fn one_of<T: Copy>(name: &Name, noun: &str, table: &[(&str, T)]) -> Checked<T> {
    let found = table.iter().find(|(word, _)| word.eq_ignore_ascii_case(&name.text));
    let words: Vec<_> = table.iter().map(|(word, _)| *word).collect();
    found.map(|&(_, meaning)| meaning).ok_or_else(|| unknown(name, noun, &words).into())
}
