//! The plan for one version of a task, and how two of them compare.

use std::sync::Arc;

use crate::analysis::{Plan, Searcher, Unanswered, why_no_plan};
use crate::explain::{Phrase, Table, Tone, cost_table};
use crate::model::{Task, round};
use crate::planner::{Contestant, Problem, Settings};
use crate::source::text::number;

pub struct Trial {
    task: Arc<Task>,
    /// Or why there is none.
    plan: Result<Plan, Vec<Phrase>>,
    doubt: Option<&'static str>,
}

impl Trial {
    /// A formula was written for the task as it was, and could hide the very change being tried,
    /// so a built-in heuristic takes its place.
    pub fn contestant(problem: &Problem, explored: &Contestant) -> Contestant {
        let heuristic =
            problem.usable(&explored.heuristic, &Settings { backward: true, ..explored.settings });
        Contestant::new(heuristic, Settings { backward: false, ..explored.settings })
    }

    pub fn run(
        problem: &Problem,
        contestant: &Contestant,
        searcher: Searcher<'_>,
    ) -> Result<Self, Unanswered> {
        let mut run = problem.start(contestant, searcher.progress, &mut ())?;
        let plan = searcher.finish(&mut run)?.ok_or_else(|| why_no_plan(&run).lines());
        Ok(Self { task: problem.task().clone(), plan, doubt: run.doubt() })
    }

    fn names(&self) -> Vec<String> {
        self.plan
            .iter()
            .flat_map(|plan| &plan.steps)
            .map(|call| self.task.show_call(call))
            .collect()
    }

    pub fn table(&self, title: &str, other: &Self, sign: &Phrase) -> (String, Table) {
        match &self.plan {
            Ok(plan) => (
                format!("{title}, cost {}", number(plan.cost)),
                cost_table(&self.task, &plan.steps, &other.names(), sign),
            ),
            Err(_) => (format!("{title}: no plan"), Table::default()),
        }
    }

    /// Against the trial before the changes, if there are any.
    pub fn verdict(&self, before: Option<&Self>) -> Vec<Phrase> {
        let plan = match &self.plan {
            Ok(plan) => plan,
            Err(reasons) => return reasons.clone(),
        };
        let cost = Tone::G.of(number(plan.cost));
        let sentence = match before.map(|before| (&before.plan, before.names() == self.names())) {
            None => Phrase::from("The plan costs ") + cost + ". Press Enter on a row to change it.",
            Some((Err(_), _)) => {
                Tone::Good.of("There is now a plan") + ", which costs " + cost + "."
            }
            Some((Ok(old), is_same)) => {
                let opening = if is_same {
                    "The plan stays".into()
                } else {
                    Tone::Notice.of("The plan changes")
                };
                let change = match round(plan.cost - old.cost) {
                    0.0 => ", as before.".into(),
                    more if more > 0.0 => format!(", {} more than before.", number(more)),
                    less => format!(", {} less than before.", number(-less)),
                };
                opening + ", and costs " + cost + change
            }
        };
        let doubt = self.doubt.map(|doubt| format!(" It may not be the cheapest: {doubt}."));
        vec![sentence + doubt.unwrap_or_default()]
    }
}
