//! Runs a scenario's statements, pass by pass, going on after an error to find the others.

use super::amend::{PendingSettings, Setting};
use super::reader::ScenarioReader;
use super::statements::{Pass, STATEMENTS, Statement};
use super::syntax::Line;
use crate::sort::StableSort;

pub fn run(reader: &mut ScenarioReader<'_>, lines: &[Line], settings: &[Setting]) {
    let mut pending = PendingSettings::new(settings);
    let mut statements = classify(reader, lines);
    statements.stable_sort_by_key(|(statement, _)| statement.pass);
    let values = statements.iter().filter(|(statement, _)| statement.pass == Pass::Values);
    reader.names.declared_later = values.filter_map(|(_, line)| line.subject()).collect();
    for (statement, line) in statements {
        if reader.attempt(|reader| (statement.read)(reader, line)).is_some() {
            reader.attempt(|reader| pending.apply_newly_declared(&mut reader.task, &reader.names));
            continue;
        }
        match statement.pass {
            // Without the PDDL, every name in the file would be unknown.
            Pass::Import => break,
            Pass::Types | Pass::Values => reader.names.suppress(&line.names()),
            // What follows a second statement on the line was never declared either.
            _ if line.has_second_statement() => reader.names.suppress(&line.names()),
            // Only the keyword and the name after it: the rest are uses, not declarations.
            Pass::SearchRules | Pass::Display => reader.names.suppress(line.names().iter().take(2)),
        }
    }
    if !reader.has_errors() {
        reader.attempt(|reader| pending.finish(&mut reader.task, &reader.names));
        reader.attempt(ScenarioReader::finish_goal);
        reader.attempt(ScenarioReader::finish_map);
        reader.finish_heuristics();
    }
}

fn classify<'l>(
    reader: &mut ScenarioReader<'_>,
    lines: &'l [Line],
) -> Vec<(&'static Statement, &'l Line)> {
    let mut keywords: Vec<_> = STATEMENTS.iter().map(|statement| statement.keyword).collect();
    keywords.dedup();
    let classify = |line: &'l Line| {
        let keyword = reader.attempt(|_| line.keyword(&keywords, "a scenario"));
        if keyword.is_none() {
            reader.names.suppress(&line.names());
        }
        let rows = STATEMENTS.iter().filter(move |row| Some(row.keyword) == keyword);
        rows.map(move |row| (row, line))
    };
    lines.iter().flat_map(classify).collect()
}
