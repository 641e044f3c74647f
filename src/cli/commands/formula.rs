//! `formula`: the bound that `potential` derives, as a line for a scenario.

use clap::Args;
use serde_json::json;

use crate::cli::arguments::{ResourceArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::Tone;
use crate::limits::Halt;
use crate::source::text::printable;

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
        let (name, formula) = self.limits.limits(console.started).within(|| {
            let ground_task = searching::ground(&self.task.load(console)?)?;
            let formula =
                searching::watched("deriving", "state", || ground_task.derived_formula())?;
            let mut names =
                (1..).map(|n| if n == 1 { "derived".into() } else { format!("derived{n}") });
            let name = names.find(|name: &String| !ground_task.hides(name)).unwrap_or_default();
            Ok::<_, Halt>((name, formula))
        })?;
        if self.json {
            console.print_report(json!({"status": "ok", "formula": formula}))?;
            return Ok(Exit::Success);
        }
        console.stream(|out| writeln!(out, "heuristic {name} = {}", printable(&formula)))?;
        if formula == "0" {
            console.note([Tone::Faint
                .of("No prices raise h above 0 on this task. Try `-H pdb` or `-H lmcut`.")]);
        }
        Ok(Exit::Success)
    }
}
