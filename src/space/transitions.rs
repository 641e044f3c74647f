//! Operators compiled against a layout. A STRIPS operator is a few masked writes.

use smallvec::SmallVec;

use super::applicable::Applicable;
use super::guard::Guard;
use super::layout::{Bits, Layout, View};
use super::{Edge, Successors};
use crate::ground::{Cond, Effect, FactId, Num, Operator, OperatorId};
use crate::model::{Change, round};

pub struct Transitions {
    applicable: Applicable,
    operators: Vec<Compiled>,
}

struct Compiled {
    edge: Edge,
    writes: Writes,
    beyond_strips: Option<Box<BeyondStrips>>,
}

type Writes = SmallVec<[Bits; 1]>;

struct BeyondStrips {
    precondition: Cond,
    /// A cost that depends on the state.
    cost: Option<Num>,
    /// The mark that this call leaves, and may not follow.
    call_mark: Option<Bits>,
    effects: Vec<Guarded>,
    has_contested_numbers: bool,
}

struct Guarded {
    when: Guard,
    deletes: Writes,
    adds: Writes,
    updates: Vec<Update>,
}

struct Update {
    word: usize,
    change: Change,
    value: Num,
    range: (f64, f64),
}

impl Transitions {
    pub fn new(layout: &Layout) -> Self {
        let operators = &layout.ground.operators;
        let kept = layout.kept.operators.iter().copied();
        let guard = |id: OperatorId| Guard::new(layout, operators[id].precondition.conjuncts());
        let guards: Vec<_> = kept.clone().map(guard).collect();
        let applicable = Applicable::new(&guards);
        let operators =
            kept.zip(guards).map(|(id, guard)| compile(layout, id, guard.rest)).collect();
        Self { applicable, operators }
    }

    #[inline]
    pub fn successors(&self, layout: &Layout, state: &[u64], successors: &mut Successors) {
        successors.reset(state.len());
        self.applicable.for_each(state, |position| {
            let operator = &self.operators[position];
            match &operator.beyond_strips {
                None => write(&operator.writes, successors.push(operator.edge, state)),
                Some(beyond) => beyond.apply(operator, layout, state, successors),
            }
        });
    }
}

#[inline(always)]
fn write(writes: &[Bits], state: &mut [u64]) {
    writes.iter().for_each(|bits| bits.write(state));
}

impl BeyondStrips {
    fn apply(
        &self,
        operator: &Compiled,
        layout: &Layout,
        old: &[u64],
        successors: &mut Successors,
    ) {
        let view = layout.view(old);
        if !self.precondition.holds(&view) || self.call_mark.is_some_and(|mark| mark.test(old)) {
            return;
        }
        let cost = self.cost.as_ref().map_or(operator.edge.cost, |cost| round(cost.value(&view)));
        let fired: SmallVec<[_; 16]> =
            self.effects.iter().filter(|e| e.when.holds(layout, old)).collect();
        let new = successors.push(Edge { cost, ..operator.edge }, old);
        fired.iter().for_each(|effect| write(&effect.deletes, new));
        write(&operator.writes, new);
        fired.iter().for_each(|effect| write(&effect.adds, new));
        if cost.is_nan()
            || (self.has_contested_numbers && conflict(&fired))
            || !update(&fired, view, new)
        {
            return successors.pop();
        }
        layout.rebucket(new);
    }
}

/// Returns whether every result is defined.
#[inline]
fn update(fired: &[&Guarded], old: View<'_>, new: &mut [u64]) -> bool {
    let updates = || fired.iter().flat_map(|effect| &effect.updates);
    updates().for_each(|update| {
        let (so_far, operand) = (f64::from_bits(new[update.word]), update.value.value(&old));
        new[update.word] = f64::to_bits(match update.change {
            Change::Set => operand,
            Change::Increase => so_far + operand,
            Change::Decrease => so_far - operand,
        });
    });
    updates().all(|update| {
        let value = f64::from_bits(new[update.word]);
        new[update.word] = round(value).max(update.range.0).min(update.range.1).to_bits();
        value.is_finite()
    })
}

fn conflict(fired: &[&Guarded]) -> bool {
    let updates = || fired.iter().flat_map(|effect| &effect.updates);
    let is_shared = |set: &Update| updates().filter(|other| other.word == set.word).count() > 1;
    updates().any(|update| update.change == Change::Set && is_shared(update))
}

fn compile(layout: &Layout, id: OperatorId, precondition: Cond) -> Compiled {
    let operators = &layout.ground.operators;
    let operator = &operators[id];
    let first_of_call = || operators.partition_point(|other| other.call < operator.call);
    let call_mark = layout.last_call.map(|field| field.holding(first_of_call() + 1));
    let mut writes: Writes = call_mark.into_iter().collect();
    let mut effects = Vec::new();
    for (position, effect) in operator.effects.iter().enumerate() {
        let mut guarded = compile_effect(layout, operator, effect, &mut effects);
        if position == 0 && effect.when == Cond::TRUE {
            guarded
                .deletes
                .drain(..)
                .chain(guarded.adds.drain(..))
                .for_each(|bits| merge(&mut writes, bits));
        }
        if !(guarded.deletes.is_empty() && guarded.adds.is_empty() && guarded.updates.is_empty()) {
            effects.push(guarded);
        }
    }
    let (fixed_cost, cost) = match &operator.cost {
        Num::Const(cost) => (*cost, None),
        varying => (0.0, Some(varying.clone())),
    };
    let is_strips =
        precondition == Cond::TRUE && cost.is_none() && call_mark.is_none() && effects.is_empty();
    let beyond_strips = (!is_strips).then(|| {
        let has_contested_numbers = !operator.contested_numbers().is_empty();
        Box::new(BeyondStrips { precondition, cost, call_mark, effects, has_contested_numbers })
    });
    Compiled { edge: Edge { operator: id, cost: fixed_cost }, writes, beyond_strips }
}

/// A delete clears its whole field, so where a rival might be in that field it becomes an effect
/// of its own, guarded by the fact, in `careful`.
fn compile_effect(
    layout: &Layout,
    operator: &Operator,
    effect: &Effect,
    careful: &mut Vec<Guarded>,
) -> Guarded {
    let kept = &layout.kept.variables;
    let guarded = |extra: Option<&Cond>| Guarded {
        when: Guard::new(layout, effect.when.conjuncts().iter().chain(extra)),
        deletes: Writes::new(),
        adds: Writes::new(),
        updates: Vec::new(),
    };
    let is_kept = |fact: &&FactId| kept.facts[**fact];
    let mut compiled = guarded(None);
    for &fact in effect.deletes.iter().filter(is_kept) {
        let bits = layout.bits(fact);
        let is_overwritten = || effect.adds.iter().any(|&add| layout.bits(add).shares_field(bits));
        let is_alone = bits.mask == bits.value && bits.mask.is_power_of_two();
        if is_alone
            || operator.required().any(|literal| literal == (fact, true))
            || is_overwritten()
        {
            merge(&mut compiled.deletes, bits.cleared());
        } else {
            let deletes = SmallVec::from_buf([bits.cleared()]);
            careful.push(Guarded { deletes, ..guarded(Some(&Cond::Fact(fact, true))) });
        }
    }
    effect
        .adds
        .iter()
        .filter(is_kept)
        .for_each(|&fact| merge(&mut compiled.adds, layout.bits(fact)));
    for update in effect.updates.iter().filter(|update| kept.numbers[update.target]) {
        let symbol = layout.ground.variables.numbers[update.target].symbol;
        let range = layout.ground.task.symbols[symbol].range.unwrap_or((f64::MIN, f64::MAX));
        let (word, change, value) =
            (layout.word_of(update.target), update.change, update.value.clone());
        compiled.updates.push(Update { word, change, value, range });
    }
    compiled
}

/// Adds a write that takes effect after those already there.
fn merge(writes: &mut Writes, bits: Bits) {
    match writes.iter_mut().find(|write| write.word == bits.word) {
        Some(write) => {
            write.mask |= bits.mask;
            write.value = write.value & !bits.mask | bits.value;
        }
        None => writes.push(bits),
    }
}
