//! A planner's searches, appended to a capture.

use std::path::Path;
use std::sync::Arc;

use super::Planner;
use crate::api::Stop;
use crate::capture::{PlanningRecord, Recorder};
use crate::ground::{Grounding, Starts};
use crate::limits::Halt;
use crate::model::{Dialect, Overlay};
use crate::planner::Termination;
use crate::source::Error;

#[derive(Default)]
pub struct Recording {
    recorder: Option<Recorder>,
    /// Keeps the actions that cannot apply from the task's own start, so that a reader can ask why.
    any_start: Option<Arc<Grounding>>,
    /// A search that has ended gives its outcome as often as it is asked, but is one call. Each
    /// better plan of an anytime search is another, so this is the number of those when it was written.
    pub written: Option<usize>,
}

impl Planner {
    /// From now on, appends each search that ends to a capture, for `goapscope watch`. Planners may
    /// share a file, each under its own `name`. A task that a capture cannot express is refused.
    ///
    /// If the file later fails, one call returns the error, and the recording stops.
    pub fn record_to(&mut self, path: impl AsRef<Path>, name: &str) -> Result<(), Error> {
        if self.task.0.dialect == Dialect::Goap && self.grounded.ground.starts == Starts::Given {
            let ground = Grounding::new(self.task.0.clone(), Starts::Any);
            self.recording.any_start = Some(Arc::new(ground.map_err(Halt::into_error)?));
        }
        let price = |id, written| self.costs.of(id).or(written);
        let sample = PlanningRecord { price: &price, ..self.question()? };
        self.recording.recorder = Some(Recorder::new(path.as_ref(), name, &[sample])?);
        Ok(())
    }

    fn question(&self) -> Result<PlanningRecord<'_>, Error> {
        let (task, own) = (&self.task.0, &self.grounded.ground);
        let ground = self.recording.any_start.as_ref().filter(|_| own.starts == Starts::Given);
        let named = task.named_goals.iter().find(|it| it.expr.span == self.goal.span);
        let is_own = self.goal.span == task.goal.span;
        let name = named.map_or(if is_own { "goal" } else { self.goal.span.text() }, |it| &it.name);
        let start = Overlay::with(&task.initial, self.changes.clone());
        PlanningRecord::new(ground.unwrap_or(own), &start, (name, &self.goal))
    }

    pub(super) fn record(&mut self, ending: &Termination) -> Result<(), Error> {
        let plans = Some(self.solver.later.costs.len());
        let recorder = self.recording.recorder.as_ref().filter(|_| self.recording.written != plans);
        let Some(recorder) = recorder else { return Ok(()) };
        let (plan, notes) = match ending.answer() {
            Ok(goal) => (goal.map(|goal| self.solver.best().plan(goal)), Vec::new()),
            Err(Halt::Failed(_)) => return Ok(()),
            Err(halt) if Stop(halt.clone()).can_resume() => return Ok(()),
            Err(halt) => (None, vec![("stopped", halt.to_string().into())]),
        };
        let price = |id, written| self.costs.of(id).or(written);
        let written =
            recorder.record(&PlanningRecord { price: &price, plan, notes, ..self.question()? });
        self.recording.written = plans;
        written.inspect_err(|_| self.recording.recorder = None)
    }
}
