//! A search as it is typed after `-H`, which scenarios and links also store.

use super::{Purpose, expression};
use crate::model::Task;
use crate::source::{Source, text};

/// Asks for a built-in heuristic whose name the task has taken.
pub const BUILT_IN_PREFIX: &str = "builtin.";

/// The heuristic, and each option. The options start at the first colon that is not an
/// aggregate's, or in a quoted name or a comment.
pub fn split_options(label: &str) -> (&str, Vec<String>) {
    let (mut depth, mut closer, mut end) = (0, None, label.len());
    for (at, c) in label.char_indices() {
        match c {
            _ if closer.is_some() => closer = closer.filter(|&end| end != c),
            '`' => closer = Some('`'),
            '#' => closer = Some('\n'),
            '(' => depth += 1,
            ')' => depth -= 1,
            ':' if depth <= 0 => end = end.min(at),
            _ => {}
        }
    }
    let options = label[end..].split(':').skip(1).map(|it| it.replace(' ', "").to_lowercase());
    (label[..end].trim(), options.collect())
}

/// Whether a task has a number of this name, which is in lower case.
pub fn names_a_number(task: &Task, name: &str) -> bool {
    let symbols = task.symbols.iter().map(|symbol| &symbol.name);
    let mut names = symbols.chain(task.definitions.iter().map(|it| &it.name));
    names.any(|own| own.to_lowercase() == name) && is_formula(task, name)
}

fn is_formula(task: &Task, text: &str) -> bool {
    expression(task, &Source::new("-H", text), Purpose::Number).is_ok()
}

/// Rewrites a label from a scenario or a link of format 1 so that it keeps its meaning. There, the
/// last of two rival options won, and nine built-ins won over a number of the same name.
pub fn label_from_format_1(task: &Task, label: &str) -> String {
    fn subject(option: &str) -> &str {
        match option.split('=').next().unwrap_or_default() {
            "astar" | "weight" | "greedy" | "quick" | "bfs" | "dfs" => "search",
            "forward" => "backward",
            name => name,
        }
    }
    let (heuristic, options) = split_options(label);
    let mut parts = vec![heuristic_from_format_1(task, heuristic)];
    for (at, option) in options.iter().enumerate() {
        match options[at + 1..].iter().any(|later| subject(later) == subject(option)) {
            true if option == "quick" => parts.push("lazy:preferred:alternate".into()),
            true => {}
            false => parts.push(option.clone()),
        }
    }
    if parts[0] == heuristic && parts[1..] == options { label.into() } else { parts.join(":") }
}

fn heuristic_from_format_1(task: &Task, text: &str) -> String {
    const NINE: [&str; 9] =
        ["zero", "blind", "goal-count", "gap", "hmax", "hadd", "hff", "lmcut", "perfect"];
    let name = text.to_lowercase();
    let is_declared = task.heuristics.iter().any(|own| own.name.to_lowercase() == name);
    if NINE.contains(&&*name) && !is_declared && names_a_number(task, &name) {
        return format!("{BUILT_IN_PREFIX}{name}");
    }
    let call = text.strip_suffix(')').and_then(|it| it.split_once('('));
    let call = call.filter(|it| it.0.trim().eq_ignore_ascii_case("max") && !is_formula(task, text));
    let old = call.and_then(|it| text::split_outside_parentheses(it.1, ',')).unwrap_or_default();
    let new = Vec::from_iter(old.iter().map(|part| heuristic_from_format_1(task, part)));
    if new == old { text.into() } else { format!("max({})", new.join(", ")) }
}

/// Rewrites every label of a scenario in format 1.
pub(super) fn migrate(task: &mut Task) {
    let mentions = task.presentation.mentions.iter();
    let new =
        Vec::from_iter(mentions.map(|(old, _)| (old.clone(), label_from_format_1(task, old))));
    let (shown, agent) = (&mut task.presentation, &mut task.behaviour);
    let stops = shown.lessons.iter_mut().flat_map(|lesson| &mut lesson.stops);
    let labels = (shown.mentions.iter_mut().map(|it| &mut it.0))
        .chain(shown.default_heuristic.iter_mut().chain(&mut shown.configs))
        .chain(stops.flat_map(|stop| &mut stop.configs));
    let rewrite = |label: &mut String| {
        new.iter().find(|it| it.0 == *label).inspect(|it| label.clone_from(&it.1));
    };
    labels.for_each(rewrite);
    let goals = agent.goals.iter_mut().flat_map(|goal| &mut goal.heuristic);
    for label in goals.chain(&mut agent.planning.heuristic) {
        rewrite(label);
        // An agent used to ignore `preferred` where the heuristic had no such operators.
        let (heuristic, options) = split_options(label);
        let has_them =
            ["hff", "hadd", "landmarks"].iter().any(|it| heuristic.to_lowercase().contains(it));
        if !has_them && !options.iter().any(|it| it == "alternate") {
            *label = label.replace(":preferred", "");
        }
    }
}
