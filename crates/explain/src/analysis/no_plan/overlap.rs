//! Where durative actions look as if they were meant to overlap.

use crate::analysis::Cause;
use crate::model::{Effect, Expr, ExprKind, Task};

/// Each predicate that lasts only while one action runs, and that another action needs.
pub fn passing_facts(task: &Task) -> Vec<Cause> {
    let mut causes: Vec<Cause> = Vec::new();
    for (action, timing) in task.actions.iter().filter_map(|it| Some((it, it.timing.as_ref()?))) {
        let [start, end] = [&timing.start, &timing.end].map(|it| Effect::assignments(&it.effects));
        let is = |value: &Expr, truth| matches!(value.kind, ExprKind::Truth(it) if it == truth);
        for add in start.into_iter().filter(|it| is(&it.value, true)) {
            let is_undone = end.iter().any(|it| it.symbol == add.symbol && is(&it.value, false));
            let is_it =
                |part: &&Expr| matches!(part.kind, ExprKind::Read(it, _) if it == add.symbol);
            let mut others = task.actions.iter().filter(|other| other.name != action.name);
            let reader = others.find(|other| other.precondition.conjuncts().iter().any(is_it));
            let is_new = causes.iter().all(|cause| cause.span.bytes() != add.span.bytes());
            if let Some(reader) = reader.filter(|_| is_undone && is_new) {
                let (fact, owner) = (&task.symbols[add.symbol].name, &action.name);
                let text = format!(
                    "`{owner}` makes `{fact}` true only while it runs, so `{}` may have to overlap it",
                    reader.name
                );
                causes.push(Cause::new(text, &add.span));
            }
        }
    }
    causes
}
