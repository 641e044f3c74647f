//! JSON that is safe to show on a terminal.

use serde::{Serialize, Serializer};

/// One line. JSON lets DEL and the C1 controls through, and some terminals obey those.
pub fn json_text(value: &impl Serialize) -> String {
    let text = serde_json::to_string(value).expect("our maps have string keys");
    if !text.contains(char::is_control) {
        return text;
    }
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    text.chars().map(escape).collect()
}

/// 16 rather than 16.0, and null for what is infinite.
pub fn json_number(value: f64) -> serde_json::Value {
    if value as i64 as f64 == value { (value as i64).into() } else { value.into() }
}

/// [`json_number`] for a field's `serialize_with`.
pub fn plain_number<S: Serializer>(value: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    value.map(json_number).serialize(serializer)
}
