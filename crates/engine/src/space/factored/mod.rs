//! The task as moves of finite-domain variables, for potentials, pattern databases and regression.
//!
//! It over-approximates: every step of the task is a step of one of its cases, at no lower cost.
//! What it cannot express, such as a number or a derived fact, counts as able to hold or to fail.

mod cases;
mod dead_ends;
mod domains;
mod mutexes;
mod samples;

pub use domains::Domains;
pub use mutexes::Mutexes;
pub use samples::Sampler;

use self::cases::CaseBuilder;
use self::dead_ends::DeadPairs;
use crate::ground::{OperatorId, Starts};
use crate::limits::{self, Limit};
use crate::space::{FdVariable, ForwardSpace};

/// A value of a variable, numbered across all variables.
pub type Value = u32;
/// In place of a value: whichever the variable has.
pub const ANY: Value = Value::MAX;

/// The least and the most, in the units of [`Heuristic::work`](crate::heuristics::Heuristic::work).
const EFFORT: (usize, usize) = (500_000, 120_000_000);
const EFFORT_PER_STATE: f64 = 200.0;
/// A guess.
const VALUES_OF_A_NUMBER: f64 = 100.0;

/// What a case may do to one variable. `from == to` is a precondition and no change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub variable: u32,
    pub from: Value,
    pub to: Value,
}

/// An operator, or the part of one that applies at certain values.
#[derive(Clone)]
pub struct Case {
    pub operator: OperatorId,
    pub cost: f64,
    /// Sorted. Several moves of one variable are alternatives.
    pub moves: Vec<Move>,
}

impl Case {
    pub fn all(space: &ForwardSpace, domains: &Domains) -> Result<Vec<Self>, Limit> {
        let mut builder = CaseBuilder::new(space, domains);
        space.operators().iter().try_for_each(|&operator| builder.add(operator))?;
        Ok(builder.cases)
    }

    /// The alternatives for each variable that it reads or writes.
    pub fn by_variable(&self) -> impl Iterator<Item = &[Move]> + Clone {
        self.moves.chunk_by(|a, b| a.variable == b.variable)
    }

    /// The values that it cannot do without.
    pub fn required(&self) -> impl Iterator<Item = Value> {
        let is_required = |moves: &&[Move]| moves[0].from == moves[moves.len() - 1].from;
        self.by_variable().filter(is_required).map(|moves| moves[0].from).filter(|&it| it != ANY)
    }
}

pub struct FactoredTask {
    pub space: ForwardSpace,
    pub domains: Domains,
    pub cases: Vec<Case>,
    /// For each value, whether a goal state may hold it.
    pub in_goal: Vec<bool>,
    /// The variables that the goal speaks of.
    pub goal_variables: Vec<u32>,
    pub mutexes: Mutexes,
    /// A state that holds one is a dead end, of which the rest says nothing true.
    pub dead_pairs: DeadPairs,
}

impl FactoredTask {
    /// Narrowed by the h² mutexes, where the task has one start.
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        let mut task = Self::over(space, None)?;
        task.mutexes = task.find_mutexes()?;
        task.mutexes.narrow(&task.domains, &mut task.cases, &mut task.in_goal)?;
        Ok(task)
    }

    /// None are known where any state may be the start.
    pub fn find_mutexes(&self) -> Result<Mutexes, Limit> {
        let ground = self.space.ground();
        if ground.starts != Starts::Given {
            return Ok(Mutexes::default());
        }
        // The task's own start, since the space's may be any state that this leads to.
        Mutexes::find(&self.domains, &self.cases, &self.space.layout().pack(&ground.initial))
    }

    /// As written, over the chosen variables, or else over all.
    pub fn over(space: &ForwardSpace, chosen: Option<Vec<FdVariable>>) -> Result<Self, Limit> {
        let domains = Domains::new(space, chosen);
        let cases = Case::all(space, &domains)?;
        let in_goal = domains.allowed_by(space.goals());
        limits::spend(in_goal.len())?;
        let is_in_goal = |&variable: &u32| domains.values(variable).any(|it| !in_goal[it as usize]);
        let goal_variables = domains.ids().filter(is_in_goal).collect();
        let (space, mutexes) = (space.clone(), Mutexes::default());
        Ok(Self {
            space,
            domains,
            cases,
            in_goal,
            goal_variables,
            mutexes,
            dead_pairs: DeadPairs::default(),
        })
    }

    /// The work that is worth putting into a heuristic: about the square root of what a blind search
    /// could take, but at most about a second's.
    pub fn effort(&self) -> usize {
        let numbers = self.space.layout().kept.variables.numbers.iter().filter(|&&it| it);
        let sizes = self.domains.ids().map(|variable| self.domains.values(variable).len() as f64);
        let states: f64 = sizes.chain(numbers.map(|_| VALUES_OF_A_NUMBER)).product();
        // An agent builds its heuristic for every plan.
        let most = if self.space.ground().starts == Starts::Any { EFFORT.0 } else { EFFORT.1 };
        ((states.sqrt() * EFFORT_PER_STATE) as usize).clamp(EFFORT.0, most)
    }

    pub fn has_whole_costs(&self) -> bool {
        self.cases.iter().all(|case| case.cost.fract() == 0.0)
    }

    pub fn highest_cost(&self) -> f64 {
        self.cases.iter().map(|case| case.cost).fold(0.0, f64::max)
    }
}
