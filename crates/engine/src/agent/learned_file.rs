//! What an agent has learned, as a JSON file.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::mind::{LearnedStats, PredictionErrors, Timing};
use crate::model::Task;
use crate::source::{self, Diagnostic, Error, Source};

/// The most that a run which is killed can lose of what it has learned.
pub const SAVE_EVERY: Duration = Duration::from_secs(2);

const FORMAT: u64 = 1;
const WAY_OUT: &str = "it was left as it is; name another file, or delete this one to start afresh";
/// No real run comes near this, and sums of such figures stay finite.
const MAX_SECONDS: f64 = 1e15;

/// The one field that every version of the format has.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct FormatHeader {
    format: u64,
}

/// An unknown field is refused, since saving would lose it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u64,
    scenario: String,
    actions: BTreeMap<String, Timing>,
    variables: BTreeMap<String, PredictionErrors>,
}

/// Identifies the scenario: by its title, which survives a copy or a move, or else its file's name.
fn identity(task: &Task) -> String {
    let file = task.sources.first().and_then(|source| Path::new(&source.name).file_stem());
    match &task.presentation.title[..] {
        "" => file.unwrap_or_default().to_string_lossy().into(),
        title => title.into(),
    }
}

/// A file that is not there yet holds nothing.
pub fn load(path: &Path, task: &Task) -> Result<LearnedStats, Error> {
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(LearnedStats::default());
    }
    let source = Source::read(path)?;
    let refuse = |why: String, help| {
        Err(Diagnostic::error(format!("`{}` {why}", source.name)).with_help(help).into())
    };
    match parse::<FormatHeader>(&source)?.format {
        FORMAT => {}
        0 => return refuse("is damaged: there is no format 0".into(), WAY_OUT),
        newer => {
            let help = "it was left as it is; update goapscope, or name another file";
            return refuse(format!("is in format {newer}, from a newer version"), help);
        }
    }
    let Stored { scenario, actions, variables, .. } = parse(&source)?;
    let ours = identity(task);
    if scenario != ours {
        let why = format!("was learned in another scenario: \"{scenario}\", not \"{ours}\"");
        let help =
            "it was left as it is; name another file or, after a renaming, edit its \"scenario\"";
        return refuse(why, help);
    }
    let is_sound = |t: &Timing| {
        t.ema.abs() <= MAX_SECONDS && (0.0..=MAX_SECONDS).contains(&t.calibration_mean)
    };
    let unsound = actions.iter().filter(|(_, timing)| !is_sound(timing)).map(|(name, _)| name);
    let negative =
        variables.iter().filter(|(_, seen)| seen.sum_of_squares < 0.0).map(|(name, _)| name);
    if let Some(name) = unsound.chain(negative).next() {
        return refuse(format!("is damaged: the figures for `{name}` are impossible"), WAY_OUT);
    }
    Ok(LearnedStats { actions, variables })
}

fn parse<T: DeserializeOwned>(source: &Arc<Source>) -> Result<T, Diagnostic> {
    serde_json::from_str(&source.text).map_err(|fault| {
        let (span, what) = source.json_fault(&fault);
        let message = format!("`{}` is damaged, or not a learned file: {what}", source.name);
        span.error(message).with_help(WAY_OUT)
    })
}

/// A failure leaves the old file whole.
pub fn save(path: &Path, task: &Task, knowledge: &LearnedStats) -> Result<(), Error> {
    let LearnedStats { actions, variables } = knowledge.clone();
    let stored = Stored { format: FORMAT, scenario: identity(task), actions, variables };
    Ok(source::save(path, |out| {
        serde_json::to_writer_pretty(&mut *out, &stored)?;
        writeln!(out)
    })?)
}
