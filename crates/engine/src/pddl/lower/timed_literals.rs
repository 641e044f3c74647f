//! `(at 9 (open))` in `:init` (Edelkamp and Hoffmann, 2004).

use super::Lowering;
use crate::model::{ExprKind, Role, Sort, TimedLiteral, on_the_clock};
use crate::pddl::syntax::Sexpr;
use crate::sort::StableSort;

pub(super) fn is_timed_literal(form: &Sexpr) -> bool {
    matches!(form.items(), Some([at, time, what])
        if at.is("at") && time.number().is_some() && !what.is_word())
}

impl<'a> Lowering<'a> {
    pub(super) fn timed_literals(&mut self, forms: Vec<&'a Sexpr>) -> Option<()> {
        let first = *forms.first()?;
        self.require(":timed-initial-literals", first);
        if let Some(effect) = self.task.unsplittable() {
            let message = "timed initial literals are not supported beside an effect that depends \
                           on what holds `over all`";
            let error = first.error(message).with_label(effect, "here");
            return self
                .sink
                .fail(error.with_help("test the effect's condition `at start` or `at end`"));
        }
        // Beside a clock, a step costs the time that it takes.
        for action in self.task.actions.iter_mut().filter(|it| it.timing.is_none()) {
            action.cost.kind = ExprKind::Number(0.0);
        }
        let mut literals =
            Vec::from_iter(forms.into_iter().filter_map(|it| self.timed_literal(it)));
        literals.stable_sort_by(|a, b| a.time.total_cmp(&b.time).then_with(|| a.atom.cmp(&b.atom)));
        for [one, other] in literals.array_windows() {
            if one.time == other.time && one.atom == other.atom && one.holds != other.holds {
                let error = other.span.error("this is made both true and false at one time");
                let error = error.with_label(&one.span, "the other one");
                self.sink.add(error.with_help("remove one of the two, or move it"));
            }
        }
        self.task.set_timed_literals(literals);
        Some(())
    }

    pub(super) fn refuse_timed_derived_goal(&mut self) {
        let (task, literals) = (&self.task, self.task.timed_literals());
        let derived =
            task.goal.symbols().into_iter().filter(|&it| task.symbols[it].role == Role::Derived);
        let basis = Vec::from_iter(
            derived.filter(|_| !literals.is_empty()).flat_map(|it| task.basis_of(it)),
        );
        if let Some(literal) = literals.iter().find(|it| basis.contains(&it.atom.symbol)) {
            let message = "a derived goal that a timed initial literal changes is not supported";
            let error = task.goal.span.error(message).with_label(&literal.span, "this one");
            self.sink.add(error.with_help("write out the condition that the rule stands for"));
        }
    }

    fn timed_literal(&mut self, form: &'a Sexpr) -> Option<TimedLiteral> {
        let [_, when, what] = form.items()? else { return None };
        let time = when.number().filter(|time| *time >= 0.0).map(on_the_clock).or_else(|| {
            self.sink.fail(when.error("a time cannot be negative").with_help("plans start at 0"))
        })?;
        let (atom, holds) = match what.call() {
            Some((not, [atom])) if not.is("not") => (atom, false),
            Some((head, _)) if head.is_any(&["=", "assign", "increase", "decrease"]) => {
                let help = "let a timed literal switch between two facts, and give the action a \
                            version for each";
                let error = what.error("timed initial fluents are not supported");
                return self.sink.fail(error.with_help(help));
            }
            Some((head, _)) if head.is("and") => {
                let help = format!("give each its own `(at {} ...)`", when.text());
                return self.sink.fail(head.error("a time takes one literal").with_help(help));
            }
            _ => (what, true),
        };
        Some(TimedLiteral {
            time,
            atom: self.ground_atom(atom, Sort::Truth)?,
            holds,
            span: form.span.clone(),
        })
    }
}
