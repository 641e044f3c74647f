//! What views draw with. Every widget takes [`Phrase`](crate::explain::Phrase)s, and fits them.

mod canvas;
mod chart;
mod fit;
mod frame;
mod header;
mod scroll;
mod state_columns;
mod table;
mod text_field;

pub use canvas::{Canvas, Keyboard};
pub use chart::{Series, axis};
pub use fit::{flow, hang, truncate};
pub use frame::{Frame, beside, columns, is_narrow, rows};
pub use header::{counter, progress};
pub use scroll::{Motion, Scroll};
pub use table::TableRows;
pub use text_field::TextField;
