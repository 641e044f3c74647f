//! Searches, written for other programs to read.

pub mod action_graph;
pub mod exercise;
mod names;
pub mod paper;
mod plan;
mod table;
pub mod trace;
mod working;

pub use plan::write_plan;
pub use table::TableFormat;
pub use working::write_working;

/// Text for an element of HTML or SVG. XML forbids the two noncharacters.
pub fn xml_text(text: &str) -> String {
    let text = crate::source::text::printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A name for a DOT label. Quotes and backslashes are escaped later, but Graphviz also reads
/// entities such as `&lt;`.
fn dot_text(text: &str) -> String {
    crate::source::text::printable(text).replace('&', "&amp;")
}
