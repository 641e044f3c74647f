//! Tests whether something is lost for good or used up: would there be a plan if it could be put back?

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::lifts::TestedCause;
use super::restoring::{holding, with_restoring};
use crate::analysis::causes::{Cause, why_never_applies};
use crate::analysis::repairs::{Invariants, Setting, Trials};
use crate::explain::{Phrase, Tone};
use crate::ground::{Grounding, Operator, VariableSlot};
use crate::model::{
    Assignment, Binding, Change, ExprKind, GroundAction, Role, Sort, SymbolId, Task, Variable,
};
use crate::sort::StableSort;

/// The most variables of one symbol that can be put back.
const MOST_VARIABLES: usize = 200;

/// The `suspects` are tried first.
pub fn cause(
    ground: &Grounding,
    suspects: &[SymbolId],
    trials: &mut Trials<'_>,
) -> Option<TestedCause> {
    let invariants = Invariants::of(ground);
    let mut losses = losses(ground, &invariants);
    losses.stable_sort_by_key(|it| !suspects.contains(&it[0].0.symbol));
    losses.iter().find_map(|settings| {
        (!trials.is_spent()).then_some(())?;
        let plan =
            trials.any_plan(with_restoring(&ground.task, settings, &invariants))??.plan.steps;
        let restored =
            |call: &GroundAction| call.action.index().checked_sub(ground.task.actions.len());
        let restored_all: IndexSet<_> = plan.iter().filter_map(restored).collect();
        let loss = Loss {
            ground,
            setting: &settings[*restored_all.first()?],
            path: plan.split(|call| restored(call).is_some()).next()?,
            others: restored_all.iter().skip(1).map(|&at| &settings[at].0).collect(),
        };
        let mut sentences = vec![loss.sentence(trials)?];
        sentences.extend(loss.idle_remedy().into_iter().flatten());
        Some(TestedCause { sentences, variable: loss.setting.0.clone() })
    })
}

/// What the actions can take away, in sets that are put back together. An atom can lose either
/// value, and another variable the one that it starts with.
fn losses(ground: &Grounding, invariants: &Invariants) -> Vec<Vec<Setting>> {
    let (task, variables) = (&*ground.task, &ground.variables);
    let mut found = BTreeMap::<_, BTreeMap<&Variable, f64>>::new();
    let effects = ground.operators.iter().flat_map(|operator| &operator.effects);
    for effect in effects {
        let deletes = effect.deletes.iter().map(|&it| (&variables.facts[it].variable, true));
        let adds = effect.adds.iter().map(|&it| (&variables.facts[it].variable, false));
        let numbers = effect.updates.iter().map(|it| (&variables.numbers[it.target], true));
        for (variable, held) in deletes.chain(adds).chain(numbers) {
            let (is_flag, value) = match task.symbols[variable.symbol].sort {
                Sort::Truth if invariants.is_a_place(variable) => continue,
                Sort::Truth => (!held, f64::from(held)),
                _ => (false, task.value_of(&task.initial, variable)),
            };
            if !value.is_nan() {
                found.entry((is_flag, variable.symbol)).or_default().insert(variable, value);
            }
        }
    }
    let read: Vec<_> = task.expressions().flat_map(|expr| expr.symbols()).collect();
    found.retain(|&(_, symbol), _| {
        task.symbols[symbol].role == Role::State
            && read.contains(&symbol)
            && !task.behaviour.is_internal(symbol)
            && !is_conserved(task, symbol)
    });
    let settings = |set: BTreeMap<&Variable, f64>| {
        set.into_iter().take(MOST_VARIABLES).map(|(it, value)| (it.clone(), value)).collect()
    };
    found.into_values().map(settings).collect()
}

/// Whether amounts only move to and fro between this number and others, as people cross a river.
fn is_conserved(task: &Task, symbol: SymbolId) -> bool {
    let amount = |it: &Assignment| task.show_expr(&it.value, &Binding::default());
    let mut changes = Vec::new();
    for effects in task.actions.iter().map(|action| action.assignments()) {
        for own in effects.iter().filter(|it| it.symbol == symbol) {
            let is_opposite = |it: &&Assignment| ![Change::Set, own.change].contains(&it.change);
            if own.change == Change::Set
                || !effects.iter().any(|it| is_opposite(it) && amount(it) == amount(own))
            {
                return false;
            }
            changes.push(own.change);
        }
    }
    changes.contains(&Change::Increase) && changes.contains(&Change::Decrease)
}

/// The first thing that a plan had to put back.
struct Loss<'a> {
    ground: &'a Grounding,
    setting: &'a Setting,
    /// The steps until then, which are the task's own.
    path: &'a [GroundAction],
    /// What else the plan put back.
    others: Vec<&'a Variable>,
}

impl Loss<'_> {
    fn sentence(&self, trials: &mut Trials<'_>) -> Option<Cause> {
        let (task, (variable, value)) = (&*self.ground.task, self.setting);
        let (mut world, sort) = (task.start(), task.symbols[variable.symbol].sort);
        let mut values = vec![task.value_of(&world, variable)];
        for call in self.path {
            task.apply(&mut world, call).ok()?;
            values.push(task.value_of(&world, variable));
        }
        let (name, wanted) =
            (Tone::Bad.of(task.show_variable(variable)), task.show_value(Some(sort), *value));
        let (now, likewise) = (*values.last()?, self.likewise());
        if sort == Sort::Number {
            let is_low = now < *value;
            let step =
                values.windows(2).rposition(|it| it[0] != it[1] && (it[1] < it[0]) == is_low)?;
            let (fault, verb) =
                if is_low { ("falls too low", "lowers") } else { ("rises too high", "raises") };
            let text = format!(
                " {fault}: {} {verb} it; if it could be put back to {wanted} at any time{likewise}, \
                 there would be a plan",
                task.show_call(&self.path[step]),
            );
            return Some(self.at(step, name + text));
        }
        let lost_at = values.iter().rposition(|it| it == value)?;
        let now = task.show_value(Some(sort), now);
        let (step, text) = if self.is_never_restored() {
            let text = format!(" {now}, and nothing makes it {wanted} again; if something did");
            (lost_at, Phrase::from(" makes ") + name + text)
        } else {
            let fate = if sort == Sort::Truth { now } else { format!("other than {wanted}") };
            let text = format!(" {fate} for good; if something made it {wanted} again");
            (self.point_of_no_return(lost_at, trials)?, Phrase::from(" can leave ") + name + text)
        };
        let call = Phrase::from(task.show_call(self.path.get(step)?));
        Some(self.at(step, call + text + likewise + ", there would be a plan"))
    }

    /// A sentence about the effect of a step on the variable, or else about its action.
    fn at(&self, step: usize, text: Phrase) -> Cause {
        let action = &self.ground.task.actions[self.path[step].action];
        let effect = action.assignments().into_iter().find(|it| it.symbol == self.setting.0.symbol);
        Cause::new(text, effect.map_or(&action.span, |it| &it.span))
    }

    fn likewise(&self) -> String {
        let name = |variable: &Variable| self.ground.task.show_variable(variable);
        match self.others[..] {
            [] => String::new(),
            [other] => format!(", and likewise for {}", name(other)),
            [other, ..] => {
                format!(", and likewise for {} and {} more", name(other), self.others.len() - 1)
            }
        }
    }

    fn is_never_restored(&self) -> bool {
        let (variable, value) = self.setting;
        let slot = self.ground.variables.slot(variable.symbol, &variable.args);
        let Some(VariableSlot::Fact(fact)) = slot else { return false };
        let mut effects = self.ground.operators.iter().flat_map(|operator| &operator.effects);
        !effects.any(|it| if *value == 1.0 { &it.adds } else { &it.deletes }.contains(&fact))
    }

    /// The first step, from the one that changed it, after which no steps lead back to the value.
    fn point_of_no_return(&self, lost_at: usize, trials: &mut Trials<'_>) -> Option<usize> {
        let task = &*self.ground.task;
        let mut is_final = |step: &usize| {
            let mut world = task.start();
            self.path[..=*step].iter().for_each(|call| _ = task.apply(&mut world, call));
            let goal = holding(task, self.setting, &task.goal.span);
            matches!(trials.any_plan(Task { goal, ..task.with_start(&world) }), Some(None))
        };
        let steps = Vec::from_iter(lost_at..self.path.len());
        is_final(steps.last()?).then_some(())?;
        Some(steps[steps[..steps.len() - 1].partition_point(|step| !is_final(step))])
    }

    /// Why an action that could put it back never applies, if there is one.
    fn idle_remedy(&self) -> Option<Vec<Cause>> {
        let (task, (variable, value)) = (&*self.ground.task, self.setting);
        let writes = |call: &GroundAction| task.actions[call.action].assignments();
        let spending =
            self.path.iter().flat_map(writes).rfind(|it| it.symbol == variable.symbol)?;
        let restores = |it: &&Assignment| {
            it.symbol == variable.symbol
                && match it.value.kind {
                    ExprKind::Truth(holds) => f64::from(holds) == *value,
                    ExprKind::Object(object) => object.value() == *value,
                    _ => it.change != spending.change,
                }
        };
        let is_idle = |id| !self.ground.operators.iter().any(|it: &Operator| it.call.action == id);
        let mut remedies =
            task.action_ids().filter(|&id| task.actions[id].assignments().iter().any(restores));
        let remedy = remedies.find(|&id| is_idle(id))?;
        let mut causes = why_never_applies(self.ground, remedy, Binding::default());
        let first = causes.first_mut()?;
        let opening =
            format!("{} could put it back, but never applies: ", task.actions[remedy].name);
        first.text = Phrase::from(opening) + first.text.clone();
        Some(causes)
    }
}
