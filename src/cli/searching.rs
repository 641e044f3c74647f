//! Grounding and searching without a screen: under the limits, and with progress on a terminal.

use std::io::{self, LineWriter};
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::{Console, spinner};
use crate::export::trace::{Log, Tracer};
use crate::ground::{Halt, Progress};
use crate::model::Task;
use crate::planner::{
    GroundTask, Limit, Limits, Report, Run, SearchConfig, SearchOptions, Termination,
};
use crate::search::Observer;
use crate::source::Error;
use crate::source::text::plural;

pub fn ground(task: &Arc<Task>, limits: &Limits) -> Result<GroundTask, Halt> {
    let progress = Progress::until(limits.deadline);
    let describe = || format!("grounding: {}", plural(progress.found(), "action"));
    spinner::while_working(describe, || GroundTask::new(task.clone(), &progress))
}

/// What `-H` asked for, or else the task's default.
pub fn config(
    given: Option<&str>,
    ground_task: &GroundTask,
    settings: SearchOptions,
) -> Result<SearchConfig, Error> {
    SearchConfig::parse(given.unwrap_or(ground_task.default_heuristic_for(&settings)), settings)
}

/// The report of a contestant that the time limit stopped before it could start.
pub fn out_of_time(given: Option<&str>) -> Report {
    Report::stopped(given.unwrap_or("default"), Limit::Time)
}

/// Searches with a line for each iteration on standard error.
pub fn verbose(
    ground_task: &GroundTask,
    config: &SearchConfig,
    limits: &Limits,
) -> Result<(Run, Termination), Halt> {
    let progress = Progress::until(limits.deadline);
    let mut tracer = Tracer::new(ground_task.start(config, &progress, &mut ())?);
    let logged = tracer.write(&mut Log, limits, &progress, &mut LineWriter::new(io::stderr()));
    // The answer is still wanted when the log's reader has gone.
    let ending = logged.unwrap_or_else(|_| tracer.run.advance(limits, &mut ()));
    Ok((tracer.run, ending))
}

/// One contestant's work, which another thread can ask about.
pub struct Attempt<'a> {
    config: &'a SearchConfig,
    limits: Limits,
    progress: Progress,
    started: OnceLock<()>,
}

impl<'a> Attempt<'a> {
    pub fn new(config: &'a SearchConfig, limits: Limits) -> Self {
        let progress = Progress::until(limits.deadline);
        Self { config, limits, progress, started: OnceLock::new() }
    }

    pub fn describe(&self) -> String {
        let label = &self.config.label;
        match self.started.get() {
            Some(()) => format!("{label}: {}", plural(self.progress.found(), "iteration")),
            None => format!("{label}: preparing"),
        }
    }

    pub fn start(
        &self,
        ground_task: &GroundTask,
        observer: &mut impl Observer,
    ) -> Result<Run, Halt> {
        ground_task.start(self.config, &self.progress, observer)
    }

    pub fn finish(&self, run: &mut Run) -> Termination {
        self.started.get_or_init(|| ());
        run.finish(&self.limits, &self.progress)
    }
}

/// A run's report, as `--json` prints it.
pub fn timed<'a>(report: &'a Report, console: &'a Console) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Timed<'a> {
        #[serde(flatten)]
        report: &'a Report,
        total_seconds: f64,
    }
    console.envelope(Timed { report, total_seconds: console.started.elapsed().as_secs_f64() })
}
