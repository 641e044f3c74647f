//! The learned file.

use std::fs;
use std::path::Path;

use super::{ADVENTURER, compiled, in_a_quiet_world};
use crate::agent::learned_file::{load, save};
use crate::agent::world::Simulation;

const SAMPLE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/formats/learned-1/adventurer.json");

#[test]
fn corrections_survive_an_invalidation_and_a_restart() {
    let mut agent = Simulation::new(compiled(ADVENTURER), 1);
    agent.ticks(500);
    let is_fighting = |_| !agent.ticks(1).is_empty() && agent.believed("engaged") == 1.0;
    assert!((0..200).any(is_fighting));
    let pull = agent.estimate("pull", 8.0);
    assert!((4.0..4.6).contains(&pull), "{pull}");
    assert_eq!(agent.set("threats = 1").decisions()[0], "emergency_flee");
    assert_eq!(agent.estimate("pull", 8.0), pull);

    let folder = tempfile::tempdir().unwrap();
    let (path, task) = (folder.path().join("learned.json"), agent.mind.compiled.task.clone());
    save(&path, &task, &agent.mind.knowledge).unwrap();
    let mut reborn = in_a_quiet_world(ADVENTURER);
    reborn.mind.knowledge = load(&path, &task).unwrap();
    assert_eq!(reborn.mind.knowledge, agent.mind.knowledge);
    reborn.set("hp = 1, mana = 1").ticks(1);
    assert_eq!(reborn.mind.active_plan.unwrap().steps[1].1, pull);
}

#[test]
fn a_file_in_format_1_opens_and_saves_as_it_was() {
    let mut agent = in_a_quiet_world(ADVENTURER);
    let task = agent.mind.compiled.task.clone();
    agent.mind.knowledge = load(Path::new(SAMPLE), &task).unwrap();
    assert_eq!([agent.estimate("pull", 8.0), agent.estimate("defeat", 25.0)], [4.25, 15.9]);
    assert!((agent.mind.knowledge.sigmas(&task)[0] - 0.05).abs() < 1e-9);

    let copy = tempfile::NamedTempFile::new().unwrap();
    save(copy.path(), &task, &agent.mind.knowledge).unwrap();
    assert_eq!(load(copy.path(), &task).unwrap(), agent.mind.knowledge);
    assert!(fs::read_to_string(copy.path()).unwrap().contains("an_action_since_removed"));
}

#[test]
fn a_file_that_cannot_be_used_says_why() {
    let (task, sample) = (compiled(ADVENTURER).task.clone(), fs::read_to_string(SAMPLE).unwrap());
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, complaint) in [
        (String::new(), "is damaged"),
        ("[1, 2]".into(), "is damaged"),
        ("é".into(), "is damaged"),
        (sample[..sample.len() / 2].into(), "is damaged"),
        (sample.replace("-3.75", "1e300"), "`pull` are impossible"),
        (sample.replace("0.005", "-1"), "`hp` are impossible"),
        (sample.replace("\"ema\"", "\"mea\""), "unknown field `mea`"),
        (r#"{"format": 2, "all": "new"}"#.into(), "from a newer version"),
        (sample.replace("The adventurer", "The hero"), "another scenario"),
    ] {
        fs::write(&file, &text).unwrap();
        let error = load(file.path(), &task).unwrap_err();
        assert!(error.diagnostics[0].message.contains(complaint), "{text}: {error}");
    }
}
