//! Strokes of a drawing, as edits of a scenario's text. An edit touches only what it must, so that
//! comments and layout stay. Each gives the new text, or a sentence on why it cannot be made.

mod fill;
mod graph;
mod terrain;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use fill::Fill;
pub use graph::{GraphStroke, has_graph};
pub use terrain::TerrainStroke;

use super::syntax::{self, Line};
use crate::sort::StableSort;
use crate::source::Source;

pub type Edited<T = String> = Result<T, String>;

fn statements(text: &str) -> Edited<Vec<Line>> {
    syntax::layout(&Source::new("", text)).map(|it| it.lines).map_err(|error| error.summary())
}

fn unreadable<E>(_: E) -> String {
    "The text has a form that cannot be drawn on.".into()
}

/// The ranges do not overlap.
fn splice(text: &mut String, mut edits: Vec<(Range<usize>, String)>) {
    edits.stable_sort_by_key(|(range, _)| range.start);
    let (mut new, mut done) = (String::with_capacity(text.len()), 0);
    for (range, with) in edits {
        new.extend([&text[done..range.start], &with]);
        done = range.end;
    }
    *text = new + &text[done..];
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |end| end + 1)
}

/// Adds an entry at the end of a block, on a line of its own if the closing brace has one.
fn append(text: &mut String, block: &Line, entry: &str) {
    let (start, end) = (line_start(text, block.block_end), block.block_end);
    if text[start..end].trim().is_empty() {
        return text.insert_str(start, &format!("{}  {entry}\n", &text[start..end]));
    }
    let before = text[..end].trim_end();
    let joint = if before.ends_with(['{', ';', ',']) { "" } else { ";" };
    text.insert_str(before.len(), &format!("{joint} {entry}"));
}

/// Takes an entry out with a separator beside it, and its line if nothing else is on that.
fn remove(text: &mut String, entry: Range<usize>) {
    let (before, after) = (text[..entry.start].trim_end_matches([' ', '\t']), &text[entry.end..]);
    let after = after.trim_start_matches([' ', '\t']);
    let range = match (before.strip_suffix([',', ';']), after.strip_prefix([',', ';'])) {
        (Some(before), Some(_)) if after.starts_with(';') => before.len()..entry.end,
        (_, Some(rest)) => entry.start..text.len() - rest.trim_start_matches(' ').len(),
        (Some(before), None) => before.len()..entry.end,
        _ if before.ends_with('\n') && after.starts_with('\n') => {
            before.len()..text.len() - after.len() + 1
        }
        _ => entry.start..text.len() - after.len(),
    };
    text.replace_range(range, "");
}
