//! The effects that an action may have been meant to have.
//!
//! Only an effect that the rest of the model speaks for is a candidate: most goals could be had by
//! adding them to any action at all.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::candidates::{Candidate, Family, Fit};
use super::edit::Edit;
use super::invariants::{Invariants, deleted_symbols, proved_groups};
use super::kinds::Kinds;
use crate::ground::{FactId, Grounding};
use crate::limits;
use crate::load::Addition;
use crate::model::{
    Action, ActionId, Assignment, Change, Effect, Expr, ExprKind, Role, Sort, SymbolId, Task,
};
use crate::sort::StableSort;

const MOST_CANDIDATES: usize = 40;

/// A predicate, and the slots of the parameters that are its arguments.
type Atom = (SymbolId, Vec<usize>);

fn atom(symbol: SymbolId, args: &[Expr]) -> Atom {
    let slot = |arg: &Expr| if let ExprKind::Param(slot) = arg.kind { slot } else { usize::MAX };
    (symbol, args.iter().map(slot).collect())
}

fn written(effects: &[Effect], holds: bool) -> Vec<Atom> {
    let effects = Effect::assignments(effects).into_iter();
    let chosen = effects.filter(|it| matches!(it.value.kind, ExprKind::Truth(to) if to == holds));
    chosen.map(|it| atom(it.symbol, &it.args)).collect()
}

fn has(atoms: &[Atom], symbol: SymbolId) -> bool {
    atoms.iter().any(|it| it.0 == symbol)
}

fn share_a_predicate(some: &[Atom], others: &[Atom]) -> bool {
    some.iter().any(|it| has(others, it.0))
}

/// An action as STRIPS sees it.
struct Schema<'a> {
    id: ActionId,
    action: &'a Action,
    requires: Vec<Atom>,
    adds: Vec<Atom>,
    deletes: Vec<Atom>,
    /// Both of those, and what it sets to a formula.
    assigns: Vec<Atom>,
}

impl<'a> Schema<'a> {
    fn of(id: ActionId, action: &'a Action) -> Self {
        let read = |condition: &Expr| match &condition.kind {
            ExprKind::Read(symbol, args) => Some(atom(*symbol, args)),
            _ => None,
        };
        let requires = action.precondition.conjuncts().into_iter().filter_map(read).collect();
        let [adds, deletes] = [true, false].map(|holds| written(&action.effects, holds));
        let assignments = Effect::assignments(&action.effects).into_iter();
        let assigns = assignments.map(|it| atom(it.symbol, &it.args)).collect();
        Self { id, action, requires, adds, deletes, assigns }
    }

    fn writes(&self, holds: bool) -> &[Atom] {
        if holds { &self.adds } else { &self.deletes }
    }

    /// Whether a durative action gives the atom this value at its start.
    fn starts_by(&self, atom: &Atom, holds: bool) -> bool {
        self.action
            .timing
            .as_ref()
            .is_some_and(|it| written(&it.start.effects, holds).contains(atom))
    }
}

/// What the task as a whole does with each symbol.
struct Usage<'a> {
    task: &'a Task,
    schemas: Vec<Schema<'a>>,
    /// The symbols that some condition wants false, and those that some condition wants true.
    wanted: [FxHashSet<SymbolId>; 2],
    started: FxHashSet<SymbolId>,
    changing: Vec<bool>,
}

/// The likeliest first.
pub fn candidates(task: &Task) -> Vec<Candidate> {
    let (usage, kinds, mut found) = (Usage::of(task), Kinds::of(task), Vec::new());
    let is_open = |&id: &SymbolId| {
        let symbol = &task.symbols[id];
        symbol.sort == Sort::Truth && symbol.role == Role::State && !task.behaviour.is_internal(id)
    };
    for symbol in SymbolId::all(task.symbols.len()).filter(is_open) {
        for holds in
            [true, false].into_iter().filter(|&it| usage.wanted[usize::from(it)].contains(&symbol))
        {
            for schema in &usage.schemas {
                for slots in kinds.tuples(task, schema.id, symbol) {
                    if limits::spend(usage.schemas.len()).is_err() {
                        return Vec::new();
                    }
                    found.extend(usage.candidate(schema, &(symbol, slots), holds));
                }
            }
            found.stable_sort_by_key(|(signs, it)| (!it.has_precedent, Reverse(*signs)));
            found.truncate(MOST_CANDIDATES);
        }
    }
    found.into_iter().map(|(_, candidate)| candidate).collect()
}

impl<'a> Usage<'a> {
    fn of(task: &'a Task) -> Self {
        fn note(expr: &Expr, holds: bool, wanted: &mut [FxHashSet<SymbolId>; 2]) {
            if let ExprKind::Read(symbol, _) = expr.kind {
                wanted[usize::from(holds)].insert(symbol);
            }
            let holds = holds != matches!(expr.kind, ExprKind::Not(_));
            expr.children().for_each(|part| note(part, holds, wanted));
        }
        let mut wanted = Default::default();
        task.expressions().for_each(|expr| note(expr, true, &mut wanted));
        let mut schemas =
            Vec::from_iter(task.action_ids().map(|id| Schema::of(id, &task.actions[id])));
        // A durative action is in the task once for each duration that the search tries.
        schemas.dedup_by_key(|it| &it.action.name);
        let started = task.initial.iter().map(|(variable, _)| variable.symbol).collect();
        Self { task, schemas, wanted, started, changing: task.changing_symbols() }
    }

    /// With the number of signs that the effect was forgotten, if there are any.
    fn candidate(&self, own: &Schema<'_>, atom: &Atom, holds: bool) -> Option<(usize, Candidate)> {
        let (symbol, is_required) = (atom.0, own.requires.contains(atom));
        let is_borrowed = own.starts_by(atom, !holds);
        let is_written = own.assigns.contains(atom);
        // A delete at the end would not cancel an add at the start that names the atom otherwise.
        let may_alias = !holds
            && own.adds.iter().any(|it| it != atom && it.0 == symbol && own.starts_by(it, true));
        let is_permuted =
            |it: &Atom| it.0 == symbol && atom.1.iter().all(|slot| it.1.contains(slot));
        if own.writes(holds).iter().any(is_permuted)
            || may_alias
            || !is_borrowed && (is_written || holds && is_required)
        {
            return None;
        }
        let is_goal = self.task.goal.symbols().contains(&symbol);
        let is_unwritten = self.schemas.iter().all(|it| !has(it.writes(holds), symbol));
        let is_orphan = is_unwritten && (!holds || is_goal || !self.started.contains(&symbol));
        let is_dynamic = self.changing[symbol] || is_goal;
        if !is_dynamic && !is_orphan {
            return None;
        }
        let others = || self.schemas.iter().filter(|it| it.id != own.id);
        let undoes = |other: &Schema<'_>| {
            share_a_predicate(&own.deletes, &other.adds)
                || share_a_predicate(&own.adds, &other.deletes)
        };
        let is_reverse = others().any(|it| has(it.writes(!holds), symbol) && undoes(it));
        let is_alike = others().any(|it| {
            has(it.writes(holds), symbol) && share_a_predicate(&own.deletes, &it.deletes)
        });
        let is_half_a_move = has(own.writes(!holds), symbol) && !has(own.writes(holds), symbol);
        let is_gain = |it: &&Assignment| {
            let target = &self.task.symbols[it.symbol];
            target.sort != Sort::Truth
                && target.role == Role::State
                && it.change != Change::Decrease
        };
        let is_barren = own.adds.is_empty()
            && !own.action.assignments().iter().any(is_gain)
            && (holds || own.deletes.is_empty());
        let is_likely = match holds {
            true => is_reverse || is_alike || is_half_a_move,
            false => is_required || is_dynamic && (is_reverse || is_barren),
        };
        let signs =
            [is_borrowed, is_reverse, is_alike, is_half_a_move, is_orphan, is_barren, is_required];
        let has_precedent = is_borrowed
            || is_orphan && is_barren && is_dynamic
            || !holds && is_dynamic && is_likely;
        let fit = match is_orphan && (holds || is_dynamic) {
            true if !has_precedent => Fit::SoleSource,
            _ if has_precedent || is_likely => Fit::FillsGap,
            _ => return None,
        };
        let addition = Addition {
            action: own.action.name.clone(),
            predicate: self.task.symbols[symbol].name.clone(),
            args: atom.1.iter().map(|&slot| own.action.params[slot].name.clone()).collect(),
            holds,
        };
        let candidate = Candidate {
            has_precedent,
            ..Candidate::new(Edit::Add(own.id, symbol, addition), Family::Effect(symbol), fit)
        };
        Some((signs.into_iter().filter(|&sign| sign).count(), candidate))
    }
}

/// Corrects the fit of an added effect by the mutex groups of the task that has it.
pub fn judge(candidate: &mut Candidate, changed: &Grounding, invariants: &Invariants) {
    let Edit::Add(action, symbol, Addition { holds, .. }) = candidate.edit else { return };
    let atom = |fact: &FactId| &changed.variables.facts[*fact].variable;
    let mut calls = changed.operators.iter().filter(|it| it.call.action == action);
    if !holds {
        let is_lost =
            |fact: &FactId| atom(fact).symbol == symbol && invariants.is_a_place(atom(fact));
        let leaves_nowhere = calls.any(|call| {
            let adds = || call.effects.iter().flat_map(|it| &it.adds).map(atom);
            let mut lost = call.effects.iter().flat_map(|it| &it.deletes).filter(|it| is_lost(it));
            lost.any(|it| {
                !adds()
                    .any(|new| new == atom(it) || invariants.rivals(atom(it)).any(|it| it == new))
            })
        });
        if leaves_nowhere {
            candidate.fit = Fit::BreaksInvariant;
        }
        return;
    }
    let groups = proved_groups(&changed.task, changed);
    let grouped: FxHashSet<_> = groups.iter().flatten().collect();
    // An add that keeps a group takes the place of something that the action deletes.
    let mut adds = calls.flat_map(|call| &call.effects).flat_map(|it| &it.adds);
    let is_balanced = adds.any(|fact| atom(fact).symbol == symbol && grouped.contains(fact));
    let task = &*changed.task;
    let is_state = deleted_symbols(task)[symbol] || task.goal.symbols().contains(&symbol);
    // Half a move leaves an atom in a group with whatever else the action adds.
    let is_a_move = has(&written(&task.actions[action].effects, false), symbol);
    if !invariants.survive(symbol, is_a_move, changed, &groups) {
        candidate.fit = Fit::BreaksInvariant;
    } else if is_balanced && is_state {
        (candidate.fit, candidate.has_precedent) = (Fit::FillsGap, true);
    } else if !candidate.has_precedent && candidate.fit != Fit::SoleSource {
        // It would make out of nothing what other actions make in exchange for something.
        candidate.fit = Fit::BreaksInvariant;
    }
}
