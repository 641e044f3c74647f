//! A relaxed plan in which actions repeat (Scala, Saetti, Serina and Gerevini, 2020), and which
//! replaces what they use up.
//!
//! Ignoring deletes, one log builds any number of houses. So once the plan is traced, its changes to
//! the numbers are added up, and each shortage is made good by the cheapest action that can.

use super::network::UNREACHED;
use super::numbers::{self, Levels, comparison};
use super::{Reading, Relaxation};
use crate::heuristics::relaxed::task::{GOAL, NO_OPERATOR};

/// How many supplies deep a shortage is followed: iron for the armour, ore for the iron, and so on.
const DEEPEST: usize = 8;
/// For one state, since making good one shortage can cause another without end.
const MOST_SHORTAGES: usize = 256;

#[derive(Clone, Default)]
pub struct RelaxedPlan {
    /// The owners that it applies, and how often it applies each owner.
    pub owners: Vec<u32>,
    pub repeats: Vec<f64>,
    /// The propositions that it achieves, each with the owner that does it.
    pub purposes: Vec<(u32, u32)>,
    /// A step for each unit of a shortage that no action can make good.
    pub unmet: f64,
    wanted: Vec<u32>,
    is_wanted: Vec<bool>,
    /// The numeric conditions, each with the owner that needs it, or none for the goal.
    demands: Vec<(u32, u32)>,
    /// The numbers after the whole plan. One that it assigns is undefined.
    levels: Vec<f64>,
    /// The shortages that are being made good, the outermost first.
    mending: Vec<u32>,
    shortages: usize,
}

/// The task, and what is known of the state.
type Context<'a> = (&'a Relaxation, &'a Reading, &'a [u64]);

impl RelaxedPlan {
    /// Returns the number of steps. The goal must have been reached.
    pub(super) fn trace(&mut self, cx: Context<'_>) -> f64 {
        let (Relaxation { task, .. }, reading, _) = cx;
        self.wanted.drain(..).for_each(|prop| self.is_wanted[prop as usize] = false);
        self.owners.drain(..).for_each(|owner| self.repeats[owner as usize] = 0.0);
        self.is_wanted.resize(task.props.len(), false);
        self.repeats.resize(task.costs.len(), 0.0);
        self.levels.clone_from(&reading.numbers);
        self.purposes.clear();
        self.demands.clear();
        (self.unmet, self.shortages) = (0.0, 0);

        self.support(cx, task.achievers[GOAL][0]);
        let mut next = 0;
        while let Some(&(prop, user)) = self.demands.get(next) {
            self.make_good(cx, prop, user);
            next += 1;
        }
        self.owners.iter().map(|&owner| self.repeats[owner as usize]).sum::<f64>() + self.unmet
    }

    /// Adds achievers for a unary operator's preconditions, and for theirs in turn.
    fn support(&mut self, cx: Context<'_>, unary: u32) {
        let (Relaxation { task, network, .. }, reading, _) = cx;
        let mut next = self.wanted.len();
        self.want(cx, unary);
        while let Some(&prop) = self.wanted.get(next) {
            next += 1;
            let Some(unary) = network.best_achiever(&reading.costs, prop) else { continue };
            let owner = task.operator_of[unary as usize];
            let repeats = reading.repeats.get(unary as usize).copied().unwrap_or(1.0);
            self.apply(cx, owner, repeats - self.repeats[owner as usize]);
            self.purposes.push((prop, owner));
            self.want(cx, unary);
        }
    }

    fn want(&mut self, (Relaxation { task, .. }, ..): Context<'_>, unary: u32) {
        let owner = task.operator_of[unary as usize];
        let is_goal = task.effects[unary] == [GOAL];
        for &prop in &task.preconditions[unary] {
            if !std::mem::replace(&mut self.is_wanted[prop as usize], true) {
                self.wanted.push(prop);
            }
            if !self.levels.is_empty()
                && (is_goal || owner != NO_OPERATOR)
                && comparison(task, prop).is_some()
                && self.mending.is_empty()
                && !self.demands.contains(&(prop, owner))
            {
                self.demands.push((prop, owner));
            }
        }
    }

    fn apply(&mut self, (_, reading, _): Context<'_>, owner: u32, times: f64) {
        if owner == NO_OPERATOR || times <= 0.0 {
            return;
        }
        self.owners.extend((self.repeats[owner as usize] == 0.0).then_some(owner));
        self.repeats[owner as usize] += times;
        if let Some(changes) = reading.changes.get(owner as usize) {
            changes.amounts.iter().for_each(|&(number, by)| self.levels[number] += by * times);
            changes.assigned.iter().for_each(|&number| self.levels[number] = f64::NAN);
        }
    }

    fn levels<'a>(&'a self, (relaxation, _, state): Context<'a>) -> Levels<'a> {
        Levels { task: &relaxation.task, state, numbers: &self.levels, shift: (&[], 0.0) }
    }

    /// The slack of a condition at the end of the plan, for the goal. For an action that uses it up,
    /// just before the last of its applications, with `more` of them added. Else `None`.
    fn shortage(&self, cx: Context<'_>, prop: u32, user: u32, more: f64) -> Option<f64> {
        let (test, levels) = (comparison(&cx.0.task, prop)?, self.levels(cx));
        let amounts = &cx.1.changes[user as usize].amounts;
        let slack = levels.after(amounts, more - 1.0).slack(test);
        let is_short = numbers::repeats(test, slack, 1.0) > 0.0
            && (user == NO_OPERATOR || levels.after(amounts, more).slack(test) < slack);
        is_short.then_some(slack)
    }

    fn make_good(&mut self, cx: Context<'_>, prop: u32, user: u32) {
        let Some(slack) = self.shortage(cx, prop, user, 0.0) else { return };
        self.shortages += 1;
        let has_time = self.mending.len() < DEEPEST && self.shortages < MOST_SHORTAGES;
        let Some((unary, times)) = has_time.then(|| self.supplier(cx, prop, slack)).flatten()
        else {
            if !self.has_idle_achiever(cx, prop) {
                self.unmet += (-slack).ceil().clamp(1.0, 1e6);
            }
            return;
        };
        let task = &cx.0.task;
        let owner = task.operator_of[unary as usize];
        self.apply(cx, owner, times);
        self.purposes.push((prop, owner));
        self.mending.push(prop);
        self.support(cx, unary);
        task.preconditions[unary].iter().for_each(|&need| self.make_good(cx, need, owner));
        self.mending.pop();
    }

    /// Whether the plan meets a condition by an action that gains nothing yet. Its repeats were
    /// guessed from the gap, which is thus already counted.
    fn has_idle_achiever(&self, cx: Context<'_>, prop: u32) -> bool {
        let (Relaxation { task, network, .. }, reading, _) = cx;
        let achiever = network.best_achiever(&reading.costs, prop);
        achiever.zip(comparison(task, prop)).is_some_and(|(unary, test)| {
            let changes = &reading.changes[task.operator_of[unary as usize] as usize];
            let levels = self.levels(cx);
            levels.after(&changes.amounts, 1.0).slack(test) <= levels.slack(test)
        })
    }

    /// The achiever that makes good a shortage in the fewest steps, and how often it must repeat.
    fn supplier(&self, cx: Context<'_>, prop: u32, slack: f64) -> Option<(u32, f64)> {
        let (Relaxation { task, .. }, reading, _) = cx;
        let (test, levels) = (comparison(task, prop)?, self.levels(cx));
        let now = levels.slack(test);
        let offer = |&unary: &u32| {
            let owner = task.operator_of[unary as usize];
            let changes = &reading.changes[owner as usize];
            let after = levels.after(&changes.amounts, 1.0);
            let gain = after.slack(test) - now;
            let times = match changes.assigned.is_empty() {
                true => (gain > 0.0).then(|| numbers::repeats(test, slack, gain))?,
                false => 1.0,
            };
            // Carrying a thing back to where it was taken from supplies nothing.
            let mut outer = self.mending.iter().filter_map(|&outer| comparison(task, outer));
            if outer.any(|outer| after.slack(outer) < levels.slack(outer)) {
                return None;
            }
            let mut steps = times;
            for &need in &task.preconditions[unary] {
                let cost =
                    Some(reading.costs.steps[need as usize]).filter(|&it| it != UNREACHED)?;
                steps += if self.is_wanted[need as usize] { 0.0 } else { cost.into() };
                steps -= self.shortage(cx, need, owner, times).unwrap_or(0.0);
            }
            Some((steps, unary, times))
        };
        let best = task.achievers[prop].iter().filter_map(offer).min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, unary, times)| (unary, times))
    }
}
