//! A run of a task whose actions earn rewards, and what may be claimed of its plan.

use super::{Run, Termination};
use crate::limits::Limit;
use crate::model::{GroundAction, exact};

impl Run {
    /// For a run that will not be resumed: at a limit, the best plan so far becomes its answer.
    pub fn settle(&mut self, ending: Termination) -> Termination {
        if let (Termination::Limit(limit), Some(maximising)) = (&ending, &mut self.maximising)
            && let Some(best) = maximising.search.incumbent()
        {
            maximising.settled_at = Some(*limit);
            return Termination::Solved(best);
        }
        ending
    }

    pub fn incumbent_cost(&self) -> Option<f64> {
        Some(self.search.nodes().g(self.maximising.as_ref()?.search.incumbent()?))
    }

    /// If the reward is proved to have no bound: steps of the plan that can be repeated for ever,
    /// and what they earn each time.
    pub fn earning_loop(&self) -> Option<(Vec<GroundAction>, f64)> {
        let [start, end] = self.maximising.as_ref()?.search.earning_loop()?;
        let (task, nodes) = (&self.space.ground().task, self.search.nodes());
        // Once scheduled, the steps may take another time than the search counted.
        let is_timed = task.is_durative() && task.objective().per_time != 0.0;
        let steps = self.plan(end).split_off(self.plan(start).len());
        (!is_timed).then(|| (steps, exact::subtract(nodes.g(start), nodes.g(end))))
    }

    /// As [`Self::suboptimality_reason`], where there are rewards.
    pub(super) fn reward_doubt(&self) -> Option<&'static str> {
        match self.maximising.as_ref().map(|maximising| maximising.settled_at) {
            None => Some("actions earn rewards, and only plain A* goes on past its first goal"),
            Some(Some(Limit::Time)) => Some("it is the best found within the time limit"),
            Some(Some(Limit::Iterations(_))) => Some("it is the best found within the iterations"),
            Some(Some(Limit::Cancelled)) => Some("it is the best found so far"),
            Some(Some(_)) => Some("it is the best found within the memory limit"),
            Some(None) => None,
        }
    }
}
