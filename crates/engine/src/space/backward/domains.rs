//! Numbers the values of the finite-domain variables, so that a subgoal is one set of values.

use std::ops::Range;

use smallvec::SmallVec;

use crate::ground::{Cond, FactId, NumberId, Read, StateReader};
use crate::model::{UNDEFINED, id_type};
use crate::space::{FdVariable, ForwardSpace};

id_type!(VariableId, ValueId);

/// A variable, and the values that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub variable: VariableId,
    /// In rising order.
    pub allowed: SmallVec<[ValueId; 2]>,
}

impl Condition {
    /// An unsatisfiable condition: variable 0 is a dummy with one value, which this rules out.
    pub(super) fn never() -> Self {
        Self { variable: VariableId(0), allowed: SmallVec::new() }
    }

    pub(super) fn only(&self) -> Option<ValueId> {
        if let [only] = self.allowed[..] { Some(only) } else { None }
    }
}

pub struct Domains {
    /// For each variable, the ids of its values.
    runs: Vec<Range<u32>>,
    /// For each value, its variable, and the literal that says that it holds.
    values: Vec<(VariableId, Cond)>,
    /// For each fact, the value in which it is true. The next value is a plain fact's negation.
    true_values: Vec<Option<ValueId>>,
}

impl Domains {
    pub(super) fn new(forward: &ForwardSpace) -> Self {
        let (ground, kept) = (forward.ground(), &forward.layout().kept);
        let true_values = vec![None; ground.variables.facts.len()];
        let mut domains = Self { runs: Vec::new(), values: Vec::new(), true_values };
        domains.add([Cond::TRUE]);
        for FdVariable { facts, .. } in FdVariable::as_declared(ground, kept) {
            let falsehood = ground
                .variables
                .enumeration_of(facts[0])
                .is_none()
                .then_some(Cond::Fact(facts[0], false));
            domains.add(facts.iter().map(|&fact| Cond::Fact(fact, true)).chain(falsehood));
        }
        domains
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Cond>) {
        let (variable, first) = (VariableId::new(self.runs.len()), self.len() as u32);
        for literal in literals {
            if let Cond::Fact(fact, true) = literal {
                self.true_values[fact] = Some(ValueId::new(self.len()));
            }
            self.values.push((variable, literal));
        }
        self.runs.push(first..self.len() as u32);
    }

    /// How many values there are, over all variables.
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// For each variable, its values.
    pub fn variables(&self) -> impl Iterator<Item = impl Iterator<Item = ValueId>> {
        self.runs.iter().map(|run| run.clone().map(ValueId))
    }

    /// The literal that says that a value holds.
    pub fn literal(&self, value: ValueId) -> &Cond {
        &self.values[value].1
    }

    pub(super) fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    pub(super) fn variable_of(&self, value: ValueId) -> VariableId {
        self.values[value].0
    }

    pub(super) fn values_of(&self, variable: VariableId) -> impl Iterator<Item = ValueId> + use<> {
        self.runs[variable].clone().map(ValueId)
    }

    /// The value in which a fact is true, unless the fact was pruned.
    pub(super) fn value_of(&self, fact: FactId) -> Option<ValueId> {
        self.true_values[fact]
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
        let is_allowed = |value: &ValueId| cond.holds(&SingleLiteral(&self.values[*value].1));
        Some(Condition { variable, allowed: self.values_of(variable).filter(is_allowed).collect() })
    }

    pub(super) fn as_cond(&self, condition: &Condition) -> Cond {
        let literal = |value: ValueId| self.values[value].1.clone();
        let mut others =
            self.values_of(condition.variable).filter(|value| !condition.allowed.contains(value));
        match (others.next(), others.next()) {
            (Some(only), None) if condition.allowed.len() > 1 => literal(only).complement(),
            _ => Cond::or(condition.allowed.iter().copied().map(literal)),
        }
    }

    pub(super) fn value_as_condition(&self, value: ValueId) -> Condition {
        Condition { variable: self.variable_of(value), allowed: [value].into_iter().collect() }
    }

    /// The values that a state holds, a bit for each.
    pub fn held_in(&self, state: &impl StateReader) -> Vec<u64> {
        let mut held = vec![0; self.words()];
        ValueId::all(self.len()).for_each(|v| put(&mut held, v, self.values[v].1.holds(state)));
        held
    }

    pub(super) fn pack(&self, conditions: &[Condition]) -> Vec<u64> {
        let mut node = vec![0; self.words()];
        conditions.iter().for_each(|condition| self.require(&mut node, condition));
        node
    }

    pub(super) fn require(&self, node: &mut [u64], condition: &Condition) {
        let values = self.values_of(condition.variable);
        values.filter(|v| !condition.allowed.contains(v)).for_each(|v| put(node, v, true));
    }

    pub(super) fn unpack(&self, node: &[u64]) -> Vec<Condition> {
        let mut conditions: Vec<Condition> = Vec::new();
        for variable in members(node).map(|value| self.variable_of(value)) {
            if conditions.last().is_none_or(|last| last.variable != variable) {
                let allowed = self.values_of(variable).filter(|&v| !has(node, v)).collect();
                conditions.push(Condition { variable, allowed });
            }
        }
        conditions
    }
}

/// A state of which one literal is known, for conditions that read only its variable.
struct SingleLiteral<'a>(&'a Cond);

impl StateReader for SingleLiteral<'_> {
    fn fact(&self, fact: FactId) -> bool {
        *self.0 == Cond::Fact(fact, true)
    }

    fn number(&self, _: NumberId) -> f64 {
        UNDEFINED
    }
}

pub(super) fn has(set: &[u64], value: ValueId) -> bool {
    set[value.index() / 64] >> (value.0 % 64) & 1 == 1
}

pub(super) fn put(set: &mut [u64], value: ValueId, is_member: bool) {
    let (word, shift) = (&mut set[value.index() / 64], value.0 % 64);
    *word = *word & !(1 << shift) | u64::from(is_member) << shift;
}

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = ValueId> {
    (0..).zip(set).flat_map(|(position, &word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        let bits = rests.take_while(|&rest| rest != 0).map(u64::trailing_zeros);
        bits.map(move |bit| ValueId(position * 64 + bit))
    })
}
