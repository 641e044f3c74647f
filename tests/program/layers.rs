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
    for folder in ["platform", "shell", "widgets", "popups", "session", "picture"] {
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

/// So that another host, such as a browser, has only these two to replace.
#[test]
fn only_the_platform_and_the_terminal_touch_the_machine() {
    let terminal_only = ["crossterm", "signal_hook", "libc::", "process::", "stdout", "stderr"];
    let platform_only = [
        "thread::",
        "::thread",
        "worker()",
        "fs::",
        "::fs",
        "env::",
        "File::",
        "tempfile",
        "_time::",
        "SystemTime",
        "source::save",
        ".exists()",
        ".is_dir()",
        ".is_file()",
        ".canonicalize()",
        ".metadata()",
        ".read_dir()",
    ];
    for file in [files_under(&source("tui")), files_under(&source("export"))].concat() {
        let name = file.strip_prefix(source("")).unwrap();
        if name.to_string_lossy().contains("test") || name == "tui/terminal.rs" {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.split("mod tests {").next().unwrap().lines();
        for line in lines.filter(|line| !line.trim_start().starts_with("//")) {
            let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
            let needs_platform = has(&platform_only) || (has(&["std::time"]) && has(&["Instant"]));
            let is_barred =
                has(&terminal_only) || (needs_platform && !name.starts_with("tui/platform"));
            assert!(!is_barred, "{}: {line}", name.display());
        }
    }
}

/// `std::time::Instant::now` compiles for a browser, and then panics there.
#[test]
fn the_clock_comes_from_web_time() {
    for file in files_under(&source("")) {
        let text = fs::read_to_string(&file).unwrap();
        let mut paths = text.lines().filter_map(|line| Some(line.split_once("std::time::")?.1));
        assert!(!paths.any(|path| path.contains("Instant")), "{}", file.display());
    }
}
