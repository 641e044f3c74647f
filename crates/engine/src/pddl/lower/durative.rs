//! `(:durative-action NAME :parameters (...) :duration ... :condition ... :effect ...)`.

use super::Lowering;
use crate::model::{
    Action, Aggregate, DeferredEffect, Effect, Expr, ExprKind, Param, Snap, Timing,
};
use crate::pddl::syntax::{DURATIVE_FIELDS, Sexpr};
use crate::pddl::unsupported;
use crate::source::{Diagnostic, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    Start,
    OverAll,
    End,
}

/// Conditions, by [`Moment`].
type Conditions = [Vec<Expr>; 3];

/// The `forall`s and `when`s around an effect.
#[derive(Clone, Default)]
struct Enclosure {
    params: Vec<Param>,
    conditions: Conditions,
}

impl<'a> Lowering<'a> {
    /// One action, or one for each of the durations that are worth trying.
    pub(super) fn durative_action(
        &mut self,
        name: &Sexpr,
        fields: &'a [Sexpr],
    ) -> Option<Vec<Action>> {
        let [parameters, duration, condition, effect] = self.fields(fields, DURATIVE_FIELDS)?;
        let params = parameters.map_or(Some(Vec::new()), |list| self.variable_list(list))?;
        let blank = Action::new(name.text(), params, &name.span);
        let snap =
            Snap { bounds: Vec::new(), condition: blank.precondition.clone(), effects: Vec::new() };
        let mut timing = Timing {
            duration: blank.cost.clone(),
            start: snap.clone(),
            invariant: blank.precondition.clone(),
            end: snap,
            deferred: Vec::new(),
        };
        self.within(&blank.params, |this| {
            match duration {
                Some(form) => this.duration(form, &mut timing),
                None => {
                    let error = name.error(format!("`{}` has no `:duration`", name.text()));
                    this.sink.add(error.with_help("add one, as in `:duration (= ?duration 5)`"));
                }
            }
            this.has_duration = true;
            if let Some(form) = condition {
                [timing.start.condition, timing.invariant, timing.end.condition] =
                    this.timed_conditions(form).map(|parts| all(parts, &form.span));
            }
            if let Some(form) = effect {
                this.timed_effects(form, &Enclosure::default(), &mut timing);
            }
            this.has_duration = false;
        });
        Some(self.as_single_steps(blank, timing))
    }

    fn timed_conditions(&mut self, form: &'a Sexpr) -> Conditions {
        let mut found = Conditions::default();
        self.add_timed_conditions(form, &mut found);
        found
    }

    fn add_timed_conditions(&mut self, form: &'a Sexpr, found: &mut Conditions) -> Option<()> {
        match form.call() {
            _ if form.items().is_some_and(<[_]>::is_empty) => {}
            Some((and, parts)) if and.is("and") => {
                parts.iter().for_each(|part| _ = self.add_timed_conditions(part, found));
            }
            Some((forall, _)) if forall.is("forall") && has_time(form) => {
                self.require(":universal-preconditions", forall);
                let [variables, body] = self.operands(form, "(?x - type) CONDITION")?;
                let params = self.variable_list(variables)?;
                let inner = self.quantified(&params, |this| this.timed_conditions(body));
                for (found, parts) in found.iter_mut().zip(inner).filter(|it| !it.1.is_empty()) {
                    let (params, body) = (params.clone(), Box::new(all(parts, &body.span)));
                    let kind =
                        ExprKind::Over { aggregate: Aggregate::All, params, filter: None, body };
                    found.push(Expr::new(kind, &form.span));
                }
            }
            _ => {
                let (moment, inner) = self.timed(form, "condition")?;
                found[moment as usize].push(self.condition(inner)?);
            }
        }
        Some(())
    }

    fn timed_effects(
        &mut self,
        form: &'a Sexpr,
        around: &Enclosure,
        timing: &mut Timing,
    ) -> Option<()> {
        match form.call() {
            _ if form.items().is_some_and(<[_]>::is_empty) => {}
            Some((and, parts)) if and.is("and") => {
                parts.iter().for_each(|part| _ = self.timed_effects(part, around, timing));
            }
            Some((forall, _)) if forall.is("forall") && has_time(form) => {
                self.require(":conditional-effects", forall);
                let [variables, inner] = self.operands(form, "(?x - type) EFFECT")?;
                let (params, mut around) = (self.variable_list(variables)?, around.clone());
                around.params.extend_from_slice(&params);
                self.quantified(&params, |this| this.timed_effects(inner, &around, timing));
            }
            Some((when, _)) if when.is("when") && has_time(form) => {
                self.require(":conditional-effects", when);
                let [condition, inner] = self.operands(form, "CONDITION EFFECT")?;
                let mut around = around.clone();
                self.add_timed_conditions(condition, &mut around.conditions);
                self.timed_effects(inner, &around, timing);
            }
            _ if let Some(rate) = find(form, &|word| word.is("#t")) => {
                self.sink.add(unsupported::introduced_by(rate)?);
            }
            _ => {
                let (moment, inner) = self.timed(form, "effect")?;
                let effects = self.effects(inner);
                around.place(moment, effects, form, timing).unwrap_or_else(|it| self.sink.add(it));
            }
        }
        Some(())
    }

    /// The time and the content of `(at start X)`, `(over all X)` or `(at end X)`.
    pub(super) fn timed(&mut self, form: &'a Sexpr, what: &str) -> Option<(Moment, &'a Sexpr)> {
        let Some((moment, rest)) = moment_of(form) else {
            // Whoever leaves one time out has usually left them all out.
            let cause = format!("time of {what}");
            let is_new = self.sink.is_new(&cause, &self.task.actions.len().to_string());
            return self.sink.fail(is_new.then(|| untimed(form, what))?);
        };
        let time = moment.words();
        let error = match rest {
            [inner] if !inner.is_word() => return Some((moment, inner)),
            [] => form.error(format!("`{time}` has no {what}")).with_help("add one, or remove it"),
            [first, ..] if first.is_word() => {
                let help = format!("write `({time} ({} ...))`", first.text());
                first.is_not(&format!("`(` after `{time}`")).with_help(help)
            }
            [.., last] => {
                let message = format!("`{time}` takes one {what}, but has {}", rest.len());
                last.error(message).with_help(format!("write `({time} (and ...))`"))
            }
        };
        self.sink.fail(error)
    }
}

impl Moment {
    const ALL: [Self; 3] = [Self::Start, Self::OverAll, Self::End];

    pub(super) fn words(self) -> &'static str {
        ["at start", "over all", "at end"][self as usize]
    }
}

impl Enclosure {
    fn place(
        &self,
        moment: Moment,
        effects: Vec<Effect>,
        form: &Sexpr,
        timing: &mut Timing,
    ) -> Result<(), Diagnostic> {
        let (params, [at_start, over_all, at_end]) = (self.params.clone(), self.conditions.clone());
        let when = |tests: Vec<Expr>, effects| match tests.is_empty() {
            true => effects,
            false => vec![Effect::When(all(tests, &form.span), effects)],
        };
        let each = |params: Vec<Param>, effects| match params.is_empty() {
            true => effects,
            false => vec![Effect::ForAll(params, effects)],
        };
        match moment {
            Moment::OverAll => {
                let error = form.error("an effect happens `at start` or `at end`, not `over all`");
                let help = "for a fact that lasts as long as the action, add it `at start` and \
                            delete it `at end`";
                return Err(error.with_help(help));
            }
            Moment::Start if let Some(later) = over_all.iter().chain(&at_end).next() => {
                let error = later.span.error("an effect `at start` cannot depend on a later time");
                return Err(error.with_help("test this `at start`, or move the effect to `at end`"));
            }
            Moment::Start => timing.start.effects.extend(each(params, when(at_start, effects))),
            Moment::End if at_start.is_empty() && over_all.is_empty() => {
                timing.end.effects.extend(each(params, when(at_end, effects)));
            }
            Moment::End => {
                let [at_start, over_all] = [at_start, over_all].map(|it| all(it, &form.span));
                let effects = when(at_end, effects);
                timing.deferred.push(DeferredEffect { params, at_start, over_all, effects });
            }
        }
        Ok(())
    }
}

fn all(parts: Vec<Expr>, span: &Span) -> Expr {
    Expr::new(ExprKind::And(parts), span)
}

/// A form's time, and what follows it.
pub(super) fn moment_of(form: &Sexpr) -> Option<(Moment, &[Sexpr])> {
    let [first, second, rest @ ..] = form.items()? else { return None };
    let is_written = |moment: &Moment| {
        moment.words().split_once(' ').is_some_and(|(a, b)| first.is(a) && second.is(b))
    };
    Some((Moment::ALL.into_iter().find(is_written)?, rest))
}

fn find<'s>(form: &'s Sexpr, is_wanted: &dyn Fn(&Sexpr) -> bool) -> Option<&'s Sexpr> {
    let inside = || form.items()?.iter().find_map(|item| find(item, is_wanted));
    if is_wanted(form) { Some(form) } else { inside() }
}

fn has_time(form: &Sexpr) -> bool {
    find(form, &|part| moment_of(part).is_some()).is_some()
}

/// The mistake in a condition or an effect that does not open with its time.
fn untimed(form: &Sexpr, what: &str) -> Diagnostic {
    let times = match what {
        "effect" => "`(at start ...)` or `(at end ...)`",
        _ => "`(at start ...)`, `(over all ...)` or `(at end ...)`",
    };
    let Some((head, _)) = form.call() else { return form.is_not(times) };
    if let Some(refusal) = unsupported::introduced_by(head) {
        return refusal;
    }
    if let Some((written, meant)) = misspelt_time(form) {
        let error = head.error(format!("`{written}` is not a time"));
        return error.with_help(format!("write `({} ...)`", meant.words()));
    }
    if let Some(inner) = find(form, &|part| moment_of(part).is_some()).and_then(moment_of) {
        let (word, time) = (head.text(), inner.0.words());
        let error = head.error(format!("`{word}` cannot stand outside `{time}`"));
        return error.with_help(format!("the time comes first: `({time} ({word} ...))`"));
    }
    let error = form.error(format!("this {what} does not say when it applies"));
    error.with_help(format!("in a durative action, each {what} goes inside {times}"))
}

/// As in `(at-start (p))`, `(overall (p))` or `(at all (p))`.
fn misspelt_time(form: &Sexpr) -> Option<(String, Moment)> {
    let (inner, words) = form.items()?.split_last()?;
    (!inner.is_word() && words.len() <= 2 && words.iter().all(Sexpr::is_word)).then_some(())?;
    let written = Vec::from_iter(words.iter().map(Sexpr::text)).join(" ");
    let has = |parts: &[&str]| parts.iter().any(|part| written.to_lowercase().contains(part));
    let meant = match () {
        () if has(&["start", "begin", "strat"]) => Moment::Start,
        () if has(&["end", "finish"]) => Moment::End,
        () if has(&["over", " all", "during", "while", "throughout"]) => Moment::OverAll,
        () => return None,
    };
    Some((written, meant))
}
