//! LM-cut (Helmert and Domshlak, 2009): finds a disjunctive action landmark, takes the least of its
//! actions' costs off them all, and repeats until the goal's h-max is 0.
//!
//! Two rules keep it admissible beyond STRIPS. The unary operators of one operator share its cost,
//! so a conditional effect is not paid for twice. And an achiever that must repeat n times gives up
//! only 1/n of a landmark's cost.
//!
//! Any choice among tied h-max supporters gives a landmark, but small cuts leave more cost for later
//! ones. So a tie waits, in case the goal zone comes to hold one of the preconditions anyway, and is
//! then broken for the one with no zero-cost achiever and the fewest achievers. With the supporter
//! that was reached last instead, A* meets ten times the states on satellite p07.

use std::cmp::Reverse;

use super::explore::{Combine, Exploration, NONE};
use super::rounds;
use super::task::{GOAL, RelaxedTask, times};
use super::walkthrough::{self, CutRound};
use crate::heuristics::{Explanation, Guarantee, Heuristic, Step};
use crate::limits::{self, Limit};
use crate::model::exact;
use crate::source::text;
use crate::space::ForwardSpace;

/// Dropping this share of a cost is admissible, and ends the cuts where numbers are not exact.
const NEGLIGIBLE: f64 = 1e-9;

/// An explanation is worked out while a key waits, so it lists at most this many landmarks
/// divided by the size of the task.
const EXPLANATION_WORK: usize = 20_000_000;

/// Added to a proposition's cut width once it has a zero-cost achiever.
const HAS_FREE_ACHIEVER: u32 = 1 << 31;

#[derive(Clone)]
pub struct LmCut {
    task: RelaxedTask,
    finder: CutFinder,
    /// An evaluation that a limit interrupted: its state, and its totals so far.
    paused: Option<(Vec<u64>, Totals)>,
}

/// Shared costs can leave the landmarks' total below h-max.
#[derive(Clone, Copy)]
struct Totals {
    landmarks: f64,
    hmax: f64,
}

#[derive(Clone)]
struct CutFinder {
    exploration: Exploration,
    is_strips: bool,
    /// What is left of each operator's cost.
    remaining: Vec<f64>,
    /// The propositions from which zero-cost operators lead to the goal.
    goal_zone: Vec<u32>,
    in_goal_zone: Vec<bool>,
    /// Zero-cost achievers of the goal zone whose supporters are tied.
    undecided: Vec<u32>,
    /// For each proposition, how much it would widen a cut: now, and before the first cut.
    cut_widths: Vec<u32>,
    fresh_cut_widths: Vec<u32>,
    cut: Vec<u32>,
    in_cut: Vec<bool>,
    /// The unary operators looked at for this state.
    work: usize,
}

impl LmCut {
    pub fn new(space: &ForwardSpace) -> Result<Self, Limit> {
        Ok(Self::over(RelaxedTask::new(space)?))
    }

    pub fn over(task: RelaxedTask) -> Self {
        let exploration = Exploration::new(&task);
        let cut_width = |prop| {
            let achievers = &task.achievers[prop];
            let is_free =
                achievers.iter().any(|&unary| exploration.unaries[unary as usize].cost == 0.0);
            achievers.len() as u32 | if is_free { HAS_FREE_ACHIEVER } else { 0 }
        };
        let cut_widths: Vec<_> = task.achievers.ids().map(cut_width).collect();
        let finder = CutFinder {
            exploration,
            fresh_cut_widths: cut_widths.clone(),
            cut_widths,
            is_strips: task.is_strips(),
            remaining: task.costs.clone(),
            goal_zone: Vec::new(),
            in_goal_zone: vec![false; task.props.len()],
            undecided: Vec::new(),
            cut: Vec::new(),
            in_cut: vec![false; task.operator_of.len()],
            work: 0,
        };
        Self { task, finder, paused: None }
    }
}

impl CutFinder {
    /// Computes h-max, before any landmark is found.
    fn begin(&mut self, task: &RelaxedTask, state: &[u64]) -> Totals {
        self.work = task.work();
        let numeric_hmax =
            (!task.numeric_achievers.is_empty()).then(|| self.exploration.hmax(task, state));
        self.exploration.reset(task, state);
        let hmax = self.exploration.run(task, Combine::Max, true);
        if hmax.is_infinite() {
            return Totals { landmarks: hmax, hmax };
        }
        if !self.is_strips {
            self.remaining.copy_from_slice(&task.costs);
        }
        self.cut_widths.copy_from_slice(&self.fresh_cut_widths);
        Totals { landmarks: 0.0, hmax: numeric_hmax.unwrap_or(hmax) }
    }

    /// Finds landmarks for as long as `found` returns true, and says whether it has them all.
    fn cut(
        &mut self,
        task: &RelaxedTask,
        total: &mut f64,
        mut found: impl FnMut(&Self, f64) -> bool,
    ) -> bool {
        let mut goes_on = true;
        while total.is_finite() && self.exploration.costs[GOAL as usize] > 0.0 {
            if !goes_on {
                return false;
            }
            self.find_cut(task);
            let costs = self.cut.iter().map(|&unary| self.exploration.unaries[unary as usize].cost);
            let cost = costs.fold(f64::INFINITY, f64::min);
            goes_on = found(self, cost);
            *total = exact::add(*total, cost);
            self.discount(task, cost);
            self.repair(task);
        }
        true
    }

    /// Grows the goal zone backwards through zero-cost operators. The cut is those that enter it.
    fn find_cut(&mut self, task: &RelaxedTask) {
        self.goal_zone.drain(..).for_each(|prop| self.in_goal_zone[prop as usize] = false);
        self.cut.clear();
        self.join_zone(GOAL);
        if task.has_goal_in_state {
            self.see_through_switches(task);
        }
        let mut next = 0;
        loop {
            if let Some(&prop) = self.goal_zone.get(next) {
                next += 1;
                self.classify_achievers(task, prop);
            } else if let Some(unary) = self.undecided.pop() {
                if !task.preconditions[unary]
                    .iter()
                    .any(|&precondition| self.in_goal_zone[precondition as usize])
                {
                    self.join_zone(self.narrowest_supporter(task, unary));
                }
            } else {
                break;
            }
        }
        self.cut.retain(|&unary| {
            self.in_cut[unary as usize] = false;
            !task.preconditions[unary]
                .iter()
                .any(|&precondition| self.in_goal_zone[precondition as usize])
        });
    }

    /// Such a goal needs a disjunction for each variable. A tie among those must be broken as it
    /// would be among the values that they stand for.
    #[cold]
    fn see_through_switches(&mut self, task: &RelaxedTask) {
        let Exploration { unaries, best_achievers, .. } = &self.exploration;
        for &variable in &task.preconditions[task.achievers[GOAL][0]] {
            let value = unaries[best_achievers[variable as usize] as usize].supporter;
            self.cut_widths[variable as usize] = self.cut_widths[value as usize];
        }
    }

    #[inline(always)]
    fn join_zone(&mut self, prop: u32) {
        self.in_goal_zone[prop as usize] = true;
        self.goal_zone.push(prop);
    }

    /// Each achiever of a proposition in the goal zone joins the cut or, if free, widens the zone.
    #[inline(always)]
    fn classify_achievers(&mut self, task: &RelaxedTask, prop: u32) {
        self.work += 2 + task.achievers[prop].len();
        for &id in &task.achievers[prop] {
            let unary = self.exploration.unaries[id as usize];
            if unary.supporter == NONE || self.in_goal_zone[unary.supporter as usize] {
                continue;
            }
            if unary.cost > 0.0 {
                if !std::mem::replace(&mut self.in_cut[id as usize], true) {
                    self.cut.push(id);
                }
            } else if !task.preconditions[id]
                .iter()
                .any(|&precondition| self.in_goal_zone[precondition as usize])
            {
                if self.exploration.supporter_candidates(task, id).nth(1).is_some() {
                    self.undecided.push(id);
                } else {
                    self.join_zone(unary.supporter);
                }
            }
        }
    }

    /// Of the tied supporters, the one that widens a cut least.
    #[inline(always)]
    fn narrowest_supporter(&self, task: &RelaxedTask, unary: u32) -> u32 {
        let preconditions = self.exploration.supporter_candidates(task, unary);
        let narrowest = preconditions.min_by_key(|&precondition| {
            (self.cut_widths[precondition as usize], Reverse(precondition))
        });
        narrowest.unwrap_or(self.exploration.unaries[unary as usize].supporter)
    }

    fn discount(&mut self, task: &RelaxedTask, cost: f64) {
        let less = |before: f64, by: f64| {
            if before - by < NEGLIGIBLE * before { 0.0 } else { exact::subtract(before, by) }
        };
        #[inline(always)]
        fn reprice(
            to: &mut Exploration,
            widths: &mut [u32],
            task: &RelaxedTask,
            id: u32,
            left: f64,
        ) {
            if left == 0.0 {
                task.effects[id]
                    .iter()
                    .for_each(|&prop| widths[prop as usize] |= HAS_FREE_ACHIEVER);
            }
            to.reprice(task, id, left);
        }
        if self.is_strips {
            for &id in &self.cut {
                let left = less(self.exploration.unaries[id as usize].cost, cost);
                reprice(&mut self.exploration, &mut self.cut_widths, task, id, left);
            }
            return;
        }
        self.cut.sort_unstable();
        for unaries in
            self.cut.chunk_by(|&a, &b| task.operator_of[a as usize] == task.operator_of[b as usize])
        {
            let owner = task.operator_of[unaries[0] as usize] as usize;
            let fewest = unaries
                .iter()
                .map(|&id| self.exploration.repeats[id as usize])
                .fold(f64::INFINITY, f64::min);
            self.remaining[owner] = less(self.remaining[owner], exact::divide(cost, fewest));
            for id in task.unaries_of[owner].clone() {
                let left = times(self.exploration.repeats[id as usize], self.remaining[owner]);
                reprice(&mut self.exploration, &mut self.cut_widths, task, id, left);
            }
        }
    }

    /// Brings h-max up to date from the propositions that became cheaper.
    fn repair(&mut self, task: &RelaxedTask) {
        let exploration = &mut self.exploration;
        while let Some((cost, prop)) = exploration.queue.pop() {
            if cost > exploration.costs[prop as usize] {
                continue;
            }
            self.work += 3 + task.precondition_of[prop].len() / 2;
            for &id in &task.precondition_of[prop] {
                if exploration.unaries[id as usize].supporter == prop {
                    let supporter = exploration.best_supporter(task, id);
                    let unary = &mut exploration.unaries[id as usize];
                    unary.supporter = supporter.0;
                    let total = unary.cost + supporter.1;
                    exploration.offer(task, id, total);
                }
            }
        }
    }
}

impl Exploration {
    /// The preconditions that tie with the recorded supporter.
    #[inline(always)]
    fn supporter_candidates(&self, task: &RelaxedTask, unary: u32) -> impl Iterator<Item = u32> {
        let cost = self.costs[self.unaries[unary as usize].supporter as usize];
        task.preconditions[unary]
            .iter()
            .copied()
            .filter(move |&precondition| self.costs[precondition as usize] == cost)
    }

    #[inline(always)]
    fn best_supporter(&self, task: &RelaxedTask, unary: u32) -> (u32, f64) {
        let current = self.unaries[unary as usize].supporter;
        let preconditions = task.preconditions[unary]
            .iter()
            .map(|&precondition| (precondition, self.costs[precondition as usize]));
        preconditions.fold((current, self.costs[current as usize]), |supporter, precondition| {
            if precondition.1 > supporter.1 { precondition } else { supporter }
        })
    }

    #[inline(always)]
    fn reprice(&mut self, task: &RelaxedTask, id: u32, cost: f64) {
        self.unaries[id as usize].cost = cost;
        if self.unaries[id as usize].supporter != NONE {
            let (supporter, preconditions) = self.best_supporter(task, id);
            self.unaries[id as usize].supporter = supporter;
            self.offer(task, id, preconditions + cost);
        }
    }
}

impl Heuristic for LmCut {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let Self { task, finder, paused } = self;
        let resumed = paused.take().filter(|(earlier, _)| earlier == state);
        let mut totals = resumed.map_or_else(|| finder.begin(task, state), |(_, totals)| totals);
        let goes_on = |_: &CutFinder, _| limits::spend(task.operator_of.len()).is_ok();
        // A stop on the very last cut also makes the search ask again, and must not start it over.
        if !finder.cut(task, &mut totals.landmarks, goes_on) || limits::stopped().is_some() {
            *paused = Some((state.to_vec(), totals));
        }
        totals.landmarks.max(totals.hmax)
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let (task, mut finder) = (&self.task, self.finder.clone());
        let mut rows = Vec::new();
        let Totals { landmarks: mut total, hmax } = finder.begin(task, state);
        let is_complete = finder.cut(task, &mut total, |finder, cost| {
            let mut unaries = finder.cut.clone();
            unaries.retain(|&unary| finder.exploration.repeats[unary as usize].is_finite());
            unaries.sort_unstable();
            unaries.dedup_by_key(|unary| task.operator_of[*unary as usize]);
            let name = |unary: u32| {
                task.show_repeated(
                    task.operator_of[unary as usize],
                    finder.exploration.repeats[unary as usize],
                )
            };
            let names: Vec<_> = unaries.into_iter().map(name).collect();
            rows.push(vec![text::number(cost), names.join(" or ")]);
            rows.len() < EXPLANATION_WORK / task.operator_of.len()
        });
        let terms: Vec<_> = rows.iter().map(|row| &row[0][..]).collect();
        let landmarks = text::plural(rows.len(), "landmark");
        let summary = match terms.len() {
            _ if total.is_infinite() => rounds::dead_end(task, &finder.exploration.costs),
            _ if !is_complete => format!(
                "at least {}, from the first {landmarks}; the rest would take long to list",
                text::number(total)
            ),
            _ if hmax > total + NEGLIGIBLE => {
                format!("{}, from h-max, which beats {landmarks} here", text::number(hmax))
            }
            0 => "0, with no landmark left".into(),
            1..=8 => format!("{}, from {landmarks}", terms.join(" + ")),
            _ => format!("{}, the costs of {landmarks}", text::number(total)),
        };
        Explanation::new(summary).with_table(&["Cost", "Every plan from here uses"], rows)
    }

    fn steps(&self, state: &[u64]) -> Vec<Step> {
        let (task, mut finder) = (&self.task, self.finder.clone());
        let Totals { landmarks: mut total, hmax } = finder.begin(task, state);
        let start = finder.exploration.clone();
        let rounds = std::iter::from_fn(|| {
            let mut found = None;
            finder.cut(task, &mut total, |finder, cost| {
                found = Some((finder.goal_zone.clone(), finder.cut.clone(), cost));
                false
            });
            let (goal_zone, cut, cost) = found?;
            Some(CutRound { goal_zone, cut, cost, after: finder.exploration.clone() })
        });
        walkthrough::lmcut(task, start, hmax, rounds)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }

    fn work(&self) -> usize {
        self.finder.work
    }

    fn is_costly(&self) -> bool {
        true
    }
}
