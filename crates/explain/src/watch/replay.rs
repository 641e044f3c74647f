//! Replays the game's plan.
//!
//! Where actions share a name, every reading of the plan is followed, and the best one counts.

use rustc_hash::FxHashMap;

use super::Call;
use crate::explain::obstacle::{show_refusal, show_unmet};
use crate::limits;
use crate::model::{ActionId, Binding, GroundAction, Task, World, exact};
use crate::sort::StableSort;
use crate::source::text::plural;
use crate::source::{did_you_mean, nearest};

/// With more states than this after one step, the plan is not judged.
const MOST_READINGS: usize = 256;

/// What it means to take a call's actions: in fractions, in floats, or as links of a chain.
pub trait Rules {
    type State: Clone + Default + PartialEq;

    fn start(&self) -> Self::State;
    /// `None` if the action does not apply.
    fn cost(&self, state: &Self::State, action: ActionId) -> Option<f64>;
    /// Given an action that applies.
    fn take(&self, state: &mut Self::State, action: ActionId) -> Option<()>;
    fn is_done(&self, state: &Self::State) -> bool;
}

#[derive(Clone, Default)]
pub struct Reading<S> {
    /// The state after the steps.
    pub end: S,
    /// Those that applied.
    pub steps: Vec<ActionId>,
    pub cost: f64,
    pub works: bool,
}

/// `None` if it has too many readings, or a limit was met.
pub fn replay<R: Rules>(call: &Call, rules: &R, plan: &[String]) -> Option<Reading<R::State>> {
    let mut named = FxHashMap::<&str, Vec<ActionId>>::default();
    for (id, action) in call.actions() {
        named.entry(&action.name).or_default().push(id);
    }
    let mut readings = vec![Reading { end: rules.start(), ..Reading::default() }];
    for step in plan {
        let actions = named.get(step.as_str()).map_or(&[][..], |it| it);
        let mut moves = Vec::new();
        for (from, reading) in readings.iter().enumerate() {
            limits::spend(actions.len() * 16).ok()?;
            for &action in actions {
                if let Some(cost) = rules.cost(&reading.end, action) {
                    moves.push((exact::add(reading.cost, cost), from, action));
                }
            }
        }
        if moves.is_empty() {
            return Some(readings.swap_remove(0));
        }
        moves.stable_sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut next, is_only) = (Vec::<Reading<_>>::new(), moves.len() == 1);
        for (cost, from, action) in moves {
            let old = &mut readings[from];
            let mut reading = if is_only { std::mem::take(old) } else { old.clone() };
            rules.take(&mut reading.end, action)?;
            reading.steps.push(action);
            if next.iter().all(|cheaper| cheaper.end != reading.end) {
                next.push(Reading { cost, ..reading });
            }
            if next.len() > MOST_READINGS {
                return None;
            }
        }
        readings = next;
    }
    let winner = readings.iter().position(|reading| rules.is_done(&reading.end));
    Some(Reading { works: winner.is_some(), ..readings.swap_remove(winner.unwrap_or(0)) })
}

/// A backward planner finds its steps last first, and it is easy to record them so.
pub fn works_reversed(call: &Call, rules: &impl Rules) -> bool {
    let reversed = Vec::from_iter(call.steps().iter().rev().cloned());
    reversed.len() > 1 && replay(call, rules, &reversed).is_some_and(|it| it.works)
}

impl Rules for Task {
    type State = World;

    fn start(&self) -> World {
        Task::start(self)
    }

    fn cost(&self, world: &World, action: ActionId) -> Option<f64> {
        self.preview(world, &ground(action)).ok().map(|(cost, _)| cost)
    }

    fn take(&self, world: &mut World, action: ActionId) -> Option<()> {
        self.apply(world, &ground(action)).ok().map(drop)
    }

    fn is_done(&self, world: &World) -> bool {
        self.is_goal(world)
    }
}

fn ground(action: ActionId) -> GroundAction {
    GroundAction { action, args: Default::default() }
}

/// Why a reading does not work. A step is spoken of as the action of its name that comes nearest
/// to applying.
pub fn flaw(call: &Call, task: &Task, reading: &Reading<World>) -> String {
    let (world, done, binding) = (&reading.end, reading.steps.len(), &Binding::default());
    let Some(step) = call.steps().get(done) else {
        let unmet = task.goal.conjuncts().into_iter().find(|goal| task.value(goal, world) != 1.0);
        let (goal, details) = show_unmet(task, world, unmet.unwrap_or(&task.goal), binding);
        return format!("after {}, the goal still needs {goal}{details}", plural(done, "step"));
    };
    let unmet = |action: &ActionId| {
        let needs = task.actions[*action].precondition.conjuncts().into_iter();
        needs.filter(|need| task.value(need, world) != 1.0).count()
    };
    let closest = call.actions_named(step).min_by_key(unmet);
    let why = match closest.and_then(|action| task.preview(world, &ground(action)).err()) {
        Some(refusal) => show_refusal(task, world, binding, refusal).0,
        None => unknown_step(call, step),
    };
    format!("step {}, {step}, {why}", done + 1)
}

pub fn unknown_step(call: &Call, step: &str) -> String {
    let near = nearest(step, call.domain.actions.iter().map(|it| it.name.as_str()));
    let hint = near.map(|name| format!(" ({})", did_you_mean(name))).unwrap_or_default();
    format!("is not one of the call's actions{hint}")
}
