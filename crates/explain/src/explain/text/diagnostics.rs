//! Diagnostics as styled lines, for standard error and for a pane alike.

use crate::explain::{Phrase, Tone};
use crate::sort::StableSort;
use crate::source::text::plural;
use crate::source::{Diagnostic, Part, Severity};

/// More than this would scroll the first, which matters most, out of sight.
const MOST_SHOWN: usize = 20;

/// Errors first, with a blank line between diagnostics. Excerpts are cut to `width` columns.
pub fn diagnostic_lines(diagnostics: &[Diagnostic], width: usize) -> Vec<Phrase> {
    let mut ordered: Vec<_> = diagnostics.iter().collect();
    ordered.stable_sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
    let mut blocks: Vec<_> = ordered.iter().take(MOST_SHOWN).map(|d| block(d, width)).collect();
    if diagnostics.len() > MOST_SHOWN {
        let rest = plural(diagnostics.len() - MOST_SHOWN, "more message");
        blocks.push(vec![Tone::Faint.of(format!("and {rest}"))]);
    }
    blocks.join(&Phrase::default())
}

fn block(diagnostic: &Diagnostic, width: usize) -> Vec<Phrase> {
    let alarm = if diagnostic.severity == Severity::Error { Tone::Bad } else { Tone::Notice };
    let tone = |(part, line): (Part, String)| {
        let split = |end: char| line.split_at(line.find(end).map_or(0, |at| at + end.len_utf8()));
        let ((margin, rest), tones) = match part {
            Part::Headline => (split(':'), [alarm, Tone::Strong]),
            Part::Help => (split(':'), [Tone::Accent, Tone::Plain]),
            Part::Excerpt if line.trim_start().starts_with('│') => {
                (split('│'), [Tone::Faint, alarm])
            }
            Part::Excerpt if line.contains('│') => (split('│'), [Tone::Faint, Tone::Plain]),
            Part::Excerpt => (("", &line[..]), [Tone::Faint; 2]),
        };
        tones[0].of(margin) + tones[1].of(rest)
    };
    diagnostic.render(width).into_iter().map(tone).collect()
}
