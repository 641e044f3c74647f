mod timed;

use super::{Validation, validate};
use crate::source::{Error, Source};
use crate::testing::task;

const KITCHEN: &str = "(define (domain kitchen)
  (:types pot cup)
  (:predicates (hot ?p - pot) (full ?c - cup) (served))
  (:functions (water ?p - pot) (total-cost))
  (:action boil :parameters (?p - pot) :effect (and (hot ?p) (increase (total-cost) 2.5)))
  (:action top-up :parameters (?p - pot) :effect (increase (water ?p) 1))
  (:action pour :parameters (?p - pot ?c - cup)
    :precondition (and (hot ?p) (>= (water ?p) 2))
    :effect (and (full ?c) (decrease (water ?p) 2) (increase (total-cost) 1)))
  (:action serve :precondition (forall (?c - cup) (full ?c)) :effect (served)))
(define (problem tea) (:objects Kettle urn - pot mug - cup)
  (:init (= (water kettle) 3)) (:goal (served)) (:metric minimize (total-cost)))";

fn replay(plan: &str) -> Result<Validation, Error> {
    validate(&task(KITCHEN), &Source::new("plan", plan))
}

#[test]
fn the_plan_files_of_other_planners_are_read() {
    let plans = [
        "(boil kettle)\n(pour kettle mug)\n(serve )\n; cost = 3 (general cost)\n",
        "0.0: (boil Kettle)\n1.0: (pour Kettle mug)\n2.0: (serve)",
        "Domain parsed\nh(I):3.0\n\nFound Plan:\n0.0: (boil kettle)\n1.0: (pour kettle mug)\n2.0: (serve)\n\nPlan-Length:3\nMetric (Search):3.5\n",
        "; found by hand\r\n\r\n0 : ( BOIL KETTLE ) [1]\r\n1:(POUR KETTLE\tMUG)  [1.000] ; hot\r\n2: (SERVE)",
        "ff: parsing domain file\nCueing down from goal distance: 3 into depth [1]\n\nff: found legal plan as follows\n\nstep    0: BOIL KETTLE\n        1: POUR KETTLE MUG\n        2: SERVE\n     \n\ntime spent: 0.00 seconds (1 easy)\n",
        "metric is plan length\nff: found legal plan as follows\nstep 0: BOIL KETTLE\n 1: POUR KETTLE MUG\n 2: SERVE\n 3: REACH-GOAL\nplan cost: 3.5\n\ntime spent: 0.00\n",
        "step 0: BOIL KETTLE\n 1: POUR KETTLE MUG\n 2: SERVE",
        " solution found: \nSolution number: 1\n\nPlan computed:\n   Time: (ACTION) [action Duration; action Cost]\n 0.0000: (BOIL KETTLE) [D:1.00; C:2.50]\n 1.0000: (POUR KETTLE MUG) [D:1.00; C:1.00]\n 2.0000: (SERVE) [D:1.00; C:0.00]\n\nMETRIC_VALUE = 3.50\nSolution number: 2\n",
        "; Plan computed:\n; Time: (ACTION)\n0: (BOIL KETTLE) [D:1.00; C:2.50]\n1: (POUR KETTLE MUG) [1]\n2: (SERVE) [1]\n; Plan cost: 3.5",
        "boil kettle (2)\npour kettle mug (1)\nserve  (0)\n",
        "INFO Running search (release).\n[t=0.1s, 9 KB] Actual search time: 0.01s\nboil urn (2)\n[t=0.1s, 9 KB] Plan length: 1 step(s).\n[t=0.2s, 9 KB] Actual search time: 0.01s\nboil kettle (2)\npour kettle mug (1)\nserve  (0)\n[t=0.2s, 9 KB] Plan length: 3 step(s).\n[t=0.2s, 9 KB] Plan cost: 3\n[t=0.3s, 9 KB] Actual search time: 0.1s\nExpanded 4 state(s).\n",
        "10: (serve)\n9.5: (pour kettle mug)\n2: (boil kettle)",
    ];
    for plan in plans {
        let Validation { calls, cost, flaw, .. } = replay(plan).unwrap();
        assert_eq!((calls.len(), cost, flaw.is_none()), (3, 3.5, true), "{plan}");
    }
}

#[test]
fn steps_run_in_the_order_of_their_times_and_simultaneous_ones_must_not_interfere() {
    let flaw = |plan: &str| {
        let flaw = replay(&format!("{plan} 8: (pour kettle mug) 9: (serve)")).unwrap().flaw;
        flaw.map(|flaw| flaw.diagnostic.message).unwrap_or_default()
    };
    assert_eq!(flaw("0: (boil kettle) 0: (boil urn) 0: (top-up kettle) 0: (top-up kettle)"), "");
    assert!(flaw("8.5: (boil kettle)").starts_with("step 1 fails: (pour"));
    assert!(flaw("8.0: (boil kettle)").ends_with("they interfere over (hot Kettle)"));
    assert!(flaw("0: (boil kettle) 8: (top-up kettle)").ends_with("interfere over (water Kettle)"));
}

#[test]
fn the_first_failure_is_named_with_its_values() {
    let plans = [
        "(pour kettle mug)",
        "(boil kettle) (pour kettle mug) (pour kettle mug) (nonsense)",
        "(boil urn) (pour urn mug)",
        "(top-up urn)",
        "(serve)",
        "(boil kettle)",
        "",
        "(boil kettle) (puor kettle mug)",
        "(boil kettel)",
        "(boil mug)",
        "(boil)",
    ];
    let told = plans.map(|plan| {
        let mistake = replay(plan).unwrap().flaw.unwrap().diagnostic;
        format!(
            "{plan}\n  {:?}: {} [{}]\n",
            mistake.span.unwrap(),
            mistake.message,
            mistake.help.unwrap_or_default()
        )
    });
    insta::assert_snapshot!(told.concat());
}

#[test]
fn actions_that_share_a_name_are_each_tried() {
    let task = task(
        "(define (domain d) (:predicates (left) (right) (home))
           (:action turn :effect (left)) (:action turn :effect (right))
           (:action arrive :precondition (right) :effect (home)))
         (define (problem p) (:goal (home)))",
    );
    let done = validate(&task, &Source::new("plan", "(turn) (arrive)")).unwrap();
    assert_eq!((done.calls[0].action.index(), done.flaw.is_none()), (1, true));
}

#[test]
fn text_that_is_no_plan_is_an_error_at_its_line() {
    for plan in [
        "(boil urn)\nboil kettle\n(serve)",
        "Found Plan:\nnonsense",
        "(boil urn)\nboil kettle",
        "(boil urn)\n(boil kettlé\n",
        "(boil urn)\n()",
    ] {
        let error = replay(plan).unwrap_err();
        assert_eq!(error.diagnostics[0].span.as_ref().unwrap().line(), 2, "{plan}");
    }
}

#[test]
fn plans_are_read_as_people_and_language_models_write_them() {
    let plans = [
        "1. (boil kettle)\n2. (pour kettle mug)\n3. (serve)",
        "1) boil kettle\n1) pour kettle mug ; hot\n1) serve",
        "- (boil kettle)\n* (pour kettle mug)\n  • (serve).",
        "**Step 1:** `(boil kettle)`\n**Step 2:** `(pour kettle mug)`\n### Step 3: serve\n",
        "Here is the plan:\n\n1. **boil(kettle)**\n2. **pour(kettle, mug)**\n3. **serve()**\n\nTotal cost: 3.5",
        "Sure! First we boil (once).\n```pddl\n(boil kettle)\n(pour kettle mug)\n(serve)\n```\n1. `(boil kettle)` heats it.",
        "The goal:\n~~~\n(served)\n~~~\nThe plan:\n~~~\n(boil kettle) (pour kettle mug) (serve)",
        "# Plan\nPlan cost: 3.5\n(boil kettle) # first\n// and then\n(pour kettle mug) – é\n(serve): done",
        "1. (boil kettle)\n2. (pour kettle mug)\n3. (serve)\nSo:\n```\n(boil kettle)\n(pour kettle mug)\n(serve)\n```",
        "> (boil kettle) -> (pour kettle mug) → (serve)",
        "1. 0.0: (boil kettle) [1]\n2. 1.5: (pour kettle mug) [1]\n3. 2.0: (serve)",
        "1. (boil kettle) (cost 2.5)\n2. pour(kettle, mug) (mug is full)\n3. serve (at last)",
        "* boil kettle (slowly)\n* (pour kettle mug) (carefully).\n* (serve)",
        "(boil kettle) (cost 2.5)\n(pour kettle mug)\n(serve)",
        "Homework 3\r\nSolution\r\n1. (boil kettle)\r\n2. (pour kettle mug)\r\n3. (serve)",
        "Tea plan (cost 3.5)\n====\n(boil kettle)\n(pour kettle mug)\n(serve)\nTotal cost 3.5",
        "Step by step\n- (boil kettle)\n- (pour kettle mug)\n- (serve)\n\nNotes:\n- It is hot.",
        "1. (boil kettle)\n2. (pour kettle mug)\n3. (serve)\n\n**Notes**\n1. Hot.\n2. Cheap.",
        "Given:\n- 3 cups of water\n1. (boil kettle)\n2. (pour kettle mug)\n3. (serve)\n- Cost: 3.5",
        "- boil(kettle)\n  - Water left: 3\n- pour(kettle, mug)\n\tthe mug is full\n- serve\n  * Done",
        "1. (boil kettle)\n2. (pour\n     kettle\n     mug)\n3. (serve\n   )",
    ];
    for plan in plans {
        let Validation { calls, cost, flaw, .. } = replay(plan).expect(plan);
        assert_eq!((calls.len(), cost, flaw.is_none()), (3, 3.5, true), "{plan}");
    }
    let task = task(
        "var at = hill of hill, camp\nvar rested = false\naction Goto(to: at) { then at = to }
         action Sleep { when at == camp; then rested }\ngoal rested",
    );
    for plan in ["The plan:\n1. Goto(camp)\n2. Sleep", "- Goto camp\n- **Sleep**"] {
        assert!(validate(&task, &Source::new("plan", plan)).unwrap().flaw.is_none(), "{plan}");
    }
}

#[test]
fn what_could_be_a_step_is_never_passed_over() {
    for (plan, line) in [
        ("(boil urn)\nThen pour kettle mug.", 2),
        ("(boil urn)\nFinally we serve.", 2),
        ("(boil urn)\nOr else:\n(boil kettle)", 2),
        ("(boil urn) - and then (boil kettle)", 1),
        ("1. (boil urn)\n2. Fill the mug.", 2),
        ("1. (boil urn)\n2. (serve)\n1. (boil kettle)", 3),
        ("```\n(boil urn)\n```\nNo, rather:\n```\n(boil kettle)\n```", 6),
        ("```\n(boil urn)\n```\n(serve)", 4),
        ("```\n(boil urn)\n```\n2. pour urn mug", 4),
        ("I could not find a plan.", 1),
        ("First boil kettle\n1. (serve)", 1),
        ("biol kettle\n1. (serve)", 1),
        ("Plan\n1. Fill the mug\n2. (serve)", 2),
        ("- (boil urn)\n- Fill the mug.", 2),
        ("1. (boil urn)\n   - then pour urn mug", 2),
        ("1. (boil urn)\nNotes:\n- Also boil kettle.", 2),
        ("1. (boil urn)\nAnd then:\n2. Fill the mug.", 2),
    ] {
        let error = replay(plan).expect_err(plan);
        assert_eq!(error.diagnostics[0].span.as_ref().unwrap().line(), line, "{plan}");
    }
}

#[test]
fn a_misspelt_step_is_no_remark_or_note() {
    for plan in ["1. (boil urn) (puor urn mug)", "1. (boil urn)\n   - puor(urn, mug)"] {
        let flaw = replay(plan).unwrap().flaw.unwrap();
        assert!(flaw.diagnostic.message.contains("no action `puor`"), "{plan}");
    }
}

#[test]
fn a_refused_line_is_marked_whole() {
    let error = replay("(boil urn)\n  Then **pour** urn mug, café \n(serve)").unwrap_err();
    assert_eq!(error.diagnostics[0].span.as_ref().unwrap().text(), "Then **pour** urn mug, café");
}

#[test]
fn a_verdict_that_rests_on_rounding_is_left_undecided() {
    let replay =
        |text: &str, plan: &str| validate(&task(text), &Source::new("plan", plan)).unwrap();
    let halving = "var x = 1\naction Halve { then x = x / 2 }\ngoal x == 0";
    assert_eq!(replay(halving, &"(Halve)\n".repeat(1100)).undecided.as_deref(), Some("x"));
    let short = replay(halving, &"(Halve)\n".repeat(100));
    assert!(short.undecided.is_none() && short.flaw.is_some());

    let diagonal = "var x = 0\naction Go { then x += sqrt(2) }\ngoal x == 7 * sqrt(2)";
    let exact = replay(diagonal, &"(Go)\n".repeat(7));
    assert!(exact.undecided.is_none() && exact.flaw.is_none());
}
