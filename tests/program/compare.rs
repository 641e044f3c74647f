use crate::Sandbox;

#[test]
fn each_report_is_the_one_that_solve_gives() {
    let sandbox = Sandbox::new();
    let mut reports =
        sandbox.run("compare stairs.goap -H zero -H hff:greedy --json").exits(0).json();
    for (place, heuristic) in ["zero", "hff:greedy"].into_iter().enumerate() {
        let mut alone = sandbox.run(&format!("solve stairs.goap -H {heuristic} --json")).json();
        for clock in ["search_seconds", "total_seconds"] {
            assert!(reports[place][clock].take().is_number() && alone[clock].take().is_number());
        }
        assert_eq!(reports[place], alone);
    }
}

#[test]
fn the_verdict_blames_the_heuristic_only_where_it_is_to_blame() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("compare stairs.goap -H zero -H hasty -H hasty:greedy").exits(0);
    ran.prints("hasty found a dearer plan, 8 against 4: it overestimates")
        .prints("hasty:greedy found a dearer plan, 8 against 4: greedy search ignores");
    let ran = sandbox.run("compare stairs.goap -H zero -H perfect").exits(0);
    ran.prints("Both found a plan of cost 4, which is optimal.").prints("perfect expanded 2 nodes");
}

#[test]
fn the_exit_code_is_the_highest_among_the_contestants() {
    let ran = Sandbox::new().run("compare stairs.goap -H perfect -H zero --max-iterations 3");
    ran.exits(3).prints("zero stopped at the limit of 3 iterations.");
}
