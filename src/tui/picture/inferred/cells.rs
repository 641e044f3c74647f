//! What stands on each cell of a recovered grid, and what is true of the cell.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Painter;
use super::panel::{Entry, Urgency};
use crate::explain::structure::{Item, Structure};
use crate::explain::{Phrase, Tone};
use crate::ground::FactId;
use crate::model::{Grid, ObjectId, Sort, SymbolId};
use crate::sort::StableSort;

/// The sign for each property of a cell, and its plain form. Further ones stay in the panel.
const SIGNS: [[&str; 2]; 5] = [["◆", "%"], ["▲", "^"], ["■", "&"], ["◇", "="], ["△", "$"]];
const TONES: [Tone; 3] = [Tone::G, Tone::Bad, Tone::Good];

pub struct Cells<'a> {
    painter: Painter<'a>,
    /// Sorted.
    cells: &'a [ObjectId],
    /// The predicates that have a sign.
    properties: Vec<SymbolId>,
    marks: FxHashMap<ObjectId, Vec<Phrase>>,
}

pub fn sorted(grid: &Grid) -> Vec<ObjectId> {
    let mut cells: Vec<_> = grid.cells().map(|(cell, ..)| cell).collect();
    cells.stable_sort();
    cells
}

/// What the properties of cells can be, such as colours.
pub fn values(structure: &Structure) -> BTreeSet<Item> {
    let has_sign = |symbol| structure.properties.iter().take(SIGNS.len()).any(|it| it.0 == symbol);
    let lamps = if structure.properties.is_empty() { &[][..] } else { &structure.lamps };
    let atoms = lamps.iter().map(|&fact| structure.atom(fact)).filter(|atom| has_sign(atom.0));
    atoms.filter_map(|(_, args)| Some(Item::Object(*args.get(1)?))).collect()
}

impl<'a> Cells<'a> {
    pub fn new(painter: Painter<'a>, cells: &'a [ObjectId]) -> Self {
        let (scene, structure) = (painter.scene, painter.scene.structure);
        let painter = painter.ever_briefer().last().unwrap_or(painter);
        let properties = structure.properties.iter().map(|it| it.0).take(SIGNS.len()).collect();
        let mut grid = Self { painter, cells, properties, marks: FxHashMap::default() };
        let mut marks = Vec::new();
        for thing in &structure.placing.things {
            if let Some((wanted, false)) = scene.destinations.get(thing) {
                let star = ["★", grid.initials(*thing)].map(|it| Tone::H.of(it));
                marks.extend(
                    wanted
                        .holder
                        .object()
                        .into_iter()
                        .flat_map(|it| star.clone().map(|mark| (it, mark))),
                );
            }
        }
        let mut unmet: Vec<_> =
            structure.wanted.keys().filter(|&&it| scene.is_met(it) == Some(false)).collect();
        unmet.stable_sort();
        for (&fact, (cell, sign)) in unmet.into_iter().filter_map(|it| Some((it, grid.mark(*it)?)))
        {
            marks.push((cell, Tone::H.of("★")));
            marks.extend((structure.atom(fact).1.len() > 1).then(|| (cell, sign.toned(Tone::H))));
        }
        marks.extend(scene.true_facts.iter().filter_map(|&fact| grid.mark(fact)));
        for (rank, (_, fixed)) in structure.properties.iter().enumerate().take(SIGNS.len()) {
            marks.extend(fixed.iter().map(|&cell| (cell, grid.sign(rank))));
        }
        for (cell, mark) in marks {
            grid.marks.entry(cell).or_default().push(painter.spell(mark));
        }
        grid
    }

    fn sign(&self, rank: usize) -> Phrase {
        TONES[rank % TONES.len()].of(SIGNS[rank][usize::from(self.painter.is_ascii)])
    }

    fn initials(&self, thing: Item) -> &str {
        let placing = &self.painter.scene.structure.placing;
        let predicates = placing.things.iter().rev().take_while(|it| it.object().is_none());
        let is_only_predicate = predicates.filter(|it| !placing.hands.contains(it)).count() == 1;
        if thing.object().is_none() && is_only_predicate { "@" } else { self.painter.name(thing) }
    }

    /// The cell that a fact is drawn on, and its sign.
    pub fn mark(&self, fact: FactId) -> Option<(ObjectId, Phrase)> {
        let (symbol, args) = self.painter.scene.structure.atom(fact);
        let rank = self.properties.iter().position(|&it| it == symbol)?;
        let has_changed = self.painter.scene.changed.contains(&fact);
        let value = args.get(1).map(|&it| Tone::Plain.of(self.painter.name(Item::Object(it))));
        let sign = value.unwrap_or_else(|| self.sign(rank));
        let sign = if has_changed { sign.toned(Tone::Notice) } else { sign };
        self.cells.binary_search(&args[0]).is_ok().then_some((args[0], sign))
    }

    /// The first thing on a cell, `+` if there are others, and then such marks as fit.
    pub fn face(&self, cell: ObjectId, width: usize, shows_search: bool) -> Phrase {
        let scene = self.painter.scene;
        let mut things: Vec<_> = scene.inside(Item::Object(cell)).collect();
        things.stable_sort_by_key(|it| {
            (!scene.moved.contains(it), !scene.structure.placing.holders.contains(it))
        });
        let mut face = Phrase::default();
        if let Some(&thing) = things.first() {
            let tone = if scene.moved.contains(&thing) { Tone::Notice } else { Tone::Strong };
            let suffix = match scene.destinations.get(&thing) {
                _ if things.len() > 1 => Tone::Accent.of("+"),
                Some((_, true)) => Tone::Good.of("✓"),
                _ => Phrase::default(),
            };
            let name = self.initials(thing);
            let with = |name: &str| self.painter.spell(tone.of(name) + suffix.clone());
            let initial = name.chars().take(1).collect::<String>();
            face = [with(name), with(&initial)]
                .into_iter()
                .find(|it| it.width() <= width)
                .unwrap_or(with("?"));
        }
        for mark in self.marks.get(&cell).into_iter().flatten() {
            if face.width() + mark.width() <= width {
                face = face + mark.clone();
            }
        }
        match face.is_empty() && !shows_search {
            true => Tone::Faint.of(if self.painter.is_ascii { "." } else { "·" }),
            false => face,
        }
    }

    /// What the signs and the short names stand for, and what each thing on the grid carries.
    pub fn legend(&self) -> Vec<Entry> {
        let (scene, structure) = (self.painter.scene, self.painter.scene.structure);
        let meaning = |sign: Phrase, item| {
            Phrase::from(" ") + sign + " " + Tone::Faint.of(structure.name(item))
        };
        let explain = |(rank, &symbol): (usize, &SymbolId)| {
            let has_values = structure.ground.task.symbols[symbol].params.len() > 1
                || structure.ground.task.symbols[symbol].sort != Sort::Truth;
            let sign = if has_values { Tone::Plain.of("cells:") } else { self.sign(rank) };
            Entry::new(Urgency::Legend, meaning(sign, Item::Predicate(symbol)))
        };
        let mut entries: Vec<_> = self.properties.iter().enumerate().map(explain).collect();
        let shortened =
            values(structure).into_iter().filter(|&it| self.painter.name(it) != structure.name(it));
        entries.extend(
            shortened
                .map(|it| Entry::new(Urgency::True, meaning(self.painter.name(it).into(), it))),
        );
        let is_on_grid = |&&thing: &&Item| {
            let holder = scene.around(thing).next().and_then(Item::object);
            holder.is_some_and(|it| self.cells.binary_search(&it).is_ok())
        };
        for &thing in structure.placing.things.iter().filter(is_on_grid) {
            let initials = self.initials(thing);
            if initials != structure.name(thing) {
                let urgency = if initials == "@" { Urgency::Legend } else { Urgency::True };
                entries.push(Entry::new(urgency, meaning(Tone::Strong.of(initials), thing)));
            }
            if let Some((wanted, false)) = scene.destinations.get(&thing)
                && wanted.holder.object().is_none_or(|it| self.cells.binary_search(&it).is_err())
            {
                let wish = Tone::H.of(format!("→{}", structure.name(wanted.holder)));
                entries.push(Entry::new(Urgency::Wanted, Phrase::from(" ") + initials + wish));
            }
            entries.extend(self.painter.held_elsewhere(&[thing]));
        }
        entries
    }
}
