//! The library as a program would use it.

use crate::{Budget, Outcome, Planner, Severity, Task, Value};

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
