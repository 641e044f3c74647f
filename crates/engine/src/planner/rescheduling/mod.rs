//! Shortens the schedule of a plan that runs one action at a time, by large neighbourhood search
//! (Shaw, 1998): it takes some steps out, plans again for what is then missing, and keeps the
//! result if it is not much worse. Its dice are seeded, so every machine meets the same plans.

mod clock;
mod completion;
mod draft;

use std::sync::Arc;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::clock::Clock;
use self::completion::{Completion, Manner};
use self::draft::{Draft, Drafter, Step};
use crate::ground::{Cond, OperatorId};
use crate::heuristics::SoonestPlan;
use crate::limits::Halt;
use crate::model::GroundAction;
use crate::search::Counters;
use crate::space::{ForwardSpace, Space, Successors};

/// The work of trying a step.
const STEP_WORK: u64 = 12;
/// It starts afresh after this many attempts for each step of the plan that gain nothing.
const PATIENCE: usize = 25;

pub struct Rescheduler {
    drafter: Drafter,
    relaxed: SoonestPlan,
    dice: ChaCha8Rng,
    current: Draft,
    /// The least cost so far, and the least score since it last started afresh.
    least: f64,
    record: f64,
    /// The attempts since that score.
    stale: usize,
    estimates: u64,
}

impl Rescheduler {
    pub fn new(space: &Arc<ForwardSpace>, plan: &[OperatorId]) -> Result<Self, Halt> {
        let per_time = space.ground().task.objective().per_time;
        let (clock, scratch) = (Clock::new(space)?, Successors::default());
        let mut drafter = Drafter { space: space.clone(), clock, per_time, tried: 0, scratch };
        let current =
            drafter.replay(plan.iter().filter_map(|id| space.operators().binary_search(id).ok()));
        let (least, record) = (drafter.cost(&current), drafter.score(&current));
        let (relaxed, dice) = (SoonestPlan::new(space)?, ChaCha8Rng::seed_from_u64(0));
        Ok(Self { drafter, relaxed, dice, current, least, record, stale: 0, estimates: 0 })
    }

    /// Each state that it has estimated counts as an iteration.
    pub fn counters(&self) -> Counters {
        let count = self.estimates;
        Counters { iterations: count, expanded: count, generated: count, ..Counters::default() }
    }

    pub fn work(&self) -> u64 {
        let per_estimate = 2 * self.relaxed.work() + self.drafter.clock.slots() / 8;
        self.estimates * per_estimate as u64 + self.drafter.tried * STEP_WORK
    }

    /// One attempt, of at most so many iterations. It returns a plan that beats all so far.
    pub fn attempt(&mut self, most_iterations: u64) -> Result<Option<Vec<GroundAction>>, Halt> {
        self.stale += 1;
        let is_afresh = self.stale > PATIENCE * (4 + self.current.steps.len());
        let draft = if is_afresh { self.drafter.blank() } else { self.destroyed()? };
        let mut manner = self.manner(&draft, is_afresh);
        manner.most_estimates = manner.most_estimates.min(most_iterations);
        let (drafter, relaxed) = (&mut self.drafter, &mut self.relaxed);
        let mut completion = Completion { drafter, relaxed, manner, estimates: 0 };
        let rest = completion.of(&draft);
        self.estimates += completion.estimates.clamp(1, most_iterations);
        let Some(rest) = rest? else { return Ok(None) };

        let (space, drafter) = (self.drafter.space.clone(), &mut self.drafter);
        let steps = drafter.trimmed([draft.steps, rest].concat(), |it| space.is_goal(it))?;
        let draft = drafter.replay(steps);
        let draft = drafter.reordered(draft)?;
        let (cost, score) = (drafter.cost(&draft), drafter.score(&draft));
        let is_best = cost < self.least * (1.0 - 1e-6);
        let call = |&step: &Step| space.ground().operators[space.operators()[step]].call.clone();
        let plan = is_best.then(|| draft.steps.iter().map(call).collect());
        self.least = self.least.min(cost);
        if is_afresh || score < self.record * (1.0 - 1e-4) {
            (self.record, self.stale) = (score, 0);
        }
        let slack = self.dice.random::<f64>().powi(3) * 1.5 / (10 + draft.steps.len()) as f64;
        if is_afresh
            || is_best
            || score <= drafter.score(&self.current).max(self.record * (1.0 + 2.0 * slack))
        {
            self.current = draft;
        }
        Ok(plan)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.dice).expect("there is a choice")
    }

    /// Also shakes up the costs of the relaxed plans.
    fn manner(&mut self, draft: &Draft, is_afresh: bool) -> Manner {
        let (space, length) = (self.drafter.space.clone(), self.current.steps.len().max(1));
        let durations = self.current.times.iter().map(|it| f64::from(it.1 - it.0));
        let usual = (durations.sum::<f64>() / length as f64).max(1e-3);
        let (noise, floor) = (self.pick(&[0.05, 0.3, 1.0, 3.0]), self.pick(&[0.05, 0.05, 1.0]));
        for (cost, &id) in self.relaxed.costs.iter_mut().zip(space.operators()) {
            let least = space.least_cost(id) + floor * usual * self.drafter.per_time;
            *cost = least * (1.0 + noise * self.dice.random::<f64>());
        }
        self.drafter.tried += space.operators().len() as u64 / 2;
        self.relaxed.additivity = self.pick(&[0.1, 0.5, 1.0]);
        let missing = length.saturating_sub(draft.steps.len()) as u64;
        Manner {
            time_weight: self.pick(&[0.0, 0.3, 1.0, 2.0]) / usual,
            readiness: self.pick(&[0.0, 0.5, 1.0, 1.0]),
            lookahead: self.pick(&[1, 3, 8, usize::MAX]),
            most_time: if is_afresh { f32::INFINITY } else { self.current.stamps.makespan * 1.5 },
            most_estimates: 30 + missing * if is_afresh { 40 } else { 8 },
        }
    }

    /// The current plan, with some of its steps taken out.
    fn destroyed(&mut self) -> Result<Draft, Halt> {
        let (Draft { steps, times, .. }, space) =
            (self.current.clone(), self.drafter.space.clone());
        let (critical, all) =
            (Drafter::critical_path(&self.current), Vec::from_iter(0..steps.len()));
        if steps.is_empty() {
            return Ok(self.drafter.blank());
        }
        let args = |at: usize| &space.ground().operators[space.operators()[steps[at]]].call.args;
        let mut is_kept = vec![true; steps.len()];
        for round in 0..self.pick(&[1, 1, 1, 2, 2, 3]) {
            let is_critical = round == 0 && self.dice.random_bool(0.7);
            let at = self.pick(if is_critical { &critical } else { &all });
            let object = args(at).choose(&mut self.dice).copied();
            let has_object = |other: usize| object.is_some_and(|it| args(other).contains(&it));
            let kind = self.dice.random_range(0..10);
            if kind >= 8 && round == 0 {
                return self.diverted(&steps, at);
            }
            let is_dropped = |other: usize| match kind {
                0 => times[other].0 >= times[at].0,
                1..=3 => other >= at && has_object(other),
                4..=5 => has_object(other),
                _ => other == at,
            };
            all.iter().for_each(|&other| is_kept[other] &= !is_dropped(other));
        }
        let draft = self.drafter.replay(all.iter().filter(|&&at| is_kept[at]).map(|&at| steps[at]));
        if self.dice.random_bool(0.3) {
            return Ok(draft);
        }
        // What only prepared for the steps that are gone goes too.
        let holds = |goal: &Cond, state: &[u64]| goal.holds(&space.layout().view(state));
        let goals = space.goals().iter().flat_map(Cond::conjuncts);
        let met = Vec::from_iter(goals.filter(|goal| holds(goal, &draft.state)));
        let steps =
            self.drafter.trimmed(draft.steps, |state| met.iter().all(|goal| holds(goal, state)))?;
        Ok(self.drafter.replay(steps))
    }

    /// A plan that takes a few other steps at some place, and then what it can of the rest.
    fn diverted(&mut self, steps: &[Step], at: usize) -> Result<Draft, Halt> {
        let (mut draft, space) =
            (self.drafter.replay(steps[..at].iter().copied()), self.drafter.space.clone());
        let mut successors = Successors::default();
        for _ in 0..self.pick(&[1, 1, 2, 3]) {
            space.successors(&draft.state, &mut successors)?;
            let open = successors
                .iter()
                .filter_map(|it| space.operators().binary_search(&it.0.operator).ok());
            if let Some(&step) = Vec::from_iter(open).choose(&mut self.dice) {
                self.drafter.push(&mut draft, step);
            }
        }
        steps[at..].iter().for_each(|&step| _ = self.drafter.push(&mut draft, step));
        Ok(draft)
    }
}
