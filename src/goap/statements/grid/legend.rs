//! What the characters of a drawn grid stand for: `var at = "P"`, `table home(cell) = "H"`.

use chumsky::Parser;

use super::rows::Marks;
use crate::goap::fault::Outcome;
use crate::goap::reader::Reader;
use crate::goap::statements::import::refuse_beside_pddl;
use crate::goap::syntax::{Line, sign, signature, text};
use crate::model::{Expr, ExprKind, Role, Sort, Symbol, TypeId, Variable};
use crate::source::Diagnostic;

pub fn is_entry(line: &Line) -> bool {
    ["var", "table", "const"].iter().any(|keyword| line.starts_with(keyword))
}

/// With a parameter, a truth for each cell; without, the one cell that is so marked.
pub fn entry(reader: &mut Reader<'_>, line: &Line, ty: TypeId, marks: &Marks) -> Outcome {
    let ((name, binders), wanted) = line.rest(signature().then_ignore(sign("=")).then(text()))?;
    let role = if line.starts_with("var") { Role::State } else { Role::Constant };
    if role == Role::State {
        refuse_beside_pddl(reader, line)?;
    }
    let marked = marks.iter().filter(|(_, mark)| wanted.text.contains(*mark));
    let cells: Vec<_> = marked.map(|&(cell, _)| cell).collect();
    let symbol =
        |params, sort| Symbol { role, ..Symbol::new(&name.text, params, sort, &name.span) };
    let per_cell = format!("`{}({})`", name.text, reader.task.types[ty].name);
    match (&binders[..], &cells[..]) {
        ([], &[cell]) if role == Role::Constant => {
            let value = Expr::new(ExprKind::Object(cell), &wanted.span);
            reader.add_definition(&name, &[], (value, Sort::Object(ty)))?;
        }
        ([], &[cell]) => {
            let id = reader.add_symbol(&name, symbol(vec![], Sort::Object(ty)))?;
            reader.set_initial(Variable::new(id, &[]), cell.value());
        }
        ([], _) => {
            let message = format!(
                "`{}` is one cell, but {} are marked {}",
                name.text,
                cells.len(),
                wanted.span.text()
            );
            let help = format!("mark exactly one, or write {per_cell} for a truth about each cell");
            return Err(Diagnostic::error(message).at(&wanted.span).with_help(help).into());
        }
        ([binder], _) if reader.names.ty(&reader.task, &binder.ty)? == ty => {
            let id = reader.add_symbol(&name, symbol(vec![ty], Sort::Truth))?;
            cells.iter().for_each(|&cell| reader.set_initial(Variable::new(id, &[cell]), 1.0));
        }
        _ => {
            let mistake = Diagnostic::error("a mark can only say something about its own cell");
            return Err(mistake.at(&name.span).with_help(format!("write {per_cell}")).into());
        }
    }
    Ok(())
}
