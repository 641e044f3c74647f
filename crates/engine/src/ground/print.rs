//! Ground formulas as people read them.

use super::{Compare, Cond, Grounding, Num};
use crate::model::{Binary, Unary};
use crate::source::text;

impl Grounding {
    pub fn show_cond(&self, cond: &Cond) -> String {
        let each =
            |parts: &[Cond]| parts.iter().map(|part| self.show_cond(part)).collect::<Vec<_>>();
        match cond {
            Cond::Const(value) => value.to_string(),
            Cond::Fact(fact, holds) => self.variables.show_literal(&self.task, *fact, *holds),
            Cond::And(parts) => each(parts).join(" and "),
            Cond::Or(parts) => format!("({})", each(parts).join(" or ")),
            Cond::Compare(compare) => self.show_compare(compare),
        }
    }

    pub fn show_compare(&self, Compare { left, test, right, .. }: &Compare) -> String {
        format!("{} {} {}", self.show_num(left, false), test.sign(), self.show_num(right, false))
    }

    fn show_num(&self, num: &Num, is_operand: bool) -> String {
        let compound = match num {
            Num::Const(value) => return text::number(*value),
            Num::Var(number) => return self.task.show_variable(&self.variables.numbers[*number]),
            Num::Probe(it) => return it.0.to_string(),
            Num::Unary(Unary::Negate, inner) => return format!("-{}", self.show_num(inner, true)),
            Num::Unary(op, inner) => {
                return format!("{}({})", op.name(), self.show_num(inner, false));
            }
            Num::Fold(op, parts) => {
                let is_call = matches!(op, Binary::Min | Binary::Max);
                let parts: Vec<_> =
                    parts.iter().map(|part| self.show_num(part, !is_call)).collect();
                if is_call {
                    return format!("{}({})", op.name(), parts.join(", "));
                }
                parts.join(&format!(" {} ", op.name()))
            }
            Num::If(condition, arms) => {
                let [yes, no] = arms.each_ref().map(|arm| self.show_num(arm, true));
                format!("if {} then {yes} else {no}", self.show_cond(condition))
            }
            Num::Cases(arms) => {
                let enumeration = arms.first().map(|arm| &self.variables.facts[arm.0].variable);
                let name = enumeration.map(|variable| self.task.show_variable(variable));
                format!("a value set by {}", name.unwrap_or_default())
            }
        };
        if is_operand { format!("({compound})") } else { compound }
    }
}
