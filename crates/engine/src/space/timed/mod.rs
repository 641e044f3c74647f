//! The space of a durative task: each step is the start or the end of an action, or the timed
//! literals of one time, and costs the time that must pass before it.
//!
//! A state is one of the split task, and then one word that numbers its [`Clocks`].

mod concurrency;
mod step;
mod task;
mod tokens;
mod zone;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

pub use self::step::Obstruction;
pub use self::task::{Activity, ActivityId, TimedTask};
use self::zone::Zone;
use super::{Atoms, Doubt, Edge, ForwardSpace, Space, Successors};
use crate::ground::OperatorId;
use crate::limits::{GaveUp, Untried};
use crate::model::{Sequence, exact};
use crate::source::Error;

pub struct TimedSpace {
    pub task: Arc<TimedTask>,
    /// The same steps without the clock.
    pub untimed: Arc<ForwardSpace>,
    start: Vec<u64>,
    /// Every one met so far, and the memory that they take.
    clocks: Mutex<(IndexSet<Arc<Clocks>, FxBuildHasher>, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Clocks {
    /// In rising order, which gives their slots in the zone. The next timed literals are among them.
    running: Vec<ActivityId>,
    zone: Zone,
    /// What has happened in the latest instant, in rising order. It is kept only while something
    /// runs that a separation could make too late.
    together: Vec<OperatorId>,
    /// An action whose invariant is broken, which this same instant must mend or end.
    broken: Option<ActivityId>,
}

impl TimedSpace {
    pub fn new(task: Arc<TimedTask>, untimed: Arc<ForwardSpace>) -> Self {
        let mut clocks =
            Clocks { running: Vec::new(), zone: Zone::new(), together: Vec::new(), broken: None };
        clocks.await_literals(&task, 0);
        let mut space =
            Self { start: untimed.start().to_vec(), task, untimed, clocks: Mutex::default() };
        space.start.push(space.number(clocks));
        space
    }

    fn known(&self) -> MutexGuard<'_, (IndexSet<Arc<Clocks>, FxBuildHasher>, usize)> {
        self.clocks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn number(&self, clocks: Clocks) -> u64 {
        let (all, bytes) = &mut *self.known();
        all.get_index_of(&clocks).unwrap_or_else(|| {
            *bytes += 2 * size_of::<Clocks>() + clocks.zone.bytes() + 8 * clocks.running.len();
            all.insert_full(Arc::new(clocks)).0
        }) as u64
    }

    fn clocks(&self, state: &[u64]) -> Arc<Clocks> {
        self.known().0[state[state.len() - 1] as usize].clone()
    }

    /// A state without its clocks.
    pub fn facts(state: &[u64]) -> &[u64] {
        &state[..state.len() - 1]
    }

    /// What runs in a state, each with the least time that it has left.
    pub fn running(&self, state: &[u64]) -> Vec<(ActivityId, f64)> {
        let clocks = self.clocks(state);
        let left = |(slot, &id)| (id, zone::time(clocks.zone.left(slot)));
        clocks.running.iter().enumerate().map(left).collect()
    }

    /// The steps whose conditions hold, but which time rules out.
    pub fn obstructions(&self, state: &[u64]) -> Vec<(OperatorId, Obstruction)> {
        let mut found = Vec::new();
        _ = self.try_steps(state, &mut |edge, _, outcome| {
            found.extend(outcome.err().map(|why| (edge.operator, why)));
        });
        found
    }

    /// What its searches leave out, which a plan might need.
    pub fn untried(&self) -> Option<&Untried> {
        let of = |&id: &OperatorId| self.task.concurrency.untried[self.task.halves[id].0].as_ref();
        let all = self.untimed.operators().iter().filter_map(of);
        all.min_by_key(|it| !matches!(it, Untried::Durations(_)))
    }

    /// A path as a plan. Each step comes with the states before and after it.
    pub fn sequence<'a>(
        &self,
        path: impl Iterator<Item = (OperatorId, [&'a [u64]; 2])>,
    ) -> Sequence {
        let mut sequence = Sequence { keeps_copies_apart: true, ..Sequence::default() };
        let mut latest = vec![0; self.task.activities.len()];
        for (operator, [before, after]) in path {
            let ((id, is_end), activity) =
                (self.task.halves[operator], self.task.activity_of(operator));
            if is_end && activity.run.is_some() {
                sequence.end(latest[id]);
            } else {
                latest[id] = sequence.start(activity.call.clone(), self.durations(id, before));
            }
            let is_tied = self.clocks(after).broken.is_some();
            sequence.events.last_mut().into_iter().for_each(|event| event.is_tied = is_tied);
        }
        sequence
    }

    /// The shortest and the longest that are tried, if it starts in this state.
    fn durations(&self, id: ActivityId, state: &[u64]) -> Option<[f64; 2]> {
        let (run, view) = (
            self.task.activities[id].run.as_ref()?,
            self.untimed.layout().view(Self::facts(state)),
        );
        let shortest = run.duration.value(&view);
        let bounds = run.longest.as_ref().filter(|_| self.task.concurrency.floats[id]);
        let longest =
            bounds.map(|all| all.iter().map(|it| it.value(&view)).fold(f64::INFINITY, f64::min));
        Some([shortest, longest.unwrap_or(shortest)])
    }

    /// The most actions that can run at once.
    pub fn most_at_once(&self) -> usize {
        self.task.concurrency.most_at_once(&self.task, self.untimed.operators())
    }

    /// Whether a step, or time itself, may cost less than nothing.
    pub fn has_rewards(&self) -> bool {
        self.task.per_time < 0.0 || self.untimed.has_rewards()
    }
}

impl Space for TimedSpace {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn key_words(&self) -> usize {
        self.start.len()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.untimed.is_goal(Self::facts(state)) && self.clocks(state).may_stop(&self.task)
    }

    fn successors(&self, state: &[u64], successors: &mut Successors) -> Result<(), Error> {
        successors.reset(state.len());
        let doubt = self.try_steps(state, &mut |edge, facts, outcome| {
            for (clocks, passed) in outcome.into_iter().flatten() {
                let cost = exact::add(edge.cost, exact::multiply(self.task.per_time, passed));
                let next = successors.push(Edge { cost, ..edge }, state);
                next[..facts.len()].copy_from_slice(facts);
                next[facts.len()] = self.number(clocks);
            }
        });
        doubt.map(|doubt| successors.doubt = doubt)
    }

    fn undecided(&self, doubt: Doubt) -> GaveUp {
        self.untimed.undecided(doubt)
    }

    fn name_rank(&self, state: &[u64], via: OperatorId) -> f64 {
        self.untimed.name_rank(Self::facts(state), via)
    }

    fn bytes(&self) -> usize {
        self.known().1
    }

    fn atoms(&self) -> Atoms {
        self.untimed.atoms()
    }
}
