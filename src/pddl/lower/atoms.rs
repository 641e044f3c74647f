//! A predicate or function applied to arguments: its name, their number and their types.

use super::Lowering;
use super::types::OBJECT;
use crate::model::{Expr, ExprKind, Sort, SymbolId, TypeId};
use crate::pddl::syntax::Node;
use crate::pddl::unsupported;
use crate::source::text::plural;
use crate::source::{Diagnostic, nearest};

const OPERATORS: &str = "and or not imply exists forall when increase decrease assign";

impl<'a> Lowering<'a> {
    /// Whether a form is an atom even though its predicate has a name such as `assign`.
    pub(super) fn is_plain_atom(&self, form: &Node) -> bool {
        form.call().is_some_and(|(name, args)| {
            args.iter().all(Node::is_word) && self.predicates.contains_key(&name.key())
        })
    }

    /// An atom, or with `Sort::Number` a fluent, which needs no parentheses if it has no arguments.
    pub(super) fn atom(&mut self, form: &'a Node, sort: Sort) -> Option<(SymbolId, Vec<Expr>)> {
        let (name, args) = match form.call() {
            Some(call) => call,
            None if form.is_word() && sort == Sort::Number => (form, &[][..]),
            None => return self.findings.fail(not_an_atom(form)),
        };
        if let Some(refusal) = unsupported::timed(form) {
            return self.findings.fail(refusal);
        }
        let names = if sort == Sort::Truth { &self.predicates } else { &self.functions };
        let Some(&symbol) = names.get(&name.key()) else {
            let error = self.unknown_symbol(name, args, sort)?;
            return self.findings.fail(error);
        };
        if let Some(error) = self.misshapen(name, args, symbol) {
            let is_new = self.findings.is_new("misuse", name.text());
            return self.findings.fail(is_new.then_some(error)?);
        }
        let mut position = 0;
        let terms = self.each(args, |this, arg| {
            position += 1;
            let term = this.term(arg)?;
            this.check_type(&term, arg, symbol, position - 1);
            Some(term)
        })?;
        Some((symbol, terms))
    }

    pub(super) fn read(&mut self, form: &'a Node, sort: Sort) -> Option<Expr> {
        let (symbol, args) = self.atom(form, sort)?;
        Some(Expr::new(ExprKind::Read(symbol, args), &form.span))
    }

    pub(super) fn term(&mut self, node: &'a Node) -> Option<Expr> {
        let kind = match node.call() {
            Some((name, _)) if self.functions.contains_key(&name.key()) => {
                return self.findings.fail(unsupported::object_fluent(&node.span));
            }
            _ if !node.is_word() => {
                let help = "arguments take no parentheses; or is a `)` missing before this one?";
                return self.findings.fail(node.is_not("an object or a variable").with_help(help));
            }
            _ if node.is_variable() => ExprKind::Param(self.slot(node)?),
            _ => ExprKind::Object(self.object(node)?),
        };
        Some(Expr::new(kind, &node.span))
    }

    fn misshapen(&self, name: &Node, args: &[Node], symbol: SymbolId) -> Option<Diagnostic> {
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
                Some(list) => format!("is a `)` missing before {}?", list.brief()),
                None => format!("write `({}{})`", declared.name, types.collect::<String>()),
            };
            error.with_label(&declared.span, "declared here").with_help(help)
        })
    }

    /// A variable of a wider type is let through, since some of its objects fit.
    fn check_type(&mut self, term: &Expr, node: &Node, symbol: SymbolId, position: usize) {
        let wanted = self.task.symbols[symbol].params[position];
        let (found, declaration): (TypeId, _) = match term.kind {
            ExprKind::Param(slot) if !self.types.overlap(self.scope[slot].ty, wanted) => {
                (self.scope[slot].ty, self.scope[slot].span.clone())
            }
            ExprKind::Object(object) if !self.task.types[wanted].contains(object) => {
                let Some(&found) = self.objects.types[object].first() else { return };
                (found, self.task.objects[object].span.clone())
            }
            _ => return,
        };
        let (task, text) = (&self.task, node.text());
        let (name, ty) = (&task.symbols[symbol].name, &task.types[wanted].name);
        let cause = if found == OBJECT { "untyped" } else { name };
        if !self.findings.is_new(cause, &format!("{ty} {}", found.0)) {
            return;
        }
        let suffix = format!("-{}", ty.to_lowercase());
        let glued = (task.objects.iter().zip(&self.objects.types))
            .find(|(o, types)| types[..] == [OBJECT] && o.name.to_lowercase().ends_with(&suffix));
        if let Some((glued, _)) = glued.filter(|_| found == OBJECT) {
            let error = self.glued_type(&glued.span.clone(), node);
            return error.into_iter().for_each(|error| self.findings.add(error));
        }
        let (has, help) = match &task.types[found].name {
            _ if found == OBJECT => {
                ("has no type".into(), format!("declare it as `{text} - {ty}`"))
            }
            found => (
                format!("has the type `{found}`"),
                "check the order of the arguments, and the two declarations".into(),
            ),
        };
        let message =
            format!("`{text}` {has}, but argument {} of `{name}` must be `{ty}`", position + 1);
        let error =
            node.error(message).with_label(&declaration, format!("`{text}` is declared here"));
        let error =
            error.with_label(&task.symbols[symbol].span, format!("`{name}` is declared here"));
        self.findings.add(error.with_help(help));
    }

    fn unknown_symbol(&mut self, name: &Node, args: &[Node], sort: Sort) -> Option<Diagnostic> {
        let what = if sort == Sort::Truth { "predicate" } else { "function" };
        let (text, key) = (name.text(), name.key());
        self.findings.is_new(what, text).then_some(())?;
        if let Some(refusal) = unsupported::introduced_by(name) {
            return Some(refusal);
        }
        if name.is_variable() {
            let help = "the name comes first, as in `(on ?a ?b)` or `(= ?a ?b)`";
            return Some(name.is_not(&format!("the name of a {what}")).with_help(help));
        }
        let operators = OPERATORS.split(' ').filter(|_| !args.iter().all(Node::is_word));
        let help = match nearest(text, operators).or_else(|| self.nearest_symbol(text, sort)) {
            _ if self.functions.contains_key(&key) => format!(
                "`{text}` is a function: test it as in `(> ({text} ...) 0)`, change it with \
                 `increase` or `assign`, and start it with `(= ({text} ...) 0)`"
            ),
            _ if self.predicates.contains_key(&key) => {
                format!("`{text}` is a predicate, which is true or false and not a number")
            }
            _ if name.is_any(&["!=", "<>", "/="]) => "write `(not (= A B))`".into(),
            _ if name.is("==") => "write `=`".into(),
            _ if name.is_any(&["=>", "=<"]) => "write `>=`, `<=` or `imply`".into(),
            _ if name.is("if") => "write `when` in an effect, and `imply` in a condition".into(),
            Some(near) if name.is(near) => format!("`{near}` cannot stand here"),
            Some(near) => format!("did you mean `{near}`?"),
            None if self.types.names.contains_key(&key) => {
                format!("`{text}` is a type; give it where the name is declared: `x - {text}`")
            }
            None => format!("declare it in the domain's `:{what}s`"),
        };
        Some(name.error(format!("there is no {what} `{text}`")).with_help(help))
    }

    pub(super) fn nearest_symbol(&self, name: &str, sort: Sort) -> Option<&str> {
        let symbols = self.task.symbols.iter().filter(|symbol| symbol.sort == sort);
        nearest(name, symbols.map(|symbol| symbol.name.as_str()))
    }
}

fn not_an_atom(form: &Node) -> Diagnostic {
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
