//! The metric, as a weighted sum of fluents and of the plan's length.

use rustc_hash::FxHashSet;

use super::Lowering;
use crate::model::{
    Binary, Expr, ExprKind, LinearMetric, Metric, MetricWeights, NodeProperty, Role, Sort, Symbol,
    SymbolId, Unary, Values, Variable, exact,
};
use crate::pddl::outline::Section;
use crate::pddl::syntax::Sexpr;
use crate::source::Diagnostic;

impl<'a> Lowering<'a> {
    pub(super) fn metric(&mut self, section: Option<Section<'a>>) {
        let mut metered = Vec::new();
        let total_cost = self.functions.get("total-cost");
        let total_cost = total_cost.filter(|&&cost| self.task.symbols[cost].params.is_empty());
        metered.extend(total_cost.map(|&cost| Variable::new(cost, &[])));
        if section.is_none() {
            self.warn_of_unused_costs();
        }
        // While the metric is read, `total-time` is a function like any other.
        let time = SymbolId::new(self.task.symbols.len());
        let metric = section.and_then(|section| self.objective(section, time));
        if let Some((_, expr)) = &metric {
            expr.visit(&mut |part| match &part.kind {
                ExprKind::Read(symbol, args) if *symbol != time => {
                    metered.extend(self.variable(*symbol, args));
                }
                _ => {}
            });
        }
        let read = self.symbols_read();
        metered.retain(|variable| !read.contains(&variable.symbol));
        for variable in &metered {
            if self.task.initial.read(variable.symbol, &variable.args).is_none() {
                self.task.initial.insert(variable.clone(), 0.0);
            }
        }
        if let Some((direction, mut expr)) = metric {
            let linear = self.assign_action_costs(direction, &expr, time);
            expr.rewrite(&mut |part| {
                if matches!(part.kind, ExprKind::Read(symbol, _) if symbol == time) {
                    part.kind = ExprKind::NodeProperty(NodeProperty::TotalTime);
                }
                true
            });
            self.task.metric =
                Some(Metric { is_maximised: direction.is("maximize"), expr, linear });
        }
        // The cost of an `assign` reads the old value, which must then stay in the state.
        let read = self.symbols_read();
        for variable in metered.iter().filter(|variable| !read.contains(&variable.symbol)) {
            self.task.symbols[variable.symbol].role = Role::Tally;
        }
    }

    fn usual_cost(&self) -> &'static str {
        if self.task.is_durative() { "the makespan is minimised" } else { "every action costs 1" }
    }

    fn warn_of_unused_costs(&mut self) {
        let total_cost = self.functions.get("total-cost");
        let mut effects = self.task.actions.iter().flat_map(|action| action.assignments());
        if let Some(effect) = effects.find(|effect| total_cost == Some(&effect.symbol))
            && !self.task.is_domain_alone()
        {
            let warning = Diagnostic::warning(format!(
                "the problem has no `:metric`, so {}",
                self.usual_cost()
            ));
            let help = "to count this cost, add `(:metric minimize (total-cost))` to the problem";
            self.sink.add(warning.at(&effect.span).with_help(help));
        }
    }

    fn objective(&mut self, section: Section<'a>, time: SymbolId) -> Option<(&'a Sexpr, Expr)> {
        let help = "write it as in `(:metric minimize (total-cost))`";
        let [direction, form] = section.body else {
            let error = section.keyword.error("`:metric` takes a direction and one expression");
            return self.sink.fail(error.with_help(help));
        };
        if !direction.is_any(&["minimize", "maximize"]) {
            return self.sink.fail(direction.is_not("`minimize` or `maximize`").with_help(help));
        }
        if self.names_undeclared_cost(form) {
            return None;
        }
        // Some domains declare it, which changes nothing unless their actions also count it.
        let declared = self.functions.get("total-time").copied();
        let mut effects = self.task.actions.iter().flat_map(|action| action.assignments());
        if !effects.any(|effect| Some(effect.symbol) == declared) {
            self.functions.insert("total-time".into(), time);
        }
        self.task.symbols.push(Symbol::new("total-time", Vec::new(), Sort::Number, &form.span));
        let expr = self.number(form);
        self.task.symbols.pop();
        Some((direction, expr?))
    }

    fn names_undeclared_cost(&mut self, form: &Sexpr) -> bool {
        self.is_undeclared_cost(form)
            || form.items().is_some_and(|items| items.iter().any(|i| self.names_undeclared_cost(i)))
    }

    fn assign_action_costs(
        &mut self,
        direction: &Sexpr,
        metric: &Expr,
        time: SymbolId,
    ) -> Option<LinearMetric> {
        let assignments = self.task.actions.iter().flat_map(|action| action.assignments());
        let changing = assignments.map(|assignment| assignment.symbol).chain([time]).collect();
        let mut weights = MetricWeights::default();
        let sign = if direction.is("maximize") { -1.0 } else { 1.0 };
        if self.weigh(metric, sign, &changing, &mut weights).is_none() {
            self.task.metric_ignored = true;
            let message =
                format!("this metric is not linear, so it is ignored and {}", self.usual_cost());
            let help = "write a sum of fluents, each multiplied by a constant";
            return self.sink.fail(metric.span.warning(message).with_help(help));
        }
        let per_time = exact::sum(weights.remove(&time).iter().flatten().map(|price| price.1));
        let linear = LinearMetric { per_time, weights };
        // So far, an action's cost is the time that it takes.
        self.task.actions.iter_mut().for_each(|it| it.cost = linear.cost_of(it, &it.cost));
        Some(linear)
    }

    /// Adds `weight` times an expression to the weights; `None` if it is not linear.
    fn weigh(
        &self,
        expr: &Expr,
        weight: f64,
        changing: &FxHashSet<SymbolId>,
        weights: &mut MetricWeights,
    ) -> Option<()> {
        let varies = |part: &Expr| part.symbols().iter().any(|symbol| changing.contains(symbol));
        let constant = |part: &Expr| self.task.value(part, &self.task.initial);
        weight.is_finite().then_some(())?;
        match &expr.kind {
            _ if !varies(expr) => {}
            ExprKind::Read(symbol, args) => {
                let args = self.variable(*symbol, args)?.args;
                weights.entry(*symbol).or_default().push((args, weight));
            }
            ExprKind::Unary(Unary::Negate, inner) => {
                self.weigh(inner, -weight, changing, weights)?
            }
            ExprKind::Fold(op @ (Binary::Add | Binary::Subtract), parts) => {
                for (position, part) in parts.iter().enumerate() {
                    let sign = if *op == Binary::Subtract && position > 0 { -1.0 } else { 1.0 };
                    self.weigh(part, sign * weight, changing, weights)?;
                }
            }
            ExprKind::Fold(Binary::Multiply, parts) => {
                let (varying, fixed): (Vec<_>, Vec<_>) =
                    parts.iter().partition(|part| varies(part));
                let [varying] = varying[..] else { return None };
                let weight = fixed.into_iter().map(constant).fold(weight, exact::multiply);
                self.weigh(varying, weight, changing, weights)?;
            }
            ExprKind::Fold(Binary::Divide, parts) if !varies(&parts[1]) => {
                let weight = exact::divide(weight, constant(&parts[1]));
                self.weigh(&parts[0], weight, changing, weights)?;
            }
            _ => return None,
        }
        Some(())
    }

    /// Every symbol that a condition, a right-hand side or a cost reads.
    fn symbols_read(&self) -> FxHashSet<SymbolId> {
        self.task.expressions().flat_map(Expr::symbols).collect()
    }
}
