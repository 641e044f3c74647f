//! `agent`: a living agent, on screen or as its events in JSON Lines.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Instant, SystemTime};

use clap::{Args, ValueHint};
use serde::Serialize;

use super::arguments::{LimitArgs, SearchArgs, TaskArgs};
use super::{Console, Exit, Failure, OutputFile, open};
use crate::agent::mind::{Method, Mind, Script};
use crate::agent::world::{Simulation, TICK_SECONDS};
use crate::agent::{Event, fresh_seed, learned_file};
use crate::explain::Tone;
use crate::export::json_text;
use crate::ground::{Halt, Progress};
use crate::source::Diagnostic;
use crate::tui::{Life, Start};

const USUAL_TICKS: u64 = 1000;

#[derive(Args)]
pub struct Agent {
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
    /// A heuristic for every goal [default: shortfall, the satisfaction that is missing]
    #[arg(short = 'H', long)]
    heuristic: Option<String>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// An event with the fields that every line has.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    event: &'a Event,
    ts: f64,
    elapsed: f64,
    session_id: &'a str,
    level: &'static str,
    logger: &'static str,
    msg: String,
}

impl Agent {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        if self.task.goal.is_some() {
            let mistake = Diagnostic::error("an agent chooses its own goals");
            return Err(mistake.with_help("`solve --goal` plans for one of them").into());
        }
        if console.is_interactive() {
            return self.open(console);
        }
        let task = self.task.load(console)?;
        let (settings, limits) = (self.search.settings(), self.limits.limits(console.started));
        let method = Method { heuristic: self.heuristic.clone(), settings, limits };
        let script = Script::new(task.clone(), &method, &Progress::until(limits.deadline))?;
        let mut simulation = Simulation::new(script, self.seed.unwrap_or_else(fresh_seed));
        simulation.mind.heeds_the_clock = self.seed.is_none();
        if let Some(path) = &self.learned {
            OutputFile::new(path, &task)?;
            simulation.mind.knowledge = learned_file::load(path, &task)?;
        }
        let mut outcome = Ok(());
        let printed = console.stream(|out| {
            outcome = self.live(&mut simulation, console, out)?;
            Ok(())
        });
        self.save(&simulation.mind)?;
        printed?;
        outcome?;
        Ok(Exit::Success)
    }

    fn open(self, console: &Console) -> Result<Exit, Failure> {
        let life = Life { seed: self.seed, ticks: self.ticks.unwrap_or(0), learned: self.learned };
        let start = Start::Agent(self.task.request()?, life);
        open::interface(start, Vec::from_iter(self.heuristic), &self.search, &self.limits, console)
    }

    /// The outer failure is that of printing.
    fn live(
        &self,
        simulation: &mut Simulation,
        console: &Console,
        out: &mut dyn Write,
    ) -> std::io::Result<Result<(), Halt>> {
        let session_id = &format!("{:016x}", fresh_seed());
        let (is_told_to_stop, mut saved) = (self.watch_signals(), Instant::now());
        let mut has_warned = false;
        for _ in 0..self.ticks.unwrap_or(USUAL_TICKS) {
            if let Err(halt) = simulation.run_tick() {
                return Ok(Err(halt));
            }
            let mind = &simulation.mind;
            for event in &mind.events {
                writeln!(out, "{}", json_text(&Line::new(event, mind.now, session_id)))?;
                out.flush()?;
            }
            has_warned = has_warned || warn_of_no_plan(mind, console);
            let now = Instant::now();
            if mind.script.limits.deadline.is_some_and(|deadline| now >= deadline) {
                return Ok(Err(Halt::Cancelled));
            } else if is_told_to_stop.load(Ordering::Relaxed) {
                break;
            } else if now > saved + learned_file::SAVE_EVERY {
                saved = now;
                if let Err(halt) = self.save(mind) {
                    return Ok(Err(halt));
                }
            }
        }
        Ok(Ok(()))
    }

    fn save(&self, mind: &Mind) -> Result<(), Halt> {
        let save = |path: &PathBuf| learned_file::save(path, &mind.script.task, &mind.knowledge);
        Ok(self.learned.as_ref().map_or(Ok(()), save)?)
    }

    /// With something to save, a first signal lets the tick finish. A second ends the program.
    fn watch_signals(&self) -> Arc<AtomicBool> {
        let flag = Arc::new(AtomicBool::new(false));
        #[cfg(unix)]
        if self.learned.is_some() {
            for &signal in signal_hook::consts::TERM_SIGNALS {
                let _ = signal_hook::flag::register_conditional_default(signal, flag.clone());
                let _ = signal_hook::flag::register(signal, flag.clone());
            }
        }
        flag
    }
}

impl<'a> Line<'a> {
    fn new(event: &'a Event, tick_start: f64, session_id: &'a str) -> Self {
        let ts = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64 / 1e3;
        let level = if matches!(event, Event::Invalidated { .. }) { "WARNING" } else { "INFO" };
        let elapsed = if matches!(event, Event::Stepped { .. } | Event::Completed { .. }) {
            tick_start + TICK_SECONDS
        } else {
            tick_start
        };
        Self {
            event,
            ts,
            elapsed,
            session_id,
            level,
            logger: "goapscope.agent",
            msg: event.to_string(),
        }
    }
}

/// An agent that cannot plan has no events, which would leave its author with nothing to go on.
fn warn_of_no_plan(mind: &Mind, console: &Console) -> bool {
    let record = mind.fresh_deliberation().filter(|record| record.outcome().is_none());
    let Some(record) = record.filter(|record| record.set_aside.is_empty()) else { return false };
    console.note(record.attempts.iter().map(|attempt| {
        let goal = &mind.script.behaviour().desires[attempt.goal].name;
        Tone::Notice.of("warning")
            + format!(": in tick {}, {goal} {}", record.tick, attempt.summary())
    }));
    true
}
