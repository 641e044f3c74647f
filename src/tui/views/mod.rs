//! A folder for each screen. Any of them may open another over itself.

mod agent;
mod audit;
mod comparison;
mod debugging;
mod explorer;
mod export;
mod lesson;
mod open;
mod picker;
mod quiz;
mod workbench;

pub use open::Destination;
#[cfg(test)]
pub use picker::Browser;
pub use picker::Picker;
