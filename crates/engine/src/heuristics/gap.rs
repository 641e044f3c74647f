//! A domain bound derived from any task: the largest of the goals' shortfalls, each divided by
//! the most that a unit of cost can gain towards it.

use super::numeric::{Split, Threshold};
use super::simple::goal_names;
use super::{Explanation, Guarantee, Heuristic};
use crate::ground::{Cond, FactId, StateReader};
use crate::model::exact;
use crate::source::text::number;
use crate::space::ForwardSpace;

pub struct Gap {
    space: ForwardSpace,
    goals: Vec<GoalBound>,
}

enum GoalBound {
    Fixed(f64),
    /// A fact, the value that it needs, and its cheapest achiever's cost.
    Fact(FactId, bool, f64),
    /// A threshold, and the most that a unit of cost can gain.
    Number(Box<Threshold>, f64),
    Largest(Vec<GoalBound>),
    Smallest(Vec<GoalBound>),
}

impl Gap {
    pub fn new(space: &ForwardSpace) -> Self {
        let ground = space.ground();
        let mut cheapest = vec![[f64::INFINITY; 2]; ground.variables.facts.len()];
        for &id in space.operators() {
            let cost = space.least_cost(id);
            for effect in &ground.operators[id].effects {
                let adds = effect.adds.iter().map(|&fact| (fact, 1));
                for (fact, value) in adds.chain(effect.deletes.iter().map(|&fact| (fact, 0))) {
                    cheapest[fact][value] = cost.min(cheapest[fact][value]);
                }
            }
        }
        let goals =
            space.goals().iter().map(|goal| GoalBound::new(space, &cheapest, goal)).collect();
        Self { space: space.clone(), goals }
    }
}

impl GoalBound {
    fn new(space: &ForwardSpace, cheapest: &[[f64; 2]], goal: &Cond) -> Self {
        let variables = &space.ground().variables;
        let each =
            |parts: &[Cond]| parts.iter().map(|part| Self::new(space, cheapest, part)).collect();
        let rated = |parts: Vec<Threshold>| {
            parts.into_iter().map(|part| Self::rated(space, part)).collect()
        };
        match *goal {
            Cond::Const(holds) => Self::Fixed(if holds { 0.0 } else { f64::INFINITY }),
            Cond::Fact(fact, _) if variables.facts[fact].is_derived => Self::Fixed(0.0),
            Cond::Fact(fact, true) => Self::Fact(fact, true, cheapest[fact][1]),
            Cond::Fact(fact, false) => {
                let by_rivals =
                    variables.other_values(fact).map(|other_value| cheapest[other_value][1]);
                Self::Fact(fact, false, by_rivals.fold(cheapest[fact][0], f64::min))
            }
            Cond::And(ref parts) => Self::Largest(each(parts)),
            Cond::Or(ref parts) => Self::Smallest(each(parts)),
            Cond::Compare(ref compare) => match Threshold::split(compare) {
                Split::All(parts) => Self::Largest(rated(parts)),
                Split::Any(parts) => Self::Smallest(rated(parts)),
            },
        }
    }

    fn rated(space: &ForwardSpace, threshold: Threshold) -> Self {
        let ground = space.ground();
        let Some(watched) = threshold.watched(ground) else { return Self::Fixed(0.0) };
        let least_slack = threshold.least_slack(ground);
        let rates = space.operators().iter().map(|&id| {
            let gain = threshold.gain(ground, &watched, &ground.operators[id]);
            let most = gain.step.max(exact::subtract(gain.reset, least_slack));
            if most > 0.0 { exact::divide(most, space.least_cost(id)) } else { 0.0 }
        });
        let rate = rates.fold(0.0, f64::max);
        if rate.is_infinite() { Self::Fixed(0.0) } else { Self::Number(Box::new(threshold), rate) }
    }

    fn value(&self, state: &impl StateReader) -> f64 {
        match self {
            Self::Fixed(value) => *value,
            Self::Fact(fact, wanted, _) if state.fact(*fact) == *wanted => 0.0,
            Self::Fact(.., cost) => *cost,
            Self::Number(threshold, _) if threshold.compare.holds(state) => 0.0,
            Self::Number(_, 0.0) => f64::INFINITY,
            Self::Number(threshold, rate) => exact::divide(-threshold.slack(state), *rate).max(0.0),
            Self::Largest(parts) => largest(parts, state),
            Self::Smallest(parts) => {
                parts.iter().map(|part| part.value(state)).fold(f64::INFINITY, f64::min)
            }
        }
    }

    /// The sum behind the value, where there is one.
    fn working(&self, state: &impl StateReader) -> String {
        let value = self.value(state);
        match self {
            Self::Number(threshold, rate) if value > 0.0 && value.is_finite() => {
                format!("{} / {}", number(-threshold.slack(state)), number(*rate))
            }
            Self::Largest(parts) | Self::Smallest(parts) => {
                let decisive = parts.iter().find(|part| part.value(state) == value);
                decisive.map_or_else(|| number(value), |part| part.working(state))
            }
            _ => number(value),
        }
    }
}

fn largest(bounds: &[GoalBound], state: &impl StateReader) -> f64 {
    bounds.iter().map(|bound| bound.value(state)).fold(0.0, f64::max)
}

impl Heuristic for Gap {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        largest(&self.goals, &self.space.layout().view(state))
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let view = &self.space.layout().view(state);
        let goals = goal_names(&self.space).into_iter().zip(&self.goals).zip(self.space.goals());
        let rows: Vec<_> = goals
            .filter(|(_, goal)| !goal.holds(view))
            .map(|((name, bound), _)| vec![name, bound.working(view), number(bound.value(view))])
            .collect();
        let summary = match &rows[..] {
            [] => "0, with every goal met".into(),
            [only] => format!("{}, for {}", only[1], only[0]),
            _ => format!(
                "max({})",
                rows.iter().map(|row| &row[1][..]).collect::<Vec<_>>().join(", ")
            ),
        };
        Explanation::new(summary)
            .with_table(&["Unmet goal", "Missing / best rate", "At least"], rows)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
