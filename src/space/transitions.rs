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
    precondition: Guard,
    /// A cost that depends on the state.
    cost: Option<Num>,
    /// The mark that this call leaves, and may not follow.
    call_mark: Option<Bits>,
    /// The updates that always happen, each to a number that nothing else here writes.
    lone_updates: Vec<Update>,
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
        let operators = kept.zip(guards).map(|(id, guard)| compile(layout, id, guard)).collect();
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
    #[inline(always)]
    fn apply(
        &self,
        operator: &Compiled,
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
        let cost = self.cost.as_ref().map_or(operator.edge.cost, |cost| round(cost.value(&view)));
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
        if is_defined { layout.rebucket(new) } else { successors.pop() }
    }

    /// Returns whether every result is defined.
    fn fire_effects(
        &self,
        operator: &Compiled,
        layout: &Layout,
        old: &[u64],
        new: &mut [u64],
    ) -> bool {
        let mut fired = SmallVec::<[_; 16]>::new();
        for effect in &self.effects {
            if effect.when.holds(layout, old) {
                write(&effect.deletes, new);
                fired.push(effect);
            }
        }
        write(&operator.writes, new);
        fired.iter().for_each(|effect| write(&effect.adds, new));
        let updates = || fired.iter().flat_map(|effect| &effect.updates);
        updates().for_each(|update| update.accumulate(layout.view(old), new));
        !(self.has_contested_numbers && conflict(&fired))
            && updates().all(|update| update.settle(new))
    }
}

impl Update {
    #[inline(always)]
    fn accumulate(&self, old: View<'_>, new: &mut [u64]) {
        let (so_far, operand) = (f64::from_bits(new[self.word]), self.value.value(&old));
        new[self.word] = f64::to_bits(match self.change {
            Change::Set => operand,
            Change::Increase => so_far + operand,
            Change::Decrease => so_far - operand,
        });
    }

    /// Rounds the sum of the changes and keeps it in range. Returns whether it is defined.
    #[inline(always)]
    fn settle(&self, new: &mut [u64]) -> bool {
        let (value, (low, high)) = (round(f64::from_bits(new[self.word])), self.range);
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

fn conflict(fired: &[&Guarded]) -> bool {
    let updates = || fired.iter().flat_map(|effect| &effect.updates);
    let is_shared = |set: &Update| updates().filter(|other| other.word == set.word).count() > 1;
    updates().any(|update| update.change == Change::Set && is_shared(update))
}

fn compile(layout: &Layout, id: OperatorId, precondition: Guard) -> Compiled {
    let operators = &layout.ground.operators;
    let operator = &operators[id];
    let first_of_call = || operators.partition_point(|other| other.call < operator.call);
    let call_mark = layout.last_call.map(|field| field.holding(first_of_call() + 1));
    let mut writes: Writes = call_mark.into_iter().collect();
    let (mut effects, mut lone_updates) = (Vec::new(), Vec::new());
    for (position, effect) in operator.effects.iter().enumerate() {
        let mut guarded = compile_effect(layout, operator, effect, &mut effects);
        if position == 0 && effect.when == Cond::TRUE {
            guarded
                .deletes
                .drain(..)
                .chain(guarded.adds.drain(..))
                .for_each(|bits| merge(&mut writes, bits));
            let updates = operator.effects.iter().flat_map(|effect| &effect.updates);
            let mut words: Vec<_> = updates.map(|update| layout.word_of(update.target)).collect();
            words.sort_unstable();
            let is_lone = |update: &Update| {
                words.get(words.partition_point(|&word| word < update.word) + 1)
                    != Some(&update.word)
            };
            (lone_updates, guarded.updates) = guarded.updates.into_iter().partition(is_lone);
        }
        if !(guarded.deletes.is_empty() && guarded.adds.is_empty() && guarded.updates.is_empty()) {
            effects.push(guarded);
        }
    }
    let (fixed_cost, cost) = match &operator.cost {
        Num::Const(cost) => (*cost, None),
        varying => (0.0, Some(varying.clone())),
    };
    let is_strips = precondition.is_only_words()
        && cost.is_none()
        && call_mark.is_none()
        && effects.is_empty()
        && lone_updates.is_empty();
    let beyond_strips = (!is_strips).then(|| {
        let has_contested_numbers = !operator.contested_numbers().is_empty();
        Box::new(BeyondStrips {
            precondition,
            cost,
            call_mark,
            lone_updates,
            effects,
            has_contested_numbers,
        })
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
        let range = layout.ground.task.symbols[symbol]
            .range
            .map_or((f64::MIN, f64::MAX), |(low, high)| (round(low), round(high)));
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
