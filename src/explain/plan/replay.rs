//! The plan table, made by replaying a plan on the task as written.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use crate::explain::{AutoColumns, Delta, Heading, Phrase, Table, Tone};
use crate::model::{GroundAction, Task, World, exact};
use crate::source::text::number;

/// More columns than this would leave no room for the action.
const MOST_AUTO_COLUMNS: usize = 5;

/// A plan and the full state that it leads to. Steps can be taken back, so that moving to a
/// neighbouring node replays only where the two paths differ.
pub struct Replay {
    task: Arc<Task>,
    features: AutoColumns,
    world: World,
    /// The start, and then each step.
    rows: Vec<ReplayRow>,
}

struct ReplayRow {
    call: Option<GroundAction>,
    g: f64,
    deltas: Vec<Delta>,
    cells: Vec<String>,
}

/// The whole table for a plan. It ends early at a step that does not apply.
pub fn plan_table(task: &Task, plan: &[GroundAction]) -> Table {
    let mut replay = Replay::new(Arc::new(task.clone()));
    let _ = plan.iter().all(|call| replay.push(call));
    replay.table(0..replay.steps() + 1)
}

impl Replay {
    pub fn new(task: Arc<Task>) -> Self {
        let start = task.start();
        Self::from(task, start)
    }

    /// Starts from another state than the task's own.
    pub fn from(task: Arc<Task>, world: World) -> Self {
        let declares_columns = !task.presentation.columns.is_empty();
        let features = AutoColumns::of(&task, if declares_columns { 0 } else { MOST_AUTO_COLUMNS });
        let mut replay = Self { world, task, features, rows: Vec::new() };
        replay.add_row(None, 0.0, Vec::new());
        replay
    }

    pub fn steps(&self) -> usize {
        self.rows.len() - 1
    }

    /// The state after the last step.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn cost(&self) -> f64 {
        self.rows[self.steps()].g
    }

    /// Corrects the cost so far, for a search that was given other costs than the task's.
    pub fn set_cost(&mut self, g: f64) {
        let last = self.steps();
        self.rows[last].g = g;
    }

    /// What the last step changed.
    pub fn last_deltas(&self) -> &[Delta] {
        &self.rows[self.steps()].deltas
    }

    /// Takes one more step, and says whether it applied.
    pub fn push(&mut self, call: &GroundAction) -> bool {
        let Ok((cost, writes)) = self.task.preview(&self.world, call) else { return false };
        let deltas = Delta::among(&self.task, &self.world, writes);
        for delta in &deltas {
            self.task.assign(&mut self.world, delta.variable.clone(), delta.after);
        }
        self.task.derive(&mut self.world);
        self.add_row(Some(call.clone()), exact::add(self.cost(), cost), deltas);
        true
    }

    /// Takes back all but the first `steps` steps.
    pub fn truncate(&mut self, steps: usize) {
        if steps >= self.steps() {
            return;
        }
        for delta in self.rows.drain(steps + 1..).rev().flat_map(|row| row.deltas) {
            self.task.assign(&mut self.world, delta.variable, delta.before);
        }
        self.task.derive(&mut self.world);
    }

    fn add_row(&mut self, call: Option<GroundAction>, g: f64, deltas: Vec<Delta>) {
        let (task, world) = (&*self.task, &self.world);
        let declared = task.presentation.columns.iter().map(|column| task.show_cell(column, world));
        let chosen = self.features.iter().map(|f| f.cell(task, world).unwrap_or_default());
        self.rows.push(ReplayRow { call, g, deltas, cells: declared.chain(chosen).collect() });
    }

    /// Some rows of the table, where row 0 is the start.
    pub fn table(&self, rows: std::ops::Range<usize>) -> Table {
        let task = &*self.task;
        let mut headings = vec![Heading::right("#"), Heading::left("Action")];
        headings.push(Heading::right(Tone::G.of("g")));
        headings.extend(task.presentation.columns.iter().map(|c| Heading::of_column(task, c)));
        headings.extend(self.features.iter().map(|feature| feature.heading(task)));
        let mut rows: Vec<_> = rows.map(|step| self.row(step)).collect();
        if rows.iter().any(|row| row.len() > headings.len()) {
            headings.push(Heading::left("Changes"));
            rows.iter_mut().for_each(|row| row.resize(headings.len(), Phrase::default()));
        }
        Table { headings, rows }
    }

    fn row(&self, step: usize) -> Vec<Phrase> {
        let (task, row) = (&*self.task, &self.rows[step]);
        let action = match &row.call {
            Some(call) => Phrase::from(icon(task, Some(call))) + task.show_call(call),
            None => Phrase::from(icon(task, None)) + Tone::Faint.of("(initial)"),
        };
        let mut cells = vec![Tone::Faint.of(step.to_string()), action, Tone::G.of(number(row.g))];
        let earlier = &self.rows[step.saturating_sub(1)].cells;
        let tone = |now, before| if now == before { Tone::Plain } else { Tone::Notice };
        cells.extend(row.cells.iter().zip(earlier).map(|(now, before)| tone(now, before).of(now)));
        if task.presentation.columns.is_empty() {
            let unshown = row.deltas.iter().filter(|d| !self.features.cover(&d.variable));
            cells.extend(Some(Delta::list(task, unshown)).filter(|list| !list.is_empty()));
        }
        cells
    }
}

/// A step's icon, padded to three cells; nothing at all in a task without icons.
///
/// Terminals disagree on the width of joined and restyled emoji, so only the base is kept.
fn icon(task: &Task, call: Option<&GroundAction>) -> String {
    if task.actions.iter().all(|action| action.icon.is_none()) {
        return String::new();
    }
    let written = call.and_then(|call| task.actions[call.action].icon.as_deref()).unwrap_or("");
    let is_modifier = |c| matches!(c, '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' | '🏻'..='🏿');
    let base = written.split(is_modifier).next().unwrap_or("");
    format!("{base}{} ", " ".repeat(2usize.saturating_sub(base.width())))
}
