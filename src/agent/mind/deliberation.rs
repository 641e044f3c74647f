//! A planning call: A* for each goal in turn, until the gate lets a plan through.

use std::sync::Arc;

use rand::Rng;
use web_time::Instant;

use super::{Mind, Price, Script};
use crate::limits::{Halt, Limit, Limits};
use crate::model::{ActionId, GroundAction, World};
use crate::search::Counters;
use crate::source::text::plural;

/// All that went into a planning call and came out of it, so that it can be looked at again.
pub struct Deliberation {
    /// The tick in which it was made.
    pub tick: u64,
    pub belief: World,
    /// By action.
    pub prices: Arc<[Price]>,
    pub set_aside: Vec<GroundAction>,
    /// By noisy variable.
    pub sigmas: Vec<f64>,
    /// Every plan meets the same noise, or the same risk could be tried until it passed by luck.
    pub noise_seed: u64,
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
    /// How many of the goal nodes that were popped had no route that passed.
    pub rejected_nodes: usize,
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
    pub steps: Vec<(GroundAction, f64)>,
    pub cost: f64,
    /// The satisfaction at the end of each rollout.
    pub scores: Vec<f64>,
    /// Their mean.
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
        let mut rng = self.rng.clone();
        let mut record = Deliberation {
            tick: self.tick(),
            belief: self.belief.clone(),
            prices: ActionId::all(task.actions.len())
                .map(|id| self.knowledge.price(task, id))
                .collect(),
            set_aside: self.set_aside.iter().map(|(call, _)| call.clone()).collect(),
            sigmas: self.knowledge.sigmas(task),
            noise_seed: rng.next_u64(),
            attempts: Vec::new(),
            milliseconds: 0.0,
        };
        let planned = Limits { time: self.time_to_plan, ..script.limits }.within(|| {
            for goal in agenda {
                let attempt = record.attempt(script, goal, self.heeds_the_clock)?;
                record.attempts.push(attempt);
                if record.outcome().is_some() {
                    break;
                }
            }
            Ok(())
        });
        match planned {
            Err(Halt::Stopped(_)) => self.position -= 1,
            _ => self.rng = rng,
        }
        planned?;
        record.milliseconds = started.elapsed().as_secs_f64() * 1e3;
        self.deliberation = Some(Arc::new(record));
        Ok(())
    }
}
