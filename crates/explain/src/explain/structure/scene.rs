//! One state, as its task's structure sees it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Item, Placement, Structure, fact_of};
use crate::explain::Delta;
use crate::ground::FactId;
use crate::model::World;
use crate::sort::StableSort;

pub struct Scene<'a> {
    pub structure: &'a Structure,
    pub world: &'a World,
    pub deltas: &'a [Delta],
    pub true_facts: BTreeSet<FactId>,
    /// The facts that the last step made true or false.
    pub changed: BTreeSet<FactId>,
    /// Facts that are true or wanted, and that the places cannot show. They are lamps instead.
    pub strays: BTreeSet<FactId>,
    /// The things that the last step moved.
    pub moved: FxHashSet<Item>,
    /// Where the goal wants a thing, and whether that is met.
    pub destinations: FxHashMap<Item, (Placement, bool)>,
    positions: FxHashMap<Item, Placement>,
    contents: FxHashMap<Item, Vec<Placement>>,
}

impl<'a> Scene<'a> {
    /// `deltas` are those of the step that led to `world`.
    pub fn new(structure: &'a Structure, world: &'a World, deltas: &'a [Delta]) -> Self {
        let (ground, placing) = (&*structure.ground, &structure.placing);
        let changing = world.iter().filter(|(variable, _)| structure.changing[variable.symbol]);
        let values = deltas.iter().flat_map(|it| [it.before, it.after].map(|x| (&it.variable, x)));
        let mut scene = Self {
            structure,
            world,
            deltas,
            true_facts: changing.filter_map(|(it, value)| fact_of(ground, it, value)).collect(),
            changed: values.filter_map(|(it, value)| fact_of(ground, it, value)).collect(),
            strays: BTreeSet::new(),
            moved: FxHashSet::default(),
            destinations: FxHashMap::default(),
            positions: FxHashMap::default(),
            contents: FxHashMap::default(),
        };
        let with_placement = |&fact: &FactId| Some((fact, structure.placement(fact)?));
        let mut placed: Vec<_> = scene.true_facts.iter().filter_map(with_placement).collect();
        placed.stable_sort_by_key(|(_, placement)| !placement.is_stacked);
        placed.retain(|&(_, placement)| !scene.put(placement));
        for &thing in &placing.things {
            if let Some(&holder) = placing.homes.get(&thing) {
                scene.put(Placement { thing, holder, is_stacked: false });
            }
        }
        // A crate on a pallet is also at the pallet's depot, which needs no saying.
        placed.retain(|(_, it)| it.is_stacked || !scene.around(it.thing).any(|at| at == it.holder));
        let is_adrift = |thing| placing.roots.binary_search(&scene.outermost(thing)).is_err();
        let all = scene.true_facts.iter().filter_map(with_placement);
        let adrift = all.filter(|(_, placement)| is_adrift(placement.thing));
        let mut strays: BTreeSet<_> = placed.into_iter().chain(adrift).map(|it| it.0).collect();

        let mut wanted: Vec<_> = structure.wanted.keys().filter_map(with_placement).collect();
        wanted.stable_sort_by_key(|&(fact, placement)| (!placement.is_stacked, fact));
        let mut destinations = FxHashMap::default();
        for (fact, placement @ Placement { thing, .. }) in wanted {
            if !structure.wanted[&fact] || is_adrift(thing) || destinations.contains_key(&thing) {
                strays.insert(fact);
            } else {
                destinations.insert(thing, (placement, scene.true_facts.contains(&fact)));
            }
        }
        scene.moved =
            scene.changed.iter().filter_map(with_placement).map(|it| it.1.thing).collect();
        scene.contents.values_mut().for_each(|inside| inside.stable_sort_by_key(|it| it.thing));
        Self { strays, destinations, ..scene }
    }

    /// Refuses a second place for a thing, a second thing on top of another, and a loop.
    fn put(&mut self, placement @ Placement { thing, holder, is_stacked }: Placement) -> bool {
        let is_possible = !self.positions.contains_key(&thing)
            && self.outermost(holder) != thing
            && !(is_stacked && self.on(holder).is_some());
        if is_possible {
            self.positions.insert(thing, placement);
            self.contents.entry(holder).or_default().push(placement);
        }
        is_possible
    }

    /// What holds an item, what holds that, and so on.
    pub fn around(&self, item: Item) -> impl Iterator<Item = Item> {
        std::iter::successors(Some(item), |it| Some(self.positions.get(it)?.holder)).skip(1)
    }

    pub fn outermost(&self, item: Item) -> Item {
        self.around(item).last().unwrap_or(item)
    }

    pub fn inside(&self, holder: Item) -> impl Iterator<Item = Item> {
        self.contents
            .get(&holder)
            .into_iter()
            .flatten()
            .filter(|it| !it.is_stacked)
            .map(|it| it.thing)
    }

    pub fn on(&self, holder: Item) -> Option<Item> {
        self.contents.get(&holder)?.iter().find(|it| it.is_stacked).map(|it| it.thing)
    }

    /// The item itself, and all that is in it or on it.
    pub fn count(&self, item: Item) -> usize {
        let (mut count, mut pending) = (0, vec![item]);
        while let Some(item) = pending.pop() {
            pending.extend(self.contents.get(&item).into_iter().flatten().map(|it| it.thing));
            count += 1;
        }
        count
    }

    /// An item and all that is stacked on it, from the bottom up.
    pub fn tower(&self, base: Item) -> Vec<Item> {
        std::iter::successors(Some(base), |&it| self.on(it)).collect()
    }

    /// Whether the goal's wish for a fact is met, if it has one.
    pub fn is_met(&self, fact: FactId) -> Option<bool> {
        self.structure.wanted.get(&fact).map(|&wanted| wanted == self.true_facts.contains(&fact))
    }
}
