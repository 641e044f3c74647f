//! Turns a formula into an expression: names looked up, sorts checked, definitions written out.

mod forms;
mod inline;
mod limits;
mod resolve;
mod unknown;
mod unroll;

use super::fault::{Outcome, alternatives};
use super::names::{Meaning, Names};
use super::syntax::{Application, Binder, Formula};
use crate::model::{
    Binding, Expr, ExprKind, ObjectId, Param, Role, Sort, SymbolId, Task, TypeId, Variable, round,
};
use crate::source::text::number;
use crate::source::{Diagnostic, Span};

/// What an expression may read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Constants and tables.
    Constants,
    State,
    /// The state and the tallies, as a column does.
    Tallies,
    /// The state and what the search knows about a node.
    Meters,
}

/// The names in force at one place.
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

    /// Starts with the parameters of an action or a definition in force.
    pub fn within(self, params: &[Param]) -> Self {
        Self { params: params.to_vec(), ..self }
    }

    /// Brings parameters into force, and returns them.
    pub fn bind(&mut self, binders: &[Binder]) -> Outcome<Vec<Param>> {
        let first = self.params.len();
        for Binder { name, ty } in binders {
            self.check_parameter_count(&name.span)?;
            let (ty, slot) = (self.names.ty(self.task, ty)?, self.params.len());
            self.params.push(Param { name: name.text.clone(), ty, slot, span: name.span.clone() });
        }
        Ok(self.params[first..].to_vec())
    }

    /// An expression of the given sort.
    pub fn check(&mut self, formula: &Formula, sort: Sort) -> Outcome<Expr> {
        let expr = self.expect(formula, sort)?;
        self.admit(expr)
    }

    /// A condition to pursue.
    pub fn goal(&mut self, formula: &Formula) -> Outcome<Expr> {
        let condition = self.check(formula, Sort::Truth)?;
        self.unroll(condition)
    }

    /// An expression of whichever sort it has.
    pub fn infer(&mut self, formula: &Formula) -> Outcome<(Expr, Sort)> {
        let (expr, sort) = self.lower(formula, None)?;
        Ok((self.admit(expr)?, sort))
    }

    /// The value of a formula that reads no state.
    pub fn constant(&mut self, formula: &Formula, sort: Sort) -> Outcome<f64> {
        let expr = self.check(formula, sort)?;
        self.evaluate(&expr, &mut Binding::default())
    }

    pub fn evaluate(&self, expr: &Expr, binding: &mut Binding) -> Outcome<f64> {
        self.spend_on_evaluating(expr)?;
        let value = self.task.eval(expr, &self.task.initial, binding);
        if value.is_nan() {
            let help = "it divides by zero, or reads an entry that a table lacks";
            return Err(Diagnostic::error("this has no value")
                .at(&expr.span)
                .with_help(help)
                .into());
        }
        Ok(round(value))
    }

    /// The variable on the left of an assignment.
    pub fn target(&mut self, target: &Application) -> Outcome<(SymbolId, Vec<Expr>)> {
        let (task, name) = (self.task, &target.name);
        let is_fixed = |meaning| match meaning {
            Meaning::Symbol(id) => matches!(task.symbols[id].role, Role::Constant | Role::Derived),
            other => matches!(other, Meaning::Definition(_)),
        };
        if self.names.meanings(&name.text).any(is_fixed) {
            let mistake = Diagnostic::error(format!("`{}` cannot be changed", name.text));
            return Err(mistake.at(&name.span).with_help("only a `var` or a `tally` can").into());
        }
        let symbol = self.names.find(task, name, "variable", |meaning| match meaning {
            Meaning::Symbol(symbol) if !is_fixed(meaning) => Some(symbol),
            _ => None,
        })?;
        let args = self.arguments(target, &task.symbols[symbol].params)?;
        Ok((symbol, args.into_iter().map(|arg| self.admit(arg)).collect::<Outcome<_>>()?))
    }

    pub fn variable(&mut self, target: &Application) -> Outcome<Variable> {
        let (symbol, args) = self.target(target)?;
        let object =
            |arg| self.evaluate(arg, &mut Binding::default()).map(|id| ObjectId(id as u32));
        Ok(Variable { symbol, args: args.iter().map(object).collect::<Outcome<_>>()? })
    }

    pub fn setting(&mut self, target: &Application, value: &Formula) -> Outcome<(Variable, f64)> {
        let variable = self.variable(target)?;
        let symbol = &self.task.symbols[variable.symbol];
        let number = self.constant(value, symbol.sort)?;
        check_range(number, symbol.range, &value.span)?;
        Ok((variable, number))
    }

    /// Checks a finished expression against what may be read here.
    fn admit(&self, expr: Expr) -> Outcome<Expr> {
        self.check_work(&expr)?;
        let mut refusal = None;
        expr.visit(&mut |part| {
            if let (ExprKind::Read(symbol, _), None) = (&part.kind, &refusal) {
                refusal = self.refusal(*symbol).map(|refusal| (refusal, &part.span));
            }
        });
        match refusal {
            None => Ok(expr),
            Some((refusal, span)) if expr.span.bytes().contains(&span.bytes().start) => {
                Err(refusal.at(span).into())
            }
            Some((refusal, span)) => {
                Err(refusal.at(&expr.span).with_label(span, "read here").into())
            }
        }
    }

    fn refusal(&self, symbol: SymbolId) -> Option<Diagnostic> {
        let symbol = &self.task.symbols[symbol];
        let (why, help) = match (symbol.role, self.access) {
            (Role::Constant, _) | (_, Access::Tallies) => return None,
            (_, Access::Constants) => (
                "can change, and a fixed value is needed here",
                "use numbers, constants and tables; `define` names a formula that reads the state",
            ),
            (Role::Tally, _) => (
                "is a tally, which is not part of the state",
                "only columns and other tallies can read it; a `var` can be read anywhere",
            ),
            _ => return None,
        };
        Some(Diagnostic::error(format!("`{}` {why}", symbol.name)).with_help(help))
    }

    fn expect(&mut self, formula: &Formula, wanted: Sort) -> Outcome<Expr> {
        let (expr, found) = self.lower(formula, Some(wanted))?;
        let fits = match (&expr.kind, wanted) {
            (ExprKind::Object(object), Sort::Object(ty)) => self.task.types[ty].contains(*object),
            _ => self.overlap(found, wanted),
        };
        if fits { Ok(expr) } else { Err(self.mismatch(&formula.span, found, wanted).into()) }
    }

    /// PDDL's types share objects, so two types need only have one in common.
    fn overlap(&self, one: Sort, other: Sort) -> bool {
        let types = &self.task.types;
        one == other
            || matches!((one, other), (Sort::Object(one), Sort::Object(other))
                if types[one].members.iter().any(|&object| types[other].contains(object)))
    }

    fn mismatch(&self, span: &Span, found: Sort, wanted: Sort) -> Diagnostic {
        let help = match (found, wanted) {
            (_, Sort::Object(ty)) => format!("it can be {}", alternatives(self.members(ty))),
            (Sort::Truth, _) => "`if ... then 1 else 0` makes a number of a condition".into(),
            (Sort::Number, _) => "compare it with something, as in `... > 0`".into(),
            (Sort::Object(_), Sort::Truth) => "compare it with something, using `==`".into(),
            (Sort::Object(_), Sort::Number) => "a `table` can give each member a number".into(),
        };
        let (wanted, found) = (self.describe(wanted), self.describe(found));
        Diagnostic::error(format!("expected {wanted}, but this is {found}"))
            .at(span)
            .with_help(help)
    }

    fn describe(&self, sort: Sort) -> String {
        match sort {
            Sort::Truth => "a condition".into(),
            Sort::Number => "a number".into(),
            Sort::Object(ty) => format!("a member of `{}`", self.task.types[ty].name),
        }
    }

    fn members(&self, ty: TypeId) -> impl Iterator<Item = &'a str> + use<'a> {
        let task = self.task;
        task.types[ty].members.iter().map(|&object| task.objects[object].name.as_str())
    }
}

pub fn check_range(value: f64, range: Option<(f64, f64)>, span: &Span) -> Outcome {
    match range {
        Some((low, high)) if !(low..=high).contains(&value) => {
            let help = format!("it must be from {} to {}", number(low), number(high));
            let message = format!("{} is out of range", number(value));
            Err(Diagnostic::error(message).at(span).with_help(help).into())
        }
        _ => Ok(()),
    }
}
