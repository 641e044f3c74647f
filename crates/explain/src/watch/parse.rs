//! From the JSON of one line to the parts of a call.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::call::{Action, Call, Condition, Domain, Extras, Goal, Test, Value};
use crate::capture::FORMAT;
use crate::model::{Change, Comparison, exact};
use crate::source::json::json_text;

/// The fields of a call, of its goal and of an action.
pub const FIELDS: [&[&str]; 3] = [
    &["format", "agent", "time", "state", "goal", "actions", "ranges", "plan", "unrecorded"],
    &["name", "when"],
    &["name", "cost", "when", "then"],
];

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];

/// What is wrong with a line, and the way out.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub message: String,
    pub help: String,
}

impl Fault {
    /// For a line whose actions were not read, which can sway the verdicts after it.
    pub fn losing_actions(mut self) -> Self {
        self.help += "; later calls without `actions` keep those of the last good line";
        self
    }
}

pub type Parsed<T> = Result<T, Fault>;

pub fn refuse<T>(message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
    Err(Fault { message: message.into(), help: help.into() })
}

/// A call whose version and agent have been read.
pub struct Fields {
    pub agent: String,
    rest: Extras,
}

impl Fields {
    pub fn of(json: Json) -> Parsed<Self> {
        let Json::Object(mut rest) = json else {
            return refuse(
                "this is not a JSON object",
                "write each call as one object on one line",
            );
        };
        match rest.shift_remove("format") {
            None => {}
            Some(version) if number(&version, "`format`")? == FORMAT as f64 => {}
            Some(version) => {
                let message = format!("this call is in format {}", quote(&version));
                return refuse(message, format!("this release reads format {FORMAT}"));
            }
        }
        refuse_misspelt(&rest, FIELDS[0], "the call")?;
        let agent = name(take(&mut rest, "agent", "the call")?, "`agent`")?;
        if let Some(why) = rest.get("unrecorded") {
            let why = why.as_str().map_or_else(|| quote(why), str::to_owned);
            let message = format!("a call of `{agent}` could not be recorded: {why}");
            return refuse(message, "the game went on, but this call cannot be judged");
        }
        Ok(Self { agent, rest })
    }

    /// `None` if the call leaves its actions out.
    pub fn domain(&mut self) -> Parsed<Option<Domain>> {
        let [actions, ranges] =
            ["actions", "ranges"].map(|key| self.rest.shift_remove(key).filter(|it| !it.is_null()));
        let bytes = actions.iter().chain(&ranges).map(weight).sum();
        let actions = match (actions, &ranges) {
            (Some(actions), _) => list(actions, "`actions`")?.into_iter().zip(1..).map(action),
            (None, None) => return Ok(None),
            (None, _) => return refuse("`ranges` comes without `actions`", "give both or neither"),
        };
        let ranges = ranges.map(|it| object(it, "`ranges`")).transpose()?.unwrap_or_default();
        let ranges = ranges.into_iter().map(range).collect::<Parsed<_>>()?;
        Ok(Some(Domain { actions: actions.collect::<Parsed<_>>()?, ranges, bytes }))
    }

    pub fn into_call(self, line: usize, domain: Arc<Domain>) -> Parsed<Call> {
        let Self { agent, mut rest } = self;
        // The verdict, its reason and the list of changes count too.
        let bytes = 1024 + agent.len() + entries_weight(&rest);
        let time = match rest.shift_remove("time") {
            None | Some(Json::Null) => None,
            Some(time) => Some(number(&time, "`time`")?),
        };
        let mut state = IndexMap::new();
        for (name, given) in object(take(&mut rest, "state", "the call")?, "`state`")? {
            if !given.is_null() {
                let given = value(given, &name, "`state`")?;
                state.insert(name, given);
            }
        }
        let goal = goal(take(&mut rest, "goal", "the call")?)?;
        let plan = match rest.shift_remove("plan") {
            None => return refuse("the call has no `plan`", "write null if the game found none"),
            Some(Json::Null) => None,
            Some(steps) => {
                let steps = list(steps, "`plan`")?.into_iter();
                Some(steps.map(|step| name(step, "a step of `plan`")).collect::<Parsed<_>>()?)
            }
        };
        Ok(Call { line, agent, time, state, goal, domain, plan, extras: rest, bytes })
    }
}

fn goal(json: Json) -> Parsed<Goal> {
    let mut fields = object(json, "`goal`")?;
    refuse_misspelt(&fields, FIELDS[1], "the goal")?;
    let given = fields.shift_remove("name").map(|it| name(it, "the goal's `name`")).transpose()?;
    let when = condition(take(&mut fields, "when", "the goal")?, "the goal's `when`")?;
    Ok(Goal { name: given.unwrap_or_else(|| "goal".into()), when, extras: fields })
}

fn action((json, position): (Json, usize)) -> Parsed<Action> {
    let place = format!("action {position}");
    let mut fields = object(json, &place)?;
    refuse_misspelt(&fields, FIELDS[2], &place)?;
    let name = name(take(&mut fields, "name", &place)?, "an action's `name`")?;
    let place = format!("the action `{name}`");
    let cost = fields.shift_remove("cost").map(|it| number(&it, &format!("the cost of `{name}`")));
    let cost = exact::approximate(cost.transpose()?.unwrap_or(1.0));
    if cost < 0.0 {
        let help = "A* needs every cost to be 0 or more, in the game as here";
        return refuse(format!("{place} has a negative cost, {cost}"), help);
    }
    let effects = object(take(&mut fields, "then", &place)?, &format!("`then` of `{name}`"))?;
    let then = effects.into_iter().map(|it| effect(it, &place)).collect::<Parsed<_>>()?;
    let when = match (fields.shift_remove("when"), fields.iter().find(|it| it.1.is_object())) {
        (Some(when), _) => condition(when, &format!("`when` of `{name}`"))?,
        (None, None) => vec![Vec::new()],
        // Most likely they are its preconditions, without which every verdict would be wrong.
        (None, Some((other, _))) => {
            let help = "preconditions go in `when`; write `\"when\": {}` if there are none";
            return refuse(format!("{place} has `{other}`, but no `when`"), help);
        }
    };
    Ok(Action { name, cost, when, then, extras: fields })
}

fn condition(json: Json, place: &str) -> Parsed<Condition> {
    let alternative = |json| {
        let mut all = Vec::new();
        for (variable, given) in object(json, place)? {
            let tests = match given {
                Json::Object(tests) if !tests.is_empty() => Vec::from_iter(tests),
                plain => vec![("==".into(), plain)],
            };
            for (sign, operand) in tests {
                all.push(test(&variable, &sign, operand, place)?);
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

fn test(variable: &str, sign: &str, operand: Json, place: &str) -> Parsed<Test> {
    let (comparison, operands) = match COMPARISONS.iter().find(|it| it.0 == sign) {
        Some(&(_, comparison)) => (comparison, vec![operand]),
        None if sign == "in" => (Comparison::Equal, list(operand, "`in`")?),
        None => {
            let message = format!("{place} tests `{variable}` with `{sign}`");
            return refuse(message, "the tests are ==, !=, <, <=, >, >= and in");
        }
    };
    let values: Vec<_> =
        operands.into_iter().map(|it| value(it, variable, place)).collect::<Parsed<_>>()?;
    let is_order = !matches!(comparison, Comparison::Equal | Comparison::Unequal);
    if is_order && !matches!(values[..], [Value::Number(_)]) {
        let message = format!("{place} tests `{variable}` with `{sign}`, which needs a number");
        return refuse(message, "write the number without quotes, or use == or !=");
    }
    Ok(Test { variable: variable.into(), comparison, values })
}

fn effect((variable, given): (String, Json), place: &str) -> Parsed<(String, Change, Value)> {
    let (sign, operand) = match given {
        Json::Object(change) if change.len() == 1 => change.into_iter().next().unwrap_or_default(),
        plain => ("=".into(), plain),
    };
    let operand = value(operand, &variable, place)?;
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

fn range((variable, given): (String, Json)) -> Parsed<(String, (f64, f64))> {
    match serde_json::from_value::<[f64; 2]>(given).map(|bounds| bounds.map(exact::approximate)) {
        Ok([low, high]) if low <= high => Ok((variable, (low, high))),
        _ => refuse(format!("the range of `{variable}` is no range"), "write it as [0, 100]"),
    }
}

fn value(json: Json, variable: &str, place: &str) -> Parsed<Value> {
    match json {
        Json::Bool(holds) => Ok(Value::Truth(holds)),
        Json::String(name) => Ok(Value::Name(name)),
        Json::Number(_) => Ok(Value::Number(exact::approximate(number(&json, variable)?))),
        _ => refuse(
            format!("{place} gives `{variable}` the value {}", quote(&json)),
            "a value is true, false, a number or a string",
        ),
    }
}

fn number(json: &Json, what: &str) -> Parsed<f64> {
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
fn object(json: Json, what: &str) -> Parsed<Extras> {
    match json {
        Json::Object(fields) => Ok(fields),
        Json::Array(items) if items.is_empty() => Ok(Extras::new()),
        _ => refuse(format!("{what} is {}, not an object", quote(&json)), "write it in { }"),
    }
}

/// Lua may also write an empty list as an empty object.
fn list(json: Json, what: &str) -> Parsed<Vec<Json>> {
    match json {
        Json::Array(items) => Ok(items),
        Json::Object(fields) if fields.is_empty() => Ok(Vec::new()),
        _ => refuse(format!("{what} is {}, not a list", quote(&json)), "write it in [ ]"),
    }
}

fn take(fields: &mut Extras, key: &str, owner: &str) -> Parsed<Json> {
    let help = "`goapscope watch --print schema` describes every field";
    fields.shift_remove(key).map_or_else(|| refuse(format!("{owner} has no `{key}`"), help), Ok)
}

/// A serialiser that writes `Cost` would otherwise get actions that all cost 1.
fn refuse_misspelt(fields: &Extras, known: &[&str], owner: &str) -> Parsed<()> {
    for key in fields.keys() {
        let meant = known.iter().find(|it| it.eq_ignore_ascii_case(key.trim()));
        if let Some(meant) = meant.filter(|it| !fields.contains_key(**it)) {
            return refuse(format!("{owner} has `{key}`"), format!("the field is spelt `{meant}`"));
        }
    }
    Ok(())
}

fn quote(json: &Json) -> String {
    let text = json_text(json);
    let end = text.floor_char_boundary(40);
    format!("{}{}", &text[..end], if end < text.len() { "…" } else { "" })
}

/// Roughly the memory that it takes once it has been read.
fn weight(json: &Json) -> usize {
    64 + match json {
        Json::String(text) => text.len(),
        Json::Array(items) => items.iter().map(weight).sum(),
        Json::Object(fields) => entries_weight(fields),
        _ => 0,
    }
}

fn entries_weight(fields: &Extras) -> usize {
    fields.iter().map(|(key, json)| 64 + key.len() + weight(json)).sum()
}
