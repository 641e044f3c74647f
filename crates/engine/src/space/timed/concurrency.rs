//! What can happen while each action runs, as far as mutex groups tell. That decides where in time
//! the search must look, and what it may claim.
//!
//! In a plan's earliest schedule, an action starts right after another event, unless its end has to
//! wait for something that happens while it runs. Only such an action *floats*: it may have to start
//! between two events (Cushing and others, 2007).

use rustc_hash::FxHashSet;

use super::task::{Activity, ActivityId, Running, TimedTask};
use crate::ground::{Cond, FactId, Num, Operator, OperatorId, Read, Relevant};
use crate::limits::{self, Limit, Untried};
use crate::model::{Access, Change, Footprints, Role, SymbolId, Touch};
use crate::space::mutexes;

/// After this many tests of a pair, the actions that are left are taken to interfere.
const MOST_TESTS: usize = 30_000_000;

#[derive(Default)]
pub struct Concurrency {
    /// For each activity.
    pub floats: Vec<bool>,
    /// For each activity, what a search leaves untried once it may take it.
    pub untried: Vec<Option<Untried>>,
    /// Whether any plan, the clock aside, can be rearranged to run one action at a time.
    pub is_sequential: bool,
    /// Groups of facts, of which at most one holds.
    groups: Vec<Vec<FactId>>,
}

struct Analysis<'a> {
    task: &'a TimedTask,
    numbering: &'a Footprints<'a>,
    /// For each fact, its groups, in rising order.
    groups_of: Vec<Vec<u32>>,
    /// For each variable, the operators that touch it, and the activities that hold it.
    touchers: Vec<Vec<(OperatorId, Access)>>,
    holders: Vec<Vec<ActivityId>>,
    tests: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Meeting {
    interferes: bool,
    bears_on_invariant: bool,
}

type Literal = (FactId, bool);

impl Concurrency {
    pub(super) fn of(task: &TimedTask, numbering: &Footprints<'_>) -> Result<Self, Limit> {
        let (ground, kept) = (&*task.ground, Relevant::everything(&task.ground));
        let is_basic =
            |&it: &FactId| kept.variables.facts[it] && !ground.variables.facts[it].is_derived;
        let facts = Vec::from_iter(FactId::all(ground.variables.facts.len()).filter(is_basic));
        let mut groups = mutexes::groups(ground, &kept, &facts);
        groups.extend(super::tokens::groups(task, &groups));
        let mut analysis = Analysis::new(task, numbering, &groups);
        let mut found = Self { is_sequential: true, groups, ..Self::default() };
        for (id, activity) in ActivityId::all(task.activities.len()).zip(&task.activities) {
            let tests = analysis.tests;
            let (mut floats, mut untried) = (false, None);
            if let Some(run) = &activity.run {
                let name = || task.whole.task.actions[activity.call.action].name.clone();
                let has_copies = analysis.may_overlap_itself(activity, run);
                floats = analysis.meeting(id, true, false) != Meeting::default();
                let is_pinned = analysis.is_pinned(id, run, has_copies);
                let timing = task.whole.task.actions[activity.call.action].timing.as_ref();
                let time_matters =
                    timing.is_some_and(|it| it.reads_duration() || !it.end.bounds.is_empty());
                found.is_sequential &= !(is_pinned || run.has_untried_durations && time_matters);
                untried = match (run.has_untried_durations, has_copies) {
                    (true, _) => Some(Untried::Durations(name())),
                    (_, true) => Some(Untried::SelfOverlap(name())),
                    _ => None,
                };
            }
            found.floats.push(floats);
            found.untried.push(untried);
            limits::spend(1 + (analysis.tests - tests) / 8)?;
        }
        if found.floats.contains(&true) || !task.literals.is_empty() {
            found.note_conditional_effects(task);
        }
        Ok(found)
    }

    /// Such an effect counts as interfering even where it does not happen.
    fn note_conditional_effects(&mut self, task: &TimedTask) {
        for (operator, &(id, _)) in task.ground.operators.iter().zip(&task.halves) {
            if operator.effects.iter().any(|it| it.when != Cond::TRUE) {
                let name = &task.whole.task.actions[task.activities[id].call.action].name;
                self.untried[id].get_or_insert_with(|| Untried::Coincidences(name.clone()));
            }
        }
    }

    /// The most of some activities that can run at once, if none overlaps itself.
    pub fn most_at_once(&self, task: &TimedTask, operators: &[OperatorId]) -> usize {
        let runs = operators.iter().filter_map(|&id| task.activity_of(id).run.as_ref());
        let running = FxHashSet::from_iter(runs.map(|it| it.fact));
        let among =
            |group: &Vec<FactId>| group.iter().copied().filter(|it| running.contains(it)).collect();
        let (groups, mut facts) =
            (self.groups.iter().map(among).collect(), Vec::from_iter(running.iter().copied()));
        facts.sort_unstable();
        let cover = mutexes::partition(&task.ground, groups, &facts, &|_| false);
        cover.iter().filter(|it| !it.is_empty()).count().max(1)
    }
}

impl<'a> Analysis<'a> {
    fn new(task: &'a TimedTask, numbering: &'a Footprints<'a>, groups: &[Vec<FactId>]) -> Self {
        let mut groups_of = vec![Vec::new(); task.ground.variables.facts.len()];
        for (at, group) in (0..).zip(groups) {
            group.iter().for_each(|&fact| groups_of[fact].push(at));
        }
        let mut touchers = vec![Vec::new(); task.variables.len()];
        for id in OperatorId::all(task.halves.len()) {
            task.touches(id).iter().for_each(|it| touchers[it.0 as usize].push((id, it.1)));
        }
        let mut holders = vec![Vec::new(); task.variables.len()];
        for (id, activity) in ActivityId::all(task.activities.len()).zip(&task.activities) {
            activity.footprint.held.iter().for_each(|&it| holders[it as usize].push(id));
        }
        Self { task, numbering, groups_of, touchers, holders, tests: 0 }
    }

    fn excludes(&self, (fact, holds): Literal, (other, other_holds): Literal) -> bool {
        if fact == other {
            return holds != other_holds;
        }
        let is_shared = |group| self.groups_of[other].binary_search(group).is_ok();
        holds && other_holds && self.groups_of[fact].iter().any(is_shared)
    }

    /// Whether some literals may hold beside some others.
    fn may_meet(&self, known: &[Literal], mut others: impl Iterator<Item = Literal>) -> bool {
        !others.any(|other| known.iter().any(|&it| self.excludes(it, other)))
    }

    /// Whether an operator may happen where some literals hold, and leave an invariant true.
    fn may_happen(&self, id: OperatorId, known: &[Literal], run: &Running) -> bool {
        let operator = &self.task.ground.operators[id];
        self.may_meet(known, operator.required()) && spoilt(operator, &run.invariant).is_none()
    }

    /// Whether neither can its end be moved up to its start, nor its start up to its end.
    fn is_pinned(&mut self, id: ActivityId, run: &Running, has_copies: bool) -> bool {
        let (task, nothing) = (self.task, Meeting::default());
        let is_met_first = |start: &OperatorId| {
            let needs = task.ground.operators[*start].precondition.conjuncts();
            run.invariant.conjuncts().iter().all(|part| needs.contains(part))
        };
        let end = self.meeting(id, true, has_copies);
        // Two starts may supply each other's invariants, and two ends may spoil them.
        let may_wait = !task.activities[id].operators[0].iter().all(is_met_first);
        if end == nothing && !may_wait {
            return false;
        }
        let start = self.meeting(id, false, has_copies);
        let ends_at_once = end == nothing && !start.bears_on_invariant;
        let starts_late =
            start == nothing && !(end.bears_on_invariant && run.invariant != Cond::TRUE);
        !ends_at_once && !starts_late
    }

    /// How its start or its end may meet something that happens while it runs.
    fn meeting(&mut self, id: ActivityId, is_end: bool, has_copies: bool) -> Meeting {
        let (task, activity, mut found) =
            (self.task, &self.task.activities[id], Meeting::default());
        let Some(run) = &activity.run else { return found };
        let known = Vec::from_iter(while_running(run));
        let is_other = |other: ActivityId| other != id || has_copies;
        for &(variable, access) in activity.footprint.at(is_end) {
            let (touchers, holders) =
                (&self.touchers[variable as usize], &self.holders[variable as usize]);
            self.tests += touchers.len() + holders.len();
            let clashes = |&(other, how): &(OperatorId, Access)| {
                access.clashes_with(how)
                    && is_other(task.halves[other].0)
                    && self.may_happen(other, &known, run)
            };
            let minds = |&other: &ActivityId| {
                let Some(theirs) = &task.activities[other].run else { return false };
                // An end that moves earlier is stopped by what it spoils, and a start that moves
                // later by what it supplies.
                is_other(other)
                    && self.may_change(&theirs.invariant, (variable, access), !is_end)
                    && self.may_meet(&known, while_running(theirs))
            };
            let is_spent = self.tests > MOST_TESTS;
            found.interferes = found.interferes || is_spent || touchers.iter().any(clashes);
            found.bears_on_invariant = found.bears_on_invariant
                || access != Access::Read && (is_spent || holders.iter().any(minds));
        }
        found
    }

    /// Whether a write may make an invariant true, or else whether false.
    fn may_change(&self, invariant: &Cond, (variable, access): Touch, to: bool) -> bool {
        let facts = &self.task.ground.variables.facts;
        let is_changed = |(fact, holds): Literal| {
            facts[fact].is_derived
                || self.numbering.number_of(&facts[fact].variable) == Some(variable)
                    && ((access == Access::Add) == holds) == to
        };
        !is_literals(invariant) || literals(invariant).any(is_changed)
    }

    /// Whether it may start while it runs, and gain by that.
    fn may_overlap_itself(&mut self, activity: &Activity, run: &Running) -> bool {
        let known = Vec::from_iter(while_running(run));
        activity.operators[0].iter().any(|&start| self.may_happen(start, &known, run))
            && !self.is_idempotent(activity, run)
    }

    /// Whether a second copy only repeats what the first does, and nothing can undo that meanwhile.
    fn is_idempotent(&mut self, activity: &Activity, run: &Running) -> bool {
        let (ground, Activity { operators, footprint, .. }) = (&self.task.ground, activity);
        let is_tally = |symbol: SymbolId| ground.task.symbols[symbol].role == Role::Tally;
        let effects = || operators.iter().flatten().flat_map(|&id| &ground.operators[id].effects);
        let symbol_of = |read: Read| match read {
            Read::Fact(fact) => ground.variables.facts[fact].variable.symbol,
            Read::Number(number) => ground.variables.numbers[number].symbol,
        };
        let is_written = |read| symbol_of(read).index() < self.task.whole.task.symbols.len();
        let is_plain = effects().all(|effect| {
            let mut updates = effect.updates.iter().map(|it| (Read::Number(it.target), it));
            effect.when == Cond::TRUE
                && updates.all(|(target, it)| {
                    is_tally(symbol_of(target))
                        || !is_written(target)
                        || it.change == Change::Set && matches!(it.value, Num::Const(_))
                })
        });
        let writes = |is_end| {
            let writes = footprint.at(is_end).iter().filter(|it| it.1 != Access::Read);
            writes.filter(|it| !is_tally(self.task.variables[it.0 as usize].symbol))
        };
        // Of two copies, the one that ends first is kept, which must not be missed at its start.
        let ends_in_turn = matches!(run.duration, Num::Const(_)) && run.longest.is_none();
        if !is_plain
            || ground.task.allows_rewards()
            || !ends_in_turn && writes(false).next().is_some()
        {
            return false;
        }
        let known = Vec::from_iter(literals(&run.invariant));
        [false, true].into_iter().all(|is_end| {
            writes(is_end).all(|&(variable, access)| {
                let touchers = &self.touchers[variable as usize];
                self.tests += touchers.len();
                let undoes = |&(other, how): &(OperatorId, Access)| {
                    how != Access::Read
                        && access.clashes_with(how)
                        && !operators[usize::from(is_end)].contains(&other)
                        && self.may_happen(other, &known, run)
                };
                self.tests <= MOST_TESTS && !touchers.iter().any(undoes)
            })
        })
    }
}

fn literals(condition: &Cond) -> impl Iterator<Item = Literal> {
    condition.conjuncts().iter().filter_map(|part| match part {
        Cond::Fact(fact, holds) => Some((*fact, *holds)),
        _ => None,
    })
}

fn is_literals(condition: &Cond) -> bool {
    literals(condition).count() == condition.conjuncts().len()
}

fn while_running(run: &Running) -> impl Iterator<Item = Literal> {
    literals(&run.invariant).chain([(run.fact, true)])
}

/// A literal of an invariant that an operator is sure to make false.
pub(super) fn spoilt(operator: &Operator, invariant: &Cond) -> Option<Literal> {
    let certain = || operator.effects.iter().filter(|it| it.when == Cond::TRUE);
    literals(invariant).find(|(fact, holds)| match holds {
        true => {
            certain().any(|it| it.deletes.contains(fact))
                && !operator.effects.iter().any(|it| it.adds.contains(fact))
        }
        false => certain().any(|it| it.adds.contains(fact)),
    })
}
