//! Names, values and expressions as people read them.

use super::{
    ActionId, Aggregate, Binary, Binding, Column, Dialect, Expr, ExprKind, GroundAction,
    NodeProperty, ObjectId, Param, Sort, Task, Unary, Values, Variable, World,
};
use crate::source::text::{Precision, number};

impl Task {
    /// A scenario without a title goes by its file's name.
    pub fn title(&self) -> &str {
        match (self.presentation.title.as_str(), self.sources.first()) {
            ("", Some(source)) => source.name.rsplit(['/', '\\']).next().unwrap_or_default(),
            (title, _) => title,
        }
    }

    /// The name of the goal that is pursued, if it is the first of those that have one.
    pub fn goal_name(&self) -> Option<&str> {
        let place = |expr: &Expr| (expr.span.source.name.clone(), expr.span.bytes());
        let first = self.named_goals.first().filter(|it| place(&it.expr) == place(&self.goal))?;
        Some(&first.name)
    }

    /// `(move a b)` in PDDL, and `Move(a, b)` or plain `Sleep` in a scenario.
    pub fn show_applied(&self, name: &str, args: Vec<String>) -> String {
        match (self.dialect, args.is_empty()) {
            (Dialect::Pddl, true) => format!("({name})"),
            (Dialect::Pddl, false) => format!("({name} {})", args.join(" ")),
            (Dialect::Goap, true) => name.to_owned(),
            (Dialect::Goap, false) => format!("{name}({})", args.join(", ")),
        }
    }

    fn names(&self, objects: &[ObjectId]) -> Vec<String> {
        objects.iter().map(|&object| self.objects[object].name.clone()).collect()
    }

    pub fn show_variable(&self, variable: &Variable) -> String {
        self.show_applied(&self.symbols[variable.symbol].name, self.names(&variable.args))
    }

    pub fn show_call(&self, call: &GroundAction) -> String {
        self.show_applied(&self.actions[call.action].name, self.names(&call.args))
    }

    /// A call that may lack some arguments, whose parameters then keep their names.
    pub fn show_bound(&self, action: ActionId, binding: &Binding) -> String {
        let action = &self.actions[action];
        let argument = |param: &Param| {
            binding.get(param.slot).map_or(&param.name, |object| &self.objects[object].name).clone()
        };
        self.show_applied(&action.name, action.params.iter().map(argument).collect())
    }

    /// A step as plan files have it, `(name arg1 arg2)`, whatever the dialect.
    pub fn plan_line(&self, call: &GroundAction) -> String {
        let mut words = self.names(&call.args);
        words.insert(0, self.actions[call.action].name.clone());
        format!("({})", words.join(" "))
    }

    pub fn plan_lines(&self, calls: &[GroundAction]) -> Vec<String> {
        calls.iter().map(|call| self.plan_line(call)).collect()
    }

    /// A value of the given sort, where `None` is an object as in [`Task::sort_of`].
    pub fn show_value(&self, sort: Option<Sort>, value: f64) -> String {
        match (sort, ObjectId::from_value(value)) {
            (Some(Sort::Number), _) | (_, None) => number(value),
            (Some(Sort::Truth), _) => (value == 1.0).to_string(),
            (_, Some(object)) => self.objects[object].name.clone(),
        }
    }

    pub fn show_result(&self, expr: &Expr, values: &impl Values) -> String {
        self.show_value(self.sort_of(expr), self.value(expr, values))
    }

    pub fn show_cell(&self, column: &Column, values: &impl Values) -> String {
        let value = self.value(&column.value, values);
        match column.captions.iter().find(|(captioned, _)| *captioned == value) {
            Some((_, caption)) => caption.clone(),
            None => self.show_value(self.sort_of(&column.value), value),
        }
    }

    /// An expression with its bound parameters filled in: `(health alice) ≥ 50`.
    pub fn show_expr(&self, expr: &Expr, binding: &Binding) -> String {
        self.show_with(expr, binding, None::<&World>)
    }

    /// An expression with the values of its variables filled in: `(1 000 000 - 2 000) / 120 000`.
    pub fn show_worked(&self, expr: &Expr, binding: &Binding, values: &impl Values) -> String {
        self.show_with(expr, binding, Some(values))
    }

    fn show_with(&self, expr: &Expr, binding: &Binding, values: Option<&impl Values>) -> String {
        Printer { task: self, binding: binding.clone(), values, precision: Precision::USUAL }
            .show(expr, Tightness::Loosest)
    }
}

/// How tightly an operator binds; a looser one inside it needs parentheses.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Loosest,
    Or,
    And,
    Compare,
    Sum,
    Product,
    Tightest,
}

struct Printer<'a, V> {
    task: &'a Task,
    binding: Binding,
    values: Option<&'a V>,
    /// For the numbers written in the expression.
    precision: Precision,
}

impl<V: Values> Printer<'_, V> {
    fn show(&self, expr: &Expr, context: Tightness) -> String {
        let (text, tightness) = self.bare(expr);
        if tightness < context { format!("({text})") } else { text }
    }

    fn each(&self, parts: &[Expr], context: Tightness) -> Vec<String> {
        parts.iter().map(|part| self.show(part, context)).collect()
    }

    fn bare(&self, expr: &Expr) -> (String, Tightness) {
        use Tightness::*;
        let task = self.task;
        if let (Some(values), ExprKind::Read(..) | ExprKind::Probe(..) | ExprKind::Over { .. }) =
            (self.values, &expr.kind)
        {
            let value = task.eval(expr, values, &mut self.binding.clone());
            return (task.show_value(task.sort_of(expr), value), Tightest);
        }
        let text = match &expr.kind {
            ExprKind::And(parts) | ExprKind::Or(parts) | ExprKind::Fold(_, parts)
                if parts.len() == 1 =>
            {
                return self.bare(&parts[0]);
            }
            ExprKind::And(parts) if parts.is_empty() => "true".into(),
            ExprKind::Or(parts) if parts.is_empty() => "false".into(),
            ExprKind::And(parts) => return (self.each(parts, And).join(" and "), And),
            ExprKind::Or(parts) => return (self.each(parts, And).join(" or "), Or),
            ExprKind::Not(inner) => return (format!("not {}", self.show(inner, Sum)), Compare),
            ExprKind::Compare(comparison, sides) => {
                // A rounded threshold would misstate which values pass it.
                let binding = self.binding.clone();
                let exact = Printer { binding, precision: Precision::EXACT, ..*self };
                let sign = format!(" {} ", comparison.sign());
                return (exact.each(&sides[..], Sum).join(&sign), Compare);
            }
            ExprKind::Numeral(member) => return self.bare(member),
            ExprKind::Probe(probe, _) => probe.to_string(),
            ExprKind::Fold(op, parts) => return self.fold(*op, parts),
            // The working follows only the branch that is taken.
            ExprKind::If(parts) if let Some(values) = self.values => {
                let is_met = task.holds(&parts[0], values, &mut self.binding.clone());
                return self.bare(&parts[if is_met { 1 } else { 2 }]);
            }
            ExprKind::If(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| self.show(part, Or));
                return (format!("if {test} then {yes} else {no}"), Loosest);
            }
            ExprKind::Truth(truth) => truth.to_string(),
            ExprKind::Number(value) => self.precision.show(*value),
            ExprKind::Object(object) => task.objects[*object].name.clone(),
            ExprKind::Param(slot) => match self.binding.get(*slot) {
                Some(object) => task.objects[object].name.clone(),
                None => expr.span.text().to_owned(),
            },
            ExprKind::NodeProperty(NodeProperty::Via(action)) => task.actions[*action].name.clone(),
            ExprKind::NodeProperty(_) => expr.span.text().to_owned(),
            ExprKind::Read(symbol, args) => {
                task.show_applied(&task.symbols[*symbol].name, self.each(args, Loosest))
            }
            ExprKind::Unary(Unary::Negate, inner) => format!("-{}", self.show(inner, Tightest)),
            ExprKind::Unary(op, inner) => format!("{}({})", op.name(), self.show(inner, Loosest)),
            ExprKind::Over { aggregate, params, filter, body } => {
                self.aggregate(*aggregate, params, filter.as_deref(), body)
            }
        };
        (text, Tightest)
    }

    fn fold(&self, op: Binary, parts: &[Expr]) -> (String, Tightness) {
        use Tightness::*;
        let (tightness, later) = match op {
            Binary::Add => (Sum, Sum),
            Binary::Subtract => (Sum, Product),
            Binary::Multiply | Binary::Divide | Binary::Remainder => (Product, Tightest),
            Binary::Min | Binary::Max => {
                let operands = self.each(parts, Loosest).join(", ");
                return (format!("{}({operands})", op.name()), Tightest);
            }
        };
        let context = |position| if position == 0 { tightness } else { later };
        let shown: Vec<_> =
            parts.iter().enumerate().map(|(i, p)| self.show(p, context(i))).collect();
        (shown.join(&format!(" {} ", op.name())), tightness)
    }

    fn aggregate(
        &self,
        kind: Aggregate,
        params: &[Param],
        filter: Option<&Expr>,
        body: &Expr,
    ) -> String {
        let mut inner = Printer { binding: self.binding.clone(), ..*self };
        let mut ranges = Vec::new();
        for param in params {
            inner.binding.set(param.slot, None);
            ranges.push(format!("{} in {}", param.name, self.task.types[param.ty].name));
        }
        let filter = filter.map(|test| format!(" where {}", inner.show(test, Tightness::Loosest)));
        let body = inner.show(body, Tightness::Loosest);
        let name = match kind {
            Aggregate::All => "all",
            Aggregate::Any => "any",
            Aggregate::Count => "count",
            Aggregate::Sum => "sum",
            Aggregate::Min => "min",
            Aggregate::Max => "max",
        };
        format!("{name}({}{}: {body})", ranges.join(", "), filter.unwrap_or_default())
    }
}
