//! Every reachable state and its true cost, found with neither the grounder nor the engine.

use std::collections::HashMap;
use std::ops::ControlFlow;

use crate::model::{ActionId, Binding, Expr, GroundAction, Role, Task, Variable, World, round};

const MAX_STATES: usize = 400;

pub struct BruteForce {
    /// The start comes first. Tallies are left at their initial values.
    pub worlds: Vec<World>,
    /// For each world, every call that applies, with its cost and the world that it leads to.
    pub edges: Vec<Vec<(GroundAction, f64, usize)>>,
    /// Infinite where there is no plan.
    pub costs_to_goal: Vec<f64>,
}

impl BruteForce {
    /// `None` if there are too many states.
    pub fn explore(task: &Task) -> Option<Self> {
        let calls = all_calls(task);
        let mut worlds = vec![task.start()];
        let mut known = HashMap::from([(identity(&worlds[0]), 0)]);
        let mut edges = Vec::new();
        while let Some(world) = worlds.get(edges.len()).cloned() {
            let mut outgoing = Vec::new();
            for call in calls.iter().filter(|call| task.preview(&world, call).is_ok()) {
                let mut next = world.clone();
                let cost = task.apply(&mut next, call).ok()?;
                for (tally, value) in
                    task.initial.iter().filter(|(v, _)| task.symbols[v.symbol].role == Role::Tally)
                {
                    next.insert(tally.clone(), value);
                }
                let target = *known.entry(identity(&next)).or_insert_with(|| {
                    worlds.push(next);
                    worlds.len() - 1
                });
                outgoing.push((call.clone(), cost, target));
            }
            edges.push(outgoing);
            if worlds.len() > MAX_STATES {
                return None;
            }
        }
        let at_goal = |world| if task.is_goal(world) { 0.0 } else { f64::INFINITY };
        let mut costs: Vec<_> = worlds.iter().map(at_goal).collect();
        loop {
            let best = |(own, edges): (&f64, &Vec<(GroundAction, f64, usize)>)| {
                edges.iter().map(|(_, cost, to)| round(cost + costs[*to])).fold(*own, f64::min)
            };
            let relaxed: Vec<_> = costs.iter().zip(&edges).map(best).collect();
            if relaxed == costs {
                return Some(Self { worlds, edges, costs_to_goal: costs });
            }
            costs = relaxed;
        }
    }

    pub fn optimal_cost(&self) -> Option<f64> {
        Some(self.costs_to_goal[0]).filter(|cost| cost.is_finite())
    }
}

/// All but those that fail a condition on what nothing writes.
fn all_calls(task: &Task) -> Vec<GroundAction> {
    let written: Vec<_> =
        task.actions.iter().flat_map(|a| a.assignments()).map(|a| a.symbol).collect();
    let can_change =
        |symbol| written.contains(&symbol) || task.symbols[symbol].role == Role::Derived;
    let is_static = |need: &Expr| !need.symbols().into_iter().any(can_change);
    let mut calls = Vec::new();
    for action in ActionId::all(task.actions.len()) {
        let params = &task.actions[action].params;
        let needs = task.actions[action].precondition.conjuncts();
        let _ = task.for_each_binding(params, &mut Binding::default(), &mut |binding| {
            if !needs
                .iter()
                .any(|need| is_static(need) && !task.holds(need, &task.initial, binding))
            {
                calls.push(GroundAction {
                    action,
                    args: params.iter().filter_map(|p| binding.get(p.slot)).collect(),
                });
            }
            ControlFlow::<()>::Continue(())
        });
    }
    calls
}

fn identity(world: &World) -> Vec<(Variable, u64)> {
    let mut entries: Vec<_> =
        world.iter().map(|(v, value)| (v.clone(), (value + 0.0).to_bits())).collect();
    entries.sort();
    entries
}
