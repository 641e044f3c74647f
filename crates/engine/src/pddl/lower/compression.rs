//! Makes one step of a durative action, run from start to end with nothing in between: its
//! compression (Coles and others, 2009).
//!
//! The step is exact. What is read after the start is regressed through the start's effects, and
//! an effect of the end overrides one of the start.

use super::Lowering;
use super::duration::durations_to_try;
use super::regression::{Regression, Write, compare, join, not};
use crate::model::{Action, Change, Comparison, Effect, Expr, ExprKind, Role, Sort, Task, Timing};

impl Lowering<'_> {
    pub(super) fn as_single_steps(&mut self, blank: Action, timing: Timing) -> Vec<Action> {
        let start = Regression::new(&self.task, &blank.params, &timing);
        // A bound that holds at the end is worked out from the start, unless that is circular.
        let later = timing.end.bounds.iter().map(|(test, bound)| {
            let (regressed, mut is_circular) = (start.before(bound), false);
            regressed.visit(&mut |part| is_circular |= part.is_duration());
            (*test, if is_circular { bound.clone() } else { regressed })
        });
        let bounds = Vec::from_iter(timing.start.bounds.iter().cloned().chain(later));
        let durations = durations_to_try(&bounds, timing.reads_duration(), &blank.span);
        let steps = durations.into_iter().map(|duration| {
            let timing = Timing { duration, ..timing.clone() };
            compress(&self.task, &blank, timing)
        });
        let steps = Vec::from_iter(steps);
        self.check_later_conditions(&blank, &timing);
        steps
    }

    fn check_later_conditions(&mut self, action: &Action, timing: &Timing) {
        let (task, name) = (&self.task, &action.name);
        let start = Regression::new(task, &action.params, timing);
        for (time, condition) in
            [("over all", &timing.invariant), ("at end", &timing.end.condition)]
        {
            for part in condition.conjuncts() {
                let is_false = |expr: &Expr| matches!(expr.kind, ExprKind::Truth(false));
                if !is_false(part) && is_false(&start.before(part)) {
                    let message = format!("`{name}` needs this `{time}`, but undoes it `at start`");
                    let help = "need it `at start` instead, or undo it `at end`";
                    self.sink.add(part.span.warning(message).with_help(help));
                }
            }
        }
        let deferred = timing.deferred.iter();
        let deferred = deferred.map(|it| Effect::When(it.over_all.clone(), it.effects.clone()));
        let effects = timing.end.effects.iter().cloned().chain(deferred).collect();
        let later = Action { effects, ..action.clone() };
        let conditions = [&timing.invariant, &timing.end.condition];
        for expr in conditions.into_iter().chain(later.expressions()) {
            expr.visit(&mut |part| {
                if let ExprKind::Read(symbol, _) = part.kind
                    && task.symbols[symbol].role == Role::Derived
                    && task.basis_of(symbol).into_iter().any(|it| start.writes(it))
                    && self.sink.is_new_at(&part.span)
                {
                    let message = "derived predicates that an action's own start changes are not \
                                   supported `over all` or `at end`";
                    let help = "write out the condition that the rule stands for";
                    self.sink.add(part.span.error(message).with_help(help));
                }
            });
        }
    }
}

fn compress(task: &Task, blank: &Action, written: Timing) -> Action {
    let (duration, timing) = (&written.duration, &written.lasting(&written.duration));
    // The duration is worked out before the start, so it goes in only after the regression.
    let start = Regression::new(task, &blank.params, &written);
    let before = |expr: &Expr| {
        let mut regressed = start.before(expr);
        regressed.rewrite(&mut |part| part.fill_in_duration(duration));
        regressed
    };
    let mut conditions = vec![timing.start.condition.clone()];
    let number = |value| Expr::new(ExprKind::Number(value), &duration.span);
    if !matches!(duration.kind, ExprKind::Number(0.0..)) {
        conditions.push(compare(Comparison::AtLeast, duration.clone(), number(0.0)));
    }
    let bounds = timing.start.bounds.iter().cloned();
    let bounds = bounds.chain(timing.end.bounds.iter().map(|(test, it)| (*test, before(it))));
    let is_met =
        |bound: &Expr| timing.end.bounds.is_empty() && bound.span.bytes() == duration.span.bytes();
    let bounds = bounds.filter(|(_, bound)| !is_met(bound));
    conditions.extend(bounds.map(|(test, bound)| compare(test, duration.clone(), bound)));
    conditions.extend([before(&written.invariant), before(&written.end.condition)]);

    let mut last = Write::all(&written.end.effects);
    last.iter_mut().for_each(|write| write.change_exprs(&before));
    for deferred in &written.deferred {
        let mut at_start = deferred.at_start.clone();
        at_start.rewrite(&mut |part| part.fill_in_duration(duration));
        for mut write in Write::all(&deferred.effects) {
            write.change_exprs(&before);
            write.params.splice(..0, deferred.params.iter().cloned());
            write.guards.extend([at_start.clone(), before(&deferred.over_all)]);
            last.push(write);
        }
    }
    let first = Write::all(&timing.start.effects);
    let mut effects = merge(task, &start, first, last, &mut conditions);
    conditions.iter_mut().for_each(|it| it.rewrite(&mut |part| part.fill_in_duration(duration)));
    effects.iter_mut().for_each(|it| it.rewrite(&mut |part| part.fill_in_duration(duration)));

    let span = &timing.start.condition.span;
    let conditions = conditions.iter().flat_map(Expr::conjuncts).cloned().collect();
    let precondition = Expr::new(ExprKind::And(conditions), span);
    let (cost, timing) = (duration.clone(), Some(Box::new(written.clone())));
    Action { precondition, effects, cost, timing, ..blank.clone() }
}

/// Effects that happen at once, and do what `first` and then `last` would.
fn merge(
    task: &Task,
    start: &Regression<'_>,
    first: Vec<Write>,
    last: Vec<Write>,
    conditions: &mut Vec<Expr>,
) -> Vec<Effect> {
    let end = start.of_other_writes(&last);
    let is_set = |write: &Write| write.assignment.change == Change::Set;
    let is_number = |write: &Write| task.symbols[write.assignment.symbol].sort == Sort::Number;
    let mut merged = Vec::new();
    for mut write in first {
        let target = write.target();
        let overridden = match write.truth() {
            Some(truth) => end.hits(&target, &|it| it.truth() == Some(!truth)),
            None => end.hits(&target, &is_set),
        };
        match (&overridden.kind, write.truth()) {
            // Deletes apply before adds, so an add of the end overrides without help.
            (ExprKind::Truth(false), _) => {}
            (ExprKind::Truth(true), Some(_)) => continue,
            (_, Some(false)) => {}
            (_, Some(true)) => write.guards.push(not(overridden)),
            (_, None) => {
                conditions.push(start.soundness_of(&write));
                write.guards.push(not(overridden));
            }
        }
        if is_number(&write) && is_set(&write) {
            write.assignment.value = end.plus_increases(&target, write.assignment.value);
        }
        merged.push(write);
    }
    for mut write in last {
        if !is_set(&write) {
            // Beside an assignment of the end it stays, since that is a conflict.
            let target = write.target();
            let cases = vec![not(start.hits(&target, &is_set)), end.hits(&target, &is_set)];
            write.guards.push(join(false, cases, &target.span));
        }
        merged.push(write);
    }
    merged.into_iter().filter_map(Write::into_effect).collect()
}
