//! The surface that views draw on. Nothing drawn through it can leave its area or the screen.

use std::any::Any;
use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::{Scroll, fit};
use crate::explain::{Phrase, Table, Tone, ascii};
use crate::tui::theme::style_of;

pub(super) const THUMB: &str = "┃";

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    /// The views under the one being drawn.
    below: Vec<&'a dyn Any>,
    is_ascii: bool,
    /// How much of `spoken` is the narration and what came before it. The panes follow.
    narration: Option<usize>,
    /// Where text is being typed.
    pub cursor: Option<Position>,
    pub keyboard: Keyboard,
    /// Whether a drag draws, in place of scrolling or selecting.
    pub takes_drags: bool,
    /// What the view on top says in sentences, for a screen reader to announce.
    pub spoken: Vec<Phrase>,
    pub(super) selection: Option<Phrase>,
}

/// What a touch screen should bring up.
#[derive(Clone, Copy, Default, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Keyboard {
    #[default]
    None,
    Text,
    Number,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, is_ascii: bool) -> Self {
        Self {
            buffer,
            below: Vec::new(),
            is_ascii,
            narration: None,
            cursor: None,
            keyboard: Keyboard::None,
            takes_drags: false,
            spoken: Vec::new(),
            selection: None,
        }
    }

    /// The nearest `V` under this view, for a view that shows another's state.
    pub fn below<V: Any>(&self) -> Option<&'a V> {
        self.below.iter().rev().find_map(|view| view.downcast_ref())
    }

    /// Forgets what the view below has asked of the host.
    pub fn begin_layer(&mut self, below: Vec<&'a dyn Any>) {
        (self.cursor, self.keyboard, self.spoken, self.narration) = Default::default();
        (self.below, self.selection, self.takes_drags) = (below, None, false);
    }

    /// The narration, or else all the sentences, and then the selected row.
    pub fn announcement(&self) -> Phrase {
        let sentences = &self.spoken[..self.narration.unwrap_or(self.spoken.len())];
        Phrase::join(sentences.iter().chain(&self.selection).cloned(), " ")
    }

    pub fn is_ascii(&self) -> bool {
        self.is_ascii
    }

    /// The phrase as it will be written, which under `--ascii` may differ in width.
    pub fn spell(&self, phrase: &Phrase) -> Phrase {
        if self.is_ascii { phrase.in_ascii() } else { phrase.clone() }
    }

    /// The phrase as it will be written, cut to a width.
    pub fn fitted(&self, phrase: &Phrase, width: usize) -> Phrase {
        fit::truncate(&self.spell(phrase), width)
    }

    /// Writes on the first row of `area`, and cuts what does not fit.
    pub fn text(&mut self, area: Rect, phrase: &Phrase) {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return;
        }
        let mut x = area.x;
        for (tone, text) in self.fitted(phrase, area.width.into()).parts() {
            x = self
                .buffer
                .set_stringn(x, area.y, text, (area.right() - x).into(), style_of(tone))
                .0;
        }
    }

    /// Writes against the right edge, and returns the room that is left.
    pub fn text_right(&mut self, area: Rect, phrase: &Phrase) -> Rect {
        let width = self.spell(phrase).width().min(area.width.into()) as u16;
        self.text(Rect { x: area.right() - width, width, ..area }, phrase);
        Rect { width: (area.width - width).saturating_sub(1), ..area }
    }

    /// One phrase to a row.
    pub fn lines(&mut self, area: Rect, lines: &[Phrase]) {
        area.rows().zip(lines).for_each(|(row, line)| self.text(row, line));
    }

    pub fn wrap(&self, paragraphs: &[Phrase], width: u16) -> Vec<Phrase> {
        paragraphs.iter().flat_map(|p| fit::wrap(&self.spell(p), width.into())).collect()
    }

    /// A table as lines. Its widest columns of text are wrapped, as far as there is room for that.
    pub fn wrap_table(&self, table: &Table, width: u16) -> Vec<Phrase> {
        const NARROWEST: usize = 14;
        let mut table = table.clone();
        table.rows.iter_mut().flatten().for_each(|cell| *cell = self.spell(cell));
        table
            .headings
            .iter_mut()
            .for_each(|it| it.title = self.spell(&it.title).toned(Tone::Faint));
        let natural = table.widths();
        let fits = |most: &usize| {
            natural.iter().map(|it| it.min(most) + 2).sum::<usize>() <= usize::from(width) + 2
        };
        let most = (NARROWEST..=width.into()).rfind(fits).unwrap_or(NARROWEST);
        let titles: Vec<_> = table.headings.iter().map(|it| it.title.clone()).collect();
        let unfold = |row: &Vec<Phrase>| {
            let cells: Vec<_> = row.iter().map(|cell| fit::wrap(cell, most)).collect();
            let height = cells.iter().map(Vec::len).max().unwrap_or(0);
            let line =
                move |at| cells.iter().map(|it| it.get(at).cloned().unwrap_or_default()).collect();
            (0..height).map(line)
        };
        let titles = Some(&titles).filter(|titles| !titles.iter().all(Phrase::is_empty));
        table.rows = titles.into_iter().chain(&table.rows).flat_map(unfold).collect();
        table.headings.iter_mut().for_each(|it| it.title = Phrase::default());
        table.lines()
    }

    pub fn paragraphs(&mut self, area: Rect, paragraphs: &[Phrase]) {
        self.spoken.extend_from_slice(paragraphs);
        self.lines(area, &fit::cut_lines(self.wrap(paragraphs, area.width), area.height.into()));
    }

    /// Writes along the bottom, and returns the room above. It takes two rows even for less, so
    /// that the panes do not jump from step to step, and up to half of them for more.
    pub fn narration(&mut self, area: Rect, paragraphs: &[Phrase]) -> Rect {
        let needed = self.wrap(paragraphs, area.width.saturating_sub(2)).len();
        let most = if area.height < 14 { 1 } else { area.height / 2 };
        let height = needed.max(2).min(most.min(area.height).into()) as u16;
        let bar = Rect { y: area.bottom() - height, height, ..area };
        self.paragraphs(bar.inner(Margin::new(1, 0)), paragraphs);
        self.narration = Some(self.spoken.len());
        Rect { height: area.height - height, ..area }
    }

    /// Lines that scroll when there are more than fit.
    pub fn scrolled(&mut self, area: Rect, scroll: &Scroll, lines: &[Phrase]) {
        let top = scroll.show_text(area, lines.len());
        self.lines(area, &lines[top..]);
        self.scrollbar(area, top..top + usize::from(area.height), lines.len());
    }

    /// Marks the visible share on the border to the right of a pane's inside.
    pub(super) fn scrollbar(&mut self, area: Rect, visible: Range<usize>, len: usize) {
        let height = usize::from(area.height);
        if len <= visible.len() || area.is_empty() {
            return;
        }
        let thumb = (height * visible.len() / len).max(1);
        let start = (visible.start * (height - thumb)).div_ceil(len - visible.len());
        for row in area.rows().skip(start).take(thumb) {
            let cell = Rect { x: area.right() + 1, width: 1, ..row };
            self.text(cell, &Tone::Faint.of(THUMB));
        }
    }

    pub(super) fn is_scrollbar(&self, at: Position) -> bool {
        self.buffer.cell(at).is_some_and(|cell| [THUMB, &ascii(THUMB)].contains(&cell.symbol()))
    }

    /// Restyles what is already there, with a `Chrome` or a `Tone`.
    pub fn shade(&mut self, area: Rect, style: impl Into<Style>) {
        self.buffer.set_style(area, style);
    }

    /// Draws one of ratatui's own widgets.
    pub fn widget(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }
}
