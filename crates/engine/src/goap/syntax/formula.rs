//! The grammar of expressions.
//!
//! Chains of operators and of `else if` parse flat, so only brackets make a tree deep. Each
//! bracket costs a stack frame for every level of precedence, so a level is a single boxed parser
//! that passes a pointer.

use chumsky::prelude::*;

use super::token::TokenKind;
use super::words::{
    BoxedParser, LineParser, Name, cover, keyword, list, member, name, sign, token,
};
use crate::model::{Binary, Comparison};
use crate::source::Span;

/// An expression as written, before its names are looked up.
#[derive(Clone, Debug)]
pub struct Formula {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Form {
    Truth(bool),
    Number(f64),
    Apply(Application),
    Not(Box<Formula>),
    Negate(Box<Formula>),
    And(Vec<Formula>),
    Or(Vec<Formula>),
    Compare(Comparison, Box<[Formula; 2]>),
    Chain(Box<Formula>, Vec<(Binary, Formula)>),
    /// Each condition with its value, and the value when none holds.
    If(Vec<(Formula, Formula)>, Box<Formula>),
    Over(Name, Box<Range>, Option<Box<Formula>>),
}

/// A name, with its arguments if it has any.
#[derive(Clone, Debug)]
pub struct Application {
    pub name: Name,
    pub args: Vec<Formula>,
}

/// A parameter and its type.
#[derive(Clone, Debug)]
pub struct Binder {
    pub name: Name,
    pub ty: Name,
}

/// `a in cell, b in cell where next(a, b)`.
#[derive(Clone, Debug)]
pub struct Range {
    pub binders: Vec<Binder>,
    pub filter: Option<Formula>,
}

impl From<Name> for Formula {
    fn from(name: Name) -> Self {
        Self { span: name.span.clone(), form: Form::Apply(Application { name, args: Vec::new() }) }
    }
}

/// One level of precedence.
type Level<'t> = BoxedParser<'t, Box<Formula>>;

pub fn formula<'t>() -> BoxedParser<'t, Formula> {
    recursive(|inner| {
        let negation = prefixed("-", Form::Negate, atom(inner.boxed()));
        let factors = &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)];
        let product = chain(factors, negation);
        let sum = chain(&[("+", Binary::Add), ("-", Binary::Subtract)], product);
        let logical_not = prefixed("not", Form::Not, comparison(sum));
        let conjunction = joined(&[("and", ())], Form::And, logical_not);
        unboxed(conditional(joined(&[("or", ())], Form::Or, conjunction)))
    })
    .boxed()
}

/// `name` or `name(a, b)`.
pub fn application<'t>() -> BoxedParser<'t, Application> {
    applied(formula())
}

/// A number, a truth or a name, with nothing after it.
pub fn literal<'t>() -> BoxedParser<'t, Formula> {
    let word = name().map(|name| Formula::from(name).form);
    unboxed(prefixed("-", Form::Negate, level(number_or_truth().or(word), |form, _| form)))
}

pub fn range<'t>() -> BoxedParser<'t, Range> {
    range_of(formula())
}

/// `Name`, `Name(place)` or `Name(from: place, to: place)`. A lone type names its parameter too.
pub fn signature<'t>() -> BoxedParser<'t, (Name, Vec<Binder>)> {
    let binder = name().then(sign(":").ignore_then(name()).or_not());
    let binder = binder.map(|(name, ty)| Binder { ty: ty.unwrap_or_else(|| name.clone()), name });
    name().then(arguments(binder.boxed())).boxed()
}

fn arguments<'t, T: 't>(item: BoxedParser<'t, T>) -> BoxedParser<'t, Vec<T>> {
    let items = list(item).or_not().delimited_by(sign("("), sign(")"));
    items.or_not().map(|items| items.flatten().unwrap_or_default()).boxed()
}

fn applied(inner: BoxedParser<'_, Formula>) -> BoxedParser<'_, Application> {
    name().then(arguments(inner)).map(|(name, args)| Application { name, args }).boxed()
}

fn range_of(inner: BoxedParser<'_, Formula>) -> BoxedParser<'_, Range> {
    let binder =
        name().then_ignore(keyword("in")).then(name()).map(|(name, ty)| Binder { name, ty });
    let filter = keyword("where").ignore_then(inner).or_not();
    list(binder).then(filter).map(|(binders, filter)| Range { binders, filter }).boxed()
}

/// Builds a formula from what `grammar` parses, and the span of it all.
fn level<'t, T: 't>(
    grammar: impl LineParser<'t, T>,
    build: impl Fn(T, &Span) -> Form + Clone + 't,
) -> Level<'t> {
    let formula = grammar.map_with(move |parsed, extra| {
        let span = cover(extra.slice());
        Box::new(Formula { form: build(parsed, &span), span })
    });
    formula.boxed()
}

fn unboxed(level: Level<'_>) -> BoxedParser<'_, Formula> {
    level.map(|formula| *formula).boxed()
}

fn number_or_truth<'t>() -> BoxedParser<'t, Form> {
    token("a value".into(), |token| match token.kind {
        TokenKind::Number(value) => Some(Form::Number(value)),
        TokenKind::Sign(truth @ ("true" | "false")) => Some(Form::Truth(truth == "true")),
        _ => None,
    })
}

fn atom(inner: BoxedParser<'_, Formula>) -> Level<'_> {
    let body = sign(":").ignore_then(inner.clone().map(Box::new)).or_not();
    let over = name().then(range_of(inner.clone()).then(body).delimited_by(sign("("), sign(")")));
    let over = over.map(|(name, (range, body))| Form::Over(name, Box::new(range), body));
    // `(money alice)`, as the screen prints the fluents of a PDDL task.
    let pddl = name().then(member().map(Formula::from).repeated().at_least(1).collect());
    let pddl = pddl.map(|(name, args)| Form::Apply(Application { name, args }));
    let grouped = pddl.or(inner.clone().map(|formula| formula.form));
    let grouped = grouped.delimited_by(sign("("), sign(")"));
    let call = applied(inner).map(Form::Apply);
    level(choice([number_or_truth(), over.boxed(), call.boxed(), grouped.boxed()]), |form, _| form)
}

fn operator<'t, T: Copy>(operators: &'static [(&str, T)]) -> BoxedParser<'t, T> {
    token("an operator".into(), |token| {
        let found = operators.iter().find(|(sign, _)| token.kind == TokenKind::Sign(sign));
        found.map(|&(_, meaning)| meaning)
    })
}

/// Any number of a self-inverse prefix operator, reduced to at most two.
fn prefixed<'t>(
    prefix: &'static str,
    wrap: fn(Box<Formula>) -> Form,
    operand: Level<'t>,
) -> Level<'t> {
    let grammar = sign(prefix).repeated().count().then(operand).labelled("a value");
    level(grammar, move |(count, operand): (usize, Box<Formula>), span| match count {
        0 => operand.form,
        _ if count % 2 == 1 => wrap(operand),
        _ => wrap(Box::new(Formula { form: wrap(operand), span: span.clone() })),
    })
}

fn chain<'t>(operators: &'static [(&str, Binary)], operand: Level<'t>) -> Level<'t> {
    let rest = operator(operators).then(operand.clone()).repeated().collect();
    level(operand.then(rest), |(first, rest): (Box<Formula>, Vec<(_, Box<_>)>), _| {
        let rest: Vec<_> = rest.into_iter().map(|(op, operand)| (op, *operand)).collect();
        if rest.is_empty() { first.form } else { Form::Chain(first, rest) }
    })
}

fn comparison(side: Level<'_>) -> Level<'_> {
    use Comparison::*;
    let signs = &[
        ("<", Less),
        ("<=", AtMost),
        ("=", Equal),
        ("==", Equal),
        ("!=", Unequal),
        (">=", AtLeast),
        (">", Greater),
    ];
    level(side.clone().then(operator(signs).then(side).or_not()), |(left, right), _| match right {
        Some((comparison, right)) => Form::Compare(comparison, Box::new([*left, *right])),
        None => left.form,
    })
}

fn joined<'t>(
    word: &'static [(&str, ())],
    wrap: fn(Vec<Formula>) -> Form,
    part: Level<'t>,
) -> Level<'t> {
    let parts = part.separated_by(operator(word)).at_least(1).collect();
    level(parts, move |parts: Vec<Box<Formula>>, _| {
        let mut parts: Vec<_> = parts.into_iter().map(|part| *part).collect();
        if parts.len() == 1 { parts.remove(0).form } else { wrap(parts) }
    })
}

fn conditional(part: Level<'_>) -> Level<'_> {
    let case = part.clone().delimited_by(sign("if"), sign("then")).then(part.clone());
    let cases = case.then_ignore(sign("else")).repeated().collect::<Vec<_>>();
    level(cases.then(part).labelled("a value"), |(cases, last), _| {
        let cases: Vec<_> = cases.into_iter().map(|(test, value)| (*test, *value)).collect();
        if cases.is_empty() { last.form } else { Form::If(cases, last) }
    })
}
