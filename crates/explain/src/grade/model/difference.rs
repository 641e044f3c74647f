//! A difference between two models, in the student's own words and at the student's line.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::pairing::{Matching, Pairing};
use super::walk::{Model, Step};
use crate::explain::obstacle::{show_refusal, show_unmet};
use crate::explain::{Phrase, Tone};
use crate::grade::{Grade, Status};
use crate::model::{ActionId, Binding, GroundAction, ObjectId, Task, World};
use crate::source::text::{number, plural};
use crate::source::{Diagnostic, Span};

#[derive(Clone, Copy)]
pub enum Witness {
    /// Only one meets its goal.
    Goal,
    /// Only this side allows a step. The reference is side 0.
    Only(usize, Step),
    Cost([Step; 2]),
}

pub struct Difference {
    /// The steps on which they agree.
    pub trail: Vec<[Step; 2]>,
    pub witness: Witness,
    pub matching: Matching,
}

impl Difference {
    pub fn length(&self) -> usize {
        self.trail.len() + usize::from(!matches!(self.witness, Witness::Goal))
    }

    pub fn report(&self, models: &[Model; 2]) -> Grade {
        let [reference, student] = [0, 1].map(|side| &**models[side].task());
        let worlds = [0, 1].map(|side| {
            let (task, mut world) = (models[side].task(), models[side].task().start());
            self.trail
                .iter()
                .for_each(|steps| _ = task.apply(&mut world, models[side].call(&steps[side])));
            world
        });
        let mut steps =
            Vec::from_iter(self.trail.iter().map(|it| student.plan_line(models[1].call(&it[1]))));
        let after = if steps.is_empty() {
            "At the start".into()
        } else {
            format!("After {}", plural(steps.len(), "step"))
        };
        let (what, span, note): (_, &Span, _) = match self.witness {
            Witness::Goal if student.is_goal(&worlds[1]) => {
                let needs = unmet_goal(reference, &worlds[0]).0;
                (
                    format!("this model meets its goal, but the reference still needs {needs}"),
                    &student.goal.span,
                    "this goal is met",
                )
            }
            Witness::Goal => {
                let (needs, span) = unmet_goal(student, &worlds[1]);
                (
                    format!("the reference meets its goal, but this model still needs {needs}"),
                    span,
                    "this is not met",
                )
            }
            Witness::Cost([own, theirs]) => {
                let call = models[1].call(&theirs);
                steps.push(student.plan_line(call));
                let costs = crate::source::text::numbers_apart(theirs.cost, own.cost);
                let action = &student.actions[call.action];
                let what = format!(
                    "{} costs {}, and in the reference {}",
                    student.show_call(call),
                    costs[0],
                    costs[1]
                );
                (what, &action.span, "its cost differs")
            }
            Witness::Only(1, step) => {
                let call = models[1].call(&step);
                steps.push(student.plan_line(call));
                let pairing = self.matching.iter().enumerate().find_map(|(at, it)| {
                    Some((at, it.as_ref().filter(|it| it.action == step.action)?))
                });
                let own = pairing.and_then(|(at, it)| {
                    carried(student, reference, at, it.order.iter().map(|&place| call.args[place]))
                });
                let why = own.and_then(|own| {
                    Some(format!(
                        ", where {} {}",
                        reference.show_call(&own),
                        refusal(reference, &worlds[0], &own)?.0
                    ))
                });
                let what = format!(
                    "this model allows {}, but not so the reference{}",
                    student.show_call(call),
                    why.unwrap_or_default()
                );
                (what, &student.actions[call.action].precondition.span, "this holds")
            }
            Witness::Only(_, step) => {
                let (own, pairing) = (models[0].call(&step), self.matching[step.action].as_ref());
                let Pairing { action, order } = pairing.expect("only paired actions are compared");
                let objects = (0..order.len())
                    .filter_map(|place| order.iter().position(|&it| it == place))
                    .map(|at| own.args[at]);
                let names = objects.clone().map(|it| reference.objects[it].name.clone());
                let theirs = &student.actions[*action];
                steps.push(format!(
                    "({})",
                    Vec::from_iter([theirs.name.clone()].into_iter().chain(names.clone()))
                        .join(" ")
                ));
                let call = carried(reference, student, *action, objects);
                let why = call.as_ref().and_then(|call| refusal(student, &worlds[1], call));
                let otherwise = if student.no_repeats && call.is_some() {
                    "may not follow itself"
                } else {
                    "does not take these objects"
                };
                let (why, span) = why.unwrap_or((otherwise.into(), &theirs.span));
                let what = format!(
                    "the reference allows {}, but here {} {why}",
                    reference.show_call(own),
                    student.show_applied(&theirs.name, names.collect())
                );
                (what, span, "this stops it")
            }
        };
        let width = steps.len().to_string().len();
        let mut feedback = Vec::from_iter(
            steps
                .iter()
                .enumerate()
                .map(|(at, step)| Tone::Faint.of(format!("  {:>width$}  ", at + 1)) + step),
        );
        feedback.extend(matched(models, &self.matching));
        let mut diagnostic = Diagnostic::error("the models differ").at(span).with_label(span, note);
        if let Some(last) = self.trail.last() {
            let mut earlier = IndexSet::<_, FxBuildHasher>::from_iter(
                self.trail.iter().rev().map(|it| it[1].action),
            );
            earlier.truncate(4);
            let names =
                Vec::from_iter(earlier.iter().map(|&at| format!("`{}`", student.actions[at].name)));
            let last = &student.actions[last[1].action].span;
            if last != span {
                diagnostic = diagnostic.with_label(last, "the step before");
            }
            diagnostic.help = Some(format!(
                "if that line is right, check the start and the effects of {}",
                names.join(", ")
            ));
        }
        let grade = Grade::new(Status::Wrong, format!("{after}, {what}."));
        Grade { counterexample: Some(steps), feedback, diagnostics: vec![diagnostic], ..grade }
    }
}

/// A call of an action of `to`, on the namesakes of some objects, if it takes them.
fn carried(
    from: &Task,
    to: &Task,
    action: usize,
    objects: impl Iterator<Item = ObjectId>,
) -> Option<GroundAction> {
    let namesake = |(object, param): (ObjectId, &crate::model::Param)| {
        let name = from.objects[object].name.to_lowercase();
        to.types[param.ty]
            .members
            .iter()
            .copied()
            .find(|&it| to.objects[it].name.to_lowercase() == name)
    };
    let args = objects.zip(&to.actions[action].params).map(namesake).collect::<Option<_>>()?;
    Some(GroundAction { action: ActionId::new(action), args })
}

fn refusal<'a>(task: &'a Task, world: &World, call: &GroundAction) -> Option<(String, &'a Span)> {
    let refusal = task.preview(world, call).err()?;
    Some(show_refusal(task, world, &Binding::of(&call.args), refusal))
}

fn unmet_goal<'a>(task: &'a Task, world: &World) -> (String, &'a Span) {
    let unmet = task.goal.conjuncts().into_iter().find(|it| task.value(it, world) != 1.0);
    let unmet = unmet.unwrap_or(&task.goal);
    let (condition, details) = show_unmet(task, world, unmet, &Binding::default());
    (condition + &details, &unmet.span)
}

/// The pairings that a reader would not assume.
pub fn matched(models: &[Model; 2], matching: &Matching) -> Vec<Phrase> {
    let pair = |(at, pairing): (usize, &Option<Pairing>)| {
        let Pairing { action, order } = pairing.as_ref()?;
        let (own, theirs) =
            (&models[0].task().actions[at].name, &models[1].task().actions[*action].name);
        let places = Vec::from_iter(order.iter().map(|&place| number(place as f64 + 1.0)));
        let order = if order.is_sorted() {
            String::new()
        } else {
            format!(" (parameters {})", places.join(", "))
        };
        (!order.is_empty() || !own.eq_ignore_ascii_case(theirs))
            .then(|| format!("{theirs}{order} as {own}"))
    };
    let pairs = Vec::from_iter(matching.iter().enumerate().filter_map(pair));
    Vec::from_iter(
        (!pairs.is_empty())
            .then(|| Tone::Faint.of(format!("Actions are matched thus: {}.", pairs.join(", ")))),
    )
}
