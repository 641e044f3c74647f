//! What an agent does when its author has said nothing of how to plan.

use super::{Event, Simulation, compiled};

fn told(text: &str, ticks: usize) -> Vec<String> {
    Simulation::new(compiled(text), 1).ticks(ticks).iter().map(Event::to_string).collect()
}

/// A goal of `needed` switches, among as many that are cheaper to flip and lead to no more than a dear way.
fn panel(needed: usize, more: &str) -> String {
    let names = Vec::from_iter((0..needed).map(|n| format!("s{n}"))).join(", ");
    format!(
        "type switch = {names}\nvar on(switch) = false\nvar primed(switch) = false\n{more}
         action Flip(s: switch) {{ cost 3; then on(s) }}
         action Prime(s: switch) {{ then primed(s) }}
         action Fire(s: switch) {{ cost 9; when primed(s); then on(s) }}
         goal Lit {{ satisfaction all(s in switch: on(s)) }}"
    )
}

#[test]
fn the_plan_is_the_cheapest_where_a_search_with_no_heuristic_would_run_out() {
    assert!(told(&panel(8, ""), 1)[0].ends_with("(cost 24)"));
    assert!(told(&panel(8, "plan { heuristic zero }"), 1)[0].contains("got no plan"));
}

/// Each trip is a step that ignoring deletes does not see.
const HAULING: &str = "type load = a, b, c, d, e, f, g\nvar at = pit of pit, site
    var hand = false\nvar lies(load) = true\nvar held(load) = false\nvar laid(load) = false
    action Walk { then at = (if at == pit then site else pit) }
    action Lift(l: load) { when at == pit and lies(l) and not hand; then not lies(l), held(l), hand }
    action Lay(l: load) { when at == site and held(l); then not held(l), not hand, laid(l) }
    goal Built { satisfaction all(l in load: laid(l)) }";

#[test]
fn a_quick_search_follows_where_a_star_runs_out_and_each_has_the_budget() {
    let mut agent =
        Simulation::new(compiled(&format!("{HAULING}\nplan {{ budget 150 nodes }}")), 1);
    assert!(agent.ticks(200).iter().any(|event| matches!(event, Event::Completed { .. })));
    let search = &agent.mind.planning_call.as_ref().unwrap().goal_searches[0];
    assert_eq!(search.given_up_after, Some(150));
    assert!(search.counters.iterations <= 150);
    let events =
        Simulation::new(compiled(&format!("{HAULING}\nplan {{ budget 5 nodes }}")), 1).ticks(3);
    assert!(matches!(&events[..], [Event::NoPlan { iterations: 10, .. }]), "{events:?}");
}

#[test]
fn a_plain_condition_is_pursued_in_its_written_place() {
    let world = "var fed = false\nvar raider = true\naction Eat { then fed }\naction Fight { then not raider }";
    let plans = |goals: &str| {
        let mut plans = told(&format!("{world}\n{goals}"), 4);
        plans.retain(|it| it.contains("(cost"));
        plans
    };
    let (fed, safe) = ("Fed: Eat (cost 1)", "Safe: Fight (cost 1)");
    assert_eq!(plans("goal Fed { satisfaction fed }\ngoal Safe: not raider"), [fed, safe]);
    assert_eq!(plans("goal Safe: not raider\ngoal Fed { satisfaction fed }"), [safe, fed]);
    assert_eq!(
        plans("goal Fed { satisfaction fed }\ngoal not raider"),
        [fed, "goal: Fight (cost 1)"]
    );
}

#[test]
fn a_plan_is_dropped_as_soon_as_a_later_step_cannot_work_and_not_before() {
    let text = "var bridge = true\nvar coins = 5 in 0..9\nvar at = a of a, b, c
        goal Go { satisfaction at == c }
        action Ride { cost 20; when at == a; then at = b, coins -= 2 }
        action Cross { when at == b and bridge and coins >= 3; then at = c }
        action Ferry { cost 50; then at = c }";
    let mut agent = Simulation::new(compiled(text), 1);
    agent.ticks(2);
    // The fare is seen to go while the ride lasts, and is not taken twice.
    assert_eq!(agent.set("coins = 3").ticks(2), []);
    let events = Vec::from_iter(agent.set("bridge = false").ticks(1).iter().map(Event::to_string));
    assert_eq!(events, ["Go dropped: Cross needs bridge", "Go: Ferry (cost 50)"]);
}

#[test]
fn a_far_more_insistent_goal_that_has_to_wait_is_reported_once() {
    let run = |safe: &str| {
        let mut agent = Simulation::new(
            compiled(&format!(
            "var rested = false\nvar raider = false\ngoal Safe {{ satisfaction not raider; {safe} }}
             goal Rested {{ satisfaction rested }}
             action Sleep {{ cost 50; then rested }}\naction Fight {{ cost 9; then not raider }}"
        )),
            1,
        );
        agent.ticks(1);
        Vec::from_iter(agent.set("raider = true").ticks(5).iter().map(Event::to_string))
    };
    assert_eq!(
        run("insistence 10"),
        ["Safe insists far more, but waits for Rested to end; give it `interrupts`"]
    );
    assert!(run("insistence 1.5").is_empty());
    assert_eq!(run("insistence 10; interrupts")[1], "Safe: Fight (cost 9)");
}
