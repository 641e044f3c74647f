//! Small changes that give a plan to a task without one: excuses (Göbelbecker and others, 2010).
//!
//! Candidates are ranked by how well they fit the rest of the task, and then tried in turn: each
//! is applied, grounded and searched. So no repair is a guess, though the budget may miss some.

mod candidates;
mod closures;
mod edit;
mod pattern;
mod screening;
mod settings;
#[cfg(test)]
mod tests;
mod trial;
mod wording;

use std::cmp::Reverse;

use ordered_float::OrderedFloat;

use self::candidates::{Candidate, Fit};
use self::edit::Edit;
use self::trial::Trials;
use super::Cause;
use crate::ground::Grounding;
use crate::load::WhatIf;
use crate::sort::StableSort;

const MOST_REPAIRS: usize = 3;

/// A change that was tried, and gave a plan.
#[derive(Clone, Debug)]
pub struct Repair {
    /// The change and the plan's cost, with the place to edit.
    pub advice: Cause,
    pub changes: WhatIf,
}

/// The likeliest first. A condition that one of the `causes` blames is removed before others are.
/// If a limit stops the work, these are the repairs found until then.
pub fn repairs(ground: &Grounding, causes: &[Cause]) -> Vec<Repair> {
    let task = &*ground.task;
    let mut trials = Trials::new(task);
    let mut found: Vec<(Candidate, f64)> = Vec::new();
    for mut candidate in candidates::in_order(ground, causes, &mut trials) {
        if trials.is_spent() {
            break;
        } else if !is_worth_trying(&candidate, &found) {
            continue;
        }
        let Some(cost) = trials.refine(&mut candidate) else { continue };
        if candidate.fit == Fit::FillsGap {
            trials.wind_down();
        }
        found.push((candidate, cost));
        // The more of the plan that is left to do, the nearer a repair is to the root cause.
        found.stable_sort_by_key(|(it, cost)| {
            let is_removal = matches!(it.edit, Edit::Remove(..));
            (it.fit, !it.has_precedent, is_removal, it.edit.size(), Reverse(OrderedFloat(*cost)))
        });
        found.truncate(MOST_REPAIRS);
    }
    if found.iter().any(|(it, _)| it.mends_start()) {
        found.retain(|(it, _)| it.fit != Fit::BreaksInvariant);
    }
    let repair = |(candidate, cost): (Candidate, f64)| {
        let cost = trials.cheapest(&candidate.edit).unwrap_or(cost);
        Repair {
            advice: wording::advice(task, &candidate, cost),
            changes: candidate.edit.as_what_if(task),
        }
    };
    found.into_iter().map(repair).collect()
}

fn is_worth_trying(candidate: &Candidate, found: &[(Candidate, f64)]) -> bool {
    let is_last_resort = candidate.fit == Fit::BreaksInvariant || candidate.is_bundle();
    let rules_out = |(other, _): &(Candidate, f64)| {
        other.family == candidate.family || is_last_resort && other.mends_start()
    };
    let beats = |(last, _): &(Candidate, f64)| {
        (candidate.fit, !candidate.has_precedent) < (last.fit, !last.has_precedent)
    };
    !found.iter().any(rules_out) && found.get(MOST_REPAIRS - 1).is_none_or(beats)
}

impl Candidate {
    fn mends_start(&self) -> bool {
        matches!(self.edit, Edit::Start(_)) && self.fit <= Fit::Neutral
    }
}
