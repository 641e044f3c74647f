//! Narrows the precondition of an action that never applies to a minimal unsatisfiable part.

use std::sync::Arc;

use super::Subject;
use crate::analysis::Searcher;
use crate::ground::Grounding;
use crate::limits::{Halt, Limits};
use crate::model::{Action, ActionId, Aggregate, Expr, ExprKind, Param, Task};

/// The limit of each search that narrows the answer. If it is reached, more conditions are listed.
const ITERATIONS: u64 = 20_000;

#[derive(Clone, Debug)]
pub struct Blocker {
    pub condition: Expr,
    pub shown: String,
}

pub(super) fn find(
    ground: &Arc<Grounding>,
    subject: &Subject,
    searcher: Searcher,
) -> Result<Vec<Blocker>, Halt> {
    let narrow = |&id: &ActionId| narrow(ground, &ground.task.actions[id], subject, searcher);
    Ok(subject.actions.iter().map(narrow).collect::<Result<Vec<_>, _>>()?.concat())
}

fn narrow(
    ground: &Arc<Grounding>,
    action: &Action,
    subject: &Subject,
    searcher: Searcher,
) -> Result<Vec<Blocker>, Halt> {
    let task = &ground.task;
    let brief = Searcher { limits: Limits { iterations: Some(ITERATIONS), ..searcher.limits } };
    let can_hold = |parts: &[&Expr]| {
        let some_call = for_some_call(action, subject, parts);
        let Ok(cond) = ground.condition(&some_call, &subject.binding()) else { return Ok(None) };
        match brief.can_reach(ground, &cond) {
            Err(Halt::Stopped(_) | Halt::GaveUp(_)) => Ok(None),
            answer => answer.map(Some),
        }
    };
    let mut parts = action.precondition.conjuncts();
    for part in &parts {
        if can_hold(&[part])? == Some(false) {
            return Ok(vec![blocker(task, subject, part)]);
        }
    }
    // This search decides what is claimed, so it may not give up early.
    let whole = ground.condition(&for_some_call(action, subject, &parts), &subject.binding())?;
    if searcher.can_reach(ground, &whole)? {
        return Ok(Vec::new());
    }
    for position in (0..parts.len()).rev() {
        let spared = parts.remove(position);
        if can_hold(&parts)? != Some(false) {
            parts.insert(position, spared);
        }
    }
    Ok(parts.into_iter().map(|part| blocker(task, subject, part)).collect())
}

/// The parts, existentially quantified over the parameters that the subject leaves unbound.
fn for_some_call(action: &Action, subject: &Subject, parts: &[&Expr]) -> Expr {
    let body = Expr::new(ExprKind::And(parts.iter().copied().cloned().collect()), &action.span);
    let is_read = |param: &&Param| body.reads_param(param);
    let params: Vec<_> =
        action.params[subject.args.len()..].iter().filter(is_read).cloned().collect();
    if params.is_empty() {
        return body;
    }
    let (aggregate, body) = (Aggregate::Any, Box::new(body));
    Expr::new(ExprKind::Over { aggregate, params, filter: None, body }, &action.span)
}

fn blocker(task: &Task, subject: &Subject, condition: &Expr) -> Blocker {
    Blocker { condition: condition.clone(), shown: task.show_expr(condition, &subject.binding()) }
}
