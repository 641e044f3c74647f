//! The landmark count for regression. What must come before each value is found once, from the
//! start, and a subgoal counts its unmet conditions and all that must come before them.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::labels::{self, Labels};
use super::working::show;
use crate::heuristics::relaxed::task::RelaxedTask;
use crate::heuristics::relaxed::{value_propositions, wanting_any_value};
use crate::heuristics::{Explanation, Given, Guarantee, Heuristic};
use crate::limits::Limit;
use crate::source::text::plural;
use crate::space::{BackwardSpace, Condition, Space};

pub struct SubgoalLandmarks {
    space: Arc<BackwardSpace>,
    task: RelaxedTask,
    labels: Labels,
    /// For each value.
    props: Vec<u32>,
}

struct Landmarks {
    /// The conditions that the start fails.
    unmet: Vec<Condition>,
    /// The other propositions that every way to them makes true.
    earlier: Vec<u32>,
}

impl SubgoalLandmarks {
    pub fn new(space: &Arc<BackwardSpace>) -> Result<Self, Limit> {
        let (task, mut initially_true) = (RelaxedTask::new(&wanting_any_value(space))?, Vec::new());
        let repeats = &mut vec![1.0; task.preconditions.len()];
        task.read(space.forward.start(), &mut initially_true, repeats);
        let labels = labels::propagate(&task, &initially_true)?;
        Ok(Self { space: space.clone(), props: value_propositions(space, &task), task, labels })
    }

    /// `None` if a condition is out of reach.
    fn landmarks(&self, node: &[u64]) -> Option<Landmarks> {
        let mut unmet = self.space.conditions(node);
        unmet.retain(|condition| !self.space.holds_at_start(condition));
        let is_single = |condition: &&Condition| condition.allowed.len() == 1;
        let asked = unmet.iter().filter(is_single).map(|it| self.props[it.allowed[0] as usize]);
        let mut found: IndexSet<u32, FxBuildHasher> = asked.collect();
        let (conditions, mut next) = (found.len(), 0);
        for condition in &unmet {
            let values = condition.allowed.iter();
            let mut ways =
                values.filter_map(|&it| self.labels[self.props[it as usize] as usize].as_ref());
            let (first, others) = (ways.next()?, Vec::from_iter(ways));
            let is_shared = |prop: &&u32| others.iter().all(|it| it.binary_search(prop).is_ok());
            found.extend(first.iter().filter(is_shared));
        }
        // A long label keeps only its end, whose own labels hold the rest.
        while let Some(&prop) = found.get_index(next) {
            found.extend(labels::label(&self.labels, prop));
            next += 1;
        }
        Some(Landmarks { unmet, earlier: found.into_iter().skip(conditions).collect() })
    }
}

impl Heuristic for SubgoalLandmarks {
    fn estimate(&mut self, node: &[u64]) -> f64 {
        self.landmarks(node).map_or(f64::INFINITY, |it| (it.unmet.len() + it.earlier.len()) as f64)
    }

    fn explain(&self, node: &[u64]) -> Explanation {
        let Some(Landmarks { unmet, earlier }) = self.landmarks(node) else {
            return Explanation::new(
                "∞, as a condition is out of reach even if nothing is deleted",
            );
        };
        let count = plural(unmet.len() + earlier.len(), "landmark");
        let asked = unmet.iter().map(|it| [self.space.show_condition(it), "a condition".into()]);
        let earlier = earlier.iter().map(|&it| [show(&self.task, it), "on the way to one".into()]);
        Explanation::new(format!("{count} between the start and here"))
            .with_table(&["Landmark", "Why"], asked.chain(earlier).map(Vec::from).collect())
            .with_given(Given::FirstColumns(0))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }
}
