//! Tests a heuristic against true costs: is it admissible, and is it consistent?
//!
//! The states are written out as a graph. A violation in any part of it is a violation, since a
//! plan that was found bounds the true cost from above. Only the whole graph gives a proof.

mod findings;
mod survey;
#[cfg(test)]
mod tests;
mod wording;

use crate::explain::{Phrase, Table};
use crate::heuristics::Guarantee;
use crate::model::{GroundAction, World};

pub use survey::audit;

#[derive(Clone, Debug)]
pub struct Audit {
    pub heuristic: String,
    /// What the heuristic claims for itself, which the verdicts never rely on.
    pub guarantee: Guarantee,
    pub states_checked: usize,
    /// Whether those are all the reachable states.
    pub is_complete: bool,
    /// The worst state whose h is above the cost of a plan from it.
    pub overestimate: Option<Witness>,
    /// The worst action that lowers h by more than it costs, or else a goal where h is above 0.
    pub inconsistency: Option<Witness>,
    pub overestimated_states: usize,
    /// The states from which a plan was found.
    pub solvable_states: usize,
    /// Why there are none, if that is proved although the states are endless.
    pub no_plan: Option<String>,
    /// The sum of h over the sum of the costs, in those states.
    pub accuracy: Option<f64>,
    /// The lowest h at a goal, if it is below 0. That is no overestimate, yet it misleads A*.
    pub negative_at_goal: Option<f64>,
    /// Cost and h, thinned out to what a plot can show.
    pub points: Vec<PlotPoint>,
}

#[derive(Clone, Copy, Debug)]
pub struct PlotPoint {
    pub cost: f64,
    pub h: f64,
    pub is_over: bool,
}

/// A state whose h is more than the `cost` of some steps from it, plus what is left after them.
#[derive(Clone, Debug)]
pub struct Witness {
    /// From the start to the state, and then on through those steps.
    pub route: Vec<GroundAction>,
    /// How many steps of the route lead to the state.
    pub depth: usize,
    /// h at the start, and after each step of the route.
    pub estimates: Vec<f64>,
    pub cost: f64,
    /// Whether the steps are a plan, so that nothing is left after them.
    pub ends_at_goal: bool,
    /// The state in full.
    pub world: World,
    pub sentence: Phrase,
    /// The route as a plan table, with h beside g and a mark on the state.
    pub table: Table,
}

impl Audit {
    /// `None` if there is no violation among the states that were checked.
    pub fn admissible(&self) -> Option<bool> {
        self.verdict(self.overestimate.as_ref())
    }

    pub fn consistent(&self) -> Option<bool> {
        self.verdict(self.inconsistency.as_ref())
    }

    fn verdict(&self, witness: Option<&Witness>) -> Option<bool> {
        if witness.is_some() { Some(false) } else { self.is_complete.then_some(true) }
    }

    /// The overestimate, or else the inconsistency.
    pub fn witness(&self) -> Option<&Witness> {
        self.overestimate.as_ref().or(self.inconsistency.as_ref())
    }
}

impl Witness {
    /// From the start to the state.
    pub fn path(&self) -> &[GroundAction] {
        &self.route[..self.depth]
    }

    pub fn steps(&self) -> &[GroundAction] {
        &self.route[self.depth..]
    }

    pub fn h(&self) -> f64 {
        self.estimates[self.depth]
    }

    pub fn next_h(&self) -> f64 {
        if self.ends_at_goal { 0.0 } else { self.estimates[self.route.len()] }
    }
}
