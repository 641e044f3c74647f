//! The shape `a b - type c - other d`, which declares types, objects, variables and functions.

use super::Lowering;
use crate::pddl::syntax::Sexpr;
use crate::source::{Diagnostic, nearest};

const ORDER: &str = "names come first, then a dash and the type: `?a ?b - room`";

/// Some names, and the type that follows them, if one does.
pub type TypedGroup<'a> = (&'a [Sexpr], Option<&'a Sexpr>);

impl<'a> Lowering<'a> {
    pub(super) fn typed_list(&mut self, mut items: &'a [Sexpr]) -> Vec<TypedGroup<'a>> {
        let mut groups = Vec::new();
        while let Some(dash) = items.iter().position(|item| item.is("-")) {
            // Generators write `- type` even when there is nothing of that type.
            let ty = items.get(dash + 1).filter(|ty| !ty.is("-") && !ty.is_variable());
            if ty.is_none() {
                let error = items[dash].error("a type must follow this `-`");
                self.sink.add(error.with_help(ORDER));
            }
            groups.push((&items[..dash], ty.or(items.get(dash))));
            items = &items[dash + 1 + usize::from(ty.is_some())..];
        }
        groups.push((items, None));
        groups
    }

    /// Whether a word can name a type, an object, a symbol or an action. Reports it if not.
    pub(super) fn is_name(&mut self, node: &Sexpr, what: &str) -> bool {
        let help = if node.is_variable() {
            "only variables start with `?`"
        } else if node.is_keyword() {
            "only keywords start with `:`"
        } else if !node.is_word() {
            "a name takes no parentheses"
        } else {
            return true;
        };
        self.report_malformed(node.is_not(&format!("the name of {what}")).with_help(help));
        false
    }

    /// Reports a malformed declaration, but not each of its neighbours that shares the mistake.
    pub(super) fn report_malformed(&mut self, error: Diagnostic) {
        self.has_malformed_declaration = true;
        if self.sink.is_new("garbled", error.help.as_deref().unwrap_or_default()) {
            self.sink.add(error);
        }
    }

    /// Reports a list of objects or variables that is typed as in another language.
    pub(super) fn is_foreign(&mut self, list: &[Sexpr]) -> bool {
        let is_type = |node: &Sexpr| self.types.names.contains_key(&node.key());
        let is_like_type = |node: &Sexpr| {
            let types = self.task.types.iter().map(|ty| ty.name.as_str());
            !node.is_word() || !node.is_variable() && nearest(node.text(), types).is_some()
        };
        let error = match (list, list.iter().find(|item| item.is(":"))) {
            (_, Some(colon)) => colon.error("a type follows a dash, not a colon"),
            ([ty, dash, name, ..], _) if is_type(ty) && dash.is("-") && !is_like_type(name) => {
                ty.error(format!("the type `{}` comes before its names", ty.text()))
            }
            _ => return false,
        };
        self.report_malformed(error.with_help(ORDER));
        true
    }
}
