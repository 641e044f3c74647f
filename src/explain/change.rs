//! What one action does to one variable.

use super::{Phrase, Tone};
use crate::model::{Sort, Task, Values, Variable};

#[derive(Clone, Debug)]
pub struct Delta {
    pub variable: Variable,
    pub before: f64,
    pub after: f64,
}

impl Delta {
    /// The writes of [`Task::preview`] that change something.
    pub fn among(task: &Task, values: &impl Values, writes: Vec<(Variable, f64)>) -> Vec<Self> {
        let delta = |(variable, after): (Variable, f64)| {
            let before = task.read(values, variable.symbol, &variable.args);
            (before != after).then_some(Self { variable, before, after })
        };
        writes.into_iter().filter_map(delta).collect()
    }

    /// `health 75 → 95`, `+armed` or `−hidden`.
    pub fn phrase(&self, task: &Task) -> Phrase {
        let name = task.show_variable(&self.variable);
        match task.symbols[self.variable.symbol].sort {
            Sort::Truth if self.after == 1.0 => Tone::Good.of(format!("+{name}")),
            Sort::Truth => Tone::Faint.of(format!("−{name}")),
            sort => {
                let [before, after] =
                    [self.before, self.after].map(|value| task.show_value(Some(sort), value));
                Phrase::from(name)
                    + Tone::Faint.of(format!(" {before} → "))
                    + Tone::Notice.of(after)
            }
        }
    }

    /// Facts that were lost come last, since a narrow screen cuts the end off.
    pub fn list<'a>(task: &Task, deltas: impl IntoIterator<Item = &'a Self>) -> Phrase {
        let mut deltas: Vec<_> = deltas.into_iter().collect();
        deltas
            .sort_by_key(|d| task.symbols[d.variable.symbol].sort == Sort::Truth && d.after == 0.0);
        Phrase::join(deltas.iter().map(|delta| delta.phrase(task)), ", ")
    }
}
