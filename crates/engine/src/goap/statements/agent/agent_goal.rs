//! `goal NAME { satisfaction ... insistence ... }` and `emergency`.

use chumsky::Parser;
use chumsky::primitive::empty;
use rustc_hash::FxHashSet;

use super::clauses;
use crate::goap::statements::import::refuse_beside_pddl;
use crate::goap::statements::presentation::{config, mention};
use crate::goap::syntax::{Formula, Line, formula, keyword, name, text};
use crate::goap::{Access, Checked, Declared, ScenarioReader, repeated};
use crate::model::{
    AgentGoal, Binary, Comparison, Definition, Emergency, Expr, ExprKind, Planning, Sort, Task,
};
use crate::sort::StableSort;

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
    let measure = match reader.scope(Access::State).infer(&satisfaction)? {
        (test, Sort::Truth) => test,
        _ => reader.scope(Access::State).check(&satisfaction, Sort::Number)?,
    };
    let mut goal = by_degrees(&reader.task, &name.text, measure);
    if let Some(formula) = insistence {
        goal.insistence = reader.insistence(&formula, &goal.satisfaction)?;
    }
    reader.add_goal(&name, about, goal.is_met.clone())?;
    let when = (!conditions.is_empty()).then(|| Expr::new(ExprKind::And(conditions), &name.span));
    reader.task.behaviour.goals.push(AgentGoal { when, interrupts, heuristic, ..goal });
    Ok(())
}

/// The goal of which nothing is said but its satisfaction: a number, or a condition.
fn by_degrees(task: &Task, name: &str, measure: Expr) -> AgentGoal {
    let (Planning { threshold, estimate, .. }, span) =
        (&task.behaviour.planning, measure.span.clone());
    let expr = |kind| Expr::new(kind, &span);
    let number = |value| expr(ExprKind::Number(value));
    let fold = |op, left, right| expr(ExprKind::Fold(op, vec![left, right]));
    let (satisfaction, is_met) = match task.sort_of(&measure) {
        Some(Sort::Truth) => {
            (expr(ExprKind::If(Box::new([measure.clone(), number(1.0), number(0.0)]))), measure)
        }
        _ => {
            let sides = Box::new([measure.clone(), number(*threshold)]);
            (measure, expr(ExprKind::Compare(Comparison::AtLeast, sides)))
        }
    };
    let missing = fold(Binary::Subtract, number(*threshold), satisfaction.clone());
    AgentGoal {
        name: name.into(),
        insistence: fold(Binary::Subtract, number(1.0), satisfaction.clone()),
        shortfall: fold(
            Binary::Multiply,
            fold(Binary::Max, number(0.0), missing),
            number(*estimate),
        ),
        satisfaction,
        is_met,
        when: None,
        interrupts: false,
        heuristic: None,
    }
}

impl ScenarioReader<'_> {
    /// An agent also pursues the goals that are plain conditions, each in its written place.
    pub(in crate::goap) fn adopt_plain_goals(&mut self, has_unnamed: bool) {
        let task = &self.task;
        if !task.behaviour.is_agent() {
            return;
        }
        let named = task.named_goals.iter().map(|it| (&it.name[..], &it.expr));
        let unnamed =
            (has_unnamed && !task.goal.conjuncts().is_empty()).then_some(("goal", &task.goal));
        let known = FxHashSet::from_iter(task.behaviour.goals.iter().map(|it| &it.name[..]));
        let plain = named.chain(unnamed).filter(|it| !known.contains(it.0));
        let plain = Vec::from_iter(plain.map(|(name, test)| by_degrees(task, name, test.clone())));
        self.task.behaviour.goals.extend(plain);
        self.task.behaviour.goals.stable_sort_by_key(|goal| goal.is_met.span.bytes().start);
    }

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
