//! Turns a formula into an expression: names looked up, sorts checked, definitions written out.

mod access;
mod forms;
mod inline;
mod limits;
mod resolve;
mod sorts;
mod unknown;
mod unroll;

pub use self::access::Access;
use super::errors::Checked;
use super::names::{Declared, Names};
use super::syntax::{Application, Binder, Formula};
use crate::model::Rounded;
use crate::model::{Binding, Expr, ObjectId, Param, Role, Sort, SymbolId, Task, Variable};
use crate::source::Span;
use crate::source::text::number;

/// The names in scope at one place.
pub struct Scope<'a> {
    task: &'a Task,
    names: &'a Names,
    pub access: Access,
    /// Innermost last; each one's slot is its position.
    params: Vec<Param>,
    depth: usize,
}

impl<'a> Scope<'a> {
    pub fn new(task: &'a Task, names: &'a Names, access: Access) -> Self {
        Self { task, names, access, params: Vec::new(), depth: 0 }
    }

    /// Starts with the parameters of an action or a definition in scope.
    pub fn within(self, params: &[Param]) -> Self {
        Self { params: params.to_vec(), ..self }
    }

    /// Brings parameters into scope, and returns them.
    pub fn bind(&mut self, binders: &[Binder]) -> Checked<Vec<Param>> {
        let first = self.params.len();
        for Binder { name, ty } in binders {
            self.check_parameter_count(&name.span)?;
            let (ty, slot) = (self.names.ty(self.task, ty)?, self.params.len());
            self.params.push(Param { name: name.text.clone(), ty, slot, span: name.span.clone() });
        }
        Ok(self.params[first..].to_vec())
    }

    /// An expression of the given sort.
    pub fn check(&mut self, formula: &Formula, sort: Sort) -> Checked<Expr> {
        let expr = self.expect(formula, sort)?;
        self.check_access(expr)
    }

    /// A goal condition, with its `all(...)` unrolled.
    pub fn goal(&mut self, formula: &Formula) -> Checked<Expr> {
        let condition = self.check(formula, Sort::Truth)?;
        self.unroll(condition)
    }

    /// An expression of whichever sort it has.
    pub fn infer(&mut self, formula: &Formula) -> Checked<(Expr, Sort)> {
        let (expr, sort) = self.lower(formula, None)?;
        Ok((self.check_access(expr)?, sort))
    }

    /// The value of a formula that reads no state.
    pub fn constant(&mut self, formula: &Formula, sort: Sort) -> Checked<f64> {
        let expr = self.check(formula, sort)?;
        self.evaluate(&expr, &mut Binding::default())
    }

    pub fn evaluate(&self, expr: &Expr, binding: &mut Binding) -> Checked<f64> {
        self.spend_on_evaluating(expr)?;
        self.names.inlined.borrow_mut().extend(expr.symbols());
        let number: Rounded = self.task.eval_as(expr, &self.task.initial, binding);
        if !number.is_close() {
            return Err(Task::lost_to_rounding(expr).into());
        } else if number.value.is_nan() {
            let help = "it divides by zero, or reads an entry that a table lacks";
            return expr.span.refuse("this has no value", help);
        }
        Ok(number.into_constant())
    }

    /// The variable on the left of an assignment.
    pub fn target(&mut self, target: &Application) -> Checked<(SymbolId, Vec<Expr>)> {
        let (task, name) = (self.task, &target.name);
        let is_fixed = |meaning| match meaning {
            Declared::Symbol(id) => matches!(task.symbols[id].role, Role::Constant | Role::Derived),
            other => matches!(other, Declared::Definition(_)),
        };
        if self.names.meanings(&name.text).any(is_fixed) {
            let message = format!("`{}` cannot be changed", name.text);
            return name.span.refuse(message, "only a `var` or a `tally` can");
        }
        let symbol = self.names.find(task, name, "variable", |meaning| match meaning {
            Declared::Symbol(symbol) if !is_fixed(meaning) => Some(symbol),
            _ => None,
        })?;
        let args = self.arguments(target, &task.symbols[symbol].params)?;
        Ok((symbol, args.into_iter().map(|arg| self.check_access(arg)).collect::<Checked<_>>()?))
    }

    pub fn variable(&mut self, target: &Application) -> Checked<Variable> {
        let (symbol, args) = self.target(target)?;
        self.ground_variable(symbol, &args)
    }

    /// The variable that a symbol names with these constant arguments.
    pub fn ground_variable(&self, symbol: SymbolId, args: &[Expr]) -> Checked<Variable> {
        let object = |arg| Ok(ObjectId(self.evaluate(arg, &mut Binding::default())? as u32));
        Ok(Variable { symbol, args: args.iter().map(object).collect::<Checked<_>>()? })
    }

    pub fn setting(&mut self, target: &Application, value: &Formula) -> Checked<(Variable, f64)> {
        let variable = self.variable(target)?;
        let symbol = &self.task.symbols[variable.symbol];
        let number = self.constant(value, symbol.sort)?;
        check_range(number, symbol.range, &value.span)?;
        Ok((variable, number))
    }
}

pub fn check_range(value: f64, range: Option<(f64, f64)>, span: &Span) -> Checked {
    match range {
        Some((low, high)) if !(low..=high).contains(&value) => {
            let help = format!("it must be from {} to {}", number(low), number(high));
            let message = format!("{} is out of range", number(value));
            span.refuse(message, help)
        }
        _ => Ok(()),
    }
}
