//! `(:action NAME :parameters (...) :precondition ... :effect ...)`.

use super::{Lowering, Namespace};
use crate::model::Action;
use crate::pddl::outline::{DefineBlock, Section, given_twice};
use crate::pddl::syntax::{FIELDS, Sexpr};
use crate::pddl::unsupported;
use crate::source::{Diagnostic, did_you_mean, nearest};

impl<'a> Lowering<'a> {
    pub(super) fn actions(&mut self, domain: &DefineBlock<'a>) {
        let mut names = Namespace::default();
        for section in domain.sections(":action") {
            let Some((name, fields)) = section.body.split_first().filter(|(n, _)| !n.is_keyword())
            else {
                let error = section.keyword.error("this action has no name");
                self.sink.add(error.with_help("write `(:action NAME :parameters ...)`"));
                continue;
            };
            // Generated domains do repeat names, and other planners accept that.
            if let Some(first) = names.insert(name.key(), name) {
                let warning = name.warning(format!("two actions are called `{}`", name.text()));
                let warning = warning.with_help("both are kept, but a plan cannot tell them apart");
                self.sink.add(warning.with_label(&first.span, "the other one"));
            }
            if self.is_name(name, "an action") {
                let action = self.action(name, fields);
                self.task.actions.extend(action);
            }
        }
    }

    fn action(&mut self, name: &Sexpr, fields: &'a [Sexpr]) -> Option<Action> {
        let [parameters, precondition, effect] = self.fields(fields)?;
        let params = parameters.map_or(Some(Vec::new()), |list| self.variable_list(list))?;
        let (precondition, effects) = self.within(&params, |this| {
            let precondition = precondition.and_then(|form| this.condition(form));
            (precondition, effect.map(|form| this.effects(form)).unwrap_or_default())
        });
        let blank = Action::new(name.text(), params, &name.span);
        Some(Action { precondition: precondition.unwrap_or(blank.precondition), effects, ..blank })
    }

    /// The values of [`FIELDS`], which come in any order and may be left out.
    fn fields(&mut self, items: &'a [Sexpr]) -> Option<[Option<&'a Sexpr>; 3]> {
        let mut found: [Option<Section>; 3] = [None; 3];
        for field in items.chunk_by(|_, next| !next.is_keyword()) {
            let (keyword, body) = field.split_first()?;
            let Some(position) = FIELDS.iter().position(|known| keyword.is(known)) else {
                return self.sink.fail(unknown_field(keyword));
            };
            if let Some(first) = found[position].replace(Section { keyword, body }) {
                return self.sink.fail(given_twice(keyword, first.keyword));
            }
            if let Some(error) = not_one_value(Section { keyword, body }) {
                return self.sink.fail(error);
            }
        }
        Some(found.map(|field| field?.body.first()))
    }
}

/// The mistake in a field or section that takes one value, if it has none or several.
pub fn not_one_value(Section { keyword, body }: Section) -> Option<Diagnostic> {
    let name = keyword.text();
    Some(match body {
        [_] => return None,
        [] => keyword.error(format!("`{name}` has no value")).with_help("write `()` for none"),
        [first, ..] if first.is_word() => {
            let help = format!("put the `(` before it: `({} ...)`", first.text());
            first.is_not(&format!("`(` after `{name}`")).with_help(help)
        }
        [_, second, ..] if near_field(second).is_some() => unknown_field(second),
        [first, second, ..] => {
            let help = match first.call() {
                _ if keyword.is(":parameters") => "put all parameters in one pair of parentheses",
                Some((and, _)) if and.is("and") => "the `(and` before it closes too early",
                _ => "join them with `(and ...)`",
            };
            let message = format!("`{name}` takes one value, so {} is left over", second.brief());
            second.error(message).with_help(help)
        }
    })
}

fn near_field(node: &Sexpr) -> Option<&'static str> {
    let word = node.call().map_or(node, |(head, _)| head);
    (node.is_word() || word.is_keyword()).then(|| nearest(word.text(), FIELDS.iter().copied()))?
}

fn unknown_field(node: &Sexpr) -> Diagnostic {
    unsupported::introduced_by(node).unwrap_or_else(|| {
        let error = node.is_not("`:parameters`, `:precondition` or `:effect`");
        match near_field(node) {
            Some(field) if node.is_word() => error.with_help(did_you_mean(field)),
            Some(field) => error.with_help(format!("`{field}` takes no `(` before it")),
            None if node.is(":") => error.with_help("remove the space after the colon"),
            None if node.is(":cost") => {
                error.with_help("add the effect `(increase (total-cost) N)`")
            }
            None => error.with_help("an action has a name of one word, and then only these three"),
        }
    })
}
