//! Columns for a task that declares none, chosen from what its actions change.
//!
//! A number or an enumeration makes a column. So does a predicate that works as one, such as
//! `(at ?place)` where every action that adds a place deletes another.

use crate::explain::Heading;
use crate::model::{
    Args, Assignment, Binding, Dialect, ExprKind, ObjectId, Sort, SymbolId, Task, TypeId, Values,
    Variable,
};
use crate::sort::StableSort;

/// A variable that gets a column.
#[derive(Clone, Debug)]
pub struct AutoColumn {
    /// For a predicate, this lacks the last argument, which is the value.
    variable: Variable,
    /// The type of that last argument.
    choice: Option<TypeId>,
}

/// Every feature of a task, in order of declaration.
#[derive(Clone, Debug, Default)]
pub struct AutoColumns(Vec<AutoColumn>);

impl AutoColumn {
    pub fn symbol(&self) -> SymbolId {
        self.variable.symbol
    }

    pub fn name(&self, task: &Task) -> String {
        let name = task.show_variable(&self.variable);
        match task.dialect {
            Dialect::Pddl => name[1..name.len() - 1].to_owned(),
            Dialect::Goap => name,
        }
    }

    pub fn heading(&self, task: &Task) -> Heading {
        match task.symbols[self.symbol()].sort {
            Sort::Number => Heading::right(self.name(task)),
            _ => Heading::left(self.name(task)),
        }
    }

    /// `None` where it has no value.
    pub fn cell(&self, task: &Task, values: &impl Values) -> Option<String> {
        let Variable { symbol, args } = &self.variable;
        let Some(choice) = self.choice else {
            let value = values.read(*symbol, args).filter(|value| !value.is_nan())?;
            return Some(task.show_value(Some(task.symbols[*symbol].sort), value));
        };
        let holds = |&&object: &&ObjectId| {
            let args: Args = args.iter().copied().chain([object]).collect();
            values.read(*symbol, &args) == Some(1.0)
        };
        let chosen = task.types[choice].members.iter().filter(holds);
        let names: Vec<_> = chosen.map(|&object| task.objects[object].name.as_str()).collect();
        (!names.is_empty()).then(|| names.join(" "))
    }

    pub fn covers(&self, variable: &Variable) -> bool {
        variable.symbol == self.symbol() && variable.args.starts_with(&self.variable.args)
    }
}

impl AutoColumns {
    /// At most `limit` features. A symbol gives all of its features or none.
    pub fn of(task: &Task, limit: usize) -> Self {
        let changing = task.changing_symbols();
        let mut all = Vec::from_iter(task.initial.iter().map(|(variable, _)| variable));
        all.retain(|variable| changing[variable.symbol]);
        all.stable_sort();
        let mut features = Vec::new();
        for variables in all.chunk_by(|a, b| a.symbol == b.symbol) {
            if features.len() + variables.len() <= limit {
                features.extend(features_of(task, variables[0].symbol, variables));
            }
        }
        Self(features)
    }

    pub fn iter(&self) -> impl Iterator<Item = &AutoColumn> {
        self.0.iter()
    }

    /// Whether some feature shows this variable.
    pub fn cover(&self, variable: &Variable) -> bool {
        self.iter().any(|feature| feature.covers(variable))
    }
}

/// `variables` are the symbol's sorted values at the start.
fn features_of(task: &Task, symbol: SymbolId, variables: &[&Variable]) -> Vec<AutoColumn> {
    let declared = &task.symbols[symbol];
    if declared.sort != Sort::Truth {
        return variables
            .iter()
            .map(|&v| AutoColumn { variable: v.clone(), choice: None })
            .collect();
    }
    let Some((&choice, key)) = declared.params.split_last() else { return Vec::new() };
    let keys: Vec<_> =
        variables.iter().map(|v| Variable::new(symbol, &v.args[..key.len()])).collect();
    if keys.windows(2).any(|pair| pair[0] == pair[1]) || !only_moves(task, symbol) {
        return Vec::new();
    }
    keys.into_iter().map(|variable| AutoColumn { variable, choice: Some(choice) }).collect()
}

/// Whether the predicate is ever added, and always beside a delete that differs only at the end.
fn only_moves(task: &Task, symbol: SymbolId) -> bool {
    let key = |assignment: &Assignment| -> Vec<String> {
        let leading = assignment.args.iter().rev().skip(1);
        leading.map(|arg| task.show_expr(arg, &Binding::default()).to_lowercase()).collect()
    };
    let mut is_added = false;
    let is_balanced = task.actions.iter().all(|action| {
        let writes = action.assignments().into_iter().filter(|write| write.symbol == symbol);
        let (deletes, adds): (Vec<_>, Vec<_>) =
            writes.partition(|write| matches!(write.value.kind, ExprKind::Truth(false)));
        is_added |= !adds.is_empty();
        adds.iter().all(|add| deletes.iter().any(|delete| key(add) == key(delete)))
    });
    is_added && is_balanced
}
