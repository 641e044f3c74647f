//! What to try next on the command line, the likeliest to help first.

use crate::explain::{Phrase, Tone};
use crate::ground::Cond;
use crate::limits::Limit;
use crate::planner::{Run, SearchOptions};
use crate::search::Strategy;

/// `run` is `None` if the limit came before the search began.
pub fn advice(settings: SearchOptions, run: Option<&Run>, limit: Limit) -> Vec<Phrase> {
    let flag = |name: &str| Tone::Accent.of(name);
    let raise = |name| Phrase::from("Raise ") + flag(name) + " to let this search go on.";
    let mut advice = Vec::new();
    let is_quick = settings.is_quick();
    let would_not_help =
        matches!(limit, Limit::Buckets | Limit::Below(_) | Limit::Rounding(_) | Limit::Cancelled);
    if !is_quick && !would_not_help {
        advice.push(
            Phrase::from("Try ")
                + flag("--quick")
                + " for some plan at once, or "
                + flag("--anytime")
                + " for cheaper and cheaper ones.",
        );
    }
    if let Some(run) = run.filter(|run| run.ending().is_none()) {
        let SearchOptions { rules, buckets, .. } = settings;
        if run.search.counters().iterations > 0 && is_quick {
            let has_parts = run.space.goals().iter().flat_map(Cond::conjuncts).count() > 1;
            let part = if has_parts { "one of the goal's conditions" } else { "a precondition" };
            advice.push(
                Phrase::from("There may be no plan. Give ")
                    + flag("--goal")
                    + format!(" {part}, to see whether that alone is in reach."),
            );
        }
        let symbols = &run.space.ground().task.symbols;
        if !buckets && symbols.iter().any(|symbol| symbol.bucket.is_some()) {
            advice.push(flag("--buckets") + " merges the states whose numbers are close.");
        }
        if matches!(limit, Limit::Memory(_) | Limit::System) && rules.strategy == Strategy::ASTAR {
            let label = format!("-H {}:idastar", run.config.heuristic);
            advice.push(flag(&label) + " needs hardly any memory, but far more time.");
        }
    }
    advice.extend(match limit {
        Limit::Iterations(_) => Some(raise("--max-iterations")),
        Limit::Time => Some(raise("--time-limit")),
        Limit::Memory(_) => Some(raise("--memory-limit")),
        Limit::Buckets => {
            Some(Phrase::from("Search without ") + flag("--buckets") + " to be sure.")
        }
        Limit::Rounding(_) => Some(Phrase::from(
            "Rounding could change a comparison, or the number passed 1e308. Compare with a margin, \
             as in `x <= 0.001`, or round it down with `floor`.",
        )),
        _ => None,
    });
    advice
}
