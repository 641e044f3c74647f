//! A task's graph or board as SVG, in black and white.

mod board;
mod graph;
mod routing;

pub use board::{board, faces, terrain};
pub use graph::{graph, has_two_way_edge};

use crate::export::xml_text;

/// `corner` and `size` bound the `body`.
fn svg([left, top]: [f64; 2], [width, height]: [f64; 2], body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width:.0}' height='{height:.0}' \
         viewBox='{left:.0} {top:.0} {width:.0} {height:.0}' font-family='Helvetica,Arial,sans-serif' \
         text-anchor='middle'><rect x='{left:.0}' y='{top:.0}' width='{width:.0}' \
         height='{height:.0}' fill='white'/>{body}</svg>"
    )
}

/// Centred on a point, both ways.
fn text([x, y]: [f64; 2], size: f64, text: &str) -> String {
    let y = y + 0.35 * size;
    format!("<text x='{x:.0}' y='{y:.0}' font-size='{size:.0}'>{}</text>", xml_text(text))
}

/// About how wide a text is set.
fn width(text: &str, size: f64) -> f64 {
    0.58 * size * unicode_width::UnicodeWidthStr::width(text) as f64
}
