//! The diagnostics for an argument of the wrong type, and for an undeclared name.

use std::sync::Arc;

use super::Lowering;
use super::synonyms;
use super::types::OBJECT;
use crate::model::{Expr, ExprKind, Sort, SymbolId, TypeId};
use crate::pddl::syntax::Sexpr;
use crate::pddl::unsupported;
use crate::source::{Diagnostic, Span, did_you_mean, nearest};

const OPERATORS: &str = "and or not imply exists forall when increase decrease assign";

impl Lowering<'_> {
    pub(super) fn check_type(
        &mut self,
        terms: &[Expr],
        node: &Sexpr,
        symbol: SymbolId,
        nth: usize,
    ) {
        let (term, wanted) = (&terms[nth], self.task.symbols[symbol].params[nth]);
        if self.fits(term, wanted) {
            return self.note_use(term, wanted);
        }
        let Some(found) = self.type_of_term(term) else { return };
        if !self.sink.is_new_mismatch(wanted, found) {
            return;
        }
        let params = self.task.symbols[symbol].params.clone();
        let swap = (0..terms.len()).find(|&other| {
            self.fits(term, params[other])
                && self.fits(&terms[other], wanted)
                && !self.fits(&terms[other], params[other])
        });
        // Two arguments in each other's place are one mistake.
        if let Some((other, ty)) = swap.and_then(|it| Some((it, self.type_of_term(&terms[it])?))) {
            self.sink.is_new_mismatch(params[other], ty);
        }
        if let Some(error) = self.wrong_type(term, node, (symbol, nth), found) {
            self.sink.add(match swap {
                Some(other) => {
                    let other = terms[other].span.text();
                    error.with_help(format!(
                        "check the order of the arguments: swap it with `{other}`"
                    ))
                }
                None => error,
            });
        }
    }

    /// A variable of a wider type is let through, since some of its objects fit.
    fn fits(&mut self, term: &Expr, wanted: TypeId) -> bool {
        match term.kind {
            ExprKind::Param(slot) => self.types.overlap(self.scope[slot].ty, wanted),
            ExprKind::Object(object) => self.task.types[wanted].contains(object),
            _ => true,
        }
    }

    /// `None` if its declaration could not be read.
    pub(super) fn type_of_term(&self, term: &Expr) -> Option<TypeId> {
        match term.kind {
            ExprKind::Param(slot) => Some(self.scope[slot].ty),
            ExprKind::Object(object) => self.objects.types[object].first().copied(),
            _ => None,
        }
    }

    fn wrong_type(
        &mut self,
        term: &Expr,
        node: &Sexpr,
        (symbol, position): (SymbolId, usize),
        found: TypeId,
    ) -> Option<Diagnostic> {
        let (symbol, text) = (&self.task.symbols[symbol], node.text());
        let (name, wanted) = (&symbol.name, &self.task.types[symbol.params[position]].name);
        let group = self.declared_with(term);
        let suffix = format!("-{}", wanted.to_lowercase());
        let is_glued = |name: &str| name.ends_with('-') || name.to_lowercase().ends_with(&suffix);
        if let Some(glued) = group[1..].iter().find(|it| is_glued(it.text())) {
            return self.glued_type(&(*glued).clone(), node);
        }
        let (wanted_id, found_name) = (symbol.params[position], &self.task.types[found].name);
        let has = match found {
            OBJECT => "has no type".into(),
            _ => format!("has the type `{found_name}`"),
        };
        let subtype = format!("write `{found_name} - {wanted}` in `:types`");
        let help = if self.types.is_within(wanted_id, found) {
            format!("declare it as `{text} - {wanted}`")
        } else if wanted.starts_with('(') || found_name.starts_with('(') {
            "check the two declarations".into()
        } else if let Some(help) = self.missing_type(term, &group, found, wanted_id) {
            help
        } else if self.has_problem && self.task.types[wanted_id].members.is_empty() {
            format!("nothing has the type `{wanted}`; if it is meant as a supertype, {subtype}")
        } else {
            format!("pass a `{wanted}` here; or, if every `{found_name}` is one, {subtype}")
        };
        let ordinal = position + 1;
        let error = node.error(format!(
            "`{text}` {has}, but argument {ordinal} of `{name}` must be `{wanted}`"
        ));
        let error = error.with_label(group[0], format!("`{text}` is declared here"));
        Some(error.with_label(&symbol.span, format!("`{name}` is declared here")).with_help(help))
    }

    /// Advice for a name that seems to lack its own `- type`, and so has that of later names.
    fn missing_type(
        &self,
        term: &Expr,
        group: &[&Span],
        found: TypeId,
        wanted: TypeId,
    ) -> Option<String> {
        let shared = group.chunk_by(|a, b| are_neighbours(a, b)).next()?;
        let [first, .., last] = shared else { return None };
        // A type that no symbol asks for is more likely to lack its supertype.
        let mut takers =
            self.task.symbols.iter().filter(|it| it.params.contains(&found)).peekable();
        takers.peek()?;
        let is_empty = self.has_problem && self.task.types[wanted].members.is_empty();
        let [from, to] = [found, wanted].map(|ty| &self.task.types[ty].name);
        let is_likely = match term.kind {
            ExprKind::Param(_) => {
                !is_empty && !self.scope.iter().any(|it| self.types.is_within(it.ty, wanted))
            }
            _ if first.line() < last.line() => {
                let other =
                    if is_empty { String::new() } else { format!(", or pass a `{to}` here") };
                return Some(format!(
                    "`- {from}` applies to every name before it, on earlier lines too; end line \
                     {} with `- {to}`{other}",
                    first.line()
                ));
            }
            _ => is_empty && takers.any(|it| it.params.contains(&wanted)),
        };
        let name = first.text();
        is_likely
            .then(|| format!("`- {from}` applies to every name before it; write `{name} - {to}`"))
    }

    /// The declaration of a variable or object, and those of the same type that follow it.
    fn declared_with(&self, term: &Expr) -> Vec<&Span> {
        match term.kind {
            ExprKind::Param(slot) => {
                let later = self.scope[slot..].iter();
                later.take_while(|p| p.ty == self.scope[slot].ty).map(|p| &p.span).collect()
            }
            ExprKind::Object(object) => {
                let later = self.task.objects.iter().zip(&self.objects.types).skip(object.index());
                let same = later.take_while(|(_, types)| **types == self.objects.types[object]);
                same.map(|(object, _)| &object.span).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn unknown_symbol(
        &mut self,
        name: &Sexpr,
        args: &[Sexpr],
        sort: Sort,
    ) -> Option<Diagnostic> {
        let what = if sort == Sort::Truth { "predicate" } else { "function" };
        let (text, key) = (name.text(), name.key());
        self.sink.is_new(what, text).then_some(())?;
        if let Some(refusal) = unsupported::introduced_by(name) {
            return Some(refusal);
        }
        if name.is_variable() {
            let help = "the name comes first, as in `(on ?a ?b)` or `(= ?a ?b)`";
            return Some(name.is_not(&format!("the name of a {what}")).with_help(help));
        }
        let operators = OPERATORS.split(' ').filter(|_| !args.iter().all(Sexpr::is_word));
        let help = match nearest(text, operators).or_else(|| self.nearest_symbol(text, sort)) {
            _ if self.functions.contains_key(&key) => format!(
                "`{text}` is a function: test it as in `(> ({text} ...) 0)`, change it with \
                 `increase` or `assign`, and start it with `(= ({text} ...) 0)`"
            ),
            _ if self.predicates.contains_key(&key) => {
                format!("`{text}` is a predicate, which is true or false and not a number")
            }
            _ if let Some(advice) = synonyms::of_operator(name, args) => advice.into(),
            _ if name.is_any(&["!=", "<>", "/="]) => "write `(not (= A B))`".into(),
            _ if name.is_any(&["+", "-", "+=", "-="]) => {
                "compare a sum, or change a function with `increase` or `decrease`".into()
            }
            _ if text.starts_with(['!', '~']) => "negate an atom with `(not (name ...))`".into(),
            _ if name.is("==") => "write `=`".into(),
            _ if name.is_any(&["=>", "=<"]) => "write `>=`, `<=` or `imply`".into(),
            _ if name.is("if") => "write `when` in an effect, and `imply` in a condition".into(),
            Some(near) if name.is(near) => format!("`{near}` cannot stand here"),
            Some(near) => did_you_mean(near),
            None if self.types.names.contains_key(&key) => {
                format!("`{text}` is a type; give it where the name is declared: `x - {text}`")
            }
            None if !self.task.symbols.iter().any(|symbol| symbol.sort == sort) => {
                self.sink.is_new("no section", what).then_some(())?;
                format!("the domain declares none; list every {what} in a `(:{what}s ...)` section")
            }
            None => format!("declare it in the domain's `:{what}s`"),
        };
        let error = name.error(format!("there is no {what} `{text}`")).with_help(help);
        // The typo may equally be in the declaration.
        let near = self.nearest_symbol(text, sort);
        Some(match self.task.symbols.iter().find(|symbol| Some(&*symbol.name) == near) {
            Some(symbol) => error.with_label(&symbol.span, "a similar name is declared here"),
            None => error,
        })
    }

    pub(super) fn nearest_symbol(&self, name: &str, sort: Sort) -> Option<&str> {
        let symbols = self.task.symbols.iter().filter(|symbol| symbol.sort == sort);
        nearest(name, symbols.map(|symbol| symbol.name.as_str()))
    }
}

/// Whether only spaces and comments stand between two names.
fn are_neighbours(a: &Span, b: &Span) -> bool {
    let between = a.source.text.get(a.bytes().end..b.bytes().start);
    let is_blank = |line: &str| line.trim_start().chars().next().is_none_or(|c| c == ';');
    Arc::ptr_eq(&a.source, &b.source) && between.is_some_and(|it| it.lines().all(is_blank))
}
