//! A space whose successors come in another order than the task's. The engine and the timeline
//! both see the order by asking the space.

use std::sync::Arc;

use ordered_float::OrderedFloat;

use super::Order;
use crate::ground::OperatorId;
use crate::sort::StableSort;
use crate::source::Error;
use crate::space::{Atoms, Space, Successors};

struct Ordered {
    space: Arc<dyn Space>,
    order: Order,
}

pub fn in_order(space: Arc<dyn Space>, order: Order) -> Arc<dyn Space> {
    if order == Order::Written { space } else { Arc::new(Ordered { space, order }) }
}

impl Space for Ordered {
    fn successors(&self, state: &[u64], successors: &mut Successors) -> Result<(), Error> {
        let mut written = Successors::default();
        self.space.successors(state, &mut written)?;
        let doubt = written.doubt;
        let mut ranked = Vec::with_capacity(written.len());
        for (position, (edge, state)) in written.iter_mut().enumerate() {
            let rank = if self.order == Order::Name {
                self.space.complete(state);
                self.space.name_rank(state, edge.operator)
            } else {
                -(position as f64)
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

    fn atoms(&self) -> Atoms {
        self.space.atoms()
    }
}
