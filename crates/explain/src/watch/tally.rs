//! How many calls got each verdict, in all and for each agent.

use indexmap::IndexMap;

use super::{JudgedCall, Verdict};

/// Further agents count only towards the total.
const MOST_AGENTS: usize = 20_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    verdicts: [usize; Verdict::ALL.len()],
    pub flips: usize,
}

impl Tally {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict as usize]
    }

    pub fn calls(&self) -> usize {
        self.verdicts.iter().sum()
    }

    pub fn wrong(&self) -> usize {
        Verdict::ALL.into_iter().filter(|it| it.is_wrong()).map(|it| self.count(it)).sum()
    }

    fn add(&mut self, judged: &JudgedCall) {
        self.verdicts[judged.judgement.verdict as usize] += 1;
        self.flips += usize::from(judged.flips_to.is_some());
    }
}

#[derive(Default)]
pub struct Tallies {
    pub total: Tally,
    /// In the order of their first calls.
    pub agents: IndexMap<String, Tally>,
}

impl Tallies {
    pub fn add(&mut self, judged: &JudgedCall) {
        self.total.add(judged);
        if self.agents.len() < MOST_AGENTS || self.agents.contains_key(&judged.call.agent) {
            self.agents.entry(judged.call.agent.clone()).or_default().add(judged);
        }
    }
}
