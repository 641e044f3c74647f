//! Proves that there is no plan by listing the states of a projection (Bäckström, Jonsson and
//! Ståhlberg, 2013): the task without the numbers that keep growing.
//!
//! Whatever reads a forgotten number or a derived fact, or hangs on rounding, may come out either
//! way. So every plan of the task is a plan of the projection, and a projection without one is a proof.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{ForwardSpace, Space};
use crate::ground::{
    Cond, FactId, GroundEffect, Grounding, Interval, Num, NumberId, Operator, PerVariable, Read,
    StateReader,
};
use crate::model::Role;
use crate::model::Rounded;

/// Each effect that may or may not fire doubles an operator's successors.
const MOST_UNCERTAIN_EFFECTS: usize = 6;
/// What storing a state costs, where testing an operator costs 1.
const WORK_PER_STATE: usize = 8;
const BRIEF_WORK: usize = 100_000;

impl ForwardSpace {
    /// Some numbers such that there is no plan whatever their values, if `work` suffices to find
    /// them. It is `None` for a space so small that it could be listed with all of its numbers.
    pub fn unsolvable_without(&self, mut work: usize) -> Option<Vec<NumberId>> {
        let numbers = &self.layout().kept.variables.numbers;
        if !numbers.contains(&true) || work < 32 * self.operators().len() {
            return None;
        }
        let (mut projection, mut forgotten) = (Projection::new(self), Vec::new());
        loop {
            // The first round only looks for what grows, and the last has nothing left to forget.
            let share = match projection.numbers().next() {
                None => work,
                Some(_) => work / if forgotten.is_empty() { 4 } else { 2 },
            };
            work -= share;
            match projection.explore(share) {
                Listing::NoGoal if !forgotten.is_empty() => return Some(forgotten),
                Listing::Unfinished if work > 0 => forgotten.extend(projection.forget_growing()),
                Listing::Rounded(number) if work > 0 => {
                    projection.forget(number);
                    forgotten.push(number);
                }
                _ => return None,
            }
        }
    }

    /// The proof in words, if a few milliseconds find one. It ends "There is no plan, ".
    pub fn disproof(&self) -> Option<String> {
        let numbers = self.unsolvable_without(BRIEF_WORK)?;
        (!self.may_need_overlap()).then(|| self.whatever(&numbers))
    }

    /// Such as "whatever value wood has".
    pub fn whatever(&self, numbers: &[NumberId]) -> String {
        let Grounding { task, variables, .. } = &**self.ground();
        let name = |&number: &NumberId| task.show_variable(&variables.numbers[number]);
        match numbers {
            [] | [_] => {
                format!("whatever value {} has", String::from_iter(numbers.iter().map(name)))
            }
            [a, b] => format!("whatever values {} and {} have", name(a), name(b)),
            [a, rest @ ..] => {
                format!("whatever values {} and {} other numbers have", name(a), rest.len())
            }
        }
    }
}

enum Listing {
    NoGoal,
    MayHaveGoal,
    Unfinished,
    /// A step left this number inexact.
    Rounded(NumberId),
}

/// A word for each number, and then a bit for each fact.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    words: Box<[u64]>,
    numbers: usize,
}

impl State {
    fn set(&mut self, fact: FactId, holds: bool) {
        let (word, bit) = (&mut self.words[self.numbers + fact.index() / 64], fact.0 % 64);
        *word = *word & !(1 << bit) | u64::from(holds) << bit;
    }
}

impl StateReader for State {
    fn fact(&self, fact: FactId) -> bool {
        self.words[self.numbers + fact.index() / 64] >> (fact.0 % 64) & 1 == 1
    }

    fn number(&self, number: NumberId) -> f64 {
        f64::from_bits(self.words[number.index()])
    }
}

struct Projection<'a> {
    space: &'a ForwardSpace,
    ground: &'a Grounding,
    is_known: PerVariable<bool>,
    /// In the order in which the latest round found them.
    states: IndexSet<State, FxBuildHasher>,
}

impl<'a> Projection<'a> {
    fn new(space: &'a ForwardSpace) -> Self {
        let (ground, mut is_known) = (&**space.ground(), space.layout().kept.variables.clone());
        for (known, fact) in is_known.facts.iter_mut().zip(&ground.variables.facts) {
            *known &= !fact.is_derived;
        }
        for (id, number) in NumberId::all(is_known.numbers.len()).zip(&ground.variables.numbers) {
            is_known.numbers[id] &= ground.task.symbols[number.symbol].role != Role::Tally
                && space.layout().view(space.start()).error(id) == 0.0;
        }
        let mut projection = Self { space, ground, is_known, states: IndexSet::default() };
        projection.forget_dependants();
        projection
    }

    fn numbers(&self) -> impl Iterator<Item = NumberId> {
        NumberId::all(self.is_known.numbers.len()).filter(|&id| self.is_known.numbers[id])
    }

    fn operators(&self) -> impl Iterator<Item = &'a Operator> + use<'a> {
        let ground = self.ground;
        self.space.operators().iter().map(move |&id| &ground.operators[id])
    }

    /// Forgets the numbers that still took new extremes in the later states, or else all of them.
    fn forget_growing(&mut self) -> Vec<NumberId> {
        let (count, known) = (self.states.len(), Vec::from_iter(self.numbers()));
        let extent = |number, states: Range<usize>| {
            let values = states.map(|at| Interval::point(self.states[at].number(number)));
            values.fold(Interval::EMPTY, Interval::hull)
        };
        let grows = |number: &NumberId| extent(*number, 0..count / 3) != extent(*number, 0..count);
        let growing: Vec<_> = known.iter().copied().filter(grows).collect();
        let forgotten = if growing.is_empty() { known } else { growing };
        forgotten.iter().for_each(|&number| self.is_known.numbers[number] = false);
        self.forget_dependants();
        forgotten
    }

    fn forget(&mut self, number: NumberId) {
        self.is_known.numbers[number] = false;
        self.forget_dependants();
    }

    /// A number that is computed from an unknown one is unknown too.
    fn forget_dependants(&mut self) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for update in self.operators().flat_map(|it| &it.effects).flat_map(|it| &it.updates) {
                if self.is_known.numbers[update.target] && !self.can_compute(&update.value) {
                    (self.is_known.numbers[update.target], has_changed) = (false, true);
                }
            }
        }
    }

    fn can_compute(&self, num: &Num) -> bool {
        let mut is_known = true;
        num.visit_reads(&mut |read| is_known &= self.is_known[read]);
        is_known
    }

    /// Whether a condition may have this outcome in some state that `state` stands for.
    fn may_be(&self, outcome: bool, cond: &Cond, state: &State) -> bool {
        match (cond, outcome) {
            (Cond::And(parts), true) | (Cond::Or(parts), false) => {
                parts.iter().all(|part| self.may_be(outcome, part, state))
            }
            (Cond::And(parts) | Cond::Or(parts), _) => {
                parts.iter().any(|part| self.may_be(outcome, part, state))
            }
            (Cond::Fact(fact, _), _) if !self.is_known.facts[*fact] => true,
            (Cond::Compare(it), _) if !self.can_compute(&it.left) => true,
            (Cond::Compare(it), _) if !self.can_compute(&it.right) => true,
            _ => cond.decide(state) != Some(!outcome),
        }
    }

    fn start(&self) -> State {
        let (facts, numbers) = (self.is_known.facts.len(), self.is_known.numbers.len());
        let mut start = State { words: vec![0; numbers + facts.div_ceil(64)].into(), numbers };
        let packed = self.space.layout().view(self.space.start());
        self.numbers().for_each(|id| start.words[id.index()] = packed.number(id).to_bits());
        let known = FactId::all(facts).filter(|&fact| self.is_known.facts[fact]);
        known.for_each(|fact| start.set(fact, packed.fact(fact)));
        start
    }

    fn explore(&mut self, work: usize) -> Listing {
        self.states = IndexSet::from_iter([self.start()]);
        let (mut expanded, mut spent) = (0, 0);
        while let Some(state) = self.states.get_index(expanded).cloned() {
            if self.space.goals().iter().all(|goal| self.may_be(true, goal, &state)) {
                return Listing::MayHaveGoal;
            }
            for operator in self.operators() {
                spent += 1;
                if spent > work {
                    return Listing::Unfinished;
                } else if self.may_be(true, &operator.precondition, &state) {
                    let successors = match self.successors(operator, &state) {
                        Ok(successors) => successors,
                        Err(ending) => return ending,
                    };
                    spent += successors.len() * (WORK_PER_STATE + state.words.len());
                    self.states.extend(successors);
                }
            }
            expanded += 1;
        }
        Listing::NoGoal
    }

    /// One for each choice of the effects that fire, unless there are too many choices.
    fn successors(&self, operator: &Operator, state: &State) -> Result<Vec<State>, Listing> {
        let mut choices = vec![Vec::new()];
        for effect in operator.effects.iter().filter(|it| self.may_be(true, &it.when, state)) {
            let count = choices.len();
            if !effect.writes().any(|written| self.is_known[written]) {
                continue;
            } else if self.may_be(false, &effect.when, state) {
                (count < 1 << MOST_UNCERTAIN_EFFECTS).then_some(()).ok_or(Listing::MayHaveGoal)?;
                choices.extend_from_within(..);
            }
            choices[..count].iter_mut().for_each(|fired| fired.push(effect));
        }
        choices.iter().filter_map(|fired| self.apply(fired, state).transpose()).collect()
    }

    /// `None` if a number would become undefined, which keeps an action from applying.
    fn apply(&self, effects: &[&GroundEffect], state: &State) -> Result<Option<State>, Listing> {
        let mut next = state.clone();
        effects.iter().flat_map(|effect| &effect.deletes).for_each(|&fact| next.set(fact, false));
        for &fact in effects.iter().flat_map(|effect| &effect.adds) {
            self.ground.variables.other_values(fact).for_each(|other| next.set(other, false));
            next.set(fact, self.is_known.facts[fact]);
        }
        let store = |next: &mut State, number: NumberId, result: Rounded| {
            next.words[number.index()] = (result.value + 0.0).to_bits();
            if result.stored_error() == 0.0 { Ok(()) } else { Err(Listing::Rounded(number)) }
        };
        let updates = effects.iter().flat_map(|effect| &effect.updates);
        let updates = updates.filter(|update| self.is_known[Read::Number(update.target)]);
        for update in updates.clone() {
            let old = Rounded::constant(next.number(update.target));
            let result = old.changed(update.change, update.value.rounded(state));
            store(&mut next, update.target, result)?;
            if result.value.is_nan() {
                return Ok(None);
            }
        }
        for target in updates.map(|update| update.target) {
            let result = Rounded::constant(next.number(target));
            store(&mut next, target, result.clamp(self.ground.range_of(target)))?;
        }
        Ok(Some(next))
    }
}
