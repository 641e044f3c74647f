//! Looking back against searching afresh.

use std::time::Duration;

use super::{Moment, NodeStatus, PopResult, Recorder, Successor, SuccessorStatus, Timeline};
use crate::limits::{Limit, Limits};
use crate::planner::{GroundTask, Run, Termination};
use crate::search::{Counters, NodeId};
use crate::testing::{self, explored_tasks};

const CONFIGS: &[&str] = &[
    "zero",
    "hadd",
    "hadd:ties=lifo",
    "goal-count:duplicates=pop",
    "hff:weight=3:ties=name",
    "zero:dfs",
    "hmax:bfs",
    "zero:iddfs:order=reverse",
    "goal-count:idastar",
    "hmax:duplicates=path:goal-test=push:depth=3",
    "goal-count:beam=2:ties=lifo",
    "hadd:hill",
    "goal-count:ehc",
    "zero:iw",
    "hff:greedy:lazy:preferred",
];

fn timeline(ground_task: &GroundTask, config: &str, limits: Limits) -> Timeline {
    let config = crate::testing::config(ground_task, config).unwrap();
    let start = |history: &mut _| ground_task.start(config, history);
    Timeline::new(Recorder::new(limits, 0, start).unwrap())
}

fn built_in(name: &str) -> GroundTask {
    testing::ground_task(&testing::built_in(name))
}

fn go(timeline: &mut Timeline, iteration: usize) {
    timeline.recorder.record(iteration, Duration::MAX);
    timeline.seek(Moment::after(iteration));
}

/// All that the panes read.
#[derive(Debug, PartialEq)]
struct Sight {
    counters: Counters,
    open: Vec<NodeId>,
    map: Vec<NodeId>,
    nodes: Vec<(NodeStatus, f64, Option<usize>, Option<usize>)>,
    attempts: Vec<Vec<Successor>>,
    round: Option<usize>,
    is_over: bool,
}

fn sight(timeline: &Timeline) -> Sight {
    let nodes = || NodeId::all(timeline.node_count() as usize);
    Sight {
        counters: timeline.counters(),
        open: timeline.open(0..timeline.open_len()).collect(),
        map: (0..timeline.map_len()).map(|row| timeline.map_row(row)).collect(),
        nodes: nodes()
            .map(|n| {
                (timeline.status(n), timeline.h(n), timeline.open_rank(n), timeline.map_rank(n))
            })
            .collect(),
        attempts: nodes().take(40).map(|node| timeline.attempts(node)).collect(),
        round: timeline.history().round_after(timeline.now().iteration).map(|round| round.number),
        is_over: timeline.ending().is_some(),
    }
}

#[test]
fn n_steps_forwards_and_k_back_equal_n_minus_k_forwards() {
    let mut moments = 0;
    for (text, task, _) in explored_tasks(testing::seeds(20)) {
        let ground_task = testing::ground_task(&task);
        for config in CONFIGS {
            let mut line = timeline(&ground_task, config, Limits::default());
            let mut seen = vec![sight(&line)];
            while line.ending().is_none() && seen.len() <= 25 {
                // The engine has gone no further than the cursor, so this is the search itself.
                let next = line.next();
                go(&mut line, seen.len());
                assert_eq!(line.current().map(|(node, _)| node), next, "{config}\n{text}");
                assert_eq!(line.open_len(), line.run().search.open_len());
                assert_eq!(line.counters(), line.run().search.counters());
                seen.push(sight(&line));
            }
            for (iteration, forwards) in seen.iter().enumerate().rev() {
                line.seek(Moment { iteration: iteration + 1, is_midway: true });
                go(&mut line, iteration);
                assert_eq!(&sight(&line), forwards, "{config} at {iteration}\n{text}");
                moments += 1;
            }
        }
    }
    assert!(moments > 1000, "only {moments} moments were compared");
}

#[test]
fn a_long_jump_lands_where_single_steps_do() {
    let ground_task = built_in("millionaire");
    for config in [
        "rate:ties=fifo",
        "goal-count:ties=lifo",
        "domain:duplicates=pop",
        "rate:idastar",
        "rate:beam=90",
    ] {
        let [mut walker, mut jumper] =
            [(); 2].map(|()| timeline(&ground_task, config, Limits::default()));
        (0..=1500).for_each(|iteration| go(&mut walker, iteration));
        go(&mut jumper, 5000);
        go(&mut jumper, 1500);
        assert_eq!(sight(&walker), sight(&jumper), "{config}");
    }
}

#[test]
fn it_ends_as_a_headless_run_does_and_accounts_for_every_successor() {
    for (text, task, _) in explored_tasks(testing::seeds(20)) {
        let ground_task = testing::ground_task(&task);
        for config in CONFIGS {
            let limits = Limits { iterations: Some(200), ..Limits::default() };
            let mut line = timeline(&ground_task, config, limits);
            let mut run = testing::start(&ground_task, config);
            let ending = run.advance(&limits);
            go(&mut line, usize::MAX);
            // A headless search may use an id again, so goals are told apart by their plans.
            let told = |run: &Run, ending: &Termination| match ending {
                Termination::Solved(goal) => format!("{:?}", run.plan(*goal)),
                other => format!("{other:?}"),
            };
            assert_eq!(told(line.run(), line.ending().unwrap()), told(&run, &ending));
            assert_eq!(line.counters(), run.search.counters(), "{config}\n{text}");
            let attempts =
                NodeId::all(line.node_count() as usize).flat_map(|node| line.attempts(node));
            let tried = attempts.filter(|attempt| attempt.fate != SuccessorStatus::Untried).count();
            assert_eq!(tried as u64, line.counters().generated, "{config}\n{text}");
        }
    }
}

#[test]
fn a_rejected_goal_lets_the_search_go_on() {
    let mut line = timeline(&built_in("soldier"), "zero", Limits::default());
    line.recorder.history.rejections = 1;
    go(&mut line, usize::MAX);
    let outcomes = (1..=line.now().iteration).filter_map(|at| Some(line.history().pop(at)?.1));
    let goals: Vec<_> =
        outcomes.filter(|it| matches!(it, PopResult::Goal | PopResult::Rejected)).collect();
    assert_eq!(goals, [PopResult::Rejected, PopResult::Goal]);
}

#[test]
fn limits_end_the_record() {
    let ending = |limits| {
        let mut line = timeline(&built_in("millionaire"), "zero", limits);
        go(&mut line, usize::MAX);
        let Some(&Termination::Limit(limit)) = line.ending() else { panic!("no limit was met") };
        limit
    };
    assert_eq!(ending(Limits { iterations: Some(9), ..Limits::default() }), Limit::Iterations(9));
    assert_eq!(ending(Limits { megabytes: 1, ..Limits::default() }), Limit::Memory(1));
    assert_eq!(ending(Limits { time: Some(Duration::ZERO), ..Limits::default() }), Limit::Time);
}

#[test]
fn an_action_outside_the_stubborn_set_is_shown_as_pruned() {
    let text = "var a = false\nvar b = false\ngoal a and b
                action A { when not a; then a }\naction B { when not b; then b }";
    let task = testing::ground_task(&testing::task(text));
    let start = |history: &mut super::History| {
        let mut run = task.start(testing::config(&task, "zero")?, history)?;
        run.search.prune_by(crate::space::StubbornSets::new(&run.space).unwrap());
        Ok(run)
    };
    let mut timeline = Timeline::new(Recorder::new(Default::default(), 0, start).unwrap());
    timeline.next_iteration().unwrap();
    let fates = timeline.attempts(NodeId::new(0)).into_iter().map(|it| it.fate);
    assert!(fates.eq([SuccessorStatus::Pushed(NodeId::new(1)), SuccessorStatus::Pruned]));
}
