//! A search as it was asked for, which means nothing until a task resolves it.

use std::sync::Arc;

use super::SearchOptions;
use crate::goap::split_options;
use crate::heuristics::{BuiltIn, Heuristic};
use crate::search::{SearchRules, Strategy};
use crate::source::{Diagnostic, Error};
use crate::space::ForwardSpace;

pub type BuildOwn = Arc<dyn Fn(&ForwardSpace) -> Box<dyn Heuristic> + Send + Sync>;

#[derive(Clone, Default)]
pub enum WantedHeuristic {
    /// Whatever suits the task, the options and the caller.
    #[default]
    Default,
    BuiltIn(BuiltIn),
    /// A name or an expression. The task's own names win.
    Written(String),
    /// The caller's own function of a state.
    Own(BuildOwn),
}

/// Whether a label such as `hff:ties=h` says how to break ties, if only in the default way.
pub fn names_tie_rule(label: &str) -> bool {
    split_options(label)
        .1
        .iter()
        .any(|it| matches!(it.split_once('='), Some(("ties" | "order", _))))
}

#[derive(Clone, Default)]
pub struct SearchRequest {
    pub heuristic: WantedHeuristic,
    pub settings: SearchOptions,
    /// All that was typed, which a report repeats.
    pub(super) typed: Option<String>,
}

impl SearchRequest {
    pub fn new(heuristic: WantedHeuristic, settings: SearchOptions) -> Self {
        Self { heuristic, settings, typed: None }
    }

    pub fn built_in(heuristic: BuiltIn, settings: SearchOptions) -> Self {
        Self::new(WantedHeuristic::BuiltIn(heuristic), settings)
    }

    /// With every switch at its default.
    pub fn plain(heuristic: BuiltIn, strategy: Strategy) -> Self {
        let rules = SearchRules { strategy, ..SearchRules::default() };
        Self::built_in(heuristic, SearchOptions::default().with_rules(rules))
    }

    /// The quick search in place of another, over the same states.
    pub fn quick(other: SearchOptions) -> Self {
        Self::new(WantedHeuristic::Default, other.with_rules(Default::default()).quick())
    }

    /// Reads `hff:greedy` or `domain:weight=2:ties=lifo`. The options override `settings`.
    pub fn parse(label: &str, settings: SearchOptions) -> Result<Self, Error> {
        let (heuristic, options) = split_options(label);
        if heuristic.is_empty() {
            let help = "give a name or an expression, such as `zero` or `zero:bfs`";
            return Err(Diagnostic::error("the heuristic is empty").with_help(help).into());
        }
        let heuristic = WantedHeuristic::Written(heuristic.into());
        Ok(Self {
            heuristic,
            settings: settings.with_options(&options)?,
            typed: Some(label.into()),
        })
    }

    /// What `-H` said, if it was given.
    pub fn given(label: Option<&str>, settings: SearchOptions) -> Result<Self, Error> {
        label.map_or(Ok(Self { settings, ..Self::default() }), |it| Self::parse(it, settings))
    }
}
