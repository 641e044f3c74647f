//! The columns that tell states apart in a list, read straight from their packed words.
//!
//! Those hold only what survived pruning, so whatever reads anything else is left out.

use std::sync::Arc;

use crate::explain::plan::AutoColumn;
use crate::explain::{AutoColumns, Heading, Phrase, Table, Tone};
use crate::ground::{FactId, NumberId, Read, StateReader};
use crate::model::{Binding, Column, Expr, ExprKind, Task, Variable};
use crate::sort::StableSort;
use crate::source::text::number;
use crate::space::{ForwardSpace, Space};

const MOST_AUTO_COLUMNS: usize = 10;
/// No pane is wide enough for more.
const MOST_DIFFERENCES: usize = 12;

pub struct StateColumns {
    space: Arc<ForwardSpace>,
    /// What can change, but is no part of the searched state.
    dropped: Vec<Variable>,
    columns: Vec<Column>,
    features: Vec<AutoColumn>,
    /// The rest of the searched state.
    others: Vec<Read>,
}

impl StateColumns {
    pub fn new(space: Arc<ForwardSpace>) -> Self {
        let (ground, task) = (space.ground(), &*space.ground().task);
        let facts = FactId::all(ground.variables.facts.len());
        let numbers = NumberId::all(ground.variables.numbers.len());
        let facts = facts.filter(|&id| ground.bounds.fixed(id).is_none()).map(Read::Fact);
        let numbers = numbers.filter(|&id| ground.bounds.fixed_number(id).is_none());
        let (mut others, dropped): (Vec<_>, Vec<_>) = facts
            .chain(numbers.map(Read::Number))
            .partition(|&read| space.layout().kept.variables[read]);
        let dropped: Vec<_> = dropped.iter().map(|&read| variable(&space, read).clone()).collect();

        let written = |expr: &Expr| task.show_expr(expr, &Binding::default());
        let name = task.presentation.state_name.as_ref();
        let mut columns = task.presentation.columns.clone();
        columns.retain(|column| {
            first_read(&column.value, &dropped).is_none()
                && name.map(written) != Some(written(&column.value))
        });
        // Only a bare variable is shown in full by its column.
        let shown = columns.iter().map(|column| &column.value).chain(name);
        let shown: Vec<_> = shown.filter(|expr| matches!(expr.kind, ExprKind::Read(..))).collect();
        let is_shown = |variable: &Variable| shown.iter().any(|expr| may_read(expr, variable));
        others.retain(|&read| !is_shown(variable(&space, read)));

        let mut features: Vec<_> =
            AutoColumns::of(task, MOST_AUTO_COLUMNS).iter().cloned().collect();
        features.retain(|feature| {
            !dropped.iter().any(|variable| feature.covers(variable))
                && others.iter().any(|&read| feature.covers(variable(&space, read)))
        });
        others.retain(|&read| !features.iter().any(|f| f.covers(variable(&space, read))));
        Self { space, dropped, columns, features, others }
    }

    /// A variable that an expression may read, and that the search does not keep.
    pub fn lacks(&self, expr: &Expr) -> Option<&Variable> {
        first_read(expr, &self.dropped)
    }

    pub fn table(&self, states: &[&[u64]]) -> Table {
        let task = &*self.space.ground().task;
        let declared = self.columns.iter().map(|column| Heading::of_column(task, column));
        let mut headings: Vec<_> =
            declared.chain(self.features.iter().map(|feature| feature.heading(task))).collect();
        let differing = self.differing(states);
        headings.extend((!differing.is_empty()).then(|| Heading::left("differs by")));
        let row = |state: &&[u64]| {
            let values = self.space.values(state);
            let declared = self.columns.iter().map(|column| task.show_cell(column, &values));
            let chosen = self.features.iter().map(|f| f.cell(task, &values).unwrap_or_default());
            let mut own: Vec<_> =
                differing.iter().filter_map(|&read| self.show(task, read, state)).collect();
            own.stable_sort_by_key(|&(tone, _)| tone == Tone::Faint);
            let own = own.iter().take(MOST_DIFFERENCES).map(|(tone, text)| tone.of(text));
            let own = Phrase::join(own, ", ");
            declared.chain(chosen).map(Phrase::from).chain([own]).take(headings.len()).collect()
        };
        let rows = states.iter().map(row).collect();
        Table { headings, rows }
    }

    /// What is not the same in all of the states. One on its own is set against the start.
    fn differing(&self, states: &[&[u64]]) -> Vec<Read> {
        let reference = match states {
            [first, _, ..] => first,
            _ => self.space.start(),
        };
        let value = |read, state| match (read, self.space.layout().view(state)) {
            (Read::Fact(fact), view) => view.fact(fact).into(),
            (Read::Number(number), view) => view.number(number).to_bits(),
        };
        let differs =
            |&read: &Read| states.iter().any(|s| value(read, s) != value(read, reference));
        self.others.iter().copied().filter(differs).collect()
    }

    /// A fact is shown where it differs from the start.
    fn show(&self, task: &Task, read: Read, state: &[u64]) -> Option<(Tone, String)> {
        let (layout, variables) = (self.space.layout(), &self.space.ground().variables);
        let (view, start) = (layout.view(state), layout.view(self.space.start()));
        let literal = |fact| variables.show_literal(task, fact, true);
        match read {
            Read::Fact(fact) if view.fact(fact) == start.fact(fact) => None,
            Read::Fact(fact) if view.fact(fact) => Some((Tone::Plain, literal(fact))),
            Read::Fact(fact) if variables.enumeration_of(fact).is_some() => None,
            Read::Fact(fact) => Some((Tone::Faint, format!("−{}", literal(fact)))),
            Read::Number(id) => {
                let name = task.show_variable(&variables.numbers[id]);
                Some((Tone::Plain, format!("{name} = {}", number(view.number(id)))))
            }
        }
    }
}

fn variable(space: &ForwardSpace, read: Read) -> &Variable {
    match read {
        Read::Fact(fact) => &space.ground().variables.facts[fact].variable,
        Read::Number(number) => &space.ground().variables.numbers[number],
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
