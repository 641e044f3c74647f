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

#[test]
fn the_contestants_keep_the_default_searchs_rule_for_ties() {
    let sandbox = Sandbox::new();
    let graph = "graph from S to G { S -> Z 1; S -> A 1; Z -> G 1 }\n\
        heuristic exam { S = 2, Z = 1, A = 1, G = 0 }\ndefault heuristic exam:ties=name\n";
    for more in ["", "compare zero, exam"] {
        sandbox.write("exam.goap", format!("{graph}{more}"));
        let alone = sandbox.run("solve exam.goap --json").json();
        let raced = sandbox.run("compare exam.goap --json").json();
        assert_eq!((&alone["expanded"], &raced[1]["expanded"]), (&3.into(), &3.into()));
    }
}

#[test]
fn the_verdict_states_each_gap_and_explains_it() {
    let ran = Sandbox::new().run("compare millionaire").exits(0);
    ran.prints("domain expanded 30 215: 359 fewer (1%) than goal-count.")
        .prints("rate 62%, domain 9%, goal-count 1%. The less h sees");
}
