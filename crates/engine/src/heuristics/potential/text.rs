//! The derived formula in the scenario language, with every price exact.

use super::{Formula, Potential};
use crate::ground::FactId;
use crate::heuristics::numeric::Linear;
use crate::model::Variable;

impl Potential {
    /// An expression that has this heuristic's value in every state.
    pub fn expression(&self) -> String {
        let sums: Vec<_> = self.formulas.iter().map(|formula| self.sum(formula)).collect();
        match (sums.join(", "), self.is_whole) {
            (sums, _) if sums.is_empty() => "0".into(),
            (sums, true) => format!("ceil(max(0, {sums}))"),
            (sums, false) => format!("max(0, {sums})"),
        }
    }

    fn sum(&self, Formula { prices, variables, shortfalls }: &Formula) -> String {
        let (ground, domains) = (self.task.space.ground(), &self.task.domains);
        let size = |numerator: f64| fraction(numerator.abs(), prices.denominator);
        let mut terms = Vec::new();
        for &at in shortfalls {
            let name = |number| self.spell(&ground.variables.numbers[number]);
            let (sign, factor) = factor(&self.numbers.shortfalls[at], &name, &literal);
            terms.push((sign, product(size(prices.shortfalls[at]), "*", factor)));
        }
        let mut constant = 0.0;
        for &variable in variables {
            let price = |value: u32| prices.values[value as usize];
            let values = domains.values(variable);
            let test = |value, holds| domains.fact_of(value).map(|fact| self.test(fact, holds));
            // A variable is often one price for lacking a fact.
            let (first, last) = (values.start, values.end - 1);
            if let (2, 0.0, Some(test)) = (values.len(), price(last), test(last, false)) {
                terms.push((
                    price(first),
                    format!("(if {test} then {} else 0)", size(price(first))),
                ));
                continue;
            }
            let base = if domains.fact_of(first).is_none() { price(first) } else { 0.0 };
            constant += base;
            for (value, extra) in values.map(|it| (it, price(it) - base)).filter(|it| it.1 != 0.0) {
                let test = test(value, true).unwrap_or_default();
                terms.push((extra, format!("(if {test} then {} else 0)", size(extra))));
            }
        }
        if constant != 0.0 {
            terms.insert(0, (constant, size(constant)));
        }
        signed_sum(terms)
    }

    fn test(&self, fact: FactId, holds: bool) -> String {
        let ground = self.task.space.ground();
        let (fact, sign) = (&ground.variables.facts[fact], if holds { "==" } else { "!=" });
        let name = self.spell(&fact.variable);
        match fact.member {
            Some((_, member)) => {
                format!("{name} {sign} {}", word(&ground.task.objects[member].name))
            }
            None if holds => name,
            None => format!("not {name}"),
        }
    }

    fn spell(&self, variable: &Variable) -> String {
        let task = &self.task.space.ground().task;
        let args: Vec<_> = variable.args.iter().map(|&it| word(&task.objects[it].name)).collect();
        let name = word(&task.symbols[variable.symbol].name);
        if args.is_empty() { name } else { format!("{name}({})", args.join(", ")) }
    }
}

/// A shortfall as something to multiply by, and the sign that goes before the product.
pub(super) fn factor(
    sum: &Linear,
    name: &dyn Fn(crate::ground::NumberId) -> String,
    show: &dyn Fn(f64) -> String,
) -> (f64, String) {
    let term =
        |&(number, weight): &(_, f64)| (weight, product(show(weight.abs()), "*", name(number)));
    let mut terms: Vec<_> = sum.terms.iter().map(term).collect();
    terms.extend((sum.constant != 0.0).then(|| (sum.constant, show(sum.constant.abs()))));
    if terms.len() == 1 {
        return terms.swap_remove(0);
    }
    let (mut added, taken): (Vec<_>, Vec<_>) = terms.into_iter().partition(|term| term.0 > 0.0);
    added.extend(taken);
    (1.0, format!("({})", signed_sum(added)))
}

pub(super) fn product(price: String, times: &str, factor: String) -> String {
    if price == "1" { factor } else { format!("{price} {times} {factor}") }
}

/// Terms without their signs, each with a number that has its sign.
pub(super) fn signed_sum(terms: Vec<(f64, String)>) -> String {
    let signed = |(at, (sign, term)): (usize, (f64, String))| match (at, sign < 0.0) {
        (0, false) => term,
        (0, true) => format!("-{term}"),
        (_, false) => format!(" + {term}"),
        (_, true) => format!(" - {term}"),
    };
    if terms.is_empty() { "0".into() } else { terms.into_iter().enumerate().map(signed).collect() }
}

/// A short decimal if it is one, and otherwise in lowest terms.
fn fraction(numerator: f64, denominator: f64) -> String {
    let decimal = literal(numerator / denominator);
    if decimal.trim_start_matches(['0', '.']).len() <= 10 {
        return decimal;
    }
    let (mut divisor, mut rest) = (numerator, denominator);
    while rest > 0.0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    format!("{} / {}", literal(numerator / divisor), literal(denominator / divisor))
}

fn literal(value: f64) -> String {
    let mut text = value.to_string();
    let whole = text.find('.').unwrap_or(text.len());
    for at in (1..whole).rev().filter(|at| whole > 4 && (whole - at).is_multiple_of(3)) {
        text.insert(at, '_');
    }
    text
}

/// In backticks, unless the language would read it as a name anyway.
fn word(name: &str) -> String {
    if crate::goap::is_plain_name(name) { name.into() } else { format!("`{name}`") }
}
