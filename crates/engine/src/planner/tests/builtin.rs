//! The built-in scenarios give their known answers.

use std::sync::Arc;

use crate::limits::Limits;
use crate::load::builtins;
use crate::planner::{GroundTask, Run, Termination};
use crate::search::{Key, NodeId, Observer, Pop};
use crate::source::Source;
use crate::testing;

fn ground_task(name: &str) -> GroundTask {
    let task = testing::built_in(name);
    assert!(task.warnings.is_empty(), "{:?}", task.warnings);
    testing::ground_task(&task)
}

/// Each node's h, and the nodes that were expanded.
#[derive(Default)]
struct Log(Vec<f64>, Vec<NodeId>);

impl Observer for Log {
    fn pushed(&mut self, _: NodeId, h: f64, _: Option<Key>) {
        self.0.push(h);
    }

    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.1.extend((outcome == Pop::Expanded).then_some(node));
    }
}

struct Solved {
    run: Run,
    goal: NodeId,
    cost: f64,
    /// The states expanded with f under the plan's cost.
    below: usize,
}

/// Also replays the plan on the task as written.
fn solve(ground_task: &GroundTask, heuristic: &str) -> Solved {
    let (config, mut log) =
        (crate::testing::config(ground_task, heuristic).unwrap(), Log::default());
    let mut run = ground_task.start(config, &mut log).unwrap();
    let Termination::Solved(goal) = run.advance_observed(&Limits::default(), &mut log) else {
        panic!("no plan")
    };
    let (task, nodes) = (ground_task.task(), run.search.nodes());
    let mut world = task.start();
    let cost: f64 = run.plan(goal).iter().map(|call| task.apply(&mut world, call).unwrap()).sum();
    assert!(task.is_goal(&world) && cost == nodes.g(goal));
    let below = log.1.iter().filter(|&&node| nodes.g(node) + log.0[node] < cost - 1e-6);
    let below = below.map(|&node| nodes.state(node)).collect::<rustc_hash::FxHashSet<_>>().len();
    Solved { run, goal, cost, below }
}

/// Each row is a heuristic, its initial value and its count of states below the optimal cost.
fn assert_answers(name: &str, cost: f64, rows: &[(&str, f64, usize)]) {
    let ground_task = ground_task(name);
    for &(heuristic, initial_h, below) in rows {
        let solved = solve(&ground_task, heuristic);
        let found = (solved.cost, solved.run.search.initial_h(), solved.below);
        assert_eq!(found, (cost, initial_h, below), "{name} with {heuristic}");
    }
}

#[test]
fn millionaire() {
    let rows = [
        ("zero", 0.0, 32_979),
        ("goal-count", 1.0, 30_574),
        ("domain", 8.275, 30_214),
        ("rate", 56.58, 5_754),
    ];
    assert_answers("millionaire", 91.0, &rows);
}

#[test]
fn millionaire_ends_in_the_best_known_state() {
    let ground_task = ground_task("millionaire");
    let (task, solved) = (ground_task.task(), solve(&ground_task, ""));
    let (plan, mut world) = (solved.run.plan(solved.goal), task.start());
    plan.iter().for_each(|call| _ = task.apply(&mut world, call));
    let cells: Vec<_> =
        task.presentation.columns.iter().map(|c| task.show_cell(c, &world)).collect();
    assert_eq!((plan.len(), cells.join(" | ")), (39, "1 022 000 | 90 | Master | 1 324".into()));
}

#[test]
fn buckets_cut_the_millionaires_work_to_a_third() {
    let solved = solve(&ground_task("millionaire"), "domain:buckets");
    assert_eq!(solved.cost, 91.0);
    assert!((10_000..12_000).contains(&solved.run.search.counters().expanded));
}

#[test]
fn millionaire_pddl() {
    assert_answers("millionaire-pddl", 32.0, &[("zero", 0.0, 207_319)]);
}

#[test]
fn the_plausible_heuristic_loses_the_optimum_in_pddl() {
    let ground_task = ground_task("millionaire-pddl");
    assert_eq!(ground_task.task().presentation.configs, ["goal-count", "domain", "gap"]);
    let costs = ["domain", ""].map(|h| solve(&ground_task, h).cost);
    assert_eq!(costs, [33.0, 32.0]);
}

#[test]
fn eight_puzzle() {
    assert_answers("eight-puzzle", 26.0, &[("goal-count", 8.0, 31_439), ("domain", 18.0, 1_451)]);
}

#[test]
fn the_small_scenarios_keep_their_optimum_and_save_work() {
    for (name, cost) in [("pacman", 16.0), ("roads", 14.0), ("soldier", 9.0), ("ghost", 14.0)] {
        let [blind, informed] = ["zero", "domain"].map(|h| solve(&ground_task(name), h));
        assert_eq!([blind.cost, informed.cost], [cost; 2], "{name}");
        assert!(informed.below < blind.below, "{name}");
    }
}

#[test]
fn blocks_and_delivery() {
    let costs = ["blocks", "delivery"].map(|name| solve(&ground_task(name), "lmcut").cost);
    assert_eq!(costs, [6.0, 16.0]);
}

#[test]
fn the_heuristics_of_roads_differ_as_they_claim() {
    let outcome = |heuristic| {
        let solved = solve(&ground_task("roads"), heuristic);
        (solved.cost, solved.run.search.counters().reopened)
    };
    let outcomes =
        ["domain", "inconsistent", "inconsistent:no-reopen", "overestimate"].map(outcome);
    assert_eq!(outcomes, [(14.0, 0), (14.0, 1), (16.0, 0), (16.0, 0)]);
}

#[test]
fn the_template_has_a_plan() {
    let task = crate::goap::read(&Source::new("new.goap", builtins::TEMPLATE), &|_| unreachable!());
    let ground_task = GroundTask::new(Arc::new(task.unwrap())).unwrap();
    assert_eq!(["lmcut", "domain"].map(|h| solve(&ground_task, h).cost), [10.0; 2]);
}
