//! The formatter for a forward search, where a node is a state.

use std::ops::Range;
use std::sync::Arc;

use super::columns::StateColumns;
use crate::explain::StateVariable;
use crate::explain::obstacle::misses;
use crate::explain::{Delta, NearMiss, NodeFormatter, PathStep, Phrase, Replay, Table, Tone};
use crate::ground::OperatorId;
use crate::model::{
    Expr, GroundAction, NodeProperty, ObjectId, Role, Sort, SymbolId, Task, Values, World,
};
use crate::sort::StableSort;
use crate::space::{ForwardSpace, StateValues};

pub struct StateFormatter {
    space: Arc<ForwardSpace>,
    contrast: StateColumns,
    changing: Vec<bool>,
    /// Packed states lack what pruning dropped, so the node in focus is rebuilt by replay.
    replay: Replay,
    path: Vec<PathStep>,
    /// The replay from the start, while another stands in for it.
    parked: Option<Replay>,
}

impl StateFormatter {
    /// `start` is the full state from which `space` starts.
    pub fn new(space: Arc<ForwardSpace>, start: World) -> Self {
        let (changing, variables) =
            (space.ground().task.changing_symbols(), StateVariable::all(&space));
        let contrast = StateColumns::new(space.clone(), variables.clone());
        let replay = Replay::with_variables(space.ground().clone(), variables, start);
        Self { space, contrast, changing, replay, path: Vec::new(), parked: None }
    }

    fn task(&self) -> &Task {
        &self.space.ground().task
    }

    fn call(&self, operator: OperatorId) -> &GroundAction {
        &self.space.ground().operators[operator].call
    }
}

struct Metered<'a>(StateValues<'a>, &'a dyn Fn(NodeProperty) -> f64);

impl Values for Metered<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.0.read(symbol, args)
    }

    fn meter(&self, meter: NodeProperty) -> f64 {
        self.1(meter)
    }
}

impl NodeFormatter for StateFormatter {
    fn name(&self, state: &[u64]) -> Option<String> {
        self.task().name_state(&self.space.values(state))
    }

    fn contrast(&self, states: &[&[u64]]) -> Table {
        self.contrast.table(states)
    }

    fn objection(&self, condition: &Expr) -> Option<String> {
        let variable = self.contrast.lacks(condition)?;
        let name = self.task().show_variable(variable);
        Some(match self.task().symbols[variable.symbol].role {
            Role::Tally => format!("`{name}` is a tally, which is not part of a node's state."),
            _ => format!(
                "`{name}` cannot affect the goal, so it was pruned. Press o to turn pruning off."
            ),
        })
    }

    fn holds(&self, condition: &Expr, state: &[u64], meter: &dyn Fn(NodeProperty) -> f64) -> bool {
        self.task().value(condition, &Metered(self.space.values(state), meter)) == 1.0
    }

    fn focus(&mut self, path: &[PathStep], _: &[u64]) {
        if let Some(parked) = self.parked.take() {
            self.replay = parked;
        }
        let shared = self.path.iter().zip(path).take_while(|(a, b)| a == b).count();
        self.path.truncate(shared);
        self.replay.truncate(shared);
        for &(operator, g) in &path[shared..] {
            if !self.replay.push(&self.space.ground().operators[operator].call) {
                break;
            }
            self.replay.set_cost(g);
            self.path.push((operator, g));
        }
    }

    fn jump_to(&mut self, state: &[u64]) {
        let (ground, values) = (self.space.ground(), self.space.values(state));
        let (mut world, variables) = (ground.task.start(), &ground.variables);
        for variable in variables.facts.iter().map(|it| &it.variable).chain(&variables.numbers) {
            ground.task.assign(
                &mut world,
                variable.clone(),
                ground.task.value_of(&values, variable),
            );
        }
        let left = std::mem::replace(&mut self.replay, Replay::new(&self.space, world));
        self.parked.get_or_insert(left);
    }

    fn plan(&self, rows: Range<usize>) -> Table {
        self.replay.table(rows)
    }

    fn state(&self) -> Vec<Phrase> {
        let (task, deltas) = (self.task(), self.replay.last_deltas());
        let mut steady: Vec<_> = (self.replay.world().iter())
            .filter(|(variable, _)| self.changing[variable.symbol])
            .filter(|(variable, _)| deltas.iter().all(|delta| delta.variable != **variable))
            .collect();
        steady.stable_sort_by_key(|&(variable, _)| variable);
        let steady = steady.into_iter().map(|(variable, value)| {
            let name = Phrase::from("  ") + task.show_variable(variable);
            match task.symbols[variable.symbol].sort {
                Sort::Truth => name,
                sort => name + " " + Tone::Strong.of(task.show_value(Some(sort), value)),
            }
        });
        deltas
            .iter()
            .map(|delta| Tone::Notice.of("▸ ") + delta.phrase(task))
            .chain(steady)
            .collect()
    }

    fn effect(&self, operator: OperatorId) -> Phrase {
        let (task, world) = (self.task(), self.replay.world());
        let writes = task.preview(world, self.call(operator)).map(|(_, writes)| writes);
        match &Delta::among(task, world, writes.unwrap_or_default())[..] {
            [] => Tone::Faint.of("changes nothing"),
            deltas => Delta::list(task, deltas),
        }
    }

    fn misses(&self, tried: &[OperatorId]) -> Vec<NearMiss> {
        let mut tried: Vec<_> = tried.iter().map(|&operator| self.call(operator)).collect();
        tried.stable_sort();
        misses(self.task(), self.replay.world(), &tried)
    }

    fn world(&self) -> Option<&World> {
        Some(self.replay.world())
    }

    fn last_deltas(&self) -> &[Delta] {
        self.replay.last_deltas()
    }
}
