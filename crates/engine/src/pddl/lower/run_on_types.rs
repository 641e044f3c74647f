//! A line of `:types` that ran on into the supertype of a later line, and so made subtypes by
//! accident. The signs are that no atom uses one as its supertype, and that a predicate takes the
//! two side by side.

use super::Lowering;
use super::types::OBJECT;
use crate::model::{Expr, TypeId};
use crate::pddl::syntax::Sexpr;

/// A type whose supertype is written on a later line, after other names.
pub struct RunOn<'a> {
    name: &'a Sexpr,
    ty: TypeId,
    parent_name: &'a Sexpr,
    parent: TypeId,
}

impl<'a> Lowering<'a> {
    pub(super) fn note_run_on_types(&mut self, names: &'a [Sexpr], parent_name: &'a Sexpr) {
        let type_of = |name: &Sexpr| self.types.names.get(&name.key()).copied();
        let Some((parent, last)) = type_of(parent_name).zip(names.last()) else { return };
        let earlier =
            names.iter().filter(|it| parent != OBJECT && it.span.line() < last.span.line());
        let run_on = |name| Some(RunOn { name, ty: type_of(name)?, parent_name, parent });
        self.run_ons.extend(earlier.filter_map(run_on));
    }

    /// A term that stands where its supertype is wanted shows that the subtype is meant.
    pub(super) fn note_use(&mut self, term: &Expr, wanted: TypeId) {
        if self.run_ons.is_empty() || wanted == OBJECT {
            return;
        }
        let Some(found) = self.type_of_term(term) else { return };
        let types = &self.types;
        self.run_ons.retain(|it| {
            let is_as_parent = types.is_within(found, it.ty) && types.is_within(it.parent, wanted);
            !(is_as_parent || found == it.parent && wanted == it.ty)
        });
    }

    pub(super) fn warn_of_run_on_types(&mut self) {
        for RunOn { name, ty, parent_name, parent } in std::mem::take(&mut self.run_ons) {
            let mut symbols = self.task.symbols.iter();
            let Some(sign) =
                symbols.find(|it| it.params.contains(&ty) && it.params.contains(&parent))
            else {
                continue;
            };
            if self.sink.is_new_at(&parent_name.span) {
                let (text, parent) = (name.text(), parent_name.text());
                let help = format!(
                    "`- {parent}` applies to every name before it, on earlier lines too; if that \
                     is not meant, end line {} with `- object`",
                    name.span.line()
                );
                let warning = name.warning(format!("`{text}` is read as a subtype of `{parent}`"));
                let warning = warning.with_label(&sign.span, "but this takes them side by side");
                self.sink.add(warning.with_help(help));
            }
        }
    }
}
