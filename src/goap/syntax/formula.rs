//! The grammar of expressions.
//!
//! Chains of operators and of `else if` parse flat, so only brackets make a tree deep.

use chumsky::prelude::*;

use super::token::Kind;
use super::words::{Name, Rule, keyword, list, member, name, sign, spanned, token};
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

pub fn formula<'t>() -> Rule<'t, Formula> {
    recursive(|inner| {
        let negation = prefixed("-", Form::Negate, atom(inner.boxed()));
        let product = chain(
            &[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Remainder)],
            negation,
        );
        let sum = chain(&[("+", Binary::Add), ("-", Binary::Subtract)], product);
        let denial = prefixed("not", Form::Not, comparison(sum));
        conditional(joined(&[("or", ())], Form::Or, joined(&[("and", ())], Form::And, denial)))
    })
    .boxed()
}

/// `name` or `name(a, b)`.
pub fn application<'t>() -> Rule<'t, Application> {
    applied(formula())
}

/// A number, a truth or a name, with nothing after it.
pub fn literal<'t>() -> Rule<'t, Formula> {
    prefixed("-", Form::Negate, located(number_or_truth()).or(name().map(Formula::from)).boxed())
}

pub fn range<'t>() -> Rule<'t, Range> {
    range_of(formula())
}

/// `Name`, `Name(place)` or `Name(from: place, to: place)`. A lone type names its parameter too.
pub fn signature<'t>() -> Rule<'t, (Name, Vec<Binder>)> {
    let binder = name().then(sign(":").ignore_then(name()).or_not());
    let binder = binder.map(|(name, ty)| Binder { ty: ty.unwrap_or_else(|| name.clone()), name });
    name().then(arguments(binder.boxed())).boxed()
}

fn arguments<'t, T: 't>(item: Rule<'t, T>) -> Rule<'t, Vec<T>> {
    let items = list(item).or_not().delimited_by(sign("("), sign(")"));
    items.or_not().map(|items| items.flatten().unwrap_or_default()).boxed()
}

fn applied(inner: Rule<'_, Formula>) -> Rule<'_, Application> {
    name().then(arguments(inner)).map(|(name, args)| Application { name, args }).boxed()
}

fn range_of(inner: Rule<'_, Formula>) -> Rule<'_, Range> {
    let binder =
        name().then_ignore(keyword("in")).then(name()).map(|(name, ty)| Binder { name, ty });
    let filter = keyword("where").ignore_then(inner).or_not();
    list(binder).then(filter).map(|(binders, filter)| Range { binders, filter }).boxed()
}

fn located(form: Rule<'_, Form>) -> Rule<'_, Formula> {
    spanned(form).map(|(form, span)| Formula { form, span }).boxed()
}

fn number_or_truth<'t>() -> Rule<'t, Form> {
    token("a value".into(), |token| match token.kind {
        Kind::Number(value) => Some(Form::Number(value)),
        Kind::Sign(truth @ ("true" | "false")) => Some(Form::Truth(truth == "true")),
        _ => None,
    })
}

fn atom(inner: Rule<'_, Formula>) -> Rule<'_, Formula> {
    let body = sign(":").ignore_then(inner.clone().map(Box::new)).or_not();
    let over = name().then(range_of(inner.clone()).then(body).delimited_by(sign("("), sign(")")));
    let over = over.map(|(name, (range, body))| Form::Over(name, Box::new(range), body));
    // `(money alice)`, as the screen prints the fluents of a PDDL task.
    let pddl = name().then(member().map(Formula::from).repeated().at_least(1).collect());
    let pddl = pddl.map(|(name, args)| Form::Apply(Application { name, args }));
    let grouped = pddl.or(inner.clone().map(|formula| formula.form));
    let grouped = grouped.delimited_by(sign("("), sign(")"));
    located(
        choice([
            number_or_truth(),
            over.boxed(),
            applied(inner).map(Form::Apply).boxed(),
            grouped.boxed(),
        ])
        .boxed(),
    )
}

fn operator<'t, T: Copy>(operators: &'static [(&str, T)]) -> Rule<'t, T> {
    token("an operator".into(), |token| {
        operators
            .iter()
            .find(|(sign, _)| token.kind == Kind::Sign(sign))
            .map(|&(_, meaning)| meaning)
    })
}

/// Any number of a sign that undoes itself, kept as at most two.
fn prefixed<'t>(
    prefix: &'static str,
    wrap: fn(Box<Formula>) -> Form,
    operand: Rule<'t, Formula>,
) -> Rule<'t, Formula> {
    let apply = move |((count, operand), span): ((usize, Formula), Span)| {
        let kept = if count == 0 { 0 } else { 2 - count % 2 };
        (0..kept)
            .fold(operand, |inner, _| Formula { form: wrap(Box::new(inner)), span: span.clone() })
    };
    spanned(sign(prefix).repeated().count().then(operand)).map(apply).labelled("a value").boxed()
}

fn chain<'t>(
    operators: &'static [(&str, Binary)],
    operand: Rule<'t, Formula>,
) -> Rule<'t, Formula> {
    let rest = operator(operators).then(operand.clone()).repeated().collect();
    let link = |(first, rest): (Formula, Vec<_>)| {
        if rest.is_empty() { first.form } else { Form::Chain(Box::new(first), rest) }
    };
    located(operand.then(rest).map(link).boxed())
}

fn comparison(side: Rule<'_, Formula>) -> Rule<'_, Formula> {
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
    let compare = |(left, right): (Formula, _)| match right {
        Some((comparison, right)) => Form::Compare(comparison, Box::new([left, right])),
        None => left.form,
    };
    located(side.clone().then(operator(signs).then(side).or_not()).map(compare).boxed())
}

fn joined<'t>(
    word: &'static [(&str, ())],
    wrap: fn(Vec<Formula>) -> Form,
    part: Rule<'t, Formula>,
) -> Rule<'t, Formula> {
    let join = move |mut parts: Vec<Formula>| {
        if parts.len() == 1 { parts.remove(0).form } else { wrap(parts) }
    };
    located(part.separated_by(operator(word)).at_least(1).collect().map(join).boxed())
}

fn conditional(part: Rule<'_, Formula>) -> Rule<'_, Formula> {
    let case = part.clone().delimited_by(sign("if"), sign("then")).then(part.clone());
    let cases = case.then_ignore(sign("else")).repeated().collect();
    let choose = |(cases, last): (Vec<_>, Formula)| {
        if cases.is_empty() { last.form } else { Form::If(cases, Box::new(last)) }
    };
    located(cases.then(part).map(choose).labelled("a value").boxed())
}
