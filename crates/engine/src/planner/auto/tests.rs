use std::time::Duration;

use super::*;
use crate::heuristics::Guarantee;
use crate::limits::Limits;
use crate::search::NodeId;
use crate::testing::{self, explored_tasks, ground_task, solve, start};

/// A chain with a road back to its start from every node.
fn long_graph(more: &str) -> String {
    let edges = (0..600).map(|at| format!("n{at} -> n{} {}\nn{at} -> n0 9\n", at + 1, 1 + at % 3));
    format!("graph from n0 to n600 {{\n{}}}\n{more}", String::from_iter(edges))
}

#[test]
fn a_small_task_keeps_lmcut() {
    for name in ["blocks", "delivery", "soldier", "roads", "pacman"] {
        let mut run = start(&ground_task(&testing::built_in(name)), "Auto:ties=fifo");
        solve(&mut run);
        let names = (&*run.config.label, &*run.config.heuristic);
        assert_eq!(names, ("lmcut:ties=fifo", "lmcut"), "{name}");
        assert!(run.choice.unwrap().starts_with("auto chose lmcut, because"));
    }
}

#[test]
fn a_long_graph_gets_a_table_on_the_way_and_the_label_repeats_the_search() {
    let task = ground_task(&testing::task(&long_graph("")));
    let mut chosen = start(&task, "");
    assert_eq!(chosen.config.label, "lmcut");
    assert_eq!(solve(&mut chosen), Some(1200.0));
    assert_eq!((&*chosen.config.label, &*chosen.config.heuristic), ("auto", "pdb"));
    assert_eq!(chosen.suboptimality_reason(), None);
    let last = NodeId::new(chosen.search.nodes().len() - 1);
    assert_eq!([NodeId::new(0), last].map(|it| chosen.heuristic_of(it).0), ["lmcut", "pdb"]);

    // Slices that are too short for the trials move them to a thread, and change nothing.
    let mut sliced = start(&task, &chosen.config.label);
    while sliced.ending().is_none() {
        sliced.advance(&Limits { time: Some(Duration::ZERO), ..Limits::default() });
    }
    assert_eq!(
        (chosen.search.counters(), chosen.choice),
        (sliced.search.counters(), sliced.choice)
    );
}

#[test]
fn a_search_that_cannot_change_its_heuristic_gets_the_choice_at_once() {
    let run = start(&ground_task(&testing::task(&long_graph(""))), "auto:no-reopen");
    assert_eq!((&*run.config.label, run.search.initial_h()), ("pdb:no-reopen", 1200.0));
}

#[test]
fn numbers_get_prices() {
    let mut run = start(&ground_task(&testing::built_in("millionaire")), "auto");
    assert_eq!((solve(&mut run), run.suboptimality_reason()), (Some(91.0), None));
    assert!(run.config.heuristic.contains("potential"), "{}", run.config.heuristic);
}

#[test]
fn a_change_of_heuristic_at_any_iteration_keeps_the_plan_optimal() {
    for (text, task, truth) in testing::explored_with_no_repeats(testing::seeds(6)) {
        let task = ground_task(&task);
        for (later, at) in [("blind", 1), ("pdb", 2), ("max(lmcut, pdb)", 3), ("pdb", 7)] {
            let mut run = start(&task, "lmcut");
            run.advance(&Limits { iterations: Some(at), ..Limits::default() });
            run.search.change_heuristic(task.spec(later).unwrap().build(&run.space).unwrap());
            assert_eq!(solve(&mut run), truth.optimal_cost(), "{later}\n{text}");
        }
    }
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
    let mut run = start(&task, "auto");
    assert_eq!((solve(&mut run), &*run.config.heuristic), (Some(1200.0), "builtin.pdb"));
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

/// Random STRIPS with few interactions, so that there is something to prune.
fn loose_task(seed: u64) -> String {
    use rand::{RngExt, SeedableRng};
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
    let mut literals = |most: usize, sign: f64| {
        let first = random.random_range(0..9);
        let facts = first..first + random.random_range(1..=most);
        let each = facts.map(|it| {
            format!("{}f{}", ["not ", ""][usize::from(random.random_bool(sign))], it % 9)
        });
        Vec::from_iter(each)
    };
    let mut text =
        String::from_iter((0..9).map(|it| format!("var f{it} = {}\n", (seed >> it) % 2 == 1)));
    for at in 0..14 {
        let (when, then) = (literals(2, 0.4).join(" and "), literals(2, 0.7).join(", "));
        text += &format!("action A{at} {{ cost {}; when {when}; then {then} }}\n", at % 4);
    }
    text + "goal " + &literals(5, 0.8).join(" and ")
}

#[test]
fn stubborn_sets_leave_a_cheapest_plan() {
    let mut saved = 0;
    for text in (0..testing::seeds(300)).map(loose_task) {
        let task = ground_task(&testing::task(&text));
        let [mut whole, mut pruned] = ["zero"; 2].map(|it| start(&task, it));
        let Some(sets) = StubbornSets::new(&pruned.space) else { continue };
        pruned.search.prune_by(sets);
        assert_eq!(solve(&mut pruned), solve(&mut whole), "{text}");
        saved += usize::from(pruned.search.counters().states < whole.search.counters().states);
    }
    assert!(saved > 30, "{saved}");
    for (text, task, truth) in testing::explored_with_no_repeats(testing::seeds(30)) {
        let mut run = start(&ground_task(&task), "zero");
        StubbornSets::new(&run.space).into_iter().for_each(|sets| run.search.prune_by(sets));
        assert_eq!(solve(&mut run), truth.optimal_cost(), "{text}");
    }
}
