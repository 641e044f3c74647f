//! One planning call, in the game's own names.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::model::{Change, Comparison};
use crate::source::text::Precision;

/// The fields that the format does not know, as they were written.
pub type Extras = serde_json::Map<String, serde_json::Value>;

#[derive(Debug)]
pub struct Call {
    /// Counted from 1.
    pub line: usize,
    pub agent: String,
    pub time: Option<f64>,
    pub state: IndexMap<String, Value>,
    pub goal: Goal,
    pub domain: Arc<Domain>,
    /// `None` if the game found none.
    pub plan: Option<Vec<String>>,
    pub extras: Extras,
    /// Roughly what it takes in memory, without its domain.
    pub bytes: usize,
}

#[derive(Debug, PartialEq)]
pub struct Goal {
    pub name: String,
    pub when: Condition,
    pub extras: Extras,
}

/// What a line may leave out, to mean that of the agent's previous call.
#[derive(Debug, PartialEq)]
pub struct Domain {
    pub actions: Vec<Action>,
    /// Effects keep these numbers within their bounds.
    pub ranges: IndexMap<String, (f64, f64)>,
    /// Roughly what it takes in memory.
    pub bytes: usize,
}

/// Several may share a name. A step of a plan is then whichever of them serves it best.
#[derive(Debug, PartialEq)]
pub struct Action {
    pub name: String,
    pub cost: f64,
    pub when: Condition,
    pub then: Vec<(String, Change, Value)>,
    pub extras: Extras,
}

/// Alternatives. It holds if all the tests of any one of them do.
pub type Condition = Vec<Vec<Test>>;

/// It holds if the variable compares so with any of the values.
#[derive(Debug, PartialEq)]
pub struct Test {
    pub variable: String,
    pub comparison: Comparison,
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Truth(bool),
    Number(f64),
    Name(String),
}

impl Value {
    /// Whether it is what a variable has when the state leaves it out.
    pub fn is_default(&self) -> bool {
        matches!(self, Self::Truth(false) | Self::Number(0.0))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(holds) => holds.fmt(f),
            Self::Number(number) => Precision::EXACT.show(*number).fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl Call {
    /// Whether a condition holds in its state.
    pub fn meets(&self, condition: &Condition) -> bool {
        let compare = |test: &Test, wanted: &Value| match (self.state.get(&test.variable), wanted) {
            (Some(Value::Number(has)), Value::Number(to)) => test.comparison.test(*has, *to),
            (None, Value::Number(to)) => test.comparison.test(0.0, *to),
            (has, _) => {
                let is_equal = has.map_or(wanted.is_default(), |has| has == wanted);
                Some(is_equal == (test.comparison == Comparison::Equal))
            }
        };
        let holds = |test: &Test| test.values.iter().any(|it| compare(test, it) == Some(true));
        condition.iter().any(|tests| tests.iter().all(holds))
    }

    /// Whether the two ask the same question and got the same answer.
    pub fn repeats(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.domain, &other.domain)
            && (&self.plan, &self.goal.when, &self.state)
                == (&other.plan, &other.goal.when, &other.state)
    }
}
