//! Turns an operator's effects into masked writes and updates of words.

use smallvec::SmallVec;

use super::{BeyondStrips, CompiledEffect, CompiledOperator, CompiledUpdate, Writes};
use crate::ground::{self, Cond, FactId, GroundEffect, Num, NumberId, Operator, OperatorId};
use crate::space::Edge;
use crate::space::applicable::Applicable;
use crate::space::guard::Guard;
use crate::space::layout::{Bits, Layout};

pub(super) fn compile(layout: &Layout, id: OperatorId, precondition: Guard) -> CompiledOperator {
    let operators = &layout.ground.operators;
    let operator = &operators[id];
    let first_of_call = || operators.partition_point(|other| other.call < operator.call);
    let call_mark = layout.last_call.map(|field| field.holding(first_of_call() + 1));
    let mut writes: Writes = call_mark.into_iter().collect();
    let (mut effects, mut lone_updates) = (Vec::new(), Vec::new());
    let contested = operator.contested_numbers();
    for (position, effect) in operator.effects.iter().enumerate() {
        let mut guarded = compile_effect(layout, operator, &contested, effect, &mut effects);
        if position == 0 && effect.when == Cond::TRUE {
            guarded
                .deletes
                .drain(..)
                .chain(guarded.adds.drain(..))
                .for_each(|bits| merge(&mut writes, bits));
            let updates = operator.effects.iter().flat_map(|effect| &effect.updates);
            let mut words: Vec<_> = updates.map(|update| layout.word_of(update.target)).collect();
            words.sort_unstable();
            let is_lone = |update: &CompiledUpdate| {
                update.word < layout.words
                    && words.get(words.partition_point(|&word| word < update.word) + 1)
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
        let guards: Vec<_> = effects.iter().map(|effect| &effect.when).collect();
        let effect_index = (guards.len() > 64).then(|| Applicable::new(layout, &guards));
        Box::new(BeyondStrips {
            precondition,
            cost,
            call_mark,
            lone_updates,
            effects,
            effect_index,
            has_contested_numbers: !contested.is_empty(),
        })
    });
    CompiledOperator { edge: Edge { operator: id, cost: fixed_cost }, writes, beyond_strips }
}

/// A delete clears its whole field, so where another value might be in that field it becomes an effect
/// of its own, guarded by the fact, in `careful`.
fn compile_effect(
    layout: &Layout,
    operator: &Operator,
    contested: &[NumberId],
    effect: &GroundEffect,
    careful: &mut Vec<CompiledEffect>,
) -> CompiledEffect {
    let kept = &layout.kept.variables;
    let guarded = |extra: Option<&Cond>| CompiledEffect {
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
            careful.push(CompiledEffect { deletes, ..guarded(Some(&Cond::Fact(fact, true))) });
        }
    }
    effect
        .adds
        .iter()
        .filter(is_kept)
        .for_each(|&fact| merge(&mut compiled.adds, layout.bits(fact)));
    let matters = |update: &&ground::Update| {
        kept.numbers[update.target] || layout.ground.bounds.may_be_undefined(update, contested)
    };
    for update in effect.updates.iter().filter(matters) {
        let range = layout.ground.range_of(update.target).unwrap_or((f64::MIN, f64::MAX));
        let (word, change, value) =
            (layout.word_of(update.target), update.change, update.value.clone());
        compiled.updates.push(CompiledUpdate { target: update.target, word, change, value, range });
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
