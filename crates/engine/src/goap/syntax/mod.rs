//! From text to tokens, lines and formulas. Nothing here knows what a name means.

mod advice;
mod formula;
mod layout;
mod line;
mod token;
mod version;
mod words;

pub use advice::{EXTREME_HELP, is_extreme};
pub use formula::{
    Application, Binder, Form, Formula, Range, application, formula, literal, range, signature,
};
pub use layout::{Layout, layout};
pub use line::Line;
pub use token::is_plain_name;
pub use version::{FORMAT, check_format};
pub use words::{LineParser, Name, Text, keyword, list, member, name, sign, spanned, text};
