//! The lines of the algorithm, and what each has just done.

use crate::explain::{Phrase, Score, SearchViewModel, Tone};
use crate::search::{Cut, Duplicates, GoalTest, SearchRules, Strategy};
use crate::source::text::{number, plural};
use crate::timeline::PopResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlgorithmLine {
    Pop,
    /// A beam or a hill-climber lets go of other open nodes.
    Drop,
    /// Bidirectional search's rule for stopping.
    Met,
    Skip,
    /// The test against the cost that a plan must stay below.
    Below,
    Evaluate,
    /// IDA*'s test of f.
    Bound,
    Goal,
    /// Hill-climbing's test of h.
    Better,
    Depth,
    Try,
    Push,
    /// LRTA* raises an h.
    Learn,
    Round,
}

use AlgorithmLine::*;

impl AlgorithmLine {
    /// Those of one search, in the order in which the engine runs them.
    pub fn all(rules: SearchRules) -> Vec<Self> {
        let strategy = rules.strategy;
        let climbs = matches!(strategy, Strategy::HillClimbing | Strategy::EnforcedHillClimbing);
        let skips_late = rules.is_plain() && rules.duplicates == Duplicates::Pop;
        let lines = [
            (Pop, true),
            (
                Drop,
                climbs
                    || rules.beam.is_some()
                    || matches!(strategy, Strategy::Rbfs | Strategy::Lrta),
            ),
            (Met, strategy == Strategy::Bidirectional),
            (Skip, !skips_late && can_skip(rules)),
            (Below, rules.below.is_some()),
            (Evaluate, rules.lazy),
            (Bound, strategy == Strategy::IdaStar),
            (Goal, rules.goal_test == GoalTest::Pop && strategy != Strategy::Bidirectional),
            (Skip, skips_late),
            (Better, strategy == Strategy::HillClimbing),
            (Depth, strategy == Strategy::IterativeDeepening || rules.depth.is_some()),
            (Try, true),
            (Push, true),
            (Learn, strategy == Strategy::Lrta),
            (
                Round,
                strategy.deepens() || matches!(strategy, Strategy::Width(None) | Strategy::Lrta),
            ),
        ];
        lines.into_iter().filter_map(|(line, is_used)| is_used.then_some(line)).collect()
    }

    /// The lines that an iteration ran. The start has none.
    pub fn run_in(view_model: &SearchViewModel, iteration: usize) -> Vec<Self> {
        let history = view_model.timeline.history();
        let Some((_, outcome)) = history.pop(iteration) else { return Vec::new() };
        let last = match outcome {
            PopResult::Skipped => Skip,
            PopResult::DeadEnd => Evaluate,
            PopResult::Goal | PopResult::CutOff(Cut::Trial) => Goal,
            PopResult::CutOff(Cut::Met) => Met,
            PopResult::Expanded if view_model.rules().strategy == Strategy::Lrta => Learn,
            PopResult::CutOff(Cut::Below) => Below,
            PopResult::CutOff(Cut::Cost) => Bound,
            PopResult::CutOff(Cut::NoBetter) => Better,
            PopResult::CutOff(Cut::Depth) => Depth,
            PopResult::Expanded | PopResult::Rejected => Push,
        };
        let mut lines = Self::all(view_model.rules());
        let restarts = lines.contains(&Round) && history.round_begun_in(iteration).is_some();
        // Under the early goal test a start that is a goal has no line but its pop.
        lines.truncate(lines.iter().position(|&line| line == last).map_or(1, |at| at + 1));
        lines.retain(|&line| line != Drop || outcome != PopResult::Goal);
        lines.extend(restarts.then_some(Round));
        lines
    }

    pub fn word(self) -> &'static str {
        match self {
            Pop => "pop",
            Drop => "drop?",
            Met => "stop?",
            Learn => "learn",
            Skip => "skip?",
            Below => "cheaper?",
            Evaluate => "evaluate",
            Bound => "bound?",
            Goal => "goal?",
            Better => "better?",
            Depth => "depth?",
            Try => "try actions",
            Push => "push",
            Round => "again?",
        }
    }

    /// What this line did in the iteration on screen, if it was not the last to run.
    pub fn sentence(self, view_model: &SearchViewModel, applicable: usize) -> Phrase {
        let node = view_model.current();
        let name = Tone::Strong.of(view_model.name(node));
        let cut = match view_model.timeline.current() {
            Some((_, PopResult::CutOff(cut))) => Some(cut),
            _ => None,
        };
        match self {
            Pop => view_model.popping(node),
            Drop => view_model.dropping().unwrap_or_else(|| match view_model.rules().strategy {
                Strategy::EnforcedHillClimbing => view_model.passing(node),
                _ => "There is no node to drop.".into(),
            }),
            Met => format!("Here {}.", view_model.stopping()).into(),
            Learn => view_model.learning().unwrap_or_default(),
            Goal if cut == Some(Cut::Trial) => view_model.cutting(node, Cut::Trial),
            Evaluate => view_model
                .evaluating(node)
                .unwrap_or_else(|| name + " has " + view_model.named_score(node, Score::H) + "."),
            Below if cut == Some(Cut::Below) => view_model.cutting(node, Cut::Below),
            Below => {
                let below = number(view_model.rules().below.unwrap_or_default());
                Phrase::from("A plan through ") + name + format!(" may yet cost less than {below}.")
            }
            Bound if cut == Some(Cut::Cost) => view_model.cutting(node, Cut::Cost),
            Depth if cut == Some(Cut::Depth) => view_model.cutting(node, Cut::Depth),
            Bound | Better => view_model.passing(node),
            Depth => view_model.passing_depth(node),
            Round => view_model.restarting().unwrap_or_default(),
            Skip if matches!(view_model.timeline.current(), Some((_, PopResult::Skipped))) => {
                view_model.skipping(node)
            }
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

/// Where the first path to a state is the only one pushed, no node is ever skipped. The line is
/// kept for breadth-first and depth-first search, to show that they share A*'s loop.
fn can_skip(rules: SearchRules) -> bool {
    !rules.is_tree_search()
        && (rules.strategy.is_best_first()
            || rules.strategy == Strategy::Bidirectional
            || rules.duplicates == Duplicates::Pop)
}
