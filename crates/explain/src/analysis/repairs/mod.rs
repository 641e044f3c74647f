//! Small changes that give a plan to a task without one: excuses (Göbelbecker and others, 2010).
//!
//! Candidates are ranked by how well they fit the rest of the task, and then tried in turn: each
//! is applied, grounded and searched. So no repair is a guess, though the budget may miss some.

mod candidates;
mod closures;
mod edit;
mod effects;
mod invariants;
mod kinds;
mod omission;
mod patch;
mod pattern;
mod screening;
mod settings;
#[cfg(test)]
mod tests;
mod trial;
mod wording;

use std::cmp::Reverse;

use ordered_float::OrderedFloat;
use rustc_hash::FxHashSet;

use self::candidates::{Candidate, Fit};
pub(super) use self::closures::moves_along;
use self::edit::Edit;
pub(super) use self::edit::Setting;
pub(super) use self::invariants::Invariants;
use self::omission::Omission;
pub use self::patch::Patch;
pub(super) use self::trial::{Trials, start_of};
pub(super) use self::wording::{list, place};
use super::Cause;
use crate::ground::Grounding;
use crate::limits;
use crate::load::WhatIf;
use crate::model::Variable;
use crate::planner::FoundPlan;
use crate::sort::StableSort;

const MOST_REPAIRS: usize = 3;

/// A change that was tried, and gave a plan.
#[derive(Clone, Debug)]
pub struct Repair {
    /// The change and the plan's cost, with the place to edit.
    pub advice: Cause,
    pub changes: WhatIf,
    pub patch: Option<Patch>,
    /// What is missing, if the change looks like the correction of a slip.
    pub omission: Option<Omission>,
}

/// The likeliest first. A condition that one of the `causes` blames is removed before others are.
/// The variable that is `blamed` is known to be the cause.
/// If a limit stops the work, these are the repairs found until then.
pub fn repairs(ground: &Grounding, causes: &[Cause], blamed: Option<&Variable>) -> Vec<Repair> {
    let task = &*ground.task;
    let Some(mut trials) = Trials::new(ground, 1) else { return Vec::new() };
    let invariants = Invariants::of(ground);
    let mut found: Vec<(Candidate, FoundPlan)> = Vec::new();
    let mut candidates = candidates::in_order(ground, causes, &mut trials);
    candidates.stable_sort_by_key(|it| !it.supplies(blamed));
    for mut candidate in candidates {
        if trials.is_spent() {
            break;
        } else if !is_worth_trying(&candidate, &found) {
            continue;
        }
        let Some(trial) = trials.refine(&mut candidate) else { continue };
        effects::judge(&mut candidate, &trial.ground, &invariants);
        let is_sound =
            candidate.fit != Fit::BreaksInvariant && invariants.hold_at_start(&trial.ground.task);
        // A limit leaves the invariants half checked.
        if !is_sound || limits::stopped().is_some() {
            continue;
        } else if candidate.fit == Fit::FillsGap {
            trials.wind_down();
        }
        found.push((candidate, trial.plan));
        // The more of the plan that is left to do, the nearer a repair is to the root cause.
        found.stable_sort_by_key(|(it, plan)| {
            let is_removal = matches!(it.edit, Edit::Remove(..));
            let fit = (it.fit, !it.supplies(blamed), !it.has_precedent);
            (fit, is_removal, it.edit.size(), Reverse(OrderedFloat(plan.cost)))
        });
        let mut families = FxHashSet::default();
        found.retain(|(it, _)| families.insert(it.family));
        // An effect is a guess beside any change that fits better.
        let best = found[0].0.fit;
        found.retain(|(it, _)| it.fit == best || !matches!(it.edit, Edit::Add(..)));
        found.truncate(MOST_REPAIRS);
    }
    let repair = |(candidate, plan): (Candidate, FoundPlan)| {
        let is_likely = candidate.fit <= Fit::SoleSource && limits::poll().is_ok();
        let changed = is_likely.then(|| candidate.edit.apply(task));
        let omission =
            changed.and_then(|it| omission::find(task, &it, &candidate.edit, &plan.steps));
        let cost = trials.cheapest(&candidate.edit).unwrap_or(plan.cost);
        Repair {
            advice: wording::advice(task, &candidate, cost),
            changes: candidate.edit.as_what_if(task),
            patch: Patch::of(task, &candidate.edit),
            omission,
        }
    };
    found.into_iter().map(repair).collect()
}

fn is_worth_trying(candidate: &Candidate, found: &[(Candidate, FoundPlan)]) -> bool {
    let rules_out = |(other, _): &(Candidate, FoundPlan)| {
        other.family == candidate.family || candidate.is_bundle() && other.mends_start()
    };
    let beats = |(last, _): &(Candidate, FoundPlan)| {
        (candidate.fit, !candidate.has_precedent) < (last.fit, !last.has_precedent)
    };
    // Only a trial tells how well an added effect fits, and so which action should have it.
    matches!(candidate.edit, Edit::Add(..))
        || !found.iter().any(rules_out) && found.get(MOST_REPAIRS - 1).is_none_or(beats)
}

impl Candidate {
    fn mends_start(&self) -> bool {
        matches!(self.edit, Edit::Start(_)) && self.fit <= Fit::Neutral
    }
}
