//! Which search has the next turn, and what becomes of it.

use super::Solver;
use crate::heuristics::BuiltIn;
use crate::heuristics::BuiltIn::{Hadd, Hff, HffSteps, LmCut};
use crate::limits::{self, GaveUp, Halt, Limit, Limits};
use crate::planner::{Caller, Run, SearchOptions, SearchRequest, Termination, auto, near_plan};
use crate::search::{Order, SearchRules, SearchStatus, Strategy};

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

impl Solver {
    pub(super) fn take_turn(&mut self, limits: &Limits) -> Result<(), Halt> {
        let cost = self.later.costs[self.later.costs.len() - 1];
        let is_provers = !self.later.has_no_prover
            && !self.shortens()
            && (self.later.prover.as_ref()).is_none_or(|it| {
                it.search.status() == SearchStatus::Paused
                    || (it.search.counters().states as f64) < self.later.allowance
            });
        if !is_provers && self.is_rescheduled() {
            return self.reschedule(limits);
        } else if !is_provers && !self.later.is_near && self.shortens() {
            return self.start_near(limits);
        }
        let mut run =
            match if is_provers { self.later.prover.take() } else { self.later.improver.take() } {
                Some(run) => run,
                None if is_provers => self.start_prover(limits)?,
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
        let is_paused = run.search.status() == SearchStatus::Paused;
        self.raise(run.lower_bound().filter(|_| !is_paused));
        if !is_provers && !self.later.is_near {
            self.later.allowance += turn as f64 * self.provers_share();
        }

        if is_provers && run.ending().is_some() {
            (self.later.undecided, self.later.doubt) = (run.undecided(), run.timing_doubt());
        }
        let is_tired = match self.later.is_near {
            true => run.search.current_priority() >= cost && !is_paused,
            false => {
                run.search.finished_iterations() >> self.cycles() >= self.later.patience
                    && run.maximising.is_none()
            }
        };
        match ending {
            Termination::Failed(error) => return Err(error.into()),
            Termination::Solved(goal) if run.cost(goal) < cost || run.earning_loop().is_some() => {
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

    fn start_prover(&mut self, limits: &Limits) -> Result<Run, Halt> {
        if !self.first.is_scheduled {
            return self.start(self.plain(LmCut), limits);
        }
        let (task, settings) = (self.first.task(), self.plain(LmCut).settings);
        let request = SearchRequest::parse(
            &task.spell(auto::NAME),
            SearchOptions { anytime: false, ..settings },
        )?;
        self.build(limits, |_| task.start(task.resolve(&request, Caller::Explorer)?, &mut ()))
    }

    fn start(&mut self, request: SearchRequest, limits: &Limits) -> Result<Run, Halt> {
        self.build(limits, |first| request.start_beside(first))
    }

    /// A build cannot be resumed. So that short slices of time make progress, the second attempt
    /// may overrun.
    pub(super) fn build<T>(
        &mut self,
        limits: &Limits,
        build: impl FnOnce(&Run) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let build = || build(&self.first);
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
