//! Searching, a step at a time or to the end.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Action, Outcome, Plan, State, Task, Value, Variable};
use crate::ground::{Halt, Progress, Starts};
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::model::{self, ObjectId, SymbolId, Values, World};
use crate::planner::{Contestant, Ending, Limit, Limits, Problem, Run, Settings};
use crate::search::{Counters, NodeId, Observer, Pop, Search};
use crate::source::{Diagnostic, Error};
use crate::space::Forward;

/// One task, compiled, with a search of it that can be stepped, finished and started again.
pub struct Planner {
    task: Task,
    problem: Problem,
    own_heuristic: Option<Estimate>,
    run: Run,
    popped: LastPop,
}

type Estimate = Arc<Mutex<dyn FnMut(&State<'_>) -> f64 + Send>>;

/// How much a call to [`Planner::solve_within`] may do. The default limits only memory, to 2048 MB.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Budget {
    iterations: Option<u64>,
    time: Option<Duration>,
    megabytes: Option<usize>,
}

impl Budget {
    /// At most this many more iterations.
    pub fn iterations(self, count: u64) -> Self {
        Self { iterations: Some(count), ..self }
    }

    /// About this much time. The clock is read between iterations, and not after each cheap one.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// About this much memory for the whole search.
    pub fn megabytes(self, megabytes: usize) -> Self {
        Self { megabytes: Some(megabytes), ..self }
    }
}

impl Planner {
    /// A* with the task's default heuristic, as `goapscope solve` runs it.
    pub fn new(task: &Task) -> Result<Self, Error> {
        let problem = Problem::new(task.0.clone(), &Progress::default()).map_err(failure)?;
        let contestant = Contestant::parse(problem.default_heuristic(), Settings::default())?;
        Self::start(task, &problem, &contestant, None)
    }

    /// Takes whatever `-H` takes: `lmcut`, `hff:greedy`, `domain:weight=2` or an expression.
    pub fn with_heuristic(task: &Task, heuristic: &str) -> Result<Self, Error> {
        let problem = Problem::new(task.0.clone(), &Progress::default()).map_err(failure)?;
        Self::start(task, &problem, &Contestant::parse(heuristic, Settings::default())?, None)
    }

    /// A* with a heuristic of your own, which returns infinity to mark a dead end. Nothing is
    /// known about it, so its plans are never called optimal.
    pub fn with_estimate(
        task: &Task,
        estimate: impl FnMut(&State<'_>) -> f64 + Send + 'static,
    ) -> Result<Self, Error> {
        let problem = Problem::new(task.0.clone(), &Progress::default()).map_err(failure)?;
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
            None => problem.start(contestant, &Progress::default(), &mut ()).map_err(failure)?,
            Some(estimate) => {
                let space = Arc::new(problem.space(contestant, Vec::new())?);
                let heuristic = Box::new(Own { space: space.clone(), estimate });
                let search =
                    Search::new(space.clone(), heuristic, contestant.settings.rules, &mut ());
                Run::new(contestant.clone(), space, search)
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
        let mut start = Changed { task: &self.task.0, changes: World::default() };
        for &(variable, value) in values {
            start.changes.insert(variable.variable.clone(), variable.accept(&self.task.0, value)?);
        }
        let (task, progress) = (&self.task.0, &Progress::default());
        if self.problem.ground.starts == Starts::Given {
            let problem = Problem::for_any_start(task.clone(), progress).map_err(failure)?;
            let own_heuristic = self.own_heuristic.clone();
            self.run = Self::start(&self.task, &problem, &self.run.contestant, own_heuristic)?.run;
            self.problem = problem;
        }
        self.popped = LastPop(None);
        self.problem.restart(&mut self.run, &start, progress).map_err(failure)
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
        let limits = Limits {
            iterations: budget
                .iterations
                .map(|more| more.saturating_add(self.counters().iterations)),
            deadline: budget.time.and_then(|time| Instant::now().checked_add(time)),
            megabytes: budget.megabytes.unwrap_or(Limits::DEFAULT_MEGABYTES),
        };
        self.run.advance(&limits, &mut self.popped)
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
            Ending::Limit(limit) => Outcome::Stopped(limit.to_string()),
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

pub(crate) fn failure(halt: Halt) -> Error {
    match halt {
        Halt::Failed(error) => error,
        Halt::Cancelled => Diagnostic::error("the work was cancelled").into(),
    }
}

/// A path that the search has found, and the state at its end.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    run: &'a Run,
    id: NodeId,
}

impl<'a> Node<'a> {
    /// The cost of its path.
    pub fn g(&self) -> f64 {
        self.run.search.nodes().g(self.id)
    }

    /// What the open list ordered it by. For A* that is g + h.
    pub fn f(&self) -> f64 {
        self.run.search.current_priority()
    }

    /// The action that led to it. The first node has none.
    pub fn action(&self) -> Option<Action<'a>> {
        let ((_, operator), ground) =
            (self.run.search.nodes().parent(self.id)?, self.run.space.ground());
        Some(Action { task: &ground.task, call: &ground.operators[operator].call })
    }

    /// `None` in a backward search, where a node is a set of conditions. A variable that cannot
    /// affect the goal reads as it did at the start, unless the heuristic has `:no-prune`.
    pub fn state(&self) -> Option<State<'a>> {
        let Run { space, search, backward, .. } = self.run;
        let values = space.values(search.nodes().state(self.id));
        backward.is_none().then_some(State { task: &space.ground().task, values })
    }
}

struct LastPop(Option<NodeId>);

impl Observer for LastPop {
    fn popped(&mut self, node: NodeId, _: Pop) {
        self.0 = Some(node);
    }
}

/// A task's start with some values changed.
struct Changed<'a> {
    task: &'a model::Task,
    changes: World,
}

impl Values for Changed<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.changes.read(symbol, args).or_else(|| self.task.initial.read(symbol, args))
    }
}

struct Own {
    space: Arc<Forward>,
    estimate: Estimate,
}

impl Heuristic for Own {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let state = State { task: &self.space.ground().task, values: self.space.values(state) };
        // `max` also turns NaN into 0.
        self.estimate.lock().unwrap_or_else(PoisonError::into_inner)(&state).max(0.0)
    }

    fn explain(&self, _: &[u64]) -> Explanation {
        Explanation::new("what the program's own function returned")
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    fn is_costly(&self) -> bool {
        true
    }
}
