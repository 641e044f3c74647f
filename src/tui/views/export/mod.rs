//! The keys that export a search, or a comparison's table, to a file.

mod plan;
mod trace;

use std::io;
use std::path::Path;

use clap::ValueEnum;

pub use trace::Export;

use super::comparison::ComparisonView;
use super::explorer::{Explorer, working_items};
use crate::explain::{Phrase, Tone, results_table, verdict};
use crate::export::TableFormat;
use crate::export::trace::TraceFormat;
use crate::limits::{self, Limit, Limits};
use crate::planner::Termination;
use crate::source::text::plural;
use crate::tui::platform::files;
use crate::tui::playback::Plays;
use crate::tui::popups::{Menu, MenuItem, Prompt};
use crate::tui::session::{Tunes, prepare};
use crate::tui::shell::{Context, KeyBinding};

/// A search may never end, and its trace would fill the disk.
const MOST_UNSEEN_ITERATIONS: u64 = 200_000;

pub fn trace_binding() -> KeyBinding<Explorer> {
    let help = "export: save or download the plan, or the search as a worksheet, its answer key, slides, DOT, CSV, JSON";
    KeyBinding::new("x", help, ask_for_trace).footer("export")
}

pub fn table_binding() -> KeyBinding<ComparisonView> {
    KeyBinding::new("x", "export the table as CSV or Markdown", ask_for_table).footer("export")
}

/// The name and the help that the command line has for a format.
fn cells(format: impl ValueEnum) -> Vec<Phrase> {
    let Some(value) = format.to_possible_value() else { return Vec::new() };
    let help = value.get_help().map(ToString::to_string).unwrap_or_default();
    vec![Tone::Strong.of(value.get_name()), help.into()]
}

/// Exports up to the iteration on screen or, before the first step, the whole search.
fn ask_for_trace(explorer: &mut Explorer, cx: &mut Context<'_>) {
    explorer.interrupt();
    let (title, iterations) = match explorer.position() {
        0 => ("Export the whole search".into(), None),
        shown => (format!("Export the search up to iteration {shown}"), Some(shown as u64)),
    };
    let choices = TraceFormat::value_variants().iter().map(|&format| {
        MenuItem::new(cells(format), move |_: &mut Explorer, cx| {
            cx.open(Prompt::for_file("Export to", &format.suffix()[1..], move |name, cx| {
                cx.with_below(|explorer, cx| save_trace(explorer, format, iterations, name, cx));
                Ok(())
            }));
        })
    });
    let cells =
        [Tone::Strong.of("plan"), "Its steps, as `validate` and other planners read them".into()];
    let items = [MenuItem::new(cells, plan::export)].into_iter().chain(choices);
    cx.open(Menu::new(title, items.chain(working_items(Explorer::working)).collect()));
}

/// The engine is deterministic, so running it again gives the search on screen.
fn save_trace(
    explorer: &mut Explorer,
    format: TraceFormat,
    iterations: Option<u64>,
    name: &str,
    cx: &mut Context<'_>,
) {
    let (mut setup, config) = (explorer.setup.clone(), explorer.config().clone());
    let unseen = (format != TraceFormat::Slides).then_some(MOST_UNSEEN_ITERATIONS);
    setup.flags.limits =
        Limits { iterations: iterations.or(unseen), ..setup.flags.limits.untimed() };
    let (limits, look, name) = (setup.flags.limits, cx.look, name.to_owned());
    let work = move || {
        let (mut export, mut is_cut) = (Export::new(setup, &config.again(), format, look)?, false);
        files::save(Path::new(&name), |out| {
            is_cut = matches!(
                export.write(&limits, out)?,
                Termination::Limit(Limit::Iterations(_) | Limit::Memory(_))
            );
            if limits::poll().is_err() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
        })?;
        let count = plural(export.run().search.counters().iterations as usize, "iteration");
        Ok(format!("Saved {}{count} to {name}", if is_cut { "the first " } else { "" }))
    };
    prepare(cx, "Exporting", work, |message, cx| cx.notify(Tone::Good.of(message)));
}

fn ask_for_table(comparison: &mut ComparisonView, cx: &mut Context<'_>) {
    let Some(standings) = comparison.standings() else {
        return cx.notify("The race is not over. Press End, and then export it.");
    };
    let choices =
        [(TableFormat::Csv, "csv"), (TableFormat::Markdown, "md")].map(|(format, extension)| {
            let (table, notes) = (results_table(&standings), verdict(&standings));
            MenuItem::new(cells(format), move |_: &mut ComparisonView, cx| {
                cx.open(Prompt::save_as("Export to", extension, move |out| {
                    format.write(&table, &notes, out)
                }));
            })
        });
    cx.open(Menu::new("Export the comparison", choices.into()));
}

#[cfg(test)]
mod tests;
