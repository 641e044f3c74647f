//! A graph as a student's program is given it.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::TaskSearch;
use super::replay::{LastPop, Problem};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::ground::OperatorId;
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits::{self, Halt};
use crate::search::{NodeId, Search, SearchRules};
use crate::sort::StableSort;
use crate::source::json::json_number;
use crate::source::text::{number, printable};
use crate::source::{Diagnostic, Error};
use crate::space::{Edge, Space, StateGraph, Successors};

/// Of a task that is written out for a program.
const MOST_STATES: usize = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    /// The start comes first.
    pub nodes: Vec<Vertex>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Vertex {
    pub name: String,
    pub is_goal: bool,
    pub h: f64,
    /// The nodes that it leads to, with the costs.
    pub edges: Vec<(usize, f64)>,
}

impl Graph {
    /// Every state that the start can reach. JSON has no ∞, so dead ends are left out.
    pub fn of(task: &TaskSearch) -> Result<Self, Halt> {
        let (run, space) = (&task.run, task.run.search.space());
        let mut states = StateGraph::new(space);
        while !states.is_complete() {
            if states.graph.node_count() > MOST_STATES {
                let message = format!(
                    "this task has over {} states, too many to write out for a program",
                    number(MOST_STATES as f64)
                );
                return Err(Diagnostic::error(message)
                    .with_help("give a smaller task, or none")
                    .into());
            }
            states.expand_next(space)?;
        }
        let mut twin = task.start(run.search.rules(), &mut LastPop::default())?;
        let mut nodes = Vec::new();
        for node in states.graph.node_indices() {
            let state = states.state(node);
            nodes.push(Vertex {
                name: task.names.plain(run, state).unwrap_or_default(),
                is_goal: states.graph[node],
                h: twin.heuristic_mut().estimate(state),
                edges: states.exits(node),
            });
            limits::poll()?;
        }
        if FxHashSet::from_iter(nodes.iter().map(|it| &it.name)).len() < nodes.len()
            || nodes[0].name.is_empty()
        {
            nodes.iter_mut().enumerate().for_each(|(at, it)| it.name = format!("{}#{at}", it.name));
        }
        if nodes[0].h.is_infinite() {
            let help = "give `-H zero`, to leave the proof to the program";
            return Err(Diagnostic::error("the start's h is infinite").with_help(help).into());
        }
        let graph = Self { nodes };
        Ok(graph.keeping(&|at| graph.nodes[at].h.is_finite()))
    }

    pub(super) fn keeping(&self, keeps: &dyn Fn(usize) -> bool) -> Self {
        let kept = Vec::from_iter((0..self.nodes.len()).filter(|&at| keeps(at)));
        let vertex = |&at: &usize| {
            let edges = self.nodes[at].edges.iter();
            let edges = edges.filter_map(|&(to, cost)| Some((kept.binary_search(&to).ok()?, cost)));
            Vertex { edges: edges.collect(), ..self.nodes[at].clone() }
        };
        Self { nodes: kept.iter().map(vertex).collect() }
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (&Vertex, &Vertex, f64)> {
        self.nodes.iter().flat_map(move |from| {
            from.edges.iter().map(move |&(to, cost)| (from, &self.nodes[to], cost))
        })
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.nodes.len(), self.edges().count())
    }

    pub(super) fn table(&self) -> Table {
        let row = |(at, node): (usize, &Vertex)| {
            let roles = [(at == 0, "start"), (node.is_goal, "goal")].into_iter().filter(|it| it.0);
            let edge = |&(to, cost): &(usize, f64)| {
                Phrase::from(format!("→ {} ({})", self.nodes[to].name, number(cost)))
            };
            let roles = Phrase::join(roles.map(|it| Tone::Faint.of(it.1)), ", ");
            vec![
                Phrase::default(),
                node.name.as_str().into(),
                roles,
                Tone::H.of(number(node.h)),
                Phrase::join(node.edges.iter().map(edge), "  "),
            ]
        };
        let [margin, name, role, edges] = ["", "Node", "", "Edges (cost)"].map(Heading::left);
        Table {
            headings: vec![margin, name, role, Heading::number("h"), edges],
            rows: self.nodes.iter().enumerate().map(row).collect(),
        }
    }

    /// The statements of a scenario, with its estimates as `given`. A name that is no word becomes one.
    pub(super) fn statements(&self) -> String {
        let is_word = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_uppercase())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
                && name.len() <= 3
        };
        let are_words = self.nodes.iter().all(|it| is_word(&it.name));
        let name =
            |at: usize| if are_words { self.nodes[at].name.clone() } else { format!("N{at}") };
        let all = || 0..self.nodes.len();
        let goals = Vec::from_iter(all().filter(|&at| self.nodes[at].is_goal).map(name));
        let mut text = String::from_iter(
            all()
                .filter(|_| !are_words)
                .map(|at| format!("# {} is {}\n", name(at), printable(&self.nodes[at].name))),
        );
        text += &format!(
            "graph from {} to {} {{\n  {}\n",
            name(0),
            goals.join(", "),
            Vec::from_iter(all().map(name)).join(", ")
        );
        for (from, node) in self.nodes.iter().enumerate() {
            let mut edges = node.edges.clone();
            // A scenario has one edge between two nodes, and a search uses only the cheapest.
            edges.stable_sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            edges.dedup_by_key(|edge| edge.0);
            text.extend(
                edges
                    .iter()
                    .map(|&(to, cost)| format!("  {} -> {} {cost}\n", name(from), name(to))),
            );
        }
        let estimates =
            Vec::from_iter(all().map(|at| format!("{} = {}", name(at), self.nodes[at].h)));
        text + &format!("}}\nheuristic given {{ {} }}\n", estimates.join(", "))
    }
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let goals = self.nodes.iter().filter(|it| it.is_goal).map(|it| &it.name);
        let edges =
            self.edges().map(|(from, to, cost)| json!([from.name, to.name, json_number(cost)]));
        let h = self.nodes.iter().map(|it| (it.name.clone(), json_number(it.h)));
        let (goals, edges, h) =
            (Vec::from_iter(goals), Vec::from_iter(edges), serde_json::Map::from_iter(h));
        json!({ "start": self.nodes[0].name, "goals": goals, "edges": edges, "h": h })
            .serialize(serializer)
    }
}

impl Problem for Graph {
    fn start(&self, rules: SearchRules, observer: &mut LastPop) -> Result<Search, Halt> {
        let estimates = Estimates(self.nodes.iter().map(|it| it.h).collect());
        Ok(Search::new(Arc::new(self.clone()), Box::new(estimates), rules, observer))
    }

    fn name(&self, search: &Search, node: NodeId) -> String {
        self.nodes[search.nodes().state(node)[0] as usize].name.clone()
    }

    fn key(&self, name: &str) -> String {
        name.into()
    }
}

/// A state is the place of its node.
impl Space for Graph {
    fn start(&self) -> &[u64] {
        &[0]
    }

    fn key_words(&self) -> usize {
        1
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.nodes[state[0] as usize].is_goal
    }

    fn successors(&self, state: &[u64], successors: &mut Successors) -> Result<(), Error> {
        successors.reset(1);
        for &(to, cost) in &self.nodes[state[0] as usize].edges {
            successors.push(Edge { operator: OperatorId(0), cost }, &[to as u64]);
        }
        Ok(())
    }

    fn name_rank(&self, state: &[u64], _: OperatorId) -> f64 {
        let own = self.nodes[state[0] as usize].name.to_lowercase();
        self.nodes.iter().filter(|it| it.name.to_lowercase() < own).count() as f64
    }
}

struct Estimates(Vec<f64>);

impl Heuristic for Estimates {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.0[state[0] as usize]
    }

    fn explain(&self, _: &[u64]) -> Explanation {
        Explanation::new("as listed")
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}
