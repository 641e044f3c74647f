//! Durative actions as written (Fox and Long, 2003).

use super::{ActionId, Comparison, Effect, Expr, ExprKind, NodeProperty, Param, Task};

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

    /// Whether the duration is a choice between bounds.
    pub fn is_flexible(&self) -> bool {
        self.start.bounds.iter().chain(&self.end.bounds).all(|it| it.0 != Comparison::Equal)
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

impl Task {
    /// Whether its plans have times.
    pub fn is_durative(&self) -> bool {
        self.has_durative_actions() || self.has_timed_literals()
    }

    pub fn has_durative_actions(&self) -> bool {
        self.actions.iter().any(|action| action.timing.is_some())
    }

    /// What a what-if may change: an action's cost or, in a task with time, a fixed duration that
    /// nothing else depends on.
    pub fn price(&self, action: ActionId) -> Option<&Expr> {
        match &self.actions[action].timing {
            Some(it) => (!it.is_flexible() && !it.reads_duration()).then_some(&it.duration),
            None => (!self.is_durative()).then_some(&self.actions[action].cost),
        }
    }

    pub fn reprice(&mut self, id: ActionId, price: Expr) {
        let (objective, action) = (self.objective(), &mut self.actions[id]);
        let Some(timing) = &mut action.timing else { return action.cost = price };
        (timing.start.bounds, timing.end.bounds) =
            (vec![(Comparison::Equal, price.clone())], Vec::new());
        timing.duration = price.clone();
        action.cost = objective.cost_of(action, &price);
    }
}
