//! A predicate or function applied to arguments: its name, their number and their types.

use super::Lowering;
use crate::model::{Expr, ExprKind, Sort, SymbolId};
use crate::pddl::syntax::Sexpr;
use crate::pddl::unsupported;
use crate::source::Diagnostic;
use crate::source::text::plural;

impl<'a> Lowering<'a> {
    /// Whether a form is an atom even though its predicate has a name such as `assign`.
    pub(super) fn is_plain_atom(&self, form: &Sexpr) -> bool {
        form.call().is_some_and(|(name, args)| {
            args.iter().all(Sexpr::is_word) && self.predicates.contains_key(&name.key())
        })
    }

    /// An atom, or with `Sort::Number` a fluent, which needs no parentheses if it has no arguments.
    pub(super) fn atom(&mut self, form: &'a Sexpr, sort: Sort) -> Option<(SymbolId, Vec<Expr>)> {
        if let Some([_, sign, _, ..]) = form.items()
            && sign.is_any(&["=", "<", "<=", ">", ">=", "+", "*", "/", "and", "or"])
            && !self.objects.names.contains_key(&sign.key())
        {
            let error = sign.error(format!("`{}` stands between its operands", sign.text()));
            let help = format!("in PDDL the operator comes first: `({} A B)`", sign.text());
            return self.sink.fail(error.with_help(help));
        }
        let (name, args) = match form.call() {
            Some(call) => call,
            None if form.is_word() && sort == Sort::Number => (form, &[][..]),
            None => {
                // In `on(a b)`, what follows would be reported as a predicate `a`.
                let rest = form.span.source.text[form.span.bytes().end..].strip_prefix('(');
                let next = rest.and_then(|rest| rest.split([' ', ')', '\n']).next());
                self.sink.is_new("predicate", next.unwrap_or_default());
                self.sink.add_as_habit("no atom", not_an_atom(form));
                return None;
            }
        };
        if let Some(refusal) = unsupported::timed(form) {
            return self.sink.fail(refusal);
        }
        let names = if sort == Sort::Truth { &self.predicates } else { &self.functions };
        let Some(&symbol) = names.get(&name.key()) else {
            let error = self.unknown_symbol(name, args, sort)?;
            return self.sink.fail(error);
        };
        if let Some(error) = self.malformed(name, args, symbol) {
            let is_new = self.sink.is_new("misuse", name.text());
            return self.sink.fail(is_new.then_some(error)?);
        }
        let terms = self.each(args, Self::term)?;
        (0..terms.len()).for_each(|nth| self.check_type(&terms, &args[nth], symbol, nth));
        Some((symbol, terms))
    }

    pub(super) fn read(&mut self, form: &'a Sexpr, sort: Sort) -> Option<Expr> {
        let (symbol, args) = self.atom(form, sort)?;
        Some(Expr::new(ExprKind::Read(symbol, args), &form.span))
    }

    pub(super) fn term(&mut self, node: &'a Sexpr) -> Option<Expr> {
        let kind = match node.call() {
            Some((name, _)) if self.functions.contains_key(&name.key()) => {
                return self.sink.fail(unsupported::object_fluent(&node.span));
            }
            _ if !node.is_word() => {
                let help = "arguments take no parentheses; or is a `)` missing before this one?";
                return self.sink.fail(node.is_not("an object or a variable").with_help(help));
            }
            _ if node.is_variable() => ExprKind::Param(self.slot(node)?),
            _ => ExprKind::Object(self.object(node)?),
        };
        Some(Expr::new(kind, &node.span))
    }

    fn malformed(&self, name: &Sexpr, args: &[Sexpr], symbol: SymbolId) -> Option<Diagnostic> {
        if let Some(dash) = args.iter().find(|arg| arg.is("-")) {
            let error = dash.error("a type is written only where a name is declared");
            return Some(error.with_help("remove the dash and the type"));
        }
        let declared = &self.task.symbols[symbol];
        (args.len() != declared.params.len()).then(|| {
            let wanted = plural(declared.params.len(), "argument");
            let error =
                name.error(format!("`{}` takes {wanted}, but has {}", name.text(), args.len()));
            let types =
                declared.params.iter().map(|&ty| format!(" <{}>", self.task.types[ty].name));
            let help = match args.iter().find(|arg| !arg.is_word()) {
                Some(_) if args.len() == 1 => {
                    "the arguments take no parentheses of their own".into()
                }
                Some(list) => format!("is a `)` missing before {}?", list.brief()),
                None => format!("write `({}{})`", declared.name, types.collect::<String>()),
            };
            error.with_label(&declared.span, "declared here").with_help(help)
        })
    }
}

fn not_an_atom(form: &Sexpr) -> Diagnostic {
    let help = match form.items() {
        None if form.is_any(&["and", "or", "not"]) => {
            format!("an operator comes first inside its parentheses: `({} ...)`", form.text())
        }
        None => "an atom has its name inside the parentheses: `(on a b)`".into(),
        Some([_]) => "remove the outer pair of parentheses".into(),
        Some(_) => "join several with `and`: `(and (...) (...))`".into(),
    };
    form.is_not("`(name ...)`").with_help(help)
}
