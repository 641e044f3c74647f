//! Lets a heuristic that knows no clock guide a search over time.

use std::sync::Arc;

use super::{CriticalPath, Explanation, Guarantee, Heuristic, Rank, Step};
use crate::ground::OperatorId;
use crate::limits::Halt;
use crate::model::exact;
use crate::source::text::number;
use crate::space::ForwardSpace;
use crate::space::timed::TimedSpace;

pub struct OverTime {
    space: Arc<TimedSpace>,
    inner: Box<dyn Heuristic>,
    /// If it estimates work: the most actions that can share that at once.
    sharers: Option<f64>,
    /// Where there are deadlines, it tells the states that are too late.
    deadlines: Option<CriticalPath>,
}

type Built = Result<Box<dyn Heuristic>, Halt>;

impl OverTime {
    /// For a heuristic that pays no heed to costs.
    pub fn counting(space: &Arc<TimedSpace>, inner: Box<dyn Heuristic>) -> Built {
        Self::around(space, inner, None)
    }

    /// It is given each start at the cost of its whole duration. No schedule does that work sooner
    /// than if it were shared evenly, so an admissible heuristic stays so.
    pub fn sharing(space: &Arc<TimedSpace>, build: impl FnOnce(&ForwardSpace) -> Built) -> Built {
        let (task, sharers) = (space.task.clone(), space.most_at_once() as f64);
        let price = move |id, cost| {
            let work = exact::multiply(task.per_time.max(0.0), task.least_duration(id));
            exact::add(exact::multiply(sharers, cost), work)
        };
        let inner = build(&ForwardSpace::clone(&space.untimed).with_costs(Arc::new(price)))?;
        Self::around(space, inner, Some(sharers))
    }

    fn around(space: &Arc<TimedSpace>, inner: Box<dyn Heuristic>, sharers: Option<f64>) -> Built {
        let has_deadlines = !space.task.literals.is_empty() && inner.is_costly();
        let deadlines = has_deadlines.then(|| CriticalPath::new(space)).transpose()?;
        Ok(Box::new(Self { space: space.clone(), inner, sharers, deadlines }))
    }

    /// What the running actions have left to do.
    fn unfinished(&self, state: &[u64]) -> f64 {
        let task = &self.space.task;
        let running =
            self.space.running(state).into_iter().filter(|it| task.activities[it.0].run.is_some());
        exact::multiply(task.per_time.max(0.0), exact::sum(running.map(|it| it.1)))
    }

    fn scaled(&mut self, state: &[u64], h: f64) -> f64 {
        match self.sharers {
            _ if h.is_infinite() => h,
            _ if self.deadlines.as_mut().is_some_and(|it| it.time_left(state).is_infinite()) => {
                f64::INFINITY
            }
            Some(sharers) => exact::divide(exact::add(h, self.unfinished(state)), sharers),
            None => h,
        }
    }
}

impl Heuristic for OverTime {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let h = self.inner.estimate(TimedSpace::facts(state));
        self.scaled(state, h)
    }

    fn estimate_after(&mut self, parent: &[u64], state: &[u64]) -> f64 {
        let h = self.inner.estimate_after(TimedSpace::facts(parent), TimedSpace::facts(state));
        self.scaled(state, h)
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let late = self.deadlines.as_ref().map(|it| it.explain(state));
        if let Some(late) = late.filter(|it| it.summary.starts_with('∞')) {
            return late;
        }
        let working = self.inner.explain(TimedSpace::facts(state));
        let Some(sharers) = self.sharers.filter(|_| !working.summary.starts_with('∞')) else {
            return working;
        };
        let [left, sharers] = [self.unfinished(state), sharers].map(number);
        let summary = format!(
            "({left} under way + work to start) / {sharers} at once; that work is {}",
            working.summary
        );
        Explanation { summary, ..working }
    }

    fn steps(&self, state: &[u64]) -> Vec<Step> {
        self.inner.steps(TimedSpace::facts(state))
    }

    fn guarantee(&self) -> Guarantee {
        match self.sharers {
            Some(_) => self.inner.guarantee().min(Guarantee::Admissible),
            None => self.inner.guarantee(),
        }
    }

    fn work(&self) -> usize {
        self.inner.work() + self.deadlines.as_ref().map_or(0, Heuristic::work)
    }

    fn is_costly(&self) -> bool {
        self.inner.is_costly()
    }

    fn preferred(&mut self, state: &[u64], operators: &mut Vec<OperatorId>) {
        self.inner.preferred(TimedSpace::facts(state), operators);
        // A relaxed plan never waits for a resource to come free.
        let (task, running) = (&self.space.task, self.space.running(state));
        let next = running.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        operators.extend(next.into_iter().flat_map(|it| &task.activities[it.0].operators[1]));
    }

    fn rank(&mut self, parent: &[u64], state: &[u64], h: f64, ranks: &mut Vec<Rank>) {
        self.inner.rank(TimedSpace::facts(parent), TimedSpace::facts(state), h, ranks);
    }

    fn depends_on_start(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.inner.bytes()
    }
}
