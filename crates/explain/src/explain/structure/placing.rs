//! Chooses the predicates that say where things are, and how to set out the places.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::evidence::{Evidence, Relation, Step};
use super::{Arrangement, Item, Placement, Placing, fact_of, grid};
use crate::ground::FactId;
use crate::model::{Link, ObjectId, Sort, SymbolId, World};
use crate::sort::StableSort;

/// Longer chains of ever larger things would be too wide to draw.
const MOST_SIZES: usize = 12;

impl Evidence<'_> {
    pub fn placing(&self, start: &World) -> Placing {
        let (relations, mut placing) = (self.relations(), Placing::default());
        let chosen = self.choose(&relations, start);
        for relation in &chosen {
            self.place(relation, start, &mut placing);
        }
        for relation in &chosen {
            self.place_alternatives(relation, &mut placing);
        }
        for relation in &relations {
            if self.shows_vacancies(relation, start, &placing) {
                placing.vacancies.extend(relation.vacancy);
            }
        }
        placing.placements.retain(|&fact, _| !placing.vacancies.contains(&self.atoms[fact].0));
        self.attach_carriers(&chosen, &mut placing);
        if let [mover] = chosen[..] {
            self.add_passengers(mover, start, &mut placing);
        }

        let placed = placing.placements.values().map(|it| (it.thing, it.holder));
        let (things, holders): (BTreeSet<_>, BTreeSet<_>) =
            placed.chain(placing.homes.iter().map(|(&thing, &home)| (thing, home))).unzip();
        placing.roots = holders.difference(&things).copied().collect();
        (placing.things, placing.holders) = (Vec::from_iter(things), holders.into_iter().collect());
        let predicates = placing.placements.keys().map(|&fact| self.atoms[fact].0);
        placing.predicates = Vec::from_iter(predicates.collect::<BTreeSet<_>>());
        placing.arrangement = self.arrangement(&chosen, start, &placing);
        placing
    }

    /// The likeliest relation, and those that fit in with it. The others give a thing a value, such
    /// as a colour or a level of fuel, and not a place.
    fn choose<'r>(&self, relations: &'r [Relation], start: &World) -> Vec<&'r Relation> {
        let mut likely: Vec<_> =
            relations.iter().filter(|it| self.is_spatial(it, relations, start)).collect();
        likely.stable_sort_by_key(|it| {
            let is_named = !it.things().contains(&Item::Predicate(it.symbol));
            let is_place = it.is_meeting_point || self.has_other_holders(it);
            let goes = (it.travels, is_place, it.is_network(), it.is_two_way());
            Reverse((it.is_recursive(), goes, is_named, it.holders().len()))
        });
        let mut chosen = Vec::<&Relation>::new();
        let (mut known, mut placed, mut places) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        // One that is passed over may fit in with a later one, so there are two rounds.
        for &relation in likely.iter().chain(&likely) {
            let (things, holders) = (relation.things(), relation.holders());
            let is_linked = !known.is_disjoint(&things) || !known.is_disjoint(&holders);
            let is_new = things.is_disjoint(&placed) && things.is_disjoint(&places);
            let is_repeat = chosen.iter().any(|it| it.symbol == relation.symbol);
            // What points at one thing of a tower is not in it.
            let is_pointer = chosen
                .first()
                .is_some_and(|it| it.is_recursive() && !it.things().is_disjoint(&holders));
            let fits = match chosen.is_empty() {
                true => {
                    relation.is_recursive()
                        || relation.travels
                        || self.is_carried(relation, relations)
                }
                false => {
                    is_linked && is_new && !is_repeat && !is_pointer && !relation.is_recursive()
                }
            };
            if !fits {
                continue;
            }
            let others = relation.alternatives.iter().flat_map(|&(fact, _)| &self.atoms[fact].1);
            known.extend(others.map(|&object| Item::Object(object)));
            known.extend(things.iter().chain(&holders));
            if !relation.is_recursive() {
                placed.extend(things);
                places.extend(holders.into_iter().filter(|_| !relation.moves.is_empty()));
            }
            chosen.push(relation);
        }
        chosen
    }

    /// Whether there is any sign that its holders are places.
    fn is_spatial(&self, relation: &Relation, all: &[Relation], start: &World) -> bool {
        // Most things must be somewhere to begin with, and a marker that never goes back is a clock.
        let things = relation.things();
        let facts = relation.pairs.keys().chain(relation.alternatives.iter().map(|it| &it.0));
        let is_marker = things.contains(&Item::Predicate(relation.symbol));
        if 2 * facts.filter(|&&fact| self.holds(fact, start)).count() < things.len()
            || is_marker && !relation.is_two_way() && !relation.has_branches()
        {
            return false;
        }
        if relation.is_recursive() {
            return relation.vacancy.is_some();
        }
        let is_whole_state = self.facts_of.iter().filter(|facts| !facts.is_empty()).count() == 1;
        let has_passengers = || {
            let mut placing = Placing::default();
            self.add_passengers(relation, start, &mut placing);
            !placing.homes.is_empty()
        };
        let has_cargo = || {
            !relation.has_routes() && all.iter().any(|other| !other.holders().is_disjoint(&things))
        };
        relation.is_meeting_point
            || self.has_other_holders(relation)
            || self.is_carried(relation, all)
            || relation.is_network()
            || relation.travels && (is_whole_state || has_cargo() || has_passengers())
    }

    /// Whether its things leave their holders for a hand, or for something else that holds just one.
    fn is_carried(&self, relation: &Relation, all: &[Relation]) -> bool {
        let others: BTreeSet<_> =
            relation.alternatives.iter().map(|it| self.atoms[it.0].0).collect();
        let has_one_slot =
            |symbol| all.iter().any(|it| it.symbol == symbol && it.vacancy.is_some());
        relation.things().len() > 1
            && others.into_iter().any(|it| self.is_hand(it) || has_one_slot(it))
    }

    fn holds(&self, fact: FactId, world: &World) -> bool {
        let fact = &self.ground.variables.facts[fact];
        let value = self.ground.task.read(world, fact.variable.symbol, &fact.variable.args);
        value == fact.member.map_or(1.0, |(_, member)| member.value())
    }

    /// Whether the picture of the start says all that the relation's vacancy predicate does.
    fn shows_vacancies(&self, relation: &Relation, start: &World, placing: &Placing) -> bool {
        let is_drawn = |(fact, pair): (&FactId, &(Item, _))| {
            placing.placements.get(fact).is_some_and(|it| it.thing == pair.0)
        };
        let placed = placing.placements.iter().filter(|(fact, _)| self.holds(**fact, start));
        let taken: BTreeSet<_> = placed.map(|(_, placement)| placement.holder).collect();
        let is_implied = |&fact: &FactId| {
            self.holds(fact, start) != taken.contains(&Item::Object(self.atoms[fact].1[0]))
        };
        let holders = relation.holders();
        let facts = relation.vacancy.iter().flat_map(|&symbol| &self.facts_of[symbol]);
        let mut facts = facts.filter(|&&it| holders.contains(&Item::Object(self.atoms[it].1[0])));
        relation.pairs.iter().all(is_drawn) && facts.all(is_implied)
    }

    fn place(&self, relation: &Relation, start: &World, placing: &mut Placing) {
        let is_stacked = relation.is_recursive();
        let placement =
            |thing, holder| Placement { thing, holder: Item::Object(holder), is_stacked };
        for (&fact, &(thing, holder)) in &relation.pairs {
            placing.placements.insert(fact, placement(thing, holder));
        }
        // The same predicate may place things that never move, such as a crane.
        let Some((&sample, &(_, holder))) = relation.pairs.first_key_value() else { return };
        let fixed = start.iter().filter(|(variable, _)| variable.symbol == relation.symbol);
        for fact in fixed.filter_map(|(variable, value)| fact_of(self.ground, variable, value)) {
            if let [a, b] = self.atoms[fact].1[..]
                && self.ground.bounds.fixed(fact).is_some()
            {
                let (thing, holder) =
                    if self.atoms[sample].1[1] == holder { (a, b) } else { (b, a) };
                placing.placements.entry(fact).or_insert(placement(Item::Object(thing), holder));
            }
        }
        if is_stacked {
            placing.stackable.extend(relation.things().into_iter().chain(relation.holders()));
            placing.sizes = sizes(relation).unwrap_or_default();
        }
    }

    /// A parcel that is at no town is in a truck, and a block that is on no block is on the table.
    fn place_alternatives(&self, relation: &Relation, placing: &mut Placing) {
        for &(fact, thing) in &relation.alternatives {
            let (Item::Object(object), (symbol, args)) = (thing, &self.atoms[fact]) else {
                continue;
            };
            let other = args.iter().find(|&&arg| arg != object);
            if other.is_none() && args.len() > 1 {
                continue;
            }
            let holder = other.map_or(Item::Predicate(*symbol), |&other| Item::Object(other));
            placing.placements.entry(fact).or_insert(Placement {
                thing,
                holder,
                is_stacked: false,
            });
            let is_first = other.is_none() && self.facts_of[*symbol].first() == Some(&fact);
            if is_first && self.is_hand(*symbol) {
                placing.hands.push(holder);
            }
        }
    }

    /// A holder with no place of its own, such as a gripper, goes with the one mover that has to be
    /// there whenever it is loaded.
    fn attach_carriers(&self, chosen: &[&Relation], placing: &mut Placing) {
        let movers: BTreeSet<_> =
            chosen.iter().flat_map(|it| it.moves.keys()).map(|it| it.0).collect();
        let placement = |fact: &FactId| placing.placements.get(fact);
        let mut owners = BTreeMap::new();
        for step in &self.steps {
            for load in step.adds.iter().filter_map(placement) {
                let present = || step.required.iter().filter_map(placement);
                let origin = present().find(|it| it.thing == load.thing).map(|it| it.holder);
                let beside =
                    present().find(|it| it.thing != load.thing && Some(it.holder) == origin);
                let owner = beside.map(|it| it.thing).filter(|it| movers.contains(it));
                let known = owners.entry(load.holder).or_insert(owner);
                *known = known.filter(|_| *known == owner);
            }
        }
        // What holds a mover is a place, what is never unloaded is a destination, and a thing has a place.
        let unloaded = self.steps.iter().flat_map(|step| step.deletes).filter_map(placement);
        let unloaded: BTreeSet<_> = unloaded.map(|it| it.holder).collect();
        let places = chosen.iter().flat_map(|it| it.moves.keys()).flat_map(|it| [it.1, it.2]);
        for item in places.map(Item::Object).chain(placing.placements.values().map(|it| it.thing)) {
            owners.remove(&item);
        }
        owners.retain(|holder, _| unloaded.contains(holder));
        placing.homes.extend(owners.into_iter().filter_map(|(it, owner)| Some((it, owner?))));
    }

    /// Some things have no place in the state: a fixed fact says where each boards the one mover,
    /// another where it leaves, and the state says only whether it is aboard or has arrived.
    fn add_passengers(&self, mover: &Relation, start: &World, placing: &mut Placing) {
        let (vehicle, task) = (Item::Predicate(mover.symbol), &self.ground.task);
        if !mover.things().contains(&vehicle) {
            return;
        }
        let stop =
            |step: &Step<'_>| Some(step.required.iter().find_map(|it| mover.pairs.get(it))?.1);
        let (mut ends, changing) =
            (BTreeMap::<FactId, [Vec<&Step<'_>>; 2]>::new(), task.changing_symbols());
        for step in &self.steps {
            for (end, facts) in [step.adds, step.deletes].into_iter().enumerate() {
                facts.iter().for_each(|&fact| ends.entry(fact).or_default()[end].push(step));
            }
        }
        let is_table = |&id: &SymbolId| {
            !changing[id]
                && task.symbols[id].sort == Sort::Truth
                && task.symbols[id].params.len() == 2
        };
        let tables: Vec<_> = SymbolId::all(changing.len()).filter(is_table).collect();
        let places = mover.holders();
        for (aboard, [boardings, leavings]) in ends {
            let [rider] = self.atoms[aboard].1[..] else { continue };
            let only_stop = |steps: &[&Step<'_>]| {
                let first = stop(steps.first()?)?;
                let is_listed = |&table: &SymbolId| task.read(start, table, &[rider, first]) == 1.0;
                let is_only = steps.iter().all(|step| stop(step) == Some(first));
                (is_only && tables.iter().any(is_listed)).then_some(Item::Object(first))
            };
            let (Some(from), Some(to)) = (only_stop(&boardings), only_stop(&leavings)) else {
                continue;
            };
            let arrived = leavings[0].adds.iter().find(|&&fact| self.atoms[fact].1[..] == [rider]);
            let thing = Item::Object(rider);
            if let Some(&arrived) = arrived.filter(|_| from != to && !places.contains(&thing)) {
                for (fact, holder) in [(aboard, vehicle), (arrived, to)] {
                    placing.placements.insert(fact, Placement { thing, holder, is_stacked: false });
                }
                placing.homes.insert(thing, from);
            }
        }
    }

    fn arrangement(&self, chosen: &[&Relation], start: &World, placing: &Placing) -> Arrangement {
        let is_root = |place| placing.roots.binary_search(&Item::Object(place)).is_ok();
        match chosen {
            [] => return Arrangement::Panel,
            [only] if only.is_recursive() => {
                let is_plain =
                    |it: &Placement| it.is_stacked || matches!(it.holder, Item::Predicate(_));
                let is_plain = placing.placements.values().all(is_plain);
                return if is_plain { Arrangement::Towers } else { Arrangement::Boxes };
            }
            _ if chosen[0].is_recursive() || !chosen.iter().any(|it| it.has_routes()) => {
                return Arrangement::Boxes;
            }
            _ => {}
        }
        let mut costs = BTreeMap::<[ObjectId; 2], Option<f64>>::new();
        for (&(_, from, to), &cost) in
            chosen.iter().filter(|it| it.travels).flat_map(|it| &it.moves)
        {
            if is_root(from) && is_root(to) {
                let known = costs.entry([from, to]).or_insert(cost);
                *known = known.filter(|_| *known == cost);
            }
        }
        let Some(&first) = costs.values().next() else { return Arrangement::Boxes };
        let is_uniform =
            costs.values().all(|&cost| cost.is_none() || first.is_none() || cost == first);
        let edges: Vec<_> = costs.keys().copied().collect();
        let places = edges.iter().flatten().collect::<BTreeSet<_>>().len();
        let link = |([from, to], cost): ([ObjectId; 2], Option<f64>)| Link {
            from,
            to,
            cost: cost.filter(|_| !is_uniform),
        };
        let is_cell = |grid: &crate::model::Grid| {
            let cells: BTreeSet<_> = grid.cells().map(|it| Item::Object(it.0)).collect();
            let mut used =
                chosen.iter().filter(|it| !it.moves.is_empty()).flat_map(|it| it.holders());
            (is_uniform || cells.len() >= 9)
                && used.all(|it| cells.contains(&it) || !placing.roots.contains(&it))
        };
        match grid::recover(&self.ground.task, start, &edges).filter(is_cell) {
            Some(grid) => Arrangement::Grid(grid),
            // Where most places are joined to most others, the lines would be a tangle.
            None if places > 4 && 3 * edges.len() > 2 * places * places => Arrangement::Boxes,
            None => Arrangement::Map(costs.into_iter().map(link).collect()),
        }
    }
}

/// The longest chain of things that can be above each. `None` if two can be either way up.
fn sizes(relation: &Relation) -> Option<FxHashMap<Item, usize>> {
    let mut sizes: FxHashMap<_, _> = relation.things().into_iter().map(|it| (it, 0)).collect();
    for _ in 0..MOST_SIZES {
        let before = sizes.clone();
        for &(thing, holder) in relation.pairs.values() {
            let least = before[&thing] + 1;
            sizes.entry(Item::Object(holder)).and_modify(|size| *size = least.max(*size));
        }
        if sizes == before {
            return Some(sizes);
        }
    }
    None
}
