//! `trace`: the search, written out for another program or for a class.

use std::io::Write;
use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};

use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, OutputFile, searching};
use crate::explain::Tone;
use crate::export::trace::{TraceFormat, Tracer};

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
        let (file, run) = self.limits.limits(console.started).within(|| {
            let task = self.task.load(console)?;
            let file = self.output.as_deref().map(OutputFile::new).transpose()?;
            let run = searching::start(&task, self.heuristic.as_deref(), self.search.settings())?;
            Ok::<_, Failure>((file, run))
        })?;
        let limits = self.limits.limits(console.started);
        let mut tracer = ManuallyDrop::new(Tracer::new(run));
        let (mut sink, mut ending) = (self.format().sink(), None);
        let write = |out: &mut dyn Write| {
            tracer.write(&mut *sink, &limits, out).map(|end| ending = Some(end))
        };
        match file {
            Some(file) => searching::watched("tracing", "iteration", || file.write(write))?,
            None => console.stream(write)?,
        }
        // Without an ending, the reader closed the pipe.
        let Some(ending) = ending else { return Ok(Exit::Success) };
        let report = tracer.run.report(&ending)?;
        console.note(report.reason.map(|reason| Tone::Notice.of(format!("No plan: {reason}."))));
        Ok(report.status.into())
    }

    fn format(&self) -> TraceFormat {
        let name = self.output.clone().unwrap_or_default().to_string_lossy().to_lowercase();
        let fitting = TraceFormat::value_variants().iter().filter(|it| name.ends_with(it.suffix()));
        let suggested = fitting.max_by_key(|format| format.suffix().len());
        self.format.or(suggested.copied()).unwrap_or(TraceFormat::Jsonl)
    }
}
