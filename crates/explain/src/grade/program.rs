//! Tries a student's program on graphs, and shrinks one on which it fails.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::graphs::{self, Estimates};
use super::mistakes::{self, Mistake};
use super::order::{reproduced, waste};
use super::replay::{LastPop, Method, Order, Problem, Replay};
use super::{Grade, Graph, Marker, Status, TaskSearch};
use crate::explain::{Phrase, Tone};
use crate::export::exercise::{Dice, Exercise};
use crate::limits::{self, Halt};
use crate::model::exact;
use crate::planner::SearchOptions;
use crate::search::{Merit, Pop, SearchRules, SearchStatus, Strategy, Ties};
use crate::source::Diagnostic;
use crate::source::json::json_text;
use crate::source::text::{number, plural};

const RANDOM_GRAPHS: usize = 44;
/// For each mistake and size, the graphs that are looked at for one that exposes it.
const TRIES: usize = 1000;
const TRAPS_PER_MISTAKE: usize = 3;
/// A graph on which the search itself goes on for longer is not used.
const MOST_ITERATIONS: usize = 400;
/// The runs that shrinking may take, and the largest graph that is shrunk or printed.
const SHRINKING: (usize, usize) = (150, 30);

/// What came of one run.
pub enum Ran {
    Printed(String),
    /// How it ended, and its standard error.
    Crashed(String, String),
    /// What it did before it was stopped.
    Flooded(String),
    Hung(String),
}

type Program<'a> = dyn FnMut(&str) -> Result<Ran, Halt> + 'a;

#[derive(Deserialize)]
struct Answer {
    expanded: Vec<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    path: Option<Vec<String>>,
}

pub struct TestSuite {
    marker: Marker,
    /// The smallest first.
    pub graphs: Vec<Graph>,
}

/// One graph's result.
struct Trial {
    grade: Grade,
    /// `None` if it gave none that could be read.
    answer: Option<Answer>,
    remarks: Vec<Phrase>,
}

impl TestSuite {
    /// `search` is as for an exercise, and `options` any more that was typed about it.
    pub fn seeded(
        search: &str,
        settings: SearchOptions,
        options: &str,
        seed: u64,
    ) -> Result<Self, Halt> {
        let (settings, has_estimates) = Exercise::options(search, settings)?;
        let marker =
            Self::supported(settings, Marker::new(settings.rules, &format!("{search}{options}")))?;
        let estimates = match settings.rules.reopen {
            _ if !has_estimates => Estimates::Zero,
            true => Estimates::Admissible,
            false => Estimates::Consistent,
        };
        let (mut dice, mut suite) = (Dice::new(seed), Self { marker, graphs: Vec::new() });
        for mistake in mistakes::known(marker.method) {
            let wanted = suite.graphs.len() + TRAPS_PER_MISTAKE;
            for count in 3..=7 {
                for _ in 0..TRIES {
                    let graph = graphs::plain(&mut dice, count, estimates);
                    if suite.graphs.len() == wanted {
                        break;
                    } else if suite.exposes(&graph, &mistake)? {
                        suite.graphs.push(graph);
                        break;
                    }
                }
            }
        }
        let mut no_path = graphs::plain(&mut dice, 5, estimates);
        no_path.nodes.iter_mut().for_each(|node| node.edges.retain(|edge| edge.0 != 4));
        let mut random = vec![graphs::plain(&mut dice, 1, estimates), no_path];
        for at in 0..RANDOM_GRAPHS {
            let is_consistent = estimates == Estimates::Admissible && at % 3 == 0;
            let estimates = if is_consistent { Estimates::Consistent } else { estimates };
            random.push(graphs::awkward(&mut dice, 4 + at / 4, estimates));
        }
        for graph in random {
            if engine_answer(&graph, marker.method.rules)?.is_some() {
                suite.graphs.push(graph);
            }
        }
        crate::sort::StableSort::stable_sort_by_key(&mut suite.graphs[..], Graph::size);
        Ok(suite)
    }

    pub fn of_task(task: &TaskSearch) -> Result<Self, Halt> {
        let marker = Self::supported(task.run.config.settings, task.marker)?;
        Ok(Self { marker, graphs: vec![Graph::of(task)?] })
    }

    fn supported(settings: SearchOptions, marker: Marker) -> Result<Marker, Diagnostic> {
        settings.check(&[crate::planner::conflicts::PROGRAM]).map(|()| marker)
    }

    /// Whether the mistake gives a wrong order here, however the student breaks ties.
    fn exposes(&self, graph: &Graph, mistake: &Mistake) -> Result<bool, Halt> {
        for ties in [Ties::H, Ties::Fifo, Ties::Lifo] {
            let Some(names) = engine_answer(graph, SearchRules { ties, ..mistake.method.rules })?
            else {
                return Ok(false);
            };
            let method = Method { is_strict: false, ..self.marker.method };
            if reproduced(&Order::new(graph, &names), method)?.is_some() {
                return Ok(false);
            }
        }
        Ok(engine_answer(graph, self.marker.method.rules)?.is_some())
    }

    /// `program` is given a graph as JSON.
    pub fn grade(&self, program: &mut Program) -> Result<Grade, Halt> {
        let (mut suspects, mut remarks) = (mistakes::known(self.marker.method), Vec::new());
        let (mut first_failure, mut failed, mut tried) = (None, 0, 0);
        for graph in &self.graphs {
            let mut trial = self.try_on(graph, program, &mut suspects)?;
            let has_answer = trial.answer.is_some();
            tried += 1;
            limits::report(tried);
            for remark in trial.remarks.drain(..) {
                let kind = |it: &Phrase| it.parts().next().map(|part| part.1.to_owned());
                if remarks.iter().all(|old| kind(old) != kind(&remark)) {
                    remarks.push(remark);
                }
            }
            if trial.grade.status != Status::Correct {
                failed += 1;
                first_failure.get_or_insert((graph.clone(), trial));
            }
            // Further graphs would only take as long, or crash as well.
            if !has_answer {
                break;
            }
        }
        let Some((graph, trial)) = first_failure else {
            let graphs = if tried == 1 { "the task".into() } else { format!("all {tried} graphs") };
            let reason = format!("On {graphs}, it searches as {} may.", self.marker.method.rules);
            return Ok(Grade { feedback: remarks, ..Grade::new(Status::Correct, reason) });
        };
        let (graph, Trial { mut grade, answer, .. }) =
            self.shrink(graph, trial, program, &mut suspects)?;
        let mut lines = vec![Phrase::from(match self.graphs.len() {
            1 => "The graph:".into(),
            _ => format!(
                "It failed on {failed} of the {} tried. The smallest found:",
                plural(tried, "graph")
            ),
        })];
        if graph.nodes.len() <= SHRINKING.1 {
            lines.extend(graph.table().lines());
            lines.extend(answer.as_ref().map(Answer::sentence));
        } else {
            lines.clear();
        }
        grade.feedback.splice(..0, lines);
        grade
            .feedback
            .extend(suspects.iter().map(|it| it.sentence("every answer is")).chain(remarks));
        let scenario = Some(limits::lifted(|| self.scenario(&graph, &grade, answer.as_ref()))?);
        let mistakes = suspects.iter().map(|it| it.name).collect();
        Ok(Grade { mistakes, task: Some(graph), scenario, ..grade })
    }

    /// Keeps only the `suspects` that would have given this very answer.
    fn try_on(
        &self,
        graph: &Graph,
        program: &mut Program,
        suspects: &mut Vec<Mistake>,
    ) -> Result<Trial, Halt> {
        let (answer, stray) = match read(program(&json_text(graph))?) {
            Ok(read) => read,
            Err(grade) => {
                suspects.clear();
                return Ok(Trial { grade: *grade, answer: None, remarks: Vec::new() });
            }
        };
        let order = Order::new(graph, &answer.expanded);
        for mistake in std::mem::take(suspects) {
            let replay = reproduced(&order, mistake.method)?;
            if replay.is_some_and(|it| answer.path_fault(graph, &it).is_none()) {
                suspects.push(mistake);
            }
        }
        let replay = order.follow(self.marker.method)?;
        let grade = match answer.path_fault(graph, &replay) {
            _ if !replay.is_whole => {
                self.marker.explain(graph, &order, &answer.expanded, &replay)?
            }
            Some(fault) => Grade::new(Status::Wrong, format!("The order is right, but {fault}.")),
            None => Grade::new(Status::Correct, ""),
        };
        let remarks = stray
            .into_iter()
            .chain(waste(&answer.expanded, &replay).filter(|_| replay.is_whole))
            .collect();
        Ok(Trial { grade, answer: Some(answer), remarks })
    }

    /// Takes away nodes and edges for as long as the program fails in the same way.
    fn shrink(
        &self,
        mut graph: Graph,
        mut trial: Trial,
        program: &mut Program,
        suspects: &mut Vec<Mistake>,
    ) -> Result<(Graph, Trial), Halt> {
        let kind =
            |it: &Trial| (it.grade.status, it.answer.is_some(), it.grade.first_wrong.is_some());
        let can_shrink = trial.grade.status == Status::Wrong && graph.nodes.len() <= SHRINKING.1;
        // The candidates before this one have been tried, as they were then.
        let (mut next, mut has_shrunk) = (0, false);
        for _ in (0..SHRINKING.0).filter(|_| can_shrink) {
            let Some(candidate) = graphs::smaller(&graph).nth(next) else {
                if !std::mem::take(&mut has_shrunk) {
                    break;
                }
                next = 0;
                continue;
            };
            let other = self.try_on(&candidate, program, suspects)?;
            if kind(&other) == kind(&trial) {
                (graph, trial, has_shrunk) = (candidate, other, true);
            } else if other.grade.status == Status::Limit {
                break;
            } else {
                next += 1;
            }
        }
        Ok((graph, trial))
    }

    /// It opens just before the two part, under the rule for ties that follows the program furthest.
    fn scenario(
        &self,
        graph: &Graph,
        grade: &Grade,
        answer: Option<&Answer>,
    ) -> Result<String, Halt> {
        let Method { rules, is_strict, .. } = self.marker.method;
        let order = Order::new(graph, answer.map_or(&[], |it| &it.expanded));
        let is_fixed = is_strict || rules.strategy == Strategy::Rbfs;
        let others = [Ties::Fifo, Ties::Lifo, Ties::Name].into_iter().filter(|_| !is_fixed);
        let mut best = None::<(usize, usize, SearchRules)>;
        for ties in [rules.ties].into_iter().chain(others) {
            let rules = SearchRules { ties, ..rules };
            let replay = order.follow(Method { rules, is_strict: true, lists_cut_offs: false })?;
            if best.is_none_or(|it| replay.matched > it.0) {
                best = Some((replay.matched, replay.iterations.saturating_sub(1), rules));
            }
        }
        let (_, iteration, rules) = best.unwrap_or((0, 0, rules));
        let text =
            |text: String| Phrase::from(text).to_string().replace('\\', r"\\").replace('"', "\\\"");
        let about =
            answer.map(|it| format!("{} ", it.sentence())).unwrap_or_default() + &grade.reason;
        Ok(format!(
            "format 2\ntitle \"Where the program goes wrong\"\nabout \"{}\"\n\n{}\ndefault heuristic \"given{}\"\ndefault iteration {iteration}\n",
            text(about),
            graph.statements(),
            SearchOptions::default().with_rules(rules).suffix(),
        ))
    }
}

/// What the engine expands, unless it goes on for too long.
fn engine_answer(graph: &Graph, rules: SearchRules) -> Result<Option<Vec<String>>, Halt> {
    let (mut observer, mut names) = (LastPop::default(), Vec::new());
    let mut search = Problem::start(graph, rules, &mut observer)?;
    for _ in 0..MOST_ITERATIONS {
        match observer.step(&mut search)? {
            Some((node, Pop::Expanded)) => names.push(graph.name(&search, node)),
            Some(_) => {}
            None => return Ok(Some(names)),
        }
    }
    Ok(None)
}

/// The answer, with a remark on anything else that was printed.
fn read(ran: Ran) -> Result<(Answer, Option<Phrase>), Box<Grade>> {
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
            return failed(
                Status::Wrong,
                format!("The program {how}."),
                "Its last errors:",
                &errors,
            );
        }
        Ran::Flooded(how) | Ran::Hung(how) => {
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
    fn sentence(&self) -> Phrase {
        let list = |names: &[String], gap| {
            names[..names.len().min(40)].join(gap) + if names.len() > 40 { " …" } else { "" }
        };
        let expanded =
            if self.expanded.is_empty() { "nothing".into() } else { list(&self.expanded, " ") };
        let path = self.path.as_ref().map_or("no path".into(), |it| list(it, " → "));
        format!("The program expands {expanded}, and returns {path}.").into()
    }

    /// What keeps the path from being the one that this search found.
    fn path_fault(&self, graph: &Graph, replay: &Replay) -> Option<String> {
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
        let (mut cost, expanded) = (0.0, rustc_hash::FxHashSet::from_iter(&self.expanded));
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
