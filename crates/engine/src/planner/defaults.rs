//! The heuristics that run when none is asked for.

use super::{GroundTask, SearchConfig, SearchOptions};

impl GroundTask {
    pub fn default_configs(&self) -> Vec<String> {
        let named = &self.task().presentation.configs;
        if named.is_empty() { vec!["goal-count".into(), "domain".into()] } else { named.clone() }
    }

    /// The name of the bound that is derived for any task, unless this one has taken it.
    pub fn derived_bound(&self) -> Option<&'static str> {
        Some("potential").filter(|name| !self.hides(name))
    }

    /// As [`Self::default_heuristic`], but never a formula where that cannot be used.
    pub fn default_heuristic_for(&self, settings: &SearchOptions) -> &str {
        if settings.is_quick() {
            return super::quick::QUICK_HEURISTIC;
        }
        self.usable(self.default_heuristic(), settings)
    }

    /// The heuristic itself, or else the strongest that can stand in for it.
    pub fn usable<'a>(&self, heuristic: &'a str, settings: &SearchOptions) -> &'a str {
        let mut choices = [heuristic, "lmcut", "hmax", "gap"].into_iter();
        choices.find(|label| self.suits(label, settings)).unwrap_or("zero")
    }

    pub fn default_configs_for(&self, settings: &SearchOptions) -> Vec<String> {
        let usual = self.default_configs();
        match usual.iter().all(|label| self.suits(label, settings)) {
            true => usual,
            false => vec!["goal-count".into(), "gap".into()],
        }
    }

    /// A formula reads a state, so it cannot guide a regression search over subgoals.
    fn suits(&self, label: &str, settings: &SearchOptions) -> bool {
        let Ok(config) = SearchConfig::parse(label, *settings) else { return true };
        !config.settings.backward
            || !self.spec(&config.heuristic).is_ok_and(|spec| spec.has_formula())
    }
}
