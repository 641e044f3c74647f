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
    "lesson first \"A title\" { explore zero; at 2; focus open; say \"A caption.\" }",
    "ask \"A question?\" { wrong \"No\"; right \"Yes\"; why \"A reason.\" }",
    "agent seed 1",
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
    ("then", &["effect", "effects", "post", "postcondition", "do", "does", "gives", "set"]),
    ("var", &["let", "state", "fact", "bool", "int", "float", "init", "start"]),
    ("type", &["enum", "objects"]),
];

pub const EXTREME_HELP: &str = "a goal is a condition, such as `goal joy >= 10`, and the plan is \
                                the cheapest that meets it; to minimise something, make it the actions' `cost`";

/// Whether a word asks for the most or the least of something.
pub fn is_extreme(word: &str) -> bool {
    let word = word.to_lowercase();
    word.strip_prefix("max")
        .or(word.strip_prefix("min"))
        .is_some_and(|rest| ["", "imize", "imise", "imum"].contains(&rest))
}

pub fn example(keyword: &str) -> Option<String> {
    let starts =
        |line: &&&str| line.split(' ').next().is_some_and(|w| w.eq_ignore_ascii_case(keyword));
    EXAMPLES.iter().find(starts).map(|line| format!("for example: `{line}`"))
}

pub fn synonym(word: &str) -> Option<&'static str> {
    let word = word.to_lowercase();
    SYNONYMS.iter().find(|(_, others)| others.contains(&&*word)).map(|&(ours, _)| ours)
}

/// The likely intention behind the token of a line that does not fit.
pub fn advice(line: &[Token], at: usize, expected: &str) -> Option<String> {
    let (previous, found) = (&line[at.max(1) - 1], &line[at]);
    let (word, keyword) = (found.span.text(), line[0].span.text().to_lowercase());
    let starts_a_line =
        example(word).is_some() || ["title", "about", "tally", "icon"].contains(&word);
    let is_sign = |at: usize, signs: &[&str]| {
        line.get(at)
            .is_some_and(|it| matches!(it.kind, TokenKind::Sign(sign) if signs.contains(&sign)))
    };
    let is_declaration = ["var", "const", "tally"].contains(&&*keyword);
    let may_end = expected.ends_with(END) || expected.contains("`,`");
    let advice = match (previous.kind, found.kind) {
        (_, TokenKind::Word) if is_declaration && may_end && is_sign(at + 1, &["="]) => {
            return Some(format!("give `{word}` a line of its own: `{keyword} {word} = ...`"));
        }
        (_, TokenKind::Sign(",")) if is_declaration && is_sign(at + 2, &["="]) => {
            return Some(format!("declare one name on each line, each after its own `{keyword}`"));
        }
        (TokenKind::Word, TokenKind::Word) if previous.span.text().eq_ignore_ascii_case("set") => {
            "leave out `set`, as in `then armed, ammo = 3`"
        }
        (_, TokenKind::Word) if ["implies", "imply"].contains(&word) => {
            "write `A implies B` as `not A or B`"
        }
        (_, TokenKind::Word)
            if expected.contains("`,`")
                && !expected.starts_with("`->`")
                && !starts_a_line
                && is_sign(at + 1, &["=", "+=", "-=", "*=", "/=", "->", "<->"]) =>
        {
            return Some(format!("put a comma before `{word}`"));
        }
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
        (_, TokenKind::Word)
            if keyword == "goal" && !line.iter().any(|it| it.kind == TokenKind::Sign(":")) =>
        {
            "join conditions with `and`; a goal with a name is written `goal NAME: CONDITION`"
        }
        (_, TokenKind::Word) if expected.contains("quotes") => "put the text in double quotes",
        (_, TokenKind::Text) if expected.contains("name") => "a name has no quotes",
        _ => return None,
    };
    Some(advice.into())
}
