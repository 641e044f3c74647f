//! Why a chain does not hold, and why it starts with one action and not another.

use super::search::Search;
use super::{Chains, Needs};
use crate::limits::Limits;
use crate::model::ActionId;
use crate::source::text::{number, numbers_apart};
use crate::watch::call::{Action, Test};
use crate::watch::judge::Found;
use crate::watch::replay::unknown_step;
use crate::watch::wording::in_a_row;

impl<'a> Chains<'a> {
    /// Given the steps that do hold together.
    pub(super) fn flaw(&self, linked: &[ActionId]) -> String {
        let (call, last) = (self.call, linked.last().map(|&id| self.action(id)));
        let Some(step) = call.steps().get(linked.len()) else {
            let why = last.map(|last| unhelpful(last, &self.goals[0].1)).unwrap_or_default();
            return format!("its last step does not help {}: {why}", call.goal.name);
        };
        let why = match (call.actions_named(step).next(), last) {
            (None, _) => unknown_step(call, step),
            (Some(id), None) => format!("cannot start: {}", self.obstacle(id)),
            (Some(id), Some(last)) => {
                format!("is not helped: {}", unhelpful(last, &self.needs[id]))
            }
        };
        format!("step {}, {step}, {why}", linked.len() + 1)
    }

    /// Why a cheaper chain is no proof of a fault.
    pub(super) fn doubt(&self, (steps, cost): &Found) -> String {
        let why = match steps
            .iter()
            .find(|&&id| self.needs[id].unmet.len() > usize::from(!self.is_ready(id)))
        {
            Some(&id) => format!("{} needs more than that chain gives", self.action(id).name),
            None => "a step of it has no target, so its planner need not see that".into(),
        };
        format!("{} costs {}, but {why}", self.show(steps), number(*cost))
    }

    /// For each of these names, why the game's chain, at this cost, does or does not start with it.
    pub fn reasons(&self, names: &[&str], game_cost: Option<f64>, limits: Limits) -> Vec<String> {
        let search = match limits.within(|| Search::run(self, limits, false)) {
            Ok(search) => search,
            Err(limit) => {
                return vec![format!("The actions cannot be compared: the search {limit}.")];
            }
        };
        let reason = |&name: &&str| {
            let ids = || self.call.actions_named(name);
            let best =
                ids().filter_map(|id| search.cheapest_from(id)).min_by(|a, b| a.1.total_cmp(&b.1));
            let is_chosen = self.call.steps().first().is_some_and(|it| it == name);
            let why = match (
                game_cost.filter(|_| is_chosen),
                best,
                ids().max_by_key(|&id| self.is_ready(id)),
            ) {
                (Some(cost), ..) => format!("starts the game's chain, at cost {}", number(cost)),
                (_, Some(chain), _) => self.rival(&chain, game_cost),
                (.., None) => format!("{}, so it may be disabled", unknown_step(self.call, name)),
                (.., Some(id)) if self.is_ready(id) => {
                    format!("can start, but {}", self.dead_end(id, &search))
                }
                (.., Some(id)) => format!("cannot start: {}", self.obstacle(id)),
            };
            format!("{name} {why}.")
        };
        names.iter().map(reason).collect()
    }

    fn rival(&self, (steps, cost): &Found, game_cost: Option<f64>) -> String {
        let [cost, game] = numbers_apart(*cost, game_cost.unwrap_or(*cost));
        let game = game_cost.map(|_| format!(", and the game's chain {game}")).unwrap_or_default();
        let places = self
            .partial
            .position
            .into_iter()
            .chain(steps.iter().filter_map(|&id| self.action(id).target));
        let way =
            places.clone().zip(places.skip(1)).map(|(a, b)| self.partial.travel(Some(a), Some(b)));
        let way = Some(way.sum()).filter(|&it: &f64| it > 0.0);
        let way = way.map(|it| format!(" ({} for distance)", number(it))).unwrap_or_default();
        format!("could start: {} costs {cost}{way}{game}", self.show(steps))
    }

    /// Why no chain leads from an action to a goal.
    fn dead_end(&self, id: ActionId, search: &Search<'_, 'a>) -> String {
        let action = self.action(id);
        let goals = self.goals.iter().map(|(goal, needs)| (&goal.name, needs));
        let others = self.call.actions().map(|(id, it)| (&it.name, &self.needs[id]));
        let Some((name, needs)) = goals.chain(others).find(|it| it.1.are_served_by(action)) else {
            return "no unmet condition needs what it changes".into();
        };
        match (needs.harmed_by(action), search.hopeless(needs)) {
            (Some(key), _) => format!("it moves {key} the wrong way for {name}"),
            (_, Some(test)) => {
                format!("it helps {name}, which also needs {test}, and no action helps that")
            }
            _ => format!("it helps {name}, from which no chain leads to a goal"),
        }
    }

    fn obstacle(&self, id: ActionId) -> String {
        let has = |key: &str| match self.call.state.get(key) {
            Some(value) => format!("{key} is {value}"),
            None => format!("{key} is {}", if self.call.missing_is_unset { "unset" } else { "0" }),
        };
        let unmet = |test: &&Test| {
            format!("it needs {test}, but {}", Vec::from_iter(test.keys().map(has)).join(" and "))
        };
        let unready = || "the game says that it is not ready, as when it lacks a target".into();
        self.needs[id].unmet.first().map_or_else(unready, unmet)
    }

    fn show(&self, steps: &[ActionId]) -> String {
        in_a_row(&Vec::from_iter(steps.iter().map(|&id| self.action(id).name.as_str())))
    }
}

fn unhelpful(action: &Action, needs: &Needs<'_>) -> String {
    match needs.harmed_by(action) {
        Some(key) => format!("{} moves {key} the wrong way", action.name),
        None => format!("{} moves no key of an unmet condition", action.name),
    }
}
