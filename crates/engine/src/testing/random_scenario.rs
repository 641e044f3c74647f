//! Writes small random scenarios, for what the `.goap` language has and PDDL lacks.

use super::random::Dice;

const DECLARATIONS: &str = "\
type place = camp, river, cave
var at = camp of place
var mood = calm of calm, wary, angry
var armed = false
var seen(place) = false
var energy = 2 in 0..4
tally steps = 0
table far(place) = 1 {
  river = 2.5
  cave = 0
}
";

const CONDITIONS: &[&str] = &[
    "at == camp",
    "at != river",
    "at == cave",
    "mood == wary",
    "mood > calm",
    "mood != angry",
    "armed",
    "not armed",
    "seen(at)",
    "not seen(river)",
    "seen(cave)",
    "energy >= 3",
    "energy < 2",
    "energy == 4",
    "energy >= far(at)",
    "(armed or energy > 2)",
    "count(p in place: seen(p)) >= 2",
    "energy + far(at) >= 5",
    "(if armed then energy else 1) >= 2",
];

/// One list for each variable, since an action may not assign a variable twice.
const EFFECTS: &[&[&str]] = &[
    &["at = camp", "at = river", "at = cave", "at = if armed then cave else river"],
    &["mood = calm", "mood = wary", "mood = angry"],
    &["armed", "not armed", "armed = not armed", "armed = energy > 2"],
    &["seen(at)", "not seen(at)", "seen(cave)", "seen(river) = armed"],
    &[
        "energy += 1",
        "energy += 3",
        "energy -= 2",
        "energy = 1",
        "energy += far(at)",
        "energy = 4 - energy",
    ],
];

const COSTS: &[&str] =
    &["1", "1", "2", "0", "0.5", "far(at)", "if armed then 1 else 3", "5 - energy"];

pub fn scenario(dice: &mut Dice) -> String {
    DECLARATIONS.to_owned() + &actions_and_goal(dice, CONDITIONS, EFFECTS, COSTS, "then steps += 1")
}

fn actions_and_goal(
    dice: &mut Dice,
    conditions: &[&str],
    effects: &[&[&str]],
    costs: &[&str],
    always: &str,
) -> String {
    let mut text = String::new();
    for number in 0..dice.roll(4..=7) {
        text += &format!("action Act{number} {{\n  cost {}\n", dice.pick(costs));
        for _ in 0..dice.roll(0..=2) {
            text += &format!("  when {}\n", dice.pick(conditions));
        }
        let first = dice.roll(0..=effects.len() - 1);
        for effects in effects.iter().cycle().skip(first).take(dice.roll(1..=2)) {
            let guard = format!("if {} ", dice.pick(conditions));
            let guard = if dice.chance(0.25) { &guard[..] } else { "" };
            text += &format!("  {guard}then {}\n", dice.pick(effects));
        }
        text += &format!("  {always}\n}}\n");
    }
    let goals: Vec<_> = (0..dice.roll(1..=3)).map(|_| dice.pick(conditions)).collect();
    text + &format!("goal {}\n", goals.join(" and "))
}

/// Thirds, tenths beside five million, divisions that can be undefined, tallies and buckets.
pub fn fractions(dice: &mut Dice) -> String {
    const CONDITIONS: &[&str] = &[
        "x >= 1",
        "x == 2 / 3",
        "x < 1 / 2",
        "x * 3 != 1",
        "1 / x <= 1.5",
        "big == 5000000.3",
        "big >= 5000000.2",
        "big - x < 4999999.5",
        "big % 0.2 == 0",
        "floor(big * 10) > 50000001",
        "gear > 1",
        "(gear == 0 or 2 / gear >= 1)",
    ];
    const EFFECTS: &[&[&str]] = &[
        &["x += 1 / 3", "x += 1 / 3", "x -= 1 / 6", "x = 1 - x", "x += 1 / gear"],
        &["big += 0.1", "big += 0.1", "big -= 0.2", "big += gear / 10"],
        &["gear += 1", "gear -= 1", "gear = 3"],
        &["hours += 6 / gear", "hours += 1 / 7", "pace = x / hours", "hours = 0"],
    ];
    const COSTS: &[&str] = &["1", "1 / 3", "0.1", "2 / 7", "1 / gear", "x", "big", "2 / 3000000"];
    let declarations = "\
var x = 0 in 0..1 bucket 0.5
var big = 5000000 in 5000000..5000000.3 bucket 0.2
var gear = 1 in 0..3
tally hours = 0
tally pace = 0
";
    // Sums of millions and of millionths would outgrow the digits that the product promises.
    let costs = if dice.chance(0.5) { &COSTS[..7] } else { &[&COSTS[..3], &COSTS[7..]].concat() };
    declarations.to_owned() + &actions_and_goal(dice, CONDITIONS, EFFECTS, costs, "")
}
