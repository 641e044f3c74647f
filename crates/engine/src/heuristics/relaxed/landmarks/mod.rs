//! The landmark count (Richter and Westphal, 2010): how many of the things that every plan must
//! make true are still to be reached.
//!
//! That depends on the path to a state. The first path that is reported counts, so a state keeps
//! its estimate. A state to which no path is known is treated as a start of its own.

mod graph;
mod labels;
mod subgoals;
#[cfg(test)]
mod tests;
mod working;

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use self::graph::LandmarkGraph;
pub(super) use self::graph::holds;
pub use self::subgoals::SubgoalLandmarks;
use super::task::{NO_OPERATOR, RelaxedTask};
use crate::ground::OperatorId;
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits::{self, Limit};
use crate::space::{ForwardSpace, Space};

pub struct LandmarkCount {
    task: Arc<RelaxedTask>,
    /// `None` if the goal is out of reach from the start.
    graph: Option<LandmarkGraph>,
    /// Each distinct set of landmarks that some path has reached.
    histories: IndexSet<FixedBitSet, FxBuildHasher>,
    history_of: FxHashMap<Box<[u64]>, u32>,
    /// Of the state estimated last.
    progress: Progress,
}

/// Where one state stands among the landmarks.
#[derive(Default)]
struct Progress {
    holding: FixedBitSet,
    /// Those that have held, now or on the way here.
    reached: FixedBitSet,
    /// Those not reached, and those that no longer hold but are needed again.
    wanted: FixedBitSet,
}

impl Progress {
    fn at_start(task: &RelaxedTask, graph: &LandmarkGraph, state: &[u64]) -> Self {
        let mut progress = Self::default();
        progress.update(task, graph, state, &FixedBitSet::new());
        progress
    }

    fn update(
        &mut self,
        task: &RelaxedTask,
        graph: &LandmarkGraph,
        state: &[u64],
        before: &FixedBitSet,
    ) {
        let Self { holding, reached, wanted } = self;
        let count = graph.landmarks.len();
        for set in [&mut *holding, &mut *wanted] {
            set.clear();
            set.grow(count);
        }
        holding.extend((0..count).filter(|&landmark| graph.holds(task, landmark, state)));
        reached.clone_from(holding);
        reached.union_with(before);
        wanted.insert_range(..graph.goals);
        for landmark in reached.zeroes() {
            wanted.insert(landmark);
            graph.landmarks[landmark].needs.iter().for_each(|&need| wanted.insert(need));
        }
        wanted.difference_with(holding);
    }

    fn count(&self) -> f64 {
        self.wanted.count_ones(..) as f64
    }
}

impl LandmarkCount {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        Self::over(Arc::new(RelaxedTask::new(space)?))
    }

    pub(super) fn over(task: Arc<RelaxedTask>) -> Result<Self, Limit> {
        let graph = LandmarkGraph::find(&task, task.space.start())?;
        let (mut histories, mut history_of, progress): (IndexSet<_, _>, FxHashMap<_, _>, _) =
            Default::default();
        if let Some(graph) = &graph {
            histories.insert(Progress::at_start(&task, graph, task.space.start()).reached);
            history_of.insert(task.space.start().into(), 0);
        }
        Ok(Self { task, graph, histories, history_of, progress })
    }

    /// Hands `read` a state's landmarks and its progress. `None` for a dead end.
    fn with_progress<T>(
        &self,
        state: &[u64],
        read: impl FnOnce(&LandmarkGraph, &Progress) -> T,
    ) -> Option<T> {
        if let (Some(graph), Some(&history)) = (&self.graph, self.history_of.get(state)) {
            let mut progress = Progress::default();
            progress.update(&self.task, graph, state, &self.histories[history as usize]);
            return Some(read(graph, &progress));
        }
        // This cannot be resumed, so it must not be interrupted.
        let graph = limits::lifted(|| LandmarkGraph::find(&self.task, state)).ok()??;
        Some(read(&graph, &Progress::at_start(&self.task, &graph, state)))
    }

    /// The operators that apply, and reach a landmark that is wanted.
    fn helpful(
        &self,
        state: &[u64],
        graph: &LandmarkGraph,
        wanted: &FixedBitSet,
    ) -> Vec<OperatorId> {
        let task = &*self.task;
        let props = wanted.ones().flat_map(|landmark| graph.alternatives(landmark));
        let unaries = props.flat_map(|&prop| &task.achievers[prop]);
        let owners = unaries
            .filter(|&&unary| graph::applies(task, unary, state))
            .map(|&unary| task.operator_of[unary as usize])
            .filter(|&owner| owner != NO_OPERATOR);
        owners.map(|owner| task.space.operators()[owner as usize - 1]).collect()
    }
}

impl Heuristic for LandmarkCount {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.with_progress(state, |_, progress| progress.count()).unwrap_or(f64::INFINITY)
    }

    fn estimate_after(&mut self, parent: &[u64], state: &[u64]) -> f64 {
        let known = self.history_of.get(state).copied();
        let history = known.or_else(|| self.history_of.get(parent).copied());
        let (Some(graph), Some(history)) = (&self.graph, history) else {
            return self.estimate(state);
        };
        self.progress.update(&self.task, graph, state, &self.histories[history as usize]);
        if known.is_none() {
            let reached = &self.progress.reached;
            let history = (self.histories.get_index_of(reached))
                .unwrap_or_else(|| self.histories.insert_full(reached.clone()).0);
            self.history_of.insert(state.into(), history as u32);
        }
        self.progress.count()
    }

    fn preferred(&mut self, state: &[u64], operators: &mut Vec<OperatorId>) {
        let helpful = self.with_progress(state, |graph, it| self.helpful(state, graph, &it.wanted));
        operators.extend(helpful.into_iter().flatten());
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let working =
            self.with_progress(state, |graph, it| working::explain(&self.task, graph, it));
        working.unwrap_or_else(|| {
            Explanation::new("∞, as the goal is out of reach even if nothing is deleted")
        })
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    fn is_costly(&self) -> bool {
        true
    }

    fn depends_on_start(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        let history = self.progress.reached.len() / 8 + 64;
        let state = size_of_val(self.task.space.start()) + 56;
        self.histories.len() * history + self.history_of.len() * state
    }
}
