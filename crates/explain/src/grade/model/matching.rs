//! Branch and bound over the matchings of actions, for the one that agrees longest.
//!
//! Both models are walked together, breadth-first, by the actions that are paired so far. A
//! difference that this finds is there however the rest are paired, and so bounds them all.

use indexmap::IndexMap;
use petgraph::graph::NodeIndex;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::difference::{Difference, Witness};
use super::pairing::{Matching, Pairing, Pairings};
use super::walk::{Model, Step};
use crate::limits::{self, Halt, Limit};
use crate::model::exact;

/// Pairs of states: how many are walked for a bound once an unpaired action is met, how many in
/// one walk, and how many in all.
const LOOKAHEAD: usize = 500;
const MOST_PAIRS: usize = 2_000_000;
const MOST_WORK: usize = 10_000_000;

type Pair = [NodeIndex; 2];

/// For each pair: its depth, and the pair and the steps that led to it.
type Visited = IndexMap<Pair, (usize, Option<(usize, [Step; 2])>), FxBuildHasher>;

pub struct Matcher<'a> {
    /// The reference's, and then the student's.
    pub models: [Model; 2],
    pairings: &'a Pairings,
    /// The longest of the matchings' shortest differences so far.
    pub best: Option<Difference>,
    /// A length up to which some matching is known to agree.
    pub agreed: Option<usize>,
    work: usize,
}

enum Walked {
    /// In this many pairs of states.
    Alike(usize),
    Differs(Difference),
    /// The steps of the first pair at which an unpaired action applies, and the longest that any
    /// further pairing can agree.
    Open([Vec<Step>; 2], usize),
}

impl<'a> Matcher<'a> {
    pub fn new(mut models: [Model; 2], pairings: &'a Pairings) -> Self {
        let mut numbers = FxHashMap::default();
        models.iter_mut().for_each(|model| model.name_objects(&mut numbers));
        Self { models, pairings, best: None, agreed: None, work: 0 }
    }

    /// A matching under which the two are alike, with the number of states.
    pub fn search(&mut self) -> Result<Option<(Matching, usize)>, Halt> {
        let mut stack = vec![(vec![None; self.pairings.0.len()], usize::MAX)];
        while let Some((matching, bound)) = stack.pop() {
            let can_win =
                |it: &Self, length| it.best.as_ref().is_none_or(|best| best.length() < length);
            if !can_win(self, bound) {
                continue;
            }
            match self.walk(&matching)? {
                Walked::Alike(states) => return Ok(Some((matching, states))),
                Walked::Differs(found) if can_win(self, found.length()) => self.best = Some(found),
                Walked::Open(steps, limit) if can_win(self, limit) => {
                    let branches = self.branches(&matching, &steps)?;
                    stack.extend(branches.into_iter().rev().map(|it| (it, bound.min(limit))));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn walk(&mut self, matching: &Matching) -> Result<Walked, Halt> {
        let start = [NodeIndex::new(0); 2];
        let mut visited = Visited::from_iter([(start, (0, None))]);
        let mut is_paired =
            [Vec::from_iter(matching.iter().map(Option::is_some)), vec![false; matching.len()]];
        matching.iter().flatten().for_each(|it| is_paired[1][it.action] = true);
        let differs = |visited: &Visited, at, witness| {
            Walked::Differs(Difference {
                trail: trail(visited, at),
                witness,
                matching: matching.clone(),
            })
        };
        if self.models[0].is_goal(start[0]) != self.models[1].is_goal(start[1]) {
            return Ok(differs(&visited, 0, Witness::Goal));
        }
        // The first pair with an unpaired action: its place, its depth and its steps.
        let mut open = None::<(usize, usize, [Vec<Step>; 2])>;
        let mut bound = usize::MAX;
        for at in 0.. {
            let Some((&pair, &(depth, _))) = visited.get_index(at) else { break };
            if open.as_ref().is_some_and(|it| at > it.0 + LOOKAHEAD) {
                break;
            }
            self.work += 1;
            if open.is_none() {
                self.agreed = self.agreed.max(Some(depth));
            }
            if visited.len() > MOST_PAIRS || self.work > MOST_WORK {
                return Err(Limit::Effort.into());
            }
            let steps = [self.models[0].steps(pair[0])?, self.models[1].steps(pair[1])?];
            limits::spend(16 * (1 + steps[0].len()))?;
            limits::report(self.work);
            let (both, mut witness) = self.compare(matching, &steps, &is_paired[1]);
            let mut end = at;
            for steps in both.into_iter().filter(|_| witness.is_none()).collect::<Vec<_>>() {
                let next = steps.map(|step| step.target);
                let entry = visited.entry(next);
                let place = entry.index();
                entry.or_insert((depth + 1, Some((at, steps))));
                if witness.is_none()
                    && self.models[0].is_goal(next[0]) != self.models[1].is_goal(next[1])
                {
                    (witness, end) = (Some(Witness::Goal), place);
                }
            }
            let unpaired = [0, 1].map(|side| {
                Vec::from_iter(steps[side].iter().copied().filter(|it| !is_paired[side][it.action]))
            });
            // However the rest are paired, a step that has no rival stays alone.
            let lone = unpaired[1].first().filter(|_| unpaired[0].is_empty());
            let witness = witness.or(lone.map(|&step| Witness::Only(1, step)));
            match witness {
                Some(witness) if open.as_ref().is_none_or(|it| it.1 == depth) => {
                    return Ok(differs(&visited, end, witness));
                }
                None if unpaired[0].is_empty() => continue,
                _ => {}
            }
            let is_stuck =
                witness.is_some() || self.shapes(0, &unpaired[0]) != self.shapes(1, &unpaired[1]);
            open.get_or_insert((at, depth, unpaired));
            if is_stuck {
                bound = depth + 1;
                break;
            }
        }
        Ok(open.map_or(Walked::Alike(visited.len()), |(_, _, steps)| Walked::Open(steps, bound)))
    }

    /// What no pairing changes of some steps: their objects, in any order.
    fn shapes(&self, side: usize, steps: &[Step]) -> Vec<Vec<u32>> {
        let mut shapes =
            Vec::from_iter(steps.iter().map(|it| self.models[side].arguments(it).to_vec()));
        shapes.iter_mut().for_each(|objects| objects.sort_unstable());
        shapes.sort_unstable();
        shapes
    }

    /// Of the paired actions: the steps that both allow at one cost, and one on which they differ.
    fn compare(
        &self,
        matching: &Matching,
        steps: &[Vec<Step>; 2],
        is_paired: &[bool],
    ) -> (Vec<[Step; 2]>, Option<Witness>) {
        let theirs = steps[1].iter().filter(|it| is_paired[it.action]);
        let mut theirs = IndexMap::<_, _, FxBuildHasher>::from_iter(
            theirs.map(|it| ((it.action, self.models[1].arguments(it)), *it)),
        );
        let (mut both, mut witness, mut arguments) = (Vec::new(), None, Vec::new());
        let mut is_met = vec![false; theirs.len()];
        for own in &steps[0] {
            let Some(pairing) = &matching[own.action] else { continue };
            self.translate(own, pairing, &mut arguments);
            match theirs.get_full(&(pairing.action, &arguments[..])) {
                Some((at, _, other)) => {
                    is_met[at] = true;
                    both.push([*own, *other]);
                    witness = witness
                        .or((!is_same(own.cost, other.cost))
                            .then_some(Witness::Cost([*own, *other])));
                }
                None => witness = witness.or(Some(Witness::Only(0, *own))),
            }
        }
        let extra =
            is_met.iter().position(|is_met| !is_met).and_then(|at| theirs.swap_remove_index(at));
        (both, witness.or(extra.map(|(_, step)| Witness::Only(1, step))))
    }

    fn translate(&self, step: &Step, pairing: &Pairing, arguments: &mut Vec<u32>) {
        arguments.clear();
        arguments.resize(pairing.order.len(), 0);
        for (&place, &object) in pairing.order.iter().zip(self.models[0].arguments(step)) {
            arguments[place] = object;
        }
    }

    /// Pairs one more action in each way that agrees at this state. If none does, all fail here,
    /// and the nearest stands for them.
    fn branches(
        &self,
        matching: &Matching,
        steps: &[Vec<Step>; 2],
    ) -> Result<Vec<Matching>, Limit> {
        let action = steps[0][0].action;
        let own = Vec::from_iter(steps[0].iter().filter(|it| it.action == action));
        let costs = FxHashMap::from_iter(
            steps[1].iter().map(|it| ((it.action, self.models[1].arguments(it)), it.cost)),
        );
        let (mut scored, mut arguments) = (Vec::new(), Vec::new());
        let mut is_possible = vec![None; matching.len()];
        for pairing in &self.pairings.0[action] {
            limits::spend(own.len())?;
            let with = || {
                let mut longer = matching.clone();
                longer[action] = Some(pairing.clone());
                longer
            };
            if !*is_possible[pairing.action]
                .get_or_insert_with(|| self.pairings.can_complete(&with()))
            {
                continue;
            }
            let (mut shared, mut repriced) = (0, 0);
            for step in &own {
                self.translate(step, pairing, &mut arguments);
                let cost = costs.get(&(pairing.action, &arguments[..]));
                shared += usize::from(cost.is_some());
                repriced += usize::from(cost.is_some_and(|&cost| !is_same(cost, step.cost)));
            }
            let theirs = steps[1].iter().filter(|it| it.action == pairing.action).count();
            scored.push((own.len() + theirs - 2 * shared, shared == 0, repriced, pairing));
        }
        let is_sound = scored.iter().any(|it| it.0 == 0);
        let is_namesake = |it: &Pairing| {
            let [own, theirs] = [(0, action), (1, it.action)]
                .map(|(side, at)| &self.models[side].task().actions[at].name);
            own.eq_ignore_ascii_case(theirs)
        };
        // A namesake goes first even if it fails here, to be reported unless another does better.
        crate::sort::StableSort::stable_sort_by_key(&mut scored[..], |it| {
            (!is_namesake(it.3), it.1, it.0, it.2)
        });
        let kept = scored.iter().enumerate().filter(|(at, it)| *at == 0 || is_sound && it.0 == 0);
        let branch = |(_, it): (usize, &(_, _, _, &Pairing))| {
            let mut longer = matching.clone();
            longer[action] = Some(it.3.clone());
            longer
        };
        Ok(kept.map(branch).collect())
    }
}

fn is_same(left: f64, right: f64) -> bool {
    !exact::is_clearly_less(left, right) && !exact::is_clearly_less(right, left)
}

fn trail(visited: &Visited, mut at: usize) -> Vec<[Step; 2]> {
    let mut steps = Vec::new();
    while let Some((parent, step)) = visited[at].1 {
        steps.push(step);
        at = parent;
    }
    steps.reverse();
    steps
}
