//! Overload resolution. Decides what a name means: by its arguments, then by the sort wanted, then by letter case.

use super::forms::Sorted;
use super::{Access, Scope};
use crate::goap::errors::{Checked, ReadErrors};
use crate::goap::names::Declared;
use crate::goap::syntax::{Application, Form, Formula, Name};
use crate::model::{Binary, Expr, ExprKind, NodeProperty, ObjectId, Sort, SymbolId, TypeId, Unary};
use crate::source::Diagnostic;
use crate::source::text::plural;

pub(super) const NODE_PROPERTIES: [(&str, NodeProperty); 6] = [
    ("f", NodeProperty::F),
    ("g", NodeProperty::G),
    ("h", NodeProperty::H),
    ("depth", NodeProperty::Depth),
    ("iteration", NodeProperty::Iteration),
    ("reopened", NodeProperty::Reopened),
];

pub(super) const FUNCTIONS: [(&str, Referent<'static>); 6] = [
    ("min", Referent::Fold(Binary::Min)),
    ("max", Referent::Fold(Binary::Max)),
    ("abs", Referent::Unary(Unary::Abs)),
    ("floor", Referent::Unary(Unary::Floor)),
    ("ceil", Referent::Unary(Unary::Ceil)),
    ("sqrt", Referent::Unary(Unary::Sqrt)),
];

#[derive(Clone, Copy)]
pub(super) enum Referent<'a> {
    Param(usize),
    NodeProperty(NodeProperty),
    Symbol(SymbolId),
    Object(ObjectId),
    /// A definition, a declared heuristic or a named goal.
    Formula(&'a Expr),
    Unary(Unary),
    Fold(Binary),
}

/// One thing that a name could refer to.
pub(super) struct Overload<'a> {
    referent: Referent<'a>,
    params: Vec<TypeId>,
    pub sort: Sort,
    same_case: bool,
}

impl Overload<'_> {
    fn is_object(&self) -> bool {
        matches!(self.referent, Referent::Object(_))
    }

    fn takes(&self, count: usize) -> bool {
        match self.referent {
            Referent::Unary(_) => count == 1,
            Referent::Fold(_) => count >= 1,
            _ => count == self.params.len(),
        }
    }
}

impl<'a> Scope<'a> {
    pub(super) fn apply(&mut self, call: &Application, hint: Option<Sort>) -> Checked<Sorted> {
        let Overload { referent, params, sort, .. } = self.resolve(call, hint)?;
        let kind = match referent {
            Referent::Fold(op) if !call.args.is_empty() => {
                ExprKind::Fold(op, self.expect_all(&call.args, Sort::Number)?)
            }
            Referent::Unary(op) if call.args.len() == 1 => {
                ExprKind::Unary(op, Box::new(self.expect(&call.args[0], Sort::Number)?))
            }
            Referent::Fold(_) | Referent::Unary(_) => return Err(wrong_count(call, &["number"])),
            Referent::Symbol(symbol) => ExprKind::Read(symbol, self.arguments(call, &params)?),
            Referent::Formula(body) => {
                let args = self.arguments(call, &params)?;
                self.inline(body, &args, &call.name.span)?.kind
            }
            _ if !call.args.is_empty() => return Err(wrong_count(call, &[])),
            Referent::Param(slot) => ExprKind::Param(slot),
            Referent::NodeProperty(property) => ExprKind::NodeProperty(property),
            Referent::Object(object) => ExprKind::Object(object),
        };
        Ok((kind, sort))
    }

    pub fn arguments(&mut self, call: &Application, types: &[TypeId]) -> Checked<Vec<Expr>> {
        if call.args.len() != types.len() {
            let names: Vec<_> = types.iter().map(|&ty| self.task.types[ty].name.as_str()).collect();
            return Err(wrong_count(call, &names));
        }
        call.args.iter().zip(types).map(|(arg, &ty)| self.expect(arg, Sort::Object(ty))).collect()
    }

    /// Whether this is a literal, whose meaning depends on the sort that is wanted.
    pub(super) fn needs_context(&self, formula: &Formula) -> bool {
        match &formula.form {
            Form::Apply(call) if call.args.is_empty() => {
                self.best(call, None).first().is_none_or(Overload::is_object)
            }
            other => matches!(other, Form::Number(_)),
        }
    }

    fn resolve(&self, call: &Application, hint: Option<Sort>) -> Checked<Overload<'a>> {
        let name = &call.name;
        let mut best = self.best(call, hint).into_iter();
        let first = best.next().ok_or_else(|| self.unknown(name, hint))?;
        let is_ambiguous =
            |second: &Overload<'_>| hint.is_none() && first.is_object() && second.is_object();
        let Some(second) = best.next().filter(is_ambiguous) else { return Ok(first) };
        let (one, other) = (self.describe(first.sort), self.describe(second.sort));
        let message = format!("`{}` could be {one} or {other}", name.text);
        name.span.refuse(message, "say which, as in `var x = ... of TYPE`")
    }

    /// The candidates that fit best, in order of precedence.
    fn best(&self, call: &Application, hint: Option<Sort>) -> Vec<Overload<'a>> {
        let merit = |overload: &Overload<'_>| {
            let fits = hint.is_none_or(|wanted| self.overlap(overload.sort, wanted));
            (overload.takes(call.args.len()), fits, overload.same_case)
        };
        let mut overloads = self.overloads(&call.name);
        let best = overloads.iter().map(merit).max();
        overloads.retain(|overload| Some(merit(overload)) == best);
        overloads
    }

    /// The author's names come before functions, so that a new function breaks no stored file.
    pub(super) fn overloads(&self, name: &Name) -> Vec<Overload<'a>> {
        let folded = name.text.to_lowercase();
        let plain = |spelling: &str, referent, sort| {
            let (same_case, is_meant) = (spelling == name.text, spelling.to_lowercase() == folded);
            is_meant.then_some(Overload { referent, params: Vec::new(), sort, same_case })
        };
        let params = self.params.iter().rev();
        let params =
            params.filter_map(|p| plain(&p.name, Referent::Param(p.slot), Sort::Object(p.ty)));
        let is_of_node = !name.quoted && self.access == Access::NodeProperties;
        let properties = NODE_PROPERTIES.into_iter().filter(|_| is_of_node);
        let properties = properties.filter_map(|(word, property)| {
            let sort = if property == NodeProperty::Reopened { Sort::Truth } else { Sort::Number };
            plain(word, Referent::NodeProperty(property), sort)
        });
        let declared =
            self.names.meanings(&folded).filter_map(|meaning| self.declared(meaning, name));
        let functions = FUNCTIONS.into_iter().filter(|_| !name.quoted);
        let functions =
            functions.filter_map(|(word, function)| plain(word, function, Sort::Number));
        params.chain(properties).chain(declared).chain(functions).collect()
    }

    pub(super) fn declared(&self, meaning: Declared, name: &Name) -> Option<Overload<'a>> {
        let task = self.task;
        let (referent, params, sort) = match meaning {
            Declared::Symbol(id) => {
                (Referent::Symbol(id), task.symbols[id].params.clone(), task.symbols[id].sort)
            }
            Declared::Definition(index) => {
                let definition = &task.definitions[index];
                (Referent::Formula(&definition.expr), definition.params.clone(), definition.sort)
            }
            Declared::Object(object, ty) => (Referent::Object(object), vec![], Sort::Object(ty)),
            Declared::Heuristic(index) => {
                (Referent::Formula(&task.heuristics[index].expr), vec![], Sort::Number)
            }
            Declared::Goal(index) => {
                (Referent::Formula(&task.named_goals[index].expr), vec![], Sort::Truth)
            }
            Declared::Action(action) if self.access == Access::NodeProperties => {
                (Referent::NodeProperty(NodeProperty::Via(action)), vec![], Sort::Truth)
            }
            Declared::Action(_) | Declared::Type(_) => return None,
        };
        Some(Overload { referent, params, sort, same_case: meaning.spelling(task) == name.text })
    }
}

fn wrong_count(call: &Application, params: &[&str]) -> ReadErrors {
    let (name, wanted) = (&call.name.text, plural(params.len(), "argument"));
    let usage =
        if params.is_empty() { name.clone() } else { format!("{name}({})", params.join(", ")) };
    let mistake = Diagnostic::error(format!("`{name}` takes {wanted}, not {}", call.args.len()));
    mistake.at(&call.name.span).with_help(format!("write `{usage}`")).into()
}
