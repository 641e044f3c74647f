//! The numbers of a node that matter to this search, and the words for their order.

use super::SearchViewModel;
use crate::explain::{Heading, Phrase, Tone};
use crate::search::{Merit, NodeId, Strategy};
use crate::source::text::number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Score {
    Depth,
    F,
    G,
    H,
}

impl Score {
    pub fn name(self) -> &'static str {
        ["depth", "f", "g", "h"][self as usize]
    }

    pub fn tone(self) -> Tone {
        [Tone::Plain, Tone::F, Tone::G, Tone::H][self as usize]
    }

    pub fn heading(self) -> Heading {
        Heading::right(self.tone().of(self.name()))
    }
}

impl SearchViewModel {
    pub fn has_f(&self) -> bool {
        matches!(
            self.rules().strategy,
            Strategy::AStar { .. } | Strategy::IdaStar | Strategy::Rbfs | Strategy::Lrta
        )
    }

    /// g and h, after the depth and f where those order the list or bound the search.
    pub fn shown_scores(&self) -> Vec<Score> {
        let rules = self.rules();
        let has_depth =
            !rules.strategy.is_informed() || rules.beam.is_some() || rules.depth.is_some();
        let optional = [has_depth.then_some(Score::Depth), self.has_f().then_some(Score::F)];
        let h = (rules.strategy != Strategy::Bidirectional).then_some(Score::H);
        optional.into_iter().chain([Some(Score::G), h]).flatten().collect()
    }

    /// An inherited h is in brackets.
    pub fn score(&self, node: NodeId, score: Score) -> Phrase {
        let timeline = &self.timeline;
        score.tone().of(match score {
            Score::Depth => number(timeline.depth(node) as f64),
            Score::F => number(timeline.f(node)),
            Score::G => number(timeline.g(node)),
            Score::H if timeline.inherits_h(node) => format!("({})", number(timeline.h(node))),
            Score::H => number(timeline.h(node)),
        })
    }

    pub fn scores(&self, node: NodeId) -> Vec<Phrase> {
        self.shown_scores().into_iter().map(|score| self.score(node, score)).collect()
    }

    pub fn score_headings(&self) -> Vec<Heading> {
        self.shown_scores().into_iter().map(Score::heading).collect()
    }

    /// As in `g 5`.
    pub fn named_score(&self, node: NodeId, score: Score) -> Phrase {
        match score {
            Score::H if self.timeline.inherits_h(node) => {
                Tone::H.of(format!("inherited h {}", number(self.timeline.h(node))))
            }
            _ => score.tone().of(format!("{} ", score.name())) + self.score(node, score),
        }
    }

    /// `f 13.32 = g 5 + h 8.32` or, in a search that has no f, `depth 2, g 5, h 8.32`.
    pub fn sum(&self, node: NodeId) -> Phrase {
        let named = |score| self.named_score(node, score);
        let weight = match self.rules().strategy {
            _ if let Some(raised) = self.raised_sum(node) => return raised,
            _ if !self.has_f() => {
                return Phrase::join(self.shown_scores().into_iter().map(named), ", ");
            }
            Strategy::AStar { weight } if weight != 1.0 => format!("{} × ", number(weight)),
            _ => String::new(),
        };
        named(Score::F) + " = " + named(Score::G) + format!(" + {weight}") + named(Score::H)
    }

    /// The order of the open list, in words.
    pub fn merit(&self) -> &'static str {
        match self.rules().strategy.merit() {
            Merit::LowestF if !self.has_f() => "lowest g",
            Merit::LowestF => "lowest f",
            Merit::LowestH if self.rules().lazy => "lowest inherited h",
            Merit::LowestH => "lowest h",
            Merit::Shallowest => "shallowest",
            Merit::Deepest => "deepest",
        }
    }

    /// Whether only the rule for ties tells two nodes apart.
    pub(super) fn are_tied(&self, one: NodeId, other: NodeId) -> bool {
        let place = |node| self.timeline.history().key(node).map(|key| (key.layer, key.priority));
        place(one) == place(other)
    }

    /// False only for two depths of a beam, which never compete.
    pub(super) fn are_rivals(&self, one: NodeId, other: NodeId) -> bool {
        let layer = |node| self.timeline.history().key(node).map(|key| key.layer);
        layer(one) == layer(other)
    }
}
