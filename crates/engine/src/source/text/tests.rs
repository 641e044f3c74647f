use super::*;

#[test]
fn numbers_are_grouped_and_trimmed() {
    let shown = [0.0, -0.0, 7000.0, 8.275, -1_022_000.5, 0.00006, 2.0 / 3.0].map(number);
    assert_eq!(shown, ["0", "0", "7 000", "8.275", "-1 022 000.5", "0.00006", "0.667"]);
}

#[test]
fn numbers_that_differ_never_read_alike() {
    assert_eq!(numbers_apart(0.99996, 1.0), ["0.99996", "1"]);
    assert_eq!(numbers_apart(2.0 / 3.0, 5e6), ["0.667", "5 000 000"]);
    assert_eq!(numbers_apart(-1.0 / 3.0, -0.333), ["-0.3333", "-0.333"]);
    for value in [0.001, 0.1, 1.0, 123_456.789, 1e15, 1e300_f64] {
        let [left, right] = numbers_apart(value, value.next_up());
        assert_ne!(left, right);
    }
}

#[test]
fn escape_codes_are_defused() {
    assert_eq!(printable("a\x1b[2J\u{9b}b\tc"), "a\u{fffd}[2J\u{fffd}b c");
}

#[test]
fn a_tiny_number_with_many_digits_gets_an_exponent() {
    assert_eq!([2e-6 / 3.0, 0.00025].map(number), ["6.667e-7", "0.00025"]);
    assert_eq!(numbers_apart(1.00002e-15, 1.00001e-15), ["1.00002e-15", "1.00001e-15"]);
}
