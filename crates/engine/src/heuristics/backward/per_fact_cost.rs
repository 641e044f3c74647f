//! Heuristics that cost each fact once, and take the maximum or the sum over a subgoal, as HSPr
//! does (Bonet and Geffner, 2001).

use std::sync::Arc;

use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::model::exact;
use crate::source::text;
use crate::space::{BackwardSpace, Condition};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pricing {
    CheapestAction,
    Count,
    CheapestAchiever,
    RelaxedMax,
    RelaxedSum,
}

pub struct PerFactCost {
    space: Arc<BackwardSpace>,
    pricing: Pricing,
    /// For each value; 0 for those that hold at the start.
    prices: Vec<f64>,
}

impl PerFactCost {
    pub fn new(space: &Arc<BackwardSpace>, pricing: Pricing) -> Self {
        let cheapest = space.actions.iter().map(|action| action.cost).reduce(f64::min);
        let price = |value| match pricing {
            _ if space.is_initial(value) => 0.0,
            Pricing::CheapestAction => cheapest.unwrap_or(0.0),
            Pricing::Count => 1.0,
            Pricing::CheapestAchiever => least(space.achievers(value).map(|action| action.cost)),
            Pricing::RelaxedMax | Pricing::RelaxedSum => f64::INFINITY,
        };
        let prices = space.domains.all_values().map(price).collect();
        let mut per_fact_cost = Self { space: space.clone(), pricing, prices };
        if matches!(pricing, Pricing::RelaxedMax | Pricing::RelaxedSum) {
            while per_fact_cost.apply_every_action() {}
        }
        per_fact_cost
    }

    /// Returns whether any price fell.
    fn apply_every_action(&mut self) -> bool {
        let mut has_fallen = false;
        for action in &self.space.actions {
            let price = exact::add(self.total(&action.preconditions), action.cost);
            for &value in &action.effects {
                has_fallen |= price < self.prices[value as usize];
                self.prices[value as usize] = price.min(self.prices[value as usize]);
            }
        }
        has_fallen
    }

    fn adds_up(&self) -> bool {
        matches!(self.pricing, Pricing::Count | Pricing::RelaxedSum)
    }

    fn price(&self, condition: &Condition) -> f64 {
        least(condition.allowed.iter().map(|&value| self.prices[value as usize]))
    }

    fn total(&self, conditions: &[Condition]) -> f64 {
        let combine = |a: f64, b: f64| if self.adds_up() { exact::add(a, b) } else { a.max(b) };
        conditions.iter().map(|condition| self.price(condition)).fold(0.0, combine)
    }
}

fn least(costs: impl Iterator<Item = f64>) -> f64 {
    costs.fold(f64::INFINITY, f64::min)
}

impl Heuristic for PerFactCost {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.total(&self.space.conditions(node))
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        let mut unmet = self.space.conditions(node);
        unmet.retain(|condition| !self.space.holds_at_start(condition));
        let prices: Vec<_> = unmet.iter().map(|c| text::number(self.price(c))).collect();
        let (largest, sum) = (format!("max({})", prices.join(", ")), prices.join(" + "));
        let summary = match self.pricing {
            _ if unmet.is_empty() => "0, as the start meets every condition".into(),
            Pricing::CheapestAction => format!("{}, the cheapest action's cost", prices[0]),
            Pricing::Count => {
                format!("{} false at the start", text::plural(unmet.len(), "condition"))
            }
            Pricing::CheapestAchiever => format!("{largest}, each condition's cheapest achiever"),
            Pricing::RelaxedMax => format!("{largest}, the most expensive if nothing is deleted"),
            Pricing::RelaxedSum => format!("{sum}, their costs if nothing is deleted"),
        };
        let rows =
            unmet.iter().zip(prices).map(|(c, price)| vec![self.space.show_condition(c), price]);
        Explanation::new(summary).with_table(&["False at the start", "Counts"], rows.collect())
    }

    fn guarantee(&self) -> Guarantee {
        if self.adds_up() { Guarantee::None } else { Guarantee::Consistent }
    }
}
