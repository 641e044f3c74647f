//! Whatever has no place: a lamp for each fact, a gauge for each number, and the rest of the goal.

use std::collections::BTreeSet;

use ratatui::layout::Rect;

use super::Painter;
use super::boxes::shelved;
use crate::explain::structure::{Item, NumberGauge};
use crate::explain::{Phrase, Tone};
use crate::ground::FactId;
use crate::model::{Binding, Gauge, SymbolId};
use crate::sort::StableSort;
use crate::source::text::number;
use crate::tui::picture::gauges::bar;
use crate::tui::widgets::{Canvas, truncate};

/// No pane has room for more lamps than this, so the others are only counted.
const MOST_LAMPS: usize = 400;
const SHORTEST_BAR: usize = 3;
const USUAL_BAR: usize = 5;
const LONGEST_BAR: usize = 32;

/// The last are the first to be left out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Legend,
    Changed,
    Wanted,
    Number,
    True,
    False,
}

#[derive(Clone)]
pub struct Entry {
    urgency: Urgency,
    /// Said once before a run of entries.
    heading: Option<SymbolId>,
    phrase: Phrase,
    /// How many it stands for: more than one if it has no phrase, and only counts.
    count: usize,
}

impl Entry {
    pub fn new(urgency: Urgency, phrase: Phrase) -> Self {
        Self { urgency, heading: None, phrase, count: 1 }
    }
}

/// About how many cells they would take.
pub fn length(entries: &[Entry]) -> usize {
    let runs =
        entries.chunk_by(|a, b| a.heading == b.heading).filter(|run| run[0].heading.is_some());
    entries.iter().filter(|it| it.count > 0).map(|it| it.phrase.width() + 1).sum::<usize>()
        + 10 * runs.count()
}

/// The mark of a change, the mark of the goal's wish, and the urgency that follows from them.
fn marks(has_changed: bool, is_met: Option<bool>, usual: Urgency) -> (Phrase, Phrase, Urgency) {
    let (wish, urgency) = match is_met {
        Some(true) => (Tone::Good.of("✓"), usual.min(Urgency::True)),
        Some(false) => (Tone::H.of("★"), Urgency::Wanted),
        None => (Phrase::default(), usual),
    };
    if has_changed {
        (Tone::Notice.of("▸"), wish, Urgency::Changed)
    } else {
        (" ".into(), wish, urgency)
    }
}

impl Painter<'_> {
    /// `is_marked` picks the facts that are drawn elsewhere.
    pub fn entries(&self, is_marked: &dyn Fn(FactId) -> bool, area: Rect) -> Vec<Entry> {
        let (scene, structure) = (self.scene, self.scene.structure);
        let task = &structure.ground.task;
        let headings = structure.gauges.iter().map(|it| Phrase::from(&it.gauge.heading).width());
        // Gauges get a row each if that leaves enough for the rest.
        let (width, rows) =
            (usize::from(area.width), structure.gauges.len() + structure.other_goals.len());
        let has_rows = area.height > 2 && rows + structure.lamps.len().min(3) <= area.height.into();
        let widest = headings.max().filter(|&widest| has_rows && widest <= width / 2);
        let mut entries: Vec<_> =
            structure.gauges.iter().map(|it| self.gauge(it, widest, width)).collect();

        // One value replacing another is a single change.
        let symbol = |fact: FactId| structure.ground.variables.facts[fact].variable.symbol;
        let lit: Vec<_> =
            scene.changed.intersection(&scene.true_facts).map(|&it| symbol(it)).collect();
        let gone = scene.changed.iter().filter(|&&fact| !lit.contains(&symbol(fact)));
        let facts = (scene.true_facts.iter().chain(gone).chain(&structure.few_of_a_kind))
            .chain(structure.wanted.keys())
            .filter(|&fact| structure.lamps.binary_search(fact).is_ok() && !is_marked(*fact));
        let mut facts =
            Vec::from_iter(facts.chain(&scene.strays).copied().collect::<BTreeSet<_>>());
        let count =
            facts.len() - facts.len().min(MOST_LAMPS) + structure.number_count - entries.len();
        if facts.len() > MOST_LAMPS {
            facts.stable_sort_by_key(|fact| {
                (!scene.changed.contains(fact), scene.is_met(*fact) != Some(false))
            });
            facts.truncate(MOST_LAMPS);
            facts.stable_sort();
        }
        entries.extend(facts.into_iter().map(|fact| self.lamp(fact)));
        entries.extend(structure.other_goals.iter().map(|goal| {
            let is_met = task.value(goal, scene.world) == 1.0;
            let (space, wish, urgency) = marks(false, Some(is_met), Urgency::True);
            let urgency = urgency.max(Urgency::Number);
            Entry::new(urgency, space + wish + " " + task.show_expr(goal, &Binding::default()))
        }));
        entries.push(Entry { count, ..Entry::new(Urgency::False, Phrase::default()) });
        entries
    }

    fn lamp(&self, fact: FactId) -> Entry {
        let (scene, structure) = (self.scene, self.scene.structure);
        let (is_true, has_changed) =
            (scene.true_facts.contains(&fact), scene.changed.contains(&fact));
        let (light, tone, usual) = match is_true {
            true => (Tone::Good.of("●"), Tone::Plain, Urgency::True),
            false => (Tone::Faint.of("○"), Tone::Faint, Urgency::False),
        };
        let (change, wish, urgency) = marks(has_changed, scene.is_met(fact), usual);
        let (symbol, args) = structure.atom(fact);
        let heading = (!args.is_empty()).then_some(symbol);
        let items = args
            .iter()
            .map(|&it| Item::Object(it))
            .chain(args.is_empty().then_some(Item::Predicate(symbol)));
        let words = items.map(|it| structure.name(it)).collect::<Vec<_>>().join(" ");
        let words = if has_changed { Tone::Notice } else { tone }.of(words);
        Entry { heading, ..Entry::new(urgency, change + light + " " + words + wish) }
    }

    /// `column` is the width of the headings, if the gauges are lined up.
    fn gauge(
        &self,
        NumberGauge { variable, gauge, test }: &NumberGauge,
        column: Option<usize>,
        width: usize,
    ) -> Entry {
        let scene = self.scene;
        let value = scene.structure.ground.task.value(&gauge.value, scene.world);
        let level = test.zip(gauge.mark);
        let is_met = level.map(|(test, level)| test.test(value, level) == Some(true));
        let has_changed = scene.deltas.iter().any(|delta| delta.variable == *variable);
        let (change, wish, urgency) = marks(has_changed, is_met, Urgency::Number);
        let level =
            level.map(|(test, level)| Tone::H.of(format!("{} {}", test.sign(), number(level))));
        let reading = if has_changed { Tone::Notice } else { Tone::Strong }.of(number(value));
        let reading =
            reading.padded(number(gauge.range.1).len().max(3)) + wish + level.unwrap_or_default();
        // The scale doubles whenever the number outgrows it.
        let (mut low, mut high) = gauge.range;
        while value.is_finite() && !(low..=high).contains(&value) && high > low {
            if value > high { high += high - low } else { low -= high - low }
        }
        let heading = Phrase::from(&gauge.heading).padded(column.unwrap_or(0));
        let spare = |reading: usize| width.saturating_sub(heading.width() + reading + 3);
        let cells = match column {
            Some(_) => spare(reading.width().max(10)).clamp(USUAL_BAR, LONGEST_BAR),
            None => USUAL_BAR,
        };
        let cells = Some(cells.min(spare(reading.width()))).filter(|&cells| cells >= SHORTEST_BAR);
        let gauge = Gauge { range: (low, high), ..gauge.clone() };
        let bar = cells.map(|cells| bar(&gauge, value, cells, self.is_ascii) + " ");
        let line = change + heading + " " + bar.unwrap_or_default() + reading;
        Entry::new(urgency, line.padded(column.map_or(0, |_| width)))
    }

    /// The contents of holders that are not drawn, or are drawn too small to show them.
    pub fn held_elsewhere(&self, holders: &[Item]) -> Vec<Entry> {
        let loaded = holders.iter().filter(|&&it| self.scene.inside(it).next().is_some());
        let words = loaded.map(|&it| self.blocks(it, false, usize::MAX, 3).into_iter().flatten());
        words
            .map(|it| Entry::new(Urgency::Changed, Phrase::from(" ") + Phrase::join(it, " ")))
            .collect()
    }

    /// As many of the most urgent entries as fit, in their own order, and a count of the others.
    pub fn draw_panel(&self, canvas: &mut Canvas<'_>, area: Rect, mut entries: Vec<Entry>) {
        let (width, total) =
            (usize::from(area.width), entries.iter().map(|it| it.count).sum::<usize>());
        entries.retain(|entry| !entry.phrase.is_empty());
        let mut ranked = Vec::from_iter(0..entries.len());
        ranked.stable_sort_by_key(|&index| entries[index].urgency);
        let with_first = |count: usize| {
            let (mut words, mut heading) = (Vec::new(), None);
            for entry in
                ranked[..count].iter().collect::<BTreeSet<_>>().into_iter().map(|&at| &entries[at])
            {
                let phrase = self.spell(entry.phrase.clone());
                let title = entry.heading.filter(|_| entry.heading != heading);
                let title = title.map(|it| self.scene.structure.name(Item::Predicate(it)));
                match title.map(|title| self.spell(Tone::Accent.of(format!(" {title}:")))) {
                    Some(title) if title.width() + phrase.width() <= width => {
                        words.push(title + phrase)
                    }
                    title => words.extend(title.into_iter().chain([phrase])),
                }
                heading = entry.heading;
            }
            words.extend(
                (count < total).then(|| Tone::Accent.of(format!(" +{} more", total - count))),
            );
            let words = words.iter().map(|word| vec![whole_numbers(word, width)]);
            shelved(words.collect(), width)
        };
        let fits = |&count: &usize| with_first(count).len() <= area.height.into();
        let counts = Vec::from_iter(1..entries.len().min(area.area() as usize / 4));
        let count = if fits(&entries.len()) { entries.len() } else { counts.partition_point(fits) };
        canvas.lines(area, &with_first(count));
    }
}

/// Cuts a phrase to a width, but never in the middle of a number.
fn whole_numbers(phrase: &Phrase, width: usize) -> Phrase {
    let is_clean = |cut: &Phrase| {
        let text = cut.to_string();
        cut == phrase
            || !text.trim_end_matches(['…', ' ', '.']).ends_with(|c: char| c.is_ascii_digit())
    };
    (0..=width).rev().map(|width| truncate(phrase, width)).find(is_clean).unwrap_or_default()
}
