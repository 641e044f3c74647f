//! A plan made by hand: the steps taken, the applicable actions, and the steps to redo.

use std::sync::Arc;

use crate::explain::{NearMiss, NodeFormatter, PathStep, StateFormatter};
use crate::ground::{Grounding, OperatorId};
use crate::model::{GroundAction, World, exact};
use crate::space::ForwardSpace;

pub struct ManualPlan {
    pub ground: Arc<Grounding>,
    pub formatter: StateFormatter,
    pub steps: Vec<PathStep>,
    /// What applies now, each with its cost. Pruned actions are included.
    pub options: Vec<(OperatorId, f64)>,
    pub misses: Vec<NearMiss>,
    /// Steps that were undone or loaded, with the next one last.
    pub ahead: Vec<GroundAction>,
}

impl ManualPlan {
    pub fn new(space: &Arc<ForwardSpace>, steps: Vec<PathStep>) -> Self {
        let ground = space.ground().clone();
        let formatter = StateFormatter::new(space.clone(), ground.task.start());
        let (options, misses, ahead) = Default::default();
        let mut walk = Self { ground, formatter, steps, options, misses, ahead };
        walk.refresh();
        walk
    }

    pub fn call(&self, operator: OperatorId) -> &GroundAction {
        &self.ground.operators[operator].call
    }

    pub fn calls(&self) -> Vec<GroundAction> {
        self.steps.iter().map(|&(operator, _)| self.call(operator).clone()).collect()
    }

    pub fn world(&self) -> &World {
        self.formatter.world().expect("a forward formatter has a state")
    }

    /// The cost of the first so many steps.
    pub fn spent_after(&self, steps: usize) -> f64 {
        self.steps[..steps].last().map_or(0.0, |step| step.1)
    }

    pub fn spent(&self) -> f64 {
        self.spent_after(self.steps.len())
    }

    pub fn option_for(&self, call: &GroundAction) -> Option<usize> {
        self.options.iter().position(|&(operator, _)| self.call(operator) == call)
    }

    /// Taking any step but the next one to redo drops the steps to redo.
    pub fn take(&mut self, option: usize) {
        let (operator, cost) = self.options[option];
        if self.ahead.pop().as_ref() != Some(self.call(operator)) {
            self.ahead.clear();
        }
        self.steps.push((operator, exact::add(self.spent(), cost)));
        self.refresh();
    }

    /// Takes every step that is lined up, which must all apply.
    pub fn take_all(&mut self) {
        let (ground, mut world) = (self.ground.clone(), self.world().clone());
        while let Some(call) = self.ahead.pop() {
            let Ok(cost) = ground.task.apply(&mut world, &call) else { break };
            let operator =
                OperatorId::new(ground.operators.partition_point(|operator| operator.call < call));
            self.steps.push((operator, exact::add(self.spent(), cost)));
        }
        self.refresh();
    }

    pub fn undo_to(&mut self, steps: usize) {
        let undone = self.steps.drain(steps.min(self.steps.len())..).rev();
        self.ahead.extend(undone.map(|(operator, _)| self.ground.operators[operator].call.clone()));
        self.refresh();
    }

    fn refresh(&mut self) {
        self.formatter.focus(&self.steps, &[]);
        let Grounding { task, operators, .. } = &*self.ground;
        let barred = self.steps.last().filter(|_| task.no_repeats).map(|step| self.call(step.0));
        // A ground action has an operator for each case of its cost. Only the first is listed.
        let is_first =
            |id: &OperatorId| id.0 == 0 || operators[id.index() - 1].call != operators[*id].call;
        let ids = OperatorId::all(operators.len());
        let calls = ids.filter(|id| is_first(id) && Some(self.call(*id)) != barred);
        let with_cost = |id| Some((id, task.preview(self.world(), self.call(id)).ok()?.0));
        self.options = calls.filter_map(with_cost).collect();
        self.misses =
            self.formatter.misses(&Vec::from_iter(self.options.iter().map(|option| option.0)));
    }
}
