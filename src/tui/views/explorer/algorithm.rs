//! The lines of the algorithm, and what each has just done.

use crate::explain::{Phrase, SearchViewModel, Tone};
use crate::search::Duplicates;
use crate::source::text::{number, plural};
use crate::timeline::PopResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlgorithmLine {
    Pop,
    Skip,
    Goal,
    Try,
    Push,
}

use AlgorithmLine::*;

impl AlgorithmLine {
    /// In the order of this search's variant.
    pub fn all(view_model: &SearchViewModel) -> [Self; 5] {
        match view_model.rules().duplicates {
            Duplicates::Push | Duplicates::Path | Duplicates::Keep => [Pop, Skip, Goal, Try, Push],
            Duplicates::Pop => [Pop, Goal, Skip, Try, Push],
        }
    }

    /// The lines that an iteration ran. The start has none.
    pub fn run_in(view_model: &SearchViewModel, iteration: usize) -> Vec<Self> {
        let last = match view_model.timeline.history().pop(iteration) {
            None => return Vec::new(),
            Some((_, PopResult::Skipped)) => Skip,
            Some((_, PopResult::Goal)) => Goal,
            Some(_) => Push,
        };
        Self::all(view_model)
            .split_inclusive(|&line| line == last)
            .next()
            .unwrap_or_default()
            .to_vec()
    }

    pub fn word(self) -> &'static str {
        match self {
            Pop => "pop",
            Skip => "skip?",
            Goal => "goal?",
            Try => "try actions",
            Push => "push",
        }
    }

    pub fn code(self, view_model: &SearchViewModel) -> Vec<String> {
        let rules = view_model.rules();
        let is_late = rules.duplicates == Duplicates::Pop;
        let takes = match (rules.takes_cheaper_path(false), rules.takes_cheaper_path(true)) {
            (_, true) => "new, or cheaper than the map says",
            (true, false) => "new, or open and cheaper",
            (false, false) => "its state is new",
        };
        let each = view_model.by_direction(
            "for each action that applies:",
            "for each action that gives one and undoes none:",
        );
        let lines: &[&str] = match self {
            Pop if rules.strategy.is_informed() => {
                &[&format!("pop the open node with the {}", view_model.merit())]
            }
            Pop => &[&format!("pop the {} open node", view_model.merit())],
            Skip if is_late => &["if the map has its state as cheaply, skip it"],
            Skip => &["if the map has a cheaper path, skip it"],
            Goal => &[view_model
                .by_direction("if it is a goal, stop", "if the start meets its conditions, stop")],
            Try if is_late => &["put it in the map", each],
            Try => &[each, "  g = the node's g + the action's cost"],
            Push if is_late => &["  push the successor"],
            Push => &[&format!("  if {takes}:"), "    put it in the map, and push it"],
        };
        lines.iter().map(|&line| line.into()).collect()
    }

    /// What this line did in the iteration on screen, if it was not the last to run.
    pub fn sentence(self, view_model: &SearchViewModel, applicable: usize) -> Phrase {
        let node = view_model.current();
        let name = Tone::Strong.of(view_model.name(node));
        match self {
            Pop => view_model.popping(node),
            Skip => {
                let g = number(view_model.timeline.g(node));
                Phrase::from("The map has no better path to ")
                    + name
                    + format!(" than this one, with g {g}, so it is not skipped.")
            }
            Goal if matches!(view_model.timeline.current(), Some((_, PopResult::Rejected))) => {
                name + format!(
                    " is a goal, but {}, so the search goes on.",
                    view_model.why_passed()
                )
            }
            Goal => {
                name + view_model
                    .by_direction(" is not a goal", " asks for more than the start has")
                    + ", so the search goes on."
            }
            Try => {
                Phrase::from("Tried every action at ")
                    + name
                    + format!(", which gives {}.", plural(applicable, "successor"))
            }
            Push => view_model.pushing(),
        }
    }
}
