//! The command line runs the search that the library runs, and the manual lists what it refuses.

use goapscope::{Budget, Planner, Task};
use goapscope_engine::planner::conflicts::{CONFLICTS, Conflict};
use goapscope_engine::planner::{SWITCHES, all_options};
use goapscope_engine::testing::{Dice, SETTLER, random_request, seeds};

use crate::Sandbox;

#[test]
fn solve_and_compare_agree_with_the_library_however_an_option_is_given() {
    let (sandbox, task) = (Sandbox::new(), Task::from_scenario(SETTLER).unwrap());
    sandbox.write("settler.goap", SETTLER);
    for seed in 0..seeds(40) {
        let (heuristic, options) = random_request(&mut Dice::new(seed));
        let label = |options: &[String]| [&[heuristic.into()], options].concat().join(":");
        let expected = Planner::with_heuristic(&task, &label(&options)).map(|mut planner| {
            let plan = planner.solve_within(Budget::default().iterations(150)).unwrap().plan();
            let counters = planner.counters();
            (counters.iterations, counters.generated, plan.map(|plan| plan.cost()))
        });
        let expected = expected.map_err(|error| error.diagnostics[0].message.clone());
        let mut spellings = vec![vec!["-H".into(), label(&options)]];
        // A colon overrides a flag, so only options that go together may become flags.
        if let (Ok(_), [rest @ .., last]) = (&expected, &options[..])
            && SWITCHES.iter().any(|it| last.split('=').next() == Some(it.name))
        {
            spellings.push(vec!["-H".into(), label(rest), format!("--{last}")]);
        }
        for (command, flags) in spellings.iter().flat_map(|it| [("solve", it), ("compare", it)]) {
            let mut arguments = vec![command, "settler.goap", "--json", "--max-iterations=150"];
            arguments.extend(flags.iter().map(String::as_str));
            let json = sandbox.run_with(&arguments).json();
            let report = json.get(0).unwrap_or(&json);
            let count = |name: &str| report[name].as_u64().unwrap();
            let answer = match report["status"] == "error" {
                true => Err(report["diagnostics"][0]["message"].as_str().unwrap().into()),
                false => Ok((count("iterations"), count("generated"), report["cost"].as_f64())),
            };
            assert_eq!(answer, expected, "{arguments:?}");
        }
    }
}

#[test]
fn a_default_is_a_built_in_whatever_names_the_scenario_has_taken() {
    let sandbox = Sandbox::new();
    let graph = "graph from S to G { S -> A 1; S -> G 5; A -> G 1; A -> B 1; S -> B 9 }\n";
    sandbox.write("own.goap", format!("{graph}heuristic lmcut {{ S = 0, A = 50, B = 0, G = 0 }}"));
    let report = sandbox.run("solve own.goap --goal at==B --json").json();
    assert_eq!((&report["cost"], &report["heuristic"]), (&2.into(), &"builtin.lmcut".into()));
}

#[test]
fn the_manual_has_every_option_and_every_conflict() {
    let manual = include_str!("../../docs/searches.md");
    for option in all_options() {
        let is_listed =
            ["`", "="].iter().any(|end| manual.contains(&format!("`{}{end}", option.name)));
        assert!(is_listed, "add `{}` to docs/searches.md", option.name);
    }
    let list = |all: &[&str]| Vec::from_iter(all.iter().map(|it| Conflict::show(it))).join(", ");
    let row =
        |it: &Conflict| format!("| {} | {} | {} |\n", list(it.options), list(it.with), it.why);
    let table = format!("|---|---|---|\n{}\n", String::from_iter(CONFLICTS.iter().map(row)));
    assert!(manual.contains(&table), "docs/searches.md needs these rows:\n{table}");
}
