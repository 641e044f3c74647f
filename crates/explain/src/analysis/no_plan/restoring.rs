//! A task with extra actions that put back what its own actions change.

use crate::analysis::repairs::{Invariants, Setting};
use crate::model::{
    Action, Assignment, Change, Comparison, Effect, Expr, ExprKind, Sort, Symbol, SymbolId, Task,
    Variable,
};
use crate::source::Span;

/// So high that a search restores only what it cannot do without.
const COST: f64 = 1000.0;

/// One action for each setting follows the task's own. The settings are of one symbol, and atoms
/// all get one value. An atom is put back only after it was changed, and beside none of its rivals.
pub fn with_restoring(original: &Task, settings: &[Setting], invariants: &Invariants) -> Task {
    let (mut task, span) = (original.clone(), &original.goal.span);
    let (symbol, changed) = (settings[0].0.symbol, SymbolId::new(task.symbols.len()));
    let Symbol { sort, ref params, .. } = original.symbols[symbol];
    task.symbols.push(Symbol::new("changed", params.clone(), Sort::Truth, span));
    for action in task.actions.iter_mut().filter(|_| sort == Sort::Truth) {
        mark_changes(&mut action.effects, symbol, settings[0].1 == 1.0, changed);
    }
    for setting @ (variable, value) in settings {
        let mut conditions = vec![holding(original, setting, span).negated()];
        let mut effects = vec![assigning(variable, ExprKind::literal(sort, *value), span)];
        if sort == Sort::Truth {
            let mark = Variable::new(changed, &variable.args);
            let rivals = invariants.rivals(variable).filter(|_| *value == 1.0);
            conditions
                .extend(rivals.map(|it| reading(it, span).negated()).chain([reading(&mark, span)]));
            effects.push(assigning(&mark, ExprKind::Truth(false), span));
        }
        task.actions.push(Action {
            precondition: Expr::new(ExprKind::And(conditions), span),
            effects,
            cost: Expr::new(ExprKind::Number(COST), span),
            ..Action::new("restore", Vec::new(), span)
        });
    }
    task
}

/// Beside each effect that may take `holds` from an atom of `symbol`, adds that atom of `mark`.
fn mark_changes(effects: &mut Vec<Effect>, symbol: SymbolId, holds: bool, mark: SymbolId) {
    let mut marks = Vec::new();
    for effect in effects.iter_mut() {
        match effect {
            Effect::When(_, inner) | Effect::ForAll(_, inner) => {
                mark_changes(inner, symbol, holds, mark)
            }
            Effect::Assign(it) if matches!(it.value.kind, ExprKind::Truth(to) if to == holds) => {}
            Effect::Assign(it) if it.symbol == symbol => {
                let value = Expr::new(ExprKind::Truth(true), &it.span);
                let old = Expr::new(ExprKind::Read(symbol, it.args.clone()), &it.span);
                let marking = Effect::Assign(Assignment { symbol: mark, value, ..it.clone() });
                marks.push(Effect::When(if holds { old } else { old.negated() }, vec![marking]));
            }
            Effect::Assign(_) => {}
        }
    }
    effects.extend(marks);
}

/// The condition that a variable has a value.
pub fn holding(task: &Task, (variable, value): &Setting, span: &Span) -> Expr {
    match task.symbols[variable.symbol].sort {
        Sort::Truth if *value == 1.0 => reading(variable, span),
        Sort::Truth => reading(variable, span).negated(),
        sort => {
            let sides = [reading(variable, span), Expr::new(ExprKind::literal(sort, *value), span)];
            Expr::new(ExprKind::Compare(Comparison::Equal, sides.into()), span)
        }
    }
}

fn arguments(variable: &Variable, span: &Span) -> Vec<Expr> {
    variable.args.iter().map(|&it| Expr::new(ExprKind::Object(it), span)).collect()
}

fn reading(variable: &Variable, span: &Span) -> Expr {
    Expr::new(ExprKind::Read(variable.symbol, arguments(variable, span)), span)
}

fn assigning(variable: &Variable, value: ExprKind, span: &Span) -> Effect {
    let (symbol, args, value) =
        (variable.symbol, arguments(variable, span), Expr::new(value, span));
    Effect::Assign(Assignment { symbol, args, change: Change::Set, value, span: span.clone() })
}
