//! Runs the engine along a student's order, giving each tie to the student, until the two part.

use rustc_hash::FxHashMap;

use super::typed_list::spelling;
use crate::limits::{self, Halt, Limit};
use crate::model::exact;
use crate::search::{
    Cut, Duplicates, NodeId, Observer, Pop, Search, SearchRules, SearchStatus, Strategy,
};

/// A tree search may tie two paths to one state. At most this many readings of an order are tried.
const MOST_READINGS: usize = 500;

/// What is searched.
pub trait Problem {
    fn start(&self, rules: SearchRules, observer: &mut LastPop) -> Result<Search, Halt>;

    fn name(&self, search: &Search, node: NodeId) -> String;

    /// What two spellings of one name have in common.
    fn key(&self, name: &str) -> String {
        spelling(name)
    }
}

#[derive(Default)]
pub struct LastPop(Option<(NodeId, Pop)>);

impl Observer for LastPop {
    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.0 = Some((node, outcome));
    }
}

impl LastPop {
    /// One whole iteration. There is no pop once the search is over.
    pub fn step(&mut self, search: &mut Search) -> Result<Option<(NodeId, Pop)>, Halt> {
        limits::spend(64)?;
        search.step(self);
        self.finish(search).map(|()| self.0.take())
    }

    fn finish(&mut self, search: &mut Search) -> Result<(), Halt> {
        while search.status() == SearchStatus::Paused {
            limits::poll()?;
            search.step(self);
        }
        match (search.status(), search.error()) {
            (SearchStatus::OutOfMemory, _) => Err(Limit::System.into()),
            (_, Some(error)) => Err(error.clone().into()),
            _ => Ok(()),
        }
    }
}

/// The engine's own order, and its search at the end, unless that takes over `most` iterations.
pub fn expansion(
    problem: &dyn Problem,
    rules: SearchRules,
    most: usize,
) -> Result<Option<(Vec<String>, Search)>, Halt> {
    let (mut observer, mut names) = (LastPop::default(), Vec::new());
    let mut search = problem.start(rules, &mut observer)?;
    for _ in 0..most {
        match observer.step(&mut search)? {
            Some((node, Pop::Expanded)) => names.push(problem.name(&search, node)),
            Some(_) => {}
            None => return Ok(Some((names, search))),
        }
    }
    Ok(None)
}

/// How a student is taken to search.
#[derive(Clone, Copy, PartialEq)]
pub struct Method {
    pub rules: SearchRules,
    /// Whether the rules break the ties, and not the student.
    pub is_strict: bool,
    pub uses_h: bool,
}

pub struct Replay {
    pub search: Search,
    /// How many entries of the order it accounts for.
    pub matched: usize,
    /// Those of them that expand a state again, by no cheaper a path.
    pub wasted: Vec<usize>,
    /// What the search expands in place of the next entry.
    pub instead: Option<NodeId>,
    pub iterations: usize,
    /// Whether it accounts for them all, and ends there.
    pub is_whole: bool,
    /// Whether it reads the order as one that also lists the nodes that a bound cuts off.
    pub lists_cut_offs: bool,
    /// At each tie among paths to one state: the path taken, and how many there were.
    choices: Vec<(usize, usize)>,
}

/// An order, as the keys of its names.
pub struct Order<'a> {
    problem: &'a dyn Problem,
    keys: Vec<String>,
    /// For each key, where it occurs.
    places: FxHashMap<String, Vec<usize>>,
}

impl<'a> Order<'a> {
    pub fn new(problem: &'a dyn Problem, names: &[String]) -> Self {
        let keys = Vec::from_iter(names.iter().map(|name| problem.key(name)));
        let mut places = FxHashMap::<_, Vec<_>>::default();
        for (place, key) in keys.iter().enumerate() {
            places.entry(key.clone()).or_default().push(place);
        }
        Self { problem, keys, places }
    }

    /// The reading that gets furthest. Where there is a bound, many courses list every node visited.
    pub fn follow(&self, method: Method) -> Result<Replay, Halt> {
        let plain = self.furthest(method, false)?;
        if plain.is_whole || !(method.rules.strategy.deepens() || method.rules.depth.is_some()) {
            return Ok(plain);
        }
        let visited = self.furthest(method, true)?;
        Ok(if visited.is_whole || visited.matched > plain.matched { visited } else { plain })
    }

    fn furthest(&self, method: Method, lists_cut_offs: bool) -> Result<Replay, Halt> {
        let mut best = self.replay(method, lists_cut_offs, &[], usize::MAX)?;
        let mut choices = best.choices.clone();
        for _ in 0..MOST_READINGS {
            while choices.pop_if(|(taken, count)| *taken + 1 == *count).is_some() {}
            let Some((taken, _)) = choices.last_mut().filter(|_| !best.is_whole) else {
                return Ok(best);
            };
            *taken += 1;
            let other = self.replay(method, lists_cut_offs, &choices, usize::MAX)?;
            choices.clone_from(&other.choices);
            if (other.is_whole, other.matched) > (best.is_whole, best.matched) {
                best = other;
            }
        }
        if best.is_whole { Ok(best) } else { Err(Limit::Effort.into()) }
    }

    /// The search as it stood before a replay's last pop.
    pub fn rewind(&self, method: Method, replay: &Replay) -> Result<Search, Halt> {
        Ok(self
            .replay(
                method,
                replay.lists_cut_offs,
                &replay.choices,
                replay.iterations.saturating_sub(1),
            )?
            .search)
    }

    fn replay(
        &self,
        method: Method,
        lists_cut_offs: bool,
        choices: &[(usize, usize)],
        most: usize,
    ) -> Result<Replay, Halt> {
        let (mut observer, mut keys) = (LastPop::default(), Vec::new());
        let search = self.problem.start(method.engine_rules(), &mut observer)?;
        let (matched, wasted, instead, iterations, is_whole, made) = Default::default();
        let mut it = Replay {
            search,
            matched,
            wasted,
            instead,
            iterations,
            is_whole,
            lists_cut_offs,
            choices: made,
        };
        let key = |search: &Search, node| self.problem.key(&self.problem.name(search, node));
        while it.search.status() == SearchStatus::Searching && it.iterations < most {
            keys.extend(
                (keys.len()..it.search.nodes().len()).map(|at| key(&it.search, NodeId::new(at))),
            );
            if !method.is_strict {
                self.steer(&mut it, &keys, choices);
            }
            let Some((node, outcome)) = observer.step(&mut it.search)? else { break };
            it.iterations += 1;
            let is_listed = self.keys.get(it.matched) == Some(&keys[node.index()]);
            let is_due = match outcome {
                Pop::Goal => break,
                Pop::Expanded => true,
                Pop::Skipped if is_listed && is_harmless(&it.search, node) => {
                    it.wasted.push(it.matched);
                    it.search.expand_skipped(node, &mut observer);
                    observer.finish(&mut it.search).map(|()| true)?
                }
                Pop::Skipped => false,
                Pop::DeadEnd | Pop::CutOff(Cut::Trial | Cut::Met) => is_listed,
                Pop::CutOff(_) => lists_cut_offs,
            };
            if is_due && !is_listed {
                return Ok(Replay { instead: Some(node), ..it });
            }
            it.matched += usize::from(is_due);
        }
        if let SearchStatus::Solved(goal) = it.search.status() {
            it.matched += usize::from(self.keys.get(it.matched) == Some(&key(&it.search, goal)));
        }
        Ok(Replay { is_whole: it.matched == self.keys.len(), ..it })
    }

    /// Of the tied nodes, first the one that the student takes soonest, then a goal, and then the rest.
    fn steer(&self, replay: &mut Replay, keys: &[String], choices: &[(usize, usize)]) {
        let Replay { search, matched, choices: made, .. } = replay;
        let rules = search.rules();
        let is_wanted = |node: &NodeId| self.keys.get(*matched) == Some(&keys[node.index()]);
        let path_matters = rules.duplicates == Duplicates::Path
            || rules.depth.is_some()
            || matches!(rules.strategy, Strategy::Bidirectional | Strategy::Lrta);
        let is_first = search.waiting().next().is_some_and(|(_, node)| is_wanted(&node));
        if is_first && !path_matters && rules.beam.is_none() {
            return;
        }
        let tied = search.tied();
        let is_goal = |node: NodeId| search.space().is_goal(search.nodes().state(node));
        // The goal that ends a trial of LRTA* need not be listed.
        let may_be_next =
            |it: &NodeId| is_wanted(it) || rules.strategy == Strategy::Lrta && is_goal(*it);
        let paths = Vec::from_iter(tied.iter().copied().filter(may_be_next));
        let mut taken = 0;
        if path_matters && paths.len() > 1 {
            taken = choices.get(made.len()).map_or(0, |choice| choice.0);
            made.push((taken, paths.len()));
        }
        let rank = |node: NodeId| {
            let places = self.places.get(&keys[node.index()]).map_or(&[][..], |it| it);
            match places.get(places.partition_point(|place| place < matched)) {
                _ if paths.get(taken) == Some(&node) => 0,
                Some(place) => 1 + place,
                None => 2 + self.keys.len() - usize::from(is_goal(node)),
            }
        };
        let count = if rules.beam.is_some() { usize::MAX } else { tied.len() };
        let ranks = search.waiting().take(count).map(|(_, node)| (node, rank(node)));
        let ranks = FxHashMap::from_iter(ranks);
        _ = limits::spend(ranks.len());
        search.break_ties(&|node| ranks[&node]);
    }
}

impl Method {
    /// Pushing every path allows the same orders, and keeps each stale entry that a student's own
    /// open list might hold.
    fn engine_rules(self) -> SearchRules {
        let rules = self.rules;
        let keeps_all = !self.is_strict
            && rules.duplicates == Duplicates::Push
            && rules.beam.is_none()
            && rules.depth.is_none()
            && !rules.lazy
            && rules.strategy.is_best_first()
            && rules.takes_cheaper_path(false);
        SearchRules {
            duplicates: if keeps_all { Duplicates::Pop } else { rules.duplicates },
            ..rules
        }
    }
}

/// Whether expanding a skipped node would only repeat work. Under A*, a cheaper path would reopen.
fn is_harmless(search: &Search, node: NodeId) -> bool {
    let (nodes, strategy) = (search.nodes(), search.rules().strategy);
    let Some(best) = nodes.best(nodes.state(node)) else { return false };
    match strategy {
        _ if !nodes.is_closed(best) => false,
        Strategy::AStar { .. } => !exact::is_clearly_less(nodes.g(node), nodes.g(best)),
        _ => strategy.is_informed(),
    }
}
