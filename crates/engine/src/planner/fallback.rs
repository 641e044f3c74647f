//! A plain `solve`: beside the optimal search, a quick and then improving one runs on a second
//! thread, and leaves its best plan if the first does not end.
//!
//! Neither tells the other anything, and each is stopped by its own counted work. So only a time
//! limit or an interruption lets scheduling change the result.

use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use super::{Caller, GroundTask, SearchConfig, SearchOptions, SearchRequest, Solver, Termination};
use crate::limits::{self, Halt, Limit, Limits, Progress};

/// How much more work the optimal search gets than the first plan took: about ten seconds' worth.
const EFFORT: u64 = 800_000_000;
/// The fallback's share of the memory.
const MEMORY_SHARE: usize = 4;
/// A small task is solved by then, and should not pay for a second search.
const HEAD_START: Duration = Duration::from_millis(20);
/// The iterations of a cheap search between two looks at the other.
const TURN: u64 = 256;

/// What is known so far of the cheapest plan.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub cost: Option<f64>,
    pub lower_bound: Option<f64>,
}

/// Is told the standing, by either thread, and says whether to go on.
type Watcher<'a> = &'a (dyn Fn(Standing) -> bool + Sync);

struct Pair<'a> {
    task: &'a GroundTask,
    limits: Limits,
    effort: u64,
    watcher: Watcher<'a>,
    board: Mutex<Board>,
    changed: Condvar,
}

#[derive(Default)]
struct Board {
    standing: Standing,
    is_optimal_over: bool,
    /// The fallback's work so far, until it has an answer.
    work: u64,
    /// Set once its first search is over, to whether that gave an answer.
    has_answer: Option<bool>,
}

impl GroundTask {
    /// For a `config` that [has a fallback](SearchConfig::has_fallback). The enclosing scope must
    /// not limit the time.
    pub fn solve_with_fallback(
        &self,
        config: SearchConfig,
        limits: Limits,
        watcher: Watcher<'_>,
    ) -> Result<(Solver, Termination), Halt> {
        self.solve_within(EFFORT, config, limits, watcher)
    }

    pub(super) fn solve_within(
        &self,
        effort: u64,
        config: SearchConfig,
        limits: Limits,
        watcher: Watcher<'_>,
    ) -> Result<(Solver, Termination), Halt> {
        let (board, changed) = Default::default();
        let pair = Pair { task: self, limits, effort, watcher, board, changed };
        let (share, progress) =
            (limits.remaining().megabytes / MEMORY_SHARE, Arc::<Progress>::default());
        let (optimal, fallback) = thread::scope(|scope| {
            let work = || progress.track(|| pair.fallback(share));
            let thread = limits::worker().spawn_scoped(scope, work).ok();
            pair.tell(|board| {
                board.has_answer = board.has_answer.or(thread.is_none().then_some(false))
            });
            let optimal = pair.optimal(config, limits.megabytes - share);
            let is_wanted = match &optimal {
                Ok((_, ending)) => matches!(ending, Termination::Limit(_)),
                Err(halt) => matches!(halt, Halt::Stopped(_)),
            };
            if !is_wanted {
                progress.cancel();
            }
            pair.tell(|board| board.is_optimal_over = true);
            let fallback = thread.and_then(|it| it.join().expect("a panic ends the program"));
            (optimal, fallback.filter(|_| is_wanted))
        });
        // Each search was told of only its share.
        let whole = |limit| match limit {
            Limit::Memory(_) => Limit::Memory(limits.megabytes),
            limit => limit,
        };
        match (optimal, fallback) {
            (
                Ok((mut solver, Termination::Limit(limit))),
                Some((other, Termination::Solved(goal))),
            ) => {
                solver.adopt(other, whole(limit).into());
                Ok((solver, Termination::Solved(goal)))
            }
            (_, Some(answer)) => Ok(answer),
            (Ok((solver, Termination::Limit(limit))), None) => {
                Ok((solver, Termination::Limit(whole(limit))))
            }
            (Err(Halt::Stopped(limit)), None) => Err(whole(limit).into()),
            (optimal, None) => optimal,
        }
    }
}

impl Pair<'_> {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().expect("a panic ends the program")
    }

    /// Says whether to go on.
    fn tell(&self, change: impl FnOnce(&mut Board)) -> bool {
        let mut board = self.board();
        change(&mut board);
        self.changed.notify_all();
        (self.watcher)(board.standing)
    }

    /// Whether the user has said how long to search.
    fn is_limited(&self) -> bool {
        self.limits.time.is_some() || self.limits.iterations.is_some()
    }

    /// A search whose memory limit also covers what its thread already holds.
    fn start(&self, config: SearchConfig, limits: &Limits) -> Result<Solver, Halt> {
        let mut run = limits.within(|| self.task.start(config, &mut ()))?;
        run.other_bytes = limits::bytes_used();
        Ok(Solver::new(run))
    }

    fn optimal(
        &self,
        config: SearchConfig,
        megabytes: usize,
    ) -> Result<(Solver, Termination), Halt> {
        let _deadline = self.limits.enter();
        let limits = Limits { megabytes, ..self.limits.untimed() };
        let mut solver = self.start(config, &limits.remaining())?;
        let ending = in_turns(&mut solver, &limits, |solver| {
            let lower_bound = solver.first.lower_bound();
            match self.tell(|board| board.standing.lower_bound = lower_bound) {
                true if self.is_limited() || self.may_go_on(solver.work()) => Ok(()),
                true => Err(Limit::Effort),
                false => Err(Limit::Cancelled),
            }
        });
        Ok((solver, ending))
    }

    /// If the optimal search is so far ahead that this depends on the fallback, it waits for that.
    fn may_go_on(&self, work: u64) -> bool {
        let is_ahead = |board: &Board| work > board.work + self.effort;
        let is_open = |board: &mut Board| is_ahead(board) && board.has_answer.is_none();
        let board = self.changed.wait_while(self.board(), is_open);
        board.is_ok_and(|board| !is_ahead(&board) || board.has_answer == Some(false))
    }

    /// `None` unless it has an answer.
    fn fallback(&self, megabytes: usize) -> Option<(Solver, Termination)> {
        let limits = Limits { megabytes, ..self.limits };
        let _deadline = limits.enter();
        drop(self.changed.wait_timeout_while(self.board(), HEAD_START, |it| !it.is_optimal_over));
        let first = self.first_answer(&limits.untimed());
        self.tell(|board| board.has_answer = Some(first.is_some()));
        let (mut solver, ending) = first?;
        if !matches!(ending, Termination::Solved(_)) {
            return Some((solver, ending));
        }
        // It is the slower at a unit of work, and should not keep the result waiting.
        let most = if self.is_limited() { u64::MAX } else { solver.work() + self.effort / 2 };
        solver.later.has_no_prover = true;
        let mut goes_on = |solver: &Solver| {
            self.tell(|board| board.standing.cost = solver.least_cost()) && solver.work() < most
        };
        let ending = solver.finish(&limits.untimed(), &mut goes_on);
        self.tell(|board| board.standing.cost = solver.least_cost());
        Some((solver, ending))
    }

    fn first_answer(&self, limits: &Limits) -> Option<(Solver, Termination)> {
        limits::poll().ok()?;
        let settings = SearchOptions { anytime: true, ..SearchOptions::default() };
        let request = SearchRequest::given(None, settings).ok()?;
        let config = self.task.resolve(&request, Caller::Solve).ok()?;
        let mut solver = self.start(config, limits).ok()?;
        let ending = in_turns(&mut solver, limits, |solver| {
            self.tell(|board| board.work = solver.work()).then_some(()).ok_or(Limit::Cancelled)
        });
        ending.answer().ok()?;
        self.tell(|board| board.work = solver.work());
        Some((solver, ending))
    }
}

/// Takes the first search to its end, and asks between turns whether to go on.
fn in_turns(
    solver: &mut Solver,
    limits: &Limits,
    mut goes_on: impl FnMut(&Solver) -> Result<(), Limit>,
) -> Termination {
    let (last, mut scope) =
        (limits.iterations.unwrap_or(u64::MAX), limits.enter_search(solver.first.search.bytes()));
    loop {
        let search = &solver.first.search;
        let turn = if search.heuristic().is_costly() { 1 } else { TURN };
        let until = last.min(search.finished_iterations() + turn);
        let ending =
            solver.first.advance_or_overlap(&Limits { iterations: Some(until), ..*limits });
        _ = scope.hold(solver.first.search.bytes());
        match ending {
            Termination::Limit(Limit::Iterations(_)) if until < last => {}
            ending => return ending,
        }
        if let Err(limit) = goes_on(solver) {
            return Termination::Limit(limit);
        }
    }
}
