//! The landmarks of a state and their orderings, found by working back from the goal (Richter,
//! Helmert and Westphal, 2008).

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::labels::{self, Labels};
use crate::heuristics::relaxed::task::{ALWAYS, GOAL, Proposition, RelaxedTask};
use crate::limits::{self, Limit};

/// Besides the goal's own. Each is tested in every state, and leaving one out is never wrong.
const MOST_LANDMARKS: usize = 4096;
/// A longer disjunction is nearly always true, and says little.
const MOST_ALTERNATIVES: usize = 4;

/// Propositions of which every plan makes at least one true at some time, in rising order.
pub type Alternatives = SmallVec<[u32; MOST_ALTERNATIVES]>;

#[derive(Default)]
pub struct Orderings {
    /// Greedy-necessary: the landmarks that must hold at the moment when this is first reached.
    pub needs: Vec<usize>,
    /// Natural: the others that must have held by then.
    pub after: Vec<usize>,
}

pub struct LandmarkGraph {
    pub landmarks: IndexMap<Alternatives, Orderings, FxBuildHasher>,
    /// The first so many landmarks are the goal's conditions.
    pub goals: usize,
}

impl LandmarkGraph {
    /// `None` if the goal is out of reach.
    pub fn find(task: &RelaxedTask, state: &[u64]) -> Result<Option<Self>, Limit> {
        let mut initially_true = Vec::new();
        task.read(state, &mut initially_true, &mut vec![1.0; task.preconditions.len()]);
        let labels = labels::propagate(task, &initially_true)?;
        if labels[GOAL as usize].is_none() {
            return Ok(None);
        }
        let goals = task.preconditions[task.achievers[GOAL][0]].iter().filter(|&&it| it != ALWAYS);
        let landmarks: IndexMap<_, _, _> =
            goals.map(|&goal| (Alternatives::from_slice(&[goal]), Orderings::default())).collect();
        let mut graph = Self { goals: landmarks.len(), landmarks };

        // A disjunction adds nothing if one of its parts is a landmark, so it waits for those.
        let (mut next, mut disjunctions) = (0, Vec::new());
        while next < graph.landmarks.len() {
            while next < graph.landmarks.len() {
                if !graph.holds(task, next, state) {
                    let achievers = first_achievers(task, &labels, graph.alternatives(next));
                    limits::spend(1 + achievers.len())?;
                    graph.add_predecessors(next, task, &labels, &achievers);
                    disjunctions.extend(shared_kinds(task, &achievers).map(|it| (next, it)));
                }
                next += 1;
            }
            for (later, props) in disjunctions.drain(..) {
                let is_idle = |&prop: &u32| {
                    holds(task, prop, state) || graph.landmarks.contains_key(&[prop][..])
                };
                if !props.iter().any(is_idle) {
                    let earlier = graph.add(&props);
                    graph.landmarks[later].needs.extend(earlier);
                }
            }
        }
        Ok(Some(graph))
    }

    pub fn alternatives(&self, landmark: usize) -> &[u32] {
        self.landmarks.get_index(landmark).map_or(&[], |(props, _)| props)
    }

    #[inline]
    pub fn holds(&self, task: &RelaxedTask, landmark: usize, state: &[u64]) -> bool {
        self.alternatives(landmark).iter().any(|&prop| holds(task, prop, state))
    }

    fn add(&mut self, props: &[u32]) -> Option<usize> {
        let has_room = self.landmarks.len() < self.goals + MOST_LANDMARKS;
        self.landmarks.get_index_of(props).or_else(|| {
            has_room.then(|| self.landmarks.insert_full(props.into(), Orderings::default()).0)
        })
    }

    fn add_predecessors(&mut self, to: usize, task: &RelaxedTask, labels: &Labels, by: &[u32]) {
        let Some(&first) = by.first() else { return };
        let is_shared = |prop: &&u32| {
            **prop != ALWAYS
                && by.iter().all(|&unary| task.preconditions[unary].binary_search(prop).is_ok())
        };
        let shared = task.preconditions[first].iter().filter(is_shared);
        let needs: Vec<_> = shared.filter_map(|&prop| self.add(&[prop])).collect();
        let props = Alternatives::from_slice(self.alternatives(to));
        let is_common = |earlier: &&u32| {
            props.iter().all(|&prop| labels::label(labels, prop).binary_search(earlier).is_ok())
        };
        let earlier = labels::label(labels, props[0]).iter().filter(is_common);
        let after = earlier.filter_map(|&prop| self.add(&[prop])).filter(|it| !needs.contains(it));
        self.landmarks[to] = Orderings { after: after.collect(), needs };
    }
}

/// A disjunction holds if one of its branches does.
pub fn holds(task: &RelaxedTask, prop: u32, state: &[u64]) -> bool {
    match &task.props[prop as usize] {
        Proposition::Literal(fact, wanted) => {
            task.space.layout().bits(*fact).test(state) == *wanted
        }
        Proposition::Threshold(it) => it.compare.holds(&task.space.layout().view(state)),
        Proposition::Hidden => {
            prop == ALWAYS || task.achievers[prop].iter().any(|&it| applies(task, it, state))
        }
    }
}

pub fn applies(task: &RelaxedTask, unary: u32, state: &[u64]) -> bool {
    task.preconditions[unary].iter().all(|&prop| holds(task, prop, state))
}

/// The unary operators that might be the first to make one of `props` true.
fn first_achievers(task: &RelaxedTask, labels: &Labels, props: &[u32]) -> Vec<u32> {
    let can_be_first = |&unary: &u32| {
        let preconditions = &task.preconditions[unary];
        preconditions.iter().all(|&prop| labels[prop as usize].is_some())
            && !props.iter().any(|&prop| labels::relies_on(labels, preconditions, prop))
    };
    props.iter().flat_map(|&prop| &task.achievers[prop]).copied().filter(can_be_first).collect()
}

/// For each predicate of which every achiever needs a fact, all of those facts, if they are few.
fn shared_kinds(task: &RelaxedTask, achievers: &[u32]) -> impl Iterator<Item = Alternatives> {
    let facts = &task.space.ground().variables.facts;
    // For each predicate, how many of the achievers in a row have needed it, and which facts.
    let mut kinds = BTreeMap::<_, (usize, Alternatives)>::new();
    for (position, &unary) in achievers.iter().enumerate() {
        for &prop in &task.preconditions[unary] {
            let Proposition::Literal(fact, true) = task.props[prop as usize] else { continue };
            let (count, props) = kinds.entry(facts[fact].variable.symbol.index()).or_default();
            *count += usize::from(*count == position);
            if let (Err(at), ..=MOST_ALTERNATIVES) = (props.binary_search(&prop), props.len()) {
                props.insert(at, prop);
            }
        }
    }
    let shared = kinds.into_values().filter(|(count, _)| *count == achievers.len());
    shared.map(|(_, props)| props).filter(|props| (2..=MOST_ALTERNATIVES).contains(&props.len()))
}
