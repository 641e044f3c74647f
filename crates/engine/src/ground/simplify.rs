//! Folds what the bounds have settled into formulas, operators and axioms.

use std::mem::replace;

use super::{Axiom, Bounds, Cond, FactId, Num, Operator};

impl Bounds {
    pub(super) fn simplify(&self, cond: &mut Cond) {
        match cond {
            Cond::Const(_) => {}
            Cond::Fact(fact, wanted) => {
                if let Some(value) = self.fixed(*fact) {
                    *cond = Cond::Const(value == *wanted);
                }
            }
            Cond::And(parts) | Cond::Or(parts) => {
                parts.iter_mut().for_each(|part| self.simplify(part));
                if parts.iter().any(|part| !matches!(part, Cond::Fact(..) | Cond::Compare(_))) {
                    let parts = std::mem::take(parts);
                    *cond = Cond::join(matches!(cond, Cond::And(_)), parts);
                }
            }
            Cond::Compare(compare) => {
                self.simplify_num(&mut compare.left);
                self.simplify_num(&mut compare.right);
                if let Some(outcome) = compare.constant() {
                    *cond = Cond::Const(outcome);
                } else if !self.can_hold(cond) {
                    *cond = Cond::FALSE;
                }
            }
        }
    }

    pub(super) fn simplify_num(&self, num: &mut Num) {
        *num = self.simplified(replace(num, Num::UNDEFINED));
    }

    fn simplified(&self, num: Num) -> Num {
        match num {
            Num::Const(_) | Num::Probe(_) => num,
            Num::Var(number) => self.fixed_number(number).map_or(num, Num::Const),
            Num::Unary(op, inner) => Num::unary(op, self.simplified(*inner)),
            Num::Fold(op, parts) => {
                let parts = parts.into_iter().map(|part| self.simplified(part));
                parts.reduce(|left, right| Num::binary(op, left, right)).unwrap_or(Num::UNDEFINED)
            }
            Num::If(mut condition, arms) => {
                self.simplify(&mut condition);
                let [yes, no] = arms.map(|arm| self.simplified(arm));
                Num::branch(*condition, yes, no)
            }
            Num::Cases(mut arms) => {
                arms.retain(|(fact, _)| self.can_be(*fact, true));
                match arms.iter().position(|(fact, _)| self.fixed(*fact) == Some(true)) {
                    Some(only) => self.simplified(arms.swap_remove(only).1),
                    None => Num::Cases(arms).map_arms(|arm| self.simplified(arm)),
                }
            }
        }
    }

    /// Returns whether the operator can still apply.
    pub(super) fn simplify_operator(&self, operator: &mut Operator) -> bool {
        self.simplify(&mut operator.precondition);
        self.simplify_num(&mut operator.cost);
        let mut is_defined = !operator.cost.is_undefined();
        operator.effects.retain_mut(|effect| {
            self.simplify(&mut effect.when);
            let can_change = |fact: &FactId| self.fixed(*fact).is_none();
            effect.adds.retain(|fact| can_change(fact));
            effect.deletes.retain(|fact| can_change(fact) && !effect.adds.contains(fact));
            for update in &mut effect.updates {
                self.simplify_num(&mut update.value);
                is_defined &= effect.when != Cond::TRUE || !self.is_never_defined(update);
            }
            effect.when != Cond::FALSE && !effect.is_empty()
        });
        is_defined && operator.precondition != Cond::FALSE
    }

    fn is_never_defined(&self, update: &super::Update) -> bool {
        update.value.is_undefined() || self.interval(&Num::Var(update.target)).is_empty()
    }

    /// Returns whether the axiom can still fire.
    pub(super) fn simplify_axiom(&self, axiom: &mut Axiom) -> bool {
        self.simplify(&mut axiom.body);
        axiom.body != Cond::FALSE
    }
}
