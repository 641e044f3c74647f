//! `type`, `var`, `tally`, `table`, `const` and `define`: the things that formulas read.

use std::ops::ControlFlow;

use chumsky::Parser;

use super::entries;
use super::import::refuse_beside_pddl;
use crate::goap::errors::Checked;
use crate::goap::lower::{Access, check_range};
use crate::goap::reader::ScenarioReader;
use crate::goap::syntax::{
    Binder, Formula, Line, LineParser, Name, formula, keyword, list, member, name, sign, signature,
};
use crate::model::{
    Binding, Expr, ExprKind, Param, Role, Sort, Symbol, SymbolId, TypeId, Variable,
};
use crate::source::Diagnostic;

/// `type place = camp, river, cave`
pub fn enumeration(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    let (name, members) = line.rest(name().then_ignore(sign("=")).then(list(member())))?;
    reader.add_type(&name, &members).map(drop)
}

/// `const speed = 7`
pub fn constant(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (name, formula) = line.rest(name().then_ignore(sign("=")).then(formula()))?;
    let mut scope = reader.scope(Access::Constants);
    let (expr, sort) = scope.infer(&formula)?;
    let value = scope.evaluate(&expr, &mut Binding::default())?;
    let kind = ExprKind::literal(sort, value);
    reader.add_definition(&name, &[], (Expr::new(kind, &expr.span), sort))
}

/// `define near(place) = distance(at, place) < 5`
pub fn define(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let ((name, binders), formula) =
        line.rest(signature().then_ignore(sign("=")).then(formula()))?;
    // Whether it may read a tally is judged where it is used.
    let mut scope = reader.scope(Access::Tallies);
    let params = scope.bind(&binders)?;
    let body = scope.infer(&formula)?;
    reader.add_definition(&name, &params, body)
}

pub fn var(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    symbol(reader, line, Role::State)
}

pub fn tally(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    symbol(reader, line, Role::Tally)
}

pub fn table(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    symbol(reader, line, Role::Constant)
}

/// `NAME(PARAMETERS) = VALUE of MEMBERS in LOW..HIGH bucket WIDTH`, of which only the name is needed.
struct Declaration {
    name: Name,
    binders: Vec<Binder>,
    value: Option<Formula>,
    members: Option<Vec<Name>>,
    range: Option<(Formula, Formula)>,
    bucket: Option<Formula>,
}

fn declaration<'t>() -> impl LineParser<'t, Declaration> {
    let formula = formula();
    let bounds = formula.clone().then_ignore(sign("..")).then(formula.clone());
    signature()
        .then(sign("=").ignore_then(formula.clone()).or_not())
        .then(keyword("of").ignore_then(list(member())).or_not())
        .then(keyword("in").ignore_then(bounds).or_not())
        .then(keyword("bucket").ignore_then(formula).or_not())
        .map(|(((((name, binders), value), members), range), bucket)| Declaration {
            name,
            binders,
            value,
            members,
            range,
            bucket,
        })
}

fn symbol(reader: &mut ScenarioReader<'_>, line: &Line, role: Role) -> Checked {
    let declaration = line.head(declaration())?;
    let name = &declaration.name;
    if declaration.value.is_none() && !line.has_block() {
        let help = format!("write `{0} = 0`, `{0} = false` or `{0} = a of a, b, c`", name.text);
        let mistake = Diagnostic::error(format!("`{}` needs a value", name.text));
        return Err(mistake.at(&name.span).with_help(help).into());
    }
    let entries = entries::parse(reader, line)?;
    let params = reader.scope(Access::Constants).bind(&declaration.binders)?;
    let sample =
        declaration.value.as_ref().or_else(|| entries.iter().find_map(|e| e.value.as_ref()));
    let sort = match (&declaration.members, sample) {
        (Some(members), _) => Sort::Object(type_of(reader, name, members)?),
        _ if declaration.range.is_some() || declaration.bucket.is_some() => Sort::Number,
        (None, Some(sample)) => reader.scope(Access::Constants).within(&params).infer(sample)?.1,
        (None, None) => Sort::Truth,
    };
    let symbol = Symbol::new(&name.text, params.iter().map(|p| p.ty).collect(), sort, &name.span);
    let (range, bucket) = (range(reader, &declaration, sort)?, bucket(reader, &declaration, sort)?);
    let id = reader.add_symbol(name, Symbol { role, range, bucket, ..symbol })?;
    if let Some(value) = &declaration.value {
        fill(reader, id, &params, value)?;
    }
    entries::store(reader, id, &entries)?;
    if role == Role::Constant { Ok(()) } else { entries::require_all(reader, id) }
}

/// `of place` names a type; `of a, b, c` makes one, named after the variable.
fn type_of(reader: &mut ScenarioReader<'_>, variable: &Name, members: &[Name]) -> Checked<TypeId> {
    match members {
        [ty] => reader.names.ty(&reader.task, ty),
        _ => reader.add_type(variable, members),
    }
}

fn numeric(reader: &ScenarioReader<'_>, formula: &Formula, sort: Sort) -> Checked<f64> {
    if sort != Sort::Number {
        let mistake = Diagnostic::error("only a number has a range or a bucket");
        return Err(mistake.at(&formula.span).with_help("remove it").into());
    }
    reader.scope(Access::Constants).constant(formula, sort)
}

fn range(
    reader: &ScenarioReader<'_>,
    declaration: &Declaration,
    sort: Sort,
) -> Checked<Option<(f64, f64)>> {
    let Some((low, high)) = &declaration.range else { return Ok(None) };
    let range = (numeric(reader, low, sort)?, numeric(reader, high, sort)?);
    if range.0 > range.1 {
        let mistake = Diagnostic::error("this range is empty").at(&low.span);
        return Err(mistake.with_help("put the lower bound first").into());
    }
    Ok(Some(range))
}

fn bucket(
    reader: &ScenarioReader<'_>,
    declaration: &Declaration,
    sort: Sort,
) -> Checked<Option<f64>> {
    let Some(formula) = &declaration.bucket else { return Ok(None) };
    let width = numeric(reader, formula, sort)?;
    if width <= 0.0 {
        return Err(Diagnostic::error("a bucket must be wider than 0").at(&formula.span).into());
    }
    Ok(Some(width))
}

/// Gives every entry the value of a formula, which may read the parameters.
fn fill(
    reader: &mut ScenarioReader<'_>,
    id: SymbolId,
    params: &[Param],
    formula: &Formula,
) -> Checked {
    let (task, symbol) = (&reader.task, &reader.task.symbols[id]);
    let mut scope = reader.scope(Access::Constants).within(params);
    let expr = scope.check(formula, symbol.sort)?;
    scope.spend_on_bindings(params, &symbol.span)?;
    let mut values = Vec::new();
    let flow = task.for_each_binding(params, &mut Binding::default(), &mut |binding| {
        let args = params.iter().filter_map(|param| binding.get(param.slot)).collect();
        let stored = scope.evaluate(&expr, binding).and_then(|value| {
            values.push((Variable { symbol: id, args }, value));
            check_range(value, symbol.range, &formula.span)
        });
        stored.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    values.into_iter().for_each(|(variable, value)| reader.set_initial(variable, value));
    flow.break_value().map_or(Ok(()), Err)
}
