//! The columns that tell states apart in a list, read straight from their packed words.
//!
//! Those hold only what survived pruning, so whatever reads anything else is left out.

use std::sync::Arc;

use crate::explain::{ColumnRole, Heading, Phrase, StateVariable, Table, Tone};
use crate::ground::{FactId, NumberId};
use crate::model::{Binding, Column, Expr, ExprKind, Variable};
use crate::sort::StableSort;
use crate::space::ForwardSpace;

/// No pane is wide enough for more.
const MOST_COLUMNS: usize = 120;

pub struct StateColumns {
    space: Arc<ForwardSpace>,
    /// What can change, but is no part of the searched state.
    dropped: Vec<Variable>,
    declared: Vec<Column>,
    /// The rest of the searched state.
    variables: Vec<StateVariable>,
}

impl StateColumns {
    pub fn new(space: Arc<ForwardSpace>, mut variables: Vec<StateVariable>) -> Self {
        let (ground, task) = (&**space.ground(), &*space.ground().task);
        let kept = &space.layout().kept.variables;
        let facts = FactId::all(ground.variables.facts.len())
            .filter(|&id| !kept.facts[id] && ground.bounds.fixed(id).is_none())
            .map(|id| &ground.variables.facts[id].variable);
        let numbers = NumberId::all(ground.variables.numbers.len())
            .filter(|&id| !kept.numbers[id] && ground.bounds.fixed_number(id).is_none())
            .map(|id| &ground.variables.numbers[id]);
        let dropped: Vec<_> = facts.chain(numbers).cloned().collect();

        let written = |expr: &Expr| task.show_expr(expr, &Binding::default());
        let name = task.presentation.state_name.as_ref();
        let mut declared = task.presentation.columns.clone();
        declared.retain(|column| {
            first_read(&column.value, &dropped).is_none()
                && name.map(written) != Some(written(&column.value))
        });
        // Only a bare variable is shown in full by its column.
        let shown = declared.iter().map(|column| &column.value).chain(name);
        let square = task.terrain.as_ref().filter(|_| name.is_none()).map(|it| it.position);
        let is_shown = |variable: &Variable| {
            shown.clone().any(|expr| may_read(expr, variable))
                || square.is_some_and(|it| it.contains(&variable.symbol))
        };
        variables.retain(|it| it.is_searched() && !it.parts(ground).all(is_shown));
        Self { space, dropped, declared, variables }
    }

    /// A variable that an expression may read, and that the search does not keep.
    pub fn lacks(&self, expr: &Expr) -> Option<&Variable> {
        first_read(expr, &self.dropped)
    }

    pub fn table(&self, states: &[&[u64]]) -> Table {
        let (ground, layout) = (&**self.space.ground(), self.space.layout());
        let (task, offered) = (&*ground.task, self.worth_offering(states));
        let (flags, variables): (Vec<_>, Vec<_>) = offered.into_iter().partition(|it| it.is_flag());
        let mut headings = vec![Heading::left("").with_role(ColumnRole::Identity)];
        headings.extend(self.declared.iter().map(|column| Heading::of_column(task, column)));
        headings.extend(variables.iter().map(|it| it.heading.clone()));
        let row = |state: &&[u64]| {
            let (values, first) = (layout.values(state), states.iter().position(|it| it == state));
            let mut cells = vec![Phrase::from(first.unwrap_or(0).to_string())];
            cells.extend(self.declared.iter().map(|it| task.show_cell(it, &values).into()));
            cells.extend(variables.iter().map(|it| it.cell(ground, it.in_state(layout, state))));
            cells
        };
        let mut table = Table { headings, rows: states.iter().map(row).collect() };
        if let Some((title, cells)) = self.differing_facts(&flags, states) {
            table.headings.push(Heading::left(title).with_role(ColumnRole::Facts));
            table.rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
        }
        table
    }

    /// For each state, its true facts that some other lacks. The rarest come first, since they say
    /// most where the rest is cut off. A predicate that they all share becomes the heading.
    fn differing_facts(
        &self,
        flags: &[&StateVariable],
        states: &[&[u64]],
    ) -> Option<(String, Vec<Phrase>)> {
        let (ground, layout) = (&**self.space.ground(), self.space.layout());
        let column = |flag: &&StateVariable| {
            let cells = Vec::from_iter(
                states.iter().map(|it| flag.cell(ground, flag.in_state(layout, it))),
            );
            (cells.iter().filter(|cell| !cell.is_empty()).count(), cells)
        };
        let mut columns = Vec::from_iter(flags.iter().map(column));
        columns.retain(|(holders, _)| (1..states.len()).contains(holders));
        columns.stable_sort_by_key(|column| column.0);
        let split = |cell: &Phrase| {
            let text = cell.to_string();
            let (predicate, arguments) = text.split_once([' ', '('])?;
            Some((predicate.to_owned(), arguments.trim_end_matches(')').replace(',', "")))
        };
        let named = || columns.iter().flat_map(|it| &it.1).filter(|cell| !cell.is_empty());
        let (first, mut predicates) = (split(named().next()?), named().map(split));
        let shared =
            first.filter(|first| predicates.all(|it| it.is_some_and(|it| it.0 == first.0)));
        for cell in columns.iter_mut().flat_map(|it| &mut it.1).filter(|_| shared.is_some()) {
            *cell = split(cell).map(|it| it.1).unwrap_or_default().into();
        }
        let cell = |row: usize| {
            let held = columns.iter().map(|it| &it.1[row]).filter(|cell| !cell.is_empty());
            Some(Phrase::join(held.cloned(), ", ")).filter(|it| !it.is_empty())
        };
        let cells = (0..states.len()).map(|row| cell(row).unwrap_or(Tone::Faint.of("-")));
        Some((shared.map_or("differ in".into(), |it| it.0), cells.collect()))
    }

    /// Of too many variables, those that differ among the states are offered first.
    fn worth_offering(&self, states: &[&[u64]]) -> Vec<&StateVariable> {
        let layout = self.space.layout();
        let mut differences = vec![0; layout.words];
        for pair in states.windows(2) {
            let words = differences.iter_mut().zip(pair[0].iter().zip(pair[1]));
            words.for_each(|(bits, (a, b))| *bits |= a ^ b);
        }
        let (mut differing, mut same): (Vec<_>, Vec<_>) = (0..self.variables.len())
            .partition(|&at| self.variables[at].overlaps(layout, &differences));
        differing.stable_sort_by_key(|&at| self.variables[at].is_remainder);
        differing.truncate(MOST_COLUMNS);
        same.retain(|&at| !self.variables[at].is_remainder);

        // A remainder, such as `clear`, adds nothing where the other variables tell the states apart.
        let main = &differing[..differing.partition_point(|&at| !self.variables[at].is_remainder)];
        let values = |state: &&[u64]| -> Vec<u64> {
            main.iter().map(|&at| self.variables[at].in_state(layout, state).to_bits()).collect()
        };
        let rows: Vec<_> = states.iter().map(values).zip(states).collect();
        if rows.iter().all(|a| rows.iter().all(|b| a.0 != b.0 || a.1 == b.1)) {
            differing.truncate(main.len());
        }
        let mut offered: Vec<_> = differing.into_iter().chain(same).take(MOST_COLUMNS).collect();
        offered.stable_sort();
        offered.into_iter().map(|at| &self.variables[at]).collect()
    }
}

fn first_read<'a>(expr: &Expr, variables: &'a [Variable]) -> Option<&'a Variable> {
    let mut found = None;
    expr.visit(&mut |part| found = found.or_else(|| variables.iter().find(|v| may_read(part, v))));
    found
}

/// Whether this very expression names the variable, for some value of its arguments.
fn may_read(expr: &Expr, variable: &Variable) -> bool {
    let ExprKind::Read(symbol, args) = &expr.kind else { return false };
    let fits = |(arg, object): (&Expr, _)| !matches!(&arg.kind, ExprKind::Object(o) if o != object);
    *symbol == variable.symbol && args.iter().zip(&variable.args).all(fits)
}
