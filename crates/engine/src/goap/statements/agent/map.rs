//! `map` and `thing`: a grid, and what stands or walks on it.

use chumsky::prelude::*;

use super::{CELLS, SECONDS, SHARE, clauses};
use crate::goap::statements::import::refuse_beside_pddl;
use crate::goap::syntax::{Line, Name, Text, name, text};
use crate::goap::{Checked, ReadErrors, ScenarioReader, alternatives};
use crate::model::{Cell, Kind, Map, Sort, Symbol, Variable};

const MAX_SIDE: usize = 200;
const MAX_THINGS: usize = 500;
const WALL: char = '#';
const AGENT: char = '@';
const FLOOR: [char; 2] = ['.', ' '];

pub fn declare_thing(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let Ok(name) = line.head(name()) else { return Ok(()) };
    let ty = reader.map_so_far(line)?.ty;
    reader.add_member(ty, &name).map(drop)
}

/// `thing wolf { mark "W"; speed 0.6; chases 5 }`
pub fn thing(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let name = line.head(name())?;
    let ty = reader.task.behaviour.map.as_ref().ok_or_else(ReadErrors::default)?.ty;
    let mut kind =
        Kind { object: reader.names.member(&reader.task, &name, ty)?, ..Kind::default() };
    let mut mark = None;
    let block = ("a thing", &["mark", "speed", "chases", "noise", "odour", "returns"][..]);
    clauses(reader, line, block, |reader, keyword, clause| {
        match keyword {
            "mark" => mark = Some(clause.rest(text())?),
            "speed" => kind.speed = reader.clause_number(clause, SHARE)?,
            "chases" => kind.chases = reader.clause_count(clause, CELLS)?,
            "noise" => kind.noise = reader.clause_number(clause, SHARE)?,
            "odour" => kind.odour = reader.clause_number(clause, SHARE)?,
            _ => kind.returns = Some(reader.clause_number(clause, SECONDS)?),
        }
        Ok(())
    })?;
    let map = reader.map_so_far(line)?;
    let is_taken = |c: char| {
        [WALL, AGENT].contains(&c) || FLOOR.contains(&c) || map.kinds.iter().any(|k| k.mark == c)
    };
    kind.mark = match mark.as_ref().map(|mark| mark.text.parse::<char>()) {
        Some(Ok(c)) if c.is_ascii_graphic() && !is_taken(c) => c,
        _ => {
            let help = "give it one ASCII character that nothing else has, as in `mark \"w\"`";
            let message = format!("`{}` needs a mark of its own", name.text);
            return mark.map_or(name.span, |mark| mark.span).refuse(message, help);
        }
    };
    map.kinds.push(kind);
    Ok(())
}

pub fn declare_map(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    reader.map_so_far(line).map(drop)
}

/// A block of rows in quotes. A short row ends in wall.
pub fn map(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    line.head(empty())?;
    reader.once("the map", line.start())?;
    let mut rows = Vec::new();
    reader.each_line(line, |_, row| row.whole(text()).map(|row| rows.push(row)))?;
    // After an error in a `thing`, its mark would be reported as unknown too.
    if reader.has_errors() {
        return Err(ReadErrors::default());
    }
    let map = reader.map_so_far(line)?;
    map.width = rows.iter().map(|row| row.text.chars().count()).max().unwrap_or(0);
    let at = line.start();
    if map.width.max(rows.len()) > MAX_SIDE {
        return at
            .refuse(format!("a map has at most {MAX_SIDE} cells each way"), "make it smaller");
    }
    let mut starts = Vec::new();
    rows.iter().try_for_each(|row| lay(map, row, &mut starts))?;
    let [start] = starts[..] else {
        let message = format!("a map needs one `{AGENT}`, not {}", starts.len());
        return at.refuse(message, "it marks where the agent starts");
    };
    if map.things.len() > MAX_THINGS {
        return at.refuse(format!("a map has at most {MAX_THINGS} things on it"), "remove some");
    }
    map.start = start;
    let (far, distance, kinds) = (map.far(), map.distance, map.kinds.clone());
    kinds
        .iter()
        .for_each(|kind| reader.task.set_initial(Variable::new(distance, &[kind.object]), far));
    Ok(())
}

fn lay(map: &mut Map, row: &Text, starts: &mut Vec<Cell>) -> Checked {
    for c in row.text.chars().chain(std::iter::repeat(WALL)).take(map.width) {
        let cell = Cell::new(map.walls.len());
        map.walls.push(c == WALL);
        match map.kinds.iter().position(|kind| kind.mark == c) {
            Some(kind) => map.things.push((cell, kind)),
            None if c == AGENT => starts.push(cell),
            None if c == WALL || FLOOR.contains(&c) => {}
            None => {
                let marks =
                    [WALL, FLOOR[0], AGENT].into_iter().chain(map.kinds.iter().map(|it| it.mark));
                let help =
                    format!("a cell can be {}", alternatives(marks.map(|c| format!("`{c}`"))));
                return row
                    .span
                    .refuse(format!("no thing has the mark `{}`", c.escape_debug()), help);
            }
        }
    }
    Ok(())
}

impl ScenarioReader<'_> {
    /// The first statement that mentions things declares their type, `perceives` and `distance`.
    pub(super) fn map_so_far(&mut self, line: &Line) -> Checked<&mut Map> {
        refuse_beside_pddl(self, line)?;
        if self.task.behaviour.map.is_none() {
            let ty = self.add_type(&Name::implied("thing", line.start()), &[])?;
            let mut declare = |word: &str, sort| {
                let symbol = Symbol::new(word, vec![ty], sort, line.start());
                self.add_symbol(&Name::implied(word, line.start()), symbol)
            };
            let (perceives, distance) =
                (declare("perceives", Sort::Truth)?, declare("distance", Sort::Number)?);
            self.task.behaviour.map = Some(Map { ty, perceives, distance, ..Map::default() });
        }
        Ok(self.task.behaviour.map.get_or_insert_default())
    }

    /// Refuses a scenario that has things, or sensors of them, but no map.
    pub(in crate::goap) fn finish_map(&mut self) -> Checked {
        let Some(map) = self.task.behaviour.map.as_ref().filter(|map| map.walls.is_empty()) else {
            return Ok(());
        };
        let help = "draw one in rows: `map { \"#####\"; \"#@..#\"; \"#####\" }`";
        self.task.symbols[map.distance].span.refuse("this needs a map", help)
    }
}
