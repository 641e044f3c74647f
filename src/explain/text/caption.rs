//! A lesson's captions as phrases.

use crate::explain::{Phrase, Tone};
use crate::model::Stop;

/// What stands in backticks is stressed.
pub fn caption(stop: &Stop) -> Phrase {
    let tones = [Tone::Plain, Tone::Notice].into_iter().cycle();
    stop.caption
        .split('`')
        .zip(tones)
        .fold(Phrase::default(), |all, (text, tone)| all + tone.of(text))
}
