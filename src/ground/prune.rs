//! Drops what cannot affect the goal, working back from it through effects and conditions.
//!
//! An enumeration is kept or dropped whole, so a road that leads nowhere is still explored.

use super::{Cond, FactId, Grounding, Num, NumberId, OperatorId, PerVariable, Read};
use crate::model::{Change, Role, SymbolId};

/// The part of a ground task that one search works with. Ids keep their meaning.
#[derive(Clone, Debug)]
pub struct Relevant {
    pub variables: PerVariable<bool>,
    /// In rising order.
    pub operators: Vec<OperatorId>,
}

impl Relevant {
    /// What the goals depend on, along with `also` and all that it depends on.
    pub fn to(ground: &Grounding, goals: &[Cond], also: &[Read]) -> Self {
        let mut marker = Marker::new(ground);
        if !goals.contains(&Cond::FALSE) {
            goals.iter().for_each(|goal| goal.visit_reads(&mut |read| marker.pending.push(read)));
        }
        marker.pending.extend(also);
        // Without repeats, an idle action may be needed just to stand between two others. One
        // that might cost less than nothing has to be met to be reported.
        for id in OperatorId::all(ground.operators.len()) {
            if ground.task.no_repeats || ground.may_cost_less_than_zero(id) {
                marker.keep_operator(id);
            }
        }
        marker.finish()
    }

    /// Every operator, and every variable that can change and is not a tally.
    pub fn everything(ground: &Grounding) -> Self {
        let Grounding { task, variables, bounds, .. } = ground;
        let is_state = |symbol: SymbolId| task.symbols[symbol].role != Role::Tally;
        let facts = FactId::all(variables.facts.len()).filter(|&id| {
            bounds.fixed(id).is_none() && is_state(variables.facts[id].variable.symbol)
        });
        let numbers = NumberId::all(variables.numbers.len())
            .filter(|&id| is_state(variables.numbers[id].symbol));
        let mut marker = Marker::new(ground);
        marker.pending.extend(facts.map(Read::Fact).chain(numbers.map(Read::Number)));
        OperatorId::all(ground.operators.len()).for_each(|id| marker.keep_operator(id));
        marker.finish()
    }
}

#[derive(Clone, Copy)]
enum Writer {
    Effect(OperatorId, u32),
    Axiom(u32, u32),
}

struct Marker<'a> {
    ground: &'a Grounding,
    writers: PerVariable<Vec<Writer>>,
    variables: PerVariable<bool>,
    operators: Vec<bool>,
    pending: Vec<Read>,
}

impl<'a> Marker<'a> {
    fn new(ground: &'a Grounding) -> Self {
        let mut writers = ground.variables.per_variable(Vec::new());
        for id in OperatorId::all(ground.operators.len()) {
            for (position, effect) in (0..).zip(&ground.operators[id].effects) {
                effect
                    .writes()
                    .for_each(|written| writers[written].push(Writer::Effect(id, position)));
            }
        }
        for (stratum, axioms) in (0..).zip(&ground.strata) {
            for (position, axiom) in (0..).zip(axioms) {
                writers.facts[axiom.head].push(Writer::Axiom(stratum, position));
            }
        }
        let operators = vec![false; ground.operators.len()];
        Self {
            ground,
            writers,
            variables: ground.variables.per_variable(false),
            operators,
            pending: Vec::new(),
        }
    }

    fn finish(mut self) -> Relevant {
        while let Some(read) = self.pending.pop() {
            if self.variables[read] {
                continue;
            }
            self.keep_variable(read);
            if let Read::Fact(fact) = read {
                let ground = self.ground;
                let other_values =
                    ground.variables.other_values(fact).filter(|&r| ground.bounds.can_be(r, true));
                other_values.for_each(|other_value| self.keep_variable(Read::Fact(other_value)));
            }
        }
        let operators =
            OperatorId::all(self.operators.len()).filter(|&id| self.operators[id]).collect();
        Relevant { variables: self.variables, operators }
    }

    fn keep_variable(&mut self, variable: Read) {
        let ground = self.ground;
        self.variables[variable] = true;
        for writer in std::mem::take(&mut self.writers[variable]) {
            let mut need = |read| self.pending.push(read);
            match writer {
                Writer::Axiom(stratum, position) => {
                    ground.strata[stratum as usize][position as usize].body.visit_reads(&mut need);
                }
                Writer::Effect(operator, position) => {
                    let effect = &ground.operators[operator].effects[position as usize];
                    effect.when.visit_reads(&mut need);
                    for update in
                        effect.updates.iter().filter(|u| Read::Number(u.target) == variable)
                    {
                        update.value.visit_reads(&mut need);
                    }
                    self.keep_operator(operator);
                }
            }
        }
    }

    fn keep_operator(&mut self, id: OperatorId) {
        if std::mem::replace(&mut self.operators[id], true) {
            return;
        }
        let (operator, bounds) = (&self.ground.operators[id], &self.ground.bounds);
        let mut need = |read| self.pending.push(read);
        operator.precondition.visit_reads(&mut need);
        operator.cost.visit_reads(&mut need);
        // An effect that may be undefined decides whether the action applies, even if its target
        // is dropped. So what it reads is kept, and its target only if that starts undefined.
        let contested = operator.contested_numbers();
        for effect in &operator.effects {
            for update in &effect.updates {
                if update.change != Change::Set
                    && !bounds.is_always_defined(&Num::Var(update.target))
                {
                    need(Read::Number(update.target));
                }
                if bounds.may_be_undefined(update, &contested) {
                    effect.when.visit_reads(&mut need);
                    update.value.visit_reads(&mut need);
                }
            }
        }
    }
}
