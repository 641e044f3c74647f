//! Searches of tasks with time: which kind runs, what its plan is, and what may be claimed of it.

use std::sync::Arc;

use super::{GroundTask, HeuristicSpec, Run, SearchConfig, Termination, auto};
use crate::ground::{Relevant, Starts};
use crate::heuristics::{Alternation, BuiltIn, CriticalPath, Heuristic, OverTime};
use crate::limits::{self, GaveUp, Halt, Limits, Untried};
use crate::model::{GroundAction, Schedule, Sequence, Task, exact};
use crate::search::{NodeId, Observer, Search, Strategy};
use crate::space::timed::{TimedSpace, TimedTask};
use crate::space::{ForwardSpace, Space, StateGraph};

/// The memory in which all states are listed, to see whether a plan exists even without a clock.
const SURVEY_BYTES: usize = 1 << 20;
/// With more actions at once, the work that each must do says too little to be worth finding.
const MOST_SHARERS: usize = 6;

/// A plan as it is reported.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FoundPlan {
    /// Where they overlap, in the order of their starts.
    pub steps: Vec<GroundAction>,
    /// For a schedule, this leaves out the separations.
    pub cost: f64,
    pub schedule: Option<Schedule>,
    pub metric: Option<f64>,
}

impl FoundPlan {
    /// `path` is the same plan, as steps of `walked`. `None` if no times fit.
    fn timed(
        task: &Task,
        sequence: &Sequence,
        walked: &Task,
        path: &[GroundAction],
    ) -> Option<Self> {
        let (schedule, nominal, mut end) =
            (sequence.schedule(task)?, sequence.nominal(task)?, walked.start());
        path.iter().try_for_each(|call| walked.apply(&mut end, call).ok().map(drop))?;
        let metric = task.metric.as_ref().map(|it| it.value(task, &end, schedule.makespan()));
        Some(Self {
            steps: sequence
                .steps
                .iter()
                .map(|it| it.call.clone())
                .filter(|it| task.actions[it.action].fixed_time.is_none())
                .collect(),
            cost: Some(task.timed_cost(&end, nominal.makespan())).filter(|it| it.is_finite())?,
            metric: metric.filter(|it| it.is_finite()),
            schedule: Some(schedule),
        })
    }

    /// Of steps that run one at a time.
    pub fn scheduled(task: &Task, steps: &[GroundAction]) -> Option<Self> {
        Self::timed(task, &task.sequence(steps), task, steps)
    }
}

impl GroundTask {
    /// The task in which to ask what can ever hold: its starts and ends, if overlap may matter.
    pub fn with_overlap(&self) -> Result<Self, Halt> {
        let is_timed = self.task().is_durative() && self.ground.starts == Starts::Given;
        let timed = if is_timed { TimedTask::new(&self.ground)? } else { None };
        let timed = timed.filter(|it| !it.concurrency.is_sequential);
        Ok(timed.map_or_else(|| self.clone(), |it| Self { ground: it.ground }))
    }

    /// The task as starts and ends, unless whole actions serve this search as well or better.
    pub(super) fn over_time(&self, config: &SearchConfig) -> Result<Option<TimedTask>, Halt> {
        let (ground, settings) = (&self.ground, config.settings);
        let has_literals = ground.task.has_timed_literals();
        let may_reach =
            !has_literals && ground.goals.iter().all(|goal| ground.bounds.can_hold(goal));
        let is_hasty = (settings.is_quick() || self.may_earn()) && !config.needs_overlap;
        if config.is_sequential() || may_reach && is_hasty {
            return Ok(None);
        }
        let Some(timed) = TimedTask::new(ground)? else { return Ok(None) };
        if has_literals || !timed.concurrency.is_sequential {
            return Ok(Some(timed));
        }
        let has_no_plan = || {
            let states = StateGraph::explore(&self.space(&ground.goals, config)?, SURVEY_BYTES)?;
            let is_certain = states.is_complete() && !states.graph.node_weights().any(|&it| it);
            Ok::<_, Halt>(is_certain)
        };
        let is_needed = may_reach
            && timed.per_time > 0.0
            && !has_no_plan().or_else(|halt| match halt {
                Halt::Stopped(_) => Err(halt),
                _ => Ok(false),
            })?;
        Ok(is_needed.then_some(timed))
    }

    pub(super) fn start_over_time(
        timed: Arc<TimedTask>,
        mut config: SearchConfig,
        observer: &mut impl Observer,
    ) -> Result<Run, Halt> {
        let (ground, split) = (&timed.ground, Self { ground: timed.ground.clone() });
        if !config.spec.reads().is_empty() {
            config.spec = split.spec(&config.heuristic)?;
        }
        let mut also = config.spec.reads();
        if let Some(name) = &ground.task.presentation.state_name {
            ground.number(name)?.visit_reads(&mut |read| also.push(read));
        }
        let kept = timed.relevant(&ground.goals, also, config.settings.prune);
        let untimed = Arc::new(ForwardSpace::new(ground.clone(), kept, false));
        Run::over_time(config, Arc::new(TimedSpace::new(timed, untimed)), observer)
    }
}

impl SearchConfig {
    /// Whether it asks for each durative action as one step.
    pub(super) fn is_sequential(&self) -> bool {
        let is_perfect = matches!(self.spec, HeuristicSpec::BuiltIn(BuiltIn::Perfect));
        let is_two_way = self.settings.rules.strategy == Strategy::Bidirectional;
        is_two_way
            || self.settings.sequential
            || self.settings.backward
            || self.settings.buckets
            || is_perfect
    }
}

impl HeuristicSpec {
    fn build_over_time(&self, space: &Arc<TimedSpace>) -> Result<Box<dyn Heuristic>, Halt> {
        use BuiltIn::{GoalCount, HffSteps, Hmax, Landmarks, Zero};
        match self {
            Self::BuiltIn(Hmax) => Ok(Box::new(CriticalPath::new(space)?)),
            Self::Maximum(parts) => super::spec::maximum(parts, |part| part.build_over_time(space)),
            Self::BuiltIn(Zero | GoalCount | HffSteps | Landmarks)
            | Self::Formula(..)
            | Self::Distance(_)
            | Self::Own(_) => OverTime::counting(space, self.build(&space.untimed)?),
            Self::Auto => Self::BuiltIn(Hmax).build_over_time(space),
            Self::BuiltIn(_) | Self::Patterns(_) => OverTime::sharing(space, |it| self.build(it)),
        }
    }
}

impl Run {
    pub(super) fn over_time(
        mut config: SearchConfig,
        space: Arc<TimedSpace>,
        observer: &mut impl Observer,
    ) -> Result<Self, Halt> {
        let (untimed, mut rules) = (space.untimed.clone(), config.settings.rules);
        limits::spend(untimed.operators().len())?;
        let choice = matches!(config.spec, HeuristicSpec::Auto).then(|| {
            let has_costs = untimed.operators().iter().any(|&id| untimed.least_cost(id) > 0.0);
            let verdict = match has_costs || space.most_at_once() <= MOST_SHARERS {
                true => auto::Verdict::of(
                    vec![BuiltIn::Hmax, BuiltIn::LmCut],
                    "one bounds the waits, and the other the work",
                ),
                false => auto::Verdict::of(vec![BuiltIn::Hmax], "many actions can run at once"),
            };
            verdict.apply(&GroundTask::of(&untimed), &mut config)
        });
        config.defers_choice = false;
        let heuristic = match &config.spec {
            spec if rules.alternate => {
                let is_shared = matches!(spec, HeuristicSpec::BuiltIn(BuiltIn::HffSteps));
                let own = (!is_shared).then(|| spec.build(&untimed)).transpose()?;
                OverTime::counting(
                    &space,
                    Box::new(Alternation::new(&untimed, own, spec.has_preferred())?),
                )?
            }
            spec => spec.build_over_time(&space)?,
        };
        // It would go round a loop that earns for ever.
        rules.reopen &= !space.has_rewards();
        let floor = CriticalPath::new(&space)?.estimate(space.start());
        let search = Search::new(space.clone(), heuristic, rules, observer);
        let run = Self::around(search, config, untimed);
        Ok(Self {
            meter: run.meter.over_time(),
            is_scheduled: true,
            timed: Some(space),
            choice,
            floor,
            ..run
        })
    }

    /// Like [`Self::advance`], but a quick search that runs out of whole actions starts again over time.
    pub(super) fn advance_or_overlap(&mut self, limits: &Limits) -> Termination {
        let ending = self.advance(limits);
        let config = &self.config;
        if !matches!(ending, Termination::GaveUp(GaveUp::Overlap))
            || !self.is_scheduled
            || config.is_sequential()
            || config.needs_overlap
        {
            return ending;
        }
        let config = SearchConfig { needs_overlap: true, ..config.clone() };
        match limits.within(|| self.task().start(config, &mut ())) {
            Ok(run) => *self = Self { elapsed: self.elapsed, other_bytes: self.other_bytes, ..run },
            Err(Halt::Stopped(limit)) => return Termination::Limit(limit),
            Err(halt) => return Termination::Failed(halt.into_error()),
        }
        self.advance(limits)
    }

    /// The task as written, whichever steps the search takes.
    pub fn task(&self) -> GroundTask {
        let whole = self.timed.as_ref().map(|it| &it.task.whole);
        GroundTask { ground: whole.unwrap_or(self.space.ground()).clone() }
    }

    /// Its space, with each durative action as one step.
    pub fn whole_steps(&self) -> Arc<ForwardSpace> {
        let Some(whole) = self.timed.as_ref().map(|it| &it.task.whole) else {
            return self.space.clone();
        };
        Arc::new(ForwardSpace::new(whole.clone(), Relevant::to(whole, &whole.goals, &[]), false))
    }

    /// The starts and ends that lead to a node.
    pub fn sequence(&self, node: NodeId) -> Sequence {
        let (Some(timed), nodes) = (&self.timed, self.search.nodes()) else {
            return self.space.ground().task.sequence(&self.plan(node));
        };
        let states = |to| [nodes.parent(to).map_or(to, |it| it.0), to].map(|it| nodes.state(it));
        timed.sequence(nodes.path(node).into_iter().map(|(operator, to)| (operator, states(to))))
    }

    pub fn found(&self, goal: NodeId) -> FoundPlan {
        let (walked, steps) = (&self.space.ground().task, self.plan(goal));
        let timed = || {
            let whole = FoundPlan::timed(self.task().task(), &self.sequence(goal), walked, &steps)?;
            Some(self.without_idling(goal).filter(|it| it.cost <= whole.cost).unwrap_or(whole))
        };
        self.is_scheduled.then(timed).flatten().unwrap_or_else(|| FoundPlan {
            metric: walked.metric_after(&steps, None),
            cost: self.search.nodes().g(goal),
            schedule: None,
            steps,
        })
    }

    /// Time that is spent waiting may as well be spent going round in circles. This leaves out each
    /// stretch of whole actions that ends in the facts that it began with.
    fn without_idling(&self, goal: NodeId) -> Option<FoundPlan> {
        let (timed, nodes, ground) =
            (self.timed.as_ref()?, self.search.nodes(), self.space.ground());
        let (path, mut kept) = (nodes.path(goal), Vec::new());
        for &(operator, node) in &path {
            let (parent, _) = nodes.parent(node)?;
            kept.push((operator, [parent, node].map(|it| nodes.state(it))));
            let mut ended = Vec::new();
            for at in (0..kept.len()).rev() {
                let (operator, [before, _]) = kept[at];
                match timed.task.halves[operator] {
                    (id, _) if timed.task.activities[id].fixed_time.is_some() => break,
                    (id, true) => ended.push(id),
                    (id, false) if ended.contains(&id) => ended.retain(|&it| it != id),
                    _ => break,
                }
                if ended.is_empty()
                    && TimedSpace::facts(before) == TimedSpace::facts(nodes.state(node))
                {
                    kept.truncate(at);
                    break;
                }
            }
        }
        (kept.len() < path.len()).then_some(())?;
        let steps = Vec::from_iter(kept.iter().map(|it| ground.operators[it.0].call.clone()));
        FoundPlan::timed(
            self.task().task(),
            &timed.sequence(kept.into_iter()),
            &ground.task,
            &steps,
        )
    }

    /// How many steps the plan to a goal has, and its cost, which scheduling may bring below its g.
    pub fn size(&self, goal: NodeId) -> (usize, f64) {
        let (nodes, found) = (self.search.nodes(), self.is_scheduled.then(|| self.found(goal)));
        found.map_or_else(
            || (nodes.ancestry(goal).count() - 1, nodes.g(goal)),
            |it| (it.steps.len(), it.cost),
        )
    }

    pub fn cost(&self, goal: NodeId) -> f64 {
        self.size(goal).1
    }

    /// Why its g may not be the least cost of a timed plan, however well it searches.
    pub fn timing_doubt(&self) -> Option<String> {
        let task = &self.space.ground().task;
        match &self.timed {
            Some(timed) if timed.has_rewards() => {
                Some("a search over time stops at its first goal, and more may be earned".into())
            }
            Some(timed) => Some(format!("only plans in which {} are tried", timed.untried()?)),
            None if !task.is_durative() => None,
            None => (task.objective().per_time != 0.0
                || task.has_timed_literals()
                || self.space.may_need_overlap())
            .then(|| "the search runs one action at a time".into()),
        }
    }

    /// What no timed plan can cost less than, even one that is not tried.
    pub(super) fn floor(&self) -> Option<f64> {
        let timed = self.timed.as_ref().filter(|it| !it.has_rewards())?;
        let is_sure = !matches!(timed.untried(), Some(Untried::Durations(_)));
        (is_sure && !self.space.ground().task.metric_ignored).then_some(self.floor)
    }

    /// Whether a plan is as good as the floor, and so optimal however it was found.
    pub(super) fn is_on_floor(&self, goal: NodeId) -> bool {
        self.floor().is_some_and(|floor| !exact::is_clearly_less(floor, self.cost(goal)))
    }

    /// What keeps an empty open list from proving that no timed plan exists.
    pub fn timing_loss(&self) -> Option<GaveUp> {
        let Some(timed) = &self.timed else {
            return self.space.may_need_overlap().then_some(GaveUp::Overlap);
        };
        let is_hopeless = self.floor().is_some_and(f64::is_infinite);
        let is_covered = timed.task.concurrency.is_sequential && timed.task.literals.is_empty();
        timed.untried().filter(|_| !is_hopeless && !is_covered).cloned().map(GaveUp::Untried)
    }
}
