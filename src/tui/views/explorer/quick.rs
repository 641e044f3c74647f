//! The quick search, offered when another is slow, and the search for a cheaper plan after it.
//!
//! Cheaper plans are looked for in the background. Each is shown as the search that found it, which
//! can be stepped through like any other.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Explorer;
use crate::analysis::unfinished::{findings, no_plan_under};
use crate::explain::{Phrase, SearchViewModel, Tone, no_answer};
use crate::limits::{Halt, Limit, Limits};
use crate::planner::{SearchRequest, Solver, Termination};
use crate::source::text::number;
use crate::tui::platform::Job;
use crate::tui::playback::Plays;
use crate::tui::session::{Setup, Tunes, prepare};
use crate::tui::shell::Context;

/// A search that has run for this long is offered a way out.
const PATIENCE: Duration = Duration::from_secs(3);

/// The search for a plan that is cheaper than the one on screen.
#[derive(Default)]
pub struct Improvement {
    job: Option<Job<Result<NextPlan, Halt>>>,
    lower_bound: Arc<Mutex<Option<f64>>>,
    /// How it ended, once it has: with a proof, or at a limit.
    ending: Option<Result<(), Halt>>,
    /// The quick search, run unasked once the one on screen is slow. It is started only once.
    fallback: Option<Job<Option<SearchViewModel>>>,
    /// That search at its plan, and the plan's cost.
    found: Option<(SearchViewModel, f64)>,
}

/// The work up to the next cheaper plan, and the search that found it, at its end.
struct NextPlan {
    solver: Solver,
    cheaper: Option<SearchViewModel>,
}

impl Explorer {
    /// The cost of the plan on screen, unless that is known to be the least.
    fn improvable_cost(&self) -> Option<f64> {
        let Some(&Termination::Solved(goal)) = self.timeline().ending() else { return None };
        self.timeline().run().suboptimality_reason().map(|_| self.timeline().g(goal))
    }

    /// Finds some plan or, if one is on screen, a cheaper one.
    pub(super) fn find_plan(&mut self, cx: &mut Context<'_>) {
        self.interrupt();
        let is_solved = matches!(self.timeline().ending(), Some(Termination::Solved(_)));
        if !is_solved && self.config().settings.is_quick() {
            self.go_to(usize::MAX, cx);
        } else if let Some((quick, _)) = self.improvement.found.take().filter(|_| !is_solved) {
            self.show(quick);
            self.seek(usize::MAX);
        } else if !is_solved {
            let (setup, request) =
                (self.setup.clone(), SearchRequest::quick(self.config().settings));
            prepare(
                cx,
                "Starting the quick search",
                move || setup.view_model(&request),
                |quick, cx| {
                    cx.with_below(|explorer: &mut Self, cx| {
                        explorer.show(quick);
                        explorer.go_to(usize::MAX, cx);
                    });
                },
            );
        } else if self.improvable_cost().is_none()
            || matches!(self.improvement.ending, Some(Ok(())))
        {
            cx.notify("No plan is cheaper than this one.");
        } else if self.improvement.job.is_none() {
            self.improve(None);
        }
    }

    fn improve(&mut self, solver: Option<Solver>) {
        let (setup, mut request) =
            (self.setup.clone(), self.config().under(self.config().settings));
        request.settings.anytime = true;
        let bound = self.improvement.lower_bound.clone();
        let work = move || next_plan(&setup, &request, solver, &bound);
        (self.improvement.job, self.improvement.ending) = (Some(Job::start(work)), None);
    }

    /// Says whether it was going on.
    pub(super) fn stop_improving(&mut self) -> bool {
        let was_running = self.improvement.job.take().is_some();
        self.improvement.ending =
            self.improvement.ending.take().or(was_running.then_some(Err(Limit::Cancelled.into())));
        was_running
    }

    /// Looks for some plan in the background, while the search on screen is getting nowhere.
    fn follow_fallback(&mut self, cx: &mut Context<'_>) {
        let (run, settings) = (self.timeline().run(), self.config().settings);
        let is_slow = run.elapsed >= PATIENCE / 2 && run.ending().is_none();
        if is_slow && !settings.is_quick() && self.improvement.fallback.is_none() {
            let mut setup = self.setup.clone();
            setup.flags.limits.megabytes /= 4;
            self.improvement.fallback = Some(Job::start(move || {
                let mut quick = setup.view_model(&SearchRequest::quick(settings)).ok()?;
                quick.timeline.recorder.record(usize::MAX, Duration::MAX);
                Some(quick)
            }));
        } else if run.ending().is_some() {
            (self.improvement.fallback, self.improvement.found) = (None, None);
        }
        if let Some(Some(quick)) = self.improvement.fallback.as_mut().and_then(|it| it.poll(cx))
            && let Some(Termination::Solved(goal)) = quick.timeline.run().ending()
        {
            let cost = quick.timeline.run().search.nodes().g(goal);
            self.improvement.found = Some((quick, cost));
            cx.redraw();
        }
    }

    /// The key that shows some plan, or finds one.
    fn plan_offer(&self) -> Phrase {
        match &self.improvement.found {
            Some((_, cost)) => {
                offer("f", &format!("shows a plan of cost {}, found meanwhile", number(*cost)))
            }
            None if self.config().settings.is_quick() => Phrase::default(),
            None => offer("f", "finds some plan quickly"),
        }
    }

    /// Call this on every tick.
    pub(super) fn follow_improvement(&mut self, cx: &mut Context<'_>) {
        self.follow_fallback(cx);
        if !matches!(self.timeline().ending(), Some(Termination::Solved(_))) {
            // Another plan would take the screen from whoever is stepping through this one.
            self.stop_improving();
        } else if self.config().settings.anytime
            && self.improvement.job.is_none()
            && self.improvement.ending.is_none()
            && self.improvable_cost().is_some()
        {
            self.improve(None);
        }
        let Some(job) = &mut self.improvement.job else { return };
        cx.redraw();
        let Some(result) = job.poll(cx) else { return };
        self.improvement.job = None;
        match result {
            Err(Halt::Failed(error)) => {
                self.improvement.ending = Some(Err(Limit::Cancelled.into()));
                cx.notify(Tone::Bad.of(error.summary()));
            }
            Err(halt) => self.improvement.ending = Some(Err(halt)),
            Ok(NextPlan { solver, cheaper }) => {
                let stopped = solver.later.stopped.clone();
                let goes_on =
                    cheaper.is_some() && matches!(stopped, Some(Halt::Stopped(Limit::Cancelled)));
                if let Some(cheaper) = cheaper {
                    let improvement = std::mem::take(&mut self.improvement);
                    self.show(cheaper);
                    self.seek(usize::MAX);
                    self.improvement = improvement;
                }
                self.improvement.ending = Some(stopped.map_or(Ok(()), Err));
                if goes_on {
                    self.improve(Some(solver));
                }
            }
        }
    }

    /// What to say in place of the usual sentence, once a cheaper plan has been looked for.
    pub(super) fn improvement_sentence(&self) -> Option<Phrase> {
        let Improvement { job, lower_bound, ending, .. } = &self.improvement;
        (job.is_some() || ending.is_some()).then_some(())?;
        let plan = Tone::Good.of(format!("The plan costs {}. ", number(self.improvable_cost()?)));
        let bound = lower_bound.lock().ok().and_then(|bound| *bound).filter(|&bound| bound > 0.0);
        let bound = bound.map(|bound| no_plan_under(bound) + " ").unwrap_or_default();
        Some(match ending {
            None => plan + bound + "Looking for a cheaper one. Esc stops.",
            Some(Ok(())) => plan + "A further search has proved that no plan is cheaper.",
            Some(Err(Halt::Stopped(Limit::Cancelled))) => {
                plan + bound + offer("f", "looks for a cheaper one")
            }
            Some(Err(limit)) => plan + bound + format!("The search for a cheaper one {limit}."),
        })
    }

    /// The usual sentence, with the key that would help now.
    pub(super) fn with_quick_offer(&self, sentence: Phrase) -> Phrase {
        let (run, is_quick) = (self.timeline().run(), self.config().settings.is_quick());
        let quick = self.plan_offer();
        match self.timeline().ending() {
            Some(Termination::Solved(_)) if is_quick => {
                sentence + " " + offer("f", "looks for a cheaper one")
            }
            // How the last iteration went no longer matters, and the room is needed.
            Some(Termination::Limit(limit)) if run.ending().is_none() => {
                let bound = run.lower_bound().filter(|&bound| bound > 0.0);
                no_answer(*limit)
                    + " "
                    + bound.map(|bound| no_plan_under(bound) + " ").unwrap_or_default()
                    + offer("w", "says more")
                    + " "
                    + quick
            }
            None if run.elapsed >= PATIENCE && run.ending().is_none()
                || self.improvement.found.is_some() =>
            {
                sentence + " " + quick
            }
            _ => sentence,
        }
    }

    /// Of a search that has ended without an answer.
    pub(super) fn how_far(&self) -> Option<Vec<Phrase>> {
        let halt = self.timeline().ending()?.answer().err()?.unless_failed().ok()?;
        let verdict = no_answer(halt);
        let lines = [verdict].into_iter().chain(findings(self.timeline().run()));
        Some(lines.flat_map(|line| [Phrase::default(), line]).skip(1).collect())
    }
}

fn offer(key: &str, effect: &str) -> Phrase {
    Tone::Accent.of(key) + format!(" {effect}.")
}

/// The search on screen keeps a history, so the first call repeats it without one.
fn next_plan(
    setup: &Setup,
    request: &SearchRequest,
    solver: Option<Solver>,
    lower_bound: &Mutex<Option<f64>>,
) -> Result<NextPlan, Halt> {
    let mut solver = solver.map_or_else(|| setup.run(request).map(Solver::new), Ok)?;
    let (limits, plans) = (setup.flags.limits, solver.later.costs.len().max(1));
    let time = limits.time.map(|time| time.saturating_sub(solver.elapsed()));
    let publish = |solver: &Solver| {
        lower_bound.lock().iter_mut().for_each(|bound| **bound = solver.lower_bound());
        solver.later.costs.len() == plans
    };
    solver.finish(&Limits { time, ..limits }, &mut { publish }).answer()?;
    let mut cheaper = None;
    if !publish(&solver) {
        let view_model = cheaper.insert(setup.view_model(&solver.best().config.again())?);
        view_model.timeline.recorder.record(usize::MAX, Duration::MAX);
    }
    Ok(NextPlan { solver, cheaper })
}
