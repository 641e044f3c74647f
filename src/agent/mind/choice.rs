//! How much each goal matters now, and whether the plan still makes sense.

use ordered_float::OrderedFloat;

use super::{Body, Mind, Script};
use crate::model::{AgentGoal, Binding, Refusal, Task, Values, exact};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    pub satisfaction: f64,
    pub insistence: f64,
    pub is_met: bool,
}

/// From 0 to 1, where undefined counts as 0.
pub(super) fn satisfaction(task: &Task, desire: &AgentGoal, values: &impl Values) -> f64 {
    let value = exact::approximate(task.value(&desire.satisfaction, values));
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

impl Mind {
    pub(super) fn appraise(&mut self, script: &Script) {
        let appraise = |desire| Appraisal {
            satisfaction: satisfaction(&script.task, desire, &self.belief),
            insistence: exact::approximate(script.task.value(&desire.insistence, &self.belief))
                .max(0.0),
            is_met: self.believes(&desire.is_met),
        };
        self.appraisals = script.behaviour().desires.iter().map(appraise).collect();
    }

    /// The goals that are not met: the most insistent first, and then as written.
    pub fn agenda(&self) -> Vec<usize> {
        let mut goals: Vec<_> =
            (0..self.appraisals.len()).filter(|&goal| !self.appraisals[goal].is_met).collect();
        goals.sort_by_key(|&goal| OrderedFloat(-self.appraisals[goal].insistence));
        goals
    }

    pub(super) fn review_plan(&mut self, script: &Script, body: &mut impl Body) {
        let emergency = self.new_emergency(script);
        let is_interrupted = std::mem::take(&mut self.is_interrupted);
        let Some(intention) = &self.intention else { return };
        let task = &script.task;
        let (reason, why) = if is_interrupted {
            ("interrupted".into(), "it was interrupted".into())
        } else if let Some(name) = emergency {
            (format!("emergency_{name}"), format!("the emergency `{name}` arose"))
        } else if let Some(name) = self.mode_name().filter(|_| self.mode != self.last_mode) {
            ("mode_change".into(), format!("the mode is now {name}"))
        } else if self.appraisals[intention.goal].is_met {
            ("goal_satisfied".into(), "the goal was met early".into())
        } else if let Err(refusal) = task.preview(&self.belief, intention.call()) {
            let (call, binding) =
                (task.show_call(intention.call()), Binding::of(&intention.call().args));
            let why = match refusal {
                Refusal::Unmet(condition) => {
                    format!("{call} needs {}", task.show_expr(condition, &binding))
                }
                _ => format!("{call} is undefined here"),
            };
            ("precondition_failed".into(), why)
        } else {
            return;
        };
        self.invalidate(script, body, reason, why);
    }

    /// An emergency counts only as it begins, or it would also drop the plan that answers it.
    fn new_emergency<'a>(&mut self, script: &'a Script) -> Option<&'a str> {
        let mut first = None;
        for (index, emergency) in script.behaviour().emergencies.iter().enumerate() {
            let holds = self.believes(&emergency.condition);
            if !std::mem::replace(&mut self.alarms[index], holds) && holds {
                first.get_or_insert(&emergency.name[..]);
            }
        }
        first
    }
}
