mod chains;
mod floats;
mod following;
mod reading;
mod recording;
mod serialisers;

use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{BadLine, Event, JudgedCall, Lines, Watcher};
use crate::limits::Limits;

/// Everything in a whole capture.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<Arc<JudgedCall>>, Vec<BadLine>) {
    let (mut lines, mut watcher) = (Lines::default(), Watcher::new(Limits::default()));
    let mut events = Vec::new();
    // An odd size, which splits characters and line ends.
    bytes.as_ref().chunks(333).for_each(|chunk| lines.feed(chunk));
    lines.finish();
    lines.for_each(|line| watcher.take(line, &mut events));
    let (mut calls, mut bad_lines) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Call(call) => calls.push(call),
            Event::Bad(line) => bad_lines.push(line),
            Event::Restarted => unreachable!(),
        }
    }
    (calls, bad_lines)
}

#[track_caller]
fn calls(text: impl AsRef<[u8]>) -> Vec<Arc<JudgedCall>> {
    let (calls, bad_lines) = read(text);
    assert!(bad_lines.is_empty(), "{bad_lines:?}");
    calls
}

fn verdicts(calls: &[Arc<JudgedCall>]) -> Vec<(&'static str, Option<f64>)> {
    calls.iter().map(|it| (it.judgement.verdict.name(), it.judgement.cost())).collect()
}

/// The verdict on the only call.
#[track_caller]
fn verdict(line: impl ToString) -> &'static str {
    let [(verdict, _)] = verdicts(&calls(line.to_string()))[..] else { panic!("not one call") };
    verdict
}

/// A line on which a cat wants to eat, with some fields replaced. Null in `actions` leaves them out.
fn cat(changes: Json) -> String {
    let mut call = json!({
        "format": 1, "agent": "cat", "state": {},
        "goal": {"name": "Eat", "when": {"fed": true}},
        "actions": [
            {"name": "Hunt", "cost": 5, "then": {"fed": true}},
            {"name": "Beg", "then": {"bowl": {"+=": 1}}},
            {"name": "Eat", "when": {"bowl": {">=": 1}}, "then": {"fed": true}},
        ],
        "plan": ["Beg", "Eat"],
    });
    changes.as_object().unwrap().iter().for_each(|(key, value)| call[key] = value.clone());
    format!("{call}\n")
}
