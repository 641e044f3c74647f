//! Finds the plan in all that another planner printed.

use std::ops::Range;

/// Text on the line before a plan, in lower case.
const OPENINGS: [&str; 6] = [
    "found plan:",                 // ENHSP
    "found legal plan as follows", // FF and Metric-FF
    "the empty plan solves it",    // FF and Metric-FF
    "time: (action)",              // LPG
    "no action in solution",       // LPG
    "actual search time:",         // Fast Downward
];

/// Text on the line after a plan.
const CLOSINGS: [&str; 7] = [
    "plan-length:",     // ENHSP
    "time spent:",      // FF
    "plan cost:",       // Metric-FF
    "metric_value =",   // LPG
    "solution number:", // LPG
    "solution found:",  // LPG
    "plan length:",     // Fast Downward
];

/// The bytes that hold the steps: all of a plain plan file. An anytime planner prints several
/// plans, of which the last complete one is the best.
pub fn plan_within(text: &str) -> Range<usize> {
    let (mut start, mut plan, mut at) = (Some(0), None, 0);
    for line in text.split_inclusive('\n') {
        let words = line.split(';').next().unwrap_or_default().to_lowercase();
        let words = Vec::from_iter(words.split_whitespace()).join(" ");
        if OPENINGS.iter().any(|opening| words.contains(opening)) {
            // Text before the first opening line is not a plan, even if a closing line followed it.
            plan = plan.filter(|plan: &Range<usize>| plan.start > 0);
            start = Some(at + line.len());
        } else if CLOSINGS.iter().any(|closing| words.contains(closing)) {
            plan = start.take().map(|start| start..at).or(plan);
        }
        at += line.len();
    }
    plan.unwrap_or(start.unwrap_or(0)..text.len())
}
