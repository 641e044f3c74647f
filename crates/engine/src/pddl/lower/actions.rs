//! `(:action NAME :parameters (...) :precondition ... :effect ...)`.

use super::{Lowering, Namespace};
use crate::model::{Action, ExprKind};
use crate::pddl::outline::{DefineBlock, Section, given_twice};
use crate::pddl::syntax::{ACTIONS, DURATIVE_FIELDS, FIELDS, Sexpr};
use crate::pddl::unsupported;
use crate::source::{Diagnostic, did_you_mean, nearest};

impl<'a> Lowering<'a> {
    pub(super) fn actions(&mut self, domain: &DefineBlock<'a>) {
        let mut names = Namespace::default();
        let is_durative = domain.sections(":durative-action").next().is_some();
        for section in domain.sections_among(ACTIONS) {
            let Some((name, fields)) = section.body.split_first().filter(|(n, _)| !n.is_keyword())
            else {
                let error = section.keyword.error("this action has no name");
                let help = format!("write `({} NAME :parameters ...)`", section.keyword.key());
                self.sink.add(error.with_help(help));
                continue;
            };
            // Generated domains do repeat names, and other planners accept that.
            if let Some(first) = names.insert(name.key(), name) {
                let message = format!("two actions are called `{}`", name.text());
                let twice = match is_durative {
                    true => name.error(message).with_help("a timed plan cannot tell them apart"),
                    false => (name.warning(message))
                        .with_help("both are kept, but a plan cannot tell them apart"),
                };
                self.sink.add(twice.with_label(&first.span, "the other one"));
            }
            if !self.is_name(name, "an action") {
                continue;
            }
            if section.keyword.is(":durative-action") {
                self.require(":durative-actions", section.keyword);
                let actions = self.durative_action(name, fields);
                self.task.actions.extend(actions.unwrap_or_default());
            } else if let Some(mut action) = self.action(name, fields) {
                // Beside durative actions, a step costs the time that it takes.
                if is_durative {
                    action.cost.kind = ExprKind::Number(0.0);
                }
                self.task.actions.push(action);
            }
        }
    }

    fn action(&mut self, name: &Sexpr, fields: &'a [Sexpr]) -> Option<Action> {
        let [parameters, precondition, effect] = self.fields(fields, FIELDS)?;
        let params = parameters.map_or(Some(Vec::new()), |list| self.variable_list(list))?;
        let (precondition, effects) = self.within(&params, |this| {
            let precondition = precondition.and_then(|form| this.condition(form));
            (precondition, effect.map(|form| this.effects(form)).unwrap_or_default())
        });
        let blank = Action::new(name.text(), params, &name.span);
        Some(Action { precondition: precondition.unwrap_or(blank.precondition), effects, ..blank })
    }

    /// The values of the `known` fields, which come in any order and may be left out.
    pub(super) fn fields<const N: usize>(
        &mut self,
        items: &'a [Sexpr],
        known: &[&'static str; N],
    ) -> Option<[Option<&'a Sexpr>; N]> {
        let mut found: [Option<Section>; N] = [None; N];
        for field in items.chunk_by(|_, next| !next.is_keyword()) {
            let (keyword, body) = field.split_first()?;
            let Some(position) = known.iter().position(|known| keyword.is(known)) else {
                return self.sink.fail(unknown_field(keyword, known));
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
        [_, second, ..] if near_field(second, FIELDS).is_some() => unknown_field(second, FIELDS),
        [_, second, ..] if near_field(second, DURATIVE_FIELDS).is_some() => {
            unknown_field(second, DURATIVE_FIELDS)
        }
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

fn near_field(node: &Sexpr, known: &[&'static str]) -> Option<&'static str> {
    let word = node.call().map_or(node, |(head, _)| head);
    (node.is_word() || word.is_keyword()).then(|| nearest(word.text(), known.iter().copied()))?
}

fn unknown_field(node: &Sexpr, known: &[&'static str]) -> Diagnostic {
    unsupported::introduced_by(node).unwrap_or_else(|| {
        let (others, last) = known.split_at(known.len() - 1);
        let error = node.is_not(&format!("`{}` or `{}`", others.join("`, `"), last[0]));
        match near_field(node, known) {
            _ if node.is(":precondition") => {
                error.with_help("a durative action has a `:condition`")
            }
            _ if node.is(":duration") => {
                error.with_help("an action that takes time starts with `(:durative-action`")
            }
            _ if node.is(":condition") => error
                .with_help("write `:precondition`, or start the action with `(:durative-action`"),
            Some(field) if node.is_word() => error.with_help(did_you_mean(field)),
            Some(field) => error.with_help(format!("`{field}` takes no `(` before it")),
            None if node.is(":") => error.with_help("remove the space after the colon"),
            None if node.is(":cost") => {
                error.with_help("add the effect `(increase (total-cost) N)`")
            }
            None => {
                let count = if known.len() == 3 { "three" } else { "four" };
                error.with_help(format!(
                    "an action has a name of one word, and then only these {count}"
                ))
            }
        }
    })
}
