//! Finds the step that led into a dead end, and the condition that it deleted.

use petgraph::visit::{Bfs, NodeFiltered, Walker};

use crate::analysis::Cause;
use crate::analysis::action_graph::{ActionGraph, NodeKind, NodeMark};
use crate::explain::obstacle::BoundCondition;
use crate::explain::{Phrase, Tone};
use crate::ground::Grounding;
use crate::model::{GroundAction, World};

/// A larger task is not worth grounding again for one more sentence.
const MOST_OPERATORS: usize = 20_000;

/// `None` if no step is responsible, or if the condition that it deleted is already `named`.
pub fn for_good(
    ground: &Grounding,
    start: &World,
    path: &[GroundAction],
    named: &[BoundCondition<'_>],
) -> Option<Cause> {
    if path.is_empty() || ground.operators.len() > MOST_OPERATORS {
        return None;
    }
    let task = &ground.task;
    let actions = ActionGraph::new(task).ok()?;
    let marks_after = |steps: usize| {
        let mut world = start.clone();
        path[..steps].iter().for_each(|call| _ = task.apply(&mut world, call));
        actions.marks(&world)
    };
    // A goal that is dead stays so, which allows a binary search.
    let is_alive = |steps: &usize| marks_after(*steps)[actions.root().index()] != NodeMark::Dead;
    let fatal = Vec::from_iter(0..=path.len()).partition_point(is_alive).checked_sub(1)?;
    let call = path.get(fatal)?;
    let (before, after) = (marks_after(fatal), marks_after(fatal + 1));

    let dead = NodeFiltered::from_fn(&actions.graph, |node| after[node.index()] == NodeMark::Dead);
    let held =
        Bfs::new(&dead, actions.root()).iter(&dead).filter(|n| before[n.index()] == NodeMark::Met);
    let mut held = held.map(|node| &actions.graph[node]);
    let lost = held.find(|node| matches!(node.kind, NodeKind::Condition(_)))?;
    if named.iter().any(|need| actions.stands_for(lost, need)) {
        return None;
    }
    let text = Phrase::from(format!("the goal was lost at {}: it undoes ", task.show_call(call)))
        + Tone::Bad.of(&lost.label)
        + ", and nothing can bring that back";
    Some(Cause::new(text, &task.actions[call.action].span))
}
