//! The library as a program would use it.

use crate::{
    Budget, Condition, Cost, Effect, Outcome, Planner, Severity, Task, TaskBuilder, Value,
};

fn cost(planner: &mut Planner) -> Option<f64> {
    planner.solve().unwrap().plan().map(|plan| plan.cost())
}

#[test]
fn stepping_shows_each_pop_and_ends_as_solving_does() {
    let task = Task::builtin("roads").unwrap();
    let (mut stepped, at) = (Planner::new(&task).unwrap(), task.variable("AT").unwrap());
    assert!(stepped.current().is_none());
    assert!(stepped.step().unwrap().is_none());
    assert!(stepped.step().unwrap().is_none());
    let node = stepped.current().unwrap();
    assert_eq!((node.state().unwrap().name(&at), node.g(), node.f()), (Some("Birch"), 3.0, 10.0));
    assert_eq!(node.action().unwrap().arguments().collect::<Vec<_>>(), ["Ash", "Birch"]);
    while stepped.step().unwrap().is_none() {}

    let mut solved = Planner::new(&task).unwrap();
    assert_eq!((cost(&mut solved), cost(&mut stepped)), (Some(14.0), Some(14.0)));
    assert_eq!(solved.counters(), stepped.counters());
}

#[test]
fn a_search_goes_on_after_its_budget() {
    let mut planner = Planner::with_heuristic(&Task::builtin("soldier").unwrap(), "zero").unwrap();
    for done in [3, 6] {
        let outcome = planner.solve_within(Budget::default().iterations(3)).unwrap();
        assert!(matches!(outcome, Outcome::Stopped(stop) if stop.can_resume()));
        assert_eq!(planner.counters().iterations, done);
    }
    assert_eq!(cost(&mut planner), Some(9.0));
}

#[test]
fn a_search_that_is_out_of_memory_says_that_waiting_will_not_help() {
    let task = Task::builtin("millionaire").unwrap();
    let outcome = Planner::new(&task).unwrap().solve_within(Budget::default().megabytes(0));
    let Ok(Outcome::Stopped(stop)) = outcome else { panic!("{outcome:?}") };
    assert!(!stop.can_resume() && stop.to_string().contains("memory"));
}

#[test]
fn every_new_start_gets_its_true_distance() {
    let task = Task::builtin("roads").unwrap();
    let at = task.variable("at").unwrap();
    for heuristic in ["domain", "lmcut", "perfect", "hmax:backward"] {
        let mut planner = Planner::with_heuristic(&task, heuristic).unwrap();
        for (town, distance) in [("Holt", 0.0), ("dale", 16.0), ("Elm", 8.0)] {
            planner.start_from(&[(&at, town.into())]).unwrap();
            assert_eq!(cost(&mut planner), Some(distance), "{heuristic} from {town}");
        }
        planner.start_from(&[]).unwrap();
        assert_eq!(cost(&mut planner), Some(14.0));
    }
}

#[test]
fn a_start_may_hold_what_the_task_could_never_reach() {
    let task = Task::from_pddl(
        "\u{feff}(define (domain door) (:predicates (key) (open))\r\n\
           (:action unlock :precondition (key) :effect (open)))",
        "(define (problem in) (:domain door) (:init) (:goal (open)))",
    )
    .unwrap();
    let mut planner = Planner::new(&task).unwrap();
    assert!(matches!(planner.solve().unwrap(), Outcome::Unsolvable));
    planner.start_from(&[(&task.variable("key").unwrap(), true.into())]).unwrap();
    assert_eq!(cost(&mut planner), Some(1.0));
}

#[test]
fn a_value_that_does_not_fit_is_refused_and_changes_nothing() {
    let task = Task::builtin("millionaire").unwrap();
    let mut planner = Planner::new(&task).unwrap();
    planner.step().unwrap();
    let health = task.variable("health").unwrap();
    for value in [Value::from(101), f64::NAN.into(), true.into(), "well".into()] {
        assert!(planner.start_from(&[(&health, value)]).is_err(), "{value:?}");
    }
    let stranger = Task::builtin("roads").unwrap().variable("at").unwrap();
    assert!(planner.start_from(&[(&stranger, "Ash".into())]).is_err());
    assert_eq!(planner.counters().iterations, 1);
}

#[test]
fn an_own_heuristic_guides_the_search_but_proves_nothing() {
    let task = Task::builtin("soldier").unwrap();
    let rifle = task.variable("has_rifle").unwrap();
    let shun_the_rifle =
        move |state: &crate::State<'_>| if state.holds(&rifle) { f64::INFINITY } else { 0.0 };
    let plan =
        Planner::with_estimate(&task, shun_the_rifle).unwrap().solve().unwrap().plan().unwrap();
    assert_eq!((plan.cost(), plan.is_optimal()), (10.0, false));
}

#[test]
fn a_mistake_has_its_place_and_a_way_out() {
    let error = Task::from_scenario("var armed = false\ngoal armd\n").unwrap_err();
    let mistake = &error.diagnostics()[0];
    assert_eq!(
        (mistake.severity(), mistake.line(), mistake.column()),
        (Severity::Error, Some(2), Some(6))
    );
    assert!(mistake.message().contains("armd") && mistake.help().unwrap().contains("armed"));
}

#[test]
fn a_planner_can_move_to_another_thread() {
    let mut planner = Planner::new(&Task::builtin("soldier").unwrap()).unwrap();
    assert_eq!(std::thread::spawn(move || cost(&mut planner)).join().unwrap(), Some(9.0));
}

#[test]
fn a_new_goal_keeps_the_start_and_the_costs() {
    let task = Task::builtin("roads").unwrap();
    let at = task.variable("at").unwrap();
    for heuristic in ["zero", "lmcut", "perfect", "hmax:backward"] {
        let mut planner = Planner::with_heuristic(&task, heuristic).unwrap();
        planner.set_goal("at == Birch").unwrap();
        assert_eq!(cost(&mut planner), Some(3.0), "{heuristic}");
        planner.start_from(&[(&at, "Elm".into())]).unwrap();
        planner.set_goal("at == Holt").unwrap();
        assert_eq!(cost(&mut planner), Some(8.0), "{heuristic}");
        planner.set_costs(|_| Cost::Exactly(0.0)).unwrap();
        assert!(planner.set_goal("at == Nowhere").is_err());
        assert!(planner.set_costs(|_| Cost::Exactly(f64::NAN)).is_err());
        planner.set_goal("at == Ash").unwrap();
        let plan = planner.solve().unwrap().plan().unwrap();
        assert_eq!(plan.cost(), 0.0);
        assert_eq!(plan.actions().next().unwrap().arguments().next(), Some("Elm"));
        planner.set_costs(|_| Cost::AsWritten).unwrap();
        assert!(cost(&mut planner) > Some(0.0));
    }
}

/// A courier's round, whose actions have these costs. `None` leaves one out.
fn courier(costs: [Option<f64>; 6]) -> TaskBuilder {
    let (at, go) = (|place| Condition::is("at", place), |place| Effect::set("at", place));
    let has_fuel = || !Condition::at_most("fuel", 0.0);
    let actions = [
        ("A0", vec![at("if")], vec![Effect::add("fuel", 1.5)]),
        ("A1", vec![at("if"), has_fuel()], vec![go("mill"), Effect::add("fuel", -1.0)]),
        ("A2", vec![], vec![go("mill")]),
        ("A3", vec![at("mill")], vec![Effect::set("not", true)]),
        ("A4", vec![Condition::at_least("fuel", 0.5)], vec![go("if"), Effect::set("fuel", 0)]),
        ("A5", vec![!at("if")], vec![go("if")]),
    ];
    let mut builder = TaskBuilder::default();
    builder.enumeration("at", "if", ["mill", "if"]).fact("not", false);
    builder.number("fuel", 0.0, -1.0..=3.0).number("wear", -2.5, f64::NEG_INFINITY..=0.0);
    for ((name, when, then), cost) in actions.into_iter().zip(costs) {
        cost.map(|cost| builder.action(name, cost, when, then));
    }
    builder.goal("Deliver", [at("if"), Condition::is("not", true)]).clone()
}

#[test]
fn the_games_costs_give_the_plan_of_a_task_that_was_written_with_them() {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let task = courier([Some(4.0); 6]).build().unwrap();
    let planner = |built_in: &crate::heuristics::BuiltIn| {
        Planner::with_heuristic(&task, built_in.name()).unwrap()
    };
    let mut planners: Vec<_> = crate::heuristics::BuiltIn::ALL.iter().map(planner).collect();
    let mut proofs = 0;
    for _ in 0..25 {
        let costs = [(); 6]
            .map(|()| rng.random_bool(0.85).then(|| f64::from(rng.random_range(0..18)) / 2.0));
        let rewritten = courier(costs).build().unwrap();
        let wanted = cost(&mut Planner::with_heuristic(&rewritten, "zero").unwrap());
        for planner in &mut planners {
            let supplied = |name: &str| costs[name[1..].parse::<usize>().unwrap()];
            planner.set_costs(|it| supplied(it.name()).map_or(Cost::Veto, Cost::Exactly)).unwrap();
            let plan = planner.solve().unwrap().plan();
            assert_eq!(plan.is_some(), wanted.is_some(), "{costs:?}");
            if let Some(plan) = plan.filter(|plan| plan.is_optimal()) {
                assert_eq!(Some(plan.cost()), wanted, "{costs:?}");
                proofs += 1;
            }
        }
    }
    assert!(proofs > 50);
}

#[test]
fn a_name_cannot_break_out_of_a_built_task() {
    for name in ["a` = true\nvar `b", "two words", ""] {
        let error = TaskBuilder::default().fact(name, false).goal("G", []).build().unwrap_err();
        assert_eq!(error.diagnostics()[0].line(), Some(2), "{error}");
    }
}

#[test]
fn an_anytime_planner_improves_from_call_to_call_and_starts_over_with_the_world() {
    let task = Task::builtin("roads").unwrap();
    let quick = cost(&mut Planner::quick(&task).unwrap()).unwrap();
    let (mut planner, mut costs) = (Planner::anytime(&task).unwrap(), Vec::new());
    loop {
        let plan = planner.solve_within(Budget::default().iterations(1)).unwrap().plan();
        costs.extend(plan.as_ref().map(|plan| plan.cost()));
        assert!(planner.lower_bound() <= Some(14.0));
        if plan.is_some_and(|plan| plan.is_optimal()) {
            break;
        }
    }
    assert!(quick > 14.0 && costs.is_sorted_by(|a, b| a >= b));
    assert_eq!((costs[0], costs.last(), planner.lower_bound()), (quick, Some(&14.0), Some(14.0)));

    planner.start_from(&[(&task.variable("at").unwrap(), Value::Name("Birch"))]).unwrap();
    assert_eq!(cost(&mut planner), Some(11.0));
}
