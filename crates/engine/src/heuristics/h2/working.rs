//! The cost of every pair that was reached, and the critical path through them.

use rustc_hash::FxHashMap;

use super::explore::{Arrival, PairExploration};
use super::task::{PairTask, UNPAIRED};
use crate::heuristics::relaxed::Names;
use crate::heuristics::relaxed::task::ALWAYS;
use crate::heuristics::{Explanation, Given};
use crate::limits::Limit;
use crate::source::text::number;

#[derive(Default)]
pub struct PairCosts {
    /// By the pair in rising order, each with its place in the order of arrival.
    arrivals: FxHashMap<[u32; 2], (Arrival, usize)>,
    is_paired: Vec<bool>,
    initially_true: Vec<u32>,
}

impl PairCosts {
    pub fn find(task: &PairTask, state: &[u64], past_goal: bool) -> Result<Self, Limit> {
        let (mut exploration, mut arrivals) = (PairExploration::new(task), FxHashMap::default());
        exploration.begin(task, state);
        exploration.run(task, past_goal, &mut |[a, b], arrival| {
            let order = arrivals.len();
            arrivals.entry([a.min(b), a.max(b)]).or_insert((arrival, order));
        })?;
        let is_paired = task.places.iter().map(|&place| place != UNPAIRED).collect();
        Ok(Self { arrivals, is_paired, initially_true: exploration.initially_true })
    }

    fn are_paired(&self, a: u32, b: u32) -> bool {
        a == b || (self.is_paired[a as usize] && self.is_paired[b as usize])
    }

    fn arrival(&self, a: u32, b: u32) -> Option<&(Arrival, usize)> {
        self.arrivals.get(&[a.min(b), a.max(b)])
    }

    pub fn of(&self, a: u32, b: u32) -> f64 {
        match self.are_paired(a, b) {
            true => self.arrival(a, b).map_or(f64::INFINITY, |(arrival, _)| arrival.cost),
            false => self.of(a, a).max(self.of(b, b)),
        }
    }

    /// A fact on its own comes before a pair that costs no more.
    fn most_expensive(&self, props: &[u32]) -> [u32; 2] {
        let pairs =
            (1..props.len()).flat_map(|at| props[..at].iter().map(move |&a| [a, props[at]]));
        let all = props.iter().map(|&prop| [prop; 2]).chain(pairs);
        let higher = |best: [u32; 2], [a, b]: [u32; 2]| {
            if self.of(a, b) > self.of(best[0], best[1]) { [a, b] } else { best }
        };
        all.fold([ALWAYS; 2], higher)
    }

    /// From the most expensive pair of `goal` back to the state, an action at a time.
    pub fn explain(&self, task: &PairTask, goal: &[u32]) -> Explanation {
        let (relaxed, names) = (&task.relaxed, Names::new(&task.relaxed, &self.initially_true));
        let name = |[a, b]: [u32; 2]| match a == b {
            true => names.prop(a),
            false => format!("{} and {}", names.prop(a), names.prop(b)),
        };
        let mut pair = self.most_expensive(goal);
        let mut summary = match self.of(pair[0], pair[1]) {
            0.0 => "0, as no pair of goals costs anything".into(),
            f64::INFINITY if pair[0] == pair[1] => format!("∞, as {} is out of reach", name(pair)),
            f64::INFINITY => format!("∞, as {} can never hold together", name(pair)),
            cost => format!("{}, the cost of {}", number(cost), name(pair)),
        };
        if task.is_weakened {
            let count = task.paired.len() - 1;
            summary += &format!(". The task is large, so only {count} facts are paired");
        }
        let mut rows = Vec::new();
        while let Some(&(Arrival { cost, unary: Some(unary) }, order)) =
            self.arrival(pair[0], pair[1])
        {
            if names.is_action(unary) {
                let owner = relaxed.operator_of[unary as usize];
                let (action, own) = (relaxed.show_operator(owner), relaxed.costs[owner as usize]);
                rows.push(vec![number(cost), name(pair), format!("{action} ({})", number(own))]);
            }
            // The other fact held before, unless this action gave it too.
            let mut needed = relaxed.preconditions[unary].to_vec();
            let is_earlier =
                |a, b| !self.are_paired(a, b) || self.arrival(a, b).is_some_and(|it| it.1 < order);
            let kept = pair.into_iter().find(|&prop| {
                !relaxed.effects[unary].contains(&prop)
                    && is_earlier(prop, prop)
                    && needed.iter().all(|&other| is_earlier(prop, other))
            });
            needed.extend(kept);
            pair = self.most_expensive(&needed);
        }
        Explanation::new(summary)
            .with_table(&["Cost", "Most expensive pair", "Reached by"], rows)
            .with_given(Given::FirstColumns(0))
    }
}
