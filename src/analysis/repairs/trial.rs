//! Tries changes to a task, within a budget of counted work.

use std::sync::Arc;

use super::candidates::Candidate;
use super::edit::{Edit, Setting};
use crate::ground::{Grounding, Relevant, Starts};
use crate::heuristics::BuiltIn;
use crate::limits::{self, Limit, Limits};
use crate::model::{Task, World};
use crate::planner::{Run, SearchConfig, SearchOptions, Termination};
use crate::space::ForwardSpace;

/// In the units of [`limits::spend`]. It comes to about a second.
const BUDGET: usize = 8_000_000;
/// So that a search that gets nowhere leaves enough for the other candidates.
const MOST_PER_TRIAL: usize = BUDGET / 12;
/// What it costs to prepare even the smallest task.
const LEAST_PER_TRIAL: usize = 2000;

const ANY_PLAN: &str = "hff:greedy";
const CHEAPEST_PLAN: &str = "lmcut";

pub struct Trials<'a> {
    task: &'a Task,
    start: World,
    left: usize,
}

impl<'a> Trials<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self { task, start: task.start(), left: BUDGET }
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

    /// The cost of a plan, if the candidate gives one. It is then made as small as it can be.
    pub fn refine(&mut self, candidate: &mut Candidate) -> Option<f64> {
        let is_bundle = candidate.is_bundle();
        let cost = match &mut candidate.edit {
            Edit::Start(settings) if let Some(failing) = candidate.bisect_from => {
                self.bisect(&mut settings[0], failing)
            }
            Edit::Start(settings) if is_bundle => self.thin_out(settings),
            edit if self.asserts_goal(edit) => None,
            edit => self.attempt(edit, ANY_PLAN),
        };
        cost.filter(|_| !self.asserts_goal(&candidate.edit))
    }

    /// The cost of an optimal plan, if one is quickly found. The budget does not forbid this.
    pub fn cheapest(&mut self, edit: &Edit) -> Option<f64> {
        self.left = MOST_PER_TRIAL;
        self.attempt(edit, CHEAPEST_PLAN)
    }

    /// Moves a number that gives a plan towards one that does not, by whole values.
    fn bisect(&mut self, (variable, value): &mut Setting, mut failing: f64) -> Option<f64> {
        let mut cost_at =
            |value| self.attempt(&Edit::Start(vec![(variable.clone(), value)]), ANY_PLAN);
        let mut cost = cost_at(*value)?;
        loop {
            let middle = failing.midpoint(*value).round();
            if middle <= failing.min(*value) || middle >= failing.max(*value) {
                return Some(cost);
            }
            match cost_at(middle) {
                Some(found) => (*value, cost) = (middle, found),
                None => failing = middle,
            }
        }
    }

    /// Leaves out each setting that a plan can do without.
    fn thin_out(&mut self, settings: &mut Vec<Setting>) -> Option<f64> {
        let mut cost = self.attempt(&Edit::Start(settings.clone()), ANY_PLAN)?;
        for at in (0..settings.len()).rev() {
            let fewer = [&settings[..at], &settings[at + 1..]].concat();
            if let Some(found) = self.attempt(&Edit::Start(fewer.clone()), ANY_PLAN) {
                (*settings, cost) = (fewer, found);
            }
        }
        Some(cost)
    }

    /// Whether it makes a goal true outright, or leaves nothing to do.
    fn asserts_goal(&mut self, edit: &Edit) -> bool {
        let task = edit.apply(self.task);
        let start = task.start();
        self.spend(start.iter().count());
        let is_given =
            |goal| task.value(goal, &start) == 1.0 && task.value(goal, &self.start) != 1.0;
        task.is_goal(&start) || task.goal.conjuncts().into_iter().any(is_given)
    }

    fn attempt(&mut self, edit: &Edit, search: &str) -> Option<f64> {
        let stop_at = self.left.saturating_sub(MOST_PER_TRIAL);
        let mut run = self.start(edit.apply(self.task), search)?;
        // LM-cut explores the relaxed task once for each cut.
        let per_state = estimate_work(&run) * if search == ANY_PLAN { 1 } else { 8 };
        while self.left > stop_at {
            let before = run.search.counters();
            let limits = Limits { iterations: Some(before.iterations + 1), ..Limits::default() };
            let ending = run.advance(&limits, &mut ());
            self.spend(8 + (run.search.counters().states - before.states) as usize * per_state);
            match ending {
                Termination::Solved(goal) => return Some(run.search.nodes().g(goal)),
                Termination::Limit(Limit::Iterations(_)) => {}
                _ => break,
            }
        }
        None
    }

    /// A search of a changed task, at iteration 0. The heuristic is a built-in one, whatever the
    /// scenario declares.
    pub fn start(&mut self, task: Task, search: &str) -> Option<Run> {
        let config = SearchConfig::parse(search, SearchOptions::default()).ok()?;
        let (run, work) = limits::at_most(self.left.min(MOST_PER_TRIAL), || {
            let ground = Arc::new(Grounding::new(Arc::new(task), Starts::Given).ok()?);
            let kept = Relevant::to(&ground, &ground.goals, &[]);
            let space = ForwardSpace::new(ground, kept, false);
            let heuristic = (BuiltIn::named(&config.heuristic)?.build)(&space).ok()?;
            Some(Run::new(&config, Arc::new(space), heuristic, &mut ()))
        });
        let run = run.flatten();
        let operators = run.as_ref().map_or(0, |run| run.space.ground().operators.len());
        self.spend(LEAST_PER_TRIAL + work + 16 * operators);
        run
    }
}

/// What one estimate of a relaxation heuristic costs.
pub fn estimate_work(run: &Run) -> usize {
    4 + (run.space.operators().len() + run.space.ground().variables.facts.len()) / 8
}
