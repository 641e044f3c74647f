//! Format 2, and its partial plans.

use serde_json::{Value as Json, json};

use super::{calls, verdict, verdicts};
use crate::limits::Limits;

const SAMPLE: &str = include_str!("../../../../../tests/formats/capture-2/orchard.jsonl");

/// The sample's first call, with another plan and some fields replaced.
fn picker(plan: Json, changes: &[(&str, Json)]) -> Json {
    let mut call: Json = SAMPLE.lines().next().unwrap().parse().unwrap();
    call["plan"] = plan;
    changes.iter().for_each(|(path, value)| *call.pointer_mut(path).unwrap() = value.clone());
    call
}

fn sentence(call: Json) -> String {
    calls(call.to_string())[0].sentence().to_string()
}

#[test]
fn format_2_keeps_its_meaning() {
    let expected = [
        ("optimal", Some(7.0)),
        ("suboptimal", Some(7.0)),
        ("invalid", Some(13.0)),
        ("missed", Some(13.0)),
        ("optimal", Some(4.0)),
        ("limit", None),
    ];
    let calls = calls(SAMPLE);
    assert_eq!(verdicts(&calls), expected);
    assert!(calls.iter().all(|it| it.flips_to.is_none()));
}

#[test]
fn a_broken_chain_is_explained() {
    for (plan, reason) in [
        (json!(["Eat"]), "step 1, Eat, cannot start: it needs apples ≥ 1, but apples is 0"),
        (
            json!(["Steal", "Eat"]),
            "step 1, Steal, cannot start: the game says that it is not ready",
        ),
        (
            json!(["Nap", "Eat"]),
            "step 2, Eat, is not helped: Nap moves no key of an unmet condition",
        ),
        (json!(["Pick"]), "its last step does not help Fed"),
        (json!(["Eat", "Pick"]), "only if reversed"),
        (json!(["Fly"]), "is not one of the call's actions"),
    ] {
        let said = sentence(picker(plan, &[]));
        assert!(said.starts_with("The game's plan is invalid") && said.contains(reason), "{said}");
    }
    let thrifty = [("/actions/0/when", json!({"apples": {">=": 1}, "coins": {">": 0}}))];
    assert!(
        sentence(picker(json!(["Buy", "Eat"]), &thrifty)).contains("moves coins the wrong way")
    );
    assert_eq!(verdict(picker(json!(["Pick", "Eat"]), &thrifty)), "optimal");
}

#[test]
fn distance_and_the_other_goals_count() {
    let of = |path, value| verdict(picker(json!(["Buy", "Eat"]), &[(path, value)]));
    assert_eq!(of("/partial/position", json!([3, 3])), "suboptimal");
    assert_eq!(of("/partial/distance_cost", json!(0)), "optimal");
    assert_eq!(of("/partial/other_goals/0/cost", json!(4)), "suboptimal");
    let idle = |hunger| {
        [("/state/hunger", json!(hunger)), ("/state/fatigue", json!(0)), ("/actions", json!([]))]
    };
    assert_eq!([0, 80].map(|it| verdict(picker(Json::Null, &idle(it)))), ["optimal", "no_plan"]);
}

#[test]
fn a_cheaper_chain_that_needs_more_convicts_nobody() {
    let shop = |when| {
        picker(json!(["Pick", "Eat"]), &[("/actions/2/when", when), ("/actions/4/cost", json!(1))])
    };
    assert_eq!(verdict(shop(json!({"fatigue": {"<": 1}}))), "suboptimal");
    let said = sentence(shop(json!({"fatigue": {"<": 1}, "hunger": {"<": 1}})));
    assert!(
        said.contains("not known") && said.contains("Buy needs more than that chain"),
        "{said}"
    );
    assert_eq!(verdict(shop(json!({"fatigue": {"<": 1}, "luck": {">": 1}}))), "optimal");
}

#[test]
fn each_action_has_its_reason() {
    let call = picker(json!(["Buy", "Eat"]), &[("/state/fatigue", json!(0))]);
    let judged = &calls(call.to_string())[0];
    let expected = [
        "Buy starts the game's chain, at cost 7.",
        "Eat cannot start: it needs apples ≥ 1, but apples is 0.",
        "Pick could start: Pick → Eat costs 13 (10 for distance), and the game's chain 7.",
        "Steal cannot start: the game says that it is not ready, as when it lacks a target.",
        "Nap can start, but no unmet condition needs what it changes.",
    ];
    assert_eq!(judged.choices(None, Limits::default()).unwrap(), expected);
}
