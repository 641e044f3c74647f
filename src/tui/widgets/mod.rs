//! What views draw with. Every widget takes [`Phrase`](crate::explain::Phrase)s, and fits them.

mod canvas;
mod chart;
mod fit;
mod frame;
mod header;
mod scroll;
mod table;
mod text_field;

pub use canvas::Canvas;
pub use chart::Series;
pub use frame::{Frame, columns, rows};
pub use header::progress;
pub use scroll::{Motion, Scroll, Scrolls, scroll_bindings};
pub use table::Rows;
pub use text_field::TextField;
