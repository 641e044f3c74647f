//! Users' text and numbers, made fit to print.

use std::borrow::Cow;

/// Replaces control characters, so that no escape code reaches a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let replace = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(replace).collect::<String>().into()
}

/// A number for reading: thousands set apart, and at most three decimals, or an exponent if it is extreme.
pub fn number(value: f64) -> String {
    Precision::USUAL.show(value)
}

/// Two numbers that are compared, with as many decimals as it takes to tell them apart.
pub fn numbers_apart(left: f64, right: f64) -> [String; 2] {
    let precision = Precision::keeping_order(|p| [p.round(left), p.round(right)]);
    [left, right].map(|value| precision.show(value))
}

/// The most decimals that a number is shown with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precision(usize);

impl Precision {
    pub const USUAL: Self = Self(3);
    /// Enough for the shortest form of any number that is rounded at all.
    pub const EXACT: Self = Self(20);

    /// The least at which two `sides`, worked out from rounded numbers, compare as they truly do.
    pub fn keeping_order(sides: impl Fn(Self) -> [f64; 2]) -> Self {
        let order = |precision| {
            let [left, right] = sides(precision);
            left.partial_cmp(&right)
        };
        let (truth, mut choices) = (order(Self::EXACT), (Self::USUAL.0..Self::EXACT.0).map(Self));
        choices.find(|&precision| order(precision) == truth).unwrap_or(Self::EXACT)
    }

    /// The value that a reader sees.
    pub fn round(self, value: f64) -> f64 {
        self.digits(value).parse().unwrap_or(value)
    }

    pub fn show(self, value: f64) -> String {
        if value.is_nan() {
            return "undefined".into();
        }
        if value.is_infinite() {
            return if value > 0.0 { "∞" } else { "-∞" }.into();
        }
        let mut text = self.digits(value + 0.0);
        let (sign, whole) = (usize::from(value < 0.0), text.find('.').unwrap_or(text.len()));
        for position in (sign + 1..whole).rev().filter(|position| (whole - position) % 3 == 0) {
            text.insert(position, ' ');
        }
        text
    }

    fn digits(self, value: f64) -> String {
        let (decimals, shortest) = (self.0, value.to_string());
        let has_more = shortest.split_once('.').is_some_and(|(_, tail)| tail.len() > decimals);
        let scientific = || format!("{value:.*e}", decimals.min(16));
        match value.abs() {
            1e15.. => scientific(),
            ..0.001 if shortest.len() > decimals + 12 => scientific(),
            0.001.. if has_more => {
                format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
            }
            _ => shortest,
        }
    }
}

/// The trimmed parts, or `None` if the parentheses do not balance or nest absurdly deep.
pub fn split_outside_parentheses(text: &str, separator: char) -> Option<Vec<&str>> {
    let (mut depth, mut is_sound) = (0, true);
    let parts = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        is_sound &= (0..16).contains(&depth);
        c == separator && depth == 0
    });
    let parts = parts.map(str::trim).collect();
    (is_sound && depth == 0).then_some(parts)
}

/// A count with its noun: "1 state", "2 states".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count as f64), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests;
