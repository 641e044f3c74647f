//! Backward relevance (Nebel, Dimopoulos and Koehler, 1997): from conditions to the effects that can
//! achieve them, through any rules.
//!
//! Pruning, why-not and the action graph drive this one walk. Each decides what more it wants of
//! the achievers that it is given.

use super::{Compare, Cond, FactId, GroundEffect, Grounding, Num, OperatorId, PerVariable, Read};
use crate::model::Change;

pub type EffectOf<'a> = (OperatorId, &'a GroundEffect);

pub enum Wanted {
    /// A fact with this value.
    Literal(FactId, bool),
    /// Any change to a variable.
    Change(Read),
    /// The facts in it are wanted both ways, and its numbers are left to the caller.
    Comparison(Box<Compare>),
}

pub struct RelevanceWalk<'a> {
    ground: &'a Grounding,
    writers: PerVariable<Vec<EffectOf<'a>>>,
    /// For each derived fact, the bodies of its axioms.
    bodies: Vec<Vec<&'a Cond>>,
    /// For each variable: whether it has been wanted false, true, or changed in any way.
    is_wanted: PerVariable<[bool; 3]>,
    /// The variables with an entry in `is_wanted`.
    touched: Vec<Read>,
    pending: Vec<Wanted>,
}

impl<'a> RelevanceWalk<'a> {
    pub fn new(ground: &'a Grounding) -> Self {
        let mut writers = ground.variables.per_variable(Vec::new());
        for id in OperatorId::all(ground.operators.len()) {
            for effect in &ground.operators[id].effects {
                effect.writes().for_each(|written| writers[written].push((id, effect)));
            }
        }
        let mut bodies = vec![Vec::new(); ground.variables.facts.len()];
        ground.strata.iter().flatten().for_each(|axiom| bodies[axiom.head].push(&axiom.body));
        let is_wanted = ground.variables.per_variable([false; 3]);
        Self { ground, writers, bodies, is_wanted, touched: Vec::new(), pending: Vec::new() }
    }

    /// Forgets what has been wanted, for a new walk.
    pub fn reset(&mut self) {
        self.touched.drain(..).for_each(|variable| self.is_wanted[variable] = [false; 3]);
    }

    pub fn want(&mut self, cond: &Cond) {
        match cond {
            Cond::Const(_) => {}
            &Cond::Fact(fact, holds) => {
                self.push(Read::Fact(fact), holds.into(), Wanted::Literal(fact, holds));
            }
            Cond::And(parts) | Cond::Or(parts) => parts.iter().for_each(|part| self.want(part)),
            Cond::Compare(compare) => {
                self.pending.push(Wanted::Comparison(compare.clone()));
                cond.visit_reads(&mut |read| {
                    if let Read::Fact(_) = read {
                        self.want_either_way(read);
                    }
                });
            }
        }
    }

    /// Both literals of a fact, or any change to a number.
    pub fn want_either_way(&mut self, variable: Read) {
        match variable {
            Read::Fact(fact) => [true, false].iter().for_each(|&v| self.want(&Cond::Fact(fact, v))),
            Read::Number(_) => self.want_change(variable),
        }
    }

    pub fn want_change(&mut self, variable: Read) {
        self.push(variable, 2, Wanted::Change(variable));
    }

    fn push(&mut self, variable: Read, way: usize, wanted: Wanted) {
        if !std::mem::replace(&mut self.is_wanted[variable][way], true) {
            self.touched.push(variable);
            self.pending.push(wanted);
        }
    }

    /// The next thing wanted, with the effects that can bring it about.
    pub fn step(&mut self) -> Option<(Wanted, Vec<EffectOf<'a>>)> {
        let wanted = self.pending.pop()?;
        let mut achievers = Vec::new();
        match wanted {
            Wanted::Literal(fact, holds) => {
                for body in self.bodies[fact].clone() {
                    self.want(&if holds { body.clone() } else { body.complement() });
                }
                achievers.extend(self.achievers(fact, holds));
            }
            Wanted::Change(variable) => {
                if let Read::Fact(fact) = variable {
                    for body in self.bodies[fact].clone() {
                        body.visit_reads(&mut |read| self.want_change(read));
                    }
                }
                achievers.extend(self.writers(variable));
            }
            Wanted::Comparison(_) => {}
        }
        Some((wanted, achievers))
    }

    pub fn writers(&self, variable: Read) -> impl Iterator<Item = EffectOf<'a>> {
        self.writers[variable].iter().copied()
    }

    /// The effects that can give a fact a value that it did not have.
    fn achievers(&self, fact: FactId, holds: bool) -> impl Iterator<Item = EffectOf<'a>> {
        let listing = move |fact, adds| {
            let writers = self.writers(Read::Fact(fact));
            writers.filter(move |(_, e)| if adds { &e.adds } else { &e.deletes }.contains(&fact))
        };
        let other_values = self.ground.variables.other_values(fact).filter(move |_| !holds);
        let all = listing(fact, holds).chain(other_values.flat_map(move |v| listing(v, true)));
        all.filter(move |(id, _)| {
            !self.ground.operators[*id].required().any(|l| l == (fact, holds))
        })
    }
}

impl Grounding {
    /// Visits what decides an operator's cost, and whether its effects are defined. An effect that
    /// may be undefined decides whether the action applies, even if its target is irrelevant.
    pub fn visit_cost_and_definedness(&self, id: OperatorId, visit: &mut impl FnMut(Read)) {
        let (operator, bounds) = (&self.operators[id], &self.bounds);
        operator.cost.visit_reads(visit);
        let contested = operator.contested_numbers();
        for effect in &operator.effects {
            for update in &effect.updates {
                if update.change != Change::Set
                    && !bounds.is_always_defined(&Num::Var(update.target))
                {
                    visit(Read::Number(update.target));
                }
                if bounds.may_be_undefined(update, &contested) {
                    effect.when.visit_reads(visit);
                    update.value.visit_reads(visit);
                }
            }
        }
    }
}
