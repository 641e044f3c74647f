//! Takes a search to its answer. An anytime search goes on to cheaper plans, until one is proved optimal.
//!
//! Once there is a plan, two searches take turns. The improver starts afresh each round with a
//! lower weight, and cuts off what costs as much as the best plan (Richter, Thayer and Ruml, 2010).
//! Before that, it looks near each new plan. The prover is A*, which raises the lower bound. Turns go by counted work, so the plans come in
//! the same order on every machine.
//!
//! Where actions earn rewards, a cost so far bounds nothing. Both searches are then branch and bound,
//! and the improver differs by a heuristic that lets it head for the rewards.

use web_time::{Duration, Instant};

use super::{Claim, Outcome, Run, SearchRequest, Termination, near_plan, no_plan_under};
use crate::heuristics::BuiltIn;
use crate::heuristics::BuiltIn::{Hadd, Hff, HffSteps, LmCut};
use crate::limits::{self, GaveUp, Halt, Limit, Limits};
use crate::model::exact;
use crate::search::{Counters, NodeId, Observer, Order, SearchRules, SearchStatus, Strategy};

/// The improver's heuristic and weight, round by round. No weight means greedy search.
const ROUNDS: [(BuiltIn, Option<f64>); 6] = [
    (Hff, None),
    (Hadd, None),
    (Hff, Some(5.0)),
    (Hadd, Some(2.0)),
    (Hff, Some(2.0)),
    (Hff, Some(1.0)),
];
/// The iterations of one turn.
const TURN: u64 = 64;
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
    /// The last call ran out of time while it was building a search.
    was_interrupted: bool,
}

impl Improvement {
    fn note_plan(&mut self, run: &Run, goal: NodeId) {
        self.costs.push(run.search.nodes().g(goal));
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
            None => first.advance(limits),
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
        self.later.retired_work + self.runs().map(work).sum::<u64>()
    }

    /// Whether no plan costs less than the best so far.
    fn is_proved(&self) -> bool {
        (self.later.lower_bound.zip(self.later.costs.last()))
            .is_some_and(|(bound, &cost)| !exact::is_clearly_less(bound, cost))
    }

    /// The work of all the searches together.
    pub fn counters(&self) -> Counters {
        self.runs().fold(self.later.retired, |total, run| sum(total, run.search.counters()))
    }

    /// Of all the searches, leaving out any that is paused. This is what a limit counts.
    pub fn iterations(&self) -> u64 {
        let finished = self.runs().map(|run| run.search.finished_iterations());
        self.later.retired.iterations + finished.sum::<u64>()
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.later
            .improver
            .iter()
            .chain(&self.later.prover)
            .chain(&self.later.better)
            .chain([&self.first])
    }

    fn take_turn(&mut self, limits: &Limits) -> Result<(), Halt> {
        let cost = self.later.costs[self.later.costs.len() - 1];
        let is_provers = !self.later.has_no_prover
            && !self.shortens()
            && (self.later.prover.as_ref())
                .is_none_or(|it| (it.search.counters().states as f64) < self.later.allowance);
        if !is_provers && !self.later.is_near && self.shortens() {
            return self.start_near(limits);
        }
        let mut run =
            match if is_provers { self.later.prover.take() } else { self.later.improver.take() } {
                Some(run) => run,
                None if is_provers => self.start(self.plain(LmCut), limits)?,
                None if self.first.space.has_rewards() => {
                    self.start(self.reward_improver(), limits)?
                }
                None => self.start(self.improver(cost), limits)?,
            };

        let done = run.search.finished_iterations();
        let spent = self.iterations() + done;
        let left = limits.iterations.map_or(u64::MAX, |most| most.saturating_sub(spent));
        let is_slow = is_provers && run.search.heuristic().is_costly();
        // A search near the plan must end at the same iteration however it is sliced.
        let turn = left.min(if is_slow || self.later.is_near { 1 } else { TURN });
        run.other_bytes = self.bytes();
        let ending = run.advance(&Limits { iterations: Some(done + turn), ..*limits });
        run.other_bytes = self.first.other_bytes;
        self.raise(run.lower_bound());
        if !is_provers {
            self.later.allowance += turn as f64 * self.provers_share();
        }

        if is_provers && run.ending().is_some() {
            self.later.undecided = run.undecided();
        }
        let is_tired = match self.later.is_near {
            true => {
                run.search.current_priority() >= cost && run.search.status() != SearchStatus::Paused
            }
            false => {
                run.search.finished_iterations() >> self.cycles() >= self.later.patience
                    && run.maximising.is_none()
            }
        };
        match ending {
            Termination::Failed(error) => return Err(error.into()),
            Termination::Solved(goal)
                if run.search.nodes().g(goal) < cost || run.earning_loop().is_some() =>
            {
                self.later.note_plan(&run, goal);
                let Some(beaten) = self.later.better.replace(run) else {
                    return self.next_round(is_provers);
                };
                run = beaten;
            }
            Termination::Limit(Limit::Iterations(_)) if is_tired && !is_provers => {}
            Termination::Limit(_) if is_tired && self.later.is_near => {}
            Termination::Limit(limit) if run.ending().is_none() || limit == Limit::System => {
                *(if is_provers { &mut self.later.prover } else { &mut self.later.improver }) =
                    Some(run);
                return match (limit, limits.iterations) {
                    (Limit::Iterations(_), Some(most)) if turn == left => {
                        Err(Limit::Iterations(most).into())
                    }
                    (Limit::Iterations(_), _) => Ok(limits::poll()?),
                    _ => Err(limit.into()),
                };
            }
            _ => {}
        }
        self.later.retire(&run);
        self.next_round(is_provers)
    }

    /// Makes the improver a search near the best plan, where there can be one.
    fn start_near(&mut self, limits: &Limits) -> Result<(), Halt> {
        let Some(Termination::Solved(goal)) = self.best().ending() else {
            unreachable!("the best search has a plan")
        };
        let find = || near_plan::search(self.best(), goal);
        let request = if self.later.was_interrupted { limits::lifted(find) } else { find() };
        self.later.was_interrupted |= request.is_err();
        if let Some(request) = request? {
            let run = self.start(request, limits)?;
            if let Some(dropped) = self.later.improver.replace(run) {
                self.later.retire(&dropped);
            }
            self.later.is_near = true;
        }
        self.later.searched_near = self.later.costs.len();
        Ok(())
    }

    fn next_round(&mut self, has_prover_ended: bool) -> Result<(), Halt> {
        self.later.round += usize::from(!std::mem::take(&mut self.later.is_near));
        // Where A* itself ends without a proof, as under buckets, none will ever come.
        if has_prover_ended && !self.is_proved() {
            Err(self.later.undecided.clone().unwrap_or(GaveUp::Unprovable).into())
        } else {
            Ok(())
        }
    }

    /// A build cannot be resumed. So that short slices of time make progress, the second attempt
    /// may overrun.
    fn start(&mut self, request: SearchRequest, limits: &Limits) -> Result<Run, Halt> {
        let build = || request.start_in(self.first.space.clone());
        let room = limits.megabytes.saturating_sub(self.bytes() >> 20);
        let build = || Limits { megabytes: room, ..Limits::default() }.within(build);
        let run = if self.later.was_interrupted { limits::lifted(build) } else { build() };
        self.later.was_interrupted = matches!(run, Err(Halt::Stopped(Limit::Time)));
        run.map_err(|halt| match halt {
            Halt::Stopped(Limit::Memory(_)) => Limit::Memory(limits.megabytes).into(),
            halt => halt,
        })
    }

    /// The states that the prover evaluates for each that the improver does. A costly admissible
    /// heuristic explores the relaxation about once for each step of a plan, and the improver's once.
    fn provers_share(&self) -> f64 {
        let is_costly =
            self.later.prover.as_ref().is_some_and(|it| it.search.heuristic().is_costly());
        let share = if is_costly { 4.0 / (self.later.steps + 4) as f64 } else { 16.0 };
        share * (1 + self.cycles()) as f64
    }

    /// How often all the rounds have been tried.
    fn cycles(&self) -> usize {
        (self.later.round / ROUNDS.len()).min(40)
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
        let task = &best.space.ground().task;
        if let (Outcome::Plan { claim, .. }, true) = (&mut outcome, self.is_improving()) {
            match &self.later.stopped {
                _ if *claim == Claim::Unbounded => {}
                _ if self.first.config.is_shortened && !self.is_proved() => {
                    *claim = self.first.claim()
                }
                Some(Halt::GaveUp(GaveUp::Unprovable))
                    if task.is_durative() || task.metric_ignored => {}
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

    /// The search of one round. Every other cycle tries the actions in reverse, to meet other plans.
    fn improver(&self, cost: f64) -> SearchRequest {
        let (heuristic, weight) = ROUNDS[self.later.round % ROUNDS.len()];
        let rules = SearchRules {
            strategy: weight.map_or(Strategy::Greedy, |weight| Strategy::AStar { weight }),
            order: [Order::Written, Order::Reverse][self.later.round / ROUNDS.len() % 2],
            lazy: true,
            preferred: true,
            below: Some(cost),
            ..SearchRules::default()
        };
        SearchRequest::built_in(heuristic, self.first.config.settings.with_rules(rules))
    }

    /// If nothing but the rewards has a cost, only the number of steps can guide it.
    fn reward_improver(&self) -> SearchRequest {
        let space = &self.first.space;
        let has_costs = space.operators().iter().any(|&id| space.least_cost(id) > 0.0);
        self.plain(if has_costs { Hff } else { HffSteps })
    }

    /// A* over the first search's states.
    fn plain(&self, heuristic: BuiltIn) -> SearchRequest {
        SearchRequest::built_in(
            heuristic,
            self.first.config.settings.with_rules(Default::default()),
        )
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
