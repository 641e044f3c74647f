//! Takes a draft on to the goal, by a greedy search that has an eye on the makespan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ordered_float::OrderedFloat;
use rustc_hash::FxHashSet;

use super::clock::Stamps;
use super::draft::{Draft, Drafter, Step};
use crate::heuristics::SoonestPlan;
use crate::limits::{self, Halt};
use crate::space::{Space, Successors};

/// How one completion goes about it.
pub struct Manner {
    /// How many steps of a relaxed plan a unit of makespan is worth.
    pub time_weight: f64,
    /// How much the times of facts count in the relaxed plan.
    pub readiness: f64,
    /// How many steps of a relaxed plan are taken at once (Vidal, 2004).
    pub lookahead: usize,
    /// No draft is taken past this makespan.
    pub most_time: f32,
    pub most_estimates: u64,
}

struct Node {
    parent: usize,
    /// From the parent, each with its duration.
    steps: Vec<(Step, f32)>,
    state: Vec<u64>,
    /// `None` until it is estimated.
    relaxed: Option<Vec<Step>>,
}

/// What a step that is in no relaxed plan adds to its parent's key.
const DETOUR: f64 = 3.0;
/// The most steps of a relaxed plan that are tried as the next.
const MOST_HELPFUL: usize = 4;

pub struct Completion<'a> {
    pub drafter: &'a mut Drafter,
    pub relaxed: &'a mut SoonestPlan,
    pub manner: Manner,
    pub estimates: u64,
}

impl Completion<'_> {
    /// The steps that are still needed, if it finds any.
    pub fn of(&mut self, draft: &Draft) -> Result<Option<Vec<Step>>, Halt> {
        let space = self.drafter.space.clone();
        let root = Node { parent: 0, steps: Vec::new(), state: draft.state.clone(), relaxed: None };
        let (mut nodes, mut seen) = (vec![root], FxHashSet::from_iter([draft.state.clone()]));
        let mut open = BinaryHeap::from([Reverse((OrderedFloat(0.0), 0, false))]);
        let (mut stamps, mut successors) = (Stamps::default(), Successors::default());
        while let Some(Reverse((key, id, is_again))) = open.pop() {
            if space.is_goal(&nodes[id].state) {
                return Ok(Some(path(&nodes, id).iter().map(|it| it.0).collect()));
            } else if self.estimates >= self.manner.most_estimates {
                break;
            }
            let (state, mut children) = (nodes[id].state.clone(), Vec::new());
            if is_again {
                space.successors(&state, &mut successors)?;
                let position =
                    |edge: crate::space::Edge| space.operators().binary_search(&edge.operator).ok();
                children.extend(
                    successors.iter().filter_map(|it| self.taking(&state, &[position(it.0)?], 1)),
                );
            } else {
                if nodes[id].relaxed.is_none() {
                    let found = self.estimate(draft, &mut nodes, id, &mut stamps)?;
                    open.extend(found.map(|key| Reverse((key.into(), id, false))));
                    continue;
                }
                let plan = nodes[id].relaxed.take().unwrap_or_default();
                children.extend(
                    (self.manner.lookahead > 1)
                        .then(|| self.taking(&state, &plan, self.manner.lookahead))
                        .flatten(),
                );
                children.extend(
                    plan.iter().filter_map(|&it| self.taking(&state, &[it], 1)).take(MOST_HELPFUL),
                );
                open.push(Reverse((key + DETOUR, id, true)));
            }
            let is_leap = !is_again && self.manner.lookahead > 1;
            for (place, child) in
                children.into_iter().filter(|it| seen.insert(it.state.clone())).enumerate()
            {
                nodes.push(Node { parent: id, ..child });
                let new = nodes.len() - 1;
                let is_put_off = is_again || is_leap && place > 0;
                let key = if is_put_off {
                    Some(key.0)
                } else {
                    self.estimate(draft, &mut nodes, new, &mut stamps)?
                };
                open.extend(key.map(|key| Reverse((key.into(), new, false))));
            }
        }
        Ok(None)
    }

    /// A node that takes at most so many of some steps, each as soon as it applies.
    fn taking(&mut self, state: &[u64], steps: &[Step], most: usize) -> Option<Node> {
        let Drafter { space, clock, scratch, tried, .. } = &mut *self.drafter;
        let (mut state, mut left, mut taken) = (state.to_vec(), steps.to_vec(), Vec::new());
        while taken.len() < most {
            let Some((at, duration)) = left.iter().enumerate().find_map(|(at, &step)| {
                *tried += 1;
                let duration = clock.duration(step, &state);
                space.apply(step, &mut state, scratch).map(|_| (at, duration))
            }) else {
                break;
            };
            taken.push((left.remove(at), duration));
        }
        (!taken.is_empty()).then_some(Node { parent: 0, steps: taken, state, relaxed: None })
    }

    /// A node's key: the length of a relaxed plan, and the makespan if that too is scheduled.
    fn estimate(
        &mut self,
        draft: &Draft,
        nodes: &mut [Node],
        id: usize,
        stamps: &mut Stamps,
    ) -> Result<Option<f64>, Halt> {
        let (Drafter { clock, per_time, .. }, manner) = (&*self.drafter, &self.manner);
        limits::spend(self.relaxed.work() / 8)?;
        self.estimates += 1;
        stamps.copy_from(&draft.stamps);
        path(nodes, id)
            .into_iter()
            .for_each(|(step, duration)| _ = clock.place(stamps, step, duration));
        let state = &nodes[id].state;
        let ready = |fact| manner.readiness * per_time * f64::from(clock.ready(stamps, fact));
        let found = (stamps.makespan <= manner.most_time).then(|| self.relaxed.find(state, ready));
        let Some(length) = found.flatten() else { return Ok(None) };
        self.relaxed
            .steps
            .iter()
            .for_each(|&step| _ = clock.place(stamps, step, clock.duration(step, state)));
        nodes[id].relaxed = Some(self.relaxed.steps.clone());
        Ok(Some(length + manner.time_weight * f64::from(stamps.makespan)))
    }
}

fn path(nodes: &[Node], last: usize) -> Vec<(Step, f32)> {
    let ancestry = std::iter::successors(Some(last), |&id| (id > 0).then(|| nodes[id].parent));
    let mut steps = Vec::from_iter(ancestry.flat_map(|id| nodes[id].steps.iter().rev().copied()));
    steps.reverse();
    steps
}
