//! Tries changes to a task, within a budget of counted work.

use std::borrow::Cow;
use std::sync::Arc;

use super::candidates::Candidate;
use super::edit::{Edit, Setting};
use crate::ground::{Grounding, Relevant, Starts};
use crate::heuristics::BuiltIn;
use crate::limits::{self, Limit, Limits};
use crate::model::{Role, Sort, Task, World};
use crate::planner::FoundPlan;
use crate::planner::{Caller, GroundTask, HeuristicSpec, Run, SearchRequest, Termination};
use crate::search::Strategy;
use crate::space::ForwardSpace;

/// In the units of [`limits::spend`]. It comes to about a second.
const BUDGET: usize = 8_000_000;
/// So that a search that gets nowhere leaves enough for the other candidates.
const MOST_PER_TRIAL: usize = BUDGET / 12;
/// What it costs to prepare even the smallest task.
const LEAST_PER_TRIAL: usize = 2000;

type TrialSearch = fn() -> SearchRequest;

const ANY_PLAN: TrialSearch = || SearchRequest::plain(BuiltIn::Hff, Strategy::Greedy);
/// It counts the steps that a number is short by, where the other sees a plateau.
const COUNTING_PLAN: TrialSearch = || {
    let mut request = SearchRequest::plain(BuiltIn::HffSteps, Strategy::Greedy);
    request.settings.rules.preferred = true;
    request
};
const CHEAPEST_PLAN: TrialSearch = || SearchRequest::plain(BuiltIn::LmCut, Strategy::ASTAR);

/// What it costs to copy and ground a task, for each of its starting values and ground actions.
const WORK_PER_ITEM: usize = 8;

pub struct Trials<'a> {
    task: &'a Task,
    left: usize,
}

/// A plan of a changed task.
pub struct Trial {
    pub ground: Arc<Grounding>,
    pub plan: FoundPlan,
}

impl<'a> Trials<'a> {
    /// With one in so many `parts` of the budget. `None` for a task too large for any trial to
    /// finish, whose copies would only take time and memory.
    pub fn new(ground: &'a Grounding, parts: usize) -> Option<Self> {
        let size = ground.task.initial.iter().count() + ground.operators.len();
        let trials = Self { task: &ground.task, left: BUDGET / parts };
        (WORK_PER_ITEM * size <= MOST_PER_TRIAL && !trials.is_spent()).then_some(trials)
    }

    pub fn is_spent(&self) -> bool {
        self.left == 0 || limits::poll().is_err()
    }

    /// Whether ranking the candidates has had its share.
    pub fn is_half_spent(&self) -> bool {
        self.left < BUDGET / 2 || self.is_spent()
    }

    pub fn spend(&mut self, work: usize) {
        self.left = self.left.saturating_sub(work);
    }

    /// Once a likely repair is found, the others are worth less waiting for.
    pub fn wind_down(&mut self) {
        self.left = self.left.min(BUDGET / 4);
    }

    /// A plan, if the candidate gives one. It is then made as small as it can be.
    pub fn refine(&mut self, candidate: &mut Candidate) -> Option<Trial> {
        let is_bundle = candidate.is_bundle();
        let trial = match &mut candidate.edit {
            Edit::Start(settings) if let Some(failing) = candidate.bisect_from => {
                self.bisect(&mut settings[0], failing)
            }
            Edit::Start(settings) if is_bundle => self.thin_out(settings),
            edit => self.attempt(edit, ANY_PLAN),
        };
        trial.filter(|it| !self.asserts_goal(&it.ground.task))
    }

    /// The cost of an optimal plan, if one is quickly found. The budget does not forbid this.
    pub fn cheapest(&mut self, edit: &Edit) -> Option<f64> {
        self.left = MOST_PER_TRIAL;
        Some(self.attempt(edit, CHEAPEST_PLAN)?.plan.cost)
    }

    /// Moves a number that gives a plan towards one that does not, by whole values.
    fn bisect(&mut self, (variable, value): &mut Setting, mut failing: f64) -> Option<Trial> {
        let mut with = |value| self.with_settings(&[(variable.clone(), value)]);
        let mut trial = with(*value)?;
        loop {
            let middle = failing.midpoint(*value).round();
            if middle <= failing.min(*value) || middle >= failing.max(*value) {
                return Some(trial);
            }
            match with(middle) {
                Some(found) => (*value, trial) = (middle, found),
                None => failing = middle,
            }
        }
    }

    /// Leaves out each setting that a plan can do without.
    pub fn thin_out(&mut self, settings: &mut Vec<Setting>) -> Option<Trial> {
        let mut trial = self.with_settings(settings)?;
        for at in (0..settings.len()).rev() {
            let fewer = [&settings[..at], &settings[at + 1..]].concat();
            if !fewer.is_empty()
                && let Some(found) = self.with_settings(&fewer)
            {
                (*settings, trial) = (fewer, found);
            }
        }
        Some(trial)
    }

    /// Whether a changed task has a goal true outright, or nothing left to do.
    fn asserts_goal(&mut self, task: &Task) -> bool {
        let (old, new) = (start_of(self.task), start_of(task));
        let is_given = |goal| task.value(goal, &*new) == 1.0 && task.value(goal, &*old) != 1.0;
        task.is_goal(&new) || task.goal.conjuncts().into_iter().any(is_given)
    }

    pub fn with_settings(&mut self, settings: &[Setting]) -> Option<Trial> {
        self.attempt(&Edit::Start(settings.to_vec()), ANY_PLAN)
    }

    fn attempt(&mut self, edit: &Edit, search: TrialSearch) -> Option<Trial> {
        (!self.is_spent()).then_some(())?;
        self.search(edit.apply(self.task), search)?
    }

    /// `Some(None)` if the task is proved to have no plan, and `None` if that was too much work.
    pub fn any_plan(&mut self, task: Task) -> Option<Option<Trial>> {
        let has_numbers =
            task.symbols.iter().any(|it| it.sort == Sort::Number && it.role == Role::State);
        self.search(task.clone(), ANY_PLAN)
            .or_else(|| self.search(has_numbers.then_some(task)?, COUNTING_PLAN))
    }

    fn search(&mut self, task: Task, search: TrialSearch) -> Option<Option<Trial>> {
        // The search is dropped, so what it reserved must not outlast this scope.
        let _scope = Limits { megabytes: usize::MAX, ..Limits::default() }.enter();
        let stop_at = self.left.saturating_sub(MOST_PER_TRIAL);
        let mut run = match task.is_durative() {
            true => self.start_with(task, |ground| timed(ground, search()))?,
            false => self.start(task, &search())?,
        };
        // LM-cut explores the relaxed task once for each cut.
        let is_lmcut = matches!(run.config.spec, HeuristicSpec::BuiltIn(BuiltIn::LmCut));
        let per_state = estimate_work(&run) * if is_lmcut { 8 } else { 1 };
        while self.left > stop_at && limits::poll().is_ok() {
            let before = run.search.counters();
            let limits = Limits { iterations: Some(before.iterations + 1), ..Limits::default() };
            let ending = run.advance(&limits);
            self.spend(8 + (run.search.counters().states - before.states) as usize * per_state);
            match ending {
                Termination::Solved(goal) => {
                    let (ground, plan) = (run.task().ground, run.found(goal));
                    return Some(Some(Trial { ground, plan }));
                }
                Termination::Limit(Limit::Iterations(_)) => {}
                ending => return (ending.is_exhausted() && limits::poll().is_ok()).then_some(None),
            }
        }
        None
    }

    /// A search of a changed task, at iteration 0.
    pub fn start(&mut self, task: Task, search: &SearchRequest) -> Option<Run> {
        self.start_with(task, |ground| {
            let kept = Relevant::to(&ground, &ground.goals, &[]);
            search.start_in(Arc::new(ForwardSpace::new(ground, kept, false))).ok()
        })
    }

    fn start_with(
        &mut self,
        task: Task,
        start: impl FnOnce(Arc<Grounding>) -> Option<Run>,
    ) -> Option<Run> {
        (!self.is_spent()).then_some(())?;
        self.spend(task.initial.iter().count());
        let (run, work) = limits::at_most(self.left.min(MOST_PER_TRIAL), || {
            start(Arc::new(Grounding::new(Arc::new(task), Starts::Given).ok()?))
        });
        let run = run.flatten();
        let operators = run.as_ref().map_or(0, |run| run.space.ground().operators.len());
        self.spend(LEAST_PER_TRIAL + work + 16 * operators);
        run
    }
}

/// Whole actions find some plan soonest, where they are enough.
fn timed(ground: Arc<Grounding>, mut search: SearchRequest) -> Option<Run> {
    let task = GroundTask { ground };
    search.settings.sequential = search.settings.rules.strategy == Strategy::Greedy
        && !task.task().has_timed_literals()
        && Arc::ptr_eq(&task.with_overlap().ok()?.ground, &task.ground);
    task.start(task.resolve(&search, Caller::WhatIf).ok()?, &mut ()).ok()
}

/// What one estimate of a relaxation heuristic costs.
pub fn estimate_work(run: &Run) -> usize {
    4 + (run.space.operators().len() + run.space.ground().variables.facts.len()) / 8
}

/// [`Task::start`], which is copied only if it has derived facts.
pub fn start_of(task: &Task) -> Cow<'_, World> {
    if task.strata.is_empty() { Cow::Borrowed(&task.initial) } else { Cow::Owned(task.start()) }
}
