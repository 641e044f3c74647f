//! Describes the state closest to the goal: its unmet goals, and what blocks their achievers.

use super::{NoPlan, closest, lost};
use crate::analysis::causes::{Cause, show_obstacle};
use crate::explain::obstacle::{BlockedCall, BoundCondition, Obstacle, StateSet};
use crate::explain::{Phrase, Tone};
use crate::model::{GroundAction, Task, World};
use crate::planner::Run;
use crate::source::text::plural;

const MOST_GOALS: usize = 3;
const MOST_ACHIEVERS: usize = 3;
const MOST_STEPS_SHOWN: usize = 4;

pub fn explain(run: &Run, start: &World) -> NoPlan {
    let task = &*run.space.ground().task;
    let path = closest::path(run);
    let mut world = start.clone();
    path.iter().for_each(|call| _ = task.apply(&mut world, call));

    let states = StateSet::single(task, &world);
    let goals = BoundCondition::goals(task);
    let (met, lacking): (Vec<_>, Vec<_>) = goals.partition(|goal| states.allows(goal));
    let mut causes = vec![Cause::new(whereabouts(task, &path), &task.goal.span)];
    let mut story = Story { states: &states, start, path: &path, met: &met, named: Vec::new() };
    for goal in lacking.iter().take(MOST_GOALS) {
        causes.extend(story.lack(states.culprit(goal.clone())));
    }
    if let Some(more @ 1..) = lacking.len().checked_sub(MOST_GOALS) {
        let text = format!("it lacks {} too", plural(more, "other goal"));
        causes.push(Cause::new(text, &task.goal.span));
    }
    causes.extend(lost::for_good(run.space.ground(), start, &path, &story.named));
    let proof = run.proof().map(|proof| format!(", {proof}")).unwrap_or_default();
    let summary = Phrase::from("no state that can be reached meets the whole goal") + proof;
    NoPlan { summary, causes, may_need_overlap: false, repairs: Vec::new() }
}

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
    /// The goals that hold in the closest state.
    met: &'s [BoundCondition<'a>],
    /// The conditions that the explanation has mentioned so far.
    named: Vec<BoundCondition<'a>>,
}

impl<'a> Story<'_, 'a> {
    fn lack(&mut self, need: BoundCondition<'a>) -> Vec<Cause> {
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
        let mut causes = vec![Cause::new(lack, &need.expr.span)];
        causes.extend(shown.filter_map(|blocked| self.attempt(blocked)));
        self.named.push(need);
        causes.dedup_by(|a, b| a.text == b.text);
        causes
    }

    fn attempt(&mut self, blocked: &BlockedCall<'a>) -> Option<Cause> {
        let task = self.states.task;
        let subject = Phrase::from(format!("{} could help, but", blocked.name(task)));
        if let Obstacle::Condition(condition) = &blocked.by {
            let need = self.states.culprit(condition.clone());
            let text = subject + " needs " + Tone::Bad.of(need.show(task)) + self.details(&need);
            self.named.push(need.clone());
            return Some(Cause::new(text, &need.expr.span));
        }
        show_obstacle(self.states, subject.clone(), blocked).or_else(|| {
            let mut next = self.states.world.clone();
            let call = task.bound_call(blocked.action, &blocked.binding)?;
            task.apply(&mut next, &call).ok()?;
            let why = match self.met.iter().find(|goal| !goal.is_met(task, &next)) {
                _ if task.no_repeats && self.path.last() == Some(&call) => {
                    " may not follow itself".into()
                }
                Some(lost) => {
                    self.named.push(lost.clone());
                    Phrase::from(" undoes ") + Tone::Bad.of(lost.show(task))
                }
                None => " comes no closer".into(),
            };
            Some(Cause::new(subject + why, &task.actions[blocked.action].span))
        })
    }

    /// The values that make a condition fail, and the step that undid it, if one did.
    fn details(&self, need: &BoundCondition<'a>) -> String {
        let task = self.states.task;
        let values = need.show_values(task, self.states.world).map(|v| format!(", where {v}"));
        let mut world = self.start.clone();
        let mut loss = None;
        for call in self.path {
            let held = need.is_met(task, &world);
            if task.apply(&mut world, call).is_ok() && held {
                loss = Some(call);
            }
        }
        let loss = loss.map(|call| format!("; that held until {}", task.show_call(call)));
        values.into_iter().chain(loss).collect()
    }
}
