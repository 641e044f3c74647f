//! `compare`: several search configurations on one task, each on a thread of its own.

use std::sync::Arc;
use std::thread;

use clap::Args;

use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::searching::{self, unstarted};
use crate::cli::{Console, Exit, Failure, open, spinner};
use crate::explain::{Phrase, RunResult, results_table, verdict};
use crate::export::TableFormat;
use crate::limits::{Halt, Limits, Progress, worker};
use crate::planner::{GroundTask, SearchConfig};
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
        let (settings, started) = (self.search.settings(), console.started);
        let _memory = self.limits.limits(started).cover();
        let load = || searching::ground(&self.task.load(console)?);
        let ground_task = match self.limits.limits(started).within(load) {
            Err(Halt::Stopped(limit)) => {
                let row = |n| unstarted(self.heuristics.get(n).map(String::as_str), limit).into();
                return Ok((0..self.heuristics.len().max(1)).map(row).collect());
            }
            loaded => loaded?,
        };
        let labels = match &self.heuristics[..] {
            [] => ground_task.default_configs_for(&settings),
            given => given.to_vec(),
        };
        let configs = labels.iter().map(|label| SearchConfig::parse(label, settings));
        let configs = configs.collect::<Result<Vec<_>, _>>()?;
        Ok(race(&ground_task, &configs, || self.limits.limits(started))?)
    }
}

fn race(
    ground_task: &GroundTask,
    configs: &[SearchConfig],
    limits: impl Fn() -> Limits + Sync,
) -> Result<Vec<RunResult>, Error> {
    // A misspelt name should not wait for the others to finish.
    configs.iter().try_for_each(|config| ground_task.spec(&config.heuristic).map(drop))?;
    let megabytes = limits().remaining().megabytes.div_ceil(configs.len());
    let share = || Limits { megabytes, ..limits() };
    let compete = |config: &SearchConfig| {
        let _memory = share().cover();
        match share().within(|| ground_task.start(config, &mut ())) {
            Ok(mut run) => {
                let ending = run.advance(&share(), &mut ());
                let ending = run.settle(ending);
                let mut result = RunResult::of(&run, &ending)?;
                let no_plan = searching::no_plan(&run, &ending, share());
                result.report.reason = no_plan.map(|it| it.to_string()).or(result.report.reason);
                Ok(result)
            }
            Err(Halt::Stopped(limit)) => Ok(unstarted(Some(&config.label), limit).into()),
            Err(Halt::Failed(error)) => Err(error),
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
