//! The steps end at the value that the search was given.

use crate::heuristics::{Heuristic, Step};
use crate::source::text::number;
use crate::space::{Space, StateGraph};
use crate::testing::{self, explored_tasks};

const NAMES: [&str; 4] = ["hmax", "hadd", "hff", "lmcut"];

fn check(name: &str, heuristic: &mut dyn Heuristic, state: &[u64], text: &str) {
    let h = heuristic.estimate(state);
    let steps = heuristic.steps(state);
    let ending = &steps[steps.len() - 1].answer.summary;
    let expected = match name {
        _ if ending.contains("not shown") => format!("in the end it costs {}.", number(h)),
        _ if ending.contains("Only the first") => "rounds are shown.".into(),
        _ if h.is_infinite() => "this is a dead end.".into(),
        "hff" | "lmcut" => format!("h = {}.", number(h)),
        _ => format!("The goal costs {} here, and no later layer makes it cheaper.", number(h)),
    };
    assert!(ending.ends_with(&expected), "{name} is {h}, but: {ending}\n{text}");
    for Step { answer, .. } in &steps {
        assert!(answer.rows.iter().all(|row| row.len() == answer.headings.len()));
    }
}

#[test]
fn the_last_step_gives_the_estimate() {
    for (text, task, truth) in explored_tasks(testing::seeds(4)) {
        let ground_task = testing::ground_task(&task);
        let space = testing::start(&ground_task, "zero").space;
        let states = truth.packed(&space);
        for name in NAMES {
            let mut heuristic = ground_task.spec(name).unwrap().build(&space).unwrap();
            for state in states.iter().step_by(states.len().div_ceil(3)) {
                check(name, &mut *heuristic, state, &text);
            }
        }
    }
}

#[test]
fn it_does_so_for_a_subgoal_too() {
    let ground_task = testing::ground_task(&testing::built_in("soldier"));
    let space = testing::start(&ground_task, "zero:backward").backward.unwrap();
    let nodes = StateGraph::explore(&*space, usize::MAX).unwrap();
    for name in ["hff", "lmcut"] {
        let built_in = crate::heuristics::BuiltIn::named(name).unwrap();
        let mut heuristic = built_in.build_backward(&space).unwrap();
        for node in nodes.graph.node_indices() {
            check(name, &mut *heuristic, nodes.state(node), "soldier");
        }
        // The switches that choose the subgoal do not show.
        let forward = testing::start(&ground_task, name);
        let actions = |steps: Vec<Step>| {
            Vec::from_iter(steps[0].answer.rows.iter().map(|row| row[0].clone()))
        };
        assert_eq!(
            actions(heuristic.steps(space.start())),
            actions(forward.search.heuristic().steps(forward.space.start()))
        );
    }
}

#[test]
fn a_long_working_is_cut_short_and_says_so() {
    let run =
        testing::start(&testing::ground_task(&testing::task(&testing::switches(300))), "lmcut");
    let steps = run.search.heuristic().steps(run.space.start());
    assert_eq!(steps[0].answer.rows[200][0], "and 101 more");
    assert!(steps[steps.len() - 1].answer.summary.ends_with("the first 60 rounds are shown."));
}

#[test]
fn a_cut_names_the_actions_that_lie_beyond_the_goal_zone() {
    let task = testing::task("graph from S to G { S -> G 3; G -> B 1; B -> G 2 }");
    let run = testing::start(&testing::ground_task(&task), "lmcut");
    let steps = run.search.heuristic().steps(run.space.start());
    let cuts = Vec::from_iter(steps.iter().filter(|it| it.title == "the cut"));
    assert!(cuts[0].answer.summary.contains("counts 2. Some courses leave out Go(B, G), to"));
    assert_eq!(cuts[1].answer.summary, "Every plan uses Go(S, G). That counts 1.");
}
