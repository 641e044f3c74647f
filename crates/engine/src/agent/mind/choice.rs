//! How much each goal matters now, and whether the plan still makes sense.

use ordered_float::OrderedFloat;

use super::{ActivePlan, Body, CompiledAgent, Mind};
use crate::agent::event::{Event, thousandths};
use crate::model::{AgentGoal, Task, Values, exact};
use crate::sort::StableSort;

/// A goal that insists this many times as much as the plan's is reported as waiting.
const FAR_MORE: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GoalScore {
    pub satisfaction: f64,
    pub insistence: f64,
    pub is_met: bool,
    /// Whether its `when` holds.
    pub is_available: bool,
}

impl GoalScore {
    pub fn is_wanted(&self) -> bool {
        self.is_available && !self.is_met
    }
}

/// From 0 to 1, where undefined counts as 0.
pub(super) fn satisfaction(task: &Task, agent_goal: &AgentGoal, values: &impl Values) -> f64 {
    let value = exact::approximate(task.value(&agent_goal.satisfaction, values));
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

impl Mind {
    pub(super) fn score_goals(&mut self, compiled: &CompiledAgent) {
        let task = &compiled.task;
        let score = |goal| GoalScore {
            satisfaction: satisfaction(task, goal, &self.belief),
            insistence: exact::approximate(task.value(&goal.insistence, &self.belief)).max(0.0),
            is_met: self.believes(&goal.is_met),
            is_available: goal.when.as_ref().is_none_or(|test| self.believes(test)),
        };
        self.goal_scores = task.behaviour.goals.iter().map(score).collect();
    }

    /// The goals that are available and not met: the most insistent first, and then as written.
    pub fn agenda(&self) -> Vec<usize> {
        let mut goals: Vec<_> = (0..self.goal_scores.len())
            .filter(|&goal| self.goal_scores[goal].is_wanted())
            .collect();
        goals.stable_sort_by_key(|&goal| OrderedFloat(-self.goal_scores[goal].insistence));
        goals
    }

    /// The agenda or, with a plan in hand, those of its goals that may interrupt that plan.
    pub fn goals_to_plan(&self) -> Vec<usize> {
        let mut agenda = self.agenda();
        if let Some(plan) = &self.active_plan {
            let insistence = |goal: usize| self.goal_scores[goal].insistence;
            let goals = &self.compiled.behaviour().goals;
            agenda
                .retain(|&goal| goals[goal].interrupts && insistence(goal) > insistence(plan.goal));
        }
        agenda
    }

    pub(super) fn review_plan(&mut self, compiled: &CompiledAgent, body: &mut impl Body) {
        let emergency = self.new_emergency(compiled);
        let is_interrupted = std::mem::take(&mut self.is_interrupted);
        if is_interrupted || emergency.is_some() || self.mode != self.last_mode {
            self.paused.0 = None;
        }
        let Some(plan) = &mut self.active_plan else { return };
        let (goal, obstacle) = (plan.goal, plan.obstacle(&compiled.task, &self.belief));
        let (reason, why) = if is_interrupted {
            ("interrupted".into(), "it was interrupted".into())
        } else if let Some(name) = emergency {
            (format!("emergency_{name}"), format!("the emergency `{name}` arose"))
        } else if let Some(name) = self.mode_name().filter(|_| self.mode != self.last_mode) {
            ("mode_change".into(), format!("the mode is now {name}"))
        } else if self.goal_scores[goal].is_met {
            ("goal_satisfied".into(), "the goal was met early".into())
        } else if !self.goal_scores[goal].is_available {
            ("goal_unavailable".into(), "its `when` no longer holds".into())
        } else if let Some(why) = obstacle {
            ("precondition_failed".into(), why)
        } else {
            return;
        };
        self.invalidate(body, reason, why);
    }

    /// Whether a goal insists far more than the plan's, and would have its turn if it could interrupt.
    pub fn is_kept_waiting(&self, goal: usize) -> bool {
        let (Some(plan), Some(score)) = (&self.active_plan, self.goal_scores.get(goal)) else {
            return false;
        };
        score.is_wanted()
            && score.insistence > 0.0
            && score.insistence >= FAR_MORE * self.goal_scores[plan.goal].insistence
            && self.failures[goal].is_none()
            && !self.compiled.behaviour().goals[goal].interrupts
    }

    pub(super) fn report_waiting_goals(&mut self, compiled: &CompiledAgent) {
        let goals = &compiled.behaviour().goals;
        for goal in 0..goals.len() {
            let is_waiting = self.is_kept_waiting(goal);
            let is_news =
                |plan: &&mut ActivePlan| is_waiting && !plan.keeps_waiting.contains(&goal);
            let Some(plan) = self.active_plan.as_mut().filter(is_news) else { continue };
            plan.keeps_waiting.push(goal);
            self.events.push(Event::Waiting {
                goal: goals[goal].name.clone(),
                insistence: thousandths(self.goal_scores[goal].insistence),
                behind: goals[plan.goal].name.clone(),
            });
        }
    }

    /// An emergency counts only as it begins, or it would also drop the plan that answers it.
    fn new_emergency<'a>(&mut self, compiled: &'a CompiledAgent) -> Option<&'a str> {
        let mut first = None;
        for (index, emergency) in compiled.behaviour().emergencies.iter().enumerate() {
            let holds = self.believes(&emergency.condition);
            if !std::mem::replace(&mut self.active_emergencies[index], holds) && holds {
                first.get_or_insert(&emergency.name[..]);
            }
        }
        first
    }
}
