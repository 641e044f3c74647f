use crate::Sandbox;
use crate::sandbox::STAIRS;

#[test]
fn a_printed_formula_can_be_pasted_into_the_scenario() {
    let sandbox = Sandbox::new();
    sandbox.run("formula stairs.goap").exits(0).prints("heuristic derived = ");
    let report = sandbox.run("formula stairs.goap --json").exits(0).json();
    let text = format!("{STAIRS}\nheuristic derived = {}\n", report["formula"].as_str().unwrap());
    let sandbox = sandbox.write("pasted.goap", &text);
    let [pasted, derived] = ["derived", "potential"]
        .map(|name| sandbox.run(&format!("solve pasted.goap -H {name} --json")).exits(0).json());
    assert!(derived["initial_h"].as_f64() > Some(0.0));
    assert_eq!(pasted["initial_h"], derived["initial_h"]);
    let audit = sandbox.run("audit pasted.goap -H derived --json").exits(0).json();
    assert_eq!(audit["consistent"], true);
}

#[test]
fn auto_reports_under_the_name_that_it_chose_and_says_why() {
    let (sandbox, why) = (
        Sandbox::new(),
        "auto chose lmcut, because it is quick to build, and the search has been short.",
    );
    sandbox.run("solve stairs.goap -H auto").exits(0).prints("A* with lmcut").prints(why);
    let report = sandbox.run("solve stairs.goap -H auto:ties=fifo --json").exits(0).json();
    assert_eq!([&report["heuristic"], &report["choice"]], ["auto:ties=fifo", why]);
    for command in ["solve", "audit"] {
        let report = sandbox.run(&format!("{command} stairs.goap --json")).json();
        assert_eq!(report["heuristic"], "lmcut");
    }
    sandbox.run("compare stairs.goap -H auto -H zero").exits(0).prints(why);
}
