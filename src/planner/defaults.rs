//! The heuristics that run when none is asked for.

use super::{Contestant, Problem, Recipe, Settings};

impl Problem {
    /// The one that the scenario names, or else the strongest that is admissible.
    pub fn default_heuristic(&self) -> &str {
        self.task().presentation.default_heuristic.as_deref().unwrap_or("lmcut")
    }

    pub fn default_contestants(&self) -> Vec<String> {
        match &self.task().presentation.contestants[..] {
            [] => vec!["goal-count".into(), "domain".into()],
            named => named.to_vec(),
        }
    }

    /// As [`Self::default_heuristic`], but never a formula where that cannot be used.
    pub fn default_heuristic_for(&self, settings: &Settings) -> &str {
        self.usable(self.default_heuristic(), settings)
    }

    /// The heuristic itself, or else the strongest that can stand in for it.
    pub fn usable<'a>(&self, heuristic: &'a str, settings: &Settings) -> &'a str {
        if self.suits(heuristic, settings) { heuristic } else { "lmcut" }
    }

    pub fn default_contestants_for(&self, settings: &Settings) -> Vec<String> {
        let usual = self.default_contestants();
        match usual.iter().all(|label| self.suits(label, settings)) {
            true => usual,
            false => vec!["goal-count".into(), "gap".into()],
        }
    }

    /// A formula reads a state, and a backward search has none to offer.
    fn suits(&self, label: &str, settings: &Settings) -> bool {
        let Ok(contestant) = Contestant::parse(label, *settings) else { return true };
        !contestant.settings.backward
            || !matches!(self.recipe(&contestant.heuristic), Ok(Recipe::Formula(..)))
    }
}
