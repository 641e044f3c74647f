//! One planning call, in the game's own names.

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;

use crate::model::{ActionId, Change, Comparison, exact};
use crate::source::json::json_text;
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
    /// Whether the game says that the agent carried out its last plan.
    pub has_finished: bool,
    /// Whether a variable that the state leaves out has no value, rather than false or 0.
    pub missing_is_unset: bool,
    pub partial: Option<Partial>,
    pub extras: Extras,
    /// Roughly what it takes in memory, without its domain.
    pub bytes: usize,
}

pub type Point = [f64; 3];

/// What a call has whose plan is one chain of actions, which need not reach the goal.
#[derive(Debug, PartialEq)]
pub struct Partial {
    pub position: Option<Point>,
    /// For each unit of distance.
    pub distance_cost: f64,
    /// Those that the planner could have chosen instead.
    pub other_goals: Vec<Goal>,
}

#[derive(Debug, PartialEq)]
pub struct Goal {
    pub name: String,
    pub when: Condition,
    /// What a chain pays for ending here.
    pub cost: f64,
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
    /// If it has no `cost`: a field that holds a number, and so might be its cost.
    pub possible_cost: Option<String>,
    /// Whether it is described only as it was at its place in the game's plan.
    pub is_dynamic: bool,
    pub target: Option<Point>,
    /// Whether a chain can start with it, if `when` does not say.
    pub is_ready: Option<bool>,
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
    /// As the game wrote it.
    Number(f64),
    Name(String),
    /// No value.
    Null,
    /// In a test: the number that another variable holds.
    Key(String),
    /// In an effect that has only a direction.
    SomeAmount,
    /// A list or an object, which no test may read.
    Other(Box<serde_json::Value>),
}

impl Value {
    /// A fact is 0 or 1.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Truth(holds) => Some(f64::from(*holds)),
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }
}

impl Test {
    /// The variables that it reads.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let other = if let [Value::Key(key)] = &self.values[..] { Some(&key[..]) } else { None };
        [&self.variable[..]].into_iter().chain(other)
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = Vec::from_iter(self.values.iter().map(Value::to_string)).join(" or ");
        write!(f, "{} {} {values}", self.variable, self.comparison.sign())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(holds) => holds.fmt(f),
            Self::Number(number) => Precision::EXACT.show(exact::approximate(*number)).fmt(f),
            Self::Name(name) | Self::Key(name) => name.fmt(f),
            Self::Null => "unset".fmt(f),
            Self::SomeAmount => "some amount".fmt(f),
            Self::Other(json) => json_text(json).fmt(f),
        }
    }
}

impl Call {
    /// The game's plan. Some planners give an empty one when they fail, and some none when there
    /// is nothing to do, so the two are alike.
    pub fn steps(&self) -> &[String] {
        self.plan.as_deref().unwrap_or_default()
    }

    pub fn actions(&self) -> impl Iterator<Item = (ActionId, &Action)> {
        ActionId::all(self.domain.actions.len()).zip(&self.domain.actions)
    }

    pub fn actions_named(&self, name: &str) -> impl Iterator<Item = ActionId> {
        self.actions().filter(move |(_, action)| action.name == name).map(|(id, _)| id)
    }

    /// Whether a condition holds in its state.
    pub fn meets(&self, condition: &Condition) -> bool {
        condition.iter().any(|tests| tests.iter().all(|test| self.passes(test)))
    }

    pub fn passes(&self, test: &Test) -> bool {
        let (has, asks_equal) =
            (self.state.get(&test.variable), test.comparison == Comparison::Equal);
        let default = (!self.missing_is_unset).then_some(0.0);
        let compare = |to: Option<f64>| match has.map_or(default, Value::number).zip(to) {
            Some((has, to)) => test.comparison.test(has, to) == Some(true),
            None => test.comparison == Comparison::Unequal,
        };
        test.values.iter().any(|wanted| match wanted {
            Value::Null => has.is_none() == asks_equal,
            Value::Name(_) => (has == Some(wanted)) == asks_equal,
            Value::Key(other) => compare(self.state.get(other).map_or(default, Value::number)),
            _ => compare(wanted.number()),
        })
    }

    /// Whether the two ask the same question and got the same answer.
    pub fn repeats(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.domain, &other.domain)
            && (&self.plan, &self.goal, &self.state) == (&other.plan, &other.goal, &other.state)
            && (self.missing_is_unset, &self.partial) == (other.missing_is_unset, &other.partial)
    }
}
