//! A second reading of the task, in exact fractions. It shares the syntax tree with the product,
//! and neither its arithmetic nor its interpreter.

use std::collections::BTreeMap;

use num_rational::Ratio;

use crate::model::{
    Aggregate, Binary, Change, Comparison, Effect, Expr, ExprKind, GroundAction, ObjectId, Param,
    Role, Sort, Task, Unary, Values, Variable,
};

pub type Fraction = Ratio<i128>;
/// Undefined numbers and false truths are left out.
pub type ExactState = BTreeMap<Variable, Fraction>;
/// The objects in the parameters' slots.
type OracleSlots = BTreeMap<usize, ObjectId>;
type Write = (Variable, Change, Option<Fraction>);

const FALSE: Fraction = Ratio::new_raw(0, 1);
const TRUE: Fraction = Ratio::new_raw(1, 1);

/// A number as its author typed it, which must be a decimal.
pub fn typed(value: f64) -> Fraction {
    if value.fract() == 0.0 {
        return whole(value as i64);
    }
    let text = value.to_string();
    let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
    assert!(decimals.len() < 12, "write {text} as a division, in a condition or an effect");
    Ratio::new([whole, decimals].concat().parse().unwrap(), 10_i128.pow(decimals.len() as u32))
}

pub fn nearest(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

fn whole(number: impl Into<i128>) -> Fraction {
    Ratio::new_raw(number.into(), 1)
}

pub struct Oracle<'a> {
    pub task: &'a Task,
    /// By symbol. A state holds only those that can change.
    pub can_change: Vec<bool>,
}

impl<'a> Oracle<'a> {
    pub fn new(task: &'a Task) -> Self {
        Self { task, can_change: task.changing_symbols() }
    }

    pub fn start(&self) -> ExactState {
        let values = self
            .task
            .initial
            .iter()
            .filter(|(it, _)| self.can_change[it.symbol])
            .map(|(variable, value)| (variable.clone(), typed(value)));
        self.with_derived(values.collect())
    }

    pub fn holds(&self, condition: &Expr, state: &ExactState, slots: &OracleSlots) -> bool {
        self.value(condition, state, slots).is_some_and(|it| *it.numer() == 1)
    }

    /// The cost and the next state, in which tallies have not moved. `None` if it does not apply.
    pub fn apply(&self, call: &GroundAction, state: &ExactState) -> Option<(Fraction, ExactState)> {
        let action = &self.task.actions[call.action];
        let slots = call.args.iter().copied().enumerate().collect();
        self.holds(&action.precondition, state, &slots).then_some(())?;
        let mut writes = Vec::new();
        self.gather(&action.effects, state, &slots, &mut writes)?;
        writes.sort_by(|a, b| a.0.cmp(&b.0));
        let mut next = state.clone();
        for same in writes.chunk_by(|a, b| a.0 == b.0) {
            let (variable, symbol) = (&same[0].0, &self.task.symbols[same[0].0.symbol]);
            let value = match same {
                _ if symbol.sort == Sort::Truth => whole(same.iter().any(|w| w.2 == Some(TRUE))),
                [(_, Change::Set, value)] => (*value)?,
                _ => same.iter().try_fold(*state.get(variable)?, |sum, write| match write.1 {
                    Change::Set => None,
                    Change::Increase => Some(sum + write.2?),
                    Change::Decrease => Some(sum - write.2?),
                })?,
            };
            let clamp = |(low, high)| value.clamp(typed(low), typed(high));
            if symbol.sort == Sort::Truth && value == FALSE {
                next.remove(variable);
            } else if symbol.role != Role::Tally {
                next.insert(variable.clone(), symbol.range.map_or(value, clamp));
            }
        }
        Some((self.value(&action.cost, state, &slots)?, self.with_derived(next)))
    }

    fn gather(
        &self,
        effects: &[Effect],
        state: &ExactState,
        slots: &OracleSlots,
        writes: &mut Vec<Write>,
    ) -> Option<()> {
        effects.iter().try_for_each(|effect| match effect {
            Effect::When(condition, _) if !self.holds(condition, state, slots) => Some(()),
            Effect::When(_, inner) => self.gather(inner, state, slots, writes),
            Effect::ForAll(params, inner) => (self.bindings(params, slots).iter())
                .try_for_each(|slots| self.gather(inner, state, slots, writes)),
            Effect::Assign(it) => {
                let variable = Variable::new(it.symbol, &self.objects(&it.args, state, slots)?);
                let is_free = self.task.reads_tally(&it.value);
                let value = self.value(&it.value, state, slots).or(is_free.then_some(FALSE));
                writes.push((variable, it.change, value));
                Some(())
            }
        })
    }

    fn with_derived(&self, mut state: ExactState) -> ExactState {
        state.retain(|variable, _| self.task.symbols[variable.symbol].role != Role::Derived);
        for rules in &self.task.strata {
            let mut size = None;
            while size.replace(state.len()) != Some(state.len()) {
                for rule in rules {
                    for slots in self.bindings(&rule.params, &OracleSlots::new()) {
                        if self.holds(&rule.body, &state, &slots) {
                            let args = slots.into_values().collect();
                            state.insert(Variable { symbol: rule.head, args }, TRUE);
                        }
                    }
                }
            }
        }
        state
    }

    pub fn bindings(&self, params: &[Param], slots: &OracleSlots) -> Vec<OracleSlots> {
        params.iter().fold(vec![slots.clone()], |so_far, param| {
            let bound = |slots: &OracleSlots, object| {
                slots.clone().into_iter().chain([(param.slot, object)]).collect()
            };
            let members = &self.task.types[param.ty].members;
            so_far
                .iter()
                .flat_map(|slots| members.iter().map(move |&it| bound(slots, it)))
                .collect()
        })
    }

    fn objects(
        &self,
        args: &[Expr],
        state: &ExactState,
        slots: &OracleSlots,
    ) -> Option<Vec<ObjectId>> {
        args.iter()
            .map(|arg| Some(ObjectId(self.value(arg, state, slots)?.to_integer() as u32)))
            .collect()
    }

    /// `None` is undefined.
    fn value(&self, expr: &Expr, state: &ExactState, slots: &OracleSlots) -> Option<Fraction> {
        let value = |part: &Expr| self.value(part, state, slots);
        match &expr.kind {
            ExprKind::Truth(truth) => Some(whole(*truth)),
            ExprKind::Number(number) => Some(typed(*number)),
            ExprKind::Object(object) => Some(whole(object.0)),
            ExprKind::Param(slot) => Some(whole(slots[slot].0)),
            ExprKind::NodeProperty(_) => None,
            ExprKind::Read(symbol, args) => {
                let variable = Variable::new(*symbol, &self.objects(args, state, slots)?);
                let unset = (self.task.symbols[*symbol].sort == Sort::Truth).then_some(FALSE);
                match self.can_change[*symbol] {
                    true => state.get(&variable).copied().or(unset),
                    false => self.task.initial.read(*symbol, &variable.args).map(typed).or(unset),
                }
            }
            ExprKind::Not(inner) => Some(TRUE - value(inner)?),
            ExprKind::And(parts) => total(Aggregate::All, parts.iter().map(value)),
            ExprKind::Or(parts) => total(Aggregate::Any, parts.iter().map(value)),
            ExprKind::Compare(test, sides) => {
                let (left, right) = (value(&sides[0])?, value(&sides[1])?);
                Some(whole(match test {
                    Comparison::Less => left < right,
                    Comparison::AtMost => left <= right,
                    Comparison::Equal => left == right,
                    Comparison::Unequal => left != right,
                    Comparison::AtLeast => left >= right,
                    Comparison::Greater => left > right,
                }))
            }
            ExprKind::Probe(..) => unreachable!("no random task has a terrain"),
            ExprKind::Numeral(_) => unreachable!("no random task has members that are numbers"),
            ExprKind::Unary(op, inner) => value(inner).map(|inner| match op {
                Unary::Negate => -inner,
                Unary::Abs => inner.max(-inner),
                Unary::Floor => inner.floor(),
                Unary::Ceil => inner.ceil(),
                Unary::Sqrt => panic!("a square root is no fraction"),
            }),
            ExprKind::Fold(op, parts) => {
                parts.iter().map(value).reduce(|a, b| combine(*op, a?, b?))?
            }
            ExprKind::If(parts) => {
                value(&parts[if value(&parts[0]) == Some(TRUE) { 1 } else { 2 }])
            }
            ExprKind::Over { aggregate, params, filter, body } => {
                let mut bindings = self.bindings(params, slots);
                bindings.retain(|slots| filter.iter().all(|test| self.holds(test, state, slots)));
                total(*aggregate, bindings.iter().map(|slots| self.value(body, state, slots)))
            }
        }
    }
}

fn combine(op: Binary, a: Fraction, b: Fraction) -> Option<Fraction> {
    Some(match op {
        Binary::Divide | Binary::Remainder if b == FALSE => return None,
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        Binary::Remainder => (a % b + b.max(-b)) % b,
        Binary::Min => a.min(b),
        Binary::Max => a.max(b),
    })
}

fn total(aggregate: Aggregate, all: impl Iterator<Item = Option<Fraction>>) -> Option<Fraction> {
    let mut terms = Vec::new();
    for term in all {
        match (aggregate, term.map(|it| *it.numer())) {
            (Aggregate::All, Some(0)) | (Aggregate::Any, Some(1)) => return term,
            _ => terms.push(term),
        }
    }
    let defined = || terms.iter().copied().collect::<Option<Vec<_>>>().map(Vec::into_iter);
    Some(match aggregate {
        Aggregate::All => defined().map(|_| TRUE)?,
        Aggregate::Count => whole(terms.iter().filter(|&&term| term == Some(TRUE)).count() as u32),
        Aggregate::Sum => defined()?.sum(),
        Aggregate::Min => defined()?.min().unwrap_or(FALSE),
        Aggregate::Any | Aggregate::Max => defined()?.max().unwrap_or(FALSE),
    })
}
