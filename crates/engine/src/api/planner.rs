//! Searching, a step at a time or to the end.

mod recording;

use std::fmt;
use std::sync::{Arc, Mutex};

use super::own_heuristic::{Estimate, OwnHeuristic};
use super::{Action, Budget, Cost, Node, Outcome, Plan, State, Stop, Task, Value, Variable};
use crate::goap;
use crate::ground::{OperatorId, Starts};
use crate::limits::{Halt, Limit};
use crate::model::{Expr, Overlay, World};
use crate::planner::{Anytime, GroundTask, Run, SearchConfig, SearchOptions, Termination};
use crate::search::{Counters, NodeId, Observer, Pop};
use crate::source::{Error, Source};
use crate::space::{CostOverrides, ForwardSpace};

/// One task, compiled, with a search of it that can be stepped, finished and started again.
pub struct Planner {
    task: Task,
    grounded: GroundTask,
    own_heuristic: Option<Estimate>,
    /// The values that the game has put into the task's start.
    changes: World,
    goal: Expr,
    costs: CostOverrides,
    run: Run,
    anytime: Option<Anytime>,
    popped: LastPop,
    recording: recording::Recording,
}

impl Planner {
    /// A* with the heuristic that the task names, or else `lmcut`, which is quick to build for
    /// any start and goal. `goapscope solve` uses `auto` there, which may take a second to choose.
    pub fn new(task: &Task) -> Result<Self, Error> {
        Self::given(task, None, None)
    }

    /// Takes whatever `-H` takes: `lmcut`, `hff:greedy`, `domain:weight=2` or an expression.
    pub fn with_heuristic(task: &Task, heuristic: &str) -> Result<Self, Error> {
        Self::given(task, Some(heuristic), None)
    }

    /// Looks for some plan as soon as possible, whatever it costs, as `--quick` does.
    pub fn quick(task: &Task) -> Result<Self, Error> {
        Self::with_heuristic(task, &SearchConfig::quick(SearchOptions::default()).label)
    }

    /// Finds a quick plan and then cheaper ones, as `--anytime` does. Once there is a plan, every
    /// call returns the best so far when its budget ends, and the next call goes on from there,
    /// until the plan [is optimal](Plan::is_optimal).
    pub fn anytime(task: &Task) -> Result<Self, Error> {
        Ok(Self { anytime: Some(Anytime::default()), ..Self::quick(task)? })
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
        let label = label.unwrap_or(grounded.prompt_default_heuristic());
        let config = SearchConfig::parse(label, SearchOptions::default())?;
        let run = match &own {
            None => grounded.start(&config, &mut ()).map_err(Halt::into_error)?,
            Some(estimate) => own_run(&config, grounded.space(&config, Vec::new())?, estimate),
        };
        let (goal, (changes, costs, recording)) = (task.0.goal.clone(), Default::default());
        let (task, popped) = (task.clone(), LastPop(None));
        Ok(Self {
            task,
            grounded,
            own_heuristic: own,
            changes,
            goal,
            costs,
            run,
            anytime: None,
            popped,
            recording,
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
        let changes = start.changes;
        self.compile_for_any_start()?;
        self.forget();
        let start = Overlay::with(&self.task.0.initial, changes);
        let restarted = self.grounded.restart(&mut self.run, &start);
        self.changes = start.changes;
        restarted.map_err(Halt::into_error)
    }

    /// Forgets the search so far, and plans for another goal: one that the task names, or any
    /// condition, such as `at == camp and ammo >= 3`. The start and the costs stay as they are.
    pub fn set_goal(&mut self, goal: &str) -> Result<(), Error> {
        let goal = goap::goal(&self.task.0, &Source::new("goal", goal))?;
        self.search_in(self.space(&self.grounded, &goal)?, self.grounded.clone())?;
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
        self.search_in(
            costs.apply_to(ForwardSpace::clone(&self.run.space)),
            self.grounded.clone(),
        )?;
        self.costs = costs;
        Ok(())
    }

    fn compile_for_any_start(&mut self) -> Result<(), Error> {
        if self.grounded.ground.starts == Starts::Any {
            return Ok(());
        }
        let grounded = GroundTask::for_any_start(self.task.0.clone()).map_err(Halt::into_error)?;
        self.search_in(self.space(&grounded, &self.goal)?, grounded)
    }

    /// Towards a goal, from the start and at the costs that are in force.
    fn space(&self, grounded: &GroundTask, goal: &Expr) -> Result<ForwardSpace, Error> {
        let (config, goal) = (&self.run.config, grounded.ground.conditions(goal)?);
        let reads = match self.own_heuristic {
            Some(_) => Vec::new(),
            None => grounded.spec(&config.heuristic)?.reads(),
        };
        let start = Overlay::with(&self.task.0.initial, self.changes.clone());
        let space = grounded.space_towards(&goal, config, reads)?.with_goal(goal);
        Ok(self.costs.apply_to(space.with_start(&start)))
    }

    /// On an error, nothing is changed.
    fn search_in(&mut self, space: ForwardSpace, grounded: GroundTask) -> Result<(), Error> {
        let config = &self.run.config;
        self.run = match &self.own_heuristic {
            Some(estimate) => own_run(config, space, estimate),
            None => {
                let spec = grounded.spec(&config.heuristic)?;
                GroundTask::start_in(Arc::new(space), config, spec, &mut ())
                    .map_err(Halt::into_error)?
            }
        };
        self.grounded = grounded;
        self.forget();
        Ok(())
    }

    fn forget(&mut self) {
        (self.popped, self.recording.written) = (LastPop(None), None);
        self.anytime.iter_mut().for_each(|anytime| *anytime = Anytime::default());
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
        let Self { run, anytime, popped, .. } = self;
        match anytime {
            None => run.advance(&budget.limits(run.search.finished_iterations()), popped),
            Some(it) => it.advance(run, &budget.limits(it.iterations(run)), popped, &mut |_| true),
        }
    }

    fn outcome(&mut self, ending: Termination) -> Result<Outcome, Error> {
        self.record(&ending)?;
        let anytime = self.anytime.as_ref();
        let run = anytime.map_or(&self.run, |anytime| anytime.best(&self.run));
        Ok(match ending {
            Termination::Solved(goal) => Outcome::Solved(Plan {
                task: self.task.clone(),
                calls: run.plan(goal),
                cost: run.search.nodes().g(goal),
                is_optimal: anytime
                    .map_or_else(|| run.suboptimality_reason().is_none(), Anytime::is_proved),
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
        self.anytime.as_ref().map_or(self.run.search.counters(), |it| it.counters(&self.run))
    }

    /// What no plan can cost less than, as far as the search has proved.
    pub fn lower_bound(&self) -> Option<f64> {
        self.anytime.as_ref().map_or_else(|| self.run.lower_bound(), |it| it.lower_bound)
    }
}

fn own_run(config: &SearchConfig, space: ForwardSpace, estimate: &Estimate) -> Run {
    let space = Arc::new(space);
    let heuristic = Box::new(OwnHeuristic { space: space.clone(), estimate: estimate.clone() });
    Run::new(config, space, heuristic, &mut ())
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
