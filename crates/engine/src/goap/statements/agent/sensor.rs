//! `sensor`: how the simulated agent comes to know its world.

use super::{CELLS, SECONDS, clauses};
use crate::goap::syntax::{Line, Name, list, name};
use crate::goap::{Checked, Declared, ScenarioReader, repeated};
use crate::model::{Role, Sense, SensorSpec, Sort, Symbol, SymbolId};

const ON_THE_MAP: [&str; 4] = ["sees", "hears", "smells", "remembers"];
const CLAUSES: [&str; 6] = ["reads", "sees", "hears", "smells", "remembers", "keeps"];

/// A sensor of things on the map gives its name to `NAME(thing)`.
pub fn declare_sensor(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let is_on_the_map = line.block().iter().any(|clause| clause.keyword(&ON_THE_MAP, "").is_ok());
    let (Ok(name), true) = (line.head(name()), is_on_the_map) else { return Ok(()) };
    let ty = reader.map_so_far(line)?.ty;
    reader.add_symbol(&name, Symbol::new(&name.text, vec![ty], Sort::Truth, &name.span)).map(drop)
}

pub fn sensor(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let name = line.head(name())?;
    let (mut senses, mut lifetime) = (Vec::new(), None);
    clauses(reader, line, ("a sensor", &CLAUSES), |reader, keyword, clause| {
        if matches!(keyword, "keeps" | "remembers")
            && lifetime.replace(reader.clause_number(clause, SECONDS)?).is_some()
        {
            return Err(repeated("how long it keeps a percept", clause.start(), None).into());
        }
        senses.push(match keyword {
            "reads" => {
                let names = clause.rest(list(self::name()))?;
                let symbols = names.iter().map(|name| reader.readable(name));
                Sense::Reads(symbols.collect::<Checked<_>>()?)
            }
            "sees" => Sense::Sees(reader.clause_number(clause, CELLS)?),
            "hears" => Sense::Hears(reader.clause_number(clause, CELLS)?),
            "smells" => Sense::Smells(reader.clause_number(clause, CELLS)?),
            "remembers" => Sense::Remembers,
            _ => return Ok(()),
        });
        Ok(())
    })?;
    let Ok([sense]) = <[Sense; 1]>::try_from(senses) else {
        let help = "give it one of `reads`, `sees`, `hears`, `smells` and `remembers`";
        return name.span.refuse("a sensor has one sense", help);
    };
    let (lifetime, symbol) = match sense {
        Sense::Reads(_) => (lifetime.unwrap_or(f64::INFINITY), None),
        _ => (lifetime.unwrap_or(0.0), Some(reader.readable(&name)?)),
    };
    let sensors = &mut reader.task.behaviour.sensors;
    if symbol.is_none() && sensors.iter().any(|other| other.name.eq_ignore_ascii_case(&name.text)) {
        return Err(repeated(&format!("the sensor `{}`", name.text), &name.span, None).into());
    }
    sensors.push(SensorSpec { name: name.text, sense, lifetime, symbol });
    Ok(())
}

impl ScenarioReader<'_> {
    /// Looks up a variable that a sensor may read: one of the world's, not an internal one.
    fn readable(&self, name: &Name) -> Checked<SymbolId> {
        let task = &self.task;
        self.names.find(task, name, "variable", |meaning| match meaning {
            Declared::Symbol(id) if task.symbols[id].role == Role::State => {
                (!task.behaviour.is_internal(id)).then_some(id)
            }
            _ => None,
        })
    }
}
