//! The options that follow a heuristic's colon: reading them, checking them and spelling them.

pub mod conflicts;
pub(super) mod misspelt;
mod table;

pub use table::{Form, Number, SEARCHES, SWITCHES, SearchOption, all_options};

use crate::search::{SearchRules, Strategy};
use crate::source::Diagnostic;

/// The options that `quick` is short for.
const QUICK: [&str; 4] = ["greedy", "lazy", "preferred", "alternate"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchOptions {
    pub rules: SearchRules,
    pub prune: bool,
    pub buckets: bool,
    /// Search by regression, from the goal.
    pub backward: bool,
    /// Run each durative action as one step, and schedule the plan afterwards.
    pub sequential: bool,
    /// A [`Solver`](super::Solver) goes on from this search's plan, to look for cheaper ones.
    pub anytime: bool,
}

impl Default for SearchOptions {
    fn default() -> Self {
        let rules = SearchRules::default();
        Self {
            rules,
            prune: true,
            buckets: false,
            backward: false,
            sequential: false,
            anytime: false,
        }
    }
}

impl SearchOptions {
    /// LAMA's first search (Richter and Westphal, 2010), with more queues.
    pub fn quick(self) -> Self {
        let (strategy, lazy, preferred, alternate) = (Strategy::Greedy, true, true, true);
        Self { rules: SearchRules { strategy, lazy, preferred, alternate, ..self.rules }, ..self }
    }

    pub fn is_quick(&self) -> bool {
        *self == self.quick()
    }

    /// Another search over the same states.
    pub fn with_rules(self, rules: SearchRules) -> Self {
        Self { rules, backward: false, ..self }
    }

    /// With one of the options that may follow a colon.
    pub fn with_option(mut self, typed: &str) -> Result<Self, Diagnostic> {
        for option in all_options().filter(|it| typed.starts_with(it.name)) {
            if let (Form::Number(number), Some((name, text))) =
                (&option.form, typed.split_once('='))
                && name == option.name
            {
                return (number.read)(&mut self, text).map(|()| self);
            } else if let Some((_, apply)) = option.spellings().iter().find(|it| it.0 == typed) {
                apply(&mut self);
                return Ok(self);
            }
        }
        Err(misspelt::unknown(typed))
    }

    /// With the options of one label, which may override these but not one another.
    pub fn with_options(mut self, typed: &[String]) -> Result<Self, Diagnostic> {
        for (at, option) in typed.iter().enumerate() {
            self = self.with_option(option)?;
            // A weight leaves it A*.
            let is_astar = matches!(self.rules.strategy, Strategy::AStar { .. });
            let is_undone = |earlier: &&String| {
                self.with_option(earlier).is_ok_and(|again| again != self)
                    && !(*earlier == "astar" && is_astar)
            };
            if let Some(earlier) = typed[..at].iter().find(is_undone) {
                let message = format!("`{earlier}` and `{option}` contradict each other");
                return Err(Diagnostic::error(message).with_help("give one of them"));
            }
        }
        self.check(typed).map(|()| self)
    }

    /// With another search, and those of these options that go with it. Also returns the rest.
    pub fn with_search(self, search: &str) -> Result<(Self, Vec<String>), Diagnostic> {
        let (mut options, mut left_out) = (Self::default().with_option(search)?, Vec::new());
        if options.rules.beam.is_some() && self.rules.strategy == Strategy::Greedy {
            options.rules.strategy = Strategy::Greedy;
        }
        let switches = SWITCHES.iter().filter_map(|it| it.spelt(&self));
        for option in switches.filter(|it| it != "quick") {
            match options.with_options(std::slice::from_ref(&option)) {
                Ok(more) => options = more,
                Err(_) => left_out.push(option),
            }
        }
        Ok((options, left_out))
    }

    /// With one option back at its default.
    pub fn without(self, name: &str) -> Self {
        let others = all_options().filter(|it| ![name, "quick"].contains(&it.name));
        let plain = Self { anytime: self.anytime, ..Self::default() };
        let add = |options: Self, it: String| options.with_option(&it).unwrap_or(options);
        others.filter_map(|it| it.spelt(&self)).fold(plain, add)
    }

    /// Refuses options that do not go together, or with what `also` holds.
    pub fn check(&self, also: &[impl AsRef<str>]) -> Result<(), Diagnostic> {
        let mut in_force = Vec::from_iter(all_options().filter_map(|it| it.spelt(self)));
        // Under another search, these three are what is left of `--quick`.
        let SearchRules { lazy, preferred, alternate, .. } = self.rules;
        in_force.extend((lazy && preferred && alternate).then(|| "quick".into()));
        in_force.extend(also.iter().map(|it| it.as_ref().into()));
        conflicts::check(&in_force)
    }

    /// Every option that is not the default, each after its colon.
    pub fn suffix(&self) -> String {
        let spelt = all_options().filter_map(|option| option.spelt(self));
        let spelt = spelt.filter(|it| !(self.is_quick() && QUICK.contains(&it.as_str())));
        spelt.map(|option| format!(":{option}")).collect()
    }
}
