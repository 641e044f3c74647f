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
use crate::cli::{Console, Exit, Failure, OutputFile, searching};
use crate::explain::{Phrase, Tone, no_answer, tell};
use crate::export::write_plan;
use crate::limits::{Halt, Limits};
use crate::model::Task;
use crate::planner::{
    Caller, GroundTask, SearchConfig, SearchOptions, SearchRequest, SolveReport, SolveStatus,
    Solver, Termination,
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
    /// Add the expanded states to the JSON report, in order
    #[arg(long, requires = "json", conflicts_with_all = ["anytime", "verbose"])]
    pub expansions: bool,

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
    pub fn settings(&self) -> SearchOptions {
        SearchOptions { anytime: self.anytime, ..self.search.settings }
    }

    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let started = console.started;
        let limits = || self.limits.limits(started);
        let request = SearchRequest::given(self.heuristic.as_deref(), self.settings())?;
        let _memory = limits().cover();
        let prepared = limits().within(|| {
            let task = self.task.load(console)?;
            let plan_file = self.plan_file.as_deref().map(OutputFile::new).transpose()?;
            let subject =
                self.why_not.as_ref().map(|text| Subject::parse(&task, text)).transpose()?;
            let ground_task = searching::ground(&task)?;
            let warnings = warnings_on_result(&ground_task.ground);
            console.warn(&warnings);
            let caller =
                if self.verbose || self.expansions { Caller::Explorer } else { Caller::Solve };
            let config = ground_task.resolve(&request, caller)?;
            Ok((plan_file, subject, ground_task, config, warnings.len()))
        });
        let mut expansions = None;
        let searched = prepared.and_then(|(plan_file, subject, task, config, warnings)| {
            Ok((plan_file, subject, self.search(&task, config, limits, &mut expansions)?, warnings))
        });
        let (plan_file, subject, (solver, ending, signal), warnings) = match searched {
            Err(Failure::NoAnswer(halt)) => {
                let mut report = searching::unstarted(self.heuristic.as_deref(), &halt);
                let unfinished = Unfinished::before_starting(request.settings, &halt);
                unfinished.add_to(&mut report);
                let lines = [no_answer(halt)].into_iter().chain(unfinished.lines());
                self.print(&report, lines.collect(), console)?;
                return Ok(Exit::Limit);
            }
            searched => searched?,
        };
        // The system frees a large search far faster than its destructors would.
        let solver = ManuallyDrop::new(solver);
        let (run, mut report) = (solver.best(), solver.report(&ending)?);
        report.expansions = expansions;
        let unfinished = Unfinished::after(&solver, &ending);
        unfinished.add_to(&mut report);
        let no_plan = searching::no_plan_with_repairs(run, &ending, limits);
        if report.status == SolveStatus::Unsolvable {
            report.repairs = Some(no_plan.iter().flat_map(NoPlan::repair_sentences).collect());
        }
        report.reason = no_plan.as_ref().map(NoPlan::to_string).or(report.reason);
        if !self.json {
            console
                .print(which_goal(&run.space.ground().task).filter(|_| self.task.goal.is_none()))?;
        }
        if let Some(plan) = solver.found(&ending) {
            if !self.json {
                console.print_table(searching::plan_as_table(run, &plan))?;
                console.print([Phrase::default()])?;
            }
            if let Some(file) = plan_file {
                let steps =
                    report.schedule.as_ref().or(report.plan.as_ref()).map_or(&[][..], |it| it);
                // vscode-pddl takes a cost only from a line that ends in it.
                let metric = file.is_stdout().then(|| plan.metric.unwrap_or(plan.cost));
                file.write(|out| {
                    write_plan(steps, plan.cost, out)?;
                    metric.map_or(Ok(()), |metric| writeln!(out, "; metric = {metric}"))
                })?;
            }
        }
        let answer =
            subject.map(|it| WhyNotReport::after(&solver, &ending, it, limits())).transpose()?;
        match (&answer, no_plan) {
            (Some(answer), _) if self.json => {
                console.print_json(answer.beside(searching::timed(&report, console)))?
            }
            (_, Some(no_plan)) if !self.json => {
                console.print(no_plan.lines().into_iter().chain([work(&solver)]))?
            }
            _ => {
                let figures = searching::figures(run.task().task(), &report);
                let lines = [tell(&solver.outcome(&ending))].into_iter().chain(figures);
                let lines = lines.chain(unfinished.lines()).chain([work(&solver)]);
                let lines = lines.chain(solver.first.notable_choice().map(|it| Tone::Faint.of(it)));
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

    fn search(
        &self,
        task: &GroundTask,
        config: SearchConfig,
        limits: impl Fn() -> Limits,
        expansions: &mut Option<Vec<String>>,
    ) -> Result<(Solver, Termination, DeferredSignal), Halt> {
        if config.has_fallback {
            return searching::finish_with_fallback(task, config, limits());
        }
        let mut run = limits().within(|| searching::start(task, config))?;
        if self.expansions {
            let (order, ending) = crate::grade::expansions(&mut run, &limits());
            *expansions = Some(order);
            return Ok((Solver::new(run), ending, DeferredSignal::default()));
        }
        if self.verbose {
            let (run, ending) = searching::verbose(run, limits);
            return Ok((Solver::new(run), ending, DeferredSignal::default()));
        }
        let mut solver = Solver::new(run);
        let (ending, signal) = searching::finish(&mut solver, limits());
        Ok((solver, ending, signal))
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

/// Where there were several to choose from.
fn which_goal(task: &Task) -> Option<Phrase> {
    let chosen = task.goal_name()?;
    let others = task.named_goals.iter().map(|it| &it.name[..]).filter(|&name| name != chosen);
    let others = Some(Vec::from_iter(others).join(", ")).filter(|others| !others.is_empty())?;
    let offer = Tone::Faint.of(format!(" `--goal` chooses another: {others}."));
    Some(
        Phrase::from("The goal is ")
            + Tone::Strong.of(chosen)
            + ", the first that is written."
            + offer,
    )
}

fn work(solver: &Solver) -> Phrase {
    const MOST_COSTS: usize = 8;
    let (run, counters) = (&solver.first, solver.counters());
    let counts = format!(
        "{}, {} expanded, {} generated",
        plural(counters.iterations as usize, "iteration"),
        number(counters.expanded as f64),
        number(counters.generated as f64),
    );
    let is_one_search = !run.config.settings.anytime && std::ptr::eq(run, solver.best());
    let story = if solver.is_improving() && !is_one_search {
        let mut costs = Vec::from_iter(solver.later.costs.iter().map(|&cost| number(cost)));
        let plans = plural(costs.len(), "plan");
        if costs.len() > MOST_COSTS {
            costs.splice(1..=costs.len() - MOST_COSTS + 1, ["…".into()]);
        }
        let searches = match &run.config {
            config if config.has_fallback => "A*, and an anytime search beside it",
            config if config.settings.anytime => "Anytime search",
            _ if run.task().task().is_durative() => {
                "A quick search, and then its schedule shortened"
            }
            _ => "A quick search, and then one near its plan",
        };
        format!("{searches}: {plans} ({}), {counts}", costs.join(" → "))
    } else {
        let (rules, reopened) = (run.search.rules(), number(counters.reopened as f64));
        let held = match rules.is_tree_search() {
            true => plural(counters.most_held as usize, "node") + " held at most",
            false => plural(counters.states as usize, "state"),
        };
        format!("{rules} with {}: {counts}, {reopened} reopened, {held}", run.config.heuristic)
    };
    Tone::Faint.of(format!("{story}, {:.3} s.", solver.elapsed().as_secs_f64()))
}
