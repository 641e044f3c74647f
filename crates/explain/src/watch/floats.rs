//! A call's task as a game runs it, rounding after every sum.
//!
//! The engine's search is exact, so this has a plain uniform-cost search of its own. It is needed
//! only where floats and fractions disagree about a plan.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Call;
use super::judge::Found;
use super::replay::Rules;
use crate::limits::{self, Limit};
use crate::model::{ActionId, Assignment, Change, Expr, ExprKind, SymbolId, Task, exact};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Fractions,
    F64,
    F32,
}

impl Arithmetic {
    /// As JSON has it.
    pub fn name(self) -> &'static str {
        ["fractions", "f64", "f32"][self as usize]
    }

    /// The number that it holds in place of this one. Rounding the `f64` sum of two `f32`s gives
    /// their `f32` sum.
    pub fn round(self, number: f64) -> f64 {
        match self {
            Self::Fractions => exact::approximate(number),
            Self::F64 => number + 0.0,
            Self::F32 => f64::from(number as f32) + 0.0,
        }
    }
}

pub struct Floats<'a> {
    call: &'a Call,
    task: Task,
    arithmetic: Arithmetic,
}

/// The bits of each variable's value.
type State = Vec<u64>;

impl<'a> Floats<'a> {
    pub fn new(call: &'a Call, arithmetic: Arithmetic) -> Result<Self, Limit> {
        let task = call.task_in(arithmetic);
        limits::poll().map(|()| Self { call, task, arithmetic })
    }

    pub fn works(&self, steps: &[ActionId]) -> bool {
        let mut state = self.start();
        let mut take = |id| self.cost(&state, id).and_then(|_| self.take(&mut state, id));
        steps.iter().all(|&id| take(id).is_some()) && self.is_done(&state)
    }

    /// The cheapest plan without dynamic actions.
    pub fn best(&self, iterations: u64) -> Result<Option<Found>, Limit> {
        let moves = self.relevant_moves();
        // For each state: its cost, and the state and action that it is reached by.
        let mut nodes =
            IndexMap::<State, (f64, Option<(usize, ActionId)>), FxBuildHasher>::default();
        nodes.insert(self.start(), (0.0, None));
        // Costs are not negative, so their bits are in order.
        let (mut open, mut expanded) = (BinaryHeap::from([Reverse((0, 0))]), 0);
        while let Some(Reverse((bits, at))) = open.pop() {
            let (state, &(g, last)) = nodes.get_index(at).expect("it was inserted");
            if g.to_bits() != bits {
                continue;
            } else if self.is_done(state) {
                let path = std::iter::successors(last, |&(parent, _)| nodes[parent].1);
                let mut steps = Vec::from_iter(path.map(|(_, action)| action));
                steps.reverse();
                return Ok(Some((steps, g)));
            } else if expanded == iterations {
                return Err(Limit::Iterations(iterations));
            }
            expanded += 1;
            let state = state.clone();
            for (action, effects) in &moves {
                limits::spend(1 + state.len() / 8)?;
                let Some(cost) = self.cost(&state, *action) else { continue };
                let (mut next, g) = (state.clone(), exact::add(g, cost));
                effects.iter().for_each(|effect| self.assign(&mut next, effect));
                if nodes.get(&next).is_none_or(|known| g < known.0) {
                    let (index, _) = nodes.insert_full(next, (g, Some((at, *action))));
                    open.push(Reverse((g.to_bits(), index)));
                }
            }
        }
        Ok(None)
    }

    /// The actions and effects that can affect the goal. A counter that nothing reads would
    /// otherwise make the search endless.
    fn relevant_moves(&self) -> Vec<(ActionId, Vec<&Assignment>)> {
        let mut writers = vec![Vec::new(); self.task.symbols.len()];
        for (id, _) in self.call.actions().filter(|(_, action)| !action.is_dynamic) {
            for effect in self.task.actions[id].assignments() {
                writers[effect.symbol.index()].push((id, effect));
            }
        }
        let mut moves = IndexMap::<ActionId, Vec<&Assignment>, FxBuildHasher>::default();
        let mut pending = vec![&self.task.goal];
        while let Some(expr) = pending.pop() {
            match &expr.kind {
                ExprKind::Not(inner) => pending.push(inner),
                ExprKind::And(parts) | ExprKind::Or(parts) => pending.extend(parts),
                ExprKind::Compare(_, sides) => pending.extend(sides.iter()),
                ExprKind::Read(symbol, _) => {
                    for (id, effect) in std::mem::take(&mut writers[symbol.index()]) {
                        let effects = moves.entry(id).or_default();
                        pending.extend(
                            effects.is_empty().then(|| &self.task.actions[id].precondition),
                        );
                        effects.push(effect);
                    }
                }
                _ => {}
            }
        }
        moves.into_iter().collect()
    }

    fn assign(&self, state: &mut State, effect: &Assignment) {
        let (at, operand) = (effect.symbol.index(), value(&effect.value, state));
        let new = match effect.change {
            Change::Set => operand,
            Change::Increase => self.arithmetic.round(f64::from_bits(state[at]) + operand),
            Change::Decrease => self.arithmetic.round(f64::from_bits(state[at]) - operand),
        };
        let range = self.task.symbols[effect.symbol].range;
        state[at] = range.map_or(new, |(low, high)| new.clamp(low, high)).to_bits();
    }
}

impl Rules for Floats<'_> {
    type State = State;

    fn start(&self) -> State {
        let read = |id| self.task.read(&self.task.initial, id, &[]).to_bits();
        SymbolId::all(self.task.symbols.len()).map(read).collect()
    }

    fn cost(&self, state: &State, action: ActionId) -> Option<f64> {
        let applies = value(&self.task.actions[action].precondition, state) == 1.0;
        applies.then(|| self.call.domain.actions[action].cost)
    }

    fn take(&self, state: &mut State, action: ActionId) -> Option<()> {
        self.task.actions[action].assignments().iter().for_each(|it| self.assign(state, it));
        Some(())
    }

    fn is_done(&self, state: &State) -> bool {
        value(&self.task.goal, state) == 1.0
    }
}

/// Only the few forms that a call's task has.
fn value(expr: &Expr, state: &State) -> f64 {
    let holds = |part: &Expr| value(part, state) == 1.0;
    f64::from(match &expr.kind {
        ExprKind::Number(number) => return *number,
        ExprKind::Object(id) => return id.value(),
        ExprKind::Read(id, _) => return f64::from_bits(state[id.index()]),
        ExprKind::Truth(holds) => *holds,
        ExprKind::Not(inner) => !holds(inner),
        ExprKind::And(parts) => parts.iter().all(holds),
        ExprKind::Or(parts) => parts.iter().any(holds),
        ExprKind::Compare(comparison, sides) => {
            comparison.test(value(&sides[0], state), value(&sides[1], state)) == Some(true)
        }
        other => unreachable!("a call has no {other:?}"),
    })
}
