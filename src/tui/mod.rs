//! The terminal interface: a stack of [`views`], each with its own table of keys.
//!
//! They run in the [`app`], know it through the [`shell`], draw with [`widgets`], ask through [`popups`], and get their task
//! and its searches from the [`session`]. None of those knows of any view. The machine is
//! reached only through the [`platform`], and a host, `terminal` or `browser`, runs it all.

mod app;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod launch;
mod picture;
mod platform;
mod playback;
mod popups;
mod screenshot;
mod session;
mod shell;
#[cfg(not(target_family = "wasm"))]
mod terminal;
#[cfg(test)]
mod testing;
mod theme;
mod views;
mod widgets;

#[cfg(not(target_family = "wasm"))]
pub use self::{
    launch::{Launch, Start, run},
    session::{AgentFlags, Flags, Setup},
    theme::{Look, Theme},
    views::{Export, LessonSlides},
};
