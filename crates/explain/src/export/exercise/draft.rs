//! A shape with costs and estimates, and what the engine makes of it.

use std::sync::Arc;

use super::shape::{Dice, Shape};
use super::{GIVEN, Trap};
use crate::goap;
use crate::heuristics::{BuiltIn, Explanation, Guarantee, Heuristic};
use crate::limits::{Halt, Limits};
use crate::model::ObjectId;
use crate::planner::{
    Caller, GroundTask, HeuristicSpec, Run, SearchConfig, SearchRequest, Termination,
};
use crate::search::{Expanded, SearchRules};
use crate::sort::StableSort;
use crate::source::{Diagnostic, Source};
use crate::space::{ForwardSpace, StateGraph};

#[derive(Clone)]
pub struct Draft {
    pub shape: Shape,
    /// For each edge.
    pub costs: Vec<u32>,
    /// For each node, or empty.
    pub estimates: Vec<u32>,
}

impl Draft {
    /// The estimates are consistent, unless the trap needs others.
    pub fn random(dice: &mut Dice, shape: &Shape, trap: Option<Trap>, has_estimates: bool) -> Self {
        let most = if trap == Some(Trap::Ties) { 4 } else { 9 };
        let costs = Vec::from_iter(shape.edges.iter().map(|_| dice.roll(1, most)));
        let mut draft = Self { shape: shape.clone(), costs, estimates: Vec::new() };
        if !has_estimates {
            return draft;
        }
        // Distances under lower costs are consistent. A dead end gets a made-up way to the goal.
        let beyond = Some(dice.roll(1, most));
        let lowered = Vec::from_iter(draft.costs.iter().map(|&it| dice.roll(it.div_ceil(3), it)));
        let costs = if trap == Some(Trap::Reopening) { &draft.costs } else { &lowered };
        let mut estimates = Vec::from_iter(distances(shape, costs, beyond).into_iter().flatten());
        let inner = &mut estimates[1..shape.goal()];
        match trap {
            Some(Trap::Reopening) => {
                inner
                    .iter_mut()
                    .for_each(|h| *h = (*h - dice.roll(0, 1) * dice.roll(0, *h)).max(1));
            }
            Some(Trap::Overestimate) => {
                let node = dice.below(inner.len());
                if let Some(truth) = draft.true_costs()[node + 1] {
                    inner[node] = truth + dice.roll(1, 5);
                }
            }
            _ => {}
        }
        draft.estimates = estimates;
        draft
    }

    /// From each node to the goal.
    pub fn true_costs(&self) -> Vec<Option<u32>> {
        distances(&self.shape, &self.costs, None)
    }

    /// The graph, the table of estimates and the map, as a scenario has them.
    pub fn statements(&self) -> String {
        let names = &self.shape.names;
        let edges = self.shape.edges.iter().zip(&self.costs);
        let mut edges = Vec::from_iter(
            edges.map(|(&[from, to], cost)| (from > 0, names[from], names[to], cost)),
        );
        edges.stable_sort();
        let edges = edges.iter().map(|(_, from, to, cost)| format!("  {from} -> {to} {cost}\n"));
        let mut text = format!("graph from S to G {{\n{}}}\n\n", String::from_iter(edges));
        let mut table = Vec::from_iter(
            names.iter().zip(&self.estimates).map(|(name, h)| format!("{name} = {h}")),
        );
        if let [_, inner @ .., _] = &mut table[..] {
            inner.stable_sort();
            text += &format!("heuristic {GIVEN} {{ {} }}\n\n", table.join(", "));
        }
        text + &format!("picture map {{\n{}}}\n", self.shape.picture())
    }
}

/// By Bellman and Ford. A node that no edge leaves is `beyond` away from the goal.
fn distances(shape: &Shape, costs: &[u32], beyond: Option<u32>) -> Vec<Option<u32>> {
    let mut known = vec![beyond; shape.names.len()];
    shape.edges.iter().for_each(|edge| known[edge[0]] = None);
    known[shape.goal()] = Some(0);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (&[from, to], cost) in shape.edges.iter().zip(costs) {
            let via = known[to].map(|rest| rest + cost);
            if via.is_some_and(|via| known[from].is_none_or(|old| via < old)) {
                (known[from], has_changed) = (via, true);
            }
        }
    }
    known
}

/// What a student hands in. Nodes go by their letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Default)]
pub struct Answer {
    pub expanded: String,
    /// Empty if none was found.
    pub path: String,
    pub cost: Option<u32>,
    pub iterations: u64,
}

impl Answer {
    pub fn strays(&self) -> bool {
        self.expanded.chars().any(|node| !self.path.contains(node))
    }
}

pub fn ground(scenario: &str) -> Result<GroundTask, Halt> {
    let no_files = |_: &str| Err(Diagnostic::error("an exercise names no other file").into());
    GroundTask::new(Arc::new(goap::read(&Source::new("exercise", scenario), &no_files)?))
}

/// Grounds a shape once, and then searches it under any costs and estimates.
pub struct Examiner {
    pub request: SearchRequest,
    blind: SearchConfig,
    space: ForwardSpace,
    /// Each node's packed state.
    states: Arc<[Vec<u64>]>,
    /// For each operator, its edge.
    edges: Vec<usize>,
}

impl Examiner {
    pub fn new(shape: &Shape, request: &SearchRequest) -> Result<Self, Halt> {
        let costs = vec![1; shape.edges.len()];
        let ground_task =
            ground(&Draft { shape: shape.clone(), costs, estimates: vec![] }.statements())?;
        let blind = SearchRequest::built_in(BuiltIn::Zero, request.settings);
        let blind = ground_task.resolve(&blind, Caller::Explorer)?;
        let (space, task) =
            (ground_task.space(&ground_task.ground.goals, &blind)?, ground_task.task());
        let node = |place: ObjectId| {
            shape.names.iter().position(|&it| task.objects[place].name.starts_with(it))
        };
        let edges = ground_task.ground.operators.iter().filter_map(|operator| {
            let ends = [node(operator.call.args[0])?, node(operator.call.args[1])?];
            shape.edges.iter().position(|&edge| edge == ends)
        });
        let edges = Vec::from_iter(edges);
        let (all, mut states) =
            (StateGraph::explore(&space, usize::MAX)?, vec![vec![]; shape.names.len()]);
        states[0] = crate::space::Space::start(&space).to_vec();
        for edge in all.graph.raw_edges() {
            states[shape.edges[edges[edge.weight.operator]][1]] = all.state(edge.target()).to_vec();
        }
        Ok(Self { request: request.clone(), blind, space, states: states.into(), edges })
    }

    pub fn answer(&self, draft: &Draft, rules: SearchRules) -> Answer {
        let costs = Vec::from_iter(self.edges.iter().map(|&edge| f64::from(draft.costs[edge])));
        let space = self.space.clone().with_costs(Arc::new(move |operator, _| costs[operator]));
        let listed = Listed { states: self.states.clone(), estimates: draft.estimates.clone() };
        let mut config = self.blind.clone();
        config.spec = HeuristicSpec::Own(Arc::new(move |_| Box::new(listed.clone())));
        config.settings.rules = rules;
        let (mut expanded, _scope) = (Expanded::default(), Limits::default().enter());
        let Ok(mut run) = Run::new(config, Arc::new(space), &mut expanded) else {
            return Answer::default();
        };
        let goal = match run.advance_observed(&Limits::default(), &mut expanded) {
            Termination::Solved(goal) => Some(goal),
            _ => None,
        };
        let nodes = run.search.nodes();
        let name = |node| draft.shape.names[position(&self.states, nodes.state(node))];
        let path = |goal| {
            ['S'].into_iter().chain(nodes.path(goal).into_iter().map(|step| name(step.1))).collect()
        };
        Answer {
            expanded: expanded.0.into_iter().map(name).collect(),
            path: goal.map(path).unwrap_or_default(),
            cost: goal.map(|goal| nodes.g(goal) as u32),
            iterations: run.search.counters().iterations,
        }
    }
}

fn position(states: &[Vec<u64>], state: &[u64]) -> usize {
    states.iter().position(|known| known == state).expect("every state is a node of the shape")
}

#[derive(Clone)]
struct Listed {
    states: Arc<[Vec<u64>]>,
    estimates: Vec<u32>,
}

impl Heuristic for Listed {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.estimates.get(position(&self.states, state)).map_or(0.0, |&h| h.into())
    }

    fn explain(&self, _: &[u64]) -> Explanation {
        Explanation::new("as listed")
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}
