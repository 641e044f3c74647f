//! The question: the problem, the rules of the search, and a table to fill in.

use std::io;

use super::document::Document;
use super::graph::Graph;
use super::key::plan_label;
use super::lists::Lists;
use super::problem;
use super::rules::Conventions;
use crate::planner::Termination;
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
    document.open("instruction")?;
    document.paragraph(&[
        "Fill in a row for each pop, with the lists as it leaves them. Some rows will be left over.",
    ])?;
    document.close()?;

    let mut lists = Lists::new(&conventions, timeline);
    let (headings, mut rows) = (lists.headings(), 0);
    document.table("blanks", &headings)?;
    document.row_of_lists(&lists.row(timeline))?;
    let ending = loop {
        while rows < rows_for(iterations.max(timeline.now().iteration)) {
            rows += 1;
            let blanks = headings[1..].iter().map(|_| String::new());
            document.row([rows.to_string()].into_iter().chain(blanks))?;
        }
        if let Err(ending) = timeline.next_iteration() {
            break ending;
        }
    };
    document.end_table()?;

    document.open("line")?;
    for label in ["Expanded", plan_label(graph.as_ref()), "Cost"] {
        document.field(label, None)?;
    }
    document.close().map(|()| ending)
}

fn rows_for(iterations: usize) -> usize {
    FEWEST_ROWS * (iterations / FEWEST_ROWS + 1).next_power_of_two()
}
