//! Large patterns, by counterexample-guided abstraction refinement (Rovner, Sievers and Helmert,
//! 2019): try a pattern's plan on the whole task, and add a variable that makes it fail.

use super::Builder;
use super::projection::{INFINITE, Projection};
use crate::limits::Limit;
use crate::space::Space;
use crate::space::factored::{ANY, Case, Move, Value};

/// A pattern is finished once so many variables have made it too large.
const MAX_REFUSALS: usize = 3;

impl Builder<'_> {
    /// Grows a pattern from each of the goal's variables in turn, for as long as `budget` lasts.
    pub(super) fn refine(
        &mut self,
        kept: &mut Vec<Projection>,
        budget: usize,
    ) -> Result<(), Limit> {
        let (goals, last) = (&self.task.goal_variables, self.work + budget);
        let (mut most, mut repeats) = (budget / (8 * goals.len().clamp(2, 16)), 0);
        let mut waiting = Vec::new();
        while self.work < last && repeats < 2 * goals.len() {
            if waiting.is_empty() {
                waiting.clone_from(goals);
                most = (most * 2).min(budget / 6);
            }
            let goal = waiting.swap_remove(self.sampler.below(waiting.len()));
            let Some((grown, is_exact)) = self.grow(goal, most, last)? else { break };
            let is_new = !kept.iter().any(|it| it.ranking.strides == grown.ranking.strides);
            repeats = if is_new { 0 } else { repeats + 1 };
            kept.extend(is_new.then_some(grown));
            if is_exact {
                break;
            }
        }
        Ok(())
    }

    /// Also says whether the pattern gives the start's true cost, as far as the cases can tell.
    fn grow(
        &mut self,
        goal: u32,
        most: usize,
        last: usize,
    ) -> Result<Option<(Projection, bool)>, Limit> {
        let Some(mut grown) = Projection::new(self, &[goal], usize::MAX)? else { return Ok(None) };
        // Variables whose failures are no longer of interest: the pattern's, and those refused.
        let mut is_settled = vec![false; self.task.domains.ids().len()];
        is_settled[goal as usize] = true;
        let (mut flaws, mut refusals, mut is_exact) = (self.flaws(&grown, &is_settled)?, 0, true);
        while !flaws.is_empty() && refusals < MAX_REFUSALS && self.work < last {
            let variable = flaws.swap_remove(self.sampler.below(flaws.len()));
            is_settled[variable as usize] = true;
            let mut pattern: Vec<_> = grown.ranking.variables().collect();
            pattern.insert(pattern.partition_point(|&it| it < variable), variable);
            let may_fit = grown.work() * 4 < most;
            match if may_fit { Projection::new(self, &pattern, most)? } else { None } {
                Some(larger) => (grown, flaws) = (larger, Vec::new()),
                None => (refusals, is_exact) = (refusals + 1, false),
            }
            if flaws.is_empty() && refusals < MAX_REFUSALS {
                flaws = self.flaws(&grown, &is_settled)?;
            }
        }
        Ok(Some((grown, is_exact && flaws.is_empty())))
    }

    /// The variables that stop the first failing step of the abstract plan, or else the unmet goals.
    fn flaws(&mut self, projection: &Projection, is_settled: &[bool]) -> Result<Vec<u32>, Limit> {
        let (task, start) = (self.task, self.task.space.start());
        let mut onwards = vec![None; projection.state_count()];
        self.charge(projection)?;
        let distances = projection.distances(&self.costs, &mut self.queue, |from, label, to| {
            onwards[from as usize] = Some((label, to as usize));
        });
        let first = projection.state_of(&task.domains, start);
        let Some(mut at) = first.filter(|&at| distances[at] != INFINITE) else { return Ok(vec![]) };
        let mut state = task.domains.unpack(start);
        while let Some((label, next)) = onwards[at] {
            self.work += projection.labels.members.len() / 4;
            let cases = projection.labels.members.iter().filter(|member| member.1 == label);
            let failing = |case: &Case| {
                let failed =
                    case.by_variable().filter(|moves| !moves.iter().any(|it| fits(it, &state)));
                Vec::from_iter(
                    failed.map(|moves| moves[0].variable).filter(|&it| !is_settled[it as usize]),
                )
            };
            let tried =
                cases.map(|&(case, _)| (case as usize, failing(&task.cases[case as usize])));
            let best = tried.min_by_key(|(case, failed)| (self.costs[*case], failed.len()));
            let Some((case, failed)) = best else { break };
            if !failed.is_empty() {
                return Ok(failed);
            }
            for moves in task.cases[case].by_variable() {
                let step = moves.iter().find(|it| fits(it, &state)).unwrap_or(&moves[0]);
                if step.to != ANY {
                    state[step.variable as usize] = step.to;
                }
            }
            at = next;
        }
        let is_unmet =
            |&it: &u32| !is_settled[it as usize] && !task.in_goal[state[it as usize] as usize];
        Ok(task.goal_variables.iter().copied().filter(is_unmet).collect())
    }
}

fn fits(step: &Move, state: &[Value]) -> bool {
    step.from == ANY || step.from == state[step.variable as usize]
}
