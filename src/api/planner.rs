//! Searching, a step at a time or to the end.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::own_heuristic::{Estimate, OwnHeuristic};
use super::{Budget, Node, Outcome, Plan, State, Stop, Task, Value, Variable};
use crate::ground::{Halt, Progress, Starts};
use crate::model::Overlay;
use crate::planner::{Contestant, Ending, Limit, Problem, Run, Settings};
use crate::search::{Counters, NodeId, Observer, Pop};
use crate::source::Error;

/// One task, compiled, with a search of it that can be stepped, finished and started again.
pub struct Planner {
    task: Task,
    problem: Problem,
    own_heuristic: Option<Estimate>,
    run: Run,
    popped: LastPop,
}

impl Planner {
    /// A* with the task's default heuristic, as `goapscope solve` runs it.
    pub fn new(task: &Task) -> Result<Self, Error> {
        let problem =
            Problem::new(task.0.clone(), &Progress::default()).map_err(Halt::into_error)?;
        let contestant = Contestant::parse(problem.default_heuristic(), Settings::default())?;
        Self::start(task, &problem, &contestant, None)
    }

    /// Takes whatever `-H` takes: `lmcut`, `hff:greedy`, `domain:weight=2` or an expression.
    pub fn with_heuristic(task: &Task, heuristic: &str) -> Result<Self, Error> {
        let problem =
            Problem::new(task.0.clone(), &Progress::default()).map_err(Halt::into_error)?;
        Self::start(task, &problem, &Contestant::parse(heuristic, Settings::default())?, None)
    }

    /// A* with a heuristic of your own, which returns infinity to mark a dead end. Nothing is
    /// known about it, so its plans are never called optimal.
    pub fn with_estimate(
        task: &Task,
        estimate: impl FnMut(&State<'_>) -> f64 + Send + 'static,
    ) -> Result<Self, Error> {
        let problem =
            Problem::new(task.0.clone(), &Progress::default()).map_err(Halt::into_error)?;
        // It may read any variable, so none can be pruned.
        let contestant = Contestant::parse("own:no-prune", Settings::default())?;
        Self::start(task, &problem, &contestant, Some(Arc::new(Mutex::new(estimate))))
    }

    fn start(
        task: &Task,
        problem: &Problem,
        contestant: &Contestant,
        own_heuristic: Option<Estimate>,
    ) -> Result<Self, Error> {
        let run = match own_heuristic.clone() {
            None => problem
                .start(contestant, &Progress::default(), &mut ())
                .map_err(Halt::into_error)?,
            Some(estimate) => {
                let space = Arc::new(problem.space(contestant, Vec::new())?);
                let heuristic = Box::new(OwnHeuristic { space: space.clone(), estimate });
                Run::new(contestant, space, heuristic, &mut ())
            }
        };
        Ok(Self {
            task: task.clone(),
            problem: problem.clone(),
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
        let (task, progress) = (&self.task.0, &Progress::default());
        if self.problem.ground.starts == Starts::Given {
            let problem =
                Problem::for_any_start(task.clone(), progress).map_err(Halt::into_error)?;
            let own_heuristic = self.own_heuristic.clone();
            self.run = Self::start(&self.task, &problem, &self.run.contestant, own_heuristic)?.run;
            self.problem = problem;
        }
        self.popped = LastPop(None);
        self.problem.restart(&mut self.run, &start, progress).map_err(Halt::into_error)
    }

    /// One iteration. Returns how the search ended, or `None` while it goes on.
    pub fn step(&mut self) -> Result<Option<Outcome>, Error> {
        match self.advance(Budget::default().iterations(1)) {
            Ending::Limit(Limit::Iterations(_)) => Ok(None),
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

    fn advance(&mut self, budget: Budget) -> Ending {
        self.run.advance(&budget.limits(self.counters().iterations), &mut self.popped)
    }

    fn outcome(&self, ending: Ending) -> Result<Outcome, Error> {
        Ok(match ending {
            Ending::Solved(goal) => Outcome::Solved(Plan {
                task: self.task.clone(),
                calls: self.run.plan(goal),
                cost: self.run.search.nodes().g(goal),
                is_optimal: self.run.doubt().is_none(),
            }),
            Ending::Unsolvable => Outcome::Unsolvable,
            Ending::Limit(limit) => Outcome::Stopped(Stop(limit)),
            Ending::Failed(error) => return Err(error),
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
