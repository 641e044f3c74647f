//! Numbers that may be what keeps a search from ever running out of states.

use super::sample;
use crate::explain::{Phrase, Tone};
use crate::ground::{Num, NumberId, StateReader};
use crate::planner::Run;
use crate::source::text::number;

const MOST_NAMED: usize = 3;
/// Fewer new highs or lows than this are no trend.
const FEWEST_RECORDS: usize = 8;

/// Names those that have no bound, and set a new record in the later nine tenths of the search.
pub fn describe(run: &Run) -> Option<Phrase> {
    let (nodes, ground, layout) = (run.search.nodes(), run.space.ground(), run.space.layout());
    let kept = NumberId::all(ground.variables.numbers.len());
    let unbounded = kept.filter(|&id| layout.kept.variables.numbers[id]).flat_map(|id| {
        let range = ground.bounds.interval(&Num::Var(id));
        [range.high, range.low]
            .into_iter()
            .filter(|end| end.is_infinite())
            .map(move |end| (id, end.signum()))
    });
    let unbounded: Vec<_> = unbounded.collect();
    let sample = sample(run, unbounded.len());
    let trend = |&(id, sign): &(NumberId, f64)| {
        let (mut best, mut records, mut last) = (f64::NEG_INFINITY, 0, 0);
        for node in sample.clone() {
            let value = sign * layout.view(nodes.state(node)).number(id);
            if value > best {
                (best, records, last) = (value, records + 1, node.index());
            }
        }
        let name = Tone::Strong.of(ground.task.show_variable(&ground.variables.numbers[id]));
        let verb = if sign > 0.0 { "risen" } else { "fallen" };
        (records > FEWEST_RECORDS && last > nodes.len() / 10)
            .then(|| name + format!(" has {verb} to {}", number(sign * best)))
    };
    let mut growing: Vec<_> = unbounded.iter().filter_map(trend).collect();
    let count = growing.len();
    growing.truncate(MOST_NAMED);
    growing.extend((count > MOST_NAMED).then(|| format!("and {} more", count - MOST_NAMED).into()));
    let opening = if count == 1 { "A number keeps" } else { "Numbers keep" };
    (count > 0).then(|| {
        Phrase::from(format!("{opening} growing, with no bound in sight: "))
            + Phrase::join(growing, ", ")
            + ". The states may never run out."
    })
}
