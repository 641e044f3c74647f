//! Operators compiled against a layout. A STRIPS operator is a few masked writes.

mod compile;

use smallvec::SmallVec;

use self::compile::compile;
use super::applicable::Applicable;
use super::guard::Guard;
use super::layout::{Bits, Layout, PackedState};
use super::{Edge, Successors};
use crate::ground::{Num, NumberId, OperatorId};
use crate::model::{Change, exact};

pub struct SuccessorGenerator {
    applicable: Applicable,
    operators: Vec<CompiledOperator>,
}

struct CompiledOperator {
    edge: Edge,
    writes: Writes,
    beyond_strips: Option<Box<BeyondStrips>>,
}

type Writes = SmallVec<[Bits; 1]>;

struct BeyondStrips {
    precondition: Guard,
    /// A cost that depends on the state.
    cost: Option<Num>,
    /// Under `no-repeats`, the code that this action stores, and that bars it from applying.
    call_mark: Option<Bits>,
    /// The updates that always happen, each to a number that nothing else here writes.
    lone_updates: Vec<CompiledUpdate>,
    effects: Vec<CompiledEffect>,
    /// For an operator with so many effects that trying each would cost more than the rest.
    effect_index: Option<Applicable>,
    has_contested_numbers: bool,
}

struct CompiledEffect {
    when: Guard,
    deletes: Writes,
    adds: Writes,
    updates: Vec<CompiledUpdate>,
}

struct CompiledUpdate {
    target: NumberId,
    /// Past the end of the state for a target that was dropped: only a check is left of the update.
    word: usize,
    change: Change,
    value: Num,
    range: (f64, f64),
}

impl SuccessorGenerator {
    pub fn new(layout: &Layout) -> Self {
        let operators = &layout.ground.operators;
        let kept = layout.kept.operators.iter().copied();
        let guard = |id: OperatorId| Guard::new(layout, operators[id].precondition.conjuncts());
        let guards: Vec<_> = kept.clone().map(guard).collect();
        let applicable = Applicable::new(layout, &guards.iter().collect::<Vec<_>>());
        let operators = kept.zip(guards).map(|(id, guard)| compile(layout, id, guard)).collect();
        Self { applicable, operators }
    }

    #[inline]
    pub fn successors(&self, layout: &Layout, state: &[u64], successors: &mut Successors) {
        successors.reset(state.len());
        self.applicable.for_each(
            state,
            #[inline(always)]
            |position| {
                let operator = &self.operators[position];
                match &operator.beyond_strips {
                    None => write(&operator.writes, successors.push(operator.edge, state)),
                    Some(beyond) => beyond.apply(operator, layout, state, successors),
                }
            },
        );
    }

    /// The successor by one operator, whose precondition holds.
    pub fn successor(
        &self,
        layout: &Layout,
        position: usize,
        state: &[u64],
        successors: &mut Successors,
    ) {
        let operator = &self.operators[position];
        match &operator.beyond_strips {
            None => write(&operator.writes, successors.push(operator.edge, state)),
            Some(beyond) => beyond.apply(operator, layout, state, successors),
        }
    }
}

#[inline(always)]
fn write(writes: &[Bits], state: &mut [u64]) {
    writes.iter().for_each(|bits| bits.write(state));
}

impl BeyondStrips {
    #[inline(always)]
    fn apply(
        &self,
        operator: &CompiledOperator,
        layout: &Layout,
        old: &[u64],
        successors: &mut Successors,
    ) {
        if !self.precondition.holds_beyond_words(layout, old)
            || self.call_mark.is_some_and(|mark| mark.test(old))
        {
            return;
        }
        let view = layout.view(old);
        let cost = self.cost.as_ref().map_or(operator.edge.cost, |cost| cost.value(&view));
        let new = successors.push(Edge { cost, ..operator.edge }, old);
        let mut is_defined = !cost.is_nan();
        if self.effects.is_empty() {
            write(&operator.writes, new);
        } else {
            is_defined &= self.fire_effects(operator, layout, old, new);
        }
        for update in &self.lone_updates {
            update.accumulate(view, new);
            is_defined &= update.settle(new);
        }
        if !is_defined {
            successors.pop();
            successors.undefined.push(operator.edge.operator);
        } else if layout.has_buckets() {
            layout.rebucket(new);
        }
    }

    /// Returns whether every result is defined.
    fn fire_effects(
        &self,
        operator: &CompiledOperator,
        layout: &Layout,
        old: &[u64],
        new: &mut [u64],
    ) -> bool {
        let mut fired = SmallVec::<[&CompiledEffect; 16]>::new();
        if let Some(index) = &self.effect_index {
            index.for_each(old, |position| fired.push(&self.effects[position]));
            fired.retain(|effect| effect.when.holds_beyond_words(layout, old));
        } else {
            for effect in &self.effects {
                if effect.when.holds(layout, old) {
                    fired.push(effect);
                }
            }
        }
        fired.iter().for_each(|effect| write(&effect.deletes, new));
        write(&operator.writes, new);
        fired.iter().for_each(|effect| write(&effect.adds, new));
        let (view, is_stored) =
            (layout.view(old), |update: &CompiledUpdate| update.word < old.len());
        for effect in &fired {
            for update in effect.updates.iter().filter(|update| is_stored(update)) {
                update.accumulate(view, new);
            }
        }
        let mut is_defined = !(self.has_contested_numbers && conflict(&fired));
        for effect in &fired {
            for update in &effect.updates {
                is_defined &= match is_stored(update) {
                    true => update.settle(new),
                    false => !update.value.value(&view).is_nan(),
                };
            }
        }
        is_defined
    }
}

impl CompiledUpdate {
    #[inline(always)]
    fn accumulate(&self, old: PackedState<'_>, new: &mut [u64]) {
        let (so_far, operand) = (f64::from_bits(new[self.word]), self.value.value(&old));
        new[self.word] = f64::to_bits(match self.change {
            Change::Set => operand,
            Change::Increase => exact::add(so_far, operand),
            Change::Decrease => exact::subtract(so_far, operand),
        });
    }

    /// Keeps the sum of the changes in range. Returns whether it is defined.
    #[inline(always)]
    fn settle(&self, new: &mut [u64]) -> bool {
        let (value, (low, high)) = (f64::from_bits(new[self.word]) + 0.0, self.range);
        new[self.word] = f64::to_bits(if value < low {
            low
        } else if value > high {
            high
        } else {
            value
        });
        value.is_finite()
    }
}

fn conflict(fired: &[&CompiledEffect]) -> bool {
    let updates = || fired.iter().flat_map(|effect| &effect.updates);
    let is_shared =
        |set: &CompiledUpdate| updates().filter(|other| other.target == set.target).count() > 1;
    updates().any(|update| update.change == Change::Set && is_shared(update))
}
