//! The table of costs as it is worked in class: each round applies every action once to the costs
//! of the round before.

use super::explore::{Combine, Exploration};
use super::task::{GOAL, NO_OPERATOR, RelaxedTask};
use crate::heuristics::Explanation;
use crate::limits;
use crate::sort::StableSort;
use crate::source::text::number;

/// Rounds past this many are folded into the last column.
const MAX_COLUMNS: usize = 24;

/// `exploration` has been reset to the state, but not run.
pub fn explain(task: &RelaxedTask, exploration: &Exploration, combine: Combine) -> Explanation {
    let rounds = rounds(task, exploration, combine);
    let last = &rounds[rounds.len() - 1];
    let goals = &task.preconditions[task.achievers[GOAL][0]];

    let mut props: Vec<_> = (0..task.props.len() as u32).collect();
    props.stable_sort_by(|&a, &b| last[a as usize].total_cmp(&last[b as usize]));
    props.stable_sort_by_key(|prop| goals.binary_search(prop).is_err());
    let row = |prop: u32| {
        let mark = if goals.binary_search(&prop).is_ok() { " (goal)" } else { "" };
        let costs = rounds.iter().map(|costs| number(costs[prop as usize]));
        Some([task.show_prop(prop)? + mark].into_iter().chain(costs).collect())
    };
    let heading = |round| if round < MAX_COLUMNS { format!("{round}") } else { "last".into() };
    let headings = ["Cost after round".into()].into_iter().chain((0..rounds.len()).map(heading));

    let unmet = goals.iter().map(|&prop| last[prop as usize]).filter(|&cost| cost > 0.0);
    let unmet: Vec<_> = unmet.map(number).collect();
    let summary = match combine {
        _ if last[GOAL as usize].is_infinite() => dead_end(task, last),
        _ if unmet.is_empty() => "0, as no goal costs anything".into(),
        Combine::Max => {
            format!("max({}), the most expensive goal if nothing is deleted", unmet.join(", "))
        }
        Combine::Sum => format!("{}, the goals' costs if nothing is deleted", unmet.join(" + ")),
    };
    let props = props.into_iter().take_while(|_| limits::spend(rounds.len()).is_ok());
    let rows = props.filter_map(row).collect();
    Explanation { summary, headings: headings.collect(), rows, ..Explanation::default() }
}

/// Names a goal that is unreachable.
pub fn dead_end(task: &RelaxedTask, costs: &[f64]) -> String {
    let goals = task.preconditions[task.achievers[GOAL][0]].iter();
    let mut lost = goals.filter(|&&prop| costs[prop as usize].is_infinite());
    let name = lost.find_map(|&prop| task.show_prop(prop)).unwrap_or_else(|| "the goal".into());
    format!("∞, as {name} is out of reach even if nothing is deleted")
}

fn rounds(task: &RelaxedTask, exploration: &Exploration, combine: Combine) -> Vec<Vec<f64>> {
    // Applies some unary operators to `from`, and says whether that lowered anything in `to`.
    let apply = |unaries: std::ops::Range<u32>, from: &[f64], to: &mut [f64]| {
        let mut has_changed = false;
        for unary in unaries {
            let preconditions = task.preconditions[unary].iter().map(|&prop| from[prop as usize]);
            let preconditions = if combine == Combine::Sum {
                preconditions.sum()
            } else {
                preconditions.fold(0.0, f64::max)
            };
            let cost = preconditions + exploration.unaries[unary as usize].cost;
            for &prop in &task.effects[unary] {
                has_changed |= cost < to[prop as usize];
                to[prop as usize] = cost.min(to[prop as usize]);
            }
        }
        has_changed
    };
    // Disjunctions and axioms take no round of their own.
    let free = &task.unaries_of[NO_OPERATOR as usize];
    let settle = |costs: &mut Vec<f64>| while apply(free.clone(), &costs.clone(), costs) {};

    let mut costs = vec![f64::INFINITY; task.props.len()];
    exploration.initially_true.iter().for_each(|&prop| costs[prop as usize] = 0.0);
    let mut rounds: Vec<Vec<f64>> = Vec::new();
    loop {
        settle(&mut costs);
        rounds.push(costs.clone());
        if !apply(free.end..task.preconditions.ids().end, &rounds[rounds.len() - 1], &mut costs) {
            return rounds;
        }
        if rounds.len() == MAX_COLUMNS || limits::spend(costs.len()).is_err() {
            let mut finished = exploration.clone();
            finished.run(task, combine, true);
            rounds.push(finished.costs);
            return rounds;
        }
    }
}

impl RelaxedTask {
    /// For a working, which has no buffers of its own to reuse.
    pub fn hmax(&self, state: &[u64]) -> f64 {
        Exploration::new(self).hmax(self, state)
    }
}
