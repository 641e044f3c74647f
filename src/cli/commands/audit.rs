//! `audit`: is this heuristic admissible, and is it consistent?

use clap::Args;
use serde_json::{Value, json};

use crate::analysis::audit::{self, Witness};
use crate::cli::arguments::{LimitArgs, SearchArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::{Phrase, Tone};
use crate::limits::Halt;
use crate::model::{Role, Sort, Task, Variable};
use crate::planner::Caller;
use crate::search::SearchRules;
use crate::sort::StableSort;
use crate::source::Diagnostic;
use crate::source::json::json_number;

#[derive(Args)]
#[command(mut_arg("max_iterations", |flag| flag.help("Check at most this many states")))]
pub struct AuditCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// A heuristic's name, or an expression
    #[arg(short = 'H', long)]
    heuristic: Option<String>,
    /// Print one JSON report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl AuditCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let _memory = self.limits.limits(console.started).cover();
        let request = self.search.request(self.heuristic.as_deref())?;
        let (task, run) = self.limits.limits(console.started).within(|| {
            let task = self.task.load(console)?;
            let ground = searching::ground(&task)?;
            let config = ground.resolve(&request, Caller::Audit)?;
            let run = searching::watched("preparing", "state", || ground.start(config, &mut ()))?;
            Ok::<_, Halt>((task, run))
        })?;
        if run.config.settings.rules != SearchRules::default() || request.settings.buckets {
            let message =
                "the audit tests h itself, on exact states, so search options do not matter";
            console.warn(&[Diagnostic::warning(message)]);
        }
        let label = run.reported_label().to_owned();
        let limits = self.limits.limits(console.started).remaining();
        let work = || audit::audit(run, task.start(), limits, drop);
        let found = searching::watched("auditing", "state", work)?;
        if self.json {
            console.warn(&Vec::from_iter(found.caution().map(Diagnostic::warning)));
            console.print_report(json!({
                "status": "audited",
                "heuristic": label,
                "admissible": found.admissible(),
                "consistent": found.consistent(),
                "states_checked": found.states_checked,
                "witness": found.witness().map(|witness| witness_json(&task, witness)),
                "consistency_witness": found.inconsistency.as_ref().map(|w| witness_json(&task, w)),
            }))?;
        } else {
            print(&found, console)?;
        }
        Ok(if found.admissible() == Some(false) { Exit::No } else { Exit::Success })
    }
}

fn print(found: &audit::Audit, console: &Console) -> Result<(), Failure> {
    let title = Phrase::from("Audit of ") + Tone::Strong.of(&found.heuristic);
    let verdicts = [title, found.on_admissibility(), found.on_consistency()];
    console.print(verdicts.into_iter().chain(found.remarks()))?;
    for (kind, witness) in found.witnesses() {
        console
            .print([Phrase::default(), Tone::Strong.of(kind) + ". " + witness.sentence.clone()])?;
        console.print_table(witness.table.clone())?;
    }
    Ok(())
}

fn witness_json(task: &Task, witness: &Witness) -> Value {
    json!({
        "kind": if witness.ends_at_goal { "overestimate" } else { "inconsistency" },
        "state": state_json(task, witness),
        "path": task.plan_lines(witness.path()),
        "h": json_number(witness.h()),
        "steps": task.plan_lines(witness.steps()),
        "cost": json_number(witness.cost),
        "next_h": json_number(witness.next_h()),
    })
}

/// The variables that some action writes, in the flat form that `--state` reads.
fn state_json(task: &Task, witness: &Witness) -> Value {
    let (world, changing) = (&witness.world, task.changing_symbols());
    let mut variables: Vec<&Variable> =
        world.iter().chain(task.initial.iter()).map(|(v, _)| v).collect();
    variables.retain(|v| changing[v.symbol] && task.symbols[v.symbol].role != Role::Derived);
    variables.stable_sort();
    let entry = |variable: &Variable| {
        let value = task.value_of(world, variable);
        let value = match task.symbols[variable.symbol].sort {
            Sort::Truth => (value == 1.0).into(),
            Sort::Number => json_number(value),
            sort => task.show_value(Some(sort), value).into(),
        };
        (task.show_variable(variable), value)
    };
    variables.into_iter().map(entry).collect()
}
