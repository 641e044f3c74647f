//! What keys, clicks and ticks do.

use ratatui::layout::{Position, Rect};

use super::{WhatIfView, screen};
use crate::explain::Phrase;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Motion};

impl View for WhatIfView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<WhatIfView>;
        let explore = "explore the changed task: why not and the rest work there";
        let mut table = vec![
            Bind::new("Enter Space", "change the selected value, goal or cost", Self::edit)
                .footer("change"),
            Bind::new("u Backspace", "undo the last change", |view, _| {
                view.go_back_to(view.versions.len() - 1)
            })
            .footer("undo"),
            Bind::new("U", "undo every change", |view, _| view.go_back_to(1)),
            Bind::new("e", explore, Self::explore).footer("explore"),
            Bind::new("/", "type NAME=VALUE", Self::ask_for_setting).footer("type"),
            Bind::new("l", "load a state that the game dumped", Self::ask_for_state).footer("load"),
            Bind::new("Esc", "back to the explorer, unchanged", |_, cx| cx.close()).footer("back"),
            Bind::new("Tab", "scroll the values, or the plans", |view, _| view.is_on_plans ^= true)
                .footer("pane"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        if self.is_on_plans { self.plans.scroll(motion) } else { self.list.go(motion) }
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("●", "changed here; no file is ever written"),
            ("− +", "a step that the other plan lacks"),
        ]
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        let selected = self.list.selected();
        self.is_on_plans = !self.list.click(at);
        if !self.is_on_plans && self.list.selected() == selected {
            self.edit(cx);
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.follow_files(cx);
        if let Some((changes, load)) = &mut self.loading
            && load.poll(cx)
        {
            match load.get().cloned() {
                Ok(setup) => {
                    self.versions.push((changes.clone(), setup));
                    self.go_back_to(self.versions.len());
                }
                Err(reason) => {
                    (self.loading, self.refusal) =
                        (None, Some(Phrase::from("Not changed: ") + reason))
                }
            }
        }
        if self.before.poll(cx) | self.after.as_mut().is_some_and(|after| after.poll(cx)) {
            self.update_plans();
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
        self.reload.draw_plain(canvas, area);
    }
}
