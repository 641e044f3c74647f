//! Games that compute in floats.

use std::collections::HashSet;
use std::ops::Add;

use serde_json::{Value as Json, json};

use super::{calls, cat, verdict};
use crate::testing::{self, Dice};
use crate::watch::Arithmetic;

fn naps(each: f64, when: Json, count: usize) -> String {
    let actions = json!([{"name": "Nap", "then": {"rest": {"+=": each}}}]);
    cat(json!({"actions": actions, "goal": {"when": {"rest": when}}, "plan": vec!["Nap"; count]}))
}

#[test]
fn the_most_favourable_arithmetic_counts() {
    let of = |line| {
        let it = &calls(line)[0].judgement;
        (it.verdict.name(), it.arithmetic.name())
    };
    let full = || json!({">=": 1});
    assert_eq!(of(naps(0.1, full(), 10)), ("optimal", "fractions"));
    assert_eq!(of(naps(0.1, full(), 11)), ("optimal", "f64"));
    assert_eq!(of(naps(0.1, json!({">": 1}), 10)), ("optimal", "f32"));
    assert_eq!(of(naps(1.234_567_891_234_5e-11, json!({">": 0}), 1)), ("optimal", "f64"));
    assert_eq!([9, 12].map(|it| verdict(naps(0.1, full(), it))), ["invalid", "suboptimal"]);
}

/// The least that two numbers must be, what is added to them, and the cost.
type Move<F> = ([Option<F>; 2], [F; 2], F);

/// A correct planner for a game whose two numbers stay between 0 and `most`.
fn cheapest<F>(
    moves: &[Move<F>],
    is_goal: &dyn Fn([F; 2]) -> bool,
    [zero, most]: [F; 2],
) -> Option<Option<Vec<usize>>>
where
    F: Copy + PartialOrd + Add<Output = F> + Into<f64>,
{
    let (mut open, mut closed) = (vec![(zero, [zero; 2], Vec::new())], HashSet::new());
    while closed.len() < 300 {
        let least = (0..open.len()).min_by(|&a, &b| open[a].0.partial_cmp(&open[b].0).unwrap());
        let Some((g, state, plan)) = least.map(|at| open.swap_remove(at)) else {
            return Some(None);
        };
        if is_goal(state) {
            return Some(Some(plan));
        } else if !closed.insert(state.map(|it| it.into().to_bits())) {
            continue;
        }
        let clamp = |it: F| {
            if it < zero {
                zero
            } else if it > most {
                most
            } else {
                it
            }
        };
        for (index, (needs, adds, cost)) in moves.iter().enumerate() {
            if (0..2).all(|at| needs[at].is_none_or(|least| state[at] >= least)) {
                let next = [0, 1].map(|at| clamp(state[at] + adds[at]));
                open.push((g + *cost, next, [&plan[..], &[index]].concat()));
            }
        }
    }
    None
}

/// A random call of that planner, unless it took too long.
fn play<F>(dice: &mut Dice, float: fn(f64) -> F, written: fn(F) -> f64) -> Option<Json>
where
    F: Copy + PartialOrd + Add<Output = F> + Into<f64>,
{
    let any = |dice: &mut Dice, options: &[f64]| float(dice.pick(options));
    let moves = Vec::from_iter((0..dice.roll(1..=3)).map(|_| {
        let needs = [0, 1].map(|_| dice.chance(0.15).then(|| any(dice, &[0.3, 0.6, 0.8])));
        let adds = [0, 1].map(|_| any(dice, &[0.1, 0.1, 0.1, 0.2, 0.3, 0.7, 0.0, -0.1]));
        (needs, adds, any(dice, &[0.1, 0.3, 1.0, 1.1]))
    }));
    let (sign, wanted) =
        (dice.pick(&[">=", ">", "=="]), any(dice, &[0.3, 0.6, 0.7, 0.8, 0.9, 1.0]));
    let is_goal = |[x, _]: [F; 2]| (sign != "==" && x > wanted) || (sign != ">" && x == wanted);
    let plan = cheapest(&moves, &is_goal, [0.0, 1.1].map(float))?;
    let action = |(name, (needs, adds, cost)): (usize, &Move<F>)| {
        let tests = ["x", "y"].into_iter().zip(needs);
        let when = Json::from_iter(
            tests.filter_map(|(key, it)| Some((key, json!({">=": written((*it)?)})))),
        );
        let then = json!({"x": {"+=": written(adds[0])}, "y": {"+=": written(adds[1])}});
        json!({"name": name, "cost": written(*cost), "when": when, "then": then})
    };
    let range = [0.0, written(float(1.1))];
    Some(json!({
        "agent": "a", "state": {}, "goal": {"when": {"x": {sign: written(wanted)}}}, "plan": plan,
        "actions": Vec::from_iter(moves.iter().enumerate().map(action)),
        "ranges": {"x": range, "y": range},
    }))
}

#[test]
fn no_correct_game_is_convicted() {
    let (seeds, mut in_floats, mut unjudged, mut caught) = (testing::seeds(100), 0, 0, 0);
    for seed in 0..seeds {
        let dice = || Dice::new(seed);
        // A serialiser may write a float briefly, or as the double that it equals.
        let games = [
            play(&mut dice(), |it| it, |it| it),
            play(&mut dice(), |it| it as f32, f64::from),
            play(&mut dice(), |it| it as f32, |it| it.to_string().parse().unwrap()),
        ];
        for mut call in games.into_iter().flatten() {
            let judged = &calls(call.to_string())[0];
            assert!(!judged.judgement.verdict.is_wrong(), "{call}\n{}", judged.sentence());
            in_floats += u64::from(judged.judgement.arithmetic != Arithmetic::Fractions);
            unjudged += u64::from(judged.judgement.stopped.is_some());
            if call["plan"].as_array().is_some_and(|plan| plan.len() > 2) {
                call["plan"] = json!([call["plan"][0]]);
                caught += u64::from(calls(call.to_string())[0].judgement.verdict.is_wrong());
            }
        }
    }
    assert!(
        in_floats > seeds / 5 && unjudged < seeds / 10 && caught > seeds / 2,
        "{in_floats} {unjudged} {caught}"
    );
}
