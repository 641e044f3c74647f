//! A recorded search together with the means to put it into words.

mod goal;
mod learning;
mod lists;
mod meeting;
mod narration;
mod node;
mod quiz;
mod recursion;
mod rounds;
mod scores;
mod time;
mod waiting;

pub use narration::queue_name;
pub use node::Inspection;
pub use quiz::{Question, QuizAnswer};
pub use scores::Score;

use super::{NodeFormatter, Phrase, Tone};
use crate::ground::OperatorId;
use crate::model::{Expr, GroundAction, NodeProperty, Task, UNDEFINED};
use crate::search::{NodeId, SearchRules};
use crate::source::text::number;
use crate::timeline::{MapUpdate, Timeline};

pub struct SearchViewModel {
    pub timeline: Timeline,
    pub formatter: Box<dyn NodeFormatter>,
}

impl SearchViewModel {
    pub fn task(&self) -> &Task {
        &self.timeline.run().space.ground().task
    }

    pub fn is_backward(&self) -> bool {
        self.timeline.run().backward.is_some()
    }

    /// One wording or the other, since a backward search begins at the goal and ends at the start.
    pub fn by_direction<T>(&self, forward: T, backward: T) -> T {
        if self.is_backward() { backward } else { forward }
    }

    pub fn rules(&self) -> SearchRules {
        self.timeline.run().search.rules()
    }

    /// The natural name of a node's state, or else the node's number.
    pub fn name(&self, node: NodeId) -> String {
        let natural = self.formatter.name(self.timeline.nodes().state(node));
        natural.unwrap_or_else(|| format!("#{}", node.0)) + self.side_mark(node)
    }

    pub fn action(&self, operator: OperatorId) -> String {
        self.task().show_call(&self.timeline.run().space.ground().operators[operator].call)
    }

    /// About the width of a plan's widest row, up to its g.
    pub fn plan_width(&self) -> usize {
        let (task, space) = (self.task(), &self.timeline.run().space);
        let calls = || space.operators().iter().map(|&id| &space.ground().operators[id].call);
        let letters = |call: &&GroundAction| {
            let args = call.args.iter().map(|&arg| task.objects[arg].name.len() + 2);
            task.actions[call.action].name.len() + args.sum::<usize>()
        };
        let longest = calls().max_by_key(letters).map(|call| Phrase::from(task.show_call(call)));
        let icon = if task.actions.iter().any(|it| it.icon.is_some()) { 3 } else { 0 };
        let dearest = space.operators().iter().map(|&id| space.least_cost(id)).fold(1.0, f64::max);
        let (step, g) = (2, number(dearest * 4.0).len().max(2) + 1);
        // A chart has two times and a bar in place of g, but no word for the start or the end.
        let g = if self.timeline.run().task().task().is_durative() { 24 } else { g };
        step + icon + longest.unwrap_or_default().width() + g
    }

    /// The action that led to a node.
    pub fn via(&self, node: NodeId) -> Phrase {
        match self.timeline.nodes().parent(node) {
            Some((_, operator)) => self.action(operator).into(),
            None if self.timeline.run().is_from_goal(node) => Tone::Faint.of("(goal)"),
            None => Tone::Faint.of(self.by_direction("(start)", "(goal)")),
        }
    }

    /// The node that this iteration popped, or the start before any has.
    pub fn current(&self) -> NodeId {
        self.timeline.current().map_or(NodeId(0), |(node, _)| node)
    }

    /// The node to show: the goal, which the early goal test never pops, or else the current one.
    pub fn subject(&self) -> NodeId {
        self.timeline.goal().unwrap_or(self.current())
    }

    /// Tests a filter or a breakpoint on a node, with `iteration` standing for that name.
    pub fn satisfies(&self, node: NodeId, condition: &Expr, iteration: usize) -> bool {
        let (timeline, nodes) = (&self.timeline, self.timeline.nodes());
        let operators = &timeline.run().space.ground().operators;
        self.formatter.holds(condition, nodes.state(node), &|meter| match meter {
            NodeProperty::F => timeline.f(node),
            NodeProperty::G => timeline.g(node),
            NodeProperty::H => timeline.h(node),
            NodeProperty::Depth => nodes.path(node).len() as f64,
            NodeProperty::Duration | NodeProperty::TotalTime => UNDEFINED,
            NodeProperty::Iteration => iteration as f64,
            NodeProperty::Reopened => (timeline.entry(node) == MapUpdate::Reopened).into(),
            NodeProperty::Via(action) => nodes
                .parent(node)
                .is_some_and(|(_, via)| operators[via].call.action == action)
                .into(),
        })
    }
}
