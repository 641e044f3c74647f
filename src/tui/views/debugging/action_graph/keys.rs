//! What keys and clicks do.

use ratatui::layout::{Position, Rect};

use super::{GraphView, screen};
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Motion};

impl View for GraphView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<GraphView>;
        let mut table = vec![
            Bind::new("→ l", "unfold, or go to where it is unfolded", Self::go_in).footer("in"),
            Bind::new("← h", "fold, or go to what needs it", Self::go_out).footer("out"),
            Bind::new("Enter Space", "fold or unfold", Self::toggle),
            Bind::new("*", "unfold everything, or fold it", Self::toggle_all).footer("all"),
            Bind::new("n", "why not the selected action?", Self::ask_why_not).footer("why not"),
            Bind::new("x", "export the whole graph as DOT", Self::export).footer("export"),
            Bind::new("Esc", "back to the explorer", |_, cx| cx.close()).footer("back"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        self.list.go(motion);
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("✓ ?", "a condition that is true, and one that is false"),
            ("▸", "an action, with its cost in this state"),
            ("✗", "dead: out of reach from this state, even if no action undid anything"),
            ("…", "folded"),
        ]
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        if self.list.click_again(at) {
            self.toggle(cx);
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.follow_files(cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
        self.reload.draw_plain(canvas, area);
    }
}
