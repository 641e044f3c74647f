//! Cutting and wrapping by terminal cells.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::explain::{Phrase, Tone};

/// The phrase, or as much of it as leaves room for an ellipsis.
pub fn truncate(phrase: &Phrase, width: usize) -> Phrase {
    match width {
        _ if phrase.width() <= width => phrase.clone(),
        0 => Phrase::default(),
        _ => {
            let mut used = 0;
            let fitting = glyphs(phrase).take_while(|glyph| {
                used += glyph.1.width();
                used < width
            });
            gather(&Vec::from_iter(fitting)) + Tone::Faint.of("…")
        }
    }
}

/// Breaks at spaces where it can, but never inside a number such as `7 000`.
pub fn wrap(phrase: &Phrase, width: usize) -> Vec<Phrase> {
    if phrase.width() <= width {
        return vec![phrase.clone()];
    }
    let glyphs: Vec<_> = glyphs(phrase).collect();
    let is_digit = |at: usize| glyphs.get(at).is_some_and(|g| g.1.as_bytes()[0].is_ascii_digit());
    let may_break = |&at: &usize| glyphs[at].1 == " " && !(is_digit(at - 1) && is_digit(at + 1));
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < glyphs.len() {
        let mut used = 0;
        let overflow = (start..glyphs.len()).find(|&at| {
            used += glyphs[at].1.width();
            used > width && at > start
        });
        let (end, next) = match overflow {
            None => (glyphs.len(), glyphs.len()),
            Some(limit) => {
                (start + 1..=limit).rfind(may_break).map_or((limit, limit), |at| (at, at + 1))
            }
        };
        lines.push(gather(&glyphs[start..end]));
        start = next;
    }
    lines
}

/// At most so many lines, with an ellipsis if there were more.
pub fn cut_lines(mut lines: Vec<Phrase>, most: usize) -> Vec<Phrase> {
    if lines.len() > most {
        lines.truncate(most);
        let last = lines.pop().map(|last| last + Tone::Faint.of(" …"));
        lines.extend(last);
    }
    lines
}

/// Wraps `text` after `start`, with its later lines indented.
pub fn hang(start: Phrase, text: &Phrase, indent: usize, width: usize) -> Vec<Phrase> {
    let first =
        wrap(text, width.saturating_sub(start.width())).into_iter().next().unwrap_or_default();
    let rest = glyphs(text).skip(glyphs(&first).count()).skip_while(|glyph| glyph.1 == " ");
    let (rest, indent) = (gather(&Vec::from_iter(rest)), indent.min(width * 2 / 3));
    let rest = wrap(&rest, width - indent).into_iter().filter(|line| !line.is_empty());
    let later = rest.map(|line| Phrase::from(" ".repeat(indent)) + line);
    std::iter::once(start + first).chain(later).collect()
}

/// As many items to a line as fit. `in_columns` lines them up, which takes more lines.
pub fn flow(items: Vec<Phrase>, width: u16, in_columns: bool) -> Vec<Phrase> {
    let widest = if in_columns { items.iter().map(Phrase::width).max().unwrap_or(0) } else { 0 };
    let mut lines: Vec<Phrase> = Vec::new();
    for item in items.into_iter().map(|item| item.padded(widest)) {
        match lines.pop_if(|line| line.width() + 2 + item.width() <= width.into()) {
            Some(line) => lines.push(line + "  " + item),
            None => lines.push(item),
        }
    }
    lines
}

fn glyphs(phrase: &Phrase) -> impl Iterator<Item = (Tone, &str)> {
    phrase.parts().flat_map(|(tone, text)| text.graphemes(true).map(move |glyph| (tone, glyph)))
}

fn gather(glyphs: &[(Tone, &str)]) -> Phrase {
    let runs = glyphs.chunk_by(|a, b| a.0 == b.0);
    let parts = runs.map(|run| run[0].0.of(run.iter().map(|glyph| glyph.1).collect::<String>()));
    parts.fold(Phrase::default(), |all, part| all + part)
}

#[cfg(test)]
mod tests;
