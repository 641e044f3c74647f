//! An iteration of the searches that add something to best-first graph search: tree search, the
//! early goal test, cut-offs, rounds, beams, hill-climbing, novelty, and lazy search with preferred
//! operators (Richter and Helmert, 2009).
//!
//! It is A*'s iteration, on the same nodes and with the same events, and a hook wherever one of
//! them differs. It is spelt apart so that A* pays nothing for the hooks.

mod expand;
mod held;
mod learning;
mod meeting;
mod novelty;
mod queues;
mod recursion;
mod rounds;

pub use meeting::Meeting;
pub use queues::Queue;

use self::held::Held;
use self::learning::Learning;
use self::meeting::Sides;
use self::novelty::Novelty;
use self::queues::Queues;
use self::recursion::Recursion;
use self::rounds::Rounds;
use super::{Cut, Duplicates, GoalTest, NodeId, Observer, Pop, Search, SearchStatus, Strategy};
use crate::ground::OperatorId;
use crate::heuristics::Guarantee;
use crate::limits::{self, GaveUp};
use crate::model::exact;

/// All that these searches keep beyond A*. For A* it stays empty.
#[derive(Default)]
pub struct Variant {
    /// For each node.
    marks: Vec<Mark>,
    pub(super) queues: Queues,
    rounds: Rounds,
    held: Held,
    novelty: Option<Novelty>,
    sides: Sides,
    recursion: Recursion,
    learning: Learning,
    /// The preferred operators of the node being expanded, sorted.
    preferred: Vec<OperatorId>,
    /// A popped node whose evaluation a limit has paused.
    evaluating: Option<NodeId>,
    /// Why an empty open list would not prove that there is no plan.
    loss: Option<GaveUp>,
}

#[derive(Clone, Copy)]
struct Mark {
    /// In a lazy search, its parent's until it is popped.
    h: f64,
    depth: u32,
    /// The best-cost map may still point at it, but its state counts as new.
    is_forgotten: bool,
}

impl Search {
    /// Pushes the start. The observer is dynamic here, so that all this is compiled once.
    pub(super) fn start_variant(&mut self, observer: &mut dyn Observer) {
        self.variant = Variant { queues: Queues::new(&self.rules), ..Variant::default() };
        self.begin_first_round(observer);
    }

    pub(super) fn step_variant(&mut self, observer: &mut dyn Observer) -> SearchStatus {
        let Some((key, node)) = self.variant.queues.pop() else {
            return self.end(SearchStatus::Exhausted);
        };
        self.current = key;
        self.counters.iterations += 1;
        if self.rules.strategy == Strategy::Rbfs {
            self.unwind_to(node);
        }
        self.backtrack_to(node, observer);

        if self.rules.strategy == Strategy::Bidirectional && self.have_met() {
            observer.popped(node, Pop::CutOff(Cut::Met));
            self.status = self.join_sides(observer);
        } else if self.is_stale(node) || self.is_duplicate(node) {
            observer.popped(node, Pop::Skipped);
            self.carry_out(node, Pop::Skipped, observer);
        } else {
            self.visit(node, observer);
        }
        self.status
    }

    /// Goes on from where a limit paused the iteration.
    pub(super) fn resume_variant(&mut self, observer: &mut dyn Observer) {
        match self.variant.evaluating.take() {
            Some(node) => self.visit(node, observer),
            None => {
                self.push_variant_successors(observer);
                self.finish_iteration(Some(self.expansion.node), observer);
            }
        }
    }

    pub(super) fn reject_variant_goal(&mut self, node: NodeId, observer: &mut dyn Observer) {
        self.carry_out(node, self.cut_off(node).map_or(Pop::Expanded, Pop::CutOff), observer);
    }

    fn visit(&mut self, node: NodeId, observer: &mut dyn Observer) {
        if self.cannot_be_cheaper(node) {
            observer.popped(node, Pop::CutOff(Cut::Below));
            return self.carry_out(node, Pop::CutOff(Cut::Below), observer);
        }
        if !self.evaluate_on_popping(node, observer) {
            (self.status, self.variant.evaluating) = (SearchStatus::Paused, Some(node));
            return;
        }
        let outcome = if self.variant.marks[node].h.is_infinite() {
            Pop::DeadEnd
        } else if self.is_over_the_bound(node) {
            Pop::CutOff(Cut::Cost)
        } else if self.is_goal_on_popping(node) {
            if self.variant.learning.has_learned { Pop::CutOff(Cut::Trial) } else { Pop::Goal }
        } else {
            self.cut_off(node).map_or(Pop::Expanded, Pop::CutOff)
        };
        observer.popped(node, outcome);
        self.carry_out(node, outcome, observer);
    }

    fn carry_out(&mut self, node: NodeId, outcome: Pop, observer: &mut dyn Observer) {
        if outcome == Pop::Goal {
            self.status = SearchStatus::Solved(node);
            return;
        }
        self.drop_rivals(node, observer);
        match outcome {
            Pop::Expanded => self.expand_variant(node, observer),
            Pop::CutOff(cut) => self.note_cut(node, cut),
            Pop::DeadEnd => self.close(node, observer),
            Pop::Skipped | Pop::Goal => {}
        }
        self.finish_iteration((outcome == Pop::Expanded).then_some(node), observer);
    }

    fn finish_iteration(&mut self, expanded: Option<NodeId>, observer: &mut dyn Observer) {
        match (self.status, self.rules.strategy, expanded) {
            (SearchStatus::Searching, Strategy::Rbfs, _) => self.back_up(observer),
            (SearchStatus::Searching, Strategy::Lrta, Some(node)) => self.learn(node, observer),
            _ => {}
        }
        self.begin_round_if_due(observer);
    }

    fn is_duplicate(&self, node: NodeId) -> bool {
        self.rules.duplicates == Duplicates::Pop
            && !self.admits(self.look_up(node), self.nodes.g(node), self.variant.marks[node].depth)
    }

    /// Preferred operators come from an evaluation, so even an eager search repeats it for them.
    /// Returns false if a limit left it unfinished.
    fn evaluate_on_popping(&mut self, node: NodeId, observer: &mut dyn Observer) -> bool {
        if !self.rules.lazy && !self.rules.has_several_queues() {
            return true;
        }
        let (state, variant) = (self.nodes.state(node), &mut self.variant);
        let parent = self.nodes.parent(node).map_or(state, |it| self.nodes.state(it.0));
        let h = self.heuristic.estimate_after(parent, state);
        if self.is_costly && limits::stopped().is_some() {
            return false;
        }
        self.heuristic_work += self.heuristic.work() as u64;
        if self.rules.alternate && h.is_finite() {
            variant.queues.rank(h, |ranks| self.heuristic.rank(parent, state, h, ranks));
        }
        variant.preferred.clear();
        if self.rules.preferred && h.is_finite() {
            self.heuristic.preferred(state, &mut variant.preferred);
            variant.preferred.sort_unstable();
        }
        if self.rules.lazy {
            variant.marks[node].h = h;
            observer.evaluated(node, h);
        }
        true
    }

    /// Under `below`, h counts only if it is the node's own, and never overestimates.
    pub fn counts_h_towards_cost(&self) -> bool {
        !self.rules.lazy && self.heuristic.guarantee() >= Guarantee::Admissible
    }

    fn cannot_be_cheaper(&self, node: NodeId) -> bool {
        self.rules.below.is_some_and(|below| {
            let least =
                if self.counts_h_towards_cost() { self.f(node) } else { self.nodes.g(node) };
            !exact::is_clearly_less(least, below)
        })
    }

    fn is_over_the_bound(&self, node: NodeId) -> bool {
        self.rules.strategy == Strategy::IdaStar
            && exact::is_clearly_less(self.variant.rounds.bound(), self.f(node))
    }

    /// Under the early goal test, only the start has not been tested yet.
    fn is_goal_on_popping(&self, node: NodeId) -> bool {
        (self.rules.goal_test == GoalTest::Pop || self.variant.marks[node].depth == 0)
            && self.space.is_goal(self.nodes.state(node))
    }

    /// Why a node that is no goal is not to be expanded either.
    fn cut_off(&self, node: NodeId) -> Option<Cut> {
        let Variant { marks, rounds, .. } = &self.variant;
        let Mark { h, depth, .. } = marks[node];
        match self.rules.strategy {
            Strategy::HillClimbing
                if self.nodes.parent(node).is_some_and(|(parent, _)| h >= marks[parent].h) =>
            {
                Some(Cut::NoBetter)
            }
            Strategy::IterativeDeepening if f64::from(depth) >= rounds.bound() => Some(Cut::Depth),
            _ => (self.rules.depth == Some(depth)).then_some(Cut::Depth),
        }
    }

    fn f(&self, node: NodeId) -> f64 {
        exact::add(self.nodes.g(node), self.variant.marks[node].h)
    }

    /// Why this search may have missed a plan, or a cheaper one: the last thing that it gave up.
    pub fn loss(&self) -> Option<GaveUp> {
        self.variant.loss.clone()
    }

    /// The bound of each round so far: on the depth, on f, on novelty, or the h to be beaten.
    pub fn bounds(&self) -> &[f64] {
        &self.variant.rounds.bounds
    }

    /// The bound that the next round would have, if this one ended now.
    pub fn next_bound(&self) -> Option<f64> {
        self.variant.rounds.next
    }

    /// The node that the next step will pop, and from which queue. Only for a search that is not
    /// plain.
    pub fn upcoming(&self) -> Option<(NodeId, Queue)> {
        self.variant.queues.peek()
    }
}

impl Variant {
    pub(super) fn h(&self, node: NodeId) -> f64 {
        self.marks[node].h
    }

    pub(super) fn open_len(&self) -> usize {
        self.queues.len()
    }

    pub(super) fn most_held(&self) -> u64 {
        self.held.most
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.marks)
            + size_of_val(&*self.rounds.bounds)
            + self.queues.bytes()
            + self.held.bytes()
            + self.sides.bytes()
            + self.recursion.bytes()
            + self.learning.bytes()
            + self.novelty.as_ref().map_or(0, Novelty::bytes)
    }
}
