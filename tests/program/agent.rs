//! `agent`, headless.

use std::collections::{BTreeSet, HashMap};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::Sandbox;

fn events(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    let ran = sandbox.run(&format!("agent {arguments}")).exits(0);
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn without_clock_readings(mut events: Vec<Value>) -> Vec<Value> {
    for event in &mut events {
        event
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["ts", "plan_ms", "session_id"].contains(&&key[..]));
    }
    events
}

#[test]
fn the_adventurer_reports_all_four_events_and_its_estimates_settle() {
    let events = events(&Sandbox::new(), "adventurer --ticks 2000 --seed 1");
    assert_eq!((&events[0]["event"], &events[0]["goal"]), (&"goap_plan".into(), &"SURVIVE".into()));

    let shape = |event: &Value| {
        let keys: Vec<_> = event.as_object().unwrap().keys().map(String::as_str).collect();
        keys.join(" ").replace("event", event["event"].as_str().unwrap())
    };
    let wanted = [
        "goap_plan goal steps cost satisfaction plan_ms",
        "goap_step step estimated_s actual_s error_s",
        "goap_invalidate goal step steps_total reason",
        "goap_complete goal steps_total steps_executed",
    ];
    let wanted = wanted.map(|own| format!("{own} ts elapsed session_id level logger msg"));
    assert_eq!(events.iter().map(shape).collect::<BTreeSet<_>>(), wanted.into());

    let estimate = |event: &'_ Value| {
        Some((event["step"].as_str()?.to_owned(), event["estimated_s"].as_f64()?))
    };
    let last: HashMap<_, _> = events.iter().filter_map(estimate).collect();
    for (step, truth) in
        [("rest", 19.1), ("acquire", 4.7), ("pull", 4.2), ("defeat", 15.9), ("wander", 21.8)]
    {
        assert!((last[step] / truth - 1.0).abs() < 0.15, "{step}: {}", last[step]);
    }
}

#[test]
fn the_same_seed_gives_the_same_run() {
    let sandbox = Sandbox::new();
    for scenario in ["adventurer", "hero"] {
        let run = |seed| {
            without_clock_readings(events(
                &sandbox,
                &format!("{scenario} --ticks 500 --seed {seed}"),
            ))
        };
        assert_eq!(run(3), run(3));
        assert_ne!(run(3), run(4));
    }
    assert_eq!(
        std::fs::read_dir(sandbox.folder()).unwrap().count(),
        2,
        "nothing is written unasked"
    );
}

#[test]
fn a_second_run_starts_from_what_the_first_learned() {
    let sandbox = Sandbox::new();
    let first_pull = || {
        let events = events(&sandbox, "adventurer --ticks 500 --seed 1 --learned it.json");
        events.iter().find(|event| event["step"] == "pull").unwrap()["estimated_s"]
            .as_f64()
            .unwrap()
    };
    assert_eq!(first_pull(), 8.0);
    assert!(first_pull() < 4.6);
}

#[test]
fn a_learned_file_that_does_not_fit_is_left_untouched() {
    let sandbox = Sandbox::new();
    events(&sandbox, "adventurer --ticks 50 --learned other.json");
    sandbox.write("cut.json", "{\"format\": 1, \"scen").write("new.json", "{\"format\": 9}");
    for (file, complaint) in
        [("other.json", "another scenario"), ("cut.json", "damaged"), ("new.json", "newer version")]
    {
        let before = sandbox.read(file);
        let ran =
            sandbox.run(&format!("agent hero --learned {file}")).exits(2).complains(complaint);
        assert_eq!((ran.stdout, sandbox.read(file)), (String::new(), before));
    }
    sandbox.run("agent hero --learned nowhere/it.json").exits(2).complains("folder does not exist");
}

#[test]
fn an_agent_is_checked_against_every_state_that_its_world_might_bring() {
    for scenario in ["adventurer", "hero"] {
        Sandbox::new().run(&format!("check {scenario}")).exits(0).prints("no warnings");
    }
}

#[test]
fn the_flags_of_a_search_apply_to_every_planning_call() {
    let sandbox = Sandbox::new();
    assert!(events(&sandbox, "hero --ticks 5 --set apples=1").is_empty());
    for heuristic in ["zero", "lmcut", "hff:greedy"] {
        assert_eq!(
            events(&sandbox, &format!("adventurer --ticks 1 -H {heuristic}"))[0]["goal"],
            "SURVIVE"
        );
    }
    sandbox
        .run("agent adventurer --ticks 9 --max-iterations 2")
        .exits(0)
        .prints("limit of 2 iterations");
    sandbox.run("agent adventurer --ticks 9999999999 --time-limit 0.1").exits(3);
    sandbox.run("agent hero --backward").exits(2).complains("not go with an agent");
    sandbox.run("agent hero --goal Fed").exits(2).complains("its own goals");
    sandbox.run("agent soldier").exits(2).complains("not an agent");
}

#[test]
fn a_reader_that_leaves_ends_the_run_quietly_and_what_was_learned_is_kept() {
    let sandbox = Sandbox::new();
    let mut agent = Command::new(env!("CARGO_BIN_EXE_goapscope"))
        .args("agent adventurer --ticks 9999999999 --time-limit 60 --learned it.json".split(' '))
        .current_dir(sandbox.folder())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(BufReader::new(agent.stdout.take().unwrap()).lines().take(9).count(), 9);
    assert_eq!(agent.wait().unwrap().code(), Some(0));
    assert!(sandbox.read("it.json").contains("acquire"));
}

#[test]
fn a_headless_run_ends_with_a_summary() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "farm.goap",
        "var t = 0\nvar gate = true\nvar field = false\nvar sown = false\nvar gold = false
         goal Sown { satisfaction sown }\ngoal Rich { satisfaction gold; insistence 0.1 }
         goal Calm { satisfaction t >= 0 }
         action Walk { cost 4; then field }\naction Sow { cost 2; when field and gate; then sown }
         action Climb { cost 7; then sown }\naction Sing { then t = 0 }
         event clock { then t += 1 }\nevent shut { when t == 2; then not gate }",
    );
    sandbox.write(
        "fed.goap",
        "var fed = false\ngoal Fed { satisfaction fed }\naction Eat { then fed }",
    );
    let content = sandbox.run("agent fed.goap --ticks 9 --seed 1").exits(0);
    assert!(content.stderr.contains("Fed 1 s, nothing wanted 8 s."), "{}", content.stderr);
    let ran = sandbox.run("agent farm.goap --ticks 12 --seed 1").exits(0);
    let summary = "In 12 ticks: Sown 9 s, no plan 3 s.
Plans dropped: 1 by precondition_failed (\"Sown dropped: Sow needs gate\").
Never planned: Rich has no plan; Calm was always met.
Never used: Sow, Sing.
";
    assert_eq!(ran.stderr.replace('\r', ""), summary);
}

#[test]
fn a_satisfaction_on_another_scale_is_warned_of_and_solve_names_its_goal() {
    let sandbox = Sandbox::new();
    let scenario = |satisfaction: &str| {
        let rest =
            "goal Spent: hp == 0\naction Heal { then hp += 50 }\naction Work { then hp -= 20 }";
        sandbox.write(
            "hp.goap",
            format!("var hp = 20 in 0..100\ngoal Well {{ satisfaction {satisfaction} }}\n{rest}"),
        );
        sandbox.run("check hp.goap --json").json()["diagnostics"].to_string()
    };
    for (satisfaction, is_off) in
        [("hp", true), ("1 - hp", true), ("hp / 50", false), ("hp / 100", false)]
    {
        assert_eq!(scenario(satisfaction).contains("read from 0 to 1"), is_off, "{satisfaction}");
    }
    sandbox.run("solve hp.goap").exits(0).prints("The goal is Well").prints("another: Spent.");
    assert_eq!(sandbox.run("solve hp.goap --json").json()["goal"], "Well");
    assert!(!sandbox.run("solve hp.goap --goal Spent").exits(0).stdout.contains("The goal is"));
}
