//! Relaxes a task. Only what some condition asks for becomes a proposition.

use rustc_hash::FxHashMap;

use super::lists::Lists;
use super::task::{ALWAYS, GOAL, NOBODY, Prop, RelaxedTask, Repeatable};
use crate::ground::{Cond, Effect, FactId, Grounding, Operator, Read, Table};
use crate::heuristics::numeric::{Split, Threshold};
use crate::space::ForwardSpace;

impl RelaxedTask {
    pub fn new(space: &ForwardSpace) -> Self {
        let mut builder = Builder::new(space);
        let goal = builder.conjunction(space.goals());
        builder.add_step(NOBODY, goal, vec![GOAL]);
        builder.add_axioms();
        // Every condition has to be known before an effect can be matched with it.
        let operators = || space.operators().iter().map(|&id| &space.ground().operators[id]);
        let needs: Vec<_> = operators().map(|operator| builder.effect_needs(operator)).collect();
        let mut steps_of = vec![builder.needs.ids()];
        for (owner, (operator, needs)) in (1..).zip(operators().zip(needs)) {
            let first = builder.needs.ids().end;
            for (effect, needs) in needs {
                builder.add_effect(owner, operator, effect, needs);
            }
            steps_of.push(first..builder.needs.ids().end);
        }

        let Builder { props, needs, gives, owners, thresholds, .. } = builder;
        let test = |(id, prop): (u32, &Prop)| match *prop {
            Prop::Literal(fact, holds) => Some((space.layout().bits(fact), holds, id)),
            _ => None,
        };
        let mut repeatables: Vec<_> =
            thresholds.into_iter().map(|watch| watch.repeatable).collect();
        for Repeatable { steps, is_uniform, .. } in &mut repeatables {
            *is_uniform = steps.iter().all(|(_, gain)| gain.step == steps[0].1.step);
        }
        Self {
            space: space.clone(),
            literals: (0..).zip(&props).filter_map(test).collect(),
            repeatables,
            needed_by: needs.inverted(props.len()),
            given_by: gives.inverted(props.len()),
            costs: [0.0]
                .into_iter()
                .chain(space.operators().iter().map(|&id| space.least_cost(id)))
                .collect(),
            props,
            needs,
            gives,
            owners,
            steps_of,
        }
    }
}

struct Watch {
    watched: Vec<Read>,
    repeatable: Repeatable,
}

struct Builder<'a> {
    ground: &'a Grounding,
    kept: &'a Table<bool>,
    props: Vec<Prop>,
    /// For each fact, the propositions that it is false and that it is true.
    literals: Vec<[Option<u32>; 2]>,
    /// For each choice, the members that something needs it not to be.
    shunned: Vec<Vec<FactId>>,
    /// Disjunctions and thresholds seen before, by their debug text.
    known: FxHashMap<String, u32>,
    thresholds: Vec<Watch>,
    watchers: Table<Vec<usize>>,
    needs: Lists,
    gives: Lists,
    owners: Vec<u32>,
}

impl<'a> Builder<'a> {
    fn new(space: &'a ForwardSpace) -> Self {
        let variables = &space.ground().variables;
        Self {
            ground: space.ground(),
            kept: &space.layout().kept.variables,
            props: vec![Prop::Hidden, Prop::Hidden],
            literals: vec![[None; 2]; variables.facts.len()],
            shunned: vec![Vec::new(); variables.choices.len()],
            known: FxHashMap::default(),
            thresholds: Vec::new(),
            watchers: variables.table(Vec::new()),
            needs: Lists::default(),
            gives: Lists::default(),
            owners: Vec::new(),
        }
    }

    fn add_prop(&mut self, prop: Prop) -> u32 {
        self.props.push(prop);
        self.props.len() as u32 - 1
    }

    fn add_step(&mut self, owner: u32, mut needs: Vec<u32>, gives: Vec<u32>) -> u32 {
        needs.retain(|&prop| prop != ALWAYS);
        needs.sort_unstable();
        needs.dedup();
        self.needs.push(if needs.is_empty() { vec![ALWAYS] } else { needs });
        self.gives.push(gives);
        self.owners.push(owner);
        self.owners.len() as u32 - 1
    }

    fn conjunction(&mut self, parts: &[Cond]) -> Vec<u32> {
        let mut needs = Vec::new();
        for part in parts {
            match part {
                Cond::Const(true) => {}
                Cond::Const(false) => needs.push(self.disjunction(Vec::new())),
                Cond::Fact(fact, holds) => needs.push(self.literal(*fact, *holds)),
                Cond::And(parts) => needs.extend(self.conjunction(parts)),
                Cond::Or(parts) => {
                    let branches =
                        parts.iter().map(|part| self.conjunction(part.conjuncts())).collect();
                    needs.push(self.disjunction(branches));
                }
                Cond::Compare(compare) => match Threshold::split(compare) {
                    Split::All(parts) => {
                        needs.extend(parts.into_iter().map(|part| self.threshold(part)))
                    }
                    Split::Any(parts) => {
                        let branches =
                            parts.into_iter().map(|part| vec![self.threshold(part)]).collect();
                        needs.push(self.disjunction(branches));
                    }
                },
            }
        }
        needs
    }

    fn literal(&mut self, fact: FactId, holds: bool) -> u32 {
        // Any action might make a derived fact false, so that is taken to be free.
        if !holds && self.ground.variables.facts[fact].is_derived {
            return ALWAYS;
        }
        self.literals[fact][usize::from(holds)].unwrap_or_else(|| {
            if let (false, Some(choice)) = (holds, self.ground.variables.choice_of(fact)) {
                self.shunned[choice].push(fact);
            }
            let prop = self.add_prop(Prop::Literal(fact, holds));
            *self.literals[fact][usize::from(holds)].insert(prop)
        })
    }

    fn disjunction(&mut self, branches: Vec<Vec<u32>>) -> u32 {
        let next = self.props.len() as u32;
        let prop = *self.known.entry(format!("{branches:?}")).or_insert(next);
        if prop == next {
            self.add_prop(Prop::Hidden);
            for needs in branches {
                self.add_step(NOBODY, needs, vec![prop]);
            }
        }
        prop
    }

    fn threshold(&mut self, threshold: Threshold) -> u32 {
        let Some(watched) = threshold.watched(self.ground) else { return ALWAYS };
        let next = self.props.len() as u32;
        let prop = *self.known.entry(format!("{:?}", threshold.compare)).or_insert(next);
        if prop == next {
            self.add_prop(Prop::Threshold(Box::new(threshold)));
            watched.iter().for_each(|&read| self.watchers[read].push(self.thresholds.len()));
            let repeatable = Repeatable { prop, steps: Vec::new(), is_uniform: false };
            self.thresholds.push(Watch { watched, repeatable });
        }
        prop
    }

    fn add_axioms(&mut self) {
        for axiom in self.ground.strata.iter().flatten().filter(|axiom| self.kept.facts[axiom.head])
        {
            let (needs, head) =
                (self.conjunction(axiom.body.conjuncts()), self.literal(axiom.head, true));
            self.add_step(NOBODY, needs, vec![head]);
        }
    }

    /// The effects that pruning left, each with all that it needs.
    fn effect_needs(&mut self, operator: &'a Operator) -> Vec<(&'a Effect, Vec<u32>)> {
        let (kept, precondition) = (self.kept, self.conjunction(operator.precondition.conjuncts()));
        let effects =
            operator.effects.iter().filter(|effect| effect.writes().any(|written| kept[written]));
        effects
            .map(|e| (e, [&precondition[..], &self.conjunction(e.when.conjuncts())].concat()))
            .collect()
    }

    fn add_effect(&mut self, owner: u32, operator: &Operator, effect: &Effect, needs: Vec<u32>) {
        let displaced = effect.adds.iter().flat_map(|&added| {
            let shunned =
                self.ground.variables.choice_of(added).map(|choice| &self.shunned[choice]);
            shunned.into_iter().flatten().filter(move |&&member| member != added)
        });
        let made_false = effect.deletes.iter().chain(displaced).map(|&fact| self.literals[fact][0]);
        let made_true = effect.adds.iter().map(|&fact| self.literals[fact][1]);
        let gives: Vec<_> =
            made_true.chain(made_false).flatten().filter(|prop| !needs.contains(prop)).collect();
        if !gives.is_empty() {
            self.add_step(owner, needs.clone(), gives);
        }

        let mut touched: Vec<_> =
            effect.writes().flat_map(|read| &self.watchers[read]).copied().collect();
        touched.sort_unstable();
        touched.dedup();
        for index in touched {
            let Watch { watched, repeatable: Repeatable { prop, .. } } = &self.thresholds[index];
            let Prop::Threshold(threshold) = &self.props[*prop as usize] else { continue };
            if !needs.contains(prop) && threshold.effect_gain(self.ground, watched, effect).helps()
            {
                let gain = threshold.gain(self.ground, watched, operator);
                if gain.helps() {
                    let step = self.add_step(owner, needs.clone(), vec![*prop]);
                    self.thresholds[index].repeatable.steps.push((step, gain));
                }
            }
        }
    }
}
