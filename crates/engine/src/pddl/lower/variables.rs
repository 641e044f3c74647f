//! Parameters and quantified variables.

use super::types::OBJECT;
use super::{Lowering, synonyms};
use crate::model::Param;
use crate::pddl::syntax::Sexpr;
use crate::source::{Diagnostic, did_you_mean, nearest};

/// Bindings are enumerated by recursion, one level for each variable.
pub const MAX_IN_SCOPE: usize = 200;
const MAX_COMBINATIONS: usize = 1_000_000_000;

impl<'a> Lowering<'a> {
    /// A typed list of variables, given the slots after those in scope.
    pub(super) fn variables(&mut self, list: &'a [Sexpr]) -> Vec<Param> {
        let mut params: Vec<Param> = Vec::new();
        if self.is_foreign(list) {
            return params;
        }
        for (names, ty) in self.typed_list(list) {
            let (written, ty) = (ty, self.type_of(ty));
            if ty.is_none() && written.and_then(synonyms::of_type).is_some() {
                names.iter().for_each(|name| _ = self.sink.is_new("numeric variable", name.text()));
            }
            let ty = ty.unwrap_or(OBJECT);
            for node in names {
                let slot = self.scope.len() + params.len();
                if slot == MAX_IN_SCOPE {
                    let message = format!("over {MAX_IN_SCOPE} variables are in scope, the limit");
                    self.sink.add(node.error(message));
                    return params;
                }
                if let Some(name) = self.variable_name(node, params.last()) {
                    params.push(Param { name, ty, slot, span: node.span.clone() });
                }
            }
        }
        params
    }

    /// Supplies a missing `?`, so that the uses of the variable raise nothing more.
    fn variable_name(&mut self, node: &Sexpr, previous: Option<&Param>) -> Option<String> {
        let text = node.text();
        if node.is_variable() {
            return Some(text.into());
        }
        if !node.is_word() {
            let help = "variables share one pair of parentheses: `(?a ?b - room ?c - key)`";
            return self.sink.fail(node.is_not("a variable").with_help(help));
        }
        let is_type = self.types.names.contains_key(&node.key());
        let help = match previous {
            Some(glued) if glued.name.ends_with('-') => {
                let error = self.glued_type(&glued.span, node)?;
                return self.sink.fail(error);
            }
            Some(_) if is_type => {
                format!("write `?{text}` for a variable, or `- {text}` for a type")
            }
            _ => format!("write `?{text}`"),
        };
        let error = node.error(format!("the variable `{text}` must start with `?`"));
        // Whoever leaves out one `?` after another needs telling once.
        self.sink.add_as_habit("bare variable", error.with_help(help));
        Some(format!("?{text}"))
    }

    /// Reads something with more variables in scope.
    pub(super) fn within<T>(&mut self, params: &[Param], read: impl FnOnce(&mut Self) -> T) -> T {
        for (position, param) in params.iter().enumerate() {
            let twin = params[..position].iter().find(|p| p.name.eq_ignore_ascii_case(&param.name));
            if let Some(first) = twin {
                let error = Diagnostic::error(format!("`{}` is declared twice", param.name));
                let error = error.at(&param.span).with_label(&first.span, "first declared here");
                self.sink.add(error.with_help("give each variable a name of its own"));
            }
        }
        let outer = self.scope.len();
        self.scope.extend_from_slice(params);
        let result = read(self);
        self.scope.truncate(outer);
        result
    }

    /// As [`Self::within`], for variables that evaluation must try in every combination.
    pub(super) fn quantified<T>(
        &mut self,
        params: &[Param],
        read: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.combinations;
        let sizes = params.iter().map(|param| self.task.types[param.ty].members.len().max(1));
        self.combinations = sizes.fold(outer, usize::saturating_mul);
        if outer <= MAX_COMBINATIONS && self.combinations > MAX_COMBINATIONS {
            let message = "these variables have over a billion combinations of objects, the limit";
            let help = "give them narrower types, or quantify over fewer at once";
            self.sink.add(params[0].span.error(message).with_help(help));
        }
        let result = self.within(params, read);
        self.combinations = outer;
        result
    }

    /// The variables of a quantifier or an action, which come in parentheses.
    pub(super) fn variable_list(&mut self, list: &'a Sexpr) -> Option<Vec<Param>> {
        let Some(items) = list.items() else {
            return self
                .sink
                .fail(list.is_not("a list of variables").with_help("write `(?x - room)`"));
        };
        Some(self.variables(items))
    }

    /// The slot of a variable that is in scope.
    pub(super) fn slot(&mut self, variable: &Sexpr) -> Option<usize> {
        let key = variable.key();
        let is_it = |p: &Param| p.name == variable.text() || p.name.to_lowercase() == key;
        self.scope.iter().rposition(is_it).or_else(|| {
            let error = self.unbound(variable)?;
            self.sink.fail(error)
        })
    }

    fn unbound(&mut self, variable: &Sexpr) -> Option<Diagnostic> {
        let text = variable.text();
        // Reported once for each action or rule.
        let owner = self.task.actions.len().to_string();
        (!self.has_malformed_declaration && self.sink.is_new(&owner, text)).then_some(())?;
        if let Some(glued) = self.scope.iter().find(|p| self.swallows_type(&p.name, text)) {
            return self.glued_type(&glued.span.clone(), variable);
        }
        let names: Vec<_> = self.scope.iter().map(|param| param.name.as_str()).collect();
        // Any two one-letter names are one edit apart, which suggests nothing.
        let near = nearest(text, names.iter().copied()).filter(|_| text.len() > 2);
        let help = match near {
            Some(near) => did_you_mean(near),
            None if self.objects.names.contains_key(&variable.key()[1..]) => {
                format!("for the object, write `{}` without the `?`", &text[1..])
            }
            None if !self.in_domain => {
                "name an object, or bind it with `exists` or `forall`".into()
            }
            None if names.is_empty() => "add it to `:parameters`".into(),
            None => format!("add it to `:parameters`; in scope are `{}`", names.join("`, `")),
        };
        Some(variable.error(format!("the variable `{text}` is not bound")).with_help(help))
    }
}
