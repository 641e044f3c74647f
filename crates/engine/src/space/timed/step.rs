//! When a start or an end can happen, and what that does to the clocks.

use smallvec::SmallVec;

use super::concurrency::spoilt;
use super::task::check_length;
use super::zone::{self, NEVER, Ticks};
use super::{ActivityId, Clocks, TimedSpace, TimedTask};
use crate::ground::{Cond, FactId, OperatorId};
use crate::model::Footprint;
use crate::source::Error;
use crate::space::{Doubt, Edge, Space, Successors};

/// Why a step cannot be the next, though its conditions hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstruction {
    AlreadyRunning,
    /// This ends before the step could happen.
    EndsFirst(ActivityId),
    /// The step would leave this part of an invariant false.
    Invariant(ActivityId, Cond),
    /// The first would still run when the second's end makes a literal of its invariant false.
    Outlasts(ActivityId, ActivityId, (FactId, bool)),
    /// It would have to happen in the same instant as this operator, and they share a variable.
    Interferes(OperatorId, u32),
}

/// The clocks after a step, with the time that passes: one for later, and one for the same instant.
type Outcome = Result<SmallVec<[(Clocks, f64); 2]>, Obstruction>;

const AT_ONCE: [Ticks; 2] = [0, 0];
const JUST_AFTER: [Ticks; 2] = [1, 1];
const LATER: [Ticks; 2] = [1, NEVER];
const ANY_TIME: [Ticks; 2] = [0, NEVER];

/// A step whose conditions hold.
struct Candidate<'a> {
    edge: Edge,
    facts: &'a [u64],
    broken: Option<(ActivityId, &'a Cond)>,
}

impl TimedSpace {
    pub(super) fn try_steps(
        &self,
        state: &[u64],
        visit: &mut dyn FnMut(Edge, &[u64], Outcome),
    ) -> Result<Option<Doubt>, Error> {
        let (task, clocks, mut untimed) = (&*self.task, self.clocks(state), Successors::default());
        self.untimed.successors(Self::facts(state), &mut untimed)?;
        untimed.iter_mut().for_each(|(_, facts)| self.untimed.complete(facts));
        let candidate = |(edge, facts): (Edge, _)| Candidate {
            edge,
            facts,
            broken: self.broken(&clocks, edge.operator, facts),
        };
        let candidates = Vec::from_iter(untimed.iter().map(candidate));
        let is_tight = clocks.is_tight(task);
        // Such an end is in nothing's way, so trying it later would only repeat the search.
        let due = (0..clocks.running.len()).find(|&slot| !is_tight && clocks.zone.is_due(slot));
        for it in &candidates {
            let (id, is_end) = task.halves[it.edge.operator];
            let durations = self.durations(id, state).filter(|_| !is_end);
            if let Some([shortest, _]) = durations {
                check_length(
                    shortest,
                    &task.ground.task.actions[task.activities[id].call.action].span,
                )?;
            }
            let outcome = match (due.map(|slot| clocks.running[slot]), clocks.broken, it.broken) {
                _ if !is_end && clocks.running.contains(&id) => Err(Obstruction::AlreadyRunning),
                (Some(due), ..) if due != id => Err(Obstruction::EndsFirst(due)),
                (_, Some(broken), _) if !self.bears_on(it, broken) => {
                    let invariant = task.activities[broken].run.as_ref().map(|it| &it.invariant);
                    Err(Obstruction::Invariant(broken, invariant.cloned().unwrap_or(Cond::TRUE)))
                }
                (_, None, Some((broken, part))) if !self.has_partner(it, &candidates) => {
                    Err(Obstruction::Invariant(broken, part.clone()))
                }
                _ => clocks.after(task, it, durations.map(|it| it.map(zone::ticks))),
            };
            visit(it.edge, it.facts, outcome);
        }
        Ok(untimed.doubt)
    }

    /// The first invariant that is false after a step.
    fn broken(
        &self,
        clocks: &Clocks,
        operator: OperatorId,
        facts: &[u64],
    ) -> Option<(ActivityId, &Cond)> {
        let ((own, is_end), view) = (self.task.halves[operator], self.untimed.layout().view(facts));
        let others = clocks.running.iter().copied().filter(|&id| id != own);
        others.chain((!is_end).then_some(own)).find_map(|id| {
            let parts = self.task.activities[id].run.as_ref()?.invariant.conjuncts();
            Some((id, parts.iter().find(|part| !part.holds(&view))?))
        })
    }

    /// Whether a step ends an action, or writes what its invariant reads.
    fn bears_on(&self, step: &Candidate<'_>, id: ActivityId) -> bool {
        let (task, operator) = (&self.task, step.edge.operator);
        task.halves[operator] == (id, true)
            || task.activities[id].footprint.is_disturbed_by(task.touches(operator))
    }

    /// An invariant may be false within an instant. That is needed only where two steps must
    /// coincide because each alone breaks one, as when two people lift a table.
    fn has_partner(&self, step: &Candidate<'_>, all: &[Candidate<'_>]) -> bool {
        let Some((id, part)) = step.broken else { return false };
        let (task, own) = (&self.task, step.edge.operator);
        all.iter().filter(|it| it.broken.is_some() && it.edge.operator != own).any(|other| {
            let is_derived =
                matches!(part, Cond::Fact(it, _) if task.ground.variables.facts[*it].is_derived);
            let mends = || {
                let is_written = |fact: FactId| {
                    let variable = &task.ground.variables.facts[fact].variable;
                    task.touches(other.edge.operator)
                        .iter()
                        .any(|it| task.variables[it.0 as usize] == *variable)
                };
                match part {
                    Cond::Fact(fact, _) if !is_derived => {
                        is_written(*fact) && part.holds(&self.untimed.layout().view(other.facts))
                    }
                    _ => true,
                }
            };
            self.bears_on(other, id)
                && (task.halves[other.edge.operator] == (id, true) || mends())
                && Footprint::clash(task.touches(own), task.touches(other.edge.operator)).is_none()
        })
    }
}

impl Clocks {
    /// Whether separations count. Elsewhere, whatever they delay can wait.
    fn is_tight(&self, task: &TimedTask) -> bool {
        let is_firm = |&id: &ActivityId| {
            task.concurrency.floats[id] || task.activities[id].fixed_time.is_some()
        };
        self.broken.is_some() || self.running.iter().any(is_firm)
    }

    /// Sets a clock for the timed literals at this place in their order, if there are any.
    pub(super) fn await_literals(&mut self, task: &TimedTask, place: usize) {
        let time = |id: &ActivityId| task.activities[*id].fixed_time.map_or(0, zone::ticks);
        if let Some(next) = task.literals.get(place) {
            self.begin(*next, [time(next) - task.literals[..place].last().map_or(0, time); 2]);
        }
    }

    fn begin(&mut self, id: ActivityId, duration: [Ticks; 2]) {
        let slot = self.running.partition_point(|&it| it < id);
        self.running.insert(slot, id);
        self.zone.start(slot, duration);
    }

    /// Something of the latest instant that an operator may not coincide with.
    fn interference(&self, task: &TimedTask, operator: OperatorId) -> Option<Obstruction> {
        let (id, is_end) = task.halves[operator];
        let mut others =
            self.together.iter().filter(|&&it| !is_end || task.halves[it] != (id, false));
        others.find_map(|&it| {
            Some(Obstruction::Interferes(
                it,
                Footprint::clash(task.touches(operator), task.touches(it))?,
            ))
        })
    }

    fn after(
        &self,
        task: &TimedTask,
        step: &Candidate<'_>,
        duration: Option<[Ticks; 2]>,
    ) -> Outcome {
        let (operator, (id, is_end)) = (step.edge.operator, task.halves[step.edge.operator]);
        let may_wait = is_end || task.concurrency.floats[id] || step.broken.is_some();
        let interference = self.interference(task, operator);
        let waits: &[_] = match (self.is_tight(task), may_wait, &interference) {
            (.., Some(_)) if self.broken.is_some() => &[],
            _ if self.broken.is_some() => &[AT_ONCE],
            (false, true, _) => &[ANY_TIME],
            (_, false, None) => &[AT_ONCE],
            (_, false, Some(_)) => &[JUST_AFTER],
            (true, true, None) => &[LATER, AT_ONCE],
            (true, true, Some(_)) => &[LATER],
        };
        let (mut found, mut obstruction) = (SmallVec::new(), None);
        for &wait in waits {
            let mut next = Self { broken: step.broken.map(|it| it.0), ..self.clone() };
            if wait != AT_ONCE {
                next.together.clear();
            }
            match next.take(task, operator, wait, duration) {
                Ok(passed) => found.push((next, passed)),
                Err(why) => obstruction = obstruction.or(why),
            }
        }
        if !found.is_empty() {
            return Ok(found);
        }
        let others = (0..self.running.len()).filter(|&slot| self.running[slot] != id);
        let first = others.min_by_key(|&slot| self.zone.left(slot)).map(|slot| self.running[slot]);
        let is_due = self.running.binary_search(&id).map_or(true, |slot| self.zone.is_due(slot));
        let interference = interference.filter(|_| is_due);
        Err(obstruction.or(interference).unwrap_or(Obstruction::EndsFirst(first.unwrap_or(id))))
    }

    /// Returns the time that passes. An error without a cause means that there is no such time.
    fn take(
        &mut self,
        task: &TimedTask,
        operator: OperatorId,
        wait: [Ticks; 2],
        duration: Option<[Ticks; 2]>,
    ) -> Result<f64, Option<Obstruction>> {
        let (id, is_end) = task.halves[operator];
        self.zone.wait(wait).ok_or(None)?;
        if is_end {
            let slot = self.running.binary_search(&id).map_err(|_| None)?;
            self.zone.end(slot).ok_or(None)?;
            self.running.remove(slot);
            if task.activities[id].fixed_time.is_some() {
                self.await_literals(task, id.index() + 1);
            }
        } else if let Some(duration) = duration {
            self.begin(id, duration);
        }
        if self.is_tight(task) {
            self.order_ends(task).map_err(Some)?;
            if let Err(place) = self.together.binary_search(&operator) {
                self.together.insert(place, operator);
            }
        } else {
            self.together.clear();
        }
        let passed = zone::time(self.zone.catch_up());
        if !self.is_tight(task) {
            self.zone.forget_separations();
        }
        Ok(passed)
    }

    /// An action must be over by the time that another's end spoils its invariant (Coles and others, 2008).
    fn order_ends(&mut self, task: &TimedTask) -> Result<(), Obstruction> {
        for (second, &spoiler) in self.running.iter().enumerate() {
            let [end] = task.activities[spoiler].operators[1][..] else { continue };
            for (first, &id) in self.running.iter().enumerate().filter(|it| it.0 != second) {
                let run = task.activities[id].run.as_ref();
                if let Some(literal) =
                    run.and_then(|it| spoilt(&task.ground.operators[end], &it.invariant))
                {
                    self.zone
                        .order(first, second)
                        .ok_or(Obstruction::Outlasts(id, spoiler, literal))?;
                }
            }
        }
        Ok(())
    }

    /// Whether a plan can end here, with the timed literals that are left in nothing's way.
    pub(super) fn may_stop(&self, task: &TimedTask) -> bool {
        let is_clear = |id: ActivityId| {
            let is_free = |&it: &OperatorId| self.interference(task, it).is_none();
            task.activities[id].operators[1].iter().all(is_free)
                || self.zone.clone().wait(LATER).is_some()
        };
        self.broken.is_none()
            && self
                .running
                .iter()
                .all(|&id| task.activities[id].fixed_time.is_some() && is_clear(id))
    }
}
