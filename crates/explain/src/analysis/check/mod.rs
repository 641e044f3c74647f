//! Warnings about what is legal, but probably not what was meant.

mod deletes;
mod satisfaction;
#[cfg(test)]
mod tests;
mod uninitialised;
mod unreachable;
mod unused;

use std::sync::Arc;

pub use self::satisfaction::off_the_scale;
use self::unreachable::operators_of;
use crate::ground::{Grounding, Relevant, Starts};
use crate::limits;
use crate::model::{Role, Task, World};
use crate::planner::GroundTask;
use crate::source::Diagnostic;
use crate::space::ForwardSpace;

/// Past this many of one kind, more would only scroll the first off the screen.
const MOST_OF_A_KIND: usize = 10;
/// Beside a search they would also crowd out its answer.
const MOST_BESIDE_A_SEARCH: usize = 3;
/// The units of work that each kind of warning may add to a search: a few milliseconds.
const WORK_BESIDE_A_SEARCH: usize = 30_000;

/// Likely causes come before their likely consequences.
pub fn check(ground: &Arc<Grounding>) -> Vec<Diagnostic> {
    let task = &*ground.task;
    if task.is_domain_alone() {
        let warnings = deletes::cancelled(task)
            .chain(unused::effectless_actions(task))
            .chain(unused::parameters(task));
        return warnings.take(MOST_OF_A_KIND).collect();
    }
    // An agent's world brings about states that its own actions could not.
    let reground = || Grounding::new(ground.task.clone(), Starts::Any).ok();
    let for_any_start = task.behaviour.is_agent().then(reground).flatten();
    let widest = for_any_start.as_ref().unwrap_or(&**ground);
    let mut warnings = Vec::from_iter(uninitialised::fluents(widest).take(MOST_OF_A_KIND));
    let split = GroundTask { ground: ground.clone() }.with_overlap().ok();
    let split = split.filter(|it| !Arc::ptr_eq(&it.ground, ground));
    let unreachable = unreachable::actions_and_goals(
        split.as_ref().map_or(widest, |it| &it.ground),
        task,
        &warnings,
    );
    warnings.extend(deletes::cancelled(task).take(MOST_OF_A_KIND));
    warnings.extend(deletes::forgotten(widest).into_iter().take(MOST_OF_A_KIND));
    warnings.extend(unreachable);
    warnings.extend(goal_at_start(task, &task.start()));
    warnings.extend(satisfaction::off_the_scale(task).take(MOST_OF_A_KIND));
    warnings.extend(endless_search(ground));
    warnings.extend(negative_costs(ground).take(MOST_OF_A_KIND));
    warnings.extend(unused::effectless_actions(task).take(MOST_OF_A_KIND));
    warnings.extend(unused::parameters(task).take(MOST_OF_A_KIND));
    warnings.extend(unused::symbols(task).take(MOST_OF_A_KIND));
    warnings
}

/// The warnings of [`check`] that may make a search's answer differ from the one intended, and that
/// the answer itself does not show. A kind that would delay the search is left out.
pub fn warnings_on_result(ground: &Grounding) -> Vec<Diagnostic> {
    let task = &*ground.task;
    // Deriving the start's facts can take longer than the search.
    let is_goal_derived =
        task.goal.symbols().iter().any(|&it| task.symbols[it].role == Role::Derived);
    let kinds: [&dyn Fn() -> Vec<Diagnostic>; 6] = [
        &|| satisfaction::off_the_scale(task).collect(),
        &|| uninitialised::fluents(ground).collect(),
        &|| deletes::cancelled(task).collect(),
        &|| deletes::forgotten(ground),
        &|| {
            Vec::from_iter((!is_goal_derived).then(|| goal_at_start(task, &task.initial)).flatten())
        },
        &|| unused::effectless_actions(task).collect(),
    ];
    let found = kinds.into_iter().filter_map(|kind| limits::at_most(WORK_BESIDE_A_SEARCH, kind).0);
    found.flat_map(|warnings| warnings.into_iter().take(MOST_BESIDE_A_SEARCH)).collect()
}

fn negative_costs(ground: &Grounding) -> impl Iterator<Item = Diagnostic> {
    let task = &ground.task;
    task.action_ids().filter(|_| !task.allows_rewards()).filter_map(move |action| {
        let id = operators_of(ground, action).find(|&id| ground.may_cost_less_than_zero(id))?;
        let call = task.show_call(&ground.operators[id].call);
        let message = format!("the cost of {call} is not proved to be 0 or more");
        let help = "A* needs every cost to be 0 or more, so no plan is guaranteed optimal; \
                    add a precondition or a range that says so";
        Some(task.actions[action].cost.span.warning(message).with_help(help))
    })
}

fn goal_at_start(task: &Task, start: &World) -> Option<Diagnostic> {
    let is_empty = task.goal.conjuncts().is_empty();
    // Under `maximize`, the goal often only says where a plan may stop.
    let is_intended = !task.named_goals.is_empty()
        || task.allows_rewards()
        || is_empty && task.behaviour.is_agent();
    (!is_intended && task.is_goal(start)).then_some(())?;
    let what = if is_empty { "is empty, so it already holds" } else { "already holds" };
    let warning = task.goal.span.warning(format!("the goal {what} at the start"));
    Some(warning.with_help("the plan will be empty"))
}

/// A goal that is out of reach where a number grows without end, so that no search would run dry.
fn endless_search(ground: &Arc<Grounding>) -> Option<Diagnostic> {
    const MOST_OPERATORS: usize = 500;
    let task = &ground.task;
    let is_open = ground.goals.iter().all(|goal| ground.bounds.can_hold(goal));
    let is_small = !ground.variables.numbers.is_empty() && ground.operators.len() <= MOST_OPERATORS;
    (is_open && is_small && task.terrain.is_none() && !task.behaviour.is_agent()).then_some(())?;
    let space = ForwardSpace::new(ground.clone(), Relevant::to(ground, &ground.goals, &[]), false);
    let warning = task.goal.span.warning(format!("there is no plan, {}", space.disproof()?));
    Some(warning.with_help("`goapscope solve` says why, and tries repairs"))
}
