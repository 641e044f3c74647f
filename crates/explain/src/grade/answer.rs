//! What a program prints, and whether its path is the one that its search found.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::replay::Replay;
use super::{Grade, Graph, Status};
use crate::explain::{Phrase, Tone};
use crate::model::exact;
use crate::search::{Merit, SearchStatus, Strategy};
use crate::source::text::{number, plural};

/// What came of one run.
pub enum Ran {
    Printed(String),
    /// How it ended, and its standard error.
    Crashed(String, String),
    /// What it did before it was stopped.
    Stopped(String),
}

#[derive(Deserialize)]
pub struct Answer {
    pub expanded: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    path: Option<Vec<String>>,
}

/// The answer, with a remark on anything else that was printed.
pub fn read(ran: Ran) -> Result<(Answer, Option<Phrase>), Box<Grade>> {
    let quoted = |text: &str| {
        let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
        let shown = |line: &&str| {
            Tone::Faint.of(format!("  {}", String::from_iter(line.chars().take(160))))
        };
        Vec::from_iter(lines[lines.len().saturating_sub(6)..].iter().map(shown))
    };
    let failed = |status, reason: String, heading: &str, text: &str| {
        let mut feedback = quoted(text);
        feedback.splice(..0, (!feedback.is_empty()).then(|| heading.into()));
        Err(Box::new(Grade { feedback, ..Grade::new(status, reason) }))
    };
    let output = match ran {
        Ran::Printed(output) => output,
        Ran::Crashed(how, errors) => {
            let last = errors.lines().rfind(|line| !line.trim().is_empty());
            let last =
                last.map(|it| format!(": {}", String::from_iter(it.trim().chars().take(100))));
            return failed(
                Status::Wrong,
                format!("The program {how}{}.", last.unwrap_or_default()),
                "Its last errors:",
                &errors,
            );
        }
        Ran::Stopped(how) => {
            return failed(
                Status::Limit,
                format!("The program {how}, and was stopped. Look for a loop that never ends."),
                "",
                "",
            );
        }
    };
    let mut cause = None;
    for (at, _) in output.rmatch_indices('{').take(200) {
        let mut values = serde_json::Deserializer::from_str(&output[at..]).into_iter();
        match values.next() {
            Some(Ok(answer)) => {
                let rest = [&output[..at], &output[at + values.byte_offset()..]].concat();
                let stray = rest
                    .lines()
                    .map(|it| it.trim_matches([' ', '\t', '\u{feff}']))
                    .find(|it| !it.is_empty());
                let remark = |line: &str| {
                    let line = String::from_iter(line.chars().take(60));
                    Tone::Notice.of("Stray output")
                        + format!(
                            " was passed over, such as `{line}`. Print all but the answer to standard error."
                        )
                };
                return Ok((answer, stray.map(remark)));
            }
            other => cause = cause.or(other.and_then(Result::err)),
        }
    }
    let why = match cause {
        _ if output.trim().is_empty() => "it printed nothing".into(),
        Some(cause) => cause.to_string().split(" at line ").next().unwrap_or_default().to_owned(),
        None => "its output holds no JSON object".into(),
    };
    let reason = format!(
        r#"The program must print JSON such as {{"expanded": ["S"], "path": ["S", "G"]}}: {why}."#
    );
    failed(Status::Wrong, reason, "Its last output:", &output)
}

impl Answer {
    pub fn sentence(&self) -> Phrase {
        let list = |names: &[String], gap| {
            names[..names.len().min(40)].join(gap) + if names.len() > 40 { " …" } else { "" }
        };
        let expanded =
            if self.expanded.is_empty() { "nothing".into() } else { list(&self.expanded, " ") };
        let path = self.path.as_ref().map_or("no path".into(), |it| list(it, " → "));
        format!("The program expands {expanded}, and returns {path}.").into()
    }

    /// What keeps the path from being the one that this search found.
    pub fn path_fault(&self, graph: &Graph, replay: &Replay) -> Option<String> {
        let (search, path) = (&replay.search, self.path.as_deref().unwrap_or_default());
        let (goal, first, last) = match (search.status(), path.first().zip(path.last())) {
            (SearchStatus::Solved(goal), Some((first, last))) => (goal, first, last),
            (SearchStatus::Solved(_), None) => {
                return Some("it returns no path, though it reaches a goal".into());
            }
            (_, ends) => {
                return ends.map(|_| {
                    "it returns a path where the search finds none, and must return null".into()
                });
            }
        };
        let places =
            FxHashMap::from_iter(graph.nodes.iter().enumerate().map(|(at, it)| (&it.name, at)));
        if *first != graph.nodes[0].name {
            return Some(format!("the path begins at {first}, and not at the start"));
        } else if !places.get(last).is_some_and(|&at| graph.nodes[at].is_goal) {
            return Some(format!("the path ends at {last}, which is no goal"));
        }
        let (mut cost, expanded) = (0.0, FxHashSet::from_iter(&self.expanded));
        for (from, to) in path.iter().zip(&path[1..]) {
            let edges =
                graph.nodes[places[from]].edges.iter().filter(|it| places.get(to) == Some(&it.0));
            match edges.map(|it| it.1).reduce(f64::min) {
                None => {
                    return Some(format!(
                        "the path goes from {from} to {to}, and there is no such edge"
                    ));
                }
                Some(_) if !expanded.contains(from) => {
                    return Some(format!("the path goes through {from}, which was not expanded"));
                }
                Some(step) => cost = exact::add(cost, step),
            }
        }
        let (g, steps) = (search.nodes().g(goal), search.nodes().path(goal).len());
        let strategy = search.rules().strategy;
        if (strategy.merit() == Merit::LowestF || strategy == Strategy::IdaStar)
            && exact::is_clearly_less(g, cost)
        {
            return Some(format!(
                "the path costs {}, and the search has found one of {}",
                number(cost),
                number(g)
            ));
        }
        let by_depth = matches!(strategy, Strategy::BreadthFirst | Strategy::IterativeDeepening);
        (by_depth && path.len() > steps + 1).then(|| {
            format!(
                "the path has {}, and the search has found one of {steps}",
                plural(path.len() - 1, "step")
            )
        })
    }
}
