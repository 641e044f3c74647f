//! `lesson NAME "Title" { ... }`. Each `say` is a stop, and the lines before it say what to show.

use chumsky::Parser;

use super::presentation::{config, line_up, mention, prose};
use crate::goap::syntax::{Line, member, name, text};
use crate::goap::{Checked, ScenarioReader, one_of, repeated};
use crate::model::{Focus, Lesson, LessonStop};

const CLAUSES: [&str; 5] = ["say", "at", "focus", "explore", "compare"];

const PANES: [(&str, Focus); 8] = [
    ("open", Focus::Open),
    ("costs", Focus::Costs),
    ("node", Focus::Node),
    ("plan", Focus::Plan),
    ("picture", Focus::Picture),
    ("heuristic", Focus::Heuristic),
    ("algorithm", Focus::Algorithm),
    ("chart", Focus::Chart),
];

pub fn lesson(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (name, title) = line.head(name().then(text()))?;
    let (mut stops, mut next, mut unsaid) = (Vec::new(), LessonStop::default(), None);
    reader.each_line(line, |reader, clause| {
        unsaid = Some(clause.start().clone());
        match clause.keyword(&CLAUSES, "a lesson")? {
            "say" => {
                stops.push(LessonStop { caption: clause.rest(prose())?, ..next.clone() });
                (next.focus, unsaid) = (None, None);
            }
            "at" => next.iteration = iteration(clause)?,
            "focus" => next.focus = Some(one_of(&clause.rest(member())?, "pane", &PANES)?),
            "explore" => {
                let configs = vec![mention(reader, clause.rest(config())?)];
                next = LessonStop { configs, ..LessonStop::default() };
            }
            _ => next = LessonStop { configs: line_up(reader, clause)?, ..LessonStop::default() },
        }
        Ok(())
    })?;
    if let Some(span) = unsaid.or(stops.is_empty().then(|| name.span.clone())) {
        let help = "a lesson pauses at each `say \"...\"`; end it with one";
        return span.refuse("nothing is said after this, so it would never be shown", help);
    }
    let lessons = &mut reader.task.presentation.lessons;
    if lessons.iter().any(|other| other.name.to_lowercase() == name.text.to_lowercase()) {
        return Err(repeated(&format!("the lesson `{}`", name.text), &name.span, None).into());
    }
    lessons.push(Lesson { name: name.text, title: title.text, stops });
    Ok(())
}

/// `at 3` or `at end`
fn iteration(clause: &Line) -> Checked<usize> {
    let word = clause.rest(member())?;
    if word.text.eq_ignore_ascii_case("end") {
        return Ok(LessonStop::END);
    }
    let message = format!("`{}` is not an iteration", word.text);
    let parsed = word.text.replace('_', "").parse();
    parsed.or_else(|_| word.span.refuse(message, "write a whole number, or `end`"))
}
