//! The compiled tasks that living agents hold, so that a crowd of one kind needs only one.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::mind::{CompiledAgent, PlanningOptions};
use crate::limits::Halt;
use crate::model::Task;
use crate::planner::SearchRequest;

/// Each with the heuristic that the game asked for.
static COMPILED: Mutex<Vec<(Option<String>, Weak<CompiledAgent>)>> = Mutex::new(Vec::new());

pub fn compiled(task: &Arc<Task>, heuristic: Option<&str>) -> Result<Arc<CompiledAgent>, Halt> {
    let mut known = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    known.retain(|(_, compiled)| compiled.strong_count() > 0);
    let alike = known.iter().filter(|(label, _)| label.as_deref() == heuristic);
    let mut alive = alike.filter_map(|(_, compiled)| compiled.upgrade());
    if let Some(compiled) = alive.find(|compiled| Arc::ptr_eq(&compiled.task, task)) {
        return Ok(compiled);
    }
    let request = SearchRequest::given(heuristic, Default::default())?;
    let options = PlanningOptions { request, ..Default::default() };
    let compiled = CompiledAgent::new(task.clone(), &options)?;
    known.push((heuristic.map(Into::into), Arc::downgrade(&compiled)));
    Ok(compiled)
}
