//! The linear program: a column for each price, and a row for each case.
//!
//! It is kept small: a large task has only some of its variables priced.

use std::time::Duration;

use indexmap::IndexSet;
use microlp::{ComparisonOp, OptimizationDirection, Problem, Solution};
use ordered_float::OrderedFloat;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::numbers::{self, Numbers};
use super::prices::Prices;
use crate::ground::{Interval, NumberId};
use crate::limits::{self, Limit};
use crate::sort::StableSort;
use crate::space::factored::{ANY, FactoredTask, Move, Value};

/// Rows and columns together.
const MAX_SIZE: usize = 6_000;
/// No price is above so many of the most expensive action. A dead end's would be infinite.
const MAX_PRICE: f64 = 1e4;
/// What a unit of any price takes off the objective, so that prices which do no good are 0.
const THRIFT: f64 = 1e-6;
/// How long the solver runs before the limits are first checked.
const FIRST_SLICE: Duration = Duration::from_millis(250);

/// A weighted sum of columns, and the most that it may be.
type Row = (Vec<(usize, OrderedFloat<f64>)>, OrderedFloat<f64>);

pub struct Program<'a> {
    task: &'a FactoredTask,
    numbers: &'a Numbers,
    pub max_price: f64,
    /// Whether some variables were left without prices, to keep it small.
    pub is_partial: bool,
    /// Each column is at least 0. This is its upper bound and its penalty.
    columns: Vec<(f64, f64)>,
    /// A price that may have either sign is the difference of two columns.
    values: Vec<Signed>,
    shortfalls: Vec<usize>,
    rows: IndexSet<Row, FxBuildHasher>,
    equations: Vec<Vec<(usize, f64)>>,
}

type Signed = smallvec::SmallVec<[(usize, f64); 2]>;

impl<'a> Program<'a> {
    /// `None` if even the numbers alone make it too large.
    pub fn new(task: &'a FactoredTask, numbers: &'a Numbers) -> Result<Option<Self>, Limit> {
        let mut variables: Vec<_> = task.domains.ids().collect();
        variables.stable_sort_by_key(|it| task.goal_variables.binary_search(it).is_err());
        loop {
            let program = Self::over(task, numbers, &variables)?;
            if program.is_some() || variables.is_empty() {
                return Ok(program);
            }
            variables.truncate(variables.len() * 2 / 3);
        }
    }

    pub fn size(&self) -> usize {
        self.rows.len() + self.columns.len()
    }

    fn over(
        task: &'a FactoredTask,
        numbers: &'a Numbers,
        variables: &[u32],
    ) -> Result<Option<Self>, Limit> {
        let max_price = MAX_PRICE * Some(task.highest_cost()).filter(|&it| it > 0.0).unwrap_or(1.0);
        let values = vec![Signed::new(); task.domains.value_count()];
        let (columns, shortfalls, rows, equations) = Default::default();
        let is_partial = variables.len() < task.domains.ids().len();
        let mut program = Self {
            task,
            numbers,
            max_price,
            is_partial,
            columns,
            values,
            shortfalls,
            rows,
            equations,
        };
        for value in variables.iter().flat_map(|&variable| task.domains.values(variable)) {
            // What a goal state may hold must not add to h.
            let signs = if task.in_goal[value as usize] { &[-1.0][..] } else { &[1.0, -1.0] };
            let columns = signs.iter().map(|&sign| (program.column(max_price, THRIFT), sign));
            program.values[value as usize] = columns.collect();
        }
        let weights = program.add_numbers();
        let mut worst_cases = FxHashMap::<&[Move], Signed>::default();
        let mut highest = vec![None; task.domains.ids().len()];
        for (case, changes) in task.cases.iter().zip(&numbers.changes) {
            limits::spend(1 + case.moves.len())?;
            let mut gain = Vec::new();
            for moves in case.by_variable() {
                let first = task.domains.values(moves[0].variable).start;
                match moves {
                    _ if program.values[first as usize].is_empty() => {}
                    _ if moves.iter().all(|step| step.from == step.to) => {}
                    [only] => gain.extend(program.gain(only, &mut highest)),
                    _ => gain.extend_from_slice(worst_cases.entry(moves).or_insert_with(|| {
                        let gains = moves.iter().map(|it| program.gain(it, &mut highest)).collect();
                        program.at_least(gains)
                    })),
                }
            }
            for &(number, Interval { low, high }) in changes {
                let Some(&[rising, falling]) = weights.get(&number) else { continue };
                for (column, most) in [(rising, high), (falling, -low)] {
                    match most.is_finite() {
                        true => gain.push((column, most)),
                        false => program.columns[column].0 = 0.0,
                    }
                }
            }
            program.row(gain, case.cost);
            if program.size() > MAX_SIZE {
                return Ok(None);
            }
        }
        Ok(Some(program).filter(|program| program.size() <= MAX_SIZE))
    }

    /// Gives each number two columns: what a rise in it is worth, and what a fall is.
    fn add_numbers(&mut self) -> FxHashMap<NumberId, [usize; 2]> {
        let mut steps = FxHashMap::<NumberId, f64>::default();
        for &(number, change) in self.numbers.changes.iter().flatten() {
            for end in [change.low, change.high].into_iter().filter(|end| end.is_normal()) {
                steps.entry(number).and_modify(|it| *it = it.min(end.abs())).or_insert(end.abs());
            }
        }
        let (mut weights, mut equation_of) = (FxHashMap::default(), FxHashMap::default());
        for shortfall in &self.numbers.shortfalls {
            let step =
                |&(it, weight): &(NumberId, f64)| weight.abs() * steps.get(&it).unwrap_or(&1.0);
            let step = shortfall.terms.iter().map(step).fold(f64::INFINITY, f64::min);
            let price = self.column(self.max_price / step, THRIFT * step);
            self.shortfalls.push(price);
            for &(number, weight) in &shortfall.terms {
                let equation = *equation_of.entry(number).or_insert_with(|| {
                    let [rising, falling] = [(); 2].map(|()| self.column(f64::INFINITY, 0.0));
                    weights.insert(number, [rising, falling]);
                    self.equations.push(vec![(rising, 1.0), (falling, -1.0)]);
                    self.equations.len() - 1
                });
                self.equations[equation].push((price, weight));
            }
        }
        weights
    }

    fn column(&mut self, most: f64, penalty: f64) -> usize {
        self.columns.push((most, penalty));
        self.columns.len() - 1
    }

    fn row(&mut self, mut terms: Vec<(usize, f64)>, most: f64) {
        terms.retain(|term| term.1 != 0.0);
        if terms.iter().any(|term| term.1 > 0.0) {
            let terms = terms.into_iter().map(|(column, weight)| (column, weight.into()));
            self.rows.insert((terms.collect(), most.into()));
        }
    }

    /// How far a move lowers h. `highest` holds each variable's highest price, once it has a column.
    fn gain(&mut self, step: &Move, highest: &mut [Option<Signed>]) -> Vec<(usize, f64)> {
        let before = match step.from {
            from if from == step.to => return Vec::new(),
            ANY => highest[step.variable as usize]
                .get_or_insert_with(|| {
                    let values = self.task.domains.values(step.variable);
                    self.at_least(values.map(|it| self.values[it as usize].to_vec()).collect())
                })
                .clone(),
            from => self.values[from as usize].clone(),
        };
        before.into_iter().chain(negated(&self.values[step.to as usize])).collect()
    }

    /// A new quantity that is no less than any of these.
    fn at_least(&mut self, sums: Vec<Vec<(usize, f64)>>) -> Signed {
        let most: Signed = [1.0, -1.0].map(|sign| (self.column(f64::INFINITY, 0.0), sign)).into();
        for sum in sums {
            self.row(sum.into_iter().chain(negated(&most)).collect(), 0.0);
        }
        most
    }

    /// The prices that give the highest weighted sum of h over some states, if they pass our check.
    pub fn solve(&self, states: &[(&[u64], f64)]) -> Option<Prices> {
        let FactoredTask { space, domains, .. } = self.task;
        let mut objective: Vec<_> = self.columns.iter().map(|(_, penalty)| -penalty).collect();
        for &(state, weight) in states {
            let held = |variable| &self.values[domains.value(variable, state) as usize];
            for &(column, sign) in domains.ids().flat_map(held) {
                objective[column] += weight * sign;
            }
            for (shortfall, &column) in self.numbers.shortfalls.iter().zip(&self.shortfalls) {
                objective[column] +=
                    weight * numbers::value(shortfall, &space.layout().view(state));
            }
        }
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let column = |(&(most, _), weight)| problem.add_var(weight, (0.0, most));
        let columns: Vec<_> = self.columns.iter().zip(objective).map(column).collect();
        for (terms, most) in &self.rows {
            let terms: Vec<_> = terms.iter().map(|&(at, weight)| (columns[at], weight.0)).collect();
            problem.add_constraint(terms, ComparisonOp::Le, most.0);
        }
        for terms in &self.equations {
            let terms: Vec<_> = terms.iter().map(|&(at, weight)| (columns[at], weight)).collect();
            problem.add_constraint(terms, ComparisonOp::Eq, 0.0);
        }
        let solution = solve_within_limits(problem)?;
        let solved = |column: usize| solution.var_value(columns[column]);
        let price = |value: Value| {
            self.values[value as usize].iter().map(|&(column, sign)| sign * solved(column)).sum()
        };
        let values: Vec<_> = (0..self.values.len() as Value).map(price).collect();
        let shortfalls: Vec<_> = self.shortfalls.iter().map(|&column| solved(column)).collect();
        Prices::certified(self.task, self.numbers, &values, &shortfalls)
    }
}

/// A resumed solve may end at another optimum, which would let the clock choose the formula. So
/// one that is interrupted starts again, with more time.
fn solve_within_limits(mut problem: Problem) -> Option<Solution> {
    let mut slice = FIRST_SLICE;
    loop {
        problem.set_time_limit(slice);
        if let Ok(solution) = problem.solve().ok()?.into_solution() {
            return Some(solution);
        }
        limits::poll().ok()?;
        slice *= 2;
    }
}

fn negated(sum: &Signed) -> impl Iterator<Item = (usize, f64)> {
    sum.iter().map(|&(column, sign)| (column, -sign))
}
