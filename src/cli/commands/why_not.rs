//! `solve --why-not ACTION`: the usual search, and then why its plan lacks that action.

use serde::Serialize;
use serde_json::{Value, json};

use crate::analysis::Searcher;
use crate::analysis::why_not::{Subject, WhyNot, WhyNotVerdict};
use crate::cli::{Console, Exit, Failure, searching};
use crate::explain::{Phrase, Tone, no_answer};
use crate::limits::{Halt, Limits};
use crate::planner::FoundPlan;
use crate::planner::{Claim, Outcome, Solver, Termination};
use crate::source::json::json_number;
use crate::source::text::number;

pub struct WhyNotReport {
    name: String,
    /// What the search that the user asked for found.
    found: Option<FoundPlan>,
    why_not: Result<WhyNot, Halt>,
}

impl WhyNotReport {
    pub fn after(
        solver: &Solver,
        ending: &Termination,
        subject: Subject,
        limits: Limits,
    ) -> Result<Self, Failure> {
        let (ground, found) = (&solver.first.task().ground, solver.found(ending));
        let name = subject.name(&ground.task);
        let is_optimal =
            matches!(solver.outcome(ending), Outcome::Plan { claim: Claim::Optimal, .. });
        let optimum = found.clone().filter(|_| is_optimal);
        let ask = || limits.within(|| WhyNot::ask(ground, subject, optimum, Searcher { limits }));
        let why_not = match searching::watched(&format!("why not {name}"), "iteration", ask) {
            Ok(why_not) => Ok(why_not),
            Err(halt) => Err(halt.unless_failed()?),
        };
        Ok(Self { name, found, why_not })
    }

    pub fn exit(&self) -> Exit {
        if self.why_not.is_ok() { Exit::Success } else { Exit::Limit }
    }

    /// The search's own report, with the answer as one more field.
    pub fn beside(&self, report: impl Serialize) -> Value {
        let mut report = json!(report);
        report["why_not"] = self.json();
        report
    }

    fn json(&self) -> Value {
        let answer = self.why_not.as_ref().ok();
        let (verdict, plan, blockers): (_, _, &[_]) = match answer.map(|answer| &answer.verdict) {
            Some(WhyNotVerdict::Usable(plan)) => ("usable", Some(plan), &[]),
            Some(WhyNotVerdict::Blocked(blockers)) => ("blocked", None, blockers),
            Some(WhyNotVerdict::NoTime) => ("blocked", None, &[]),
            Some(WhyNotVerdict::Irrelevant | WhyNotVerdict::DeadEnd) => ("cannot_help", None, &[]),
            None => ("limit", None, &[]),
        };
        let cost = |plan: Option<&FoundPlan>| plan.map(|plan| json_number(plan.cost));
        let lines =
            |(answer, plan): (&WhyNot, &FoundPlan)| answer.ground.task.plan_lines(&plan.steps);
        json!({
            "action": self.name,
            "verdict": verdict,
            "reason": self.why_not.as_ref().map_or_else(|halt| no_answer(halt.clone()), WhyNot::reason).to_string(),
            "optimum": cost(answer.and_then(|answer| answer.optimum.as_ref())),
            "cost": cost(plan),
            "plan": answer.zip(plan).map(lines),
            "preconditions": Vec::from_iter(blockers.iter().map(|blocker| &blocker.shown)),
        })
    }

    fn sentences(&self) -> Vec<Phrase> {
        match &self.why_not {
            Ok(why_not) => why_not.sentences(),
            Err(halt) => vec![no_answer(halt.clone())],
        }
    }

    pub fn print(&self, console: &Console) -> Result<(), Failure> {
        let heading = |text: String| console.print([Phrase::default(), Tone::Accent.of(text)]);
        heading(format!("Why not {}?", self.name))?;
        console.print(self.sentences())?;
        let Ok(why_not) = &self.why_not else { return Ok(()) };
        if let (Some(found), Some(optimum)) = (&self.found, &why_not.optimum)
            && found.cost > optimum.cost
        {
            let cost = number(found.cost);
            console.print([Tone::Notice.of(format!(
                "The search above settled for {cost}, so suspect its heuristic or its switches."
            ))])?;
        }
        for (title, table) in why_not.tables() {
            heading(title)?;
            console.print_table(table)?;
        }
        Ok(())
    }
}
