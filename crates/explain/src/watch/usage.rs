//! How a call uses each of its variables.
//!
//! A variable's sort follows from the values that it is given, tested for and set to. One that no
//! test reads may hold anything, and is left out if it has no sort.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::call::{Call, Condition, Value};
use super::parse::{Fault, Parsed, quote, refuse};
use crate::model::{Change, Comparison};

/// In the order in which they appear.
pub struct Usage<'a>(pub IndexMap<&'a str, Use<'a>, FxBuildHasher>);

#[derive(Default)]
pub struct Use<'a> {
    pub members: IndexSet<&'a str, FxBuildHasher>,
    /// Whether it can have no value, which is then neither false nor 0.
    pub may_be_unset: bool,
    has_truth: bool,
    has_number: bool,
    /// Whether it is more than a 0 or 1 that could stand for a fact.
    is_quantity: bool,
    is_read: bool,
    other: Option<&'a serde_json::Value>,
}

impl<'a> Usage<'a> {
    /// Refuses a variable that is read and has no sort, or that starts outside its range.
    pub fn of(call: &'a Call) -> Parsed<Self> {
        let mut usage = Self(IndexMap::default());
        call.state.iter().for_each(|(name, value)| usage.of_name(name).add(value));
        for action in &call.domain.actions {
            usage.add_tests(&action.when);
            let is_vague = action.then.iter().any(|it| it.2 == Value::SomeAmount);
            if is_vague || action.target.is_some() || action.is_ready.is_some() {
                let message = format!("`{}` has a direction, a `target` or `ready`", action.name);
                return refuse(message, "these belong to a call that has `partial`");
            }
            for (name, change, value) in &action.then {
                let used = usage.of_name(name);
                used.add(value);
                used.is_quantity |= *change != Change::Set;
            }
        }
        usage.add_tests(&call.goal.when);
        for (name, &(low, high)) in &call.domain.ranges {
            usage.of_name(name).is_quantity = true;
            let default = (!call.missing_is_unset).then_some(&Value::Number(0.0));
            // A game may write a float in full in one place, and briefly in another.
            if let Some(&Value::Number(value)) = call.state.get(name).or(default)
                && !(low as f32..=high as f32).contains(&(value as f32))
            {
                let message = format!("`{name}` is {value}, outside its range of {low} to {high}");
                return refuse(message, "widen the range, or clamp the value in the game");
            }
        }
        for (name, used) in &mut usage.0 {
            used.may_be_unset |= call.missing_is_unset && !call.state.contains_key(*name);
            used.check(name).or_else(|fault| if used.is_read { Err(fault) } else { Ok(()) })?;
        }
        usage.0.retain(|name, used| used.check(name).is_ok());
        Ok(usage)
    }

    fn of_name(&mut self, name: &'a str) -> &mut Use<'a> {
        self.0.entry(name).or_default()
    }

    fn add_tests(&mut self, condition: &'a Condition) {
        for test in condition.iter().flatten() {
            let used = self.of_name(&test.variable);
            used.is_read = true;
            used.is_quantity |= !matches!(test.comparison, Comparison::Equal | Comparison::Unequal);
            test.values.iter().for_each(|value| used.add(value));
            if let [Value::Key(other)] = &test.values[..] {
                let other = self.of_name(other);
                (other.is_read, other.is_quantity) = (true, true);
            }
        }
    }
}

impl<'a> Use<'a> {
    /// Unless it has members.
    pub fn is_number(&self) -> bool {
        self.is_quantity || (self.has_number && !self.has_truth)
    }

    fn add(&mut self, value: &'a Value) {
        match value {
            Value::Truth(_) => self.has_truth = true,
            Value::Number(0.0 | 1.0) => self.has_number = true,
            Value::Number(_) | Value::Key(_) | Value::SomeAmount => self.is_quantity = true,
            Value::Name(member) => _ = self.members.insert(member),
            Value::Null => self.may_be_unset = true,
            Value::Other(json) => self.other = Some(json),
        }
    }

    fn check(&self, name: &str) -> Result<(), Fault> {
        if let Some(json) = self.other {
            let message = format!("`{name}` is tested, and has the value {}", quote(json));
            return refuse(message, "a value that is tested is true, false, a number or a string");
        }
        let sorts = [
            (self.has_truth, "true or false"),
            (self.is_number(), "a number"),
            (!self.members.is_empty(), "a string"),
        ];
        let mut sorts = sorts.into_iter().filter_map(|(has, sort)| has.then_some(sort));
        let Some((one, other)) = sorts.next().zip(sorts.next()) else { return Ok(()) };
        let message = format!("`{name}` is {one} in one place, and {other} in another");
        refuse(message, "write it the same way in the state, the goal and the actions")
    }
}
