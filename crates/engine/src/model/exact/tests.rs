use num_rational::Ratio;

use super::*;
use crate::model::{Binary, Rounded};
use crate::testing::{Dice, Real, seeds};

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
            let largest = [a, b, exact].map(|x| nearest(x).abs()).into_iter().fold(0.0, f64::max);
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

#[test]
fn sums_with_the_root_of_two_have_equal_bits_in_any_order() {
    let mut dice = Dice::new(1);
    for scale in [1.0, 0.5, 0.1, divide(1.0, 3.0)] {
        let steps = [scale, multiply(scale, square_root(2.0))];
        let (mut total, mut counts) = (0.0, [0.0; 2]);
        for _ in 0..3000 {
            let at = dice.roll(0..=1);
            (total, counts[at]) = (add(total, steps[at]), counts[at] + 1.0);
            assert_eq!(total, sum([0, 1].map(|at| multiply(counts[at], steps[at]))), "{counts:?}");
        }
    }
}

#[test]
fn the_true_value_lies_within_the_error() {
    let words = ["sqrt(2)", "sqrt(3)", "0.1", "3", "7", "1e15", "1e-9", "0.9", "123456.789", "1"];
    let ops = [
        ('+', Binary::Add),
        ('-', Binary::Subtract),
        ('*', Binary::Multiply),
        ('/', Binary::Divide),
    ];
    let draw = |dice: &mut Dice| {
        let word: &str = dice.pick(&words);
        let value = match word.strip_prefix("sqrt(") {
            Some(square) => square_root(square[..1].parse().unwrap()),
            None => crate::model::parse_number(word).unwrap(),
        };
        (Rounded::constant(value), Real::parse(word))
    };
    let precisely = |value: f64| Real::parse(&format!("{value:.40e}"));
    for seed in 0..seeds(60) {
        let dice = &mut Dice::new(seed);
        let (mut found, mut truth) = draw(dice);
        for _ in 0..6 {
            let ((sign, op), (operand, true_operand)) = (dice.pick(&ops), draw(dice));
            (found, truth) = (found.binary(op, operand), truth.apply(sign, &true_operand));
            let error = precisely(found.error + 4.0 * f64::EPSILON * found.value.abs());
            let [low, high] = ['-', '+'].map(|side| precisely(found.value).apply(side, &error));
            assert!(low.order(&truth).is_le() && truth.order(&high).is_le(), "{seed}: {found:?}");
        }
    }
}
