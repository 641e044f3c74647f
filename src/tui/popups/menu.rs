//! A menu: pick one of a list.

use ratatui::layout::{Position, Rect};

use crate::explain::{Phrase, Table, Tone};
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, TableRows};

pub struct MenuItem {
    cells: Vec<Phrase>,
    is_current: bool,
    choose: Box<dyn FnOnce(&mut Context<'_>)>,
}

impl MenuItem {
    /// A row of the list, and what choosing it does to the `V` below.
    pub fn new<V: View>(
        cells: impl IntoIterator<Item = Phrase>,
        choose: impl FnOnce(&mut V, &mut Context<'_>) + 'static,
    ) -> Self {
        let choose = Box::new(|cx: &mut Context<'_>| cx.with_below(choose).unwrap_or_default());
        Self { cells: cells.into_iter().collect(), is_current: false, choose }
    }

    /// Marks the choice now in force. The list opens on it.
    pub fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }
}

pub struct Menu {
    title: String,
    choices: Vec<MenuItem>,
    width: usize,
    scroll: Scroll,
}

impl Menu {
    pub fn new(title: impl Into<String>, choices: Vec<MenuItem>) -> Self {
        let title = title.into();
        let scroll = Scroll::at(choices.iter().position(|choice| choice.is_current).unwrap_or(0));
        let width = table(&choices).widths().iter().map(|width| width + 2).sum::<usize>();
        Self { width: width.max(title.len()), title, choices, scroll }
    }

    fn choose(&mut self, cx: &mut Context<'_>) {
        cx.close();
        if let Some(row) = self.scroll.selected().filter(|&row| row < self.choices.len()) {
            (self.choices.swap_remove(row).choose)(cx);
        }
    }
}

fn table(choices: &[MenuItem]) -> Table {
    let row = |choice: &MenuItem| {
        let mark = Tone::Accent.of(if choice.is_current { "●" } else { " " });
        std::iter::once(mark).chain(choice.cells.iter().cloned()).collect()
    };
    Table::plain(choices.iter().map(row))
}

impl View for Menu {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        let mut table = vec![
            KeyBinding::new("Enter Space", "choose", Self::choose).footer("choose"),
            KeyBinding::new("Esc", "cancel", |_, cx| cx.close()).footer("cancel"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        if self.scroll.click(at) {
            self.choose(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let inside = canvas.popup(area, (self.width, self.choices.len()), Frame::new(&self.title));
        let rows = TableRows::new(self.choices.len()).without_headings().wrapping(usize::MAX);
        canvas.table(inside, &self.scroll, rows, |visible| table(&self.choices[visible]));
    }
}
