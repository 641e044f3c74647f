//! Every reachable state and its true cost, found with the [`Oracle`] alone.

use std::collections::BTreeMap;

use super::oracle::{ExactState, Fraction, Oracle, nearest};
use crate::model::{Expr, GroundAction, Task, World};
use crate::space::{ForwardSpace, Space, Successors};

const MAX_STATES: usize = 400;

/// Each number here is the `f64` nearest to the exact one.
pub struct BruteForce {
    /// The start comes first. Tallies are left at their initial values. Under `no-repeats` a world
    /// appears once for each action that leads to it.
    pub worlds: Vec<World>,
    /// For each world, every call that applies, with its cost and the world that it leads to.
    pub edges: Vec<Vec<(GroundAction, f64, usize)>>,
    /// Infinite where there is no plan.
    pub costs_to_goal: Vec<f64>,
}

impl BruteForce {
    /// `None` if there are too many states.
    pub fn explore(task: &Task) -> Option<Self> {
        let oracle = Oracle::new(task);
        let mut states = vec![(oracle.start(), None)];
        let calls = all_calls(&oracle, &states[0].0);
        let mut known = BTreeMap::from([(states[0].clone(), 0)]);
        let mut edges = Vec::new();
        while let Some((state, last_call)) = states.get(edges.len()).cloned() {
            let mut outgoing = Vec::new();
            for call in calls.iter().filter(|&call| last_call != Some(call)) {
                let Some((cost, next)) = oracle.apply(call, &state) else { continue };
                let next = (next, task.no_repeats.then_some(call));
                let target = *known.entry(next.clone()).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                });
                outgoing.push((call, cost, target));
            }
            edges.push(outgoing);
            if states.len() > MAX_STATES {
                return None;
            }
        }
        let is_goal = |state| oracle.holds(&task.goal, state, &Default::default());
        let mut costs: Vec<_> =
            states.iter().map(|it| is_goal(&it.0).then(Fraction::default)).collect();
        let mut has_fallen = true;
        while std::mem::take(&mut has_fallen) {
            for (from, edges) in edges.iter().enumerate().rev() {
                let onwards = edges.iter().filter_map(|(_, cost, to)| Some(cost + costs[*to]?));
                let best = onwards.chain(costs[from]).min();
                has_fallen |= std::mem::replace(&mut costs[from], best) != best;
            }
        }
        let edge = |(call, cost, to): (&GroundAction, _, _)| (call.clone(), nearest(cost), to);
        Some(Self {
            worlds: states.iter().map(|(state, _)| as_world(&oracle, state)).collect(),
            edges: edges.into_iter().map(|edges| edges.into_iter().map(edge).collect()).collect(),
            costs_to_goal: costs.iter().map(|cost| cost.map_or(f64::INFINITY, nearest)).collect(),
        })
    }

    pub fn optimal_cost(&self) -> Option<f64> {
        Some(self.costs_to_goal[0]).filter(|cost| cost.is_finite())
    }

    /// Each world as the space packs it. A world does not say which action came last, so under
    /// `no-repeats` this walks there.
    pub fn packed(&self, space: &ForwardSpace) -> Vec<Vec<u64>> {
        let pack = |world| space.clone().with_start(world).start().to_vec();
        if !space.ground().task.no_repeats {
            return self.worlds.iter().map(pack).collect();
        }
        let (mut states, mut successors) = (vec![space.start().to_vec()], Successors::default());
        for (from, edges) in self.edges.iter().enumerate() {
            space.successors(&states[from], &mut successors).unwrap();
            assert_eq!(successors.len(), edges.len());
            for ((_, next), (.., to)) in successors.iter().zip(edges) {
                states.extend((*to == states.len()).then(|| next.to_vec()));
            }
        }
        states
    }
}

/// All but those that fail a condition on what nothing writes.
fn all_calls(oracle: &Oracle<'_>, start: &ExactState) -> Vec<GroundAction> {
    let task = oracle.task;
    let is_static = |condition: &&Expr| condition.is_fixed(&oracle.can_change);
    let mut calls = Vec::new();
    for action in task.action_ids() {
        let mut fixed = task.actions[action].precondition.conjuncts();
        fixed.retain(is_static);
        for slots in oracle.bindings(&task.actions[action].params, &Default::default()) {
            if fixed.iter().all(|condition| oracle.holds(condition, start, &slots)) {
                calls.push(GroundAction { action, args: slots.into_values().collect() });
            }
        }
    }
    calls
}

fn as_world(oracle: &Oracle<'_>, state: &ExactState) -> World {
    let mut world = World::default();
    for (variable, value) in oracle.task.initial.iter().filter(|it| !oracle.can_change[it.0.symbol])
    {
        world.insert(variable.clone(), value);
    }
    for (variable, &value) in state {
        world.insert(variable.clone(), nearest(value));
    }
    world
}
