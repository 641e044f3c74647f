//! Searches for the optimal completion after each step, to show what each choice lost.

use super::manual_plan::ManualPlan;
use crate::explain::Phrase;
use crate::ground::OperatorId;
use crate::model::exact;
use crate::planner::FoundPlan;
use crate::tui::session::Setup;
use crate::tui::shell::Context;
use crate::tui::views::debugging::BackgroundSearch;

/// The best plan from a point, or `None` if the goal is out of reach there. An `Err` says why
/// that is not known.
type Completion = Result<Option<FoundPlan>, Phrase>;

pub struct BestCompletions {
    steps: Vec<OperatorId>,
    /// Indexed by the number of steps taken.
    finishes: Vec<Option<Completion>>,
    working: Option<(usize, BackgroundSearch<Option<FoundPlan>>)>,
}

impl Default for BestCompletions {
    fn default() -> Self {
        Self { steps: Vec::new(), finishes: vec![None], working: None }
    }
}

impl BestCompletions {
    pub fn finish(&self, steps: usize) -> Option<&Completion> {
        self.finishes.get(steps)?.as_ref()
    }

    /// The cheapest whole plan that begins with so many of the steps; infinite if there is none.
    pub fn total(&self, walk: &ManualPlan, steps: usize) -> Option<f64> {
        let rest =
            self.finish(steps)?.as_ref().ok()?.as_ref().map_or(f64::INFINITY, |plan| plan.cost);
        Some(exact::add(walk.spent_after(steps), rest))
    }

    /// Call this on every tick. It solves the current state first, and then the rest in order.
    pub fn catch_up(&mut self, walk: &ManualPlan, setup: &Setup, cx: &mut Context<'_>) {
        self.follow(walk);
        loop {
            if let Some((steps, pending)) = &mut self.working {
                if !pending.poll(cx) {
                    return;
                }
                self.finishes[*steps] = Some(pending.get().cloned());
                self.working = None;
                self.infer(walk);
            }
            let mut order = [self.steps.len()].into_iter().chain(0..self.steps.len());
            let Some(steps) = order.find(|&steps| self.finishes[steps].is_none()) else { return };
            let (ground, mut calls) = (walk.ground.clone(), walk.calls());
            calls.truncate(steps);
            let search = BackgroundSearch::start(setup, move |s| s.best_after(&ground, &calls));
            self.working = Some((steps, search));
        }
    }

    fn follow(&mut self, walk: &ManualPlan) {
        let shared =
            self.steps.iter().zip(&walk.steps).take_while(|(old, new)| **old == new.0).count();
        if shared == self.steps.len() && shared == walk.steps.len() {
            return;
        }
        self.steps = walk.steps.iter().map(|step| step.0).collect();
        self.finishes.truncate(shared + 1);
        self.finishes.resize(self.steps.len() + 1, None);
        self.working.take_if(|(steps, _)| *steps > shared);
        self.infer(walk);
    }

    /// Saves searches: a suffix of an optimal plan is optimal, and a dead end stays a dead end.
    fn infer(&mut self, walk: &ManualPlan) {
        for (taken, &(operator, g)) in walk.steps.iter().enumerate() {
            let next = match &self.finishes[taken] {
                _ if self.finishes[taken + 1].is_some() => continue,
                Some(Ok(None)) => None,
                Some(Ok(Some(rest))) if rest.steps.first() == Some(walk.call(operator)) => {
                    let cost = exact::sum([rest.cost, -g, walk.spent_after(taken)]);
                    Some(FoundPlan {
                        steps: rest.steps[1..].to_vec(),
                        cost,
                        ..FoundPlan::default()
                    })
                }
                _ => continue,
            };
            self.finishes[taken + 1] = Some(Ok(next));
        }
    }
}
