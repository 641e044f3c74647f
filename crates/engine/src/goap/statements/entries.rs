//! The block of a table or a variable: `camp = 3`, `camp -> cave = 5`, `camp <-> river`.

use chumsky::prelude::*;
use rustc_hash::FxHashMap;

use crate::goap::syntax::{Formula, Line, LineParser, Name, formula, list, member, sign, spanned};
use crate::goap::{Access, Checked, ScenarioReader, check_range, repeated};
use crate::model::{Args, Sort, SymbolId, Task, TypeId, Values, Variable};
use crate::source::Span;
use crate::source::text::plural;

pub struct TableEntry {
    pub keys: Vec<Name>,
    /// Written with `<->`, so it also sets the entry with its keys reversed.
    pub both_ways: bool,
    /// A boolean entry may leave its value out, and is then true.
    pub value: Option<Formula>,
    pub span: Span,
}

/// `->` or `<->`; true for the second.
pub fn arrow<'t>() -> impl LineParser<'t, bool> {
    sign("->").to(false).or(sign("<->").to(true))
}

pub fn parse(reader: &mut ScenarioReader<'_>, block: &Line) -> Checked<Vec<TableEntry>> {
    let pair = member().then(arrow()).then(member()).map(|((a, both), b)| (vec![a, b], both));
    let keys = pair.or(member().repeated().at_least(1).collect().map(|keys| (keys, false)));
    let entry = spanned(keys).then(sign("=").ignore_then(formula()).or_not());
    let entry =
        entry.map(|(((keys, both_ways), span), value)| TableEntry { keys, both_ways, value, span });
    let row = list(entry);
    let mut entries = Vec::new();
    reader.each_line(block, |_, line| line.whole(row.clone()).map(|row| entries.extend(row)))?;
    Ok(entries)
}

pub fn store(reader: &mut ScenarioReader<'_>, symbol: SymbolId, entries: &[TableEntry]) -> Checked {
    let mut seen = FxHashMap::default();
    for entry in entries {
        let forwards = variable(reader, symbol, entry.keys.iter(), &entry.span)?;
        let backwards =
            entry.both_ways.then(|| variable(reader, symbol, entry.keys.iter().rev(), &entry.span));
        let backwards = backwards.transpose()?.filter(|backwards| *backwards != forwards);
        let value = value(reader, symbol, entry)?;
        for variable in std::iter::once(forwards).chain(backwards) {
            if let Some(earlier) = seen.insert(variable.clone(), &entry.span) {
                let name = |arg: usize| &reader.task.objects[variable.args[arg]].name;
                let what = match variable.args.len() {
                    2 => format!("`{} -> {}`", name(0), name(1)),
                    _ => format!("`{}`", reader.task.show_variable(&variable)),
                };
                return Err(repeated(&what, &entry.span, Some(earlier)).into());
            }
            reader.task.set_initial(variable, value);
        }
    }
    Ok(())
}

fn variable<'a>(
    reader: &ScenarioReader<'_>,
    id: SymbolId,
    keys: impl ExactSizeIterator<Item = &'a Name>,
    span: &Span,
) -> Checked<Variable> {
    let (task, symbol) = (&reader.task, &reader.task.symbols[id]);
    if keys.len() != symbol.params.len() {
        let wanted = plural(symbol.params.len(), "name");
        let message = format!("an entry of `{}` needs {wanted}, not {}", symbol.name, keys.len());
        let help = "write `name = value`, with commas or new lines between the entries";
        return span.refuse(message, help);
    }
    let args = keys.zip(&symbol.params).map(|(key, &ty)| reader.names.member(task, key, ty));
    Ok(Variable { symbol: id, args: args.collect::<Checked<_>>()? })
}

fn value(reader: &ScenarioReader<'_>, symbol: SymbolId, entry: &TableEntry) -> Checked<f64> {
    let symbol = &reader.task.symbols[symbol];
    match &entry.value {
        Some(formula) => {
            let value = reader.scope(Access::Constants).constant(formula, symbol.sort)?;
            check_range(value, symbol.range, &formula.span).map(|()| value)
        }
        None if symbol.sort == Sort::Truth => Ok(1.0),
        None => {
            let help = format!("write `{} = ...`", entry.span.text());
            entry.span.refuse("this entry needs a value", help)
        }
    }
}

/// How many entries a symbol has when all are given.
fn count(task: &Task, symbol: SymbolId) -> usize {
    let sizes = task.symbols[symbol].params.iter().map(|&ty| task.types[ty].members.len());
    sizes.fold(1, usize::saturating_mul)
}

/// Refuses a symbol that leaves an entry without a value. A boolean that is left out is false.
pub fn require_all(reader: &ScenarioReader<'_>, id: SymbolId) -> Checked {
    let (task, symbol) = (&reader.task, &reader.task.symbols[id]);
    let nth = |mut index: usize| -> Args {
        let digit = |&ty: &TypeId| {
            let members = &task.types[ty].members;
            let object = members[index % members.len()];
            index /= members.len();
            object
        };
        symbol.params.iter().map(digit).collect()
    };
    let needed = if symbol.sort == Sort::Truth { 0 } else { count(task, id) };
    let Some(args) = (0..needed).map(nth).find(|args| task.initial.read(id, args).is_none()) else {
        return Ok(());
    };
    let places: Vec<_> = args.iter().map(|&member| &task.objects[member].span).collect();
    let missing = task.show_variable(&Variable { symbol: id, args });
    let mistake = symbol.span.error(format!("`{missing}` has no value"));
    let mistake =
        places.into_iter().fold(mistake, |all, place| all.with_label(place, "first named here"));
    Err(mistake.with_help("add an entry for it").into())
}
