//! An agent's searches, appended to a capture: one call for each goal that it tries.

use std::path::Path;

use super::goal_search::SearchInputs;
use super::planning_call::GoalSearch;
use super::{CompiledAgent, GoalSearchResult, Mind};
use crate::capture::{PlanningRecord, Recorder};
use crate::model::{World, exact};
use crate::source::Error;

impl CompiledAgent {
    fn question(&self, goal: usize, belief: &World) -> Result<PlanningRecord<'_>, Error> {
        let (ground, goal) = (self.goals[goal].space.ground(), &self.behaviour().goals[goal]);
        PlanningRecord::new(ground, belief, (&goal.name, &goal.is_met))
    }
}

impl Mind {
    pub fn record_to(&mut self, path: &Path, name: &str) -> Result<(), Error> {
        let samples =
            (0..self.compiled.goals.len()).map(|it| self.compiled.question(it, &self.belief));
        self.recorder = Some(Recorder::new(path, name, &samples.collect::<Result<Vec<_>, _>>()?)?);
        Ok(())
    }

    /// `belief` is the state in which the search began, which may have been some ticks ago.
    pub(super) fn record(
        &mut self,
        search: &GoalSearch,
        inputs: &SearchInputs,
        belief: &World,
    ) -> Result<(), Error> {
        let Some(recorder) = &self.recorder else { return Ok(()) };
        let mut record = self.compiled.question(search.goal, belief)?;
        let operators = &record.ground.operators;
        let price = |id, written| inputs.cost(id, &operators[id].call, written);
        let plan = search.candidates.last().filter(|_| search.result == GoalSearchResult::Found);
        record.plan = plan.map(|plan| plan.steps.iter().map(|(call, _)| call.clone()).collect());
        record.time = Some(exact::approximate(self.now));
        // Either explains a plan that is not the cheapest, or the lack of one.
        if let rejected @ 1.. = search.rejections() {
            record.notes.push(("rejected_by_gate", rejected.into()));
        }
        if search.given_up_after.is_some() {
            record.notes.push(("quick_search", true.into()));
        }
        if let Some(halt) = search.result.halt() {
            record.notes.push(("stopped", halt.to_string().into()));
        }
        let written = recorder.record(&PlanningRecord { price: &price, ..record });
        written.inspect_err(|_| self.recorder = None)
    }
}
