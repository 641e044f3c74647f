//! h-max and h-add (Bonet and Geffner, 2001), and h-FF (Hoffmann and Nebel, 2001).

use super::explore::{Combine, Exploration, NONE, Variant};
use super::task::{GOAL, NO_OPERATOR, RelaxedTask};
use super::{rounds, walkthrough};
use crate::ground::OperatorId;
use crate::heuristics::{Explanation, Guarantee, Heuristic, Step};
use crate::limits::Limit;
use crate::model::exact;
use crate::sort::StableSort;
use crate::source::text;
use crate::space::ForwardSpace;

pub struct RelaxationHeuristic {
    task: RelaxedTask,
    variant: Variant,
    exploration: Exploration,
    plan: RelaxedPlan,
}

#[derive(Clone)]
struct RelaxedPlan {
    /// The propositions that it achieves, the goal first.
    wanted: Vec<u32>,
    is_wanted: Vec<bool>,
    /// How often it applies each operator.
    repeats: Vec<f64>,
}

impl RelaxationHeuristic {
    pub fn new(space: &ForwardSpace, variant: Variant) -> Result<Self, Limit> {
        Ok(Self::over(RelaxedTask::new(space)?, variant))
    }

    pub fn over(task: RelaxedTask, variant: Variant) -> Self {
        let (is_wanted, repeats) = (vec![false; task.props.len()], vec![0.0; task.costs.len()]);
        let plan = RelaxedPlan { wanted: Vec::new(), is_wanted, repeats };
        Self { exploration: Exploration::new(&task), task, variant, plan }
    }

    fn explain_plan(&self, mut exploration: Exploration) -> Explanation {
        let (task, mut plan) = (&self.task, self.plan.clone());
        if exploration.run(task, Combine::Sum, false).is_infinite() {
            return Explanation::new(rounds::dead_end(task, &exploration.costs));
        }
        let cost = plan.trace(task, &exploration);
        plan.wanted.stable_sort_by(|&a, &b| {
            exploration.costs[a as usize].total_cmp(&exploration.costs[b as usize])
        });
        let mut uses = indexmap::IndexMap::<u32, Vec<String>>::new();
        for &prop in &plan.wanted {
            match task.operator_of.get(exploration.best_achievers[prop as usize] as usize) {
                None | Some(&NO_OPERATOR) => {}
                Some(&owner) => uses.entry(owner).or_default().extend(task.show_prop(prop)),
            }
        }
        let summary = format!(
            "{}, a relaxed plan of {}",
            text::number(cost),
            text::plural(uses.len(), "action")
        );
        let row = |(owner, effects): (u32, Vec<String>)| {
            let (repeats, cost) = (plan.repeats[owner as usize], task.costs[owner as usize]);
            vec![
                task.show_repeated(owner, repeats),
                text::number(repeats * cost),
                effects.join(", "),
            ]
        };
        Explanation::new(summary)
            .with_table(&["Relaxed plan", "Cost", "For"], uses.into_iter().map(row).collect())
    }
}

impl RelaxedPlan {
    /// Works back from the goal, and returns the cost with each action counted once.
    fn trace(&mut self, task: &RelaxedTask, exploration: &Exploration) -> f64 {
        self.wanted.drain(..).for_each(|prop| self.is_wanted[prop as usize] = false);
        self.repeats.fill(0.0);
        self.wanted.push(GOAL);
        let (mut next, mut cost) = (0, 0.0);
        while let Some(&prop) = self.wanted.get(next) {
            next += 1;
            let unary = exploration.best_achievers[prop as usize];
            if unary == NONE {
                continue;
            }
            let owner = task.operator_of[unary as usize] as usize;
            let more = (exploration.repeats[unary as usize] - 1e-6).ceil() - self.repeats[owner];
            if more > 0.0 {
                self.repeats[owner] += more;
                cost = exact::add(cost, exact::multiply(more, task.costs[owner]));
            }
            let is_new =
                |prop: &&u32| !std::mem::replace(&mut self.is_wanted[**prop as usize], true);
            self.wanted.extend(task.preconditions[unary].iter().filter(is_new));
        }
        cost
    }
}

impl Heuristic for RelaxationHeuristic {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        if self.variant == Variant::Max {
            return self.exploration.hmax(&self.task, state);
        }
        self.exploration.reset(&self.task, state);
        match self.exploration.run(&self.task, Combine::Sum, false) {
            cost if self.variant == Variant::Add || cost.is_infinite() => cost,
            _ => self.plan.trace(&self.task, &self.exploration),
        }
    }

    fn work(&self) -> usize {
        self.task.work()
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let mut exploration = self.exploration.clone();
        exploration.reset(&self.task, state);
        match self.variant {
            Variant::Max => {
                exploration.share_best_rates(&self.task);
                rounds::explain(&self.task, &exploration, Combine::Max)
            }
            Variant::Add => rounds::explain(&self.task, &exploration, Combine::Sum),
            Variant::Plan => self.explain_plan(exploration),
        }
    }

    fn steps(&self, state: &[u64]) -> Vec<Step> {
        walkthrough::planning_graph(&self.task, state, self.variant)
    }

    fn guarantee(&self) -> Guarantee {
        match self.variant {
            Variant::Max if self.task.numeric_achievers.is_empty() => Guarantee::Consistent,
            Variant::Max => Guarantee::Admissible,
            Variant::Add | Variant::Plan => Guarantee::None,
        }
    }

    /// FF's helpful actions, as Fast Downward has them: the actions of the relaxed plan.
    fn preferred(&mut self, _: &[u64], operators: &mut Vec<OperatorId>) {
        let Self { task, variant, exploration, plan } = self;
        match variant {
            Variant::Max => return,
            Variant::Add => _ = plan.trace(task, exploration),
            Variant::Plan => {}
        }
        let achievers = plan.wanted.iter().map(|&prop| exploration.best_achievers[prop as usize]);
        let owners = achievers.filter_map(|unary| task.operator_of.get(unary as usize));
        let owners = owners.filter(|&&owner| owner != NO_OPERATOR);
        operators.extend(owners.map(|&owner| task.space.operators()[owner as usize - 1]));
    }

    fn is_costly(&self) -> bool {
        true
    }
}
