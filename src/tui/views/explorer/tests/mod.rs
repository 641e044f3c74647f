//! The explorer, driven by keys and read as text.

mod durative;
mod legibility;
mod marking;
mod questions;
mod quick;
mod rewards;
mod rows;
mod screens;
mod searches;
mod stepping;
mod working;
