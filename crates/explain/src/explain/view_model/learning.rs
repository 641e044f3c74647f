//! LRTA* in words: the h that it learns at each step.

use super::SearchViewModel;
use crate::explain::{Phrase, Tone};
use crate::model::exact;
use crate::search::{NodeId, Strategy};
use crate::source::text::{number, numbers_apart};

impl SearchViewModel {
    /// The successors of the node just expanded, each with the cost of the step to it and its h then.
    pub(super) fn neighbours(&self) -> Vec<(NodeId, f64, f64)> {
        let (timeline, here) = (&self.timeline, self.timeline.g(self.current()));
        let pushed = timeline.history().successors_in(timeline.now().iteration).map(NodeId);
        pushed
            .map(|it| (it, exact::subtract(timeline.g(it), here), timeline.history().h(it)))
            .collect()
    }

    /// What became of the h of the node just expanded.
    pub fn learning(&self) -> Option<Phrase> {
        let (timeline, node) = (&self.timeline, self.current());
        (self.rules().strategy == Strategy::Lrta).then(|| timeline.expanded_in(node))??;
        let (name, old) = (self.name(node), timeline.history().h(node));
        let best = self.neighbours().into_iter().min_by(|a, b| (a.1 + a.2).total_cmp(&(b.1 + b.2)));
        Some(match (timeline.late_h(node), best) {
            (None, _) => format!("Its h stays {}.", number(old)).into(),
            (Some(new), Some((next, cost, h))) if new.is_finite() => {
                let [old, new] = numbers_apart(old, new);
                Tone::H.of(format!("The h of {name} rises from {old} to {new}"))
                    + format!(
                        ": {} to {}, whose h is {}.",
                        number(cost),
                        self.name(next),
                        number(h)
                    )
            }
            _ => {
                Tone::Bad.of(format!("No way from {name} leads to a goal"))
                    + ", so its h becomes infinite."
            }
        })
    }
}
