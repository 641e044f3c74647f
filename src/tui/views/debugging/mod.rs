//! The screens that ask why a plan is as it is, and the frame that they share.

mod action_graph;
mod background_search;
mod by_hand;
mod plans;
mod what_if;
mod why_not;

use ratatui::layout::Rect;

use crate::explain::{Phrase, Tone};
use crate::tui::session::Setup;
use crate::tui::widgets::Canvas;

pub use action_graph::GraphView;
use background_search::BackgroundSearch;
pub use by_hand::ByHandView;
pub use plans::Plans;
pub use what_if::WhatIfView;
pub use why_not::WhyNotView;

/// Draws the header and, at the bottom, the narration. Returns the room between them.
fn draw_chrome(
    canvas: &mut Canvas<'_>,
    area: Rect,
    setup: &Setup,
    name: &str,
    words: &[Phrase],
) -> Rect {
    let top = if words.is_empty() { area } else { canvas.narration(area, words) };
    let remarks = vec![Tone::Notice.of(&setup.remark)];
    canvas.header(top, setup.title(), remarks, Tone::Strong.of(name), Vec::new())
}
