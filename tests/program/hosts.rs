//! What would compile for the page, and then fail there.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::files_under;

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(path)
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
    for file in files_under(&source("tui")) {
        let name = file.strip_prefix(source("")).unwrap();
        if name.to_string_lossy().contains("test") || name == "tui/terminal.rs" {
            continue;
        }
        let text = fs::read_to_string(&file).unwrap();
        let lines = text.lines();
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
    for file in [source(""), source("../crates")].iter().flat_map(|it| files_under(it)) {
        let text = fs::read_to_string(&file).unwrap();
        let mut paths = text.lines().filter_map(|line| Some(line.split_once("std::time::")?.1));
        assert!(!paths.any(|path| path.contains("Instant")), "{}", file.display());
    }
}
