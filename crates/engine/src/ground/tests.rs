//! What grounding leaves out. That it keeps the task's meaning is tested in `space`.

use super::{Grounding, Relevant, Starts};
use crate::limits::{self, Halt};
use crate::testing;

fn objects(count: usize) -> String {
    (0..count).map(|number| format!("o{number} ")).collect()
}

fn names(ground: &Grounding, kept: &Relevant) -> Vec<String> {
    kept.operators.iter().map(|&id| ground.task.show_call(&ground.operators[id].call)).collect()
}

#[test]
fn a_join_does_not_visit_the_product_of_its_parameters() {
    let chain: String = (0..5).map(|at| format!("(next o{at} o{})", at + 1)).collect();
    let task = testing::task(&format!(
        "(define (domain chain) (:predicates (next ?a ?b) (done))
           (:action leap :parameters (?a ?b ?c ?d ?e ?f) :effect (done)
             :precondition (and (next ?a ?b) (next ?e ?f) (next ?c ?d) (next ?b ?c) (next ?d ?e))))
         (define (problem long) (:domain chain) (:objects {}) (:init {chain}) (:goal (done)))",
        objects(1000)
    ));
    let ground = testing::ground_task(&task).ground;
    assert_eq!(names(&ground, &Relevant::everything(&ground)), ["(leap o0 o1 o2 o3 o4 o5)"]);
}

#[test]
fn each_branch_of_a_fixed_disjunction_is_joined_once() {
    let task = testing::task(
        "(define (domain line) (:predicates (next ?a ?b) (at ?a))
           (:action step :parameters (?a ?b) :effect (and (not (at ?a)) (at ?b))
             :precondition (and (at ?a) (or (next ?a ?b) (and (next ?b ?a) (not (= ?a ?b)))))))
         (define (problem short) (:domain line) (:objects a b c d)
           (:init (at b) (next a b) (next b a) (next c b)) (:goal (at c)))",
    );
    let ground = testing::ground_task(&task).ground;
    let steps = names(&ground, &Relevant::everything(&ground));
    assert_eq!(steps, ["(step a b)", "(step b a)", "(step b c)", "(step c b)"]);
}

#[test]
fn a_conjunction_of_disjunctions_stays_one_operator() {
    let task = testing::task(&format!(
        "(define (domain paint) (:predicates (red ?a) (blue ?a) (done))
           (:action redden :parameters (?a) :effect (red ?a))
           (:action blue :parameters (?a) :effect (blue ?a))
           (:action finish :precondition (forall (?a) (or (red ?a) (blue ?a))) :effect (done)))
         (define (problem wall) (:domain paint) (:objects {}) (:init) (:goal (done)))",
        objects(60)
    ));
    let ground_task = testing::ground_task(&task);
    assert_eq!(ground_task.ground.operators.len(), 121);
    assert_eq!(testing::start(&ground_task, "lmcut").search.initial_h(), 61.0);
}

const CAMP: &str = "
var fed = false
var tune = 0
var fire = false
var axe = false
action Whistle { then tune += 1 }
action Light { then fire }
action Cook { when fire; then fed }
action Chop { when axe; then fire }
goal fed
";

#[test]
fn pruning_drops_what_cannot_matter_unless_a_heuristic_reads_it() {
    let ground_task = testing::ground_task(&testing::task(CAMP));
    let kept = |config| {
        names(&ground_task.ground, &testing::start(&ground_task, config).space.layout().kept)
    };
    assert_eq!(kept("zero"), ["Light", "Cook"]);
    assert_eq!(kept("min(tune, 1)"), ["Whistle", "Light", "Cook"]);
    assert_eq!(kept("zero:no-prune"), ["Whistle", "Light", "Cook"]);
}

#[test]
fn grounding_for_any_start_keeps_what_the_given_one_rules_out() {
    let ground = Grounding::new(testing::task(CAMP), Starts::Any).unwrap();
    assert!(names(&ground, &Relevant::everything(&ground)).contains(&"Chop".into()));
}

#[test]
fn a_long_grounding_can_be_cancelled() {
    let task = testing::task(&format!(
        "(define (domain wide) (:predicates (p ?a ?b ?c))
           (:action any :parameters (?a ?b ?c) :effect (p ?a ?b ?c)))
         (define (problem wide) (:domain wide) (:objects {}) (:init) (:goal (p o1 o2 o3)))",
        objects(150)
    ));
    let stopped = limits::stop_after(1000, || Grounding::new(task, Starts::Given));
    assert!(matches!(stopped, Err(Halt::Stopped(_))));
}

#[test]
fn a_table_read_at_a_variable_grounds_like_one_read_at_a_parameter() {
    let rows = format!("  \"{}\"\n", "..#.......".repeat(3)).repeat(20);
    let open_row = format!("  \"S{}E\"\n", ".".repeat(28));
    let search = |step: &str| {
        let ground_task = testing::ground_task(&testing::task(&format!(
            "grid cell {{\n{rows}{open_row}var at = \"S\"\nconst exit = \"E\"\n}}\n\
             action {step}; then at = to }}\ngoal at == exit"
        )));
        let mut run = testing::start(&ground_task, "zero");
        (ground_task.ground.operators.len(), testing::solve(&mut run), run.search.counters())
    };
    let short = search("Step(to: cell) { when next(at, to)");
    assert_eq!(short, search("Step(from: cell, to: cell) { when at == from and next(from, to)"));
    assert_eq!(short.1, Some(29.0));
}
