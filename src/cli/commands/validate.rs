//! `validate`: replays a plan file, and names the first step and condition that fail.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Serialize;

use crate::analysis::{Validation, validate};
use crate::cli::arguments::{ResourceArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure};
use crate::explain::Tone;
use crate::limits::{GaveUp, Halt};
use crate::source::Source;
use crate::source::json::plain_number;
use crate::source::text::{number, plural};

#[derive(Args)]
pub struct ValidateCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// The plan: one `(action argument ...)` on each line
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    plan: PathBuf,
    /// Print one JSON report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: ResourceArgs,
}

#[derive(Serialize)]
struct ValidationReport<'a> {
    status: &'static str,
    #[serde(serialize_with = "plain_number")]
    cost: Option<f64>,
    #[serde(serialize_with = "plain_number")]
    metric: Option<f64>,
    #[serde(serialize_with = "plain_number")]
    makespan: Option<f64>,
    /// How many steps applied.
    steps: usize,
    /// Counted from 1.
    failed_step: Option<usize>,
    action: Option<&'a str>,
    condition: Option<&'a str>,
    reason: Option<&'a str>,
}

impl ValidateCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let limits = self.limits.limits(console.started);
        let Validation { calls, cost, metric, makespan, flaw, .. } = limits.within(|| {
            let task = self.task.load(console)?;
            let validation = validate(&task, &Source::read(&self.plan)?)?;
            match &validation.undecided {
                Some(name) => Err(Halt::from(GaveUp::Rounding(name.clone()))),
                None => Ok(validation),
            }
        })?;
        let (steps, flaw) = (calls.len(), flaw.as_ref());
        if let Some(flaw) = flaw {
            console.warn(std::slice::from_ref(&flaw.diagnostic));
        }
        let step = flaw.and_then(|flaw| flaw.step.as_ref());
        let reason = flaw.map(|flaw| flaw.diagnostic.message.as_str());
        if self.json {
            console.print_report(ValidationReport {
                status: if flaw.is_some() { "invalid" } else { "valid" },
                cost: flaw.is_none().then_some(cost),
                metric: metric.filter(|_| flaw.is_none()),
                makespan: makespan.filter(|_| flaw.is_none()),
                steps,
                failed_step: step.map(|_| steps + 1),
                action: step.map(|step| step.text()),
                condition: flaw.and_then(|flaw| flaw.condition.as_deref()),
                reason,
            })?;
        } else {
            let metric = metric.filter(|&metric| metric != makespan.unwrap_or(cost));
            let figures = [("makespan", makespan), ("metric", metric)].into_iter();
            let figures =
                figures.filter_map(|(name, it)| Some(format!(", {name} {}", number(it?))));
            let (steps, figures) = (plural(steps, "step"), String::from_iter(figures));
            let valid = format!(": cost {} in {steps}{figures}.", number(cost));
            console.print([match reason {
                Some(reason) => Tone::Bad.of("The plan is invalid") + format!(": {reason}."),
                None => Tone::Good.of("The plan is valid") + valid,
            }])?;
        }
        Ok(if flaw.is_some() { Exit::No } else { Exit::Success })
    }
}
