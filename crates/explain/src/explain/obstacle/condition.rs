//! A condition as written, with its parameters bound and the truth value that is wanted of it.

use std::ops::ControlFlow;

use crate::ground::{Cond, Grounding};
use crate::model::{
    Binding, Comparison, Expr, ExprKind, ObjectId, Overlay, Sort, SymbolId, Task, Values, Variable,
    World,
};
use crate::source::text::Precision;

const LONGEST_SHOWN: usize = 90;

#[derive(Clone, Debug)]
pub struct BoundCondition<'a> {
    pub expr: &'a Expr,
    pub binding: Binding,
    pub wanted: bool,
}

impl<'a> BoundCondition<'a> {
    pub fn new(expr: &'a Expr, binding: &Binding) -> Self {
        Self { expr, binding: binding.clone(), wanted: true }
    }

    /// The goal's top-level conditions.
    pub fn goals(task: &'a Task) -> impl Iterator<Item = Self> {
        task.goal.conjuncts().into_iter().map(|goal| Self::new(goal, &Binding::default()))
    }

    pub fn wanting(self, wanted: bool) -> Self {
        Self { wanted, ..self }
    }

    pub fn is_met(&self, task: &Task, values: &impl Values) -> bool {
        task.eval(self.expr, values, &mut self.binding.clone()) == f64::from(self.wanted)
    }

    /// `None` if it is too large to ground.
    pub fn ground(&self, ground: &Grounding) -> Option<Cond> {
        match self.wanted {
            true => ground.condition(self.expr, &self.binding).ok(),
            false => ground.condition(&self.expr.negated(), &self.binding).ok(),
        }
    }

    /// For the `false` that stands for what a durative action needs later but undoes at its start:
    /// that condition, in the words of the task.
    pub fn show_if_undone(&self, task: &Task) -> Option<String> {
        (self.wanted && matches!(self.expr.kind, ExprKind::Truth(false))).then_some(())?;
        let timings = task.actions.iter().filter_map(|action| action.timing.as_ref());
        let mut later =
            timings.flat_map(|it| [("over all", &it.invariant), ("at end", &it.end.condition)]);
        later.find_map(|(time, condition)| {
            let mut parts = condition.conjuncts().into_iter();
            let written = parts.find(|part| part.span.bytes() == self.expr.span.bytes())?;
            let written = task.show_expr(written, &self.binding);
            Some(format!("{written} `{time}`, which its own start undoes"))
        })
    }

    pub fn show(&self, task: &Task) -> String {
        if let Some(undone) = self.show_if_undone(task) {
            return undone;
        }
        let text = match self.wanted {
            true => task.show_expr(self.expr, &self.binding),
            false => task.show_expr(&self.expr.negated(), &self.binding),
        };
        match text.char_indices().nth(LONGEST_SHOWN) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    }

    /// The values of its numbers and enumerations: `(fuel t) is 3 and (load t) is 0`.
    pub fn show_values(&self, task: &Task, world: &World) -> Option<String> {
        let clauses =
            self.values(task, world).into_iter().map(|(name, it)| format!("{name} is {it}"));
        clauses.reduce(|all, next| all + " and " + &next)
    }

    /// The names and values of the first few numbers and enumerations in it.
    pub(super) fn values(&self, task: &Task, world: &World) -> Vec<(String, String)> {
        const MOST: usize = 4;
        let precision = self.precision(task, world);
        let worth = |variable: Variable| {
            let value = task.value_of(world, &variable);
            let value = match task.symbols[variable.symbol].sort {
                Sort::Truth => return None,
                Sort::Number => precision.show(value),
                sort => task.show_value(Some(sort), value),
            };
            Some((task.show_variable(&variable), value))
        };
        self.variables(task, world).into_iter().filter_map(worth).take(MOST).collect()
    }

    /// Enough decimals that its variables, as shown, give each comparison its true outcome.
    fn precision(&self, task: &Task, world: &World) -> Precision {
        let mut precision = Precision::USUAL;
        self.expr.visit(&mut |part| {
            let ExprKind::Compare(_, sides) = &part.kind else { return };
            precision = precision.max(Precision::keeping_order(|precision| {
                let shown = Rounded(world, precision);
                sides.each_ref().map(|side| task.eval(side, &shown, &mut self.binding.clone()))
            }));
        });
        precision
    }

    /// Whether giving a variable this value would satisfy the condition, or bring that nearer.
    pub fn gains(&self, task: &Task, world: &World, variable: &Variable, value: f64) -> bool {
        let before = self.shortfall(task, world);
        let mut after = Overlay::on(world);
        after.changes.insert(variable.clone(), value);
        before.is_nan() || self.shortfall(task, &after) < before
    }

    fn shortfall(&self, task: &Task, values: &impl Values) -> f64 {
        match &self.expr.kind {
            _ if self.is_met(task, values) => 0.0,
            ExprKind::Compare(test, sides)
                if task.sort_of(&sides[0]) == Some(Sort::Number)
                    || !matches!(test, Comparison::Equal | Comparison::Unequal) =>
            {
                let [left, right] =
                    sides.each_ref().map(|s| task.eval(s, values, &mut self.binding.clone()));
                1.0 + (left - right).abs()
            }
            _ => 1.0,
        }
    }
}

/// A state as it reads on screen.
struct Rounded<'a>(&'a World, Precision);

impl Values for Rounded<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.0.read(symbol, args).map(|value| self.1.round(value))
    }
}

impl BoundCondition<'_> {
    /// The variables that it reads, each once. Only the first few, under an aggregate.
    pub fn variables(&self, task: &Task, world: &World) -> Vec<Variable> {
        const MOST_VISITS: usize = 500;
        let (mut found, mut queue, mut next) = (vec![], vec![(self.expr, self.binding.clone())], 0);
        while let Some((expr, mut binding)) = queue.get(next).cloned() {
            next += 1;
            if let ExprKind::Read(symbol, args) = &expr.kind
                && let Some(args) = task.eval_args(args, world, &mut binding)
                && !found.contains(&Variable::new(*symbol, &args))
            {
                found.push(Variable { symbol: *symbol, args });
            }
            let params =
                if let ExprKind::Over { params, .. } = &expr.kind { params } else { &vec![] };
            let _ = task.for_each_binding(params, &mut binding, &mut |binding| {
                let room = MOST_VISITS.saturating_sub(queue.len());
                queue.extend(expr.children().take(room).map(|child| (child, binding.clone())));
                if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        found
    }
}
