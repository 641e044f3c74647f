//! A screen's first row.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::{Canvas, fit};
use crate::explain::{Phrase, Tone};
use crate::source::text::number;

/// A title cut shorter than this is no longer recognised.
const SHORTEST_TITLE: usize = 20;

impl Canvas<'_> {
    /// At the left, a title and remarks. At the right, `clock` and as many of the
    /// `figures` as there is room for. Returns the rest of `area`.
    pub fn header(
        &mut self,
        area: Rect,
        title: &str,
        remarks: Vec<Phrase>,
        clock: Phrase,
        figures: Vec<Phrase>,
    ) -> Rect {
        let [row, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let area = row.inner(Margin::new(1, 0));
        let dotted = |phrase: Phrase| self.spell(&(Tone::Faint.of(" · ") + phrase));
        let remarks = remarks.into_iter().filter(|remark| !remark.is_empty());
        let remarks = remarks.map(dotted).fold(Phrase::default(), |all, remark| all + remark);
        let (title, width) = (self.spell(&Tone::Accent.of(title)), usize::from(area.width));
        let room =
            width.saturating_sub(title.width().min(SHORTEST_TITLE + 8) + remarks.width() + 2);
        let mut right = self.spell(&clock);
        for figure in figures.into_iter().map(dotted) {
            if right.width() + figure.width() > room {
                break;
            }
            right = right + figure;
        }
        let left = self.text_right(area, &right);
        let title_room = usize::from(left.width).saturating_sub(remarks.width() + 1);
        self.text(left, &(fit::truncate(&title, title_room.max(SHORTEST_TITLE / 2)) + remarks));
        body
    }
}

/// How far a run has come, as in "Iteration 1 200".
pub fn progress(unit: &str, count: u64) -> Phrase {
    Tone::Strong.of(format!("{unit} {}", number(count as f64)))
}

/// As in "expanded 1 200".
pub fn counter(name: &str, count: u64) -> Phrase {
    Tone::Faint.of(format!("{name} ")) + number(count as f64)
}
