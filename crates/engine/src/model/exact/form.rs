//! The numbers that an `f64` stands for exactly, in closed form.
//!
//! They are whole numbers below 2^53, decimals of up to 12 digits, simple fractions, the square
//! roots of those, and a + b√2 for simple fractions a and b. Each has one `f64`, and they lie so far
//! apart that the `f64` tells which it is.

use std::cell::Cell;
use std::f64::consts::SQRT_2;

use super::{denominator, nearest_whole};

/// Every whole number below this is an `f64`.
pub const WHOLE_LIMIT: f64 = (1_u64 << 53) as f64;
/// A decimal is exact while its digits, without the point, are below this.
pub const DECIMAL_LIMIT: f64 = 1e12;
/// The chance that an arbitrary `f64` is taken for a number of one of the kinds.
const ACCIDENT: f64 = 1e-4;
/// a and b in a + b√2 are multiples of one over one of these. The finer, the smaller they must be.
const SURD_DENOMINATORS: [f64; 7] = [1.0, 4.0, 6.0, 10.0, 60.0, 100.0, 840.0];

/// The powers of ten that an `f64` holds.
const POWERS: [f64; 23] = {
    let (mut powers, mut at) = ([1.0; 23], 1);
    while at < powers.len() {
        powers[at] = powers[at - 1] * 10.0;
        at += 1;
    }
    powers
};

/// Pell's pairs: P / R is ever nearer to √2.
const PELL: [[f64; 2]; 21] = {
    let (mut pairs, mut at) = ([[1.0; 2]; 21], 1);
    while at < pairs.len() {
        let [p, r] = pairs[at - 1];
        pairs[at] = [p + 2.0 * r, p + r];
        at += 1;
    }
    pairs
};

thread_local! {
    /// The answers of [`Form::recognise`], which is slow. A search meets the same costs again and again.
    static RECENT: [Cell<(f64, Option<Form>)>; 256] = const { [const { Cell::new((0.0, None)) }; _] };
}

/// In lowest terms and with d above 0, so that equal numbers are equal forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// (p + q√2) / d.
    Surd { p: i128, q: i128, d: i128 },
    /// √(|n| / d) with the sign of n, where that is no [`Self::Surd`].
    Root { n: i128, d: i128 },
}

impl Form {
    #[inline]
    pub fn of(value: f64) -> Option<Self> {
        if is_small_whole(value) {
            return Some(Self::Surd { p: wide(value), q: 0, d: 1 });
        }
        let slot = (value.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as usize;
        RECENT.with(|recent| {
            if recent[slot].get().0 != value {
                recent[slot].set((value, Self::recognise(value)));
            }
            recent[slot].get().1
        })
    }

    fn recognise(value: f64) -> Option<Self> {
        if let Some((digits, places)) = decimal(value) {
            let (digits, power) = (wide(digits), 10_i128.pow(places.unsigned_abs()));
            return match places {
                0.. => Self::surd(digits, 0, power),
                _ => Self::surd(digits * power, 0, 1),
            };
        }
        let square = value * value.abs();
        let root = |(n, d)| Self::root(n, d)?.held_as(value);
        let is_whole = (nearest_whole(square) - square).abs() <= 4.0 * f64::EPSILON * square.abs();
        (is_whole && square.abs() < 1e10)
            .then(|| root((wide(nearest_whole(square)), 1)))
            .flatten()
            .or_else(|| SURD_DENOMINATORS.iter().find_map(|&d| surd_near(value, d)?.held_as(value)))
            .or_else(|| fraction(value, 1.0).and_then(|(n, d)| Self::surd(n, 0, d)?.held_as(value)))
            .or_else(|| root(fraction(square, 8.0)?))
    }

    fn held_as(self, value: f64) -> Option<Self> {
        (self.nearest() == value).then_some(self)
    }

    pub fn is_rational(self) -> bool {
        matches!(self, Self::Surd { q: 0, .. })
    }

    /// Its one `f64`, within three units of the last place.
    pub fn nearest(self) -> f64 {
        match self {
            Self::Surd { p, q: 0, d } => float(p) / float(d),
            Self::Root { n, d } => off_decimals(signed_root(float(n) / float(d))),
            Self::Surd { p, q, d } => off_decimals(surd_value(float(p), float(q), float(d))),
        }
    }

    fn surd(p: i128, q: i128, d: i128) -> Option<Self> {
        let common = if d == 1 { 1 } else { gcd(gcd(d, p), q) * d.signum() };
        let reduced = |part: i128| if common == 1 { part } else { part / common };
        (d != 0).then(|| Self::Surd { p: reduced(p), q: reduced(q), d: reduced(d) })
    }

    fn root(n: i128, d: i128) -> Option<Self> {
        let Self::Surd { p: n, d, .. } = Self::surd(n, 0, d)? else { return None };
        let product = n.checked_mul(d)?.checked_abs()?;
        Some(match (whole_root(product), whole_root(product.checked_mul(2)?)) {
            (Some(root), _) => Self::surd(root * n.signum(), 0, d)?,
            (_, Some(root)) => Self::surd(0, root * n.signum(), d.checked_mul(2)?)?,
            _ => Self::Root { n, d },
        })
    }

    /// The square with the number's sign, as a fraction, if it is one.
    fn signed_square(self) -> Option<(i128, i128)> {
        let square = |part: i128| part.checked_mul(part.checked_abs()?);
        match self {
            Self::Root { n, d } => Some((n, d)),
            Self::Surd { p, q: 0, d } => Some((square(p)?, square(d)?)),
            Self::Surd { p: 0, q, d } => Some((square(q)?.checked_mul(2)?, square(d)?)),
            Self::Surd { .. } => None,
        }
    }

    /// `None`, here and below, if the result has no closed form or is too long to work out.
    pub fn add(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Surd { p, q, d }, Self::Surd { p: r, q: s, d: e }) if d == e => {
                Self::surd(p.checked_add(r)?, q.checked_add(s)?, d)
            }
            (Self::Surd { p, q, d }, Self::Surd { p: r, q: s, d: e }) => {
                Self::surd(dot([p, r], [e, d])?, dot([q, s], [e, d])?, d.checked_mul(e)?)
            }
            (Self::Surd { p: 0, q: 0, .. }, it) | (it, Self::Surd { p: 0, q: 0, .. }) => Some(it),
            // Two roots add up only if one is a multiple of the other.
            _ => match self.divide(other)? {
                Self::Surd { p, q: 0, d } => Self::surd(p.checked_add(d)?, 0, d)?.multiply(other),
                _ => None,
            },
        }
    }

    pub fn multiply(self, other: Self) -> Option<Self> {
        if let (Self::Surd { p, q, d }, Self::Surd { p: r, q: s, d: e }) = (self, other) {
            let whole = dot([p, q.checked_mul(2)?], [r, s])?;
            return Self::surd(whole, dot([p, q], [s, r])?, d.checked_mul(e)?);
        }
        let ((n, d), (m, e)) = (self.signed_square()?, other.signed_square()?);
        Self::root(n.checked_mul(m)?, d.checked_mul(e)?)
    }

    pub fn divide(self, other: Self) -> Option<Self> {
        self.multiply(match other {
            Self::Root { n, d } => Self::Root { n: d * n.signum(), d: n.abs() },
            Self::Surd { p, q: 0, d } => Self::surd(d, 0, p)?,
            Self::Surd { p, q, d } => {
                let norm = dot([p, q.checked_mul(-2)?], [p, q])?;
                Self::surd(p.checked_mul(d)?, q.checked_mul(-d)?, norm)?
            }
        })
    }

    pub fn square_root(self) -> Option<Self> {
        match self {
            Self::Surd { p: p @ 0.., q: 0, d } => Self::root(p, d),
            _ => None,
        }
    }
}

#[inline(always)]
pub fn is_small_whole(value: f64) -> bool {
    value.abs() < WHOLE_LIMIT && value as i64 as f64 == value
}

/// The places after the point that leave a number of this size 12 digits, or at most 22.
#[inline]
fn places_for(value: f64) -> i32 {
    let binary = (value.abs().to_bits() >> 52) as i32 - 1023;
    // 1233 / 4096 is just under the logarithm of 2.
    let places = (11 - ((binary * 1233) >> 12)).min(22);
    let is_longer = places > -22 && shifted(value.abs(), places) >= DECIMAL_LIMIT;
    places - i32::from(is_longer)
}

#[inline]
fn shifted(value: f64, places: i32) -> f64 {
    let power = POWERS[places.unsigned_abs() as usize];
    if places < 0 { value / power } else { value * power }
}

/// The decimal of 12 digits that is nearest to a value, on the scale of `size`: its digits, and its
/// places after the point.
#[inline]
pub(super) fn rounded_decimal(value: f64, size: f64) -> Option<(f64, i32)> {
    let places = Some(places_for(size)).filter(|places| *places > -22)?;
    Some((nearest_whole(shifted(value, places)), places))
}

#[inline]
pub(super) fn decimal_value((digits, places): (f64, i32)) -> f64 {
    shifted(digits, -places)
}

#[inline]
pub(super) fn decimal(value: f64) -> Option<(f64, i32)> {
    rounded_decimal(value, value).filter(|&it| decimal_value(it) == value)
}

/// The fewest places after the point that write it, if it is a decimal of up to 12 digits.
pub fn decimal_places(value: f64) -> Option<i32> {
    if is_small_whole(value) {
        return Some(0);
    }
    let (digits, places) = decimal(value)?;
    let zeros = POWERS[1..].iter().take_while(|&&power| digits % power == 0.0).count();
    Some((places - zeros as i32).max(0))
}

/// An irrational number leaves its nearest `f64` to a decimal that needs it.
pub(super) fn off_decimals(value: f64) -> f64 {
    if decimal(value).is_some() { value.abs().next_up().copysign(value) } else { value }
}

/// The simple fraction within so many units of the last place.
fn fraction(value: f64, units: f64) -> Option<(i128, i128)> {
    let d = denominator(value, units * f64::EPSILON * value.abs(), 1.0, ACCIDENT)?;
    Some((wide(nearest_whole(value * d)), wide(d)))
}

/// (p + q√2) / d, within a few units of the last place.
///
/// R√2 misses the whole number P by a hair, so R × (p + q√2) misses a whole number by q hairs.
fn surd_near(value: f64, d: f64) -> Option<Form> {
    let (scaled, error) = (value * d, 4.0 * f64::EPSILON * value.abs() * d);
    let fits = |[p, _]: &[f64; 2]| p * error < ACCIDENT && 8.0 * p * p * error < 1.0;
    let at = PELL.partition_point(fits).checked_sub(1)?;
    let [whole, r] = PELL[at];
    let hairs_per_unit = (whole + r * SQRT_2) * if at % 2 == 0 { 1.0 } else { -1.0 };
    let product = (scaled - nearest_whole(scaled)) * r;
    let q = nearest_whole((product - nearest_whole(product)) * hairs_per_unit);
    let p = nearest_whole(scaled - q * SQRT_2);
    let is_near = (surd_value(p, q, d) - value).abs() <= 8.0 * f64::EPSILON * value.abs();
    (q != 0.0 && is_near).then(|| Form::surd(wide(p), wide(q), wide(d)))?
}

fn surd_value(p: f64, q: f64, d: f64) -> f64 {
    match p {
        0.0 => signed_root(2.0 * q * q.abs() / (d * d)),
        _ if (p < 0.0) == (q < 0.0) => (p + q * SQRT_2) / d,
        // The conjugate keeps the two parts from cancelling.
        _ => (p * p - 2.0 * q * q) / (p - q * SQRT_2) / d,
    }
}

fn signed_root(square: f64) -> f64 {
    square.abs().sqrt().copysign(square)
}

/// By way of 64 bits, which the processor converts by itself.
fn wide(whole: f64) -> i128 {
    (whole as i64).into()
}

fn float(whole: i128) -> f64 {
    i64::try_from(whole).map_or_else(|_| whole as f64, |small| small as f64)
}

fn dot([a, b]: [i128; 2], [c, d]: [i128; 2]) -> Option<i128> {
    a.checked_mul(c)?.checked_add(b.checked_mul(d)?)
}

fn whole_root(square: i128) -> Option<i128> {
    Some(square.isqrt()).filter(|root| root * root == square)
}

/// Stein's algorithm, since dividing 128 bits is slow.
fn gcd(a: i128, b: i128) -> i128 {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    if a.min(b) <= 1 {
        return if a.min(b) == 0 { (a | b) as i128 } else { 1 };
    }
    let twos = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    (a << twos) as i128
}
