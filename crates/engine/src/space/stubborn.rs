//! Stubborn sets (Valmari, 1989; Alkhazraji et al., 2012), found literal by literal (Röger et al., 2020).
//!
//! Of the actions that apply in a state, some cheapest plan begins with one in the set. So actions
//! that do not interfere are tried in one order only.

use fixedbitset::FixedBitSet;

use super::{Bits, ForwardSpace, Successors};
use crate::ground::{Cond, FactId, Num, Operator, OperatorId};

/// Twice a fact's index, plus 1 if it is true.
type Literal = usize;

fn literal(fact: FactId, holds: bool) -> Literal {
    2 * fact.index() + usize::from(holds)
}

#[derive(Clone, Default)]
struct Action {
    needs: Vec<Literal>,
    sets: Vec<Literal>,
}

#[derive(Clone)]
pub struct StubbornSets {
    /// For each fact that a state keeps.
    bits: Vec<Option<Bits>>,
    goal: Vec<Literal>,
    actions: Vec<Action>,
    /// For each literal, the operators that set it, and then those that need it.
    users: Vec<[Vec<OperatorId>; 2]>,
    /// Which of those lists the set in hand has taken.
    taken: FixedBitSet,
    members: FixedBitSet,
    waiting: Vec<OperatorId>,
    /// What all the sets so far have taken, in memory accesses.
    pub work: u64,
}

const SETTERS: usize = 0;
const NEEDERS: usize = 1;

impl StubbornSets {
    /// `None` unless the task is STRIPS with fixed costs. Negative conditions are allowed.
    pub fn new(space: &ForwardSpace) -> Option<Self> {
        let (ground, kept) = (space.ground(), &space.layout().kept.variables);
        let facts = || FactId::all(ground.variables.facts.len());
        let is_plain = !space.has_numbers()
            && ground.strata.iter().flatten().all(|axiom| !kept.facts[axiom.head])
            && facts().all(|fact| ground.variables.enumeration_of(fact).is_none());
        is_plain.then_some(())?;
        let bits = facts().map(|fact| kept.facts[fact].then(|| space.layout().bits(fact)));
        let bits = Vec::from_iter(bits);
        let mut actions = vec![Action::default(); ground.operators.len()];
        let mut users = vec![[Vec::new(), Vec::new()]; 2 * bits.len()];
        for &id in space.operators() {
            let action = Action::of(&ground.operators[id], &bits)?;
            action.sets.iter().for_each(|&it| users[it][SETTERS].push(id));
            action.needs.iter().for_each(|&it| users[it][NEEDERS].push(id));
            actions[id] = action;
        }
        Some(Self {
            goal: literals(space.goals().iter().flat_map(Cond::conjuncts), &bits)?,
            taken: FixedBitSet::with_capacity(2 * users.len()),
            members: FixedBitSet::with_capacity(actions.len()),
            waiting: Vec::new(),
            work: 0,
            bits,
            actions,
            users,
        })
    }

    /// Drops the successors of a state whose actions are not in its set.
    pub fn prune(&mut self, state: &[u64], successors: &mut Successors) {
        self.taken.clear();
        self.members.clear();
        let Some(unmet) = self.unmet(&self.goal, state) else { return };
        self.take(unmet, SETTERS);
        while let Some(id) = self.waiting.pop() {
            let action = std::mem::take(&mut self.actions[id]);
            self.work += 2 + action.needs.len() as u64;
            if let Some(unmet) = self.unmet(&action.needs, state) {
                self.take(unmet, SETTERS);
            } else {
                // It can be moved to the front of a plan, past all that it neither undoes nor disables.
                for &effect in &action.sets {
                    self.take(effect ^ 1, SETTERS);
                    self.take(effect ^ 1, NEEDERS);
                }
            }
            self.actions[id] = action;
        }
        successors.retain(|edge, _| self.members[edge.operator.index()]);
    }

    /// Of those that fail, one that adds nothing to the set, or else the one that adds least.
    fn unmet(&self, literals: &[Literal], state: &[u64]) -> Option<Literal> {
        let fails =
            |&it: &Literal| self.bits[it / 2].is_some_and(|bits| bits.test(state) != (it % 2 == 1));
        let added = |&it: &Literal| match self.taken[2 * it + SETTERS] {
            true => 0,
            false => self.users[it][SETTERS].len(),
        };
        literals.iter().copied().filter(fails).min_by_key(added)
    }

    fn take(&mut self, literal: Literal, kind: usize) {
        if !self.taken.put(2 * literal + kind) {
            let users = &self.users[literal][kind];
            self.work += users.len() as u64;
            self.waiting.extend(users.iter().filter(|id| !self.members.put(id.index())));
        }
    }
}

impl Action {
    fn of(operator: &Operator, bits: &[Option<Bits>]) -> Option<Self> {
        let needs = literals(operator.precondition.conjuncts().iter(), bits)?;
        let mut sets = Vec::new();
        for effect in &operator.effects {
            let deletes = effect.deletes.iter().filter(|it| !effect.adds.contains(it));
            let all = effect.adds.iter().map(|&it| literal(it, true));
            let all = all.chain(deletes.map(|&it| literal(it, false)));
            let kept = Vec::from_iter(all.filter(|it| bits[it / 2].is_some()));
            (kept.is_empty() || effect.when == Cond::TRUE).then_some(())?;
            sets.extend(kept);
        }
        sets.retain(|it| !needs.contains(it));
        matches!(operator.cost, Num::Const(_)).then_some(Self { needs, sets })
    }
}

/// `None` unless each part is a literal that states keep.
fn literals<'a>(
    parts: impl Iterator<Item = &'a Cond>,
    bits: &[Option<Bits>],
) -> Option<Vec<Literal>> {
    let parts = parts.filter(|&part| *part != Cond::TRUE).map(|part| match *part {
        Cond::Fact(fact, holds) => bits[fact].map(|_| literal(fact, holds)),
        _ => None,
    });
    parts.collect()
}
