//! `action`, and the `option` that constrains how actions follow each other.

use super::agent::execution;
use super::import::refuse_beside_pddl;
use super::{effects, presentation};
use crate::goap::errors::Checked;
use crate::goap::lower::Access;
use crate::goap::names::Declared;
use crate::goap::reader::{ScenarioReader, repeated};
use crate::goap::syntax::{Line, formula, keyword, signature, text};
use crate::model::{Action, ActionId, ExecutionSpec, Expr, ExprKind, Sort};
use crate::source::{Diagnostic, Span};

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
    let mut action = Action {
        name: name.text.clone(),
        params,
        precondition: Expr::new(ExprKind::Truth(true), &name.span),
        effects: Vec::new(),
        cost: Expr::new(ExprKind::Number(1.0), &name.span),
        icon: None,
        span: name.span.clone(),
    };
    let (mut conditions, mut cost_given) = (Vec::new(), None);
    let (keywords, mut execution) =
        ([&CLAUSES[..], &execution::CLAUSES].concat(), ExecutionSpec::default());
    reader.each_line(line, |reader, clause| {
        let mut scope = reader.scope(Access::State).within(&action.params);
        match clause.keyword(&keywords, "an action")? {
            "cost" => {
                action.cost = scope.check(&clause.rest(formula())?, Sort::Number)?;
                check_cost(&action.cost, cost_given.replace(clause.start().clone()))?;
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

fn check_cost(cost: &Expr, earlier: Option<Span>) -> Checked {
    match earlier {
        Some(earlier) => Err(repeated("the cost", &cost.span, Some(&earlier)).into()),
        None => refuse_negative(cost),
    }
}

pub fn refuse_negative(cost: &Expr) -> Checked {
    if matches!(cost.kind, ExprKind::Number(value) if value < 0.0) {
        let mistake = Diagnostic::error("a cost cannot be negative").at(&cost.span);
        return Err(mistake.with_help("A* relies on no step making a plan cheaper").into());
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
