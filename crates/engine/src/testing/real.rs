//! Numbers of any size with √2 and √3 in them, worked out with no rounding at all.

use std::cmp::Ordering;

use num_rational::BigRational;

/// The coefficients of 1, √2, √3 and √6. The derived order only serves to sort them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Real([BigRational; 4]);

const SQUARES: [i32; 4] = [1, 2, 3, 6];

fn whole(number: i32) -> BigRational {
    BigRational::from_integer(number.into())
}

impl Real {
    /// Reads decimals and roots, with signs between spaces, from left to right.
    pub fn parse(text: &str) -> Self {
        let words: Vec<_> = text.split(' ').collect();
        let step =
            |left: Self, pair: &[&str]| left.apply(pair[0].parse().unwrap(), &Self::word(pair[1]));
        words[1..].chunks(2).fold(Self::word(words[0]), step)
    }

    fn word(word: &str) -> Self {
        let mut parts = Self::default().0;
        if let Some(square) = word.strip_prefix("sqrt(") {
            let square: i32 = square.trim_end_matches(')').parse().unwrap();
            let mut pairs = (1..).flat_map(|factor| (0..4).map(move |at| (factor, at)));
            let (factor, at) = pairs.find(|&(it, at)| it * it * SQUARES[at] == square).unwrap();
            parts[at] = whole(factor);
        } else {
            let (mantissa, exponent) = word.split_once('e').unwrap_or((word, "0"));
            let (units, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let digits: BigRational = [units, decimals].concat().parse().unwrap();
            parts[0] =
                digits * whole(10).pow(exponent.parse::<i32>().unwrap() - decimals.len() as i32);
        }
        Self(parts)
    }

    pub fn apply(&self, op: char, other: &Self) -> Self {
        match op {
            '+' => Self(std::array::from_fn(|at| &self.0[at] + &other.0[at])),
            '-' => Self(std::array::from_fn(|at| &self.0[at] - &other.0[at])),
            '*' => {
                let mut product = Self::default();
                for (a, left) in self.terms() {
                    for (b, right) in other.terms() {
                        product.0[a ^ b] += left * right * whole(SQUARES[a & b]);
                    }
                }
                product
            }
            // Multiplying both by a conjugate of the divisor takes one root out of it.
            _ => match other.highest_root() {
                None => Self(std::array::from_fn(|at| &self.0[at] / &other.0[0])),
                Some(root) => {
                    let conjugate = other.conjugate(root);
                    self.apply('*', &conjugate).apply('/', &other.apply('*', &conjugate))
                }
            },
        }
    }

    fn terms(&self) -> impl Iterator<Item = (usize, &BigRational)> {
        self.0.iter().enumerate().filter(|(_, part)| **part != whole(0))
    }

    /// 2 stands for √3, and 1 for √2.
    fn highest_root(&self) -> Option<usize> {
        self.terms().map(|(at, _)| at.min(2)).max().filter(|&root| root > 0)
    }

    fn conjugate(&self, root: usize) -> Self {
        Self(std::array::from_fn(
            |at| if at & root == 0 { self.0[at].clone() } else { -&self.0[at] },
        ))
    }

    pub fn order(&self, other: &Self) -> Ordering {
        self.apply('-', other).sign()
    }

    /// a + b√n has the sign of a if a² > nb², and otherwise that of b.
    fn sign(&self) -> Ordering {
        let Some(root) = self.highest_root() else { return self.0[0].cmp(&whole(0)) };
        let part = |shift: usize| {
            Self(std::array::from_fn(
                |at| if at < root { self.0[at + shift].clone() } else { whole(0) },
            ))
        };
        match self.apply('*', &self.conjugate(root)).sign() {
            Ordering::Greater => part(0).sign(),
            _ => part(root).sign(),
        }
    }

    /// To about 14 digits, unless its parts cancel.
    pub fn nearest(&self) -> f64 {
        let float = |part: &BigRational| {
            let [above, below] =
                [part.numer(), part.denom()].map(|it| it.to_string().parse::<f64>());
            above.unwrap() / below.unwrap()
        };
        self.terms().map(|(at, part)| float(part) * f64::from(SQUARES[at]).sqrt()).sum()
    }
}
