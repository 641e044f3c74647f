//! `compare`: several contestants on one task, each on a thread of its own.

use std::thread;

use clap::Args;

use crate::analysis::why_no_plan;
use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::searching::{self, Attempt, out_of_time};
use crate::cli::{Console, Exit, Failure, open, spinner};
use crate::explain::{Phrase, RunResult, standings_table, verdict};
use crate::export::TableFormat;
use crate::ground::{Halt, worker};
use crate::planner::{GroundTask, Limits, SearchConfig, Termination};
use crate::source::Error;
use crate::tui::Start;

#[derive(Args)]
pub struct Compare {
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

impl Compare {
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
            let (table, notes) = (standings_table(&standings), verdict(&standings));
            console.stream(|out| format.write(&table, &notes, out))?;
        } else {
            console.print_table(standings_table(&standings))?;
            console.print([Phrase::default()].into_iter().chain(verdict(&standings)))?;
        }
        Ok(standings.iter().map(|s| s.report.status.into()).max().unwrap_or(Exit::Success))
    }

    fn standings(&self, console: &mut Console) -> Result<Vec<RunResult>, Failure> {
        let task = self.task.load(console)?;
        let (settings, limits) = (self.search.settings(), self.limits.limits(console.started));
        let ground_task = match searching::ground(&task, &limits) {
            Ok(ground_task) => ground_task,
            Err(Halt::Cancelled) => {
                let given = (0..self.heuristics.len().max(1)).map(|n| self.heuristics.get(n));
                return Ok(given
                    .map(|label| out_of_time(label.map(String::as_str)).into())
                    .collect());
            }
            Err(failed) => return Err(failed.into()),
        };
        let labels = match &self.heuristics[..] {
            [] => ground_task.default_configs_for(&settings),
            given => given.to_vec(),
        };
        let configs = labels.iter().map(|label| SearchConfig::parse(label, settings));
        Ok(race(&ground_task, &configs.collect::<Result<Vec<_>, _>>()?, limits)?)
    }
}

fn race(
    ground_task: &GroundTask,
    configs: &[SearchConfig],
    limits: Limits,
) -> Result<Vec<RunResult>, Error> {
    // A misspelt name should not wait for the others to finish.
    configs.iter().try_for_each(|config| ground_task.spec(&config.heuristic).map(drop))?;
    let share = Limits { megabytes: limits.megabytes.div_ceil(configs.len()), ..limits };
    let attempts: Vec<_> = configs.iter().map(|c| Attempt::new(c, share)).collect();
    let compete =
        |attempt: &Attempt<'_>, config: &SearchConfig| match attempt.start(ground_task, &mut ()) {
            Ok(mut run) => {
                let ending = attempt.finish(&mut run);
                let mut standing = RunResult::of(&run, &ending)?;
                if let Termination::Unsolvable = ending {
                    standing.report.reason = Some(why_no_plan(&run).to_string());
                }
                Ok(standing)
            }
            Err(Halt::Cancelled) => Ok(out_of_time(Some(&config.label)).into()),
            Err(Halt::Failed(error)) => Err(error),
        };
    let describe = || attempts.iter().map(Attempt::describe).collect::<Vec<_>>().join("; ");
    spinner::while_working(describe, || {
        thread::scope(|scope| {
            let threads = Vec::from_iter(attempts.iter().zip(configs).map(|(attempt, config)| {
                let thread = worker().spawn_scoped(scope, move || compete(attempt, config));
                thread.expect("the system can start a thread")
            }));
            let ends = threads.into_iter().map(|thread| thread.join());
            ends.map(|end| end.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
        })
    })
}
