//! Verdicts, bad lines, flips and saved scenarios.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{calls, cat, read, verdict, verdicts};
use crate::testing::{self, BruteForce, Dice};
use crate::watch::{FIELDS, FIELDS_OF_2, LineProblem};

const SAMPLE: &str = include_str!("../../../../../tests/formats/capture-1/village.jsonl");

#[test]
fn format_1_keeps_its_meaning_however_it_is_saved() {
    let expected = [
        ("optimal", Some(5.5)),
        ("suboptimal", Some(5.5)),
        ("invalid", Some(9.0)),
        ("missed", Some(3.0)),
        ("no_plan", None),
        ("optimal", Some(0.0)),
    ];
    let utf_16 = format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let texts = [SAMPLE, SAMPLE.trim_end(), &windows, &SAMPLE.replace('\n', "\r")];
    for bytes in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain([utf_16]) {
        let calls = calls(bytes);
        assert_eq!(verdicts(&calls), expected);
        assert!(calls.iter().map(|it| it.call.line).eq(1..=6));
    }
    let extras = Vec::from_iter(calls(SAMPLE)[0].extras().map(|it| it.to_string()));
    assert_eq!(extras, ["frame 30", "goal.priority 2", "Beg.animation \"kneel\""]);
}

#[test]
fn the_schema_has_the_fields_that_are_read() {
    let schema: Json =
        serde_json::from_str(include_str!("../../../../../docs/capture.schema.json")).unwrap();
    for (part, known) in
        [&schema, &schema["$defs"]["goal"], &schema["$defs"]["action"]].iter().zip(FIELDS)
    {
        assert_eq!(Vec::from_iter(part["properties"].as_object().unwrap().keys()), known);
    }
    for (part, known) in ["call2", "goal2", "action2"].into_iter().zip(FIELDS_OF_2) {
        let fields = schema["$defs"][part]["properties"].as_object().unwrap();
        assert_eq!(Vec::from_iter(fields.keys()), known);
    }
}

#[test]
fn an_invalid_plan_is_explained() {
    for (plan, reason) in [
        (json!(["Eat"]), "step 1, Eat, needs bowl ≥ 1, but bowl is 0."),
        (json!(["Beg"]), "after 1 step, the goal still needs fed."),
        (
            json!(["Eat", "Beg"]),
            "it works only if reversed, so list the first step first. As it is, step 1, Eat, needs bowl ≥ 1, but bowl is 0.",
        ),
        (json!(["hunt"]), "step 1, hunt, is not one of the call's actions (did you mean `Hunt`?)."),
    ] {
        let sentence = calls(cat(json!({"plan": plan})))[0].sentence().to_string();
        assert_eq!(sentence, format!("The game's plan is invalid: {reason}"));
    }
}

#[test]
fn a_step_is_whichever_action_of_its_name_serves_the_plan() {
    let actions = json!([
        {"name": "Go", "cost": 1, "then": {"at": "bin"}},
        {"name": "Go", "cost": 3, "then": {"at": "bowl"}},
        {"name": "Go", "cost": 2, "then": {"at": "bowl"}},
        {"name": "Eat", "when": {"at": "bowl"}, "then": {"fed": true}},
    ]);
    let line = cat(json!({"actions": actions, "plan": ["Go", "Eat"]}));
    assert_eq!(verdicts(&calls(line)), [("optimal", Some(3.0))]);
}

#[test]
fn only_the_rounding_of_floats_is_forgiven() {
    let verdict = |ours: f64, theirs: f64| {
        let eat = |name, cost| json!({"name": name, "cost": cost, "then": {"fed": true}});
        let line = cat(json!({"actions": [eat("A", ours), eat("B", theirs)], "plan": ["B"]}));
        verdicts(&calls(line))[0].0
    };
    assert_eq!(verdict(1.0, 1.000_000_02), "optimal");
    assert_eq!(verdict(16_777_216.0, 16_777_217.0), "optimal");
    assert_eq!([verdict(1.0, 1.0001), verdict(5e6, 5e6 + 1.0)], ["suboptimal"; 2]);
}

#[test]
fn an_endless_search_is_no_verdict() {
    let step = |by: i32| json!({"name": format!("{by}"), "then": {"n": {"+=": by}}});
    let odd = |plan| {
        cat(json!({"actions": [step(2), step(-2)], "goal": {"when": {"n": 1}}, "plan": plan}))
    };
    assert_eq!(
        verdicts(&calls(odd(Json::Null) + &odd(json!(["2"])))),
        [("limit", None), ("invalid", None)]
    );
}

#[test]
fn a_bad_line_is_named_and_costs_no_other() {
    let action = |action: Json| cat(json!({"actions": [action]}));
    let follower = cat(json!({}));
    for (line, complaint) in [
        ("Loading level 2\n".into(), "not JSON"),
        ("[1]\n".into(), "not a JSON object"),
        (cat(json!({}))[..150].to_owned() + "\n", "ends in the middle"),
        (cat(json!({"time": 1.5})).replace("1.5", "1,5"), "decimal comma"),
        (cat(json!({"time": 1.5})).replace("1.5", "NaN"), "no NaN"),
        (cat(json!({"format": 3})), "in format 3"),
        (cat(json!({"format": "1"})), "without quotes"),
        (cat(json!({"agent": "dog", "actions": null})), "none are known for `dog`"),
        (
            cat(json!({"state": {"bowl": true}})),
            "`bowl` is true or false in one place, and a number",
        ),
        (cat(json!({"state": {"bowl": [1, 2]}})), "`bowl` is tested, and has the value [1,2]"),
        (cat(json!({"state": {"fed": 2}})), "`fed` is true or false in one place"),
        (cat(json!({"state": {"a": 1, "b": 1}})).replace("\"b\"", "\"a\""), "`a` occurs twice"),
        (action(json!({"name": "A", "weight": 3, "then": {}})), "`weight`, but no `cost`"),
        (action(json!({"name": "A", "BaseCost": "3", "then": {}})), "`BaseCost`, but no `cost`"),
        (action(json!({"name": "A", "needs": ["x"], "then": {}})), "`needs`, but no `when`"),
        (action(json!({"name": "A", "then": {"x": {"direction": "increase"}}})), "format 1 lacks"),
        (cat(json!({"format": 2, "missing": "null"})), "write \"unset\""),
        (cat(json!({"format": 2, "Finished": true})), "spelt `finished`"),
        (cat(json!({"format": 2, "partial": {"goals": []}})), "`partial` has `goals`"),
        (cat(json!({"format": 2, "partial": {"position": [1]}})), "not a place"),
        (cat(json!({"format": 2, "partial": {}})), "no direction can help"),
        (
            cat(json!({"format": 2, "actions": [{"name": "A", "then": {}, "target": [1, 2]}]})),
            "a call that has `partial`",
        ),
        (cat(json!({"goal": {"name": "Eat"}})), "the goal has no `when`"),
        (cat(json!({"goal": {"when": {"bowl": {"=>": 1}}}})), "tests `bowl` with `=>`"),
        (cat(json!({"goal": {"when": {"bowl": {">": "1"}}}})), "needs a number"),
        (cat(json!({"plan": "Hunt"})), "not a list"),
        (cat(json!({})).replace("\"plan\"", "\"steps\""), "no `plan`"),
        (cat(json!({"unrecorded": "too hard"})), "could not be recorded: too hard"),
        (action(json!({"name": "A", "Cost": 3, "then": {}})), "spelt `cost`"),
        (action(json!({"name": "A", "cost": -1, "then": {}})), "negative cost"),
        (action(json!({"name": "A", "pre": {"x": true}, "then": {}})), "`pre`, but no `when`"),
        (action(json!({"name": "A", "then": {"x": {"*=": 2}}})), "changes `x` with `*= 2`"),
        ("[".repeat(100_000) + "\n", "recursion limit"),
        ("x".repeat(5 << 20) + "\n", "limit of 4 MiB"),
    ] {
        let (calls, bad_lines) = read(cat(json!({})) + &line + &follower);
        assert_eq!(verdicts(&calls), [("optimal", Some(2.0)); 2], "{complaint}");
        let [bad] = &bad_lines[..] else { panic!("{complaint}: {bad_lines:?}") };
        let said = format!("{}; {}", bad.message, bad.help);
        assert!(
            bad.line == 2 && bad.problem == LineProblem::Mistake && said.contains(complaint),
            "{bad:?}"
        );
    }
    let (_, bad_lines) = read(cat(json!({"state": {"bowl": 4}, "ranges": {"bowl": [0, 3]}})));
    assert!(bad_lines[0].message.contains("`bowl` is 4, outside its range of 0 to 3"));
}

#[test]
fn a_line_that_a_crash_cut_short_loses_only_itself() {
    let line = cat(json!({"agent": "chat noir é"}));
    for cut in 1..line.len() - 1 {
        let half = &line.as_bytes()[..cut];
        let (calls, bad_lines) = read([line.as_bytes(), half].concat());
        assert!(
            calls.len() == 1 && bad_lines[0].problem == LineProblem::CutShort,
            "{cut}: {bad_lines:?}"
        );
        let (calls, bad_lines) = read([half, line.as_bytes()].concat());
        assert!(calls.len() == 1 && bad_lines.len() == 1, "{cut}: {bad_lines:?}");
    }
}

#[test]
fn a_flip_is_a_return_to_an_unfinished_plan() {
    let flips = |steps: &[(Json, Json)]| {
        let line = |(state, plan): &(Json, Json)| cat(json!({"state": state, "plan": plan}));
        let calls = calls(String::from_iter(steps.iter().map(line)));
        let flip =
            |it: &Arc<super::JudgedCall>| Some((it.call.line, it.flips_to?, it.changes.join(", ")));
        Vec::from_iter(calls.iter().filter_map(flip))
    };
    let beg = || (json!({"mouse": 5.1}), json!(["Beg", "Eat"]));
    let hunt = || (json!({"mouse": 4.9, "tense": true}), json!(["Hunt"]));
    let (eat, fed) = ((json!({"bowl": 1}), json!(["Eat"])), (json!({"fed": true}), json!([])));
    let expected = [
        (4, 1, "mouse 4.9 → 5.1, tense true → false"),
        (5, 2, "mouse 5.1 → 4.9, tense false → true"),
    ];
    let none = (json!({}), Json::Null);
    assert_eq!(
        flips(&[beg(), hunt(), none, beg(), hunt()]),
        expected.map(|(a, b, c)| (a, b, c.into()))
    );
    assert_eq!(flips(&[beg(), beg(), eat.clone(), eat, hunt()]), []);
    assert_eq!(flips(&[beg(), fed.clone(), hunt(), fed, beg()]), []);
}

#[test]
fn a_plan_that_the_game_says_is_finished_makes_no_flip() {
    let flips = |format, finished| {
        let line = |plan| cat(json!({"format": format, "finished": finished, "plan": plan}));
        let calls =
            calls([json!(["Hunt"]), json!(["Beg", "Eat"]), json!(["Hunt"])].map(line).concat());
        calls[2].flips_to
    };
    assert_eq!([flips(2, true), flips(2, false), flips(1, true)], [None, Some(1), None]);
}

#[test]
fn no_plan_and_an_empty_one_are_alike() {
    for plan in [Json::Null, json!([])] {
        assert_eq!(verdict(cat(json!({"plan": plan, "state": {"fed": true}}))), "optimal");
        assert_eq!(verdict(cat(json!({"plan": plan}))), "missed");
        assert_eq!(verdict(cat(json!({"plan": plan, "actions": []}))), "no_plan");
    }
}

#[test]
fn a_number_that_might_be_a_cost_convicts_nobody() {
    let eat = |field: &str| json!({"name": field, field: 9, "then": {"fed": true}});
    let line = |plan| cat(json!({"actions": [eat("cost"), eat("effort")], "plan": plan}));
    assert_eq!([json!(["cost"]), Json::Null].map(|it| verdict(line(it))), ["limit", "missed"]);
}

#[test]
fn actions_are_not_carried_over_a_bad_line_that_may_have_changed_them() {
    let good = cat(json!({"time": 1.5}));
    let brief = |agent| cat(json!({"agent": agent, "actions": null}));
    for (bad, judged) in [
        (good.replace("1.5", "NaN"), &["dog"][..]),
        (good.replace("\"cost\":5", "\"cost\":-5"), &["dog"]),
        (good.replace("\"actions\"", "\"Actions\""), &["dog"]),
        (good.replace("\"format\":1", "\"format\":9"), &["dog"]),
        (good[..40].to_owned() + "\n", &["dog"]),
        (good[..15].to_owned() + "\n", &[]),
        (good.replace("\"agent\"", "\"who\""), &[]),
        (good.replace("\"plan\"", "\"steps\""), &["cat", "dog"]),
        (brief("cat").replace("\"actions\":null", "\"hp\":NaN"), &["cat", "dog"]),
        ("Loaded 3 actions\n".into(), &["cat", "dog"]),
    ] {
        let before = good.clone() + &cat(json!({"agent": "dog"}));
        let (calls, bad_lines) =
            read(before + &bad + &brief("cat") + &brief("dog") + &good + &brief("cat"));
        let agents = Vec::from_iter(calls[2..].iter().map(|it| &it.call.agent[..]));
        assert_eq!(agents, [judged, &["cat", "cat"]].concat(), "{bad}");
        assert!(bad_lines[1..].iter().all(|it| it.message.contains("line 3, which is bad")));
    }
}

#[test]
fn what_is_unset_passes_only_the_test_for_difference() {
    let holds = |missing: Json, when: &Json| {
        let line = cat(
            json!({"format": 2, "missing": missing, "state": {"y": 0}, "actions": [], "goal": {"when": when}, "plan": null}),
        );
        let judged = calls(line).remove(0);
        assert_eq!(judged.call.meets(&judged.call.goal.when), judged.judgement.cost().is_some());
        testing::task(&judged.scenario().unwrap());
        judged.judgement.cost().is_some()
    };
    for (test, by_default, if_unset) in [
        (json!(false), true, false),
        (json!(0), true, false),
        (json!({"<=": 5}), true, false),
        (json!({">=": {"key": "y"}}), true, false),
        (json!({"!=": false}), false, true),
        (json!({"!=": 0}), false, true),
        (json!({"!=": "gate"}), true, true),
        (json!(null), true, true),
        (json!({"!=": null}), false, false),
    ] {
        let when = json!({"x": test});
        assert_eq!(
            [holds(Json::Null, &when), holds(json!("unset"), &when)],
            [by_default, if_unset],
            "{when}"
        );
    }
    for value in [json!(false), json!(0), json!("null")] {
        let actions = json!([
            {"name": "Take", "when": {"x": null}, "then": {"x": value}},
            {"name": "Drop", "when": {"x": value}, "then": {"x": null, "fed": true}},
        ]);
        let goal = json!({"when": {"fed": true, "x": {"!=": null}}});
        let line = cat(json!({"actions": actions, "goal": goal, "plan": ["Take", "Drop", "Take"]}));
        assert_eq!(verdict(line), "optimal");
    }
}

#[test]
fn a_dynamic_action_serves_only_the_plan_that_it_was_made_for() {
    let eat = |name, cost, dynamic| json!({"name": name, "cost": cost, "dynamic": dynamic, "then": {"fed": true}});
    let of = |actions: Json, plan: Json| {
        verdict(cat(json!({"format": 2, "actions": actions, "plan": plan})))
    };
    let both = || json!([eat("Steal", 1, true), eat("Hunt", 5, false)]);
    assert_eq!([json!(["Steal"]), json!(["Hunt"])].map(|it| of(both(), it)), ["limit"; 2]);
    assert_eq!(
        [json!(["Steal", "Hunt"]), Json::Null].map(|it| of(both(), it)),
        ["suboptimal", "missed"]
    );
    assert_eq!(of(json!([eat("Steal", 1, true)]), Json::Null), "limit");
}

/// Pairs that differ only in case, or only in what a scenario cannot hold, are among them.
const NAMES: &[&str] = &[
    "at",
    "At",
    "AT",
    "at_2",
    "has ammo",
    "has_ammo",
    "has  ammo",
    "not",
    "True",
    "if",
    "of",
    "in",
    "min",
    "count",
    "goal",
    "action",
    "when",
    "cost",
    "g",
    "depth",
    "unset",
    "unnamed",
    "",
    " ",
    "7",
    "007",
    "1e3",
    "-1",
    "a-b",
    "a-",
    "a.b",
    "x == 1",
    "Goto(a, b)",
    "(at a)",
    "a;b",
    "#1",
    "`",
    "\"",
    "\\",
    "a\nb",
    "\r",
    "\x1b[2J",
    "\u{9b}0m",
    "\0",
    "\u{feff}",
    "\u{2028}",
    "é",
    "e\u{301}",
    "É",
    "İ",
    "ß",
    "ΟΣ",
    "οσ",
    "龍",
    "🐉",
    "{",
    "//",
];

fn random_call(dice: &mut Dice) -> Json {
    let mut names = NAMES.to_vec();
    let variables =
        Vec::from_iter((0..6).map(|_| names.swap_remove(dice.roll(0..=names.len() - 1))));
    let members = [variables[0], dice.pick(NAMES), dice.pick(NAMES)];
    let pairs = |dice: &mut Dice, chance, signs: &[&str]| {
        let mut pairs = serde_json::Map::new();
        for (index, name) in variables.iter().enumerate() {
            let value = match index % 3 {
                0 => json!(dice.pick(&members)),
                1 => json!(dice.chance(0.5)),
                _ if signs.is_empty() => json!(dice.pick(&[-1.0, 0.5, 2.0])),
                _ => json!({dice.pick(signs): dice.pick(&[-1.0, 0.5, 2.0])}),
            };
            pairs.extend(dice.chance(chance).then(|| (name.to_string(), value)));
        }
        Json::Object(pairs)
    };
    let tests = ["<", ">=", "!="];
    let action = |dice: &mut Dice| {
        let when = Vec::from_iter((0..dice.roll(1..=2)).map(|_| pairs(dice, 0.2, &tests)));
        let then = pairs(dice, 0.4, &["=", "+=", "-="]);
        json!({"name": dice.pick(NAMES), "cost": dice.pick(&[0.1, 1.0, 2.5]), "when": when, "then": then})
    };
    json!({
        "agent": dice.pick(NAMES), "state": pairs(dice, 0.7, &[]), "plan": [dice.pick(NAMES)],
        "goal": {"name": dice.pick(NAMES), "when": pairs(dice, 0.4, &tests)},
        "actions": Vec::from_iter((0..6).map(|_| action(dice))),
        "ranges": {variables[2]: [-1, 2], variables[5]: [-2, 2]},
        format!("x{}", dice.pick(NAMES)): dice.pick(NAMES),
    })
}

#[test]
fn a_saved_call_is_the_same_task_whatever_its_names() {
    let (mut solved, seeds) = (0, testing::seeds(50));
    for seed in 0..seeds {
        let call = random_call(&mut Dice::new(seed));
        let judged = &calls(call.to_string())[0];
        let text = judged.scenario().unwrap();
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
        let [saved, direct] =
            [&*testing::task(&text), &judged.call.task()].map(BruteForce::explore);
        let Some((saved, direct)) = saved.zip(direct) else { continue };
        assert_eq!(saved.costs_to_goal, direct.costs_to_goal, "{call}\n{text}");
        assert_eq!(judged.judgement.cost(), saved.optimal_cost(), "{call}\n{text}");
        solved += u64::from(saved.optimal_cost().is_some_and(|cost| cost > 0.0));
    }
    assert!(solved > seeds / 10, "{solved}");
}
