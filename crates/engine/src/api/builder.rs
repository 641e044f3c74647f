//! A task that a program puts together, say from its own action assets.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Task, Value};
use crate::source::Error;

/// Builds a [`Task`] for a planner or an agent. It displays as a scenario, which can be saved as a
/// `.goap` file and opened in the explorer.
///
/// Names ignore letter case, and cannot hold spaces, parentheses, backticks or `;`.
///
/// ```
/// # extern crate goapscope_engine as goapscope;
/// use goapscope::{Condition, Effect, Planner, TaskBuilder};
///
/// let task = TaskBuilder::default()
///     .fact("target_down", false)
///     .number("ammo", 0.0, 0.0..=6.0)
///     .action("Reload", 2.0, [], [Effect::set("ammo", 6)])
///     .action(
///         "Shoot",
///         1.0,
///         [Condition::at_least("ammo", 1.0)],
///         [Effect::set("target_down", true), Effect::add("ammo", -1.0)],
///     )
///     .goal("Attack", [Condition::is("target_down", true)])
///     .build()?;
/// assert_eq!(Planner::new(&task)?.solve()?.plan().map(|plan| plan.cost()), Some(3.0));
/// # Ok::<(), goapscope::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TaskBuilder {
    lines: Vec<String>,
}

/// A test of one variable, for a [`TaskBuilder`].
#[derive(Clone, Debug)]
pub struct Condition(String);

/// A change to one variable, for a [`TaskBuilder`].
#[derive(Clone, Debug)]
pub struct Effect(String);

impl TaskBuilder {
    /// Declares a variable that is true or false.
    pub fn fact(&mut self, name: &str, start: bool) -> &mut Self {
        self.line(format!("var {} = {start}", quoted(name)))
    }

    /// Declares a number, which effects keep within its range. Either end may be infinite.
    pub fn number(&mut self, name: &str, start: f64, range: RangeInclusive<f64>) -> &mut Self {
        let range = match range.into_inner() {
            (f64::NEG_INFINITY, f64::INFINITY) => String::new(),
            (low, high) => format!(" in {:?}..{:?}", low.max(f64::MIN), high.min(f64::MAX)),
        };
        self.line(format!("var {} = {start}{range}", quoted(name)))
    }

    /// Declares a variable that holds one of some names.
    pub fn enumeration<'a>(
        &mut self,
        name: &str,
        start: &str,
        members: impl IntoIterator<Item = &'a str>,
    ) -> &mut Self {
        let members = Vec::from_iter(members.into_iter().map(quoted)).join(", ");
        self.line(format!("var {} = {} of {members}", quoted(name), quoted(start)))
    }

    /// Declares an action, with its preconditions and its effects.
    pub fn action(
        &mut self,
        name: &str,
        cost: f64,
        when: impl IntoIterator<Item = Condition>,
        then: impl IntoIterator<Item = Effect>,
    ) -> &mut Self {
        let effects: String = then.into_iter().map(|Effect(it)| format!("; then {it}")).collect();
        self.line(format!("action {} {{ cost {cost}; when {}{effects} }}", quoted(name), all(when)))
    }

    /// Declares a goal. A planner pursues the first until it is told otherwise, and an agent the
    /// first that is not met and has a plan.
    pub fn goal(&mut self, name: &str, when: impl IntoIterator<Item = Condition>) -> &mut Self {
        self.line(format!("goal {} {{ satisfaction {} }}", quoted(name), all(when)))
    }

    /// Checks it as a scenario is checked. A mistake is shown in its line of that scenario.
    pub fn build(&self) -> Result<Task, Error> {
        Task::from_scenario(&self.to_string())
    }

    fn line(&mut self, line: String) -> &mut Self {
        self.lines.push(line);
        self
    }
}

impl fmt::Display for TaskBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format 1")?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

impl Condition {
    /// The variable has this value.
    pub fn is<'a>(variable: &str, value: impl Into<Value<'a>>) -> Self {
        Self(holding(variable, "==", value.into()))
    }

    /// The number is this much or more.
    pub fn at_least(number: &str, least: f64) -> Self {
        Self(holding(number, ">=", least.into()))
    }

    /// The number is this much or less.
    pub fn at_most(number: &str, most: f64) -> Self {
        Self(holding(number, "<=", most.into()))
    }
}

/// `!Condition::at_most("hp", 0.0)` says that `hp` is above 0.
impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(format!("not ({})", self.0))
    }
}

impl Effect {
    /// Gives the variable this value.
    pub fn set<'a>(variable: &str, value: impl Into<Value<'a>>) -> Self {
        Self(holding(variable, "=", value.into()))
    }

    /// Adds to the number. The amount may be negative.
    pub fn add(number: &str, amount: f64) -> Self {
        Self(holding(number, if amount < 0.0 { "-=" } else { "+=" }, amount.abs().into()))
    }
}

fn holding(variable: &str, sign: &str, value: Value<'_>) -> String {
    let variable = quoted(variable);
    match value {
        Value::Truth(true) => variable,
        Value::Truth(false) => format!("not {variable}"),
        Value::Number(number) => format!("{variable} {sign} {number}"),
        Value::Name(member) => format!("{variable} {sign} {}", quoted(member)),
    }
}

fn all(conditions: impl IntoIterator<Item = Condition>) -> String {
    let parts = conditions.into_iter().map(|Condition(it)| it);
    parts.reduce(|all, next| all + " and " + &next).unwrap_or_else(|| "true".into())
}

/// What could end the quotation becomes a space, for which the name is then refused.
fn quoted(name: &str) -> String {
    format!("`{}`", name.replace(|c: char| c == '`' || c.is_control(), " "))
}
