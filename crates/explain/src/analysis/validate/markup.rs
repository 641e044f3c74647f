//! Finds the steps in a plan as people and language models write it: in a list or a code block,
//! with emphasis, and with prose around it.
//!
//! All else is overwritten with spaces, so that offsets still point into the file. Text that could
//! be a step is never taken for prose: it stays, and is read or refused.

use std::ops::Range;
use std::sync::Arc;

use chumsky::prelude::*;
use rustc_hash::FxHashSet;

use super::plan_file::NameIndex;
use super::planner_log::plan_within;
use crate::source::{Diagnostic, Source};

const EMPHASIS: [char; 2] = ['*', '`'];
/// What may open a remark after a step.
const REMARKS: [&str; 6] = ["#", "//", ":", "- ", "–", "—"];

pub struct PlainPlan {
    /// As long as the file.
    pub text: String,
    /// Where the list items begin that name an action, and so need no brackets.
    pub items: FxHashSet<usize>,
}

struct Line<'a> {
    whole: Range<usize>,
    /// Where it goes on after any bullet or number.
    start: usize,
    /// The rest, up to any comment.
    text: &'a str,
    is_item: bool,
    number: Option<u64>,
    indent: usize,
}

pub fn plain_plan(source: &Arc<Source>, names: &NameIndex<'_>) -> Result<PlainPlan, Diagnostic> {
    let mut text = source.text.clone();
    for mark in EMPHASIS.into_iter().filter(|&mark| !names.any_contains(mark)) {
        text = text.replace(mark, " ");
    }
    let mut at = 0;
    for line in source.text.split_inclusive('\n') {
        // A star that is a bullet is no emphasis.
        if let Some(star) = line.find("* ").filter(|&star| line[..star].trim().is_empty()) {
            text.replace_range(at + star..=at + star, "*");
        }
        at += line.len();
    }
    let lines = lines(&text, &source.text);
    let block = code_block(source, &lines, names)?;
    let log = plan_within(&source.text[block.clone()]);
    let mut plan = block.start + log.start..block.start + log.end;
    // Outside a planner's log, a line such as "Plan cost: 3" may as well come before the steps.
    if log.start == 0 && within(&lines, &(plan.end..block.end)).any(|it| it.is_step(names)) {
        plan.end = block.end;
    }
    let mut lines = Vec::from_iter(within(&lines, &plan).filter(|it| !it.text.is_empty()));
    drop_notes(&mut lines, names);
    drop_titles(&mut lines, names);
    if let Some(first) = lines.iter().position(|it| !it.is_prose(names)) {
        let last = lines.iter().rposition(|it| !it.is_prose(names)).unwrap_or(first);
        lines = lines[first..=last].to_vec();
    }
    lines.retain(|it| !(it.text.starts_with(['#', '/']) && it.is_prose(names)));
    check_numbers(source, &lines)?;

    let mut plain = PlainPlan { text: String::new(), items: FxHashSet::default() };
    for line in lines {
        plain.text += &" ".repeat(line.start - plain.text.len());
        if line.is_item && names.is_action(words(line.text).next().unwrap_or_default()) {
            plain.items.insert(line.start);
        }
        let steps = line.without_remark(names);
        plain.text += &steps.replace(") ->", ")   ").replace(") →", ")    ");
        // A `;` may stand inside LPG's `[D:1; C:1]`, so comments are left to the parser.
        let rest = &text[line.start + line.text.len()..line.whole.end];
        plain.text += &" ".repeat(line.text.len() - steps.len());
        plain.text += rest;
    }
    plain.text += &" ".repeat(text.len() - plain.text.len());
    Ok(plain)
}

/// Drops what is indented under an item, and the bullets beside a plan that has none.
fn drop_notes(lines: &mut Vec<&Line<'_>>, names: &NameIndex<'_>) {
    let mut step = lines.iter().copied().find(|it| it.could_be_step(names));
    lines.retain(|&line| {
        if line.could_be_step(names) {
            step = Some(line).filter(|it| it.is_balanced());
            return true;
        }
        !step.is_some_and(|step| {
            step.is_item && line.indent > step.indent + 1 || line.is_bullet() && !step.is_bullet()
        })
    });
}

/// Drops the titles before the steps, and a titled section after them.
fn drop_titles(lines: &mut Vec<&Line<'_>>, names: &NameIndex<'_>) {
    let is_step = |line: &&Line<'_>| line.could_be_step(names);
    let Some(first) = lines.iter().position(is_step) else { return };
    let last = lines.iter().rposition(is_step).unwrap_or(first);
    // Among steps that are bare words, one more word may be an unknown step.
    let is_marked = lines[first].is_item || lines[first].is_stamped();
    let is_title = |line: &&Line<'_>| {
        !line.is_item && (is_marked || words(line.text).count() > 1 || line.is_prose(names))
    };
    let after = &lines[last + 1..];
    let counts_on = after.iter().find_map(|it| it.number).is_some_and(|number| number > 1);
    if after.first().is_some_and(is_title) && !counts_on {
        lines.truncate(last + 1);
    }
    let titles = lines[..first].iter().take_while(|it| is_title(it)).count();
    lines.drain(..titles);
}

/// `text` is what was `written`, without its emphasis.
fn lines<'t>(text: &'t str, written: &str) -> Vec<Line<'t>> {
    let space = one_of::<_, &str, extra::Default>(" \t\u{a0}").repeated();
    let digits = text::digits(10).to_slice().map(|it: &str| it.parse::<u64>().ok());
    let stop = one_of(".)").then(one_of("0123456789:").not()).ignored();
    // `step 0:` is FF's, and so a time stamp.
    let worded = just("Step").then(space).ignore_then(digits).then_ignore(space);
    let worded = worded.then_ignore(one_of(":.)-–—").or_not());
    let word = just("step").or(just("STEP")).then(space).or_not();
    let bracketed = digits.delimited_by(one_of("(["), one_of(")]"));
    let numbered = choice((worded, word.ignore_then(digits).then_ignore(stop), bracketed));
    let bullet = one_of("-+*•–—").then(space.at_least(1));
    let quoted = one_of("> \t\u{a0}").repeated();
    let heading = just('#').repeated().then(space);
    let numbered = heading.ignore_then(numbered).then_ignore(space).or_not();
    let marker = quoted.ignore_then(bullet.or_not()).then(numbered);
    let marker = marker.map_with(|marks, extra| (marks, extra.span())).lazy();

    let (mut lines, mut at) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let parsed: Option<(_, SimpleSpan)> = marker.parse(line).into_output();
        let ((bullet, number), skipped) = parsed.map_or(((None, None), 0), |it| (it.0, it.1.end));
        lines.push(Line {
            whole: at..at + line.len(),
            start: at + skipped,
            text: line[skipped..].split(';').next().unwrap_or_default().trim_end(),
            is_item: bullet.is_some() || number.is_some(),
            number: number.flatten(),
            indent: (written[at..].bytes())
                .map_while(|byte| (byte == b' ').then_some(1).or((byte == b'\t').then_some(4)))
                .sum(),
        });
        at += line.len();
    }
    lines
}

fn within<'l>(
    lines: &'l [Line<'l>],
    bytes: &Range<usize>,
) -> impl Iterator<Item = &'l Line<'l>> + use<'l> {
    let position = |at| lines.partition_point(|line| line.whole.start < at);
    lines[position(bytes.start)..position(bytes.end)].iter()
}

/// The inside of the code block that holds the plan, or else the whole file.
fn code_block(
    source: &Arc<Source>,
    lines: &[Line<'_>],
    names: &NameIndex<'_>,
) -> Result<Range<usize>, Diagnostic> {
    let is_fence = |line: &&Line<'_>| {
        let written = source.text[line.whole.clone()].trim();
        (written.starts_with("```") || written.starts_with("~~~")) && !line.is_step(names)
    };
    let (fences, end) = (Vec::from_iter(lines.iter().filter(is_fence)), source.text.len());
    let inside =
        |pair: &[&Line<'_>]| pair[0].whole.end..pair.get(1).map_or(end, |it| it.whole.start);
    let blocks = Vec::from_iter(fences.chunks(2).map(inside));
    let has_step = |block: &&Range<usize>| within(lines, block).any(|it| it.is_step(names));
    let block = blocks.iter().find(has_step).or(blocks.first()).cloned().unwrap_or(0..end);
    let (inner, outer): (Vec<_>, Vec<_>) = (lines.iter().filter(|it| it.is_whole_step(names)))
        .partition(|line| block.contains(&line.whole.start));
    let spelt = |line: &&Line<'_>| Vec::from_iter(words(line.text).map(str::to_lowercase));
    let is_repeat = inner.iter().map(spelt).eq(outer.iter().map(spelt));
    match outer.first().filter(|_| !is_repeat) {
        Some(stray) => Err(stray
            .error(source, "this step is outside the code block that holds the plan")
            .with_help("keep one plan, with all its steps in one block")),
        None => Ok(block),
    }
}

/// Steps run in the order written, so their numbers must not say otherwise. Markdown lets every
/// item have the same.
fn check_numbers(source: &Arc<Source>, lines: &[&Line<'_>]) -> Result<(), Diagnostic> {
    let numbered = Vec::from_iter(lines.iter().filter_map(|line| Some((line.number?, line))));
    let Some(pair) = numbered.windows(2).find(|pair| pair[1].0 < pair[0].0) else { return Ok(()) };
    let message = format!("step {} comes after step {}", pair[1].0, pair[0].0);
    Err(pair[1].1.error(source, &message).with_help("keep one plan, numbered in the order written"))
}

/// Whether an action's name follows an opening bracket, or comes right before one.
fn has_call(text: &str, names: &NameIndex<'_>) -> bool {
    let is_action = |word: Option<&str>| word.is_some_and(|it| names.is_action(it));
    let parts = Vec::from_iter(text.split('('));
    parts.windows(2).any(|pair| {
        is_action(words(pair[1]).next())
            || !pair[0].ends_with(' ') && is_action(words(pair[0]).next_back())
    })
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || "()[],.:!?\"".contains(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl Line<'_> {
    /// The text up to the remark or full stop after its last step.
    fn without_remark(&self, names: &NameIndex<'_>) -> &str {
        let line = self.text;
        let is_remark = |rest: &str| {
            rest == "."
                || REMARKS.iter().any(|it| rest.starts_with(it))
                || self.is_bracketed_remark(rest, names)
        };
        // An item needs no brackets, but those of `go (a, b)` hold its arguments.
        let bare_end = line.find('(').filter(|&at| {
            let is_argument = words(&line[at..]).next().is_some_and(|it| names.is_object(it));
            let has_action = words(&line[..at]).next().is_some_and(|it| names.is_action(it));
            self.is_item && has_action && line[..at].ends_with(' ') && !is_argument
        });
        let ends = line.match_indices([')', ']']).map(|(at, _)| at + 1);
        match bare_end.into_iter().chain(ends).find(|&end| is_remark(line[end..].trim_start())) {
            Some(end) if !has_call(&line[end..], names) => &line[..end],
            _ => line,
        }
    }

    /// Outside a list several steps often share a line, so there a remark must hold a number.
    fn is_bracketed_remark(&self, rest: &str, names: &NameIndex<'_>) -> bool {
        let inside = rest.strip_prefix('(').and_then(|it| it.split_once(')'));
        let words = Vec::from_iter(inside.into_iter().flat_map(|it| words(it.0)));
        words.first().is_some_and(|it| !names.is_action(it))
            && !names.resembles_call(&words)
            && (self.is_item || words.iter().any(|it| is_number(it) && !names.is_object(it)))
    }

    fn is_bullet(&self) -> bool {
        self.is_item && self.number.is_none()
    }

    fn is_balanced(&self) -> bool {
        self.text.matches('(').count() == self.text.matches(')').count()
    }

    /// Whether it opens with a bracket or a time stamp.
    fn is_stamped(&self) -> bool {
        let text = self.text.to_lowercase();
        let stamp = text.trim_start_matches("step").split_once(':');
        text.starts_with(['(', '[']) || stamp.is_some_and(|it| it.0.trim().parse::<f64>().is_ok())
    }

    /// Whether it holds a step, part of one, or something of that shape with a wrong name.
    fn could_be_step(&self, names: &NameIndex<'_>) -> bool {
        let words = Vec::from_iter(words(self.text));
        let Some((name, args)) = words.split_first() else { return self.text.contains(['(', ')']) };
        let is_call = self.text.ends_with(')')
            && (self.text.starts_with(&format!("{name}("))
                || args.iter().all(|it| names.is_object(it) || is_number(it)));
        let has_shape = is_call || self.is_stamped() || !self.is_balanced();
        let has_name = self.is_step(names) || names.resembles_call(&words);
        (has_shape || has_name || self.holds_call(names)) && !self.is_prose(names)
    }

    fn holds_call(&self, names: &NameIndex<'_>) -> bool {
        let words = Vec::from_iter(words(self.text));
        let spells_call = |at: usize| names.could_start_call(words[at], words.get(at + 1).copied());
        has_call(self.text, names) || (0..words.len()).any(spells_call)
    }

    /// Whether it opens with an action's name, after any time stamp.
    fn is_step(&self, names: &NameIndex<'_>) -> bool {
        let mut words = words(self.text).skip_while(|it| is_number(it));
        words.next().is_some_and(|word| names.is_action(word))
    }

    /// Whether it holds nothing but steps, and any remark after them.
    fn is_whole_step(&self, names: &NameIndex<'_>) -> bool {
        let is_known = |it| names.is_action(it) || names.is_object(it) || is_number(it);
        self.is_step(names) && words(self.without_remark(names)).all(is_known)
    }

    /// Whether it reads as a sentence or a heading, with nothing in it that could be a step.
    fn is_prose(&self, names: &NameIndex<'_>) -> bool {
        let (text, words) = (self.text, Vec::from_iter(words(self.text)));
        let is_sentence = text.starts_with('#')
            || text.starts_with("//")
            || text.ends_with(':')
            || text.chars().all(|c| "-=_".contains(c))
            || words.len() > 1 && (text.ends_with(['.', '!', '?']) || text.contains(": "));
        let is_stamped = text.starts_with(|c: char| c == '(' || c.is_ascii_digit())
            || text.to_lowercase().starts_with("step ");
        is_sentence && !(self.is_item || is_stamped || self.holds_call(names))
    }

    fn error(&self, source: &Arc<Source>, message: &str) -> Diagnostic {
        source.span(self.start..self.start + self.text.len()).error(message)
    }
}
