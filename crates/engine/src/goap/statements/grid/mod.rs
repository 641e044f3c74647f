//! `grid cell { ... }`: a type whose members lie in rows, and the names that come with that.
//!
//! ```text
//! table row(cell), col(cell)   from 1, at the top left
//! table next(cell, cell)       side by side, with no wall between
//! define distance(a, b)        rows apart plus columns apart
//! ```

mod legend;
pub mod rows;

use chumsky::Parser;
use rustc_hash::FxHashSet;

use crate::goap::syntax::{Binder, Line, Name, formula, list, member, name, sign, spanned};
use crate::goap::{Access, Checked, Declared, ScenarioReader};
use crate::limits;
use crate::model::{Dialect, Grid, ObjectId, Picture, Places, Role, Sort, Symbol, Variable};
use crate::source::{Source, Span};

pub fn grid(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let ty = line.head(name())?;
    reader.once("the grid", line.start())?;
    let is_row = |line: &Line| !line.starts_with("wall") && !legend::is_entry(line);
    let rows: Vec<_> = line.block().iter().filter(|line| is_row(line)).collect();
    let declared = match reader.task.dialect {
        Dialect::Pddl => Some(reader.names.ty(&reader.task, &ty)?),
        Dialect::Goap => None,
    };
    let (grid, marks) = rows::read(reader, &ty, declared, &rows)?;
    let neighbours = grid.neighbours().take_while(|_| limits::spend(1).is_ok()).collect();
    let (mut places, mut read) = (Places::new(grid), String::new());
    reader.each_line(line, |reader, line| match line {
        _ if is_row(line) => Ok(()),
        _ if legend::is_entry(line) => legend::entry(reader, line, &mut places, &marks, &mut read),
        _ => walls(reader, line, &mut places.grid, &neighbours),
    })?;
    reader.task.warnings.extend(legend::unread_marks(&rows, &places.grid, &marks, &read));
    declare_geometry(reader, &places.grid, &ty, line.start())?;
    reader.grid = Some(places.grid.clone());
    if !places.figures.is_empty() {
        reader.task.presentation.picture = Some(Picture::Board(places));
    }
    Ok(())
}

/// `wall a2 <-> b2, d3 <-> d4`
fn walls(
    reader: &ScenarioReader<'_>,
    line: &Line,
    grid: &mut Grid,
    neighbours: &FxHashSet<[ObjectId; 2]>,
) -> Checked {
    let pair = member().then_ignore(sign("<->")).then(member());
    for ((a, b), span) in line.rest(list(spanned(pair)))? {
        let cell = |name| reader.names.member(&reader.task, name, grid.ty);
        let (a, b) = (cell(&a)?, cell(&b)?);
        if !neighbours.contains(&[a, b]) {
            let message = "these two cells do not touch";
            return span.refuse(message, "a wall stands between two cells that are side by side");
        }
        grid.walls.extend([[a, b], [b, a]]);
    }
    Ok(())
}

/// A name that wrapped PDDL already uses keeps its meaning there.
fn declare_geometry(
    reader: &mut ScenarioReader<'_>,
    grid: &Grid,
    ty: &Name,
    span: &Span,
) -> Checked {
    let is_free = |reader: &ScenarioReader<'_>, name| {
        !reader.names.meanings(name).any(|meaning| matches!(meaning, Declared::Symbol(_)))
    };
    type Entries<'a> = &'a mut dyn Iterator<Item = (Vec<ObjectId>, usize)>;
    let mut table = |name, arity, sort, entries: Entries<'_>| {
        if !is_free(reader, name) {
            return Ok(false);
        }
        let symbol = Symbol::new(name, vec![grid.ty; arity], sort, span);
        let symbol = Symbol { role: Role::Constant, ..symbol };
        let id = reader.add_symbol(&Name::implied(name, span), symbol)?;
        for (args, value) in entries.take_while(|_| limits::spend(1).is_ok()) {
            reader.task.set_initial(Variable::new(id, &args), value as f64);
        }
        Checked::Ok(true)
    };
    let rows = &mut grid.cells().map(|(cell, row, _)| (vec![cell], row + 1));
    let cols = &mut grid.cells().map(|(cell, _, col)| (vec![cell], col + 1));
    let (rows, cols) = (table("row", 1, Sort::Number, rows)?, table("col", 1, Sort::Number, cols)?);
    let passages = grid.neighbours().filter(|pair| !grid.walls.contains(pair));
    table("next", 2, Sort::Truth, &mut passages.map(|pair| (pair.into(), 1)))?;
    if !(rows && cols && is_free(reader, "distance")) {
        return Ok(());
    }
    let text = Source::new("grid", "abs(row(a) - row(b)) + abs(col(a) - col(b))");
    let mut scope = reader.scope(Access::Constants);
    let params = scope
        .bind(&["a", "b"].map(|name| Binder { name: Name::implied(name, span), ty: ty.clone() }))?;
    let (mut body, sort) = scope.infer(&Line::alone(&text)?.whole(formula())?)?;
    body.span = span.clone();
    reader.add_definition(&Name::implied("distance", span), &params, (body, sort))
}
