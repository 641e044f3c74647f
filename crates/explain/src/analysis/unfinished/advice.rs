//! What to try next on the command line, the likeliest to help first.

use crate::explain::{Phrase, Tone};
use crate::ground::Cond;
use crate::limits::{GaveUp, Halt, Limit};
use crate::planner::{Run, SearchOptions};
use crate::search::Strategy;

/// For a plain `solve` that has a plan, but no proof that it is the cheapest.
pub fn search_longer(stopped: Option<&Halt>) -> Phrase {
    let (verb, flag) = match stopped {
        Some(Halt::Stopped(Limit::Iterations(_))) => ("Raise ", "--max-iterations"),
        Some(Halt::Stopped(Limit::Memory(_))) => ("Raise ", "--memory-limit"),
        Some(Halt::Stopped(Limit::Time)) => ("Raise ", "--time-limit"),
        _ => ("Give ", "--time-limit SECONDS"),
    };
    Phrase::from(verb)
        + Tone::Accent.of(flag)
        + " to search for longer, or give "
        + Tone::Accent.of("-H auto")
        + " to search to the end."
}

/// `run` is `None` if the limit came before the search began.
pub fn advice(settings: SearchOptions, run: Option<&Run>, halt: &Halt) -> Vec<Phrase> {
    let flag = |name: &str| Tone::Accent.of(name);
    let raise = |name| Phrase::from("Raise ") + flag(name) + " to let this search go on.";
    let mut advice = Vec::new();
    let is_quick = settings.is_quick();
    let would_not_help = matches!(
        halt,
        Halt::GaveUp(GaveUp::Buckets | GaveUp::Below(_) | GaveUp::Rounding(_))
            | Halt::Stopped(Limit::Cancelled)
    );
    let has_fallback = run.is_some_and(|run| run.config.has_fallback);
    if !is_quick && !has_fallback && !would_not_help {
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
        if matches!(halt, Halt::Stopped(Limit::Memory(_) | Limit::System))
            && rules.strategy == Strategy::ASTAR
        {
            let label = format!("-H {}:idastar", run.config.heuristic);
            advice.push(flag(&label) + " needs hardly any memory, but far more time.");
        }
    }
    advice.extend(match halt {
        Halt::Stopped(Limit::Iterations(_)) => Some(raise("--max-iterations")),
        Halt::Stopped(Limit::Time) => Some(raise("--time-limit")),
        Halt::Stopped(Limit::Memory(_)) => Some(raise("--memory-limit")),
        Halt::GaveUp(GaveUp::Buckets) => {
            Some(Phrase::from("Search without ") + flag("--buckets") + " to be sure.")
        }
        Halt::GaveUp(GaveUp::Rounding(_)) => Some(Phrase::from(
            "Rounding could change a comparison, or the number passed 1e308. Compare with a margin, \
             as in `x <= 0.001`, or round it down with `floor`.",
        )),
        _ => None,
    });
    advice
}
