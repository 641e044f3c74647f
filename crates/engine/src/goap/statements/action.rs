//! `action`, and the `option` that constrains how actions follow each other.

use super::agent::execution;
use super::import::refuse_beside_pddl;
use super::{effects, presentation};
use crate::goap::syntax::{Line, formula, keyword, signature, text};
use crate::goap::{Access, Checked, Declared, ScenarioReader, repeated};
use crate::model::{Action, ActionId, ExecutionSpec, Expr, ExprKind, Sort};
use crate::source::Span;

const CLAUSES: [&str; 6] = ["cost", "when", "then", "if", "for", "icon"];

pub fn action(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    let (name, binders) = line.head(signature())?;
    let params = reader.scope(Access::State).bind(&binders)?;
    for (position, param) in params.iter().enumerate() {
        if let Some(twin) = params[..position].iter().find(|earlier| earlier.name == param.name) {
            let help =
                format!("name them apart, as in `from: {0}, to: {0}`", binders[position].ty.text);
            let what = format!("the parameter `{}`", param.name);
            return Err(repeated(&what, &param.span, Some(&twin.span)).with_help(help).into());
        }
    }
    let mut action = Action::new(&name.text, params, &name.span);
    let (mut conditions, mut cost_given) = (Vec::new(), None);
    let (keywords, mut execution) =
        ([&CLAUSES[..], &execution::CLAUSES].concat(), ExecutionSpec::default());
    reader.each_line(line, |reader, clause| {
        let mut scope = reader.scope(Access::State).within(&action.params);
        match clause.keyword(&keywords, "an action")? {
            "cost" => {
                action.cost = scope.check(&clause.rest(formula())?, Sort::Number)?;
                if let Some(earlier) = cost_given.replace(clause.start().clone()) {
                    return Err(repeated("the cost", &action.cost.span, Some(&earlier)).into());
                }
                refuse_negative(&action.cost)?;
            }
            "when" => conditions.push(scope.check(&clause.rest(formula())?, Sort::Truth)?),
            "icon" => action.icon = Some(presentation::one_symbol(clause.rest(text())?)?),
            word if execution::CLAUSES.contains(&word) => {
                reader.execution(&mut execution, &action.params, clause)?;
            }
            _ => action.effects.extend(effects::clause(&mut scope, &reader.task, clause)?),
        }
        Ok(())
    })?;
    effects::refuse_conflicts(&reader.task, &action.effects)?;
    action.precondition = all_of(conditions, &name.span);
    reader.declare(&name, Declared::Action(ActionId::new(reader.task.actions.len())))?;
    reader.task.behaviour.execution.insert(ActionId::new(reader.task.actions.len()), execution);
    reader.task.actions.push(action);
    Ok(())
}

pub fn refuse_negative(cost: &Expr) -> Checked {
    if matches!(cost.kind, ExprKind::Number(value) if value < 0.0) {
        let message = "a cost cannot be negative";
        return cost.span.refuse(message, "A* relies on no step making a plan cheaper");
    }
    Ok(())
}

fn all_of(mut conditions: Vec<Expr>, span: &Span) -> Expr {
    match conditions.len() {
        0 => Expr::new(ExprKind::Truth(true), span),
        1 => conditions.remove(0),
        _ => Expr::new(ExprKind::And(conditions), span),
    }
}

/// `option no-repeats`
pub fn option(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    line.rest(keyword("no-repeats"))?;
    reader.task.no_repeats = true;
    Ok(())
}
