//! A durative task, ground as starts and ends.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::concurrency::Concurrency;
use super::zone::MOST_TIME;
use crate::ground::{
    Cond, FactId, Grounding, Num, OperatorId, Read, Relevant, Starts, VariableSlot,
};
use crate::limits::{self, Halt};
use crate::model::{
    Binding, Comparison, Footprint, Footprints, GroundAction, Half, SplitTask, Task, Touch,
    Variable, id_type,
};
use crate::source::text::number;
use crate::source::{Error, Span};

id_type!(ActivityId);

pub struct TimedTask {
    /// The task as written, with each action as one step.
    pub whole: Arc<Grounding>,
    pub ground: Arc<Grounding>,
    pub activities: Vec<Activity>,
    /// For each operator, its activity, and whether it is the end of that.
    pub halves: Vec<(ActivityId, bool)>,
    /// The activities that are timed literals, the earliest first.
    pub literals: Vec<ActivityId>,
    /// What the footprints' numbers stand for.
    pub variables: Vec<Variable>,
    /// What a unit of time costs.
    pub per_time: f64,
    pub concurrency: Concurrency,
}

/// A ground action of the task as written. Timed literals are one too, which has only an end.
pub struct Activity {
    pub call: GroundAction,
    pub footprint: Footprint,
    /// Its starts, and its ends. There are several only where a cost has cases.
    pub operators: [Vec<OperatorId>; 2],
    pub fixed_time: Option<f64>,
    /// `None` for an instant.
    pub run: Option<Running>,
}

pub struct Running {
    pub fact: FactId,
    pub invariant: Cond,
    /// Over the state in which it starts.
    pub duration: Num,
    /// If it may last longer and that changes nothing else, the most that it may, by each bound.
    pub longest: Option<Vec<Num>>,
    /// Whether a plan could gain by a duration that the search does not try.
    pub has_untried_durations: bool,
}

impl TimedTask {
    /// `None` if the task cannot be split.
    pub fn new(whole: &Arc<Grounding>) -> Result<Option<Self>, Halt> {
        let written = &*whole.task;
        let Some(SplitTask { task, halves: kinds }) = written.split() else { return Ok(None) };
        let ground = Arc::new(Grounding::new(Arc::new(task), Starts::Given)?);
        let mut numbering = Footprints::new(written);
        let mut activities = IndexMap::<GroundAction, Activity, FxBuildHasher>::default();
        let blank = |call: &GroundAction, footprint, fixed_time, run| Activity {
            call: call.clone(),
            footprint,
            operators: Default::default(),
            fixed_time,
            run,
        };
        for (call, time) in written.fixed_steps() {
            check_length(time, &written.actions[call.action].span)?;
            let footprint = Footprint { end: numbering.of(&call).start, ..Footprint::default() };
            activities.insert(call.clone(), blank(&call, footprint, Some(time), None));
        }
        let literals = Vec::from_iter(ActivityId::all(activities.len()));
        let mut halves = Vec::with_capacity(ground.operators.len());
        for (id, operator) in OperatorId::all(ground.operators.len()).zip(&ground.operators) {
            limits::spend(16)?;
            let (call, is_end) = match kinds[operator.call.action] {
                Half::End(action) => (GroundAction { action, ..operator.call.clone() }, true),
                _ => (
                    operator.call.clone(),
                    written.actions[operator.call.action].fixed_time.is_some(),
                ),
            };
            if !activities.contains_key(&call) {
                let run = Running::of(written, &ground, &call, &kinds[call.action])?;
                activities.insert(call.clone(), blank(&call, numbering.of(&call), None, run));
            }
            let (at, _, activity) = activities.get_full_mut(&call).expect("it has just been added");
            activity.operators[usize::from(is_end)].push(id);
            halves.push((ActivityId::new(at), is_end));
        }
        let activities = Vec::from_iter(activities.into_values());
        let mut task = Self {
            per_time: written.objective().per_time,
            variables: numbering.variables(),
            whole: whole.clone(),
            concurrency: Concurrency::default(),
            ground,
            activities,
            halves,
            literals,
        };
        task.concurrency = Concurrency::of(&task, &numbering)?;
        Ok(Some(task))
    }

    pub fn activity_of(&self, operator: OperatorId) -> &Activity {
        &self.activities[self.halves[operator].0]
    }

    pub fn touches(&self, operator: OperatorId) -> &[Touch] {
        self.activity_of(operator).footprint.at(self.halves[operator].1)
    }

    pub fn name(&self, activity: ActivityId) -> String {
        self.whole.task.show_call(&self.activities[activity].call)
    }

    /// The least time that an operator commits a plan to.
    pub fn least_duration(&self, operator: OperatorId) -> f64 {
        let run = self.activity_of(operator).run.as_ref().filter(|_| !self.halves[operator].1);
        run.map_or(0.0, |it| self.ground.least_before(operator, &it.duration).max(0.0))
    }

    /// What some goals depend on, with both halves of each such action and all that it needs
    /// while it runs, and the timed literals.
    pub fn relevant(&self, goals: &[Cond], mut also: Vec<Read>, prunes: bool) -> Relevant {
        let ground = &self.ground;
        if !prunes {
            return Relevant::everything(ground);
        }
        for &operator in self.literals.iter().flat_map(|&id| &self.activities[id].operators[1]) {
            ground.operators[operator].precondition.visit_reads(&mut |read| also.push(read));
        }
        let mut is_kept = vec![false; self.activities.len()];
        loop {
            let (kept, known) = (Relevant::to(ground, goals, &also), also.len());
            for &(id, _) in kept.operators.iter().map(|&it| &self.halves[it]) {
                if let Some(run) = &self.activities[id].run
                    && !std::mem::replace(&mut is_kept[id], true)
                {
                    also.push(Read::Fact(run.fact));
                    run.invariant.visit_reads(&mut |read| also.push(read));
                    for bound in run.longest.iter().flatten().chain([&run.duration]) {
                        bound.visit_reads(&mut |read| also.push(read));
                    }
                }
            }
            if also.len() == known {
                return kept;
            }
        }
    }
}

impl Running {
    fn of(
        written: &Task,
        ground: &Grounding,
        call: &GroundAction,
        half: &Half,
    ) -> Result<Option<Self>, Error> {
        let (Half::Start { running, invariant }, Some(timing)) =
            (half, &written.actions[call.action].timing)
        else {
            return Ok(None);
        };
        let Some(VariableSlot::Fact(fact)) = ground.variables.slot(*running, &call.args) else {
            unreachable!("its start adds it")
        };
        let binding = Binding::of(&call.args);
        let bounds = |wanted| {
            let bounds = timing.start.bounds.iter().filter(move |it| it.0 == wanted);
            bounds.map(|it| ground.bound_number(&it.1, &binding)).collect::<Result<Vec<_>, _>>()
        };
        let is_free =
            timing.is_flexible() && timing.end.bounds.is_empty() && !timing.reads_duration();
        let has_floor =
            bounds(Comparison::AtLeast)?.iter().any(|it| ground.bounds.interval(it).low > 0.0);
        let is_fixed = timing.start.bounds.iter().any(|it| it.0 == Comparison::Equal);
        Ok(Some(Self {
            fact,
            invariant: ground.condition(invariant, &binding)?,
            duration: ground.bound_number(&timing.duration, &binding)?,
            longest: is_free.then(|| bounds(Comparison::AtMost)).transpose()?,
            has_untried_durations: !(is_fixed || is_free && has_floor),
        }))
    }
}

pub(super) fn check_length(time: f64, span: &Span) -> Result<(), Error> {
    if time <= MOST_TIME {
        return Ok(());
    }
    let message = format!("a time of {} is over the limit of {}", number(time), number(MOST_TIME));
    Err(span.error(message).with_help("count time in a larger unit").into())
}
