//! The plan table, made by replaying a plan on the task as written.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use crate::explain::{ColumnRole, Delta, Heading, Phrase, StateVariable, Table, Tone};
use crate::ground::Grounding;
use crate::model::{GroundAction, Task, Variable, World, exact};
use crate::source::text::number;
use crate::space::ForwardSpace;

/// In print, more variables than this would leave no room for the action.
const MOST_PRINTED: usize = 5;
/// Up to this many variables, a screen is offered even those that the plan leaves alone.
const FEW: usize = 8;
/// No pane is wide enough for more.
const MOST_OFFERED: usize = 120;

/// A plan and the full state that it leads to. Steps can be taken back, so that moving to a
/// neighbouring node replays only where the two paths differ.
pub struct Replay {
    ground: Arc<Grounding>,
    /// None, if the scenario declares its columns.
    variables: Vec<StateVariable>,
    /// For each of the task's own variables, the one above that shows it.
    shown_by: FxHashMap<Variable, usize>,
    /// Each variable's value after the last step, and how often the plan changes it.
    values: Vec<(f64, usize)>,
    world: World,
    /// The start, and then each step.
    rows: Vec<ReplayRow>,
}

struct ReplayRow {
    call: Option<GroundAction>,
    g: f64,
    deltas: Vec<Delta>,
    /// The variables that the step changed, each with its value before.
    changed: Vec<(usize, f64)>,
    declared: Vec<String>,
}

/// The whole table for a plan, to print. It ends early at a step that does not apply.
pub fn plan_table(space: &ForwardSpace, plan: &[GroundAction]) -> Table {
    let mut replay = Replay::new(space, space.ground().task.start());
    let _ = plan.iter().all(|call| replay.push(call));
    replay.printed_table()
}

impl Replay {
    pub fn new(space: &ForwardSpace, start: World) -> Self {
        Self::with_variables(space.ground().clone(), StateVariable::all(space), start)
    }

    pub fn with_variables(
        ground: Arc<Grounding>,
        mut variables: Vec<StateVariable>,
        world: World,
    ) -> Self {
        variables.retain(|_| ground.task.presentation.columns.is_empty());
        let mut shown_by = FxHashMap::default();
        for (at, variable) in variables.iter().enumerate() {
            shown_by.extend(variable.parts(&ground).map(|part| (part.clone(), at)));
        }
        let values = variables.iter().map(|it| (it.in_world(&ground, &world), 0)).collect();
        let mut replay = Self { ground, variables, shown_by, values, world, rows: Vec::new() };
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
        let task = &*self.ground.task;
        let Ok((cost, writes)) = task.preview(&self.world, call) else { return false };
        let deltas = Delta::among(task, &self.world, writes);
        for delta in &deltas {
            task.assign(&mut self.world, delta.variable.clone(), delta.after);
        }
        task.derive(&mut self.world);
        self.add_row(Some(call.clone()), exact::add(self.cost(), cost), deltas);
        true
    }

    /// Takes back all but the first `steps` steps.
    pub fn truncate(&mut self, steps: usize) {
        if steps >= self.steps() {
            return;
        }
        for row in self.rows.drain(steps + 1..).rev() {
            for delta in row.deltas {
                self.ground.task.assign(&mut self.world, delta.variable, delta.before);
            }
            for &(at, before) in row.changed.iter().rev() {
                self.values[at] = (before, self.values[at].1 - 1);
            }
        }
        self.ground.task.derive(&mut self.world);
    }

    fn add_row(&mut self, call: Option<GroundAction>, g: f64, deltas: Vec<Delta>) {
        let (task, mut changed) = (&*self.ground.task, Vec::new());
        for delta in &deltas {
            let Some(&at) = self.shown_by.get(&delta.variable) else { continue };
            let (before, changes) = self.values[at];
            self.values[at] = (self.variables[at].after(&self.ground, before, delta), changes + 1);
            changed.push((at, before));
        }
        let columns = task.presentation.columns.iter();
        let declared = columns.map(|column| task.show_cell(column, &self.world)).collect();
        self.rows.push(ReplayRow { call, g, deltas, changed, declared });
    }

    /// Some rows of the table, with columns for a screen to choose from. Row 0 is the start.
    pub fn table(&self, rows: Range<usize>) -> Table {
        let mut columns = self.worth_showing(FEW);
        columns.truncate(MOST_OFFERED);
        self.table_of(rows.start..rows.end.min(self.rows.len()), &columns)
    }

    /// Every row, with a few columns. The rest is among the changes.
    pub fn printed_table(&self) -> Table {
        let mut columns = self.worth_showing(MOST_PRINTED);
        columns.truncate(MOST_PRINTED);
        self.table_of(0..self.rows.len(), &columns)
    }

    /// Of more than a few variables, only those that the plan changes. Flags are among the changes.
    fn worth_showing(&self, few: usize) -> Vec<usize> {
        let mut columns = Vec::from_iter(0..self.variables.len());
        columns.retain(|&at| !self.variables[at].is_flag() && !self.variables[at].is_remainder);
        if columns.len() > few {
            columns.retain(|&at| self.values[at].1 > 0);
        }
        columns
    }

    fn table_of(&self, steps: Range<usize>, columns: &[usize]) -> Table {
        let task = &*self.ground.task;
        let mut headings =
            vec![Heading::right("#"), Heading::left("Action").with_role(ColumnRole::Lead)];
        headings.push(Heading::right(Tone::G.of("g")));
        headings.extend(task.presentation.columns.iter().map(|c| Heading::of_column(task, c)));
        headings.extend(columns.iter().map(|&at| self.variables[at].heading.clone()));
        // Only the last values are kept, so earlier ones come from undoing steps.
        let (mut values, mut rows) = (self.values.clone(), Vec::new());
        for step in (steps.start..self.rows.len()).rev() {
            rows.extend(steps.contains(&step).then(|| self.row(step, columns, &values)));
            self.rows[step].changed.iter().rev().for_each(|&(at, before)| values[at].0 = before);
        }
        rows.reverse();
        if rows.iter().any(|row| row.len() > headings.len()) {
            headings.push(Heading::left("Changes"));
            rows.iter_mut().for_each(|row| row.resize(headings.len(), Phrase::default()));
        }
        Table { headings, rows }
    }

    fn row(&self, step: usize, columns: &[usize], values: &[(f64, usize)]) -> Vec<Phrase> {
        let (task, row) = (&*self.ground.task, &self.rows[step]);
        let action = match &row.call {
            Some(call) => Phrase::from(icon(task, Some(call))) + task.show_call(call),
            None => Phrase::from(icon(task, None)) + Tone::Faint.of("(initial)"),
        };
        let mut cells = vec![Tone::Faint.of(step.to_string()), action, Tone::G.of(number(row.g))];
        let earlier = &self.rows[step.saturating_sub(1)].declared;
        let tone = |is_changed| if is_changed { Tone::Notice } else { Tone::Plain };
        cells.extend(row.declared.iter().zip(earlier).map(|(now, old)| tone(now != old).of(now)));
        cells.extend(columns.iter().map(|&at| {
            let cell = self.variables[at].cell(&self.ground, values[at].0);
            cell.plain_as(tone(row.changed.iter().any(|change| change.0 == at)))
        }));
        if task.presentation.columns.is_empty() {
            let is_unshown = |it: &&Delta| {
                self.shown_by.get(&it.variable).is_none_or(|at| match &self.variables[*at] {
                    variable if variable.is_remainder => false,
                    _ => !columns.contains(at),
                })
            };
            let changes = Delta::list(task, row.deltas.iter().filter(is_unshown));
            cells.extend(Some(changes).filter(|list| !list.is_empty()));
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
