use crate::planner::{Caller, Claim, SearchRequest};
use crate::sort::StableSort;
use crate::testing::{self, BruteForce, Dice, ground_task, solve, start};

fn doubt(text: &str, label: &str) -> Option<String> {
    let mut run = start(&ground_task(&testing::task(text)), label);
    solve(&mut run);
    run.suboptimality_reason()
}

#[test]
fn a_formula_is_called_optimal_just_when_brute_force_finds_it_admissible() {
    let mut verdicts = [0; 2];
    for seed in 0..testing::seeds(60) {
        let mut dice = Dice::new(seed);
        let mut edge = |from| format!("N{from} -> N{} {}", dice.roll(0..=5), dice.roll(1..=5));
        let mut edges = Vec::from_iter((0..10).map(|n| edge(n % 5)));
        edges.stable_sort();
        edges.dedup_by_key(|edge| edge[..8].to_owned());
        let table = Vec::from_iter((0..6).map(|n| format!("N{n} = {}", dice.roll(0..=6 - n))));
        let (edges, table) = (edges.join("; "), table.join(", "));
        let text =
            format!("graph from N0 to N5 {{ {edges}; N5 -> N0 1 }}\nheuristic h {{ {table} }}");
        let task = testing::task(&text);
        let truth = BruteForce::explore(&task).unwrap();
        let mut run = start(&ground_task(&task), "h");
        let Some(cost) = solve(&mut run) else { continue };
        let h = |world| task.value(&task.heuristics[0].expr, world);
        let mut states = truth.worlds.iter().zip(&truth.costs_to_goal);
        let is_admissible = states.all(|(world, &cost)| h(world) <= cost);
        assert_eq!(run.claim() == Claim::Optimal, is_admissible, "{text}");
        assert!(!is_admissible || Some(cost) == truth.optimal_cost(), "{text}");
        verdicts[usize::from(is_admissible)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}

#[test]
fn the_test_names_what_it_found() {
    let roads = include_str!("../../../../../domains/roads.goap");
    let found = doubt(roads, "overestimate").unwrap();
    assert_eq!(found, "h overestimates at Cedar, giving 15 where 9 is enough");
    assert_eq!([doubt(roads, "inconsistent"), doubt(roads, "domain:no-reopen")], [None, None]);
    assert!(doubt(roads, "inconsistent:no-reopen").unwrap().contains("not known to be consistent"));
    let steps = "var x = 0 in 0..100\naction Small { then x += 10 }\n\
        action Big { cost 5; then x += 100 }\ngoal x >= 10";
    assert!(
        doubt(steps, "(10 - x) / 10").unwrap().contains("at a goal, where A* needs it to be 0")
    );
}

#[test]
fn a_task_too_large_to_test_and_a_game_claim_nothing() {
    let endless = "var x = 0\naction Up { then x += 1 }\ngoal x >= 3";
    assert!(doubt(endless, "max(0, 3 - x)").unwrap().contains("not known to be admissible"));
    let roads = ground_task(&testing::built_in("roads"));
    let config = roads.resolve(&SearchRequest::default(), Caller::Game).unwrap();
    let mut run = roads.start(config, &mut ()).unwrap();
    assert!(solve(&mut run).is_some() && run.claim() != Claim::Optimal);
}
