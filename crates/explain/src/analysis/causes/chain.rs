//! Traces an unreachable condition back through its achievers' preconditions, to the root cause.

use indexmap::IndexMap;

use super::Cause;
use super::circle::circular_condition;
use super::stuck::why_stuck;
use crate::explain::obstacle::{BlockedCall, BoundCondition, Obstacle, StateSet, show_refusal};
use crate::explain::{Phrase, Tone};
use crate::ground::Grounding;
use crate::model::{ActionId, Binding};
use crate::sort::StableSort;

const MOST_NEEDS: usize = 300;
/// A longer chain loses its middle.
const MOST_SHOWN: usize = 8;

/// Why no reachable state satisfies a condition, for a set made by [`StateSet::reachable`].
pub fn why_never<'a>(states: &StateSet<'a>, need: BoundCondition<'a>) -> Vec<Cause> {
    let (culprit, narrowing) = narrowed(states, need);
    let mut causes = Vec::from_iter(narrowing);
    let mut trail = ChainSearch { states, needs: IndexMap::new() };
    trail.needs.insert(culprit.show(states.task), (culprit, None));
    causes.extend(trail.follow());
    if let Some(hidden) = causes.len().checked_sub(MOST_SHOWN).filter(|&hidden| hidden > 1) {
        let gap = Cause::new(Tone::Faint.of(format!("… {hidden} more links …")), &causes[3].span);
        causes.splice(3..3 + hidden, [gap]);
    }
    causes
}

/// Why an action never applies, with the parameters that `binding` fixes. The first cause names
/// the failing precondition. It is empty if no single condition is responsible.
pub fn why_never_applies(ground: &Grounding, action: ActionId, binding: Binding) -> Vec<Cause> {
    let start = ground.task.start();
    let states = StateSet::reachable(ground, &start);
    let Some(blocked) = states.blocked_calls(action, binding).into_iter().next() else {
        return Vec::new();
    };
    let first = show_obstacle(&states, blocked.name(states.task).into(), &blocked);
    let mut causes = Vec::from_iter(first);
    if let Obstacle::Condition(need) = blocked.by {
        causes.extend(why_never(&states, need));
    }
    causes
}

/// Ends a sentence about a call with what blocks it; `None` if nothing does.
pub fn show_obstacle(
    states: &StateSet<'_>,
    subject: Phrase,
    blocked: &BlockedCall<'_>,
) -> Option<Cause> {
    let task = states.task;
    let (what, why, span) = match &blocked.by {
        Obstacle::Condition(need) => (need.show(task), "", &need.expr.span),
        Obstacle::NoMatch(need) => {
            let why = ": nothing fits at the start, and no action changes that";
            (need.show(task), why, &need.expr.span)
        }
        Obstacle::NoObjects(param) => {
            let what = format!("an object of the type {}", task.types[param.ty].name);
            (what, ", and there is none", &param.span)
        }
        Obstacle::Refused(refusal) => {
            let (why, span) = show_refusal(task, states.world, &blocked.binding, *refusal);
            return Some(Cause::new(subject + " " + Tone::Bad.of(why), span));
        }
        Obstacle::Contradiction => {
            let why = " has conditions or effects that can never be met together";
            return Some(Cause::new(subject + why, &task.actions[blocked.action].span));
        }
        Obstacle::Nothing => return None,
    };
    Some(Cause::new(subject + " needs " + Tone::Bad.of(what) + why, span))
}

/// The part of a condition that is at fault, and a sentence to say so if it is not the whole.
fn narrowed<'a>(
    states: &StateSet<'a>,
    need: BoundCondition<'a>,
) -> (BoundCondition<'a>, Option<Cause>) {
    let opening = match states.alternatives(&need).len() {
        0 | 1 => "that fails for want of ",
        _ => "none of its alternatives can hold; one fails for want of ",
    };
    let (whole, culprit) = (need.show(states.task), states.culprit(need));
    let part = culprit.show(states.task);
    let text = Phrase::from(opening) + Tone::Bad.of(&part);
    let cause = (part != whole).then(|| Cause::new(text, &culprit.expr.span));
    (culprit, cause)
}

/// A breadth-first search over conditions, which finds a shortest chain of causes.
struct ChainSearch<'t, 'a> {
    states: &'t StateSet<'a>,
    /// Each condition visited so far, keyed by its text.
    needs: IndexMap<String, (BoundCondition<'a>, Option<ChainLink>)>,
}

/// The index of the parent condition, and the sentences that explain the step from it.
type ChainLink = (usize, Vec<Cause>);

impl<'a> ChainSearch<'_, 'a> {
    fn follow(&mut self) -> Vec<Cause> {
        let states = self.states;
        for position in 0.. {
            let need = self.needs[position].0.clone();
            let achievers = self.achievers(position);
            if states.is_spent() {
                return self.path(position, Vec::new());
            }
            let mut circle = None;
            for blocked in &achievers {
                let Obstacle::Condition(condition) = &blocked.by else { break };
                let (culprit, narrowing) = narrowed(states, condition.clone());
                if !states.is_fixed(culprit.expr) {
                    let link =
                        Vec::from_iter(self.link(&need, blocked).into_iter().chain(narrowing));
                    circle.get_or_insert_with(|| link.clone());
                    let shown = culprit.show(states.task);
                    self.needs.entry(shown).or_insert((culprit, Some((position, link))));
                }
            }
            let Some(mut ending) = circle else {
                return self.path(position, self.dead_end(&need, achievers.first()));
            };
            if position + 1 == self.needs.len() {
                let text = "which leads in a circle, and none of these holds at the start";
                ending.push(Cause::new(text, &need.expr.span));
                ending.extend(self.way_in(&need));
            }
            if position + 1 == self.needs.len().min(MOST_NEEDS) {
                return self.path(position, ending);
            }
        }
        Vec::new()
    }

    /// A call that needs something from earlier in the chain could never come first, so that is
    /// its obstacle, whatever else it lacks.
    fn achievers(&self, position: usize) -> Vec<BlockedCall<'a>> {
        let states = self.states;
        let parent = |&at: &usize| self.needs[at].1.as_ref().map(|link| link.0);
        let chain = std::iter::successors(Some(position), parent);
        let chain: Vec<_> =
            chain.filter_map(|at| self.needs.get_index(at)).map(|it| &**it.0).collect();
        let mut achievers = states.blocked_achievers(&self.needs[position].0);
        let is_static = |blocked: &BlockedCall<'a>| match &blocked.by {
            Obstacle::Condition(need) => states.is_fixed(need.expr),
            by => matches!(by, Obstacle::NoMatch(_)),
        };
        if !achievers.iter().all(is_static) {
            achievers.retain(|blocked| !is_static(blocked));
        }
        let lacks_supply = |blocked: &BlockedCall<'a>| matches!(&blocked.by, Obstacle::Condition(it) if states.start_only(it.expr).is_some());
        let mut has_open_route = false;
        for blocked in &mut achievers {
            if let Some(need) = circular_condition(states, blocked, &chain) {
                blocked.by = Obstacle::Condition(need);
            } else if matches!(blocked.by, Obstacle::Condition(_)) {
                has_open_route |= !is_static(blocked) && !lacks_supply(blocked);
            }
        }
        achievers.retain(|blocked| !(has_open_route && lacks_supply(blocked)));
        // One that only a static fact stops is a way in, and so more telling than any circle.
        achievers.stable_sort_by_key(|blocked| !is_static(blocked));
        achievers.truncate(if achievers.first().is_some_and(is_static) { 1 } else { usize::MAX });
        achievers
    }

    fn link(&self, need: &BoundCondition<'a>, blocked: &BlockedCall<'a>) -> Option<Cause> {
        let task = self.states.task;
        let subject = format!("{} could come from {}, which", need.show(task), blocked.name(task));
        show_obstacle(self.states, subject.into(), blocked)
    }

    fn path(&self, mut position: usize, ending: Vec<Cause>) -> Vec<Cause> {
        let mut links = vec![&ending];
        while let Some((parent, link)) = &self.needs[position].1 {
            links.push(link);
            position = *parent;
        }
        links.into_iter().rev().flatten().cloned().collect()
    }

    /// A call that would enter a cycle of preconditions, if a static fact did not block it.
    fn way_in(&self, need: &BoundCondition<'a>) -> Option<Cause> {
        let states = self.states;
        let mut calls = states.achievers(need).into_iter().flat_map(|s| states.probe(s, false));
        let near =
            calls.find(|b| matches!(&b.by, Obstacle::Condition(c) if states.is_fixed(c.expr)))?;
        let subject = format!("{} would lead into it, but", near.name(states.task));
        let cause = show_obstacle(states, subject.into(), &near)?;
        Some(Cause { text: cause.text + ", which is false from the start", ..cause })
    }

    fn dead_end(&self, need: &BoundCondition<'a>, nearest: Option<&BlockedCall<'a>>) -> Vec<Cause> {
        let Some(link) = nearest.and_then(|blocked| self.link(need, blocked)) else {
            return why_stuck(self.states, need, nearest.is_some());
        };
        let mut causes = vec![link];
        if let Some(Obstacle::Condition(condition)) = nearest.map(|blocked| &blocked.by) {
            let (culprit, narrowing) = narrowed(self.states, condition.clone());
            causes.extend(narrowing.into_iter().chain(why_stuck(self.states, &culprit, false)));
        }
        causes
    }
}
