//! `agent`: a living agent, on screen or as its events in JSON Lines.

mod event_record;
mod summary;

use std::path::PathBuf;

use clap::{Args, ValueHint};
use web_time::Instant;

use self::event_record::EventRecord;
use self::summary::Summary;
use crate::agent::mind::{CompiledAgent, Mind, PlanningOptions};
use crate::agent::world::Simulation;
use crate::agent::{embedded::fresh_seed, learned_file};
use crate::analysis::off_the_scale;
use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::deferred_signal::DeferredSignal;
use crate::cli::{Console, Exit, Failure, open};
use crate::limits::{Halt, Limit};
use crate::source::json::json_text;
use crate::source::{Diagnostic, FileLock};
use crate::tui::{AgentFlags, Start};

const USUAL_TICKS: u64 = 1000;

#[derive(Args)]
pub struct AgentCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// The simulated seconds to run for [default: 1000]. On screen, the tick to open at
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Make the run repeatable [default: a new seed each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from what this file has learned, if it exists, and keep it up to date
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    learned: Option<PathBuf>,
    /// A heuristic for every goal [default: the scenario's, or else lmcut and then a quick search]
    #[arg(short = 'H', long)]
    heuristic: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl AgentCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        if self.task.goal.is_some() {
            let mistake = Diagnostic::error("an agent chooses its own goals");
            return Err(mistake.with_help("`solve --goal` plans for one of them").into());
        }
        if console.is_interactive() {
            return self.open(console);
        }
        let request = self.search.request(self.heuristic.as_deref())?;
        let limits = self.limits.limits(console.started);
        let _memory = limits.cover();
        let options = PlanningOptions { request, limits };
        let compiled = limits.within(|| CompiledAgent::new(self.task.load(console)?, &options))?;
        let task = compiled.task.clone();
        console.warn(&Vec::from_iter(off_the_scale(&task)));
        let mut simulation = Simulation::new(compiled, self.seed.unwrap_or_else(fresh_seed));
        simulation.mind.uses_time_budget = self.seed.is_none();
        let lock = self.lock()?;
        if let Some(path) = &self.learned {
            simulation.mind.knowledge = learned_file::load(path, &task)?;
        }
        let signal = self.learned.as_ref().map(|_| DeferredSignal::watch()).unwrap_or_default();
        let outcome = self.live(&mut simulation, &signal, console);
        self.save(&simulation.mind)?;
        drop(lock);
        signal.end();
        outcome.map(|()| Exit::Success)
    }

    fn open(self, console: &mut Console) -> Result<Exit, Failure> {
        if self.learned.is_some() {
            self.task.load(console)?;
        }
        let _lock = self.lock()?;
        let agent =
            AgentFlags { seed: self.seed, ticks: self.ticks.unwrap_or(0), learned: self.learned };
        let start = Start::Agent(self.task.request()?, agent);
        open::interface(start, Vec::from_iter(self.heuristic), &self.search, &self.limits, console)
    }

    /// Call this once the task is loaded, so that its own files are refused.
    fn lock(&self) -> Result<Option<FileLock>, Diagnostic> {
        self.learned.as_deref().map_or(Ok(None), FileLock::take)
    }

    /// Ends early, and quietly, when the reader has seen enough.
    fn live(
        &self,
        simulation: &mut Simulation,
        signal: &DeferredSignal,
        console: &Console,
    ) -> Result<(), Failure> {
        let session_id = &format!("{:016x}", fresh_seed());
        let (mut outcome, mut saved) = (Ok(()), Instant::now());
        let mut summary = Summary::new(&simulation.mind);
        console.stream(|out| {
            for _ in 0..self.ticks.unwrap_or(USUAL_TICKS) {
                outcome = self.tick(simulation, &mut saved, console);
                let mind = &simulation.mind;
                summary.add_tick(mind);
                for event in &mind.events {
                    writeln!(out, "{}", json_text(&EventRecord::new(event, mind.now, session_id)))?;
                    out.flush()?;
                }
                if outcome.is_err() || signal.has_arrived() {
                    break;
                }
            }
            Ok(())
        })?;
        console.note(summary.lines(&simulation.mind));
        Ok(outcome?)
    }

    fn tick(
        &self,
        simulation: &mut Simulation,
        saved: &mut Instant,
        console: &Console,
    ) -> Result<(), Halt> {
        let time_left = || self.limits.limits(console.started).time;
        simulation.mind.time_to_plan = time_left();
        simulation.run_tick()?;
        let (mind, now) = (&simulation.mind, Instant::now());
        if time_left().is_some_and(|time| time.is_zero()) {
            return Err(Limit::Time.into());
        }
        if now > *saved + learned_file::SAVE_EVERY {
            *saved = now;
            self.save(mind)?;
        }
        Ok(())
    }

    fn save(&self, mind: &Mind) -> Result<(), Halt> {
        let save = |path: &PathBuf| learned_file::save(path, &mind.compiled.task, &mind.knowledge);
        Ok(self.learned.as_ref().map_or(Ok(()), save)?)
    }
}
