//! Warnings about what is legal, but probably not what was meant.

mod deletes;
#[cfg(test)]
mod tests;
mod uninitialised;
mod unused;

use std::sync::Arc;

use super::causes::{Cause, why_never, why_never_applies};
use crate::explain::obstacle::{BoundCondition, StateSet, can_apply};
use crate::ground::{Grounding, OperatorId, Relevant, Starts};
use crate::model::{ActionId, Binding, Task};
use crate::source::{Diagnostic, Span};
use crate::space::ForwardSpace;

/// Past this many of one kind, more would only scroll the first off the screen.
const MOST_OF_A_KIND: usize = 10;

/// Likely causes come before their likely consequences.
pub fn check(ground: &Arc<Grounding>) -> Vec<Diagnostic> {
    let task = &*ground.task;
    // An agent's world brings about states that its own actions could not.
    let reground = || Grounding::new(ground.task.clone(), Starts::Any).ok();
    let for_any_start = task.behaviour.is_agent().then(reground).flatten();
    let widest = for_any_start.as_ref().unwrap_or(&**ground);
    let mut warnings = Vec::new();
    warnings.extend(uninitialised::fluents(widest).take(MOST_OF_A_KIND));
    warnings.extend(deletes::cancelled(task).take(MOST_OF_A_KIND));
    warnings.extend(deletes::forgotten(task).into_iter().take(MOST_OF_A_KIND));
    warnings.extend(dead_actions(widest).take(MOST_OF_A_KIND));
    warnings.extend(hopeless_goals(widest));
    warnings.extend(endless_search(ground));
    warnings.extend(negative_costs(ground).take(MOST_OF_A_KIND));
    warnings.extend(unused::effectless_actions(task).take(MOST_OF_A_KIND));
    warnings.extend(unused::parameters(task).take(MOST_OF_A_KIND));
    warnings.extend(unused::symbols(task).take(MOST_OF_A_KIND));
    warnings
}

fn dead_actions(ground: &Grounding) -> impl Iterator<Item = Diagnostic> {
    let actions = &ground.task.actions;
    let applies = |id| operators_of(ground, id).any(|o| can_apply(ground, &ground.operators[o]));
    // A durative action is there once for each duration that the search tries.
    let is_same = move |a: ActionId, b: usize| {
        actions.get(b).is_some_and(|it| it.timing.is_some() && it.name == actions[a].name)
    };
    let is_dead = move |&id: &ActionId| {
        let is_saved = is_same(id, id.index() + 1) && applies(ActionId(id.0 + 1));
        !(applies(id) || is_saved || is_same(id, id.index().wrapping_sub(1)))
    };
    ActionId::all(actions.len()).filter(is_dead).map(move |id| {
        let message = format!(
            "the action `{}` can never apply{}",
            actions[id].name,
            one_at_a_time(&ground.task)
        );
        explained(message, &actions[id].span, why_never_applies(ground, id, Binding::default()))
    })
}

/// Only the search's view of durative actions is checked.
fn one_at_a_time(task: &Task) -> &'static str {
    if task.is_durative() { " while actions run one at a time" } else { "" }
}

fn operators_of(ground: &Grounding, action: ActionId) -> impl Iterator<Item = OperatorId> {
    let first = ground.operators.partition_point(|operator| operator.call.action < action);
    let rest = (first..ground.operators.len()).map(OperatorId::new);
    rest.take_while(move |&id| ground.operators[id].call.action == action)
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

fn hopeless_goals(ground: &Grounding) -> Vec<Diagnostic> {
    let (task, start) = (&*ground.task, ground.task.start());
    let is_empty = task.goal.conjuncts().is_empty();
    let is_intended = !task.named_goals.is_empty() || is_empty && task.behaviour.is_agent();
    if task.is_goal(&start) && !is_intended {
        let what = if is_empty { "is empty, so it already holds" } else { "already holds" };
        let warning = task.goal.span.warning(format!("the goal {what} at the start"));
        return vec![warning.with_help("the plan will be empty")];
    }
    let states = StateSet::reachable(ground, &start);
    let goals = BoundCondition::goals(task);
    let warning = |goal| {
        let BoundCondition { expr, .. } = goal;
        let message =
            format!("nothing achieves the goal {}{}", goal.show(task), one_at_a_time(task));
        explained(message, &expr.span, why_never(&states, goal))
    };
    goals.filter(|goal| !states.allows(goal)).take(MOST_OF_A_KIND).map(warning).collect()
}

/// A goal that is out of reach where a number grows without end, so that no search would run dry.
fn endless_search(ground: &Arc<Grounding>) -> Option<Diagnostic> {
    const MOST_OPERATORS: usize = 500;
    let task = &ground.task;
    let is_open = ground.goals.iter().all(|goal| ground.bounds.can_hold(goal));
    let is_small = !ground.variables.numbers.is_empty() && ground.operators.len() <= MOST_OPERATORS;
    (is_open && is_small && !task.behaviour.is_agent()).then_some(())?;
    let space = ForwardSpace::new(ground.clone(), Relevant::to(ground, &ground.goals, &[]), false);
    let warning = task.goal.span.warning(format!("there is no plan, {}", space.disproof()?));
    Some(warning.with_help("`goapscope solve` says why, and tries repairs"))
}

/// A warning whose help is the chain of causes, with a label on the root cause.
fn explained(message: String, span: &Span, causes: Vec<Cause>) -> Diagnostic {
    let warning = span.warning(message);
    let Some(last) = causes.last() else {
        let help = "no state meets all its conditions and defines its cost and effects";
        return warning.with_help(help);
    };
    let chain: Vec<_> = causes.iter().map(|cause| cause.text.to_string()).collect();
    let warning = warning.with_help(chain.join("; "));
    let is_elsewhere = last.span.bytes() != span.bytes();
    if is_elsewhere { warning.with_label(&last.span, "for want of this") } else { warning }
}
