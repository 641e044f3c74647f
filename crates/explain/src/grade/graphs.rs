//! Random graphs with admissible estimates, and the smaller graphs that lie within one.

use petgraph::algo::dijkstra;
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Dfs, Walker};

use super::graph::{Graph, Vertex};
use crate::export::exercise::Dice;

const LETTERS: &[u8] = b"ABCDEFHIJKLMNOPQRT";

#[derive(Clone, Copy, PartialEq)]
pub enum Estimates {
    Zero,
    Consistent,
    Admissible,
}

/// With cycles, and one goal. It may have no path.
pub fn plain(dice: &mut Dice, count: usize, estimates: Estimates) -> Graph {
    let mut graph = shape(dice, count);
    estimate(dice, &mut graph, estimates);
    graph
}

/// With what a program may wrongly take for granted: one goal, whole costs above 0, and its names.
pub fn awkward(dice: &mut Dice, count: usize, estimates: Estimates) -> Graph {
    let mut graph = shape(dice, count);
    let (has_halves, has_ties, is_renamed) =
        (dice.below(3) == 0, dice.below(3) == 0, dice.below(2) == 0);
    let numbers = dice.shuffled((0..count).collect());
    for (at, node) in graph.nodes.iter_mut().enumerate() {
        node.is_goal |= at > 1 && dice.below(2 * count) == 0;
        if is_renamed {
            node.name = format!("N{}", numbers[at] + 5);
        }
        for (to, cost) in &mut node.edges {
            *cost = match () {
                // Never round a cycle, on which courses differ.
                () if *to > at && dice.below(12) == 0 => 0.0,
                () if has_ties => *cost % 2.0 + 1.0,
                () if has_halves => *cost / 4.0,
                () => *cost,
            };
        }
    }
    estimate(dice, &mut graph, estimates);
    graph
}

fn shape(dice: &mut Dice, count: usize) -> Graph {
    let vertex = |at: usize| {
        let name = if at == 0 {
            b'S'
        } else if at + 1 == count {
            b'G'
        } else {
            LETTERS[at - 1]
        };
        let mut edges = Vec::new();
        for to in 0..count {
            // In a hundred. Long jumps are rare, so that the goal is not found at once.
            let chance = if to <= at {
                60 / count
            } else if to <= at + 3 {
                65
            } else {
                5
            };
            if dice.below(100) < chance {
                edges.push((to, dice.roll(1, 9).into()));
            }
        }
        Vertex {
            name: char::from(name).into(),
            is_goal: at + 1 == count,
            h: 0.0,
            edges: dice.shuffled(edges),
        }
    };
    Graph { nodes: (0..count).map(vertex).collect() }
}

/// The distances to a goal under lower costs are consistent.
fn estimate(dice: &mut Dice, graph: &mut Graph, estimates: Estimates) {
    let (mut reversed, sink) = (DiGraphMap::<usize, f64>::new(), usize::MAX);
    for (from, node) in graph.nodes.iter().enumerate() {
        reversed.extend(node.is_goal.then_some((sink, from, 0.0)));
        for &(to, cost) in &node.edges {
            let is_lowered = estimates == Estimates::Consistent && dice.below(2) == 0;
            reversed.add_edge(to, from, if is_lowered { (cost / 2.0).floor() } else { cost });
        }
    }
    let distances = dijkstra(&reversed, sink, None, |edge| *edge.2);
    let farthest = distances.values().fold(0.0_f64, |most, &it| most.max(it));
    for (at, node) in graph.nodes.iter_mut().enumerate() {
        let distance = distances.get(&at).copied().unwrap_or(farthest);
        node.h = match estimates {
            Estimates::Zero => 0.0,
            Estimates::Admissible if dice.below(2) == 0 => dice.roll(0, distance as u32).into(),
            _ => distance,
        };
    }
}

/// Each lacks a node or an edge, which leaves h as admissible and as consistent as it was.
pub fn smaller(graph: &Graph) -> impl Iterator<Item = Graph> {
    let without_node = (1..graph.nodes.len()).map(|gone| graph.keeping(&|at| at != gone));
    let edges = graph
        .nodes
        .iter()
        .enumerate()
        .flat_map(|(at, it)| (0..it.edges.len()).map(move |edge| (at, edge)));
    let without_edge = edges.map(|(at, edge)| {
        let mut smaller = graph.clone();
        smaller.nodes[at].edges.remove(edge);
        smaller
    });
    // A lost path is easier to learn from than a search that had none to find.
    let (has_goal, had_path) =
        (|it: &Graph| it.nodes.iter().any(|node| node.is_goal), has_path(graph));
    without_node.chain(without_edge).filter(move |it| has_goal(it) && has_path(it) == had_path)
}

fn has_path(graph: &Graph) -> bool {
    let edges = graph
        .nodes
        .iter()
        .enumerate()
        .flat_map(|(from, it)| it.edges.iter().map(move |edge| (from, edge.0)));
    let edges = DiGraphMap::<usize, ()>::from_edges(edges.chain([(0, 0)]));
    Dfs::new(&edges, 0).iter(&edges).any(|at| graph.nodes[at].is_goal)
}
