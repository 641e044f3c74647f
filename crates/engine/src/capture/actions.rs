//! An operator as the actions of a capture: one for each way in which its effects and cost can fall.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use super::cases::{Linear, Splitter, both, limited};
use super::clause::{Clause, Refusal, fact_name, fact_value, number, number_name};
use crate::ground::{FactId, GroundEffect, Num, NumberId, Operator, Update};
use crate::model::{Binary, Change, Role};

/// What an operator does wherever one of some clauses holds.
#[derive(Clone, Default)]
pub struct Outcome {
    pub when: Vec<Clause>,
    facts: BTreeMap<FactId, bool>,
    /// Whether each number is set, and its new value. A tally has none.
    pub numbers: BTreeMap<NumberId, (bool, Option<Linear>)>,
    pub cost: f64,
}

/// Given the written cost, if that is a constant: the cost in force, if that is one.
pub type Price<'a> = &'a dyn Fn(Option<f64>) -> Option<f64>;

impl Splitter<'_> {
    pub fn outcomes(&self, operator: &Operator, price: Price<'_>) -> Result<Vec<Outcome>, Refusal> {
        let when = self.condition(&operator.precondition)?;
        let mut outcomes =
            Vec::from_iter((!when.is_empty()).then(|| Outcome { when, ..Outcome::default() }));
        for effect in &operator.effects {
            let [fires, idles] =
                [&effect.when, &effect.when.complement()].map(|it| self.condition(it));
            let fired = self.fire(effect, narrowed(&outcomes, &fires?)?)?;
            outcomes = limited(fired.into_iter().chain(narrowed(&outcomes, &idles?)?))?;
        }
        self.split(outcomes, &operator.cost, &|outcome, cost| {
            let written = cost.term.is_none().then_some(cost.constant);
            let cost = price(written).ok_or_else(|| self.depends("its cost", cost))?;
            if cost < 0.0 {
                return Err("has a negative cost".into());
            }
            outcome.cost = cost;
            Ok(cost.is_finite())
        })
    }

    fn fire(
        &self,
        effect: &GroundEffect,
        mut outcomes: Vec<Outcome>,
    ) -> Result<Vec<Outcome>, Refusal> {
        outcomes.retain_mut(|Outcome { facts, .. }| {
            effect.deletes.iter().for_each(|&fact| _ = facts.entry(fact).or_insert(false));
            facts.extend(effect.adds.iter().map(|&fact| (fact, true)));
            // Two values for one enumeration keep the action from applying.
            let mut rivals =
                effect.adds.iter().flat_map(|&it| self.ground.variables.other_values(it));
            rivals.all(|rival| facts.get(&rival) != Some(&true))
        });
        for update in &effect.updates {
            let symbol = self.ground.variables.numbers[update.target].symbol;
            let is_tally = self.ground.task.symbols[symbol].role == Role::Tally;
            // A tally is no part of the state, and matters only where it is undefined.
            let is_idle = is_tally && !self.ground.bounds.may_be_undefined(update, &[]);
            let value = if is_idle { &Num::Const(0.0) } else { &update.value };
            outcomes =
                self.split(outcomes, value, &|it, value| self.update(it, update, value, is_tally))?;
        }
        Ok(outcomes)
    }

    /// Says whether the action still applies.
    fn update(
        &self,
        outcome: &mut Outcome,
        &Update { target, change, .. }: &Update,
        value: Linear,
        is_tally: bool,
    ) -> Result<bool, Refusal> {
        let (earlier, is_set) = (outcome.numbers.get(&target), change == Change::Set);
        if earlier.is_some_and(|(was_set, _)| is_set || *was_set) {
            return Ok(false);
        }
        let unchanged = Linear { term: Some((target, 1.0)), constant: 0.0 };
        let before = earlier.and_then(|it| it.1).unwrap_or(unchanged);
        let after = match change {
            _ if is_tally => None,
            Change::Set => Some(value),
            Change::Increase => Some(self.combine(Binary::Add, before, value)?),
            Change::Decrease => Some(self.combine(Binary::Subtract, before, value)?),
        };
        if let Some(after) = after.filter(|it| it.term.is_some() && it.term != unchanged.term) {
            let what = format!("its change to {}", number_name(self.ground, target));
            return Err(self.depends(&what, after));
        }
        outcome.numbers.insert(target, (is_set, after));
        Ok(true)
    }

    /// Divides outcomes by the value of a number. Those in which it is undefined are dropped, as
    /// are those for which `take` returns false.
    fn split(
        &self,
        outcomes: Vec<Outcome>,
        num: &Num,
        take: &dyn Fn(&mut Outcome, Linear) -> Result<bool, Refusal>,
    ) -> Result<Vec<Outcome>, Refusal> {
        let mut all = Vec::new();
        let cases = if outcomes.is_empty() { Vec::new() } else { self.number(num)? };
        for (guard, value) in cases.into_iter().filter(|(_, value)| !value.constant.is_nan()) {
            for mut outcome in narrowed(&outcomes, &[guard])? {
                if take(&mut outcome, value)? {
                    all.push(outcome);
                }
            }
        }
        limited(all.into_iter())
    }

    fn depends(&self, what: &str, value: Linear) -> Refusal {
        let name = value.term.map(|(number, _)| number_name(self.ground, number));
        format!("works out {what} from {}", name.unwrap_or_default())
    }

    /// The value of an action's `then`.
    pub fn effects(&self, outcome: &Outcome) -> Result<Json, Refusal> {
        let (ground, mut then) = (self.ground, Map::new());
        for (&fact, &holds) in &outcome.facts {
            let value = if holds { fact_value(ground, fact) } else { false.into() };
            then.insert(fact_name(ground, fact), value);
        }
        for (&id, (_, after)) in &outcome.numbers {
            let change = match *after {
                None => continue,
                Some(Linear { term: None, constant }) => number(constant)?,
                Some(Linear { constant, .. }) if constant < 0.0 => {
                    json!({"-=": number(-constant)?})
                }
                Some(Linear { constant, .. }) => json!({"+=": number(constant)?}),
            };
            then.insert(number_name(ground, id), change);
        }
        Ok(then.into())
    }
}

/// The outcomes that are possible under a further condition.
fn narrowed(outcomes: &[Outcome], condition: &[Clause]) -> Result<Vec<Outcome>, Refusal> {
    let mut possible = Vec::new();
    for outcome in outcomes {
        let when = both(&outcome.when, condition)?;
        possible.extend((!when.is_empty()).then(|| Outcome { when, ..outcome.clone() }));
    }
    Ok(possible)
}
