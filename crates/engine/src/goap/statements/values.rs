//! `type`, `var`, `tally`, `table`, `const` and `define`: the things that formulas read.

use chumsky::Parser;

use super::entries;
use super::import::refuse_beside_pddl;
use crate::goap::syntax::{
    Binder, Formula, Line, LineParser, Name, formula, keyword, list, member, name, sign, signature,
};
use crate::goap::{Access, Checked, ScenarioReader, check_range};
use crate::model::{
    Binding, Expr, ExprKind, Param, Role, Sort, Symbol, SymbolId, TypeId, Variable,
};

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
        return name.span.refuse(format!("`{}` needs a value", name.text), help);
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
    let range = range(reader, declaration.range.as_ref(), sort)?;
    let bucket = declaration.bucket.as_ref().map(|it| bucket(reader, it, sort)).transpose()?;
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
        return formula.span.refuse("only a number has a range or a bucket", "remove it");
    }
    reader.scope(Access::Constants).constant(formula, sort)
}

fn range(
    reader: &ScenarioReader<'_>,
    bounds: Option<&(Formula, Formula)>,
    sort: Sort,
) -> Checked<Option<(f64, f64)>> {
    let Some((low, high)) = bounds else { return Ok(None) };
    let range = (numeric(reader, low, sort)?, numeric(reader, high, sort)?);
    if range.0 > range.1 {
        return low.span.refuse("this range is empty", "put the lower bound first");
    }
    Ok(Some(range))
}

fn bucket(reader: &ScenarioReader<'_>, formula: &Formula, sort: Sort) -> Checked<f64> {
    let width = numeric(reader, formula, sort)?;
    if width <= 0.0 {
        return Err(formula.span.error("a bucket must be wider than 0").into());
    }
    Ok(width)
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
    let filled = task.try_each_binding(params, |args, binding| {
        let value = scope.evaluate(&expr, binding)?;
        values.push((Variable { symbol: id, args }, value));
        check_range(value, symbol.range, &formula.span)
    });
    values.into_iter().for_each(|(variable, value)| reader.task.set_initial(variable, value));
    filled
}
