//! A list of states, as students type it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::source::text::split_outside_parentheses;
use crate::source::{Diagnostic, Source, did_you_mean, nearest};

/// A name such as `Rimnicu_Vilcea` may be typed as up to this many words.
const MOST_WORDS: usize = 4;
const MOST_TITLE_LINES: usize = 10;

/// The names of the states, by their letters alone.
type Known<'a> = FxHashMap<String, &'a String>;

/// How the states of a task are written.
pub enum Notation {
    /// By these names.
    Words(Vec<String>),
    /// By the numbers of their nodes.
    Numbers,
    /// As values in one of these brackets, or else one state to a line.
    Bracketed(&'static [[char; 2]]),
}

/// Without letter case, brackets, or the difference between a comma and a space.
pub fn spelling(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || ",()[]{}\"'‹".contains(c));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ").to_lowercase()
}

pub fn set_spelling(name: &str) -> String {
    let facts = name.trim_matches(['{', '}', ' ']);
    let facts = split_outside_parentheses(facts, ',').unwrap_or(vec![facts]);
    let mut facts = Vec::from_iter(facts.iter().map(|it| spelling(&it.replace('=', " "))));
    facts.sort_unstable();
    facts.join(",")
}

/// The names, in order. Lines before the one that begins with `start` are a title.
pub fn read(
    source: &Arc<Source>,
    notation: &Notation,
    start: &str,
) -> Result<Vec<String>, Diagnostic> {
    let lines = answer_lines(&source.text);
    let names = match notation {
        Notation::Words(names) => {
            let known = FxHashMap::from_iter(names.iter().map(|it| (bare(it), it)));
            let lines = without_title(&lines, start, &known);
            let read = lines.iter().map(|line| named(line, &known)).collect::<Result<Vec<_>, _>>();
            read.map_err(|word| unknown(source, word, names))?.concat()
        }
        Notation::Numbers => {
            let words = lines.iter().flat_map(|line| line.split(|c: char| !c.is_ascii_digit()));
            words.filter(|word| !word.is_empty()).map(|word| format!("#{word}")).collect()
        }
        Notation::Bracketed(brackets) => {
            let groups = |pair: &[char; 2]| {
                Vec::from_iter(lines.iter().flat_map(|line| innermost(line, *pair)))
            };
            let pieces =
                lines.iter().flat_map(|line| line.split([';', '→'])).flat_map(|it| it.split("->"));
            let pieces =
                || pieces.map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect();
            brackets.iter().map(groups).find(|it| !it.is_empty()).unwrap_or_else(pieces)
        }
    };
    if names.is_empty() {
        let help = format!("list the expanded states in order, beginning with {start}");
        return Err(Diagnostic::error(format!("`{}` names no state", source.name)).with_help(help));
    }
    Ok(names)
}

/// Each without its label, such as `Expanded:`. What is labelled as the path or its cost is left
/// out, and so is any other label once the order has had its own.
fn answer_lines(text: &str) -> Vec<&str> {
    let label = |line: &str| line.split_once(':').map(|(label, _)| label.to_lowercase());
    let says = |line: &str, words: &[&str]| {
        label(line).is_some_and(|label| words.iter().any(|it| label.contains(it)))
    };
    let is_order = |line: &str| says(line, &["expan", "order", "visit"]);
    let is_other =
        |line: &str| !is_order(line) && says(line, &["path", "cost", "plan", "solution"]);
    let lines = Vec::from_iter(text.lines());
    let first = lines.iter().position(|line| is_order(line));
    let own = lines[first.unwrap_or(0)..].iter().skip_while(|line| is_other(line));
    let own = own.take_while(|line| !is_other(line));
    own.map(|line| line.split_once(':').map_or(*line, |(_, rest)| rest)).collect()
}

/// From where the list begins: a line that opens with the start, or else the start within a line
/// such as `b) S A` or `The order is S A`. It ends at the word "path" or "cost".
fn without_title<'a>(lines: &[&'a str], start: &str, known: &Known) -> Vec<&'a str> {
    let mut lines = lines.to_vec();
    let words = |line: &'a str| {
        line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty())
    };
    let offset = |line: &str, word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    let is_end = |word: &&str| {
        ["so", "path", "cost"].contains(&&*bare(word)) && !known.contains_key(&bare(word))
    };
    let until_end =
        |line: &'a str| &line[..words(line).find(is_end).map_or(line.len(), |it| offset(line, it))];
    let begins = |text: &'a str| {
        named(until_end(text), known).is_ok_and(|it| it.first().is_some_and(|it| it == start))
    };
    let within = |line: &'a str| {
        let is_lead =
            |lead: &str| lead.trim_end().ends_with([')', '.']) || named(lead, known).is_err();
        let mut splits = words(line).map(|word| line.split_at(offset(line, word)));
        splits.find(|(lead, rest)| is_lead(lead) && begins(rest)).map(|it| it.1)
    };
    let is_title = |at: usize| {
        lines[..at].iter().all(|line| named(line, known).is_err() || words(line).next().is_none())
    };
    let first = (0..lines.len())
        .find(|&at| begins(lines[at]))
        .filter(|&at| is_title(at))
        .map(|at| (at, lines[at]));
    let inside = || {
        (0..lines.len().min(MOST_TITLE_LINES))
            .find_map(|at| Some((at, within(lines[at].get(..2000).unwrap_or(lines[at]))?)))
    };
    if let Some((at, rest)) = first.or_else(inside) {
        lines[at] = &lines[at][offset(lines[at], rest)..];
        lines.drain(..at);
    }
    if let Some(last) = lines.iter().position(|line| until_end(line).len() < line.len()) {
        lines.truncate(last + 1);
        lines[last] = until_end(lines[last]);
    }
    lines
}

fn bare(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}

/// The names on a line, or the first word that is none. Scores in parentheses are passed over.
fn named<'a>(line: &'a str, known: &Known) -> Result<Vec<String>, &'a str> {
    let is_enclosed = line.trim().starts_with('(') && line.trim().ends_with(')');
    let mut depth = 0;
    let is_gap = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')' && depth > 0);
        (depth > 0 && !is_enclosed) || !(c.is_alphanumeric() || c == '_')
    };
    let words = Vec::from_iter(line.split(is_gap).filter(|word| !word.is_empty()));
    let (mut names, mut rest) = (Vec::new(), &words[..]);
    while let [word, ..] = *rest {
        let joined = |count: usize| Some((count, *known.get(&bare(&rest[..count].concat()))?));
        let longest = (1..=rest.len().min(MOST_WORDS)).rev().find_map(|count| {
            // `A B` is two states, even if there is also an `AB`.
            joined(count).filter(|(_, name)| count == 1 || name.contains(['_', '-']))
        });
        let letters = || {
            word.chars()
                .map(|c| known.get(&bare(&c.to_string())).map(|it| (*it).clone()))
                .collect::<Option<Vec<_>>>()
        };
        let after = &line[word.as_ptr().addr() - line.as_ptr().addr() + word.len()..];
        let is_numbering = word.parse::<usize>().is_ok()
            && after.starts_with(['.', ')'])
            && word.as_ptr() == words[0].as_ptr()
            && words.len() > 1;
        let before = line[..line.len() - after.len() - word.len()].trim_end();
        let is_score = before.ends_with('=') && word.starts_with(|c: char| c.is_ascii_digit())
            || !names.is_empty()
                && ["f", "g", "h"].contains(&word)
                && after.trim_start().starts_with('=')
                && !after.trim_start().starts_with("=>");
        match longest {
            _ if is_numbering || is_score => {}
            Some((_, name)) => names.push(name.clone()),
            None if word.parse::<usize>().is_ok() && after.starts_with(['.', ')']) => {}
            None if ["then", "and"].contains(&&*word.to_lowercase()) => {}
            None => names.extend(letters().ok_or(word)?),
        }
        rest = &rest[longest.filter(|_| !is_numbering).map_or(1, |it| it.0)..];
    }
    Ok(names)
}

fn unknown(source: &Arc<Source>, word: &str, names: &[String]) -> Diagnostic {
    let near = nearest(word, names.iter().map(String::as_str)).filter(|_| word.len() > 2);
    let some =
        names[..names.len().min(12)].join(", ") + if names.len() > 12 { ", …" } else { "" };
    let help = near.map_or_else(|| format!("the states are {some}"), did_you_mean);
    source.span_of(word).error(format!("there is no state called `{word}`")).with_help(help)
}

fn innermost(line: &str, [open, close]: [char; 2]) -> impl Iterator<Item = String> {
    let groups = line.split(open).skip(1).filter_map(move |rest| rest.split_once(close));
    groups.map(move |(inside, _)| format!("{open}{inside}{close}"))
}
