use std::sync::Arc;

use crate::heuristics::{BuiltIn, Guarantee};
use crate::limits::Halt;
use crate::planner::{GroundTask, Run};
use crate::space::{Space, StateGraph};
use crate::testing::{self, BruteForce, Dice, ground_task, seeds, solve, start};

/// Facts and two enumerations, tested for equality, inequality and order.
fn random_scenario(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let preconditions = [
        "p",
        "q",
        "r",
        "s",
        "not p",
        "not q",
        "not r",
        "at == a",
        "at == b",
        "at == c",
        "at != a",
        "rank >= mid",
        "rank < top",
        "rank == low",
        "(at == b or at == d)",
    ];
    let changes: [&[&str]; 6] = [
        &["p", "not p"],
        &["q", "q", "not q"],
        &["r", "not r"],
        &["s", "s", "not s"],
        &["at = a", "at = b", "at = c", "at = d"],
        &["rank = low", "rank = mid", "rank = top"],
    ];
    let conditions = |dice: &mut Dice, count| {
        let parts: Vec<_> = (0..dice.roll(count)).map(|_| dice.pick(&preconditions)).collect();
        if parts.is_empty() { "true".into() } else { parts.join(" and ") }
    };
    let mut text = String::from("var at = a of a, b, c, d\nvar rank = low of low, mid, top\n");
    for fact in ["p", "q", "r", "s"] {
        text += &format!("var {fact} = {}\n", dice.chance(0.3));
    }
    for number in 0..dice.roll(5..=10) {
        let sure = dice.roll(0..=5);
        let mut effects = Vec::new();
        for (variable, options) in changes.iter().enumerate() {
            effects.extend((variable == sure || dice.chance(0.25)).then(|| dice.pick(options)));
        }
        let cost = dice.pick(&["0", "1", "1", "2", "3", "0.5", "if at == a then 4 else 1"]);
        let (preconditions, effects) = (conditions(&mut dice, 0..=2), effects.join(", "));
        text += &format!(
            "action act{number} {{\ncost {cost}\nwhen {preconditions}\nthen {effects}\n}}\n"
        );
    }
    text + "goal " + &conditions(&mut dice, 2..=4)
}

fn try_start(ground_task: &GroundTask, label: &str) -> Result<Run, String> {
    testing::try_start(ground_task, label).map_err(|halt| match halt {
        Halt::Failed(error) => error.diagnostics[0].message.clone(),
        _ => unreachable!(),
    })
}

fn scenarios(count: u64) -> impl Iterator<Item = (String, GroundTask, Arc<BruteForce>)> {
    (0..seeds(count)).map(random_scenario).map(|text| {
        let task = testing::task(&text);
        (text, ground_task(&task), Arc::new(BruteForce::explore(&task).unwrap()))
    })
}

/// `solve` replays each plan forwards, on the task as written.
#[test]
fn both_directions_agree_on_the_optimal_cost() {
    let others = testing::explored_tasks(seeds(25))
        .map(|(text, task, truth)| (text, ground_task(&task), truth));
    let covered =
        others.filter(|(_, ground_task, _)| try_start(ground_task, "zero:backward").is_ok());
    let mut long_plans = 0;
    for (text, ground_task, truth) in scenarios(150).chain(covered) {
        let optimum = solve(&mut start(&ground_task, "zero"));
        assert_eq!(optimum, truth.optimal_cost(), "{text}");
        for name in BuiltIn::ALL.iter().map(|built_in| built_in.name()) {
            let mut run = start(&ground_task, &format!("{name}:backward"));
            let cost = solve(&mut run);
            assert_eq!(cost.is_some(), optimum.is_some(), "{name}\n{text}");
            assert!(run.suboptimality_reason().is_some() || cost == optimum, "{name}\n{text}");
        }
        if ground_task.ground.variables.facts.len() < 20
            && let Ok(mut unpruned) = try_start(&ground_task, "zero:backward:no-prune")
        {
            assert_eq!(solve(&mut unpruned), optimum, "{text}");
        }
        long_plans += usize::from(optimum.is_some_and(|cost| cost >= 3.0));
    }
    assert!(long_plans > 20, "only {long_plans} tasks were worth the name");
}

#[test]
fn every_guarantee_holds_at_every_node() {
    for (text, ground_task, _) in scenarios(40) {
        let space = start(&ground_task, "zero:backward:no-prune").backward.unwrap();
        let mut nodes = StateGraph::explore(&*space, usize::MAX).unwrap();
        let true_costs = nodes.costs_to_goal();
        for built_in in BuiltIn::ALL.iter() {
            let mut heuristic = built_in.build_backward(&space).unwrap();
            let h: Vec<_> =
                nodes.graph.node_indices().map(|n| heuristic.estimate(nodes.state(n))).collect();
            let (guarantee, name) = (heuristic.guarantee(), built_in.name());
            for (&h, &truth) in h.iter().zip(&true_costs) {
                assert!(h.is_finite() || truth.is_infinite(), "{name}\n{text}");
                assert!(h <= truth || guarantee == Guarantee::None, "{name}\n{text}");
                assert!(h == truth || name != "perfect", "{text}");
            }
            for edge in
                nodes.graph.raw_edges().iter().filter(|_| guarantee == Guarantee::Consistent)
            {
                let (here, there) = (h[edge.source().index()], h[edge.target().index()]);
                assert!(here <= edge.weight.cost + there, "{name}\n{text}");
            }
            assert!(!heuristic.explain(space.start()).summary.is_empty());
        }
    }
}

const ORCHARD: &str = "
    var at_apple = false
    var at_peach = false
    var has_apple = false
    var has_peach = false
    action GoToApple { then at_apple, not at_peach }
    action GoToPeach { cost 2; then at_peach, not at_apple }
    action GatherApple { when at_apple; then has_apple }
    action GatherPeach { when at_peach and has_apple; then has_peach }
    goal has_apple and has_peach";

/// A planner that overlooks what going to the peach undoes goes to both trees and then gathers.
#[test]
fn an_action_may_not_undo_what_is_needed_later() {
    let ground_task = ground_task(&testing::task(ORCHARD));
    for label in ["zero:backward", "goal-count:backward", "lmcut:backward:no-prune"] {
        let mut run = start(&ground_task, label);
        assert_eq!(solve(&mut run), Some(5.0));
        let plan = run.report(&run.ending().unwrap()).unwrap().plan.unwrap();
        assert_eq!(plan, ["(GoToApple)", "(GatherApple)", "(GoToPeach)", "(GatherPeach)"]);
    }
}

#[test]
fn a_refused_step_says_what_is_in_its_way() {
    let ground_task = ground_task(&testing::task(ORCHARD));
    let attempts = |label, steps: &[usize]| {
        let space = start(&ground_task, label).backward.unwrap();
        let follow = |node: Vec<u64>, &step: &usize| space.attempts(&node).remove(step).1.unwrap();
        let node = steps.iter().fold(space.start().to_vec(), follow);
        let show = |(_, attempt): (_, Result<Vec<u64>, _>)| {
            attempt.map_or_else(|obstacle| space.show_obstacle(&obstacle), |node| space.show(&node))
        };
        space.attempts(&node).into_iter().map(show).collect::<Vec<_>>()
    };
    assert_eq!(
        attempts("zero:backward", &[1]),
        ["has_apple", "needs at_apple, which never holds along with at_peach"]
    );
    assert_eq!(
        attempts("zero:backward:no-prune", &[1, 1]),
        [
            "would undo at_peach, which is needed later",
            "would undo at_apple, which is needed later"
        ]
    );
}

#[test]
fn any_other_task_is_refused_with_the_reason() {
    let flips = "var p = false\nvar q = false\nvar done = false\nvar n = 0 in 0..3\n\
                 action P { then p }\naction Q { then q }\naction N { then n += 1 }\n";
    for (rest, reason) in [
        ("goal n >= 2", "the goal needs `n ≥ 2`, which compares numbers"),
        (
            "action A { when p or q; then done }\ngoal done",
            "A needs `(p or q)`, which offers a choice",
        ),
        ("action A { then done = p }\ngoal done", "A has an effect only when"),
        ("action A { cost n; then done }\ngoal done", "N changes the number `n`"),
        ("heuristic mine = if p then 0 else 1\ngoal p", "does not go with a formula"),
    ] {
        let ground_task = ground_task(&testing::task(&format!("{flips}{rest}")));
        let name = &ground_task.heuristics()[0].name;
        let message = try_start(&ground_task, &format!("{name}:backward")).err().unwrap();
        assert!(message.contains(reason), "{message}");
    }
}
