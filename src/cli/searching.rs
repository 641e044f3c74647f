//! Grounding and searching without a screen, with progress on a terminal.

use std::io::{self, LineWriter};
use std::sync::{Arc, Mutex, OnceLock};

use serde::Serialize;
use web_time::{Duration, Instant};

use super::deferred_signal::DeferredSignal;
use super::{Console, spinner};
use crate::analysis::{NoPlan, why_no_plan};
use crate::explain::{Phrase, Table, TimeChart, Tone, plan_table};
use crate::export::trace::{Tracer, VerboseLog};
use crate::limits::{self, Halt, Limit, Limits, Progress};
use crate::model::Task;
use crate::planner::{
    FoundPlan, GroundTask, Run, SearchConfig, SolveReport, Solver, Standing, Termination,
    no_plan_under,
};
use crate::source::text::{number, plural};

const CHART_WIDTH: usize = 79;

/// Does `work` beside a spinner, which counts the `noun`s that it reports.
pub fn watched<T>(activity: &str, noun: &str, work: impl FnOnce() -> T) -> T {
    let progress = Arc::<Progress>::default();
    spinner::while_working(|| describe(activity, noun, &progress), || progress.track(work))
}

/// Searches to the end, beside a line of progress. Once an anytime search has a plan, a signal to
/// end the program only ends the search, and is returned.
pub fn finish(solver: &mut Solver, limits: Limits) -> (Termination, DeferredSignal) {
    const PATIENCE: Duration = Duration::from_secs(3);
    const HINT: &str = "\n--quick finds some plan sooner, and --anytime then finds cheaper ones.";
    let (progress, started) = (Arc::<Progress>::default(), Instant::now());
    let SearchConfig { label, settings, .. } = solver.first.config.clone();
    let (best, mut signal) = (Mutex::new(None), None);
    let line = || match best.lock().ok().and_then(|best| *best) {
        None if settings.is_quick() || started.elapsed() < PATIENCE => {
            describe(&label, "iteration", &progress)
        }
        None => describe(&label, "iteration", &progress) + HINT,
        Some((cost, bound)) => best_so_far(cost, bound),
    };
    let mut goes_on = |solver: &Solver| {
        let now = solver.least_cost().map(|cost| (cost, solver.lower_bound()));
        best.lock().iter_mut().for_each(|best| **best = now);
        !signal.get_or_insert_with(DeferredSignal::watch).has_arrived()
    };
    let ending =
        spinner::while_working(line, || progress.track(|| solver.finish(&limits, &mut goes_on)));
    (ending, signal.unwrap_or_default())
}

/// Like [`finish`], for a search that has a quick one beside it.
pub fn finish_with_fallback(
    task: &GroundTask,
    config: SearchConfig,
    limits: Limits,
) -> Result<(Solver, Termination, DeferredSignal), Halt> {
    let (progress, standing) = (Arc::<Progress>::default(), Mutex::new(Standing::default()));
    let is_open_ended = limits.time.is_none() && limits.iterations.is_none();
    let (signal, activity) = (OnceLock::new(), "searching");
    let line = || match standing.lock().map(|it| *it).unwrap_or_default() {
        Standing { cost: Some(cost), lower_bound } if is_open_ended => {
            best_so_far(cost, lower_bound) + " Otherwise it ends soon."
        }
        Standing { cost: Some(cost), lower_bound } => best_so_far(cost, lower_bound),
        Standing { lower_bound, .. } => {
            let bound = lower_bound.map(|bound| format!(". {}.", no_plan_under(bound)));
            describe(activity, "iteration", &progress) + &bound.unwrap_or_default()
        }
    };
    let goes_on = |now: Standing| {
        standing.lock().iter_mut().for_each(|it| **it = now);
        now.cost.is_none() || !signal.get_or_init(DeferredSignal::watch).has_arrived()
    };
    let solve = || progress.track(|| task.solve_with_fallback(config, limits, &goes_on));
    let (solver, ending) = spinner::while_working(line, solve)?;
    Ok((solver, ending, signal.into_inner().unwrap_or_default().unless_ctrl_c()))
}

fn best_so_far(cost: f64, bound: Option<f64>) -> String {
    let bound = bound.map(|bound| format!(" {}.", no_plan_under(bound)));
    let (cost, bound) = (number(cost), bound.unwrap_or_default());
    format!("The best plan so far costs {cost}.{bound}\nCtrl-C stops, and prints it.")
}

pub fn describe(activity: &str, noun: &str, progress: &Progress) -> String {
    match progress.count() {
        0 => activity.into(),
        count => format!("{activity}: {}", plural(count, noun)),
    }
}

pub fn ground(task: &Arc<Task>) -> Result<GroundTask, Halt> {
    watched("grounding", "action", || GroundTask::new(task.clone()))
}

/// A search at iteration 0, whose memory limit also covers what was loaded and built for it.
pub fn start(ground_task: &GroundTask, config: SearchConfig) -> Result<Run, Halt> {
    let activity = format!("preparing {}", config.label);
    let mut run = watched(&activity, "state", || ground_task.start(config, &mut ()))?;
    run.other_bytes = limits::bytes_used();
    Ok(run)
}

/// The report of a search that a limit stopped before it could start.
pub fn unstarted(given: Option<&str>, halt: &Halt) -> SolveReport {
    SolveReport::stopped(given.unwrap_or("default"), halt)
}

/// Searches with a line for each iteration on standard error.
pub fn verbose(run: Run, limits: impl Fn() -> Limits) -> (Run, Termination) {
    // The tracer's own scope would forget how much of the search's memory is only reserved.
    let mut scope = limits().enter_search(run.search.bytes());
    let mut tracer = Tracer::new(run);
    let logged = tracer.write(&mut VerboseLog, &limits(), &mut LineWriter::new(io::stderr()));
    // The answer is still wanted when the log's reader has gone.
    let ending = logged.unwrap_or_else(|_| tracer.run.advance(&limits()));
    _ = scope.hold(tracer.run.search.bytes());
    drop(scope);
    let ending = tracer.run.settle(ending);
    (tracer.run, ending)
}

/// Why there is no plan, if there is none and the limits allow for finding out.
pub fn no_plan(run: &Run, ending: &Termination, limits: Limits) -> Option<NoPlan> {
    ending.is_exhausted().then_some(())?;
    limits.within(|| Ok::<_, Limit>(why_no_plan(run))).ok()
}

/// Why there is no plan, with the repairs that were tried, as far as the limits allow.
pub fn no_plan_with_repairs(
    run: &Run,
    ending: &Termination,
    limits: impl Fn() -> Limits,
) -> Option<NoPlan> {
    let mut no_plan = no_plan(run, ending, limits())?;
    let _scope = limits().enter();
    spinner::while_working(|| "trying repairs".into(), || no_plan.find_repairs(run));
    Some(no_plan)
}

/// A plan as a table of its states or, if it has times, as a chart.
pub fn plan_as_table(run: &Run, plan: &FoundPlan) -> Table {
    let task = run.task();
    match &plan.schedule {
        Some(it) => TimeChart::of(task.task(), it).table(0..it.steps.len(), CHART_WIDTH),
        None => plan_table(&run.space, &plan.steps),
    }
}

/// A plan's makespan and metric, unless its cost already says all.
pub fn figures(task: &Task, report: &SolveReport) -> Option<Phrase> {
    let makespan = report.makespan.map(|time| {
        let is_padded = task.objective().is_time() && report.cost.is_some_and(|cost| cost < time);
        let remark = if is_padded { ", with the gaps between steps that interfere." } else { "." };
        Tone::Strong.of(format!("Makespan {}", number(time))) + remark
    });
    let is_news = |value: &f64| match &task.metric {
        Some(metric) if metric.is_maximised => true,
        _ => Some(*value) != report.makespan.or(report.cost),
    };
    let metric = report.metric.filter(is_news);
    let metric = metric.map(|value| Tone::Strong.of(format!("Metric {}", number(value))) + ".");
    Some(Phrase::join(makespan.into_iter().chain(metric), " ")).filter(|line| !line.is_empty())
}

/// A run's report, as `--json` prints it.
pub fn timed<'a>(report: &'a SolveReport, console: &'a Console) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Timed<'a> {
        #[serde(flatten)]
        report: &'a SolveReport,
        total_seconds: f64,
    }
    console.envelope(Timed { report, total_seconds: console.started.elapsed().as_secs_f64() })
}
