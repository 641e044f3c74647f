//! Potential heuristics (Pommerening, Helmert, Röger and Seipp, 2015): a price on each fact and
//! number, such that no action gains more than it costs and no goal state is worth more than 0.
//!
//! A linear program finds the prices that give the highest h in chosen states. One formula fits
//! only part of the space, so a few are kept, and h is their maximum (Seipp, Pommerening and
//! Helmert, 2015).

mod numbers;
mod prices;
mod program;
#[cfg(test)]
mod tests;
mod text;
mod working;

use std::sync::Arc;

use self::numbers::Numbers;
use self::prices::Prices;
use self::program::Program;
use super::backward::Descent;
use super::{Explanation, Guarantee, Heuristic};
use crate::limits::{self, Limit};
use crate::model::exact;
use crate::space::factored::{Domains, FactoredTask, Sampler};
use crate::space::{ForwardSpace, Space};

const SAMPLES: usize = 60;
const MAX_FORMULAS: usize = 3;
/// The sizes of the programs that are solved after the first add up to no more than this.
const MAX_WORK: usize = 6_000;
const MAX_PROGRAMS: usize = 8;
/// A further formula must raise the samples' total by this share, to be worth reading.
const WORTHWHILE: f64 = 0.005;
/// More than the error of a sum whose terms are no simple fractions.
const ROUNDING: f64 = 1e-7;

const TOO_LARGE: &str = "the task is too large for the linear program to price all its variables";
const UNSOLVED: &str =
    "the linear program gave no prices that passed the check in exact arithmetic";

/// Cheap to clone.
#[derive(Clone)]
pub struct Potential {
    task: Arc<FactoredTask>,
    numbers: Arc<Numbers>,
    formulas: Vec<Formula>,
    /// Whether every plan's cost is a whole number, so that h can be rounded up.
    is_whole: bool,
    /// Why better prices may exist than were found, if the search for them was cut short.
    gave_up: Option<&'static str>,
}

#[derive(Clone)]
struct Formula {
    prices: Arc<Prices>,
    /// The variables and the shortfalls that have a price.
    variables: Vec<u32>,
    shortfalls: Vec<usize>,
}

impl Potential {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        Self::of(Arc::new(FactoredTask::new(space)?))
    }

    pub fn of(task: Arc<FactoredTask>) -> Result<Self, Limit> {
        let (numbers, is_whole) = (Arc::new(Numbers::new(&task)?), task.has_whole_costs());
        let mut potential = Self { task, numbers, formulas: Vec::new(), is_whole, gave_up: None };
        (potential.formulas, potential.gave_up) = potential.derive()?;
        Ok(potential)
    }

    pub fn is_zero(&self) -> bool {
        self.formulas.is_empty()
    }

    pub fn gave_up(&self) -> Option<&'static str> {
        self.gave_up
    }

    /// Solves for the start, for the samples' mean and for single samples, and keeps the best few.
    /// Also says why it gave up, if it did.
    fn derive(&self) -> Result<(Vec<Formula>, Option<&'static str>), Limit> {
        let Some(program) = Program::new(&self.task, &self.numbers)? else {
            return Ok((Vec::new(), Some(TOO_LARGE)));
        };
        let solve = |states: &[(&[u64], f64)]| {
            let formula = program.solve(states).map(|prices| self.formula(prices));
            limits::poll().map(|()| formula)
        };
        let is_dead =
            |formula: &Formula, state: &[u64]| self.value(formula, state) > program.max_price / 8.0;
        let start = self.task.space.start();
        let mut candidates = Vec::from_iter(solve(&[(start, 1.0)])?);
        let gave_up = match program.is_partial {
            true => Some(TOO_LARGE),
            false => candidates.is_empty().then_some(UNSOLVED),
        };
        let h = candidates.first().map_or(0.0, |first| self.value(first, start));
        let mut samples = Sampler::default().states(&self.task, h, SAMPLES, &mut |_| false)?;
        let (mut target, more) = (0, MAX_WORK / program.size().max(1));
        for _ in 0..more.min(MAX_PROGRAMS) {
            let share = 1.0 / samples.len() as f64;
            let weight = |at| if target > 0 && at != target { share / 100.0 } else { share };
            let states =
                samples.iter().enumerate().map(|(at, state)| (&state[..], weight(at) * 10.0));
            let formula = solve(&states.collect::<Vec<_>>())?;
            // Prices that single out a dead end say little of the other states.
            let count = samples.len();
            samples.retain(|it| it == start || !formula.as_ref().is_some_and(|f| is_dead(f, it)));
            if samples.len() == count {
                candidates.extend(formula);
                target += 1 + samples.len() / MAX_PROGRAMS;
            }
            if target >= samples.len() {
                break;
            }
        }
        Ok((self.best_of(candidates, &samples), gave_up))
    }

    /// Greedily, for the highest total of h over the samples.
    fn best_of(&self, candidates: Vec<Formula>, samples: &[Vec<u64>]) -> Vec<Formula> {
        let (mut kept, mut best) = (Vec::new(), vec![0.0; samples.len()]);
        while kept.len() < MAX_FORMULAS {
            let with = |formula: &Formula| -> Vec<f64> {
                samples.iter().zip(&best).map(|(it, &h)| self.value(formula, it).max(h)).collect()
            };
            // The start counts for more, since its h is the first thing that anyone sees.
            let total = |values: &[f64]| values.iter().sum::<f64>() + values[0] * 4.0;
            let scored = candidates.iter().rev().map(|formula| (formula, total(&with(formula))));
            match scored.max_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((formula, sum)) if sum > total(&best) * (1.0 + WORTHWHILE) => {
                    best = with(formula);
                    kept.push(formula.clone());
                }
                _ => break,
            }
        }
        kept
    }

    fn formula(&self, prices: Prices) -> Formula {
        let domains = &self.task.domains;
        let is_priced = |&it: &u32| domains.values(it).any(|it| prices.values[it as usize] != 0.0);
        let variables = domains.ids().filter(is_priced).collect();
        let shortfalls = (0..prices.shortfalls.len()).filter(|&at| prices.shortfalls[at] != 0.0);
        Formula { variables, shortfalls: shortfalls.collect(), prices: Arc::new(prices) }
    }

    #[inline]
    fn value(&self, Formula { prices, variables, shortfalls }: &Formula, state: &[u64]) -> f64 {
        let held = |&variable| prices.values[self.task.domains.value(variable, state) as usize];
        let view = self.task.space.layout().view(state);
        let lacking = |&at: &usize| {
            exact::multiply(
                prices.shortfalls[at],
                numbers::value(&self.numbers.shortfalls[at], &view),
            )
        };
        let total =
            shortfalls.iter().map(lacking).fold(variables.iter().map(held).sum(), exact::add);
        if self.is_whole { prices.price(total) } else { exact::divide(total, prices.denominator) }
    }

    /// The highest of some values, as an estimate.
    fn rounded(&self, values: impl Iterator<Item = f64>) -> f64 {
        let h = values.filter(|value| value.is_finite()).fold(0.0, f64::max);
        (if self.is_whole { (h - ROUNDING).ceil() } else { h }) + 0.0
    }
}

impl Heuristic for Potential {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.rounded(self.formulas.iter().map(|formula| self.value(formula, state)))
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        self.working(state)
    }

    fn work(&self) -> usize {
        self.formulas.iter().map(|it| 1 + it.variables.len() / 2 + 2 * it.shortfalls.len()).sum()
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

impl Descent for Potential {
    fn domains(&self) -> &Domains {
        &self.task.domains
    }

    fn least_fall(&self, allowed: &[bool]) -> f64 {
        let (domains, start) = (&self.task.domains, self.task.space.start());
        let fall = |Formula { prices, variables, .. }: &Formula| {
            let fall = |&variable: &u32| {
                let values = domains.values(variable).filter(|&value| allowed[value as usize]);
                let highest = values.map(|it| prices.values[it as usize]).fold(f64::MIN, f64::max);
                prices.values[domains.value(variable, start) as usize] - highest
            };
            exact::divide(variables.iter().map(fall).sum(), prices.denominator)
        };
        self.rounded(self.formulas.iter().filter(|it| it.shortfalls.is_empty()).map(fall))
    }
}
