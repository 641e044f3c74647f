//! One search of one task, run under limits.

use std::sync::{Arc, OnceLock};

use web_time::{Duration, Instant};

use super::formula_test::FormulaTest;
use super::maximising::{self, Maximising};
use super::meter::Meter;
use super::{
    Claim, GroundTask, HeuristicSpec, Outcome, SearchConfig, SearchOptions, Termination,
    WantedHeuristic, auto,
};
use crate::ground::NumberId;
use crate::heuristics::{Alternation, BuiltIn, Heuristic};
use crate::limits::{self, GaveUp, Halt, Limit, Limits};
use crate::model::{GroundAction, Values};
use crate::search::{
    GoalTest, NodeId, Observer, Order, Search, SearchStatus, Strategy, scarcest_first,
};
use crate::space::timed::TimedSpace;
use crate::space::{BackwardSpace, ForwardSpace, Space, TwoWaySpace};

/// Reading the clock costs as much as a cheap step, so the limits are checked after this many
/// steps or this many successors.
const BATCH: (u64, u64) = (128, 4096);

pub struct Run {
    pub config: SearchConfig,
    pub space: Arc<ForwardSpace>,
    /// What a backward search walks instead. Its nodes are sets of conditions, not states.
    pub backward: Option<Arc<BackwardSpace>>,
    /// What a search over time walks instead. `space` is then of the starts and ends, without a clock.
    pub timed: Option<Arc<TimedSpace>>,
    /// Whether its plans get times.
    pub(super) is_scheduled: bool,
    /// The critical path from the start of a search over time.
    pub(super) floor: f64,
    pub search: Search,
    /// The time spent in [`Run::advance`].
    pub elapsed: Duration,
    /// Memory outside the search that counts towards its limit, such as the ground task's.
    pub other_bytes: usize,
    pub maximising: Option<Box<Maximising>>,
    /// If `auto` was asked to choose, a sentence on what it chose and why.
    pub choice: Option<String>,
    /// Set while `auto` may still take another heuristic.
    pub(super) deferred: Option<auto::Deferred>,
    pub(super) meter: Meter,
    /// The iteration after which it did, or began to prune.
    pub changed_after: Option<u64>,
    /// What no plan can cost less than, as far as was known at its choice.
    pub(super) earlier_bound: f64,
    /// Set once it is proved that there is no plan, whatever these numbers are.
    pub ignored_numbers: Option<Vec<NumberId>>,
    /// Made when a plan is first judged.
    pub(super) formula_test: OnceLock<FormulaTest>,
}

impl Run {
    /// A search at iteration 0, in a space that has kept what the heuristic reads.
    pub fn new(
        mut config: SearchConfig,
        space: Arc<ForwardSpace>,
        observer: &mut impl Observer,
    ) -> Result<Self, Halt> {
        limits::spend(space.operators().len())?;
        let SearchOptions { rules, prune, backward, .. } = config.settings;
        let backward =
            backward.then(|| BackwardSpace::new(&space, prune)).transpose()?.map(Arc::new);
        let is_deferred = matches!(config.spec, HeuristicSpec::Auto)
            && config.defers_choice
            && backward.is_none()
            && auto::Deferred::suits(&rules)
            && auto::without_trial(&space).is_none();
        config.defers_choice = is_deferred;
        let (verdict, heuristic): (_, Box<dyn Heuristic>) = match (&config.spec, &backward) {
            (spec, Some(backward)) => {
                let is_auto = matches!(spec, HeuristicSpec::Auto);
                let verdict = is_auto.then(|| auto::Verdict::usual("the search is backward"));
                (verdict, spec.build_backward(backward)?)
            }
            (spec, None) if rules.alternate => {
                let is_shared = matches!(spec, HeuristicSpec::BuiltIn(BuiltIn::HffSteps));
                let own = (!is_shared).then(|| spec.build(&space)).transpose()?;
                (None, Box::new(Alternation::new(&space, own, spec.has_preferred())?))
            }
            _ if is_deferred => {
                let reason = "it is quick to build, and the search has been short";
                (Some(auto::Verdict::usual(reason)), auto::USUAL.build(&space)?)
            }
            (HeuristicSpec::Auto, None) => auto::choose(&space).map(|it| (Some(it.0), it.1))?,
            (spec, None) => (None, spec.build(&space)?),
        };
        limits::spend(space.operators().len())?;
        let task = GroundTask::of(&space);
        let choice = verdict.map(|verdict| verdict.apply(&task, &mut config));
        let (heuristic, rules) = maximising::adapted(&space, heuristic, rules);
        let walked: Arc<dyn Space> = match &backward {
            Some(backward) => backward.clone(),
            None if rules.strategy == Strategy::Bidirectional => {
                Arc::new(TwoWaySpace::new(space.clone())?)
            }
            None if rules.alternate && rules.order == Order::Written => {
                scarcest_first(space.clone())
            }
            None => space.clone(),
        };
        let mut search = Search::new(walked, heuristic, rules, observer);
        let deferred = is_deferred.then(|| auto::Deferred::watch(&mut search));
        let maximising = Maximising::of(&space, &rules);
        Ok(Self { deferred, maximising, backward, choice, ..Self::around(search, config, space) })
    }

    pub(super) fn around(search: Search, config: SearchConfig, space: Arc<ForwardSpace>) -> Self {
        Self {
            deferred: None,
            meter: Meter::of(&space),
            changed_after: None,
            earlier_bound: 0.0,
            search,
            maximising: None,
            config,
            space,
            backward: None,
            timed: None,
            is_scheduled: false,
            floor: 0.0,
            elapsed: Duration::ZERO,
            other_bytes: 0,
            choice: None,
            ignored_numbers: None,
            formula_test: OnceLock::new(),
        }
    }

    /// Starts again from other values, keeping all that does not depend on them.
    pub fn restart(&mut self, values: &impl Values) -> Result<(), Halt> {
        let space = Arc::new(ForwardSpace::clone(&self.space).with_start(values));
        let may_earn = space.ground().task.allows_rewards();
        if self.backward.is_some()
            || self.is_two_way()
            || may_earn
            || self.search.heuristic().depends_on_start()
        {
            *self = Self::new(self.config.clone(), space, &mut ())?;
        } else {
            self.search.restart(space.clone(), &mut ());
            (self.space, self.elapsed, self.ignored_numbers) = (space, Duration::ZERO, None);
            (self.changed_after, self.earlier_bound) = (None, 0.0);
            self.formula_test.take();
        }
        Ok(())
    }

    pub fn is_two_way(&self) -> bool {
        self.search.rules().strategy == Strategy::Bidirectional
    }

    /// Whether a node is on the goal's side of a bidirectional search. Its g is the cost to the goal.
    pub fn is_from_goal(&self, node: NodeId) -> bool {
        self.is_two_way() && TwoWaySpace::is_backward(self.search.nodes().state(node))
    }

    /// The label that a report gives: what was typed, even if `auto` then chose.
    pub fn reported_label(&self) -> &str {
        self.config.request.typed.as_ref().unwrap_or(&self.config.label)
    }

    /// The name and the kind of the heuristic that estimated a node.
    pub fn heuristic_of(&self, node: NodeId) -> (String, HeuristicSpec) {
        if !self.search.is_earlier(node) {
            return (self.config.heuristic.clone(), self.config.spec.clone());
        }
        let task = GroundTask::of(&self.space);
        (task.spell(auto::USUAL.name()), HeuristicSpec::BuiltIn(auto::USUAL))
    }

    /// What `auto` chose and why, unless nobody asked for it and the choice is the usual one.
    pub fn notable_choice(&self) -> Option<String> {
        let is_usual =
            matches!(self.config.spec, HeuristicSpec::BuiltIn(auto::USUAL)) || self.timed.is_some();
        let is_default = matches!(self.config.request.heuristic, WantedHeuristic::Default);
        self.choice.clone().filter(|_| !(is_usual && is_default) || self.search.is_pruned())
    }

    /// Steps until the search ends or meets a limit, which may pause it inside an expansion.
    /// Another call goes on from there, and always gets some work done.
    #[inline(never)]
    pub fn advance(&mut self, limits: &Limits) -> Termination {
        self.advance_observed(limits, &mut ())
    }

    /// Each type of observer compiles the search loop once more.
    pub fn advance_observed(
        &mut self,
        limits: &Limits,
        observer: &mut impl Observer,
    ) -> Termination {
        let started = Instant::now();
        let mut scope = limits.enter_search(self.search.bytes() + observer.bytes());
        let last = limits.iterations.unwrap_or(u64::MAX);
        let ending = loop {
            if self.search.finished_iterations() < last
                && let Err(limit) = self.choose_if_due(limits)
            {
                break Termination::Limit(limit);
            }
            let batch = if self.search.heuristic().is_costly() { 1 } else { BATCH.0 };
            let due = self.next_proof();
            let allowed =
                last.min(due).saturating_sub(self.search.finished_iterations()).min(batch);
            let generated = self.search.counters().generated + BATCH.1;
            for _ in 0..allowed {
                if self.iterate(observer) != SearchStatus::Searching
                    || self.search.counters().generated > generated
                {
                    break;
                }
            }
            if self.search.open_len() == 0 && self.search.status() == SearchStatus::Searching {
                // Finding the open list empty is not an iteration, so no limit forbids it.
                self.search.step(observer);
            }
            self.attempt_proof(due);
            limits::report(self.search.counters().iterations as usize);
            let bytes = self.search.bytes() + observer.bytes();
            let has_room = scope.hold(bytes);
            if let Some(ending) = self.ending() {
                break ending;
            } else if allowed == 0 {
                break Termination::Limit(Limit::Iterations(last));
            } else if (bytes + self.other_bytes) >> 20 >= limits.megabytes {
                break Termination::Limit(Limit::Memory(limits.megabytes));
            } else if let Err(limit) = has_room.and_then(|()| limits::poll()) {
                break Termination::Limit(limit);
            }
        };
        self.elapsed += started.elapsed();
        ending
    }

    #[inline]
    fn iterate(&mut self, observer: &mut impl Observer) -> SearchStatus {
        let search = &mut self.search;
        let before = search.finished_iterations();
        if let Some(maximising) = &mut self.maximising {
            maximising.search.step(search, observer);
        } else if matches!(search.step(observer), SearchStatus::Solved(_))
            && search.finished_iterations() > before
            && search.rules().goal_test == GoalTest::Pop
            && observer.rejects_goal()
        {
            search.reject_goal(observer);
        }
        if search.finished_iterations() > before {
            observer.iterated(search);
        }
        search.status()
    }

    /// `None` while there is more to do.
    pub fn ending(&self) -> Option<Termination> {
        match self.status() {
            _ if let Some(settled) =
                self.maximising.as_ref().filter(|it| it.settled_at.is_some()) =>
            {
                settled.search.incumbent().map(Termination::Solved)
            }
            SearchStatus::Searching | SearchStatus::Paused => None,
            SearchStatus::Solved(node) => Some(Termination::Solved(node)),
            SearchStatus::Exhausted => {
                // A proof covers whatever the search itself has left out.
                let loss = self.search.loss().or_else(|| self.undecided());
                let loss = loss.filter(|_| self.ignored_numbers.is_none());
                let loss = loss.or((!self.space.is_exact()).then_some(GaveUp::Buckets));
                let loss = loss.or_else(|| self.timing_loss());
                Some(loss.map_or(Termination::Unsolvable, Termination::GaveUp))
            }
            SearchStatus::OutOfMemory => Some(Termination::Limit(Limit::System)),
            SearchStatus::Failed => self.search.error().cloned().map(Termination::Failed),
        }
    }

    /// A node's steps in the order of execution: those that lead to it or, searching backwards,
    /// those that lead from it to the goal.
    pub fn plan(&self, node: NodeId) -> Vec<GroundAction> {
        let operators = &self.space.ground().operators;
        let mut path = self.search.nodes().path(node);
        if self.backward.is_some() || self.is_from_goal(node) {
            path.reverse();
        }
        path.into_iter().map(|(operator, _)| operators[operator].call.clone()).collect()
    }

    pub fn claim(&self) -> Claim {
        match self.earning_loop() {
            Some(_) => Claim::Unbounded,
            None => Claim::unless(self.suboptimality_reason()),
        }
    }

    pub fn outcome(&self, ending: &Termination) -> Outcome {
        match ending.answer() {
            Ok(Some(goal)) => {
                let (steps, cost) = self.size(goal);
                Outcome::Plan { cost, steps, claim: self.claim() }
            }
            Ok(None) if self.is_two_way() => {
                Outcome::NoPlan(": one side has run out, and the two never met".into())
            }
            Ok(None) if self.search.rules().strategy == Strategy::Lrta => {
                Outcome::NoPlan(": the start's h has become infinite".into())
            }
            Ok(None) => Outcome::NoPlan(
                self.proof().map_or(": the open list is empty".into(), |it| format!(", {it}")),
            ),
            Err(halt) => Outcome::NoAnswer(halt),
        }
    }
}
