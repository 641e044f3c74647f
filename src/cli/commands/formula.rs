//! `formula`: the bound that `potential` derives, as a line for a scenario.

use clap::Args;
use serde_json::json;

use crate::cli::arguments::{ResourceArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::Tone;
use crate::limits::Halt;
use crate::source::text::printable;

const OTHERS: &str = "Try `-H pdb` or `-H lmcut`.";

#[derive(Args)]
pub struct FormulaCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// Print one JSON report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: ResourceArgs,
}

impl FormulaCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let (name, formula, gave_up) = self.limits.limits(console.started).within(|| {
            let ground_task = searching::ground(&self.task.load(console)?)?;
            let bound = searching::watched("deriving", "state", || ground_task.derived_bound())?;
            let formula = bound.expression();
            let mut names =
                (1..).map(|n| if n == 1 { "derived".into() } else { format!("derived{n}") });
            let name = names.find(|name: &String| !ground_task.hides(name)).unwrap_or_default();
            let gave_up = bound.gave_up().filter(|_| formula == "0");
            Ok::<_, Halt>((name, formula, gave_up))
        })?;
        if let Some(why) = gave_up {
            let reason = format!("no formula was derived, although one may exist: {why}");
            if self.json {
                let report = json!({"status": "limit", "reason": reason, "formula": formula});
                console.print_report(report)?;
            } else {
                console.note([Tone::Notice.of(format!("Gave up: {reason}. {OTHERS}"))]);
            }
            return Ok(Exit::Limit);
        }
        if self.json {
            console.print_report(json!({"status": "ok", "formula": formula}))?;
            return Ok(Exit::Success);
        }
        console.stream(|out| writeln!(out, "heuristic {name} = {}", printable(&formula)))?;
        if formula == "0" {
            let note = format!("No prices were found that raise h above 0. {OTHERS}");
            console.note([Tone::Faint.of(note)]);
        }
        Ok(Exit::Success)
    }
}
