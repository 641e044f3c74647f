//! `check`: the mistakes in a task, and what is legal but suspect, without a search.

use clap::Args;
use serde_json::json;

use crate::analysis;
use crate::cli::arguments::{ResourceArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::Tone;
use crate::limits::Halt;
use crate::source::text::plural;

#[derive(Args)]
pub struct CheckCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// Print one JSON report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: ResourceArgs,
}

impl CheckCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let (ground, warnings) = self.limits.limits(console.started).within(|| {
            let ground = searching::ground(&self.task.load(console)?)?.ground;
            let warnings = analysis::check(&ground);
            Ok::<_, Halt>((ground, warnings))
        })?;
        let task = &ground.task;
        console.warn(&warnings);
        let actions = ground.operators.chunk_by(|a, b| a.call == b.call).count();
        if self.json {
            console.print_report(json!({"status": "ok", "ground_actions": actions}))?;
        } else {
            let verdict = match task.warnings.len() + warnings.len() {
                0 => Tone::Good.of("No errors and no warnings"),
                count => Tone::Notice.of(format!("No errors, {}", plural(count, "warning"))),
            };
            let (schemas, objects) = (task.actions.len(), task.objects.len());
            let size = [(schemas, "action"), (objects, "object"), (actions, "ground action")];
            let size = size.map(|(count, noun)| plural(count, noun)).join(", ");
            console.print([verdict + format!(": {size}.")])?;
        }
        Ok(Exit::Success)
    }
}
