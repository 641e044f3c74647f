//! Which goal is pursued, with which heuristic, and what becomes of one that has no plan.

use super::in_a_quiet_world;
use crate::Task;
use crate::agent::Event;
use crate::agent::world::Simulation;

const SENTRY: &str = "
    var on_duty = true; var patrolled = false; var threat = false; var shield = true
    var mood = 0; var stones = 0 in 0..9
    action Patrol { cost 20; then patrolled }
    action Block { when shield and stones >= 0; then not threat }
    action Hum { then mood += 1 }
    goal Round { satisfaction patrolled; insistence 0.2; when on_duty }
    goal Safe { satisfaction not threat; insistence 0.9; interrupts }";

fn failures(agent: &mut Simulation, ticks: usize) -> Vec<String> {
    let failure = |event| match event {
        Event::NoPlan { goal, reason, .. } => Some(format!("{goal} {reason}")),
        _ => None,
    };
    agent.ticks(ticks).into_iter().filter_map(failure).collect()
}

fn searches(agent: &mut Simulation) -> bool {
    agent.ticks(1);
    agent.mind.fresh_planning_call().is_some()
}

#[test]
fn a_goal_is_pursued_only_while_its_condition_holds() {
    let mut agent = in_a_quiet_world(SENTRY);
    assert!(agent.set("on_duty = false").ticks(3).is_empty());
    assert_eq!(agent.set("on_duty = true").decisions(), ["Round: Patrol"]);
    assert_eq!(agent.set("on_duty = false").decisions(), ["goal_unavailable"]);
}

#[test]
fn a_goal_interrupts_only_if_it_is_marked_insists_more_and_has_a_plan() {
    let after_a_threat = |text: &str, change| {
        let mut agent = in_a_quiet_world(text);
        agent.ticks(2);
        agent.set(change).decisions()
    };
    assert_eq!(after_a_threat(SENTRY, "threat = true"), ["preempted", "Safe: Block"]);
    assert!(after_a_threat(&SENTRY.replace("; interrupts", ""), "threat = true").is_empty());
    assert!(after_a_threat(&SENTRY.replace("0.9", "0.2"), "threat = true").is_empty());
    assert!(after_a_threat(SENTRY, "threat = true, shield = false").is_empty());
}

#[test]
fn a_goal_with_no_plan_is_reported_once_and_searched_when_something_relevant_changes() {
    let mut agent = in_a_quiet_world(SENTRY);
    agent.set("on_duty = false, threat = true, shield = false");
    assert_eq!(failures(&mut agent, 5), ["Safe unreachable"]);
    assert!(!searches(&mut agent) && !searches(agent.set("mood = 3")));
    assert_eq!(agent.set("shield = true").decisions(), ["Safe: Block"]);
    agent.ticks(2);
    assert_eq!(failures(agent.set("threat = true, shield = false"), 5), ["Safe unreachable"]);
}

#[test]
fn a_wait_holds_whatever_changes() {
    let mut agent = in_a_quiet_world(&format!("{SENTRY}; plan {{ wait 3 }}"));
    assert!(searches(agent.set("on_duty = false, threat = true, shield = false")));
    agent.set("shield = true");
    assert_eq!([(); 3].map(|()| searches(&mut agent)), [false, false, true]);
}

#[test]
fn the_scenario_chooses_the_heuristic_for_all_goals_or_for_one() {
    let lamps = |plan: &str, goal: &str| {
        format!(
            "type lamp = a, b, c, d, e, f, g, h, i, j; var lit(lamp) = false
             action Light(lamp) {{ then lit(lamp) }}
             goal Bright {{ satisfaction all(l in lamp: lit(l)); {goal} }}; {plan}"
        )
    };
    for (plan, goal, is_too_blind) in [
        ("", "", false),
        ("plan { estimate 1 }", "", true),
        ("default heuristic hff; plan { estimate 1 }", "", true),
        ("plan { heuristic hff }", "", false),
        ("", "heuristic hadd:greedy", false),
        ("plan { heuristic hff }", "heuristic shortfall", true),
    ] {
        let text = lamps(plan, goal);
        let failed = failures(&mut in_a_quiet_world(&text), 3);
        assert_eq!(failed, &["Bright limit"][..usize::from(is_too_blind)], "{plan} {goal}");
        let warnings = Task::from_scenario(&text).unwrap().warnings().len();
        assert_eq!(warnings, usize::from(plan.starts_with("default")));
    }
}

#[test]
fn the_stored_sample_keeps_its_meaning() {
    let mut agent =
        in_a_quiet_world(include_str!("../../../../../tests/formats/scenario-1/goals.goap"));
    assert_eq!(agent.decisions(), ["Round: Patrol"]);
    assert_eq!(agent.set("threat = true").decisions(), ["preempted", "Safe: Repel"]);
    assert!(agent.set("on_duty = false").decisions().is_empty());
}
