//! `terrain { "S.#"; "..G"; neighbours 8 }`: a walk on a grid.
//!
//! It declares the variables `x` and `y`, the constants `goal_x` and `goal_y`, an action for each
//! direction, and the goal. Nothing is declared for a cell, so a large map loads at once.

use std::sync::Arc;

use chumsky::Parser;

use super::import::refuse_beside_pddl;
use crate::goap::syntax::{Formula, Line, Name, Text, formula, keyword, sign, text};
use crate::goap::{Access, Checked, Declared, ScenarioReader};
use crate::model::{
    Action, ActionId, Assignment, Change, Comparison, Direction, Effect, Expr, ExprKind, Moves,
    Probe, Role, Sort, Square, Surface, Symbol, SymbolId, Terrain, Variable,
};
use crate::source::text::{number, plural};
use crate::source::{Diagnostic, Span};

pub const CLAUSES: [&str; 6] = ["neighbours", "cut", "cost", "water", "from", "to"];

/// The mark of each end, the clause that may stand in for it, and its name.
pub const ENDS: [(char, &str, &str); 2] = [('S', "from", "start"), ('G', "to", "goal")];

pub fn is_row(line: &Line) -> bool {
    line.start().text().starts_with('"')
}

#[derive(Default)]
struct Clauses {
    moves: Moves,
    surfaces: Vec<Surface>,
    ends: [Option<([f64; 2], Span)>; 2],
}

pub fn terrain(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    line.head(chumsky::primitive::empty())?;
    let span = line.start();
    reader.once("the terrain", span)?;
    let (mut rows, mut clauses) = (Vec::new(), Clauses::default());
    reader.each_line(line, |reader, line| match is_row(line) {
        true => line.whole(text()).map(|row| rows.push(row)),
        false => clauses.read(reader, line),
    })?;
    if clauses.moves.cuts_corners && !clauses.moves.has_diagonals {
        return span.refuse("only a diagonal move can cut a corner", "add `neighbours 8`");
    }
    let (width, cells) = clauses.cells(&rows, span)?;
    let size = [width, cells.len() as u32 / width];
    let mut declare = |names: [&str; 2], role| {
        let [x, y] = [0, 1].map(|axis| {
            let range = (role == Role::State).then_some((0.0, f64::from(size[axis] - 1)));
            let symbol =
                Symbol { role, range, ..Symbol::new(names[axis], vec![], Sort::Number, span) };
            reader.add_symbol(&Name::implied(names[axis], span), symbol)
        });
        Checked::Ok([x?, y?])
    };
    let symbols =
        [declare(["x", "y"], Role::State)?, declare(["goal_x", "goal_y"], Role::Constant)?];
    let surfaces = std::mem::take(&mut clauses.surfaces);
    let terrain = Arc::new(Terrain::new(width, (cells, surfaces), clauses.moves, symbols, span));
    for (end, symbols) in symbols.iter().enumerate() {
        let at = clauses.end(end, &terrain, &rows)?;
        for axis in 0..2 {
            reader.task.set_initial(Variable::new(symbols[axis], &[]), at[axis].into());
        }
    }
    for way in terrain.directions() {
        let id = Declared::Action(ActionId::new(reader.task.actions.len()));
        reader.declare(&Name::implied(way.name(), span), id)?;
        reader.task.actions.push(action(&terrain, way));
    }
    let arrivals = [0, 1].map(|axis| {
        let sides = Box::new(symbols.map(|it| read(it[axis], span)));
        Expr::new(ExprKind::Compare(Comparison::Equal, sides), span)
    });
    reader.task.terrain = Some(terrain);
    reader.set_goal(Expr::new(ExprKind::And(arrivals.into()), span), span)
}

fn read(symbol: SymbolId, span: &Span) -> Expr {
    Expr::new(ExprKind::Read(symbol, vec![]), span)
}

fn action(terrain: &Arc<Terrain>, way: Direction) -> Action {
    let span = &terrain.span;
    let probe = |is_cost| {
        let here = Box::new(terrain.position.map(|it| read(it, span)));
        Expr::new(ExprKind::Probe(Probe { terrain: terrain.clone(), way, is_cost }, here), span)
    };
    let step = |(symbol, by): (SymbolId, i32)| {
        let change = if by > 0 { Change::Increase } else { Change::Decrease };
        let (value, span) = (Expr::new(ExprKind::Number(1.0), span), span.clone());
        (by != 0).then(|| Effect::Assign(Assignment { symbol, args: vec![], change, value, span }))
    };
    Action {
        precondition: probe(false),
        cost: probe(true),
        effects: terrain.position.into_iter().zip(way.offset()).filter_map(step).collect(),
        ..Action::new(way.name(), vec![], span)
    }
}

impl Clauses {
    fn read(&mut self, reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
        let value = |it: &Formula| reader.scope(Access::Constants).constant(it, Sort::Number);
        let is_american = line.starts_with("neighbors");
        match if is_american { CLAUSES[0] } else { line.keyword(&CLAUSES, "a terrain")? } {
            "neighbours" => {
                let count = line.rest(formula())?;
                self.moves.has_diagonals = match value(&count)? {
                    4.0 => false,
                    8.0 => true,
                    _ => {
                        return count
                            .span
                            .refuse("a cell has 4 or 8 neighbours", "8 adds the diagonals");
                    }
                };
                reader.once("the number of neighbours", line.start())
            }
            "cut" => line.rest(keyword("corners")).map(|()| self.moves.cuts_corners = true),
            word @ ("cost" | "water") => {
                let (marks, cost) =
                    line.rest(text().then_ignore(sign("=").or_not()).then(formula()))?;
                let whole = Some(value(&cost)?).filter(|it| it.fract() == 0.0).map(|it| it as u32);
                match whole.filter(|it| (1..=Terrain::MOST_COST).contains(it)) {
                    Some(cost) => self.add(&marks, cost, word == "water"),
                    None => cost.span.refuse(
                        format!("a cell costs a whole number from 1 to {}", Terrain::MOST_COST),
                        "to have halves, double every cost, as with `cost \".\" 2`",
                    ),
                }
            }
            word => {
                let (x, y) = line.rest(formula().then_ignore(sign(",")).then(formula()))?;
                let end = usize::from(word == "to");
                self.ends[end] = Some(([value(&x)?, value(&y)?], x.span));
                reader.once(["the start", "the end of the walk"][end], line.start())
            }
        }
    }

    fn add(&mut self, marks: &Text, cost: u32, is_water: bool) -> Checked {
        for mark in marks.text.chars() {
            if mark == '#' || self.surfaces.iter().any(|it| it.mark == mark) {
                let message = format!("`{mark}` already has a meaning");
                return marks.span.refuse(message, "use another character");
            } else if self.surfaces.len() == 200 {
                return marks.span.refuse("a terrain has at most 200 kinds of cell", "merge some");
            }
            self.surfaces.push(Surface { mark, cost, is_water });
        }
        Ok(())
    }

    /// The width, and each cell's place among the surfaces, to which the usual ones are added.
    fn cells(&mut self, rows: &[Text], span: &Span) -> Checked<(u32, Vec<u8>)> {
        let floor = self.surfaces.iter().find(|it| it.mark == '.').map_or(1, |it| it.cost);
        let digits = ('1'..='9').zip(1..);
        for (mark, cost) in [('#', 0), ('.', floor), (' ', floor), ('S', floor), ('G', floor)]
            .into_iter()
            .chain(digits)
        {
            if self.surfaces.iter().all(|it| it.mark != mark) {
                self.surfaces.push(Surface { mark, cost, is_water: false });
            }
        }
        let width = rows.first().map_or(0, |row| row.text.chars().count());
        if width == 0 {
            let help = "draw each row in quotes, as in `terrain { \"S.#\"; \"..G\" }`";
            return span.refuse("this terrain has no cells", help);
        } else if width * rows.len() > Terrain::MOST_CELLS {
            let most = number(Terrain::MOST_CELLS as f64);
            return span.refuse(format!("a terrain has at most {most} cells"), "use a smaller one");
        }
        let (mut cells, mut last) = (Vec::with_capacity(width * rows.len()), 0);
        for row in rows {
            let before = cells.len();
            for (column, mark) in row.text.chars().enumerate() {
                if self.surfaces[last].mark != mark {
                    let found = self.surfaces.iter().position(|it| it.mark == mark);
                    last = found.ok_or_else(|| unknown_mark(mark, &cell_span(row, column)))?;
                }
                cells.push(last as u8);
            }
            if cells.len() - before != width {
                let cells = plural(cells.len() - before, "cell");
                let message = format!("this row has {cells}, and the first has {width}");
                return row.span.refuse(message, "fill it out with `.` for floor or `#` for wall");
            }
        }
        Ok((width as u32, cells))
    }

    fn end(&self, end: usize, terrain: &Terrain, rows: &[Text]) -> Checked<Square> {
        let (mark, clause, name) = ENDS[end];
        if let Some((at, span)) = &self.ends[end] {
            let Some(objection) = terrain.objection(*at) else { return Ok(at.map(|it| it as u32)) };
            return span
                .refuse(format!("the {name} {objection}"), "count X and Y from 0 at the top left");
        }
        let mut marked =
            terrain.squares().filter(|&at| terrain.surface(at).is_some_and(|it| it.mark == mark));
        match (marked.next(), marked.next()) {
            (Some(only), None) => Ok(only),
            (_, Some([x, y])) => cell_span(&rows[y as usize], x as usize)
                .refuse(format!("this terrain has a second {name}"), format!("keep one `{mark}`")),
            _ => terrain.span.refuse(
                format!("this terrain has no {name}"),
                format!("mark a cell `{mark}`, or add the line `{clause} X, Y`"),
            ),
        }
    }
}

fn unknown_mark(mark: char, span: &Span) -> Diagnostic {
    let help = match mark {
        's' | 'g' => format!("write `{}` in capitals", mark.to_ascii_uppercase()),
        _ => format!("`#` is a wall and `.` is floor; or give it a cost: `cost \"{mark}\" 5`"),
    };
    span.error(format!("`{}` means nothing in this terrain", mark.escape_debug())).with_help(help)
}

/// Where a row's cell is written. An escaped character takes its backslash with it.
pub fn cell_span(row: &Text, column: usize) -> Span {
    let (written, mut at) = (row.span.text(), 1);
    let width = |at: usize| match written[at..].chars().next() {
        _ if ["\\\\", "\\\""].iter().any(|it| written[at..].starts_with(it)) => 2,
        next => next.map_or(0, char::len_utf8),
    };
    (0..column).for_each(|_| at += width(at));
    let start = row.span.bytes().start + at;
    row.span.source.span(start..start + width(at))
}
