//! The problem's metric, and what an action adds to it, as an expression over the state before.

use rustc_hash::FxHashMap;

use super::{
    Action, Aggregate, Args, Assignment, Binary, Change, Comparison, Effect, Expr, ExprKind,
    NodeProperty, SymbolId, Task, Values, World, exact,
};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Metric {
    pub is_maximised: bool,
    pub expr: Expr,
    /// What is minimised, as a weighted sum. `None` if the metric is not linear.
    pub linear: Option<LinearMetric>,
}

#[derive(Clone, Debug)]
pub struct LinearMetric {
    pub per_time: f64,
    pub weights: MetricWeights,
}

/// For each function, the arguments at which the metric reads it, and the weight it has there.
pub type MetricWeights = FxHashMap<SymbolId, Vec<(Args, f64)>>;

impl Metric {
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

    /// What a search minimises: the metric or, without one that it can use, the time.
    pub fn objective(&self) -> LinearMetric {
        let written = self.metric.as_ref().and_then(|metric| metric.linear.clone());
        written.unwrap_or(LinearMetric { per_time: 1.0, weights: MetricWeights::default() })
    }

    /// What a timed plan adds to the objective, given its last state.
    pub fn timed_cost(&self, end: &World, makespan: f64) -> f64 {
        let Some(metric) = self.metric.as_ref().filter(|it| it.linear.is_some()) else {
            return makespan;
        };
        let [old, new] =
            [metric.value(self, &self.start(), 0.0), metric.value(self, end, makespan)];
        if metric.is_maximised { exact::subtract(old, new) } else { exact::subtract(new, old) }
    }
}

impl LinearMetric {
    /// Whether it is the makespan and nothing else.
    pub fn is_time(&self) -> bool {
        self.per_time == 1.0 && self.weights.is_empty()
    }

    /// What an action adds, if it takes `time`.
    pub fn cost_of(&self, action: &Action, time: &Expr) -> Expr {
        let mut terms = terms(&action.effects, &self.weights);
        let number = |value: f64| Expr::new(ExprKind::Number(value + 0.0), &action.span);
        match (&time.kind, self.per_time) {
            (_, 0.0) | (ExprKind::Number(0.0), _) => {
                terms.extend(terms.is_empty().then(|| number(0.0)))
            }
            (ExprKind::Number(time), weight) => terms.push(number(exact::multiply(*time, weight))),
            (_, 1.0) => terms.push(time.clone()),
            (_, weight) => {
                terms.push(fold(Binary::Multiply, vec![number(weight), time.clone()], &time.span))
            }
        }
        sum(terms).unwrap_or_else(|| time.clone())
    }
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
