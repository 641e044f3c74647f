//! The relaxations step by step, as they are worked in class. Every value is read from the
//! heuristic's own exploration, so the steps cannot disagree with the estimate.

mod cuts;
mod drawing;
mod planning_graph;
#[cfg(test)]
mod tests;

pub use cuts::{CutRound, lmcut};
pub use planning_graph::planning_graph;

use super::explore::Exploration;
use super::names::Names;
use super::task::RelaxedTask;
use crate::heuristics::{Diagram, Explanation, Given, Step};
use crate::sort::StableSort;
use crate::source::text::number;

/// Steps are worked out while a key waits, and no one reads more than this.
const MOST_ROWS: usize = 200;
const MOST_ROUNDS: usize = 60;
/// The rounds shown, times the size of the task.
const MOST_WORK: usize = 2_000_000;

/// The steps so far, for one state.
struct Steps<'a> {
    task: &'a RelaxedTask,
    names: Names<'a>,
    repeats: Vec<f64>,
    round: String,
    steps: Vec<Step>,
}

impl<'a> Steps<'a> {
    /// Begins with the relaxed task. `start` has been reset to the state.
    fn new(task: &'a RelaxedTask, start: &Exploration) -> Self {
        let (mut names, repeats) = (Names::new(task, &start.initially_true), start.repeats.clone());
        names.unaries.retain(|&unary| repeats[unary as usize].is_finite());
        let mut steps = Self { task, names, repeats, round: "Setting out".into(), steps: vec![] };
        let Self { names, .. } = &steps;
        let held = names.props(names.props.iter().copied().filter(|&prop| names.holds(prop)));
        let instruction = format!(
            "Deletes are ignored. True at the start: {}.",
            if held.is_empty() { "nothing" } else { &held }
        );
        let table = table(
            ["Action", "Cost", "Preconditions", "Adds"],
            &names.unaries,
            |_| false,
            |it| {
                let cost = number(start.unaries[it as usize].cost);
                [
                    steps.action(it),
                    cost,
                    names.props(names.preconditions(it)),
                    names.props(names.effects(it)),
                ]
            },
        );
        steps.push("the relaxed task", &instruction, table.given(4), String::new());
        steps
    }

    fn most_rounds(&self) -> usize {
        (MOST_WORK / self.task.operator_of.len()).clamp(1, MOST_ROUNDS)
    }

    fn action(&self, unary: u32) -> String {
        self.names.unary(unary, self.repeats[unary as usize])
    }

    fn push(&mut self, title: &str, instruction: &str, table: Rows, finding: String) {
        self.steps.push(Step {
            round: self.round.clone(),
            title: title.into(),
            instruction: instruction.into(),
            answer: Explanation { summary: finding, ..table.table },
            is_marked: table.is_marked,
            diagram: None,
        });
    }

    /// Gives the last step its graph.
    fn illustrate(&mut self, diagram: Option<Diagram>) {
        self.steps.last_mut().into_iter().zip([diagram]).for_each(|(step, it)| step.diagram = it);
    }
}

#[derive(Default)]
struct Rows {
    table: Explanation,
    is_marked: Vec<bool>,
}

impl Rows {
    fn given(self, columns: usize) -> Self {
        Self { table: self.table.with_given(Given::FirstColumns(columns)), ..self }
    }
}

/// A row for each id. Of too many, the marked ones are kept first.
fn table<const N: usize>(
    headings: [&str; N],
    ids: &[u32],
    is_marked: impl Fn(u32) -> bool,
    row: impl Fn(u32) -> [String; N],
) -> Rows {
    let mut kept = ids.to_vec();
    if kept.len() > MOST_ROWS {
        kept.stable_sort_by_key(|&id| !is_marked(id));
        kept.truncate(MOST_ROWS);
    }
    let mut rows: Vec<_> = kept.iter().map(|&id| row(id).to_vec()).collect();
    if ids.len() > MOST_ROWS {
        let rest = format!("and {} more", number((ids.len() - MOST_ROWS) as f64));
        rows.push([vec![rest], vec![String::new(); N - 1]].concat());
    }
    let table = Explanation::default().with_table(&headings, rows);
    Rows { table, is_marked: kept.into_iter().map(is_marked).collect() }
}
