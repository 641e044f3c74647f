//! A plan with the cost of each step worked out, for setting against another plan.

use super::{Heading, Phrase, Table, Tone};
use crate::model::{Binding, Call, ExprKind, Task, World, round};
use crate::source::text::number;

/// The steps that `other` lacks carry `sign`. Plans are matched by name, since the two may come
/// from tasks that differ.
pub fn cost_table(task: &Task, plan: &[Call], other: &[String], sign: &Phrase) -> Table {
    let mut unmatched = rustc_hash::FxHashMap::<&str, usize>::default();
    other.iter().for_each(|name| *unmatched.entry(name).or_default() += 1);
    let (mut world, mut g, mut rows) = (task.start(), 0.0, Vec::new());
    for (step, call) in (1..).zip(plan) {
        let (name, working) = (task.show_call(call), cost_working(task, call, &world));
        let Ok(cost) = task.apply(&mut world, call) else { break };
        g = round(g + cost);
        let (mark, name) = match unmatched.get_mut(&*name).filter(|left| **left > 0) {
            Some(left) => {
                *left -= 1;
                (Phrase::from(" "), Phrase::from(name))
            }
            None => (sign.clone(), Tone::Strong.of(name)),
        };
        let step = Tone::Faint.of(format!("{step}"));
        rows.push(vec![
            step,
            mark + " " + name,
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

/// `distance(at, shed) / speed = 40 / 7`, or nothing for a cost that is just a number.
pub fn cost_working(task: &Task, call: &Call, world: &World) -> String {
    let (cost, binding) = (&task.actions[call.action].cost, Binding::of(&call.args));
    let (written, worked) =
        (task.show_expr(cost, &binding), task.show_worked(cost, &binding, world));
    match cost.kind {
        ExprKind::Number(_) => String::new(),
        ExprKind::Read(..) => written,
        _ if written == worked => written,
        _ => format!("{written} = {worked}"),
    }
}
