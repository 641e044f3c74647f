//! PDDL files as people save them, `check`, `validate`, and the refusal of what is too large.

use crate::Sandbox;

const DOMAIN: &str = "\
; Café service
(define (domain cafe) (:requirements :typing) (:types table)
  (:predicates (at ?t - table) (aisle ?a ?b - table))
  (:action step :parameters (?a ?b - table)
    :precondition (and (at ?a) (aisle ?a ?b))
    :effect (and (not (at ?a)) (at ?b))))
";

const PROBLEM: &str = "\
(define (problem lunch) (:domain cafe) (:objects t1 t2 t3 - table)
  (:init (at t1) (aisle t1 t2) (aisle t2 t3))
  (:goal (at t3)))
";

fn cafe() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("d.pddl", DOMAIN).write("p.pddl", PROBLEM);
    sandbox.write("cut.pddl", PROBLEM.replace("(aisle t1 t2)", ""));
    sandbox
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_result() {
    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    }
    let ways: [fn(&str) -> Vec<u8>; 9] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
        |text| text.chars().map(|latin1| latin1 as u8).collect(),
        |text| text.replace(' ', "\t").into(),
        |text| text.to_uppercase().into(),
        |text| text.trim_end().into(),
    ];
    let sandbox = Sandbox::new();
    let (domain, problem) = ("mes devoirs/café 1.pddl", "mes devoirs/Problème.PDDL");
    for save in ways {
        sandbox.write(domain, save(DOMAIN)).write(problem, save(PROBLEM));
        let report = sandbox
            .run_with(&["solve", domain, problem, "--json", "--plan-file", "plan"])
            .exits(0)
            .json();
        assert_eq!(report["plan"].to_string().to_lowercase(), r#"["(step t1 t2)","(step t2 t3)"]"#);
        assert_eq!(report["diagnostics"].to_string(), "[]");
        sandbox.write("plan", save(&sandbox.read("plan")));
        sandbox
            .run_with(&["validate", domain, problem, "--plan", "plan"])
            .exits(0)
            .prints("cost 2");
    }
}

#[test]
fn check_tells_errors_from_warnings() {
    let sandbox = cafe();
    sandbox.run("check d.pddl p.pddl").exits(0).prints("No errors and no warnings");
    sandbox.run("check d.pddl cut.pddl").exits(0).complains("nothing achieves the goal (at t3)");
    let report = sandbox.run("check d.pddl cut.pddl --json").exits(0).json();
    assert_eq!(
        (&report["status"], &report["diagnostics"][0]["severity"]),
        (&"ok".into(), &"warning".into())
    );

    sandbox.write("typo.pddl", PROBLEM.replace("(aisle t2", "(isle t2"));
    let report = sandbox.run("check d.pddl typo.pddl --json").exits(2).json();
    assert_eq!(
        (&report["status"], &report["diagnostics"][0]["line"]),
        (&"error".into(), &2.into())
    );
}

#[test]
fn solve_gives_the_warnings_that_bear_on_its_answer() {
    let sandbox = cafe();
    sandbox.write("forgets.pddl", DOMAIN.replace("(not (at ?a))", ""));
    sandbox.write("empty.pddl", PROBLEM.replace("(at t3)", "(and)"));
    let tiring = DOMAIN.replace("(:action", "(:functions (steps)) (:action");
    sandbox.write("unset.pddl", tiring.replace("(at ?b)", "(at ?b) (increase (steps) 1)"));
    for (files, warning, code) in [
        ("forgets.pddl p.pddl", "never deletes (at ?a)", 0),
        ("d.pddl empty.pddl", "the goal is empty", 0),
        ("unset.pddl p.pddl", "`steps` is read, but never initialised", 1),
    ] {
        sandbox.run(&format!("solve {files}")).exits(code).complains(warning);
        let report = sandbox.run(&format!("solve {files} --json")).json();
        assert!(report["diagnostics"].to_string().contains(warning), "{report}");
    }
    sandbox.write("unused.pddl", DOMAIN.replace("(:predicates", "(:predicates (spare)"));
    assert_eq!(sandbox.run("solve unused.pddl p.pddl").exits(0).stderr, "");
}

#[test]
fn the_plan_table_shows_a_last_place_that_the_goal_does_not_read() {
    let sandbox = cafe();
    let domain = DOMAIN.replace("(:predicates", "(:predicates (served ?t - table)");
    sandbox.write("d.pddl", domain.replace("(at ?b)", "(at ?b) (served ?b)"));
    sandbox.write("p.pddl", PROBLEM.replace("(at t3)", "(served t3)"));
    let table = sandbox.run("solve d.pddl p.pddl").exits(0).stdout;
    let last = table.lines().find(|line| line.contains("(step t2 t3)")).unwrap();
    assert_eq!(last.split_whitespace().nth(5), Some("t3"), "{table}");
}

#[test]
fn formula_says_when_it_gave_up() {
    let sandbox = Sandbox::new();
    let floor = format!("%{:40}%\n", "").repeat(38);
    sandbox.write("hall.lay", format!("%{:40}%\n{floor}%{:>40}%", "P", "."));
    sandbox.run("formula hall.lay").exits(3).complains("too large");
    assert_eq!(sandbox.run("formula hall.lay --json").exits(3).json()["status"], "limit");
}

#[test]
fn every_built_in_checks_clean() {
    let sandbox = Sandbox::new();
    for scenario in sandbox.run("list --json").json()["scenarios"].as_array().unwrap() {
        let name = scenario["name"].as_str().unwrap();
        let ran = sandbox.run_with(&["check", name]).exits(0);
        assert_eq!(ran.stderr, "", "{name}");
    }
}

#[test]
fn validate_has_three_answers() {
    let sandbox = cafe();
    sandbox.run("solve stairs.goap --plan-file own").exits(0);
    assert_eq!(sandbox.run("validate stairs.goap --plan own --json").exits(0).json()["cost"], 4);

    sandbox.write("skips", "(step t1 t2)\n(step t1 t2)\n").write("prose", "go to t3");
    sandbox.run("validate d.pddl p.pddl --plan skips").exits(1).prints("step 2").prints("(at t1)");
    let report = sandbox.run("validate d.pddl p.pddl --plan skips --json").exits(1).json();
    assert_eq!((&report["failed_step"], &report["condition"]), (&2.into(), &"(at t1)".into()));
    sandbox.run("validate d.pddl p.pddl --plan prose").exits(2).complains("prose:1");
}

#[test]
fn solve_and_compare_say_why_there_is_no_plan() {
    let (sandbox, cause) = (cafe(), "needs (aisle t1 t2)");
    sandbox.run("solve d.pddl cut.pddl").exits(1).prints("(at t3) can never hold").prints(cause);
    sandbox.run("solve d.pddl cut.pddl --json").exits(1).prints(cause);
    sandbox.run("compare d.pddl cut.pddl --json").exits(1).prints("needs (aisle ?a t2)");
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_too_large_is_refused_within_two_gigabytes() {
    let sandbox = Sandbox::new();
    let objects: String = (0..100).map(|number| format!("o{number} ")).collect();
    let trillion = format!(
        "(define (domain d) (:predicates (p ?a ?b ?c ?d ?e ?f))
           (:action a :parameters (?a ?b ?c ?d ?e ?f) :effect (p ?a ?b ?c ?d ?e ?f)))
         (define (problem p) (:objects {objects}) (:goal (p o1 o2 o3 o4 o5 o6)))"
    );
    sandbox.write("deep.pddl", "(".repeat(100_000)).write("trillion.pddl", trillion);
    for (file, cause) in [("deep.pddl", "nested deeper"), ("trillion.pddl", "ground actions")] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", r#"ulimit -v 2000000 && exec "$0" solve "$1""#]);
        shell.args([env!("CARGO_BIN_EXE_goapscope"), file]).current_dir(sandbox.folder());
        crate::sandbox::Ran::from(shell.output().unwrap()).exits(2).complains(cause);
    }
}
