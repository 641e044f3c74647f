//! Compares the estimates with the true costs, and picks the witnesses.

use ordered_float::OrderedFloat;
use petgraph::graph::{EdgeReference, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

use super::survey::Survey;
use super::{Audit, PlotPoint, Witness};
use crate::explain::{Phrase, Replay};
use crate::ground::Grounding;
use crate::model::exact;
use crate::sort::StableSort;
use crate::space::Edge;

/// The plot keeps one point in each cell of a grid this fine.
const PLOT_CELLS: f64 = 240.0;

type Transition<'a> = EdgeReference<'a, Edge>;

/// Where numbers are not exact, as with square roots, their last digits are no violation.
fn exceeds(h: f64, bound: f64) -> bool {
    h > bound + 1e-11 * bound.abs()
}

impl Survey {
    pub(super) fn findings(&mut self) -> Audit {
        let costs = self.states.costs_to_goal();
        let (graph, estimates) = (&self.states.graph, &self.estimates);
        let checked = || (0..estimates.len()).map(NodeIndex::new);
        let point = |state: NodeIndex| {
            let (cost, h) = (costs[state.index()], estimates[state.index()]);
            PlotPoint { cost, h, is_over: exceeds(h, cost) }
        };
        let solvable = || checked().map(point).filter(|point| point.cost.is_finite());
        // Among equals, the one nearest to a goal is the easiest to check by hand.
        let badness = |&state: &NodeIndex| {
            let PlotPoint { cost, h, .. } = point(state);
            (OrderedFloat(exact::subtract(h, cost)), Reverse(OrderedFloat(cost)), Reverse(state))
        };
        let over = || checked().filter(|&state| point(state).is_over);
        let overestimate = over().max_by_key(badness).map(|state| self.plan_from(state));
        let at_goal = over().filter(|&state| graph[state]).max_by_key(badness);
        let inconsistency = self.steepest_fall().or(at_goal.map(|goal| self.plan_from(goal)));
        let (all_h, all_costs) = solvable().fold((0.0, 0.0), |(h, c), p| (h + p.h, c + p.cost));
        let goal_estimates = checked().filter(|&state| graph[state]).map(|state| point(state).h);
        Audit {
            heuristic: self.run.config.heuristic.clone(),
            guarantee: self.run.search.heuristic().guarantee(),
            states_checked: estimates.len(),
            is_complete: self.states.is_complete() && estimates.len() == costs.len(),
            // If no single edge is inconsistent, a whole plan is: h falls by more than its cost.
            inconsistency: inconsistency.or(overestimate.clone()),
            overestimate,
            overestimated_states: over().count(),
            solvable_states: solvable().count(),
            no_plan: solvable().next().map_or_else(|| self.run.space.disproof(), |_| None),
            accuracy: Some(all_h / all_costs).filter(|share: &f64| share.is_finite()),
            negative_at_goal: goal_estimates.reduce(f64::min).filter(|&h| exceeds(0.0, h)),
            points: thin_out(|| solvable().filter(|point| point.h.is_finite())),
        }
    }

    fn steepest_fall(&self) -> Option<Witness> {
        let h = |state: NodeIndex| self.estimates.get(state.index());
        let falls = self.states.graph.edge_references().filter_map(|edge| {
            let (before, bound) = (*h(edge.source())?, edge.weight().cost + h(edge.target())?);
            exceeds(before, bound).then(|| (OrderedFloat(exact::subtract(before, bound)), edge))
        });
        let (_, edge) = falls.max_by_key(|(excess, edge)| (*excess, Reverse(edge.id())))?;
        Some(self.witness(edge.source(), vec![edge], false))
    }

    fn plan_from(&self, state: NodeIndex) -> Witness {
        self.witness(state, self.cheapest(state, |end| self.states.graph[end]), true)
    }

    fn witness(&self, state: NodeIndex, steps: Vec<Transition<'_>>, ends_at_goal: bool) -> Witness {
        let start = NodeIndex::new(0);
        let path = self.cheapest(start, |end| end == state);
        let route = || path.iter().chain(&steps);
        let Grounding { task, operators, .. } = &**self.run.space.ground();
        let visited = [start].into_iter().chain(route().map(|edge| edge.target()));
        let h = |state: NodeIndex| self.estimates.get(state.index()).copied().unwrap_or(f64::NAN);
        let call = |edge: &Transition<'_>| &operators[edge.weight().operator].call;
        let (mut replay, mut world) = (Replay::new(&self.run.space, self.start.clone()), None);
        for (step, edge) in route().enumerate() {
            if step == path.len() {
                world = Some(replay.world().clone());
            }
            // The space may have other costs than the task's own.
            let g = exact::add(replay.cost(), edge.weight().cost);
            replay.push(call(edge));
            replay.set_cost(g);
        }
        let witness = Witness {
            route: route().map(call).cloned().collect(),
            depth: path.len(),
            estimates: visited.map(h).collect(),
            cost: exact::sum(steps.iter().map(|edge| edge.weight().cost)),
            ends_at_goal,
            world: world.unwrap_or_else(|| replay.world().clone()),
            sentence: Phrase::default(),
            table: replay.printed_table(),
        };
        witness.put_in_words(task)
    }

    /// The cheapest path to an end state, which must exist (Dijkstra, 1959).
    fn cheapest(&self, from: NodeIndex, is_end: impl Fn(NodeIndex) -> bool) -> Vec<Transition<'_>> {
        let graph = &self.states.graph;
        let cost = |edge: Transition<'_>| OrderedFloat(edge.weight().cost);
        let (_, states) = petgraph::algo::astar(graph, from, is_end, cost, |_| OrderedFloat(0.0))
            .expect("every state in the graph is reachable, and a finite cost has a plan");
        let best = |pair: &[NodeIndex]| {
            graph.edges_connecting(pair[0], pair[1]).min_by_key(|&edge| (cost(edge), edge.id()))
        };
        states.windows(2).filter_map(best).collect()
    }
}

/// Keeps one point for each cell of the plot, and an overestimate besides.
fn thin_out<I: Iterator<Item = PlotPoint>>(points: impl Fn() -> I) -> Vec<PlotPoint> {
    let extent = points().fold(f64::MIN_POSITIVE, |most, p| most.max(p.cost).max(p.h.abs()));
    let cell = |value: f64| (value / extent * PLOT_CELLS) as i32;
    let place = |point: &PlotPoint| (point.is_over, cell(point.cost), cell(point.h));
    let mut taken = FxHashSet::default();
    let mut kept: Vec<_> = points().filter(|point| taken.insert(place(point))).collect();
    kept.stable_sort_by_key(place);
    kept
}
