//! Gives each step of a sequential plan the earliest start at which it still works.
//!
//! Instants that interfere keep their order, and all others are free to pass one another: a
//! deordering (Bäckström, 1998). No other order is tried, so the makespan need not be the least.

use crate::sort::StableSort;
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::{Access, Accesses};
use super::{
    Binding, Effect, Expr, ExprKind, GroundAction, Role, SymbolId, Task, Timing, Variable, World,
};

/// The gap between two instants that interfere. It is VAL's default tolerance.
pub const EPSILON: f64 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct TimedStep {
    pub call: GroundAction,
    pub start: f64,
    /// `None` for an instant action.
    pub duration: Option<f64>,
}

/// The steps in the order of their starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Schedule {
    pub steps: Vec<TimedStep>,
}

/// A time to six decimals, as plan files have it, so that a file says just what was scheduled.
pub fn on_the_clock(time: f64) -> f64 {
    if time < 1e9 { (time * 1e6).round() / 1e6 } else { time }
}

impl TimedStep {
    pub fn end(&self) -> f64 {
        on_the_clock(self.start + self.duration.unwrap_or(0.0))
    }
}

impl Schedule {
    /// It ends early at a step that does not apply.
    pub fn of(task: &Task, mut world: World, plan: &[GroundAction]) -> Self {
        let (latest, written) = Default::default();
        let mut scheduler = Scheduler { task, latest, written, dependants: dependants(task) };
        let steps = plan.iter().map_while(|call| {
            let step = scheduler.place(call, &world)?;
            task.apply(&mut world, call).ok().map(|_| step)
        });
        let mut steps = Vec::from_iter(steps);
        steps.stable_sort_by(|a, b| a.start.total_cmp(&b.start));
        Self { steps }
    }

    /// When the last step ends.
    pub fn makespan(&self) -> f64 {
        self.steps.iter().map(TimedStep::end).fold(0.0, f64::max)
    }

    /// In VAL's format: `0.000: (walk east west) [4.000]`.
    pub fn lines(&self, task: &Task) -> Vec<String> {
        let decimal = |time: f64| {
            let text = format!("{time:.6}");
            text[..text.trim_end_matches('0').len().max(text.len() - 3)].to_owned()
        };
        let line = |step: &TimedStep| {
            let duration = step.duration.map(|it| format!(" [{}]", decimal(it)));
            let (start, call) = (decimal(step.start), task.plan_line(&step.call));
            format!("{start}: {call}{}", duration.unwrap_or_default())
        };
        self.steps.iter().map(line).collect()
    }
}

impl Task {
    /// A plan's schedule, if the task has durative actions.
    pub fn schedule(&self, plan: &[GroundAction]) -> Option<Schedule> {
        self.is_durative().then(|| Schedule::of(self, self.start(), plan))
    }

    /// The metric at the end of a plan. As in VAL, a plan without durations takes 1 for each step.
    pub fn metric_after(&self, plan: &[GroundAction]) -> Option<f64> {
        let (metric, mut world) = (self.metric.as_ref()?, self.start());
        plan.iter().try_for_each(|call| self.apply(&mut world, call).ok().map(drop))?;
        let time = self.schedule(plan).map_or(plan.len() as f64, |it| it.makespan());
        Some(metric.value(self, &world, time)).filter(|value| value.is_finite())
    }
}

struct Scheduler<'a> {
    task: &'a Task,
    /// When each variable is last accessed in each way by the steps so far.
    latest: FxHashMap<(Variable, Access), f64>,
    /// Each add and delete so far, with the bits of its time.
    written: FxHashSet<(Variable, u64)>,
    /// For each symbol, the derived symbols that depend on it.
    dependants: Vec<Vec<SymbolId>>,
}

/// Accesses, and how long after a step's start they begin and cease.
type Phase = (Vec<(Variable, Access)>, f64, f64);

impl Scheduler<'_> {
    fn place(&mut self, call: &GroundAction, world: &World) -> Option<TimedStep> {
        let (task, action) = (self.task, &self.task.actions[call.action]);
        let (duration, mut phases) = match &action.timing {
            Some(timing) => {
                let duration = task.eval(&timing.duration, world, &mut Binding::of(&call.args));
                let timing = timing.lasting(&Expr::new(ExprKind::Number(duration), &action.span));
                let duration = on_the_clock(duration);
                (Some(duration), self.phases(&timing, duration, call, world)?)
            }
            None => {
                let mut accesses = Accesses::new(task, world, Binding::of(&call.args));
                accesses.action(action);
                (None, vec![(accesses.found, 0.0, 0.0)])
            }
        };
        phases.iter_mut().for_each(|(accesses, ..)| self.add_derived(accesses));
        let mut start = 0.0_f64;
        for (accesses, from, _) in &phases {
            for (variable, access) in accesses {
                let clashes = access.clashing().map(|other| (variable.clone(), other));
                let times = clashes.filter_map(|clash| self.latest.get(&clash));
                start = times.fold(start, |start, time| start.max(time + EPSILON - from));
            }
        }
        let mut start = on_the_clock(start);
        // PDDL 2.1 lets two steps add or delete an atom at once, but some validators do not.
        while writes(&phases, start).any(|write| self.written.contains(&write))
            && on_the_clock(start + EPSILON) > start
        {
            start = on_the_clock(start + EPSILON);
        }
        self.written.extend(writes(&phases, start));
        for (accesses, _, until) in phases {
            for access in accesses {
                let latest = self.latest.entry(access).or_default();
                *latest = latest.max(on_the_clock(start + until));
            }
        }
        Some(TimedStep { call: call.clone(), start, duration })
    }

    fn phases(
        &self,
        timing: &Timing,
        duration: f64,
        call: &GroundAction,
        world: &World,
    ) -> Option<Vec<Phase>> {
        let (task, binding) = (self.task, Binding::of(&call.args));
        let mut during = world.clone();
        for (variable, value) in
            task.changes(&timing.start.effects, world, &mut binding.clone()).ok()?
        {
            task.assign(&mut during, variable, value);
        }
        task.derive(&mut during);
        let [mut start, mut over_all, mut end] =
            [world, &during, &during].map(|world| Accesses::new(task, world, binding.clone()));
        start.snap(&timing.start);
        over_all.expr(&timing.invariant);
        end.snap(&timing.end);
        for deferred in &timing.deferred {
            start.each(&deferred.params, &mut |start| start.expr(&deferred.at_start));
            over_all.each(&deferred.params, &mut |over_all| over_all.expr(&deferred.over_all));
            // Whether or not they happen, which can only delay a step.
            end.effects(&[Effect::ForAll(deferred.params.clone(), deferred.effects.clone())]);
        }
        Some(vec![
            (start.found, 0.0, 0.0),
            (over_all.found, 0.0, duration),
            (end.found, duration, duration),
        ])
    }

    /// A derived predicate counts as one number, which every change to what it reads increases.
    fn add_derived(&self, accesses: &mut Vec<(Variable, Access)>) {
        for (variable, access) in accesses.clone() {
            if self.task.symbols[variable.symbol].role == Role::Derived {
                accesses.push((Variable::new(variable.symbol, &[]), Access::Read));
            } else if access != Access::Read {
                let derived = self.dependants[variable.symbol].iter();
                accesses.extend(derived.map(|&it| (Variable::new(it, &[]), Access::Increase)));
            }
        }
    }
}

/// The atoms that a step adds or deletes, each with the bits of the time at which it does.
fn writes(phases: &[Phase], start: f64) -> impl Iterator<Item = (Variable, u64)> {
    phases.iter().flat_map(move |(accesses, from, _)| {
        let time = on_the_clock(start + from).to_bits();
        let atoms = accesses.iter().filter(|it| matches!(it.1, Access::Add | Access::Delete));
        atoms.map(move |(variable, _)| (variable.clone(), time))
    })
}

fn dependants(task: &Task) -> Vec<Vec<SymbolId>> {
    let mut dependants = vec![Vec::new(); task.symbols.len()];
    let is_derived = |&symbol: &SymbolId| task.symbols[symbol].role == Role::Derived;
    for derived in SymbolId::all(task.symbols.len()).filter(is_derived) {
        task.basis_of(derived).into_iter().for_each(|symbol| dependants[symbol].push(derived));
    }
    dependants
}
