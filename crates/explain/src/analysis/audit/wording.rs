//! An audit in sentences and tables, for the command and the view alike.

use super::{Audit, Witness};
use crate::explain::{Heading, Phrase, Tone};
use crate::heuristics::Guarantee;
use crate::model::{Binary, Task};
use crate::source::text::{Precision, number, plural};

/// A longer plan is left to the table.
const MOST_NAMED_STEPS: usize = 4;

impl Audit {
    pub fn on_admissibility(&self) -> Phrase {
        let states = plural(self.states_checked, "state");
        match self.admissible() {
            Some(true) => {
                Tone::Good.of("✓ Admissible") + format!(": never too high in any of the {states}.")
            }
            Some(false) => {
                let count = number(self.overestimated_states as f64);
                let scope = if self.is_complete { "" } else { " checked" };
                Tone::Bad.of("✗ Not admissible")
                    + format!(": too high in {count} of {states}{scope}.")
            }
            None if let Some(proof) = &self.no_plan => {
                Tone::Notice.of("? Admissibility untested")
                    + format!(": there is no plan, {proof}.")
            }
            None if self.solvable_states == 0 => {
                Tone::Notice.of("? Admissibility untested")
                    + format!(": no plan was found among the {states} checked.")
            }
            None => {
                Tone::Notice.of("? No overestimate")
                    + format!(" in the {states} checked, but there are more.")
            }
        }
    }

    pub fn on_consistency(&self) -> Phrase {
        match &self.inconsistency {
            Some(witness) if witness.steps().is_empty() => {
                Tone::Bad.of("✗ Not consistent") + ": h is above 0 at a goal."
            }
            Some(_) => Tone::Bad.of("✗ Not consistent") + ": h can fall by more than a step costs.",
            None if self.is_complete => {
                Tone::Good.of("✓ Consistent") + ": no step lowers h by more than it costs."
            }
            None => Tone::Notice.of("? No inconsistency") + " among those states.",
        }
    }

    /// What else is worth knowing, the most important first.
    pub fn remarks(&self) -> Vec<Phrase> {
        let claim = match self.guarantee {
            _ if self.is_complete || self.witness().is_some() => None,
            Guarantee::None => None,
            Guarantee::Admissible => Some("It is admissible by construction."),
            Guarantee::Consistent => Some("It is consistent by construction."),
        };
        let accuracy = self.accuracy.map(|share| {
            format!("On average h is {:.0}% of the {}.", 100.0 * share, self.cost_name())
        });
        let caution = self.caution().map(|caution| Tone::Notice.of(caution + "."));
        [caution, claim.map(Phrase::from), accuracy.map(Phrase::from)]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn caution(&self) -> Option<String> {
        let h = number(self.negative_at_goal?);
        Some(format!("h is {h} at a goal, which can lure A* to a dearer plan: use max(0, …)"))
    }

    pub fn cost_name(&self) -> &'static str {
        if self.is_complete { "true cost" } else { "best known cost" }
    }

    /// The witnesses that differ, each with what it shows.
    pub fn witnesses(&self) -> Vec<(&'static str, &Witness)> {
        let is_new = |witness: &&Witness| {
            self.overestimate.as_ref().is_none_or(|first| first.route != witness.route)
        };
        let inconsistency = self.inconsistency.iter().filter(is_new);
        let overestimate = self.overestimate.iter().map(|witness| ("Overestimate", witness));
        overestimate.chain(inconsistency.map(|witness| ("Inconsistency", witness))).collect()
    }
}

impl Witness {
    pub(super) fn put_in_words(mut self, task: &Task) -> Self {
        self.add_estimates();
        Self { sentence: self.describe(task), ..self }
    }

    fn describe(&self, task: &Task) -> Phrase {
        let place = match (task.name_state(&self.world), self.depth) {
            (Some(name), _) => format!("At {name}"),
            (None, 0) => "At the start".into(),
            (None, depth) => format!("After step {depth}"),
        };
        let names = self.steps().iter().take(MOST_NAMED_STEPS).map(|call| task.show_call(call));
        let steps = Vec::from_iter(names).join(", ");
        let precision = Precision::keeping_order(|p| {
            [p.round(self.h()), Binary::Add.apply(p.round(self.cost), p.round(self.next_h()))]
        });
        let (h, cost) =
            (Tone::H.of(precision.show(self.h())), Tone::G.of(precision.show(self.cost)));
        let opening = Phrase::from(place) + ", h is " + h + ", but ";
        match (self.steps().len(), self.ends_at_goal) {
            (0, _) => opening + "that is a goal, where nothing is left to pay.",
            (count, true) if count > MOST_NAMED_STEPS => {
                opening + format!("a plan of {count} steps from there costs ") + cost + "."
            }
            (_, true) => opening + "a plan from there costs " + cost + format!(": {steps}."),
            (_, false) => {
                let next = Tone::H.of(precision.show(self.next_h()));
                opening + steps + " costs " + cost + " and lowers it to " + next + "."
            }
        }
    }

    fn add_estimates(&mut self) {
        const AFTER_G: usize = 3;
        let table = &mut self.table;
        table.headings.insert(AFTER_G, Heading::right(Tone::H.of("h")));
        table.headings.insert(0, Heading::left(""));
        for (step, (row, &h)) in table.rows.iter_mut().zip(&self.estimates).enumerate() {
            let (mark, tone) = if step == self.depth { ("✗", Tone::Bad) } else { ("", Tone::H) };
            row.insert(AFTER_G, tone.of(if h.is_nan() { String::new() } else { number(h) }));
            row.insert(0, tone.of(mark));
        }
    }
}
