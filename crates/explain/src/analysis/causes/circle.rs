//! Recognises a route to a condition that needs what it is meant to lead to.

use std::ops::ControlFlow;

use crate::explain::obstacle::{BlockedCall, BoundCondition, Obstacle, StateSet};
use crate::model::Expr;

/// How many actions back a route is followed.
const DEPTH: usize = 3;
/// A precondition with more instances than this is not looked into.
const MOST_INSTANCES: usize = 100;
const MOST_ACHIEVERS: usize = 8;

/// A precondition of a call that can hold only after one of `chain`, which are conditions as shown.
pub fn circular_condition<'a>(
    states: &StateSet<'a>,
    blocked: &BlockedCall<'a>,
    chain: &[&str],
) -> Option<BoundCondition<'a>> {
    let is_unmet = matches!(blocked.by, Obstacle::Condition(_) | Obstacle::NoMatch(_));
    is_unmet.then(|| (0..DEPTH).find_map(|depth| search(states, blocked, chain, depth)))?
}

fn search<'a>(
    states: &StateSet<'a>,
    blocked: &BlockedCall<'a>,
    chain: &[&str],
    depth: usize,
) -> Option<BoundCondition<'a>> {
    let leads_back = |need: &BoundCondition<'a>| {
        let culprit = states.culprit(need.clone());
        let every_route_does = || {
            let routes = states.blocked_achievers(&culprit);
            (1..=MOST_ACHIEVERS).contains(&routes.len())
                && routes.iter().all(|route| search(states, route, chain, depth - 1).is_some())
        };
        chain.contains(&&*culprit.show(states.task)) || depth > 0 && every_route_does()
    };
    let conditions = states.task.actions[blocked.action].precondition.conjuncts().into_iter();
    let changing = conditions.filter(|it| !states.is_fixed(it) && !states.is_spent());
    changing.flat_map(|it| unmet_instances(states, blocked, it)).find(leads_back)
}

/// A precondition for each choice of the parameters that the call leaves open, if none can hold.
fn unmet_instances<'a>(
    states: &StateSet<'a>,
    blocked: &BlockedCall<'a>,
    condition: &'a Expr,
) -> Vec<BoundCondition<'a>> {
    let (task, mut binding) = (states.task, blocked.binding.clone());
    let params = task.actions[blocked.action].params.iter();
    let open = params.filter(|it| binding.get(it.slot).is_none() && condition.reads_param(it));
    let (open, mut unmet) = (Vec::from_iter(open.cloned()), Vec::new());
    let flow = task.for_each_binding(&open, &mut binding, &mut |binding| {
        let need = BoundCondition::new(condition, binding);
        if unmet.len() == MOST_INSTANCES || states.allows(&need) {
            return ControlFlow::Break(());
        }
        unmet.push(need);
        states.spend()
    });
    if flow.is_break() { Vec::new() } else { unmet }
}
