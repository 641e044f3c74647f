//! `grade`: judges a student's order of expansion, program or model, or those of a whole class.

mod class;
mod process;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use clap::{ArgGroup, Args, ValueHint};
use web_time::Instant;

use self::class::filled_in;
use self::process::{PATIENCE, Program};
use super::exercise::VariantArgs;
use crate::cli::arguments::{ResourceArgs, SearchArgs, TaskArgs};
use crate::cli::deferred_signal::DeferredSignal;
use crate::cli::{Console, Exit, Failure, OutputFile, searching};
use crate::explain::Tone;
use crate::export::TableFormat;
use crate::grade::{Grade, Status, TaskSearch, TestSuite, compare_models};
use crate::limits::{Halt, Limits};
use crate::load;
use crate::planner::{Caller, GroundTask, SearchRequest};
use crate::source::{Diagnostic, Source};

#[derive(Args)]
#[command(group = ArgGroup::new("work").required(true).args(["expanded", "program", "model", "starter"]))]
pub struct GradeCommand {
    #[command(flatten)]
    task: TaskArgs,

    /// Judge this list of states, in the order of their expansion
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    expanded: Option<PathBuf>,

    /// Judge this program, which reads a graph as JSON. It runs with your rights, in no sandbox
    #[arg(long, value_name = "COMMAND")]
    program: Option<String>,

    /// Judge another model of TASK: a scenario, a domain and problem, or a domain for TASK's problem
    #[arg(long, value_name = "FILE", num_args = 1..=2, value_hint = ValueHint::FilePath)]
    model: Vec<PathBuf>,

    /// Print a Python program for --program, with the search left blank
    #[arg(long, exclusive = true)]
    starter: bool,

    /// Judge each entry of this folder, for which {} stands in the other arguments
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    each: Option<PathBuf>,

    /// The search that was set: given:greedy; :greedy with the task's or the graphs' own h; zero for none
    #[arg(short = 'H', long, conflicts_with = "model")]
    heuristic: Option<String>,

    /// Save the graph on which the program fails, as a scenario
    #[arg(short, long, value_name = "FILE", requires = "program", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Print the class's table for a spreadsheet or a handout
    #[arg(long, ignore_case = true, requires = "each", conflicts_with = "json")]
    format: Option<TableFormat>,

    /// Print one JSON report, or an array of them under --each
    #[arg(long)]
    json: bool,

    /// In place of TASK, this variant of an exercise. {} takes the last number in a submission's name
    #[arg(long, value_name = "N", conflicts_with = "model", help_heading = "Exercise")]
    variant: Option<String>,

    #[command(flatten, next_help_heading = "Exercise")]
    exercise: VariantArgs,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    limits: ResourceArgs,
}

/// What is prepared once, for every submission to which it applies.
enum Reference {
    Search(Box<TaskSearch>),
    Graphs(TestSuite),
    Model(GroundTask),
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Correct => Self::Success,
            Status::Wrong => Self::No,
            Status::Error => Self::BadInput,
            Status::Limit => Self::Limit,
        }
    }
}

impl GradeCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        if self.starter {
            return console
                .stream(|out| out.write_all(include_bytes!("starter.py")))
                .map(|()| Exit::Success);
        }
        let signal = OnceLock::new();
        let exit = match &self.each {
            Some(folder) => self.run_class(folder, &signal, console),
            None => self.run_one(&signal, console),
        };
        signal.into_inner().unwrap_or_default().end();
        exit
    }

    fn run_one(
        &self,
        signal: &OnceLock<DeferredSignal>,
        console: &mut Console,
    ) -> Result<Exit, Failure> {
        let reference =
            self.limits.limits(console.started).within(|| self.reference(None, console))?;
        let grade = self.judge(&reference, None, self.limits.limits(console.started), signal)?;
        if !self.json {
            console.print(grade.lines())?;
        }
        console.warn(&grade.diagnostics);
        if self.json {
            console.print_report(&grade)?;
        } else if let Some(path) = self.output.as_ref().filter(|_| grade.scenario.is_some()) {
            console.note([Tone::Faint
                .of(format!("Saved the graph. Open it with: goapscope {}", path.display()))]);
        } else if grade.scenario.is_some() {
            console
                .note([Tone::Faint.of("`-o failing.goap` saves the graph, to step through it.")]);
        }
        Ok(grade.status.into())
    }

    fn reference(
        &self,
        submission: Option<&Path>,
        console: &mut Console,
    ) -> Result<Reference, Halt> {
        let (label, settings) = (self.heuristic.as_deref(), self.search.settings);
        let has_tie_flag = self.search.names_tie_rule;
        let (task, request) = match &self.variant {
            Some(_) if !self.task.is_empty() => {
                return Err(Diagnostic::error("`--variant` stands in place of a task")
                    .with_help("give one of the two")
                    .into());
            }
            Some(variant) => {
                let exercise = self.exercise.exercise("", label, settings)?;
                (exercise.task(class::variant(variant, submission)?)?, exercise.request)
            }
            None if self.program.is_some() && self.task.is_empty() => {
                let suite = TestSuite::seeded(
                    label.unwrap_or_default(),
                    settings,
                    has_tie_flag,
                    self.exercise.seed,
                );
                return suite.map(Reference::Graphs);
            }
            None => {
                let task =
                    self.task.with_files(&|path| filled_in(path, submission)).load(console)?;
                let task = searching::ground(&task)?;
                let label = match label {
                    Some(options) if options.starts_with(':') => Some(
                        task.resolve(&SearchRequest::default(), Caller::Explorer)?.heuristic
                            + options,
                    ),
                    _ => label.map(String::from),
                };
                (task, SearchRequest::given(label.as_deref(), settings)?)
            }
        };
        if !self.model.is_empty() {
            return Ok(Reference::Model(task));
        }
        let search = TaskSearch::new(&task, &request, has_tie_flag)?;
        Ok(match self.program {
            Some(_) => Reference::Graphs(TestSuite::of_task(&search)?),
            None => Reference::Search(Box::new(search)),
        })
    }

    fn judge(
        &self,
        reference: &Reference,
        submission: Option<&Path>,
        limits: Limits,
        signal: &OnceLock<DeferredSignal>,
    ) -> Result<Grade, Halt> {
        // Not `within`, which would discard a report on how far the work got.
        let _scope = limits.enter();
        match reference {
            Reference::Search(search) => {
                let path = filled_in(self.expanded.as_deref().unwrap_or(Path::new("")), submission);
                let mut grade = search.grade(&Source::read_protected(&path)?)?;
                if let Some(variant) = &self.variant {
                    grade.reason +=
                        &format!(" Marked as variant {}.", class::variant(variant, submission)?);
                }
                Ok(grade)
            }
            Reference::Model(reference) => {
                let files =
                    self.model.iter().map(|path| class::model_files(filled_in(path, submission)));
                let files = files.collect::<Result<Vec<_>, _>>()?.concat().into_iter();
                let sources =
                    files.map(|path| Source::read_protected(&path)).collect::<Result<_, _>>()?;
                let student =
                    searching::ground(&Arc::new(load::load_beside(sources, reference.task())?))?;
                searching::watched("comparing", "state", || compare_models(reference, &student))
            }
            Reference::Graphs(suite) => {
                let path = self.output.as_deref().map(|path| filled_in(path, submission));
                let file = path.as_deref().map(OutputFile::new).transpose()?;
                let (command, patience) = (
                    self.program.as_deref().unwrap_or_default(),
                    limits.time.is_none().then_some(PATIENCE),
                );
                let program = Program {
                    command,
                    submission,
                    patience,
                    signal: signal.get_or_init(DeferredSignal::watch),
                };
                let grade = searching::watched("running the program", "graph", || {
                    suite.grade(&mut |input| program.run(input))
                })?;
                if let (Some(file), Some(text)) = (file, &grade.scenario) {
                    file.write(|out| out.write_all(text.as_bytes()))?;
                }
                Ok(grade)
            }
        }
    }

    /// Each submission has the whole of the limits.
    fn fresh_limits(&self) -> Limits {
        self.limits.limits(Instant::now())
    }
}
