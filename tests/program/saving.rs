//! Every way of saving has the same guards.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::Sandbox;
use crate::interface::{PROGRAM, open, signal};
use crate::sandbox::files_under;
use crate::terminal::{END, Terminal};

const TASK: &str = "w.goap --state s.json";
const FILES: [(&str, &str); 4] = [
    ("w.goap", "pddl \"d.pddl\", \"p.pddl\"\n"),
    ("d.pddl", "(define (domain d) (:predicates (lit)) (:action light :effect (lit)))"),
    ("p.pddl", "(define (problem p) (:domain d) (:init) (:goal (lit)))"),
    ("s.json", "{}"),
];

/// A task of four files, and several names for each.
fn task() -> (Sandbox, Vec<String>) {
    let (sandbox, mut names) = (Sandbox::new(), Vec::new());
    fs::create_dir(sandbox.path("sub")).unwrap();
    for (name, text) in FILES {
        sandbox.write(name, text);
        symlink(name, sandbox.path(&format!("soft-{name}"))).unwrap();
        fs::hard_link(sandbox.path(name), sandbox.path(&format!("hard-{name}"))).unwrap();
        names.extend(["", "soft-", "hard-", "sub/../"].map(|prefix| format!("{prefix}{name}")));
    }
    (sandbox, names)
}

fn explore(sandbox: &Sandbox, command: &str) -> Terminal {
    open(sandbox, &Vec::from_iter(command.split_whitespace().chain(TASK.split(' '))))
}

/// Gives each name to the open prompt, and insists.
fn insist_on_each(terminal: &mut Terminal, names: &[String]) {
    terminal.shows("The file to write");
    for name in names {
        terminal.send(&format!("\x15{name}\r\r")).shows(&format!("`{name}`: the task is read"));
    }
}

fn assert_intact(sandbox: &Sandbox) {
    FILES.iter().for_each(|(name, text)| assert_eq!(sandbox.read(name), *text));
}

#[test]
fn no_command_writes_over_a_file_of_the_task() {
    let (sandbox, names) = task();
    for name in &names {
        for command in ["solve --plan-file", "trace -o"] {
            sandbox.run(&format!("{command} {name} {TASK}")).exits(2).complains("task is read");
        }
    }
    sandbox.run("new soft-w.goap").exits(2).complains("already exists");
    sandbox.run("solve d.pddl p.pddl --plan-file hard-p.pddl").exits(2).complains("task is read");
    sandbox.run("new a --from adventurer").exits(0);
    for name in ["a.goap", "s.json", "soft-s.json", "hard-s.json"] {
        let ran = sandbox.run(&format!("agent a.goap --state s.json --learned {name}"));
        ran.exits(2).complains("task is read");
    }
    assert_intact(&sandbox);
}

#[test]
fn no_key_writes_over_a_file_of_the_task() {
    let (sandbox, names) = task();
    let ways = [
        ("", "", "Iteration 0", "S"),
        ("", "", "Iteration 0", "x\r"),
        ("", "A", "x export", "x"),
        ("", "m", "l load", "x"),
        ("compare", END, "cost 1", "x\r"),
    ];
    for (command, keys, ready, save) in ways {
        let mut terminal = explore(&sandbox, command);
        insist_on_each(terminal.shows("q quit").send(keys).shows(ready).send(save), &names);
    }
    assert_intact(&sandbox);
}

#[test]
fn the_files_are_guarded_while_one_is_broken_and_after_a_reload() {
    for (name, text) in FILES {
        let (sandbox, names) = task();
        let mut terminal = explore(sandbox.write(name, format!("{text})")), "");
        insist_on_each(terminal.shows("cannot be opened").send("S"), &names);
    }
    let (sandbox, _) = task();
    let mut terminal = explore(&sandbox, "");
    terminal.shows("Iteration 0");
    sandbox.write("other.pddl", FILES[2].1).write("w.goap", "pddl \"d.pddl\", \"other.pddl\"\n");
    insist_on_each(terminal.shows("Reloaded").send("S"), &["other.pddl".into(), "w.goap".into()]);
}

#[test]
fn a_link_is_followed_and_a_refusal_says_why() {
    let sandbox = Sandbox::new();
    sandbox.write("locked", "old").write("private", "old");
    for (name, mode) in [("locked", 0o444), ("private", 0o600)] {
        fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    for (link, target) in [("link", "private"), ("dangling", "fresh"), ("loop", "loop")] {
        symlink(target, sandbox.path(link)).unwrap();
    }
    let solve = |name| sandbox.run(&format!("solve stairs.goap --plan-file {name}"));
    for (link, target) in [("link", "private"), ("dangling", "fresh")] {
        solve(link).exits(0);
        assert!(sandbox.path(link).is_symlink() && sandbox.read(target).contains("; cost = 4"));
    }
    assert_eq!(fs::metadata(sandbox.path("private")).unwrap().permissions().mode() & 0o777, 0o600);
    solve("locked").exits(2).complains("it is read-only");
    solve("loop").exits(2).complains("form a loop");
    solve("nowhere/plan").exits(2).complains("its folder does not exist");
    solve("nowhere/").exits(2).complains("it is a folder");
    assert_eq!(sandbox.read("locked"), "old");
}

#[test]
fn an_interrupted_save_leaves_nothing_behind() {
    for name in ["INT", "TERM", "KILL"] {
        let sandbox = Sandbox::new();
        let arguments = ["trace", "endless.goap", "-H", "zero", "-o", "out"];
        let mut terminal = open(sandbox.write("out", "old"), &arguments);
        signal(terminal.shows("tracing"), name);
        terminal.finish();
        assert_eq!((files_under(sandbox.folder()).len(), &*sandbox.read("out")), (3, "old"));
    }
}

#[test]
fn a_learned_file_serves_one_run_at_a_time_and_a_killed_run_frees_it() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("sub")).unwrap();
    symlink("it.json", sandbox.path("link")).unwrap();
    let second = |name| sandbox.run(&format!("agent adventurer --ticks 30 --learned {name}"));
    let refuses_all = || {
        for name in ["it.json", "sub/../it.json", "link"] {
            assert_eq!(second(name).exits(2).complains("in use by another run").stdout, "");
        }
        let mut on_screen = open(&sandbox, &["agent", "adventurer", "--learned", "link"]);
        assert_eq!(on_screen.shows("in use by another run").finish(), 2);
    };

    let mut first = open(&sandbox, &["agent", "adventurer", "--learned", "it.json"]);
    first.shows("q quit");
    refuses_all();
    assert!(!sandbox.path("it.json").exists());
    second("other.json").exits(0);
    signal(&first, "KILL");
    first.finish();
    second("it.json").exits(0);

    // The lock outlasts the saves, each of which replaces the file.
    let (before, forever) = (sandbox.read("it.json"), "agent adventurer --ticks 999999999999");
    let mut first = Command::new(PROGRAM);
    first.args(forever.split(' ')).args(["--learned", "link", "--time-limit", "120"]);
    let mut first = first.current_dir(sandbox.folder()).stdout(Stdio::null()).spawn().unwrap();
    while sandbox.read("it.json") == before {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    refuses_all();
    first.kill().unwrap();
    first.wait().unwrap();
    second("link").exits(0);
    assert!(files_under(sandbox.folder()).iter().all(|it| !it.to_string_lossy().ends_with("lock")));
}
