//! Text to read, which wraps and scrolls.

use ratatui::layout::Rect;

use crate::explain::Phrase;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, hang};

/// Longer lines are tiring to read.
pub const WIDEST_TEXT: usize = 100;

pub struct TextPopup {
    title: String,
    paragraphs: Vec<Phrase>,
    scroll: Scroll,
}

impl TextPopup {
    pub fn new(title: impl Into<String>, paragraphs: Vec<Phrase>) -> Self {
        Self { title: title.into(), paragraphs, scroll: Scroll::default() }
    }
}

/// The keys of a popup that is only read: `footer` names the scrolling, and `closing` keys close it.
pub fn reading_bindings<V: View>(
    footer: &'static str,
    closing: &'static str,
) -> Vec<KeyBinding<V>> {
    let mut table = scroll_bindings();
    table[0].hint.footer = Some(footer);
    table.push(KeyBinding::new(closing, "close", |_, cx| cx.close()).footer("close"));
    table
}

impl View for TextPopup {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        reading_bindings("scroll", "Esc Enter ?")
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let widths = self.paragraphs.iter().map(|paragraph| canvas.spell(paragraph).width());
        let room = WIDEST_TEXT.min(area.width.saturating_sub(4).into());
        let width = widths.fold(self.title.len(), usize::max).min(room);
        let lines: Vec<_> = self
            .paragraphs
            .iter()
            .flat_map(|text| wrap_indented(&canvas.spell(text), width))
            .collect();
        let inside = canvas.popup(area, (width, lines.len()), Frame::new(&self.title));
        canvas.scrolled(inside, &self.scroll, &lines);
    }
}

/// Wraps a paragraph. If it is indented, its later lines go further in than its first.
pub fn wrap_indented(paragraph: &Phrase, width: usize) -> Vec<Phrase> {
    let spaces = paragraph.to_string().find(|c| c != ' ').unwrap_or(0);
    hang(Phrase::default(), paragraph, if spaces > 0 { spaces + 2 } else { 0 }, width)
}
