//! A subgoal as conditions on finite-domain variables, and as the set of values that it rules out.

use smallvec::SmallVec;

use crate::ground::{Cond, FactId, NumberId, Read, StateReader};
use crate::model::UNDEFINED;
use crate::space::factored::{Domains, Value};

/// A variable, and the values that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub variable: u32,
    /// In rising order.
    pub allowed: SmallVec<[Value; 2]>,
}

impl Condition {
    /// An unsatisfiable condition: variable 0 is a dummy with one value, which this rules out.
    pub(super) fn never() -> Self {
        Self { variable: 0, allowed: SmallVec::new() }
    }

    pub(super) fn only(&self) -> Option<Value> {
        if let [only] = self.allowed[..] { Some(only) } else { None }
    }
}

impl Domains {
    /// The condition that says that a value holds.
    pub fn literal(&self, value: Value) -> Cond {
        let facts = self.values(self.variable_of(value)).filter_map(|it| self.fact_of(it));
        let none = || Cond::and(facts.map(|fact| Cond::Fact(fact, false)));
        self.fact_of(value).map_or_else(none, |fact| Cond::Fact(fact, true))
    }

    pub fn all_values(&self) -> std::ops::Range<Value> {
        0..self.value_count() as Value
    }

    fn no_values(&self) -> Vec<u64> {
        vec![0; self.value_count().div_ceil(64)]
    }

    /// `None` unless the condition reads exactly one variable.
    pub(super) fn condition(&self, cond: &Cond) -> Option<Condition> {
        let mut variables = SmallVec::<[_; 4]>::new();
        cond.visit_reads(&mut |read| {
            let value = if let Read::Fact(fact) = read { self.value_of(fact) } else { None };
            variables.push(value.map(|value| self.variable_of(value)));
        });
        variables.dedup();
        let [Some(variable)] = variables[..] else { return None };
        let is_allowed = |value: &Value| cond.holds(&OnlyFact(self.fact_of(*value)));
        Some(Condition { variable, allowed: self.values(variable).filter(is_allowed).collect() })
    }

    pub(super) fn as_cond(&self, condition: &Condition) -> Cond {
        let literal = |value| self.literal(value);
        let mut others =
            self.values(condition.variable).filter(|value| !condition.allowed.contains(value));
        match (others.next(), others.next()) {
            (Some(only), None) if condition.allowed.len() > 1 => literal(only).complement(),
            _ => Cond::or(condition.allowed.iter().copied().map(literal)),
        }
    }

    pub(super) fn value_as_condition(&self, value: Value) -> Condition {
        Condition { variable: self.variable_of(value), allowed: [value].into_iter().collect() }
    }

    /// The values that a state holds, a bit for each.
    pub fn held_in(&self, state: &[u64]) -> Vec<u64> {
        let mut held = self.no_values();
        self.ids().for_each(|variable| put(&mut held, self.value(variable, state), true));
        held
    }

    pub(super) fn pack(&self, conditions: &[Condition]) -> Vec<u64> {
        let mut node = self.no_values();
        conditions.iter().for_each(|condition| self.require(&mut node, condition));
        node
    }

    pub(super) fn require(&self, node: &mut [u64], condition: &Condition) {
        let values = self.values(condition.variable);
        values.filter(|v| !condition.allowed.contains(v)).for_each(|v| put(node, v, true));
    }

    pub(super) fn conditions(&self, node: &[u64]) -> Vec<Condition> {
        let mut conditions: Vec<Condition> = Vec::new();
        for variable in members(node).map(|value| self.variable_of(value)) {
            if conditions.last().is_none_or(|last| last.variable != variable) {
                let allowed = self.values(variable).filter(|&v| !has(node, v)).collect();
                conditions.push(Condition { variable, allowed });
            }
        }
        conditions
    }
}

/// A state in which at most this fact holds, for conditions that read only its variable.
struct OnlyFact(Option<FactId>);

impl StateReader for OnlyFact {
    fn fact(&self, fact: FactId) -> bool {
        self.0 == Some(fact)
    }

    fn number(&self, _: NumberId) -> f64 {
        UNDEFINED
    }
}

pub(super) fn has(set: &[u64], value: Value) -> bool {
    set[value as usize / 64] >> (value % 64) & 1 == 1
}

pub(super) fn put(set: &mut [u64], value: Value, is_member: bool) {
    let (word, shift) = (&mut set[value as usize / 64], value % 64);
    *word = *word & !(1 << shift) | u64::from(is_member) << shift;
}

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = Value> {
    (0..).zip(set).flat_map(|(position, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        let bits = rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros);
        bits.map(move |bit| position * 64 + bit)
    })
}
