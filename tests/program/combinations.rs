//! Features that are each right alone, used together.

use crate::Sandbox;

/// `mend` can be done only while `burn` runs.
const LAMP: &str = "(define (domain lamp) (:requirements :durative-actions)
  (:predicates (lit) (match) (done))
  (:durative-action burn :duration (= ?duration 5) :condition (at start (match))
    :effect (and (at start (not (match))) (at start (lit)) (at end (not (lit)))))
  (:durative-action mend :duration (= ?duration 2) :condition (over all (lit))
    :effect (at end (done)))
  (:durative-action grope :duration (= ?duration 100) :effect (at end (done))))
(define (problem dark) (:domain lamp) (:init (match)) (:goal (done)))";

const BONUS: &str = "(define (domain bonus) (:predicates (done) (paid)) (:functions (score))
  (:action finish :effect (and (done) (decrease (score) 1)))
  (:action claim :precondition (not (paid)) :effect (and (paid) (increase (score) 10))))
(define (problem once) (:domain bonus) (:init (= (score) 0)) (:goal (done))
  (:metric maximize (score)))";

const DETOUR: &str = "graph from S to G {\nS -> A 1\nS -> G 10\nA -> G 2\n}\n";

#[test]
fn what_overlap_could_do_is_not_called_impossible() {
    let sandbox = Sandbox::new();
    sandbox.write("lamp.pddl", LAMP);
    let report = sandbox.run("solve lamp.pddl --why-not mend --json").json();
    assert_eq!(report["why_not"]["verdict"], "usable");
    assert!(!sandbox.run("graph lamp.pddl").exits(0).stdout.contains("dead"));
    assert_eq!(sandbox.run("check lamp.pddl --json").json()["diagnostics"], serde_json::json!([]));
}

#[test]
fn what_holds_only_while_an_action_runs_is_not_said_never_to_be_made() {
    let sandbox = Sandbox::new();
    sandbox.write("lamp.pddl", LAMP.replace(":effect (at end (done))))", ":effect (and)))"));
    sandbox
        .run("solve lamp.pddl --sequential")
        .prints("(lit) is false at the start, and no action leaves it true");
}

#[test]
fn a_task_with_rewards_gets_no_bound_that_ignores_them() {
    let sandbox = Sandbox::new();
    sandbox.write("bonus.pddl", BONUS);
    sandbox.run("formula bonus.pddl").exits(2).complains("earn rewards");
    sandbox.run("trace bonus.pddl --format worksheet").prints("h is not listed");
}

#[test]
fn a_cost_bound_is_kept_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("detour.goap", DETOUR);
    assert_eq!(sandbox.run("solve detour.goap -H zero:below=4 --json").json()["cost"], 3);
    sandbox.run("solve detour.goap -H zero:below=4:goal-test=push").exits(2).complains("below");
}

#[test]
fn a_backward_search_finds_a_heuristic_and_a_first_search_that_it_can_use() {
    let sandbox = Sandbox::new();
    sandbox.write("detour.goap", DETOUR);
    sandbox.write("own.goap", format!("{DETOUR}heuristic lmcut {{ S = 2, A = 20, G = 0 }}"));
    for task in ["detour.goap --anytime", "own.goap"] {
        let report = sandbox.run(&format!("solve {task} --backward --json")).exits(0).json();
        assert_eq!((&report["cost"], &report["optimal"]), (&3.into(), &true.into()), "{task}");
    }
}
