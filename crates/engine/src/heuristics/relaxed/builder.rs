//! Relaxes a task. Only what some condition asks for becomes a proposition.

use rustc_hash::FxHashMap;

use super::lists::Lists;
use super::task::{ALWAYS, GOAL, NO_OPERATOR, NumericAchievers, Proposition, RelaxedTask};
use crate::ground::{Compare, Cond, FactId, GroundEffect, Grounding, Operator, PerVariable, Read};
use crate::heuristics::numeric::{Split, Threshold};
use crate::limits::{self, Limit};
use crate::space::{Bits, ForwardSpace};

impl RelaxedTask {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        let mut builder = RelaxedTaskBuilder::new(space);
        let goal = builder.conjunction(space.goals());
        Self::towards(goal, builder, space)
    }

    /// A task whose goal is part of the state, for regression. Each variable must have one of its
    /// values, where a value counts only if the state passes the test that comes with it.
    pub fn with_goal_in_state(
        space: &ForwardSpace,
        variables: &[Vec<(Cond, Bits)>],
    ) -> Result<Self, Limit> {
        let (mut builder, mut switches) = (RelaxedTaskBuilder::new(space), Vec::new());
        let mut goal = Vec::new();
        for values in variables {
            let branch = |(value, test): &(Cond, Bits)| {
                let switch = builder.add_prop(Proposition::Hidden);
                switches.push((*test, true, switch));
                [builder.conjunction(value.conjuncts()), vec![switch]].concat()
            };
            let branches = values.iter().map(branch).collect();
            goal.push(builder.disjunction(branches));
        }
        let mut task = Self::towards(goal, builder, space)?;
        task.literals.extend(switches);
        Ok(Self { has_goal_in_state: true, ..task })
    }

    fn towards<'a>(
        goal: Vec<u32>,
        mut builder: RelaxedTaskBuilder<'a>,
        space: &'a ForwardSpace,
    ) -> Result<Self, Limit> {
        builder.add_unary(NO_OPERATOR, goal, vec![GOAL]);
        builder.add_axioms();
        // Every condition has to be known before an effect can be matched with it.
        let operators = || space.operators().iter().map(|&id| &space.ground().operators[id]);
        let relax = |operator| limits::spend(1).map(|()| builder.effect_preconditions(operator));
        let preconditions = operators().map(relax).collect::<Result<Vec<_>, _>>()?;
        let mut unaries_of = vec![builder.preconditions.ids()];
        for (owner, (operator, preconditions)) in (1..).zip(operators().zip(preconditions)) {
            let first = builder.preconditions.ids().end;
            for (effect, preconditions) in preconditions {
                builder.add_effect(owner, operator, effect, preconditions);
            }
            unaries_of.push(first..builder.preconditions.ids().end);
            limits::spend(1 + unaries_of[owner as usize].len())?;
        }

        let RelaxedTaskBuilder { props, preconditions, effects, operator_of, thresholds, .. } =
            builder;
        let test = |(id, prop): (u32, &Proposition)| match *prop {
            Proposition::Literal(fact, holds) => Some((space.layout().bits(fact), holds, id)),
            _ => None,
        };
        let mut numeric_achievers: Vec<_> =
            thresholds.into_iter().map(|watch| watch.numeric).collect();
        for NumericAchievers { unaries, is_uniform, .. } in &mut numeric_achievers {
            *is_uniform = unaries.iter().all(|(_, gain)| gain.step == unaries[0].1.step);
        }
        Ok(Self {
            space: space.clone(),
            literals: (0..).zip(&props).filter_map(test).collect(),
            numeric_achievers,
            has_goal_in_state: false,
            precondition_of: preconditions.inverted(props.len()),
            achievers: effects.inverted(props.len()),
            costs: [0.0]
                .into_iter()
                .chain(space.operators().iter().map(|&id| space.least_cost(id)))
                .collect(),
            props,
            preconditions,
            effects,
            operator_of,
            unaries_of,
        })
    }
}

struct WatchedThreshold {
    watched: Vec<Read>,
    numeric: NumericAchievers,
}

struct RelaxedTaskBuilder<'a> {
    ground: &'a Grounding,
    kept: &'a PerVariable<bool>,
    props: Vec<Proposition>,
    /// For each fact, the propositions that it is false and that it is true.
    literals: Vec<[Option<u32>; 2]>,
    /// For each enumeration, the values that some condition negates.
    negated_values: Vec<Vec<FactId>>,
    /// The propositions of those seen before.
    disjunctions: FxHashMap<Vec<Vec<u32>>, u32>,
    comparisons: FxHashMap<Compare, u32>,
    thresholds: Vec<WatchedThreshold>,
    watchers: PerVariable<Vec<usize>>,
    preconditions: Lists,
    effects: Lists,
    operator_of: Vec<u32>,
}

impl<'a> RelaxedTaskBuilder<'a> {
    fn new(space: &'a ForwardSpace) -> Self {
        let variables = &space.ground().variables;
        Self {
            ground: space.ground(),
            kept: &space.layout().kept.variables,
            props: vec![Proposition::Hidden, Proposition::Hidden],
            literals: vec![[None; 2]; variables.facts.len()],
            negated_values: vec![Vec::new(); variables.enumerations.len()],
            disjunctions: FxHashMap::default(),
            comparisons: FxHashMap::default(),
            thresholds: Vec::new(),
            watchers: variables.per_variable(Vec::new()),
            preconditions: Lists::default(),
            effects: Lists::default(),
            operator_of: Vec::new(),
        }
    }

    fn add_prop(&mut self, prop: Proposition) -> u32 {
        self.props.push(prop);
        self.props.len() as u32 - 1
    }

    fn add_unary(&mut self, owner: u32, mut preconditions: Vec<u32>, effects: Vec<u32>) -> u32 {
        preconditions.retain(|&prop| prop != ALWAYS);
        preconditions.sort_unstable();
        preconditions.dedup();
        self.preconditions.push(if preconditions.is_empty() {
            vec![ALWAYS]
        } else {
            preconditions
        });
        self.effects.push(effects);
        self.operator_of.push(owner);
        self.operator_of.len() as u32 - 1
    }

    fn conjunction(&mut self, parts: &[Cond]) -> Vec<u32> {
        let mut preconditions = Vec::new();
        for part in parts {
            match part {
                Cond::Const(true) => {}
                Cond::Const(false) => preconditions.push(self.disjunction(Vec::new())),
                Cond::Fact(fact, holds) => preconditions.push(self.literal(*fact, *holds)),
                Cond::And(parts) => preconditions.extend(self.conjunction(parts)),
                Cond::Or(parts) => {
                    let branches =
                        parts.iter().map(|part| self.conjunction(part.conjuncts())).collect();
                    preconditions.push(self.disjunction(branches));
                }
                Cond::Compare(compare) => match Threshold::split(compare) {
                    Split::All(parts) => {
                        preconditions.extend(parts.into_iter().map(|part| self.threshold(part)))
                    }
                    Split::Any(parts) => {
                        let branches =
                            parts.into_iter().map(|part| vec![self.threshold(part)]).collect();
                        preconditions.push(self.disjunction(branches));
                    }
                },
            }
        }
        preconditions
    }

    fn literal(&mut self, fact: FactId, holds: bool) -> u32 {
        // Any action might make a derived fact false, so that is taken to be free.
        if !holds && self.ground.variables.facts[fact].is_derived {
            return ALWAYS;
        }
        self.literals[fact][usize::from(holds)].unwrap_or_else(|| {
            if let (false, Some(enumeration)) = (holds, self.ground.variables.enumeration_of(fact))
            {
                self.negated_values[enumeration].push(fact);
            }
            let prop = self.add_prop(Proposition::Literal(fact, holds));
            *self.literals[fact][usize::from(holds)].insert(prop)
        })
    }

    fn disjunction(&mut self, branches: Vec<Vec<u32>>) -> u32 {
        let next = self.props.len() as u32;
        let prop = *self.disjunctions.entry(branches.clone()).or_insert(next);
        if prop == next {
            self.add_prop(Proposition::Hidden);
            for preconditions in branches {
                self.add_unary(NO_OPERATOR, preconditions, vec![prop]);
            }
        }
        prop
    }

    fn threshold(&mut self, threshold: Threshold) -> u32 {
        let Some(watched) = threshold.watched(self.ground) else { return ALWAYS };
        let next = self.props.len() as u32;
        let prop = *self.comparisons.entry(threshold.compare.clone()).or_insert(next);
        if prop == next {
            self.add_prop(Proposition::Threshold(Box::new(threshold)));
            watched.iter().for_each(|&read| self.watchers[read].push(self.thresholds.len()));
            let numeric = NumericAchievers { prop, unaries: Vec::new(), is_uniform: false };
            self.thresholds.push(WatchedThreshold { watched, numeric });
        }
        prop
    }

    fn add_axioms(&mut self) {
        for axiom in self.ground.strata.iter().flatten().filter(|axiom| self.kept.facts[axiom.head])
        {
            let (preconditions, head) =
                (self.conjunction(axiom.body.conjuncts()), self.literal(axiom.head, true));
            self.add_unary(NO_OPERATOR, preconditions, vec![head]);
        }
    }

    /// The effects that pruning left, each with its conditions and the precondition.
    fn effect_preconditions(
        &mut self,
        operator: &'a Operator,
    ) -> Vec<(&'a GroundEffect, Vec<u32>)> {
        let (kept, precondition) = (self.kept, self.conjunction(operator.precondition.conjuncts()));
        let effects =
            operator.effects.iter().filter(|effect| effect.writes().any(|written| kept[written]));
        effects
            .map(|e| (e, [&precondition[..], &self.conjunction(e.when.conjuncts())].concat()))
            .collect()
    }

    fn add_effect(
        &mut self,
        owner: u32,
        operator: &Operator,
        effect: &GroundEffect,
        preconditions: Vec<u32>,
    ) {
        let displaced = effect.adds.iter().flat_map(|&added| {
            let negated_values = self
                .ground
                .variables
                .enumeration_of(added)
                .map(|enumeration| &self.negated_values[enumeration]);
            negated_values.into_iter().flatten().filter(move |&&member| member != added)
        });
        let made_false = effect.deletes.iter().chain(displaced).map(|&fact| self.literals[fact][0]);
        let made_true = effect.adds.iter().map(|&fact| self.literals[fact][1]);
        let effects: Vec<_> = made_true
            .chain(made_false)
            .flatten()
            .filter(|prop| !preconditions.contains(prop))
            .collect();
        if !effects.is_empty() {
            self.add_unary(owner, preconditions.clone(), effects);
        }

        let mut touched: Vec<_> =
            effect.writes().flat_map(|read| &self.watchers[read]).copied().collect();
        touched.sort_unstable();
        touched.dedup();
        for index in touched {
            let WatchedThreshold { watched, numeric: NumericAchievers { prop, .. } } =
                &self.thresholds[index];
            let Proposition::Threshold(threshold) = &self.props[*prop as usize] else { continue };
            if !preconditions.contains(prop)
                && threshold.effect_gain(self.ground, watched, effect).helps()
            {
                let gain = threshold.gain(self.ground, watched, operator);
                if gain.helps() {
                    let unary = self.add_unary(owner, preconditions.clone(), vec![*prop]);
                    self.thresholds[index].numeric.unaries.push((unary, gain));
                }
            }
        }
    }
}
