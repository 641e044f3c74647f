//! The shapes and values that serialisers write.

use serde_json::{Value as Json, json};

use super::{calls, cat, read, verdict, verdicts};
use crate::watch::LineProblem;

fn three() -> [Json; 3] {
    let plans = [json!(["Beg", "Eat"]), json!(["Hunt"]), Json::Null];
    plans.map(|plan| cat(json!({"plan": plan, "note": "}]\"\\"})).parse().unwrap())
}

#[test]
fn calls_may_be_indented_or_in_one_array() {
    let (array, indented) = (json!(three()), three().map(|it| format!("{it:#}\n")).concat());
    let flat = String::from_iter(indented.split_inclusive('\n').map(str::trim_start));
    let brief = three().map(|it| it.to_string());
    for text in [
        format!("{array}"),
        format!("{array:#}"),
        format!("\u{feff}{array:#}\n\n[]\n").replace('\n', "\r\n\r\n"),
        format!("[\n{},\n", brief.join(",\n")),
        brief.concat(),
        indented.clone(),
        flat,
    ] {
        let expected = ["optimal", "suboptimal", "missed"].map(|it| (it, Some(2.0)));
        assert_eq!(verdicts(&calls(&text)), expected, "{text}");
    }
    let starts = (1..).zip(indented.lines()).filter(|it| it.1 == "{").map(|it| it.0);
    assert!(calls(&indented).iter().map(|it| it.call.line).eq(starts));
}

#[test]
fn a_broken_indented_call_is_located_and_costs_no_other() {
    let call = format!("{:#}\n", three()[0]);
    let (found, bad_lines) = read(call.replace("\"cat\"", "cat") + &call);
    let [bad] = &bad_lines[..] else { panic!("{bad_lines:?}") };
    assert_eq!((found.len(), bad.line, bad.column), (1, 3, Some(12)));
    for (cut, _) in call.trim_end().match_indices('\n').skip(1) {
        let (found, bad_lines) = read(call[..=cut].to_owned() + &call);
        assert_eq!((found.len(), bad_lines.len()), (1, 1), "{cut}");
        let (found, bad_lines) = read(call.clone() + &call[..=cut]);
        assert_eq!((found.len(), bad_lines[0].problem), (1, LineProblem::CutShort), "{cut}");
    }
}

#[test]
fn a_fact_may_be_0_or_1() {
    let of = |fed| verdict(cat(json!({"state": {"fed": fed}})));
    assert_eq!([of(0), of(1)], ["optimal", "suboptimal"]);
    assert_eq!(verdict(cat(json!({"goal": {"when": {"fed": {"!=": 0}}}}))), "optimal");
}

#[test]
fn what_no_test_reads_may_have_any_type() {
    let hunt = json!({"name": "Hunt", "then": {"fed": true, "at": {"x": 1, "y": 2}, "mood": 3}});
    let state = json!({"at": [1.5, 0], "mood": "calm", "bag": {"mice": []}});
    let line = cat(json!({"time": "noon", "state": state, "actions": [hunt], "plan": ["Hunt"]}));
    let judged = &calls(line)[0];
    assert_eq!(judged.judgement.verdict.name(), "optimal");
    assert_eq!((judged.call.time, &judged.call.extras["time"]), (None, &json!("noon")));
    assert_eq!(judged.call.state["at"].to_string(), "[1.5,0]");
    judged.read_scenario().unwrap();
}

#[test]
fn an_id_too_long_for_a_number_convicts_nobody() {
    let call = |mine: Json, other: Json| {
        json!({"agent": "a", "state": {"id": mine}, "goal": {"when": {"x": true}}, "plan": ["A"],
               "actions": [{"name": "A", "when": {"id": {"!=": other}}, "then": {"x": true}}]})
    };
    let (mine, other) = (76_561_198_000_000_001_u64, 76_561_198_000_000_002_u64);
    let (found, bad_lines) = read(call(mine.into(), other.into()).to_string());
    assert!(found.is_empty() && bad_lines[0].message.contains("more digits"), "{bad_lines:?}");
    assert_eq!(verdict(call(mine.to_string().into(), other.to_string().into())), "optimal");
}

#[test]
fn a_field_of_format_2_is_heeded_in_format_1_where_it_can_mean_nothing_else() {
    let call = |missing| {
        json!({"format": 1, "agent": "a", "missing": missing, "state": {}, "plan": null,
               "goal": {"when": {"x": true}},
               "actions": [{"name": "A", "when": {"y": false}, "then": {"x": true}}]})
    };
    assert_eq!([verdict(call("unset")), verdict(call("keys"))], ["no_plan", "missed"]);
}
