//! Finds the operators that can help the goal.
//!
//! This is finer than pruning, which keeps whatever touches a variable that matters: dropping a
//! weapon touches `armed`, but is no help if nothing ever needs it false. Strike every other
//! operator from a plan, and what is left is a plan that costs no more.

use rustc_hash::FxHashSet;

use crate::analysis::writers::Writers;
use crate::ground::{Cond, Grounding, Operator, OperatorId, Read, Relevant};

/// By operator.
pub fn operators(ground: &Grounding) -> Vec<bool> {
    // Without repeats, an idle action may be needed just to stand between two others.
    let mut is_useful = vec![ground.task.no_repeats; ground.operators.len()];
    let (writers, kept) = (Writers::new(ground), Relevant::to(ground, &ground.goals, &[]));
    let mut wants = Wants::default();
    ground.goals.iter().for_each(|goal| wants.condition(goal));
    // An action that pays may be worth taking for that alone.
    for id in OperatorId::all(ground.operators.len()) {
        if ground.may_cost_less_than_zero(id) {
            is_useful[id] = true;
            wants.operator(&ground.operators[id], &kept);
        }
    }
    while let Some((variable, holds)) = wants.pending.pop() {
        let helpers: Vec<_> = match variable {
            Read::Number(_) => writers.of(variable).collect(),
            Read::Fact(fact) => {
                writers.grounds_for(fact, holds).for_each(|body| wants.condition(&body));
                writers.of_literal(fact, holds).collect()
            }
        };
        for (id, _) in helpers {
            if !std::mem::replace(&mut is_useful[id], true) {
                wants.operator(&ground.operators[id], &kept);
            }
        }
    }
    is_useful
}

/// Facts with the value that something wants of them, and numbers, of which any change may help.
#[derive(Default)]
struct Wants {
    seen: FxHashSet<(Read, bool)>,
    pending: Vec<(Read, bool)>,
}

impl Wants {
    fn value(&mut self, variable: Read, holds: bool) {
        if self.seen.insert((variable, holds)) {
            self.pending.push((variable, holds));
        }
    }

    fn any_change(&mut self, variable: Read) {
        self.value(variable, true);
        self.value(variable, false);
    }

    fn condition(&mut self, cond: &Cond) {
        match cond {
            Cond::Fact(fact, holds) => self.value(Read::Fact(*fact), *holds),
            Cond::And(parts) | Cond::Or(parts) => {
                parts.iter().for_each(|part| self.condition(part))
            }
            Cond::Const(_) | Cond::Compare(_) => {
                cond.visit_reads(&mut |read| self.any_change(read))
            }
        }
    }

    fn operator(&mut self, operator: &Operator, kept: &Relevant) {
        self.condition(&operator.precondition);
        operator.cost.visit_reads(&mut |read| self.any_change(read));
        for effect in
            operator.effects.iter().filter(|e| e.writes().any(|read| kept.variables[read]))
        {
            effect.when.visit_reads(&mut |read| self.any_change(read));
            for update in effect.updates.iter().filter(|u| kept.variables.numbers[u.target]) {
                update.value.visit_reads(&mut |read| self.any_change(read));
                self.any_change(Read::Number(update.target));
            }
        }
    }
}
