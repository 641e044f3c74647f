//! A space whose successors come in another order than the task's. The engine and the timeline
//! both see the order by asking the space.

use std::sync::Arc;

use ordered_float::OrderedFloat;
use rustc_hash::FxHashMap;

use super::Order;
use crate::ground::{Cond, OperatorId};
use crate::sort::StableSort;
use crate::source::Error;
use crate::space::{Atoms, ForwardSpace, Space, Successors};

struct Ordered {
    space: Arc<dyn Space>,
    by: By,
}

enum By {
    Name,
    Reverse,
    /// A rank for each operator.
    Operator(Vec<u32>),
}

pub fn in_order(space: Arc<dyn Space>, order: Order) -> Arc<dyn Space> {
    match order {
        Order::Written => space,
        Order::Name => Arc::new(Ordered { space, by: By::Name }),
        Order::Reverse => Arc::new(Ordered { space, by: By::Reverse }),
    }
}

/// Tries first the actions that achieve a goal, and of those the ones whose goal has the fewest
/// achievers: that is the goal which a greedy search is the likeliest to cut off.
pub fn scarcest_first(space: Arc<ForwardSpace>) -> Arc<dyn Space> {
    let mut achievers = FxHashMap::default();
    for goal in space.goals().iter().flat_map(Cond::conjuncts) {
        if let Cond::Fact(fact, true) = goal {
            achievers.insert(*fact, 0u32);
        }
    }
    let operators = &space.ground().operators;
    let adds = |id: OperatorId| operators[id].effects.iter().flat_map(|it| &it.adds);
    for fact in space.operators().iter().flat_map(|&id| adds(id)) {
        achievers.entry(*fact).and_modify(|count| *count += 1);
    }
    if achievers.values().min() == achievers.values().max() {
        return space;
    }
    let rank = |id| adds(id).filter_map(|fact| achievers.get(fact).copied()).min();
    let ranks = OperatorId::all(operators.len()).map(|id| rank(id).unwrap_or(u32::MAX)).collect();
    Arc::new(Ordered { space, by: By::Operator(ranks) })
}

impl Space for Ordered {
    fn successors(&self, state: &[u64], successors: &mut Successors) -> Result<(), Error> {
        let mut written = Successors::default();
        self.space.successors(state, &mut written)?;
        let doubt = written.doubt;
        let mut ranked = Vec::with_capacity(written.len());
        for (position, (edge, state)) in written.iter_mut().enumerate() {
            let rank = match &self.by {
                By::Name => {
                    self.space.complete(state);
                    self.space.name_rank(state, edge.operator)
                }
                By::Reverse => -(position as f64),
                By::Operator(ranks) => ranks[edge.operator].into(),
            };
            ranked.push((OrderedFloat(rank), edge, state));
        }
        ranked.stable_sort_by_key(|successor| successor.0);
        successors.reset(state.len());
        successors.doubt = doubt;
        ranked.into_iter().for_each(|(_, edge, state)| _ = successors.push(edge, state));
        Ok(())
    }

    fn start(&self) -> &[u64] {
        self.space.start()
    }

    fn far_roots(&self) -> &[Vec<u64>] {
        self.space.far_roots()
    }

    fn key_words(&self) -> usize {
        self.space.key_words()
    }

    fn is_exact(&self) -> bool {
        self.space.is_exact()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.space.is_goal(state)
    }

    fn complete(&self, state: &mut [u64]) {
        self.space.complete(state);
    }

    fn name_rank(&self, state: &[u64], via: OperatorId) -> f64 {
        self.space.name_rank(state, via)
    }

    fn bytes(&self) -> usize {
        self.space.bytes()
    }

    fn atoms(&self) -> Atoms {
        self.space.atoms()
    }
}
