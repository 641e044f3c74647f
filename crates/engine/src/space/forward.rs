//! The space of a task's states, from its start towards its goal.

use std::sync::{Arc, OnceLock};

use super::axioms::Axioms;
use super::guard::Guard;
use super::layout::{Layout, StateValues};
use super::timed::TimedTask;
use super::transitions::SuccessorGenerator;
use super::walk::Walk;
use super::{Atoms, Doubt, Grid, Space, StateGraph, Successors};
use crate::ground::{Cond, Grounding, Num, NumberId, OperatorId, Relevant, Starts, Valuation};
use crate::limits::{self, GaveUp};
use crate::model::{ObjectId, Values};
use crate::sort::StableSort;
use crate::source::Error;

/// Cheap to clone, and to give another start, goal or costs.
#[derive(Clone)]
pub struct ForwardSpace {
    compiled: Arc<CompiledTask>,
    start: Vec<u64>,
    goal: Arc<Goal>,
    costs: Option<Repricing>,
}

/// Maps an operator and its cost in the task to the cost that the search should use.
pub type Repricing = Arc<dyn Fn(OperatorId, f64) -> f64 + Send + Sync>;

/// Everything that is compiled once for a task.
struct CompiledTask {
    layout: Layout,
    transitions: SuccessorGenerator,
    walk: Option<Walk>,
    axioms: Axioms,
    may_be_negative: bool,
    /// Whether listing every state has shown that no cost is negative after all.
    is_never_negative: OnceLock<bool>,
    /// Whether it is proved that overlapping actions reach nothing more.
    is_sequential: OnceLock<bool>,
    name_ranks: OnceLock<Vec<u32>>,
    finest_cost: OnceLock<(Option<f64>, bool)>,
}

struct Goal {
    parts: Vec<Cond>,
    guard: Guard,
    may_round: bool,
}

impl Goal {
    fn new(layout: &Layout, parts: Vec<Cond>) -> Arc<Self> {
        let guard = Guard::new(layout, parts.iter().flat_map(Cond::conjuncts));
        let may_round = layout.may_round || !parts.iter().all(|it| layout.precision.is_plain(it));
        Arc::new(Self { parts, guard, may_round })
    }
}

impl ForwardSpace {
    pub fn new(ground: Arc<Grounding>, kept: Relevant, use_buckets: bool) -> Self {
        let may_be_negative = kept.operators.iter().any(|&id| ground.may_cost_less_than_zero(id));
        let layout = Layout::new(ground, kept, use_buckets);
        let (transitions, axioms) = (SuccessorGenerator::new(&layout), Axioms::new(&layout));
        let goal = Goal::new(&layout, layout.ground.goals.clone());
        let mut start = layout.pack(&layout.ground.initial);
        axioms.derive(&layout, &mut start);
        let (is_never_negative, is_sequential, name_ranks, finest_cost) = Default::default();
        let compiled = CompiledTask {
            walk: Walk::of(&layout),
            layout,
            transitions,
            axioms,
            may_be_negative,
            is_never_negative,
            is_sequential,
            name_ranks,
            finest_cost,
        };
        Self { compiled: Arc::new(compiled), start, goal, costs: None }
    }

    /// Starts from any state if the task was grounded for any start, and otherwise from
    /// any that its own start can reach.
    pub fn with_start(self, values: &impl Values) -> Self {
        let ground = self.ground();
        Self { start: self.pack(&ground.variables.valuation(&ground.task, values)), ..self }
    }

    /// The state with these values, and the facts that follow from them.
    pub fn pack(&self, valuation: &Valuation) -> Vec<u64> {
        let mut state = self.layout().pack(valuation);
        self.complete(&mut state);
        state
    }

    /// Starts from a state of this same space.
    pub fn with_packed_start(self, state: &[u64]) -> Self {
        Self { start: state.to_vec(), ..self }
    }

    /// Takes conjuncts from [`Grounding::conditions`]. What they read must have been kept.
    pub fn with_goal(self, parts: Vec<Cond>) -> Self {
        Self { goal: Goal::new(self.layout(), parts), ..self }
    }

    /// A new cost is 0 or more, and never falls as the old one rises. Infinity bars the operator.
    pub fn with_costs(self, costs: Repricing) -> Self {
        Self { costs: Some(costs), ..self }
    }

    pub(super) fn with_written_costs(self) -> Self {
        Self { costs: None, ..self }
    }

    /// Set if each state is a square of a terrain, and the costs are as that has them.
    pub(super) fn walk(&self) -> Option<&Walk> {
        self.compiled.walk.as_ref().filter(|_| self.costs.is_none())
    }

    pub fn is_repriced(&self) -> bool {
        self.costs.is_some()
    }

    pub fn layout(&self) -> &Layout {
        &self.compiled.layout
    }

    pub fn ground(&self) -> &Arc<Grounding> {
        &self.compiled.layout.ground
    }

    /// The operators that pruning left.
    pub fn operators(&self) -> &[OperatorId] {
        &self.layout().kept.operators
    }

    /// Whether pruning left any number in the state.
    pub fn has_numbers(&self) -> bool {
        self.layout().kept.variables.numbers.contains(&true)
    }

    pub fn goals(&self) -> &[Cond] {
        &self.goal.parts
    }

    pub fn least_cost(&self, operator: OperatorId) -> f64 {
        let cost = self.ground().least_cost(operator);
        let repriced = self.costs.as_ref().map(|reprice| reprice(operator, cost));
        repriced.filter(|cost| cost.is_finite()).unwrap_or(cost)
    }

    pub fn is_barred(&self, operator: OperatorId) -> bool {
        self.costs.as_ref().is_some_and(|reprice| reprice(operator, 0.0).is_infinite())
    }

    /// Whether every step costs the same, so that the shortest plan is the cheapest.
    pub fn has_uniform_costs(&self) -> bool {
        let is_fixed = |id: OperatorId| match &self.ground().operators[id].cost {
            Num::Probe(it) => it.0.range().0 == it.0.range().1,
            cost => matches!(cost, Num::Const(_)),
        };
        let first = self.operators().first().map(|&id| self.least_cost(id));
        self.operators().iter().all(|&id| is_fixed(id) && Some(self.least_cost(id)) == first)
    }

    /// The least difference among the constant costs and 0, and whether there are other costs.
    pub fn finest_cost(&self) -> (Option<f64>, bool) {
        *self.compiled.finest_cost.get_or_init(|| {
            let constant = |&id: &OperatorId| match self.ground().operators[id].cost {
                Num::Const(cost) => Some(cost),
                _ => None,
            };
            let costs: Vec<_> = self.operators().iter().filter_map(constant).collect();
            let some_vary = costs.len() < self.operators().len();
            (crate::model::finest_difference(costs), some_vary)
        })
    }

    /// Whether it is proved that no cost is negative: by the bounds on the numbers, or else by
    /// listing the states, if they are few. A search that meets no such cost proves nothing.
    pub fn has_no_negative_cost(&self) -> bool {
        let CompiledTask { layout, may_be_negative, is_never_negative, .. } = &*self.compiled;
        let survey = |space: &Self, bytes| {
            StateGraph::explore(space, bytes).is_ok_and(|states| states.is_complete())
        };
        match layout.ground.starts {
            _ if !may_be_negative => true,
            // A game asks after every plan, so it gets little time.
            Starts::Any => {
                layout.ground.has_no_negative_cost_from(&self.values(&self.start))
                    || survey(self, 64 << 10)
            }
            Starts::Given => *is_never_negative.get_or_init(|| {
                survey(
                    &self.clone().with_written_costs().with_start(&layout.ground.task.initial),
                    4 << 20,
                )
            }),
        }
    }

    /// Whether a step may add to a metric that is maximised, and so cost less than nothing.
    pub fn has_rewards(&self) -> bool {
        self.ground().task.allows_rewards() && !self.has_no_negative_cost()
    }

    /// Whether durative actions that overlap might reach the goal, where one at a time do not.
    pub fn may_need_overlap(&self) -> bool {
        let (ground, proved) = (self.ground(), &self.compiled.is_sequential);
        let prove = || {
            let timed = TimedTask::new(ground).ok().flatten();
            let is_proved = timed.is_some_and(|it| it.concurrency.is_sequential);
            limits::stopped().is_none() && *proved.get_or_init(|| is_proved)
        };
        let is_proved =
            || ground.starts == Starts::Given && proved.get().copied().unwrap_or_else(prove);
        ground.task.is_durative() && !is_proved()
    }

    /// True of a goal, and of a state that rounding may only keep from being one.
    #[inline]
    pub fn may_be_goal(&self, state: &[u64]) -> bool {
        self.goal.guard.holds(self.layout(), state)
    }

    #[inline]
    fn needs_checking(&self, state: &[u64]) -> bool {
        self.goal.may_round || !self.layout().is_under_ceiling(state)
    }

    /// Whether a state is a goal, or else the number whose rounding leaves that open.
    #[cold]
    fn check_goal(&self, state: &[u64]) -> Result<bool, Option<NumberId>> {
        self.layout().check_axioms(state)?;
        self.layout().check(&self.goal.parts, state)
    }

    #[inline(never)]
    fn check_successors(&self, state: &[u64], successors: &mut Successors) {
        let priced = |doubt: Doubt| Doubt {
            least_cost: doubt.operator.map_or(0.0, |id| self.least_cost(id)),
            ..doubt
        };
        let doubts = self.layout().check_successors(state, successors).into_iter().map(priced);
        successors.doubt = doubts.min_by(|a, b| a.least_cost.total_cmp(&b.least_cost));
        if let Err(number) = self.check_goal(state) {
            successors.retain(|_, _| self.layout().check_axioms(state).is_ok());
            successors.doubt = Some(Doubt { number, operator: None, least_cost: 0.0 });
        }
    }

    /// Takes one of [`Self::operators`], by its position, and returns its written cost. If it does
    /// not apply, the state is left as it is.
    pub fn apply(
        &self,
        position: usize,
        state: &mut [u64],
        scratch: &mut Successors,
    ) -> Option<f64> {
        let (layout, operator) =
            (self.layout(), &self.ground().operators[self.operators()[position]]);
        operator.precondition.holds(&layout.view(state)).then_some(())?;
        scratch.reset(state.len());
        self.compiled.transitions.successor(layout, position, state, scratch);
        if self.needs_checking(state) {
            self.check_successors(state, scratch);
        }
        let (edge, next) = scratch.iter().next()?;
        state.copy_from_slice(next);
        self.complete(state);
        Some(edge.cost)
    }

    pub fn values<'a>(&'a self, state: &'a [u64]) -> StateValues<'a> {
        self.layout().values(state)
    }
}

impl Space for ForwardSpace {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn key_words(&self) -> usize {
        self.layout().key_words
    }

    fn grid(&self) -> Option<Grid> {
        self.compiled
            .walk
            .as_ref()
            .filter(|_| self.start.len() == 2 && self.key_words() == 2)
            .map(Walk::grid)
    }

    fn is_exact(&self) -> bool {
        !self.layout().has_buckets()
    }

    #[inline]
    fn is_goal(&self, state: &[u64]) -> bool {
        self.may_be_goal(state)
            && (!self.needs_checking(state) || self.check_goal(state) == Ok(true))
    }

    fn successors(&self, state: &[u64], successors: &mut Successors) -> Result<(), Error> {
        match &self.compiled.walk {
            Some(walk) if state.len() == 2 => walk.successors(state, successors),
            _ => self.compiled.transitions.successors(self.layout(), state, successors),
        }
        if self.needs_checking(state) {
            self.check_successors(state, successors);
        }
        if self.compiled.may_be_negative && !self.ground().task.allows_rewards() {
            self.refuse_negative_costs(successors)?;
        }
        if let Some(reprice) = &self.costs {
            successors.retain(|edge, _| {
                edge.cost = reprice(edge.operator, edge.cost);
                edge.cost.is_finite()
            });
        }
        Ok(())
    }

    fn refuse_negative_costs(&self, successors: &Successors) -> Result<(), Error> {
        let negative = successors.edges.iter().find(|edge| edge.cost < 0.0);
        negative.map_or(Ok(()), |edge| Err(self.ground().negative_cost(edge.operator, edge.cost)))
    }

    fn undecided(&self, doubt: Doubt) -> GaveUp {
        GaveUp::Rounding(doubt.name(self.ground()))
    }

    fn complete(&self, state: &mut [u64]) {
        if !self.ground().strata.is_empty() {
            self.compiled.axioms.derive(self.layout(), state);
        }
    }

    fn atoms(&self) -> Atoms {
        Atoms::of(self)
    }

    fn name_rank(&self, state: &[u64], via: OperatorId) -> f64 {
        let Grounding { task, operators, .. } = &**self.ground();
        let ranks = &self.compiled.name_ranks;
        let rank = match &task.presentation.state_name {
            Some(name) => {
                let ranks = ranks.get_or_init(|| rank(task.objects.iter().map(|o| o.name.clone())));
                let object = ObjectId::from_value(task.value(name, &self.values(state)));
                object.and_then(|object| ranks.get(object.index())).copied().unwrap_or_default()
            }
            None => {
                ranks.get_or_init(|| rank(operators.iter().map(|o| task.show_call(&o.call))))[via]
            }
        };
        rank.into()
    }
}

/// Each name's place in alphabetical order.
pub(super) fn rank(names: impl Iterator<Item = String>) -> Vec<u32> {
    let names: Vec<_> = names.map(|name| name.to_lowercase()).collect();
    let mut sorted: Vec<_> = names.iter().collect();
    sorted.stable_sort();
    names.iter().map(|name| sorted.partition_point(|other| *other < name) as u32).collect()
}
