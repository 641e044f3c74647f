//! Help, written from the tables of bindings.

use super::Reader;
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::tui::shell::Hint;

pub fn help(own: &[Hint], global: &[Hint], legend: &[(&str, &str)]) -> Reader {
    let key = |hint: &Hint| {
        vec![Tone::Accent.of(hint.keys().collect::<Vec<_>>().join(" ")), hint.help.into()]
    };
    let is_free = |hint: &&Hint| !own.iter().any(|taken| taken.keys().eq(hint.keys()));
    let mut rows: Vec<_> = own.iter().map(key).collect();
    rows.push(Vec::new());
    rows.extend(global.iter().filter(is_free).map(key));
    if !legend.is_empty() {
        rows.push(Vec::new());
    }
    rows.extend(
        legend.iter().map(|(mark, meaning)| vec![Tone::Strong.of(mark), Phrase::from(meaning)]),
    );
    Reader::new("Help", Table { headings: vec![Heading::left(""); 2], rows }.lines())
}
