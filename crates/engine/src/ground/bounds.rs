//! The values that each variable can take, found by interval-based relaxation (Aldinger, Mattmüller
//! and Göbelbecker, 2015): every change accumulates.
//!
//! The bounds over-approximate: what lies outside them can never happen, so it may be folded away.

use std::collections::VecDeque;

use super::{
    Axiom, Cond, Enumeration, FactId, Interval, Num, NumberId, Operator, Read, Starts, Update,
    Valuation, Variables,
};
use crate::limits;
use crate::model::{Binary, Change, Comparison, Task, Unary};

pub struct Bounds {
    /// For each fact, whether it can be false and whether it can be true.
    can_be: Vec<[bool; 2]>,
    numbers: Vec<Interval>,
    /// A number that starts defined stays so, since an undefined effect does not apply.
    starts_defined: Vec<bool>,
}

impl Bounds {
    pub(super) fn find(
        task: &Task,
        variables: &Variables,
        initial: &Valuation,
        operators: &[Operator],
        strata: &[Vec<Axiom>],
        starts: Starts,
    ) -> Self {
        let limits = variables.numbers.iter().map(|variable| task.symbols[variable.symbol].range);
        let limits =
            limits.map(|range| range.map_or(Interval::ALL, |(low, high)| Interval { low, high }));
        let limits: Vec<_> = limits.collect();
        let starts_defined = initial.numbers.iter().map(|value| !value.is_nan()).collect();
        if starts == Starts::Any {
            let can_be = vec![[true; 2]; initial.facts.len()];
            return Self { can_be, numbers: limits, starts_defined };
        }
        let bounds = Self {
            can_be: initial.facts.iter().map(|&holds| [!holds, holds]).collect(),
            numbers: initial.numbers.iter().copied().map(Interval::point).collect(),
            starts_defined,
        };
        let axioms: Vec<_> = strata.iter().flatten().collect();
        let held =
            |enumeration: &Enumeration| enumeration.facts().find(|&fact| initial.facts[fact]);
        let first_held = variables.enumerations.iter().map(held).collect();
        Growth { bounds, variables, first_held, limits, grown: Vec::new() }.run(operators, &axioms)
    }

    pub fn can_be(&self, fact: FactId, value: bool) -> bool {
        self.can_be[fact][usize::from(value)]
    }

    /// The value of a fact that has only one.
    pub fn fixed(&self, fact: FactId) -> Option<bool> {
        let [can_be_false, can_be_true] = self.can_be[fact];
        (can_be_false != can_be_true).then_some(can_be_true)
    }

    /// False only if no reachable state satisfies the condition.
    pub fn can_hold(&self, cond: &Cond) -> bool {
        match cond {
            Cond::Const(value) => *value,
            Cond::Fact(fact, value) => self.can_be(*fact, *value),
            Cond::And(parts) => parts.iter().all(|part| self.can_hold(part)),
            Cond::Or(parts) => parts.iter().any(|part| self.can_hold(part)),
            Cond::Compare(compare) => {
                let [left, right] = [&compare.left, &compare.right].map(|side| self.interval(side));
                compare.if_undefined || left.can_pass(compare.test, right)
            }
        }
    }

    pub fn interval(&self, num: &Num) -> Interval {
        self.interval_given(num, &[])
    }

    pub(super) fn may_cost_less_than_zero(&self, operator: &Operator) -> bool {
        self.interval_given(&operator.cost, operator.precondition.conjuncts()).low < 0.0
    }

    /// The values that a number can have in the states that satisfy every one of `given`.
    pub(super) fn interval_given(&self, num: &Num, given: &[Cond]) -> Interval {
        let of = |part| self.interval_given(part, given);
        let interval = match num {
            Num::Const(value) => return Interval::point(*value),
            Num::Var(number) => self.numbers[*number],
            Num::Unary(op, inner) => of(inner).unary(*op),
            Num::Fold(op, parts) => {
                let total = parts.iter().map(of).reduce(|left, right| left.binary(*op, right));
                let total = total.unwrap_or(Interval::EMPTY);
                match (op, &parts[..]) {
                    (Binary::Multiply, [a, b]) if a == b => {
                        total.passing(Comparison::AtLeast, Interval::point(0.0))
                    }
                    (Binary::Subtract, [a, b]) => comparisons(a, given)
                        .filter(|(_, other)| *other == b)
                        .fold(total, |total, (test, _)| total.passing(test, Interval::point(0.0))),
                    _ => total,
                }
            }
            Num::Probe(it) => Interval { low: it.0.range().0, high: it.0.range().1 },
            Num::If(_, arms) => of(&arms[0]).hull(of(&arms[1])),
            Num::Cases(arms) => {
                arms.iter().map(|(_, arm)| of(arm)).fold(Interval::EMPTY, Interval::hull)
            }
        };
        comparisons(num, given)
            .fold(interval, |so_far, (test, other)| so_far.passing(test, self.interval(other)))
    }

    pub fn is_always_defined(&self, num: &Num) -> bool {
        match num {
            Num::Const(value) => !value.is_nan(),
            Num::Probe(_) => true,
            Num::Var(number) => self.starts_defined[*number],
            Num::Unary(op, inner) => {
                self.is_always_defined(inner)
                    && (*op != Unary::Sqrt || self.interval(inner).low >= 0.0)
            }
            Num::Fold(op, parts) => {
                let divides = matches!(op, Binary::Divide | Binary::Remainder);
                parts.iter().all(|part| self.is_always_defined(part))
                    && !(divides && parts[1..].iter().any(|part| self.interval(part).contains(0.0)))
            }
            Num::If(_, arms) => arms.iter().all(|arm| self.is_always_defined(arm)),
            Num::Cases(arms) => arms.iter().all(|(_, arm)| self.is_always_defined(arm)),
        }
    }

    /// Whether an update can keep its action from applying, given the action's contested numbers.
    pub fn may_be_undefined(&self, update: &Update, contested: &[NumberId]) -> bool {
        !self.is_always_defined(&update.value) || contested.binary_search(&update.target).is_ok()
    }

    /// The value of a number that has only one.
    pub fn fixed_number(&self, number: NumberId) -> Option<f64> {
        let Interval { low, high } = self.numbers[number];
        match self.starts_defined[number] {
            true => (low == high).then_some(low),
            false => (low > high).then_some(f64::NAN),
        }
    }
}

/// What some conditions say of a number: each test, with the other side.
fn comparisons<'a>(num: &'a Num, given: &'a [Cond]) -> impl Iterator<Item = (Comparison, &'a Num)> {
    given.iter().filter_map(move |cond| match cond {
        Cond::Compare(compare) if compare.if_undefined => None,
        Cond::Compare(compare) if compare.left == *num => Some((compare.test, &compare.right)),
        Cond::Compare(compare) if compare.right == *num => {
            Some((compare.test.mirrored(), &compare.left))
        }
        _ => None,
    })
}

/// The fixpoint in progress.
struct Growth<'a> {
    bounds: Bounds,
    variables: &'a Variables,
    /// For each enumeration, its value at the start.
    first_held: Vec<Option<FactId>>,
    limits: Vec<Interval>,
    /// What has grown since its readers were last queued.
    grown: Vec<Read>,
}

impl Growth<'_> {
    /// Operators and axioms are numbered together, and each is revisited when what it reads grows.
    fn run(mut self, operators: &[Operator], axioms: &[&Axiom]) -> Bounds {
        let count = operators.len() + axioms.len();
        let mut readers = self.variables.per_variable(Vec::<u32>::new());
        for id in 0..count {
            let mut watch = |read| readers[read].push(id as u32);
            if let Some(operator) = operators.get(id) {
                operator.precondition.visit_reads(&mut watch);
                operator.cost.visit_reads(&mut watch);
                for effect in &operator.effects {
                    effect.visit_reads(&mut watch);
                    effect.updates.iter().for_each(|update| watch(Read::Number(update.target)));
                }
            } else {
                axioms[id - operators.len()].body.visit_reads(&mut watch);
            }
        }
        let mut queue: VecDeque<_> = (0..count).collect();
        let mut is_queued = vec![true; count];
        while let Some(id) = queue.pop_front()
            && limits::spend(1).is_ok()
        {
            is_queued[id] = false;
            match id.checked_sub(operators.len()).map(|position| axioms[position]) {
                Some(axiom) if self.bounds.can_hold(&axiom.body) => self.allow(axiom.head, true),
                Some(_) => {}
                None => self.apply(&operators[id]),
            }
            for &reader in self.grown.drain(..).flat_map(|read| &readers[read]) {
                if !std::mem::replace(&mut is_queued[reader as usize], true) {
                    queue.push_back(reader as usize);
                }
            }
        }
        self.bounds
    }

    fn apply(&mut self, operator: &Operator) {
        if !self.bounds.can_hold(&operator.precondition)
            || self.bounds.interval(&operator.cost).is_empty()
        {
            return;
        }
        for effect in &operator.effects {
            if self.bounds.can_hold(&effect.when) {
                effect.adds.iter().for_each(|&fact| self.add(fact));
                effect.deletes.iter().for_each(|&fact| self.allow(fact, false));
                effect.updates.iter().for_each(|update| self.widen(update));
            }
        }
    }

    fn add(&mut self, fact: FactId) {
        if !self.bounds.can_be(fact, true) {
            self.allow(fact, true);
            let enumeration = self.variables.enumeration_of(fact);
            if let Some(first_held) = enumeration.and_then(|id| self.first_held[id]) {
                self.allow(first_held, false);
            }
        }
    }

    fn allow(&mut self, fact: FactId, value: bool) {
        if !std::mem::replace(&mut self.bounds.can_be[fact][usize::from(value)], true) {
            self.grown.push(Read::Fact(fact));
        }
    }

    /// A change that could repeat goes straight to the limit, which is what ends the fixpoint.
    fn widen(&mut self, update: &Update) {
        let (old, limit) = (self.bounds.numbers[update.target], self.limits[update.target]);
        let value = self.bounds.interval(&update.value);
        let clamp = |value: f64| value.clamp(limit.low, limit.high);
        let widen = |down: bool, up: bool| Interval {
            low: if down { limit.low } else { old.low },
            high: if up { limit.high } else { old.high },
        };
        let new = old.hull(match (update.change, &update.value) {
            _ if value.is_empty() => return,
            (Change::Set, Num::Const(value)) => Interval::point(clamp(*value)),
            (Change::Set, _) if old.is_empty() => limit,
            (Change::Set, _) => widen(value.low < old.low, value.high > old.high),
            _ if old.is_empty() => return,
            (Change::Increase, _) => widen(value.low < 0.0, value.high > 0.0),
            (Change::Decrease, _) => widen(value.high > 0.0, value.low < 0.0),
        });
        if new != old {
            self.bounds.numbers[update.target] = new;
            self.grown.push(Read::Number(update.target));
        }
    }
}
