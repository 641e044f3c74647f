//! Instantiates actions and rules, once for each of their reachable bindings.

use smallvec::SmallVec;

use super::instantiate::{Instantiated, Instantiator};
use super::{Axiom, Cond, EnumerationId, GroundEffect, Num, Operator, Update, VariableSlot};
use crate::limits::Halt;
use crate::model::{self, Args, Assignment, Binding, GroundAction, ObjectId, Role, Sort};

/// An operator's effects while they are being collected.
#[derive(Default)]
struct Draft {
    effects: Vec<GroundEffect>,
    /// Conditions under which an effect is undefined, so that the action does not apply.
    faults: Vec<Cond>,
    enumerations_set: Vec<(EnumerationId, Cond)>,
}

impl Draft {
    fn effect(&mut self, when: Cond) -> &mut GroundEffect {
        let same = match when {
            Cond::Const(true) => self.effects.first().map(|_| 0),
            _ => self.effects.len().checked_sub(1),
        };
        let position = same.filter(|&at| self.effects[at].when == when).unwrap_or_else(|| {
            let (adds, deletes, updates) = Default::default();
            self.effects.push(GroundEffect { when, adds, deletes, updates });
            self.effects.len() - 1
        });
        &mut self.effects[position]
    }
}

impl Instantiator<'_> {
    /// Appends a call's operators: one for each case of its cost, less those that contradict
    /// themselves.
    pub fn operators(
        &self,
        call: &GroundAction,
        operators: &mut Vec<Operator>,
    ) -> Result<(), Halt> {
        let span = &self.task.actions[call.action].span;
        self.try_operators(call, operators).map_err(|overrun| overrun.halt(span))
    }

    fn try_operators(
        &self,
        call: &GroundAction,
        operators: &mut Vec<Operator>,
    ) -> Instantiated<()> {
        self.budget.step()?;
        let action = &self.task.actions[call.action];
        let binding = &mut Binding::of(&call.args);
        let precondition = self.cond(&action.precondition, true, binding)?;
        if precondition == Cond::FALSE {
            return Ok(());
        }
        let mut draft = Draft::default();
        // The unconditional effect comes first, and is dropped later if it stays empty.
        draft.effect(Cond::TRUE);
        self.effects(&action.effects, &Cond::TRUE, binding, &mut draft)?;
        draft.effects.shrink_to_fit();
        let precondition = Cond::and([precondition, Cond::or(draft.faults).complement()]);

        let mut cases = self.num(&action.cost, binding)?.into_cases();
        if let ([(_, cost)], Some(members)) = (&cases[..], self.few_values_of_many(&precondition)) {
            cases = members.iter().map(|member| (member.clone(), cost.clone())).collect();
        }
        let copies = std::iter::repeat_n((precondition, draft.effects), cases.len());
        for ((guard, cost), (precondition, effects)) in cases.into_iter().zip(copies) {
            let precondition = Cond::and([precondition, guard]);
            let operator = Operator { call: call.clone(), precondition, effects, cost };
            if !self.contradicts_itself(&operator) {
                operators.push(operator);
            }
        }
        Ok(())
    }

    /// The branches of a conjunct that allows a few members of a large enumeration. With an operator
    /// for each, word tests find the ones that apply, and a search need not try them all.
    fn few_values_of_many<'c>(&self, precondition: &'c Cond) -> Option<&'c [Cond]> {
        let enumeration_of = |branch: &Cond| match *branch {
            Cond::Fact(fact, true) => self.variables.enumeration_of(fact),
            _ => None,
        };
        precondition.conjuncts().iter().find_map(|part| {
            let Cond::Or(branches) = part else { return None };
            let enumeration = enumeration_of(&branches[0])?;
            let is_few =
                branches.len() <= 16 && self.variables.enumerations[enumeration].size() > 64;
            let is_exclusive = |(at, branch): (usize, &Cond)| {
                enumeration_of(branch) == Some(enumeration) && !branches[..at].contains(branch)
            };
            (is_few && branches.iter().enumerate().all(is_exclusive)).then_some(&branches[..])
        })
    }

    fn contradicts_itself(&self, operator: &Operator) -> bool {
        let mut literals: SmallVec<[_; 16]> = operator.required().collect();
        literals.sort_unstable();
        literals.dedup();
        let chosen = literals.iter().filter(|(_, holds)| *holds);
        let chosen: SmallVec<[_; 16]> =
            chosen.filter_map(|l| self.variables.enumeration_of(l.0)).collect();
        literals.windows(2).any(|pair| pair[0].0 == pair[1].0)
            || chosen.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn effects(
        &self,
        effects: &[model::Effect],
        when: &Cond,
        binding: &mut Binding,
        draft: &mut Draft,
    ) -> Instantiated<()> {
        for effect in effects {
            match effect {
                model::Effect::Assign(assignment) => {
                    self.assignment(assignment, when, binding, draft)?
                }
                model::Effect::When(condition, inner) => {
                    let when = Cond::and([when.clone(), self.cond(condition, true, binding)?]);
                    if when != Cond::FALSE {
                        self.effects(inner, &when, binding, draft)?;
                    }
                }
                model::Effect::ForAll(params, inner) => {
                    let atoms = match &inner[..] {
                        [model::Effect::When(condition, _)] => self.atoms(condition, true),
                        _ => Vec::new(),
                    };
                    let mut expand =
                        |binding: &mut Binding| self.effects(inner, when, binding, draft);
                    self.for_each_match(params, atoms, binding, &mut expand)?;
                }
            }
        }
        Ok(())
    }

    fn assignment(
        &self,
        assignment: &Assignment,
        when: &Cond,
        binding: &mut Binding,
        draft: &mut Draft,
    ) -> Instantiated<()> {
        let Assignment { symbol, change, value, .. } = assignment;
        for (when, args) in self.targets(assignment, when, binding, draft)? {
            match self.variables.slot(*symbol, &args) {
                Some(VariableSlot::Fact(fact)) => {
                    let holds = self.cond(value, true, binding)?;
                    if holds != Cond::TRUE {
                        draft
                            .effect(Cond::and([when.clone(), holds.complement()]))
                            .deletes
                            .push(fact);
                    }
                    if holds != Cond::FALSE {
                        draft.effect(Cond::and([when, holds])).adds.push(fact);
                    }
                }
                Some(VariableSlot::Number(target)) => {
                    let is_tally = self.task.symbols[*symbol].role == Role::Tally;
                    // A search never learns a tally's value, so any that is defined will do.
                    let value = match is_tally && self.task.reads_tally(value) {
                        true => Num::Const(1.0),
                        false => self.num(value, binding)?,
                    };
                    draft.effect(when).updates.push(Update { target, change: *change, value });
                }
                Some(VariableSlot::Enumeration(enumeration)) => {
                    self.assign_enumeration(enumeration, self.num(value, binding)?, when, draft)
                }
                // Deleting an atom that is never true changes nothing.
                None => assert_eq!(self.task.symbols[*symbol].sort, Sort::Truth),
            }
        }
        Ok(())
    }

    /// The arguments that an assignment writes at, each with the condition under which it does.
    fn targets(
        &self,
        assignment: &Assignment,
        when: &Cond,
        binding: &mut Binding,
        draft: &mut Draft,
    ) -> Instantiated<SmallVec<[(Cond, Args); 1]>> {
        let mut targets = SmallVec::from_buf([(when.clone(), Args::new())]);
        for arg in &assignment.args {
            let arg = self.num(arg, binding)?;
            if let Some(object) = object_of(&arg) {
                targets.iter_mut().for_each(|(_, args)| args.push(object));
                continue;
            }
            let cases = arg.into_cases();
            self.budget.terms(cases.len() * targets.len())?;
            for (when, args) in std::mem::take(&mut targets) {
                for (guard, value) in &cases {
                    let when = Cond::and([when.clone(), guard.clone()]);
                    match object_of(value) {
                        Some(object) => {
                            targets.push((when, args.iter().copied().chain([object]).collect()))
                        }
                        None => draft.faults.push(when),
                    }
                }
            }
        }
        Ok(targets)
    }

    fn assign_enumeration(
        &self,
        enumeration: EnumerationId,
        value: Num,
        when: Cond,
        draft: &mut Draft,
    ) {
        for (_, earlier) in draft.enumerations_set.iter().filter(|(other, _)| *other == enumeration)
        {
            draft.faults.push(Cond::and([earlier.clone(), when.clone()]));
        }
        for (guard, value) in value.into_cases() {
            let when = Cond::and([when.clone(), guard]);
            match object_of(&value)
                .and_then(|o| self.variables.enumerations[enumeration].fact_for(self.task, o))
            {
                Some(fact) => draft.effect(when).adds.push(fact),
                None => draft.faults.push(when),
            }
        }
        draft.enumerations_set.push((enumeration, when));
    }

    /// The rules, written out for every derived atom that is reachable.
    pub fn strata(&self) -> Result<Vec<Vec<Axiom>>, Halt> {
        let mut strata = Vec::new();
        for rules in &self.task.strata {
            let mut axioms = Vec::new();
            for rule in rules {
                for args in self.reachable.sorted(rule.head.index()) {
                    let fits = rule
                        .params
                        .iter()
                        .zip(args)
                        .all(|(p, &o)| self.task.types[p.ty].contains(o));
                    if let (true, Some(VariableSlot::Fact(head))) =
                        (fits, self.variables.slot(rule.head, args))
                    {
                        let body = self.cond(&rule.body, true, &mut Binding::of(args));
                        axioms
                            .push(Axiom { head, body: body.map_err(|o| o.halt(&rule.body.span))? });
                    }
                }
            }
            strata.push(axioms);
        }
        Ok(strata)
    }
}

fn object_of(value: &Num) -> Option<ObjectId> {
    match value {
        Num::Const(value) => ObjectId::from_value(*value),
        _ => None,
    }
}
