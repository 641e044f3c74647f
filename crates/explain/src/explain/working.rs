//! A heuristic's working at one node, as tables for the screen and for a handout.

use crate::explain::{Heading, Table, Tone};
use crate::heuristics::{Explanation, Step};
use crate::limits;
use crate::model::{Sort, Task, World};
use crate::planner::{HeuristicSpec, Run};
use crate::search::NodeId;
use crate::sort::StableSort;
use crate::source::text::number;

/// It owns all that it shows, so the search may move on.
#[derive(Clone)]
pub struct Working {
    pub task: String,
    pub heuristic: String,
    /// The formula or the description that the heuristic's name stands for.
    pub definition: Option<String>,
    /// A sentence that gives the state or, searching backwards, the subgoal.
    pub subject: String,
    pub h: f64,
    pub result: Explanation,
    pub steps: Vec<Step>,
}

impl Working {
    /// `world` is all of the node's state, unless that is a subgoal. At a limit it is left unfinished.
    pub fn new(run: &Run, node: NodeId, h: f64, world: Option<&World>) -> Self {
        let (task, heuristic) = (&run.space.ground().task, run.search.heuristic_of(node));
        let (state, (name, spec)) = (run.search.nodes().state(node), run.heuristic_of(node));
        let declared = task.heuristics.iter().find(|it| it.name.eq_ignore_ascii_case(&name));
        let definition = match (spec, declared) {
            (HeuristicSpec::BuiltIn(built_in), _) => Some(built_in.about().into()),
            (_, declared) => declared.map(|it| task.show_expr(&it.expr, &Default::default())),
        };
        let subject = match (&run.backward, world) {
            (Some(backward), _) => {
                format!("Subgoal, to be reached from the start: {}", backward.show(state))
            }
            (None, world) => {
                format!("State: {}", world.map(|it| show(task, it)).unwrap_or_default())
            }
        };
        Self {
            task: task.presentation.title.clone(),
            heuristic: name.clone(),
            definition: definition.filter(|definition| *definition != name),
            subject,
            h,
            result: heuristic.explain(state),
            steps: if limits::poll().is_ok() { heuristic.steps(state) } else { Vec::new() },
        }
    }

    pub fn at_start(run: &Run) -> Self {
        let world = run.space.ground().task.start();
        Self::new(run, NodeId::default(), run.search.initial_h(), Some(&world))
    }

    pub fn value(&self) -> String {
        number(self.h)
    }
}

fn show(task: &Task, world: &World) -> String {
    let changing = task.changing_symbols();
    let mut values: Vec<_> =
        world.iter().filter(|(variable, _)| changing[variable.symbol]).collect();
    values.stable_sort_by_key(|&(variable, _)| variable);
    let parts =
        values.into_iter().map(|(variable, value)| match task.symbols[variable.symbol].sort {
            Sort::Truth => task.show_variable(variable),
            sort => {
                format!("{} = {}", task.show_variable(variable), task.show_value(Some(sort), value))
            }
        });
    parts.reduce(|all, part| all + ", " + &part).unwrap_or_else(|| "every fact is false".into())
}

/// A column of numbers is aligned to the right.
pub fn working_headings(Explanation { headings, rows, .. }: &Explanation) -> Vec<Heading> {
    let is_number = |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || " .-∞".contains(c));
    let heading = |(column, title): (usize, &String)| {
        let mut cells = rows.iter().filter_map(|row| row.get(column));
        let has_text = cells.clone().any(|cell| !cell.is_empty());
        if has_text && cells.all(is_number) { Heading::right(title) } else { Heading::left(title) }
    };
    headings.iter().enumerate().map(heading).collect()
}

/// The marked rows, if any, stand out.
pub fn working_table(explanation: &Explanation, is_marked: &[bool]) -> Table {
    let row = |(at, row): (usize, &Vec<String>)| {
        let tone = if is_marked.get(at) == Some(&true) { Tone::Notice } else { Tone::Plain };
        row.iter().map(|cell| tone.of(cell)).collect()
    };
    Table {
        headings: working_headings(explanation),
        rows: explanation.rows.iter().enumerate().map(row).collect(),
    }
}
