//! Replays a timed plan under PDDL 2.1's rules (Fox and Long, 2003): starts and ends happen in the
//! order of their times, and what is needed `over all` must hold in every state between them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::interference::Happening;
use super::plan_file::{NameIndex, PlanStep};
use super::timed_step::{Fault, Running, resolve};
use super::{Validation, unmet_goal};
use crate::explain::obstacle::{BoundCondition, show_refusal};
use crate::limits;
use crate::model::{
    Accesses, ActionId, Binding, Expr, Refusal, RoundingErrors, Schedule, Snap, Task, TimedStep,
    World,
};
use crate::sort::StableSort;
use crate::source::text::number;

struct TimedReplay<'a> {
    task: &'a Task,
    written: &'a [PlanStep],
    steps: &'a [TimedStep],
    world: World,
    now: f64,
    happening: Happening,
    /// By position in the plan.
    running: BTreeMap<usize, Running>,
    errors: &'a mut RoundingErrors,
}

/// `written` is in the order of its times.
pub fn replay(task: &Task, written: &[PlanStep]) -> Validation {
    let mut steps = Vec::new();
    let mut errors = RoundingErrors::default();
    let outcome = run(task, written, &mut steps, &mut errors);
    let mut calls = Vec::from_iter(steps.iter().map(|step| step.call.clone()));
    let world = match outcome {
        Ok(outcome) => outcome,
        Err(fault) => {
            calls.truncate(fault.position);
            let step = &written[fault.position];
            let failed = Validation::failing(calls, 0.0, step, fault.condition, fault.mistake);
            return Validation { undecided: errors.undecided, ..failed };
        }
    };
    let makespan = Schedule { steps }.makespan();
    let (metric, cost) = (task.metric.as_ref(), task.timed_cost(&world, makespan));
    let metric = metric.map(|it| it.value(task, &world, makespan)).filter(|it| it.is_finite());
    let flaw = unmet_goal(task, &world, calls.len());
    errors.check_goal(task, &world);
    Validation { calls, cost, metric, makespan: Some(makespan), flaw, undecided: errors.undecided }
}

/// The last state. `steps` gets those that could be looked up.
pub(super) fn run(
    task: &Task,
    written: &[PlanStep],
    steps: &mut Vec<TimedStep>,
    errors: &mut RoundingErrors,
) -> Result<World, Box<Fault>> {
    let names = NameIndex::of(task);
    for (position, step) in written.iter().enumerate() {
        let step = resolve(task, &names, step);
        steps.push(step.map_err(|mistake| Fault { position, condition: None, mistake })?);
    }
    let (world, happening, running) = (task.start(), Happening::default(), BTreeMap::new());
    let mut replay =
        TimedReplay { task, written, steps, world, now: 0.0, happening, running, errors };
    replay.run()?;
    Ok(replay.world)
}

#[derive(Clone, Copy)]
enum Event {
    Literals(ActionId),
    /// By position in the plan.
    Start(usize),
    End(usize),
}

type Checked = Result<(), Box<Fault>>;

impl TimedReplay<'_> {
    fn run(&mut self) -> Checked {
        // Timed literals come first in their instant, so that a clash is blamed on the plan's step.
        let fixed = self.task.fixed_steps();
        let mut events =
            Vec::from_iter(fixed.map(|(call, time)| (time, Event::Literals(call.action))));
        for (position, step) in self.steps.iter().enumerate() {
            events.push((step.start, Event::Start(position)));
            events.extend(step.duration.map(|_| (step.end(), Event::End(position))));
        }
        events.stable_sort_by(|a, b| a.0.total_cmp(&b.0));
        for events in events.chunk_by(|a, b| a.0 == b.0) {
            if limits::spend(64 * (events.len() + self.running.len())).is_err() {
                break;
            }
            (self.now, self.happening) = (events[0].0, Happening::default());
            for (_, event) in events {
                match *event {
                    Event::Literals(action) => self.pass(action),
                    Event::Start(position) => self.start(position)?,
                    Event::End(position) => self.end(position)?,
                }
            }
            self.task.derive(&mut self.world);
            Vec::from_iter(self.running.keys().copied())
                .into_iter()
                .try_for_each(|position| self.check_invariant(position))?;
        }
        Ok(())
    }

    fn pass(&mut self, literals: ActionId) {
        let (task, effects) = (self.task, &self.task.actions[literals].effects);
        let mut accesses = Accesses::new(task, &self.world, Binding::default());
        accesses.effects(effects);
        _ = self.happening.join(task, (usize::MAX, "the timed literal".into()), accesses);
        let changes = task.changes(effects, &self.world, &mut Binding::default());
        changes
            .into_iter()
            .flatten()
            .for_each(|(it, value)| task.assign(&mut self.world, it, value));
    }

    fn start(&mut self, position: usize) -> Checked {
        let (task, step) = (self.task, &self.steps[position]);
        let action = &task.actions[step.call.action];
        let Some(mut running) = Running::new(task, step, &self.world) else {
            let (condition, effects) = (action.precondition.clone(), action.effects.clone());
            return self.happen(
                position,
                "",
                &Snap { bounds: Vec::new(), condition, effects },
                &[],
            );
        };
        let deferred = std::mem::take(&mut running.timing.deferred);
        let mut tests = Vec::new();
        for it in &deferred {
            let _ =
                task.for_each_binding::<()>(&it.params, &mut self.binding(position), &mut |b| {
                    let test = Running::bound(&it.at_start, b);
                    if task.holds(&it.at_start, &self.world, b) {
                        running.defer(it, b);
                    }
                    tests.push(test);
                    ControlFlow::Continue(())
                });
        }
        self.check_duration(position, &running, &running.timing.start)?;
        self.happen(position, "the start of ", &running.timing.start, &tests)?;
        self.running.insert(position, running);
        // A step that takes no time still passes through its middle.
        if step.end() == step.start { self.check_invariant(position) } else { Ok(()) }
    }

    fn end(&mut self, position: usize) -> Checked {
        let Some(running) = self.running.remove(&position) else { return Ok(()) };
        self.check_duration(position, &running, &running.timing.end)?;
        let mut snap = running.timing.end;
        snap.effects.extend(running.pending.into_iter().flat_map(|(_, effects)| effects));
        self.happen(position, "the end of ", &snap, &[])
    }

    /// Derived facts wait for the end of the happening, so all of it reads the same ones.
    fn happen(&mut self, position: usize, part: &str, snap: &Snap, also_read: &[Expr]) -> Checked {
        let (task, binding) = (self.task, &mut self.binding(position));
        let name = format!("{part}{}", task.show_call(&self.steps[position].call));
        let mut accesses = Accesses::new(task, &self.world, binding.clone());
        accesses.snap(snap);
        also_read.iter().for_each(|expr| accesses.expr(expr));
        if let Err(clash) = self.happening.join(task, (position, name.clone()), accesses) {
            let mut fault = self.fault(position, clash);
            fault.mistake.help = Some("put a gap between them, such as 0.01".into());
            return Err(fault);
        }
        self.errors.take(task, &self.world, &snap.condition, &snap.effects, binding);
        let mut conditions = snap.condition.conjuncts().into_iter();
        let changes = match conditions.find(|it| !task.holds(it, &self.world, binding)) {
            Some(unmet) => Err(Refusal::Unmet(unmet)),
            None => task.changes(&snap.effects, &self.world, binding),
        };
        let changes = changes.map_err(|refusal| self.refused(position, &name, refusal, ""))?;
        changes.into_iter().for_each(|(it, value)| task.assign(&mut self.world, it, value));
        Ok(())
    }

    fn check_duration(&self, position: usize, running: &Running, snap: &Snap) -> Checked {
        let Some((what, span)) = running.broken_bound(self.task, snap, &self.world) else {
            return Ok(());
        };
        let name = self.task.show_call(&self.steps[position].call);
        let mut fault = self.fault(position, format!("{name} {what}"));
        fault.mistake = fault.mistake.with_label(span, "written here");
        Err(fault)
    }

    fn check_invariant(&mut self, position: usize) -> Checked {
        let (task, world, binding) = (self.task, &self.world, &mut self.binding(position));
        if let Some(running) = self.running.get_mut(&position) {
            running.pending.retain(|(over_all, _)| task.holds(over_all, world, binding));
        }
        self.errors.check(task, world, &self.running[&position].timing.invariant, binding);
        let mut parts = self.running[&position].timing.invariant.conjuncts().into_iter();
        let Some(unmet) = parts.find(|it| !task.holds(it, world, binding)) else { return Ok(()) };
        let mut reads = Accesses::new(task, world, binding.clone());
        reads.expr(unmet);
        let culprit = self.happening.writer_of(reads).map(|it| format!(", after {it}"));
        let name = format!("{} is running and", task.show_call(&self.steps[position].call));
        Err(self.refused(position, &name, Refusal::Unmet(unmet), &culprit.unwrap_or_default()))
    }

    fn binding(&self, position: usize) -> Binding {
        Binding::of(&self.steps[position].call.args)
    }

    fn refused(
        &self,
        position: usize,
        name: &str,
        refusal: Refusal<'_>,
        after: &str,
    ) -> Box<Fault> {
        let binding = self.binding(position);
        let (what, span) = show_refusal(self.task, &self.world, &binding, refusal);
        let message = format!("at time {}{after}, {name} {what}", number(self.now));
        let mistake = self.written[position].span.error(message).with_label(span, "written here");
        let condition = match refusal {
            Refusal::Unmet(unmet) => Some(BoundCondition::new(unmet, &binding).show(self.task)),
            _ => None,
        };
        Box::new(Fault { position, condition, mistake })
    }

    fn fault(&self, position: usize, what: String) -> Box<Fault> {
        let message = format!("at time {}, {what}", number(self.now));
        let mistake = self.written[position].span.error(message);
        Box::new(Fault { position, condition: None, mistake })
    }
}
