//! The plan for one version of a task, and how two of them compare.

use std::sync::Arc;

use crate::analysis::{CostedPlan, Searcher, why_no_plan};
use crate::explain::{Phrase, Table, Tone, cost_table};
use crate::limits::Halt;
use crate::model::{Task, exact};
use crate::planner::{GroundTask, SearchConfig, SearchOptions};
use crate::source::text::number;

pub struct PlanResult {
    task: Arc<Task>,
    /// The plan, or the explanation of why there is none.
    plan: Result<CostedPlan, Vec<Phrase>>,
    suboptimality_reason: Option<&'static str>,
}

impl PlanResult {
    /// A formula was written for the task as it was, and could hide the very change being tried,
    /// so a built-in heuristic takes its place.
    pub fn config(ground_task: &GroundTask, explored: &SearchConfig) -> SearchConfig {
        let heuristic = ground_task
            .usable(&explored.heuristic, &SearchOptions { backward: true, ..explored.settings });
        SearchConfig::new(heuristic, SearchOptions { backward: false, ..explored.settings })
    }

    pub fn run(
        ground_task: &GroundTask,
        config: &SearchConfig,
        searcher: Searcher,
    ) -> Result<Self, Halt> {
        let mut run = ground_task.start(config, &mut ())?;
        let plan = searcher.finish(&mut run)?.ok_or_else(|| why_no_plan(&run).lines());
        Ok(Self {
            task: ground_task.task().clone(),
            plan,
            suboptimality_reason: run.suboptimality_reason(),
        })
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

    /// Compares this result with the one before the changes, if there are any.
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
                let change = match exact::subtract(plan.cost, old.cost) {
                    0.0 => ", as before.".into(),
                    more if more > 0.0 => format!(", {} more than before.", number(more)),
                    less => format!(", {} less than before.", number(-less)),
                };
                opening + ", and costs " + cost + change
            }
        };
        let caveat =
            self.suboptimality_reason.map(|why| format!(" It may not be the cheapest: {why}."));
        vec![sentence + caveat.unwrap_or_default()]
    }
}
