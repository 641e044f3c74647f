//! `grade`, on files and programs as students hand them in.

use serde_json::json;

use crate::sandbox::Sandbox;

const EXAM: &str = "graph from S to G { S -> A 2; S -> B 3; A -> C 4; B -> C 1; C -> G 5 }
heuristic given { S = 7, A = 4, B = 6, C = 1, G = 0 }";
const DOMAIN: &str = "(define (domain d) (:predicates (at ?x) (road ?x ?y))
  (:action go :parameters (?x ?y)
    :precondition (and (at ?x) (road ?x ?y))
    :effect (and (not (at ?x)) (at ?y))))";
const PROBLEM: &str = "(define (problem p) (:domain d) (:objects a b c) (:init (at a) (road a b) (road b c)) (:goal (at c)))";

#[test]
fn a_class_gets_a_row_each_whatever_one_of_them_hands_in() {
    let sandbox = Sandbox::new();
    sandbox
        .write("exam.goap", EXAM)
        .write("class/ann.txt", "S A C B C")
        .write("class/=bob.txt", "s a c b");
    sandbox
        .write("class/cy.txt", b"\xff\x00")
        .write("class/di/inner.txt", "")
        .write("class/.DS_Store", "");
    let reports = sandbox.run("grade exam.goap --each class --expanded {} --json").exits(2).json();
    let rows = Vec::from_iter(
        reports.as_array().unwrap().iter().map(|it| json!([it["submission"], it["status"]])),
    );
    assert_eq!(
        json!(rows),
        json!([
            ["=bob.txt", "wrong"],
            ["ann.txt", "correct"],
            ["cy.txt", "error"],
            ["di", "error"]
        ])
    );
    sandbox
        .run("grade exam.goap --each class --expanded {} --format csv")
        .prints("'=bob.txt,wrong,5,no-reopen");
    sandbox
        .run("grade exam.goap --each class --expanded class/ann.txt")
        .exits(2)
        .complains("write `{}`");
}

#[test]
fn a_variant_is_marked_from_its_seed_and_solve_gives_the_order() {
    let sandbox = Sandbox::new();
    sandbox.run("exercise --count 3 --seed 7 --trap reopening -o quiz").exits(0);
    let order = sandbox.run("solve quiz/variant-003.goap --json --expansions").json()["expansions"]
        .to_string();
    sandbox.write("class/ann-3.txt", &order).write("class/bob-2.txt", &order);
    let reports = sandbox
        .run("grade --seed 7 --trap reopening --variant {} --each class --expanded {} --json")
        .exits(1)
        .json();
    assert_eq!([&reports[0]["status"], &reports[1]["status"]], ["correct", "wrong"]);
}

#[test]
fn a_domain_alone_is_tried_on_the_problem_and_its_line_is_shown() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d.pddl", DOMAIN)
        .write("p.pddl", PROBLEM)
        .write("mine.pddl", DOMAIN.replace("(not (at ?x)) ", "").replace("go ", "drive "));
    let report = sandbox.run("grade d.pddl p.pddl --model mine.pddl --json").exits(1).json();
    assert_eq!(report["counterexample"], json!(["(drive a b)", "(drive a b)"]));
    sandbox
        .run("grade d.pddl p.pddl --model mine.pddl")
        .prints("needs (at a)")
        .complains("mine.pddl:3:");
}

#[test]
fn the_short_form_has_a_line_for_each_diagnostic_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox
        .write("d.pddl", DOMAIN.replace("(at ?y)", "(att ?y)"))
        .write("good.pddl", DOMAIN)
        .write("p.pddl", PROBLEM);
    let ran = sandbox.run("check d.pddl p.pddl --format short").exits(2);
    assert!(
        ran.stdout.starts_with("d.pddl:4:33: error: ") && ran.stdout.lines().count() == 1,
        "{}",
        ran.stdout
    );
    sandbox
        .run("check missing.pddl --format short")
        .exits(2)
        .prints("missing.pddl:1:1: error: there is no file");
}

#[cfg(unix)]
#[test]
fn a_program_that_misbehaves_is_stopped_with_its_children_and_told_why() {
    let sandbox = Sandbox::new();
    let grade =
        |command: &str| sandbox.run_with(&["grade", "--program", command, "--time-limit", "20"]);
    grade("echo oops >&2; exit 3").exits(1).prints("failed with exit code 3").prints("oops");
    grade("yes").exits(3).prints("printed over 16 MiB");
    grade("echo \"{'expanded': []}\"").exits(1).prints("must print JSON");
    grade("no-such-program").exits(2).complains("cannot run the program");

    let hangs = "(while :; do echo >> beats; sleep 0.05; done) & wait";
    sandbox.write("exam.goap", EXAM);
    sandbox
        .run_with(&["grade", "exam.goap", "--program", hangs, "--time-limit", "2"])
        .exits(3)
        .prints("gave no answer");
    let beats = sandbox.read("beats");
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(sandbox.read("beats"), beats);
}

#[cfg(unix)]
#[test]
fn a_submission_s_name_is_never_run_and_its_failing_graph_is_saved() {
    let sandbox = Sandbox::new();
    let answer = r#"{"expanded": ["S", "A", "C", "B"], "path": ["S", "A", "C", "G"]}"#;
    sandbox.write("exam.goap", EXAM).write("class/it's $(touch x) \"so\"; touch x", answer);
    for command in ["cat {}", "cat '{}'", "cat \"{}\""] {
        let arguments = ["grade", "exam.goap", "--each", "class", "--program", command, "--json"];
        assert_eq!(sandbox.run_with(&arguments).json()[0]["status"], "wrong");
    }
    assert!(!sandbox.path("x").exists());
    sandbox.write("answer.json", answer);
    sandbox
        .run_with(&["grade", "exam.goap", "--program", "cat answer.json", "-o", "failing.goap"])
        .exits(1);
    sandbox.run("check failing.goap").exits(0);
    sandbox.run("grade --starter").exits(0).prints("def search(");
}
