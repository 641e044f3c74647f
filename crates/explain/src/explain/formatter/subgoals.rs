//! The formatter for a backward search, where a node is a set of conditions still to be achieved.

use std::ops::Range;
use std::sync::Arc;

use super::demands::DemandedValues;
use crate::explain::{Heading, NearMiss, NodeFormatter, PathStep, Phrase, Replay, Table, Tone};
use crate::ground::{Grounding, OperatorId};
use crate::model::{Expr, GroundAction, NodeProperty, World, exact};
use crate::sort::StableSort;
use crate::source::text::number;
use crate::space::{BackwardSpace, Condition, Space};

pub struct SubgoalFormatter {
    space: Arc<BackwardSpace>,
    /// From the goal back to the node in focus, and the nodes along it with the goal first.
    path: Vec<PathStep>,
    nodes: Vec<Vec<u64>>,
    /// The path carried out, once it reaches back to the start.
    replay: Replay,
}

impl SubgoalFormatter {
    /// `start` is the full state that the search must reach back to.
    pub fn new(space: Arc<BackwardSpace>, start: World) -> Self {
        let replay = Replay::new(&space.forward, start);
        Self { nodes: vec![space.start().to_vec()], path: Vec::new(), replay, space }
    }

    fn ground(&self) -> &Grounding {
        self.space.forward.ground()
    }

    fn node(&self) -> &[u64] {
        &self.nodes[self.nodes.len() - 1]
    }

    /// The conditions that the start does not satisfy come first, since those are left to do.
    fn list(&self, mut conditions: Vec<Condition>) -> Phrase {
        conditions.stable_sort_by_key(|condition| self.space.holds_at_start(condition));
        let show = |condition: &Condition| match self.space.show_condition(condition) {
            text if self.space.holds_at_start(condition) => Tone::Faint.of(format!("✓{text}")),
            text => text.into(),
        };
        Phrase::join(conditions.iter().map(show), ", ")
    }

    fn before(&self, node: &[u64], operator: OperatorId) -> Option<Vec<u64>> {
        let mut attempts = self.space.attempts(node).into_iter();
        attempts.find(|(action, _)| action.operator == operator)?.1.ok()
    }

    /// The conditions of one node that another lacks.
    fn only_in(&self, node: &[u64], other: &[u64]) -> Vec<Condition> {
        let others = self.space.conditions(other);
        self.space.conditions(node).into_iter().filter(|c| !others.contains(c)).collect()
    }

    /// Row 0 is the node, and each later row is a step in the order of execution.
    fn tail_row(&self, row: usize) -> Vec<Phrase> {
        let (ground, left) = (self.ground(), self.path.len() - row);
        let g_at = |steps: usize| steps.checked_sub(1).map_or(0.0, |last| self.path[last].1);
        let action = match self.path.get(left) {
            Some(&(operator, _)) => ground.task.show_call(&ground.operators[operator].call).into(),
            None => Tone::Faint.of("(yet to be planned)"),
        };
        let cost = Tone::G.of(number(g_at(left)));
        vec![
            Tone::Faint.of(row.to_string()),
            action,
            cost,
            self.list(self.space.conditions(&self.nodes[left])),
        ]
    }
}

impl NodeFormatter for SubgoalFormatter {
    fn name(&self, _: &[u64]) -> Option<String> {
        None
    }

    fn contrast(&self, nodes: &[&[u64]]) -> Table {
        let rows = nodes.iter().map(|node| vec![self.list(self.space.conditions(node))]).collect();
        Table { headings: vec![Heading::left("needs")], rows }
    }

    fn objection(&self, _: &Expr) -> Option<String> {
        None
    }

    fn holds(&self, condition: &Expr, node: &[u64], meter: &dyn Fn(NodeProperty) -> f64) -> bool {
        let demands = self.space.conditions(node).iter().map(|c| self.space.as_cond(c)).collect();
        self.ground().task.value(condition, &DemandedValues(&self.space, demands, meter)) == 1.0
    }

    fn focus(&mut self, path: &[PathStep], _: &[u64]) {
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        self.path.truncate(shared);
        self.nodes.truncate(shared + 1);
        for &step in &path[shared..] {
            let Some(before) = self.before(self.node(), step.0) else { break };
            self.nodes.push(before);
            self.path.push(step);
        }
        self.replay.truncate(0);
        if self.space.is_goal(self.node()) {
            let cost = |path: &[PathStep]| path.last().map_or(0.0, |step| step.1);
            for (position, &(operator, _)) in path.iter().enumerate().rev() {
                self.replay.push(&self.space.forward.ground().operators[operator].call);
                self.replay.set_cost(exact::subtract(cost(path), cost(&path[..position])));
            }
        }
    }

    fn plan(&self, rows: Range<usize>) -> Table {
        if self.space.is_goal(self.node()) {
            return self.replay.table(rows);
        }
        let headings = vec![
            Heading::right("#"),
            Heading::left("Action"),
            Heading::right(Tone::G.of("g")),
            Heading::left("What must then hold"),
        ];
        Table {
            headings,
            rows: (rows.start..rows.end.min(self.nodes.len()))
                .map(|row| self.tail_row(row))
                .collect(),
        }
    }

    fn state(&self) -> Vec<Phrase> {
        let parent = self.nodes.iter().nth_back(1).map_or(self.node(), |parent| parent);
        let new = self.only_in(self.node(), parent);
        let line = |condition: Condition| {
            let mark = Tone::Notice.of(if new.contains(&condition) { "▸ " } else { "  " });
            mark + self.list(vec![condition])
        };
        self.space.conditions(self.node()).into_iter().map(line).collect()
    }

    fn effect(&self, operator: OperatorId) -> Phrase {
        let Some(before) = self.before(self.node(), operator) else { return Phrase::default() };
        let achieved = self.only_in(self.node(), &before);
        let achieved =
            Phrase::join(achieved.iter().map(|c| self.space.show_condition(c).into()), ", ");
        let parts =
            [("gives ", achieved), ("needs ", self.list(self.only_in(&before, self.node())))];
        let parts = parts.into_iter().filter(|(_, list)| !list.is_empty());
        Phrase::join(parts.map(|(verb, list)| Tone::Faint.of(verb) + list), "; ")
    }

    fn misses(&self, _: &[OperatorId]) -> Vec<NearMiss> {
        let Grounding { task, operators, .. } = self.ground();
        let attempts = self.space.attempts(self.node()).into_iter();
        let refused = attempts
            .filter_map(|(action, before)| Some((&operators[action.operator].call, before.err()?)));
        let miss = |(call, obstacle): (&GroundAction, _)| NearMiss {
            call: task.show_call(call),
            reason: self.space.show_obstacle(&obstacle).into(),
            span: task.actions[call.action].span.clone(),
        };
        refused.map(miss).collect()
    }

    fn world(&self) -> Option<&World> {
        None
    }
}
