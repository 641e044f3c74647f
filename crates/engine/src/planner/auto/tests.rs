use super::*;
use crate::heuristics::Guarantee;
use crate::testing::{self, explored_tasks, ground_task, solve, start};

/// A chain with a road back to its start from every node.
fn long_graph(more: &str) -> String {
    let edges = (0..600).map(|at| format!("n{at} -> n{} {}\nn{at} -> n0 9\n", at + 1, 1 + at % 3));
    format!("graph from n0 to n600 {{\n{}}}\n{more}", String::from_iter(edges))
}

#[test]
fn a_small_task_keeps_lmcut() {
    for name in ["blocks", "delivery", "soldier", "roads", "pacman"] {
        let run = start(&ground_task(&testing::built_in(name)), "Auto:ties=fifo");
        assert_eq!(
            (&*run.config.label, &*run.config.heuristic),
            ("lmcut:ties=fifo", "lmcut"),
            "{name}"
        );
        assert_eq!(
            run.choice.unwrap(),
            "auto chose lmcut, because the task is small enough to step through."
        );
    }
}

#[test]
fn a_long_graph_gets_a_table_and_the_name_repeats_the_search() {
    let task = ground_task(&testing::task(&long_graph("")));
    let mut chosen = start(&task, "");
    let mut named = start(&task, &chosen.config.label);
    assert_eq!((&*chosen.config.label, chosen.search.initial_h()), ("pdb", 1200.0));
    assert_eq!([&mut chosen, &mut named].map(solve), [Some(1200.0); 2]);
    assert_eq!(chosen.search.counters(), named.search.counters());
    assert_eq!(chosen.suboptimality_reason(), None);
}

#[test]
fn numbers_get_prices() {
    let mut run = start(&ground_task(&testing::built_in("millionaire")), "auto");
    assert!(run.config.label.contains("potential"), "{}", run.config.label);
    assert_eq!((solve(&mut run), run.suboptimality_reason()), (Some(91.0), None));
}

#[test]
fn the_tasks_own_names_win() {
    let text = "var auto = 3 in 0..3\nvar pdb = false\naction Go { then auto -= 1 }\n\
                goal auto == 0\nheuristic Potential = 2 * auto";
    let task = ground_task(&testing::task(text));
    let h = |name| start(&task, name).search.initial_h();
    assert_eq!(["auto", "potential", "max(auto, 4)", "pdb"].map(h), [3.0, 6.0, 4.0, 0.0]);
    assert_eq!(start(&task, "auto").search.heuristic().guarantee(), Guarantee::None);
    assert_eq!(start(&task, "").config.label, "lmcut");
    assert_eq!(["builtin.auto", "BuiltIn.potential"].map(h), [3.0; 2]);
    assert!(!task.heuristics().iter().any(|it| it.name == "auto" || it.name == "potential"));

    // It reports under the name that it chose, so that name must not mean something else.
    let task = ground_task(&testing::task(&long_graph("heuristic pdb = 0")));
    let run = start(&task, "auto");
    assert_eq!((&*run.config.label, run.search.initial_h()), ("builtin.pdb", 1200.0));
    assert!(run.choice.unwrap().starts_with("auto chose builtin.pdb"));
}

/// The random tasks are all small, so this goes straight to the trials.
#[test]
fn whatever_it_chooses_is_admissible() {
    for (text, task, truth) in explored_tasks(testing::seeds(6)) {
        let task = ground_task(&task);
        let space = start(&task, "zero").space;
        let lmcut = LmCut::new(&space).unwrap();
        let chosen = Contest::new(space.clone(), lmcut).hold().unwrap().1;
        let all = task.spec("max(lmcut, pdb, potential)").unwrap().build(&space).unwrap();
        for mut heuristic in [chosen, all] {
            assert!(heuristic.guarantee() >= Guarantee::Admissible);
            for (state, &cost) in truth.packed(&space).iter().zip(&truth.costs_to_goal) {
                assert!(heuristic.estimate(state) <= cost, "{text}");
            }
        }
    }
}
