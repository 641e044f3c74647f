//! `solve --anytime`: its progress line, Ctrl-C, and what is said of the best plan.

use std::sync::{Arc, Mutex};

use super::deferred_signal::DeferredSignal;
use super::{searching, spinner};
use crate::analysis::unfinished::no_plan_under;
use crate::explain::{Phrase, Tone};
use crate::limits::{Limit, Limits, Progress};
use crate::planner::{Anytime, Run, SolveReport, Termination};
use crate::source::text::{number, plural};

/// The most costs that are listed.
const MOST_COSTS: usize = 8;

/// Once there is a plan, a signal to end the program only ends the search, and is returned.
pub fn improve(first: &mut Run, limits: Limits) -> (Anytime, Termination, DeferredSignal) {
    let (mut anytime, mut signal) = (Anytime::default(), None);
    let (progress, best) = (Arc::<Progress>::default(), Mutex::new(None));
    let label = first.config.label.clone();
    let describe = || match best.lock().ok().and_then(|best| *best) {
        None => searching::describe(&label, "iteration", &progress),
        Some((cost, bound)) => {
            let bound = Option::map(bound, |bound| format!(" {}", no_plan_under(bound)));
            let (cost, bound) = (number(cost), bound.unwrap_or_default());
            format!("The best plan so far costs {cost}.{bound}\nCtrl-C stops, and prints it.")
        }
    };
    let mut goes_on = |anytime: &Anytime| {
        let now = anytime.least_cost().map(|cost| (cost, anytime.lower_bound));
        best.lock().iter_mut().for_each(|best| **best = now);
        !signal.get_or_insert_with(DeferredSignal::watch).has_arrived()
    };
    let work = || progress.track(|| anytime.advance(first, &limits, &mut (), &mut goes_on));
    let ending = spinner::while_working(describe, work);
    (anytime, ending, signal.unwrap_or_default())
}

/// Why the best plan is not called optimal.
pub fn doubt(anytime: &Anytime, best: &Run) -> Option<Phrase> {
    let limit = anytime.stopped.filter(|_| !anytime.is_proved())?;
    let task = &best.space.ground().task;
    if limit == Limit::Unprovable && (task.is_durative() || task.metric_ignored) {
        return best.suboptimality_reason().map(|why| format!("{why}.").into());
    }
    let bound = anytime.lower_bound.filter(|&bound| bound > 0.0);
    let bound = bound.map(|bound| Phrase::from(" ") + no_plan_under(bound)).unwrap_or_default();
    Some(Phrase::from(format!("the search {limit}.")) + bound)
}

pub fn work(anytime: &Anytime, report: &SolveReport) -> Phrase {
    let mut costs: Vec<_> = anytime.costs.iter().map(|&cost| number(cost)).collect();
    if costs.len() > MOST_COSTS {
        costs.splice(1..=costs.len() - MOST_COSTS + 1, ["…".into()]);
    }
    Tone::Faint.of(format!(
        "Anytime search: {} ({}), {}, {} expanded, {} generated, {:.3} s.",
        plural(anytime.costs.len(), "plan"),
        costs.join(" → "),
        plural(report.counters.iterations as usize, "iteration"),
        number(report.counters.expanded as f64),
        number(report.counters.generated as f64),
        report.search_seconds,
    ))
}
