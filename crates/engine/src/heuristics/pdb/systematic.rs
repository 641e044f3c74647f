//! Small patterns, tried one variable at a time and kept if they add to what is known
//! (Pommerening, Röger and Helmert, 2013; Seipp, 2019).

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::projection::{INFINITE, Projection};
use super::{Builder, Cost, deduct};
use crate::limits::Limit;
use crate::sort::StableSort;
use crate::space::factored::ANY;

/// Each one slows every estimate down.
const MAX_PATTERNS: usize = 150;

/// A pattern that was kept, and the variables that are still to be tried with it.
struct Parent {
    pattern: Vec<u32>,
    candidates: std::vec::IntoIter<u32>,
    /// What it takes of the costs that the goal's variables leave.
    takes: Vec<(u32, Cost)>,
    dead_share: f64,
}

impl Builder<'_> {
    /// Each of the goal's variables alone, and then larger patterns for as long as `budget` lasts.
    pub(super) fn systematic(&mut self, budget: usize) -> Result<Vec<Projection>, Limit> {
        let (mut kept, mut parents, mut left) = (Vec::new(), VecDeque::new(), self.costs.clone());
        let last = self.work + budget;
        for &goal in &self.task.goal_variables {
            let Some(single) = Projection::new(self, &[goal], usize::MAX)? else { continue };
            let distances = self.distances(&single, &left)?;
            deduct(&mut left, &single.saturated_costs(&distances));
            if self.work < last {
                parents.push_back(self.parent(vec![goal], Vec::new(), &distances));
            }
            kept.push(single);
        }
        let (mut children, mut seen, most) =
            (VecDeque::new(), FxHashSet::default(), kept.len() + MAX_PATTERNS);
        // The parents of one size take turns, so that no goal is left out when the budget ends.
        while let Some(mut parent) =
            parents.pop_front().filter(|_| self.work < last && kept.len() < most)
        {
            if let Some(variable) = parent.candidates.next() {
                let mut pattern = parent.pattern.clone();
                pattern.insert(pattern.partition_point(|&it| it < variable), variable);
                if seen.insert(pattern.clone())
                    && let Some(child) = Projection::new(self, &pattern, budget / 20)?
                {
                    let mut rest = left.clone();
                    self.work += rest.len() / 8;
                    deduct(&mut rest, &parent.takes);
                    let extra = self.distances(&child, &rest)?;
                    let adds = extra.iter().any(|&distance| distance != 0 && distance != INFINITE);
                    if adds || dead_share(&extra) > parent.dead_share * 1.5 {
                        let distances = self.distances(&child, &left)?;
                        children.push_back(self.parent(
                            pattern,
                            child.saturated_costs(&distances),
                            &distances,
                        ));
                        kept.push(child);
                    }
                }
                parents.push_back(parent);
            }
            if parents.is_empty() {
                std::mem::swap(&mut parents, &mut children);
            }
        }
        Ok(kept)
    }

    /// A variable can help if it is a precondition for changing the pattern, or if it is a goal
    /// that changes along with the pattern or competes with it for a value.
    fn parent(&mut self, pattern: Vec<u32>, takes: Vec<(u32, Cost)>, distances: &[u32]) -> Parent {
        let (task, domains) = (self.task, &self.task.domains);
        let mut links = vec![0_usize; domains.ids().len()];
        for &case in pattern.iter().flat_map(|&variable| &self.changers[variable as usize]) {
            self.work += 4;
            for moves in task.cases[case as usize].by_variable() {
                let is_read = moves.iter().any(|it| it.from != ANY);
                let is_goal = task.goal_variables.binary_search(&moves[0].variable).is_ok();
                links[moves[0].variable as usize] += usize::from(is_read || is_goal);
            }
        }
        let wanted = |variable| domains.values(variable).find(|&it| task.in_goal[it as usize]);
        for (&goal, value) in task.goal_variables.iter().filter_map(|it| Some((it, wanted(*it)?))) {
            let mut own = pattern.iter().flat_map(|&variable| domains.values(variable));
            let competes =
                own.any(|it| task.mutexes.holds(value, it) && !task.mutexes.holds(it, it));
            links[goal as usize] += usize::from(competes);
        }
        self.work += links.len();
        pattern.iter().for_each(|&variable| links[variable as usize] = 0);
        // The most closely linked come first.
        let linked = domains.ids().filter(|&it| links[it as usize] > 0);
        let mut candidates: Vec<_> = linked.collect();
        candidates.stable_sort_by_key(|&it| std::cmp::Reverse(links[it as usize]));
        Parent {
            pattern,
            candidates: candidates.into_iter(),
            takes,
            dead_share: dead_share(distances),
        }
    }
}

fn dead_share(distances: &[u32]) -> f64 {
    distances.iter().filter(|&&it| it == INFINITE).count() as f64 / distances.len() as f64
}
