//! Searches and screens, written for other programs to read.

mod json;
pub mod svg;
mod table;
pub mod trace;

pub use json::{json_number, json_text};
pub use table::TableFormat;
