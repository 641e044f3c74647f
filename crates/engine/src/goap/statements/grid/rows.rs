//! The rows of a grid: drawn in quotes, a character to a cell, or listed by name.

use chumsky::{IterParser, Parser};
use rustc_hash::FxHashMap;

use crate::goap::syntax::{Line, Name, member, text};
use crate::goap::{Checked, ScenarioReader, repeated};
use crate::limits;
use crate::model::{Grid, ObjectId, TypeId};
use crate::source::text::{number, plural};

const MAX_CELLS: usize = 250_000;

/// Each cell of a drawing, with its character.
pub type Marks = Vec<(ObjectId, char)>;

/// A cell's name and its character, or `None` for a block.
type Square = Option<(Name, Option<char>)>;

/// Lays out the members of `ty` or, without one, declares the type `name` with these members.
pub fn read(
    reader: &mut ScenarioReader<'_>,
    name: &Name,
    ty: Option<TypeId>,
    lines: &[&Line],
) -> Checked<(Grid, Marks)> {
    let squares = squares(name, lines)?;
    let cells = || squares.iter().flatten().flatten().map(|(name, _)| name.clone());
    let ty = ty.map_or_else(|| reader.add_type(name, &cells().collect::<Vec<_>>()), Ok)?;
    let (mut marks, mut placed) = (Marks::new(), FxHashMap::default());
    let mut place = |(name, mark): (Name, Option<char>)| {
        limits::spend(1)?;
        let cell = reader.names.member(&reader.task, &name, ty)?;
        if let Some(earlier) = placed.insert(cell, name.span.clone()) {
            return Err(repeated(&format!("`{}`", name.text), &name.span, Some(&earlier)).into());
        }
        marks.extend(mark.map(|mark| (cell, mark)));
        Ok(cell)
    };
    let mut row =
        |row: Vec<Square>| row.into_iter().map(|s| s.map(&mut place).transpose()).collect();
    let rows = squares.into_iter().map(&mut row).collect::<Checked<_>>()?;
    Ok((Grid::new(ty, rows), marks))
}

fn squares(name: &Name, lines: &[&Line]) -> Checked<Vec<Vec<Square>>> {
    let mut rows: Vec<Vec<Square>> = Vec::new();
    for line in lines {
        limits::spend(rows.last().map_or(0, Vec::len))?;
        let above = rows.len();
        let drawn = text().map(move |drawn| {
            let cell = |(col, mark)| {
                (mark != '#')
                    .then(|| (Name::implied(&cell_name(above, col), &drawn.span), Some(mark)))
            };
            drawn.text.chars().take(MAX_CELLS + 1).enumerate().map(cell).collect::<Vec<_>>()
        });
        let listed = member().map(|name| (name.text != "_").then_some((name, None)));
        let row = line.whole(drawn.or(listed.repeated().at_least(1).collect()))?;
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            let cells = plural(row.len(), "cell");
            let message = format!("this row has {cells}, and the first has {}", first.len());
            let help = "fill it out with blocks: `#` in a drawing, or `_` among names";
            return line.start().refuse(message, help);
        }
        if (rows.len() + 1) * row.len() > MAX_CELLS {
            let message = format!("a grid has at most {} cells", number(MAX_CELLS as f64));
            return Err(name.span.error(message).into());
        }
        rows.push(row);
    }
    if rows.iter().flatten().all(Option::is_none) {
        let help = "draw each row in quotes, as in `grid cell { \"S.#\"; \"..G\" }`";
        return name.span.refuse("this grid has no cells", help);
    }
    Ok(rows)
}

/// As in a spreadsheet: `a1`, `z1`, `aa1`.
fn cell_name(row: usize, col: usize) -> String {
    let digits = std::iter::successors(Some(col), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<_> = digits.map(|digit| char::from(b'a' + (digit % 26) as u8)).collect();
    format!("{}{}", letters.iter().rev().collect::<String>(), row + 1)
}
