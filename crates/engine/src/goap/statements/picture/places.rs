//! The lines that boards and maps share: `draw "C" yellow on at as "Pacman"`, and `trail at`.

use chumsky::Parser;

use super::colour;
use crate::goap::statements::presentation::one_symbol;
use crate::goap::syntax::{Binder, Formula, Line, Name, formula, keyword, name, text};
use crate::goap::{Access, Checked, ScenarioReader, Scope, repeated};
use crate::model::{Figure, Places, Shape, Sort, TypeId, Whereabouts};
use crate::source::Span;

pub fn clause(reader: &ScenarioReader<'_>, line: &Line, places: &mut Places) -> Checked {
    let place = Name::implied(&reader.task.types[places.grid.ty].name, line.start());
    let mut scope = reader.scope(Access::State);
    scope.bind(&[Binder { name: place.clone(), ty: place }])?;
    if line.starts_with("trail") {
        let trail = whereabouts(&mut scope, places.grid.ty, &line.rest(formula())?)?;
        return once(places.trail.replace(trail), "the trail", line);
    }
    let shape = text().map(Ok).or(name().map(Err));
    let tint = keyword("on").not().ignore_then(name()).or_not();
    let caption = keyword("as").ignore_then(text()).or_not();
    let (((shape, tint), place), caption) =
        line.rest(shape.then(tint).then_ignore(keyword("on")).then(formula()).then(caption))?;
    let shape = match shape {
        Ok(symbol) => Shape::Symbol(one_symbol(symbol)?),
        Err(ty) => Shape::Tiles(scope.bind(&[Binder { name: ty.clone(), ty }])?[0].ty),
    };
    let whereabouts = whereabouts(&mut scope, places.grid.ty, &place)?;
    let (colour, caption) = (colour(tint, places.figures.len())?, caption.map(|text| text.text));
    places.figures.push(Figure { shape, colour, caption, whereabouts });
    Ok(())
}

/// `wall where not passage(from, to)`
pub fn wall(reader: &ScenarioReader<'_>, line: &Line, places: &mut Places) -> Checked {
    let test = line.rest(keyword("where").ignore_then(formula()))?;
    let test = between(reader, places.grid.ty, line.start())?.check(&test, Sort::Truth)?;
    once(places.barrier.replace(test), "`wall`", line)
}

/// A scope in which `from` and `to` are two places.
pub fn between<'a>(reader: &'a ScenarioReader<'_>, ty: TypeId, span: &Span) -> Checked<Scope<'a>> {
    let ty = Name::implied(&reader.task.types[ty].name, span);
    let mut scope = reader.scope(Access::State);
    let ends = ["from", "to"].map(|end| Binder { name: Name::implied(end, span), ty: ty.clone() });
    scope.bind(&ends)?;
    Ok(scope)
}

fn whereabouts(scope: &mut Scope<'_>, ty: TypeId, formula: &Formula) -> Checked<Whereabouts> {
    match scope.infer(formula)? {
        (test, Sort::Truth) => scope.spend_on_trying(&test).map(|()| Whereabouts::Wherever(test)),
        _ => scope.check(formula, Sort::Object(ty)).map(Whereabouts::At),
    }
}

fn once<T>(earlier: Option<T>, what: &str, line: &Line) -> Checked {
    earlier.map_or(Ok(()), |_| Err(repeated(what, line.start(), None).into()))
}
