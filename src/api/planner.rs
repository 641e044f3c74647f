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
    grounded: GroundTask,
    own_heuristic: Option<Estimate>,
    run: Run,
    popped: LastPop,
}

impl Planner {
    /// A* with the task's default heuristic, as `goapscope solve` runs it.
    pub fn new(task: &Task) -> Result<Self, Error> {
        Self::given(task, None, None)
    }

    /// Takes whatever `-H` takes: `lmcut`, `hff:greedy`, `domain:weight=2` or an expression.
    pub fn with_heuristic(task: &Task, heuristic: &str) -> Result<Self, Error> {
        Self::given(task, Some(heuristic), None)
    }

    /// A* with a heuristic of your own, which returns infinity to mark a dead end. Nothing is
    /// known about it, so its plans are never called optimal.
    pub fn with_estimate(
        task: &Task,
        estimate: impl FnMut(&State<'_>) -> f64 + Send + 'static,
    ) -> Result<Self, Error> {
        // It may read any variable, so none can be pruned.
        Self::given(task, Some("own:no-prune"), Some(Arc::new(Mutex::new(estimate))))
    }

    /// Grounds the task for its own start.
    fn given(task: &Task, label: Option<&str>, own: Option<Estimate>) -> Result<Self, Error> {
        let grounded = GroundTask::new(task.0.clone()).map_err(Halt::into_error)?;
        let label = label.unwrap_or(grounded.default_heuristic());
        let config = SearchConfig::parse(label, SearchOptions::default())?;
        let run = start(&grounded, &config, own.clone())?;
        Ok(Self { task: task.clone(), grounded, own_heuristic: own, run, popped: LastPop(None) })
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
        if self.grounded.ground.starts == Starts::Given {
            let grounded =
                GroundTask::for_any_start(self.task.0.clone()).map_err(Halt::into_error)?;
            self.run = self::start(&grounded, &self.run.config, self.own_heuristic.clone())?;
            self.grounded = grounded;
        }
        self.popped = LastPop(None);
        self.grounded.restart(&mut self.run, &start).map_err(Halt::into_error)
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

fn start(task: &GroundTask, config: &SearchConfig, own: Option<Estimate>) -> Result<Run, Error> {
    let Some(estimate) = own else { return task.start(config, &mut ()).map_err(Halt::into_error) };
    let space = Arc::new(task.space(config, Vec::new())?);
    let heuristic = Box::new(OwnHeuristic { space: space.clone(), estimate });
    Ok(Run::new(config, space, heuristic, &mut ()))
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
