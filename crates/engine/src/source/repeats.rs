//! One message for a habit, however many lines show it.

use super::Diagnostic;

const MOST_LINES_NAMED: usize = 5;

/// Diagnostics, of which those that say the same about one file are kept as the first.
#[derive(Debug, Default)]
pub struct Folded(Vec<(Diagnostic, Vec<usize>)>);

impl Folded {
    /// A new one is dropped if there are `most` already.
    pub fn add(&mut self, new: Diagnostic, most: usize) {
        let file = |it: &Diagnostic| it.span.as_ref().map(|span| span.source.name.clone());
        let is_same = |old: &Diagnostic| {
            (&old.message, &old.help) == (&new.message, &new.help) && file(old) == file(&new)
        };
        let has_room = self.0.len() < most;
        match self.0.iter_mut().find(|(old, _)| is_same(old)) {
            Some((_, lines)) => lines.extend(new.span.map(|span| span.line())),
            None if has_room => self.0.push((new, Vec::new())),
            None => {}
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extract(&mut self, test: impl Fn(&Diagnostic) -> bool) -> Vec<Diagnostic> {
        Self(self.0.extract_if(.., |(it, _)| test(it)).collect()).into_vec()
    }

    /// The help of each names the other lines that have it.
    pub fn into_vec(self) -> Vec<Diagnostic> {
        let finish = |(first, mut lines): (Diagnostic, Vec<usize>)| {
            lines.retain(|&line| first.span.as_ref().is_none_or(|span| span.line() != line));
            lines.sort_unstable();
            lines.dedup();
            let mut named: Vec<_> =
                lines.iter().take(MOST_LINES_NAMED).map(usize::to_string).collect();
            named.extend(
                (lines.len() > named.len()).then(|| format!("{} more", lines.len() - named.len())),
            );
            let others = match named.split_last() {
                None => return first,
                Some((only, [])) => format!("line {only}"),
                Some((last, rest)) => format!("lines {} and {last}", rest.join(", ")),
            };
            let help = first.help.as_ref().map(|help| format!("{help} (also on {others})"));
            first.with_help(help.unwrap_or_else(|| format!("also on {others}")))
        };
        self.0.into_iter().map(finish).collect()
    }
}
