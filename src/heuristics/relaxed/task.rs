//! The relaxed task: propositions, and steps that need some and give others.
//!
//! An operator has a step for each of its effects, and one for each numeric condition that an
//! effect can help. `or` and derived facts are steps that cost nothing and belong to no operator.

use std::ops::Range;

use super::lists::Lists;
use crate::ground::FactId;
use crate::heuristics::numeric::{Gain, Threshold};
use crate::model::exact;
use crate::source::text;
use crate::space::{Bits, ForwardSpace};

/// Holds in every state, and is needed by the steps that need nothing else.
pub const ALWAYS: u32 = 0;
pub const GOAL: u32 = 1;
/// The owner of the steps that belong to no operator. Owner `n + 1` is the space's operator `n`.
pub const NOBODY: u32 = 0;

#[derive(Clone, Debug)]
pub enum Prop {
    Literal(FactId, bool),
    Threshold(Box<Threshold>),
    /// [`ALWAYS`], [`GOAL`] or a disjunction.
    Hidden,
}

/// The steps towards one numeric condition.
pub struct Repeatable {
    pub prop: u32,
    pub steps: Vec<(u32, Gain)>,
    /// All gain alike, so that the repeats needed can be rounded up.
    pub is_uniform: bool,
}

pub struct RelaxedTask {
    pub space: ForwardSpace,
    pub props: Vec<Prop>,
    /// The literals that a state decides, each with its test and the result that it wants.
    pub literals: Vec<(Bits, bool, u32)>,
    pub repeatables: Vec<Repeatable>,
    /// By step.
    pub needs: Lists,
    pub gives: Lists,
    pub owners: Vec<u32>,
    /// By proposition.
    pub needed_by: Lists,
    pub given_by: Lists,
    /// By owner.
    pub costs: Vec<f64>,
    pub steps_of: Vec<Range<u32>>,
}

impl RelaxedTask {
    /// Whether each step is an operator of its own, applied once.
    pub fn is_strips(&self) -> bool {
        self.repeatables.is_empty() && self.steps_of[1..].iter().all(|steps| steps.len() <= 1)
    }

    pub fn costs_are_whole(&self) -> bool {
        self.repeatables.is_empty() && self.costs.iter().all(|cost| cost.fract() == 0.0)
    }

    /// Lists what holds in a state, and says how often each numeric step would have to repeat:
    /// infinitely often where it cannot help.
    #[inline]
    pub fn read(&self, state: &[u64], holding: &mut Vec<u32>, repeats: &mut [f64]) {
        holding.clear();
        holding.push(ALWAYS);
        let literals = self.literals.iter().filter(|(bits, wanted, _)| bits.test(state) == *wanted);
        holding.extend(literals.map(|literal| literal.2));
        let view = self.space.layout().view(state);
        for repeatable in &self.repeatables {
            let Prop::Threshold(threshold) = &self.props[repeatable.prop as usize] else {
                continue;
            };
            if threshold.compare.holds(&view) {
                holding.push(repeatable.prop);
                continue;
            }
            let slack = threshold.slack(&view);
            for &(step, gain) in &repeatable.steps {
                let count = gain.repeats(slack);
                repeats[step as usize] =
                    if repeatable.is_uniform { (count - 1e-6).ceil() } else { count };
            }
        }
    }

    pub fn show_owner(&self, owner: u32) -> String {
        let ground = self.space.ground();
        ground.task.show_call(&ground.operators[self.space.operators()[owner as usize - 1]].call)
    }

    /// An owner's name, with how often it repeats if that is more than once.
    pub fn show_repeated(&self, owner: u32, repeats: f64) -> String {
        match self.show_owner(owner) {
            name if repeats > 1.0 => format!("{name} × {}", text::number(repeats)),
            name => name,
        }
    }

    /// `None` for a proposition that the author never wrote.
    pub fn show_prop(&self, prop: u32) -> Option<String> {
        let ground = self.space.ground();
        match &self.props[prop as usize] {
            Prop::Literal(fact, holds) => {
                Some(ground.variables.show_literal(&ground.task, *fact, *holds))
            }
            Prop::Threshold(threshold) => Some(ground.show_compare(&threshold.compare)),
            Prop::Hidden => None,
        }
    }
}

/// The cost of repeating something, where what cannot help is unaffordable even if it is free.
#[inline(always)]
pub fn times(repeats: f64, cost: f64) -> f64 {
    if repeats.is_finite() { exact::multiply(repeats, cost) } else { f64::INFINITY }
}
