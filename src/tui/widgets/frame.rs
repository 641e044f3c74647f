//! The frames of panes and popups. Neighbouring panes share a border, which saves scarce rows.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Spacing};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType, Clear};

use super::Canvas;
use super::canvas::THUMB;
use crate::explain::{Phrase, Tone};
use crate::tui::theme::{Chrome, style_of};

#[derive(Default)]
pub struct Frame {
    title: Phrase,
    /// Shown at the right of the title, if there is room.
    note: Phrase,
    is_focused: bool,
}

impl Frame {
    pub fn new(title: impl Into<Phrase>) -> Self {
        Self { title: title.into().plain_as(Tone::Accent), ..Self::default() }
    }

    pub fn note(self, note: impl Into<Phrase>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn focused(self, is_focused: bool) -> Self {
        Self { is_focused, ..self }
    }
}

/// Splits an area into panes, one above another. Draw them from the top.
pub fn rows<const N: usize>(area: Rect, heights: [Constraint; N]) -> [Rect; N] {
    Layout::vertical(heights).spacing(Spacing::Overlap(1)).areas(area)
}

/// Splits an area into panes, side by side.
pub fn columns<const N: usize>(area: Rect, widths: [Constraint; N]) -> [Rect; N] {
    Layout::horizontal(widths).spacing(Spacing::Overlap(1)).areas(area)
}

/// Whether a screen has no room for panes side by side, as on a phone.
pub fn is_narrow(area: Rect) -> bool {
    area.width < 64
}

/// Splits the whole width of a screen into panes side by side or, if it is narrow, into a stack.
pub fn beside<const N: usize>(area: Rect, widths: [Constraint; N]) -> [Rect; N] {
    if is_narrow(area) { rows(area, [Constraint::Fill(1); N]) } else { columns(area, widths) }
}

impl Canvas<'_> {
    /// Draws a pane's frame, and returns its inside.
    pub fn pane(&mut self, area: Rect, frame: Frame) -> Rect {
        // The left border is shared with a neighbour, whose scrollbar is on it.
        let left = area.rows().map(|row| Rect { width: 1, ..row });
        let thumb: Vec<_> = left.filter(|cell| self.is_scrollbar(cell.as_position())).collect();
        let inside = self.frame(area, frame, Block::bordered().border_style(Chrome::Border));
        thumb.into_iter().for_each(|cell| self.text(cell, &Tone::Faint.of(THUMB)));
        inside
    }

    /// Writes the steps of a loop on the bottom border of some panes, with one of them in brackets.
    /// Returns what is left of the border.
    pub fn loop_strip(
        &mut self,
        panes: Rect,
        steps: impl IntoIterator<Item = (String, bool)>,
    ) -> Rect {
        let Some(border) = panes.rows().next_back().filter(|_| panes.height > 2) else {
            return Rect::ZERO;
        };
        let words = steps.into_iter().map(|(word, is_highlighted)| match is_highlighted {
            true => Tone::Accent.of(format!("[{word}]")),
            false => Tone::Faint.of(word),
        });
        let strip = Phrase::from(" ") + Phrase::join(words, " ▸ ") + " ";
        let border = border.inner(Margin::new(1, 0));
        self.text(border, &strip);
        let used = (self.spell(&strip).width() as u16).min(border.width);
        Rect { x: border.x + used, width: border.width - used, ..border }
    }

    /// Clears and frames the middle of `area`, and returns an inside of at most the given size.
    pub fn popup(&mut self, area: Rect, (width, height): (usize, usize), frame: Frame) -> Rect {
        let length = |wanted: usize, most: u16| Constraint::Length(wanted.min(most.into()) as u16);
        // A sliver of the view below would only look like a stray border.
        let width = if width + 10 > area.width.into() { area.width.into() } else { width };
        let popup = area.centered(length(width + 4, area.width), length(height + 2, area.height));
        self.shade(area, Chrome::Border);
        self.spoken.push(frame.title.clone() + ":");
        // One cell wider, so that no half of a wide glyph is left against the border.
        self.widget(popup.outer(Margin::new(1, 0)).intersection(area), Clear);
        self.frame(popup, frame, Block::bordered().border_style(style_of(Tone::Accent)))
    }

    fn frame(&mut self, area: Rect, frame: Frame, block: Block<'_>) -> Rect {
        self.widget(
            area,
            block.border_type(BorderType::Rounded).merge_borders(MergeStrategy::Fuzzy),
        );
        let edge = Rect { height: area.height.min(1), ..area }.inner(Margin::new(1, 0));
        let padded = |text: Phrase| self.spell(&(Phrase::from(" ") + text + " "));
        let (title, note) = (padded(frame.title), padded(frame.note));
        if title.width() > 2 {
            self.text(edge, &title);
        }
        if frame.is_focused {
            let width = title.width().min(edge.width.into()) as u16;
            self.shade(Rect { width, ..edge }, Chrome::Highlight);
        }
        if note.width() > 2 && title.width() + note.width() < edge.width.into() {
            self.text_right(edge, &note);
        }
        area.inner(Margin::new(2, 1))
    }
}
