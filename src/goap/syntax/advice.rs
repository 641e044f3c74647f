//! The way out of a line that does not parse.

use super::token::{Token, TokenKind};

pub const END: &str = "the end of the line";

/// A line of each kind, found by its first word.
const EXAMPLES: &[&str] = &[
    "action Goto(place) { ... }",
    "column \"Health\" = health",
    "compare zero, domain",
    "const speed = 7",
    "cost 2",
    "default heuristic domain",
    "define hurt = health < 30",
    "draw \"C\" yellow on at",
    "goal money >= 100 and armed",
    "graph from S to G { ... }",
    "grid cell { ... }",
    "heuristic domain = (100 - money) / 10",
    "lesson first \"A title\" { ... }",
    "link where road(from, to)",
    "pddl \"domain.pddl\", \"problem.pddl\"",
    "table price(item) { axe = 3, rope = 1 }",
    "then armed, not hidden, ammo -= 1",
    "type place = camp, river, cave",
    "var health = 100 in 0..100",
    "when armed and ammo > 0",
];

/// What other planners and languages call our keywords.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("when", &["pre", "precondition", "preconditions", "requires", "needs", "conditions"]),
    ("then", &["effect", "effects", "post", "postcondition", "do", "does", "gives"]),
    ("var", &["let", "state", "fact", "bool", "int", "float", "init", "start"]),
    ("type", &["enum", "objects"]),
];

pub fn example(keyword: &str) -> Option<String> {
    let starts =
        |line: &&&str| line.split(' ').next().is_some_and(|w| w.eq_ignore_ascii_case(keyword));
    EXAMPLES.iter().find(starts).map(|line| format!("for example: `{line}`"))
}

pub fn synonym(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    SYNONYMS.iter().find(|(_, others)| others.contains(&&*word)).map(|&(ours, _)| ours)
}

/// The likely intention behind a token that does not fit.
pub fn advice(previous: &Token, found: &Token, expected: &str) -> Option<String> {
    let word = found.span.text();
    let starts_a_line = example(word).is_some();
    let advice = match (previous.kind, found.kind) {
        (TokenKind::Number(_), TokenKind::Number(_) | TokenKind::Sign(",")) => {
            "write thousands as 1_000_000, and fractions with a point, as 1.5"
        }
        (_, TokenKind::Sign("if")) if expected.contains("value") => {
            "put `if ... else ...` in parentheses"
        }
        (_, TokenKind::Sign(_))
            if word.starts_with(char::is_alphabetic) && expected == "a name" =>
        {
            return Some(format!("to use `{word}` as a name, put it in backticks"));
        }
        (_, kind)
            if kind == TokenKind::Sign("then") || expected.ends_with(END) && starts_a_line =>
        {
            return Some(format!("start a new line for `{word}`, or put `;` before it"));
        }
        (_, TokenKind::Sign("and")) if expected.contains("`,`") => "separate the items with commas",
        (_, TokenKind::Sign(",")) if expected.contains("operator") => "join conditions with `and`",
        (_, TokenKind::Sign("<" | "<=" | ">" | ">=")) if expected.contains("operator") => {
            "compare two things at a time, as in `0 < x and x < 9`"
        }
        (_, TokenKind::Sign("==")) if expected.contains("`=`") => {
            "`==` compares; `=` gives a value"
        }
        (TokenKind::Word, TokenKind::Sign(":")) if expected.contains("a value") => {
            "leave out the colon"
        }
        (TokenKind::Word, TokenKind::Sign(":")) if expected.contains("`=`") => {
            "write `=` in place of `:`"
        }
        (TokenKind::Word, TokenKind::Word) if expected.contains("`<->`") => {
            "write an edge as `S -> A 3`, and a name of two words as `New_York`"
        }
        _ if expected.starts_with("`->`") => {
            "write `S -> A 3` for one way, or `S <-> A 3` for both"
        }
        (TokenKind::Number(_), TokenKind::Word) if expected.contains("operator") => {
            "to multiply, write `*`"
        }
        (_, TokenKind::Word) if expected.contains("quotes") => "put the text in double quotes",
        (_, TokenKind::Text) if expected.contains("name") => "a name has no quotes",
        _ => return None,
    };
    Some(advice.into())
}
