//! Searching, a step at a time or to the end.

mod recording;

use std::fmt;
use std::sync::Arc;

use super::own_heuristic;
use super::{Action, Budget, Cost, Node, Outcome, Plan, State, Stop, Task, Value, Variable};
use crate::goap;
use crate::ground::{OperatorId, Starts};
use crate::limits::{Halt, Limit};
use crate::model::{Expr, Overlay, World};
use crate::planner::{
    self, Caller, Claim, GroundTask, Run, SearchConfig, SearchOptions, SearchRequest, Solver,
    Termination,
};
use crate::search::{Counters, NodeId, Observer, Pop};
use crate::source::{Error, Source};
use crate::space::{CostOverrides, ForwardSpace};

/// One task, compiled, with a search of it that can be stepped, finished and started again.
pub struct Planner {
    task: Task,
    grounded: GroundTask,
    /// The values that the game has put into the task's start.
    changes: World,
    goal: Expr,
    costs: CostOverrides,
    solver: Solver,
    popped: LastPop,
    recording: recording::Recording,
}

impl Planner {
    /// A* with the heuristic that the task names, or else `lmcut`, which is quick to build for
    /// any start and goal. `goapscope solve` uses `auto` there, which may take a second to choose.
    pub fn new(task: &Task) -> Result<Self, Error> {
        Self::given(task, &SearchRequest::default())
    }

    /// Takes whatever `-H` takes: `lmcut`, `hff:greedy`, `domain:weight=2` or an expression.
    pub fn with_heuristic(task: &Task, heuristic: &str) -> Result<Self, Error> {
        Self::given(task, &SearchRequest::parse(heuristic, SearchOptions::default())?)
    }

    /// Looks for some plan as soon as possible, whatever it costs, as `--quick` does.
    pub fn quick(task: &Task) -> Result<Self, Error> {
        Self::given(task, &SearchRequest::quick(SearchOptions::default()))
    }

    /// Finds a quick plan and then cheaper ones, as `--anytime` does. Once there is a plan, every
    /// call returns the best so far when its budget ends, and the next call goes on from there,
    /// until the plan [is optimal](Plan::is_optimal).
    pub fn anytime(task: &Task) -> Result<Self, Error> {
        Self::given(
            task,
            &SearchRequest::quick(SearchOptions { anytime: true, ..Default::default() }),
        )
    }

    /// A* with a heuristic of your own, which returns infinity to mark a dead end. Nothing is
    /// known about it, so its plans are never called optimal.
    pub fn with_estimate(
        task: &Task,
        estimate: impl FnMut(&State<'_>) -> f64 + Send + 'static,
    ) -> Result<Self, Error> {
        // It may read any variable, so none can be pruned.
        let settings = SearchOptions { prune: false, ..Default::default() };
        Self::given(task, &SearchRequest::new(own_heuristic::wanted(estimate), settings))
    }

    /// Grounds the task for its own start.
    fn given(task: &Task, request: &SearchRequest) -> Result<Self, Error> {
        let grounded = GroundTask::new(task.0.clone()).map_err(Halt::into_error)?;
        let run = grounded.start(grounded.resolve(request, Caller::Game)?, &mut ());
        let (solver, popped) = (Solver::new(run.map_err(Halt::into_error)?), LastPop(None));
        let (goal, (changes, costs, recording)) = (task.0.goal.clone(), Default::default());
        Ok(Self { task: task.clone(), grounded, changes, goal, costs, solver, popped, recording })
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
        let changes = start.changes;
        self.compile_for_any_start()?;
        self.forget();
        let start = Overlay::with(&self.task.0.initial, changes);
        let restarted = self.solver.first.restart(&start);
        self.changes = start.changes;
        restarted.map_err(Halt::into_error)
    }

    /// Forgets the search so far, and plans for another goal: one that the task names, or any
    /// condition, such as `at == camp and ammo >= 3`. The start and the costs stay as they are.
    pub fn set_goal(&mut self, goal: &str) -> Result<(), Error> {
        let goal = goap::goal(&self.task.0, &Source::new("goal", goal))?;
        self.search_towards(&goal, self.grounded.clone())?;
        self.goal = goal;
        Ok(())
    }

    /// Forgets the search so far, and asks what each action costs now, or whether it is vetoed.
    /// The answers hold until the next call, and a plan is optimal by them.
    pub fn set_costs(&mut self, mut cost: impl FnMut(Action<'_>) -> Cost) -> Result<(), Error> {
        self.compile_for_any_start()?;
        let (ground, mut error) = (&self.grounded.ground, None);
        let operators = Vec::from_iter(OperatorId::all(ground.operators.len()));
        let costs = CostOverrides::ask(ground, &operators, |call| {
            let action = Action { task: &ground.task, call };
            cost(action).checked(action, &mut error)
        });
        error.map_or(Ok(()), Err)?;
        let Run { space, config, .. } = &self.solver.first;
        self.search_in(costs.apply_to(ForwardSpace::clone(space)), config.clone())?;
        self.costs = costs;
        Ok(())
    }

    fn compile_for_any_start(&mut self) -> Result<(), Error> {
        if self.grounded.ground.starts == Starts::Any {
            return Ok(());
        }
        let grounded = GroundTask::for_any_start(self.task.0.clone()).map_err(Halt::into_error)?;
        self.search_towards(&self.goal.clone(), grounded)
    }

    /// From the start and at the costs that are in force. On an error, nothing is changed.
    fn search_towards(&mut self, goal: &Expr, grounded: GroundTask) -> Result<(), Error> {
        let config = grounded.resolve(&self.solver.first.config.again(), Caller::Game)?;
        let goal = grounded.ground.conditions(goal)?;
        let start = Overlay::with(&self.task.0.initial, self.changes.clone());
        let space = grounded.space(&goal, &config)?.with_goal(goal).with_start(&start);
        self.search_in(self.costs.apply_to(space), config)?;
        self.grounded = grounded;
        Ok(())
    }

    fn search_in(&mut self, space: ForwardSpace, config: SearchConfig) -> Result<(), Error> {
        self.solver.first = Run::new(config, Arc::new(space), &mut ()).map_err(Halt::into_error)?;
        self.forget();
        Ok(())
    }

    fn forget(&mut self) {
        (self.popped, self.recording.written) = (LastPop(None), None);
        self.solver.later = Default::default();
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
        let limits = budget.limits(self.solver.iterations());
        self.solver.advance(&limits, Some(&mut self.popped), &mut |_| true)
    }

    fn outcome(&mut self, ending: Termination) -> Result<Outcome, Error> {
        self.record(&ending)?;
        Ok(match (self.solver.outcome(&ending), ending) {
            (planner::Outcome::Plan { cost, claim, .. }, Termination::Solved(goal)) => {
                let (task, calls) = (self.task.clone(), self.solver.best().plan(goal));
                Outcome::Solved(Plan { task, calls, cost, is_optimal: claim == Claim::Optimal })
            }
            (planner::Outcome::NoAnswer(halt), _) => Outcome::Stopped(Stop(halt.unless_failed()?)),
            _ => Outcome::Unsolvable,
        })
    }

    /// The node popped last, or `None` before the first step.
    pub fn current(&self) -> Option<Node<'_>> {
        self.popped.0.map(|id| Node { run: &self.solver.first, id })
    }

    /// The work done since the start, counted as every command counts it.
    pub fn counters(&self) -> Counters {
        self.solver.counters()
    }

    /// What no plan can cost less than, as far as the search has proved.
    pub fn lower_bound(&self) -> Option<f64> {
        self.solver.lower_bound()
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

    fn keeps_nodes(&self) -> bool {
        false
    }
}
