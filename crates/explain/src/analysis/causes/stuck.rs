//! The end of a chain: a condition that no action brings about.

use super::Cause;
use crate::explain::obstacle::{BoundCondition, StateSet};
use crate::model::{ExprKind, Role, Sort, Variable};
use crate::source::text::{Precision, plural};

const MOST_ALTERNATIVES: usize = 3;

/// Why a condition never comes true. For an `or`, that is why each of its alternatives does not.
pub fn why_stuck<'a>(
    states: &StateSet<'a>,
    need: &BoundCondition<'a>,
    can_move: bool,
) -> Vec<Cause> {
    // The sentence before has said all that there is to say.
    if need.show_if_undone(states.task).is_some() {
        return Vec::new();
    }
    let alternatives = states.alternatives(need);
    if alternatives.len() < 2 {
        return vec![stuck(states, need, can_move)];
    }
    let explain = |part: &BoundCondition<'a>| {
        let culprit = states.culprit(part.clone());
        stuck(states, &culprit, can_move && !states.is_fixed(culprit.expr))
    };
    let mut causes: Vec<_> = alternatives.iter().take(MOST_ALTERNATIVES).map(explain).collect();
    causes.dedup_by(|a, b| a.text == b.text);
    if let Some(more @ 1..) = alternatives.len().checked_sub(MOST_ALTERNATIVES) {
        let text = format!("and {} cannot hold either", plural(more, "other alternative"));
        causes.push(Cause::new(text, &need.expr.span));
    }
    causes
}

/// `can_move` says whether some effect works towards it.
fn stuck(states: &StateSet<'_>, need: &BoundCondition<'_>, can_move: bool) -> Cause {
    let (task, start) = (states.task, states.world);
    let variables = need.variables(task, start);
    let is_number = |variable: &&Variable| task.symbols[variable.symbol].sort == Sort::Number;
    let undefined = variables.iter().filter(is_number).find(|v| states.range(v).is_empty());
    let text = match (&need.expr.kind, undefined, need.show_values(task, start)) {
        (_, Some(variable), _) => {
            let name = task.show_variable(variable);
            format!("{name} has no starting value, and is never assigned one")
        }
        (ExprKind::Read(symbol, _), ..) if task.symbols[*symbol].role != Role::Derived => {
            let name = task.show_expr(need.expr, &need.binding);
            let change = match can_move {
                true => "no effect on it can make it",
                // A durative action may change it for as long as it runs.
                false if task.has_durative_actions() => "no action leaves it",
                false => "no action makes it",
            };
            format!("{name} is {} at the start, and {change} {}", !need.wanted, need.wanted)
        }
        (.., Some(values)) if !can_move => {
            format!("at the start {values}, and no action helps with {}", need.show(task))
        }
        (ExprKind::Over { params, .. }, ..)
            if let Some(empty) = params.iter().find(|it| task.types[it.ty].members.is_empty()) =>
        {
            format!("there is no object of the type {}", task.types[empty.ty].name)
        }
        _ => {
            let extent = |variable: &Variable| {
                let range = states.range(variable);
                let [low, high] = [range.low, range.high].map(|end| Precision::EXACT.show(end));
                format!(", as {} stays between {low} and {high}", task.show_variable(variable))
            };
            let extents = variables.iter().filter(is_number).take(2).map(extent);
            format!("{} never holds{}", need.show(task), extents.collect::<String>())
        }
    };
    Cause::new(text, &need.expr.span)
}
