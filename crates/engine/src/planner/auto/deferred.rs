//! The choice that `auto` puts off until the search shows that it needs one.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Choice, Contest, SHORT, USUAL, is_long};
use crate::heuristics::LmCut;
use crate::limits::{self, Limit, Limits, Progress};
use crate::planner::{GroundTask, Run};
use crate::search::{Search, SearchRules, SearchStatus, Strategy};
use crate::source::text::number;
use crate::space::ForwardSpace;

/// The trials cannot be resumed. So once a slice of time has been too short for them, they run on
/// a thread of their own, and later slices wait for it.
#[derive(Default)]
pub struct Deferred {
    was_interrupted: bool,
    result: Option<Mutex<Receiver<Result<Choice, Limit>>>>,
    progress: Arc<Progress>,
}

impl Drop for Deferred {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Deferred {
    /// Only A* that reopens stays optimal when its heuristic changes.
    pub fn suits(rules: &SearchRules) -> bool {
        rules.is_plain() && rules.reopen && rules.strategy == Strategy::ASTAR
    }

    pub fn watch(search: &mut Search) -> Self {
        search.pause_at_work = SHORT.1;
        Self::default()
    }

    fn choose(&mut self, space: &Arc<ForwardSpace>, megabytes: usize) -> Result<Choice, Limit> {
        let space = space.clone();
        let hold = move || {
            let contest = || Contest::new(space.clone(), LmCut::new(&space)?).hold();
            Limits { megabytes, ..Limits::default() }.within(contest)
        };
        if !std::mem::replace(&mut self.was_interrupted, true) {
            return hold();
        }
        if self.result.is_none() {
            let ((sender, receiver), progress) = (mpsc::channel(), self.progress.clone());
            let work = hold.clone();
            if limits::worker().spawn(move || drop(sender.send(progress.track(work)))).is_err() {
                // The page has no threads, so there this slice overruns.
                return limits::lifted(hold);
            }
            self.result = Some(receiver.into());
        }
        let receiver = self.result.as_mut().and_then(|it| it.get_mut().ok());
        let receiver = receiver.expect("it was set above, and is never locked");
        loop {
            match receiver.recv_timeout(Duration::from_millis(2)) {
                Ok(choice) => return choice,
                Err(_) => limits::poll()?,
            }
        }
    }
}

impl Run {
    /// Holds the trials, if they are due. The search must not go on while this fails.
    pub(in crate::planner) fn choose_if_due(&mut self, limits: &Limits) -> Result<(), Limit> {
        let Some(deferred) = &mut self.deferred else { return Ok(()) };
        let is_open =
            matches!(self.search.status(), SearchStatus::Searching | SearchStatus::Paused);
        if !is_open || !is_long(&self.search) || self.ignored_numbers.is_some() {
            return Ok(());
        }
        let room = limits.megabytes.saturating_sub((self.search.bytes() + self.other_bytes) >> 20);
        match deferred.choose(&self.space, room) {
            Ok(choice) => self.take(choice),
            Err(Limit::Memory(_)) => {
                self.choice = Some("auto kept lmcut, for want of memory to try others.".into())
            }
            Err(limit) => return Err(limit),
        }
        (self.deferred, self.search.pause_at_work) = (None, u64::MAX);
        Ok(())
    }

    fn take(&mut self, (verdict, heuristic): Choice) {
        let task = GroundTask::of(&self.space);
        let mut sentence = verdict.apply(&task, &mut self.config);
        let iteration = number(self.search.counters().iterations as f64);
        self.earlier_bound = verdict.lower_bound.max(self.search.current_priority());
        if verdict.names != [USUAL] || verdict.stubborn.is_some() {
            self.changed_after = Some(self.search.counters().iterations);
            // No other name repeats a search that has changed on the way.
            self.config.label = task.spell(super::NAME) + &self.config.settings.suffix();
        }
        if verdict.names != [USUAL] {
            sentence +=
                &format!(" Until iteration {iteration} it used {}.", task.spell(USUAL.name()));
            self.search.change_heuristic(heuristic);
        }
        if let Some(sets) = verdict.stubborn {
            sentence += &format!(" After iteration {iteration} it pruned by stubborn sets.");
            self.search.prune_by(sets);
        }
        self.choice = Some(sentence);
    }
}
