//! A file that changes while it is read, and the bounds on memory.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde_json::json;

use super::{calls, cat};
use crate::limits::Limits;
use crate::watch::{Event, Follower, History};

fn news(follower: &mut Follower) -> String {
    let mut events = Vec::new();
    while follower.advance(&mut events).unwrap() {}
    let word = |event: &Event| match event {
        Event::Call(it) => format!("{}:{}", it.call.line, it.call.agent),
        Event::Bad(it) => format!("{}:{}", it.line, it.severity()),
        Event::Restarted => "restart".into(),
    };
    Vec::from_iter(events.iter().map(word)).join(" ")
}

fn append(path: &Path, text: &str) {
    File::options()
        .create(true)
        .append(true)
        .open(path)
        .unwrap()
        .write_all(text.as_bytes())
        .unwrap();
}

fn of(agent: &str) -> String {
    cat(json!({"agent": agent}))
}

#[test]
fn a_line_is_judged_once_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, line) = (folder.path().join("calls"), of("a"));
    let follower = &mut Follower::new(path.clone(), Limits::default());
    assert_eq!(news(follower), "");
    append(&path, &line[..60]);
    assert_eq!((news(follower), follower.unfinished_line()), ("".into(), Some(1)));
    append(&path, line[60..].trim_end());
    assert_eq!(news(follower), "1:a");
    append(&path, "\r");
    assert_eq!(news(follower), "");
    append(&path, &format!("\n{}", of("b")));
    assert_eq!((news(follower), follower.unfinished_line()), ("2:b".into(), None));
}

#[test]
fn a_truncated_or_rewritten_file_is_read_afresh_with_the_actions_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("calls");
    let follower = &mut Follower::new(path.clone(), Limits::default());
    append(&path, &(of("a") + &of("b") + "{\"for"));
    assert_eq!(news(follower), "1:a 2:b");
    fs::write(&path, cat(json!({"agent": "b", "actions": null}))).unwrap();
    assert_eq!(news(follower), "3:warning restart 1:b");
    // It has grown past the old end before anyone looks.
    fs::write(&path, of("c") + &of("d")).unwrap();
    assert_eq!(news(follower), "restart 1:c 2:d");
    // The game goes on writing where it had got to.
    fs::write(&path, "\0".repeat(2 * of("c").len()) + &of("e")).unwrap();
    assert_eq!(news(follower), "restart 1:e");
}

#[test]
fn a_file_that_is_renamed_away_is_read_to_its_end() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("calls");
    let follower = &mut Follower::new(path.clone(), Limits::default());
    append(&path, &of("a"));
    assert_eq!(news(follower), "1:a");
    append(&path, &of("b"));
    fs::rename(&path, folder.path().join("old")).unwrap();
    append(&path, &of("c"));
    assert_eq!(news(follower), "2:b restart 1:c");
    fs::remove_file(&path).unwrap();
    assert_eq!(news(follower), "");
    append(&path, &of("d"));
    assert_eq!(news(follower), "restart 1:d");
}

#[test]
fn the_history_forgets_old_calls_and_the_wrong_ones_last() {
    let [wrong, right] = [json!(["Hunt"]), json!(["Beg", "Eat"])]
        .map(|it| calls(cat(json!({"plan": it}))).remove(0));
    let mut history = History::within(100 * right.call.bytes);
    for place in 0..5000 {
        history.add(Event::Call(if place % 1000 == 3 { wrong.clone() } else { right.clone() }));
        assert!(history.calls.len() <= 105);
    }
    let places = Vec::from_iter(history.calls.iter().map(|it| it.0));
    assert!(places.starts_with(&[3, 1003, 2003, 3003, 4003]), "{places:?}");
    assert!(places.ends_with(&Vec::from_iter(4950..5000)));
    assert_eq!((history.tallies.total.calls(), history.tallies.total.wrong()), (5000, 5));
}
