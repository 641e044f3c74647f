//! Stored files keep their meaning, however they were saved.

use std::path::{Path, PathBuf};

use super::{mistakes, outcome};
use crate::goap::statements::STATEMENTS;
use crate::load::{Request, load};
use crate::testing;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/scenario-1").join(name)
}

fn outcome_of(path: PathBuf) -> String {
    outcome(load(&Request::Files(vec![path])).unwrap_or_else(|error| panic!("{error}")))
}

#[test]
fn the_frozen_samples_keep_their_plans() {
    let expected = [
        (
            "core.goap",
            "Load@Depot Drive(market) Hand-over(1) Drive(if) Hand-over(2) Refuel Drive(market) \
            Drive(depot) = 13 | 16 | Glad | 6 | 1 000",
        ),
        ("graph.goap", "Go(S, A) Go(A, G) = 4.5 | 0"),
        ("grid.goap", "Step(a2) Step(b2) Step(b3) Step(c3) = 4 | 33"),
        ("wrapper.goap", "(walk hall study) (walk study attic) = 2 | 14"),
    ];
    for (name, plan) in expected {
        assert_eq!(outcome_of(frozen(name)), plan, "{name}");
    }
}

#[test]
fn each_format_keeps_the_meaning_of_its_searches() {
    let searches = |path: &str| {
        let task = load(&Request::Files(vec![frozen(path)])).unwrap();
        let task = testing::ground_task(&task.into());
        let labels =
            [""].into_iter().chain(task.task().presentation.configs.iter().map(|it| &**it));
        let runs = labels.map(|label| testing::start(&task, label));
        Vec::from_iter(
            runs.map(|it| format!("{} {}", it.config.full_label(), it.search.initial_h())),
        )
    };
    let first = [
        "zero:bfs 0",
        "builtin.gap 3",
        "max(builtin.gap, lmcut):ties=lifo 3",
        "hff:lazy:preferred:alternate 3",
        "2 * gap 6",
    ];
    assert_eq!(searches("names.goap"), first);
    let second = ["gap 3", "gap 3", "builtin.gap 6", "max(gap, builtin.gap):ties=lifo 6"];
    assert_eq!(searches("../scenario-2/names.goap"), second);
}

#[test]
fn every_statement_is_in_a_frozen_sample() {
    let files =
        ["", "../scenario-2"].into_iter().flat_map(|it| std::fs::read_dir(frozen(it)).unwrap());
    let texts: String =
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    for keyword in STATEMENTS.iter().map(|statement| statement.keyword) {
        let is_used = texts.lines().any(|line| line.split(' ').next() == Some(keyword));
        assert!(is_used, "add a file that uses `{keyword}` to tests/formats/scenario-2");
    }
}

#[test]
fn the_frozen_terrain_keeps_its_path() {
    let task =
        crate::load::load(&crate::load::Request::Files(vec![frozen("../scenario-2/terrain.goap")]));
    let ground = crate::testing::ground_task(&std::sync::Arc::new(task.unwrap()));
    let cost = crate::testing::solve(&mut crate::testing::start(&ground, "zero")).unwrap();
    assert!((cost - 7.0 - 2f64.sqrt()).abs() < 1e-6, "{cost}");
}

#[test]
fn a_later_format_is_refused_whatever_its_syntax() {
    let error = mistakes("# From the future\n\nFORMAT 3 # new\nvar x := [1 ^ 2");
    let messages: Vec<_> = error.diagnostics.iter().map(|d| &d.message[..]).collect();
    assert_eq!(messages, ["this scenario is in format 3, from a later release"]);
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean = std::fs::read_to_string(frozen("core.goap")).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    let variants: [Vec<u8>; 10] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{feff}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"# caf\xe9 in Latin-1\n", clean.as_bytes()].concat(),
        clean.replace("  ", "\t").replace(" = ", "\u{a0}=\t").into(),
        clean.replace('\n', " \n\n").into(),
        clean.trim_end().into(),
        clean.to_uppercase().into(),
    ];
    let (folder, expected) = (tempfile::tempdir().unwrap(), outcome_of(frozen("core.goap")));
    let path = folder.path().join("my scénario.GOAP");
    for (number, bytes) in variants.iter().enumerate() {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(
            outcome_of(path.clone()).to_lowercase(),
            expected.to_lowercase(),
            "variant {number}"
        );
    }
}
