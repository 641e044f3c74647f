//! How far a state is from the goal, by which the closest state is picked.

use ordered_float::OrderedFloat;

use crate::ground::{Cond, StateReader};

/// Unmet goal conditions, and then how far the numeric ones are off.
pub type Distance = (usize, OrderedFloat<f64>);

pub fn distance(goals: &[&Cond], state: &impl StateReader) -> Distance {
    let unmet = goals.iter().filter(|goal| !goal.holds(state));
    unmet.fold(Distance::default(), |(count, gap), goal| match goal {
        Cond::Compare(it) => {
            (count + 1, gap + (it.left.value(state) - it.right.value(state)).abs())
        }
        _ => (count + 1, gap),
    })
}
