//! Takes JSON of the expected shape, or says what was found instead.

use serde_json::Value as Json;

use super::{Parsed, refuse};
use crate::source::json::json_text;
use crate::watch::call::{Extras, Point};

pub fn truth(json: Option<Json>, what: &str) -> Parsed<Option<bool>> {
    let Some(json) = json else { return Ok(None) };
    match (json.as_bool(), json.as_f64()) {
        (Some(true), _) | (_, Some(1.0)) => Ok(Some(true)),
        (Some(false), _) | (_, Some(0.0)) => Ok(Some(false)),
        _ => refuse(format!("{what} is {}", quote(&json)), "write true or false"),
    }
}

pub fn point(json: Option<Json>, what: &str) -> Parsed<Option<Point>> {
    let Some(json) = json else { return Ok(None) };
    // Larger ones could make a distance infinite.
    let coordinate = |it: &Json| it.as_f64().filter(|it| it.abs() < 1e100);
    let coordinates =
        json.as_array().and_then(|it| it.iter().map(coordinate).collect::<Option<Vec<_>>>());
    match coordinates.as_deref() {
        Some(&[x, y]) => Ok(Some([x, y, 0.0])),
        Some(&[x, y, z]) => Ok(Some([x, y, z])),
        _ => {
            refuse(format!("{what} is {}, not a place", quote(&json)), "write [x, y] or [x, y, z]")
        }
    }
}

pub fn number(json: &Json, what: &str) -> Parsed<f64> {
    let message = || format!("{what} is {}, not a number", quote(json));
    json.as_f64().map_or_else(|| refuse(message(), "write it without quotes, as in 1.5"), Ok)
}

/// Games often number their agents and actions.
pub fn name(json: Json, what: &str) -> Parsed<String> {
    match json {
        Json::String(name) => Ok(name),
        Json::Number(number) => Ok(number.to_string()),
        _ => refuse(format!("{what} is {}, not a name", quote(&json)), "write a string"),
    }
}

/// Lua and PHP write an empty object as an empty list.
pub fn object(json: Json, what: &str) -> Parsed<Extras> {
    match json {
        Json::Object(fields) => Ok(fields),
        Json::Array(items) if items.is_empty() => Ok(Extras::new()),
        _ => refuse(format!("{what} is {}, not an object", quote(&json)), "write it in { }"),
    }
}

/// Lua may also write an empty list as an empty object.
pub fn list(json: Json, what: &str) -> Parsed<Vec<Json>> {
    match json {
        Json::Array(items) => Ok(items),
        Json::Object(fields) if fields.is_empty() => Ok(Vec::new()),
        _ => refuse(format!("{what} is {}, not a list", quote(&json)), "write it in [ ]"),
    }
}

pub fn take(fields: &mut Extras, key: &str, owner: &str) -> Parsed<Json> {
    let help = "`goapscope watch --print schema` describes every field";
    fields.shift_remove(key).map_or_else(|| refuse(format!("{owner} has no `{key}`"), help), Ok)
}

pub fn quote(json: &Json) -> String {
    let text = json_text(json);
    let end = text.floor_char_boundary(40);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}
