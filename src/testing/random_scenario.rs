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
    let mut text = DECLARATIONS.to_owned();
    for number in 0..dice.roll(4..=7) {
        text += &format!("action Act{number} {{\n  cost {}\n", dice.pick(COSTS));
        for _ in 0..dice.roll(0..=2) {
            text += &format!("  when {}\n", dice.pick(CONDITIONS));
        }
        let first = dice.roll(0..=EFFECTS.len() - 1);
        for effects in EFFECTS.iter().cycle().skip(first).take(dice.roll(1..=2)) {
            let guard = format!("if {} ", dice.pick(CONDITIONS));
            let guard = if dice.chance(0.25) { &guard[..] } else { "" };
            text += &format!("  {guard}then {}\n", dice.pick(effects));
        }
        text += "  then steps += 1\n}\n";
    }
    let goals: Vec<_> = (0..dice.roll(1..=3)).map(|_| dice.pick(CONDITIONS)).collect();
    text + &format!("goal {}\n", goals.join(" and "))
}
