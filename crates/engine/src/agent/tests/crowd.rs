//! Many agents in one game: a shared task, and searches that are spread over frames.

use std::sync::Arc;
use std::time::Duration;

use super::{ADVENTURER, HERO, compiled};
use crate::agent::mind::{Allowance, LoopStage, PlanningCall};
use crate::agent::world::Simulation;
use crate::agent::{Agent, Event, Executor, Percepts, Status, Step, shared};
use crate::{Budget, Task};

const CLIMBER: &str = "
    var height = 0 in 0..100; var rope = true; var wind = 0; var hurt = false
    action Climb { when rope; then height += 1 }
    action Fly { when wind > 1000; then height = 100 }
    action Heal { then not hurt }
    goal Well { satisfaction not hurt; insistence 3 }
    goal Sky { satisfaction height > 50 and wind > 1000; insistence 2 }
    goal Top { satisfaction height >= 10; insistence 1 }
    plan { heuristic shortfall }";

struct Idle;

impl<G> Executor<G> for Idle {
    fn execute(&mut self, _: &mut G, _: &Step<'_>) -> Status {
        Status::Running
    }
}

/// Its game is a list of facts to report. The wind changes in every tick.
fn climber() -> Agent<Vec<(&'static str, bool)>> {
    let task = Task::from_scenario(CLIMBER).unwrap();
    let (agent, mut wind) = (Agent::new(&task, Idle).unwrap(), 0);
    agent.with_seed(1).with_sensor(move |facts: &Vec<(&str, bool)>, percepts: &mut Percepts<'_>| {
        wind += 1;
        percepts.set(&task.variable("wind").unwrap(), wind);
        facts.iter().for_each(|&(name, holds)| percepts.set(&task.variable(name).unwrap(), holds));
    })
}

fn frame<G>(agent: &mut Agent<G>, game: &mut G) -> Option<String> {
    agent.tick_within(game, 0.01, Budget::default().iterations(4)).unwrap();
    agent.goal().map(Into::into)
}

#[test]
fn agents_of_one_task_and_heuristic_share_what_is_compiled() {
    let (task, twin) = (Task::builtin("hero").unwrap(), Task::builtin("hero").unwrap());
    let first = shared::compiled(&task.0, None).unwrap();
    let is_shared = |task: &Task, heuristic| {
        Arc::ptr_eq(&first, &shared::compiled(&task.0, heuristic).unwrap())
    };
    assert!(is_shared(&task.clone(), None));
    assert!(!is_shared(&task, Some("hff")) && !is_shared(&twin, None));
    assert!(Agent::<()>::with_heuristic(&task, "hfff", Idle).is_err());
}

#[test]
fn with_no_budget_there_is_no_search() {
    let (mut agent, mut game) = (climber(), vec![]);
    for budget in [Budget::default().iterations(0), Budget::default().time(Duration::ZERO)] {
        assert!(agent.tick_within(&mut game, 0.01, budget).unwrap().is_empty());
    }
    assert!(matches!(
        agent.tick(&mut game, 0.01).unwrap()[..],
        [Event::NoPlan { .. }, Event::Planned { .. }]
    ));
}

#[test]
fn a_goal_that_keeps_failing_does_not_starve_the_next() {
    // `Sky` takes 101 iterations to fail, and `Top` 11 to succeed.
    let (mut agent, mut game) = (climber(), vec![]);
    let frames = (1..100).find(|_| frame(&mut agent, &mut game).is_some());
    assert_eq!((frames, agent.goal(), agent.plan().count()), (Some(28), Some("Top"), 10));
}

#[test]
fn a_paused_search_gives_way_when_the_world_moves_on() {
    for (change, goal) in [(("hurt", true), Some("Well")), (("rope", false), None)] {
        let mut agent = climber();
        (0..27).for_each(|_| assert_eq!(frame(&mut agent, &mut vec![]), None));
        assert_eq!(frame(&mut agent, &mut vec![change]).as_deref(), goal);
    }
}

#[test]
fn a_search_in_slices_finds_what_it_finds_in_one_go() {
    let mut compared = 0;
    for (text, seed) in
        [ADVENTURER, HERO].into_iter().flat_map(|text| (0..4).map(move |seed| (text, seed)))
    {
        let mut whole = Simulation::new(compiled(text), seed);
        for _ in 0..300 {
            let mut sliced = whole.clone();
            whole.ticks(1);
            let Some(wanted) = whole.mind.fresh_planning_call() else { continue };
            // The same stage again and again, so that the world stands still.
            while sliced.mind.next_stage() != LoopStage::Plan {
                sliced.run_stage().unwrap();
            }
            while sliced.mind.fresh_planning_call().is_none() {
                sliced.mind.allowance =
                    Allowance::starting_now(Budget::default().iterations(1).limits(0));
                sliced.run_stage().unwrap();
                sliced.mind.position -= 1;
            }
            let results = |call: &PlanningCall| {
                let searches = call.goal_searches.iter();
                Vec::from_iter(
                    searches.map(|it| (it.counters, it.result.clone(), it.candidates.len())),
                )
            };
            assert_eq!(results(sliced.mind.fresh_planning_call().unwrap()), results(wanted));
            compared += 1;
        }
    }
    assert!(compared > 50);
}
