//! `graph`: what the goal needs, and which actions can supply it.

use clap::Args;
use serde_json::json;

use crate::analysis::action_graph::ActionGraph;
use crate::cli::arguments::{ResourceArgs, TaskArgs};
use crate::cli::{Console, Exit, Failure, searching};
use crate::export;
use crate::limits::Halt;

#[derive(Args)]
pub struct GraphCommand {
    #[command(flatten)]
    task: TaskArgs,
    /// Print the whole graph for Graphviz
    #[arg(long, conflicts_with = "json")]
    dot: bool,
    /// Print the whole graph as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: ResourceArgs,
}

impl GraphCommand {
    pub fn run(self, console: &mut Console) -> Result<Exit, Failure> {
        let (graph, start) = self.limits.limits(console.started).within(|| {
            let task = self.task.load(console)?;
            let graph = searching::watched("grounding", "action", || ActionGraph::new(&task))?;
            Ok::<_, Halt>((graph, task.start()))
        })?;
        if self.json {
            let nodes = export::action_graph::json(&graph, &start);
            console.print_report(json!({"status": "ok", "nodes": nodes}))?;
        } else if self.dot {
            console.stream(|out| export::action_graph::write_dot(&graph, &start, out))?;
        } else {
            let marks = graph.marks(&start);
            let rows = graph.outline(|node| graph.starts_open(node, &marks));
            console.print((0..rows.len()).map(|row| graph.show_row(&rows, row, &marks, &start)))?;
        }
        Ok(Exit::Success)
    }
}
