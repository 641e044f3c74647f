//! `check`: the mistakes in a task, and what is legal but suspect, without a search.

use clap::{Args, ValueEnum};
use serde_json::json;

use crate::analysis;
use crate::cli::arguments::{ResourceArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::Tone;
use crate::limits::Halt;
use crate::source::text::plural;
use crate::space::timed::TimedTask;

#[derive(Args)]
pub struct CheckCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// How to print the errors and warnings
    #[arg(long, ignore_case = true, default_value = "full", conflicts_with = "json")]
    format: Format,

    /// Print one JSON report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: ResourceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// With an excerpt of the file, on standard error
    Full,
    /// FILE:LINE:COLUMN: error: MESSAGE, on standard output, for an editor
    Short,
}

impl CheckCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        if self.format == Format::Short {
            let first = self.task.files().into_iter().next().unwrap_or_default();
            console.short_form = Some(first.display().to_string());
        }
        let (ground, warnings, timed) = self.limits.limits(console.started).within(|| {
            let ground = searching::ground(&self.task.load(console)?)?.ground;
            let warnings = analysis::check(&ground);
            let timed = if ground.task.is_durative() { TimedTask::new(&ground)? } else { None };
            Ok::<_, Halt>((ground, warnings, timed))
        })?;
        let task = &ground.task;
        console.warn(&warnings);
        // An action that needs another beside it is no step by itself.
        let actions = match &timed {
            Some(timed) => timed.activities.iter().filter(|it| it.fixed_time.is_none()).count(),
            None => ground.operators.chunk_by(|a, b| a.call == b.call).count(),
        };
        if self.json {
            console.print_report(json!({"status": "ok", "ground_actions": actions}))?;
        } else if self.format == Format::Full {
            let verdict = match task.warnings.len() + warnings.len() {
                0 => Tone::Good.of("No errors and no warnings"),
                count => Tone::Notice.of(format!("No errors, {}", plural(count, "warning"))),
            };
            let schemas = task.actions.iter().filter(|it| it.fixed_time.is_none()).count();
            let objects = task.objects.len();
            let size = [(schemas, "action"), (objects, "object"), (actions, "ground action")];
            let size = size.map(|(count, noun)| plural(count, noun)).join(", ");
            console.print([verdict + format!(": {size}.")])?;
        }
        Ok(Exit::Success)
    }
}
