//! Recursive best-first search in words: what it forgets, and the f that it backs up.

use super::{Score, SearchViewModel};
use crate::explain::{Phrase, Tone};
use crate::model::exact;
use crate::search::{NodeId, Strategy};
use crate::source::text::{number, plural};

impl SearchViewModel {
    /// If this iteration left a branch.
    pub fn backing_up(&self) -> Option<Phrase> {
        let timeline = &self.timeline;
        let (node, _) = timeline.history().backed_up_in(timeline.now().iteration)?;
        let (dropped, name) = (timeline.dropped(), self.name(node));
        let value =
            Tone::Notice.of(format!("{name} waits again with f {}", number(timeline.f(node))));
        let forgets =
            format!("It forgets the {} under {name}; ", plural(dropped.len(), "open node"));
        Some(
            Phrase::from(forgets)
                + value
                + format!(", backed up from {}.", self.name(*dropped.first()?)),
        )
    }

    /// As in `f 417, backed up; g 220 + h 193`, for a node whose f is not its own sum.
    pub(super) fn raised_sum(&self, node: NodeId) -> Option<Phrase> {
        let timeline = &self.timeline;
        let own = exact::add(timeline.g(node), timeline.h(node));
        (self.rules().strategy == Strategy::Rbfs && own < timeline.f(node)).then_some(())?;
        let is_backed_up = timeline.history().before_backing_up(node).is_some();
        let [f, g, h] = [Score::F, Score::G, Score::H].map(|it| self.named_score(node, it));
        Some(f + if is_backed_up { ", backed up; " } else { ", inherited; " } + g + " + " + h)
    }
}
