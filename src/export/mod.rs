//! Searches and screens, written for other programs to read.

pub mod svg;

mod json;

pub use json::json_text;
