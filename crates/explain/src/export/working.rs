//! A heuristic's working as Markdown: an answer key, or a worksheet with the answers left out.

use std::io::{self, Write};

use super::table::{markdown_headings, markdown_row, markdown_text};
use crate::explain::{Working, working_headings};
use crate::heuristics::{Explanation, Given};

/// A table whose rows are themselves the answer has a multiple of this many, so as not to tell.
const BLANK_ROWS: usize = 4;

pub fn write_working(working: &Working, is_blank: bool, out: &mut dyn Write) -> io::Result<()> {
    let kind = if is_blank { "Worksheet" } else { "Answer key" };
    let (name, task) = (markdown_text(&working.heuristic), markdown_text(&working.task));
    let on = if task.is_empty() { "" } else { " on " };
    writeln!(out, "# {kind}: {name}{on}{task}\n")?;
    if let Some(definition) = &working.definition {
        writeln!(out, "Heuristic: {}.\n", markdown_text(definition))?;
    }
    writeln!(out, "{}.\n", markdown_text(&working.subject))?;

    for (at, step) in working.steps.iter().enumerate() {
        if at == 0 || step.round != working.steps[at - 1].round {
            writeln!(out, "## {}\n", step.round)?;
        }
        let (initial, rest) = step.title.split_at(usize::from(step.title != "h-max"));
        writeln!(out, "### {}{rest}\n", initial.to_uppercase())?;
        writeln!(out, "{}\n", markdown_text(&step.instruction))?;
        write_table(&step.answer, is_blank, out)?;
        if !is_blank && !step.answer.summary.is_empty() {
            writeln!(out, "{}\n", markdown_text(&step.answer.summary))?;
        }
    }
    writeln!(out, "## Result\n")?;
    if !is_blank || working.steps.is_empty() {
        write_table(&working.result, is_blank, out)?;
    }
    match is_blank {
        true => writeln!(out, "h ="),
        false => {
            let (summary, value) = (markdown_text(&working.result.summary), working.value());
            let says_value = summary.strip_prefix(&value).is_some_and(|rest| {
                rest.starts_with(',')
                    || rest.starts_with(' ') && rest[1..].starts_with(char::is_alphabetic)
            });
            match says_value {
                true => writeln!(out, "h = {summary}"),
                false => writeln!(out, "h = {value}: {summary}"),
            }
        }
    }
}

/// A row at a time, since a large task has a row for each fact.
fn write_table(explanation: &Explanation, is_blank: bool, out: &mut dyn Write) -> io::Result<()> {
    let (headings, rows) = (working_headings(explanation), &explanation.rows);
    let (given_rows, given_columns) = match explanation.given {
        _ if !is_blank => (usize::MAX, usize::MAX),
        Given::FirstColumns(columns) => (0, columns),
        Given::FirstRow => (1, 1),
    };
    let count = match given_columns {
        0 => rows.len().max(1).next_multiple_of(BLANK_ROWS),
        _ => rows.len(),
    };
    if count == 0 {
        return Ok(());
    }
    markdown_headings(out, &headings)?;
    let spare = vec![String::new(); headings.len()];
    for at in 0..count {
        let cell = |(column, text): (usize, &String)| {
            let is_given = at < given_rows || column < given_columns;
            if is_given { markdown_text(text) } else { String::new() }
        };
        markdown_row(out, rows.get(at).unwrap_or(&spare).iter().enumerate().map(cell))?;
    }
    writeln!(out)
}
