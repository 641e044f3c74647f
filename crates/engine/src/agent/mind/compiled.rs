//! The part of an agent that never changes: its scenario, compiled once for any start.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{GoalSearch, LoopStage};
use crate::ground::{GroundEffect, Grounding, Read};
use crate::heuristics::BuiltIn;
use crate::limits::{Halt, Limits};
use crate::model::{AgentGoal, Behaviour, Task, Variable};
use crate::planner::{Caller, GroundTask, SearchConfig, SearchRequest, WantedHeuristic};
use crate::sort::StableSort;
use crate::source::Error;
use crate::space::ForwardSpace;

pub struct CompiledAgent {
    pub task: Arc<Task>,
    pub(super) ground: Arc<Grounding>,
    /// The stages that the scenario uses, in order.
    pub stages: Vec<LoopStage>,
    /// The variables of the world, but not the agent's internal ones, in order of declaration.
    pub variables: Vec<Variable>,
    pub limits: Limits,
    /// One for each of the scenario's goals.
    pub goals: Vec<CompiledGoal>,
}

pub struct CompiledGoal {
    pub config: SearchConfig,
    /// For a goal that nobody has tuned, the quick search that follows if that one runs out of budget.
    pub(super) fallback: Option<SearchConfig>,
    /// Pruned for this goal, and still without a start.
    pub(super) space: ForwardSpace,
}

impl CompiledGoal {
    pub fn config_of(&self, search: &GoalSearch) -> &SearchConfig {
        self.fallback.as_ref().filter(|_| search.given_up_after.is_some()).unwrap_or(&self.config)
    }
}

/// How the command line asks for every planning call to be searched.
#[derive(Clone, Default)]
pub struct PlanningOptions {
    /// A heuristic here takes the place of those that the scenario gives its goals.
    pub request: SearchRequest,
    /// Iterations given here replace the scenario's node budget.
    pub limits: Limits,
}

impl CompiledAgent {
    pub fn new(task: Arc<Task>, options: &PlanningOptions) -> Result<Arc<Self>, Halt> {
        let behaviour = &task.behaviour;
        if !behaviour.is_agent() {
            let help = "an agent has goals such as `goal Fed { satisfaction 1 - hunger }`; \
                        `adventurer` and `hero` are built in";
            let error = task.goal.span.error("this task is not an agent");
            return Err(error.with_help(help).into());
        }
        let limits = Limits {
            iterations: options.limits.iterations.or(Some(behaviour.planning.nodes)),
            ..options.limits.untimed()
        };
        let ground_task = GroundTask::for_any_start(task.clone())?;
        ground_task.check_mentions()?;
        let goals =
            behaviour.goals.iter().map(|goal| compile(&ground_task, options, goal, &limits));
        let goals = goals.collect::<Result<_, _>>()?;

        let all = &ground_task.ground.variables;
        let all = all.facts.iter().map(|fact| &fact.variable).chain(&all.numbers);
        let mut variables: Vec<_> =
            all.filter(|v| !behaviour.is_internal(v.symbol)).cloned().collect();
        variables.stable_sort();
        variables.dedup();
        let stages = LoopStage::ALL.into_iter().filter(|stage| uses(behaviour, *stage)).collect();
        Ok(Arc::new(Self { task, ground: ground_task.ground, stages, variables, limits, goals }))
    }

    pub fn behaviour(&self) -> &Behaviour {
        &self.task.behaviour
    }
}

fn compile(
    task: &GroundTask,
    options: &PlanningOptions,
    goal: &AgentGoal,
    limits: &Limits,
) -> Result<CompiledGoal, Error> {
    let (request, planning) = (&options.request, &task.task().behaviour.planning);
    let resolve = |request: &SearchRequest| task.resolve(request, Caller::Agent(goal));
    let (config, conditions) = (resolve(request)?, task.ground.conditions(&goal.is_met)?);
    let space = task.space(&conditions, &config)?.with_goal(conditions);
    let is_tuned = !matches!(request.heuristic, WantedHeuristic::Default)
        || request.settings.is_quick()
        || goal.heuristic.is_some()
        || planning.heuristic.is_some()
        || planning.estimate > 0.0;
    if is_tuned || is_small(&space, limits.iterations.unwrap_or(u64::MAX)) {
        return Ok(CompiledGoal { config, fallback: None, space });
    }
    let config = resolve(&SearchRequest::built_in(BuiltIn::LmCut, request.settings))?;
    Ok(CompiledGoal {
        config,
        fallback: Some(resolve(&SearchRequest::quick(request.settings))?),
        space,
    })
}

/// Whether the budget has room for all the states several times over, so that no heuristic would
/// repay the time to build it.
fn is_small(space: &ForwardSpace, nodes: u64) -> bool {
    let operators = space.operators().iter().map(|&id| &space.ground().operators[id]);
    let writes = operators.flat_map(|it| &it.effects).flat_map(GroundEffect::writes);
    let kept = &space.layout().kept.variables;
    let written = FxHashSet::from_iter(writes.filter(|&read| kept[read]));
    written.iter().all(|read| matches!(read, Read::Fact(_)))
        && written.len() < (nodes / 2).max(1).ilog2() as usize
}

fn uses(behaviour: &Behaviour, stage: LoopStage) -> bool {
    match stage {
        LoopStage::Checklist => !behaviour.checks.is_empty(),
        LoopStage::Mode => !behaviour.modes.is_empty(),
        LoopStage::Gate => behaviour.gate.is_some(),
        LoopStage::Learn => {
            behaviour.learning.is_some()
                || behaviour.gate.is_some()
                || behaviour.execution.values().any(|execution| execution.calibrate > 0)
        }
        _ => true,
    }
}
