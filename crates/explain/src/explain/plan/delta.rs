//! What one action does to one variable.

use crate::explain::{Phrase, Tone};
use crate::model::{ObjectId, Sort, Task, Values, Variable};
use crate::sort::StableSort;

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

    /// A fact that moved is shown once. Facts that were lost come last, since a narrow screen cuts the end off.
    pub fn list<'a>(task: &Task, deltas: impl IntoIterator<Item = &'a Self>) -> Phrase {
        let mut deltas: Vec<_> = deltas.into_iter().collect();
        deltas.stable_sort_by_key(|d| {
            task.symbols[d.variable.symbol].sort == Sort::Truth && d.after == 0.0
        });
        let mut phrases = Vec::new();
        while !deltas.is_empty() {
            let delta = deltas.remove(0);
            phrases.push(match deltas.iter().position(|loss| delta.replaces(task, loss)) {
                Some(at) => delta.move_from(task, deltas.remove(at)),
                None => delta.phrase(task),
            });
        }
        Phrase::join(phrases, ", ")
    }

    /// Whether this gains a fact that differs only in its last argument from the one lost.
    fn replaces(&self, task: &Task, loss: &Self) -> bool {
        let (new, old) = (&self.variable, &loss.variable);
        let leading = |args: &[ObjectId]| args.split_last().map(|(_, leading)| leading.to_vec());
        task.symbols[new.symbol].sort == Sort::Truth
            && (new.symbol, self.after, loss.after) == (old.symbol, 1.0, 0.0)
            && leading(&new.args) == leading(&old.args)
    }

    /// `(at truck depot → market)`.
    fn move_from(&self, task: &Task, loss: &Self) -> Phrase {
        let old = task.show_variable(&loss.variable);
        let new = self.variable.args.last().map_or("", |&object| &task.objects[object].name);
        Phrase::from(old.trim_end_matches(')')) + Tone::Faint.of(" → ") + Tone::Notice.of(new) + ")"
    }
}
