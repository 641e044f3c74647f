//! The question: the problem, the rules of the search, and a table to fill in.

use std::io;

use super::document::Document;
use super::graph::Graph;
use super::key::plan_label;
use super::lists::Lists;
use super::problem;
use super::rules::Conventions;
use crate::planner::Termination;
use crate::source::text::plural;
use crate::timeline::Timeline;

/// The blank rows are doubled until some are to spare, so their number tells little of the search.
const FEWEST_ROWS: usize = 12;

/// It has room for at least this many `iterations`, so that sheets of one class can look alike.
pub fn write(
    document: &mut Document<'_>,
    timeline: &mut Timeline,
    iterations: usize,
) -> io::Result<Termination> {
    let conventions = Conventions::of(timeline.run());
    let graph = Graph::of(timeline.run(), &conventions);
    problem::write(document, timeline.run(), &conventions, graph.as_ref())?;
    document.paragraph(&conventions.sentences(graph.is_some()))?;

    let mut lists = Lists::new(&conventions, timeline);
    let (headings, first_row) = (lists.headings(), lists.row(timeline));
    let ending = loop {
        if let Err(ending) = timeline.next_iteration() {
            break ending;
        }
    };
    let done = timeline.now().iteration;
    let (rows, extent) = match ending {
        Termination::Limit(_) => (done, format!("Stop after {}.", plural(done, "iteration"))),
        _ => (rows_for(iterations.max(done)), "Some rows will be left over.".into()),
    };
    document.open("instruction")?;
    document.paragraph(&[format!(
        "Fill in a row for each pop, with the lists as it leaves them. {extent}"
    )])?;
    document.close()?;
    document.table("blanks", &headings)?;
    document.row_of_lists(&first_row)?;
    for row in 1..=rows {
        let blanks = headings[1..].iter().map(|_| String::new());
        document.row([row.to_string()].into_iter().chain(blanks))?;
    }
    document.end_table()?;

    document.open("line")?;
    let asked = if matches!(ending, Termination::Limit(_)) { 1 } else { 3 };
    for label in &["Expanded", plan_label(graph.as_ref()), "Cost"][..asked] {
        document.field(label, None)?;
    }
    document.close().map(|()| ending)
}

fn rows_for(iterations: usize) -> usize {
    FEWEST_ROWS * (iterations / FEWEST_ROWS + 1).next_power_of_two()
}
