use std::sync::Arc;

use serde_json::Value;

use super::*;
use crate::limits::Limits;
use crate::model::Task;
use crate::testing;

fn traced(task: &Arc<Task>, config: &str, format: TraceFormat) -> (String, Run) {
    let mut tracer = Tracer::new(testing::start(&testing::ground_task(task), config));
    let (Writer::Events(mut sink), mut out) = (format.writer(), Vec::new()) else { unreachable!() };
    tracer.write(&mut *sink, &Limits::default(), &mut out).unwrap();
    (String::from_utf8(out).unwrap(), tracer.run)
}

#[test]
fn every_variant_is_traced_as_the_engine_counts_it() {
    let variants = ["hadd", "hmax:ties=lifo", "hff:duplicates=pop", "hff:greedy", "zero:dfs"];
    for (text, task, _) in testing::explored_tasks(testing::seeds(6)) {
        for config in variants {
            let mut plain = testing::start(&testing::ground_task(&task), config);
            testing::solve(&mut plain);
            let (lines, run) = traced(&task, config, TraceFormat::Jsonl);
            assert_eq!(run.search.counters(), plain.search.counters(), "{text}");
            let events =
                Vec::from_iter(lines.lines().map(|l| serde_json::from_str::<Value>(l).unwrap()));
            let count = |word: &str| events.iter().filter(|e| e["event"] == word).count() as u64;
            assert_eq!(count("expand"), run.search.counters().expanded);
            assert_eq!(
                count("expand") + count("skip") + count("goal"),
                run.search.counters().iterations
            );
        }
    }
}

#[test]
fn posthoc_meets_each_parent_before_its_children() {
    let (text, _) = traced(&testing::built_in("roads"), "inconsistent", TraceFormat::Posthoc);
    let trace: Value = serde_json::from_str(&text).unwrap();
    let events = trace["events"].as_array().unwrap();
    assert_eq!([&events[0]["type"], &events[events.len() - 1]["type"]], ["source", "end"]);
    for (place, event) in events.iter().enumerate().filter(|(_, event)| !event["pId"].is_null()) {
        assert!(events[..place].iter().any(|earlier| earlier["id"] == event["pId"]));
    }
}

#[test]
fn posthoc_draws_each_node_in_a_place_of_its_own_with_its_name() {
    let (text, _) = traced(&testing::built_in("roads"), "inconsistent", TraceFormat::Posthoc);
    let trace: Value = serde_json::from_str(&text).unwrap();
    let events = trace["events"].as_array().unwrap();
    assert_eq!([&events[2]["id"], &events[2]["pId"]], ["#1 Birch", "#0 Ash"]);
    for (a, b) in events.iter().flat_map(|a| events.iter().map(move |b| (a, b))) {
        assert_eq!(a["id"] == b["id"], a["depth"] == b["depth"] && a["row"] == b["row"]);
        assert!(a["pId"] != b["id"] || a["parentRow"] == b["row"]);
    }
    let picture = trace["views"]["main"].to_string();
    let read =
        picture.split("$.").skip(1).flat_map(|it| it.split(|c: char| !c.is_alphabetic()).next());
    assert!(picture.contains("label") && read.into_iter().all(|it| !events[2][it].is_null()));
}

#[test]
fn names_stay_text_in_every_format() {
    let mut task = Arc::unwrap_or_clone(testing::built_in("roads"));
    let birch = task.objects.iter_mut().find(|object| object.name == "Birch").unwrap();
    birch.name = "=\"<b>|&lt;\\\x1b[2J\u{9b}".into();
    let task = Arc::new(task);
    for format in [TraceFormat::Jsonl, TraceFormat::Posthoc, TraceFormat::Dot, TraceFormat::Csv] {
        let (text, _) = traced(&task, "domain", format);
        assert!(!text.contains(['\x1b', '\u{9b}']), "{format:?}");
        let expected = match format {
            TraceFormat::Jsonl | TraceFormat::Posthoc => {
                r#""state":"=\"<b>|&lt;\\\u001b[2J\u009b""#
            }
            TraceFormat::Dot => r#"label = "=\"<b>|&amp;lt;\\�[2J�\l"#,
            _ => r#","'=""<b>|&lt;\�[2J�""#,
        };
        assert!(text.contains(expected), "{format:?}:\n{text}");
    }
}
