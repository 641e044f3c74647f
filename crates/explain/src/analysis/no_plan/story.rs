//! Describes the state closest to the goal: its unmet goals, and what blocks their achievers.
//! A cause that was tested comes before all that.

use super::{Basis, NoPlan, closest, lifts};
use crate::analysis::causes::{Cause, show_obstacle};
use crate::explain::obstacle::{BlockedCall, BoundCondition, Obstacle, StateSet};
use crate::explain::{Phrase, Tone};
use crate::limits::{self, Limit};
use crate::model::{GroundAction, SymbolId, Task, World};
use crate::planner::Run;
use crate::source::text::plural;

const MOST_GOALS: usize = 3;
const MOST_ACHIEVERS: usize = 3;
const MOST_STEPS_SHOWN: usize = 4;

pub fn explain(run: &Run, start: &World) -> NoPlan {
    let proof = run.proof().map(|proof| format!(", {proof}")).unwrap_or_default();
    let summary = Phrase::from("no state that can be reached meets the whole goal") + proof;
    let (causes, basis) = causes(run, start).unwrap_or((Vec::new(), Basis::ClosestState));
    NoPlan::new(summary, causes, basis)
}

fn causes(run: &Run, start: &World) -> Result<(Vec<Cause>, Basis), Limit> {
    let (ground, path) = (run.space.ground(), closest::path(run));
    let task = &*ground.task;
    limits::poll()?;
    let mut world = start.clone();
    for call in &path {
        limits::poll()?;
        let _ = task.apply(&mut world, call);
    }

    let states = StateSet::single(task, &world);
    let lacking: Vec<_> = BoundCondition::goals(task).filter(|goal| !states.allows(goal)).collect();
    let story = Story { states: &states, start, path: &path };
    let mut lines = vec![(Cause::new(whereabouts(task, &path), &task.goal.span), None)];
    for goal in lacking.iter().take(MOST_GOALS) {
        limits::poll()?;
        lines.extend(story.lack(states.culprit(goal.clone())));
    }
    if let Some(more @ 1..) = lacking.len().checked_sub(MOST_GOALS) {
        let text = format!("it lacks {} too", plural(more, "other goal"));
        lines.push((Cause::new(text, &task.goal.span), None));
    }

    let suspects = Vec::from_iter(lines.iter().flat_map(|(_, blamed)| blamed).flatten().copied());
    let (mut causes, mut basis) = (Vec::new(), Basis::ClosestState);
    if run.timed.is_none()
        && let Some(tested) = lifts::of_dead_end(ground, &suspects)
    {
        // What else stands in the way in this one state is not why there is no plan.
        lines.retain(|(_, blamed)| {
            blamed.as_ref().is_none_or(|it| it.contains(&tested.variable.symbol))
        });
        (causes, basis) = (tested.sentences, Basis::Tested(tested.variable));
    }
    causes.extend(lines.into_iter().map(|(cause, _)| cause));
    Ok((causes, basis))
}

/// A sentence and, if it tells what blocks an action, the symbols that it blames.
type Line = (Cause, Option<Vec<SymbolId>>);

fn whereabouts(task: &Task, path: &[GroundAction]) -> String {
    let shown = &path[path.len().saturating_sub(MOST_STEPS_SHOWN)..];
    let steps = shown.iter().map(|call| task.show_call(call)).collect::<Vec<_>>().join(", ");
    match path.len() {
        0 => "the closest state found is the start".into(),
        1..=MOST_STEPS_SHOWN => format!("the closest state found comes after {steps}"),
        count => format!("the closest state found is {count} steps away, the last being {steps}"),
    }
}

struct Story<'s, 'a> {
    states: &'s StateSet<'a>,
    start: &'a World,
    path: &'s [GroundAction],
}

impl<'a> Story<'_, 'a> {
    fn lack(&self, need: BoundCondition<'a>) -> Vec<Line> {
        let task = self.states.task;
        let lack = Phrase::from("it lacks ") + Tone::Bad.of(need.show(task)) + self.details(&need);
        let achievers = self.states.blocked_achievers(&need);
        let is_hopeless = |blocked: &&BlockedCall<'a>| match &blocked.by {
            Obstacle::Condition(condition) => self.states.is_fixed(condition.expr),
            Obstacle::NoMatch(_) | Obstacle::NoObjects(_) | Obstacle::Contradiction => true,
            Obstacle::Refused(_) | Obstacle::Nothing => false,
        };
        let hopeful = achievers.iter().take_while(|blocked| !is_hopeless(blocked)).count();
        let shown = achievers.iter().take(hopeful.clamp(1, MOST_ACHIEVERS));
        let mut lines = vec![(Cause::new(lack, &need.expr.span), None)];
        let attempts = shown.filter_map(|blocked| self.attempt(blocked));
        lines.extend(attempts.map(|(cause, blamed)| (cause, Some(blamed))));
        lines.dedup_by(|a, b| a.0.text == b.0.text);
        lines
    }

    fn attempt(&self, blocked: &BlockedCall<'a>) -> Option<(Cause, Vec<SymbolId>)> {
        let task = self.states.task;
        limits::poll().ok()?;
        let subject = Phrase::from(format!("{} could help, but", blocked.name(task)));
        if let Obstacle::Condition(condition) = &blocked.by {
            let need = self.states.culprit(condition.clone());
            let text = subject + " needs " + Tone::Bad.of(need.show(task)) + self.details(&need);
            return Some((Cause::new(text, &need.expr.span), need.expr.symbols()));
        } else if let Some(cause) = show_obstacle(self.states, subject.clone(), blocked) {
            return Some((cause, Vec::new()));
        }
        let mut next = self.states.world.clone();
        let call = task.bound_call(blocked.action, &blocked.binding)?;
        task.apply(&mut next, &call).ok()?;
        let after = StateSet::single(task, &next);
        let unmet = BoundCondition::goals(task).filter(|goal| !goal.is_met(task, &next));
        let mut lost = unmet.flat_map(|goal| [after.culprit(goal.clone()), goal]);
        let (why, blamed) = match lost.find(|part| self.states.allows(part)) {
            _ if task.no_repeats && self.path.last() == Some(&call) => {
                (" may not follow itself".into(), Vec::new())
            }
            Some(lost) => {
                (Phrase::from(" undoes ") + Tone::Bad.of(lost.show(task)), lost.expr.symbols())
            }
            None => (" is not enough".into(), Vec::new()),
        };
        Some((Cause::new(subject + why, &task.actions[blocked.action].span), blamed))
    }

    /// The values that make a condition fail, and the step that undid it, if one did.
    fn details(&self, need: &BoundCondition<'a>) -> String {
        let task = self.states.task;
        let values = need.show_values(task, self.states.world).map(|v| format!(", where {v}"));
        let mut world = self.start.clone();
        let mut loss = None;
        for call in self.path.iter().take_while(|_| limits::poll().is_ok()) {
            let held = need.is_met(task, &world);
            if task.apply(&mut world, call).is_ok() && held {
                loss = Some(call);
            }
        }
        let loss = loss.map(|call| format!("; that held until {}", task.show_call(call)));
        values.into_iter().chain(loss).collect()
    }
}
