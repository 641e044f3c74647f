//! Ends a search that would never end, where a projection shows that it has no plan.
//!
//! The proof is attempted at fixed iterations, each time with a small share of the work done so
//! far. So a short search pays nothing for it, and every host stops at the same iteration.

use super::Run;
use crate::search::SearchStatus;
use crate::space::Space;

const FIRST_ATTEMPT: u64 = 256;
/// An attempt cannot be paused, so it is kept to a few hundredths of a second.
const MOST_WORK: u64 = 4_000_000;

impl Run {
    /// Ends the sentence "There is no plan, ", if it was a projection that proved so.
    pub fn proof(&self) -> Option<String> {
        Some(self.space.whatever(self.ignored_numbers.as_ref()?))
    }

    /// A proof ends a search as an empty open list would.
    pub(super) fn status(&self) -> SearchStatus {
        if self.ignored_numbers.is_some() { SearchStatus::Exhausted } else { self.search.status() }
    }

    /// The iteration after which the next attempt is due. After a proof, no more are allowed.
    pub(super) fn next_proof(&self) -> u64 {
        if self.ignored_numbers.is_some() {
            return 0;
        }
        let mut attempts = std::iter::successors(Some(FIRST_ATTEMPT), |due| due.checked_mul(8));
        attempts.find(|&due| due > self.search.finished_iterations()).unwrap_or(u64::MAX)
    }

    pub(super) fn attempt_proof(&mut self, due: u64) {
        let search = &self.search;
        let is_due =
            search.finished_iterations() == due && search.status() == SearchStatus::Searching;
        if is_due && self.space.is_exact() && self.space.ground().task.plain_terrain().is_none() {
            let generated = search.counters().generated;
            let work = if search.heuristic().is_costly() { generated * 4 } else { generated / 4 };
            self.ignored_numbers = self.space.unsolvable_without(work.min(MOST_WORK) as usize);
        }
    }
}
