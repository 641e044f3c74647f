//! Reads the flat JSON object that a game dumps: `{"health": 35, "armed": true, "at": "bridge"}`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Deserializer, Value};

use crate::goap::{Setting, SettingKey, SettingValue};
use crate::source::{Error, Source, Span};

const SHAPE: &str =
    r#"a state is one flat object, such as {"health": 35, "armed": true, "at": "bridge"}"#;

pub fn read(source: &Arc<Source>) -> Result<Vec<Setting>, Error> {
    let whole: Value = serde_json::from_str(&source.text).map_err(|cause| {
        let (span, reason) = source.json_fault(&cause);
        span.error(format!("this is not valid JSON: {reason}")).with_help(SHAPE)
    })?;
    if !whole.is_object() {
        let mistake = source.span(0..0).error("this is not a JSON object");
        return Err(mistake.with_help(SHAPE).into());
    }
    let mut settings = Vec::new();
    let mut seen = FxHashMap::default();
    for (key, value, span) in entries(source) {
        if let Some(earlier) = seen.insert(key.to_lowercase(), span.clone()) {
            let mistake = span.error(format!("`{key}` is given twice"));
            return Err(mistake
                .with_label(&earlier, "also here")
                .with_help("remove one of them")
                .into());
        }
        let value = match value {
            Value::Bool(holds) => SettingValue::Truth(holds),
            _ if let Some(number) = value.as_f64() => SettingValue::Number(number),
            Value::String(text) => literal(text.trim()),
            _ => {
                let message = format!("`{key}` must be a number, true, false or a name in quotes");
                return Err(span.error(message).with_help(SHAPE).into());
            }
        };
        settings.push(if key.contains('(') {
            Setting::parse_key(&Source::new(&source.name, from_pddl(&key)), &value, span)?
        } else {
            Setting::new(&SettingKey { name: key.trim().into(), args: Vec::new() }, &value, span)?
        });
    }
    Ok(settings)
}

/// Some serialisers quote everything, so `"True"` and `"35"` mean what they say.
fn literal(text: &str) -> SettingValue {
    let number = text.parse::<serde_json::Number>().ok().and_then(|number| number.as_f64());
    let truth = text.to_lowercase().parse().ok().map(SettingValue::Truth);
    truth.or(number.map(SettingValue::Number)).unwrap_or_else(|| SettingValue::Name(text.into()))
}

/// Each entry of a well-formed object with its place, which the parser itself does not keep.
fn entries(source: &Arc<Source>) -> impl Iterator<Item = (String, Value, Span)> {
    let (text, mut at) = (&source.text, 0);
    let mut next = move || {
        // One mark comes before every key and value: `{`, `:` or `,`.
        let mark = text.len() - text[at..].trim_start().len();
        let start = text.len() - text.get(mark + 1..)?.trim_start().len();
        let mut values = Deserializer::from_str(&text[start..]).into_iter::<Value>();
        let value = values.next()?.ok()?;
        at = start + values.byte_offset();
        Some((value, start, at))
    };
    std::iter::from_fn(move || {
        let ((key, start, _), (value, _, end)) = (next()?, next()?);
        Some((key.as_str()?.to_owned(), value, source.span(start..end)))
    })
}

/// Respells `(at ball1 rooma)`, as PDDL tasks are shown, as `at(ball1, rooma)`. Any other text is
/// left as it is.
pub(super) fn from_pddl(text: &str) -> String {
    let inner = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let words: Vec<_> = inner.unwrap_or_default().split_whitespace().collect();
    let is_name = |word: &&str| {
        !["and", "or", "not"].contains(word)
            && word.starts_with(char::is_alphanumeric)
            && word.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
    };
    let spell = |word: &&str| match word.starts_with(char::is_alphabetic) {
        true => (*word).to_owned(),
        false => format!("`{word}`"),
    };
    match words.split_first() {
        Some((name, args)) if words.iter().all(is_name) => {
            format!("{}({})", spell(name), args.iter().map(spell).collect::<Vec<_>>().join(", "))
        }
        _ => text.to_owned(),
    }
}
