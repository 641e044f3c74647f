//! `goal NAME { satisfaction ... insistence ... }` and `emergency`.

use chumsky::Parser;
use chumsky::primitive::empty;

use super::clauses;
use crate::goap::statements::import::refuse_beside_pddl;
use crate::goap::statements::presentation::{config, mention};
use crate::goap::syntax::{Formula, Line, formula, keyword, name, text};
use crate::goap::{Access, Checked, Declared, ScenarioReader, repeated};
use crate::model::{
    AgentGoal, Binary, Comparison, Definition, Emergency, Expr, ExprKind, Planning, Sort,
};

const SATISFACTION: &str = "satisfaction";

/// It is also a named goal, so every other command can plan for it.
pub fn goal(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (name, about) = line.head(name().then(text().or_not()))?;
    let (mut satisfaction, mut insistence, mut heuristic) = (None, None, None);
    let (mut conditions, mut interrupts) = (Vec::new(), false);
    let block = ("a goal", &[SATISFACTION, "insistence", "when", "interrupts", "heuristic"][..]);
    clauses(reader, line, block, |reader, keyword, clause| {
        match keyword {
            SATISFACTION => satisfaction = Some(clause.rest(formula())?),
            "insistence" => insistence = Some(clause.rest(formula())?),
            "interrupts" => interrupts = clause.rest(empty().to(true))?,
            "heuristic" => heuristic = Some(mention(reader, clause.rest(config())?)),
            _ => {
                let condition = clause.rest(formula())?;
                conditions.push(reader.scope(Access::State).check(&condition, Sort::Truth)?);
            }
        }
        Ok(())
    })?;
    let Some(satisfaction) = satisfaction else {
        let help = "add `satisfaction` with a number from 0 to 1, or with a condition";
        return name.span.refuse(format!("`{}` does not say when it is met", name.text), help);
    };
    let Planning { threshold, estimate, .. } = reader.task.behaviour.planning;
    let expr = |kind| Expr::new(kind, &satisfaction.span);
    let number = |value| expr(ExprKind::Number(value));
    let fold = |op, left, right| expr(ExprKind::Fold(op, vec![left, right]));

    let mut scope = reader.scope(Access::State);
    let (satisfaction, is_met) = match scope.infer(&satisfaction)? {
        (test, Sort::Truth) => {
            (expr(ExprKind::If(Box::new([test.clone(), number(1.0), number(0.0)]))), test)
        }
        _ => {
            let degree = scope.check(&satisfaction, Sort::Number)?;
            let sides = Box::new([degree.clone(), number(threshold)]);
            (degree, expr(ExprKind::Compare(Comparison::AtLeast, sides)))
        }
    };
    let insistence = match insistence {
        Some(formula) => reader.insistence(&formula, &satisfaction)?,
        None => fold(Binary::Subtract, number(1.0), satisfaction.clone()),
    };
    let missing = fold(Binary::Subtract, number(threshold), satisfaction.clone());
    let shortfall =
        fold(Binary::Multiply, fold(Binary::Max, number(0.0), missing), number(estimate));
    reader.add_goal(&name, about, is_met.clone())?;
    reader.task.behaviour.goals.push(AgentGoal {
        when: (!conditions.is_empty()).then(|| Expr::new(ExprKind::And(conditions), &name.span)),
        name: name.text,
        satisfaction,
        insistence,
        is_met,
        shortfall,
        interrupts,
        heuristic,
    });
    Ok(())
}

impl ScenarioReader<'_> {
    /// Lowers the insistence, the only formula in which `satisfaction` is a name.
    fn insistence(&mut self, formula: &Formula, satisfaction: &Expr) -> Checked<Expr> {
        let meaning = Declared::Definition(self.task.definitions.len());
        let (name, expr, params) = (SATISFACTION.into(), satisfaction.clone(), Vec::new());
        self.task.definitions.push(Definition { name, params, sort: Sort::Number, expr });
        self.names.add(SATISFACTION, meaning);
        let insistence = self.scope(Access::State).check(formula, Sort::Number);
        self.names.remove(SATISFACTION, meaning);
        self.task.definitions.pop();
        insistence
    }
}

/// `emergency flee when threats > 0`
pub fn emergency(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    let (name, condition) = line.rest(name().then_ignore(keyword("when")).then(formula()))?;
    let condition = reader.scope(Access::State).check(&condition, Sort::Truth)?;
    let emergencies = &mut reader.task.behaviour.emergencies;
    if let Some(twin) = emergencies.iter().find(|it| it.name.eq_ignore_ascii_case(&name.text)) {
        let what = format!("the emergency `{}`", name.text);
        return Err(repeated(&what, &name.span, Some(&twin.condition.span)).into());
    }
    emergencies.push(Emergency { name: name.text, condition });
    Ok(())
}
