//! The declarations of predicates and functions.

use super::Lowering;
use crate::model::{Sort, Symbol, SymbolId};
use crate::pddl::outline::Section;
use crate::pddl::syntax::Sexpr;
use crate::pddl::unsupported;

impl<'a> Lowering<'a> {
    pub(super) fn declare_predicates(&mut self, section: Section<'a>) {
        for form in section.body {
            self.declare_symbol(form, Sort::Truth);
        }
    }

    pub(super) fn declare_functions(&mut self, section: Section<'a>) {
        for (forms, result) in self.typed_list(section.body) {
            let is_numeric = |ty: &Sexpr| {
                let is_own = self.types.names.contains_key(&ty.key());
                ty.is_any(&["number", "-"]) || !is_own && ty.is_any(&["int", "integer", "float"])
            };
            if let Some(ty) = result.filter(|ty| !is_numeric(ty)) {
                self.sink.add(unsupported::object_fluent(&ty.span));
            }
            for form in forms {
                self.declare_symbol(form, Sort::Number);
            }
        }
    }

    pub(super) fn declare_symbol(&mut self, form: &'a Sexpr, sort: Sort) -> Option<SymbolId> {
        let what = if sort == Sort::Truth { "predicate" } else { "function" };
        let Some((name, list)) = form.call() else {
            let error = form.is_not(&format!("a {what} in parentheses"));
            self.report_malformed(error.with_help("declare it as `(name ?x - type)`"));
            return None;
        };
        if let Some(refusal) = unsupported::introduced_by(name).filter(|_| name.is_keyword()) {
            return self.sink.fail(refusal);
        }
        if name.is("=") {
            let warning = name.warning("`=` is built in, so this declaration is ignored");
            return self.sink.fail(warning.with_help("remove it"));
        }
        self.is_name(name, &format!("a {what}")).then_some(())?;
        let params: Vec<_> = self.variables(list).iter().map(|param| param.ty).collect();
        let names = if sort == Sort::Truth { &mut self.predicates } else { &mut self.functions };
        let fresh = SymbolId::new(self.task.symbols.len());
        let symbol = *names.entry(name.key()).or_insert(fresh);
        if symbol == fresh {
            self.task.symbols.push(Symbol::new(name.text(), params, sort, &name.span));
            return Some(symbol);
        }
        let first = &self.task.symbols[symbol];
        let twice = format!("the {what} `{}` is declared twice", name.text());
        let diagnostic = if first.params == params {
            name.warning(twice).with_help("remove one")
        } else {
            self.sink.is_new("misuse", name.text());
            let help = "a name has one list of parameters; rename one, or use `(either a b)`";
            name.error(format!("{twice}, with different parameters")).with_help(help)
        };
        self.sink.add(diagnostic.with_label(&first.span, "first declared here"));
        Some(symbol)
    }
}
