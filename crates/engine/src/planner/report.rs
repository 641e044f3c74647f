//! The result of a run, in the shape of the `--json` contract.

use serde::Serialize;

use super::{Claim, FoundPlan, Outcome, Run, Solver, Termination};
use crate::limits::Halt;
use crate::search::Counters;
use crate::source::Error;
use crate::source::json::{json_number, plain_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SolveStatus {
    Solved,
    Unsolvable,
    Limit,
}

/// The command line adds `format`, `total_seconds` and `diagnostics` around it.
#[derive(Clone, Debug, Serialize)]
pub struct SolveReport {
    pub status: SolveStatus,
    pub heuristic: String,
    /// Under `auto`, what it chose and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub choice: Option<String>,
    /// The named goal that was taken because none was chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    pub optimal: bool,
    #[serde(serialize_with = "plain_number")]
    pub cost: Option<f64>,
    /// What no plan can cost less than, as far as the search has proved.
    #[serde(serialize_with = "plain_number")]
    pub lower_bound: Option<f64>,
    pub plan: Option<Vec<String>>,
    /// The problem's metric at the end of the plan.
    #[serde(serialize_with = "plain_number")]
    pub metric: Option<f64>,
    /// When the last durative action ends.
    #[serde(serialize_with = "plain_number")]
    pub makespan: Option<f64>,
    /// A plan of durative actions, as the lines of a timed plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Vec<String>>,
    #[serde(serialize_with = "plain_number")]
    pub initial_h: Option<f64>,
    #[serde(flatten)]
    pub counters: Counters,
    /// The expanded states in order, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expansions: Option<Vec<String>>,
    /// Under iterative deepening and IDA*, the bound of each round.
    pub bounds: Option<Vec<serde_json::Value>>,
    pub search_seconds: f64,
    /// Why there is no plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// At a limit, sentences on how far the search got, and on what to try next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<String>,
    /// Small changes that were tried, and give a plan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repairs: Option<Vec<String>>,
}

impl SolveReport {
    /// Of a run that met a limit before its first iteration.
    pub fn stopped(heuristic: &str, halt: &Halt) -> Self {
        Self {
            status: SolveStatus::Limit,
            heuristic: heuristic.into(),
            choice: None,
            goal: None,
            optimal: false,
            cost: None,
            lower_bound: None,
            plan: None,
            metric: None,
            makespan: None,
            schedule: None,
            initial_h: None,
            counters: Counters::default(),
            expansions: None,
            bounds: None,
            search_seconds: 0.0,
            reason: Some(halt.to_string()),
            findings: Vec::new(),
            advice: Vec::new(),
            repairs: None,
        }
    }
}

impl Solver {
    /// Of the best plan, with the work of all the searches.
    pub fn report(&self, ending: &Termination) -> Result<SolveReport, Error> {
        let report = self.best().report_of(ending, self.found(ending))?;
        Ok(SolveReport {
            heuristic: self.first.reported_label().into(),
            choice: self.first.choice.clone(),
            optimal: matches!(self.outcome(ending), Outcome::Plan { claim: Claim::Optimal, .. }),
            lower_bound: self.lower_bound().or(report.lower_bound),
            initial_h: Some(self.first.search.initial_h()).filter(|h| h.is_finite()),
            counters: self.counters(),
            search_seconds: self.elapsed().as_secs_f64(),
            ..report
        })
    }
}

impl Run {
    pub fn report(&self, ending: &Termination) -> Result<SolveReport, Error> {
        self.report_of(ending, ending.answer().ok().flatten().map(|goal| self.found(goal)))
    }

    fn report_of(
        &self,
        ending: &Termination,
        found: Option<FoundPlan>,
    ) -> Result<SolveReport, Error> {
        let (status, reason) = match ending.answer() {
            Ok(Some(_)) => (SolveStatus::Solved, None),
            Ok(None) => (SolveStatus::Unsolvable, Some("no reachable state meets the goal".into())),
            Err(halt) => (SolveStatus::Limit, Some(halt.unless_failed()?.to_string())),
        };
        let (task, found) = (self.task().task().clone(), found.as_ref());
        let schedule = found.and_then(|it| it.schedule.as_ref());
        Ok(SolveReport {
            status,
            heuristic: self.reported_label().into(),
            choice: self.choice.clone(),
            goal: task.goal_name().map(Into::into),
            optimal: found.is_some() && self.suboptimality_reason().is_none(),
            cost: found.map(|it| it.cost),
            lower_bound: self.lower_bound(),
            plan: found.map(|it| task.plan_lines(&it.steps)),
            metric: found.and_then(|it| it.metric),
            makespan: schedule.map(|schedule| schedule.makespan()),
            schedule: schedule.map(|schedule| schedule.lines(&task)),
            initial_h: Some(self.search.initial_h()).filter(|h| h.is_finite()),
            counters: self.search.counters(),
            expansions: None,
            bounds: (self.search.rules().strategy.deepens())
                .then(|| self.search.bounds().iter().copied().map(json_number).collect()),
            search_seconds: self.elapsed.as_secs_f64(),
            reason,
            findings: Vec::new(),
            advice: Vec::new(),
            repairs: None,
        })
    }
}
