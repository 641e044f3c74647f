//! Long runs.

use super::{ADVENTURER, HERO, compiled};
use crate::agent::Event;
use crate::agent::world::Simulation;

/// The most ticks in a row with a goal unmet and no plan brought to its end.
fn longest_drought(simulation: &mut Simulation, ticks: usize) -> usize {
    let mut drought = 0;
    let tick = |_| {
        let has_completed =
            simulation.ticks(1).iter().any(|event| matches!(event, Event::Completed { .. }));
        drought =
            if has_completed || simulation.mind.agenda().is_empty() { 0 } else { drought + 1 };
        drought
    };
    (0..ticks).map(tick).max().unwrap()
}

fn is_never_stuck(text: &str) {
    let compiled = compiled(text);
    for seed in 0..100 {
        let drought = longest_drought(&mut Simulation::new(compiled.clone(), seed), 400);
        assert!(drought < 200, "seed {seed} got nothing done for {drought} ticks");
    }
}

#[test]
fn the_adventurer_is_never_stuck() {
    is_never_stuck(ADVENTURER);
}

#[test]
fn the_hero_is_never_stuck() {
    is_never_stuck(HERO);
}

#[test]
fn stepping_by_stage_gives_the_same_run_as_by_tick() {
    for text in [ADVENTURER, HERO] {
        let mut by_tick = Simulation::new(compiled(text), 7);
        let mut by_stage = by_tick.clone();
        let wanted: Vec<_> = by_tick.ticks(300).iter().map(Event::to_string).collect();
        let mut found = Vec::new();
        while by_stage.mind.position < by_tick.mind.position {
            by_stage.run_stage().unwrap();
            found.extend(by_stage.mind.events.iter().map(Event::to_string));
        }
        assert!(wanted.len() > 10);
        assert_eq!((found, by_stage.world.truth), (wanted, by_tick.world.truth));
    }
}

#[test]
fn nothing_piles_up_in_a_world_that_spawns_without_end() {
    let mut hero = Simulation::new(
        compiled(&format!("{HERO}\nevent pack {{ spawns wolf; spawns apple }}")),
        1,
    );
    hero.ticks(600);
    let (mind, things) = (&hero.mind, hero.world.terrain.as_ref().unwrap().things.len());
    assert!(things <= 8 + 2 * 16, "{things} things");
    assert!(mind.blocked_steps.len() <= 8 && mind.reports.readings.len() == 6);
    assert!(mind.context.things().count() <= things + 16);
}

#[test]
fn a_scenario_in_format_1_still_lives() {
    let mut gardener = Simulation::new(
        compiled(include_str!("../../../../../tests/formats/scenario-1/agent.goap")),
        1,
    );
    assert_eq!(gardener.decisions(), ["Tidy: Pull"]);
    assert!(longest_drought(&mut gardener, 300) < 100);
    assert!(gardener.believed("pulled") >= 5.0);
}
