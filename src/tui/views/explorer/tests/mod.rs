//! The explorer, driven by keys and read as text.

mod questions;
mod screens;
mod stepping;
