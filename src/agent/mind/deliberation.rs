//! A planning call: A* for each goal in turn, until the gate lets a plan through.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::gate::rollouts;
use super::{Mind, Price, Script, choice};
use crate::ground::{Halt, OperatorId, Progress};
use crate::model::{ActionId, Call, World, round};
use crate::planner::{Ending, Limit, Limits, Run};
use crate::search::{Counters, NodeId, Search};
use crate::source::text::plural;
use crate::space::Forward;

/// All that went into a planning call and came out of it, so that it can be looked at again.
pub struct Deliberation {
    /// The tick in which it was made.
    pub tick: u64,
    pub belief: World,
    /// By action.
    pub prices: Arc<[Price]>,
    pub set_aside: Vec<Call>,
    /// By noisy variable.
    pub sigmas: Vec<f64>,
    /// Never empty. Only the last can have succeeded.
    pub attempts: Vec<Attempt>,
    pub milliseconds: f64,
}

/// One goal's search.
pub struct Attempt {
    pub goal: usize,
    pub initial_h: f64,
    pub counters: Counters,
    /// The plans that the gate turned down, and then the one that it passed, if any.
    pub candidates: Vec<Candidate>,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Found,
    NoPlan,
    Stopped(Limit),
}

pub struct Candidate {
    /// Each with its corrected cost.
    pub steps: Vec<(Call, f64)>,
    pub cost: f64,
    /// The satisfaction at the end of each rollout. Without a gate there are none.
    pub scores: Vec<f64>,
    /// Their mean, or else what the plan should reach.
    pub satisfaction: f64,
}

impl Attempt {
    pub fn rejections(&self) -> usize {
        self.candidates.len() - usize::from(self.verdict == Verdict::Found)
    }

    /// What came of it, to follow the goal's name.
    pub fn summary(&self) -> String {
        let rejected = self.rejections();
        let ending = match self.verdict {
            Verdict::Found => {
                format!("got a plan in {}", plural(self.counters.iterations as usize, "pop"))
            }
            Verdict::NoPlan if rejected == 0 => "has no plan".into(),
            Verdict::NoPlan => "has no plan left".into(),
            Verdict::Stopped(limit) => format!("got no plan: the search {limit}"),
        };
        if rejected == 0 { ending } else { format!("{ending}, after the gate rejected {rejected}") }
    }
}

impl Deliberation {
    /// The goal that got a plan, and that plan.
    pub fn outcome(&self) -> Option<(usize, &Candidate)> {
        let attempt = self.attempts.last().filter(|attempt| attempt.verdict == Verdict::Found)?;
        Some((attempt.goal, attempt.candidates.last()?))
    }

    fn space(&self, blank: &Forward) -> Forward {
        let (ground, prices, set_aside) =
            (blank.layout().ground.clone(), self.prices.clone(), self.set_aside.clone());
        let reprice = move |operator: OperatorId, cost| {
            let call = &ground.operators[operator].call;
            if set_aside.contains(call) { f64::INFINITY } else { prices[call.action].of(cost) }
        };
        blank.clone().with_start(&self.belief).with_costs(Arc::new(reprice))
    }
}

impl Mind {
    /// The planning call of this very tick, if it had one.
    pub fn fresh_deliberation(&self) -> Option<&Deliberation> {
        self.deliberation.as_deref().filter(|record| record.tick == self.tick())
    }

    pub(super) fn deliberate(&mut self, script: &Script) -> Result<(), Halt> {
        let agenda = if self.intention.is_some() { Vec::new() } else { self.agenda() };
        if agenda.is_empty() {
            return Ok(());
        }
        let (task, started) = (&script.task, Instant::now());
        self.set_aside.retain(|&(_, until)| until > self.now);
        let mut record = Deliberation {
            tick: self.tick(),
            belief: self.belief.clone(),
            prices: ActionId::all(task.actions.len())
                .map(|id| self.knowledge.price(task, id))
                .collect(),
            set_aside: self.set_aside.iter().map(|(call, _)| call.clone()).collect(),
            sigmas: self.knowledge.sigmas(task),
            attempts: Vec::new(),
            milliseconds: 0.0,
        };
        for goal in agenda {
            let attempt = self.attempt(script, &record, goal)?;
            record.attempts.push(attempt);
            if record.outcome().is_some() {
                break;
            }
        }
        record.milliseconds = started.elapsed().as_secs_f64() * 1e3;
        self.deliberation = Some(Arc::new(record));
        Ok(())
    }

    fn attempt(
        &mut self,
        script: &Script,
        record: &Deliberation,
        goal: usize,
    ) -> Result<Attempt, Halt> {
        let (behaviour, (blank, recipe)) = (script.behaviour(), &script.searches[goal]);
        let space = Arc::new(record.space(blank));
        let heuristic = recipe.build(&space, &Progress::until(script.limits.deadline))?;
        let search =
            Search::new(space.clone(), heuristic, script.contestant.settings.rules, &mut ());
        let mut run = Run::new(script.contestant.clone(), space, search);

        let budget = Duration::from_secs_f64(behaviour.planning.milliseconds / 1e3);
        let own_deadline = self.heeds_the_clock.then(|| Instant::now() + budget);
        let deadline = own_deadline.into_iter().chain(script.limits.deadline).min();
        let mut candidates = Vec::new();
        let verdict = loop {
            let node = match run.advance(&Limits { deadline, ..script.limits }, &mut ()) {
                Ending::Solved(node) => node,
                Ending::Unsolvable => break Verdict::NoPlan,
                Ending::Limit(limit) => break Verdict::Stopped(limit),
                Ending::Failed(error) => return Err(error.into()),
            };
            let candidate = self.try_out(record, goal, steps(&run, node));
            let passes =
                behaviour.gate.as_ref().is_none_or(|gate| candidate.satisfaction >= gate.accept);
            candidates.push(candidate);
            if passes {
                break Verdict::Found;
            } else if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break Verdict::Stopped(Limit::Time);
            }
            run.search.reject_goal(&mut ());
        };
        let (initial_h, counters) = (run.search.initial_h(), run.search.counters());
        Ok(Attempt { goal, initial_h, counters, candidates, verdict })
    }

    fn try_out(
        &mut self,
        record: &Deliberation,
        goal: usize,
        steps: Vec<(Call, f64)>,
    ) -> Candidate {
        let task = &self.script.task;
        let desire = &task.behaviour.desires[goal];
        let score =
            |end: Option<World>| end.map_or(0.0, |end| choice::satisfaction(task, desire, &end));
        let mut scores: Vec<_> = rollouts(task, record, &steps, &mut self.rng).map(score).collect();
        let satisfaction = round(scores.iter().sum::<f64>() / scores.len() as f64);
        if task.behaviour.gate.is_none() {
            scores.clear();
        }
        Candidate {
            cost: round(steps.iter().map(|(_, cost)| cost).sum()),
            steps,
            scores,
            satisfaction,
        }
    }
}

fn steps(Run { search, space, .. }: &Run, goal: NodeId) -> Vec<(Call, f64)> {
    let (nodes, mut before) = (search.nodes(), 0.0);
    let step = |(operator, node): (OperatorId, NodeId)| {
        let cost = nodes.g(node) - std::mem::replace(&mut before, nodes.g(node));
        (space.ground().operators[operator].call.clone(), round(cost))
    };
    nodes.path(goal).into_iter().map(step).collect()
}
