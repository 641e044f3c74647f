//! Puts a failed precondition, or an undefined cost or effect, into words.

use super::undefined::operands;
use super::{BoundCondition, StateSet};
use crate::explain::{Phrase, Tone};
use crate::model::{Binding, Expr, ExprKind, Refusal, Task, World};
use crate::source::Span;

/// Ends a sentence about a call with why it is refused in a state, and says where that is written.
pub fn show_refusal<'a>(
    task: &Task,
    world: &World,
    binding: &Binding,
    refusal: Refusal<'a>,
) -> (String, &'a Span) {
    let values = |expr: &Expr| {
        let values = BoundCondition::new(expr, binding).show_values(task, world);
        values.map(|values| format!(", where {values}")).unwrap_or_default()
    };
    match refusal {
        Refusal::Unmet(condition) => {
            let (whole, details) = show_unmet(task, world, condition, binding);
            (format!("needs {whole}{details}"), &condition.span)
        }
        Refusal::UndefinedCost(it) => (format!("has an undefined cost{}", values(it)), &it.span),
        Refusal::UndefinedEffect(effect) => {
            let operands = Expr::new(ExprKind::And(operands(effect)), &effect.span);
            (format!("has an undefined effect{}", values(&operands)), &effect.span)
        }
        Refusal::Conflict(effect) => {
            let name = &task.symbols[effect.symbol].name;
            (format!("assigns `{name}` beside another effect on it"), &effect.span)
        }
    }
}

/// A condition that fails, and a clause with the part and the values that make it fail.
pub fn show_unmet(
    task: &Task,
    world: &World,
    condition: &Expr,
    binding: &Binding,
) -> (String, String) {
    let need = BoundCondition::new(condition, binding);
    let (whole, culprit) = (need.show(task), StateSet::single(task, world).culprit(need));
    let part = culprit.show(task);
    let details = match culprit.show_values(task, world) {
        Some(values) if part == whole => format!(", but {values}"),
        Some(values) => format!(", which fails for want of {part}: {values}"),
        None if part == whole => String::new(),
        None => format!(", which fails for want of {part}"),
    };
    (whole, details)
}

/// For a row of a pane: `needs health ≥ 50, but it is 35`.
pub(super) fn show_unmet_briefly(task: &Task, world: &World, need: &BoundCondition<'_>) -> Phrase {
    let needs = Tone::Faint.of("needs ") + task.show_expr(need.expr, &need.binding);
    let ExprKind::Compare(_, sides) = &need.expr.kind else { return needs };
    let bare_sides = sides.iter().filter(|side| matches!(side.kind, ExprKind::Read(..))).count();
    let values: Vec<_> = need.values(task, world).into_iter().map(|(_, value)| value).collect();
    let (opening, values) = match (values.len(), need.show_values(task, world)) {
        (_, None) => return needs,
        (1, _) if bare_sides == 1 => (", but it is ", values.concat()),
        (2, _) if bare_sides == 2 => (", but they are ", values.join(" and ")),
        (_, Some(named)) => (", but ", named),
    };
    needs + Tone::Faint.of(opening) + Tone::Bad.of(values)
}
