//! The effects that can bring a condition closer to holding.

use rustc_hash::FxHashSet;

use crate::analysis::writers::{Writer, Writers};
use crate::ground::{Compare, Cond, FactId, Grounding, Read};
use crate::heuristics::{Split, Threshold};
use crate::model::Comparison;

/// In the order of their operators, and possibly with repeats.
pub fn of<'a>(ground: &Grounding, writers: &Writers<'a>, cond: &Cond) -> Vec<Writer<'a>> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::<(FactId, bool)>::default());
    let mut pending = vec![cond.clone()];
    while let Some(cond) = pending.pop() {
        match cond {
            Cond::Fact(fact, holds) if seen.insert((fact, holds)) => {
                pending.extend(writers.grounds_for(fact, holds));
                found.extend(writers.of_literal(fact, holds));
            }
            Cond::Const(_) | Cond::Fact(..) => {}
            Cond::And(parts) | Cond::Or(parts) => pending.extend(parts),
            Cond::Compare(ref compare) => cond.visit_reads(&mut |read| match read {
                Read::Fact(fact) => {
                    pending.extend([true, false].map(|holds| Cond::Fact(fact, holds)))
                }
                Read::Number(_) => found.extend(writers.of(read).filter(helps(ground, compare))),
            }),
        }
    }
    found.sort_by_key(|(operator, _)| *operator);
    found
}

/// Whether an effect moves a number the right way, or sets it to a value that may pass.
fn helps(ground: &Grounding, compare: &Compare) -> impl Fn(&Writer<'_>) -> bool {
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
