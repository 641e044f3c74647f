//! A folder for each screen. Any of them may open another over itself.

mod agent;
mod audit;
#[cfg(target_family = "wasm")]
mod bookmark;
mod comparison;
mod debugging;
mod draw;
mod explorer;
mod export;
mod lesson;
mod open;
mod picker;
mod quiz;
#[cfg(test)]
mod tests;
mod watch;
mod workbench;

#[cfg(test)]
pub use picker::Browser;
pub use picker::Picker;
pub use watch::WatchView;
#[cfg(target_family = "wasm")]
pub use {bookmark::Bookmark, explorer::Explorer};
#[cfg(not(target_family = "wasm"))]
pub use {export::Export, lesson::LessonSlides, open::Destination};
