//! What comes before all else: `format 1`, and `pddl "domain.pddl", "problem.pddl"` in a scenario
//! that wraps a PDDL task.

use crate::goap::errors::Checked;
use crate::goap::names::Names;
use crate::goap::reader::ScenarioReader;
use crate::goap::syntax::{FORMAT, Line, Text, list, member, text};
use crate::model::Dialect;
use crate::source::Diagnostic;

/// `format 1`. A later version never gets this far.
pub fn format(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let version = line.rest(member())?;
    if version.text != FORMAT.to_string() {
        let mistake = Diagnostic::error(format!("there is no format `{}`", version.text));
        return Err(mistake.at(&version.span).with_help(format!("write `format {FORMAT}`")).into());
    }
    reader.once("the format", line.start())
}

pub fn pddl(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let files = line.rest(list(text()))?;
    reader.once("the PDDL", line.start())?;
    if let Some(extra) = files.get(2) {
        let mistake = Diagnostic::error("a task has two files at most").at(&extra.span);
        return Err(mistake.with_help("name a domain and a problem").into());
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
    Err(Diagnostic::error(message).at(line.start()).with_help(help).into())
}
