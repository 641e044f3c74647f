//! A plan with the cost of each step worked out, for setting against another plan.

use crate::explain::{Heading, Phrase, Table, TimeChart, Tone};
use crate::model::{Binding, Dialect, Expr, ExprKind, GroundAction, Task, World, exact};
use crate::planner::FoundPlan;
use crate::source::text::number;

/// The steps that `other` lacks carry `sign`. Plans are matched by name, since the two may come
/// from tasks that differ.
pub fn cost_table(task: &Task, plan: &FoundPlan, other: &[String], sign: &Phrase) -> Table {
    let mut unmatched = rustc_hash::FxHashMap::<&str, usize>::default();
    other.iter().for_each(|name| *unmatched.entry(name).or_default() += 1);
    let mut marked = |call| {
        let name = task.show_call(call);
        let Some(left) = unmatched.get_mut(&*name).filter(|left| **left > 0) else {
            return sign.clone() + " " + Tone::Strong.of(name);
        };
        *left -= 1;
        Phrase::from("  ") + name
    };
    if let Some(schedule) = &plan.schedule {
        let mut chart = TimeChart::of(task, schedule).table(0..schedule.steps.len(), 0);
        chart
            .rows
            .iter_mut()
            .zip(&schedule.steps)
            .for_each(|(row, it)| row[TimeChart::ACTION] = marked(&it.call));
        return chart;
    }
    let (mut world, mut g, mut rows) = (task.start(), 0.0, Vec::new());
    for (step, call) in (1..).zip(&plan.steps) {
        let working = cost_working(task, call, &world);
        let Ok(cost) = task.apply(&mut world, call) else { break };
        g = exact::add(g, cost);
        let step = Tone::Faint.of(format!("{step}"));
        rows.push(vec![
            step,
            marked(call),
            number(cost).into(),
            Tone::G.of(number(g)),
            Tone::Faint.of(working),
        ]);
    }
    let mut headings = vec![Heading::right("#"), Heading::left("  Action"), Heading::right("Cost")];
    headings.push(Heading::right(Tone::G.of("g")));
    if rows.iter().all(|row| row[4].is_empty()) {
        rows.iter_mut().for_each(|row| row.truncate(4));
    } else {
        headings.push(Heading::left("Cost worked out"));
    }
    Table { headings, rows }
}

/// `metres(at, place) / speed = 40 / 7`, or nothing for a cost that is just a number.
pub fn cost_working(task: &Task, call: &GroundAction, world: &World) -> String {
    let (cost, binding) = (&task.actions[call.action].cost, Binding::of(&call.args));
    if matches!(cost.kind, ExprKind::Number(_)) {
        return String::new();
    }
    let written = as_typed(task, cost, &binding);
    match arithmetic(task, cost, world, &binding) {
        Expr { kind: ExprKind::Number(_), .. } => written,
        worked => format!("{written} = {}", task.show_expr(&worked, &binding)),
    }
}

/// A formula on one line. A scenario's is quoted, since its definitions have been written out.
pub fn as_typed(task: &Task, formula: &Expr, binding: &Binding) -> String {
    if task.dialect == Dialect::Pddl || matches!(formula.kind, ExprKind::Number(_)) {
        return task.show_expr(formula, binding);
    }
    let code = formula.span.text().lines().filter_map(|line| line.split('#').next());
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

/// The sums that are left once each name has its value and each `if` has been decided.
fn arithmetic(task: &Task, expr: &Expr, world: &World, binding: &Binding) -> Expr {
    let value = |expr: &Expr| {
        Expr::new(ExprKind::Number(task.eval(expr, world, &mut binding.clone())), &expr.span)
    };
    let operand = |part: &Expr| {
        let text = part.span.text();
        let is_applied = |name: &str| {
            text.split('(').next() == Some(name) && text.find(')') == Some(text.len() - 1)
        };
        let is_name = task.definitions.iter().any(|d| text == d.name || is_applied(&d.name));
        if is_name { value(part) } else { arithmetic(task, part, world, binding) }
    };
    let kind = match &expr.kind {
        ExprKind::Fold(op, parts) => ExprKind::Fold(*op, parts.iter().map(operand).collect()),
        ExprKind::Unary(op, inner) => ExprKind::Unary(*op, Box::new(operand(inner))),
        ExprKind::If(parts) => {
            return operand(
                &parts[if task.holds(&parts[0], world, &mut binding.clone()) { 1 } else { 2 }],
            );
        }
        _ => return value(expr),
    };
    Expr::new(kind, &expr.span)
}
