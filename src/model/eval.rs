//! Evaluates expressions as written.
//!
//! Logic has three values: a comparison on something undefined is undefined, and so is its
//! negation. Only a condition that comes out true is satisfied.

use std::ops::ControlFlow;

use super::{
    ActionId, Aggregate, Args, Binary, Expr, ExprKind, GroundAction, NodeProperty, ObjectId, Param,
    Sort, SymbolId, Task, UNDEFINED, Variable,
};
use crate::limits;

/// Anything that can say what a variable is worth.
pub trait Values {
    /// `None` reads as false for a truth, and otherwise as undefined.
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64>;

    fn meter(&self, _meter: NodeProperty) -> f64 {
        UNDEFINED
    }
}

/// The objects that parameters stand for, by slot.
#[derive(Clone, Debug, Default)]
pub struct Binding(smallvec::SmallVec<[Option<ObjectId>; 8]>);

impl Binding {
    pub fn of(args: &[ObjectId]) -> Self {
        Self(args.iter().copied().map(Some).collect())
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Option<ObjectId> {
        self.0.get(slot).copied().flatten()
    }

    /// Binds or frees a slot, and returns what it held.
    #[inline]
    pub fn set(&mut self, slot: usize, object: Option<ObjectId>) -> Option<ObjectId> {
        if self.0.len() <= slot {
            self.0.resize(slot + 1, None);
        }
        std::mem::replace(&mut self.0[slot], object)
    }
}

impl Task {
    /// The value of an expression that has no free parameters.
    pub fn value(&self, expr: &Expr, values: &impl Values) -> f64 {
        self.eval(expr, values, &mut Binding::default())
    }

    /// `None` while one of the action's parameters has no object.
    pub fn bound_call(&self, action: ActionId, binding: &Binding) -> Option<GroundAction> {
        let args = self.actions[action].params.iter().map(|param| binding.get(param.slot));
        Some(GroundAction { action, args: args.collect::<Option<_>>()? })
    }

    pub fn holds(&self, expr: &Expr, values: &impl Values, binding: &mut Binding) -> bool {
        self.eval(expr, values, binding) == 1.0
    }

    pub fn eval(&self, expr: &Expr, values: &impl Values, binding: &mut Binding) -> f64 {
        match &expr.kind {
            ExprKind::Truth(truth) => f64::from(*truth),
            ExprKind::Number(number) => *number,
            ExprKind::Object(object) => object.value(),
            ExprKind::Param(slot) => binding.get(*slot).map_or(UNDEFINED, ObjectId::value),
            ExprKind::NodeProperty(meter) => values.meter(*meter),
            ExprKind::Read(symbol, args) => match self.eval_args(args, values, binding) {
                Some(args) => self.read(values, *symbol, &args),
                None => UNDEFINED,
            },
            ExprKind::Not(inner) => 1.0 - self.eval(inner, values, binding),
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let is_and = matches!(expr.kind, ExprKind::And(_));
                let mut total = Total::new(if is_and { Aggregate::All } else { Aggregate::Any });
                let _ = parts.iter().try_for_each(|p| total.add(self.eval(p, values, binding)));
                total.value()
            }
            ExprKind::Compare(comparison, sides) => {
                let [left, right] = sides.each_ref().map(|side| self.eval(side, values, binding));
                comparison.test(left, right).map_or(UNDEFINED, f64::from)
            }
            ExprKind::Unary(op, inner) => op.apply(self.eval(inner, values, binding)),
            ExprKind::Fold(op, parts) => {
                let operands = parts.iter().map(|part| self.eval(part, values, binding));
                operands.reduce(|left, right| op.apply(left, right)).unwrap_or(UNDEFINED)
            }
            ExprKind::If(parts) => {
                let branch = if self.holds(&parts[0], values, binding) { 1 } else { 2 };
                self.eval(&parts[branch], values, binding)
            }
            ExprKind::Over { aggregate, params, filter, body } => {
                let mut total = Total::new(*aggregate);
                let _ = self.for_each_binding(params, binding, &mut |binding| {
                    if filter.as_ref().is_some_and(|filter| !self.holds(filter, values, binding)) {
                        return ControlFlow::Continue(());
                    }
                    total.add(self.eval(body, values, binding))
                });
                total.value()
            }
        }
    }

    /// A variable's value, with the default for one that was never set.
    pub fn read(&self, values: &impl Values, symbol: SymbolId, args: &[ObjectId]) -> f64 {
        let unset = if self.symbols[symbol].sort == Sort::Truth { 0.0 } else { UNDEFINED };
        values.read(symbol, args).unwrap_or(unset)
    }

    pub fn value_of(&self, values: &impl Values, variable: &Variable) -> f64 {
        self.read(values, variable.symbol, &variable.args)
    }

    /// `None` if an argument is undefined.
    pub fn eval_args(
        &self,
        args: &[Expr],
        values: &impl Values,
        binding: &mut Binding,
    ) -> Option<Args> {
        args.iter().map(|arg| ObjectId::from_value(self.eval(arg, values, binding))).collect()
    }

    /// Visits every combination of objects for `params`, as a list and as a binding, until one fails.
    pub fn try_each_binding<E>(
        &self,
        params: &[Param],
        mut visit: impl FnMut(Args, &mut Binding) -> Result<(), E>,
    ) -> Result<(), E> {
        let flow = self.for_each_binding(params, &mut Binding::default(), &mut |binding| {
            let args = params.iter().filter_map(|param| binding.get(param.slot)).collect();
            visit(args, binding).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(()), Err)
    }

    /// Visits every combination of objects for `params`, in order, and restores the binding.
    pub fn for_each_binding<B>(
        &self,
        params: &[Param],
        binding: &mut Binding,
        visit: &mut dyn FnMut(&mut Binding) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some((first, rest)) = params.split_first() else { return visit(binding) };
        if limits::spend(self.types[first.ty].members.len()).is_err() {
            return ControlFlow::Continue(());
        }
        let shadowed = binding.get(first.slot);
        let flow = self.types[first.ty].members.iter().try_for_each(|&object| {
            binding.set(first.slot, Some(object));
            self.for_each_binding(rest, binding, visit)
        });
        binding.set(first.slot, shadowed);
        flow
    }
}

/// A running aggregate, which says when further terms cannot change it.
struct Total {
    aggregate: Aggregate,
    so_far: Option<f64>,
}

impl Total {
    fn new(aggregate: Aggregate) -> Self {
        Self { aggregate, so_far: None }
    }

    fn add(&mut self, term: f64) -> ControlFlow<()> {
        let (op, term) = match self.aggregate {
            Aggregate::All if term == 0.0 => return self.settle(term),
            Aggregate::Any if term == 1.0 => return self.settle(term),
            Aggregate::Count => (Binary::Add, f64::from(term == 1.0)),
            Aggregate::Sum => (Binary::Add, term),
            Aggregate::All | Aggregate::Min => (Binary::Min, term),
            Aggregate::Any | Aggregate::Max => (Binary::Max, term),
        };
        self.so_far = Some(self.so_far.map_or(term, |so_far| op.apply(so_far, term)));
        ControlFlow::Continue(())
    }

    fn settle(&mut self, value: f64) -> ControlFlow<()> {
        self.so_far = Some(value);
        ControlFlow::Break(())
    }

    fn value(&self) -> f64 {
        self.so_far.unwrap_or(f64::from(self.aggregate == Aggregate::All))
    }
}
