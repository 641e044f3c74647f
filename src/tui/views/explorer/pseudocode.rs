//! Each search as a textbook would print it. A line fits the 43 columns that its pane has for it.

use super::algorithm::AlgorithmLine::{self, *};
use crate::explain::SearchViewModel;
use crate::search::{Duplicates, GoalTest, SearchRules, Strategy};
use crate::source::text::number;

/// What comes before the loop.
pub fn opening(rules: SearchRules) -> String {
    let more = match rules.strategy {
        Strategy::IterativeDeepening => "; bound = 0",
        Strategy::IdaStar => "; bound = its f",
        Strategy::EnforcedHillClimbing => "; best = its h",
        Strategy::Width(None) => "; width = 1",
        Strategy::Bidirectional => " and the goal; best = ∞",
        _ => "",
    };
    format!("push the start{more}")
}

pub fn of(line: AlgorithmLine, view_model: &SearchViewModel) -> Vec<String> {
    let (rules, merit) = (view_model.rules(), view_model.merit());
    let is_late = rules.duplicates == Duplicates::Pop;
    let each = view_model.by_direction(
        "for each action that applies:",
        "for each action that gives one and undoes none:",
    );
    let lines: &[&str] = match (line, rules.strategy) {
        (Pop, _) if rules.alternate => &["take the queue whose turn it is; pop it"],
        (Pop, _) if rules.preferred => {
            &["take the queue whose turn it is", &format!("pop its node with the {merit}")]
        }
        (Pop, _) if rules.beam.is_some() => &[&format!("pop the {merit} of the shallowest nodes")],
        (Pop, strategy) if strategy.is_informed() => {
            let noun = if rules.lazy { "node" } else { "open node" };
            &[&format!("pop the {noun} with the {merit}")]
        }
        (Pop, _) => &[&format!("pop the {merit} open node")],
        (Drop, _) if let Some(width) = rules.beam => {
            &[&format!("at a new depth, drop all but its best {width}")]
        }
        (Drop, Strategy::Rbfs) => &[
            "if it is on another branch: forget the old,",
            "  and push its root with its lowest open f",
        ],
        (Met, _) => &["if the sides' lowest g add up to best, stop"],
        (Learn, _) => &["raise h to the least cost + h among them"],
        (Goal, Strategy::Lrta) => &["if it is a goal and no h was raised, stop"],
        (Round, Strategy::Lrta) => &["at a goal or a dead end, push the start"],
        (Try, Strategy::Rbfs) => &[each, "  f = the greater of g + h and the node's f"],
        (Try, Strategy::Bidirectional) => &["for each action from it or, if ‹, into it:"],
        (Drop, Strategy::HillClimbing | Strategy::Lrta) => &["drop every other open node"],
        (Drop, _) => &["if h < best: best = h, forget all others"],
        (Skip, _) if is_late => &["if the map has its state as cheaply, skip it"],
        (Skip, _) => &["if the map has a cheaper path, skip it"],
        (Below, _) => &[&format!(
            "if it must cost {} or more, cut it off",
            number(rules.below.unwrap_or(0.0))
        )],
        (Evaluate, _) => &["evaluate h; if it is infinite, skip it"],
        (Bound, _) => &["if f > bound, cut it off"],
        (Goal, _) => &[goal_test(view_model)],
        (Better, _) => &["if h is not below its parent's, give up"],
        (Depth, Strategy::IterativeDeepening) => &["if depth = bound, cut it off"],
        (Depth, _) => &[&format!("if depth = {}, cut it off", rules.depth.unwrap_or_default())],
        (Try, _) if is_late => &["put it in the map", each],
        (Try, _) if rules.lazy => &[each, "  the successor inherits the node's h"],
        (Try, _) if rules.is_plain() => &[each, "  g = the node's g + the action's cost"],
        (Try, _) => &[each],
        (Push, _) => return pushing(view_model),
        (Round, Strategy::Width(_)) => {
            &["if the list is empty after pruning:", "  width = width + 1; start afresh"]
        }
        (Round, strategy) => &[
            "if the list is empty after a cut-off:",
            match strategy {
                Strategy::IdaStar => "  bound = lowest f cut off; push the start",
                _ => "  bound = bound + 1; push the start",
            },
        ],
    };
    lines.iter().map(|&line| line.into()).collect()
}

fn goal_test(view_model: &SearchViewModel) -> &'static str {
    if view_model.timeline.run().maximising.is_some() {
        return "if it is a goal that none can beat, stop";
    }
    view_model.by_direction("if it is a goal, stop", "if the start meets its conditions, stop")
}

fn pushing(view_model: &SearchViewModel) -> Vec<String> {
    let rules = view_model.rules();
    let known = match (rules.duplicates, rules.takes_cheaper_path(false)) {
        (Duplicates::Pop | Duplicates::Keep, _) => None,
        (Duplicates::Path, _) => Some("its state is not on the path"),
        _ if rules.beam.is_some() => Some("new, or cheaper at the same depth"),
        _ if rules.takes_cheaper_path(true) => Some("new, or cheaper than the map says"),
        (_, true) => Some("new, or open and cheaper"),
        (_, false) => Some("its state is new"),
    };
    let test = match rules.strategy {
        Strategy::Width(Some(width)) => Some(format!("its novelty is at most {width}")),
        Strategy::Width(None) => Some("its novelty is at most the width".into()),
        _ => known.map(String::from),
    };
    let push = match rules.duplicates {
        Duplicates::Push => "put it in the map, and push it",
        _ if test.is_some() => "push it",
        _ => "push the successor",
    };
    let steps = [
        Some(push),
        (rules.strategy == Strategy::Bidirectional).then_some("if both sides have it, lower best"),
        rules.preferred.then_some("if helpful, on the preferred queue too"),
        (rules.goal_test == GoalTest::Push).then(|| goal_test(view_model)),
    ];
    let indent = if test.is_some() { "    " } else { "  " };
    let steps = steps.into_iter().flatten().map(|step| format!("{indent}{step}"));
    test.map(|test| format!("  if {test}:")).into_iter().chain(steps).collect()
}
