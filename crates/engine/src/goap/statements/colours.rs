//! The colours that a picture or a grid may name.

use crate::model::Colour;

/// In the order in which they are assigned to items that name no colour.
pub const COLOURS: [(&str, Colour); 9] = [
    ("yellow", Colour::Yellow),
    ("green", Colour::Green),
    ("purple", Colour::Purple),
    ("cyan", Colour::Cyan),
    ("red", Colour::Red),
    ("blue", Colour::Blue),
    ("white", Colour::White),
    ("grey", Colour::Grey),
    ("gray", Colour::Grey),
];

pub fn colour_in_turn(turn: usize) -> Colour {
    COLOURS[turn % 6].1
}
