//! What does not go together. Every refusal of an option, its help and the manual come from here.

use crate::source::Diagnostic;

/// None of `options` goes with any of `with`. An entry with a space in it is a circumstance.
pub struct Conflict {
    pub options: &'static [&'static str],
    pub with: &'static [&'static str],
    pub why: &'static str,
}

pub const AGENT: &str = "an agent";
pub const AUDIT: &str = "an audit";
pub const EXERCISE: &str = "an exercise";
pub const FORMULA: &str = "a formula for h";
pub const NO_BUCKETS: &str = "a task without buckets";
pub const NO_PREFERRED: &str = "a heuristic without preferred operators";
pub const PROGRAM: &str = "a graded program";
pub const TERRAIN: &str = "a terrain";
pub const REWARDS: &str = "a task with rewards";

const fn row(
    options: &'static [&'static str],
    with: &'static [&'static str],
    why: &'static str,
) -> Conflict {
    Conflict { options, with, why }
}

pub const CONFLICTS: &[Conflict] = &[
    row(
        &["quick", "beam", "lazy", "preferred", "alternate"],
        &["bfs", "dfs", "iddfs", "idastar", "hill", "ehc", "iw", "bidirectional", "rbfs", "lrta"],
        "it needs A* or greedy search",
    ),
    row(
        &["quick", "lazy", "preferred", "alternate"],
        &["beam"],
        "a beam keeps the nodes with the best scores of their own",
    ),
    row(
        &["backward"],
        &["iw", "quick", "preferred", "alternate", FORMULA],
        "that reads a state, and a backward search has only conditions",
    ),
    row(&["goal-test=push"], &["below"], "a node's cost is judged when it is popped"),
    row(
        &["duplicates=push", "duplicates=pop", "no-reopen"],
        &["iddfs", "idastar", "hill", "rbfs", "lrta"],
        "that keeps no best-cost map and no closed list",
    ),
    row(
        &["no-reopen"],
        &["duplicates=path", "duplicates=keep"],
        "a tree search keeps no closed list",
    ),
    row(
        &["duplicates=pop", "duplicates=path", "duplicates=keep", "no-reopen", "backward"],
        &["bidirectional"],
        "each side is a plain graph search",
    ),
    row(
        &["goal-test=push", "depth", "below", "buckets"],
        &["bidirectional", "lrta"],
        "that has its own rule for when to stop",
    ),
    row(&["duplicates=path"], &["lrta"], "it has to be free to walk back"),
    row(&["ties"], &["rbfs"], "there the deeper node wins, and then `order` decides"),
    row(&["backward"], &[TERRAIN], "its goal is one cell, from which `bidirectional` searches"),
    row(&["preferred"], &[NO_PREFERRED], "only hff, hff-steps, hadd and landmarks have them"),
    row(&["buckets"], &[NO_BUCKETS], "a number needs a `bucket` in its scenario"),
    row(
        &["below", "bidirectional", "rbfs", "lrta"],
        &[REWARDS],
        "a reward may lower the cost so far",
    ),
    row(&["backward"], &[AGENT], "its gate goes on from a state that it has reached"),
    row(
        &["goal-test=push", "bidirectional", "lrta"],
        &[AGENT],
        "its gate judges a plan when the goal is popped",
    ),
    row(&["backward"], &[AUDIT], "it tests h on states"),
    row(
        &["backward", "buckets", "quick", "preferred", "alternate", "below"],
        &[EXERCISE],
        "`trace --format worksheet` sets it on a task of your own",
    ),
    row(
        &["backward", "bidirectional", "iw", "buckets", "quick", "preferred", "alternate"],
        &[PROGRAM],
        "that is given a plain graph, to search forwards",
    ),
];

impl Conflict {
    /// An option goes in backticks, and a circumstance does not.
    pub fn show(entry: &str) -> String {
        if entry.contains(' ') { entry.into() } else { format!("`{entry}`") }
    }
}

/// `in_force` has options as they are typed, and circumstances.
pub(super) fn check(in_force: &[String]) -> Result<(), Diagnostic> {
    let holds = |entry: &&&str| {
        in_force.iter().any(|it| it == **entry || it.split('=').next() == Some(entry))
    };
    for Conflict { options, with, why } in CONFLICTS {
        if let (Some(option), Some(other)) = (options.iter().find(holds), with.iter().find(holds)) {
            let message = format!("`{option}` does not go with {}: {why}", Conflict::show(other));
            return Err(Diagnostic::error(message).with_help(format!("leave out `{option}`")));
        }
    }
    Ok(())
}
