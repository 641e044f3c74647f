//! Grows the graph back from the goal, with each condition as its author wrote it.

use std::sync::Arc;

use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::{ActionGraph, GraphNode, NodeKind, achievers};
use crate::analysis::causes::{show_obstacle, why_stuck};
use crate::explain::obstacle::{BlockedCall, BoundCondition, Obstacle, StateSet, show_refusal};
use crate::ground::{Cond, EffectOf, Grounding, RelevanceWalk, Starts};
use crate::limits::{self, Halt};
use crate::model::{Binding, Dialect, Expr, GroundAction, Role, SymbolId, Task};
use crate::planner::GroundTask;
use crate::source::{Error, Span};

/// A task with more calls than this shows only those that its start can lead to.
const MOST_CALLS: usize = 20_000;
/// How many ground actions of a schema are shown, when static facts rule them all out.
const RULED_OUT_SHOWN: usize = 3;

impl ActionGraph {
    pub fn new(task: &Arc<Task>) -> Result<Self, Halt> {
        let split = task
            .is_durative()
            .then(|| GroundTask::new(task.clone())?.with_overlap())
            .transpose()?;
        let task = split.as_ref().map_or(task, GroundTask::task);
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
    /// The calls that grounding dropped, each with the condition that it was dropped for.
    dropped: FxHashMap<(GroundAction, String), NodeIndex>,
}

impl<'a> GraphBuilder<'a> {
    fn new(ground: &'a Grounding) -> Self {
        let changing = ground.task.changing_symbols();
        let (graph, conditions, written, actions, dropped) = Default::default();
        Self { ground, changing, graph, conditions, written, actions, dropped }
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
                    self.add_dropped_achievers(NodeIndex::new(next), states)?;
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
        let ground = self.ground;
        let call = &ground.operators[operator].call;
        let key = (call, &effect.when);
        if let Some(&known) = self.actions.get(&key) {
            return Ok(known);
        }
        let (action, node) = (&ground.task.actions[call.action], self.add_call(call)?);
        self.actions.insert(key, node);
        for part in effect.when.conjuncts() {
            self.link(node, ground.show_cond(part), part.clone(), &action.span);
        }
        Ok(node)
    }

    /// A node for a call, linked to its preconditions.
    fn add_call(&mut self, call: &GroundAction) -> Result<NodeIndex, Error> {
        let task = &self.ground.task;
        let (action, mut binding) = (&task.actions[call.action], Binding::of(&call.args));
        let node = self.add(task.show_call(call), NodeKind::Action(call.clone()), &action.span);
        for part in action.precondition.conjuncts() {
            if !(self.is_static(part) && task.holds(part, &task.initial, &mut binding)) {
                self.require(node, part, &binding)?;
            }
        }
        Ok(node)
    }

    fn require(&mut self, node: NodeIndex, part: &'a Expr, binding: &Binding) -> Result<(), Error> {
        let cond = self.ground.condition(part, binding)?;
        let count = self.graph.node_count();
        let (task, need) = (&self.ground.task, BoundCondition::new(part, binding));
        let label = need.show_if_undone(task).unwrap_or_else(|| task.show_expr(part, binding));
        let child = self.link(node, label, cond, &part.span);
        if child.index() == count {
            self.written.insert(child, need);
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

    /// Grounding drops a call that can never apply, as when a range keeps a precondition false.
    /// Where no other achieves a condition, it is shown all the same, as the reason why.
    fn add_dropped_achievers(
        &mut self,
        condition: NodeIndex,
        states: &StateSet<'a>,
    ) -> Result<(), Error> {
        let Some(need) = self.written.get(&condition).cloned() else { return Ok(()) };
        let (task, achievers) = (states.task, states.blocked_achievers(&need));
        for blocked in &achievers {
            let child = match &blocked.by {
                Obstacle::Refused(refusal) => {
                    let (_, span) = show_refusal(task, states.world, &blocked.binding, *refusal);
                    let Some(call) = any_call(task, blocked) else { continue };
                    let node = self.add(task.show_call(&call), NodeKind::Action(call), span);
                    self.link(node, "a defined cost and effects".into(), Cond::FALSE, span);
                    node
                }
                Obstacle::Condition(unmet)
                    if unmet.ground(self.ground) == Some(Cond::FALSE)
                        && !need.is_met(task, states.world)
                        && let Some(call) = any_call(task, blocked) =>
                {
                    self.dropped_action(call, unmet)?
                }
                _ => continue,
            };
            self.graph.update_edge(condition, child, ());
        }
        if self.graph.neighbors(condition).next().is_none() {
            self.graph[condition].why_dead = self.why_dead(&need, achievers.first(), states);
        }
        Ok(())
    }

    fn dropped_action(
        &mut self,
        call: GroundAction,
        unmet: &BoundCondition<'a>,
    ) -> Result<NodeIndex, Error> {
        let key = (call, unmet.show(&self.ground.task));
        if let Some(&known) = self.dropped.get(&key) {
            return Ok(known);
        }
        let node = self.add_call(&key.0)?;
        // It may be the condition of an effect, and no precondition.
        self.require(node, unmet.expr, &unmet.binding)?;
        self.dropped.insert(key, node);
        Ok(node)
    }

    /// `None` if no action achieves the condition.
    fn why_dead(
        &self,
        need: &BoundCondition<'a>,
        nearest: Option<&BlockedCall<'a>>,
        states: &StateSet<'a>,
    ) -> Option<String> {
        let Some(nearest) = nearest else {
            return states.is_spent().then(|| "the task is too large to say why".into());
        };
        let obstacle = show_obstacle(states, nearest.name(states.task).into(), nearest);
        let is_out_of_range = need.ground(self.ground) == Some(Cond::FALSE);
        let out_of_range = || why_stuck(states, need, true).pop().filter(|_| is_out_of_range);
        obstacle.or_else(out_of_range).map(|cause| cause.text.to_string())
    }

    fn add(&mut self, label: String, kind: NodeKind, span: &Span) -> NodeIndex {
        self.graph.add_node(GraphNode { label, kind, span: span.clone(), why_dead: None })
    }
}

/// One of the calls that an obstacle blocks: it blocks them whatever the open parameters are.
fn any_call(task: &Task, blocked: &BlockedCall<'_>) -> Option<GroundAction> {
    let params = task.actions[blocked.action].params.iter();
    let args = params
        .map(|it| blocked.binding.get(it.slot).or(task.types[it.ty].members.first().copied()));
    Some(GroundAction { action: blocked.action, args: args.collect::<Option<_>>()? })
}
