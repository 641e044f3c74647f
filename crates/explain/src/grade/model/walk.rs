//! One model's states, found as they are needed, and the steps that each allows.

use std::sync::Arc;

use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use crate::ground::{OperatorId, Relevant};
use crate::limits::{self, Halt};
use crate::model::{GroundAction, Task};
use crate::planner::GroundTask;
use crate::space::{ForwardSpace, StateGraph};

pub struct Model {
    space: ForwardSpace,
    states: StateGraph,
    /// For each operator, its arguments as places among the reference's objects. Objects that the
    /// reference lacks come after those.
    arguments: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub action: usize,
    pub operator: OperatorId,
    pub cost: f64,
    pub target: NodeIndex,
}

impl Model {
    pub fn new(task: &GroundTask) -> Result<Self, Halt> {
        if let Some(action) =
            task.task().actions.iter().find(|it| it.timing.is_some() || it.fixed_time.is_some())
        {
            let help = "models are compared step by step; for timed ones, `validate` your own plans on them";
            return Err(action
                .span
                .error("models with time cannot be compared")
                .with_help(help)
                .into());
        }
        let space =
            ForwardSpace::new(task.ground.clone(), Relevant::everything(&task.ground), false);
        Ok(Self { states: StateGraph::new(&space), space, arguments: Vec::new() })
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.space.ground().task
    }

    /// Numbers the objects by their names, in a table that both models share.
    pub fn name_objects(&mut self, numbers: &mut FxHashMap<String, u32>) {
        let mut number = |name: &str| {
            let next = numbers.len() as u32;
            *numbers.entry(name.to_lowercase()).or_insert(next)
        };
        let objects = Vec::from_iter(self.task().objects.iter().map(|it| number(&it.name)));
        let operators = self.space.ground().operators.iter();
        self.arguments = operators
            .map(|it| it.call.args.iter().map(|it| objects[it.index()]).collect())
            .collect();
    }

    pub fn arguments(&self, step: &Step) -> &[u32] {
        &self.arguments[step.operator]
    }

    pub fn call(&self, step: &Step) -> &GroundAction {
        &self.space.ground().operators[step.operator].call
    }

    pub fn is_goal(&self, state: NodeIndex) -> bool {
        self.states.graph[state]
    }

    /// In the order of the actions.
    pub fn steps(&mut self, state: NodeIndex) -> Result<Vec<Step>, Halt> {
        while self.states.expanded <= state.index() {
            self.states.expand_next(&self.space)?;
            limits::spend(64)?;
        }
        let mut steps = Vec::from_iter(self.states.graph.edges(state).map(|edge| {
            let crate::space::Edge { operator, cost } = *edge.weight();
            let action = self.space.ground().operators[operator].call.action.index();
            Step { action, operator, cost, target: edge.target() }
        }));
        steps.sort_unstable_by_key(|step| step.operator);
        // A precondition with `or` may be ground once for each of its sides.
        steps.dedup_by(|a, b| self.call(a) == self.call(b));
        Ok(steps)
    }
}
