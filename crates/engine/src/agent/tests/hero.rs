//! Senses, the checklist and modes.

use super::{HERO, in_a_quiet_world};
use crate::agent::Event;
use crate::agent::world::Simulation;
use crate::model::Cell;

/// The hero's rules on another map, where nothing walks.
fn hero_in(rows: &[&str]) -> Simulation {
    let (before, map) = HERO.split_once("map {").unwrap();
    let after = map.split_once('}').unwrap().1;
    let text = format!("{before}map {{ \"{}\" }}{after}", rows.join("\"; \""));
    in_a_quiet_world(&text.replace("speed 0.25", "speed 0").replace("speed 0.6", "speed 0"))
}

fn walk_to(hero: &mut Simulation, cell: u32) {
    let map = hero.mind.compiled.behaviour().map.as_ref().unwrap();
    while hero.world.terrain.as_mut().unwrap().step_towards(map, Cell(cell)) {}
}

#[test]
fn with_an_apple_nothing_is_planned() {
    let mut hero = in_a_quiet_world(HERO);
    assert_eq!(hero.set("apples = 1").ticks(20), []);
    assert_eq!((hero.believed("HasFood"), hero.mind.mode_name()), (1.0, Some("Idle")));
}

#[test]
fn without_one_it_fetches_a_weapon_and_hunts_and_the_next_tick_senses_food() {
    let mut hero = in_a_quiet_world(HERO);
    assert_eq!(hero.decisions(), ["Stocked: FetchWeapon, Hunt"]);
    let is_over = |events: &Vec<Event>| matches!(events[..], [.., Event::Completed { .. }]);
    assert!((0..60).map(|_| hero.ticks(1)).any(|events| is_over(&events)));
    assert_eq!([hero.believed("meat"), hero.believed("HasFood")], [0.0, 0.0]);
    assert_eq!(hero.ticks(1), []);
    assert_eq!([hero.believed("meat"), hero.believed("HasFood")], [1.0, 1.0]);

    assert_eq!(in_a_quiet_world(HERO).set("armed = true").decisions(), ["Stocked: Hunt"]);
}

#[test]
fn the_order_of_the_actions_does_not_matter() {
    let mut parts: Vec<_> = HERO.split("\naction ").collect();
    parts[1..].reverse();
    assert_eq!(
        in_a_quiet_world(&parts.join("\naction ")).decisions(),
        ["Stocked: FetchWeapon, Hunt"]
    );
}

/// What the hero decides with a sensor on, and with it off.
fn on_and_off(sensor: &str, rows: &[&str], prepare: impl Fn(&mut Simulation)) -> [String; 2] {
    [true, false].map(|is_on| {
        let mut hero = hero_in(rows);
        if !is_on {
            hero.switch_off(sensor);
        }
        prepare(&mut hero);
        hero.decisions().join("; ")
    })
}

const HUNTING: &str = "Stocked: FetchWeapon, Hunt";
const SCOUTING: &str = "Stocked: Scout, FetchWeapon, Hunt";

#[test]
fn vision_finds_a_weapon_unless_a_wall_hides_it() {
    assert_eq!(on_and_off("vision", &["d.@..!"], |_| {}), [HUNTING, SCOUTING]);
    assert_eq!(hero_in(&["d.@.#!", "......"]).decisions(), [SCOUTING]);
}

#[test]
fn hearing_finds_prey_behind_a_wall() {
    assert_eq!(
        on_and_off("hearing", &["!.@.#..d", "....#...", "........"], |_| {}),
        [HUNTING, "Stocked: FetchWeapon, Scout, Hunt"]
    );
}

#[test]
fn smell_finds_an_apple_round_a_corner_but_not_through_a_wall() {
    assert_eq!(on_and_off("smell", &["@#a", "..."], |_| {}), ["Stocked: PickApple", SCOUTING]);
    assert_eq!(hero_in(&["@#a", ".#."]).decisions(), [SCOUTING]);
}

#[test]
fn the_inventory_tells_of_food_and_the_stats_of_hunger() {
    let rows = ["d.@..!"];
    assert_eq!(on_and_off("inventory", &rows, |hero| _ = hero.set("apples = 1")), ["", HUNTING]);
    let hungry = |hero: &mut Simulation| _ = hero.set("apples = 1, hunger = 0.8");
    assert_eq!(on_and_off("stats", &rows, hungry), ["Fed: Eat", ""]);
}

#[test]
fn memory_leads_back_to_a_weapon_that_is_out_of_sight() {
    let walk_away = |hero: &mut Simulation| {
        hero.set("apples = 1").ticks(1);
        walk_to(hero, 12);
        hero.ticks(5);
        hero.set("apples = 0");
    };
    assert_eq!(on_and_off("memory", &["!.@............d"], walk_away), [HUNTING, SCOUTING]);
}

#[test]
fn a_stale_percept_is_forgotten() {
    let mut hero = hero_in(&["!.@............."]);
    hero.set("apples = 1").ticks(1);
    walk_to(&mut hero, 12);
    let mut after = |ticks| {
        hero.ticks(ticks);
        ["vision(weapon)", "memory(weapon)", "KnowsWeapon", "distance(weapon)"]
            .map(|name| hero.believed(name))
    };
    assert_eq!(after(1), [1.0, 1.0, 1.0, 12.0]);
    assert_eq!(after(1), [0.0, 1.0, 1.0, 12.0]);
    assert_eq!(after(298), [0.0, 1.0, 1.0, 12.0]);
    assert_eq!(after(1), [0.0, 0.0, 0.0, 17.0]);
    assert!(hero.mind.context.percepts.is_empty());
}

#[test]
fn a_memory_is_dropped_when_the_place_is_seen_to_be_empty() {
    let mut hero = hero_in(&["!...@.."]);
    hero.set("apples = 1").ticks(1);
    hero.world.terrain.as_mut().unwrap().things.clear();
    hero.ticks(2);
    assert_eq!(hero.believed("perceives(weapon)"), 0.0);
}

#[test]
fn a_threat_leads_to_combat_or_to_fleeing_and_hunger_to_survival() {
    for (settings, mode, plan) in
        [("health = 1", "Combat", "Safe: Fight"), ("health = 0.3", "Fleeing", "Safe: Flee")]
    {
        let mut hero = hero_in(&["@...........d"]);
        hero.set("armed = true, hunger = 0.7").ticks(1);
        assert_eq!(hero.mind.mode_name(), Some("Survival"));
        assert_eq!(hero.set(settings).trigger("Send a wolf").decisions(), ["mode_change", plan]);
        assert_eq!((hero.mind.mode_name(), hero.believed("NeedsFood")), (Some(mode), 0.0));
    }
}

#[test]
fn taking_the_weapon_away_breaks_the_hunt() {
    let mut hero = hero_in(&["!.@.....d"]);
    hero.set("armed = true").ticks(1);
    assert_eq!(hero.trigger("Take the weapon away").decisions(), ["precondition_failed", HUNTING]);
}

#[test]
fn a_step_that_cannot_be_executed_is_left_out_for_a_while() {
    let text = "var stiff = true; var out = false; goal Out { satisfaction out }; plan { retry 4 }
                action Door { when not out; then out; while not stiff; takes 3 }
                action Window { cost 9; then out; takes 20; timeout 2 }";
    let mut agent = in_a_quiet_world(text);
    assert_eq!(agent.decisions(), ["Out: Door", "cannot_execute"]);
    assert_eq!(agent.decisions(), ["Out: Window"]);
    assert_eq!(agent.decisions(), ["timeout"]);
    assert!(agent.set("stiff = false").decisions().is_empty());
    assert_eq!(agent.decisions(), ["Out: Door"]);
}

#[test]
fn a_walk_with_no_way_fails() {
    let mut hero = hero_in(&["@.#d"]);
    assert_eq!(hero.set("armed = true").decisions(), ["Stocked: Hunt", "step_failed"]);
}
