//! Runs the commands that the manual shows.
//!
//! Each page gets a folder with a copy of `domains/`. A fenced block marked `file=NAME` is saved
//! there. In a `sh` block, each line that starts with `goapscope ` or `sh ` is run, and must exit
//! with 0 or as its closing `# exit N` says.
#![cfg(unix)]

use std::path::Path;
use std::time::Duration;
use std::{env, fs, thread};

use assert_cmd::Command;

use crate::Sandbox;
use crate::sandbox::{Ran, files_under};

/// Keeps our own exit code, which a pipe would lose. The program that reads it need not exist.
const PRELUDE: &str = "rm -f .code; goapscope() { command goapscope \"$@\"; echo $? > .code; }";

#[test]
fn every_command_in_the_manual_does_as_it_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = files_under(&root.join("docs"));
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root.join("README.md"));
    let outcomes: Vec<_> = thread::scope(|scope| {
        let workers = Vec::from_iter(pages.iter().map(|page| scope.spawn(|| follow(root, page))));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert!(outcomes.len() > 20, "only {} commands were found", outcomes.len());
    let failures = Vec::from_iter(outcomes.into_iter().filter_map(Result::err));
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn follow(root: &Path, page: &Path) -> Vec<Result<(), String>> {
    let (sandbox, mut outcomes) = (Sandbox::new(), Vec::new());
    for file in files_under(&root.join("domains")) {
        sandbox.write(file.strip_prefix(root).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
    }
    let text = fs::read_to_string(page).unwrap();
    let mut lines = text.lines();
    while let Some((indent, info)) = lines.find_map(|line| line.split_once("```")) {
        let inside = lines.by_ref().take_while(|line| line.trim() != "```");
        let block: String =
            inside.flat_map(|l| [l.strip_prefix(indent).unwrap_or(l), "\n"]).collect();
        if let Some(name) = info.split(' ').find_map(|word| word.strip_prefix("file=")) {
            sandbox.write(name, block);
        } else if info == "sh" {
            let block = block.replace("\\\n", " ");
            let commands = block.lines().filter(|line| is_headless(line));
            let place = |fault| format!("{}: {fault}", page.strip_prefix(root).unwrap().display());
            outcomes.extend(commands.map(|line| run(&sandbox, line).map_err(place)));
        }
    }
    outcomes
}

/// `goapscope` on its own opens the picker, which has no headless form.
fn is_headless(line: &str) -> bool {
    let arguments = line.strip_prefix("goapscope ").or(line.strip_prefix("sh "));
    arguments.is_some_and(|arguments| !arguments.trim_start().starts_with('#'))
}

fn run(sandbox: &Sandbox, line: &str) -> Result<(), String> {
    let mut folders = vec![Path::new(env!("CARGO_BIN_EXE_goapscope")).parent().unwrap().into()];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{PRELUDE}\n{line}")]).current_dir(sandbox.folder());
    shell.env("PATH", env::join_paths(folders).unwrap()).timeout(Duration::from_secs(300));
    let ran = Ran::from(shell.output().unwrap());
    let code = fs::read_to_string(sandbox.path(".code")).unwrap_or(ran.code.to_string());
    let expected = line.rsplit_once("# exit ").map_or("0", |(_, rest)| &rest[..1]);
    if code.trim() == expected {
        return Ok(());
    }
    Err(format!("`{line}` exits with {}, not {expected}\n{}", code.trim(), ran.stderr))
}
