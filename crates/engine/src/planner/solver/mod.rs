//! Takes a search to its answer. An anytime search goes on to cheaper plans, until one is proved optimal.
//!
//! Once there is a plan, two searches take turns. The improver starts afresh each round with a
//! lower weight, and cuts off what costs as much as the best plan (Richter, Thayer and Ruml, 2010).
//! Before that, it looks near each new plan. The prover is A*, which raises the lower bound. Turns go by counted work, so the plans come in
//! the same order on every machine.
//!
//! Where actions earn rewards, a cost so far bounds nothing. Both searches are then branch and bound,
//! and the improver differs by a heuristic that lets it head for the rewards.

mod rescheduling;
mod turns;

use web_time::{Duration, Instant};

use super::rescheduling::Rescheduler;
use super::{Claim, FoundPlan, Outcome, Run, Termination, no_plan_under};
use crate::limits::{self, GaveUp, Halt, Limit, Limits};
use crate::model::exact;
use crate::search::{Counters, NodeId, Observer};

/// The fewest iterations after which a round is given up. This doubles when all have been tried.
const PATIENCE: u64 = 2000;
/// The most searches near a plan that follow a quick search.
const SHORTENINGS: usize = 3;
/// The work of building a search, for each operator.
const SETUP_WORK: u64 = 300;

pub struct Solver {
    pub first: Run,
    /// All that follows the first plan. It stays empty unless the search is anytime.
    pub later: Improvement,
}

#[derive(Default)]
pub struct Improvement {
    /// The cost of each plan so far.
    pub costs: Vec<f64>,
    /// What no plan can cost less than.
    lower_bound: Option<f64>,
    /// What ended the last call, if there is a plan that is not proved optimal.
    pub stopped: Option<Halt>,
    /// The time spent after the first plan.
    elapsed: Duration,
    /// The search that found the best plan, unless the first did.
    better: Option<Run>,
    /// The length of the best plan.
    steps: usize,
    improver: Option<Run>,
    prover: Option<Run>,
    /// Takes the improver's place where the plan is one action at a time, and time counts.
    rescheduler: Option<Rescheduler>,
    /// The best plan, if that found it.
    rescheduled: Option<FoundPlan>,
    /// Another search does the proving.
    pub(super) has_no_prover: bool,
    /// How many plans there were at the latest search near the best.
    searched_near: usize,
    /// The improver is such a search.
    is_near: bool,
    round: usize,
    patience: u64,
    /// The states that the prover may have evaluated by now.
    allowance: f64,
    /// The work of the searches that have been dropped.
    retired: Counters,
    retired_work: u64,
    /// Set if the prover ended after leaving out steps that rounding could change.
    undecided: Option<GaveUp>,
    /// Why the prover's plan, if it has found one, may not be optimal.
    doubt: Option<String>,
    /// The last call ran out of time while it was building a search.
    was_interrupted: bool,
}

impl Improvement {
    fn note_plan(&mut self, run: &Run, goal: NodeId) {
        self.costs.push(run.cost(goal));
        self.rescheduled = None;
        self.steps = run.search.nodes().path(goal).len();
    }

    fn retire(&mut self, run: &Run) {
        self.retired = sum(self.retired, run.search.counters());
        self.retired_work += work(run);
    }
}

impl Solver {
    pub fn new(first: Run) -> Self {
        Self { first, later: Improvement::default() }
    }

    /// For a search that will not be resumed: at a limit, the best plan so far becomes its answer.
    pub fn finish(
        &mut self,
        limits: &Limits,
        goes_on: &mut dyn FnMut(&Self) -> bool,
    ) -> Termination {
        let ending = self.advance(limits, None::<&mut ()>, goes_on);
        self.first.settle(ending)
    }

    /// Like [`Run::advance`]. Once an anytime search has a plan, this returns the goal of its
    /// [best](Self::best) search, even at a limit. Another call resumes.
    ///
    /// `observer` sees the first search only. `goes_on` is asked before each turn after it.
    pub fn advance(
        &mut self,
        limits: &Limits,
        observer: Option<&mut impl Observer>,
        goes_on: &mut dyn FnMut(&Self) -> bool,
    ) -> Termination {
        let advance = |first: &mut Run| match observer {
            Some(observer) => first.advance_observed(limits, observer),
            None => first.advance_or_overlap(limits),
        };
        let is_anytime = self.first.config.settings.anytime;
        if !is_anytime && !self.first.config.is_shortened {
            return advance(&mut self.first);
        }
        let mut scope = limits.enter_search(self.bytes());
        let ending = self.first.ending().unwrap_or_else(|| advance(&mut self.first));
        let ending = self.first.settle(ending);
        _ = scope.hold(self.bytes());
        let Termination::Solved(goal) = ending else { return ending };
        let started = Instant::now();
        if !self.is_improving() {
            self.later.note_plan(&self.first, goal);
            self.later.patience = PATIENCE.max(2 * self.first.search.counters().iterations);
            self.raise(self.first.lower_bound());
        }
        self.later.stopped = None;
        while !self.is_proved() && self.later.stopped.is_none() && (is_anytime || self.shortens()) {
            let turn = match self.best().earning_loop() {
                Some(_) => Err(GaveUp::Unbounded.into()),
                None if goes_on(self) => self.take_turn(limits),
                None => Err(Limit::Cancelled.into()),
            };
            match turn {
                Ok(()) => limits::report(self.counters().iterations as usize),
                Err(Halt::Failed(error)) => return Termination::Failed(error),
                Err(halt) => self.later.stopped = Some(halt),
            }
        }
        match self.later.stopped {
            Some(Halt::Stopped(limit)) => self.settle(limit),
            Some(_) => self.settle(Limit::Cancelled),
            None => {}
        }
        _ = scope.hold(self.bytes());
        self.later.elapsed += started.elapsed();
        self.best().ending().unwrap_or(ending)
    }

    /// The search that found the cheapest plan so far.
    pub fn best(&self) -> &Run {
        self.later.better.as_ref().unwrap_or(&self.first)
    }

    /// The cheapest plan so far.
    pub fn found(&self, ending: &Termination) -> Option<FoundPlan> {
        let goal = ending.answer().ok().flatten()?;
        Some(self.later.rescheduled.clone().unwrap_or_else(|| self.best().found(goal)))
    }

    /// The cost of the cheapest plan so far, even one that a search has gone on past.
    pub fn least_cost(&self) -> Option<f64> {
        let passed =
            self.later.improver.iter().chain(&self.later.prover).filter_map(Run::incumbent_cost);
        self.later.costs.last().copied().into_iter().chain(passed).reduce(f64::min)
    }

    /// Ends the search that has gone on past the cheapest plan so far, if one has.
    fn settle(&mut self, limit: Limit) {
        if self.best().earning_loop().is_some() {
            self.later.stopped = Some(GaveUp::Unbounded.into());
            return;
        }
        let Some(least) = self.least_cost().filter(|it| Some(it) < self.later.costs.last()) else {
            return;
        };
        let has_it = |run: &mut Run| run.incumbent_cost() == Some(least);
        if let Some(mut run) =
            self.later.improver.take_if(has_it).or_else(|| self.later.prover.take_if(has_it))
            && let Termination::Solved(goal) = run.settle(Termination::Limit(limit))
        {
            self.later.note_plan(&run, goal);
            if let Some(beaten) = self.later.better.replace(run) {
                self.later.retire(&beaten);
            }
        }
    }

    /// Whether it has gone on from a first plan.
    pub fn is_improving(&self) -> bool {
        !self.later.costs.is_empty()
    }

    /// Whether a search near the best plan is going on, or is the next.
    fn shortens(&self) -> bool {
        let Improvement { is_near, searched_near, costs, .. } = &self.later;
        if self.is_rescheduled() {
            return self.shortens_schedule();
        }
        let is_over = !self.first.config.settings.anytime && costs.len() > SHORTENINGS;
        *is_near || (*searched_near < costs.len() && !is_over)
    }

    /// Takes the plans of searches that ran beside this one, which was `stopped` without any.
    pub(super) fn adopt(&mut self, other: Self, stopped: Halt) {
        let Self { first, mut later } = other;
        match &later.better {
            Some(_) => later.retire(&first),
            None => later.better = Some(first),
        }
        self.later = Improvement { stopped: Some(stopped), elapsed: Duration::ZERO, ..later };
        self.raise(self.first.lower_bound());
    }

    /// The counted work of all the searches together.
    pub(super) fn work(&self) -> u64 {
        let rescheduling = self.later.rescheduler.as_ref().map_or(0, Rescheduler::work);
        self.later.retired_work + rescheduling + self.runs().map(work).sum::<u64>()
    }

    /// Whether no plan costs less than the best so far.
    fn is_proved(&self) -> bool {
        (self.later.lower_bound.zip(self.later.costs.last()))
            .is_some_and(|(bound, &cost)| !exact::is_clearly_less(bound, cost))
    }

    /// The work of all the searches together.
    pub fn counters(&self) -> Counters {
        let others = self.later.rescheduler.iter().map(Rescheduler::counters);
        self.runs().map(|run| run.search.counters()).chain(others).fold(self.later.retired, sum)
    }

    /// Of all the searches, leaving out any that is paused. This is what a limit counts.
    pub fn iterations(&self) -> u64 {
        let finished = self.runs().map(|run| run.search.finished_iterations());
        let others = self.later.rescheduler.iter().map(|it| it.counters().iterations);
        self.later.retired.iterations + finished.chain(others).sum::<u64>()
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.later
            .improver
            .iter()
            .chain(&self.later.prover)
            .chain(&self.later.better)
            .chain([&self.first])
    }

    fn bytes(&self) -> usize {
        self.first.other_bytes + self.runs().map(|run| run.search.bytes()).sum::<usize>()
    }

    fn raise(&mut self, bound: Option<f64>) {
        let highest = self.later.lower_bound.into_iter().chain(bound).reduce(f64::max);
        self.later.lower_bound =
            highest.map(|bound| self.later.costs.iter().copied().fold(bound, f64::min));
    }

    /// What no plan can cost less than, as far as the searches have proved.
    pub fn lower_bound(&self) -> Option<f64> {
        if self.is_improving() { self.later.lower_bound } else { self.first.lower_bound() }
    }

    pub fn elapsed(&self) -> Duration {
        self.first.elapsed + self.later.elapsed
    }

    pub fn outcome(&self, ending: &Termination) -> Outcome {
        let (best, mut outcome) = (self.best(), self.best().outcome(ending));
        if let (Outcome::Plan { cost, steps, .. }, Some(plan)) =
            (&mut outcome, &self.later.rescheduled)
        {
            (*cost, *steps) = (plan.cost, plan.steps.len());
        }
        let task = &best.space.ground().task;
        if let (Outcome::Plan { claim, .. }, true) = (&mut outcome, self.is_improving()) {
            match &self.later.stopped {
                _ if *claim == Claim::Unbounded => {}
                _ if self.first.config.is_shortened && !self.is_proved() => {
                    *claim = self.first.claim()
                }
                Some(Halt::GaveUp(GaveUp::Unprovable))
                    if !self.is_proved()
                        && (best.timing_doubt().is_some() || task.metric_ignored) =>
                {
                    *claim = self.later.doubt.clone().map_or(claim.clone(), Claim::Unproved)
                }
                Some(halt) if !self.is_proved() => {
                    let bound = self.lower_bound().filter(|&bound| bound > 0.0);
                    let bound = bound.map(|bound| format!(". {}", no_plan_under(bound)));
                    *claim =
                        Claim::Unproved(format!("the search {halt}{}", bound.unwrap_or_default()));
                }
                _ => *claim = Claim::Optimal,
            }
        }
        outcome
    }
}

fn work(run: &Run) -> u64 {
    run.meter.read(&run.search) + SETUP_WORK * run.space.operators().len() as u64
}

fn sum(a: Counters, b: Counters) -> Counters {
    Counters {
        iterations: a.iterations + b.iterations,
        expanded: a.expanded + b.expanded,
        generated: a.generated + b.generated,
        reopened: a.reopened + b.reopened,
        states: a.states + b.states,
        most_held: a.most_held.max(b.most_held),
    }
}
