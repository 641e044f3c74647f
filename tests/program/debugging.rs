use std::fs;

use serde_json::{Value, json};

use crate::Sandbox;

/// The table and the health are computed from constants, so a change must reach them too.
const COURIER: &str = "type place = depot, ford, town
const speed = 2
const fit = 10
table km(a: place, b: place) = 99 { depot <-> ford = 4, ford <-> town = 4, depot <-> town = 10 }
table hours(a: place, b: place) = km(a, b) / speed
var at = depot
var health = fit in 0..10
var has_boat = false
action Walk(place) { cost hours(at, place) * (2 - health / 10); when at != place; then at = place }
action Row { cost 1; when has_boat and at == depot; then at = town }
goal deliver: at == town
goal rest: at == ford
";

fn courier() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("courier.goap", COURIER);
    sandbox
}

fn result(sandbox: &Sandbox, arguments: &str) -> Value {
    let mut report = sandbox.run(&format!("solve {arguments} --json")).exits(0).json();
    report.as_object_mut().unwrap().retain(|field, _| !field.ends_with("seconds"));
    report
}

#[test]
fn an_override_equals_an_edit_and_leaves_the_file_alone() {
    let sandbox = courier();
    let usual = result(&sandbox, "courier.goap");
    for (flags, state, written, edited) in [
        ("--set at=ford", r#"{"at": "Ford"}"#, "var at = depot", "var at = ford"),
        ("--set health=5", r#"{"health": 5.0}"#, "health = fit", "health = 5"),
        ("--set has_boat=true", r#"{"has_boat": 1}"#, "has_boat = false", "has_boat = true"),
        ("--set speed=4", r#"{"speed": "4"}"#, "speed = 2", "speed = 4"),
        ("--set fit=2", r#"{"FIT": 2}"#, "fit = 10", "fit = 2"),
        ("--set km(depot,town)=3", r#"{"km(depot, town)": 3}"#, "town = 10", "town = 3"),
    ] {
        sandbox.write("edited.goap", COURIER.replace(written, edited));
        sandbox.write("state.json", state);
        let expected = result(&sandbox, "edited.goap");
        assert_ne!(expected["cost"], usual["cost"], "{flags}");
        assert_eq!(result(&sandbox, &format!("courier.goap {flags}")), expected, "{flags}");
        assert_eq!(result(&sandbox, "courier.goap --state state.json"), expected, "{state}");
    }
    assert_eq!(fs::read_to_string(sandbox.path("courier.goap")).unwrap(), COURIER);
}

#[test]
fn a_fact_that_no_pddl_action_changes_can_be_set() {
    let text = "(define (domain d) (:predicates (at ?r) (door ?a ?b))
        (:action go :parameters (?a ?b) :precondition (and (at ?a) (door ?a ?b)) :effect (and (not (at ?a)) (at ?b))))
        (define (problem p) (:domain d) (:objects a b c) (:init (at a) (door a b) (door b c)) (:goal (at c)))";
    let sandbox = Sandbox::new();
    sandbox.write("rooms.pddl", text);
    sandbox.write("edited.pddl", text.replace("(door b c)", "(door a c)"));
    sandbox.write("state.json", r#"{"(door a c)": true, "door(b, c)": false}"#);
    assert_eq!(result(&sandbox, "rooms.pddl --state state.json"), result(&sandbox, "edited.pddl"));
    assert_eq!(result(&sandbox, "rooms.pddl --goal at(b)")["plan"], json!(["(go a b)"]));
}

#[test]
fn a_goal_is_a_name_or_a_condition_and_set_beats_the_state_file() {
    let sandbox = courier();
    assert_eq!(result(&sandbox, "courier.goap --goal REST")["plan"], json!(["(Walk ford)"]));
    assert_eq!(result(&sandbox, "courier.goap --goal at!=town")["cost"], 0);
    sandbox.write("state.json", r#"{"at": "town", "health": 0}"#);
    assert_eq!(result(&sandbox, "courier.goap --set at=ford --state state.json")["cost"], 4);
    // The scenario's own heuristic was written for another goal.
    assert_eq!(result(&sandbox, "soldier --goal ambush")["optimal"], true);
    assert_eq!(result(&sandbox, "soldier --goal attack")["heuristic"], "domain");
}

#[test]
fn a_wrong_change_is_named_with_its_place() {
    let sandbox = courier();
    let mistake = |flags: &str| {
        let report = sandbox.run(&format!("solve courier.goap --json {flags}")).exits(2).json();
        let first = &report["diagnostics"][0];
        format!("{}:{}: {} ({})\n", first["file"], first["line"], first["message"], first["help"])
    };
    let flags = [
        "--set helth=1",
        "--set health=11",
        "--set at=moon",
        "--set health",
        "--set has_boat=2",
        "--set fit=12",
        "--set km(depot)=1",
        "--goal delivr",
        "--goal health",
        "--why-not Wlak",
    ];
    let mut said = flags.map(mistake).concat();
    for state in [
        "",
        "[1]",
        "{\n\"health\": 1,\n}",
        "{\"at\": \"ford\",\n\"pos\": {\"x\": 1}}",
        "{\"at\": \"ford\",\n\n \"mana\": 1}",
        "{\"health\": -1}",
        "{\"health\": null}",
        "{\"health\": 1,\n\"Health\": 2}",
    ] {
        sandbox.write("state.json", state);
        said += &mistake("--state state.json");
    }
    insta::assert_snapshot!(said.replace('"', ""));
}

#[test]
fn why_not_adds_its_verdict_to_the_report() {
    let sandbox = courier();
    let why_not =
        |action| result(&sandbox, &format!("soldier --why-not {action}"))["why_not"].take();
    assert_eq!(
        why_not("stab"),
        json!({"action": "Stab", "verdict": "usable", "optimum": 9, "cost": 11,
            "reason": "The best plan with Stab costs 11, 2 more than the optimum of 9.",
            "plan": ["(Scout)", "(Charge)", "(Stab)"], "preconditions": []})
    );
    sandbox
        .run("courier.goap --why-not Row")
        .exits(0)
        .prints("it needs has_boat, which can never hold");
    sandbox.run("stairs.goap -H hasty --why-not Ride").exits(0).prints("settled for 8");
    let stopped = sandbox.run("soldier --why-not Stab --max-iterations 1 --json").exits(3).json();
    assert_eq!(stopped["why_not"]["verdict"], "limit");
}

#[test]
fn backward_search_needs_no_other_flag() {
    let sandbox = Sandbox::new();
    let report = result(&sandbox, "soldier --backward");
    assert_eq!((&report["cost"], &report["optimal"]), (&json!(9), &json!(true)));
    assert_eq!(report["plan"][4], "(Shoot)");
    sandbox.run("compare soldier --backward").exits(0);
    sandbox.run("compare soldier -H zero -H zero:backward").exits(0).prints("zero:backward");
    sandbox.run("solve millionaire --backward --json").exits(2).prints("compares numbers");
}

#[test]
fn the_graph_keeps_names_as_text() {
    let sandbox = courier();
    let nodes = sandbox.run("graph courier.goap --json").exits(0).json()["nodes"].take();
    let row = nodes.as_array().unwrap().iter().find(|node| node["label"] == "Row").unwrap();
    assert_eq!(row["mark"], "dead");
    sandbox.run("graph courier.goap --set has_boat=true").exits(0).prints("Row  ready, cost 1");
    sandbox.write("odd.goap", COURIER.replace("Row", r#"`"]&lt\N`"#));
    sandbox.run("graph odd.goap --dot").exits(0).prints(r#"label = "\"]&amp;lt\\N\ldead"#);
}

/// Every block of output on the page is part of what the commands before it print.
#[test]
fn the_manual_quotes_what_the_program_says() {
    let (sandbox, mut printed, mut quotes) = (Sandbox::new(), String::new(), 0);
    for block in include_str!("../../docs/debugging.md").split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = kind.split_once("file=") {
            sandbox.write(name, body);
        } else if kind == "sh" {
            let commands =
                body.lines().filter_map(|line| line.split('#').next()?.strip_prefix("goapscope "));
            printed = commands.map(|command| sandbox.run(command).stdout).collect();
        } else if kind == "text" {
            body.lines().for_each(|line| assert!(printed.contains(line), "{line}\n{printed}"));
            quotes += 1;
        }
    }
    assert_eq!(quotes, 4);
}

#[test]
fn a_logged_plan_may_be_spelt_as_the_scenario_spells_it() {
    let sandbox = courier();
    sandbox.write(
        "log",
        "Walk(ford)\n1: walk( depot )  ; back\nRow\n(Walk ford) Walk(depot), Row()\n",
    );
    let report =
        sandbox.run("validate courier.goap --set has_boat=1 --plan log --json").exits(0).json();
    assert_eq!((&report["steps"], &report["cost"]), (&json!(6), &json!(10)));
    sandbox
        .run("solve courier.goap --set at=ford,health=1")
        .exits(2)
        .complains("one NAME=VALUE at a time");
}

#[test]
fn why_not_is_answered_even_if_there_is_no_plan() {
    let text = "var key = false\nvar open = false\naction Unlock {\n  when key\n  then open\n}\ngoal open\n";
    let ran = Sandbox::new().write("door.goap", text).run("solve door.goap --why-not Unlock");
    ran.exits(1).prints("There is no plan").prints("Why not Unlock?");
}
