//! Counts a search's work, so that what depends on it is the same on every machine.

use crate::search::Search;
use crate::space::{ForwardSpace, Space};

/// The work of storing a new state, and of generating a successor, beside their words.
const PER_STATE: usize = 10;
const PER_SUCCESSOR: usize = 3;
const PER_CLOCKS: u64 = 80;

/// Its unit is that of [`Heuristic::work`](crate::heuristics::Heuristic::work).
#[derive(Clone, Copy)]
pub struct Meter {
    per_state: u64,
    per_expansion: u64,
    per_successor: u64,
}

impl Meter {
    pub fn of(space: &ForwardSpace) -> Self {
        Self {
            per_state: (PER_STATE + derivation_work(space)) as u64,
            // Finding the applicable operators takes a look at each word of them.
            per_expansion: (PER_STATE + space.operators().len() / 64) as u64,
            per_successor: (PER_SUCCESSOR + space.start().len()) as u64,
        }
    }

    /// Each successor then has clocks to work out and to look up.
    pub fn over_time(self) -> Self {
        Self { per_successor: self.per_successor + PER_CLOCKS, ..self }
    }

    pub fn read(&self, search: &Search) -> u64 {
        let counters = search.counters();
        search.heuristic_work()
            + search.nodes().len() as u64 * self.per_state
            + counters.expanded * self.per_expansion
            + counters.generated * self.per_successor
    }
}

/// What it takes to find a state's derived facts: a look at each rule, and at some of what it reads.
fn derivation_work(space: &ForwardSpace) -> usize {
    let is_kept = &space.layout().kept.variables.facts;
    let (mut rules, mut reads) = (0, 0);
    for axiom in space.ground().strata.iter().flatten().filter(|it| is_kept[it.head]) {
        rules += 1;
        axiom.body.visit_reads(&mut |_| reads += 1);
    }
    (rules + reads / 2) / 2
}
