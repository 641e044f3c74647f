use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::planner::{GroundTask, Run, Termination};
use crate::search::SearchStatus;
use crate::testing;

#[global_allocator]
static ALLOCATOR: heap::CountingAllocator = heap::CountingAllocator;

const EXPIRED: Limits = Limits { iterations: None, time: Some(Duration::ZERO), megabytes: 2048 };
const COUNTERS: &str =
    "var a = 0\nvar b = 0\naction A { then a += 1 }\naction B { then b += 1 }\ngoal a * b == 0.5";

fn start(task: &GroundTask, label: &str) -> Result<Run, Halt> {
    testing::try_start(task, label)
}

fn ground(text: &str) -> GroundTask {
    GroundTask::new(testing::task(text)).unwrap()
}

fn limit<T>(result: Result<T, Halt>) -> Option<Limit> {
    result
        .err()
        .map(|halt| if let Halt::Stopped(limit) = halt { limit } else { panic!("{halt:?}") })
}

/// Every step that ran out of time, until the search ends.
fn pauses(run: &mut Run) -> Vec<SearchStatus> {
    let pause = || {
        let ending = run.advance(&EXPIRED);
        matches!(ending, Termination::Limit(Limit::Time)).then(|| run.search.status())
    };
    std::iter::from_fn(pause).collect()
}

#[test]
fn a_search_that_is_paused_at_every_chance_ends_as_an_unbroken_one() {
    for (text, label) in [
        (testing::switches(12), "hff"),
        (testing::switches(12), "lmcut:duplicates=pop"),
        (testing::switches(100), "lmcut:backward"),
        (testing::switches(280), "hff:greedy:lazy:preferred"),
        (testing::switches(12), "lmcut:idastar"),
        (testing::switches(12), "hff:ehc"),
        (
            testing::switches(1100).replace("all(s in switch: on(s))", "on(s7)"),
            "goal-count:no-prune",
        ),
    ] {
        let task = ground(&text);
        let [mut paused, mut unbroken] = [(); 2].map(|()| start(&task, label).unwrap());
        if label.contains("backward") {
            let two = Limits { iterations: Some(2), ..EXPIRED };
            while let Termination::Limit(Limit::Time) = paused.advance(&two) {}
            unbroken.advance(&two.untimed());
            let last = crate::search::NodeId(150);
            assert_eq!(paused.search.h(last), unbroken.search.h(last));
        } else {
            assert!(pauses(&mut paused).contains(&SearchStatus::Paused), "{label}");
            unbroken.advance(&Limits::default());
        }
        assert_eq!(paused.search.counters(), unbroken.search.counters(), "{label}");
        assert_eq!(paused.search.status(), unbroken.search.status(), "{label}");
    }
}

#[test]
fn building_a_heuristic_stops_at_a_limit() {
    let task = ground(&testing::switches(200));
    let space = start(&task, "zero").unwrap().space;
    for name in ["hmax", "lmcut", "potential", "pdb", "auto"] {
        let mut was_built = false;
        let _ = stop_after(100, || task.spec(name)?.build(&space).map(|_| was_built = true));
        assert!(!was_built, "{name}");
    }
}

#[test]
fn choosing_a_heuristic_can_be_stopped_at_any_point() {
    let text = testing::switches(12)
        .replace("goal ", "var n = 0\naction Up { then n += 1 }\ngoal n > 2 and ");
    let task = ground(&text);
    for name in ["auto", "pdb", "potential"] {
        let units = (1..30).map(|power| 1.5_f64.powi(power) as usize);
        let stops =
            units.filter(|&units| limit(stop_after(units, || start(&task, name))).is_some());
        assert!(stops.count() > 10, "{name}");
    }
}

#[test]
fn one_slow_evaluation_is_paused_and_resumed() {
    let mut run = start(&ground(&testing::switches(200)), "lmcut").unwrap();
    let mut calls = 0;
    while run.search.nodes().len() == 1 {
        run.advance(&EXPIRED);
        calls += 1;
    }
    assert!(calls > 5);
    assert_eq!(run.search.h(crate::search::NodeId(1)), 199.0);
}

#[test]
fn the_library_keeps_its_time_budget_inside_an_expansion() {
    let task = crate::Task::from_scenario(&testing::switches(30)).unwrap();
    let mut planner = crate::Planner::new(&task).unwrap();
    let outcome = planner.solve_within(crate::Budget::default().time(Duration::ZERO)).unwrap();
    assert!(matches!(outcome, crate::Outcome::Stopped(_)));
    assert_eq!(planner.counters().states, 2);
    planner.step().unwrap();
    assert_eq!((planner.counters().iterations, planner.counters().states), (1, 31));
}

#[test]
fn the_memory_limit_holds_while_grounding_and_while_building_a_heuristic() {
    let small = Limits { megabytes: 1, ..Limits::default() };
    let (endless, wide) = (ground(COUNTERS), testing::task(&testing::switches(20_000)));
    assert_eq!(limit(small.within(|| start(&endless, "perfect"))), Some(Limit::Memory(1)));
    assert_eq!(limit(small.within(|| GroundTask::new(wide))), Some(Limit::Memory(1)));
}

#[test]
fn cancelling_reaches_through_nested_limits() {
    let (progress, endless) = (Arc::<Progress>::default(), ground(COUNTERS));
    progress.cancel();
    let build = || Limits::default().within(|| start(&endless, "perfect"));
    assert_eq!(limit(progress.track(build)), Some(Limit::Cancelled));
    assert!(progress.count() > 0);
}

fn allocate(megabytes: usize) -> Result<Vec<u8>, Limit> {
    let block = std::hint::black_box(vec![0; megabytes << 20]);
    poll().map(|()| block)
}

#[test]
fn a_nested_scope_counts_towards_the_enclosing_limit_and_stops_it() {
    let ten = Limits { megabytes: 10, ..Limits::default() };
    let nested = ten.within(|| {
        let _kept = ten.within(|| allocate(6))?;
        assert_eq!(Limits::default().within(|| allocate(6)).err(), Some(Limit::Memory(10)));
        Ok::<_, Limit>(())
    });
    assert_eq!(nested, Err(Limit::Memory(10)));
    let tighter = || Limits { megabytes: 2, ..ten }.within(|| allocate(3)).err();
    assert_eq!(ten.within(|| Ok::<_, Limit>(tighter())), Ok(Some(Limit::Memory(2))));
}

#[test]
fn one_limit_covers_the_phases_of_a_command_but_not_its_reports() {
    let ten = Limits { megabytes: 10, ..Limits::default() };
    let _memory = ten.cover();
    let kept = ten.within(|| allocate(6)).unwrap();
    assert_eq!(ten.remaining().megabytes, 4);
    assert_eq!(ten.within(|| allocate(6)).err(), Some(Limit::Memory(10)));
    assert!(allocate(6).is_ok());
    drop(kept);
    assert!(ten.within(|| allocate(6)).is_ok());
}

#[test]
fn a_search_gets_the_memory_that_is_left_and_its_reserve_costs_nothing() {
    let four = Limits { megabytes: 4, ..Limits::default() };
    for stride in [1000, 1 << 30] {
        let mut run = start(&ground(COUNTERS), "zero").unwrap();
        let _memory = four.cover();
        let _kept = allocate(3).unwrap();
        let ending = (1..)
            .map(|n| run.advance(&Limits { iterations: Some(n * stride), ..four }))
            .find(|ending| !matches!(ending, Termination::Limit(Limit::Iterations(_))));
        assert!(matches!(ending, Some(Termination::Limit(Limit::Memory(4)))));
        assert!((900_000..1_400_000).contains(&run.search.bytes()), "{}", run.search.bytes());
    }
}

#[test]
fn a_cancelled_job_does_not_stop_the_next_on_its_thread() {
    let progress = Arc::<Progress>::default();
    progress.cancel();
    assert_eq!(progress.track(poll), Err(Limit::Cancelled));
    assert_eq!((spend(1), poll(), stopped()), (Ok(()), Ok(()), None));
    assert_eq!(Arc::<Progress>::default().track(poll), Ok(()));
}
