//! Imports point one way: a stage uses only those that `src/lib.rs` declares before it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::files_under;

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
}

/// Tests may build their input with any stage, so they are left out.
fn assert_no_imports(module: &str, parent: &str, modules: &[&str]) {
    let folder = source(module);
    let files =
        if folder.is_dir() { files_under(&folder) } else { vec![folder.with_extension("rs")] };
    for file in files {
        let name = file.strip_prefix(source("")).unwrap().to_string_lossy();
        if name.contains("tests") || !name.ends_with(".rs") {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        for path in text.split("mod tests {").next().unwrap().split(parent).skip(1) {
            let group = path.strip_prefix('{').and_then(|rest| rest.split('}').next());
            for import in group.map_or(vec![path], |group| group.split(',').collect()) {
                let first = import.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next();
                let first = first.unwrap();
                assert!(!modules.contains(&first), "{} imports from `{first}`", file.display());
            }
        }
    }
}

#[test]
fn no_stage_imports_from_a_later_one() {
    let library = fs::read_to_string(source("lib.rs")).unwrap();
    let declared = library.lines().map(|line| line.trim_start_matches("pub "));
    let modules = declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let stages: Vec<_> = modules.filter(|&module| module != "testing").collect();
    assert!(stages.len() > 10);
    for (position, stage) in stages.iter().enumerate() {
        assert_no_imports(stage, "crate::", &stages[position + 1..]);
    }
}

#[test]
fn what_the_views_stand_on_imports_none_of_them() {
    for folder in ["shell", "widgets", "popups", "session", "picture"] {
        assert_no_imports(&format!("tui/{folder}"), "crate::tui::", &["views"]);
    }
}

#[test]
fn the_parts_of_each_parser_import_one_way() {
    let goap = ["errors", "syntax", "names", "lower", "amend", "reader", "statements", "passes"];
    let pddl = ["sink", "syntax", "unsupported", "outline", "lower"];
    for (stage, parts) in [("goap", &goap[..]), ("pddl", &pddl)] {
        for (position, part) in parts.iter().enumerate() {
            for parent in ["super::", &format!("crate::{stage}::")] {
                assert_no_imports(&format!("{stage}/{part}"), parent, &parts[position + 1..]);
            }
        }
    }
}
