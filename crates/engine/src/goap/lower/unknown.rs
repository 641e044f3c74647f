//! The diagnostic for an unknown name.

use super::resolve::{FUNCTIONS, NODE_PROPERTIES};
use super::{Access, Scope};
use crate::goap::errors::ReadErrors;
use crate::goap::names::{Declared, unknown};
use crate::goap::syntax::{EXTREME_HELP, Name, is_extreme};
use crate::model::Sort;
use crate::source::nearest;

impl Scope<'_> {
    pub(super) fn unknown(&self, name: &Name, hint: Option<Sort>) -> ReadErrors {
        if self.names.is_suppressed(name) {
            return ReadErrors::default();
        }
        let is_wanted = |meaning| match (self.declared(meaning, name), hint) {
            (Some(overload), Some(wanted)) => self.overlap(overload.sort, wanted),
            (overload, _) => overload.is_some(),
        };
        let mut known = self.names.spellings(self.task, is_wanted);
        let params =
            self.params.iter().filter(|p| hint.is_none_or(|s| self.overlap(Sort::Object(p.ty), s)));
        known.extend(params.map(|param| param.name.as_str()));
        known.extend(nearest(&name.text, FUNCTIONS.map(|(word, _)| word)));
        let mut mistake = unknown(name, "name", &known);
        let may_be_member = self.access == Access::Constants && hint.is_none();
        let listing = (may_be_member && nearest(&name.text, known).is_none())
            .then(|| format!("if it is one of a list, add the list: `{0} of {0}, ...`", name.text));
        mistake.help = self.misuse(name).or(listing).or(mistake.help);
        mistake.into()
    }

    /// Advice for a name that is unknown here, but is not a typo.
    fn misuse(&self, name: &Name) -> Option<String> {
        let text = &name.text;
        let is_operand = |part: &str| {
            part.parse::<f64>().is_ok()
                || !self.overloads(&Name::implied(part, &name.span)).is_empty()
        };
        let mut splits =
            text.match_indices('-').take(8).map(|(at, _)| (&text[..at], &text[at + 1..]));
        let is_difference = |(left, right): &(&str, &str)| {
            is_operand(left) && (is_operand(right) || right.split('-').all(is_operand))
        };
        if let Some((left, right)) = splits.find(is_difference) {
            let advice = format!("to subtract, write `{left} - {right}`");
            return Some(format!("a hyphen is part of a name; {advice}"));
        }
        Some(match self.names.meanings(text).next() {
            Some(Declared::Type(_)) => {
                format!("`{text}` is a type; range over it with `x in {text}`")
            }
            Some(_) => format!("`{text}` is an action, which only a filter can ask about"),
            None if self.names.declared_later.contains(&text.to_lowercase()) => {
                format!("`{text}` must be declared above the first declaration that uses it")
            }
            None if NODE_PROPERTIES.iter().any(|(word, _)| word == text) => {
                format!("`{text}` belongs to a search node, which only a filter can ask about")
            }
            None if is_extreme(text) && text.len() > 3 => EXTREME_HELP.into(),
            None if ["sum", "count", "all", "any"].contains(&text.as_str()) => {
                format!("`{text}` ranges over a type: `{text}(x in type: ...)`")
            }
            None => return None,
        })
    }
}
