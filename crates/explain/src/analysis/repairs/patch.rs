//! A repair as an edit of the task's text, which leaves the rest as it was typed.

use std::ops::Range;
use std::sync::Arc;

use super::edit::{Edit, Setting};
use crate::model::{Binding, Dialect, Effect, Expr, Sort, Task};
use crate::pddl::{self, Sexpr};
use crate::source::{Source, Span};

#[derive(Clone, Debug)]
pub struct Patch {
    pub source: Arc<Source>,
    /// The whole file afterwards.
    pub text: String,
}

type Replacement = (Range<usize>, String);

impl Patch {
    /// `None` where no plain edit says it, as for one entry of a scenario's table.
    pub fn of(task: &Task, edit: &Edit) -> Option<Self> {
        let mut edits = repeated(task, edit).into_iter().map(|edit| match task.dialect {
            Dialect::Pddl => in_pddl(task, &edit),
            Dialect::Goap => in_scenario(task, &edit),
        });
        let (source, mut replacements) = edits.next()??;
        for more in edits {
            replacements.extend(more?.1);
        }
        // From the end, so that each leaves the earlier places where they are.
        replacements.reverse();
        replacements.sort_by_key(|it| std::cmp::Reverse(it.0.start));
        if replacements.windows(2).any(|pair| pair[1].0.end > pair[0].0.start) {
            return None;
        }
        let mut text = source.text.clone();
        replacements.into_iter().for_each(|(bytes, new)| text.replace_range(bytes, &new));
        Some(Self { source, text })
    }
}

/// A condition that is written twice has to be removed twice.
fn repeated(task: &Task, edit: &Edit) -> Vec<Edit> {
    let Edit::Remove(action, condition) = edit else { return vec![edit.clone()] };
    let shown = |expr: &Expr| task.show_expr(expr, &Binding::default());
    let all = action.map_or(&task.goal, |id| &task.actions[id].precondition).conjuncts();
    let same = all.into_iter().filter(|it| shown(it) == shown(condition));
    same.map(|it| Edit::Remove(*action, it.clone())).collect()
}

fn in_pddl(task: &Task, edit: &Edit) -> Option<(Arc<Source>, Vec<Replacement>)> {
    let is_called = |form: &Sexpr, head: &str| form.call().is_some_and(|it| it.0.is(head));
    match edit {
        Edit::Start(settings) => task.sources.iter().find_map(|source| {
            let forms = pddl::forms(source)?;
            let init = *find(&forms, &|form| is_called(form, ":init"))?.first()?;
            Some((source.clone(), settings.iter().flat_map(|it| in_init(task, init, it)).collect()))
        }),
        Edit::Remove(_, condition) => {
            let (source, bytes) = (&condition.span.source, condition.span.bytes());
            let forms = pddl::forms(source)?;
            let path = find(&forms, &|form| form.span.bytes() == bytes)?;
            let is_timed =
                path.get(1).is_some_and(|it| is_called(it, "at") || is_called(it, "over"));
            let [whole, parent, ..] = path[usize::from(is_timed)..] else { return None };
            let replacement = match is_called(parent, "and") {
                true => deletion(&whole.span),
                false => (whole.span.bytes(), "(and)".into()),
            };
            Some((source.clone(), vec![replacement]))
        }
        Edit::Add(id, _, addition) => {
            let (action, new) = (&task.actions[*id], addition.written(task));
            let forms = pddl::forms(&action.span.source)?;
            let is_action = |form: &Sexpr| {
                (is_called(form, ":action") || is_called(form, ":durative-action"))
                    && form.span.bytes().contains(&action.span.bytes().start)
            };
            let fields = find(&forms, &is_action)?[0].items()?;
            let effect = &fields.windows(2).find(|pair| pair[0].is(":effect"))?[1];
            let replacement = match effect.items()? {
                [] => (effect.span.bytes(), new),
                _ if is_called(effect, "and") => appended(effect, &new),
                _ => (effect.span.bytes(), format!("(and {} {new})", effect.span.text())),
            };
            Some((action.span.source.clone(), vec![replacement]))
        }
    }
}

/// The first form that passes the test, and then those around it, from the inside out.
fn find<'a>(form: &'a Sexpr, test: &dyn Fn(&Sexpr) -> bool) -> Option<Vec<&'a Sexpr>> {
    let inside = || form.items()?.iter().find_map(|item| find(item, test));
    let mut path = if test(form) { Vec::new() } else { inside()? };
    path.push(form);
    Some(path)
}

fn in_init(task: &Task, init: &Sexpr, (variable, value): &Setting) -> Vec<Replacement> {
    let name = task.show_variable(variable);
    let is_it = |form: &Sexpr| {
        let words = form.items().unwrap_or(std::slice::from_ref(form)).iter().map(Sexpr::text);
        name.eq_ignore_ascii_case(&format!("({})", Vec::from_iter(words).join(" ")))
    };
    let entries = init.items().unwrap_or_default().iter();
    if task.symbols[variable.symbol].sort == Sort::Truth {
        return match *value == 1.0 {
            true => vec![appended(init, &name)],
            false => entries.filter(|it| is_it(it)).map(|it| deletion(&it.span)).collect(),
        };
    }
    let old = entries.filter_map(|entry| match entry.items()? {
        [sign, fluent, old] if sign.is("=") && is_it(fluent) => Some(old.span.bytes()),
        _ => None,
    });
    let changed = Vec::from_iter(old.map(|bytes| (bytes, value.to_string())));
    if changed.is_empty() { vec![appended(init, &format!("(= {name} {value})"))] } else { changed }
}

/// After a list's last item, which a comment may follow.
fn appended(list: &Sexpr, new: &str) -> Replacement {
    let last = list.items().and_then(<[_]>::last);
    let end = last.map_or(list.span.bytes().end - 1, |item| item.span.bytes().end);
    (end..end, format!(" {new}"))
}

/// With the spaces before it on its line.
fn deletion(span: &Span) -> Replacement {
    let start = span.source.text[..span.bytes().start].trim_end_matches([' ', '\t']).len();
    (start..span.bytes().end, String::new())
}

fn in_scenario(task: &Task, edit: &Edit) -> Option<(Arc<Source>, Vec<Replacement>)> {
    let (span, replacement) = match edit {
        Edit::Start(settings) => {
            let [(variable, value)] = &settings[..] else { return None };
            let symbol = &task.symbols[variable.symbol];
            let (text, end) = (&symbol.span.source.text, symbol.span.bytes().end);
            let line = text[end..].split(['\n', ';', '#']).next()?;
            let (_, given) = line.split_once('=').filter(|_| variable.args.is_empty())?;
            let old = [" in ", " of ", " bucket "]
                .iter()
                .fold(given, |it, word| it.split(word).next().unwrap_or(it));
            let start = end + line.len() - given.trim_start().len();
            let new = match symbol.sort {
                Sort::Number => value.to_string(),
                sort => task.show_value(Some(sort), *value),
            };
            (&symbol.span, (start..start + old.trim().len(), new))
        }
        Edit::Remove(_, condition) => {
            let (text, Range { start, end }) =
                (&condition.span.source.text, condition.span.bytes());
            let (before, after) =
                (text[..start].trim_end_matches(' '), text[end..].trim_start_matches(' '));
            let replacement = match (before.strip_suffix(" and"), after.strip_prefix("and ")) {
                (Some(kept), _) => (kept.len()..end, String::new()),
                (_, Some(kept)) => (start..text.len() - kept.len(), String::new()),
                _ => (start..end, "true".into()),
            };
            (&condition.span, replacement)
        }
        Edit::Add(id, _, addition) => {
            let action = &task.actions[*id];
            let plain = action.effects.iter().rev().find_map(|effect| match effect {
                Effect::Assign(it) => Some(&it.span),
                _ => None,
            })?;
            let start = plain.bytes().start;
            (plain, (start..start, format!("{}, ", addition.written(task))))
        }
    };
    Some((span.source.clone(), vec![replacement]))
}
