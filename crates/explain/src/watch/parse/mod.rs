//! From the JSON of one line to the parts of a call.

mod formulas;
mod shapes;

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use self::formulas::{condition, effect, value};
use self::shapes::{list, number, object, point, take, truth};
pub use self::shapes::{name, quote};
use super::call::{Action, Call, Domain, Extras, Goal, Partial};
use crate::model::exact;

/// The fields of a call, of its goal and of an action.
pub const FIELDS: [&[&str]; 3] = [
    &["format", "agent", "time", "state", "goal", "actions", "ranges", "plan", "unrecorded"],
    &["name", "when"],
    &["name", "cost", "when", "then"],
];

/// Those that format 2 adds. In format 1, most are the game's own.
pub const FIELDS_OF_2: [&[&str]; 3] =
    [&["finished", "missing", "partial"], &["cost"], &["dynamic", "target", "ready"]];

/// A field whose name holds one of these is a cost under another name.
const COST_WORDS: [&str; 2] = ["cost", "weight"];
/// A list whose name holds one of these is the preconditions under another name.
const CONDITION_WORDS: [&str; 4] = ["pre", "condition", "require", "need"];

/// What is wrong with a line, and the way out.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub message: String,
    pub help: String,
}

pub type Parsed<T> = Result<T, Fault>;

pub fn refuse<T>(message: impl Into<String>, help: impl Into<String>) -> Parsed<T> {
    Err(Fault { message: message.into(), help: help.into() })
}

/// A call whose version and agent have been read.
pub struct Fields {
    pub agent: String,
    rest: Extras,
    is_format_2: bool,
}

impl Fields {
    pub fn of(json: Json) -> Parsed<Self> {
        let Json::Object(mut rest) = json else {
            return refuse("this is not a JSON object", "write each call as one object");
        };
        let is_format_2 = match rest.shift_remove("format") {
            None => false,
            Some(version) => match number(&version, "`format`")? {
                1.0 => false,
                2.0 => true,
                _ => {
                    let message = format!("this call is in format {}", quote(&version));
                    return refuse(message, "this release reads formats 1 and 2");
                }
            },
        };
        refuse_misspelt(&rest, 0, is_format_2, "the call")?;
        let agent = name(take(&mut rest, "agent", "the call")?, "`agent`")?;
        if let Some(why) = rest.get("unrecorded") {
            let why = why.as_str().map_or_else(|| quote(why), str::to_owned);
            let message = format!("a call of `{agent}` could not be recorded: {why}");
            return refuse(message, "the game went on, but this call cannot be judged");
        }
        Ok(Self { agent, rest, is_format_2 })
    }

    /// `None` if the call leaves its actions out.
    pub fn domain(&mut self) -> Parsed<Option<Domain>> {
        let [actions, ranges] =
            ["actions", "ranges"].map(|key| self.rest.shift_remove(key).filter(|it| !it.is_null()));
        let bytes = actions.iter().chain(&ranges).map(weight).sum();
        let actions = match (actions, &ranges) {
            (Some(actions), _) => list(actions, "`actions`")?
                .into_iter()
                .zip(1..)
                .map(|it| action(it, self.is_format_2)),
            (None, None) => return Ok(None),
            (None, _) => return refuse("`ranges` comes without `actions`", "give both or neither"),
        };
        let ranges = ranges.map(|it| object(it, "`ranges`")).transpose()?.unwrap_or_default();
        let ranges = ranges.into_iter().map(range).collect::<Parsed<_>>()?;
        Ok(Some(Domain { actions: actions.collect::<Parsed<_>>()?, ranges, bytes }))
    }

    pub fn into_call(self, line: usize, domain: Arc<Domain>) -> Parsed<Call> {
        let Self { agent, mut rest, is_format_2 } = self;
        // The verdict, its reason and the list of changes count too.
        let bytes = 1024 + agent.len() + entries_weight(&rest);
        // A time of another type, such as a date, is shown with the game's own fields.
        let time = rest.get("time").and_then(Json::as_f64);
        rest.retain(|key, it| key != "time" || !(it.is_number() || it.is_null()));
        let state = object(take(&mut rest, "state", "the call")?, "`state`")?.into_iter();
        let state = state.filter(|(_, it)| !it.is_null()).map(|(name, it)| (name, value(it)));
        let state = IndexMap::from_iter(state);
        let goal = goal(take(&mut rest, "goal", "the call")?, is_format_2)?;
        let [finished, missing, chain] = take_new(&mut rest, 0, is_format_2);
        let has_finished = truth(finished, "`finished`")?.unwrap_or(false);
        let missing_is_unset = match missing {
            Some(word) if word != "unset" => {
                return refuse(
                    format!("`missing` is {}", quote(&word)),
                    "write \"unset\", or leave it out",
                );
            }
            word => word.is_some(),
        };
        let partial = chain.map(partial).transpose()?;
        let plan = match rest.shift_remove("plan") {
            None => return refuse("the call has no `plan`", "write null if the game found none"),
            Some(Json::Null) => None,
            Some(steps) => {
                let steps = list(steps, "`plan`")?.into_iter();
                Some(steps.map(|step| name(step, "a step of `plan`")).collect::<Parsed<_>>()?)
            }
        };
        Ok(Call {
            line,
            agent,
            time,
            state,
            goal,
            domain,
            plan,
            has_finished,
            missing_is_unset,
            partial,
            extras: rest,
            bytes,
        })
    }
}

fn goal(json: Json, is_format_2: bool) -> Parsed<Goal> {
    let mut fields = object(json, "`goal`")?;
    refuse_misspelt(&fields, 1, is_format_2, "the goal")?;
    let given = fields.shift_remove("name").map(|it| name(it, "the goal's `name`")).transpose()?;
    let when = condition(take(&mut fields, "when", "the goal")?, "the goal's `when`", is_format_2)?;
    let [price] = take_new(&mut fields, 1, is_format_2);
    let cost = price.map_or(Ok(0.0), |it| cost(&it, "the goal"))?;
    Ok(Goal { name: given.unwrap_or_else(|| "goal".into()), when, cost, extras: fields })
}

fn partial(json: Json) -> Parsed<Partial> {
    let mut fields = object(json, "`partial`")?;
    let [position, rate, goals] = ["position", "distance_cost", "other_goals"]
        .map(|key| fields.shift_remove(key).filter(|it| !it.is_null()));
    if let Some(key) = fields.keys().next() {
        let help = "its fields are `position`, `distance_cost` and `other_goals`";
        return refuse(format!("`partial` has `{key}`"), help);
    }
    let goals = goals.map_or(Ok(Vec::new()), |it| list(it, "`other_goals`"))?;
    Ok(Partial {
        position: point(position, "`position`")?,
        distance_cost: rate.map_or(Ok(1.0), |it| cost(&it, "a unit of distance"))?,
        other_goals: goals.into_iter().map(|it| goal(it, true)).collect::<Parsed<_>>()?,
    })
}

fn action((json, position): (Json, usize), is_format_2: bool) -> Parsed<Action> {
    let place = format!("action {position}");
    let mut fields = object(json, &place)?;
    refuse_misspelt(&fields, 2, is_format_2, &place)?;
    let name = name(take(&mut fields, "name", &place)?, "an action's `name`")?;
    let place = format!("the action `{name}`");
    let [dynamic, target, ready] = take_new(&mut fields, 2, is_format_2);
    let is_dynamic = truth(dynamic, "`dynamic`")?.unwrap_or(false);
    let (target, is_ready) = (point(target, "`target`")?, truth(ready, "`ready`")?);
    let is_like =
        |key: &str, words: &[&str]| words.iter().any(|it| key.to_lowercase().contains(it));
    let (cost, possible_cost) = match fields.shift_remove("cost") {
        Some(given) => (cost(&given, &place)?, None),
        None => match fields.keys().find(|key| is_like(key, &COST_WORDS)) {
            Some(other) => {
                let help =
                    "a cost goes in `cost`; write `\"cost\": 1` beside it if it is something else";
                return refuse(format!("{place} has `{other}`, but no `cost`"), help);
            }
            None => (1.0, fields.iter().find(|it| it.1.is_number()).map(|it| it.0.clone())),
        },
    };
    let effects = object(take(&mut fields, "then", &place)?, &format!("`then` of `{name}`"))?;
    let then =
        effects.into_iter().map(|it| effect(it, &place, is_format_2)).collect::<Parsed<_>>()?;
    let is_condition = |(key, json): &(&String, &Json)| {
        let is_list = json.as_array().is_some_and(|it| !it.is_empty());
        json.is_object() || (is_list && is_like(key, &CONDITION_WORDS))
    };
    let when = match (fields.shift_remove("when"), fields.iter().find(is_condition)) {
        (Some(when), _) => condition(when, &format!("`when` of `{name}`"), is_format_2)?,
        (None, None) => vec![Vec::new()],
        // Most likely they are its preconditions, without which every verdict would be wrong.
        (None, Some((other, _))) => {
            let help = "preconditions go in `when`; write `\"when\": {}` if there are none";
            return refuse(format!("{place} has `{other}`, but no `when`"), help);
        }
    };
    Ok(Action {
        name,
        cost,
        when,
        then,
        possible_cost,
        is_dynamic,
        target,
        is_ready,
        extras: fields,
    })
}

fn cost(json: &Json, owner: &str) -> Parsed<f64> {
    let cost = exact::approximate(number(json, &format!("the cost of {owner}"))?);
    if cost < 0.0 {
        let help = "A* needs every cost to be 0 or more, in the game as here";
        return refuse(format!("{owner} has a negative cost, {cost}"), help);
    }
    Ok(cost)
}

fn range((variable, given): (String, Json)) -> Parsed<(String, (f64, f64))> {
    match serde_json::from_value::<[f64; 2]>(given) {
        Ok([low, high]) if low <= high => Ok((variable, (low, high))),
        _ => refuse(format!("the range of `{variable}` is no range"), "write it as [0, 100]"),
    }
}

/// The [`FIELDS_OF_2`] of a call, a goal or an action.
fn take_new<const N: usize>(
    fields: &mut Extras,
    part: usize,
    is_format_2: bool,
) -> [Option<Json>; N] {
    // Ignoring these in format 1 would convict a game that has said what it does.
    let is_plain = |name: &str, given: &Json| match name {
        "finished" | "dynamic" => *given == true,
        "missing" => *given == "unset",
        _ => false,
    };
    let take = |index: usize| {
        let name = FIELDS_OF_2[part][index];
        let is_ours = is_format_2 || fields.get(name).is_some_and(|it| is_plain(name, it));
        is_ours.then(|| fields.shift_remove(name)).flatten()
    };
    std::array::from_fn(take).map(|it| it.filter(|it| !it.is_null()))
}

/// A serialiser that writes `Cost` would otherwise get actions that all cost 1.
fn refuse_misspelt(fields: &Extras, part: usize, is_format_2: bool, owner: &str) -> Parsed<()> {
    let known = FIELDS[part].iter().chain(FIELDS_OF_2[part].iter().filter(|_| is_format_2));
    for key in fields.keys() {
        let meant = known.clone().find(|it| it.eq_ignore_ascii_case(key.trim()));
        if let Some(meant) = meant.filter(|it| !fields.contains_key(**it)) {
            return refuse(format!("{owner} has `{key}`"), format!("the field is spelt `{meant}`"));
        }
    }
    Ok(())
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
