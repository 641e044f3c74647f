//! The values at the left, and the plans at the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::WhatIfView;
use super::knobs::{Group, Knob};
use crate::explain::{Phrase, Tone};
use crate::tui::views::debugging::draw_surround;
use crate::tui::widgets::{Canvas, Frame, Rows, columns};

const SHORT: usize = 10;

pub fn draw(view: &WhatIfView, canvas: &mut Canvas<'_>, area: Rect) {
    let setup = view.latest();
    let body = draw_surround(canvas, area, setup, "What if?", &words(view));
    let [list, plans] = columns(body, [Length((body.width * 9 / 20).min(60)), Fill(1)]);
    let inside = canvas.pane(list, Frame::new("Goal, start and costs").focused(!view.is_on_plans));
    canvas.list(inside, &view.list, Rows::new(view.knobs.len()), |at| row(view, &view.knobs[at]));
    view.plans.draw(canvas, plans, view.is_on_plans);
}

fn row(view: &WhatIfView, knob: &Knob) -> Vec<Phrase> {
    let name = match knob.group {
        Group::Goal => Tone::Strong.of(&knob.name),
        Group::Start => (&knob.name).into(),
        Group::Cost => Tone::G.of("cost ") + &knob.name,
        Group::Constant => Tone::Faint.of("const ") + &knob.name,
        Group::Table => Tone::Faint.of(&knob.name),
    };
    match view
        .originals
        .get(&(knob.group, knob.target.clone()))
        .map_or(knob.unset(), String::as_str)
    {
        was if was == knob.shown => vec![" ".into(), name, (&knob.shown).into()],
        // A long value is cut short, so the new one comes first.
        was if was.len() + knob.shown.len() > SHORT => {
            vec![
                Tone::Notice.of("●"),
                name,
                Tone::Notice.of(&knob.shown) + Tone::Faint.of(format!(", was {was}")),
            ]
        }
        was => vec![
            Tone::Notice.of("●"),
            name,
            Tone::Faint.of(format!("{was} → ")) + Tone::Notice.of(&knob.shown),
        ],
    }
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
    verdict.unwrap_or_else(|excuse| vec![excuse])
}
