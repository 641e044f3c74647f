use super::check;
use crate::testing::{explored_tasks, ground_task, seeds, task};

fn warnings(text: &str) -> String {
    let found = check(&ground_task(&task(text)).ground).into_iter();
    found
        .map(|w| format!("{:?}: {}\n  {}\n", w.span.unwrap(), w.message, w.help.unwrap()))
        .collect()
}

#[test]
fn what_is_legal_but_unintended_is_named() {
    let told = warnings(
        "(define (domain garden)
  (:types bed tool robot)
  (:predicates (dug ?b - bed) (sown ?b - bed) (has-seed) (sunny))
  (:functions (water ?b - bed) (hours) (depth ?a ?b - bed))
  (:action dig :parameters (?b - bed ?t - tool) :precondition (> (water ?b) 0) :effect (dug ?b))
  (:action sow :parameters (?b - bed) :precondition (and (dug ?b) (has-seed)) :effect (sown ?b))
  (:action rest :effect (increase (hours) 1))
  (:action order :parameters (?r - robot) :precondition (= ?r ?r) :effect ()))
(define (problem spring) (:objects east west - bed spade - tool)
  (:init (= (water east) 1))
  (:goal (and (dug east) (sown east))))",
    );
    insta::assert_snapshot!(told);
}

#[test]
fn scenarios_are_checked_too() {
    let told = warnings(
        "var armed = false\nvar spare = 0\nvar place = camp of camp, ford\n\
         action Strike { when armed; then place = ford }\n\
         action Wave(p: place) { then armed = false }\ngoal place == ford",
    );
    insta::assert_snapshot!(told);
}

#[test]
fn a_goal_that_already_holds_is_suspect() {
    assert!(
        warnings("var done = true\naction Undo { then not done }\ngoal done")
            .contains("already holds")
    );
}

#[test]
fn an_action_said_never_to_apply_applies_in_no_reachable_state() {
    let mut checked = 0;
    for (text, task, truth) in explored_tasks(seeds(20)) {
        let told = warnings(&text);
        for (id, action) in task.action_ids().zip(&task.actions) {
            if told.contains(&format!("`{}` can never apply", action.name)) {
                assert!(truth.edges.iter().flatten().all(|(call, ..)| call.action != id), "{text}");
                checked += 1;
            }
        }
    }
    assert!(checked > 10);
}

#[test]
fn a_value_is_missed_only_where_something_can_read_it() {
    let told = |parameter: &str, test: &str| {
        warnings(&format!(
            "(define (domain d) (:types crate dock) (:predicates (cargo ?x) (done)) (:functions (size ?x))
               (:action stow :parameters ({parameter}) :precondition {test} :effect (done)))
             (define (problem p) (:objects tin - crate pier - dock)
               (:init (cargo tin) (= (size tin) 1)) (:goal (done)))"
        ))
    };
    let is_missed = |parameter, test| told(parameter, test).contains("`(size pier)` is read");
    assert!(is_missed("?x", "(< (size ?x) 2)"));
    assert!(is_missed("", "(exists (?x) (< (size ?x) 2))"));
    assert!(!is_missed("?x - crate", "(< (size ?x) 2)"));
    assert!(!is_missed("?x", "(and (cargo ?x) (< (size ?x) 2))"));
    assert!(!is_missed("", "(forall (?x) (imply (cargo ?x) (< (size ?x) 2)))"));
}

#[test]
fn a_longer_name_or_a_comment_is_no_use_of_a_name() {
    let text = "var fuel = 1 # fuel in the tank\nvar fuel_cap = 2\n\
                action Fill { then fuel_cap = 3 }\ngoal fuel_cap == 3";
    assert!(warnings(text).contains("uses the name `fuel`"));
    assert_eq!(warnings(&format!("{text}\ncolumn \"Fuel\" = fuel")), "");
}

#[test]
fn an_empty_goal_is_suspect() {
    let text = "(define (domain d) (:predicates (p)) (:action a :effect (p)))
                (define (problem p) (:init) (:goal (and)))";
    assert!(warnings(text).contains("the goal is empty"));
}

#[test]
fn a_cost_that_can_go_negative_is_suspect() {
    let told = |range: &str| {
        let actions = "action Haggle { then price -= 1 }\naction Buy { cost price; then won }";
        warnings(&format!("var price = 2 {range}\nvar won = false\n{actions}\ngoal won"))
    };
    assert!(told("").contains("the cost of Buy is not proved to be 0 or more"));
    assert_eq!(told("in 0..2"), "");
}

#[test]
fn a_mark_that_nothing_reads_is_suspect() {
    let unread = |legend: &str| {
        let text = format!("grid cell {{ \"S.|| E\"; var at = \"S\"; {legend} }}\ngoal at == f1");
        Vec::from_iter(task(&text).warnings.iter().map(|warning| warning.message.clone()))
    };
    assert_eq!(
        unread("const exit = \"E\""),
        ["nothing reads the mark `|`, so its cells are open floor"]
    );
    assert!(unread("table rough(cell) = \"E|\"").is_empty());
}

fn courier(drive: &str, load: &str, unload: &str, start: &str) -> String {
    warnings(&format!(
        "(define (domain d) (:types van box town)
  (:predicates (at ?x ?t) (in ?b ?v) (seen ?t) (road ?a ?b)) (:functions (km ?a ?b) (total-cost))
  (:action drive :parameters (?v - van ?a ?b - town) :precondition (and (at ?v ?a) (road ?a ?b))
    :effect (and (at ?v ?b) (increase (total-cost) (km ?a ?b)) {drive}))
  (:action load :parameters (?b - box ?v - van ?t - town) :precondition (and (at ?v ?t) (at ?b ?t))
    :effect (and (in ?b ?v) {load}))
  (:action unload :parameters (?b - box ?v - van ?t - town) :precondition (and (at ?v ?t) (in ?b ?v))
    :effect (and (at ?b ?t) {unload}))
  (:action look :parameters (?a ?b - town) :precondition (and (seen ?a) (road ?a ?b) (not (seen ?b)))
    :effect (seen ?b)))
(define (problem p) (:objects v - van b - box ash elm - town)
  (:init (at v ash) (at b ash) (seen ash) (road ash elm) (road elm ash) (= (km ash elm) 4) {start})
  (:goal (at b elm)) (:metric minimize (total-cost)))"
    ))
}

#[test]
fn what_would_give_a_silly_plan_is_named() {
    let [drive, load, unload, back] =
        ["(not (at ?v ?a))", "(not (at ?b ?t))", "(not (in ?b ?v))", "(= (km elm ash) 4)"];
    assert_eq!(courier(drive, load, unload, back), "");
    let told = [
        courier("", load, unload, back),
        courier(drive, "", unload, back),
        courier(drive, load, "", back),
        courier("(not (at ?v ?b))", load, unload, back),
        courier(drive, load, unload, ""),
        warnings(
            "type room = hall, den\nvar inside(room) = false { hall = true }
             action Go(a: room, b: room) { when inside(a); then inside(b) }\ngoal inside(den)",
        ),
    ];
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn sound_tasks_get_no_warning() {
    for write in crate::testing::homework::ALL {
        let text = write(&mut crate::testing::Dice::new(1));
        assert_eq!(warnings(&text), "", "{text}");
    }
}

#[test]
fn a_flag_that_asks_for_a_later_move_is_no_forgotten_delete() {
    let told = warnings(
        "(define (domain lift) (:predicates (level ?f) (above ?f ?g) (called))
  (:action call :parameters (?f) :precondition (level ?f) :effect (called))
  (:action rise :parameters (?f ?g) :precondition (and (called) (level ?f) (above ?f ?g))
    :effect (and (not (called)) (not (level ?f)) (level ?g))))
(define (problem up) (:objects low high) (:init (level low) (above low high)) (:goal (level high)))",
    );
    assert!(!told.contains("never deletes"), "{told}");
}

#[test]
fn a_table_that_is_the_only_map_may_be_sparse() {
    let told = warnings(
        "(define (domain d) (:predicates (at ?t)) (:functions (km ?a ?b))
           (:action go :parameters (?a ?b) :precondition (and (at ?a) (> (km ?a ?b) 0))
             :effect (and (at ?b) (not (at ?a)))))
         (define (problem p) (:objects a b c d)
           (:init (at a) (= (km a b) 1) (= (km b c) 1) (= (km c d) 1)) (:goal (at d)))",
    );
    assert_eq!(told, "");
}

#[test]
fn what_is_only_consulted_or_is_not_for_sale_is_not_missed() {
    let told = warnings(
        "(define (domain d) (:types bin step fruit stall)
           (:predicates (open ?b - bin) (level ?b - bin ?s - step) (next ?s ?t - step))
           (:functions (stock ?f - fruit ?s - stall) (price ?f - fruit ?s - stall) (spent))
           (:action fill :parameters (?b - bin ?s ?t - step)
             :precondition (and (open ?b) (level ?b ?s) (next ?s ?t))
             :effect (and (level ?b ?t) (not (level ?b ?s))))
           (:action start :parameters (?b - bin ?s ?t - step)
             :precondition (and (level ?b ?s) (next ?s ?t))
             :effect (and (open ?b) (level ?b ?t) (not (level ?b ?s))))
           (:action buy :parameters (?f - fruit ?s - stall) :precondition (> (stock ?f ?s) 0)
             :effect (and (decrease (stock ?f ?s) 1) (increase (spent) (price ?f ?s)))))
         (define (problem p) (:objects b - bin s t u - step fig - fruit x y z - stall)
           (:init (level b s) (next s t) (next t u) (= (spent) 0) (= (price fig x) 2)
             (= (price fig y) 3) (= (stock fig x) 1) (= (stock fig y) 1) (= (stock fig z) 0))
           (:goal (and (level b u) (> (spent) 4))))",
    );
    assert_eq!(told, "");
}

#[test]
fn what_only_other_objects_give_back_is_no_forgotten_delete() {
    let told = |[acid, base]: [&str; 2], [is_acid, is_base]: [&str; 2]| {
        let actions = |kind: &str, other: &str, ty: &str, test: &str| {
            format!(
                "(:action store-{kind} :parameters (?s - shelf ?j - {ty})
                   :precondition (and (new ?j) (no-{other} ?s) {test})
                   :effect (and (not (new ?j)) (on ?j ?s) (not (no-{kind} ?s))))
                 (:action use-{kind} :parameters (?s - shelf ?j - {ty})
                   :precondition (and (on ?j ?s) {test})
                   :effect (and (not (on ?j ?s)) (used ?j) (no-{kind} ?s)))"
            )
        };
        warnings(&format!(
            "(define (domain lab) (:types shelf jar - object acid base - jar)
               (:predicates (new ?j) (on ?j ?s) (used ?j) (no-acid ?s) (no-base ?s) (sour ?j)) {} {})
             (define (problem p) (:objects top - shelf a - acid b - base)
               (:init (new a) (new b) (sour a) (no-acid top) (no-base top)) (:goal (used b)))",
            actions("acid", "base", acid, is_acid),
            actions("base", "acid", base, is_base),
        ))
    };
    assert!(!told(["acid", "base"], ["", ""]).contains("never deletes"));
    assert_eq!(told(["jar", "jar"], ["(sour ?j)", "(not (sour ?j))"]), "");
}

#[test]
fn one_mistake_gives_one_warning() {
    let told = |action: &str| {
        let text = format!(
            "(define (domain d) (:requirements :durative-actions :numeric-fluents)
               (:predicates (cold) (hot) (brewed) (served)) (:functions (gas)) {action}
               (:action brew :precondition (hot) :effect (brewed))
               (:action serve :precondition (brewed) :effect (served)))
             (define (problem p) (:init (cold)) (:goal (and (brewed) (served))))"
        );
        let task = task(&text);
        let all = [task.warnings.clone(), check(&ground_task(&task).ground)].concat();
        let all = all.into_iter().filter(|it| !it.message.contains("no action or goal uses"));
        let [only] = &Vec::from_iter(all)[..] else { panic!("{}", warnings(&text)) };
        only.message.clone()
    };
    let undone = "(:durative-action heat :duration (= ?duration 2) :condition (over all (cold))
                    :effect (and (at start (not (cold))) (at end (hot))))";
    assert!(told(undone).contains("undoes it `at start`"));
    let unset = "(:action heat :precondition (> (gas) 0) :effect (hot))";
    assert!(told(unset).contains("`gas` is read, but never initialised"));
    assert!(told("").contains("`brew` can never apply"));
}

#[test]
fn a_resource_that_is_taken_and_given_back_is_no_slip() {
    let told = |parameters: &str| {
        warnings(&format!(
            "(define (domain d) (:types line note) (:predicates (idle ?l - line) (sent))
               (:action send :parameters ({parameters}) :precondition (idle ?l)
                 :effect (and (not (idle ?l)) (idle ?l) (sent))))
             (define (problem p) (:objects l - line n - note) (:init (idle l)) (:goal (sent)))"
        ))
    };
    assert!(!told("?l - line ?n - note").contains("both adds and deletes"));
    assert!(told("?l ?other - line").contains("both adds and deletes"));
}

#[test]
fn two_circles_are_two_mistakes() {
    let told = warnings(
        "var hen = false\nvar egg = false\nvar job = false\nvar skill = false
         action Lay { when hen; then egg }\naction Hatch { when egg; then hen }
         action Learn { when job; then skill }\naction Apply { when skill; then job }
         goal hen and job",
    );
    assert_eq!(told.matches("leads in a circle").count(), 2, "{told}");
}

#[test]
fn an_action_that_swaps_flags_and_reads_a_place_has_forgotten_no_delete() {
    let tape = crate::testing::task(
        "(define (domain tape) (:predicates (idle ?t) (busy ?t) (shows ?t ?s) (done))
           (:action read :parameters (?t ?s) :precondition (and (idle ?t) (shows ?t ?s))
             :effect (and (not (idle ?t)) (busy ?t) (done)))
           (:action wind :parameters (?t ?s) :precondition (busy ?t)
             :effect (and (not (busy ?t)) (idle ?t) (shows ?t ?s))))
         (define (problem p) (:objects t a) (:init (idle t) (shows t a)) (:goal (done)))",
    );
    let warnings = super::deletes::forgotten(&crate::testing::ground_task(&tape).ground);
    assert!(warnings.is_empty(), "{warnings:?}");
}

#[test]
fn the_delete_that_a_durative_action_forgot_can_be_pasted_in() {
    for (needed, deleted) in
        [("at start", "at start"), ("over all", "at end"), ("at end", "at end")]
    {
        let told = |delete: &str| {
            warnings(&format!(
                "(define (domain d) (:predicates (in ?r))
                   (:durative-action walk :parameters (?a ?b) :duration (= ?duration 2)
                     :condition ({needed} (in ?a)) :effect (and {delete} (at end (in ?b)))))
                 (define (problem p) (:objects hall den) (:init (in hall)) (:goal (in den)))"
            ))
        };
        let delete = format!("({deleted} (not (in ?a)))");
        assert!(told("").contains(&format!("add the effect `{delete}`")), "{}", told(""));
        assert_eq!(told(&delete), "");
    }
}
