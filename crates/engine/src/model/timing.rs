//! Durative actions as written (Fox and Long, 2003), and the problem's metric.
//!
//! The search never reads a [`Timing`]: it takes the action's own precondition and effects, which
//! run it from start to end as one step. Scheduling and validation read it.

use super::{Comparison, Effect, Expr, ExprKind, NodeProperty, Param, Task, Values};

#[derive(Clone, Debug)]
pub struct Timing {
    /// The duration that the search gives it, over the state in which it starts.
    pub duration: Expr,
    pub start: Snap,
    /// Holds between the start and the end, both excluded.
    pub invariant: Expr,
    pub end: Snap,
    pub deferred: Vec<DeferredEffect>,
}

/// One end of a durative action, which happens in an instant: a snap action (Long and Fox, 2003).
#[derive(Clone, Debug)]
pub struct Snap {
    /// Each says that `?duration` passes a test against a number.
    pub bounds: Vec<(Comparison, Expr)>,
    pub condition: Expr,
    pub effects: Vec<Effect>,
}

/// Effects at the end that depend on what held earlier, for each binding of some parameters.
#[derive(Clone, Debug)]
pub struct DeferredEffect {
    pub params: Vec<Param>,
    pub at_start: Expr,
    pub over_all: Expr,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct Metric {
    pub is_maximised: bool,
    pub expr: Expr,
}

impl Timing {
    /// Visits its conditions and effects, but not the bounds on its duration.
    fn rewrite(&mut self, change: &mut dyn FnMut(&mut Expr) -> bool) {
        let Self { start, invariant, end, deferred, .. } = self;
        let mut conditions = vec![&mut start.condition, invariant, &mut end.condition];
        let mut effects = Vec::from_iter(start.effects.iter_mut().chain(&mut end.effects));
        for DeferredEffect { at_start, over_all, effects: inner, .. } in deferred {
            conditions.extend([at_start, over_all]);
            effects.extend(inner);
        }
        conditions.into_iter().for_each(|condition| condition.rewrite(change));
        effects.into_iter().for_each(|effect| effect.rewrite(change));
    }

    /// Whether a condition or an effect depends on how long it takes.
    pub fn reads_duration(&self) -> bool {
        let mut is_read = false;
        self.clone().rewrite(&mut |part| {
            is_read |= part.is_duration();
            true
        });
        is_read
    }

    /// This timing, with `duration` written in place of `?duration`.
    pub fn lasting(&self, duration: &Expr) -> Self {
        let mut timing = Self { duration: duration.clone(), ..self.clone() };
        timing.rewrite(&mut |part| part.fill_in_duration(duration));
        timing
    }
}

impl Expr {
    pub fn is_duration(&self) -> bool {
        matches!(self.kind, ExprKind::NodeProperty(NodeProperty::Duration))
    }

    /// For [`Expr::rewrite`]: replaces this if it is `?duration`.
    pub fn fill_in_duration(&mut self, duration: &Expr) -> bool {
        let is_duration = self.is_duration();
        if is_duration {
            self.kind = duration.kind.clone();
        }
        !is_duration
    }
}

impl Metric {
    pub fn reads_time(&self) -> bool {
        let mut is_read = false;
        self.expr.visit(&mut |part| {
            is_read |= matches!(part.kind, ExprKind::NodeProperty(NodeProperty::TotalTime));
        });
        is_read
    }

    /// Its value in the state that a plan ends in.
    pub fn value(&self, task: &Task, values: &impl Values, total_time: f64) -> f64 {
        let mut expr = self.expr.clone();
        expr.rewrite(&mut |part| {
            if let ExprKind::NodeProperty(NodeProperty::TotalTime) = part.kind {
                part.kind = ExprKind::Number(total_time);
            }
            true
        });
        task.value(&expr, values)
    }
}

impl Task {
    /// Under `maximize`, a negative cost is a reward, and no mistake.
    pub fn allows_rewards(&self) -> bool {
        self.metric.as_ref().is_some_and(|metric| metric.is_maximised) && !self.metric_ignored
    }

    pub fn is_durative(&self) -> bool {
        self.actions.iter().any(|action| action.timing.is_some())
    }
}
