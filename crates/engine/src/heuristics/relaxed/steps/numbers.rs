//! What an action does to the numbers as they stand, and how often it must repeat to meet a
//! condition. Unlike a bound over all states, this sees that a faster boat needs fewer moves.

use super::network::MOST_STEPS;
use crate::ground::{Compare, FactId, Num, NumberId, Read, StateReader, Update};
use crate::heuristics::relaxed::task::{Proposition, RelaxedTask};
use crate::model::{Change, Comparison};

/// A state whose numbers can be changed.
pub struct Levels<'a> {
    pub task: &'a RelaxedTask,
    pub state: &'a [u64],
    pub numbers: &'a [f64],
    /// Further changes, and how many times they are made.
    pub shift: (&'a [(NumberId, f64)], f64),
}

impl StateReader for Levels<'_> {
    fn fact(&self, fact: FactId) -> bool {
        self.task.space.layout().bits(fact).test(self.state)
    }

    #[inline]
    fn number(&self, number: NumberId) -> f64 {
        let (changes, times) = self.shift;
        let changes = changes.iter().filter(|change| change.0 == number);
        changes.fold(self.numbers[number], |level, change| level + change.1 * times)
    }

    fn error(&self, number: NumberId) -> f64 {
        self.task.space.layout().view(self.state).error(number)
    }

    fn may_round(&self) -> bool {
        self.task.space.layout().view(self.state).may_round()
    }
}

impl<'a> Levels<'a> {
    pub fn after(&self, changes: &'a [(NumberId, f64)], times: f64) -> Self {
        Self { shift: (changes, times), ..*self }
    }

    /// Negative by what is missing, and undefined if that cannot be measured.
    pub fn slack(&self, test: &Compare) -> f64 {
        let difference = test.left.value(self) - test.right.value(self);
        if matches!(test.test, Comparison::Less | Comparison::AtMost) {
            -difference
        } else {
            difference
        }
    }
}

/// How many gains make up for a slack. 0 if it meets the condition, or is undefined.
pub fn repeats(test: &Compare, slack: f64, gain: f64) -> f64 {
    const ROUNDING: f64 = 1e-9;
    let count = match test.test {
        Comparison::Less | Comparison::Greater => (-slack / gain + ROUNDING).floor() + 1.0,
        _ => (-slack / gain - ROUNDING).ceil(),
    };
    if count > 0.0 { count.min(MOST_STEPS.into()) } else { 0.0 }
}

pub fn comparison(task: &RelaxedTask, prop: u32) -> Option<&Compare> {
    match &task.props[prop as usize] {
        Proposition::Threshold(threshold) => Some(&threshold.compare),
        _ => None,
    }
}

/// The changes that one operator makes to the numbers, as if all of its effects fired.
#[derive(Clone, Default)]
pub struct Changes {
    /// By how much each number moves, in the state that was read last.
    pub amounts: Vec<(NumberId, f64)>,
    /// The numbers that it sets outright.
    pub assigned: Vec<NumberId>,
    /// Empty if the amounts are the same in every state.
    varying: Vec<Update>,
}

impl Changes {
    pub fn of(task: &RelaxedTask, owner: u32) -> Self {
        let Some(index) = (owner as usize).checked_sub(1) else { return Self::default() };
        let (ground, kept) = (task.space.ground(), &task.space.layout().kept.variables);
        let effects = &ground.operators[task.space.operators()[index]].effects;
        let updates = effects.iter().flat_map(|effect| &effect.updates);
        let varying: Vec<_> = updates.filter(|it| kept[Read::Number(it.target)]).cloned().collect();
        let sets = varying.iter().filter(|it| it.change == Change::Set && !reads_target(it));
        let mut changes =
            Self { amounts: Vec::new(), assigned: sets.map(|it| it.target).collect(), varying };
        changes.read(&ground.initial);
        let is_fixed = |it: &Update| it.change != Change::Set && matches!(it.value, Num::Const(_));
        if changes.varying.iter().all(is_fixed) {
            changes.varying.clear();
        }
        changes
    }

    pub fn varies(&self) -> bool {
        !self.varying.is_empty()
    }

    pub fn read(&mut self, state: &impl StateReader) {
        let amount = |update: &Update| match (update.change, update.value.value(state)) {
            (Change::Increase, value) => (update.target, value),
            (Change::Decrease, value) => (update.target, -value),
            (Change::Set, value) => (update.target, value - state.number(update.target)),
        };
        self.amounts.clear();
        self.amounts.extend(self.varying.iter().map(amount));
    }
}

/// `x = x + 1` can be repeated, as an increase can.
fn reads_target(update: &Update) -> bool {
    let mut reads = false;
    update.value.visit_reads(&mut |read| reads |= read == Read::Number(update.target));
    reads
}
