//! A lesson's captions as phrases.

use crate::explain::{Phrase, Tone};
use crate::model::LessonStop;

/// Text in backticks is emphasised.
pub fn caption(stop: &LessonStop) -> Phrase {
    let tones = [Tone::Plain, Tone::Notice].into_iter().cycle();
    let parts = stop.caption.split('`').zip(tones);
    parts.fold(Phrase::default(), |all, (text, tone)| all + tone.of(text))
}
