//! Notices an agent that flips between two plans, and what changed between its calls.
//!
//! A flip is a return to a plan that was left unfinished, from one that is left unfinished in its
//! turn. Going on with the rest of a plan is no change. A plan is finished if its goal holds,
//! or the game says so.

use std::sync::Arc;

use super::Call;
use super::call::Value;

/// No more changes than this are listed.
const MOST_CHANGES: usize = 16;

#[derive(Default)]
pub struct Flips {
    /// The last call that had steps to take.
    pub current: Option<Arc<Call>>,
    /// The last call of the plan that was left for the current one.
    pub abandoned: Option<Arc<Call>>,
}

impl Flips {
    /// If this call is a flip: the call whose plan it returns to, and the one whose plan it leaves.
    pub fn follow(&mut self, call: &Arc<Call>) -> Option<[Arc<Call>; 2]> {
        if call.has_finished || self.current.as_ref().is_some_and(|it| call.meets(&it.goal.when)) {
            *self = Self::default();
        }
        // A game that tries each goal in turn makes many calls that give it nothing to do.
        call.plan.as_ref().filter(|plan| !plan.is_empty())?;
        let left = self.current.replace(call.clone()).filter(|it| !continues(it, call))?;
        let earlier = self.abandoned.replace(left.clone())?;
        (continues(&earlier, call) || continues(call, &earlier)).then_some([earlier, left])
    }
}

/// Whether the later plan is the earlier one, or the rest of it.
fn continues(earlier: &Call, later: &Call) -> bool {
    let plans = earlier.plan.as_ref().zip(later.plan.as_ref());
    earlier.goal.name == later.goal.name && plans.is_some_and(|(all, rest)| all.ends_with(rest))
}

/// What differs between two calls, each as in `ammo 3 → 0`.
pub fn changes(before: &Call, after: &Call) -> Vec<String> {
    let mut found = Vec::new();
    let gone = before.state.keys().filter(|name| !after.state.contains_key(*name));
    for name in after.state.keys().chain(gone) {
        let left_out = |other: &Value| match other {
            Value::Truth(_) if !after.missing_is_unset => "false",
            Value::Number(_) if !after.missing_is_unset => "0",
            _ => "unset",
        };
        let is_given = |value: &Value| after.missing_is_unset || value.number() != Some(0.0);
        let differ = |old: &Value, new: &Value| {
            old != new && (old.number().is_none() || old.number() != new.number())
        };
        found.push(match (before.state.get(name), after.state.get(name)) {
            (Some(old), Some(new)) if differ(old, new) => format!("{name} {old} → {new}"),
            (Some(old), None) if is_given(old) => format!("{name} {old} → {}", left_out(old)),
            (None, Some(new)) if is_given(new) => format!("{name} {} → {new}", left_out(new)),
            _ => continue,
        });
    }
    if before.goal.name != after.goal.name {
        found.push(format!("the goal {} → {}", before.goal.name, after.goal.name));
    }
    let position = |call: &Call| call.partial.as_ref().and_then(|it| it.position);
    if position(before) != position(after) {
        found.push("the agent has moved".into());
    }
    if !Arc::ptr_eq(&before.domain, &after.domain) {
        found.extend(action_changes(before, after));
    }
    if found.len() > MOST_CHANGES {
        let more = found.drain(MOST_CHANGES..).len();
        found.push(format!("and {more} more"));
    }
    found.shrink_to_fit();
    found
}

fn action_changes(before: &Call, after: &Call) -> Vec<String> {
    let (old, new) = (&before.domain.actions, &after.domain.actions);
    if old.iter().map(|it| &it.name).ne(new.iter().map(|it| &it.name)) {
        let lacking = |these: &Call, those: &Call, verb: &str| {
            let known: rustc_hash::FxHashSet<_> =
                those.domain.actions.iter().map(|it| &it.name).collect();
            let others = these.domain.actions.iter().filter(|it| !known.contains(&it.name));
            Vec::from_iter(others.map(|it| format!("the action {} {verb}", it.name)))
        };
        return [lacking(before, after, "is gone"), lacking(after, before, "is new")].concat();
    }
    let changed = old.iter().zip(new).filter_map(|(old, new)| {
        let [was, is] = [old.cost, new.cost].map(Value::Number);
        if (&old.when, &old.then, old.is_ready) != (&new.when, &new.then, new.is_ready) {
            return Some(format!("the action {} differs", new.name));
        } else if was == is && old.target != new.target {
            return Some(format!("the target of {} has moved", new.name));
        }
        (was != is).then(|| format!("the cost of {} {was} → {is}", new.name))
    });
    changed.collect()
}
