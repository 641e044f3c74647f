//! The heuristics that look no further than the goal test.

use super::{Explanation, Guarantee, Heuristic};
use crate::model::Binding;
use crate::source::text;
use crate::space::ForwardSpace;

pub struct Zero;

impl Heuristic for Zero {
    fn estimate(&mut self, _: &[u64]) -> f64 {
        0.0
    }

    fn explain(&self, _: &[u64]) -> Explanation {
        Explanation::new("0, always")
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

pub struct Blind {
    space: ForwardSpace,
    cheapest: f64,
}

impl Blind {
    pub fn new(space: &ForwardSpace) -> Self {
        let costs = space.operators().iter().map(|&operator| space.least_cost(operator));
        Self { space: space.clone(), cheapest: costs.reduce(f64::min).unwrap_or(0.0) }
    }
}

impl Heuristic for Blind {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        if self.space.may_be_goal(state) { 0.0 } else { self.cheapest }
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        Explanation::new(match self.space.may_be_goal(state) {
            true => "0, at a goal".into(),
            false => format!("{}, the cheapest action's cost", text::number(self.cheapest)),
        })
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

pub struct GoalCount(ForwardSpace);

impl GoalCount {
    pub fn new(space: &ForwardSpace) -> Self {
        Self(space.clone())
    }

    fn met(&self, state: &[u64]) -> impl Iterator<Item = bool> {
        self.0.goals().iter().map(move |goal| goal.holds(&self.0.layout().view(state)))
    }
}

impl Heuristic for GoalCount {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.met(state).filter(|met| !met).count() as f64
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let goals: Vec<_> = goal_names(&self.0).into_iter().zip(self.met(state)).collect();
        let unmet: Vec<_> =
            goals.iter().filter(|(_, met)| !met).map(|(name, _)| &name[..]).collect();
        let summary = match unmet.len() {
            0 => "0 unmet goals".into(),
            count => format!("{}: {}", text::plural(count, "unmet goal"), unmet.join(", ")),
        };
        let row =
            |(name, met): (String, bool)| vec![name, if met { "met" } else { "unmet" }.into()];
        Explanation::new(summary)
            .with_table(&["Goal", "Status"], goals.into_iter().map(row).collect())
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}

/// The goal's conditions as their author wrote them, or just numbered if the goal was replaced.
pub(super) fn goal_names(space: &ForwardSpace) -> Vec<String> {
    let ground = space.ground();
    if space.goals() != ground.goals {
        return (1..=space.goals().len()).map(|number| format!("goal {number}")).collect();
    }
    let conjuncts = ground.task.goal.conjuncts().into_iter();
    conjuncts.map(|goal| ground.task.show_expr(goal, &Binding::default())).collect()
}
