//! Warnings about what is legal, but surely not what was meant.

#[cfg(test)]
mod tests;
mod unused;
mod unvalued;

use super::obstacle::{Cause, Horizon, Need, why_never, why_never_applies};
use crate::ground::{Grounding, Starts};
use crate::model::{ActionId, Binding};
use crate::source::{Diagnostic, Span};

/// Past this many of one kind, more would only scroll the first off the screen.
const MOST_OF_A_KIND: usize = 10;

/// Likely causes come before their likely consequences.
pub fn check(ground: &Grounding) -> Vec<Diagnostic> {
    let task = &*ground.task;
    // An agent's world brings about states that its own actions could not.
    let reground = || Grounding::new(ground.task.clone(), Starts::Any).ok();
    let for_any_start = task.behaviour.is_agent().then(reground).flatten();
    let ground = for_any_start.as_ref().unwrap_or(ground);
    let mut warnings = Vec::new();
    warnings.extend(unvalued::fluents(task).take(MOST_OF_A_KIND));
    warnings.extend(dead_actions(ground).take(MOST_OF_A_KIND));
    warnings.extend(hopeless_goals(ground));
    warnings.extend(unused::effectless_actions(task).take(MOST_OF_A_KIND));
    warnings.extend(unused::parameters(task).take(MOST_OF_A_KIND));
    warnings.extend(unused::symbols(task).take(MOST_OF_A_KIND));
    warnings
}

fn dead_actions(ground: &Grounding) -> impl Iterator<Item = Diagnostic> {
    let actions = &ground.task.actions;
    let is_dead =
        |id: &ActionId| ground.operators.binary_search_by(|o| o.call.action.cmp(id)).is_err();
    ActionId::all(actions.len()).filter(is_dead).map(move |id| {
        let message = format!("the action `{}` can never apply", actions[id].name);
        explained(message, &actions[id].span, why_never_applies(ground, id, Binding::default()))
    })
}

fn hopeless_goals(ground: &Grounding) -> Vec<Diagnostic> {
    let (task, start) = (&*ground.task, ground.task.start());
    if task.is_goal(&start) && task.named_goals.is_empty() && !task.goal.conjuncts().is_empty() {
        let warning =
            Diagnostic::warning("the goal already holds at the start").at(&task.goal.span);
        return vec![warning.with_help("the plan will be empty")];
    }
    let horizon = Horizon::ever(ground, &start);
    let goals = task.goal.conjuncts().into_iter().map(|goal| Need::new(goal, &Binding::default()));
    let warning = |goal| {
        let Need { expr, .. } = goal;
        let message = format!("nothing achieves the goal {}", goal.show(task));
        explained(message, &expr.span, why_never(&horizon, goal))
    };
    goals.filter(|goal| !horizon.allows(goal)).take(MOST_OF_A_KIND).map(warning).collect()
}

/// The chain is the help, and its end is pointed at.
fn explained(message: String, span: &Span, causes: Vec<Cause>) -> Diagnostic {
    let warning = Diagnostic::warning(message).at(span);
    let Some(last) = causes.last() else {
        return warning.with_help("its conditions, or its effects, contradict one another");
    };
    let chain: Vec<_> = causes.iter().map(|cause| cause.text.to_string()).collect();
    let warning = warning.with_help(chain.join("; "));
    if last.span.bytes() == span.bytes() {
        warning
    } else {
        warning.with_label(&last.span, "for want of this")
    }
}
