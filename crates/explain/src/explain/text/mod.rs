//! Lines and tables whose parts carry a role, and not a colour.

mod caption;
mod diagnostics;
mod phrase;
mod table;

pub use caption::stressed;
pub use diagnostics::diagnostic_lines;
pub use phrase::{Phrase, Tone, ascii};
pub use table::{Align, ColumnRole, Heading, NO_NUMBER, Table};
