//! One planning call as the text of a line.

use serde_json::{Map, Value as Json, json};

use super::actions::Outcome;
use super::cases::Splitter;
use super::clause::{Refusal, fact_name, fact_value, number, number_name, when};
use crate::capture::{FORMAT, MAX_LINE_MIB};
use crate::ground::{Cond, FactId, Grounding, NumberId, OperatorId, Valuation};
use crate::model::{Expr, GroundAction, Role, Values};
use crate::source::Error;
use crate::source::json::{json_number, json_text};

/// What a search was asked, and what it answered.
pub struct PlanningRecord<'a> {
    pub ground: &'a Grounding,
    pub start: Valuation,
    pub goal_name: &'a str,
    pub goal: Vec<Cond>,
    /// Given an operator's written cost, if that is a constant: the cost in force, if that is one.
    /// Infinity is a veto.
    pub price: &'a dyn Fn(OperatorId, Option<f64>) -> Option<f64>,
    pub plan: Option<Vec<GroundAction>>,
    pub time: Option<f64>,
    /// Fields that the format does not know, which a reader shows.
    pub notes: Vec<(&'static str, Json)>,
}

/// The fields of a JSON object, without its braces.
pub struct Line {
    pub fields: String,
    /// The actions and ranges, after a comma. They may be left out if they have not changed.
    pub domain: String,
}

pub fn unrecorded(agent: &str, why: &str) -> Line {
    let fields = inside(&json!({"format": FORMAT, "agent": agent, "unrecorded": why}));
    Line { fields, domain: String::new() }
}

fn inside(object: &Json) -> String {
    let text = json_text(object);
    text[1..text.len() - 1].to_owned()
}

impl<'a> PlanningRecord<'a> {
    /// At the written costs, and with no plan.
    pub fn new(
        ground: &'a Grounding,
        start: &impl Values,
        (goal_name, goal): (&'a str, &Expr),
    ) -> Result<Self, Error> {
        let (start, goal) =
            (ground.variables.valuation(&ground.task, start), ground.conditions(goal)?);
        let (plan, time, notes) = Default::default();
        Ok(Self { ground, start, goal_name, goal, price: &|_, written| written, plan, time, notes })
    }

    /// An error is a sentence that names what a capture cannot express.
    pub fn line(&self, agent: &str) -> Result<Line, String> {
        let (ground, task) = (self.ground, &self.ground.task);
        if task.no_repeats {
            return Err("it has `option no-repeats`".into());
        } else if task.is_durative() {
            return Err("it has durative actions".into());
        }
        let fixed = self.fixed_numbers();
        let undefined = Vec::from_iter(fixed.iter().map(|it| it.filter(|value| value.is_nan())));
        // A number that no action changes is kept as a variable, unless its formula is too hard.
        let splitters = [&undefined, &fixed].map(|fixed| Splitter { ground, fixed });

        let goal = Cond::and(self.goal.iter().cloned());
        let goal = (splitters[0].condition(&goal).or_else(|_| splitters[1].condition(&goal)))
            .and_then(|clauses| when(ground, &clauses))
            .map_err(|why| format!("the goal `{}` {why}", self.goal_name))?;
        let mut actions = Vec::new();
        for id in OperatorId::all(ground.operators.len()) {
            let name = task.show_call(&ground.operators[id].call);
            let attempt = |splitter| self.actions(splitter, id, &name);
            let cases = attempt(&splitters[0]).or_else(|_| attempt(&splitters[1]));
            actions.extend(cases.map_err(|why| format!("the action {name} {why}"))?);
        }

        let mut fields = json!({"format": FORMAT, "agent": agent});
        self.time.inspect(|&time| fields["time"] = json_number(time));
        fields["state"] = self.state().map_err(|why| format!("the state {why}"))?;
        fields["goal"] = json!({"name": self.goal_name, "when": goal});
        let names =
            |plan: &Vec<GroundAction>| Vec::from_iter(plan.iter().map(|it| task.show_call(it)));
        fields["plan"] = self.plan.as_ref().map(names).into();
        self.notes.iter().for_each(|(key, note)| fields[key] = note.clone());
        let domain = format!(
            ",\"actions\":[{}],\"ranges\":{}",
            actions.join(","),
            json_text(&self.ranges())
        );
        let line = Line { fields: inside(&fields), domain };
        match line.fields.len() + line.domain.len() + 2 > MAX_LINE_MIB << 20 {
            true => Err(format!("a call takes more than the {MAX_LINE_MIB} MiB that a line may")),
            false => Ok(line),
        }
    }

    /// The value of each number that no action changes.
    fn fixed_numbers(&self) -> Vec<Option<f64>> {
        let mut fixed = Vec::from_iter(self.start.numbers.iter().copied().map(Some));
        let effects = self.ground.operators.iter().flat_map(|operator| &operator.effects);
        effects.flat_map(|effect| &effect.updates).for_each(|update| fixed[update.target] = None);
        fixed
    }

    fn actions(
        &self,
        splitter: &Splitter<'_>,
        id: OperatorId,
        name: &str,
    ) -> Result<Vec<String>, Refusal> {
        if (self.price)(id, None).is_some_and(f64::is_infinite) {
            return Ok(Vec::new());
        }
        let outcomes = splitter.outcomes(&self.ground.operators[id], &|it| (self.price)(id, it))?;
        let action = |outcome: &Outcome| {
            let (when, then) = (when(self.ground, &outcome.when)?, splitter.effects(outcome)?);
            Ok(json_text(
                &json!({"name": name, "cost": number(outcome.cost)?, "when": when, "then": then}),
            ))
        };
        outcomes.iter().map(action).collect()
    }

    /// Those that are part of the state.
    fn numbers(&self) -> impl Iterator<Item = NumberId> {
        let Grounding { task, variables, .. } = self.ground;
        let role = |&id: &NumberId| task.symbols[variables.numbers[id].symbol].role;
        NumberId::all(variables.numbers.len()).filter(move |id| role(id) != Role::Tally)
    }

    fn state(&self) -> Result<Json, Refusal> {
        let (ground, mut state, fixed) = (self.ground, Map::new(), self.fixed_numbers());
        for fact in FactId::all(self.start.facts.len()).filter(|&fact| self.start.facts[fact]) {
            state.insert(fact_name(ground, fact), fact_value(ground, fact));
        }
        for id in self.numbers() {
            let (name, value) = (number_name(ground, id), self.start.numbers[id]);
            if !value.is_nan() {
                state.insert(name, number(value)?);
            } else if fixed[id].is_none() {
                return Err(format!("gives no value to {name}"));
            }
        }
        Ok(state.into())
    }

    fn ranges(&self) -> Map<String, Json> {
        let Grounding { task, variables, .. } = self.ground;
        let range = |id: NumberId| {
            let (low, high) = task.symbols[variables.numbers[id].symbol].range?;
            Some((number_name(self.ground, id), [low, high].map(json_number).into()))
        };
        self.numbers().filter_map(range).collect()
    }
}
