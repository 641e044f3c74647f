//! Judges a partial plan: one chain of actions, from one that can start now to a goal.
//!
//! Effects have no amount, so no later state is known, and every test is read in the call's state.
//! A step *helps* the next if it moves a key of an unmet test the right way, and no tested key the
//! wrong way. A chain costs its steps, its goal, and the way from the agent through its targets.

mod search;
mod why;

use rustc_hash::FxHashSet;

use self::search::Search;
use super::call::{Action, Call, Condition, Goal, Partial, Point, Test, Value};
use super::judge::{Findings, Judgement, Verdict, is_cheaper};
use super::parse::{Parsed, quote, refuse};
use super::replay::{Rules, replay, works_reversed};
use crate::limits::{self, Limit, Limits};
use crate::model::{ActionId, Change, Comparison, exact};

/// A key, and whether it goes up.
type Move<'a> = (&'a str, bool);

/// What a goal or an action asks for.
struct Needs<'a> {
    unmet: Vec<&'a Test>,
    helpful: FxHashSet<Move<'a>>,
    harmful: FxHashSet<Move<'a>>,
}

pub struct Chains<'a> {
    call: &'a Call,
    partial: &'a Partial,
    /// The call's `goal` comes first.
    goals: Vec<(&'a Goal, Needs<'a>)>,
    needs: Vec<Needs<'a>>,
}

/// Refuses what has no meaning in a chain.
pub fn check(call: &Call, partial: &Partial) -> Parsed<()> {
    let goals = partial.other_goals.iter().chain([&call.goal]).map(|it| (&it.name, &it.when));
    for (name, when) in goals.chain(call.domain.actions.iter().map(|it| (&it.name, &it.when))) {
        let is_order =
            |it: &Test| !matches!(it.comparison, Comparison::Equal | Comparison::Unequal);
        if when.len() != 1 || !when[0].iter().all(is_order) {
            let message = format!("`{name}` has a condition that no direction can help");
            return refuse(
                message,
                "with `partial`, `when` is one object of <, <=, > and >= tests",
            );
        }
        for key in when[0].iter().flat_map(Test::keys) {
            if let Some(value) = call.state.get(key).filter(|it| it.number().is_none()) {
                let message =
                    format!("`{key}` is tested, and is {}", quote(&value.to_string().into()));
                return refuse(message, "with `partial`, a key that is tested holds a number");
            }
        }
    }
    let is_unfit =
        |it: &&Action| it.is_dynamic || it.then.iter().any(|it| it.2 != Value::SomeAmount);
    call.domain.actions.iter().find(is_unfit).map_or(Ok(()), |action| {
        let help =
            "with `partial`, write each effect as {\"direction\": \"increase\"} or \"decrease\"";
        refuse(format!("`{}` is dynamic, or has an effect that is no direction", action.name), help)
    })
}

fn wanted(test: &Test) -> Move<'_> {
    (&test.variable, matches!(test.comparison, Comparison::AtLeast | Comparison::Greater))
}

fn moves(action: &Action) -> impl Iterator<Item = Move<'_>> {
    action.then.iter().map(|(key, change, _)| (key.as_str(), *change == Change::Increase))
}

impl<'a> Needs<'a> {
    fn of(call: &Call, when: &'a Condition) -> Self {
        let tests = when.iter().flatten();
        let unmet = Vec::from_iter(tests.clone().filter(|test| !call.passes(test)));
        let harmful = tests.map(wanted).map(|(key, is_up)| (key, !is_up)).collect();
        Self { helpful: unmet.iter().map(|test| wanted(test)).collect(), unmet, harmful }
    }

    /// A key that the action moves the wrong way.
    fn harmed_by<'k>(&self, action: &'k Action) -> Option<&'k str> {
        moves(action).find(|it| self.harmful.contains(it)).map(|(key, _)| key)
    }

    fn are_served_by(&self, action: &Action) -> bool {
        moves(action).any(|it| self.helpful.contains(&it))
    }

    fn are_helped_by(&self, action: &Action) -> bool {
        self.are_served_by(action) && self.harmed_by(action).is_none()
    }
}

impl Partial {
    /// What it costs to go between two places. It is free if either is unknown.
    pub fn travel(&self, from: Option<Point>, to: Option<Point>) -> f64 {
        let Some((from, to)) = from.zip(to) else { return 0.0 };
        let squares = from.iter().zip(to).map(|(a, b)| (a - b) * (a - b));
        exact::approximate(squares.sum::<f64>().sqrt() * self.distance_cost)
    }
}

impl<'a> Chains<'a> {
    /// `None` unless its plan is partial.
    pub fn of(call: &'a Call) -> Option<Self> {
        let partial = call.partial.as_ref()?;
        let goals = [&call.goal].into_iter().chain(&partial.other_goals);
        let goals = goals.map(|goal| (goal, Needs::of(call, &goal.when))).collect();
        let needs = call.domain.actions.iter().map(|it| Needs::of(call, &it.when)).collect();
        Some(Self { call, partial, goals, needs })
    }

    pub fn judge(&self, limits: Limits) -> Judgement {
        let (call, mut findings) = (self.call, Findings::default());
        let cheapest = |only_whole| Search::run(self, limits, only_whole).map(|it| it.cheapest());
        let search = limits.within(|| {
            if let Some(mut reading) = replay(call, self, call.steps()) {
                reading.cost = exact::add(reading.cost, call.goal.cost);
                findings.read(call, &reading, || self.flaw(&reading.steps));
                findings.is_reversed = findings.flaw.is_some() && works_reversed(call, self);
            }
            limits::poll()?;
            let best = cheapest(false)?;
            let is_beaten = |best: &Option<_>| self.beats(best, &findings);
            Ok::<_, Limit>((is_beaten(&best).then(|| cheapest(true)).transpose()?, best))
        });
        let (whole, best) = match search {
            Ok(both) => both,
            Err(limit) => return findings.judge(call, Err(format!("the search {limit}"))),
        };
        match (whole, findings.plan_cost) {
            (Some(whole), _) if self.beats(&whole, &findings) => findings.judge(call, Ok(whole)),
            (Some(_), _) => findings.judge(call, Err(self.doubt(&best.unwrap_or_default()))),
            (None, Some(cost)) => {
                let own = (findings.applied.clone(), cost);
                findings.judge(call, Ok(Some(own)))
            }
            (None, None) => {
                let mut judgement = findings.judge(call, Ok(best));
                if judgement.verdict == Verdict::NoPlan && self.goals[0].1.unmet.is_empty() {
                    (judgement.verdict, judgement.plan_cost) = (Verdict::Optimal, Some(0.0));
                    judgement.best = Some(Default::default());
                }
                judgement
            }
        }
    }

    /// Whether a chain is cheaper than the game's, by more than the rounding of positions.
    fn beats(&self, chain: &Option<(Vec<ActionId>, f64)>, game: &Findings) -> bool {
        let Some(((steps, least), cost)) = chain.as_ref().zip(game.plan_cost) else { return false };
        let targets = steps.iter().chain(&game.applied).filter_map(|&id| self.action(id).target);
        let size: f64 = targets.chain(self.partial.position).flatten().map(f64::abs).sum();
        let slack = size * self.partial.distance_cost * f64::from(f32::EPSILON);
        is_cheaper(least + slack, cost, steps.len() + game.applied.len())
    }

    fn action(&self, id: ActionId) -> &'a Action {
        &self.call.domain.actions[id]
    }

    fn is_ready(&self, id: ActionId) -> bool {
        self.action(id).is_ready.unwrap_or(self.needs[id].unmet.is_empty())
    }
}

impl Rules for Chains<'_> {
    /// The last step, and where the agent then is.
    type State = (Option<ActionId>, Option<Point>);

    fn start(&self) -> Self::State {
        (None, self.partial.position)
    }

    fn cost(&self, &(last, at): &Self::State, id: ActionId) -> Option<f64> {
        let follows =
            last.map_or(self.is_ready(id), |it| self.needs[id].are_helped_by(self.action(it)));
        let action = self.action(id);
        follows.then(|| exact::add(action.cost, self.partial.travel(at, action.target)))
    }

    fn take(&self, state: &mut Self::State, id: ActionId) -> Option<()> {
        *state = (Some(id), self.action(id).target.or(state.1));
        Some(())
    }

    fn is_done(&self, (last, _): &Self::State) -> bool {
        last.is_some_and(|last| self.goals[0].1.are_helped_by(self.action(last)))
    }
}
