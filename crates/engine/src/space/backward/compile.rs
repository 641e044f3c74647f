//! Rewrites operators for regression, or says why a task cannot be searched that way.

use super::Condition;
use crate::ground::{Cond, Num, OperatorId, Read};
use crate::limits;
use crate::source::{Diagnostic, Span};
use crate::space::ForwardSpace;
use crate::space::factored::{Domains, Value};

const LONGEST_QUOTE: usize = 80;

pub struct RegressionOperator {
    pub operator: OperatorId,
    pub cost: f64,
    /// At most one for each variable, and the same for `effects`.
    pub preconditions: Vec<Condition>,
    pub effects: Vec<Value>,
}

pub(super) fn goal(
    forward: &ForwardSpace,
    domains: &Domains,
) -> Result<Vec<Condition>, Diagnostic> {
    let task = &forward.ground().task;
    if task.no_repeats {
        let reason = "no action may follow itself, which a set of conditions cannot express";
        return Err(refusal(reason, &task.goal.span));
    }
    // Pruning has then dropped whatever the goal's other parts read.
    if forward.goals().contains(&Cond::FALSE) {
        return Ok(vec![Condition::never()]);
    }
    conditions(forward, domains, forward.goals().iter().flat_map(Cond::conjuncts))
        .map_err(|reason| refusal(&format!("the goal {reason}"), &task.goal.span))
}

pub(super) fn actions(
    forward: &ForwardSpace,
    domains: &Domains,
) -> Result<Vec<RegressionOperator>, Diagnostic> {
    let ground = forward.ground();
    let compile = |&id: &OperatorId| {
        action(forward, domains, id).map_err(|reason| {
            let call = &ground.operators[id].call;
            let reason = format!("{} {reason}", ground.task.show_call(call));
            refusal(&reason, &ground.task.actions[call.action].span)
        })
    };
    forward
        .operators()
        .iter()
        .filter(|&&id| !forward.is_barred(id))
        .take_while(|_| limits::spend(domains.value_count()).is_ok())
        .map(compile)
        .collect()
}

fn refusal(reason: &str, span: &Span) -> Diagnostic {
    span.error(format!("this task cannot be searched backwards: {reason}")).with_help(
        "backward search covers facts and enumerations, with conditions joined by `and` and \
             effects that always happen; search forwards instead",
    )
}

fn action(
    forward: &ForwardSpace,
    domains: &Domains,
    id: OperatorId,
) -> Result<RegressionOperator, String> {
    let (ground, kept) = (forward.ground(), &forward.layout().kept.variables);
    let operator = &ground.operators[id];
    let preconditions = conditions(forward, domains, operator.precondition.conjuncts())?;
    if matches!(operator.cost, Num::Const(cost) if cost < 0.0) {
        return Err("earns a reward".into());
    }
    if !matches!(operator.cost, Num::Const(_)) {
        return Err("has a cost that depends on a number".into());
    }
    let (mut effects, mut cleared) = (Vec::new(), Vec::new());
    for effect in operator.effects.iter().filter(|e| e.writes().any(|written| kept[written])) {
        if let Some(update) = effect.updates.iter().find(|update| kept.numbers[update.target]) {
            let name = ground.task.show_variable(&ground.variables.numbers[update.target]);
            return Err(format!("changes the number `{name}`"));
        }
        if effect.when != Cond::TRUE {
            return Err(format!("has an effect only when `{}`", ground.show_cond(&effect.when)));
        }
        effects.extend(effect.adds.iter().filter_map(|&fact| domains.value_of(fact)));
        cleared.extend(effect.deletes.iter().filter_map(|&fact| domains.value_of(fact)));
    }
    // Deletes apply before adds.
    cleared.retain(|value| !effects.contains(value));
    effects
        .extend(cleared.into_iter().map(|value| domains.values(domains.variable_of(value)).start));
    effects.sort_unstable();
    effects.dedup();
    Ok(RegressionOperator { operator: id, cost: forward.least_cost(id), preconditions, effects })
}

/// Merges the parts that concern one variable.
fn conditions<'a>(
    forward: &ForwardSpace,
    domains: &Domains,
    parts: impl IntoIterator<Item = &'a Cond>,
) -> Result<Vec<Condition>, String> {
    let mut merged: Vec<Condition> = Vec::new();
    for part in parts {
        let condition = domains.condition(part).ok_or_else(|| beyond_regression(forward, part))?;
        match merged.iter_mut().find(|known| known.variable == condition.variable) {
            Some(known) => known.allowed.retain(|value| condition.allowed.contains(value)),
            None => merged.push(condition),
        }
    }
    Ok(merged)
}

fn beyond_regression(forward: &ForwardSpace, cond: &Cond) -> String {
    let ground = forward.ground();
    let mut fault = "offers a choice between variables";
    cond.visit_reads(&mut |read| match read {
        Read::Number(_) => fault = "compares numbers",
        Read::Fact(fact) if ground.variables.facts[fact].is_derived => fault = "is derived",
        Read::Fact(_) => {}
    });
    match ground.show_cond(cond) {
        shown if shown.len() > LONGEST_QUOTE => format!("has a condition that {fault}"),
        shown => format!("needs `{shown}`, which {fault}"),
    }
}
