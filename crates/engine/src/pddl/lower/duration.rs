//! The `:duration` of an action, and the durations that the search tries within its bounds.

use super::Lowering;
use super::durative::{Moment, moment_of};
use crate::model::{Binary, Comparison, Expr, ExprKind, NodeProperty, Timing};
use crate::pddl::syntax::Sexpr;
use crate::source::{Diagnostic, Span};

/// For an action whose bounds allow any duration down to 0.
const USUAL_DURATION: f64 = 1.0;

impl<'a> Lowering<'a> {
    pub(super) fn duration(&mut self, form: &'a Sexpr, timing: &mut Timing) {
        self.bounds(form, Moment::Start, timing);
    }

    fn bounds(&mut self, form: &'a Sexpr, moment: Moment, timing: &mut Timing) -> Option<()> {
        if form.items().is_some_and(<[_]>::is_empty) {
            return Some(());
        }
        if let Some((Moment::Start | Moment::End, _)) = moment_of(form) {
            let (moment, inner) = self.timed(form, "bound")?;
            return self.bounds(inner, moment, timing);
        }
        let (test, value) = match form.call() {
            Some((and, parts)) if and.is("and") => {
                parts.iter().for_each(|part| _ = self.bounds(part, moment, timing));
                return Some(());
            }
            Some((sign, [subject, value])) if subject.is("?duration") => match sign.text() {
                "=" => (Comparison::Equal, value),
                "<=" => (Comparison::AtMost, value),
                ">=" => (Comparison::AtLeast, value),
                _ => return self.sink.fail(not_a_bound(form)),
            },
            _ => return self.sink.fail(not_a_bound(form)),
        };
        if test != Comparison::Equal {
            self.require(":duration-inequalities", form);
        }
        let bound = self.number(value)?;
        match (test, &bound.kind) {
            (Comparison::AtLeast, _) => {}
            (_, ExprKind::Number(..0.0)) => {
                let error = value.error("a duration cannot be negative");
                return self.sink.fail(error.with_help("give it a number above 0"));
            }
            (_, ExprKind::Number(0.0)) => {
                let warning = value.warning("this action takes no time, so it runs as an instant");
                self.sink.add(warning.with_help("other planners may insist on an `:action`"));
            }
            _ => {}
        }
        let snap = if moment == Moment::End { &mut timing.end } else { &mut timing.start };
        snap.bounds.push((test, bound));
        Some(())
    }

    /// `?duration`, where a number is wanted.
    pub(super) fn duration_variable(&mut self, node: &Sexpr) -> Option<Expr> {
        if self.has_duration {
            return Some(Expr::new(ExprKind::NodeProperty(NodeProperty::Duration), &node.span));
        }
        let help = "only the conditions and effects of a `:durative-action` can read it";
        self.sink.fail(node.error("`?duration` has no value here").with_help(help))
    }
}

fn not_a_bound(form: &Sexpr) -> Diagnostic {
    let is_sign = |word: &Sexpr| word.is_any(&["=", "<=", ">=", "<", ">"]);
    let help = match form.items() {
        Some([sign, _, _]) if sign.is_any(&["<", ">"]) => {
            format!("a bound includes its limit: write `({}= ?duration ...)`", sign.text())
        }
        Some([sign, _, last]) if is_sign(sign) && last.is("?duration") => {
            "`?duration` comes before the number".into()
        }
        Some([sign, name, _]) if is_sign(sign) => {
            format!("write `?duration` in place of {}", name.brief())
        }
        Some([_, sign, ..]) if is_sign(sign) => "in PDDL the operator comes first".into(),
        Some([sign, ..]) if is_sign(sign) || sign.is_any(&["==", "or", "over", "assign"]) => {
            "write `(= ?duration 5)`, or `(and (>= ?duration 1) (<= ?duration 5))`".into()
        }
        _ if form.text().len() > 40 => "write `(= ?duration NUMBER)`".into(),
        _ => format!("write `(= ?duration {})`", form.text()),
    };
    form.error("a `:duration` is written as a bound on `?duration`").with_help(help)
}

/// The shortest duration that some bounds allow and, if more time can do more, the longest.
pub(super) fn durations_to_try(
    bounds: &[(Comparison, Expr)],
    matters: bool,
    span: &Span,
) -> Vec<Expr> {
    let of = |wanted| bounds.iter().filter(move |it| it.0 == wanted).map(|it| it.1.clone());
    if let Some(fixed) = of(Comparison::Equal).next() {
        return vec![fixed];
    }
    let number = |value| Expr::new(ExprKind::Number(value), span);
    let extreme = |op, mut parts: Vec<Expr>| match parts.len() {
        0 | 1 => parts.pop(),
        _ => Some(Expr::new(ExprKind::Fold(op, parts), span)),
    };
    let brief = Vec::from_iter(of(Comparison::AtMost).chain([number(USUAL_DURATION)]));
    let brief = extreme(Binary::Min, brief).unwrap_or(number(USUAL_DURATION));
    let shortest = match extreme(Binary::Max, of(Comparison::AtLeast).collect()) {
        None | Some(Expr { kind: ExprKind::Number(..=0.0), .. }) => brief,
        Some(least @ Expr { kind: ExprKind::Number(_), .. }) => least,
        Some(least) => {
            let sides = Box::new([least.clone(), number(0.0)]);
            let is_positive = Expr::new(ExprKind::Compare(Comparison::Greater, sides), span);
            Expr::new(ExprKind::If(Box::new([is_positive, least, brief])), span)
        }
    };
    let longest = extreme(Binary::Min, of(Comparison::AtMost).collect()).filter(|_| matters);
    [shortest].into_iter().chain(longest).collect()
}
