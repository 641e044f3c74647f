//! `solve`: one search, and its plan as a table or as JSON.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::why_not::WhyNotReport;
use crate::analysis::unfinished::Unfinished;
use crate::analysis::why_not::Subject;
use crate::analysis::{NoPlan, warnings_on_result};
use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::deferred_signal::DeferredSignal;
use crate::cli::{Console, Exit, Failure, OutputFile, anytime, searching};
use crate::explain::{Phrase, Tone, no_answer, plan_table};
use crate::export::write_plan;
use crate::ground::OperatorId;
use crate::planner::{
    Anytime, GroundTask, Run, SearchOptions, SolveReport, SolveStatus, Termination,
};
use crate::source::text::{number, plural};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub task: TaskArgs,
    /// A heuristic's name or an expression, with any search after a colon: lmcut, hff:greedy
    #[arg(short = 'H', long)]
    pub heuristic: Option<String>,
    /// Find a quick plan, then cheaper ones, until one is proved optimal or a limit is reached
    #[arg(long, conflicts_with = "verbose")]
    pub anytime: bool,
    /// Print one JSON report
    #[arg(long)]
    pub json: bool,
    /// Also write the plan here, one step to a line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub plan_file: Option<PathBuf>,
    /// Also say why the plan lacks this action: Reload, Goto(camp), "(move a b)"
    #[arg(long, value_name = "ACTION")]
    pub why_not: Option<String>,
    /// Print a line for each iteration, on standard error
    #[arg(short, long)]
    pub verbose: bool,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

impl Solve {
    /// An anytime search begins with the quick one, unless `-H` or `--backward` asks for another.
    pub fn settings(&self) -> SearchOptions {
        let settings = SearchOptions { anytime: self.anytime, ..self.search.settings() };
        let is_quick = self.anytime && self.heuristic.is_none() && !settings.backward;
        if is_quick { settings.quick() } else { settings }
    }

    /// Where there may be rewards, the default is the anytime search, so that a limit leaves a plan.
    fn settings_for(&self, ground_task: &GroundTask) -> SearchOptions {
        let (settings, ground) = (self.settings(), &ground_task.ground);
        let is_default =
            self.heuristic.is_none() && !self.verbose && settings == SearchOptions::default();
        let may_earn = |id| ground.may_cost_less_than_zero(id);
        if is_default
            && ground.task.allows_rewards()
            && OperatorId::all(ground.operators.len()).any(may_earn)
        {
            return SearchOptions { anytime: true, ..settings.quick() };
        }
        settings
    }

    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let started = console.started;
        let limits = || self.limits.limits(started);
        let _memory = limits().cover();
        let prepared = limits().within(|| {
            let task = self.task.load(console)?;
            let plan_file = self.plan_file.as_deref().map(OutputFile::new).transpose()?;
            let subject =
                self.why_not.as_ref().map(|text| Subject::parse(&task, text)).transpose()?;
            let ground_task = searching::ground(&task)?;
            let warnings = warnings_on_result(&ground_task.ground);
            console.warn(&warnings);
            let settings = self.settings_for(&ground_task);
            let run = searching::start_in(&ground_task, self.heuristic.as_deref(), settings)?;
            Ok((plan_file, subject, run, warnings.len()))
        });
        let (plan_file, subject, mut run, warnings) = match prepared {
            Err(Failure::Stopped(limit)) => {
                let mut report = searching::unstarted(self.heuristic.as_deref(), limit);
                let unfinished = Unfinished::before_starting(self.settings(), limit);
                unfinished.add_to(&mut report);
                let lines = [no_answer(limit)].into_iter().chain(unfinished.lines());
                self.print(&report, lines.collect(), console)?;
                return Ok(Exit::Limit);
            }
            prepared => prepared?,
        };
        let (mut improved, mut signal) = (Anytime::default(), DeferredSignal::default());
        let ending;
        if run.config.settings.anytime {
            (improved, ending, signal) = anytime::improve(&mut run, limits());
        } else if self.verbose {
            (run, ending) = searching::verbose(run, limits);
        } else {
            ending = searching::finish(&mut run, limits());
        }
        // The system frees a large search far faster than its destructors would.
        let (first, improved) = (ManuallyDrop::new(run), ManuallyDrop::new(improved));
        let (run, improved) = (improved.best(&first), Some(&*improved).filter(|it| it.has_plan()));
        let mut report =
            improved.map_or_else(|| run.report(&ending), |it| it.report(&first, &ending))?;
        if self.heuristic.is_none() {
            // The default goes by the name that it chose.
            report.heuristic.clone_from(&first.config.label);
        }
        let unfinished = Unfinished::of(run, &ending);
        unfinished.add_to(&mut report);
        let no_plan = searching::no_plan_with_repairs(run, &ending, limits);
        if report.status == SolveStatus::Unsolvable {
            report.repairs = Some(no_plan.iter().flat_map(NoPlan::repair_sentences).collect());
        }
        report.reason = no_plan.as_ref().map(NoPlan::to_string).or(report.reason);
        if let Termination::Solved(node) = ending {
            if !self.json {
                console.print_table(plan_table(&run.space, &run.plan(node)))?;
                console.print([Phrase::default()])?;
                searching::print_schedule(&run.space.ground().task, &run.plan(node), console)?;
            }
            if let Some(file) = plan_file {
                let steps =
                    report.schedule.as_ref().or(report.plan.as_ref()).map_or(&[][..], |it| it);
                file.write(|out| write_plan(steps, run.search.nodes().g(node), out))?;
            }
        }
        let answer =
            subject.map(|it| WhyNotReport::after(run, &ending, it, limits())).transpose()?;
        match (&answer, no_plan) {
            (Some(answer), _) if self.json => {
                console.print_json(answer.beside(searching::timed(&report, console)))?
            }
            (_, Some(no_plan)) if !self.json => {
                console.print(no_plan.lines().into_iter().chain([work(&report, run)]))?
            }
            _ => {
                let work =
                    improved.map_or_else(|| work(&report, run), |it| anytime::work(it, &report));
                let figures = searching::figures(&run.space.ground().task, &report);
                let lines = [outcome(&report, run, improved)].into_iter().chain(figures);
                let lines = lines.chain(unfinished.lines());
                let choice =
                    if self.heuristic.is_some() { run.choice() } else { run.unusual_choice() };
                let lines = lines.chain([work]).chain(choice.map(|it| Tone::Faint.of(it)));
                self.print(&report, lines.collect(), console)?
            }
        }
        if warnings > 0 && !self.json {
            // A long plan scrolls them out of sight.
            let warnings = plural(warnings, "warning");
            let reminder = format!("The task may not say what you meant: see {warnings} above.");
            console.note([Tone::Notice.of(reminder)]);
        }
        if let Some(answer) = answer.as_ref().filter(|_| !self.json) {
            answer.print(console)?;
        }
        signal.end();
        Ok(answer.map_or(Exit::Success, |answer| answer.exit()).max(report.status.into()))
    }

    fn print(
        &self,
        report: &SolveReport,
        lines: Vec<Phrase>,
        console: &Console,
    ) -> Result<(), Failure> {
        if self.json {
            console.print_json(searching::timed(report, console))?;
        } else {
            console.print(lines)?;
        }
        Ok(())
    }
}

fn outcome(report: &SolveReport, run: &Run, improved: Option<&Anytime>) -> Phrase {
    let reason = report.reason.as_deref().unwrap_or_default();
    let steps = plural(report.plan.as_ref().map_or(0, Vec::len), "step");
    let found = Tone::Strong.of(format!("Cost {} in {steps}", number(report.cost.unwrap_or(0.0))));
    let doubt = || run.suboptimality_reason().map(|why| format!("{why}.").into());
    match (report.status, improved.map_or_else(doubt, |it| anytime::doubt(it, run))) {
        (SolveStatus::Solved, _) if run.earning_loop().is_some() => {
            found + ". No plan is the best."
        }
        (SolveStatus::Solved, None) => found + ", " + Tone::Good.of("optimal") + ".",
        (SolveStatus::Solved, Some(why)) => found + ". It may not be optimal: " + why,
        (SolveStatus::Unsolvable, _) => Tone::Bad.of("There is no plan") + format!(": {reason}."),
        (SolveStatus::Limit, _) => no_answer(reason),
    }
}

fn work(report: &SolveReport, run: &Run) -> Phrase {
    let counters = report.counters;
    Tone::Faint.of(format!(
        "{} with {}: {}, {} expanded, {} generated, {} reopened, {}, {:.3} s.",
        run.search.rules(),
        run.config.heuristic,
        plural(counters.iterations as usize, "iteration"),
        number(counters.expanded as f64),
        number(counters.generated as f64),
        number(counters.reopened as f64),
        match run.search.rules().is_tree_search() {
            true => plural(counters.most_held as usize, "node") + " held at most",
            false => plural(counters.states as usize, "state"),
        },
        report.search_seconds,
    ))
}
