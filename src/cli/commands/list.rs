//! `list`: the built-in scenarios.

use clap::Args;
use serde_json::json;

use crate::cli::{Console, Exit, Failure};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::load::{self, Request, builtins};
use crate::model::Task;

#[derive(Args)]
pub struct List {
    /// Print one JSON report
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, console: &Console) -> Result<Exit, Failure> {
        let load = |&name: &&'static str| Ok((name, load::load(&Request::Builtin(name.into()))?));
        let scenarios = builtins::NAMES.iter().map(load).collect::<Result<Vec<_>, Failure>>()?;
        if self.json {
            let entries = scenarios.iter().map(|(name, task)| {
                let (title, about) = (&task.presentation.title, &task.presentation.about);
                json!({"name": name, "title": title, "about": about, "heuristics": heuristics(task)})
            });
            console.print_report(json!({"status": "ok", "scenarios": Vec::from_iter(entries)}))?;
        } else {
            let rows = scenarios.iter().map(|(name, task)| {
                let title = Phrase::from(&task.presentation.title);
                vec![Tone::Accent.of(name), title, heuristics(task).join(", ").into()]
            });
            let headings = ["Name", "Title", "Its own heuristics"].map(Heading::left).to_vec();
            console.print_table(Table { headings, rows: rows.collect() })?;
        }
        Ok(Exit::Success)
    }
}

fn heuristics(task: &Task) -> Vec<&str> {
    task.heuristics.iter().map(|heuristic| heuristic.name.as_str()).collect()
}
