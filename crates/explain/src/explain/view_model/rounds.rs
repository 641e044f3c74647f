//! What a search gives up, in words: cut-offs, dropped nodes, and the rounds that follow.

use std::ops::Range;

use super::SearchViewModel;
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::search::{Cut, NodeId, Strategy};
use crate::source::text::{number, numbers_apart, plural};
use crate::timeline::Round;

impl SearchViewModel {
    /// What each round of this search is held to.
    fn bound_name(&self) -> &'static str {
        match self.rules().strategy {
            Strategy::EnforcedHillClimbing => "best h",
            Strategy::Width(_) => "width",
            Strategy::Lrta => "the start's h at",
            _ => "bound",
        }
    }

    /// As in `bound 418`, in a search that has rounds.
    pub fn bound(&self) -> Option<Phrase> {
        let round = self.timeline.rounds().last()?;
        if self.rules().strategy == Strategy::Lrta {
            return Some(Tone::Notice.of(format!("trial {}", round.number)));
        }
        Some(Tone::Notice.of(format!("{} {}", self.bound_name(), number(round.bound))))
    }

    /// The bound that a popped node was held to.
    pub(super) fn bound_on(&self, node: NodeId) -> f64 {
        let history = self.timeline.history();
        let round = history.popped_in(node).and_then(|iteration| history.round_of(iteration));
        round.map_or(f64::INFINITY, |round| round.bound)
    }

    /// The h of a node's parent, which a hill-climber has to beat.
    pub(super) fn parent_h(&self, node: NodeId) -> Option<f64> {
        self.timeline.nodes().parent(node).map(|(parent, _)| self.timeline.h(parent))
    }

    /// Why a node was cut off, as a clause.
    pub(super) fn cut_reason(&self, node: NodeId, cut: Cut) -> String {
        let timeline = &self.timeline;
        match cut {
            Cut::Cost => {
                let [f, bound] = numbers_apart(timeline.f(node), self.bound_on(node));
                format!("f {f} is over the bound {bound}")
            }
            Cut::Met => self.stopping(),
            Cut::Trial => "it is a goal, but some h was raised on the way".into(),
            Cut::Below => {
                let below = number(self.rules().below.unwrap_or_default());
                format!("no plan through it costs less than {below}")
            }
            Cut::Depth => {
                let depth = timeline.depth(node);
                let is_limit = self.rules().depth == Some(depth as u32);
                let what = if is_limit { "limit" } else { "bound" };
                format!("depth {} is the {what}", number(depth as f64))
            }
            Cut::NoBetter => {
                let [h, parent] =
                    numbers_apart(timeline.h(node), self.parent_h(node).unwrap_or_default());
                format!("h {h} is not below its parent's {parent}")
            }
        }
    }

    /// How a node passed the test that marks this search out.
    pub fn passing(&self, node: NodeId) -> Phrase {
        let (timeline, bound) = (&self.timeline, self.bound_on(node));
        let (name, own, relation, other) = match (self.rules().strategy, self.parent_h(node)) {
            (Strategy::IdaStar, _) => ("f", timeline.f(node), "is within the bound", bound),
            (Strategy::EnforcedHillClimbing, _) => ("h", timeline.h(node), "does not beat", bound),
            (Strategy::HillClimbing, Some(h)) => {
                ("h", timeline.h(node), "is below its parent's", h)
            }
            (Strategy::HillClimbing, None) => return "The climb begins here.".into(),
            _ => return self.passing_depth(node),
        };
        let [own, other] = numbers_apart(own, other);
        format!("Its {name} {own} {relation} {other}, so the search goes on.").into()
    }

    pub fn passing_depth(&self, node: NodeId) -> Phrase {
        let (depth, limit) = (self.timeline.depth(node) as f64, self.depth_limit_on(node));
        format!("Its depth {} is below {}, so it is expanded.", number(depth), number(limit)).into()
    }

    /// The depth limit or, if that is lower, the bound of iterative deepening.
    pub(super) fn depth_limit_on(&self, node: NodeId) -> f64 {
        let limit = self.rules().depth.map_or(f64::INFINITY, f64::from);
        let is_bounded = self.rules().strategy == Strategy::IterativeDeepening;
        if is_bounded { limit.min(self.bound_on(node)) } else { limit }
    }

    /// What this iteration dropped from the open list, if anything, and why.
    pub fn dropping(&self) -> Option<Phrase> {
        let (timeline, node) = (&self.timeline, self.current());
        if self.rules().strategy == Strategy::Rbfs {
            return self.backing_up();
        } else if self.rules().strategy == Strategy::EnforcedHillClimbing {
            let round = timeline.history().round_begun_in(timeline.now().iteration)?;
            let [h, best] = numbers_apart(round.bound, self.bound_on(node));
            let afresh = Tone::Notice.of("the search starts afresh from it");
            return Some(Phrase::from(format!("Its h {h} beats {best}, so ")) + afresh + ".");
        }
        let dropped = Tone::Notice.of(match *timeline.dropped() {
            [] => return None,
            [one] => format!("drops {}", self.name(one)),
            [one, other] => format!("drops {} and {}", self.name(one), self.name(other)),
            ref all => format!("drops {}", plural(all.len(), "node")),
        });
        let who = match self.rules().beam {
            Some(width) => format!("The beam keeps {width} of this depth, and "),
            None if self.rules().strategy == Strategy::Lrta => "The walk moves there, and ".into(),
            None => "The climb ".into(),
        };
        Some(Phrase::from(who) + dropped + ".")
    }

    /// The round that this iteration began from the start again.
    pub fn restart(&self) -> Option<Round> {
        let round = self.timeline.history().round_begun_in(self.timeline.now().iteration);
        round.filter(|round| round.root == round.first)
    }

    pub fn restarting(&self) -> Option<Phrase> {
        let Round { number: count, bound, .. } = self.restart()?;
        let is_on_f = self.rules().strategy == Strategy::IdaStar;
        let (name, why) = (self.bound_name(), if is_on_f { ", the lowest f cut off" } else { "" });
        let round = if self.rules().strategy == Strategy::Lrta { "Trial" } else { "Round" };
        let news = Tone::Notice.of(format!("{round} {count} begins"));
        Some(news + format!(" with {name} {}{why}.", number(bound)))
    }

    /// Some of the rounds so far.
    pub fn round_table(&self, rows: Range<usize>) -> Table {
        let (timeline, rounds) = (&self.timeline, self.timeline.rounds());
        let row = |index: usize| {
            let (round, later) = (rounds[index], rounds.get(index + 1));
            let end = later.map_or(timeline.now().iteration, |later| later.iteration);
            let next = later.map(|later| later.bound).or_else(|| timeline.next_bound());
            vec![
                number(round.number as f64).into(),
                Tone::Notice.of(number(round.bound)),
                number((end - round.iteration) as f64).into(),
                next.map(number).unwrap_or_default().into(),
            ]
        };
        let headings = match self.rules().strategy {
            Strategy::Lrta => ["trial", "start's h", "popped", "then"],
            _ => ["round", "bound", "popped", "next bound"],
        };
        let headings = headings.map(Heading::right);
        Table { headings: headings.into(), rows: rows.map(row).collect() }
    }
}
