//! Evaluates expressions as written.
//!
//! Logic has three values: a comparison on something undefined is undefined, and so is its
//! negation. Only a condition that comes out true is satisfied.

use std::ops::ControlFlow;

use super::{
    ActionId, Aggregate, Args, Binary, Expr, ExprKind, GroundAction, NodeProperty, Number,
    ObjectId, Param, Sort, SymbolId, Task, UNDEFINED, Variable,
};
use crate::limits;
use crate::source::Diagnostic;

/// Anything that can say what a variable is worth.
pub trait Values {
    /// `None` reads as false for a truth, and otherwise as undefined.
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64>;

    /// How far rounding may have moved a number, or 0 if its value tells that.
    fn error(&self, _symbol: SymbolId, _args: &[ObjectId]) -> f64 {
        0.0
    }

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

    /// The error for a starting value or a constant that is not [close](super::Rounded::is_close).
    pub fn lost_to_rounding(expr: &Expr) -> Diagnostic {
        let help = "about 15 digits are kept, and numbers end at 1e308; write the result itself";
        expr.span.error("the value of this is lost to rounding").with_help(help)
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
        self.eval_as(expr, values, binding)
    }

    pub fn eval_as<N: Number>(
        &self,
        expr: &Expr,
        values: &impl Values,
        binding: &mut Binding,
    ) -> N {
        let mut eval = |part| self.eval_as::<N>(part, values, binding);
        match &expr.kind {
            ExprKind::Truth(truth) => N::exact(f64::from(*truth)),
            ExprKind::Number(number) => N::stored(*number, || 0.0, ()),
            ExprKind::Object(object) => N::exact(object.value()),
            ExprKind::Param(slot) => {
                N::exact(binding.get(*slot).map_or(UNDEFINED, ObjectId::value))
            }
            ExprKind::NodeProperty(meter) => N::exact(values.meter(*meter)),
            ExprKind::Read(symbol, args) => {
                let mut is_decided = true;
                let args = args.iter().map(eval).inspect(|arg| is_decided &= arg.is_decided());
                let args: Option<Args> =
                    args.map(|arg| ObjectId::from_value(arg.value())).collect();
                let value = args.map_or(N::exact(UNDEFINED), |args| {
                    let error = || values.error(*symbol, &args);
                    N::stored(self.read(values, *symbol, &args), error, (*symbol, &args[..]))
                });
                value.decided_if(is_decided)
            }
            ExprKind::Not(inner) => {
                let inner = eval(inner);
                N::exact(1.0 - inner.value()).decided_if(inner.is_decided())
            }
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let is_and = matches!(expr.kind, ExprKind::And(_));
                let mut total = Total::new(if is_and { Aggregate::All } else { Aggregate::Any });
                let _ = parts.iter().try_for_each(|part| total.add(eval(part)));
                total.value()
            }
            ExprKind::Compare(test, sides) => eval(&sides[0]).compare(*test, eval(&sides[1])),
            ExprKind::Unary(op, inner) => eval(inner).unary(*op),
            ExprKind::Probe(probe, at) => {
                N::exact(probe.at(at.each_ref().map(|it| eval(it).value())))
            }
            ExprKind::Numeral(member) => {
                let member = eval(member);
                N::stored(self.numeral(member.value()), || 0.0, ()).decided_if(member.is_decided())
            }
            ExprKind::Fold(op, parts) => (parts.iter().map(eval))
                .reduce(|left, right| left.binary(*op, right))
                .unwrap_or(N::exact(UNDEFINED)),
            ExprKind::If(parts) => {
                let condition = eval(&parts[0]);
                let branch = if condition.value() == 1.0 { 1 } else { 2 };
                eval(&parts[branch]).decided_if(condition.is_decided())
            }
            ExprKind::Over { aggregate, params, filter, body } => {
                let (mut total, mut is_decided) = (Total::<N>::new(*aggregate), true);
                let _ = self.for_each_binding(params, binding, &mut |binding| {
                    let passes = filter.as_ref().map(|it| self.eval_as::<N>(it, values, binding));
                    is_decided &= passes.is_none_or(N::is_decided);
                    if passes.is_some_and(|passes| passes.value() != 1.0) {
                        return ControlFlow::Continue(());
                    }
                    total.add(self.eval_as(body, values, binding))
                });
                total.value().decided_if(is_decided)
            }
        }
    }

    /// The number that a member is named after, or else undefined.
    pub fn numeral(&self, member: f64) -> f64 {
        let name = ObjectId::from_value(member).map(|it| self.objects[it].name.replace('_', ""));
        name.and_then(|it| it.parse().ok()).filter(|it: &f64| it.is_finite()).unwrap_or(UNDEFINED)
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
struct Total<N> {
    aggregate: Aggregate,
    so_far: Option<N>,
}

impl<N: Number> Total<N> {
    fn new(aggregate: Aggregate) -> Self {
        Self { aggregate, so_far: None }
    }

    fn add(&mut self, term: N) -> ControlFlow<()> {
        let is = |truth| term.value() == truth && term.is_decided();
        let (op, term) = match self.aggregate {
            Aggregate::All if is(0.0) => return self.settle(term),
            Aggregate::Any if is(1.0) => return self.settle(term),
            Aggregate::Count => (
                Binary::Add,
                N::exact(f64::from(term.value() == 1.0)).decided_if(term.is_decided()),
            ),
            Aggregate::Sum => (Binary::Add, term),
            Aggregate::All | Aggregate::Min => (Binary::Min, term),
            Aggregate::Any | Aggregate::Max => (Binary::Max, term),
        };
        self.so_far = Some(self.so_far.map_or(term, |so_far| {
            so_far.binary(op, term).decided_if(so_far.is_decided() && term.is_decided())
        }));
        ControlFlow::Continue(())
    }

    fn settle(&mut self, value: N) -> ControlFlow<()> {
        self.so_far = Some(value);
        ControlFlow::Break(())
    }

    fn value(&self) -> N {
        self.so_far.unwrap_or(N::exact(f64::from(self.aggregate == Aggregate::All)))
    }
}
