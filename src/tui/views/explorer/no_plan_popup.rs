//! Why there is no plan, above the repairs that were tried.

use std::cell::RefCell;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};

use super::Explorer;
use crate::analysis::{NoPlan, Repair};
use crate::explain::{Phrase, Tone};
use crate::tui::popups::{WIDEST_TEXT, wrap_indented};
use crate::tui::session::Tunes;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::views::debugging::WhatIfView;
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, hang};

pub const TITLE: &str = "Why is there no plan?";

pub struct NoPlanPopup {
    reasons: Vec<Phrase>,
    /// Never empty.
    repairs: Vec<Repair>,
    chosen: usize,
    text: Scroll,
    /// Where each repair was drawn.
    places: RefCell<Vec<Rect>>,
}

impl NoPlanPopup {
    pub fn new(no_plan: &NoPlan) -> Self {
        let (text, places) = Default::default();
        Self {
            reasons: no_plan.reasons(),
            repairs: no_plan.repairs.clone(),
            chosen: 0,
            text,
            places,
        }
    }

    #[cfg(target_family = "wasm")]
    fn apply(&mut self, cx: &mut Context<'_>) {
        use crate::tui::platform::browser::{offer, report};
        match offer(&self.repairs[self.chosen]) {
            Some(repair) => report(&serde_json::json!({ "type": "apply", "repair": repair })),
            None => return cx.notify("This one has to be typed. Edit opens the text."),
        }
        cx.close();
    }

    fn try_repair(&mut self, cx: &mut Context<'_>) {
        let changes = self.repairs[self.chosen].changes.clone();
        cx.close();
        cx.with_below(|explorer: &mut Explorer, cx| {
            WhatIfView::open_with(&explorer.setup, explorer.config(), changes, cx);
        });
    }
}

impl View for NoPlanPopup {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        let mut table = scroll_bindings();
        table[0].hint.footer = Some("choose");
        table.extend([
            KeyBinding::new("Enter", "try the repair as a what-if", Self::try_repair)
                .footer("try it"),
            KeyBinding::new("Esc", "close", |_, cx| cx.close()).footer("close"),
        ]);
        #[cfg(target_family = "wasm")]
        table.push(
            KeyBinding::new("a", "apply the repair to the text", Self::apply).footer("apply it"),
        );
        table
    }

    /// The arrows choose a repair, and past either end they scroll the reasons.
    fn scroll(&mut self, motion: Motion) {
        let next =
            if let Motion::Rows(by) = motion { self.chosen.checked_add_signed(by) } else { None };
        match next.filter(|&next| next < self.repairs.len()) {
            Some(next) => self.chosen = next,
            None => self.text.go(motion),
        }
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        let clicked = self.places.borrow().iter().position(|place| place.contains(at));
        if let Some(clicked) = clicked {
            self.chosen = clicked;
            self.try_repair(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let offers: Vec<_> =
            self.repairs.iter().map(|it| canvas.spell(&it.advice.line())).collect();
        let widest = self.reasons.iter().chain(&offers).map(|it| canvas.spell(it).width()).max();
        let width = widest.unwrap_or(0).min(WIDEST_TEXT).min(area.width.saturating_sub(4).into());
        let reasons = self.reasons.iter().flat_map(|it| wrap_indented(&canvas.spell(it), width));
        let reasons: Vec<_> = reasons.collect();
        let marked = |(at, offer): (usize, &Phrase)| {
            let mark = Tone::Accent.of(if at == self.chosen { "▸ " } else { "  " });
            hang(canvas.spell(&mark), &offer.trimmed(), 4, width)
        };
        let offers: Vec<_> = offers.iter().enumerate().map(marked).collect();
        let height = 2 + offers.iter().map(Vec::len).sum::<usize>();

        let inside = canvas.popup(area, (width, reasons.len() + height), Frame::new(TITLE));
        let [above, below] = Layout::vertical([Fill(1), Length(height as u16)]).areas(inside);
        canvas.scrolled(above, &self.text, &reasons);
        let [_, heading, mut rest] = Layout::vertical([Length(1), Length(1), Fill(1)]).areas(below);
        canvas.text(heading, &NoPlan::repairs_heading());
        let mut places = Vec::new();
        for lines in &offers {
            let place;
            [place, rest] = Layout::vertical([Length(lines.len() as u16), Fill(1)]).areas(rest);
            canvas.lines(place, lines);
            places.push(place);
        }
        self.places.replace(places);
    }
}
