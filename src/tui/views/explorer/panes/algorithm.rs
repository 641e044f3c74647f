//! The algorithm in a few lines, with the one that ran last highlighted.

use super::{Explorer, PaneArea};
use crate::explain::Tone;
use crate::tui::views::explorer::algorithm::AlgorithmLine;
use crate::tui::views::explorer::pseudocode;
use crate::tui::widgets::TableRows;

pub fn draw(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let (view_model, lit) = (&explorer.view_model, explorer.current_line());
    let note = (place.slot.panes.len() < 2).then(|| Tone::Faint.of("keys . and , step by line"));
    let inside = place.frame(view_model.rules().to_string(), note);
    let mut code = vec![
        (lit.is_none(), pseudocode::opening(view_model.rules())),
        (false, "while the open list is not empty:".into()),
    ];
    for line in AlgorithmLine::all(view_model.rules()) {
        let texts = pseudocode::of(line, view_model).into_iter();
        code.extend(texts.map(|text| (lit == Some(line), format!("  {text}"))));
    }
    let row = |(is_highlighted, text): &(bool, String)| match is_highlighted {
        true => vec![Tone::Accent.of("▶"), Tone::Accent.of(text)],
        false => vec![" ".into(), text.into()],
    };
    let rows =
        TableRows::new(code.len()).following(code.iter().rposition(|line| line.0).unwrap_or(0));
    place.canvas.list(inside, place.scroll, rows, |index| row(&code[index]));
}
