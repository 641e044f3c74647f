//! `picture gauges { "Health" red = health in 0..100 mark 80 }`

use chumsky::Parser;

use super::{colour, refuse_type};
use crate::goap::syntax::{Line, Name, formula, keyword, name, sign, text};
use crate::goap::{Access, Checked, ScenarioReader, check_range};
use crate::model::{Gauge, Picture, Sort};

pub fn gauges(reader: &mut ScenarioReader<'_>, line: &Line, ty: Option<Name>) -> Checked<Picture> {
    refuse_type(ty)?;
    let mut gauges = Vec::new();
    reader.each_line(line, |it, line| gauge(it, line, gauges.len()).map(|g| gauges.push(g)))?;
    Ok(Picture::Gauges(gauges))
}

fn gauge(reader: &ScenarioReader<'_>, line: &Line, turn: usize) -> Checked<Gauge> {
    let heading = text().then(name().or_not()).then_ignore(sign("="));
    let range = keyword("in").ignore_then(formula()).then_ignore(sign("..")).then(formula());
    let mark = keyword("mark").ignore_then(formula()).or_not();
    let ((((heading, tint), value), (low, high)), mark) =
        line.whole(heading.then(formula()).then(range).then(mark))?;
    let constant = |formula| reader.scope(Access::Constants).constant(formula, Sort::Number);
    let range = (constant(&low)?, constant(&high)?);
    if range.0 >= range.1 {
        return low.span.refuse("this range is empty", "put the lower bound first");
    }
    let level = |mark| {
        constant(mark).and_then(|level| check_range(level, Some(range), &mark.span).map(|()| level))
    };
    Ok(Gauge {
        heading: heading.text,
        value: reader.scope(Access::Tallies).check(&value, Sort::Number)?,
        range,
        mark: mark.as_ref().map(level).transpose()?,
        colour: colour(tint, turn)?,
    })
}
