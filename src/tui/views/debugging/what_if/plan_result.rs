//! The plan for one version of a task, and how two of them compare.

use std::sync::Arc;

use crate::analysis::{Searcher, why_no_plan};
use crate::explain::{Phrase, Table, Tone, cost_table};
use crate::limits::Halt;
use crate::model::{Task, exact};
use crate::planner::FoundPlan;
use crate::planner::{Caller, Claim, GroundTask, SearchRequest};
use crate::source::text::number;

pub struct PlanResult {
    task: Arc<Task>,
    /// The plan, or the explanation of why there is none.
    plan: Result<FoundPlan, Vec<Phrase>>,
    claim: Claim,
}

impl PlanResult {
    pub fn run(
        task: &GroundTask,
        request: &SearchRequest,
        searcher: Searcher,
    ) -> Result<Self, Halt> {
        let mut run = task.start(task.resolve(request, Caller::WhatIf)?, &mut ())?;
        let plan = searcher.finish(&mut run)?.ok_or_else(|| why_no_plan(&run).lines());
        Ok(Self { task: task.task().clone(), plan, claim: run.claim() })
    }

    fn names(&self) -> Vec<String> {
        let steps = self.plan.iter().flat_map(|plan| &plan.steps);
        steps.map(|call| self.task.show_call(call)).collect()
    }

    pub fn table(&self, title: &str, other: &Self, sign: &Phrase) -> (String, Table) {
        let Ok(plan) = &self.plan else { return (format!("{title}: no plan"), Table::default()) };
        let table = cost_table(&self.task, plan, &other.names(), sign);
        (format!("{title}, cost {}", number(plan.cost)), table)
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
                let changes = Tone::Notice.of("The plan changes");
                let opening = if is_same { "The plan stays".into() } else { changes };
                let change = match exact::subtract(plan.cost, old.cost) {
                    0.0 => ", as before.".into(),
                    more if more > 0.0 => format!(", {} more than before.", number(more)),
                    less => format!(", {} less than before.", number(-less)),
                };
                opening + ", and costs " + cost + change
            }
        };
        let caveat = (self.claim != Claim::Optimal).then(|| format!(" {}", self.claim));
        vec![sentence + caveat.unwrap_or_default()]
    }
}
