//! The calls that a screen can go back to, in bounded memory.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::watcher::Footprint;
use super::{BadLine, Event, JudgedCall, Tallies};

const MOST_BAD_LINES: usize = 100;

pub struct History {
    /// Each with its place among all the calls that there have been.
    pub calls: Vec<(usize, Arc<JudgedCall>)>,
    /// Forgotten calls still count here.
    pub tallies: Tallies,
    /// The latest ones.
    pub bad_lines: VecDeque<BadLine>,
    pub bad_count: usize,
    /// The place of the first call since the file was last truncated or replaced.
    pub file_start: usize,
    footprint: Footprint,
    most_bytes: usize,
}

impl Default for History {
    fn default() -> Self {
        Self::within(64 << 20)
    }
}

impl History {
    pub fn within(most_bytes: usize) -> Self {
        let (calls, tallies, bad_lines, footprint) = Default::default();
        Self { calls, tallies, bad_lines, bad_count: 0, file_start: 0, footprint, most_bytes }
    }

    /// Returns the calls that it forgets to make room. Freeing them is slow enough to hold up a key.
    pub fn add(&mut self, event: Event) -> Vec<(usize, Arc<JudgedCall>)> {
        match event {
            Event::Call(judged) => {
                let place = self.tallies.total.calls();
                self.tallies.add(&judged);
                self.footprint.add(&judged.call);
                self.calls.push((place, judged));
                if self.footprint.bytes > self.most_bytes {
                    return self.forget_some();
                }
            }
            Event::Bad(line) => {
                self.bad_count += 1;
                self.bad_lines.push_back(line);
                self.bad_lines.drain(..self.bad_lines.len().saturating_sub(MOST_BAD_LINES));
            }
            Event::Restarted => self.file_start = self.tallies.total.calls(),
        }
        Vec::new()
    }

    pub fn forgotten(&self) -> usize {
        self.tallies.total.calls() - self.calls.len()
    }

    /// Keeps the latest calls in half of the memory, and older wrong ones in most of the rest.
    fn forget_some(&mut self) -> Vec<(usize, Arc<JudgedCall>)> {
        let (half, nearly_all) = (self.most_bytes / 2, self.most_bytes / 32 * 31);
        let (mut footprint, mut is_kept) = (Footprint::default(), vec![false; self.calls.len()]);
        for (only_wrong, room) in [(false, half), (true, nearly_all), (false, nearly_all)] {
            for ((_, judged), is_kept) in self.calls.iter().zip(&mut is_kept).rev() {
                if footprint.bytes >= room {
                    break;
                } else if !*is_kept && (!only_wrong || judged.judgement.verdict.is_wrong()) {
                    footprint.add(&judged.call);
                    *is_kept = true;
                }
            }
        }
        let mut is_kept = is_kept.into_iter();
        let forgotten = self.calls.extract_if(.., |_| is_kept.next() == Some(false)).collect();
        self.footprint = footprint;
        // A game that numbers everything it spawns would fill the list with the dead.
        if self.tallies.agents.len() > 1000 {
            let heard: FxHashSet<_> = self.calls.iter().map(|(_, it)| &it.call.agent).collect();
            self.tallies.agents.retain(|name, _| heard.contains(name));
        }
        forgotten
    }
}
