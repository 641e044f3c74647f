//! What our own planner and agent record, read back.

use std::fs;
use std::path::PathBuf;

use super::{calls, read, verdicts};
use crate::agent::{Agent, Executor, Percepts, Status, Step};
use crate::testing::{self, Flavour};
use goapscope_engine::{Action, Budget, Cost, Planner, Task};

const COURIER: &str = "
    type place = depot, bridge, farm
    var at = depot; var fuel = 2 in 0..3; var toll = 4; var boat = false; var done = false
    tally trips = 0
    action Drive(to: place) {
      cost if to == bridge then toll / 2 else 1
      when at != to and fuel >= 1 and (at == bridge or to == bridge)
      then at = to, fuel -= 1, trips += 1
    }
    action Sail { cost 1; when boat; then at = farm }
    action Walk { cost 20; then at = farm }
    action Deliver { if at == farm then done }
    goal delivered: done
    goal across: at == bridge";

fn scratch() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("calls.jsonl");
    (folder, path)
}

#[test]
fn a_captured_task_has_the_same_optimal_cost() {
    let ((_folder, path), mut recorded) = (scratch(), 0);
    let seeds = testing::seeds(10);
    for flavour in Flavour::ALL {
        for (text, task, truth) in testing::explored(flavour, seeds) {
            let mut planner = Planner::with_heuristic(&Task(task), "zero").unwrap();
            fs::write(&path, "").unwrap();
            if let Err(refusal) = planner.record_to(&path, "a") {
                assert!(refusal.summary().contains("cannot be recorded"), "{refusal}");
                continue;
            }
            planner.solve().unwrap();
            let (line, cost) = (fs::read_to_string(&path).unwrap(), truth.optimal_cost());
            let calls = calls(&line);
            let verdict = if cost.is_some() { "optimal" } else { "no_plan" };
            assert_eq!(verdicts(&calls), [(verdict, cost)], "{text}\n{line}");
            let saved = testing::ground_task(&calls[0].read_scenario().unwrap().into());
            assert_eq!(testing::solve(&mut testing::start(&saved, "zero")), cost, "{text}\n{line}");
            recorded += 1;
        }
    }
    // Most of the numeric flavours have a formula that is beyond a capture.
    assert!(recorded >= 3 * seeds, "{recorded}");
}

#[test]
fn a_planner_records_the_start_the_goal_and_the_costs_in_force() {
    let ((_folder, path), task) = (scratch(), Task::from_scenario(COURIER).unwrap());
    let (mut planner, mut costs) = (Planner::new(&task).unwrap(), Vec::new());
    planner.record_to(&path, "van").unwrap();
    let mut solve = |planner: &mut Planner| {
        planner.solve_within(Budget::default().iterations(1)).unwrap();
        planner.solve().unwrap();
        costs.push(("optimal", planner.solve().unwrap().plan().map(|plan| plan.cost())));
    };
    solve(&mut planner);
    planner.start_from(&[(&task.variable("boat").unwrap(), true.into())]).unwrap();
    solve(&mut planner);
    planner.start_from(&[(&task.variable("toll").unwrap(), 9.into())]).unwrap();
    planner.set_goal("across").unwrap();
    solve(&mut planner);
    planner.set_goal("at == farm").unwrap();
    let cost = |action: Action<'_>| match action.name() {
        "Drive" => Cost::Veto,
        _ => Cost::Exactly(7.5),
    };
    planner.set_costs(cost).unwrap();
    solve(&mut planner);

    let text = fs::read_to_string(&path).unwrap();
    let calls = calls(&text);
    assert_eq!(verdicts(&calls), costs);
    assert!(costs.iter().map(|it| it.1.unwrap()).eq([4.0, 2.0, 4.5, 7.5]));
    assert!(calls.iter().map(|it| &it.call.goal.name).eq([
        "delivered",
        "delivered",
        "across",
        "at == farm"
    ]));
    assert!(text.lines().map(|line| line.contains("\"actions\"")).eq([true, false, true, true]));
}

#[test]
fn an_anytime_planner_records_each_better_plan() {
    let ((_folder, path), task) = (scratch(), Task::from_scenario(COURIER).unwrap());
    let mut planner = Planner::anytime(&task).unwrap();
    planner.record_to(&path, "van").unwrap();
    let mut costs =
        Vec::from_iter((0..500).filter_map(|_| Some(planner.step().unwrap()?.plan()?.cost())));
    costs.dedup();
    assert_eq!(costs, [21.0, 4.0]);
    let calls = calls(fs::read(&path).unwrap());
    assert_eq!(Vec::from_iter(calls.iter().flat_map(|it| it.judgement.plan_cost)), costs);
}

#[test]
fn planners_may_share_a_file_and_a_name_and_the_file_may_go() {
    let (_folder, path) = scratch();
    let mut planners = [1, 2].map(|cost| {
        let text = format!("var x = false; action A {{ cost {cost}; then x }}; goal x");
        let mut planner = Planner::new(&Task::from_scenario(&text).unwrap()).unwrap();
        planner.record_to(&path, "twin").map(|()| planner).unwrap()
    });
    let mut plan =
        |which: usize| planners[which].start_from(&[]).and_then(|()| planners[which].solve());
    [0, 1, 0].into_iter().for_each(|which| _ = plan(which).unwrap());
    let costs = || {
        Vec::from_iter(calls(fs::read(&path).unwrap()).iter().flat_map(|it| it.judgement.cost()))
    };
    assert_eq!(costs(), [1.0, 2.0, 1.0]);
    fs::remove_file(&path).unwrap();
    plan(0).unwrap();
    assert_eq!(costs(), [1.0]);

    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    assert!(plan(0).unwrap_err().summary().contains("cannot record to"));
    assert!(plan(0).is_ok());
}

#[test]
fn what_a_capture_cannot_express_is_refused_by_name() {
    let (_folder, path) = scratch();
    let planner = |more: &str| {
        let text = format!(
            "var x = 1 in 0..9; var y = 1 in 0..9; action Up {{ then x += 1, y += 2 }}\n{more}"
        );
        Planner::new(&Task::from_scenario(&text).unwrap()).unwrap()
    };
    for (more, why) in [
        ("goal x > y", "the goal `goal` has a formula over both x and y"),
        (
            "goal x > 2; action Copy { then x = y }",
            "the action Copy works out its change to x from y",
        ),
        (
            "goal x > 2; action Pay { cost y; then x = 3 }",
            "the action Pay works out its cost from y",
        ),
        (
            "goal x > 2; action Root { when sqrt(y) > 2; then x = 3 }",
            "the action Root applies `sqrt` to y",
        ),
        ("goal x > 2; option no-repeats", "it has `option no-repeats`"),
    ] {
        let refusal = planner(more).record_to(&path, "a").unwrap_err().summary();
        assert!(refusal.contains(why) && !path.exists(), "{refusal}");
    }
    let timed = "(define (domain d) (:predicates (p))
        (:durative-action a :parameters () :duration (= ?duration 2) :effect (at end (p))))";
    let task = Task::from_pddl(timed, "(define (problem q) (:domain d) (:init) (:goal (p)))");
    let refusal = Planner::new(&task.unwrap()).unwrap().record_to(&path, "a").unwrap_err();
    assert!(refusal.summary().contains("it has durative actions"));

    let mut planner = planner("goal min(1, x / 4) >= 0.75");
    planner.record_to(&path, "a").unwrap();
    planner.solve().unwrap();
    planner.set_goal("y > x").unwrap();
    assert!(planner.solve().unwrap().plan().is_some());
    let (calls, bad_lines) = read(fs::read(&path).unwrap());
    assert_eq!(verdicts(&calls), [("optimal", Some(2.0))]);
    assert!(bad_lines[0].message.contains("the goal `y > x` has a formula over both"));
}

/// The game is the height that it has climbed to. It has no lift, and no step ever ends.
struct Climbing;

impl Executor<i32> for Climbing {
    fn execute(&mut self, _: &mut i32, _: &Step<'_>) -> Status {
        Status::Running
    }

    fn planning_cost(&mut self, _: &i32, action: Action<'_>) -> Cost {
        if action.name() == "Lift" { Cost::Veto } else { Cost::Exactly(0.5) }
    }
}

#[test]
fn an_agent_records_each_goal_that_it_tries_from_where_the_search_began() {
    let task = Task::from_scenario(
        "var height = 0 in 0..50; var wings = false; var flying = false
         action Climb { then height += 1 }
         action Lift { then height = 50 }
         action Fly { when wings; then flying }
         goal Sky { satisfaction flying; insistence 2 }
         goal Top { satisfaction height >= 20; insistence 1 }",
    );
    let ((_folder, path), task) = (scratch(), task.unwrap());
    let height = task.variable("height").unwrap();
    let sensor = move |game: &i32, percepts: &mut Percepts<'_>| percepts.set(&height, *game);
    let mut agent = Agent::new(&task, Climbing).unwrap().with_seed(1).with_sensor(sensor);
    agent.record_to(&path, "goat").unwrap();
    for mut height in 0..10 {
        agent.tick_within(&mut height, 0.1, Budget::default().iterations(5)).unwrap();
    }
    let calls = calls(fs::read(&path).unwrap());
    let (last, earlier) = calls.split_last().unwrap();
    assert!(!earlier.is_empty() && verdicts(earlier).iter().all(|it| *it == ("no_plan", None)));
    assert_eq!((&*last.call.goal.name, last.judgement.verdict.name()), ("Top", "optimal"));
    assert_eq!(last.judgement.cost(), Some(10.0));
    assert!(last.call.time > Some(0.2));
}
