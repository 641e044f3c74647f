//! `compare`: several search configurations on one task, each on a thread of its own.

use std::sync::Arc;
use std::thread;

use clap::Args;

use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::searching::{self, unstarted};
use crate::cli::{Console, Exit, Failure, open, spinner};
use crate::explain::{Phrase, RunResult, results_table, verdict};
use crate::export::TableFormat;
use crate::limits::{Limits, Progress, worker};
use crate::planner::{Caller, GroundTask, SearchConfig, SearchRequest, Solver};
use crate::source::Error;
use crate::tui::Start;

#[derive(Args)]
pub struct CompareCommand {
    #[command(flatten)]
    pub task: TaskArgs,
    /// A contestant, such as lmcut or hff:greedy. Give it once for each
    #[arg(short = 'H', long = "heuristic", value_name = "HEURISTIC")]
    pub heuristics: Vec<String>,
    /// Print an array of `solve` reports
    #[arg(long)]
    json: bool,
    /// Print the table for another program
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    format: Option<TableFormat>,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl CompareCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        if console.is_interactive() && self.format.is_none() {
            let start = Start::Comparison(self.task.request()?);
            return open::interface(start, self.heuristics, &self.search, &self.limits, console);
        }
        let standings = self.standings(console)?;
        if self.json {
            let reports = standings.iter().map(|s| searching::timed(&s.report, console));
            console.print_json(reports.collect::<Vec<_>>())?;
        } else if let Some(format) = self.format {
            let (table, notes) = (results_table(&standings), verdict(&standings));
            console.stream(|out| format.write(&table, &notes, out))?;
        } else {
            console.print_table(results_table(&standings))?;
            console.print([Phrase::default()].into_iter().chain(verdict(&standings)))?;
        }
        Ok(standings.iter().map(|s| s.report.status.into()).max().unwrap_or(Exit::Success))
    }

    fn standings(&self, console: &mut Console) -> Result<Vec<RunResult>, Failure> {
        let (settings, started) = (self.search.settings, console.started);
        let _memory = self.limits.limits(started).cover();
        let load = || searching::ground(&self.task.load(console)?);
        let ground_task = match self.limits.limits(started).within(load) {
            Ok(ground_task) => ground_task,
            Err(halt) => {
                let halt = halt.unless_failed()?;
                let row = |n| unstarted(self.heuristics.get(n).map(String::as_str), &halt).into();
                return Ok((0..self.heuristics.len().max(1)).map(row).collect());
            }
        };
        let requests = match &self.heuristics[..] {
            [] => ground_task.default_contestants(settings),
            given => given.iter().map(|label| SearchRequest::parse(label, settings)).collect(),
        };
        let configs = requests?.into_iter().map(|it| ground_task.resolve(&it, Caller::Explorer));
        let configs = configs.collect::<Result<Vec<_>, _>>()?;
        Ok(race(&ground_task, &configs, || self.limits.limits(started))?)
    }
}

fn race(
    ground_task: &GroundTask,
    configs: &[SearchConfig],
    limits: impl Fn() -> Limits + Sync,
) -> Result<Vec<RunResult>, Error> {
    let megabytes = limits().remaining().megabytes.div_ceil(configs.len());
    let share = || Limits { megabytes, ..limits() };
    let compete = |config: &SearchConfig| {
        let _memory = share().cover();
        match share().within(|| ground_task.start(config.clone(), &mut ())) {
            Ok(run) => {
                let mut solver = Solver::new(run);
                let ending = solver.finish(&share(), &mut |_| true);
                let mut result = RunResult::of(solver.best(), &ending)?;
                let no_plan = searching::no_plan(solver.best(), &ending, share());
                result.report.reason = no_plan.map(|it| it.to_string()).or(result.report.reason);
                Ok(result)
            }
            Err(halt) => Ok(unstarted(Some(&config.label), &halt.unless_failed()?).into()),
        }
    };
    let lanes: Vec<_> = configs.iter().map(|config| (config, Arc::<Progress>::default())).collect();
    let lane = |(it, progress): &(&SearchConfig, Arc<Progress>)| {
        searching::describe(&it.label, "iteration", progress)
    };
    let describe = || lanes.iter().map(lane).collect::<Vec<_>>().join("; ");
    spinner::while_working(describe, || {
        thread::scope(|scope| {
            let threads = Vec::from_iter(lanes.iter().map(|(config, progress)| {
                let thread = worker().spawn_scoped(scope, || progress.track(|| compete(config)));
                thread.expect("the system can start a thread")
            }));
            let ends = threads.into_iter().map(|thread| thread.join());
            ends.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
        })
    })
}
