//! What an action adds to a linear metric, as an expression over the state before it.

use rustc_hash::FxHashMap;

use crate::model::{
    Action, Aggregate, Args, Assignment, Binary, Change, Comparison, Effect, Expr, ExprKind,
    SymbolId, exact,
};
use crate::source::Span;

/// For each function, the arguments at which the metric reads it, and the weight it has there.
pub type MetricWeights = FxHashMap<SymbolId, Vec<(Args, f64)>>;

/// So far, the action's cost is the time that it takes, which the metric weighs by `per_time`.
pub fn cost_of(action: &Action, per_time: f64, weights: &MetricWeights) -> Expr {
    let mut terms = terms(&action.effects, weights);
    let number = |value: f64| Expr::new(ExprKind::Number(value + 0.0), &action.span);
    match (&action.cost.kind, per_time) {
        (_, 0.0) | (ExprKind::Number(0.0), _) => {
            terms.extend(terms.is_empty().then(|| number(0.0)))
        }
        (ExprKind::Number(time), _) => terms.push(number(exact::multiply(*time, per_time))),
        (_, 1.0) => terms.push(action.cost.clone()),
        _ => {
            let factors = vec![number(per_time), action.cost.clone()];
            terms.push(fold(Binary::Multiply, factors, &action.cost.span));
        }
    }
    sum(terms).unwrap_or_else(|| action.cost.clone())
}

fn sum(mut terms: Vec<Expr>) -> Option<Expr> {
    let span = terms.first()?.span.clone();
    if terms.len() == 1 { terms.pop() } else { Some(fold(Binary::Add, terms, &span)) }
}

fn terms(effects: &[Effect], weights: &MetricWeights) -> Vec<Expr> {
    let term = |effect: &Effect| match effect {
        Effect::Assign(assignment) => {
            let weights = weights.get(&assignment.symbol)?.iter();
            sum(weights.map(|(args, weight)| weighted(assignment, args, *weight)).collect())
        }
        Effect::When(condition, inner) => {
            Some(only_if(condition.clone(), sum(terms(inner, weights))?))
        }
        Effect::ForAll(params, inner) => {
            let body = Box::new(sum(terms(inner, weights))?);
            let (span, params) = (body.span.clone(), params.clone());
            let kind = ExprKind::Over { aggregate: Aggregate::Sum, params, filter: None, body };
            Some(Expr { kind, span })
        }
    };
    effects.iter().filter_map(term).collect()
}

/// The weighted change, counted only when the assignment's arguments are those that the metric reads.
fn weighted(assignment: &Assignment, objects: &Args, weight: f64) -> Expr {
    let Assignment { symbol, args, change, value, span } = assignment;
    let at = |kind| Expr::new(kind, span);
    let (amount, weight) = match change {
        Change::Increase => (value.clone(), weight),
        Change::Decrease => (value.clone(), -weight),
        Change::Set => {
            let old = at(ExprKind::Read(*symbol, args.clone()));
            (fold(Binary::Subtract, vec![value.clone(), old], span), weight)
        }
    };
    let term = match weight {
        1.0 => amount,
        -1.0 if let ExprKind::Number(value) = amount.kind => at(ExprKind::Number(0.0 - value)),
        _ => fold(Binary::Multiply, vec![at(ExprKind::Number(weight)), amount], span),
    };
    let matches = args.iter().zip(objects).map(|(arg, &object)| {
        let sides = Box::new([arg.clone(), at(ExprKind::Object(object))]);
        at(ExprKind::Compare(Comparison::Equal, sides))
    });
    if args.is_empty() { term } else { only_if(at(ExprKind::And(matches.collect())), term) }
}

fn only_if(condition: Expr, term: Expr) -> Expr {
    let span = term.span.clone();
    let nothing = Expr::new(ExprKind::Number(0.0), &span);
    Expr { kind: ExprKind::If(Box::new([condition, term, nothing])), span }
}

fn fold(op: Binary, parts: Vec<Expr>, span: &Span) -> Expr {
    Expr::new(ExprKind::Fold(op, parts), span)
}
