//! The explorer, driven by keys and read as text.

mod questions;
mod rows;
mod screens;
mod stepping;
mod working;
