//! The cost of each pair, by Dijkstra's algorithm over sets of bits.
//!
//! At each cost, a fact's row holds its partners: the facts that can be true along with it. An action
//! applies once its preconditions are partners of one another. It then gives its effects, at its own
//! cost more, every partner that the preconditions share and that it does not delete.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::task::{PairTask, UNPAIRED, contains, insert};
use crate::heuristics::relaxed::task::{ALWAYS, GOAL, NO_OPERATOR};
use crate::limits::{self, Limit};
use crate::model::exact;

/// How a pair was first reached. A fact on its own is paired with itself.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub cost: f64,
    /// `None` if the state holds both.
    pub unary: Option<u32>,
}

#[derive(Default)]
pub struct PairExploration {
    now: f64,
    is_reached: Vec<bool>,
    /// A set for each paired proposition.
    partners: Vec<u64>,
    /// For each unary operator: its preconditions not yet reached, whether it has applied, and the
    /// set of partners that it has already given or never will.
    unreached: Vec<u32>,
    has_applied: Vec<bool>,
    given: Vec<u64>,
    /// For each action, the effects of those of its unary operators that have applied.
    siblings: Vec<u64>,
    /// Effects to come: the bits of their cost, where their set starts in `sets`, and their unary.
    events: BinaryHeap<Reverse<(u64, u32, u32)>>,
    sets: Vec<u64>,
    changed: Worklist,
    woken: Worklist,
    pub initially_true: Vec<u32>,
    repeats: Vec<f64>,
    is_fresh: bool,
}

/// A list without duplicates.
#[derive(Default)]
struct Worklist {
    items: Vec<u32>,
    is_listed: Vec<bool>,
}

impl Worklist {
    #[inline(always)]
    fn push(&mut self, item: u32) {
        if !std::mem::replace(&mut self.is_listed[item as usize], true) {
            self.items.push(item);
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        self.items.pop().inspect(|&item| self.is_listed[item as usize] = false)
    }
}

impl PairExploration {
    pub fn new(task: &PairTask) -> Self {
        let (props, unaries) = (task.relaxed.props.len(), task.relaxed.operator_of.len());
        let worklist = |len| Worklist { items: Vec::new(), is_listed: vec![false; len] };
        Self {
            is_reached: vec![false; props],
            partners: vec![0; task.paired.len() * task.words],
            has_applied: vec![false; unaries],
            siblings: vec![0; task.relaxed.costs.len() * task.words],
            changed: worklist(props),
            woken: worklist(unaries),
            repeats: vec![1.0; unaries],
            ..Self::default()
        }
    }

    pub fn begin(&mut self, task: &PairTask, state: &[u64]) {
        let preconditions = &task.relaxed.preconditions;
        task.relaxed.read(state, &mut self.initially_true, &mut self.repeats);
        self.unreached.clear();
        self.unreached.extend(preconditions.ids().map(|unary| preconditions[unary].len() as u32));
        self.given.clone_from(&task.deletes);
        self.is_reached.fill(false);
        self.has_applied.fill(false);
        self.partners.fill(0);
        self.siblings.fill(0);
        self.events.clear();
        self.sets.clear();
        self.sets.resize(task.words, 0);
        task.places_of(&self.initially_true).for_each(|place| insert(&mut self.sets, place));
        while self.changed.pop().is_some() {}
        (self.now, self.is_fresh) = (0.0, true);
    }

    /// Returns the goal's cost. After a limit, another call goes on from where this one stopped.
    pub fn run(
        &mut self,
        task: &PairTask,
        past_goal: bool,
        found: &mut impl FnMut([u32; 2], Arrival),
    ) -> Result<f64, Limit> {
        if std::mem::take(&mut self.is_fresh) {
            for at in 0..self.initially_true.len() {
                self.reach(task, self.initially_true[at], 0, None, found);
            }
        }
        while past_goal || !self.is_reached[GOAL as usize] {
            let work = self.apply_woken(task);
            let Some(&Reverse((cost, ..))) = self.events.peek() else { return Ok(f64::INFINITY) };
            self.now = f64::from_bits(cost);
            while let Some(&Reverse((_, set, unary))) =
                self.events.peek().filter(|it| it.0.0 == cost)
            {
                self.events.pop();
                for &prop in &task.relaxed.effects[unary] {
                    self.reach(task, prop, set as usize, Some(unary), found);
                }
            }
            if !self.is_reached[GOAL as usize] || past_goal {
                limits::spend(work)?;
            }
        }
        Ok(self.now)
    }

    /// Reaches a proposition, along with the set that starts at `set`.
    #[inline(always)]
    fn reach(
        &mut self,
        task: &PairTask,
        prop: u32,
        set: usize,
        unary: Option<u32>,
        found: &mut impl FnMut([u32; 2], Arrival),
    ) {
        let (arrival, words) = (Arrival { cost: self.now, unary }, task.words);
        if !std::mem::replace(&mut self.is_reached[prop as usize], true) {
            found([prop, prop], arrival);
            task.relaxed.precondition_of[prop]
                .iter()
                .for_each(|&it| self.unreached[it as usize] -= 1);
            self.changed.push(prop);
        }
        let place = task.places[prop as usize];
        if place == UNPAIRED {
            return;
        }
        for word in 0..words {
            let row = &mut self.partners[place as usize * words + word];
            let mut new = self.sets[set + word] & !*row;
            *row |= new;
            while new != 0 {
                let other = word * 64 + new.trailing_zeros() as usize;
                new &= new - 1;
                insert(&mut self.partners[other * words..], place as usize);
                self.changed.push(prop);
                self.changed.push(task.paired[other]);
                found([prop, task.paired[other]], arrival);
            }
        }
    }

    /// Tries each unary operator whose preconditions have changed, and returns the work done.
    fn apply_woken(&mut self, task: &PairTask) -> usize {
        while let Some(prop) = self.changed.pop() {
            let unanchored = if prop == ALWAYS { &task.unanchored[..] } else { &[] };
            for &unary in task.relaxed.precondition_of[prop].iter().chain(unanchored) {
                if self.unreached[unary as usize] == 0 {
                    self.woken.push(unary);
                }
            }
        }
        let work = 1 + self.woken.items.len() * task.words;
        while let Some(unary) = self.woken.pop() {
            let set = self.sets.len();
            if self.gather(task, unary) {
                let owner = task.relaxed.operator_of[unary as usize];
                let cost = exact::add(self.now, task.relaxed.costs[owner as usize]);
                self.events.push(Reverse((cost.to_bits(), set as u32, unary)));
            } else {
                self.sets.truncate(set);
            }
        }
        work
    }

    /// Appends to `sets` the partners that a unary operator can newly give, and says whether it has
    /// anything to give.
    #[inline(always)]
    fn gather(&mut self, task: &PairTask, unary: u32) -> bool {
        let (relaxed, words, start) = (&task.relaxed, task.words, self.sets.len());
        let (preconditions, effects) = (&relaxed.preconditions[unary], &relaxed.effects[unary]);
        self.sets.extend_from_slice(&self.partners[..words]);
        let set = &mut self.sets[start..];
        for place in task.places_of(preconditions) {
            set.iter_mut().zip(&self.partners[place * words..]).for_each(|(it, row)| *it &= row);
        }
        let is_first = !self.has_applied[unary as usize];
        if is_first {
            if !task.places_of(preconditions).all(|place| contains(set, place)) {
                return false;
            }
            self.has_applied[unary as usize] = true;
            task.places_of(effects).for_each(|place| insert(set, place));
            // The conditional effects of an action may fire together.
            let owner = relaxed.operator_of[unary as usize];
            if owner != NO_OPERATOR {
                let siblings = &mut self.siblings[owner as usize * words..][..words];
                task.places_of(effects).for_each(|place| insert(siblings, place));
                set.iter_mut().zip(siblings).for_each(|(it, siblings)| *it |= *siblings);
            }
        }
        let mut any = 0;
        for (word, given) in set.iter_mut().zip(&mut self.given[unary as usize * words..]) {
            *word &= !*given;
            *given |= *word;
            any |= *word;
        }
        is_first || (any != 0 && task.places_of(effects).next().is_some())
    }
}
