//! What can change each variable, for working back from a goal.

use crate::ground::{Cond, Effect, FactId, Grounding, OperatorId, PerVariable, Read};

pub type Writer<'a> = (OperatorId, &'a Effect);

pub struct Writers<'a> {
    ground: &'a Grounding,
    effects: PerVariable<Vec<Writer<'a>>>,
    /// By derived fact: the conditions under which it holds.
    bodies: Vec<Vec<&'a Cond>>,
}

impl<'a> Writers<'a> {
    pub fn new(ground: &'a Grounding) -> Self {
        let mut effects = ground.variables.per_variable(Vec::new());
        for id in OperatorId::all(ground.operators.len()) {
            for effect in &ground.operators[id].effects {
                effect.writes().for_each(|written| effects[written].push((id, effect)));
            }
        }
        let mut bodies = vec![Vec::new(); ground.variables.facts.len()];
        ground.strata.iter().flatten().for_each(|axiom| bodies[axiom.head].push(&axiom.body));
        Self { ground, effects, bodies }
    }

    pub fn of(&self, variable: Read) -> impl Iterator<Item = Writer<'a>> {
        self.effects[variable].iter().copied()
    }

    /// The effects that can give a fact a value that it did not have.
    pub fn of_literal(&self, fact: FactId, holds: bool) -> impl Iterator<Item = Writer<'a>> {
        let list = move |fact, adds| {
            let lists =
                move |(_, e): &Writer<'_>| if adds { &e.adds } else { &e.deletes }.contains(&fact);
            self.of(Read::Fact(fact)).filter(lists)
        };
        let other_values = self.ground.variables.other_values(fact).filter(move |_| !holds);
        let is_news = move |(id, _): &Writer<'_>| {
            !self.ground.operators[*id].required().any(|literal| literal == (fact, holds))
        };
        list(fact, holds)
            .chain(other_values.flat_map(move |other_value| list(other_value, true)))
            .filter(is_news)
    }

    /// The conditions that bring a derived fact towards a value. A plain fact has none.
    pub fn grounds_for(&self, fact: FactId, holds: bool) -> impl Iterator<Item = Cond> {
        self.bodies[fact]
            .iter()
            .map(move |&body| if holds { body.clone() } else { body.complement() })
    }
}
