//! h-max over time: the earliest that the goal could hold if nothing were deleted and no action
//! were in another's way (Smith and Weld, 1999).

use std::sync::Arc;

use super::queue::Queue;
use super::rounds;
use super::task::{GOAL, NO_OPERATOR, Proposition, RelaxedTask};
use crate::ground::{Cond, FactId, Operator};
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits::Limit;
use crate::model::{exact, on_the_clock};
use crate::source::text::number;
use crate::space::timed::{ActivityId, TimedSpace};

const NONE: u32 = u32::MAX;

pub struct CriticalPath {
    space: Arc<TimedSpace>,
    task: RelaxedTask,
    /// For each owner, when by the clock it may happen at the earliest and at the latest.
    windows: Vec<[f64; 2]>,
    /// For each proposition. That an action runs counts only once it may end.
    delays: Vec<f64>,
    /// For each activity, the proposition that it runs.
    running: Vec<u32>,
    scratch: Times,
}

#[derive(Clone)]
struct Times {
    /// For each proposition, how long from now until it can hold, and the unary operator that does it.
    earliest: Vec<f64>,
    achievers: Vec<u32>,
    /// For each unary operator, how many preconditions it still lacks, and the latest of them.
    unreached: Vec<u32>,
    supporters: Vec<u32>,
    repeats: Vec<f64>,
    holding: Vec<u32>,
    queue: Queue,
}

impl CriticalPath {
    pub fn new(space: &Arc<TimedSpace>) -> Result<Self, Limit> {
        let (task, timed) = (RelaxedTask::new(&space.untimed)?, &*space.task);
        let mut prop_of = vec![NONE; timed.ground.variables.facts.len()];
        for (id, prop) in (0..).zip(&task.props) {
            if let Proposition::Literal(fact, true) = prop {
                prop_of[*fact] = id;
            }
        }
        let running =
            timed.activities.iter().map(|it| it.run.as_ref().map_or(NONE, |it| prop_of[it.fact]));
        let (running, closings) = (Vec::from_iter(running), closing_times(space));
        let (mut delays, mut windows) =
            (vec![f64::INFINITY; task.props.len()], vec![[0.0, f64::INFINITY]]);
        for &id in space.untimed.operators() {
            let ((activity, is_end), duration) =
                (timed.halves[id], on_the_clock(timed.least_duration(id)));
            if let Some(delay) = delays.get_mut(running[activity] as usize).filter(|_| !is_end) {
                *delay = delay.min(duration);
            }
            let closes = |needs: &Cond| {
                let of = |part: &Cond| match part {
                    Cond::Fact(fact, holds) => closings[*fact][usize::from(*holds)],
                    _ => f64::INFINITY,
                };
                needs.conjuncts().iter().map(of).fold(f64::INFINITY, f64::min)
            };
            let activity = &timed.activities[activity];
            let held_until =
                activity.run.as_ref().map_or(f64::INFINITY, |it| closes(&it.invariant));
            let latest = closes(&timed.ground.operators[id].precondition)
                .min(on_the_clock(held_until - duration));
            windows.push(activity.fixed_time.map_or([0.0, latest], |time| [time, f64::INFINITY]));
        }
        delays.iter_mut().filter(|it| it.is_infinite()).for_each(|it| *it = 0.0);
        let (props, unaries) = (task.props.len(), task.operator_of.len());
        let scratch = Times {
            earliest: vec![0.0; props],
            achievers: vec![NONE; props],
            unreached: vec![0; unaries],
            supporters: vec![NONE; unaries],
            repeats: vec![1.0; unaries],
            holding: Vec::new(),
            queue: Queue::new(false),
        };
        Ok(Self { space: space.clone(), task, windows, delays, running, scratch })
    }

    /// How long from now until the goal holds and all that runs has ended.
    pub fn time_left(&mut self, state: &[u64]) -> f64 {
        let mut times = std::mem::replace(&mut self.scratch, Times::empty());
        let left = self.explore(&mut times, state);
        self.scratch = times;
        left
    }

    fn explore(&self, times: &mut Times, state: &[u64]) -> f64 {
        let (task, running) = (&self.task, self.space.running(state));
        let fixed_time = |id: ActivityId| self.space.task.activities[id].fixed_time;
        // Once every timed literal has passed, nothing depends on the clock.
        let now = running.iter().find_map(|&(id, left)| Some(fixed_time(id)? - left));
        task.read(TimedSpace::facts(state), &mut times.holding, &mut times.repeats);
        times.earliest.fill(f64::INFINITY);
        for (unreached, id) in times.unreached.iter_mut().zip(0..) {
            *unreached = task.preconditions[id].len() as u32;
        }
        for &prop in &times.holding {
            (times.earliest[prop as usize], times.achievers[prop as usize]) = (0.0, NONE);
        }
        for &(id, left) in running.iter().filter(|it| self.running[it.0] != NONE) {
            times.earliest[self.running[id] as usize] = left;
        }
        times
            .holding
            .iter()
            .for_each(|&prop| times.queue.push(times.earliest[prop as usize], prop));
        while let Some((time, prop)) = times.queue.pop() {
            if time > times.earliest[prop as usize] {
                continue;
            } else if prop == GOAL {
                break;
            }
            for &id in &task.precondition_of[prop] {
                times.unreached[id as usize] -= 1;
                if times.unreached[id as usize] > 0 || times.repeats[id as usize].is_infinite() {
                    continue;
                }
                times.supporters[id as usize] = prop;
                let [opens, closes] = now.map_or([0.0, f64::INFINITY], |now| {
                    self.windows[task.operator_of[id as usize] as usize]
                        .map(|it| on_the_clock(it - now))
                });
                for &effect in task.effects[id].iter().filter(|_| time <= closes + 1e-7) {
                    let then = time.max(opens) + self.delays[effect as usize];
                    if then < times.earliest[effect as usize] {
                        (times.earliest[effect as usize], times.achievers[effect as usize]) =
                            (then, id);
                        times.queue.push(then, effect);
                    }
                }
            }
        }
        times.queue.clear();
        let ends = running.iter().filter(|it| fixed_time(it.0).is_none()).map(|it| it.1);
        on_the_clock(ends.fold(times.earliest[GOAL as usize], f64::max))
    }

    fn priced(&self, time: f64) -> f64 {
        if time.is_finite() {
            exact::multiply(self.space.task.per_time.max(0.0), time)
        } else {
            time
        }
    }
}

impl Times {
    fn empty() -> Self {
        let (earliest, achievers, unreached, supporters, repeats, holding) = Default::default();
        Self {
            earliest,
            achievers,
            unreached,
            supporters,
            repeats,
            holding,
            queue: Queue::new(false),
        }
    }
}

/// For each fact, when timed literals end for good its being false, and its being true.
fn closing_times(space: &TimedSpace) -> Vec<[f64; 2]> {
    let timed = &*space.task;
    let writes = |operator: &Operator| {
        let effects = operator.effects.iter();
        let of = |facts: &[FactId], holds| Vec::from_iter(facts.iter().map(|&fact| (fact, holds)));
        Vec::from_iter(effects.flat_map(|it| [of(&it.deletes, 0), of(&it.adds, 1)].concat()))
    };
    let mut closings = vec![[f64::INFINITY; 2]; timed.ground.variables.facts.len()];
    for activity in timed.literals.iter().map(|&id| &timed.activities[id]) {
        for (fact, holds) in
            activity.operators[1].iter().flat_map(|&id| writes(&timed.ground.operators[id]))
        {
            closings[fact][holds] = f64::INFINITY;
            closings[fact][1 - holds] =
                closings[fact][1 - holds].min(activity.fixed_time.unwrap_or_default());
        }
    }
    let chosen =
        space.untimed.operators().iter().filter(|&&id| timed.activity_of(id).fixed_time.is_none());
    for (fact, holds) in chosen.flat_map(|&id| writes(&timed.ground.operators[id])) {
        closings[fact][holds] = f64::INFINITY;
    }
    closings
}

impl Heuristic for CriticalPath {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let time = self.time_left(state);
        self.priced(time)
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let (task, mut times) = (&self.task, self.scratch.clone());
        let left = self.explore(&mut times, state);
        if left.is_infinite() {
            let late = if self.space.task.literals.is_empty() { "" } else { ", or in time" };
            return Explanation::new(
                rounds::dead_end(task, &times.earliest).replace(" even", &format!("{late} even")),
            );
        } else if left > on_the_clock(times.earliest[GOAL as usize]) {
            return Explanation::new(format!(
                "{}, until all that runs has ended",
                number(self.priced(left))
            ));
        }
        let (mut rows, mut prop) = (Vec::new(), GOAL);
        while let Some(unary) = Some(times.achievers[prop as usize]).filter(|&it| it != NONE) {
            let (owner, before) =
                (task.operator_of[unary as usize], times.supporters[unary as usize]);
            let time = times.earliest[prop as usize] - self.delays[prop as usize];
            rows.extend(
                (owner != NO_OPERATOR)
                    .then(|| vec![task.show_operator(owner), number(on_the_clock(time))]),
            );
            prop = before;
        }
        rows.reverse();
        let summary = format!("{}, the longest chain of waits", number(self.priced(left)));
        Explanation::new(summary).with_table(&["Critical path", "From now"], rows)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }

    fn work(&self) -> usize {
        2 * self.task.work()
    }

    fn is_costly(&self) -> bool {
        true
    }
}
