//! The effects that can bring a condition closer to holding.

use crate::ground::{Compare, Cond, EffectOf, Grounding, Read, RelevanceWalk, Wanted};
use crate::heuristics::{Split, Threshold};
use crate::model::Comparison;
use crate::sort::StableSort;

/// In the order of their operators, and possibly with repeats.
pub fn of<'a>(ground: &Grounding, walk: &mut RelevanceWalk<'a>, cond: &Cond) -> Vec<EffectOf<'a>> {
    let mut found = Vec::new();
    walk.reset();
    walk.want(cond);
    while let Some((wanted, achievers)) = walk.step() {
        found.extend(achievers);
        let Wanted::Comparison(compare) = wanted else { continue };
        Cond::Compare(compare.clone()).visit_reads(&mut |read| {
            if let Read::Number(_) = read {
                found.extend(walk.writers(read).filter(helps(ground, &compare)));
            }
        });
    }
    found.stable_sort_by_key(|(operator, _)| *operator);
    found
}

/// Whether an effect moves a number the right way, or sets it to a value that may pass.
fn helps(ground: &Grounding, compare: &Compare) -> impl Fn(&EffectOf<'_>) -> bool {
    let (Split::All(sides) | Split::Any(sides)) = Threshold::split(compare);
    move |(_, effect)| {
        sides.iter().any(|side| {
            let gain =
                side.watched(ground).map(|watched| side.effect_gain(ground, &watched, effect));
            let is_strict = matches!(side.compare.test, Comparison::Less | Comparison::Greater);
            let passes = |slack: f64| if is_strict { slack > 0.0 } else { slack >= -1e-9 };
            gain.is_none_or(|gain| gain.step > 0.0 || passes(gain.reset))
        })
    }
}
