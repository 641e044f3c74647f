//! A quick plan, then cheaper ones, until one is proved optimal.
//!
//! Once there is a plan, two searches take turns. The improver starts afresh each round with a
//! lower weight, and cuts off what costs as much as the best plan (Richter, Thayer and Ruml, 2010).
//! The prover is A*, which raises the lower bound. Turns go by counted work, so the plans come in
//! the same order on every machine.
//!
//! Where actions earn rewards, a cost so far bounds nothing. Both searches are then branch and bound,
//! and the improver differs by a heuristic that lets it head for the rewards.

use web_time::{Duration, Instant};

use super::{GroundTask, HeuristicSpec, Run, SearchConfig, SearchOptions, Termination};
use crate::heuristics::BuiltIn;
use crate::limits::{self, Halt, Limit, Limits};
use crate::model::exact;
use crate::search::{Counters, NodeId, Observer, Order, SearchRules, Strategy};

/// The improver's heuristic and weight, round by round. No weight means greedy search.
const ROUNDS: [(&str, Option<f64>); 6] = [
    ("hff", None),
    ("hadd", None),
    ("hff", Some(5.0)),
    ("hadd", Some(2.0)),
    ("hff", Some(2.0)),
    ("hff", Some(1.0)),
];
/// The prover's heuristic, which must be admissible.
const PROVER: &str = "lmcut";
/// The iterations of one turn.
const TURN: u64 = 64;
/// The fewest iterations after which a round is given up. This doubles when all have been tried.
const PATIENCE: u64 = 2000;

#[derive(Default)]
pub struct Anytime {
    /// The cost of each plan so far.
    pub costs: Vec<f64>,
    /// What no plan can cost less than.
    pub lower_bound: Option<f64>,
    /// What ended the last call, if there is a plan that is not proved optimal.
    pub stopped: Option<Limit>,
    /// The time spent after the first plan.
    pub elapsed: Duration,
    /// The search that found the best plan, unless the first did.
    better: Option<Run>,
    /// The length of the best plan.
    steps: usize,
    improver: Option<Run>,
    prover: Option<Run>,
    round: usize,
    patience: u64,
    /// The states that the prover may have evaluated by now.
    allowance: f64,
    /// The work of the searches that have been dropped.
    retired: Counters,
    /// Set if the prover ended after leaving out steps that rounding could change.
    undecided: Option<Limit>,
    /// The last call ran out of time while it was building a search.
    was_interrupted: bool,
}

impl Anytime {
    /// Like [`Run::advance`] on the `first` search, but it goes on after the plan. From then on it
    /// returns the goal of the [best](Self::best) search, even at a limit. Another call resumes.
    ///
    /// `observer` sees the first search only. `goes_on` is asked before each turn after it.
    pub fn advance(
        &mut self,
        first: &mut Run,
        limits: &Limits,
        observer: &mut impl Observer,
        goes_on: &mut dyn FnMut(&Self) -> bool,
    ) -> Termination {
        let mut scope = limits.enter_search(self.bytes(first));
        let ending = first.ending().unwrap_or_else(|| first.advance(limits, observer));
        let ending = first.settle(ending);
        _ = scope.hold(self.bytes(first));
        let Termination::Solved(goal) = ending else { return ending };
        let started = Instant::now();
        if !self.has_plan() {
            self.note_plan(first, goal);
            self.patience = PATIENCE.max(2 * first.search.counters().iterations);
            self.raise(first.lower_bound());
        }
        self.stopped = None;
        while !self.is_proved() && self.stopped.is_none() {
            let turn = match self.best(first).earning_loop() {
                Some(_) => Err(Limit::Unbounded.into()),
                None if goes_on(self) => self.take_turn(first, limits),
                None => Err(Limit::Cancelled.into()),
            };
            match turn {
                Ok(()) => limits::report(self.counters(first).iterations as usize),
                Err(Halt::Stopped(limit)) => self.stopped = Some(limit),
                Err(Halt::Failed(error)) => return Termination::Failed(error),
            }
        }
        if let Some(limit) = self.stopped {
            self.settle(first, limit);
        }
        _ = scope.hold(self.bytes(first));
        self.elapsed += started.elapsed();
        self.best(first).ending().unwrap_or(ending)
    }

    /// The search that found the cheapest plan so far.
    pub fn best<'a>(&'a self, first: &'a Run) -> &'a Run {
        self.better.as_ref().unwrap_or(first)
    }

    /// The cost of the cheapest plan so far, even one that a search has gone on past.
    pub fn least_cost(&self) -> Option<f64> {
        let passed = self.improver.iter().chain(&self.prover).filter_map(Run::incumbent_cost);
        self.costs.last().copied().into_iter().chain(passed).reduce(f64::min)
    }

    /// Ends the search that has gone on past the cheapest plan so far, if one has.
    fn settle(&mut self, first: &Run, limit: Limit) {
        if self.best(first).earning_loop().is_some() {
            self.stopped = Some(Limit::Unbounded);
            return;
        }
        let Some(least) = self.least_cost().filter(|it| Some(it) < self.costs.last()) else {
            return;
        };
        let has_it = |run: &mut Run| run.incumbent_cost() == Some(least);
        if let Some(mut run) = self.improver.take_if(has_it).or_else(|| self.prover.take_if(has_it))
            && let Termination::Solved(goal) = run.settle(Termination::Limit(limit))
        {
            self.note_plan(&run, goal);
            let beaten = self.better.replace(run).map(|it| it.search.counters());
            self.retired = sum(self.retired, beaten.unwrap_or_default());
        }
    }

    fn note_plan(&mut self, run: &Run, goal: NodeId) {
        self.costs.push(run.search.nodes().g(goal));
        self.steps = run.search.nodes().path(goal).len();
    }

    pub fn has_plan(&self) -> bool {
        !self.costs.is_empty()
    }

    /// Whether no plan costs less than the best so far.
    pub fn is_proved(&self) -> bool {
        (self.lower_bound.zip(self.costs.last()))
            .is_some_and(|(bound, &cost)| !exact::is_clearly_less(bound, cost))
    }

    /// The work of all the searches together.
    pub fn counters(&self, first: &Run) -> Counters {
        self.runs(first).fold(self.retired, |total, run| sum(total, run.search.counters()))
    }

    /// Of all the searches, leaving out any that is paused. This is what a limit counts.
    pub fn iterations(&self, first: &Run) -> u64 {
        let finished = self.runs(first).map(|run| run.search.finished_iterations());
        self.retired.iterations + finished.sum::<u64>()
    }

    fn runs<'a>(&'a self, first: &'a Run) -> impl Iterator<Item = &'a Run> {
        self.improver.iter().chain(&self.prover).chain(&self.better).chain([first])
    }

    fn take_turn(&mut self, first: &Run, limits: &Limits) -> Result<(), Halt> {
        let cost = self.costs[self.costs.len() - 1];
        let is_provers = (self.prover.as_ref())
            .is_none_or(|prover| (prover.search.counters().states as f64) < self.allowance);
        let mut run = match if is_provers { self.prover.take() } else { self.improver.take() } {
            Some(run) => run,
            None if is_provers => self.start(first, &prover(&first.config), limits)?,
            None if first.space.has_rewards() => self.start(first, &earner(first), limits)?,
            None => self.start(first, &improver(&first.config, self.round, cost), limits)?,
        };

        let done = run.search.finished_iterations();
        let spent = self.iterations(first) + done;
        let left = limits.iterations.map_or(u64::MAX, |most| most.saturating_sub(spent));
        let is_slow = is_provers && run.search.heuristic().is_costly();
        let turn = left.min(if is_slow { 1 } else { TURN });
        run.other_bytes = self.bytes(first);
        let ending = run.advance(&Limits { iterations: Some(done + turn), ..*limits }, &mut ());
        run.other_bytes = first.other_bytes;
        self.raise(run.lower_bound());
        if !is_provers {
            self.allowance += turn as f64 * self.provers_share();
        }

        if is_provers && run.ending().is_some() {
            self.undecided = run.rounding_limit();
        }
        let is_tired = run.search.finished_iterations() >> self.laps() >= self.patience
            && run.maximising.is_none();
        match ending {
            Termination::Failed(error) => return Err(error.into()),
            Termination::Solved(goal)
                if run.search.nodes().g(goal) < cost || run.earning_loop().is_some() =>
            {
                self.note_plan(&run, goal);
                let Some(beaten) = self.better.replace(run) else {
                    return self.next_round(is_provers);
                };
                run = beaten;
            }
            Termination::Limit(Limit::Iterations(_)) if is_tired && !is_provers => {}
            Termination::Limit(limit) if run.ending().is_none() || limit == Limit::System => {
                *(if is_provers { &mut self.prover } else { &mut self.improver }) = Some(run);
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
        self.retired = sum(self.retired, run.search.counters());
        self.next_round(is_provers)
    }

    fn next_round(&mut self, has_prover_ended: bool) -> Result<(), Halt> {
        self.round += 1;
        // Where A* itself ends without a proof, as under buckets, none will ever come.
        if has_prover_ended && !self.is_proved() {
            Err(self.undecided.unwrap_or(Limit::Unprovable).into())
        } else {
            Ok(())
        }
    }

    /// A build cannot be resumed. So that short slices of time make progress, the second attempt
    /// may overrun.
    fn start(&mut self, first: &Run, config: &SearchConfig, limits: &Limits) -> Result<Run, Halt> {
        // By its built-in meaning, whatever the scenario has declared under that name.
        let built_in = BuiltIn::named(&config.heuristic).expect("the name is a built-in's");
        let spec = HeuristicSpec::BuiltIn(built_in);
        let build = || GroundTask::start_in(first.space.clone(), config, spec, &mut ());
        let room = limits.megabytes.saturating_sub(self.bytes(first) >> 20);
        let build = || Limits { megabytes: room, ..Limits::default() }.within(build);
        let run = if self.was_interrupted { limits::lifted(build) } else { build() };
        self.was_interrupted = matches!(run, Err(Halt::Stopped(Limit::Time)));
        run.map_err(|halt| match halt {
            Halt::Stopped(Limit::Memory(_)) => Limit::Memory(limits.megabytes).into(),
            halt => halt,
        })
    }

    /// The states that the prover evaluates for each that the improver does. A costly admissible
    /// heuristic explores the relaxation about once for each step of a plan, and the improver's once.
    fn provers_share(&self) -> f64 {
        let is_costly = self.prover.as_ref().is_some_and(|it| it.search.heuristic().is_costly());
        let share = if is_costly { 4.0 / (self.steps + 4) as f64 } else { 16.0 };
        share * (1 + self.laps()) as f64
    }

    fn laps(&self) -> usize {
        (self.round / ROUNDS.len()).min(40)
    }

    fn bytes(&self, first: &Run) -> usize {
        first.other_bytes + self.runs(first).map(|run| run.search.bytes()).sum::<usize>()
    }

    fn raise(&mut self, bound: Option<f64>) {
        let highest = self.lower_bound.into_iter().chain(bound).reduce(f64::max);
        self.lower_bound = highest.map(|bound| self.costs.iter().copied().fold(bound, f64::min));
    }
}

/// The search of one round. Every other lap tries the actions in reverse, to meet other plans.
fn improver(first: &SearchConfig, round: usize, cost: f64) -> SearchConfig {
    let (heuristic, weight) = ROUNDS[round % ROUNDS.len()];
    let rules = SearchRules {
        strategy: weight.map_or(Strategy::Greedy, |weight| Strategy::AStar { weight }),
        order: [Order::Written, Order::Reverse][round / ROUNDS.len() % 2],
        lazy: true,
        preferred: true,
        below: Some(cost),
        ..SearchRules::default()
    };
    SearchConfig::new(heuristic, SearchOptions { rules, backward: false, ..first.settings })
}

/// The improver where there are rewards. If nothing else has a cost, only steps can guide it.
fn earner(first: &Run) -> SearchConfig {
    let has_costs = first.space.operators().iter().any(|&id| first.space.least_cost(id) > 0.0);
    let heuristic = if has_costs { "hff" } else { "hff-steps" };
    SearchConfig::new(heuristic, prover(&first.config).settings)
}

fn prover(first: &SearchConfig) -> SearchConfig {
    let rules = SearchRules::default();
    SearchConfig::new(PROVER, SearchOptions { rules, backward: false, ..first.settings })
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
