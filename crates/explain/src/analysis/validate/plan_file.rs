//! Reads plan files: steps as we and other planners write them, perhaps timed, and `;` comments.

use std::sync::Arc;

use chumsky::prelude::*;
use rustc_hash::FxHashMap;

use super::markup::{PlainPlan, plain_plan};
use crate::model::{ActionId, Args, Dialect, GroundAction, ObjectId, Task};
use crate::sort::StableSort;
use crate::source::text::plural;
use crate::source::{Diagnostic, Error, Source, Span, did_you_mean, nearest};

pub struct PlanStep {
    pub span: Span,
    /// Its time stamp or number.
    pub time: Option<f64>,
    pub duration: Option<f64>,
    words: Vec<Span>,
}

/// Reads the steps, in the order of their time stamps, without looking up their names.
pub fn steps(source: &Arc<Source>, task: &Task) -> Result<Vec<PlanStep>, Error> {
    let mut steps = parse(source, &plain_plan(source, &NameIndex::of(task))?, task.dialect)?;
    // FF ends with a step of its own when the goal has alternatives.
    let is_pseudo = |name: &str| name.eq_ignore_ascii_case("reach-goal");
    if !task.actions.iter().any(|action| is_pseudo(&action.name)) {
        steps.pop_if(|step| is_pseudo(step.span.text()));
    }
    // A step without a time stays after the one before it.
    let mut latest = 0.0;
    let timed = steps.into_iter().map(|step| {
        latest = step.time.unwrap_or(latest);
        (latest, step)
    });
    let mut timed = Vec::from_iter(timed);
    timed.stable_sort_by(|a, b| f64::total_cmp(&a.0, &b.0));
    Ok(timed.into_iter().map(|(_, step)| step).collect())
}

fn parse(source: &Arc<Source>, plan: &PlainPlan, dialect: Dialect) -> Result<Vec<PlanStep>, Error> {
    let span = |span: SimpleSpan| source.span(span.into_range());
    let blank = any::<&str, extra::Err<Cheap>>().filter(|&c: &char| c.is_whitespace() || c == ',');
    let space = blank.and_is(just('\n').not()).repeated();
    let gap = blank.ignored().or(just(';').ignore_then(none_of('\n').repeated())).repeated();
    let letter = none_of("();[").and_is(blank.not());
    let word = letter.repeated().at_least(1).to_span().map(span).boxed();
    let digits = one_of("0123456789.").repeated().at_least(1).to_slice();
    let number = digits.try_map(|text: &str, at| text.parse::<f64>().map_err(|_| Cheap::new(at)));
    let label = just("step").or(just("STEP")).then(space).or_not();
    let time = number.delimited_by(label, blank.repeated().then(just(':')).then(gap)).boxed();
    let step = |words, at| PlanStep { span: span(at), time: None, duration: None, words };

    let words = word.clone().padded_by(blank.repeated()).repeated().at_least(1).collect();
    let bracketed = words.delimited_by(just('('), just(')')).boxed();
    let standard = bracketed.clone().map_with(move |words, extra| step(words, extra.span()));
    // Steps may also be written as calls, `Goto(camp)`, and a scenario's as `Sleep` too.
    let args = bracketed.or(just("()").to(Vec::new()));
    let no_args = empty().filter(move |()| dialect == Dialect::Goap).to(Vec::new());
    let shown = word.clone().then(args.or(no_args)).map(|(name, args)| [vec![name], args].concat());
    let shown = shown.map_with(move |words, extra| step(words, extra.span()));
    // Without brackets, FF and people put a number before each step, and Fast Downward a cost
    // after it.
    let bare = word.separated_by(space.at_least(1)).at_least(1).collect();
    let bare = bare.map_with(move |words, extra| step(words, extra.span())).boxed();
    let item = bare.clone().filter(|step: &PlanStep| plan.items.contains(&step.span.bytes().start));
    let item = item.then_ignore(space.then(one_of("\n;").ignored().or(end())).rewind());
    let bare = bare.filter(move |_| dialect == Dialect::Pddl).boxed();
    let costed = bare.clone().then_ignore(space.then(number.delimited_by(just('('), just(')'))));
    let untimed = choice((standard, item, shown, costed)).boxed();
    let timed = time.then(untimed.clone().or(bare));
    let timed = timed.map(|(time, step)| PlanStep { time: Some(time), ..step });
    // A duration, which LPG writes as `[D:1.00; C:1.00]`.
    let duration = one_of("0123456789.DCdc:; \t").repeated().to_slice().map(|text: &str| {
        let first = text.split(';').next().unwrap_or_default();
        first.trim_matches(|c| "Dd: \t".contains(c)).parse::<f64>().ok()
    });
    let duration = duration.delimited_by(just('['), just(']')).or_not().padded_by(gap);
    let line = timed.or(untimed).then(duration);
    let line = line.map(|(step, duration)| PlanStep { duration: duration.flatten(), ..step });

    let steps = gap.ignore_then(line.repeated().collect());
    steps.parse(&plan.text).into_result().map_err(|errors| {
        let at = errors.first().map_or(0, |error| error.span().start);
        // The end of a line or the file is blamed on the last line that can be seen.
        let text = plan.text[..plan.text.ceil_char_boundary(at + 1)].trim_end();
        let before = &source.text[..source.text.floor_char_boundary(text.len())];
        let start = before.rfind('\n').map_or(0, |at| at + 1);
        let line = source.text[start..].lines().next().unwrap_or_default();
        let end = start + line.trim_end().len();
        let span = source.span(end - line.trim().len()..end);
        let help =
            "a plan file has one `(action argument ...)` on each line, and comments after `;`";
        span.error("this is not a step of a plan").with_help(help).into()
    })
}

/// Finds the actions and objects that steps name, whatever their letter case.
pub struct NameIndex<'a> {
    task: &'a Task,
    actions: FxHashMap<String, Vec<ActionId>>,
    objects: FxHashMap<String, Vec<ObjectId>>,
}

impl<'a> NameIndex<'a> {
    pub fn of(task: &'a Task) -> Self {
        let mut names = Self { task, actions: Default::default(), objects: Default::default() };
        for (id, action) in task.action_ids().zip(&task.actions) {
            names.actions.entry(action.name.to_lowercase()).or_default().push(id);
        }
        for (id, object) in ObjectId::all(task.objects.len()).zip(&task.objects) {
            names.objects.entry(object.name.to_lowercase()).or_default().push(id);
        }
        names
    }

    pub fn is_action(&self, word: &str) -> bool {
        self.actions.contains_key(&word.to_lowercase())
    }

    pub fn is_object(&self, word: &str) -> bool {
        self.objects.contains_key(&word.to_lowercase())
    }

    pub fn any_contains(&self, character: char) -> bool {
        self.actions.keys().chain(self.objects.keys()).any(|name| name.contains(character))
    }

    /// Whether a word names an action, and the next its first argument if it takes any.
    pub fn could_start_call(&self, word: &str, next: Option<&str>) -> bool {
        let is_object = next.is_some_and(|it| self.is_object(it));
        let mut actions = self.actions.get(&word.to_lowercase()).into_iter().flatten();
        actions.any(|&action| is_object || self.task.actions[action].params.is_empty())
    }

    /// Whether some words would be a call, but for a slip in the action's name.
    pub fn resembles_call(&self, words: &[&str]) -> bool {
        let Some((name, args)) = words.split_first() else { return false };
        let fitting = self.task.actions.iter().filter(|it| it.params.len() == args.len());
        args.iter().all(|it| self.is_object(it))
            && nearest(name, fitting.map(|it| it.name.as_str())).is_some()
    }

    /// At least one ground action, and several only where actions share a name.
    pub fn calls(&self, step: &PlanStep) -> Result<Vec<GroundAction>, Diagnostic> {
        let name = &step.words[0];
        let Some(actions) = self.actions.get(&name.text().to_lowercase()) else {
            return Err(unknown("action", name, self.task.actions.iter().map(|a| &a.name)));
        };
        let calls = actions.iter().map(|&action| self.call(action, &step.words));
        let (calls, type_errors): (Vec<_>, Vec<_>) = calls.partition(Result::is_ok);
        if calls.is_empty() { type_errors } else { calls }.into_iter().collect()
    }

    fn call(&self, action: ActionId, words: &[Span]) -> Result<GroundAction, Diagnostic> {
        let (name, args) = (&words[0], &words[1..]);
        let (task, params) = (self.task, &self.task.actions[action].params);
        if args.len() != params.len() {
            let wanted = plural(params.len(), "argument");
            let message = format!("`{}` takes {wanted}, but has {}", name.text(), args.len());
            return Err(name.error(message));
        }
        let objects = args.iter().zip(params).map(|(arg, param)| {
            let Some(objects) = self.objects.get(&arg.text().to_lowercase()) else {
                return Err(unknown("object", arg, task.objects.iter().map(|o| &o.name)));
            };
            let ty = &task.types[param.ty];
            objects.iter().copied().find(|&object| ty.contains(object)).ok_or_else(|| {
                let (text, ty, param) = (arg.text(), &ty.name, &param.name);
                arg.error(format!("`{text}` is not of the type `{ty}`, which `{param}` must be"))
            })
        });
        Ok(GroundAction { action, args: objects.collect::<Result<Args, _>>()? })
    }
}

fn unknown<'n>(what: &str, name: &Span, known: impl Iterator<Item = &'n String>) -> Diagnostic {
    let help = nearest(name.text(), known.map(String::as_str)).map(did_you_mean);
    Diagnostic { help, ..name.error(format!("there is no {what} `{}`", name.text())) }
}
