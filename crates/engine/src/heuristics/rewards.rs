//! Makes an admissible heuristic hold where actions earn rewards.
//!
//! A heuristic takes each reward for a cost of 0. So the most that can still be earned is taken off
//! its estimate. That is known if every reward uses up something that nothing gives back.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Explanation, Guarantee, Heuristic, Rank, Step};
use crate::ground::{Cond, FactId, Num, NumberId, OperatorId, StateReader, Update};
use crate::model::{Change, exact};
use crate::source::text::number;
use crate::space::ForwardSpace;

pub struct LessRewards {
    costs: Box<dyn Heuristic>,
    space: ForwardSpace,
    /// `None` if some reward uses up nothing.
    supplies: Option<Supplies>,
}

type Supplies = IndexMap<Supply, Yield, FxBuildHasher>;

/// What can only be used up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Supply {
    Literal(FactId, bool),
    Number(NumberId),
}

#[derive(Clone, Copy)]
struct Yield {
    /// The highest reward for one unit.
    rate: f64,
    /// The least that a reward leaves of it.
    floor: f64,
}

impl LessRewards {
    /// A heuristic that promises nothing is left as it is.
    pub fn around(costs: Box<dyn Heuristic>, space: &ForwardSpace) -> Box<dyn Heuristic> {
        match costs.guarantee() {
            Guarantee::None => costs,
            _ => Box::new(Self { costs, space: space.clone(), supplies: supplies(space) }),
        }
    }

    /// The most that each supply can still earn.
    fn earnings<'a>(&'a self, state: &'a [u64]) -> impl Iterator<Item = (Supply, f64)> {
        let view = self.space.layout().view(state);
        self.supplies.iter().flatten().map(move |(&supply, &Yield { rate, floor })| {
            let stock = match supply {
                Supply::Literal(fact, value) => f64::from(view.fact(fact) == value),
                Supply::Number(number) => view.number(number),
            };
            (supply, exact::multiply(rate, exact::subtract(stock, floor).max(0.0)))
        })
    }

    fn most_earned(&self, state: &[u64]) -> f64 {
        exact::sum(self.earnings(state).map(|(_, most)| most))
    }
}

impl Heuristic for LessRewards {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        exact::subtract(self.costs.estimate(state), self.most_earned(state)) + 0.0
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let (costs, most) = (self.costs.explain(state), self.most_earned(state));
        if most == 0.0 {
            return costs;
        }
        let ground = self.space.ground();
        let rows = self.earnings(state).filter(|it| it.1 > 0.0).map(|(supply, most)| {
            let name = match supply {
                Supply::Literal(fact, value) => ground.show_cond(&Cond::Fact(fact, value)),
                Supply::Number(id) => ground.task.show_variable(&ground.variables.numbers[id]),
            };
            vec![name, number(most)]
        });
        Explanation::new(format!("{}; less {} still to be earned", costs.summary, number(most)))
            .with_table(&["Left to use up", "Earns at most"], rows.collect())
    }

    fn steps(&self, state: &[u64]) -> Vec<Step> {
        self.costs.steps(state)
    }

    fn guarantee(&self) -> Guarantee {
        if self.supplies.is_some() { Guarantee::Admissible } else { Guarantee::None }
    }

    fn is_costly(&self) -> bool {
        self.costs.is_costly()
    }

    fn preferred(&mut self, state: &[u64], operators: &mut Vec<OperatorId>) {
        self.costs.preferred(state, operators);
    }

    fn rank(&mut self, parent: &[u64], state: &[u64], h: f64, ranks: &mut Vec<Rank>) {
        self.costs.rank(parent, state, exact::add(h, self.most_earned(state)), ranks);
    }

    fn bytes(&self) -> usize {
        self.costs.bytes()
    }

    fn depends_on_start(&self) -> bool {
        self.costs.depends_on_start()
    }
}

/// Charges each reward to the first supply that its operator uses up.
fn supplies(space: &ForwardSpace) -> Option<Supplies> {
    let ground = space.ground();
    let mut renewed = FxHashSet::default();
    for effect in space.operators().iter().flat_map(|&id| &ground.operators[id].effects) {
        renewed.extend(effect.adds.iter().map(|&fact| Supply::Literal(fact, true)));
        renewed.extend(effect.deletes.iter().map(|&fact| Supply::Literal(fact, false)));
        let raised = effect.updates.iter().filter(|update| least_fall(space, update) < 0.0);
        renewed.extend(raised.map(|update| Supply::Number(update.target)));
    }
    let mut supplies = Supplies::default();
    for &id in space.operators().iter().filter(|&&id| ground.may_cost_less_than_zero(id)) {
        let reward = -ground.least_before(id, &ground.operators[id].cost);
        let (supply, used, floor) = uses(space, id).find(|it| !renewed.contains(&it.0))?;
        let rate = Some(exact::divide(reward, used)).filter(|rate| rate.is_finite())?;
        let best = supplies.entry(supply).or_insert(Yield { rate, floor });
        *best = Yield { rate: best.rate.max(rate), floor: best.floor.min(floor) };
    }
    Some(supplies)
}

/// What an operator always uses up, how much of it at least, and the least that this leaves.
fn uses(space: &ForwardSpace, id: OperatorId) -> impl Iterator<Item = (Supply, f64, f64)> {
    let (ground, operator) = (space.ground(), &space.ground().operators[id]);
    let certain = move || operator.effects.iter().filter(|effect| effect.when == Cond::TRUE);
    let is_undone = move |&(fact, value): &(FactId, bool)| {
        certain().any(|effect| if value { &effect.deletes } else { &effect.adds }.contains(&fact))
    };
    let literals = operator.required().filter(is_undone);
    let numbers = certain().flat_map(|effect| &effect.updates).filter_map(move |update| {
        let used = least_fall(space, update);
        let floor = exact::subtract(ground.least_before(id, &Num::Var(update.target)), used);
        (used > 0.0 && floor.is_finite()).then_some((Supply::Number(update.target), used, floor))
    });
    literals.map(|(fact, value)| (Supply::Literal(fact, value), 1.0, 0.0)).chain(numbers)
}

fn least_fall(space: &ForwardSpace, update: &Update) -> f64 {
    let amount = space.ground().bounds.interval(&update.value);
    match update.change {
        Change::Decrease => amount.low,
        Change::Increase => -amount.high,
        Change::Set => f64::NEG_INFINITY,
    }
}
