//! Gives each start and end the earliest time at which a plan still works.
//!
//! Instants that interfere keep their order, and all others are free to pass one another: a
//! deordering (Bäckström, 1998). That leaves a simple temporal network (Dechter, Meiri and Pearl,
//! 1991), whose longest paths are the times.

use rustc_hash::FxHashMap;

use super::{Schedule, TimedStep, on_the_clock};
use crate::model::{Access, Footprint, Footprints, GroundAction, Task, Touch};
use crate::sort::StableSort;

/// The gap between two instants that interfere: VAL's default tolerance or, where a plan has no
/// room for that, the first of the others that fits.
const SEPARATIONS: [f64; 5] = [0.01, 0.001, 1e-4, 1e-5, 1e-6];
/// How often the steps are moved apart that add or delete one atom at once.
const MOST_PARTINGS: usize = 64;

/// A plan as the order of its starts and ends, timed literals among them.
#[derive(Clone, Debug, Default)]
pub struct Sequence {
    pub steps: Vec<Unplaced>,
    pub events: Vec<Event>,
    /// No two runs of one call overlap.
    pub keeps_copies_apart: bool,
}

#[derive(Clone, Debug)]
pub struct Unplaced {
    pub call: GroundAction,
    /// The shortest and the longest that it may be. `None` for an instant.
    pub duration: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub step: usize,
    pub is_end: bool,
    /// It leaves an invariant broken, so the next must happen at the same time.
    pub is_tied: bool,
}

impl Sequence {
    pub fn start(&mut self, call: GroundAction, duration: Option<[f64; 2]>) -> usize {
        self.events.push(Event { step: self.steps.len(), is_end: false, is_tied: false });
        self.steps.push(Unplaced { call, duration: duration.map(|it| it.map(on_the_clock)) });
        self.steps.len() - 1
    }

    pub fn end(&mut self, step: usize) {
        self.events.push(Event { step, is_end: true, is_tied: false });
    }

    /// `None` if no times fit.
    pub fn schedule(&self, task: &Task) -> Option<Schedule> {
        let mut network = Network::new(task, self);
        let solved = SEPARATIONS.iter().find_map(|&gap| Some((network.solve(gap)?, gap)));
        let (mut times, gap) = solved?;
        // PDDL 2.1 lets two steps add or delete an atom at once, but some validators do not.
        for _ in 0..MOST_PARTINGS {
            let Some(parted) = network.part(&times).then(|| network.solve(gap)).flatten() else {
                break;
            };
            times = parted;
        }
        Some(network.schedule(&times))
    }

    /// With no separations, which is how a search counts time.
    pub fn nominal(&self, task: &Task) -> Option<Schedule> {
        let network = Network::new(task, self);
        Some(network.schedule(&network.solve(0.0)?))
    }

    /// As [`Self::nominal`], with no event before the one that it follows. Steps may be
    /// unfinished. With it comes the time of the last event.
    pub fn in_order(&self, task: &Task) -> Option<(Schedule, f64)> {
        let mut network = Network::new(task, self);
        (1..self.events.len()).for_each(|at| network.instants[at].follows.push((at - 1, false)));
        let times = network.solve(0.0)?;
        Some((network.schedule(&times), times[..self.events.len()].last().copied().unwrap_or(0.0)))
    }
}

struct Network<'a> {
    sequence: &'a Sequence,
    /// One for each event, and then one for each time of timed literals that is still to come.
    instants: Vec<Instant>,
    /// For each step, where its start and its end are among those.
    places: Vec<[Option<usize>; 2]>,
    variables: usize,
}

#[derive(Default)]
struct Instant {
    touches: Vec<Touch>,
    /// Variables of invariants, whose writers it must not pass, though it may meet them.
    held: Vec<u32>,
    /// Other instants, and whether a separation is needed after each.
    follows: Vec<(usize, bool)>,
    fixed_time: Option<f64>,
}

/// For each variable, the latest time of each access, and then the latest at which it was held.
type Latest = [f64; Access::ALL.len() + 1];
const HELD: usize = Access::ALL.len();

impl<'a> Network<'a> {
    fn new(task: &Task, sequence: &'a Sequence) -> Self {
        let Sequence { steps, events, keeps_copies_apart } = sequence;
        let mut numbering = Footprints::new(task);
        let footprints = Vec::from_iter(steps.iter().map(|step| numbering.of(&step.call)));
        let (mut instants, mut places) = (Vec::<Instant>::new(), vec![[None; 2]; steps.len()]);
        let (mut running, mut last_run) = (Vec::new(), FxHashMap::default());
        for (at, &Event { step, is_end, .. }) in events.iter().enumerate() {
            let (Unplaced { call, duration }, own) = (&steps[step], &footprints[step]);
            let mut touches = own.at(is_end).to_vec();
            if duration.is_some_and(|it| it[1] == 0.0) {
                // A step that takes no time is one instant.
                let all =
                    own.end.iter().copied().chain(own.held.iter().map(|&it| (it, Access::Read)));
                if is_end { touches.clear() } else { touches.extend(all) }
            }
            running.retain(|&it| it != step);
            let disturbed = running.iter().map(|&it| &footprints[it]);
            let disturbed = disturbed.filter(|it: &&Footprint| it.is_disturbed_by(&touches));
            let held = disturbed.chain([own]).flat_map(|it| it.held.iter().copied()).collect();
            running.extend((duration.is_some() && !is_end).then_some(step));
            places[step][usize::from(is_end)] = Some(at);

            let copy = last_run.insert(call, at).filter(|_| *keeps_copies_apart);
            let follows = Vec::from_iter(copy.map(|earlier| (earlier, false)));
            let fixed_time = task.actions[call.action].fixed_time;
            instants.push(Instant { touches, held, follows, fixed_time });
        }
        for at in (1..events.len()).filter(|at| events[at - 1].is_tied) {
            instants[at].follows.push((at - 1, false));
            instants[at - 1].follows.push((at, false));
        }
        let passed = instants.iter().filter(|it| it.fixed_time.is_some()).count();
        for (call, time) in task.fixed_steps().skip(passed) {
            let touches = numbering.of(&call).start;
            instants.push(Instant { touches, fixed_time: Some(time), ..Instant::default() });
        }
        Self { sequence, instants, places, variables: numbering.variables().len() }
    }

    /// Bellman and Ford's passes. A plan of one action at a time is settled by the first.
    fn solve(&self, gap: f64) -> Option<Vec<f64>> {
        let mut times = Vec::from_iter(self.instants.iter().map(|it| it.fixed_time.unwrap_or(0.0)));
        for _ in 0..self.instants.len() + 2 {
            let before = times.clone();
            self.pass(&mut times, gap);
            let is_late =
                |(it, &time): (&Instant, &f64)| it.fixed_time.is_some_and(|due| time > due);
            if self.instants.iter().zip(&times).any(is_late) {
                return None;
            } else if times == before {
                return Some(times);
            }
        }
        None
    }

    fn pass(&self, times: &mut [f64], gap: f64) {
        let mut latest = vec![[f64::NEG_INFINITY; HELD + 1]; self.variables];
        // Timed literals are as close to one another as their author put them.
        let mut latest_own = latest.clone();
        for (at, instant) in self.instants.iter().enumerate() {
            let table = if instant.fixed_time.is_some() { &latest_own } else { &latest };
            let follows =
                instant.follows.iter().map(|&(it, apart)| times[it] + f64::from(apart) * gap);
            times[at] =
                on_the_clock(follows.fold(instant.earliest(table, gap), f64::max)).max(times[at]);
            let mut settled = [Some(at), None];
            if let Some(&Event { step, is_end: true, .. }) = self.sequence.events.get(at)
                && let (Some([least, most]), [Some(start), _]) =
                    (self.sequence.steps[step].duration, self.places[step])
            {
                times[at] = times[at].max(on_the_clock(times[start] + least));
                times[start] = times[start].max(on_the_clock(times[at] - most));
                settled[1] = (start + 1 == at).then_some(start);
            }
            for at in settled.into_iter().flatten() {
                self.instants[at].stamp(&mut latest, times[at]);
                if instant.fixed_time.is_none() {
                    self.instants[at].stamp(&mut latest_own, times[at]);
                }
            }
        }
    }

    /// Orders the instants that add or delete one atom at once, and says whether there were any.
    fn part(&mut self, times: &[f64]) -> bool {
        let (mut writers, mut is_changed) = (FxHashMap::default(), false);
        for (at, instant) in
            self.instants.iter_mut().enumerate().filter(|it| it.1.fixed_time.is_none())
        {
            for touch in
                instant.touches.iter().filter(|it| matches!(it.1, Access::Add | Access::Delete))
            {
                if let Some(other) =
                    writers.insert((touch.0, times[at].to_bits()), at).filter(|&it| it != at)
                {
                    instant.follows.push((other, true));
                    is_changed = true;
                }
            }
        }
        is_changed
    }

    fn schedule(&self, times: &[f64]) -> Schedule {
        let place = |(step, &[start, end]): (&Unplaced, &[Option<usize>; 2])| {
            let start = times[start.filter(|&at| self.instants[at].fixed_time.is_none())?];
            let lasts =
                |[least, _]: [f64; 2]| end.map_or(least, |at| on_the_clock(times[at] - start));
            Some(TimedStep { call: step.call.clone(), start, duration: step.duration.map(lasts) })
        };
        let mut steps =
            Vec::from_iter(self.sequence.steps.iter().zip(&self.places).filter_map(place));
        steps.stable_sort_by(|a, b| a.start.total_cmp(&b.start));
        Schedule { steps }
    }
}

impl Instant {
    fn earliest(&self, latest: &[Latest], gap: f64) -> f64 {
        let mut time = 0.0_f64;
        for &(variable, access) in &self.touches {
            let latest = &latest[variable as usize];
            time = access.clashing().fold(time, |time, it| time.max(latest[it as usize] + gap));
            time = if access == Access::Read { time } else { time.max(latest[HELD]) };
        }
        for &variable in &self.held {
            time = Access::Read
                .clashing()
                .fold(time, |time, it| time.max(latest[variable as usize][it as usize]));
        }
        time
    }

    fn stamp(&self, latest: &mut [Latest], time: f64) {
        let touches = self.touches.iter().map(|&(variable, access)| (variable, access as usize));
        for (variable, slot) in touches.chain(self.held.iter().map(|&it| (it, HELD))) {
            let latest = &mut latest[variable as usize][slot];
            *latest = latest.max(time);
        }
    }
}
