//! A plan with times.

mod earliest;

pub use earliest::{Event, Sequence, Unplaced};

use super::{Binding, GroundAction, Task};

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
    /// A plan that runs one action at a time. It ends early at a step that does not apply.
    pub fn sequence(&self, plan: &[GroundAction]) -> Sequence {
        let (mut world, mut sequence) = (self.start(), Sequence::default());
        for call in plan {
            let timing = self.actions[call.action].timing.as_ref();
            let duration =
                timing.map(|it| self.eval(&it.duration, &world, &mut Binding::of(&call.args)));
            if self.apply(&mut world, call).is_err() {
                break;
            }
            let step = sequence.start(call.clone(), duration.map(|it| [it; 2]));
            duration.inspect(|_| sequence.end(step));
        }
        sequence
    }

    /// The schedule of such a plan, if the task has times and the plan can keep to them.
    pub fn schedule(&self, plan: &[GroundAction]) -> Option<Schedule> {
        self.is_durative().then(|| self.sequence(plan).schedule(self))?
    }

    /// The metric at the end of a plan. As in VAL, a plan without durations takes 1 for each step.
    pub fn metric_after(&self, plan: &[GroundAction], makespan: Option<f64>) -> Option<f64> {
        let (metric, mut world) = (self.metric.as_ref()?, self.start());
        plan.iter().try_for_each(|call| self.apply(&mut world, call).ok().map(drop))?;
        let time = makespan.unwrap_or(plan.len() as f64);
        Some(metric.value(self, &world, time)).filter(|value| value.is_finite())
    }
}
