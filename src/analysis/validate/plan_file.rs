//! Reads plan files: `(name arg1 arg2)` steps, perhaps numbered or timed, and `;` comments.

use std::sync::Arc;

use chumsky::prelude::*;
use rustc_hash::FxHashMap;

use crate::model::{ActionId, Args, Dialect, GroundAction, ObjectId, Task};
use crate::source::text::plural;
use crate::source::{Diagnostic, Error, Source, Span, did_you_mean, nearest};

pub struct Step {
    pub span: Span,
    words: Vec<Span>,
}

/// Reads the steps without looking up their names.
pub fn steps(source: &Arc<Source>, dialect: Dialect) -> Result<Vec<Step>, Error> {
    let span = |span: SimpleSpan| source.span(span.into_range());
    let blank = any::<&str, extra::Err<Cheap>>().filter(|&c: &char| c.is_whitespace() || c == ',');
    let gap = blank.ignored().or(just(';').ignore_then(none_of('\n').repeated())).repeated();
    let letter = none_of("();").and_is(blank.not());
    let word = letter.repeated().at_least(1).to_span().map(span);
    let number = one_of("0123456789.").repeated().at_least(1);
    let time = number.then(blank.repeated()).then(just(':')).then(gap);
    let duration = number.padded().delimited_by(just('['), just(']'));
    let words = word.padded_by(blank.repeated()).repeated().at_least(1).collect();
    let bracketed = words.delimited_by(just('('), just(')'));
    // A scenario's steps may also be written as they are shown: `Goto(camp)`, `Sleep`.
    let name = word.filter(move |_| dialect == Dialect::Goap);
    let args = bracketed.or(just("()").to(Vec::new())).or_not();
    let applied =
        name.then(args).map(|(name, args)| [vec![name], args.unwrap_or_default()].concat());
    let step = bracketed.or(applied);
    let step = step.map_with(|words, extra| Step { span: span(extra.span()), words });
    let line = time.or_not().ignore_then(step).then_ignore(gap.then(duration.or_not()).then(gap));
    // ENHSP's whole output will do too: it prints its plan between these two lines.
    let heading = "\nFound Plan:";
    let log_before =
        just(source.text.find(heading).map_or("", |at| &source.text[..at + heading.len()]));
    let log_after = just("Plan-Length:").then(any().repeated()).or_not();
    let plan = line.repeated().collect().delimited_by(log_before.then(gap), log_after);
    plan.parse(source.text.as_str()).into_result().map_err(|errors| {
        let at = errors.first().map_or(0, |error| error.span().start);
        // The end of the file is blamed on the last character that can be seen.
        let text = source.text.trim_end();
        let start = text.floor_char_boundary(at.min(text.len().saturating_sub(1)));
        let span = source.span(start..source.text.ceil_char_boundary(start + 1));
        let help =
            "a plan file has one `(action argument ...)` on each line, and comments after `;`";
        Diagnostic::error("this is not a step of a plan").at(&span).with_help(help).into()
    })
}

/// Finds the actions and objects that steps name, whatever their letter case.
pub struct Directory<'a> {
    task: &'a Task,
    actions: FxHashMap<String, Vec<ActionId>>,
    objects: FxHashMap<String, Vec<ObjectId>>,
}

impl<'a> Directory<'a> {
    pub fn of(task: &'a Task) -> Self {
        let mut directory = Self { task, actions: Default::default(), objects: Default::default() };
        for (id, action) in ActionId::all(task.actions.len()).zip(&task.actions) {
            directory.actions.entry(action.name.to_lowercase()).or_default().push(id);
        }
        for (id, object) in ObjectId::all(task.objects.len()).zip(&task.objects) {
            directory.objects.entry(object.name.to_lowercase()).or_default().push(id);
        }
        directory
    }

    /// At least one call, and several only where actions share a name.
    pub fn calls(&self, step: &Step) -> Result<Vec<GroundAction>, Diagnostic> {
        let (name, args) = (&step.words[0], &step.words[1..]);
        let Some(actions) = self.actions.get(&name.text().to_lowercase()) else {
            return Err(unknown("action", name, self.task.actions.iter().map(|a| &a.name)));
        };
        let calls = actions.iter().map(|&action| self.call(action, name, args));
        let (calls, type_errors): (Vec<_>, Vec<_>) = calls.partition(Result::is_ok);
        if calls.is_empty() { type_errors } else { calls }.into_iter().collect()
    }

    fn call(
        &self,
        action: ActionId,
        name: &Span,
        args: &[Span],
    ) -> Result<GroundAction, Diagnostic> {
        let (task, params) = (self.task, &self.task.actions[action].params);
        if args.len() != params.len() {
            let wanted = plural(params.len(), "argument");
            let message = format!("`{}` takes {wanted}, but has {}", name.text(), args.len());
            return Err(Diagnostic::error(message).at(name));
        }
        let objects = args.iter().zip(params).map(|(arg, param)| {
            let Some(objects) = self.objects.get(&arg.text().to_lowercase()) else {
                return Err(unknown("object", arg, task.objects.iter().map(|o| &o.name)));
            };
            let ty = &task.types[param.ty];
            objects.iter().copied().find(|&object| ty.contains(object)).ok_or_else(|| {
                let (text, ty, param) = (arg.text(), &ty.name, &param.name);
                let message =
                    format!("`{text}` is not of the type `{ty}`, which `{param}` must be");
                Diagnostic::error(message).at(arg)
            })
        });
        Ok(GroundAction { action, args: objects.collect::<Result<Args, _>>()? })
    }
}

fn unknown<'n>(what: &str, name: &Span, known: impl Iterator<Item = &'n String>) -> Diagnostic {
    let error = Diagnostic::error(format!("there is no {what} `{}`", name.text())).at(name);
    match nearest(name.text(), known.map(String::as_str)) {
        Some(near) => error.with_help(did_you_mean(near)),
        None => error,
    }
}
