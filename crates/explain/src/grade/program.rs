//! Tries a student's program on graphs, and shrinks one on which it fails.

use super::answer::{Answer, Ran, read};
use super::mistakes::{self, Mistake};
use super::order::{reproduced, waste};
use super::replay::{Method, Order};
use super::{Grade, Graph, Status, TestSuite, graphs};
use crate::explain::Phrase;
use crate::limits::{self, Halt};
use crate::planner::SearchOptions;
use crate::search::{SearchRules, Strategy, Ties};
use crate::source::json::json_text;

/// The runs that shrinking may take, and the largest graph that is shrunk or printed.
const SHRINKING: (usize, usize) = (150, 30);

type Program<'a> = dyn FnMut(&str) -> Result<Ran, Halt> + 'a;

/// One graph's result.
struct Trial {
    grade: Grade,
    /// `None` if it gave none that could be read.
    answer: Option<Answer>,
    remarks: Vec<Phrase>,
}

impl TestSuite {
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
            let reason = format!("On {graphs}, it searches as {} may.", self.marker.search());
            return Ok(Grade { feedback: remarks, ..Grade::new(Status::Correct, reason) });
        };
        let (graph, Trial { mut grade, answer, .. }) =
            self.shrink(graph, trial, program, &mut suspects)?;
        let mut lines = vec![Phrase::from(match self.graphs.len() {
            1 => "The graph:".into(),
            _ if answer.is_none() => "The smallest graph found on which it does so:".into(),
            _ => format!("It failed on {failed} of {tried} graphs. The smallest found:"),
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
            let replay = order.follow(Method { rules, is_strict: true, ..self.marker.method })?;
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
