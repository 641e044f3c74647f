//! Help, written from the tables of bindings.

use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};

use super::reading_bindings;
use crate::explain::{Phrase, Table, Tone};
use crate::tui::shell::{Context, Hint, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll};

const WIDEST: u16 = 74;
const GUTTER: u16 = 3;

pub struct Help {
    table: Table,
    scroll: Scroll,
}

impl Help {
    pub fn new(own: &[Hint], global: &[Hint], legend: &[(&str, &str)]) -> Self {
        let global: Vec<_> = global.iter().filter(|it| !it.is_shadowed_by(own)).copied().collect();
        let marks =
            legend.iter().map(|(mark, meaning)| vec![Tone::Strong.of(mark), meaning.into()]);
        let mut all = rows(own);
        all.extend(heading("Anywhere").into_iter().chain(rows(&global)));
        all.extend(heading("Marks").into_iter().filter(|_| !legend.is_empty()).chain(marks));
        let table = Table::plain(all.into_iter().skip_while(Vec::is_empty));
        Self { table, scroll: Scroll::default() }
    }
}

fn heading(title: &str) -> [Vec<Phrase>; 2] {
    [Vec::new(), vec![Phrase::default(), Tone::Notice.of(title)]]
}

fn rows(hints: &[Hint]) -> Vec<Vec<Phrase>> {
    let keys = |hint: &Hint| Tone::Accent.of(hint.key_list());
    let rows = |group: &[Hint]| {
        let keys = match group {
            [first, _, .., last] => keys(first) + Tone::Faint.of(" to ") + keys(last),
            _ => Phrase::join(group.iter().map(keys), " / "),
        };
        let row = vec![keys, group[0].group.unwrap_or(group[0].name).into()];
        group[0].section.into_iter().flat_map(heading).chain([row])
    };
    hints.chunk_by(|a, b| a.group.is_some() && a.group == b.group).flat_map(rows).collect()
}

impl View for Help {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        let mut table = reading_bindings("more", "Esc Enter ?");
        let page = |help: &mut Self, _: &mut Context<'_>| help.scroll(Motion::Pages(1));
        table.insert(table.len() - 1, KeyBinding::new("Space", "read on", page));
        table
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    /// In two columns, if that shows it all at once.
    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let room = area.width.saturating_sub(4);
        let lines = canvas.wrap_table(&self.table, room.min(WIDEST + 2));
        let width = (room.saturating_sub(GUTTER) / 2).min(WIDEST);
        let narrow = canvas.wrap_table(&self.table, width);
        let (half, height) = (narrow.len().div_ceil(2), usize::from(area.height.saturating_sub(2)));
        if lines.len() > height && half <= height && width >= 50 {
            let inside =
                canvas.popup(area, ((2 * width + GUTTER).into(), half), Frame::new("Help"));
            let [left, right] = Layout::horizontal([Fill(1); 2]).spacing(GUTTER).areas(inside);
            canvas.lines(left, &narrow[..half]);
            return canvas.lines(right, &narrow[half..]);
        }
        let width = lines.iter().map(Phrase::width).max().unwrap_or(0);
        let inside = canvas.popup(area, (width, lines.len()), Frame::new("Help"));
        canvas.scrolled(inside, &self.scroll, &lines);
    }
}
