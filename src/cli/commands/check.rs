//! `check`: the mistakes in a task, and what is legal but suspect, without a search.

use clap::Args;
use serde_json::json;

use crate::analysis;
use crate::cli::arguments::TaskArgs;
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::Tone;
use crate::planner::Limits;
use crate::source::text::plural;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    task: TaskArgs,
    /// Print one JSON report
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let task = self.task.load(console)?;
        let ground = searching::ground(&task, &Limits::default())?.ground;
        let warnings = analysis::check(&ground);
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
