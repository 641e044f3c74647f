//! Variables, their values, and states to read them from.

use std::fmt;
use std::sync::Arc;

use super::Task;
use crate::model::{self, ObjectId, Sort};
use crate::source::{Diagnostic, Error};
use crate::space::StateValues;

/// Something that has a value in a state. [`Task::variable`] finds one by name.
#[derive(Clone)]
pub struct Variable {
    pub(super) task: Task,
    pub(crate) variable: model::Variable,
}

/// A value to give a variable. A `bool`, an `f64`, an `i32` or a `&str` converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// Of a fact.
    Truth(bool),
    /// Of a number.
    Number(f64),
    /// Of an enumeration: one of its members.
    Name(&'a str),
}

/// A state that a search has reached.
///
/// # Panics
///
/// Reading a variable that was looked up in another task panics.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub(super) task: &'a Arc<model::Task>,
    pub(super) values: StateValues<'a>,
}

impl<'a> State<'a> {
    /// Whether a fact is true. Anything but a fact reads as false.
    pub fn holds(&self, fact: &Variable) -> bool {
        fact.sort() == Sort::Truth && self.read(fact) == 1.0
    }

    /// `None` if it is undefined, or not a number.
    pub fn number(&self, number: &Variable) -> Option<f64> {
        Some(self.read(number)).filter(|value| number.sort() == Sort::Number && !value.is_nan())
    }

    /// The member that an enumeration holds, or `None` if it is not an enumeration.
    pub fn name(&self, enumeration: &Variable) -> Option<&'a str> {
        let Sort::Object(_) = enumeration.sort() else { return None };
        Some(&self.task.objects[ObjectId::from_value(self.read(enumeration))?].name)
    }

    fn read(&self, Variable { task, variable }: &Variable) -> f64 {
        assert!(Arc::ptr_eq(&task.0, self.task), "the variable belongs to another task");
        self.task.value_of(&self.values, variable)
    }
}

impl Variable {
    fn sort(&self) -> Sort {
        self.task.0.symbols[self.variable.symbol].sort
    }

    /// The nearest number that it can hold, if that is another. With no range it may be infinite.
    pub(crate) fn nearest_if_out_of_range(
        &self,
        task: &Arc<model::Task>,
        number: f64,
    ) -> Option<f64> {
        if !Arc::ptr_eq(&self.task.0, task) || self.sort() != Sort::Number {
            return None;
        }
        let number = model::exact::approximate(number);
        let nearest = task.symbols[self.variable.symbol].clamp(number);
        (nearest != number || number.is_infinite()).then_some(nearest)
    }

    /// The value as a start of `task` stores it, if this variable can hold it there.
    pub(crate) fn accept(&self, task: &Arc<model::Task>, value: Value<'_>) -> Result<f64, Error> {
        let refuse = |why: &str| Err(Diagnostic::error(format!("`{self}` {why}")).into());
        if !Arc::ptr_eq(&self.task.0, task) {
            return refuse("belongs to another task");
        }
        let symbol = &task.symbols[self.variable.symbol];
        let accepted = match (symbol.sort, value) {
            (Sort::Truth, Value::Truth(holds)) => Some(holds.into()),
            (Sort::Number, Value::Number(number)) => Some(model::exact::approximate(number))
                .filter(|&number| number.is_finite() && symbol.clamp(number) == number),
            (Sort::Object(ty), Value::Name(name)) => {
                let is_named = |id: &&ObjectId| task.objects[**id].name.eq_ignore_ascii_case(name);
                task.types[ty].members.iter().find(is_named).map(|member| member.value())
            }
            _ => None,
        };
        accepted.map_or_else(|| refuse(&format!("cannot hold {value:?}")), Ok)
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.task.0.show_variable(&self.variable))
    }
}

impl fmt::Debug for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variable({self})")
    }
}

impl From<bool> for Value<'_> {
    fn from(holds: bool) -> Self {
        Self::Truth(holds)
    }
}

impl From<f64> for Value<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<i32> for Value<'_> {
    fn from(number: i32) -> Self {
        Self::Number(number.into())
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}
