//! Finds the members of a large type that may pass a test on numbers, without trying each.
//!
//! The test is judged on whole runs of members by interval arithmetic, and a run that may pass is
//! halved. A grid lists its cells row by row, so a cell's neighbours take logarithmic time.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Interval;
use crate::model::{
    Binary, Binding, Expr, ExprKind, ObjectId, Rounded, Sort, SymbolId, Task, TypeId, Unary, Values,
};

/// A run this short is tried member by member.
const SHORTEST_RUN: usize = 2;
/// A type with no more members is not worth sifting.
pub const FEW_MEMBERS: usize = 128;

pub struct Sieve<'t> {
    task: &'t Task,
    is_static: Vec<bool>,
    /// The values of a table over a run of members, by the run's start and end.
    hulls: RefCell<FxHashMap<TableRun, Interval>>,
}

type TableRun = (SymbolId, TypeId, [u32; 2]);

/// A number of the test, with all that is already bound worked out.
enum Term {
    Known(Interval),
    Table(SymbolId),
    Unary(Unary, Box<Term>),
    Fold(Binary, Vec<Term>),
}

impl<'t> Sieve<'t> {
    pub fn new(task: &'t Task, is_static: &[bool]) -> Self {
        Self { task, is_static: is_static.to_vec(), hulls: RefCell::default() }
    }

    /// Runs of the members of `ty` that hold all for which `tests` may hold in `slot`, in order.
    pub fn runs<'e>(
        &self,
        tests: impl Iterator<Item = &'e Expr>,
        (slot, ty): (usize, TypeId),
        binding: &mut Binding,
    ) -> Vec<Range<usize>> {
        let tests = Vec::from_iter(tests.filter_map(|test| match &test.kind {
            ExprKind::Compare(test, sides) => {
                let [left, right] = sides.each_ref().map(|it| self.term(it, slot, binding));
                Some((left?, *test, right?))
            }
            _ => None,
        }));
        let all = 0..self.task.types[ty].members.len();
        let (mut pending, mut runs) = (vec![all], Vec::new());
        while let Some(run) = pending.pop() {
            let over = |term| self.interval(term, ty, &run);
            if tests.is_empty() || run.len() <= SHORTEST_RUN {
                runs.push(run);
            } else if tests
                .iter()
                .all(|(left, test, right)| over(left).can_pass(*test, over(right)))
            {
                let middle = run.start.midpoint(run.end);
                pending.extend([middle..run.end, run.start..middle]);
            }
        }
        runs
    }

    fn term(&self, expr: &Expr, slot: usize, binding: &mut Binding) -> Option<Term> {
        let is_slot = |it: &Expr| matches!(it.kind, ExprKind::Param(own) if own == slot);
        Some(match &expr.kind {
            ExprKind::Read(symbol, args) if self.is_static[*symbol] => {
                (self.task.symbols[*symbol].sort == Sort::Number).then_some(())?;
                match &args[..] {
                    [only] if is_slot(only) => Term::Table(*symbol),
                    _ if args.iter().all(|it| it.symbols().is_empty() && !is_slot(it)) => {
                        let args = self.task.eval_args(args, &self.task.initial, binding)?;
                        Term::Known(self.entry(*symbol, &args))
                    }
                    _ => return None,
                }
            }
            ExprKind::Number(value) => Term::Known(Interval::around(Rounded::constant(*value))),
            ExprKind::Unary(op, inner) => {
                Term::Unary(*op, Box::new(self.term(inner, slot, binding)?))
            }
            ExprKind::Fold(op, parts) => Term::Fold(
                *op,
                parts.iter().map(|it| self.term(it, slot, binding)).collect::<Option<_>>()?,
            ),
            _ => return None,
        })
    }

    fn entry(&self, symbol: SymbolId, args: &[ObjectId]) -> Interval {
        let value = self.task.initial.read(symbol, args).filter(|it| !it.is_nan());
        value.map_or(Interval::EMPTY, |it| Interval::around(Rounded::constant(it)))
    }

    fn interval(&self, term: &Term, ty: TypeId, run: &Range<usize>) -> Interval {
        match term {
            Term::Known(interval) => *interval,
            Term::Table(symbol) => {
                let members = &self.task.types[ty].members[run.clone()];
                let values = members.iter().map(|&it| self.entry(*symbol, &[it]));
                let key = (*symbol, ty, [run.start as u32, run.end as u32]);
                let hull = || values.fold(Interval::EMPTY, Interval::hull);
                *self.hulls.borrow_mut().entry(key).or_insert_with(hull)
            }
            Term::Unary(op, inner) => self.interval(inner, ty, run).unary(*op),
            Term::Fold(op, parts) => {
                let parts = parts.iter().map(|it| self.interval(it, ty, run));
                parts.reduce(|left, right| left.binary(*op, right)).unwrap_or(Interval::EMPTY)
            }
        }
    }
}
