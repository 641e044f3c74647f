//! Effects that give a silly plan: a delete that was forgotten, and one that an add cancels.
//!
//! A delete counts as forgotten if it is all that an invariant (Helmert, 2009) lacks: each thing
//! starts in one place, and every other action takes it from one place as it puts it in another.

use rustc_hash::FxHashSet;

use crate::ground::Grounding;
use crate::limits;
use crate::model::{
    Action, ActionId, Args, Assignment, Binding, Dialect, Effect, Expr, ExprKind, ObjectId, Param,
    Sort, SymbolId, Task,
};
use crate::source::Diagnostic;

/// The most predicates that say where one thing is.
const LARGEST_INVARIANT: usize = 5;
/// An atom with one of these words in its name is a place, and no mark that is meant to spread.
const PLACE_WORDS: [&str; 9] =
    ["at", "in", "on", "loc", "location", "located", "pos", "position", "current"];

#[derive(Clone, Copy, PartialEq)]
enum Term {
    Param(usize),
    Object(ObjectId),
}

#[derive(Clone, PartialEq)]
struct Atom {
    symbol: SymbolId,
    terms: Vec<Term>,
}

/// A predicate, and the positions of the arguments that name the thing.
type Part = (SymbolId, Vec<usize>);

impl Atom {
    fn new(symbol: SymbolId, args: &[Expr]) -> Option<Self> {
        let term = |arg: &Expr| match arg.kind {
            ExprKind::Param(slot) => Some(Term::Param(slot)),
            ExprKind::Object(object) => Some(Term::Object(object)),
            _ => None,
        };
        Some(Self { symbol, terms: args.iter().map(term).collect::<Option<_>>()? })
    }

    fn read(expr: &Expr) -> Option<Self> {
        let ExprKind::Read(symbol, args) = &expr.kind else { return None };
        Self::new(*symbol, args)
    }

    fn written(effect: &Assignment, holds: bool) -> Option<Self> {
        matches!(effect.value.kind, ExprKind::Truth(value) if value == holds).then_some(())?;
        Self::new(effect.symbol, &effect.args)
    }

    /// `None` unless it is about that thing, and at most one place.
    fn part(&self, thing: &[Term]) -> Option<Part> {
        let positions = thing.iter().map(|term| self.terms.iter().position(|it| it == term));
        (self.terms.len() <= thing.len() + 1)
            .then_some((self.symbol, positions.collect::<Option<_>>()?))
    }

    fn thing(&self, invariant: &[Part]) -> Option<Vec<Term>> {
        let (_, positions) = invariant.iter().find(|part| part.0 == self.symbol)?;
        Some(positions.iter().map(|&at| self.terms[at]).collect())
    }
}

/// An action as STRIPS sees it.
struct Schema<'a> {
    id: ActionId,
    action: &'a Action,
    requires: Vec<(Atom, &'a Expr)>,
    adds: Vec<(Atom, &'a Assignment)>,
    deletes: Vec<Atom>,
}

impl<'a> Schema<'a> {
    fn of((id, action): (ActionId, &'a Action)) -> Self {
        let (conditions, effects) = (action.precondition.conjuncts(), action.assignments());
        Self {
            id,
            action,
            requires: conditions.into_iter().filter_map(|it| Some((Atom::read(it)?, it))).collect(),
            adds: effects.iter().filter_map(|&it| Some((Atom::written(it, true)?, it))).collect(),
            deletes: effects.iter().filter_map(|it| Atom::written(it, false)).collect(),
        }
    }

    fn is_required(&self, atom: &Atom) -> bool {
        self.requires.iter().any(|(required, _)| required == atom)
    }

    fn consumed(&self) -> impl Iterator<Item = &Atom> {
        self.deletes.iter().filter(|atom| self.is_required(atom))
    }

    fn new_atoms(&self) -> impl Iterator<Item = &(Atom, &'a Assignment)> {
        self.adds.iter().filter(|(atom, _)| !self.is_required(atom))
    }

    /// The arguments that one of its atoms has in each call. `None` stands for a quantified one.
    fn instances(&self, ground: &Grounding, atom: &Atom) -> FxHashSet<Option<Args>> {
        let calls = ground.reachable_calls(self.id).take_while(|_| limits::spend(1).is_ok());
        let object = |term: &Term, args: &Args| match *term {
            Term::Param(slot) => args.get(slot).copied(),
            Term::Object(object) => Some(object),
        };
        calls.map(|call| atom.terms.iter().map(|it| object(it, &call.args)).collect()).collect()
    }

    /// What it requires, of predicates from which it deletes nothing.
    fn kept(&self) -> impl Iterator<Item = &(Atom, &'a Expr)> {
        let effects = self.action.assignments();
        let may_delete = move |symbol| {
            let is_add = |it: &Assignment| matches!(it.value.kind, ExprKind::Truth(true));
            effects.iter().any(|it| it.symbol == symbol && !is_add(it))
        };
        self.requires.iter().filter(move |(atom, _)| !may_delete(atom.symbol))
    }
}

/// A durative action is in the task once for each duration that the search tries.
fn written_actions(task: &Task) -> impl Iterator<Item = (ActionId, &Action)> {
    task.action_ids().zip(&task.actions).filter(|(id, action)| {
        let before = task.actions[..id.index()].last();
        before.is_none_or(|it| it.timing.is_none() || it.name != action.name)
    })
}

pub fn forgotten(ground: &Grounding) -> Vec<Diagnostic> {
    let task = &*ground.task;
    let schemas: Vec<_> = written_actions(task).map(Schema::of).collect();
    let warning = |schema: &Schema<'_>| {
        let mut pairs = schema.kept().flat_map(|old| schema.new_atoms().map(move |new| (old, new)));
        let ((atom, condition), (_, effect)) =
            pairs.find(|(old, new)| is_move(ground, &schemas, schema, &old.0, &new.0))?;
        let (name, old) = (&schema.action.name, task.show_expr(condition, &Binding::default()));
        let new = show_target(task, effect);
        let needs =
            |it: &Expr| it.conjuncts().iter().any(|it| Atom::read(it).as_ref() == Some(atom));
        let delete = match (&schema.action.timing, task.dialect) {
            // Deleted at the start, it would fail the action's own later conditions.
            (Some(it), _) if needs(&it.invariant) || needs(&it.end.condition) => {
                format!("(at end (not {old}))")
            }
            (Some(_), _) => format!("(at start (not {old}))"),
            (None, Dialect::Pddl) => format!("(not {old})"),
            (None, Dialect::Goap) => format!("not {old}"),
        };
        let warning = effect.span.warning(format!("`{name}` adds {new}, but never deletes {old}"));
        let help =
            format!("both then hold, so one thing is in several places; add the effect `{delete}`");
        Some(warning.with_label(&condition.span, "this stays true").with_help(help))
    };
    schemas.iter().filter_map(warning).collect()
}

/// Whether `new` looks meant to take the place of `old`.
fn is_move(
    ground: &Grounding,
    schemas: &[Schema<'_>],
    own: &Schema<'_>,
    old: &Atom,
    new: &Atom,
) -> bool {
    let task = &*ground.task;
    let thing: Vec<_> = old.terms.iter().copied().filter(|it| new.terms.contains(it)).collect();
    let (Some(from), Some(to)) = (old.part(&thing), new.part(&thing)) else { return false };
    let place = |atom: &Atom| atom.terms.iter().copied().find(|term| !thing.contains(term));
    // `new` may already take the place of something else that the action deletes.
    let is_started = || task.initial.iter().any(|(variable, _)| variable.symbol == old.symbol);
    let is_replaced = |it: &Atom| it.symbol == new.symbol || !is_started();
    // An action that swaps one flag of a thing for another may only be reading where it is.
    let only_reads_place = || {
        let mut written = own.adds.iter().map(|it| &it.0).chain(&own.deletes);
        own.consumed().any(|it| it.terms == thing && new.terms == thing)
            && !written.any(|it| place(old).is_some_and(|place| it.terms.contains(&place)))
    };
    let can_be_invariant = || {
        let invariant =
            if from == to { vec![from.clone()] } else { vec![from.clone(), to.clone()] };
        can_be_completed(task, schemas, invariant)
    };
    match (place(old), place(new)) {
        (None, None) => false,
        _ if limits::spend(schemas.len()).is_err() => false,
        _ if own.consumed().any(|it| it.part(&thing).is_some() && is_replaced(it)) => false,
        (Some(Term::Param(_)), Some(Term::Param(_))) if from == to => {
            !may_spread(task, schemas, &from) && can_be_invariant()
        }
        _ if old.symbol == new.symbol || only_reads_place() => false,
        // Some action must do the reverse, to the same objects, and remember its delete.
        _ => schemas.iter().any(|it| {
            let thing = |atom: &Atom, part: &Part| atom.thing(std::slice::from_ref(part));
            it.consumed().filter(|taken| taken.symbol == new.symbol).any(|taken| {
                let is_old = |atom: &Atom| thing(atom, &from) == thing(taken, &to);
                let takes_what_is_added = || {
                    let (added, taken) = (own.instances(ground, new), it.instances(ground, taken));
                    added.contains(&None) || taken.contains(&None) || !added.is_disjoint(&taken)
                };
                // One that moves the old atom on shows that both are meant to hold.
                it.new_atoms().any(|(atom, _)| is_old(atom))
                    && !it.consumed().any(is_old)
                    && can_be_invariant()
                    && takes_what_is_added()
            })
        }),
    }
}

/// Whether something treats the predicate as a set of marks: it asks for two at once, or for one
/// to be absent, or a goal reads several.
fn may_spread(task: &Task, schemas: &[Schema<'_>], part: &Part) -> bool {
    let has_two = |conditions: Vec<&Expr>| {
        let atoms = conditions.into_iter().filter_map(Atom::read);
        let things: Vec<_> = atoms.filter_map(|it| it.thing(std::slice::from_ref(part))).collect();
        (1..things.len()).any(|at| things[..at].contains(&things[at]))
    };
    let mut is_denied = false;
    for expr in task.expressions() {
        expr.visit(&mut |it| {
            is_denied |= matches!(it.kind, ExprKind::Not(_) | ExprKind::Over { .. })
                && it.symbols().contains(&part.0);
        });
    }
    let name = task.symbols[part.0].name.to_lowercase();
    let is_place = name.split(['-', '_']).any(|word| PLACE_WORDS.contains(&word));
    has_two(task.goal.conjuncts())
        || schemas.iter().any(|it| has_two(it.action.precondition.conjuncts()))
        || is_denied && !is_place
}

/// Whether the invariant, widened by what the actions consume, would hold but for missing deletes.
fn can_be_completed(task: &Task, schemas: &[Schema<'_>], invariant: Vec<Part>) -> bool {
    let unbalanced = schemas.iter().find_map(|schema| {
        let mut things = schema.new_atoms().filter_map(|(atom, _)| atom.thing(&invariant));
        let sources = || schema.deletes.iter().chain(schema.kept().map(|it| &it.0));
        let is_taken =
            |thing: &Vec<_>| sources().any(|it| it.thing(&invariant).as_ref() == Some(thing));
        Some((schema, things.find(|thing| !is_taken(thing))?))
    });
    if limits::spend(schemas.len()).is_err() {
        return false;
    }
    let Some((schema, thing)) = unbalanced else { return starts_in_one_place(task, &invariant) };
    let parts = schema
        .consumed()
        .filter(|it| it.thing(&invariant).is_none())
        .filter_map(|it| it.part(&thing));
    let mut wider = parts.take(3).map(|part| [&invariant[..], &[part]].concat());
    invariant.len() < LARGEST_INVARIANT && wider.any(|wider| can_be_completed(task, schemas, wider))
}

fn starts_in_one_place(task: &Task, invariant: &[Part]) -> bool {
    let mut things = FxHashSet::default();
    let mut placed = task.initial.iter().filter_map(|(variable, _)| {
        let (_, positions) = invariant.iter().find(|part| part.0 == variable.symbol)?;
        Some(Args::from_iter(positions.iter().map(|&at| variable.args[at])))
    });
    placed.all(|thing| things.insert(thing)) && !things.is_empty()
}

/// Atoms that one list of effects both deletes and adds.
pub fn cancelled(task: &Task) -> impl Iterator<Item = Diagnostic> {
    written_actions(task).filter_map(|(_, action)| {
        // What a durative action takes at its start, it may well give back at its end.
        let (add, delete) = match &action.timing {
            Some(it) => {
                [&it.start, &it.end].iter().find_map(|it| cancelled_in(task, action, &it.effects))
            }
            None => cancelled_in(task, action, &action.effects),
        }?;
        let (name, atom) = (&action.name, show_target(task, add));
        let help = "deletes come first, so it ends up true and the delete does nothing; \
                    was one of the two meant to have other arguments?";
        let warning = delete.span.warning(format!("`{name}` both adds and deletes {atom}"));
        Some(warning.with_label(&add.span, "it is added here").with_help(help))
    })
}

/// Whether an action takes an atom and gives it back, to keep parallel steps off a resource. That
/// is so if it requires the atom, and has no other parameter that could have been meant.
fn is_lock(task: &Task, action: &Action, atom: &Atom) -> bool {
    let is_required = |it: &&Expr| Atom::read(it).as_ref() == Some(atom);
    let mut others = action.params.iter().filter(|it| !atom.terms.contains(&Term::Param(it.slot)));
    let could_be_meant = |param: &Param| {
        let mut wanted = task.symbols[atom.symbol].params.iter().map(|&ty| &task.types[ty]);
        wanted.any(|ty| task.types[param.ty].members.iter().any(|&object| ty.contains(object)))
    };
    action.precondition.conjuncts().iter().any(is_required) && !others.any(could_be_meant)
}

fn cancelled_in<'a>(
    task: &Task,
    action: &Action,
    effects: &'a [Effect],
) -> Option<(&'a Assignment, &'a Assignment)> {
    let atoms = |holds| {
        effects.iter().filter_map(move |effect| match effect {
            Effect::Assign(it) if task.symbols[it.symbol].sort == Sort::Truth => {
                Some((Atom::written(it, holds)?, it))
            }
            _ => None,
        })
    };
    let adds: Vec<_> = atoms(true).collect();
    let here = atoms(false).find_map(|(atom, delete)| {
        let (_, add) = adds.iter().find(|it| it.0 == atom)?;
        (!is_lock(task, action, &atom)).then_some((*add, delete))
    });
    here.or_else(|| {
        effects.iter().find_map(|effect| match effect {
            Effect::When(_, inner) | Effect::ForAll(_, inner) => cancelled_in(task, action, inner),
            Effect::Assign(_) => None,
        })
    })
}

fn show_target(task: &Task, effect: &Assignment) -> String {
    let read = Expr::new(ExprKind::Read(effect.symbol, effect.args.clone()), &effect.span);
    task.show_expr(&read, &Binding::default())
}
