//! A lesson's words as phrases.

use crate::explain::{Phrase, Tone};

/// Text in backticks is emphasised.
pub fn stressed(text: &str) -> Phrase {
    let tones = [Tone::Plain, Tone::Notice].into_iter().cycle();
    text.split('`').zip(tones).fold(Phrase::default(), |all, (text, tone)| all + tone.of(text))
}
