//! Tests, effects and the values in them.

use serde_json::Value as Json;

use super::shapes::{list, object, quote};
use super::{Parsed, refuse};
use crate::model::{Change, Comparison};
use crate::watch::call::{Condition, Test, Value};

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];

pub fn condition(json: Json, place: &str, is_format_2: bool) -> Parsed<Condition> {
    let alternative = |json| {
        let mut all = Vec::new();
        for (variable, given) in object(json, place)? {
            let tests = match given {
                Json::Object(tests) if !tests.is_empty() => Vec::from_iter(tests),
                plain => vec![("==".into(), plain)],
            };
            for (sign, operand) in tests {
                all.push(test(&variable, &sign, operand, place, is_format_2)?);
            }
        }
        Ok(all)
    };
    match json {
        Json::Bool(false) => Ok(Vec::new()),
        Json::Array(several) if !several.is_empty() => {
            several.into_iter().map(alternative).collect()
        }
        one => Ok(vec![alternative(one)?]),
    }
}

fn test(variable: &str, sign: &str, operand: Json, place: &str, is_format_2: bool) -> Parsed<Test> {
    let (comparison, operands) = match COMPARISONS.iter().find(|it| it.0 == sign) {
        Some(&(_, comparison)) => (comparison, vec![operand]),
        None if sign == "in" => (Comparison::Equal, list(operand, "`in`")?),
        None => {
            let message = format!("{place} tests `{variable}` with `{sign}`");
            return refuse(message, "the tests are ==, !=, <, <=, >, >= and in");
        }
    };
    let operand = |json: Json| match json.get("key").and_then(Json::as_str) {
        Some(key) if sign != "in" && json.as_object().is_some_and(|it| it.len() == 1) => {
            needing_format_2(Value::Key(key.into()), place, is_format_2)
        }
        _ if json.is_array() || json.is_object() => refuse(
            format!("{place} tests `{variable}` for {}", quote(&json)),
            "a value that is tested is true, false, a number or a string",
        ),
        _ if matches!(comparison, Comparison::Equal | Comparison::Unequal)
            && is_too_long(&json) =>
        {
            refuse(
                format!(
                    "{place} tests `{variable}` for {json}, which has more digits than a number keeps"
                ),
                "write such an id as a string, in the state too",
            )
        }
        _ => Ok(value(json)),
    };
    let values: Vec<_> = operands.into_iter().map(operand).collect::<Parsed<_>>()?;
    let is_order = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
    if is_order && !matches!(values[..], [Value::Number(_) | Value::Key(_)]) {
        let message = format!("{place} tests `{variable}` with `{sign}`, which needs a number");
        return refuse(message, "write the number without quotes, or use == or !=");
    }
    Ok(Test { variable: variable.into(), comparison, values })
}

/// Whether it is a whole number that would be taken for its neighbours.
fn is_too_long(json: &Json) -> bool {
    json.as_u64().or(json.as_i64().map(i64::unsigned_abs)).is_some_and(|it| it >= 1 << 53)
}

pub fn effect(
    (variable, given): (String, Json),
    place: &str,
    is_format_2: bool,
) -> Parsed<(String, Change, Value)> {
    let direction = given.as_object().filter(|it| it.len() == 1).and_then(|it| it.get("direction"));
    for (word, change) in [("increase", Change::Increase), ("decrease", Change::Decrease)] {
        if direction.is_some_and(|it| it == word) {
            return Ok((
                variable,
                change,
                needing_format_2(Value::SomeAmount, place, is_format_2)?,
            ));
        }
    }
    let is_sign = |key: &String| !key.contains(char::is_alphanumeric);
    let (sign, operand) = match given {
        Json::Object(change) if change.len() == 1 && change.keys().all(is_sign) => {
            change.into_iter().next().unwrap_or_default()
        }
        plain => ("=".into(), plain),
    };
    let operand = value(operand);
    let change = match (sign.as_str(), &operand) {
        ("=", _) => Change::Set,
        ("+=", Value::Number(_)) => Change::Increase,
        ("-=", Value::Number(_)) => Change::Decrease,
        _ => {
            let message = format!("{place} changes `{variable}` with `{sign} {operand}`");
            return refuse(message, "an effect is a value, or += or -= with a number");
        }
    };
    Ok((variable, change, operand))
}

pub fn value(json: Json) -> Value {
    match (json.as_f64(), json) {
        (Some(number), _) => Value::Number(number),
        (_, Json::Bool(holds)) => Value::Truth(holds),
        (_, Json::String(name)) => Value::Name(name),
        (_, Json::Null) => Value::Null,
        (_, other) => Value::Other(Box::new(other)),
    }
}

fn needing_format_2(value: Value, place: &str, is_format_2: bool) -> Parsed<Value> {
    let message = || format!("{place} has a `key` or a `direction`, which format 1 lacks");
    if is_format_2 { Ok(value) } else { refuse(message(), "write `\"format\": 2`") }
}
