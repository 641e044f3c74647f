//! The values at the left, and the plans at the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::WhatIfView;
use super::fields::{Field, FieldGroup};
use crate::explain::{Phrase, Tone};
use crate::tui::views::debugging::draw_chrome;
use crate::tui::widgets::{Canvas, Frame, TableRows, beside};

const SHORT: usize = 10;

pub fn draw(view: &WhatIfView, canvas: &mut Canvas<'_>, area: Rect) {
    let setup = view.latest();
    let body = draw_chrome(canvas, area, setup, "What if?", &words(view));
    let [list, plans] = beside(body, [Length((body.width * 9 / 20).min(60)), Fill(1)]);
    let inside = canvas.pane(list, Frame::new("Goal, start and costs").focused(!view.is_on_plans));
    canvas.list(inside, &view.list, TableRows::new(view.fields.len()).wrapping(usize::MAX), |at| {
        row(view, &view.fields[at])
    });
    view.plans.draw(canvas, plans, view.is_on_plans);
}

fn row(view: &WhatIfView, field: &Field) -> Vec<Phrase> {
    let name = match field.group {
        FieldGroup::Goal => Tone::Strong.of(&field.name),
        FieldGroup::Start => (&field.name).into(),
        FieldGroup::Cost => Tone::G.of("cost ") + &field.name,
        FieldGroup::Constant => Tone::Faint.of("const ") + &field.name,
        FieldGroup::Table => Tone::Faint.of(&field.name),
    };
    let original = view.originals.get(&field.id());
    let value = match original.map_or(field.unset(), String::as_str) {
        was if was == field.shown => return vec![" ".into(), name, (&field.shown).into()],
        // A long value is cut short, so the new one comes first.
        was if was.len() + field.shown.len() > SHORT => {
            Tone::Notice.of(&field.shown) + Tone::Faint.of(format!(", was {was}"))
        }
        was => Tone::Faint.of(format!("{was} → ")) + Tone::Notice.of(&field.shown),
    };
    vec![Tone::Notice.of("●"), name, value]
}

fn words(view: &WhatIfView) -> Vec<Phrase> {
    if let Some(refusal) = &view.refusal {
        return vec![refusal.clone()];
    }
    let verdict = match &view.after {
        _ if view.loading.is_some() => Err(Tone::Faint.of("Loading…")),
        None => view.before.get().map(|before| before.verdict(None)),
        Some(after) => after.get().map(|after| after.verdict(view.before.get().ok())),
    };
    verdict.unwrap_or_else(|reason| vec![reason])
}
