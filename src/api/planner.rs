//! Searching, a step at a time or to the end.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::own_heuristic::{Estimate, OwnHeuristic};
use super::{Budget, Node, Outcome, Plan, State, Stop, Task, Value, Variable};
use crate::ground::Starts;
use crate::limits::{Halt, Limit};
use crate::model::Overlay;
use crate::planner::{GroundTask, Run, SearchConfig, SearchOptions, Termination};
use crate::search::{Counters, NodeId, Observer, Pop};
use crate::source::Error;

/// One task, compiled, with a search of it that can be stepped, finished and started again.
pub struct Planner {
    task: Task,
    ground_task: GroundTask,
    own_heuristic: Option<Estimate>,
    run: Run,
    popped: LastPop,
}

impl Planner {
    /// A* with the task's default heuristic, as `goapscope solve` runs it.
    pub fn new(task: &Task) -> Result<Self, Error> {
        let ground_task = GroundTask::new(task.0.clone()).map_err(Halt::into_error)?;
        let config =
            SearchConfig::parse(ground_task.default_heuristic(), SearchOptions::default())?;
        Self::start(task, &ground_task, &config, None)
    }

    /// Takes whatever `-H` takes: `lmcut`, `hff:greedy`, `domain:weight=2` or an expression.
    pub fn with_heuristic(task: &Task, heuristic: &str) -> Result<Self, Error> {
        let ground_task = GroundTask::new(task.0.clone()).map_err(Halt::into_error)?;
        Self::start(
            task,
            &ground_task,
            &SearchConfig::parse(heuristic, SearchOptions::default())?,
            None,
        )
    }

    /// A* with a heuristic of your own, which returns infinity to mark a dead end. Nothing is
    /// known about it, so its plans are never called optimal.
    pub fn with_estimate(
        task: &Task,
        estimate: impl FnMut(&State<'_>) -> f64 + Send + 'static,
    ) -> Result<Self, Error> {
        let ground_task = GroundTask::new(task.0.clone()).map_err(Halt::into_error)?;
        // It may read any variable, so none can be pruned.
        let config = SearchConfig::parse("own:no-prune", SearchOptions::default())?;
        Self::start(task, &ground_task, &config, Some(Arc::new(Mutex::new(estimate))))
    }

    fn start(
        task: &Task,
        ground_task: &GroundTask,
        config: &SearchConfig,
        own_heuristic: Option<Estimate>,
    ) -> Result<Self, Error> {
        let run = match own_heuristic.clone() {
            None => ground_task.start(config, &mut ()).map_err(Halt::into_error)?,
            Some(estimate) => {
                let space = Arc::new(ground_task.space(config, Vec::new())?);
                let heuristic = Box::new(OwnHeuristic { space: space.clone(), estimate });
                Run::new(config, space, heuristic, &mut ())
            }
        };
        Ok(Self {
            task: task.clone(),
            ground_task: ground_task.clone(),
            own_heuristic,
            run,
            popped: LastPop(None),
        })
    }

    /// Forgets the search so far, and starts again from the task's start with these values in it.
    ///
    /// The first call compiles the task again, for any start. Later ones are cheap enough to make
    /// whenever the world changes.
    pub fn start_from(&mut self, values: &[(&Variable, Value<'_>)]) -> Result<(), Error> {
        let mut start = Overlay::on(&self.task.0.initial);
        for &(variable, value) in values {
            start.changes.insert(variable.variable.clone(), variable.accept(&self.task.0, value)?);
        }
        let task = &self.task.0;
        if self.ground_task.ground.starts == Starts::Given {
            let ground_task = GroundTask::for_any_start(task.clone()).map_err(Halt::into_error)?;
            let own_heuristic = self.own_heuristic.clone();
            self.run = Self::start(&self.task, &ground_task, &self.run.config, own_heuristic)?.run;
            self.ground_task = ground_task;
        }
        self.popped = LastPop(None);
        self.ground_task.restart(&mut self.run, &start).map_err(Halt::into_error)
    }

    /// One iteration. Returns how the search ended, or `None` while it goes on.
    pub fn step(&mut self) -> Result<Option<Outcome>, Error> {
        match self.advance(Budget::default().iterations(1)) {
            Termination::Limit(Limit::Iterations(_)) => Ok(None),
            ending => self.outcome(ending).map(Some),
        }
    }

    /// Steps to the end, within the default [`Budget`].
    pub fn solve(&mut self) -> Result<Outcome, Error> {
        self.solve_within(Budget::default())
    }

    /// Steps until the search ends or the budget does. Another call goes on from there.
    pub fn solve_within(&mut self, budget: Budget) -> Result<Outcome, Error> {
        let ending = self.advance(budget);
        self.outcome(ending)
    }

    fn advance(&mut self, budget: Budget) -> Termination {
        self.run.advance(&budget.limits(self.run.search.finished_iterations()), &mut self.popped)
    }

    fn outcome(&self, ending: Termination) -> Result<Outcome, Error> {
        Ok(match ending {
            Termination::Solved(goal) => Outcome::Solved(Plan {
                task: self.task.clone(),
                calls: self.run.plan(goal),
                cost: self.run.search.nodes().g(goal),
                is_optimal: self.run.suboptimality_reason().is_none(),
            }),
            Termination::Unsolvable => Outcome::Unsolvable,
            Termination::Limit(limit) => Outcome::Stopped(Stop(limit)),
            Termination::Failed(error) => return Err(error),
        })
    }

    /// The node popped last, or `None` before the first step.
    pub fn current(&self) -> Option<Node<'_>> {
        self.popped.0.map(|id| Node { run: &self.run, id })
    }

    /// The work done since the start, counted as every command counts it.
    pub fn counters(&self) -> Counters {
        self.run.search.counters()
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner")
            .field("task", &self.task)
            .field("counters", &self.counters())
            .finish_non_exhaustive()
    }
}

struct LastPop(Option<NodeId>);

impl Observer for LastPop {
    fn popped(&mut self, node: NodeId, _: Pop) {
        self.0 = Some(node);
    }
}
