//! LM-cut: finds a set of actions of which every plan uses one, takes the least of their costs off
//! them all, and repeats until the goal is free.
//!
//! Two rules keep it admissible beyond STRIPS. The steps of one operator share its cost, so a
//! conditional effect is not paid for twice. And a step that must repeat n times gives up only a
//! 1/n share of a landmark's cost.
//!
//! Any choice among equally dear needs gives a landmark, but small cuts leave more cost for later
//! ones. So a step with a choice waits, in case the zone comes to hold one of its needs anyway, and
//! then takes a need that no free step gives, and that few steps give at all. With the need that
//! was reached last instead, A* meets ten times the states on satellite p07.

use std::cmp::Reverse;

use super::explore::{Combine, Exploration, NONE};
use super::rounds;
use super::task::{GOAL, RelaxedTask, times};
use crate::heuristics::{Explanation, Guarantee, Heuristic};
use crate::limits;
use crate::model::exact;
use crate::source::text;
use crate::space::ForwardSpace;

/// Dropping this share of a cost is admissible, and ends the cuts where numbers are not exact.
const DUST: f64 = 1e-9;

/// An explanation is worked out while a key waits, so it lists at most this many landmarks
/// divided by the size of the task.
const EXPLANATION_WORK: usize = 20_000_000;

/// Added to a proposition's breadth once a free step gives it.
const GIVEN_FREE: u32 = 1 << 31;

pub struct LmCut {
    task: RelaxedTask,
    cutter: Cutter,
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
struct Cutter {
    exploration: Exploration,
    is_strips: bool,
    /// By owner: what is left of its cost.
    remaining: Vec<f64>,
    /// The goal zone: the propositions from which the goal now follows for free.
    zone: Vec<u32>,
    in_zone: Vec<bool>,
    /// Free steps into the zone that have a choice of dearest needs.
    undecided: Vec<u32>,
    /// By proposition: how much it would widen a cut, and the same before any discount.
    breadths: Vec<u32>,
    fresh_breadths: Vec<u32>,
    cut: Vec<u32>,
    in_cut: Vec<bool>,
}

impl LmCut {
    pub fn new(space: &ForwardSpace) -> Self {
        let task = RelaxedTask::new(space);
        let exploration = Exploration::new(&task);
        let breadth = |prop| {
            let givers = &task.given_by[prop];
            let is_free = givers.iter().any(|&step| exploration.steps[step as usize].cost == 0.0);
            givers.len() as u32 | if is_free { GIVEN_FREE } else { 0 }
        };
        let breadths: Vec<_> = task.given_by.ids().map(breadth).collect();
        let cutter = Cutter {
            exploration,
            fresh_breadths: breadths.clone(),
            breadths,
            is_strips: task.is_strips(),
            remaining: task.costs.clone(),
            zone: Vec::new(),
            in_zone: vec![false; task.props.len()],
            undecided: Vec::new(),
            cut: Vec::new(),
            in_cut: vec![false; task.owners.len()],
        };
        Self { task, cutter, paused: None }
    }
}

impl Cutter {
    /// Computes h-max, before any landmark is found.
    fn begin(&mut self, task: &RelaxedTask, state: &[u64]) -> Totals {
        let numeric_hmax =
            (!task.repeatables.is_empty()).then(|| self.exploration.hmax(task, state));
        self.exploration.reset(task, state);
        let hmax = self.exploration.run(task, Combine::Max, true);
        if hmax.is_infinite() {
            return Totals { landmarks: hmax, hmax };
        }
        if !self.is_strips {
            self.remaining.copy_from_slice(&task.costs);
        }
        self.breadths.copy_from_slice(&self.fresh_breadths);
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
            let costs = self.cut.iter().map(|&step| self.exploration.steps[step as usize].cost);
            let cost = costs.fold(f64::INFINITY, f64::min);
            goes_on = found(self, cost);
            *total = exact::add(*total, cost);
            self.discount(task, cost);
            self.repair(task);
        }
        true
    }

    /// Grows the zone back from the goal through free steps. The cut is the steps that enter it.
    fn find_cut(&mut self, task: &RelaxedTask) {
        self.zone.drain(..).for_each(|prop| self.in_zone[prop as usize] = false);
        self.cut.clear();
        self.join_zone(GOAL);
        let mut next = 0;
        loop {
            if let Some(&prop) = self.zone.get(next) {
                next += 1;
                self.sort_givers(task, prop);
            } else if let Some(step) = self.undecided.pop() {
                if !task.needs[step].iter().any(|&need| self.in_zone[need as usize]) {
                    self.join_zone(self.narrowest_need(task, step));
                }
            } else {
                break;
            }
        }
        self.cut.retain(|&step| {
            self.in_cut[step as usize] = false;
            !task.needs[step].iter().any(|&need| self.in_zone[need as usize])
        });
    }

    #[inline(always)]
    fn join_zone(&mut self, prop: u32) {
        self.in_zone[prop as usize] = true;
        self.zone.push(prop);
    }

    /// Each step that gives a proposition of the zone enters the cut or, if free, widens the zone.
    #[inline(always)]
    fn sort_givers(&mut self, task: &RelaxedTask, prop: u32) {
        for &id in &task.given_by[prop] {
            let step = self.exploration.steps[id as usize];
            if step.dearest == NONE || self.in_zone[step.dearest as usize] {
                continue;
            }
            if step.cost > 0.0 {
                if !std::mem::replace(&mut self.in_cut[id as usize], true) {
                    self.cut.push(id);
                }
            } else if !task.needs[id].iter().any(|&need| self.in_zone[need as usize]) {
                if self.exploration.dearest_needs(task, id).nth(1).is_some() {
                    self.undecided.push(id);
                } else {
                    self.join_zone(step.dearest);
                }
            }
        }
    }

    /// Of a step's dearest needs, the one that widens a cut least.
    #[inline(always)]
    fn narrowest_need(&self, task: &RelaxedTask, step: u32) -> u32 {
        let needs = self.exploration.dearest_needs(task, step);
        let narrowest = needs.min_by_key(|&need| (self.breadths[need as usize], Reverse(need)));
        narrowest.unwrap_or(self.exploration.steps[step as usize].dearest)
    }

    fn discount(&mut self, task: &RelaxedTask, cost: f64) {
        let less = |before: f64, by: f64| {
            if before - by < DUST * before { 0.0 } else { exact::subtract(before, by) }
        };
        let mut reprice = |exploration: &mut Exploration, id: u32, left: f64| {
            if left == 0.0 {
                task.gives[id].iter().for_each(|&prop| self.breadths[prop as usize] |= GIVEN_FREE);
            }
            exploration.reprice(task, id, left);
        };
        if self.is_strips {
            for &id in &self.cut {
                let left = less(self.exploration.steps[id as usize].cost, cost);
                reprice(&mut self.exploration, id, left);
            }
            return;
        }
        self.cut.sort_unstable();
        for steps in self.cut.chunk_by(|&a, &b| task.owners[a as usize] == task.owners[b as usize])
        {
            let owner = task.owners[steps[0] as usize] as usize;
            let fewest = steps
                .iter()
                .map(|&id| self.exploration.repeats[id as usize])
                .fold(f64::INFINITY, f64::min);
            self.remaining[owner] = less(self.remaining[owner], exact::divide(cost, fewest));
            for id in task.steps_of[owner].clone() {
                let left = times(self.exploration.repeats[id as usize], self.remaining[owner]);
                reprice(&mut self.exploration, id, left);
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
            for &id in &task.needed_by[prop] {
                if exploration.steps[id as usize].dearest == prop {
                    let dearest = exploration.dearest_need(task, id);
                    let step = &mut exploration.steps[id as usize];
                    step.dearest = dearest.0;
                    let total = step.cost + dearest.1;
                    exploration.offer(task, id, total);
                }
            }
        }
    }
}

impl Exploration {
    /// The needs that cost as much as the one on record as the step's dearest.
    #[inline(always)]
    fn dearest_needs(&self, task: &RelaxedTask, step: u32) -> impl Iterator<Item = u32> {
        let cost = self.costs[self.steps[step as usize].dearest as usize];
        task.needs[step].iter().copied().filter(move |&need| self.costs[need as usize] == cost)
    }

    #[inline(always)]
    fn dearest_need(&self, task: &RelaxedTask, step: u32) -> (u32, f64) {
        let current = self.steps[step as usize].dearest;
        let needs = task.needs[step].iter().map(|&need| (need, self.costs[need as usize]));
        needs.fold((current, self.costs[current as usize]), |dearest, need| {
            if need.1 > dearest.1 { need } else { dearest }
        })
    }

    #[inline(always)]
    fn reprice(&mut self, task: &RelaxedTask, id: u32, cost: f64) {
        self.steps[id as usize].cost = cost;
        if self.steps[id as usize].dearest != NONE {
            let (dearest, needs) = self.dearest_need(task, id);
            self.steps[id as usize].dearest = dearest;
            self.offer(task, id, needs + cost);
        }
    }
}

impl Heuristic for LmCut {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        let Self { task, cutter, paused } = self;
        let resumed = paused.take().filter(|(earlier, _)| earlier == state);
        let mut totals = resumed.map_or_else(|| cutter.begin(task, state), |(_, totals)| totals);
        if !cutter.cut(task, &mut totals.landmarks, |_, _| limits::spend(task.owners.len()).is_ok())
        {
            *paused = Some((state.to_vec(), totals));
        }
        totals.landmarks.max(totals.hmax)
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let (task, mut cutter) = (&self.task, self.cutter.clone());
        let mut rows = Vec::new();
        let Totals { landmarks: mut total, hmax } = cutter.begin(task, state);
        let is_complete = cutter.cut(task, &mut total, |cutter, cost| {
            let mut steps = cutter.cut.clone();
            steps.retain(|&step| cutter.exploration.repeats[step as usize].is_finite());
            steps.sort_unstable();
            steps.dedup_by_key(|step| task.owners[*step as usize]);
            let name = |step: u32| {
                task.show_repeated(
                    task.owners[step as usize],
                    cutter.exploration.repeats[step as usize],
                )
            };
            let names: Vec<_> = steps.into_iter().map(name).collect();
            rows.push(vec![text::number(cost), names.join(" or ")]);
            rows.len() < EXPLANATION_WORK / task.owners.len()
        });
        let terms: Vec<_> = rows.iter().map(|row| &row[0][..]).collect();
        let landmarks = text::plural(rows.len(), "landmark");
        let summary = match terms.len() {
            _ if total.is_infinite() => rounds::dead_end(task, &cutter.exploration.costs),
            _ if !is_complete => format!(
                "at least {}, from the first {landmarks}; the rest would take long to list",
                text::number(total)
            ),
            _ if hmax > total + DUST => {
                format!("{}, from h-max, which beats {landmarks} here", text::number(hmax))
            }
            0 => "0, with no landmark left".into(),
            1..=8 => format!("{}, from {landmarks}", terms.join(" + ")),
            _ => format!("{}, the costs of {landmarks}", text::number(total)),
        };
        Explanation::new(summary).with_table(&["Cost", "Every plan from here uses"], rows)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }

    fn is_costly(&self) -> bool {
        true
    }
}
