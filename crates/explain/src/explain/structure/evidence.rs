//! What mutex groups and operators show about each predicate: whether it gives every thing one
//! holder, how things move between holders, and whether those holders behave like places.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Item, atom};
use crate::ground::{Cond, FactId, Grounding, Num, Operator, Read, Relevant, Starts};
use crate::model::{ActionId, Args, ObjectId, SymbolId};
use crate::space::mutex_groups;

/// A larger task gets only lamps and gauges, so that it opens without delay.
const MOST_FACTS_AND_OPERATORS: usize = 150_000;
const MOST_PREDICATES: usize = 32;
/// How many steps are enough to tell what each action is like.
const SAMPLE: usize = 8_000;

pub struct Evidence<'a> {
    pub ground: &'a Grounding,
    pub atoms: Vec<(SymbolId, Args)>,
    pub facts_of: Vec<Vec<FactId>>,
    groups: Vec<Vec<FactId>>,
    groups_of: Vec<Vec<usize>>,
    pub steps: Vec<Step<'a>>,
    /// For each predicate, the steps that add or delete one of its facts.
    steps_of: Vec<Vec<usize>>,
}

/// One effect of an operator, with the facts that it or its operator asks for.
pub struct Step<'a> {
    pub operator: &'a Operator,
    pub required: Vec<FactId>,
    pub adds: &'a [FactId],
    pub deletes: &'a [FactId],
    /// The objects of the numbers that it changes.
    counted: Args,
}

/// A predicate that gives each of its things at most one holder at a time.
pub struct Relation {
    pub symbol: SymbolId,
    /// Each fact, with its thing and its holder.
    pub pairs: BTreeMap<FactId, (Item, ObjectId)>,
    /// The facts of other predicates that hold of a thing instead.
    pub alternatives: Vec<(FactId, Item)>,
    /// Each direct move of a thing from one holder to another, with its cost if that is fixed.
    pub moves: BTreeMap<(Item, ObjectId, ObjectId), Option<f64>>,
    /// The predicate that is true of a holder while it is empty.
    pub vacancy: Option<SymbolId>,
    /// Some action needs or changes something else at the holder, as it would at a place.
    pub is_meeting_point: bool,
    /// Some action moves a thing and does little else, as driving does and taking on cargo does not.
    pub travels: bool,
    /// How much else is said of a thing when it is placed.
    mentions: usize,
    /// How many steps move a thing from one holder straight to another.
    direct_moves: usize,
}

impl<'a> Evidence<'a> {
    pub fn gather(ground: &'a Grounding) -> Option<Self> {
        let (variables, symbols) = (&ground.variables, ground.task.symbols.len());
        if variables.facts.len() + ground.operators.len() > MOST_FACTS_AND_OPERATORS {
            return None;
        }
        let facts = FactId::all(variables.facts.len());
        let atoms: Vec<_> = facts.clone().map(|fact| atom(ground, fact)).collect();
        let kept = Relevant::everything(ground);
        let changing =
            facts.filter(|&it| kept.variables.facts[it] && !variables.facts[it].is_derived);
        let mut facts_of = vec![Vec::new(); symbols];
        changing.clone().for_each(|fact| facts_of[atoms[fact].0].push(fact));

        let plain: Vec<_> = changing.filter(|&it| variables.enumeration_of(it).is_none()).collect();
        let mut groups: Vec<Vec<_>> =
            variables.enumerations.iter().map(|it| it.facts().collect()).collect();
        if ground.starts == Starts::Given {
            groups.extend(mutex_groups(ground, &kept, &plain));
        }
        let mut groups_of = vec![Vec::new(); atoms.len()];
        for (index, group) in groups.iter().enumerate() {
            group.iter().for_each(|&fact| groups_of[fact].push(index));
        }

        let (mut steps, mut steps_of) = (Vec::new(), vec![Vec::new(); symbols]);
        let effects =
            ground.operators.iter().flat_map(|it| it.effects.iter().map(move |e| (it, e)));
        for (operator, effect) in effects.take(MOST_FACTS_AND_OPERATORS) {
            let mut required = Vec::new();
            asked_for(&operator.precondition, &mut required);
            asked_for(&effect.when, &mut required);
            let mut counted = Args::new();
            for write in effect.writes() {
                match write {
                    Read::Number(number) => {
                        counted.extend_from_slice(&variables.numbers[number].args)
                    }
                    Read::Fact(fact) if steps_of[atoms[fact].0].last() != Some(&steps.len()) => {
                        steps_of[atoms[fact].0].push(steps.len());
                    }
                    Read::Fact(_) => {}
                }
            }
            let (adds, deletes) = (&effect.adds[..], &effect.deletes[..]);
            steps.push(Step { operator, required, adds, deletes, counted });
        }
        Some(Self { ground, atoms, facts_of, groups, groups_of, steps, steps_of })
    }

    pub fn steps_of(&self, symbol: SymbolId) -> impl Iterator<Item = &Step<'a>> {
        self.steps_of[symbol].iter().map(|&step| &self.steps[step])
    }

    /// In the order of their predicates.
    pub fn relations(&self) -> Vec<Relation> {
        let best = |symbol: SymbolId| match self.atoms[*self.facts_of[symbol].first()?].1.len() {
            1 => Some(self.relation(symbol, None, 0).filter(|it| it.travels)),
            // `holding(hand, cup)` gives each hand one cup too, but it is the cup that goes places.
            2 => Some(
                [1, 0]
                    .into_iter()
                    .filter_map(|at| self.relation(symbol, Some(at), 1 - at))
                    .max_by_key(|it| {
                        (it.travels, self.has_other_holders(it), it.direct_moves, it.mentions)
                    }),
            ),
            _ => None,
        };
        SymbolId::all(self.facts_of.len())
            .filter_map(best)
            .take(MOST_PREDICATES)
            .flatten()
            .collect()
    }

    /// Whether its things can be held in another way too, as a parcel can be in a truck.
    pub fn has_other_holders(&self, relation: &Relation) -> bool {
        relation.alternatives.iter().any(|&(fact, _)| self.atoms[fact].1.len() > 1)
    }

    /// The mutex groups that have all of these facts.
    fn groups_with(&self, facts: &[FactId]) -> impl Iterator<Item = &[FactId]> {
        let shared = self.groups_of[facts[0]].iter();
        shared
            .filter(|group| facts.iter().all(|&fact| self.groups_of[fact].contains(group)))
            .map(|&group| &self.groups[group][..])
    }

    /// The predicate with its thing and its holder at these positions, if each thing has one holder.
    fn relation(&self, symbol: SymbolId, thing: Option<usize>, holder: usize) -> Option<Relation> {
        let (mut pairs, mut facts_by_thing) = (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for &fact in &self.facts_of[symbol] {
            let args = &self.atoms[fact].1;
            let thing = thing.map_or(Item::Predicate(symbol), |at| Item::Object(args[at]));
            pairs.insert(fact, (thing, args[holder]));
            facts_by_thing.entry(thing).or_default().push(fact);
        }
        let (mut alternatives, mut is_proved, mut is_whole) = (Vec::new(), false, true);
        for (&thing, facts) in &facts_by_thing {
            let is_about_thing = |fact: &FactId| match thing {
                Item::Object(object) => self.atoms[*fact].1.contains(&object),
                Item::Predicate(_) => true,
            };
            // A lone fact is in its holder's groups too, which say nothing of where its thing is.
            let is_about_holder = |fact: &FactId| self.atoms[*fact].1.contains(&pairs[&facts[0]].1);
            let own = self.groups_with(facts).filter(|group| {
                group.iter().all(is_about_thing)
                    && (facts.len() > 1 || !group.iter().all(is_about_holder))
            });
            match own.max_by_key(|group| group.len()) {
                None if facts.len() > 1 => {
                    facts.iter().for_each(|fact| _ = pairs.remove(fact));
                    is_whole = false;
                }
                None => {}
                Some(group) => {
                    let others = group.iter().filter(|&&fact| self.atoms[fact].0 != symbol);
                    alternatives.extend(others.map(|&fact| (fact, thing)));
                    is_proved = true;
                }
            }
        }
        let (moves, vacancy, is_meeting_point, travels, mentions, direct_moves) =
            Default::default();
        let relation = Relation {
            symbol,
            pairs,
            alternatives,
            moves,
            vacancy,
            is_meeting_point,
            travels,
            mentions,
            direct_moves,
        };
        is_proved.then(|| self.observed(relation)).filter(|it| is_whole || it.travels)
    }

    /// Fills in what the operators do with a relation.
    fn observed(&self, mut relation: Relation) -> Relation {
        let Relation {
            symbol,
            ref pairs,
            ref mut moves,
            ref mut travels,
            ref mut mentions,
            ref mut direct_moves,
            ..
        } = relation;
        let is_about = |fact: &&FactId, object| self.atoms[**fact].1.contains(&object);
        let (mut filled, mut emptied) = (BTreeSet::new(), FxHashSet::default());
        let mut meets = FxHashMap::<ActionId, i32>::default();
        for step in self.steps_of(symbol) {
            for &(thing, to) in step.adds.iter().filter_map(|fact| pairs.get(fact)) {
                let origins = step.required.iter().filter_map(|fact| pairs.get(fact));
                for &(_, from) in origins.filter(|&&(it, from)| it == thing && from != to) {
                    let cost =
                        if let Num::Const(cost) = step.operator.cost { Some(cost) } else { None };
                    *direct_moves += 1;
                    *travels = *travels || self.is_journey(step, thing, [from, to]);
                    let known = moves.entry((thing, from, to)).or_insert(cost);
                    *known = known.filter(|_| *known == cost);
                }
                if let Item::Object(thing) = thing {
                    let all = step.required.iter().chain(step.adds).chain(step.deletes);
                    *mentions += all.filter(|fact| is_about(fact, thing)).count();
                }
                filled.extend(self.properties(step.deletes, to));
            }
            for &(_, from) in step.deletes.iter().filter_map(|fact| pairs.get(fact)) {
                emptied.extend(self.properties(step.adds, from));
            }
        }
        // Three quarters of an action's operators must agree, since a few may be a coincidence.
        for step in self.steps.iter().step_by(self.steps.len() / SAMPLE + 1) {
            let own = step.required.iter().chain(step.adds).filter_map(|fact| pairs.get(fact));
            let does_meet = |&(thing, holder): &(Item, ObjectId)| {
                let is_other = |fact: &&FactId| pairs.get(fact).is_none_or(|it| it.0 != thing);
                step.counted.contains(&holder)
                    || step.required.iter().filter(is_other).any(|fact| is_about(&fact, holder))
                    || self.properties(step.adds, holder).any(|it| it != symbol)
            };
            if let Some(does_meet) = own.take(8).map(does_meet).reduce(|a, b| a || b) {
                *meets.entry(step.operator.call.action).or_default() +=
                    if does_meet { 1 } else { -3 };
            }
        }
        relation.is_meeting_point = meets.values().any(|&votes| votes >= 0);
        relation.vacancy = filled.into_iter().find(|symbol| emptied.contains(symbol));
        relation
    }

    /// Whether a step changes only the thing and the two places, their levels, such as fuel, and
    /// whatever goes along with the thing.
    fn is_journey(&self, step: &Step<'_>, thing: Item, ends: [ObjectId; 2]) -> bool {
        let is_party = |object: &ObjectId| Item::Object(*object) == thing || ends.contains(object);
        step.adds.iter().chain(step.deletes).map(|&it| &self.atoms[it]).all(|(symbol, args)| {
            let is_alike =
                |it: &FactId| self.atoms[*it].0 == *symbol && self.atoms[*it].1[0] == args[0];
            args.iter().all(is_party)
                || args.len() == 2
                    && (is_party(&args[0]) || ends.contains(&args[1]))
                    && [step.adds, step.deletes].iter().all(|facts| facts.iter().any(is_alike))
        })
    }

    /// Whether a predicate is true of only one object at a time, as `holding` is.
    pub fn is_hand(&self, symbol: SymbolId) -> bool {
        let facts = &self.facts_of[symbol];
        facts.len() > 1
            && self.atoms[facts[0]].1.len() == 1
            && self.groups_with(facts).next().is_some()
    }

    /// The predicates of those facts that are about this object alone.
    fn properties(&self, facts: &[FactId], object: ObjectId) -> impl Iterator<Item = SymbolId> {
        facts
            .iter()
            .map(|&it| &self.atoms[it])
            .filter(move |it| it.1[..] == [object])
            .map(|it| it.0)
    }
}

/// The facts that a condition wants true, outright or as one of several options.
fn asked_for(cond: &Cond, facts: &mut Vec<FactId>) {
    match cond {
        Cond::Fact(fact, true) => facts.push(*fact),
        Cond::And(parts) | Cond::Or(parts) => parts.iter().for_each(|it| asked_for(it, facts)),
        _ => {}
    }
}

impl Relation {
    pub fn things(&self) -> BTreeSet<Item> {
        self.pairs.values().map(|pair| pair.0).collect()
    }

    pub fn holders(&self) -> BTreeSet<Item> {
        self.pairs.values().map(|pair| Item::Object(pair.1)).collect()
    }

    /// Whether its things can hold one another.
    pub fn is_recursive(&self) -> bool {
        !self.things().is_disjoint(&self.holders())
    }

    /// Whether some thing cannot go straight from each of its holders to every other.
    pub fn has_routes(&self) -> bool {
        let mut counts = BTreeMap::<Item, (usize, BTreeSet<_>)>::new();
        for &(thing, from, to) in self.moves.keys() {
            let (moves, places) = counts.entry(thing).or_default();
            *moves += 1;
            places.extend([from, to]);
        }
        counts.values().any(|(moves, places)| *moves < places.len() * (places.len() - 1))
    }

    /// Whether its moves can be undone and form loops, as roads do and a counter's steps do not.
    pub fn is_network(&self) -> bool {
        let edges: FxHashSet<_> = self.moves.keys().map(|&(_, from, to)| (from, to)).collect();
        self.travels
            && self.is_two_way()
            && edges.len() >= 2 * self.holders().len().max(5)
            && self.has_routes()
    }

    pub fn has_branches(&self) -> bool {
        let origins = self.moves.keys().map(|&(thing, from, _)| (thing, from));
        origins.collect::<FxHashSet<_>>().len() < self.moves.len()
    }

    pub fn is_two_way(&self) -> bool {
        let edges: FxHashSet<_> = self.moves.keys().map(|&(_, from, to)| (from, to)).collect();
        edges.iter().filter(|&&(from, to)| edges.contains(&(to, from))).count() * 2 > edges.len()
    }
}
