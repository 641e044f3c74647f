//! Replays the game's plan on the task as written.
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

#[derive(Clone, Default)]
pub struct Reading {
    world: World,
    /// Those that applied.
    pub steps: Vec<ActionId>,
    pub cost: f64,
    /// Why the plan does not work.
    pub flaw: Option<String>,
}

/// `None` if it has too many readings, or a limit was met.
pub fn replay(call: &Call, task: &Task, plan: &[String]) -> Option<Reading> {
    let mut named = FxHashMap::<&str, Vec<ActionId>>::default();
    for (id, action) in task.action_ids().zip(&call.domain.actions) {
        named.entry(&action.name).or_default().push(id);
    }
    let mut readings = vec![Reading { world: task.start(), ..Reading::default() }];
    for (number, step) in (1..).zip(plan) {
        let actions = named.get(step.as_str()).map_or(&[][..], |it| it);
        let mut moves = Vec::new();
        for (from, reading) in readings.iter().enumerate() {
            limits::spend(actions.len() * 16).ok()?;
            for &action in actions {
                if let Ok((cost, _)) = task.preview(&reading.world, &ground(action)) {
                    moves.push((exact::add(reading.cost, cost), from, action));
                }
            }
        }
        if moves.is_empty() {
            let why = refusal(call, task, &readings[0].world, step, actions);
            return Some(readings.swap_remove(0).failing(format!("step {number}, {step}, {why}")));
        }
        moves.stable_sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut next, is_only) = (Vec::<Reading>::new(), moves.len() == 1);
        for (cost, from, action) in moves {
            let old = &mut readings[from];
            let mut reading = if is_only { std::mem::take(old) } else { old.clone() };
            task.apply(&mut reading.world, &ground(action)).ok()?;
            reading.steps.push(action);
            if next.iter().all(|cheaper| cheaper.world != reading.world) {
                next.push(Reading { cost, ..reading });
            }
            if next.len() > MOST_READINGS {
                return None;
            }
        }
        readings = next;
    }
    let winner = readings.iter().position(|reading| task.is_goal(&reading.world));
    let reading = readings.swap_remove(winner.unwrap_or(0));
    let mut goals = task.goal.conjuncts().into_iter();
    let Some(unmet) = goals.find(|goal| task.value(goal, &reading.world) != 1.0) else {
        return Some(reading);
    };
    let (goal, details) = show_unmet(task, &reading.world, unmet, &Binding::default());
    let steps = plural(plan.len(), "step");
    Some(reading.failing(format!("after {steps}, the goal still needs {goal}{details}")))
}

impl Reading {
    fn failing(self, flaw: String) -> Self {
        Self { flaw: Some(flaw), ..self }
    }
}

fn ground(action: ActionId) -> GroundAction {
    GroundAction { action, args: Default::default() }
}

/// Why a step cannot be taken, said of the action of its name that comes nearest to applying.
fn refusal(call: &Call, task: &Task, world: &World, step: &str, actions: &[ActionId]) -> String {
    let unmet = |action: &&ActionId| {
        let needs = task.actions[**action].precondition.conjuncts().into_iter();
        needs.filter(|need| task.value(need, world) != 1.0).count()
    };
    let closest = actions.iter().min_by_key(unmet);
    match closest.and_then(|&action| task.preview(world, &ground(action)).err()) {
        Some(refusal) => show_refusal(task, world, &Binding::default(), refusal).0,
        None => {
            let near = nearest(step, call.domain.actions.iter().map(|it| it.name.as_str()));
            let hint = near.map(|name| format!(" ({})", did_you_mean(name))).unwrap_or_default();
            format!("is not one of the call's actions{hint}")
        }
    }
}
