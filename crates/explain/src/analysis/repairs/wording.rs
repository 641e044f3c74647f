//! A repair as a sentence, and the line on which to make it.

use super::candidates::Candidate;
use super::edit::{Edit, Setting};
use crate::analysis::Cause;
use crate::explain::obstacle::BoundCondition;
use crate::explain::{Phrase, Tone};
use crate::model::{Binding, Dialect, Sort, Task};
use crate::source::Span;
use crate::source::text::{Precision, number};

const MOST_LISTED: usize = 6;

pub fn advice(task: &Task, candidate: &Candidate, cost: f64) -> Cause {
    let (change, span) = match &candidate.edit {
        Edit::Start(settings) => (new_start(task, settings), place(task, &settings[0])),
        Edit::Remove(action, condition) => {
            let shown =
                Tone::Strong.of(BoundCondition::new(condition, &Binding::default()).show(task));
            let change = match action.map(|id| &task.actions[id].name) {
                Some(name) => Phrase::from("remove the precondition ") + shown + " from " + name,
                None => Phrase::from("remove ") + shown + " from the goal",
            };
            (change, condition.span.clone())
        }
        Edit::Add(id, _, addition) => {
            let (action, effect) = (&task.actions[*id], Tone::Strong.of(addition.written(task)));
            let span = action.assignments().first().map_or(&action.span, |it| &it.span).clone();
            (Phrase::from("add the effect ") + effect + " to " + &action.name, span)
        }
    };
    let outcome = Phrase::from(", and there is a plan of cost ") + Tone::G.of(number(cost));
    Cause::new(change + &candidate.remark + outcome, &span)
}

fn new_start(task: &Task, settings: &[Setting]) -> Phrase {
    let is_pddl = task.dialect == Dialect::Pddl;
    let (variable, new) = &settings[0];
    let (name, old) =
        (Tone::Strong.of(task.show_variable(variable)), task.value_of(&task.initial, variable));
    match task.symbols[variable.symbol].sort {
        Sort::Number if settings.len() == 1 && !old.is_nan() => {
            let verb = if *new > old { "raise " } else { "lower " };
            let [old, new] = [old, *new].map(|value| Precision::EXACT.show(value));
            Phrase::from(verb) + name + format!(" from {old} to {new} at the start")
        }
        Sort::Truth if is_pddl && *new == 0.0 => Phrase::from("remove ") + name + " from :init",
        _ if is_pddl => Phrase::from("add ") + list(task, settings) + " to :init",
        _ => Phrase::from("start with ") + list(task, settings),
    }
}

/// Each as it would be written in the file.
pub fn list(task: &Task, settings: &[Setting]) -> Phrase {
    let written = |(variable, value): &Setting| {
        let (name, sort) = (task.show_variable(variable), task.symbols[variable.symbol].sort);
        Tone::Strong.of(match (task.dialect, sort) {
            (Dialect::Pddl, Sort::Truth) => name,
            (Dialect::Pddl, _) => format!("(= {name} {value})"),
            (Dialect::Goap, Sort::Number) => format!("{name} = {value}"),
            (Dialect::Goap, _) => format!("{name} = {}", task.show_value(Some(sort), *value)),
        })
    };
    let mut items: Vec<_> = settings.iter().take(MOST_LISTED).map(written).collect();
    items.extend(
        (settings.len() > MOST_LISTED)
            .then(|| format!("{} more", settings.len() - MOST_LISTED).into()),
    );
    match items.pop() {
        Some(last) if !items.is_empty() => Phrase::join(items, ", ") + " and " + last,
        only => only.unwrap_or_default(),
    }
}

/// A scenario gives a value where it declares the name. In PDDL this is the line of `:init` that
/// has the entry, or else the first with the same predicate, or else that of `:init` itself.
pub fn place(task: &Task, (variable, _): &Setting) -> Span {
    let symbol = &task.symbols[variable.symbol];
    let mut lines =
        task.sources.iter().filter(|_| task.dialect == Dialect::Pddl).flat_map(|source| {
            let lines = source.text.split_inclusive('\n').scan(0, move |at, line| {
                let span = source.span(*at..*at + line.trim_end().len());
                *at += line.len();
                Some((words(line), span))
            });
            lines.skip_while(|(line, _)| !line.contains("( :init ")).enumerate()
        });
    let entry = words(&task.show_variable(variable));
    let (kin, mut best) = (format!("( {} ", symbol.name.to_lowercase()), (0, symbol.span.clone()));
    while let Some((position, (line, span))) = lines.next()
        && (position == 0 || !line.contains("( :goal "))
    {
        let score = 1 + usize::from(line.contains(&kin)) + usize::from(line.contains(&entry));
        if score > best.0 {
            best = (score, span);
        }
    }
    best.1
}

/// A line of PDDL without its comment, in lower case, with one space after each token.
fn words(line: &str) -> String {
    let code = line.split(';').next().unwrap_or_default().to_lowercase();
    let spaced = code.replace('(', " ( ").replace(')', " ) ");
    spaced.split_whitespace().flat_map(|word| [word, " "]).collect()
}
