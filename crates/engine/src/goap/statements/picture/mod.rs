//! `picture board { ... }`, `picture map { ... }` and `picture gauges { ... }`.

mod gauges;
mod map;
mod places;

use chumsky::Parser;

use super::colours::{COLOURS, colour_in_turn};
use crate::goap::syntax::{Line, Name, name};
use crate::goap::{Checked, ReadErrors, ScenarioReader, one_of};
use crate::model::{Colour, Picture, Places};

type PictureReader = fn(&mut ScenarioReader<'_>, &Line, Option<Name>) -> Checked<Picture>;

pub fn picture(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (kind, ty) =
        line.head(name().labelled("`board`, `map` or `gauges`").then(name().or_not()))?;
    let kinds: [(_, PictureReader); 3] =
        [("board", board), ("map", map::map), ("gauges", gauges::gauges)];
    let picture = one_of(&kind, "kind of picture", &kinds)?(reader, line, ty)?;
    reader.task.presentation.picture = Some(picture);
    reader.once("the picture", line.start())
}

fn board(reader: &mut ScenarioReader<'_>, line: &Line, ty: Option<Name>) -> Checked<Picture> {
    refuse_type(ty)?;
    let Some(grid) = reader.grid.clone() else {
        let help = "lay the cells out first: `grid cell { \"S.#\"; \"..G\" }`";
        return Err(lacks(reader, line, "a board needs a grid", help));
    };
    let mut places = Places::new(grid);
    reader.each_line(line, |reader, clause| {
        match clause.keyword(&["draw", "trail", "wall"], "a board")? {
            "wall" => places::wall(reader, clause, &mut places),
            _ => places::clause(reader, clause, &mut places),
        }
    })?;
    Ok(Picture::Board(places))
}

fn refuse_type(ty: Option<Name>) -> Checked {
    let Some(ty) = ty else { return Ok(()) };
    ty.span.refuse("only a map names a type", "remove it")
}

/// Reports something missing, unless an earlier error may be the cause.
fn lacks(reader: &ScenarioReader<'_>, line: &Line, message: &str, help: &str) -> ReadErrors {
    if reader.has_errors() {
        return ReadErrors::default();
    }
    line.start().error(message).with_help(help).into()
}

fn colour(name: Option<Name>, turn: usize) -> Checked<Colour> {
    name.map_or(Ok(colour_in_turn(turn)), |name| one_of(&name, "colour", &COLOURS))
}
