//! `trace`: the search, written out for another program or for a class.

use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};

use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, OutputFile, searching};
use crate::explain::{Working, tell};
use crate::export::trace::{TraceFormat, Writer};
use crate::export::write_working;
use crate::limits::Limit;
use crate::planner::{Run, SolveStatus, Termination};
use crate::source::Diagnostic;
use crate::tui::{Export, Setup};

#[derive(Args)]
pub struct TraceCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// A heuristic's name or an expression, with any search after a colon: lmcut, hff:greedy
    #[arg(short = 'H', long)]
    heuristic: Option<String>,
    /// What to write [default: what the name of -o suggests, or else jsonl]
    #[arg(long, ignore_case = true)]
    format: Option<TraceFormat>,
    /// Write how h is worked out at the start instead, as markdown or as a blank worksheet
    #[arg(long)]
    working: bool,
    /// Write here instead of standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl TraceCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let _memory = self.limits.limits(console.started).cover();
        let (file, export) = self.limits.limits(console.started).within(|| {
            let task = self.task.load(console)?;
            let file = self.output.as_deref().map(OutputFile::new).transpose()?;
            let mut setup = Setup::new(searching::ground(&task)?);
            setup.flags.limits = self.limits.limits(console.started);
            let request = self.search.request(self.heuristic.as_deref())?;
            let config = setup.resolve(&request)?;
            let start = || Export::new(setup, &request, self.format(), console.look);
            let activity = format!("preparing {}", config.label);
            Ok::<_, Failure>((file, searching::watched(&activity, "state", start)?))
        })?;
        if self.working {
            return self.write_working(export.run(), file, console);
        }
        let limits = self.limits.limits(console.started);
        let (mut export, mut ending) = (ManuallyDrop::new(export), None);
        let write = |out: &mut dyn Write| export.write(&limits, out).map(|end| ending = Some(end));
        match file {
            Some(file) => searching::watched("tracing", "iteration", || file.write(write))?,
            None => console.stream(write)?,
        }
        // Without an ending, the reader closed the pipe.
        let Some(ending) = ending else { return Ok(Exit::Success) };
        let report = export.run().report(&ending)?;
        // A sheet that was asked to be short says so itself.
        let is_as_asked = matches!(ending, Termination::Limit(Limit::Iterations(_)))
            && matches!(self.format().writer(), Writer::Paper(..));
        let is_news = report.status != SolveStatus::Solved && !is_as_asked;
        console.note(is_news.then(|| tell(&export.run().outcome(&ending))));
        Ok(report.status.into())
    }

    fn write_working(
        &self,
        run: &Run,
        file: Option<OutputFile>,
        console: &mut Console,
    ) -> Result<Exit, Failure> {
        let is_blank = match self.format() {
            TraceFormat::Worksheet => true,
            TraceFormat::Markdown => false,
            _ => {
                let help = "use `--format markdown`, or `--format worksheet` to leave it blank";
                return Err(Diagnostic::error("a working is written as Markdown")
                    .with_help(help)
                    .into());
            }
        };
        let limits = self.limits.limits(console.started);
        let working = limits.within(|| Ok::<_, Limit>(Working::at_start(run)))?;
        let write = |out: &mut dyn Write| write_working(&working, is_blank, out);
        match file {
            Some(file) => file.write(write)?,
            None => console.stream(write)?,
        }
        Ok(Exit::Success)
    }

    fn format(&self) -> TraceFormat {
        let name = self.output.clone().unwrap_or_default().to_string_lossy().to_lowercase();
        let fitting = TraceFormat::value_variants().iter().filter(|it| name.ends_with(it.suffix()));
        let suggested = fitting.max_by_key(|format| format.suffix().len());
        let usual = if self.working { TraceFormat::Markdown } else { TraceFormat::Jsonl };
        match self.format.or(suggested.copied()) {
            Some(TraceFormat::Worksheet) if name.ends_with(".html") => TraceFormat::WorksheetHtml,
            format => format.unwrap_or(usual),
        }
    }
}
