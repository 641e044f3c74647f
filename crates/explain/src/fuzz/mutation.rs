//! Small random edits to a text. Most keep it well formed, so that they reach the later stages.

use std::ops::Range;

use crate::testing::Dice;

const NUMBERS: &[&str] =
    &["0", "-1", "0.5", "1e308", "-1e308", "1e-12", "4294967296", "9007199254740993", "1e999"];

const ODDITIES: &[&str] = &[
    "(",
    ")",
    "{",
    "}",
    "()",
    "-",
    "?",
    ":",
    ";",
    "#",
    "\"",
    "`",
    ",",
    "..",
    "=",
    "/",
    "\n",
    "\t",
    "\0",
    "\x1b[2J",
    "é",
    "İ",
    "日本",
    "–",
    "\u{2028}",
    "\u{301}",
    "\u{feff}",
    "not",
    "and",
    "either",
    "forall",
    "when",
    "object",
    "total-cost",
    "total-time",
    "sum",
    "if",
    "in",
    "true",
];

pub fn mutate(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.pick(&[1, 1, 1, 2, 2, 3, 6]) {
        let pieces = match dice.roll(0..=9) {
            0..=3 => words(&text),
            4..=6 => groups(&text),
            7..=8 => lines(&text),
            _ => text.char_indices().map(|(at, c)| at..at + c.len_utf8()).collect(),
        };
        let Some(last) = pieces.len().checked_sub(1) else { continue };
        let place = dice.roll(0..=last);
        // A neighbour is likelier than a stranger to mean something here.
        let reach = dice.pick(&[8, last]);
        let donor = dice.roll(place.saturating_sub(reach)..=last.min(place + reach));
        let (old, other) = (&text[pieces[place].clone()], &text[pieces[donor].clone()]);
        let new = match dice.roll(0..=19) {
            0..=12 if old.parse::<f64>().is_ok() => dice.pick(NUMBERS).into(),
            0..=8 => other.into(),
            9..=13 => String::new(),
            14..=15 => format!("{old} {other}"),
            16 => old.repeat(dice.pick(&[2, 3, 40])),
            17 => dice.pick(ODDITIES).into(),
            18 => format!("{old}{}", dice.pick(ODDITIES)),
            _ => format!("({} {old})", dice.pick(&["not", "and", "or", "-", "0 /", "/ 0"])),
        };
        text.replace_range(pieces[place].clone(), &new);
    }
    text
}

fn range_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

fn words(text: &str) -> Vec<Range<usize>> {
    let words = text.split(|c: char| c.is_whitespace() || "(){},;".contains(c));
    words.filter(|word| !word.is_empty()).map(|word| range_of(word, text)).collect()
}

fn lines(text: &str) -> Vec<Range<usize>> {
    text.split_inclusive('\n').map(|line| range_of(line, text)).collect()
}

/// Each bracket with its partner and all between them.
fn groups(text: &str) -> Vec<Range<usize>> {
    let mut open = Vec::new();
    let group = |(at, c)| {
        open.extend(matches!(c, '(' | '{').then_some(at));
        matches!(c, ')' | '}').then(|| open.pop())?.map(|start| start..at + 1)
    };
    text.char_indices().filter_map(group).collect()
}
