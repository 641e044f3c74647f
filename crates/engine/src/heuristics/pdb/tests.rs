use crate::testing::{self, explored_tasks, ground_task, solve, start};

#[test]
fn it_beats_manhattan_distance() {
    let mut run = start(&ground_task(&testing::built_in("eight-puzzle")), "pdb");
    assert_eq!((solve(&mut run), run.suboptimality_reason()), (Some(26.0), None));
    assert!(run.search.counters().expanded < 1_481, "{:?}", run.search.counters());
}

const PARCEL: &str = "type place = home, shop\nvar van = home\nvar parcel = waiting of waiting, loaded, delivered\n\
    var fuel = 9\n\
    action Drive(to: place) { cost 2; when van != to and fuel > 0; then van = to, fuel -= 1 }\n\
    action Load { when van == shop and parcel == waiting; then parcel = loaded }\n\
    action Unload { when van == home and parcel == loaded; then parcel = delivered }\n\
    goal parcel == delivered";

#[test]
fn a_named_pattern_lists_the_distances_worked_by_hand() {
    let task = ground_task(&testing::task(PARCEL));
    let h = |name| start(&task, name).search.initial_h();
    assert_eq!(
        ["pdb(van)", "pdb(Parcel)", "pdb(parcel; parcel, van)", "pdb"].map(h),
        [0.0, 2.0, 6.0, 6.0]
    );
    let run = start(&task, "pdb(van, parcel)");
    let rows = run.search.heuristic().explain(crate::space::Space::start(&*run.space)).rows;
    let wanted = [
        "van = home, parcel = delivered|0|",
        "van = shop, parcel = delivered|0|",
        "van = home, parcel = loaded|1|",
        "van = shop, parcel = loaded|3|",
        "van = shop, parcel = waiting|4|",
        "van = home, parcel = waiting|6|← here",
    ];
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row.join("|"))), wanted);
}

#[test]
fn a_wrong_pattern_is_refused_with_a_way_out() {
    let task = ground_task(&testing::task(PARCEL));
    for (pattern, words) in [
        ("pdb(parcl)", "did you mean `parcel`"),
        ("pdb(van, fuel)", "cannot hold the number `fuel`"),
        ("pdb()", "as in `pdb(van)`"),
    ] {
        let error = task.spec(pattern).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn every_named_pattern_is_consistent() {
    for (text, task, truth) in explored_tasks(testing::seeds(8)) {
        let task = ground_task(&task);
        let facts = task.ground.variables.facts.iter().filter(|fact| !fact.is_derived);
        let names: Vec<_> = facts.map(|it| task.task().show_variable(&it.variable)).collect();
        let patterns: Vec<_> = names.chunks(3).take(4).map(|names| names.join(", ")).collect();
        if patterns.is_empty() {
            continue;
        }
        let mut run = start(&task, &format!("pdb({}):no-prune", patterns.join("; ")));
        let states = truth.packed(&run.space);
        let h: Vec<_> = states.iter().map(|it| run.search.heuristic_mut().estimate(it)).collect();
        for (at, edges) in truth.edges.iter().enumerate() {
            assert!(h[at] <= truth.costs_to_goal[at], "{patterns:?}\n{text}");
            assert!(edges.iter().all(|(_, cost, to)| h[at] <= cost + h[*to] + 1e-9), "{text}");
        }
    }
}

#[test]
fn disjoint_patterns_of_tiles_are_never_below_manhattan_distance_and_save_work() {
    let task = ground_task(&testing::built_in("eight-puzzle"));
    let mut patterns =
        start(&task, "pdb(pos(1),pos(2),pos(3),pos(4); pos(5),pos(6),pos(7),pos(8))");
    let mut manhattan = start(&task, "domain");
    assert_eq!([solve(&mut patterns), solve(&mut manhattan)], [Some(26.0); 2]);
    assert!(patterns.search.counters().expanded < manhattan.search.counters().expanded);
    for node in (0..2000).map(crate::search::NodeId) {
        let state = manhattan.search.nodes().state(node).to_vec();
        let [high, low] =
            [&mut patterns, &mut manhattan].map(|it| it.search.heuristic_mut().estimate(&state));
        assert!(high >= low, "{high} is below {low}");
    }
}

#[test]
fn without_its_dead_ends_it_is_still_consistent() {
    use crate::heuristics::Heuristic;
    use crate::space::factored::FactoredTask;
    use crate::space::{Space, Successors};

    let mut dead = 0;
    for (text, task, truth) in explored_tasks(testing::seeds(30)) {
        let space = start(&ground_task(&task), "zero").space;
        let Some(task) = FactoredTask::new(&space).unwrap().without_dead_ends().unwrap() else {
            continue;
        };
        let mut pdb = super::PatternDatabases::within(task.into(), 200_000).unwrap();
        let mut successors = Successors::default();
        for (state, &cost) in truth.packed(&space).iter().zip(&truth.costs_to_goal) {
            let h = pdb.estimate(state);
            assert!(h <= cost, "{text}");
            dead += usize::from(pdb.explain(state).summary.contains("leads to the goal"));
            space.successors(state, &mut successors).unwrap();
            for (edge, next) in successors.iter_mut() {
                space.complete(next);
                assert!(h <= edge.cost + pdb.estimate(next) + 1e-9, "{text}");
            }
        }
    }
    assert!(dead > 20, "{dead}");
}
