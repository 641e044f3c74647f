//! Each search as a textbook prints it, with plain lists and recursion, to hold the engine to.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::ops::ControlFlow::{self, Break, Continue};

use crate::ground::OperatorId;
use crate::heuristics::Heuristic;
use crate::model::exact;
use crate::search::{Duplicates, GoalTest, Order, SearchRules, Strategy};
use crate::space::{ForwardSpace, Space, Successors};

pub type State = Vec<u64>;

#[derive(Clone)]
struct Node {
    /// From the start, to its own state.
    path: Vec<State>,
    via: OperatorId,
    g: f64,
    h: f64,
}

impl Node {
    fn state(&self) -> &State {
        &self.path[self.path.len() - 1]
    }

    fn depth(&self) -> u32 {
        self.path.len() as u32 - 1
    }

    fn f(&self) -> f64 {
        exact::add(self.g, self.h)
    }

    fn has_cycle(&self) -> bool {
        self.path[..self.path.len() - 1].contains(self.state())
    }
}

/// The cost of a plan, or `None` if the visits ran out.
type Search<T = ()> = ControlFlow<Option<f64>, T>;

pub struct Textbook<'a> {
    pub space: &'a ForwardSpace,
    pub heuristic: Box<dyn Heuristic>,
    pub rules: SearchRules,
    pub most_visits: usize,
    /// Each state that was taken up, with its g.
    pub visits: Vec<(State, f64)>,
    pub bounds: Vec<f64>,
}

impl Textbook<'_> {
    pub fn run(&mut self) -> Search {
        let start = self.space.start().to_vec();
        let h = self.heuristic.estimate(&start);
        let start = Node { path: vec![start], via: OperatorId(0), g: 0.0, h };
        match (self.rules.beam, self.rules.strategy) {
            _ if h.is_infinite() => Continue(()),
            (Some(width), _) => self.beam(start, width as usize),
            (_, Strategy::IterativeDeepening) => self.deepen(&start, 0.0),
            (_, Strategy::IdaStar) => self.deepen(&start, h),
            (_, Strategy::HillClimbing) => self.climb(start),
            (_, Strategy::EnforcedHillClimbing) => self.enforce(start),
            (_, Strategy::Width(Some(width))) => self.width(start, width).map_continue(drop),
            (_, Strategy::Width(None)) => {
                for width in 1..=Strategy::MAX_WIDTH {
                    if !self.width(start.clone(), width)? {
                        break;
                    }
                }
                Continue(())
            }
            (_, Strategy::DepthFirst) => self.depth_first(&start, &mut HashSet::new()),
            _ => self.best_first(start),
        }
    }

    /// Without the dead ends, unless they are not evaluated yet.
    fn children(&mut self, parent: &Node) -> Vec<Node> {
        let (mut successors, mut children) = (Successors::default(), Vec::new());
        self.space.successors(parent.state(), &mut successors).unwrap();
        for (edge, state) in successors.iter_mut() {
            self.space.complete(state);
            let h = if self.rules.lazy { parent.h } else { self.heuristic.estimate(state) };
            let path = [&parent.path[..], &[state.to_vec()]].concat();
            children.push(Node { path, via: edge.operator, g: exact::add(parent.g, edge.cost), h });
        }
        let ground = self.space.ground();
        let name = |it: &Node| ground.task.show_call(&ground.operators[it.via].call).to_lowercase();
        match self.rules.order {
            Order::Written => {}
            Order::Name => children.sort_by_key(name),
            Order::Reverse => children.reverse(),
        }
        let drops_cycles = self.rules.resolved().duplicates == Duplicates::Path;
        children.retain(|child| child.h.is_finite() && !(drops_cycles && child.has_cycle()));
        children
    }

    fn visit(&mut self, node: &Node) -> Search {
        if self.visits.len() == self.most_visits {
            return Break(None);
        }
        self.visits.push((node.state().clone(), node.g));
        Continue(())
    }

    fn test(&self, node: &Node) -> Search {
        if self.space.is_goal(node.state()) { Break(Some(node.g)) } else { Continue(()) }
    }

    fn visit_and_test(&mut self, node: &Node) -> Search {
        self.visit(node)?;
        self.test(node)
    }

    fn score(&self, node: &Node) -> (f64, f64) {
        match self.rules.strategy {
            Strategy::AStar { .. } => (node.f(), node.h),
            Strategy::BreadthFirst => (node.depth().into(), 0.0),
            _ => (node.h, 0.0),
        }
    }

    /// The first of the best.
    fn take_best(&self, nodes: &mut Vec<Node>) -> Option<Node> {
        let score = |at: &usize| self.score(&nodes[*at]);
        let best = (0..nodes.len()).min_by(|a, b| score(a).partial_cmp(&score(b)).unwrap());
        best.map(|at| nodes.remove(at))
    }

    /// With a second queue, for preferred operators, that takes its turn when it has had fewer.
    fn best_first(&mut self, start: Node) -> Search {
        let SearchRules { strategy, duplicates, goal_test, depth, lazy, preferred, .. } =
            self.rules;
        let mut reached = HashMap::from([(start.state().clone(), 0.0)]);
        let (mut queues, mut turns) = ([vec![start], vec![]], [0, 0]);
        let mut closed = HashMap::<State, f64>::new();
        let reopens = strategy == Strategy::ASTAR;
        loop {
            let turn = usize::from(!queues[1].is_empty() && turns[1] < turns[0]);
            let Some(mut node) = self.take_best(&mut queues[turn]) else { return Continue(()) };
            turns[turn] += 1;
            let twin = |it: &Node| (it.via, it.g, &it.path) == (node.via, node.g, &node.path);
            queues[1 - turn].iter().position(twin).map(|at| queues[1 - turn].remove(at));
            let is_skipped = match duplicates {
                Duplicates::Push => reached[node.state()] < node.g,
                Duplicates::Pop => {
                    closed.get(node.state()).is_some_and(|&g| !reopens || g <= node.g)
                }
                _ => false,
            };
            if is_skipped {
                continue;
            }
            self.visit(&node)?;
            let (h, mut helpful) = (self.heuristic.estimate(node.state()), Vec::new());
            if preferred && h.is_finite() {
                self.heuristic.preferred(node.state(), &mut helpful);
            }
            node.h = if lazy { h } else { node.h };
            if h.is_finite() && (goal_test == GoalTest::Pop || node.depth() == 0) {
                self.test(&node)?;
            }
            if h.is_finite() && depth == Some(node.depth()) {
                continue;
            }
            closed.insert(node.state().clone(), node.g);
            for child in if h.is_finite() { self.children(&node) } else { Vec::new() } {
                let is_open = !closed.contains_key(child.state());
                let may_improve = reopens || strategy == Strategy::Greedy && is_open;
                let is_better =
                    reached.get(child.state()).is_none_or(|&g| may_improve && child.g < g);
                if duplicates == Duplicates::Push && !is_better {
                    continue;
                }
                if goal_test == GoalTest::Push {
                    self.test(&child)?;
                }
                reached.insert(child.state().clone(), child.g);
                queues[1].extend(helpful.contains(&child.via).then(|| child.clone()));
                queues[0].push(child);
            }
        }
    }

    fn depth_first(&mut self, node: &Node, visited: &mut HashSet<State>) -> Search {
        if self.rules.duplicates == Duplicates::Pop && !visited.insert(node.state().clone()) {
            return Continue(());
        }
        self.visit_and_test(node)?;
        if self.rules.depth == Some(node.depth()) {
            return Continue(());
        }
        self.children(node).iter().try_for_each(|child| self.depth_first(child, visited))
    }

    fn deepen(&mut self, start: &Node, mut bound: f64) -> Search {
        while bound.is_finite() {
            self.bounds.push(bound);
            bound = self.bounded(start, bound)?;
        }
        Continue(())
    }

    /// Returns the next bound.
    fn bounded(&mut self, node: &Node, bound: f64) -> Search<f64> {
        self.visit(node)?;
        if self.rules.strategy == Strategy::IdaStar && node.f() > bound {
            return Continue(node.f());
        }
        self.test(node)?;
        if self.rules.strategy == Strategy::IterativeDeepening && f64::from(node.depth()) == bound {
            return Continue(bound + 1.0);
        }
        let mut next = f64::INFINITY;
        for child in self.children(node) {
            next = next.min(self.bounded(&child, bound)?);
        }
        Continue(next)
    }

    fn beam(&mut self, start: Node, width: usize) -> Search {
        let (mut candidates, mut kept) = (vec![start], HashSet::new());
        while !candidates.is_empty() {
            let beam = Vec::from_iter((0..width).map_while(|_| self.take_best(&mut candidates)));
            kept.extend(beam.iter().map(|node| node.state().clone()));
            candidates.clear();
            for node in beam {
                self.visit_and_test(&node)?;
                for child in self.children(&node) {
                    let is_same = |other: &Node| other.state() == child.state();
                    let is_outdone = candidates.iter().any(|it| is_same(it) && it.g <= child.g);
                    if !kept.contains(child.state()) && !is_outdone {
                        candidates.retain(|other| !is_same(other));
                        candidates.push(child);
                    }
                }
            }
        }
        Continue(())
    }

    fn climb(&mut self, mut node: Node) -> Search {
        self.visit_and_test(&node)?;
        loop {
            let mut children = self.children(&node);
            let Some(best) = self.take_best(&mut children) else { return Continue(()) };
            self.visit_and_test(&best)?;
            if best.h >= node.h {
                return Continue(());
            }
            node = best;
        }
    }

    fn enforce(&mut self, start: Node) -> Search {
        let (mut best, mut seen) = (start.h, HashSet::from([start.state().clone()]));
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            self.visit_and_test(&node)?;
            if node.h < best {
                (best, seen) = (node.h, HashSet::from([node.state().clone()]));
                queue.clear();
            }
            let children = self.children(&node).into_iter();
            queue.extend(children.filter(|child| seen.insert(child.state().clone())));
        }
        Continue(())
    }

    /// Says whether it pruned anything.
    fn width(&mut self, start: Node, width: u32) -> Search<bool> {
        let (mut atoms, mut seen) = (self.space.atoms(), HashSet::new());
        let mut is_novel = |node: &Node| {
            let (mut holding, mut tuples) = (Vec::new(), vec![BTreeSet::new()]);
            atoms.read(node.state(), &mut holding);
            for atom in holding {
                let small = tuples.iter().filter(|tuple| tuple.len() < width as usize);
                let larger = Vec::from_iter(small.map(|tuple| tuple | &BTreeSet::from([atom])));
                tuples.extend(larger);
            }
            tuples.into_iter().filter(|tuple| seen.insert(tuple.clone())).count() > 0
        };
        is_novel(&start);
        let (mut kept, mut has_pruned) = (HashSet::from([start.state().clone()]), false);
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            self.visit_and_test(&node)?;
            for child in self.children(&node) {
                if is_novel(&child) {
                    kept.insert(child.state().clone());
                    queue.push_back(child);
                } else {
                    has_pruned |= !kept.contains(child.state());
                }
            }
        }
        Continue(has_pruned)
    }
}
