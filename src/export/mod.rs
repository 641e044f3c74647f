//! Searches and screens, written for other programs to read.

pub mod action_graph;
mod plan;
pub mod svg;
mod table;
pub mod trace;
mod working;

pub use plan::write_plan;
pub use table::TableFormat;
pub use working::write_working;

/// A name for a DOT label. Quotes and backslashes are escaped later, but Graphviz also reads
/// entities such as `&lt;`.
fn dot_text(text: &str) -> String {
    crate::source::text::printable(text).replace('&', "&amp;")
}
