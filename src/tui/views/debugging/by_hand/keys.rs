//! What keys, clicks and ticks do.

use ratatui::layout::{Position, Rect};

use super::{ByHandView, screen};
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Motion};

impl View for ByHandView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<ByHandView>;
        let enter = "take the selected action; in the plan, go back to that step";
        let mut table = vec![
            Bind::new("Enter Space", enter, Self::enter).footer("take"),
            Bind::new("← u Backspace", "undo a step", Self::undo).footer("undo"),
            Bind::new("→", "redo a step, or take the next of a loaded plan", Self::redo)
                .footer("redo"),
            Bind::new("Home <", "undo every step", |view, _| view.undo_to(0)),
            Bind::new("End >", "redo every step", Self::redo_all),
            Bind::new("f", "let A* finish from here", |view, _| view.is_finishing = true)
                .footer("finish"),
            Bind::new("l", "load a plan file, to walk it", Self::ask_for_plan).footer("load"),
            Bind::new("Esc", "back to the explorer", |_, cx| cx.close()).footer("back"),
            Bind::new("e", "explore the search from here", Self::watch).footer("explore"),
            Bind::new("x", "save these steps as a plan file", Self::save).footer("save"),
            Bind::new("Tab", "scroll the actions, or the plan", |view, _| view.is_on_plan ^= true)
                .footer("pane"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        if self.is_on_plan { &mut self.plan } else { &mut self.options }.go(motion);
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("→", "the next step of a plan that was loaded or undone"),
            ("✗", "an action that does not apply"),
            ("Lost", "how much dearer a step made the best plan that was still open"),
        ]
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        self.is_on_plan = self.plan.click(at);
        if self.options.click_again(at) {
            self.enter(cx);
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.follow_files(cx);
        self.completions.catch_up(&self.walk, &self.setup, cx);
        let finish = self.completions.finish(self.walk.steps.len());
        if let Some(finish) = finish.filter(|_| self.is_finishing) {
            if let Ok(Some(plan)) = finish {
                (self.walk.ahead, self.flaw) = (plan.steps.iter().rev().cloned().collect(), None);
                self.walk.take_all();
            }
            self.moved();
            self.completions.catch_up(&self.walk, &self.setup, cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
        self.reload.draw_plain(canvas, area);
    }
}
