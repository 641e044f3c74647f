//! Exact arithmetic on fractions, each held as the `f64` nearest to it.
//!
//! A floating-point operation lands within a known error of the true result. Simple fractions lie
//! much further apart than that, so the one in reach is the true result, and is returned instead.
//! Error therefore never builds up, and equal numbers have equal bits, however they were reached.
//!
//! This recovers a decimal of up to 14 digits, and p/q in lowest terms while p × q is under 10^14.
//! Any other result, such as √2, keeps the ordinary error of floating point.

/// The largest chance that a fraction is in reach by accident, for it to be believed.
const DOUBT: f64 = 1.0 / 16.0;
/// The same, where a number may well be no simple fraction at all.
const SLIGHT_DOUBT: f64 = 1e-4;
/// Whole numbers up to here are exact, which a denominator must be.
const MAX_DENOMINATOR: f64 = 1e15;

#[inline(always)]
pub fn add(left: f64, right: f64) -> f64 {
    let sum = left + right;
    if is_whole(sum) { sum } else { recover_sum(sum, left.abs(), right.abs()) }
}

#[inline(always)]
pub fn subtract(left: f64, right: f64) -> f64 {
    add(left, -right)
}

#[inline(always)]
pub fn multiply(left: f64, right: f64) -> f64 {
    recover_product(left * right)
}

#[inline(always)]
pub fn divide(left: f64, right: f64) -> f64 {
    recover_product(left / right)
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
    simplest(root, root * f64::EPSILON * 2.0, SLIGHT_DOUBT).unwrap_or(root)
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
    const ROUNDING: f64 = 256.0 * f64::EPSILON;
    left < right && (right - left > (right.abs() * ROUNDING).min(0.5))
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

#[inline(always)]
fn recover_product(value: f64) -> f64 {
    if is_whole(value) {
        return value + 0.0;
    }
    simplest(value, value.abs() * f64::EPSILON * 2.0, DOUBT).unwrap_or(value)
}

/// A large total moved by small steps stays a multiple of the step's denominator, which reaches
/// fractions far finer than the total alone would tell.
#[inline(never)]
fn recover_sum(sum: f64, left: f64, right: f64) -> f64 {
    let error = f64::EPSILON * ((left + right) / 2.0 + sum.abs());
    short_decimal(sum, error).unwrap_or_else(|| {
        let step = left.min(right);
        let grid = denominator(step, step * f64::EPSILON, 1.0, DOUBT).unwrap_or(1.0);
        let grid = if grid * error <= DOUBT { grid } else { 1.0 };
        denominator(sum, error, grid, DOUBT).map_or(sum, |q| nearest_whole(sum * q) / q)
    })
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

#[cfg(test)]
mod tests {
    use num_rational::Ratio;

    use super::*;
    use crate::testing::Dice;

    fn nearest(fraction: Ratio<i128>) -> f64 {
        *fraction.numer() as f64 / *fraction.denom() as f64
    }

    #[test]
    fn every_operation_agrees_with_fractions() {
        let mut dice = Dice::new(0);
        let mut draw = || {
            let denominator = dice.pick(&[1, 2, 3, 7, 10, 12, 60, 97, 100, 1000, 3000]);
            let whole = dice.pick(&[0, 0, 0, 1, -40, 1000, 5_000_000]);
            Ratio::new(dice.roll(1..=2000) as i128, denominator) + whole
        };
        let mut checked = 0;
        for _ in 0..20_000 {
            let (a, b) = (draw(), draw() + Ratio::new(1, 1));
            let size = b.max(-b);
            if *b.numer() == 0 {
                continue;
            }
            let results = [
                (add as fn(_, _) -> _, a + b),
                (subtract, a - b),
                (multiply, a * b),
                (divide, a / b),
                (remainder, a - (a / size).floor() * size),
            ];
            for (position, (operation, exact)) in results.into_iter().enumerate() {
                let largest =
                    [a, b, exact].map(|x| nearest(x).abs()).into_iter().fold(0.0, f64::max);
                if largest * (*exact.denom() as f64).powi(2) < 1e11 {
                    let found = operation(nearest(a), nearest(b));
                    assert_eq!(found.to_bits(), nearest(exact).to_bits(), "{position}: {a}, {b}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 50_000, "{checked}");
    }

    #[test]
    fn error_does_not_build_up() {
        let starts = [(0, 1), (1, 10), (5_000_000, 1), (50_000_001, 10)];
        for (start, step) in starts.into_iter().flat_map(|start| {
            [(1, 3), (1, 10), (2, 3_000_000), (-1, 7), (1, 1_000_000), (1, 3001)]
                .map(|step| (Ratio::from(start), Ratio::from(step)))
        }) {
            let total = (0..20_000).fold(nearest(start), |total, _| add(total, nearest(step)));
            assert_eq!(total, nearest(start + step * 20_000), "{start} + 20000 × {step}");
        }
    }

    #[test]
    fn the_edges_stay_in_order() {
        assert_eq!(remainder(0.3, 0.1), 0.0);
        assert!(remainder(0.3, 0.0).is_nan() && add(f64::NAN, 0.5).is_nan());
        assert_eq!(multiply(square_root(2.0), square_root(2.0)), 2.0);
        assert_eq!(square_root(0.09), 0.3);
        assert_eq!([add(1e300, 0.5), add(1e-300, 1e-300)], [1e300, 2e-300]);
        assert_eq!([approximate(0.1 + 0.2), approximate(1.0 / 3.0)], [0.3, 1.0 / 3.0]);
        assert_eq!(approximate(std::f64::consts::E / 7.0), 0.388_325_975);
    }
}
