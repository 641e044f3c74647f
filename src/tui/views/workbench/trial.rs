//! One heuristic's search and audit, which run at the same time.

use std::ops::Range;
use std::time::Duration;

use crate::analysis::audit::Audit;
use crate::explain::{Heading, Phrase, RunResult, Table, Tone};
use crate::limits::{Halt, Limits};
use crate::planner::{SearchConfig, SolveStatus, Solver};
use crate::source::text::number;
use crate::tui::platform::Job;

use crate::tui::session::Setup;
use crate::tui::shell::Context;
use crate::tui::views::audit::AuditJob;

/// How long a search may take, unless the command line said otherwise.
const PATIENCE: Duration = Duration::from_secs(30);
/// Two trials run at a time, each with a search and an audit, and they share the memory limit.
const JOBS: usize = 4;

pub struct HeuristicTrial {
    pub config: SearchConfig,
    pub audit_job: AuditJob,
    searching: Option<Job<Result<RunResult, Halt>>>,
    pub result: Option<RunResult>,
}

impl HeuristicTrial {
    pub fn start(setup: &Setup, config: SearchConfig) -> Self {
        let mut setup = setup.clone();
        setup.flags.limits.megabytes = setup.flags.limits.megabytes.div_ceil(JOBS);
        let (audit_job, searched) = (AuditJob::start(&setup, &config), config.clone());
        let searching = Some(Job::start(move || search(&setup, &searched)));
        Self { config, audit_job, searching, result: None }
    }

    /// Call this on every tick.
    pub fn poll(&mut self, cx: &mut Context<'_>) {
        self.audit_job.poll(cx);
        if let Some(ended) = self.searching.as_mut().and_then(|job| job.poll(cx)) {
            // A mistake in the task stops the audit too, which shows it.
            (self.searching, self.result) = (None, ended.ok());
        }
    }

    pub fn stop(&mut self) {
        self.searching = None;
        self.audit_job.stop();
    }

    fn cells(&self) -> Vec<Phrase> {
        let report = self.result.as_ref().map(|result| &result.report);
        let cost = match report.map(|report| (report.status, report.cost)) {
            Some((_, Some(cost))) => Tone::G.of(number(cost)),
            Some((SolveStatus::Unsolvable, _)) => Tone::Bad.of("no plan"),
            Some(_) => Tone::Notice.of("limit"),
            None if self.searching.is_some() => Tone::Faint.of("…"),
            None => Tone::Faint.of("stopped"),
        };
        let expanded = report.map(|report| number(report.counters.expanded as f64));
        let audit = self.audit_job.findings.as_ref();
        let verdict = |test: fn(&Audit) -> Option<bool>| match audit.and_then(test) {
            Some(true) => Tone::Good.of("✓ yes"),
            Some(false) => Tone::Bad.of("✗ no"),
            None if self.audit_job.is_running() => Tone::Faint.of("…"),
            None => Tone::Notice.of("? maybe"),
        };
        let [admissible, consistent] = [Audit::admissible, Audit::consistent].map(verdict);
        let (expanded, label) = (expanded.unwrap_or_default(), &self.config.label);
        vec![cost, expanded.into(), admissible, consistent, label.into()]
    }
}

/// The formula comes last, where it can be cut short.
pub fn table(trials: &[HeuristicTrial], visible: Range<usize>) -> Table {
    let mut headings = ["#", "Cost", "Expanded"].map(Heading::right).to_vec();
    headings.extend(["Admissible", "Consistent", "Heuristic"].map(Heading::left));
    let row = |row: usize| [vec![Tone::Faint.of((row + 1).to_string())], trials[row].cells()];
    Table { headings, rows: visible.map(|index| row(index).concat()).collect() }
}

fn search(setup: &Setup, config: &SearchConfig) -> Result<RunResult, Halt> {
    let (mut solver, limits) = (Solver::new(setup.run(&config.again())?), setup.flags.limits);
    let limits = Limits { time: limits.time.or(Some(PATIENCE)), ..limits };
    let ending = solver.finish(&limits, &mut |_| false);
    Ok(RunResult::of(&solver.first, &ending)?)
}
