//! The plan that a game's own planner gave for the task on screen.

use crate::explain::{Phrase, Table};
use crate::model::GroundAction;

pub struct GamePlan {
    pub title: String,
    pub table: Table,
    /// Those that apply.
    pub steps: Vec<GroundAction>,
    pub verdict: Phrase,
    pub is_invalid: bool,
}
