//! The actions that did not apply in a state, and why not.
//!
//! A large task has millions of such calls, so each action shows only its near misses: those that
//! got furthest through its preconditions. They come from the task as written, which also knows
//! the actions that grounding and pruning dropped.

use std::ops::ControlFlow;

use super::achiever::Achiever;
use super::probe::BindingSearch;
use super::wording::show_unmet_briefly;
use super::{BlockedCall, Obstacle, StateSet, show_refusal};
use crate::explain::{Phrase, Tone};
use crate::model::{ActionId, Binding, GroundAction, Task, World};
use crate::sort::StableSort;
use crate::source::Span;

/// An action with no more calls than this lists every one.
const FEW_CALLS: usize = 8;
const NEAR_MISSES: usize = 3;
/// Bindings to try for each action, which keeps a step inside a frame on any task.
const BUDGET: usize = 4000;

/// A call that the search did not try.
#[derive(Clone, Debug)]
pub struct NearMiss {
    /// A parameter that was never bound keeps its name.
    pub call: String,
    pub reason: Phrase,
    /// Where the cause is written.
    pub span: Span,
}

/// `tried` is sorted.
pub fn misses(task: &Task, world: &World, tried: &[&GroundAction]) -> Vec<NearMiss> {
    let states = StateSet::single(task, world);
    task.action_ids().flat_map(|id| misses_of(&states, id, tried)).collect()
}

fn misses_of(states: &StateSet<'_>, id: ActionId, tried: &[&GroundAction]) -> Vec<NearMiss> {
    let (task, action) = (states.task, &states.task.actions[id]);
    let applies = tried.iter().any(|call| call.action == id);
    if applies && action.params.is_empty() {
        return Vec::new();
    }
    let sizes = action.params.iter().map(|param| task.types[param.ty].members.len());
    let is_small = sizes.fold(1, usize::saturating_mul) <= FEW_CALLS;
    // A call that fails a static precondition is not worth listing.
    let mut achiever = Achiever::new(id, action, Binding::default());
    let is_static = |test: &mut &_| !action.params.is_empty() && states.is_fixed(test);
    let fixed: Vec<_> = achiever.conditions.extract_if(.., is_static).collect();
    let admits = &|binding: &mut Binding| {
        // A condition on a parameter that is not yet bound comes out undefined, not false.
        !fixed.iter().any(|fixed| task.eval(fixed, states.world, binding) == 0.0)
            && task.bound_call(id, binding).is_none_or(|call| tried.binary_search(&&call).is_err())
    };
    let (probe, mut found) = (BindingSearch { states, achiever: &achiever, admits }, Vec::new());
    states.budget.set(BUDGET);
    let listed_in_full = if is_small { &action.params[..] } else { &[] };
    let _ = probe.bind(listed_in_full, &mut Binding::default(), &mut |binding| {
        probe.descend(0, binding, &mut |met, blocked| {
            found.push((met, blocked));
            ControlFlow::Continue(())
        })
    });
    if found.is_empty() && !applies {
        let reason = Tone::Faint.of("no objects were found that fit its conditions");
        let call = task.show_bound(id, &Binding::default());
        return vec![NearMiss { call, reason, span: action.precondition.span.clone() }];
    }
    if !is_small {
        found.stable_sort_by_key(|&(met, _)| std::cmp::Reverse(met));
        let is_near = |(met, blocked): &&(usize, BlockedCall<'_>)| {
            *met > 0 && task.bound_call(id, &blocked.binding).is_some()
        };
        let near = found.iter().take(NEAR_MISSES).take_while(is_near).count();
        found.truncate(near.max(usize::from(!applies)));
    }
    found.iter().map(|(_, blocked)| miss(task, states.world, blocked)).collect()
}

fn miss(task: &Task, world: &World, blocked: &BlockedCall<'_>) -> NearMiss {
    let span = &task.actions[blocked.action].span;
    let (reason, span) = match &blocked.by {
        Obstacle::Condition(need) => (show_unmet_briefly(task, world, need), &need.expr.span),
        Obstacle::Refused(refusal) => {
            let (reason, span) = show_refusal(task, world, &blocked.binding, *refusal);
            (reason.into(), span)
        }
        _ if task.no_repeats => {
            (Tone::Faint.of("would follow itself, or cannot help the goal"), span)
        }
        _ => (Tone::Faint.of("applies, but cannot help the goal"), span),
    };
    NearMiss { call: blocked.name(task), reason, span: span.clone() }
}
