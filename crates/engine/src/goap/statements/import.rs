//! What comes before all else: `format 1`, and `pddl "domain.pddl", "problem.pddl"` in a scenario
//! that wraps a PDDL task.

use crate::goap::syntax::{FORMAT, Line, Text, list, member, text};
use crate::goap::{Checked, Names, ScenarioReader};
use crate::model::Dialect;

/// `format 2`. A later version never gets this far.
pub fn format(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let version = line.rest(member())?;
    if !(1..=FORMAT).any(|known| version.text == known.to_string()) {
        let message = format!("there is no format `{}`", version.text);
        return version.span.refuse(message, format!("write `format {FORMAT}`"));
    }
    reader.once("the format", line.start())
}

pub fn pddl(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let files = line.rest(list(text()))?;
    reader.once("the PDDL", line.start())?;
    if let Some(extra) = files.get(2) {
        return extra.span.refuse("a task has two files at most", "name a domain and a problem");
    }
    let open = |file: &Text| {
        (reader.resolve)(&file.text).map_err(|mut error| {
            for diagnostic in &mut error.diagnostics {
                diagnostic.span.get_or_insert_with(|| file.span.clone());
            }
            error
        })
    };
    let sources = files.iter().map(open).collect::<Result<Vec<_>, _>>()?;
    reader.task = crate::pddl::read(&sources)?;
    reader.names = Names::of(&reader.task);
    Ok(())
}

/// Refuses a statement that would change the rules of a wrapped task.
pub fn refuse_beside_pddl(reader: &ScenarioReader<'_>, line: &Line) -> Checked {
    if reader.task.dialect == Dialect::Goap {
        return Ok(());
    }
    let message = format!("a scenario that wraps PDDL cannot use `{}`", line.start().text());
    let help = "the state and the actions belong in the PDDL files";
    line.start().refuse(message, help)
}
