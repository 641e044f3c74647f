//! Every command keeps both limits, on work that would otherwise go on practically for ever.

use std::fs::{self, File};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::Sandbox;
use crate::sandbox::Ran;

/// The commands whose work is too small to limit.
const EXEMPT: [&str; 6] = ["lesson", "list", "new", "completions", "man", "help"];

/// Each with its exit code at a limit. `audit` reports what it has checked, and `--anytime` its plan.
const RUNS: [(&str, i32); 19] = [
    ("solve counters.goap -H zero", 3),
    ("solve counters.goap -H zero -v", 3),
    ("solve counters.goap -H perfect", 3),
    ("solve huge.pddl", 3),
    ("solve shortcut.goap --anytime", 0),
    ("solve shortcut.goap --quick --why-not Finish", 3),
    ("compare counters.goap -H zero -H goal-count", 3),
    ("compare huge.pddl", 3),
    ("check huge.pddl", 3),
    ("validate huge.pddl --plan long.plan", 3),
    ("audit counters.goap -H zero --max-iterations 999999999999", 0),
    ("audit huge.pddl", 3),
    ("formula huge.pddl", 3),
    ("trace huge.pddl --working", 3),
    ("exercise --count 999 --nodes 20 -o sheets", 3),
    ("grade counters.goap --model counters.goap", 3),
    ("graph huge.pddl", 3),
    ("agent agent.goap --seed 1 --ticks 999999999999 --max-iterations 999999999999", 3),
    ("watch calls.jsonl --max-iterations 999999999999", 3),
];

/// What the program holds before it does anything, and what it can allocate between two polls.
const SLACK_MEGABYTES: usize = 8;

fn sandbox() -> Sandbox {
    let counters = "var a = 0\nvar b = 0\naction A { then a += 1 }\naction B { then b += 1 }\n";
    let shortcut = "var done = false\naction Pay { cost 1_000_000_000; then done }\n\
                    action Finish { when a * b == 0.5; then done }\ngoal done";
    let objects = String::from_iter((0..44).map(|n| format!("o{n} ")));
    let huge = format!(
        "(define (domain d) (:requirements :adl) (:predicates (p ?a ?b ?c ?d))
           (:action fill :parameters (?a ?b) :effect (forall (?c ?d) (p ?a ?b ?c ?d))))
         (define (problem p) (:domain d) (:objects {objects}) (:init) (:goal (p o1 o2 o3 o4)))"
    );
    let plan = (0..44 * 44).map(|n| format!("(fill o{} o{})\n", n / 44, n % 44));
    let trade = |name, x, y| json!({"name": name, "then": {"x": {"+=": x}, "y": {"+=": y}}});
    let call = json!({"agent": "a", "state": {}, "goal": {"when": {"x": 999, "y": 999}},
        "actions": [trade("A", 1, -1), trade("B", -1, 1), trade("C", -1, 0)], "plan": null});
    let sandbox = Sandbox::new();
    sandbox
        .write("counters.goap", format!("{counters}goal a * b == 0.5"))
        .write("shortcut.goap", format!("{counters}{shortcut}"))
        .write("agent.goap", format!("{counters}goal G {{ satisfaction a * b == 0.5 }}"))
        .write("huge.pddl", huge)
        .write("long.plan", String::from_iter(plan))
        .write("calls.jsonl", format!("{call}\n"));
    sandbox
}

/// Also gives the most megabytes that it was seen to hold. A child's `rusage` would count the
/// program's code, and the memory of the tests that started it.
fn measured(sandbox: &Sandbox, arguments: &str) -> (Ran, usize) {
    let [stdout, stderr] = ["out", "err"].map(|name| File::create(sandbox.path(name)).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_goapscope"));
    command.args(arguments.split(' ')).current_dir(sandbox.folder()).stdout(stdout).stderr(stderr);
    let (mut child, started, mut peak) = (command.spawn().unwrap(), Instant::now(), 0);
    while child.try_wait().unwrap().is_none() {
        // Until it has begun the program, the child shares our memory.
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let field =
            |name| status.lines().find_map(|it| it.strip_prefix(name)?.split_whitespace().next());
        let kilobytes = field("RssAnon:").filter(|_| field("Name:") == Some("goapscope"));
        peak = peak.max(kilobytes.map_or(0, |it| it.parse::<usize>().unwrap() >> 10));
        if started.elapsed() > Duration::from_secs(120) {
            child.kill().unwrap();
        }
        thread::sleep(Duration::from_millis(2));
    }
    let code = child.wait().unwrap().code().unwrap_or_else(|| panic!("`{arguments}` did not stop"));
    (Ran { code, stdout: sandbox.read("out"), stderr: sandbox.read("err") }, peak)
}

#[track_caller]
fn under_memory_limit(sandbox: &Sandbox, arguments: &str, megabytes: usize) -> Ran {
    let (ran, peak) = measured(sandbox, &format!("{arguments} --memory-limit {megabytes}"));
    assert!(peak <= megabytes + SLACK_MEGABYTES, "`{arguments}` took {peak} MB of {megabytes}");
    ran
}

/// The first word of each indented line under a heading of the help.
fn listed(help: &str, heading: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| line.trim() != heading).skip(1);
    let names = lines.take_while(|line| !line.is_empty()).filter_map(|line| {
        let name = line.strip_prefix("  ").filter(|rest| !rest.starts_with(' '));
        name.or(line.trim().strip_prefix("- "))?.split([' ', ':']).next().map(String::from)
    });
    names.collect()
}

#[test]
fn every_command_keeps_both_limits() {
    let sandbox = sandbox();
    let commands = listed(&sandbox.run("--help").stdout, "Commands:");
    assert!(commands.len() > EXEMPT.len(), "{commands:?}");
    for command in commands {
        let is_run = RUNS.iter().any(|(it, _)| it.split(' ').next() == Some(&command));
        assert!(is_run != EXEMPT.contains(&&*command), "give `{command}` a run, or exempt it");
    }
    let formats = listed(&sandbox.run("trace --help").stdout, "Possible values:");
    assert!(formats.contains(&"slides".into()), "{formats:?}");
    let trace = "trace counters.goap -H zero --max-iterations 999999999999 -o /dev/null --format";
    let traces = formats.iter().map(|format| (format!("{trace} {format}"), 3));
    for (arguments, code) in RUNS.map(|(it, code)| (it.into(), code)).into_iter().chain(traces) {
        let (timed, _) = measured(&sandbox, &format!("{arguments} --time-limit 0.2"));
        let sized = under_memory_limit(&sandbox, &arguments, 1);
        for (ran, words) in [(timed, "the time limit"), (sized, "the memory limit")] {
            // On a busy machine, time can run out before there is anything to report.
            let is_early = ran.code == 3 && words.contains("time");
            let has_words = ran.stdout.contains(words) || ran.stderr.contains(words);
            let is_audit = ran.stdout.contains("states checked") && ran.code == 0;
            assert!(
                (ran.code == code || is_early) && (has_words || is_audit),
                "{arguments}: {ran:?}"
            );
        }
    }
}

#[test]
fn the_task_and_each_later_phase_share_one_memory_limit() {
    let sandbox = sandbox();
    let wall = format!("{}\n", "%".repeat(101));
    let row = |left, right| format!("%{left:49}%{right:49}%\n");
    let rows = [row("P", ""), row("", "").repeat(97), row("", ".")].concat();
    sandbox.write("cut.lay", format!("{wall}{rows}{wall}"));
    under_memory_limit(&sandbox, "solve cut.lay", 32).exits(1).prints("There is no plan");
    under_memory_limit(&sandbox, "compare cut.lay -H zero -H manhattan", 32).prints("zero");
}

#[test]
fn a_call_too_large_to_read_is_a_limit_and_no_later_call_is_misjudged() {
    let step = |n: usize| json!({"name": n, "when": {n.to_string(): true}, "then": {"done": true}});
    let call = |agent, actions: Option<Vec<_>>, plan| {
        let call = json!({"agent": agent, "state": {"0": true, "1": true}, "actions": actions,
            "goal": {"when": {"done": true}}, "plan": [plan]});
        format!("{call}\n")
    };
    let (few, many) = (Some(vec![step(0)]), Some((0..30_000).map(step).collect()));
    let lines = [
        call("a", few.clone(), 0),
        call("a", many, 1),
        call("a", None, 1),
        call("b", few.clone(), 0),
        call("a", few, 0),
        call("a", None, 0),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("calls.jsonl", lines.concat());
    let report = under_memory_limit(&sandbox, "watch calls.jsonl --json", 10).exits(3).json();
    assert_eq!([&report["total"]["calls"], &report["total"]["optimal"]], [4, 4]);
    for (diagnostic, line) in [(0, 2), (1, 3)] {
        let diagnostic = &report["diagnostics"][diagnostic];
        assert!(diagnostic["line"] == line && diagnostic.to_string().contains("limit of 10 MB"));
    }
    under_memory_limit(&sandbox, "watch calls.jsonl --save 2", 10).exits(3).complains("10 MB");
}
