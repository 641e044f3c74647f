//! Conditions in disjunctive normal form, with each variable tested against constants.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json};

use crate::ground::{EnumerationId, FactId, Grounding, NumberId};
use crate::model::{Comparison, exact};
use crate::source::json::json_number;

/// Why something cannot be written. It ends a sentence about the action or goal that has it.
pub type Refusal = String;

/// All of its tests hold. None of them is impossible on its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clause {
    facts: BTreeMap<FactId, bool>,
    /// The values that each enumeration may have.
    members: BTreeMap<EnumerationId, Vec<FactId>>,
    pub numbers: BTreeMap<NumberId, [Bound; 2]>,
}

/// A limit on a number, and whether it is strict. The upper one is negated, so that the greater
/// of two is always the tighter.
type Bound = (f64, bool);

const UNBOUNDED: Bound = (f64::NEG_INFINITY, false);

impl Clause {
    pub fn literal(ground: &Grounding, fact: FactId, holds: bool) -> Option<Self> {
        let Some(enumeration) = ground.variables.enumeration_of(fact) else {
            return Some(Self { facts: [(fact, holds)].into(), ..Self::default() });
        };
        let allowed =
            if holds { vec![fact] } else { ground.variables.other_values(fact).collect() };
        (!allowed.is_empty())
            .then(|| Self { members: [(enumeration, allowed)].into(), ..Self::default() })
    }

    pub fn compare(number: NumberId, test: Comparison, value: f64) -> Vec<Self> {
        let within = |bounds| Self { numbers: [(number, bounds)].into(), ..Self::default() };
        let above = |is_strict| within([(value, is_strict), UNBOUNDED]);
        let below = |is_strict| within([UNBOUNDED, (-value, is_strict)]);
        match test {
            Comparison::Less | Comparison::AtMost => vec![below(test == Comparison::Less)],
            Comparison::Greater | Comparison::AtLeast => vec![above(test == Comparison::Greater)],
            Comparison::Equal => vec![within([(value, false), (-value, false)])],
            Comparison::Unequal => vec![below(true), above(true)],
        }
    }

    /// `None` if they contradict each other.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let mut both = self.clone();
        for (&fact, &holds) in &other.facts {
            both.facts.insert(fact, holds).is_none_or(|old| old == holds).then_some(())?;
        }
        for (&enumeration, allowed) in &other.members {
            let left = both.members.entry(enumeration).or_insert_with(|| allowed.clone());
            left.retain(|member| allowed.binary_search(member).is_ok());
            left.first()?;
        }
        for (&number, bounds) in &other.numbers {
            let known = both.numbers.entry(number).or_insert(*bounds);
            let [low, high] =
                [0, 1].map(|end| if known[end] < bounds[end] { bounds[end] } else { known[end] });
            (low.0 < -high.0 || (low.0 == -high.0 && !low.1 && !high.1)).then_some(())?;
            *known = [low, high];
        }
        Some(both)
    }

    fn json(&self, ground: &Grounding) -> Result<Json, Refusal> {
        let (variables, mut tests) = (&ground.variables, Map::new());
        let object = |sign: &str, operand| Json::Object(Map::from_iter([(sign.into(), operand)]));
        for (&fact, &holds) in &self.facts {
            tests.insert(fact_name(ground, fact), holds.into());
        }
        for (&enumeration, allowed) in &self.members {
            let all = variables.enumerations[enumeration].facts();
            let barred = Vec::from_iter(all.filter(|it| allowed.binary_search(it).is_err()));
            let test = match (&allowed[..], &barred[..]) {
                (&[only], _) => fact_value(ground, only),
                (_, &[only]) => object("!=", fact_value(ground, only)),
                _ => object("in", allowed.iter().map(|&it| fact_value(ground, it)).collect()),
            };
            tests.insert(fact_name(ground, allowed[0]), test);
        }
        for (&id, &[low, high]) in &self.numbers {
            let mut signs = Map::new();
            if low != UNBOUNDED {
                signs.insert(if low.1 { ">" } else { ">=" }.into(), number(low.0)?);
            }
            if high != UNBOUNDED {
                signs.insert(if high.1 { "<" } else { "<=" }.into(), number(-high.0)?);
            }
            let test = if low.0 == -high.0 { number(low.0)? } else { signs.into() };
            tests.insert(number_name(ground, id), test);
        }
        Ok(tests.into())
    }
}

/// The value of a `when` that holds where any of the clauses does.
pub fn when(ground: &Grounding, alternatives: &[Clause]) -> Result<Json, Refusal> {
    match alternatives {
        [] => Ok(false.into()),
        [only] => only.json(ground),
        _ => alternatives.iter().map(|clause| clause.json(ground)).collect(),
    }
}

pub fn fact_name(ground: &Grounding, fact: FactId) -> String {
    ground.task.show_variable(&ground.variables.facts[fact].variable)
}

pub fn number_name(ground: &Grounding, number: NumberId) -> String {
    ground.task.show_variable(&ground.variables.numbers[number])
}

/// What its variable holds when the fact is true.
pub fn fact_value(ground: &Grounding, fact: FactId) -> Json {
    let member = ground.variables.facts[fact].member;
    member.map_or(true.into(), |(_, object)| ground.task.objects[object].name.clone().into())
}

/// A reader keeps nine decimals of a number that is no simple fraction.
pub fn number(value: f64) -> Result<Json, Refusal> {
    match (exact::approximate(value) - value).abs() <= value.abs() * 1e-6 {
        true => Ok(json_number(value)),
        false => Err(format!("has the number {value:e}, which a capture would round")),
    }
}
