//! Goals, the gate and learning.

use super::{ADVENTURER, HERO, compiled, in_a_quiet_world};
use crate::agent::Event;
use crate::agent::mind::{GoalSearchResult, PredictionErrors};
use crate::agent::world::Simulation;
use crate::limits::Limit;
use crate::model::{ActionId, GroundAction};
use crate::planner::GroundTask;

fn adventurer() -> Simulation {
    in_a_quiet_world(ADVENTURER)
}

/// One whose only goal is GAIN_XP.
fn fighter() -> Simulation {
    let [first, wanted, after] = ["goal SURVIVE", "goal GAIN_XP", "goal MANAGE_INVENTORY"]
        .map(|goal| ADVENTURER.find(goal).unwrap());
    let rest = &ADVENTURER[ADVENTURER.find("option no-repeats").unwrap()..];
    in_a_quiet_world(&[&ADVENTURER[..first], &ADVENTURER[wanted..after], rest].concat())
}

fn table(settings: &str) -> Vec<[f64; 2]> {
    let mut agent = adventurer();
    agent.set(settings).ticks(1);
    let hundredths = |value: f64| (value * 100.0).round() / 100.0;
    agent
        .mind
        .goal_scores
        .iter()
        .map(|goal| [goal.satisfaction, goal.insistence].map(hundredths))
        .collect()
}

#[test]
fn the_goal_table_at_the_start() {
    assert_eq!(
        table("pet = true"),
        [[0.62, 0.38], [1.0, 0.0], [0.69, 0.10], [0.50, 0.35], [1.0, 0.0]]
    );
}

#[test]
fn the_goal_table_in_trouble() {
    let trouble = "hp = 0.28, threats = 1, pet = false, mana = 0.2, inventory = 0.94";
    assert_eq!(table(trouble), [[0.14, 1.0], [0.6, 0.2], [0.56, 0.15], [0.4, 0.1], [0.2, 0.8]]);
}

#[test]
fn the_first_plan_is_rest_after_four_pops() {
    let mut agent = adventurer();
    assert_eq!(agent.decisions(), ["SURVIVE: rest"]);
    let record = agent.mind.planning_call.unwrap();
    let (search, (_, plan)) = (&record.goal_searches[0], record.outcome().unwrap());
    assert_eq!((search.initial_h, search.counters.iterations, plan.cost), (2.4, 4, 18.0));
    assert_eq!(plan.scores.len(), 20);

    let without_noise = ADVENTURER.replace("sigma 0.15 in 0.02..0.40", "sigma 0");
    let events = in_a_quiet_world(&without_noise).ticks(1);
    assert!(matches!(events[0], Event::Planned { satisfaction: 0.95, .. }), "{events:?}");
}

#[test]
fn low_on_mana_it_rests_before_it_fights() {
    let mut agent = fighter();
    [15.0, 15.9, 16.8].into_iter().for_each(|seconds| agent.observe("defeat", 25.0, seconds));
    assert_eq!(
        agent.set("hp = 0.9, mana = 0.2").decisions(),
        ["GAIN_XP: rest, acquire, pull, defeat"]
    );
    assert_eq!(agent.mind.planning_call.unwrap().outcome().unwrap().1.cost, 46.9);
}

#[test]
fn a_correction_counts_from_the_third_observation() {
    let mut agent = adventurer();
    let estimates = [0; 4].map(|_| {
        agent.observe("pull", 8.0, 4.0);
        agent.estimate("pull", 8.0)
    });
    // The average goes -1.2, -2.04, -2.628, -3.0396.
    assert_eq!(estimates, [8.0, 8.0, 5.372, 4.9604]);
}

#[test]
fn a_corrected_cost_stays_above_a_tenth_of_the_base() {
    let mut agent = adventurer();
    (0..30).for_each(|_| agent.observe("wander", 30.0, 0.0));
    assert_eq!(agent.estimate("wander", 30.0), 3.0);
}

#[test]
fn the_average_of_a_calibrated_action_starts_after_its_first_runs() {
    let mut agent = adventurer();
    let estimates = [15.0, 16.0, 17.0, 26.0, 26.0, 26.0].map(|seconds| {
        agent.observe("defeat", 25.0, seconds);
        agent.estimate("defeat", 25.0)
    });
    assert_eq!(estimates, [25.0, 25.0, 16.0, 16.0, 16.0, 22.57]);
}

#[test]
fn sigma_follows_the_surprises_within_its_range() {
    let mut agent = adventurer();
    let task = agent.mind.compiled.task.clone();
    assert_eq!(agent.mind.knowledge.sigmas(&task), [0.15, 0.15]);
    agent.ticks(22);
    let (hp, mana) = (agent.believed("hp") - 0.95, agent.believed("mana") - 0.80);
    for (sigma, surprise) in agent.mind.knowledge.sigmas(&task).into_iter().zip([hp, mana]) {
        assert!((sigma.powi(2) - (2.0 * 0.0225 + surprise * surprise) / 3.0).abs() < 1e-8);
    }
    for _ in 0..200 {
        agent.mind.knowledge.record_prediction_error("hp".into(), 0.0);
        agent.mind.knowledge.record_prediction_error("mana".into(), -0.9);
    }
    assert_eq!(agent.mind.knowledge.sigmas(&task), [0.02, 0.40]);
}

fn at_the_margin(mut agent: Simulation, sigma: f64, seed: u64) -> Simulation {
    let seen = PredictionErrors { observations: 10_000, sum_of_squares: 10_000.0 * sigma * sigma };
    agent.mind.knowledge.variables = [("hp".into(), seen), ("mana".into(), seen)].into();
    agent.mind.reseed(seed);
    agent.set("hp = 0.9, mana = 0.26, targets = 0").ticks(1);
    agent
}

#[test]
fn a_marginal_plan_passes_a_narrow_sigma_and_a_wide_one_makes_the_search_go_on() {
    let agent = fighter();
    let marginal = ["wander", "acquire", "pull", "defeat"];
    let (mut passes_narrow, mut passes_wide, mut finds_another) = (0, 0, 0);
    for seed in 0..100 {
        let [narrow, wide] = [0.02, 0.40].map(|sigma| at_the_margin(agent.clone(), sigma, seed));
        let [first, second] = [&narrow, &wide]
            .map(|agent| &agent.mind.planning_call.as_ref().unwrap().goal_searches[0]);
        assert_eq!(narrow.names(&first.candidates[0].steps), marginal);
        assert_eq!(wide.names(&second.candidates[0].steps), marginal);
        passes_narrow += usize::from(first.candidates.len() == 1);
        passes_wide += usize::from(second.candidates.len() == 1);
        if let [rejected, .., accepted] = &second.candidates[..] {
            assert!(rejected.satisfaction < 0.5 && rejected.scores.contains(&0.0));
            if second.result == GoalSearchResult::Found {
                let steps = wide.names(&wide.mind.active_plan.as_ref().unwrap().steps);
                let place = |name| steps.iter().position(|step| step == name).unwrap();
                assert!(place("rest") < place("acquire"), "{steps:?}");
                assert!(accepted.satisfaction >= 0.5 && accepted.cost == 86.0);
                finds_another += 1;
            }
        }
    }
    // Twenty rollouts are a sample: in theory 87% and 28% pass.
    assert!(passes_narrow >= 75 && passes_wide <= 40, "{passes_narrow} and {passes_wide} of 100");
    assert!(passes_wide + finds_another >= 95, "{finds_another} of 100");
}

#[test]
fn a_goal_without_a_plan_gives_way_to_the_next() {
    let mut agent = in_a_quiet_world(&ADVENTURER.replace("then hp = 0.95, mana", "then mana"));
    assert_eq!(agent.decisions(), ["GAIN_XP: acquire, pull, defeat"]);
    assert_ne!(agent.mind.planning_call.unwrap().goal_searches[0].result, GoalSearchResult::Found);
}

#[test]
fn the_node_budget_always_holds_and_the_clock_only_without_a_seed() {
    let result = |budget: &str, uses_time_budget| {
        let text = format!(
            "var n = 0; goal Far {{ satisfaction n >= 300 }}; action Up {{ then n += 1 }}; plan {{ budget {budget} }}"
        );
        let mut agent = Simulation::new(compiled(&text), 1);
        agent.mind.uses_time_budget = uses_time_budget;
        agent.ticks(1);
        agent.mind.planning_call.unwrap().goal_searches[0].result.clone()
    };
    assert_eq!(result("300 nodes", false), GoalSearchResult::Stopped(Limit::Iterations(300)));
    assert_eq!(result("301 nodes, 0 ms", false), GoalSearchResult::Found);
    assert_eq!(result("301 nodes, 0 ms", true), GoalSearchResult::Stopped(Limit::Time));
}

#[test]
fn an_action_follows_itself_unless_the_scenario_forbids_it() {
    let text =
        "var n = 0; goal Two { satisfaction n >= 2 }; action Up { then n += 1 }; action Wait";
    assert_eq!(in_a_quiet_world(text).decisions(), ["Two: Up, Up"]);
    assert_eq!(
        in_a_quiet_world(&format!("{text}; option no-repeats")).decisions(),
        ["Two: Up, Wait, Up"]
    );
}

#[test]
fn an_emergency_drops_the_plan_but_not_the_one_that_answers_it() {
    let mut agent = adventurer();
    agent.set("hp = 0.9, mana = 0.8").ticks(12);
    assert_eq!(
        agent.trigger("A second monster attacks").decisions(),
        ["emergency_flee", "SURVIVE: flee"]
    );
    assert!(agent.decisions().is_empty());
}

#[test]
fn a_broken_precondition_drops_the_plan_and_what_was_learned_stays() {
    let mut agent = adventurer();
    agent.set("hp = 0.9, mana = 0.8").ticks(6);
    let learned = agent.mind.knowledge.actions.clone();
    assert_eq!(learned["acquire"].observations, 1);
    let events = agent.trigger("The pet dies").ticks(1);
    assert_eq!(events[0].to_string(), "GAIN_XP dropped: pull needs pet");
    assert!(
        matches!(&events[0], Event::Invalidated { step: 2, steps_total: 3, reason, .. } if reason == "precondition_failed")
    );
    assert!(events[1].to_string().starts_with("GAIN_XP: summon_pet, pull, defeat"));
    assert_eq!(agent.mind.knowledge.actions, learned);
}

#[test]
fn a_goal_that_is_met_early_drops_the_plan() {
    let mut agent = adventurer();
    agent.ticks(3);
    assert_eq!(
        agent.trigger("A passing healer casts a cure").decisions(),
        ["goal_satisfied", "GAIN_XP: acquire, pull, defeat"]
    );
}

#[test]
fn a_planning_call_made_into_a_task_is_searched_in_the_same_way() {
    let mut searches = 0;
    for text in [ADVENTURER, HERO] {
        let mut agent = Simulation::new(compiled(text), 5);
        agent
            .mind
            .blocked_steps
            .push((GroundAction { action: ActionId(0), args: Default::default() }, 30.0));
        for _ in 0..600 {
            agent.ticks(1);
            let (compiled, Some(record)) = (&agent.mind.compiled, agent.mind.fresh_planning_call())
            else {
                continue;
            };
            for goal_search in
                record.goal_searches.iter().filter(|goal_search| goal_search.rejections() == 0)
            {
                let task = record.as_task(&compiled.task, goal_search.goal);
                let ground_task = GroundTask::for_any_start(task.into()).unwrap();
                let mut run = crate::testing::start(
                    &ground_task,
                    &compiled.goals[goal_search.goal].config.label,
                );
                let ending = run.advance(&compiled.limits);
                assert_eq!(
                    run.report(&ending).unwrap().cost,
                    goal_search.candidates.last().map(|plan| plan.cost)
                );
                assert_eq!(run.search.counters(), goal_search.counters, "tick {}", record.tick);
                searches += 1;
            }
        }
    }
    assert!(searches > 40);
}
