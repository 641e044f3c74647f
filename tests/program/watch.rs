//! `goapscope watch`, headless.

use serde_json::json;

use crate::Sandbox;

const SAMPLE: &str = include_str!("../formats/capture-1/village.jsonl");

/// With some lines of the sample as `calls.jsonl`, and then some more text.
fn capture(lines: &[usize], more: &str) -> Sandbox {
    let (sandbox, all) = (Sandbox::new(), Vec::from_iter(SAMPLE.split_inclusive('\n')));
    sandbox.write("calls.jsonl", String::from_iter(lines.iter().map(|it| all[it - 1])) + more);
    sandbox
}

#[test]
fn the_exit_code_is_that_of_the_worst_finding() {
    let code =
        |lines, more, flags| capture(lines, more).run(&format!("watch calls.jsonl {flags}")).code;
    for json in ["", "--json"] {
        assert_eq!([&[1, 2], &[1, 3], &[1, 4], &[1, 5]].map(|it| code(it, "", json)), [1, 1, 1, 0]);
        assert_eq!(code(&[1], "{\"format\": 1, \"ag", json), 0);
        assert_eq!([code(&[1], "oops\n", json), code(&[1, 2], "oops\n", json)], [2, 1]);
        assert_eq!(code(&[], "", json), 2);
    }
    assert_eq!(code(&[1], "", "--max-iterations 1"), 3);
    let chosen = "--fail-on invalid,missed";
    assert_eq!([&[1, 2], &[1, 3], &[1, 4]].map(|it| code(it, "", chosen)), [0, 1, 1]);
    assert_eq!([code(&[1, 2], "oops\n", chosen), code(&[1], "", "--fail-on optimal")], [2, 2]);
    assert_eq!(code(&[1], "", "--max-iterations 1 --fail-on invalid"), 0);
}

#[test]
fn the_text_names_each_wrong_call_and_bad_line() {
    let ran = capture(&[1, 2, 3], "\u{1b}[2J\n").run("watch calls.jsonl --wrong").exits(1);
    assert!(!ran.stdout.contains("calls.jsonl:1:") && !ran.stderr.contains('\u{1b}'));
    ran.prints("calls.jsonl:2: suboptimal: baker at 1, Bake: Beg → Bake")
        .prints("It flips back to its plan of line 1. Since line 2: coins 2 → 1.")
        .prints("3 calls: 1 optimal, 1 suboptimal, 1 invalid; 1 flip.")
        .complains("calls.jsonl:4:1: error: this line is not JSON");
}

#[test]
fn the_report_is_one_json_value_whatever_happens() {
    let sandbox = capture(&[1, 2], "oops\n");
    let report = sandbox.run("watch calls.jsonl --json").json();
    assert_eq!(report["status"], "ok");
    assert_eq!(report["calls"][0]["extra"], json!({"frame": 30}));
    let call = &report["calls"][1];
    assert_eq!(
        [&call["line"], &call["cost"], &call["plan_cost"]],
        [&json!(2), &json!(5.5), &json!(9)]
    );
    assert_eq!(call["optimal_plan"], json!(["Go", "Buy flour", "Go", "Bake"]));
    assert_eq!(
        [&report["agents"]["baker"]["suboptimal"], &report["diagnostics"][0]["line"]],
        [1, 3]
    );
    assert_eq!(
        capture(&[1], "").run("watch calls.jsonl --json --wrong").json()["calls"],
        json!([])
    );
    for name in ["missing.jsonl", "."] {
        assert_eq!(sandbox.run(&format!("watch {name} --json")).exits(2).json()["status"], "error");
    }
}

#[test]
fn a_call_is_saved_but_never_over_its_capture() {
    let sandbox = capture(&[1, 4], "");
    sandbox.run("watch calls.jsonl --save 2 -o bug.goap").exits(0);
    assert_eq!(sandbox.run("solve bug.goap --json").json()["cost"], 3);
    sandbox
        .run("watch calls.jsonl --save 1")
        .prints("action Buy_flour {  # \"Buy flour\" in the game");
    sandbox.run("watch calls.jsonl --save 3").exits(2).complains("no call on line 3");
    sandbox.run("watch calls.jsonl --save 1 -o calls.jsonl").exits(2).complains("cannot write");
    sandbox.run("solve calls.jsonl").exits(2).complains("goapscope watch calls.jsonl");
}

#[test]
fn it_prints_what_a_game_needs() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.run("watch --print schema").json()["properties"]["format"]["enum"],
        json!([1, 2])
    );
    sandbox.run("watch --print regoap").exits(0).prints("public sealed class ReGoapCapture");
    sandbox.run("watch --print crashkonijn").exits(0).prints("class CrashKonijnCapture");
    sandbox.run("watch --print csharp").exits(0).prints("public sealed class GoapCapture");
}

#[test]
fn a_partial_plan_is_explained_but_makes_no_scenario() {
    let sandbox = capture(&[], include_str!("../formats/capture-2/orchard.jsonl"));
    sandbox
        .run("watch calls.jsonl --why-not Buy")
        .prints("Buy cannot start: it needs coins ≥ price");
    let report = sandbox.run("watch calls.jsonl --why-not Buy --json").json();
    assert_eq!(report["calls"][0]["why_not"], "Buy starts the game's chain, at cost 7.");
    sandbox.run("watch calls.jsonl --save 1").exits(2).complains("makes no scenario");
}

#[test]
fn a_line_of_several_calls_is_not_saved_by_guess() {
    let array = format!("[{}]", Vec::from_iter(SAMPLE.lines()).join(","));
    capture(&[], &array).run("watch calls.jsonl --save 1").exits(2).complains("holds 6 calls");
}
