//! What the characters of a drawn grid stand for: `var at = "P"`, `table home(cell) = "H"`.

use chumsky::Parser;
use rustc_hash::FxHashSet;

use super::rows::Marks;
use crate::goap::statements::colours::colour_in_turn;
use crate::goap::statements::import::refuse_beside_pddl;
use crate::goap::syntax::{Line, sign, signature, text};
use crate::goap::{Checked, ScenarioReader};
use crate::model::{
    Expr, ExprKind, Figure, Grid, ObjectId, Places, Role, Shape, Sort, Symbol, Variable,
    Whereabouts,
};
use crate::source::Diagnostic;

pub fn is_entry(line: &Line) -> bool {
    ["var", "table", "const"].iter().any(|keyword| line.starts_with(keyword))
}

/// With a parameter, a boolean for each cell; without, the one cell that is so marked. Adds its
/// characters to `read`.
pub fn entry(
    reader: &mut ScenarioReader<'_>,
    line: &Line,
    places: &mut Places,
    marks: &Marks,
    read: &mut String,
) -> Checked {
    let ty = places.grid.ty;
    let ((name, binders), wanted) = line.rest(signature().then_ignore(sign("=")).then(text()))?;
    read.push_str(&wanted.text);
    let role = if line.starts_with("var") { Role::State } else { Role::Constant };
    if role == Role::State {
        refuse_beside_pddl(reader, line)?;
    }
    let marked = marks.iter().filter(|(_, mark)| wanted.text.contains(*mark));
    let cells: Vec<_> = marked.map(|&(cell, _)| cell).collect();
    let symbol =
        |params, sort| Symbol { role, ..Symbol::new(&name.text, params, sort, &name.span) };
    let per_cell = format!("`{}({})`", name.text, reader.task.types[ty].name);
    let expr = |kind| Expr::new(kind, &wanted.span);
    let whereabouts = match (&binders[..], &cells[..]) {
        ([], &[cell]) if role == Role::Constant => {
            reader.add_definition(&name, &[], (expr(ExprKind::Object(cell)), Sort::Object(ty)))?;
            Whereabouts::At(expr(ExprKind::Object(cell)))
        }
        ([], &[cell]) => {
            let id = reader.add_symbol(&name, symbol(vec![], Sort::Object(ty)))?;
            reader.task.set_initial(Variable::new(id, &[]), cell.value());
            places.trail.get_or_insert(Whereabouts::At(expr(ExprKind::Read(id, vec![]))));
            Whereabouts::At(expr(ExprKind::Read(id, vec![])))
        }
        ([], _) => {
            let (count, mark) = (cells.len(), wanted.span.text());
            let message = format!("`{}` is one cell, but {count} are marked {mark}", name.text);
            let help = format!("mark exactly one, or write {per_cell} for a truth about each cell");
            return wanted.span.refuse(message, help);
        }
        ([binder], _) if reader.names.ty(&reader.task, &binder.ty)? == ty => {
            let id = reader.add_symbol(&name, symbol(vec![ty], Sort::Truth))?;
            cells.iter().for_each(|&cell| reader.task.set_initial(Variable::new(id, &[cell]), 1.0));
            Whereabouts::Wherever(expr(ExprKind::Read(id, vec![expr(ExprKind::Param(0))])))
        }
        _ => {
            let message = "a mark can only say something about its own cell";
            return name.span.refuse(message, format!("write {per_cell}"));
        }
    };
    // Until the scenario declares a picture, the drawing is its own.
    let shape = Shape::Symbol(wanted.text.chars().take(1).collect());
    let colour = colour_in_turn(places.figures.len());
    places.figures.push(Figure { shape, colour, caption: Some(name.text), whereabouts });
    Ok(())
}

/// A warning for each character that no entry has `read`. A space or a dot is plain floor.
pub fn unread_marks(rows: &[&Line], grid: &Grid, marks: &Marks, read: &str) -> Vec<Diagnostic> {
    let mut known: FxHashSet<_> = read.chars().chain([' ', '.']).collect();
    let warning = |&(cell, mark): &(ObjectId, char)| {
        let row = grid.rows.iter().position(|row| row.contains(&Some(cell)))?;
        let message = format!("nothing reads the mark `{mark}`, so its cells are open floor");
        let help =
            format!("draw walls with `#`, or give it a meaning: `table NAME(TYPE) = \"{mark}\"`");
        Some(rows[row].start().warning(message).with_help(help))
    };
    marks.iter().filter(|(_, mark)| known.insert(*mark)).take(10).filter_map(warning).collect()
}
