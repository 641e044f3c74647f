//! Grows the graph back from the goal, with each condition as its author wrote it.

use std::sync::Arc;

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::{ActionGraph, GraphNode, NodeKind, achievers};
use crate::explain::obstacle::{BoundCondition, Obstacle, StateSet, show_refusal};
use crate::ground::{Cond, EffectOf, Grounding, RelevanceWalk, Starts};
use crate::limits::{self, Halt};
use crate::model::{Binding, Dialect, Expr, GroundAction, Role, SymbolId, Task};
use crate::source::{Error, Span};

/// A task with more calls than this shows only those that its start can lead to.
const MOST_CALLS: usize = 20_000;
/// How many ground actions of a schema are shown, when static facts rule them all out.
const RULED_OUT_SHOWN: usize = 3;

impl ActionGraph {
    pub fn new(task: &Arc<Task>) -> Result<Self, Halt> {
        // Grounding for the given start would drop the very branches that should be marked dead.
        let size = |types: &mut dyn Iterator<Item = crate::model::TypeId>| {
            types.map(|ty| task.types[ty].members.len()).fold(1, usize::saturating_mul)
        };
        let calls = task.actions.iter().map(|action| size(&mut action.params.iter().map(|p| p.ty)));
        let states = task.symbols.iter().filter(|symbol| symbol.role != Role::Constant);
        let atoms = states.map(|symbol| size(&mut symbol.params.iter().copied()));
        let is_small = calls.chain(atoms).fold(0, usize::saturating_add) <= MOST_CALLS;
        let ground =
            Grounding::new(task.clone(), if is_small { Starts::Any } else { Starts::Given })?;
        let graph =
            GraphBuilder::new(&ground).grow(&StateSet::reachable(&ground, &task.start()))?;
        Ok(Self { ground, graph })
    }
}

struct GraphBuilder<'a> {
    ground: &'a Grounding,
    changing: Vec<bool>,
    graph: DiGraph<GraphNode, ()>,
    conditions: FxHashMap<(String, Cond), NodeIndex>,
    /// The conditions that come from the task's text, as written there.
    written: FxHashMap<NodeIndex, BoundCondition<'a>>,
    /// Keyed by call, and by the condition of the effect that makes it an achiever.
    actions: FxHashMap<(&'a GroundAction, &'a Cond), NodeIndex>,
}

impl<'a> GraphBuilder<'a> {
    fn new(ground: &'a Grounding) -> Self {
        let changing = ground.task.changing_symbols();
        let (graph, conditions, written, actions) = Default::default();
        Self { ground, changing, graph, conditions, written, actions }
    }

    fn grow(mut self, states: &StateSet<'a>) -> Result<DiGraph<GraphNode, ()>, Halt> {
        let (ground, goal) = (self.ground, &self.ground.task.goal);
        let root = self.add("Goal".into(), NodeKind::Goal, &goal.span);
        for part in goal.conjuncts() {
            self.require(root, part, &Binding::default())?;
        }
        let mut walk = RelevanceWalk::new(ground);
        let mut next = 0;
        while let Some(node) = self.graph.node_weight(NodeIndex::new(next)) {
            limits::poll()?;
            if let NodeKind::Condition(cond) = &node.kind {
                let mut children = indexmap::IndexSet::new();
                for writer in self.worth_showing(achievers::of(ground, &mut walk, cond)) {
                    children.insert(self.action(writer)?);
                }
                if children.is_empty() {
                    self.add_undefined_achievers(NodeIndex::new(next), states);
                }
                for child in children {
                    self.graph.add_edge(NodeIndex::new(next), child, ());
                }
            }
            next += 1;
        }
        Ok(self.graph)
    }

    /// Leaves out calls such as a move between rooms with no door, unless no others would be left.
    fn worth_showing(&self, writers: Vec<EffectOf<'a>>) -> Vec<EffectOf<'a>> {
        let task = &self.ground.task;
        let call = |writer: &EffectOf<'_>| &self.ground.operators[writer.0].call;
        let misses = |writer: &EffectOf<'_>| {
            let (action, binding) =
                (&task.actions[call(writer).action], &mut Binding::of(&call(writer).args));
            let parts = action.precondition.conjuncts().into_iter();
            let is_map = |part: &&Expr| {
                self.is_static(part) && action.params.iter().any(|p| part.reads_param(p))
            };
            parts.filter(is_map).filter(|part| !task.holds(part, &task.initial, binding)).count()
        };
        let of_action = |calls: &[EffectOf<'a>]| {
            let fewest = calls.iter().map(misses).min().unwrap_or(0);
            let nearest = calls.iter().copied().filter(|writer| misses(writer) == fewest);
            nearest.take(if fewest == 0 { usize::MAX } else { RULED_OUT_SHOWN }).collect::<Vec<_>>()
        };
        writers.chunk_by(|a, b| call(a).action == call(b).action).flat_map(of_action).collect()
    }

    /// Whether a condition is static. One on a scenario's `var` never is, since the game may
    /// change it even if no action can.
    fn is_static(&self, condition: &Expr) -> bool {
        let task = &self.ground.task;
        let is_fixed = |symbol: SymbolId| match task.dialect {
            Dialect::Goap => task.symbols[symbol].role == Role::Constant,
            Dialect::Pddl => !self.changing[symbol],
        };
        condition.symbols().into_iter().all(is_fixed)
    }

    fn action(&mut self, (operator, effect): EffectOf<'a>) -> Result<NodeIndex, Error> {
        let (ground, task) = (self.ground, &self.ground.task);
        let call = &ground.operators[operator].call;
        let key = (call, &effect.when);
        if let Some(&known) = self.actions.get(&key) {
            return Ok(known);
        }
        let (action, mut binding) = (&task.actions[call.action], Binding::of(&call.args));
        let node = self.add(task.show_call(call), NodeKind::Action(call.clone()), &action.span);
        self.actions.insert(key, node);
        for part in action.precondition.conjuncts() {
            if !(self.is_static(part) && task.holds(part, &task.initial, &mut binding)) {
                self.require(node, part, &binding)?;
            }
        }
        for part in effect.when.conjuncts() {
            self.link(node, ground.show_cond(part), part.clone(), &action.span);
        }
        Ok(node)
    }

    fn require(&mut self, node: NodeIndex, part: &'a Expr, binding: &Binding) -> Result<(), Error> {
        let cond = self.ground.condition(part, binding)?;
        let count = self.graph.node_count();
        let child = self.link(node, self.ground.task.show_expr(part, binding), cond, &part.span);
        if child.index() == count {
            self.written.insert(child, BoundCondition::new(part, binding));
        }
        Ok(())
    }

    fn link(&mut self, parent: NodeIndex, label: String, cond: Cond, span: &Span) -> NodeIndex {
        // Numbers are rounded for show, so two conditions may read alike and still differ.
        let key = (label.clone(), cond.clone());
        let known = self.conditions.get(&key).copied();
        let node = known.unwrap_or_else(|| self.add(label, NodeKind::Condition(cond), span));
        self.conditions.insert(key, node);
        self.graph.update_edge(parent, node, ());
        node
    }

    /// Grounding drops a call whose cost or effects are never defined. Where no other achieves a
    /// condition, it is shown all the same, as the reason why.
    fn add_undefined_achievers(&mut self, condition: NodeIndex, states: &StateSet<'a>) {
        let Some(need) = self.written.get(&condition) else { return };
        for blocked in states.blocked_achievers(need) {
            let task = states.task;
            if let Obstacle::Refused(refusal) = blocked.by
                && let Some(call) = task.bound_call(blocked.action, &blocked.binding)
            {
                let (_, span) = show_refusal(task, states.world, &blocked.binding, refusal);
                let node = self.add(task.show_call(&call), NodeKind::Action(call), span);
                self.graph.add_edge(condition, node, ());
                self.link(node, "a defined cost and effects".into(), Cond::FALSE, span);
            }
        }
    }

    fn add(&mut self, label: String, kind: NodeKind, span: &Span) -> NodeIndex {
        self.graph.add_node(GraphNode { label, kind, span: span.clone() })
    }
}
