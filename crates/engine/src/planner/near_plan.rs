//! Shortens a plan by a search among the states near it (Nakhost and Müller, 2010).

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{GroundTask, Run, SearchRequest, WantedHeuristic};
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits::{self, Halt};
use crate::search::{NodeId, SearchRules};
use crate::space::{ForwardSpace, Space, Successors};

const NAME: &str = "near-plan";
/// The most states that are taken around each of the plan's.
const AROUND_EACH: usize = 400;
/// The most words of successors that a search through all of them should have to write.
const MOST_WORDS: usize = 1_500_000;

/// 0 near the plan, and elsewhere so high that A* does not go there.
#[derive(Clone)]
struct NearPlan {
    states: Arc<FxHashSet<Box<[u64]>>>,
    key_words: usize,
    far: f64,
}

/// The search has seen all that is near the plan once its f reaches the plan's cost. `None` where
/// the cost so far bounds nothing, or the plan's nodes are not its states.
pub fn search(run: &Run, goal: NodeId) -> Result<Option<SearchRequest>, Halt> {
    let (space, nodes, cost) = (&*run.space, run.search.nodes(), run.search.nodes().g(goal));
    let may_earn = GroundTask::of(space).may_earn();
    if run.backward.is_some() || run.timed.is_some() || may_earn || !space.is_exact() {
        return Ok(None);
    }
    let counters = run.search.counters();
    let width = (counters.generated / counters.expanded.max(1)) as usize + 1;
    let all = MOST_WORDS / (width * (space.start().len() + 4));
    let each = (all / nodes.ancestry(goal).count()).min(AROUND_EACH);
    let mut states = FxHashSet::default();
    for node in nodes.ancestry(goal) {
        add_around(space, nodes.state(node), each, &mut states)?;
    }
    let near = NearPlan { states: Arc::new(states), key_words: space.key_words(), far: cost };
    let rules = SearchRules { below: Some(cost), ..SearchRules::default() };
    let heuristic = WantedHeuristic::Own(Arc::new(move |_| Box::new(near.clone())));
    let request = SearchRequest::new(heuristic, run.config.settings.with_rules(rules));
    let typed = Some(NAME.to_owned() + &request.settings.suffix());
    Ok(Some(SearchRequest { typed, ..request }))
}

/// Adds a state, and at most so many of those that the fewest steps lead to from it.
fn add_around(
    space: &ForwardSpace,
    state: &[u64],
    mut most: usize,
    states: &mut FxHashSet<Box<[u64]>>,
) -> Result<(), Halt> {
    let key = |state: &[u64]| Box::<[u64]>::from(&state[..space.key_words()]);
    let (mut waiting, mut successors) = (VecDeque::from([state.to_vec()]), Successors::default());
    states.insert(key(state));
    while let Some(state) = waiting.pop_front().filter(|_| most > 0) {
        space.successors(&state, &mut successors)?;
        limits::spend(1 + successors.len())?;
        for (_, next) in successors.iter_mut() {
            if most > 0 && states.insert(key(next)) {
                space.complete(next);
                waiting.push_back(next.to_vec());
                most -= 1;
            }
        }
    }
    Ok(())
}

impl NearPlan {
    fn is_near(&self, state: &[u64]) -> bool {
        self.states.contains(&state[..self.key_words])
    }
}

impl Heuristic for NearPlan {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        if self.is_near(state) { 0.0 } else { self.far }
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        Explanation::new(match self.is_near(state) {
            true => "0, since this state is near the plan before",
            false => "the cost of the plan before, since this state is not near it",
        })
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    fn work(&self) -> usize {
        8 + self.key_words
    }

    fn bytes(&self) -> usize {
        self.states.len() * (40 + 8 * self.key_words)
    }
}
