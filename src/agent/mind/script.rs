//! The part of an agent that never changes: its scenario, compiled once for any start.

use std::sync::Arc;

use super::Stage;
use crate::limits::{Halt, Limits};
use crate::model::{AgentGoal, Behaviour, Task, Variable};
use crate::planner::{GroundTask, HeuristicSpec, SearchConfig, SearchOptions};
use crate::source::{Diagnostic, Error};
use crate::space::ForwardSpace;

/// What a goal's own heuristic is called.
pub const SHORTFALL: &str = "shortfall";

pub struct Script {
    pub task: Arc<Task>,
    /// The stages that the scenario uses, in order.
    pub stages: Vec<Stage>,
    /// The variables of the world, as against the agent's mind, in order of declaration.
    pub variables: Vec<Variable>,
    pub config: SearchConfig,
    pub limits: Limits,
    /// By desire: the space that leads to it, and its heuristic.
    pub(super) searches: Vec<(ForwardSpace, HeuristicSpec)>,
}

/// How the command line asks for every planning call to be searched.
#[derive(Clone, Default)]
pub struct Method {
    /// As typed after `-H`. Otherwise each goal has its own.
    pub heuristic: Option<String>,
    pub settings: SearchOptions,
    /// Iterations given here replace the scenario's node budget.
    pub limits: Limits,
}

impl Script {
    pub fn new(task: Arc<Task>, method: &Method) -> Result<Arc<Self>, Halt> {
        let behaviour = &task.behaviour;
        if !behaviour.is_agent() {
            let help = "an agent has goals such as `goal Fed { satisfaction 1 - hunger }`; \
                        `adventurer` and `hero` are built in";
            let mut mistake = Diagnostic::error("this task is not an agent").with_help(help);
            mistake.span = Some(task.goal.span.clone());
            return Err(mistake.into());
        }
        let label = method.heuristic.as_deref().unwrap_or(SHORTFALL);
        let config = SearchConfig::parse(label, method.settings)?;
        if config.settings.backward {
            let mistake = Diagnostic::error("an agent cannot plan backwards");
            return Err(mistake
                .with_help("its gate goes on from a state that it has reached")
                .into());
        }
        let limits = Limits {
            iterations: method.limits.iterations.or(Some(behaviour.planning.nodes)),
            ..method.limits.untimed()
        };
        let ground_task = GroundTask::for_any_start(task.clone())?;
        let searches =
            behaviour.desires.iter().map(|desire| compile(&ground_task, &config, desire));
        let searches = searches.collect::<Result<_, _>>()?;

        let all = &ground_task.ground.variables;
        let all = all.facts.iter().map(|fact| &fact.variable).chain(&all.numbers);
        let mut variables: Vec<_> =
            all.filter(|v| !behaviour.is_mental(v.symbol)).cloned().collect();
        variables.sort();
        variables.dedup();
        let stages = Stage::ALL.into_iter().filter(|stage| uses(behaviour, *stage)).collect();
        Ok(Arc::new(Self { task, stages, variables, config, limits, searches }))
    }

    pub fn behaviour(&self) -> &Behaviour {
        &self.task.behaviour
    }
}

fn compile(
    ground_task: &GroundTask,
    config: &SearchConfig,
    desire: &AgentGoal,
) -> Result<(ForwardSpace, HeuristicSpec), Error> {
    let spec = if config.heuristic == SHORTFALL {
        HeuristicSpec::Formula(
            Arc::new(desire.heuristic.clone()),
            Arc::new(ground_task.ground.number(&desire.heuristic)?),
        )
    } else {
        ground_task.spec(&config.heuristic)?
    };
    let goal = ground_task.ground.conditions(&desire.is_met)?;
    Ok((ground_task.space_towards(&goal, config, spec.reads())?.with_goal(goal), spec))
}

fn uses(behaviour: &Behaviour, stage: Stage) -> bool {
    match stage {
        Stage::Checklist => !behaviour.checks.is_empty(),
        Stage::Mode => !behaviour.modes.is_empty(),
        Stage::Gate => behaviour.gate.is_some(),
        Stage::Learn => {
            behaviour.learning.is_some()
                || behaviour.gate.is_some()
                || behaviour.conduct.values().any(|conduct| conduct.calibrate > 0)
        }
        Stage::Sense | Stage::Perceive | Stage::Choose | Stage::Plan | Stage::Act => true,
    }
}
