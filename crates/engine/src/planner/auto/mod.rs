//! `auto`: starts with LM-cut. Once that search has grown long, it gives admissible heuristics the
//! same work in trial searches, and goes on with the one that gets furthest. The work is counted,
//! not timed, so every machine chooses alike.

mod deferred;
#[cfg(test)]
mod tests;
mod trial;

use std::sync::Arc;

pub use self::deferred::Deferred;
use self::trial::Trial;
use crate::ground::Starts;
use crate::heuristics::{Blind, BuiltIn, Heuristic, LmCut, Maximum, PatternDatabases, Potential};
use crate::limits::{self, Limit};
use crate::search::Search;
use crate::source::text::{number, plural};
use crate::space::factored::{FactoredTask, Sampler};
use crate::space::{ForwardSpace, Space, StubbornSets, Successors};

pub const NAME: &str = "auto";
pub const ABOUT: &str = "whichever admissible heuristic does best in a short trial";
/// Its choice wherever there is nothing to be gained by a trial.
pub const USUAL: BuiltIn = BuiltIn::LmCut;

/// A search that takes no more work than this is one that a class could step through.
const SMALL_WORK: u64 = 1_500_000;
/// So is one of at most so many expansions, if they take no more than this work.
const SHORT: (u64, u64) = (200, 8_000_000);
/// A task with at most this many operators and bits of state is small without a trial.
const TINY: (usize, usize) = (64, 10);
/// A trial's share of the task's effort.
const TRIAL_SHARE: usize = 8;
/// Building a heuristic with this much effort is too quick to be worth avoiding.
const SLIGHT_EFFORT: usize = 12_000_000;

const PRUNING_SAMPLES: usize = 40;
const MOST_KEPT_PERCENT: usize = 75;

const SMALL: &str = "the task is small enough to step through";

type Choice = (Verdict, Box<dyn Heuristic>);

pub struct Verdict {
    /// The heuristics whose maximum was chosen.
    pub names: Vec<BuiltIn>,
    /// To follow "because".
    pub reason: String,
    /// What the trials have shown that no plan costs less than.
    pub lower_bound: f64,
    /// Set if they leave out enough successors to be worth their cost.
    pub stubborn: Option<StubbornSets>,
}

impl Verdict {
    pub fn usual(reason: &str) -> Self {
        Self::of(vec![USUAL], reason)
    }

    pub fn of(names: Vec<BuiltIn>, reason: &str) -> Self {
        Self { names, reason: reason.into(), lower_bound: 0.0, stubborn: None }
    }
}

/// The heuristics that have been built, and their trials so far.
struct Contest {
    space: Arc<ForwardSpace>,
    lmcut: LmCut,
    pdb: Option<PatternDatabases>,
    potential: Option<Potential>,
    stubborn: Option<StubbornSets>,
    trials: Vec<(Vec<BuiltIn>, Trial)>,
}

/// For a search that cannot change its heuristic on the way.
pub fn choose(space: &ForwardSpace) -> Result<Choice, Limit> {
    let (lmcut, space) = (LmCut::new(space)?, Arc::new(space.clone()));
    let is_short = || Trial::run(&space, Box::new(lmcut.clone()), SHORT.1, is_long);
    match without_trial(&space) {
        Some(verdict) => Ok((verdict, Box::new(lmcut))),
        None if is_short()?.has_ended() => Ok((Verdict::usual(SMALL), Box::new(lmcut))),
        None => Contest::new(space, lmcut).hold(),
    }
}

/// The verdict, where the task alone decides it.
pub fn without_trial(space: &ForwardSpace) -> Option<Verdict> {
    let kept = &space.layout().kept.variables;
    let is_tiny = space.operators().len() <= TINY.0
        && !space.has_numbers()
        && kept.facts.iter().filter(|&&it| it).count() <= TINY.1;
    Some(Verdict::usual(if space.ground().starts == Starts::Any {
        "the start may change, and it is quick to build"
    } else if space.has_rewards() {
        "actions earn rewards, so f is no measure of a trial's progress"
    } else {
        is_tiny.then_some(SMALL)?
    }))
}

/// Whether a search with LM-cut has gone on for longer than a class could follow.
fn is_long(search: &Search) -> bool {
    let work = search.heuristic_work();
    work > SHORT.1 || (work > SMALL_WORK && search.counters().expanded > SHORT.0)
}

/// The task's stubborn sets, if they leave out a good share of the successors on random walks.
fn worthwhile_pruning(task: &FactoredTask) -> Result<Option<StubbornSets>, Limit> {
    let Some(mut sets) = StubbornSets::new(&task.space) else { return Ok(None) };
    let (mut successors, mut all, mut kept) = (Successors::default(), 0, 0);
    for state in Sampler::default().states(task, 0.0, PRUNING_SAMPLES, &mut |_| false)? {
        if task.space.successors(&state, &mut successors).is_ok() {
            all += successors.len();
            sets.prune(&state, &mut successors);
            kept += successors.len();
        }
        limits::poll()?;
    }
    Ok((kept * 100 < all * MOST_KEPT_PERCENT).then_some(sets))
}

impl Contest {
    fn new(space: Arc<ForwardSpace>, lmcut: LmCut) -> Self {
        Self { space, lmcut, pdb: None, potential: None, stubborn: None, trials: Vec::new() }
    }

    fn hold(mut self) -> Result<Choice, Limit> {
        let task = Arc::new(FactoredTask::new(&self.space)?);
        let (effort, budget) = (task.effort(), (task.effort() / TRIAL_SHARE) as u64);
        self.stubborn = worthwhile_pruning(&task)?;
        // Where building would be slow, the heuristics that need none get their chance first.
        let is_slow = effort > SLIGHT_EFFORT;
        if is_slow
            && (self.enter(&[BuiltIn::Blind], budget)? || self.enter(&[BuiltIn::LmCut], budget)?)
        {
            return Ok(self.decide());
        }
        if self.space.has_numbers() {
            self.potential = Some(Potential::of(task.clone())?).filter(|it| !it.is_zero());
        }
        self.pdb = Some(PatternDatabases::of(task.clone())?).filter(|it| !it.is_zero());
        let built =
            [(BuiltIn::Pdb, self.pdb.is_some()), (BuiltIn::Potential, self.potential.is_some())];
        let built: Vec<_> = built.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        let mut has_ended = !built.is_empty() && self.enter(&built, budget)?;
        if !is_slow {
            has_ended = has_ended
                || self.enter(&[BuiltIn::LmCut], budget)?
                || self.enter(&[BuiltIn::Blind], budget)?;
        }
        // Beside LM-cut a table costs next to nothing, but it helps only if it is sometimes higher.
        let initial_h =
            |name| self.trials.iter().find(|it| it.0.contains(&name)).map(|it| it.1.initial_h);
        let is_rival = built.first().and_then(|&name| initial_h(name))
            < initial_h(BuiltIn::LmCut).map(|h| h * 1.1);
        if !has_ended && !built.is_empty() && is_rival {
            self.enter(&[&[BuiltIn::LmCut], &built[..]].concat(), budget)?;
        }
        Ok(self.decide())
    }

    /// Tries the maximum of some heuristics, and says whether that ended the search.
    fn enter(&mut self, names: &[BuiltIn], budget: u64) -> Result<bool, Limit> {
        let trial = Trial::run(&self.space, self.build(names), budget, |_| false)?;
        self.trials.push((names.to_vec(), trial));
        Ok(trial.has_ended())
    }

    fn build(&self, names: &[BuiltIn]) -> Box<dyn Heuristic> {
        match (names, &self.pdb, &self.potential) {
            ([BuiltIn::Blind], ..) => Box::new(Blind::new(&self.space)),
            ([BuiltIn::Pdb], Some(pdb), _) => Box::new(pdb.clone()),
            ([BuiltIn::Potential], _, Some(potential)) => Box::new(potential.clone()),
            ([_], ..) => Box::new(self.lmcut.clone()),
            _ => Box::new(Maximum::new(
                names.iter().map(|&it| (it.name().into(), self.build(&[it]))).collect(),
            )),
        }
    }

    fn decide(mut self) -> Choice {
        let better = |best: usize, at: usize| {
            if self.trials[at].1.beats(&self.trials[best].1) { at } else { best }
        };
        let (names, best) = self.trials.remove((0..self.trials.len()).fold(0, better));
        let other = |(names, trial): &(Vec<_>, Trial)| {
            format!("{} for {}", number(trial.bound), spelt(names, String::from))
        };
        let others = Vec::from_iter(self.trials.iter().map(other)).join(", ");
        let reason = match best.has_ended() {
            true => format!(
                "it finished a trial search in {}",
                plural(best.expanded as usize, "expansion")
            ),
            false if self.trials.iter().any(|it| it.1.bound == best.bound) => {
                format!(
                    "in trials of equal work it expanded the most of those that reached f = {}, against {others}",
                    number(best.bound)
                )
            }
            false => format!(
                "in trials of equal work it reached f = {}, against {others}",
                number(best.bound)
            ),
        };
        let heuristic = self.build(&names);
        // With numbers, a trial may have left out a step that rounding could change.
        let is_sure = !self.space.has_numbers();
        let lower_bound = if is_sure && !best.has_ended() { best.bound } else { 0.0 };
        (Verdict { names, reason, lower_bound, stubborn: self.stubborn }, heuristic)
    }
}

pub fn spelt(names: &[BuiltIn], spell: impl Fn(&'static str) -> String) -> String {
    let list = Vec::from_iter(names.iter().map(|it| spell(it.name()))).join(", ");
    if names.len() == 1 { list } else { format!("max({list})") }
}
