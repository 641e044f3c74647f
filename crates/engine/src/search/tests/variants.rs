//! The searches beyond A*: against their textbook versions, and what each may claim.

use std::ops::ControlFlow::Break;

use super::textbook::{State, Textbook};
use crate::limits::{Limit, Limits};
use crate::planner::{GroundTask, Run, SearchOptions, SearchRequest, Termination};
use crate::search::{NodeId, Observer, Pop, Search};
use crate::testing::{self, explored_tasks};

const TEXTBOOK: &[&str] = &[
    "hmax:order=reverse",
    "hmax:duplicates=path",
    "goal-count:duplicates=keep",
    "zero:goal-test=push",
    "zero:bfs:goal-test=push:order=name",
    "goal-count:depth=2",
    "zero:dfs:duplicates=pop:order=name",
    "zero:dfs:duplicates=path:order=reverse",
    "hmax:dfs:duplicates=keep:depth=3",
    "zero:iddfs",
    "zero:iddfs:duplicates=keep",
    "hmax:idastar",
    "goal-count:idastar:order=name",
    "hadd:beam=1",
    "goal-count:beam=3",
    "goal-count:greedy:beam=2",
    "hadd:hill",
    "goal-count:ehc",
    "hff:ehc",
    "zero:iw=1",
    "zero:iw=2",
    "goal-count:iw",
    "hadd:lazy",
    "hff:greedy:lazy",
    "hff:greedy:preferred",
    "hadd:preferred",
    "hff:greedy:lazy:preferred:duplicates=pop",
];

const ITERATIONS: u64 = 60;
const SHORT: Limits = Limits { iterations: Some(ITERATIONS), time: None, megabytes: 64 };

#[derive(Default)]
struct Visits {
    keeps_nodes: bool,
    last: Option<NodeId>,
    all: Vec<(State, f64)>,
}

impl Observer for Visits {
    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.last = (outcome != Pop::Skipped).then_some(node);
    }

    fn iterated(&mut self, search: &Search) {
        let nodes = search.nodes();
        self.all.extend(self.last.map(|node| (nodes.state(node).to_vec(), nodes.g(node))));
    }

    fn keeps_nodes(&self) -> bool {
        self.keeps_nodes
    }
}

fn cost(run: &Run, ending: &Termination) -> Option<f64> {
    if let Termination::Solved(goal) = ending { Some(run.search.nodes().g(*goal)) } else { None }
}

#[test]
fn each_search_visits_the_nodes_that_its_textbook_version_does() {
    let mut visited = vec![0; TEXTBOOK.len()];
    for (number, (text, task, _)) in explored_tasks(testing::seeds(20)).enumerate() {
        let ground_task = testing::ground_task(&task);
        for (config, visited) in TEXTBOOK.iter().zip(&mut visited) {
            let mut run = testing::start(&ground_task, config);
            let mut visits = Visits { keeps_nodes: number % 2 == 0, ..Visits::default() };
            let ending = run.advance_observed(&SHORT, &mut visits);
            let is_unfinished = matches!(ending, Termination::Limit(Limit::Iterations(_)));
            let spec = run.config.spec.clone();
            let mut textbook = Textbook {
                space: &run.space,
                heuristic: spec.build(&run.space).unwrap(),
                rules: run.config.settings.rules,
                most_visits: if is_unfinished { visits.all.len() } else { usize::MAX },
                visits: Vec::new(),
                bounds: Vec::new(),
            };
            let found = if let Break(cost) = textbook.run() { cost } else { None };
            assert_eq!(visits.all, textbook.visits, "{config}\n{text}");
            assert_eq!(cost(&run, &ending), found, "{config}\n{text}");
            if run.search.rules().strategy.deepens() && !visits.all.is_empty() {
                assert_eq!(run.search.bounds(), textbook.bounds, "{config}\n{text}");
            }
            *visited += visits.all.len();
        }
    }
    assert!(visited.iter().all(|&count| count > 80), "{visited:?}");
}

/// Every pair of a search and an option that is not refused, and a few that are worth more.
fn combinations() -> Vec<String> {
    let searches = [
        "astar", "greedy", "bfs", "dfs", "iddfs", "idastar", "hill", "ehc", "iw=1", "iw", "beam=2",
    ];
    let options = [
        "ties=lifo",
        "duplicates=pop",
        "duplicates=path",
        "goal-test=push",
        "depth=2",
        "lazy",
        "preferred",
        "backward",
    ];
    let heuristic = |option| if option == "preferred" { "hff" } else { "hmax" };
    let pairs =
        searches.iter().flat_map(|it| options.map(|o| format!("{}:{it}:{o}", heuristic(o))));
    pairs.filter(|label| SearchRequest::parse(label, SearchOptions::default()).is_ok()).collect()
}

#[test]
fn every_plan_is_valid_and_every_claim_is_true() {
    let (combinations, mut proofs, mut limits) = (combinations(), 0, 0);
    for (text, task, truth) in explored_tasks(testing::seeds(8)) {
        let ground_task = testing::ground_task(&task);
        for label in &combinations {
            let config = crate::testing::config(&ground_task, label).unwrap();
            let started = ground_task.start(config, &mut ());
            assert!(started.is_ok() || label.contains("backward"), "{label}");
            let Ok(mut run) = started else { continue };
            match run.advance(&SHORT) {
                Termination::Solved(_) => {
                    let cost = testing::solve(&mut run);
                    let is_claimed = run.suboptimality_reason().is_none();
                    assert!(!is_claimed || cost == truth.optimal_cost(), "{label}\n{text}");
                    proofs += usize::from(is_claimed);
                }
                Termination::Unsolvable => {
                    assert!(truth.optimal_cost().is_none(), "{label}\n{text}")
                }
                Termination::GaveUp(_) => limits += 1,
                Termination::Limit(limit) => assert_eq!(limit, Limit::Iterations(60)),
                Termination::Failed(error) => panic!("{label}: {error}"),
            }
        }
    }
    assert!(proofs > 50 && limits > 20, "{proofs} plans were proved, and {limits} given up");
}

#[test]
fn ida_star_is_optimal_and_iterative_deepening_is_shortest() {
    let mut solved = 0;
    for (text, task, truth) in explored_tasks(testing::seeds(40)) {
        let Some(optimum) = truth.optimal_cost() else { continue };
        let ground_task = testing::ground_task(&task);
        let finish = |config| {
            let mut run = testing::start(&ground_task, config);
            let ending = run.advance(&Limits { iterations: Some(2000), ..SHORT });
            let Termination::Solved(goal) = ending else { return None };
            Some((run.plan(goal).len(), testing::solve(&mut run), run.suboptimality_reason()))
        };
        if let (Some(ida), Some(iddfs)) = (finish("lmcut:idastar"), finish("zero:iddfs")) {
            assert_eq!((ida.1, ida.2), (Some(optimum), None), "{text}");
            assert_eq!(Some(iddfs.0), finish("zero:bfs").map(|bfs| bfs.0), "{text}");
            solved += usize::from(iddfs.0 > 1);
        }
    }
    assert!(solved > 15, "only {solved} plans had several steps");
}

#[test]
fn ida_star_frees_the_subtrees_that_it_has_finished() {
    let puzzle = testing::ground_task(&testing::built_in("eight-puzzle"));
    let mut run = testing::start(&puzzle, "domain:idastar");
    let mut largest = 0;
    while run.ending().is_none() {
        let iterations = Some(run.search.counters().iterations + 1);
        run.advance(&Limits { iterations, ..SHORT });
        largest = largest.max(run.search.nodes().len() as u64);
    }
    let counters = run.search.counters();
    assert_eq!((testing::solve(&mut run), counters.most_held), (Some(26.0), largest));
    assert!(largest <= 3 * 27 && counters.generated > 30 * largest, "{counters:?}");
}

fn ending(ground_task: &GroundTask, config: &str) -> String {
    match testing::start(ground_task, config).advance(&Limits::default()) {
        Termination::GaveUp(cause) => format!("{cause:?}"),
        Termination::Solved(_) => "Solved".into(),
        other => format!("{other:?}"),
    }
}

#[test]
fn an_incomplete_search_says_what_it_gave_up() {
    let task = |text| testing::ground_task(&testing::task(text));
    let fork = task(
        "graph from S to G { S -> A; S -> B; A -> C; B -> D; D -> G }
         heuristic rising { S=3, A=1, B=2, C=2, D=1, G=0 }
         heuristic level { S=3, A=1, B=2, C=1, D=1, G=0 }
         heuristic falling { S=3, A=1, B=2, C=0, D=1, G=0 }",
    );
    // Each switch is novel alone, and the two together are not.
    let switches = task(
        "var a = true\nvar b = true\naction A { then not a }\naction B { then not b }
         goal not a and not b",
    );
    for (ground_task, config, expected) in [
        (&fork, "rising:hill", "LocalMinimum"),
        (&fork, "level:hill", "Plateau"),
        (&fork, "falling:hill", "DeadEnd"),
        (&fork, "rising:ehc", "DeadEnd"),
        (&fork, "rising:beam=1", "Beam(1)"),
        (&fork, "rising:beam=2", "Solved"),
        (&fork, "zero:iddfs:depth=2", "Depth(2)"),
        (&fork, "zero:idastar:depth=2", "Depth(2)"),
        (&fork, "zero:dfs:depth=3", "Solved"),
        (&switches, "zero:iw=1", "Width(1)"),
        (&switches, "zero:iw", "Solved"),
    ] {
        assert_eq!(ending(ground_task, config), expected, "{config}");
    }
    let cycle = task("graph from S to G { S <-> A; A <-> B; B <-> S; G -> S }");
    for config in ["zero:iddfs", "zero:idastar", "zero:depth=9", "zero:beam=5", "zero:iw"] {
        assert_eq!(ending(&cycle, config), "Unsolvable", "{config} gave nothing up");
    }
}

#[test]
fn a_label_is_spelt_as_it_reads_and_a_contradiction_is_refused_by_name() {
    let parse = |label: &str| SearchRequest::parse(label, Default::default()).map(|it| it.settings);
    for label in TEXTBOOK.iter().map(|&label| label.into()).chain(combinations()) {
        let settings = parse(&label).unwrap();
        assert_eq!(parse(&format!("h{}", settings.suffix())).unwrap(), settings, "{label}");
    }
    assert!(parse("h:astar:weight=2").is_ok() && parse("h:greedy:quick:lazy").is_ok());
    for (label, said) in [
        ("h:idastar:duplicates=pop", "`duplicates=pop` does not go with `idastar`: that keeps no"),
        ("h:duplicates=push:iddfs", "`duplicates=push` does not go"),
        ("h:duplicates=keep:no-reopen", "`no-reopen` does not go"),
        ("h:bfs:lazy", "`lazy` does not go with `bfs`: it needs A* or greedy"),
        ("h:beam=2:preferred", "`preferred` does not go"),
        ("h:hill:beam=2", "`beam` does not go"),
        ("h:iw=2:backward", "`backward` does not go"),
        ("h:weight=2:idastar", "`weight=2` and `idastar` contradict each other"),
        ("h:bfs:dfs", "`bfs` and `dfs` contradict"),
        ("h:weight=2:astar", "contradict"),
        ("h:ties=fifo:lazy:ties=lifo", "`ties=fifo` and `ties=lifo` contradict"),
        ("h:depth=1:depth=2", "contradict"),
        ("h:backward:forward", "contradict"),
        ("h:beam=0", "`0` is not a beam width"),
        ("h:iw=4", "`4` is not a width from 1 to 3"),
        ("h:beam", "write beam=N"),
        ("h:IDA*", "did you mean `idastar`?"),
        ("h:rbfs:ties=lifo", "`ties` does not go with `rbfs`"),
        ("h:sma*", "is not supported"),
    ] {
        let error = parse(label).unwrap_err().to_string();
        assert!(error.contains(said), "{label}: {error}");
    }
}
