//! Exact arithmetic on fractions and square roots, each held as one `f64`.
//!
//! A floating-point operation lands within a known error of the true result. Simple fractions lie
//! much further apart than that, so the one in reach is the true result, and is returned instead.
//! Error therefore never builds up, and equal numbers have equal bits, however they were reached.
//!
//! [`form`] says which numbers that holds for. Any other result keeps the ordinary error of floating
//! point, which [`Rounded`](super::Rounded) bounds.

pub(super) mod form;
#[cfg(test)]
mod tests;

pub use self::form::{DECIMAL_LIMIT, decimal_places};
use self::form::{Form, decimal_value, off_decimals, rounded_decimal};

/// The largest chance that a fraction is in reach by accident, for it to be believed.
const DOUBT: f64 = 1.0 / 16.0;
/// That chance, where a number may well be no simple fraction at all.
const SLIGHT_DOUBT: f64 = 1e-4;
/// That chance, where a number may be a sum with √2.
const HARDLY_ANY_DOUBT: f64 = 1e-8;
/// Path costs that agree this closely, to 13 digits, count as equal.
const ROUNDING: f64 = 256.0 * f64::EPSILON;
/// Whole numbers up to here are exact, which a denominator must be.
const MAX_DENOMINATOR: f64 = 1e15;

/// Multiples of one over this add up exactly, without recovery, while they stay under 2^23.
pub const BINARY_SCALE: f64 = (1 << 28) as f64;

#[inline(always)]
pub fn add(left: f64, right: f64) -> f64 {
    let sum = left + right;
    if is_whole(sum) { sum } else { recover_sum(left, right) }
}

#[inline(always)]
pub fn subtract(left: f64, right: f64) -> f64 {
    add(left, -right)
}

#[inline(always)]
pub fn multiply(left: f64, right: f64) -> f64 {
    let product = left * right;
    if is_whole(product) { product + 0.0 } else { recover(product, [left, right], Form::multiply) }
}

#[inline(always)]
pub fn divide(left: f64, right: f64) -> f64 {
    let quotient = left / right;
    if is_whole(quotient) { quotient + 0.0 } else { recover(quotient, [left, right], Form::divide) }
}

/// From 0 up to the size of `right`, whatever the signs.
pub fn remainder(left: f64, right: f64) -> f64 {
    if is_whole(left) && is_whole(right) {
        return left.rem_euclid(right) + 0.0;
    }
    let size = right.abs();
    subtract(left, multiply(divide(left, size).floor(), size)).max(0.0 * left / size) + 0.0
}

pub fn square_root(value: f64) -> f64 {
    let root = value.sqrt();
    match is_whole(value) {
        true if is_whole(root) => root,
        true => off_decimals(root),
        false => simplest(root, root * f64::EPSILON * 2.0, SLIGHT_DOUBT)
            .unwrap_or_else(|| off_decimals(root)),
    }
}

pub fn sum(terms: impl IntoIterator<Item = f64>) -> f64 {
    terms.into_iter().fold(0.0, add)
}

/// For a number from outside the task, such as a sensor's: the simple fraction that it is, or else
/// nine decimals, so that sums with it are exact too.
pub fn approximate(value: f64) -> f64 {
    // Above this an `f64` has no ninth decimal.
    const COARSE: f64 = 4e6;
    let rounded = || if value.abs() < COARSE { (value * 1e9).round() / 1e9 } else { value };
    simplest(value, value.abs() * f64::EPSILON, SLIGHT_DOUBT).unwrap_or_else(rounded) + 0.0
}

/// The true value of a result that is within `error` of it, or else the most that it could be.
#[inline]
pub fn upper_bound(value: f64, error: f64) -> f64 {
    if is_whole(value) {
        return value;
    }
    simplest(value, error, SLIGHT_DOUBT).unwrap_or(value + error)
}

/// Whether `left` is less by more than rounding could explain, were they no simple fractions.
#[inline(always)]
pub fn is_clearly_less(left: f64, right: f64) -> bool {
    left < right && (right - left > (right.abs() * ROUNDING).min(0.5))
}

/// Whether path costs of this size could count as equal, though they differ by `step`.
pub fn is_lost_beside(step: f64, total: f64) -> bool {
    let is_whole = is_whole(step) && total.abs() < form::WHOLE_LIMIT / 4.0;
    !is_whole && step <= 2.0 * ROUNDING * total.abs()
}

/// A cost that petgraph's algorithms add up exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct PathCost(pub f64);

impl std::ops::Add for PathCost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(add(self.0, other.0))
    }
}

#[inline(always)]
fn is_whole(value: f64) -> bool {
    nearest_whole(value) == value
}

/// Much quicker than `f64::round`, and right below 2^51.
#[inline(always)]
fn nearest_whole(value: f64) -> f64 {
    const NO_FRACTION_BITS: f64 = (3_u64 << 51) as f64;
    value + NO_FRACTION_BITS - NO_FRACTION_BITS
}

type Operation = fn(Form, Form) -> Option<Form>;

/// For a product or a quotient.
#[inline(never)]
fn recover(value: f64, operands: [f64; 2], operation: Operation) -> f64 {
    let error = value.abs() * f64::EPSILON * 2.0;
    let decimal_result = || {
        let near = decimal_value(rounded_decimal(value, value)?);
        let forms = || operation(Form::of(operands[0])?, Form::of(operands[1])?);
        ((near - value).abs() <= error && forms() == Form::of(near)).then_some(near)
    };
    (short_decimal(value, error).or_else(decimal_result))
        .or_else(|| closed_form(value, error, operands, operation))
        .or_else(|| simplest(value, error, DOUBT))
        .unwrap_or(value)
}

/// A large total moved by small steps stays a multiple of the step's denominator, which reaches
/// fractions far finer than the total alone would tell.
#[inline(never)]
fn recover_sum(left: f64, right: f64) -> f64 {
    let (sum, sizes) = (left + right, [left.abs(), right.abs()]);
    // A larger decimal is too often such a multiple by accident.
    if (0.0..16_384.0).contains(&left.min(right))
        && sum < 8_388_608.0
        && is_whole(left * BINARY_SCALE)
        && is_whole(right * BINARY_SCALE)
    {
        return sum;
    }
    let error = f64::EPSILON * ((sizes[0] + sizes[1]) / 2.0 + sum.abs());
    let closed = (short_decimal(sum, error).or_else(|| decimal_sum([left, right])))
        .or_else(|| closed_form(sum, error, [left, right], Form::add));
    closed.unwrap_or_else(|| {
        let step = sizes[0].min(sizes[1]);
        let grid = denominator(step, step * f64::EPSILON, 1.0, DOUBT).unwrap_or(1.0);
        let grid = if grid * error <= DOUBT { grid } else { 1.0 };
        denominator(sum, error, grid, DOUBT).map_or(sum, |q| nearest_whole(sum * q) / q)
    })
}

/// The sum of two decimals whose digits line up.
fn decimal_sum(terms: [f64; 2]) -> Option<f64> {
    let size = terms[0].abs().max(terms[1].abs());
    let lined_up = |term| rounded_decimal(term, size).filter(|&it| decimal_value(it) == term);
    let ((left, places), (right, _)) = (lined_up(terms[0])?, lined_up(terms[1])?);
    Some(decimal_value((left + right, places)))
}

/// A result that plainly is a fraction, or else the exact one of an irrational operand.
fn closed_form(value: f64, error: f64, operands: [f64; 2], operation: Operation) -> Option<f64> {
    if let Some(q) = denominator(value, error, 1.0, HARDLY_ANY_DOUBT) {
        return Some(nearest_whole(value * q) / q);
    }
    let (right, left) = (Form::of(operands[1])?, Form::of(operands[0])?);
    let result =
        (!left.is_rational() || !right.is_rational()).then(|| operation(left, right))??;
    Some(result.nearest()).filter(|&value| Form::of(value) == Some(result))
}

#[inline(never)]
fn simplest(value: f64, error: f64, doubt: f64) -> Option<f64> {
    short_decimal(value, error)
        .or_else(|| denominator(value, error, 1.0, doubt).map(|q| nearest_whole(value * q) / q))
}

/// A shortcut for the commonest fractions, where no other simple one could be in reach as well.
#[inline(always)]
fn short_decimal(value: f64, error: f64) -> Option<f64> {
    let scale = if error < 1e-11 { 1e6 } else { 1e3 };
    let decimal = nearest_whole(value * scale) / scale;
    ((decimal - value).abs() <= error && error < 1e-7).then_some(decimal)
}

/// The denominator of the likeliest fraction within `error` of `value`: `grid`, `grid` times a
/// power of ten, or any other. The first two are in reach by accident with a chance of about
/// q × error, and the last of q² × error.
fn denominator(value: f64, error: f64, grid: f64, doubt: f64) -> Option<f64> {
    let fits = |q: f64| (nearest_whole(value * q) / q - value).abs() <= error;
    let mut odds = doubt / error;
    if grid <= odds && fits(grid) {
        return Some(grid);
    }
    // The convergents of the nearest-integer continued fraction.
    let (mut rest, mut previous, mut q) = (value - nearest_whole(value), 0.0, 1.0_f64);
    let mut convergent = None;
    while convergent.is_none() {
        let inverse = rest.recip();
        let term = nearest_whole(inverse);
        (rest, previous, q) = (inverse - term, q, term * q + previous);
        if !(..=odds.min(MAX_DENOMINATOR * MAX_DENOMINATOR)).contains(&(q * q)) {
            break;
        } else if fits(q.abs()) {
            (convergent, odds) = (Some(q.abs()), q * q);
        }
    }
    let decimals = std::iter::successors(Some(grid * 10.0), |q| Some(q * 10.0));
    decimals.take_while(|&q| q <= odds && q <= MAX_DENOMINATOR).find(|&q| fits(q)).or(convergent)
}
