//! Turns an operator into cases, in each of which every variable moves regardless of the others.
//!
//! Where a condition ties variables together, as in a swap, there is a case for each combination
//! of their values. If those are too many, one case allows whatever any of them would.

use super::{ANY, Case, Domains, Move, Value};
use crate::ground::{Cond, Operator, OperatorId};
use crate::limits::{self, Limit};
use crate::sort::StableSort;
use crate::space::ForwardSpace;

/// Shared among the operators: the cases of each, times its size.
const SPLIT_WORK: usize = 1 << 20;
/// The most work on one variable: its values, multiplied by its mentions.
const VALUE_WORK: usize = 1 << 24;
/// A larger domain's values are told apart only where the operator names them.
const SMALL_DOMAIN: usize = 16;
/// Any value that the operator does not name.
const OTHER: Value = ANY - 1;

/// A place where an operator names a value: a conjunct of its precondition, or an effect.
#[derive(Clone, Copy)]
enum Mention<'a> {
    Precondition(&'a Cond),
    When,
    Add(&'a Cond),
    Delete(&'a Cond),
}

pub struct CaseBuilder<'a> {
    space: &'a ForwardSpace,
    domains: &'a Domains,
    /// For each variable, the value that the case in hand assumes.
    known: Vec<Value>,
    mentions: Vec<(Value, Mention<'a>)>,
    pub cases: Vec<Case>,
}

impl<'a> CaseBuilder<'a> {
    pub fn new(space: &'a ForwardSpace, domains: &'a Domains) -> Self {
        let known = vec![ANY; domains.ids().len()];
        Self { space, domains, known, mentions: Vec::new(), cases: Vec::new() }
    }

    pub fn add(&mut self, id: OperatorId) -> Result<(), Limit> {
        let (operator, domains) = (&self.space.ground().operators[id], self.domains);
        let required = operator.required().filter(|&(_, holds)| holds);
        for value in required.filter_map(|(fact, _)| domains.value_of(fact)) {
            self.known[domains.variable_of(value) as usize] = value;
        }
        let tied = self.survey(operator);
        let sizes = tied.iter().map(|&variable| domains.values(variable).len());
        let work = sizes.fold(self.mentions.len(), usize::saturating_mul);
        let is_affordable = work <= SPLIT_WORK / self.space.operators().len();
        self.split(id, if is_affordable { &tied } else { &[] })?;
        for &(value, _) in &self.mentions {
            self.known[domains.variable_of(value) as usize] = ANY;
        }
        Ok(())
    }

    /// Lists the mentions, and returns the unknown variables that are tied to another.
    fn survey(&mut self, operator: &'a Operator) -> Vec<u32> {
        let Self { domains, known, mentions, .. } = self;
        let unknown = |values: &[Value]| {
            let variables = values.iter().map(|&value| domains.variable_of(value));
            let mut unknown: Vec<_> = variables.filter(|&it| known[it as usize] == ANY).collect();
            unknown.dedup();
            unknown
        };
        let mut tied = Vec::new();
        mentions.clear();
        for cond in operator.precondition.conjuncts() {
            let read = domains.read_by(cond);
            mentions.extend(read.iter().map(|&value| (value, Mention::Precondition(cond))));
            tied.extend(Some(unknown(&read)).filter(|them| them.len() > 1).unwrap_or_default());
        }
        for effect in &operator.effects {
            let (read, first_write) = (domains.read_by(&effect.when), mentions.len());
            let adds = effect.adds.iter().map(|&fact| (fact, Mention::Add(&effect.when)));
            let deletes = effect.deletes.iter().map(|&fact| (fact, Mention::Delete(&effect.when)));
            let writes = adds.chain(deletes);
            mentions.extend(writes.filter_map(|(fact, how)| Some((domains.value_of(fact)?, how))));
            let affects_another = |&variable: &u32| {
                let mut written =
                    mentions[first_write..].iter().map(|it| domains.variable_of(it.0));
                !effect.updates.is_empty() || written.any(|other| other != variable)
            };
            tied.extend(unknown(&read).into_iter().filter(affects_another));
            mentions.extend(read.iter().map(|&value| (value, Mention::When)));
        }
        mentions.stable_sort_by_key(|mention| mention.0);
        tied.sort_unstable();
        tied.dedup();
        tied
    }

    fn split(&mut self, id: OperatorId, tied: &[u32]) -> Result<(), Limit> {
        limits::spend(1 + self.mentions.len())?;
        let precondition = &self.space.ground().operators[id].precondition;
        if self.domains.truth(precondition, &self.known) == Some(false) {
            return Ok(());
        }
        let Some((&variable, rest)) = tied.split_first() else { return self.finish(id) };
        for value in self.domains.values(variable) {
            self.known[variable as usize] = value;
            self.split(id, rest)?;
        }
        self.known[variable as usize] = ANY;
        Ok(())
    }

    fn finish(&mut self, operator: OperatorId) -> Result<(), Limit> {
        let (domains, all, mut moves) = (self.domains, std::mem::take(&mut self.mentions), vec![]);
        let mut applies = true;
        for mentions in all.chunk_by(|a, b| domains.variable_of(a.0) == domains.variable_of(b.0)) {
            let (variable, first) = (domains.variable_of(mentions[0].0), moves.len());
            let held = self.known[variable as usize];
            for from in self.values_to_try(variable, mentions) {
                limits::spend(mentions.len())?;
                self.known[variable as usize] = from;
                let plain = |value: Value| if value == OTHER { ANY } else { value };
                let step = |to| Move { variable, from: plain(from), to: plain(to) };
                self.outcomes(from, mentions, &mut |to| moves.push(step(to)));
            }
            self.known[variable as usize] = held;
            applies &= moves.len() > first;
            let alternatives = moves.split_off(first);
            moves.extend(merged(alternatives, domains.values(variable).len()));
        }
        self.mentions = all;
        let cost = self.space.least_cost(operator);
        self.cases.extend(applies.then_some(Case { operator, cost, moves }));
        Ok(())
    }

    fn values_to_try(&self, variable: u32, mentions: &[(Value, Mention<'_>)]) -> Vec<Value> {
        let (held, domain) = (self.known[variable as usize], self.domains.values(variable));
        let tested = mentions.iter().filter(|(_, how)| !matches!(how, Mention::Add(_)));
        let mut tested: Vec<_> = tested.map(|mention| mention.0).collect();
        tested.dedup();
        let is_slow = tested.len().saturating_mul(mentions.len())
            > (VALUE_WORK / self.space.operators().len()).max(1024);
        if held != ANY || tested.is_empty() || is_slow {
            vec![held]
        } else if domain.len() <= SMALL_DOMAIN.max(tested.len()) {
            domain.collect()
        } else {
            tested.into_iter().chain([OTHER]).collect()
        }
    }

    /// The values that a variable may have afterwards: none if `from` fails the precondition.
    fn outcomes(&self, from: Value, all: &[(Value, Mention<'_>)], found: &mut dyn FnMut(Value)) {
        let truth = |cond| self.domains.truth(cond, &self.known);
        let mut last_tested = std::ptr::null();
        for &(_, how) in all {
            if let Mention::Precondition(cond) = how
                && std::mem::replace(&mut last_tested, cond) != cond
                && truth(cond) == Some(false)
            {
                return;
            }
        }
        let (mut is_set, mut may_be_deleted, mut is_deleted) = (false, false, false);
        for &(value, how) in all {
            match how {
                Mention::Add(when) if truth(when) != Some(false) => {
                    found(value);
                    is_set |= truth(when) == Some(true);
                }
                Mention::Delete(when) if from == value || from == ANY => {
                    may_be_deleted |= truth(when) != Some(false);
                    is_deleted |= from == value && truth(when) == Some(true);
                }
                _ => {}
            }
        }
        if !is_set && may_be_deleted {
            found(self.domains.values(self.domains.variable_of(all[0].0)).start);
        }
        if !is_set && !is_deleted {
            found(from);
        }
    }
}

/// One move from any value, or none at all, where that says the same.
fn merged(mut moves: Vec<Move>, domain_size: usize) -> Vec<Move> {
    moves.stable_sort();
    moves.dedup();
    let from_all = moves.len() == domain_size || moves.iter().any(|it| it.from == ANY);
    if from_all && moves.iter().all(|it| it.from == it.to) {
        moves.clear();
    } else if from_all && moves.iter().all(|it| it.to == moves[0].to) {
        moves = vec![Move { from: ANY, ..moves[0] }];
    }
    moves
}
