//! Why a walk on a terrain has no plan: walls part the start from the goal.

use super::{Basis, Cause, NoPlan};
use crate::model::Task;
use crate::source::text::plural;

pub fn explain(task: &Task) -> Option<NoPlan> {
    let terrain = task.plain_terrain().filter(|it| it.span == task.goal.span)?;
    let [start, goal] =
        [terrain.position, terrain.goal].map(|it| terrain.locate(it, &task.initial));
    let (mut reached, [goal_x, goal_y]) = (vec![start?], goal?);
    let (mut is_seen, mut next) = (vec![false; terrain.squares().count()], 0);
    is_seen[terrain.index(start?)?] = true;
    while let Some(&at) = reached.get(next) {
        next += 1;
        for there in
            terrain.directions().filter(|&way| terrain.allows(at, way)).map(|way| way.from(at))
        {
            if !std::mem::replace(&mut is_seen[terrain.index(there)?], true) {
                reached.push(there);
            }
        }
    }
    let [x, y] = reached.iter().min_by_key(|[x, y]| {
        u64::from(x.abs_diff(goal_x)).pow(2) + u64::from(y.abs_diff(goal_y)).pow(2)
    })?;
    let cells = plural(reached.len(), "cell");
    let cause = format!("The start reaches {cells}, and the nearest to the goal is ({x},{y}).");
    let summary = format!("the goal ({goal_x},{goal_y}) is cut off from the start");
    Some(NoPlan::new(summary.into(), vec![Cause::new(cause, &terrain.span)], Basis::ClosestState))
}
