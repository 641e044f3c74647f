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

/// A number for reading: thousands set apart, and at most three decimals.
pub fn number(value: f64) -> String {
    if value.is_nan() {
        return "undefined".into();
    }
    if value.is_infinite() {
        return if value > 0.0 { "∞" } else { "-∞" }.into();
    }
    if value != 0.0 && !(0.001..1e15).contains(&value.abs()) {
        return if value.abs() < 1.0 { format!("{value}") } else { format!("{value:.3e}") };
    }
    let digits = format!("{:.3}", value.abs());
    let (whole, fraction) = digits.split_at(digits.len() - 4);
    let mut text = String::from(if value < 0.0 { "-" } else { "" });
    for (position, digit) in whole.char_indices() {
        if position > 0 && whole.len() > 3 && (whole.len() - position) % 3 == 0 {
            text.push(' ');
        }
        text.push(digit);
    }
    text + fraction.trim_end_matches('0').trim_end_matches('.')
}

/// A count with its noun: "1 state", "2 states".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count as f64), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_trimmed() {
        let shown = [0.0, -0.0, 7000.0, 8.275, -1_022_000.5, 0.00006, 2.0 / 3.0].map(number);
        assert_eq!(shown, ["0", "0", "7 000", "8.275", "-1 022 000.5", "0.00006", "0.667"]);
    }

    #[test]
    fn escape_codes_are_defused() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\tc"), "a\u{fffd}[2J\u{fffd}b c");
    }
}
