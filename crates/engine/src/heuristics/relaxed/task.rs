//! The relaxed task: propositions, and unary operators with preconditions and effects among them.
//!
//! An operator, their owner, has a unary operator for each of its conditional effects, and one for
//! each numeric condition that an effect can help. Disjunctions and axioms are unary operators that
//! cost nothing and have no owner.

use std::ops::Range;

use super::lists::Lists;
use crate::ground::FactId;
use crate::heuristics::numeric::{Gain, Threshold};
use crate::model::exact;
use crate::source::text;
use crate::space::{Bits, ForwardSpace};

/// Holds in every state, and is the precondition of whatever has no other.
pub const ALWAYS: u32 = 0;
pub const GOAL: u32 = 1;
/// Stands for having no owner. Owner `n + 1` is the space's operator `n`.
pub const NO_OPERATOR: u32 = 0;

#[derive(Clone, Debug)]
pub enum Proposition {
    Literal(FactId, bool),
    Threshold(Box<Threshold>),
    /// [`ALWAYS`], [`GOAL`] or a disjunction.
    Hidden,
}

/// The achievers of one numeric condition.
#[derive(Clone)]
pub struct NumericAchievers {
    pub prop: u32,
    pub unaries: Vec<(u32, Gain)>,
    /// All gain the same amount, so the repeats needed can be rounded up.
    pub is_uniform: bool,
}

#[derive(Clone)]
pub struct RelaxedTask {
    pub space: ForwardSpace,
    pub props: Vec<Proposition>,
    /// The literals that a state decides, each with its test and the result that it wants.
    pub literals: Vec<(Bits, bool, u32)>,
    pub numeric_achievers: Vec<NumericAchievers>,
    /// See [`Self::with_goal_in_state`].
    pub has_goal_in_state: bool,
    /// For each unary operator.
    pub preconditions: Lists,
    pub effects: Lists,
    pub operator_of: Vec<u32>,
    /// For each proposition.
    pub precondition_of: Lists,
    pub achievers: Lists,
    /// For each owner.
    pub costs: Vec<f64>,
    pub unaries_of: Vec<Range<u32>>,
}

impl RelaxedTask {
    /// What one exploration takes, in the units of [`Heuristic::work`](crate::heuristics::Heuristic::work).
    pub fn work(&self) -> usize {
        self.props.len() + self.operator_of.len() + self.preconditions.total() / 2
    }

    /// Whether each operator is one unary operator, applied once.
    pub fn is_strips(&self) -> bool {
        self.numeric_achievers.is_empty()
            && self.unaries_of[1..].iter().all(|unaries| unaries.len() <= 1)
    }

    pub fn costs_are_whole(&self) -> bool {
        self.numeric_achievers.is_empty() && self.costs.iter().all(|cost| cost.fract() == 0.0)
    }

    /// Lists what holds in a state, and says how often each numeric achiever would have to
    /// repeat: infinitely often where it cannot help.
    #[inline]
    pub fn read(&self, state: &[u64], initially_true: &mut Vec<u32>, repeats: &mut [f64]) {
        initially_true.clear();
        initially_true.push(ALWAYS);
        let literals = self.literals.iter().filter(|(bits, wanted, _)| bits.test(state) == *wanted);
        initially_true.extend(literals.map(|literal| literal.2));
        let view = self.space.layout().view(state);
        for numeric in &self.numeric_achievers {
            let Proposition::Threshold(threshold) = &self.props[numeric.prop as usize] else {
                continue;
            };
            if threshold.compare.holds(&view) {
                initially_true.push(numeric.prop);
                continue;
            }
            let slack = threshold.slack(&view);
            for &(unary, gain) in &numeric.unaries {
                let count = gain.repeats(slack);
                repeats[unary as usize] =
                    if numeric.is_uniform { (count - 1e-6).ceil() } else { count };
            }
        }
    }

    pub fn show_operator(&self, owner: u32) -> String {
        let ground = self.space.ground();
        ground.task.show_call(&ground.operators[self.space.operators()[owner as usize - 1]].call)
    }

    /// An owner's name, with how often it repeats if that is more than once.
    pub fn show_repeated(&self, owner: u32, repeats: f64) -> String {
        match self.show_operator(owner) {
            name if repeats > 1.0 => format!("{name} × {}", text::number(repeats)),
            name => name,
        }
    }

    /// `None` for a proposition that the author never wrote.
    pub fn show_prop(&self, prop: u32) -> Option<String> {
        let ground = self.space.ground();
        match &self.props[prop as usize] {
            Proposition::Literal(fact, holds) => {
                Some(ground.variables.show_literal(&ground.task, *fact, *holds))
            }
            Proposition::Threshold(threshold) => Some(ground.show_compare(&threshold.compare)),
            Proposition::Hidden => None,
        }
    }
}

/// The cost of the repeats. Infinitely many cost infinity, even if each is free.
#[inline(always)]
pub fn times(repeats: f64, cost: f64) -> f64 {
    if repeats.is_finite() { exact::multiply(repeats, cost) } else { f64::INFINITY }
}
