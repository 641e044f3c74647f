//! Fluents that are read, but never given a value.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Change, Dialect, ExprKind, Sort, SymbolId, Task, Values, Variable};
use crate::source::Diagnostic;
use crate::source::text::plural;

pub fn fluents(task: &Task) -> impl Iterator<Item = Diagnostic> {
    let mut first_reads = FxHashMap::default();
    for expr in task.expressions() {
        expr.visit(&mut |part| {
            if let ExprKind::Read(symbol, _) = part.kind {
                first_reads.entry(symbol).or_insert(&part.span);
            }
        });
    }
    let mut assigned = FxHashSet::default();
    for effect in task.actions.iter().flat_map(|action| action.assignments()) {
        match effect.change {
            Change::Set => _ = assigned.insert(effect.symbol),
            _ => _ = first_reads.entry(effect.symbol).or_insert(&effect.span),
        }
    }
    let started: FxHashSet<_> = task.initial.iter().map(|(variable, _)| variable.symbol).collect();
    SymbolId::all(task.symbols.len()).filter_map(move |id| {
        let symbol = &task.symbols[id];
        let is_numeric = symbol.sort == Sort::Number && task.dialect == Dialect::Pddl;
        let read = first_reads.get(&id).filter(|_| is_numeric && !assigned.contains(&id))?;
        let (name, example) = match symbol.params[..] {
            [ty] if started.contains(&id) => {
                let members = task.types[ty].members.iter();
                let mut unset =
                    members.filter(|&&object| task.initial.read(id, &[object]).is_none());
                let first = task.show_variable(&Variable::new(id, &[*unset.next()?]));
                match unset.count() {
                    0 => (format!("`{first}`"), first),
                    more => (format!("`{first}`, like {},", plural(more, "other")), first),
                }
            }
            // A table of two or more dimensions, such as distances, is often sparse on purpose.
            _ if started.contains(&id) => return None,
            [] => (format!("`{}`", symbol.name), format!("({})", symbol.name)),
            _ => (format!("`{}`", symbol.name), format!("({} ...)", symbol.name)),
        };
        let help =
            format!("what reads it can never hold or apply; add `(= {example} 0)` to `:init`");
        let warning = Diagnostic::warning(format!("{name} is read, but never initialised"));
        Some(warning.at(read).with_help(help))
    })
}
