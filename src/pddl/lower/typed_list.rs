//! The shape `a b - type c - other d`, which declares types, objects, variables and functions.

use super::Lowering;
use crate::pddl::syntax::Node;

/// Some names, and the type that follows them, if one does.
pub type Group<'a> = (&'a [Node], Option<&'a Node>);

impl<'a> Lowering<'a> {
    pub(super) fn typed_list(&mut self, mut items: &'a [Node]) -> Vec<Group<'a>> {
        let mut groups = Vec::new();
        while let Some(dash) = items.iter().position(|item| item.is("-")) {
            // Generators write `- type` even when there is nothing of that type.
            let ty = items.get(dash + 1).filter(|ty| !ty.is("-") && !ty.is_variable());
            if ty.is_none() {
                let error = items[dash].error("a type must follow this `-`");
                self.findings
                    .add(error.with_help("names come first, then the type: `?a ?b - room`"));
            }
            groups.push((&items[..dash], ty.or(items.get(dash))));
            items = &items[dash + 1 + usize::from(ty.is_some())..];
        }
        groups.push((items, None));
        groups
    }

    /// Whether a word can name a type, an object, a symbol or an action. Reports it if not.
    pub(super) fn is_name(&mut self, node: &Node, what: &str) -> bool {
        let help = if node.is_variable() {
            "only variables start with `?`"
        } else if node.is_keyword() {
            "only keywords start with `:`"
        } else if !node.is_word() {
            "a name takes no parentheses"
        } else {
            return true;
        };
        self.findings.add(node.is_not(&format!("the name of {what}")).with_help(help));
        false
    }
}
