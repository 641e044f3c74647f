//! `picture map`: rows of names place things, and `link where ...` joins them.

use chumsky::Parser;

use super::{lacks, places};
use crate::goap::statements::grid::rows;
use crate::goap::syntax::{Line, Name, formula, keyword};
use crate::goap::{Checked, ScenarioReader};
use crate::model::{Binding, Grid, Link, Picture, Places, Sort, TypeId};
use crate::sort::StableSort;

/// Without a type it is the map of the scenario's graph, whose links and trail it keeps.
pub fn map(reader: &mut ScenarioReader<'_>, line: &Line, ty: Option<Name>) -> Checked<Picture> {
    let (mut places, mut links) = match (&ty, &reader.task.presentation.picture) {
        (Some(ty), _) => {
            (Places::new(Grid::new(reader.names.ty(&reader.task, ty)?, vec![])), vec![])
        }
        (None, Some(Picture::Map(places, links))) => (places.clone(), links.clone()),
        (None, _) => {
            let help = "declare a `graph`, or name their type: `picture map place { ... }`";
            return Err(lacks(reader, line, "a map needs places", help));
        }
    };
    let (ty, here) = (places.grid.ty, Name::implied("map", line.start()));
    let is_row = |line: &Line| !["draw", "trail", "link"].iter().any(|word| line.starts_with(word));
    let rows: Vec<_> = line.block().iter().filter(|line| is_row(line)).collect();
    if !rows.is_empty() {
        places.grid = rows::read(reader, &here, Some(ty), &rows)?.0;
        require_all(reader, &places.grid, line)?;
    }
    reader.each_line(line, |reader, clause| match clause {
        _ if is_row(clause) => Ok(()),
        _ if clause.starts_with("link") => link(reader, clause, ty, &mut links),
        _ => places::clause(reader, clause, &mut places),
    })?;
    Ok(Picture::Map(places, links))
}

fn require_all(reader: &ScenarioReader<'_>, grid: &Grid, line: &Line) -> Checked {
    let mut placed: Vec<_> = grid.cells().map(|(place, ..)| place).collect();
    placed.stable_sort();
    let members = &reader.task.types[grid.ty].members;
    let Some(&missing) = members.iter().find(|m| placed.binary_search(m).is_err()) else {
        return Ok(());
    };
    let missing = &reader.task.objects[missing];
    Err(line
        .start()
        .error(format!("`{}` has no place on the map", missing.name))
        .with_label(&missing.span, "named here")
        .with_help("put it in one of the rows, or remove the rows to have the map arranged for you")
        .into())
}

/// `link where road(from, to) cost length(from, to)`, as things stand at the start.
fn link(reader: &ScenarioReader<'_>, line: &Line, ty: TypeId, links: &mut Vec<Link>) -> Checked {
    let cost = keyword("cost").ignore_then(formula()).or_not();
    let (test, cost) = line.rest(keyword("where").ignore_then(formula()).then(cost))?;
    let mut scope = places::between(reader, ty, line.start())?;
    let test = scope.check(&test, Sort::Truth)?;
    let cost = cost.map(|cost| scope.check(&cost, Sort::Number)).transpose()?;
    cost.iter().chain([&test]).try_for_each(|expr| scope.spend_on_trying(expr))?;
    let (task, start) = (&reader.task, reader.task.start());
    for &from in &task.types[ty].members {
        for &to in &task.types[ty].members {
            let ends = &mut Binding::of(&[from, to]);
            if task.holds(&test, &start, ends) {
                let cost = cost.as_ref().map(|cost| task.eval(cost, &start, ends));
                links.push(Link { from, to, cost });
            }
        }
    }
    Ok(())
}
