use serde_json::json;

use crate::Sandbox;
use crate::sandbox::STAIRS;

#[test]
fn the_report_has_the_promised_fields() {
    let report = Sandbox::new().run("solve stairs.goap -H Blind --json").exits(0).json();
    let fields: Vec<_> = report.as_object().unwrap().keys().cloned().collect();
    assert_eq!(
        fields.join(" "),
        "format status heuristic optimal cost lower_bound plan metric makespan initial_h \
         iterations expanded generated reopened states most_held bounds search_seconds \
         total_seconds diagnostics"
    );
    let expected = json!({"format": 1, "status": "solved", "heuristic": "Blind", "optimal": true,
        "cost": 4, "plan": ["(Call)", "(Ride)"], "initial_h": 1});
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&report[field], value, "{field}");
    }
}

#[test]
fn a_plan_is_called_optimal_only_where_that_is_sure() {
    let sandbox = Sandbox::new();
    sandbox.run("solve stairs.goap").exits(0).prints("Ride").prints("Cost 4 in 2 steps, optimal.");
    sandbox.run("stairs.goap -H hasty").exits(0).prints("Cost 8 in 4 steps. It may not be optimal");
}

#[test]
fn a_formula_pasted_from_a_file_keeps_its_comments_apart_from_its_options() {
    let formula = "\u{feff}# try 2: better\r\nif called then 0\r\nelse 1 # note: x\r\n";
    let report = Sandbox::new().run_with(&["solve", "stairs.goap", "-H", formula, "--json"]);
    assert_eq!(report.exits(0).json()["initial_h"], 1);
}

#[test]
fn no_plan_is_a_definite_no() {
    let sandbox = Sandbox::new();
    sandbox.write("high.goap", STAIRS.replace("goal floor >= 4", "goal floor >= 5"));
    let report = sandbox.run("solve high.goap --json --plan-file p").exits(1).json();
    assert_eq!(report["status"], "unsolvable");
    assert!(report["cost"].is_null() && report["plan"].is_null() && report["reason"].is_string());
    assert!(!sandbox.path("p").exists());
}

#[test]
fn each_limit_ends_a_runaway_search() {
    for (flag, reason) in [
        ("--max-iterations 10", "10 iterations"),
        ("--time-limit 0.2", "time limit"),
        ("--time-limit 0", "time limit"),
        ("--memory-limit 1", "1 MB"),
    ] {
        let ran = Sandbox::new().run(&format!("solve endless.goap -H zero --json {flag}"));
        let report = ran.exits(3).json();
        assert_eq!(report["status"], "limit");
        assert!(report["reason"].as_str().unwrap().contains(reason), "{report}");
    }
}

#[test]
fn a_limit_gives_a_bound_and_a_next_step() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("solve roads -H zero --max-iterations 2 --json").exits(3).json();
    assert_eq!(report["lower_bound"], 3);
    assert_eq!(report["findings"][0], "No plan costs less than 3.");
    sandbox.run("solve roads -H zero --max-iterations 2").exits(3).prints("Try --quick");
}

#[test]
fn anytime_returns_its_best_plan_at_a_limit_and_proves_it_given_time() {
    let sandbox = Sandbox::new();
    let shortened = sandbox.run("solve roads --quick --json").exits(0).json();
    assert_eq!(shortened["cost"], 14);
    let quick = sandbox.run("solve roads -H hff-steps:quick --json").exits(0).json();
    assert!(quick["cost"].as_f64() > Some(14.0) && quick["optimal"] == false, "{quick}");
    let limited = format!("solve roads --anytime --json --max-iterations {}", quick["iterations"]);
    let cut_short = sandbox.run(&limited).exits(0).json();
    assert_eq!((&cut_short["plan"], &cut_short["optimal"]), (&quick["plan"], &json!(false)));
    let proved = sandbox.run("solve roads --anytime --json").exits(0).json();
    assert!(proved["cost"] == 14 && proved["lower_bound"] == 14 && proved["optimal"] == true);
    sandbox.run("solve roads --anytime --max-iterations 1").exits(3);
}

#[test]
fn the_plan_file_is_in_the_usual_format_and_never_replaces_the_task() {
    let sandbox = Sandbox::new();
    sandbox.run("solve stairs.goap --plan-file out.plan").exits(0);
    assert_eq!(sandbox.read("out.plan"), "(Call)\n(Ride)\n; cost = 4 (general cost)\n");
    sandbox.run("solve stairs.goap --plan-file ./stairs.goap").exits(2).complains("read from it");
    assert_eq!(sandbox.read("stairs.goap"), STAIRS);
    sandbox.run("solve stairs.goap --plan-file no/such").exits(2).complains("does not exist");
}

#[test]
fn a_mistake_in_a_file_is_shown_in_place_or_as_json() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.goap", STAIRS.replace("goal floor >= 4", "goal flor >= 4 # \x1b[2J"));
    let ran =
        sandbox.run("solve bad.goap").exits(2).complains("bad.goap:18:6").complains("flor >=");
    assert!(ran.stdout.is_empty() && !ran.stderr.contains('\x1b'));
    let report = sandbox.run("solve bad.goap --json").exits(2).json();
    let mistake = &report["diagnostics"][0];
    assert_eq!(report["status"], "error");
    assert_eq!(
        json!([mistake["file"], mistake["line"], mistake["column"]]),
        json!(["bad.goap", 18, 6])
    );
}

#[test]
fn ascii_reaches_tables_and_diagnostics() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("--ascii solve stairs.goap").exits(0).stdout.is_ascii());
    assert!(sandbox.run("solve stairs.goap -H 1+ --ascii").exits(2).stderr.is_ascii());
}

#[test]
fn every_command_keeps_the_limits_while_it_loads() {
    let sandbox = Sandbox::new();
    let names: Vec<_> = (0..30_000).map(|n| format!("m{n}")).collect();
    sandbox.write(
        "wide.goap",
        format!("type t = {}\nvar on(t) = false\ngoal on(m1)", names.join(",")),
    );
    sandbox.write("empty.plan", "");
    for command in ["solve", "check", "graph", "audit", "validate --plan empty.plan"] {
        for (flag, reason) in [("--time-limit 0", "time limit"), ("--memory-limit 1", "1 MB")] {
            let report = sandbox.run(&format!("{command} wide.goap {flag} --json")).exits(3).json();
            assert_eq!(report["status"], "limit");
            assert!(report["reason"].as_str().unwrap().contains(reason), "{report}");
        }
    }
}

#[test]
fn a_switch_is_the_same_as_a_flag_and_after_a_colon() {
    let sandbox = Sandbox::new();
    let work = |more: &str| {
        let report = sandbox.run(&format!("solve roads --json -H hff{more}")).json();
        ["status", "plan", "iterations", "generated", "states"].map(|field| report[field].clone())
    };
    for switch in ["duplicates=keep", "goal-test=push", "depth=2", "lazy"] {
        assert_eq!(work(&format!(" --{switch}")), work(&format!(":{switch}")), "{switch}");
        assert_ne!(work(&format!(" --{switch}")), work(""), "{switch}");
    }
    for (search, switch) in [(":dfs", "order=reverse"), (":lazy", "preferred")] {
        let flagged = work(&format!("{search} --{switch}"));
        assert_eq!(flagged, work(&format!("{search}:{switch}")), "{switch}");
        assert_ne!(flagged, work(search), "{switch}");
    }
}

#[test]
fn rounds_report_their_bounds_and_a_search_that_gives_up_says_why() {
    let sandbox = Sandbox::new();
    let report = sandbox.run("solve roads -H domain:idastar --json").exits(0).json();
    assert_eq!(report["bounds"], json!([9, 10, 11, 12, 13, 14]));
    sandbox.run("solve roads -H inconsistent:hill").exits(3).prints("stuck in a local minimum");
}

#[test]
fn a_plain_solve_leaves_a_plan_at_a_limit_and_a_named_search_does_not() {
    let sandbox = Sandbox::new();
    // Each switch needs two steps, and hmax sees only one switch at a time.
    let each = |line: &str| String::from_iter((0..8).map(|it| line.replace('#', &it.to_string())));
    let switches = each(
        "var near# = false\nvar on# = false\naction Go# { then near# }\naction Press# { when near#; then on# }\n",
    );
    sandbox.write(
        "switches.goap",
        format!("{switches}goal true{}\ndefault heuristic hmax", each(" and on#")),
    );
    let report = sandbox.run("solve switches.goap --max-iterations 40 --json").exits(0).json();
    assert!(report["optimal"] == false && report["lower_bound"].as_f64() < report["cost"].as_f64());
    sandbox
        .run("solve switches.goap --max-iterations 40")
        .exits(0)
        .prints("Raise --max-iterations");
    sandbox.run("solve switches.goap -H hmax --max-iterations 40").exits(3);
}
