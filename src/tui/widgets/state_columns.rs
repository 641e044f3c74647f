//! Chooses which of a table's state columns to show, when there is no room for them all.
//!
//! Declared columns come first, then those that tell the visible rows apart, and then any that fit.
//! The last choice stands for as long as it does as well as a new one, so that columns stay put.

use rustc_hash::{FxHashMap, FxHashSet};

use super::fit::truncate;
use super::table::{FAIR_SHARE, NARROW, widest_lead, widest_words};
use crate::explain::{Align, ColumnRole, Heading, Phrase, Table, Tone};
use crate::sort::StableSort;

/// The title and width of each column that was chosen.
pub type ShownColumns = Vec<(Phrase, usize)>;

#[derive(Default)]
pub struct StateLayout {
    pub gap: Option<usize>,
    /// For each row, whether it looks like another that is a different state.
    pub has_more: Vec<bool>,
    pub hides_columns: bool,
    /// The flags that are shown, with their cells.
    flags: Vec<(Heading, Vec<Phrase>)>,
}

struct Candidate {
    column: usize,
    role: ColumnRole,
    width: usize,
    was_shown: bool,
    /// For each row, the first row that has the same cell.
    cells: Vec<usize>,
}

#[derive(Clone)]
struct Choice {
    columns: Vec<usize>,
    room: usize,
    gap: usize,
    has_grid: bool,
    /// For each row, the first row that looks the same so far.
    looks: Vec<usize>,
}

/// Cuts a table down to the columns that fit, with its flags side by side in one.
pub fn choose(table: &mut Table, room: usize, shown: &mut ShownColumns) -> StateLayout {
    use ColumnRole::*;
    let Some(first_state) = table.headings.iter().position(|it| it.role.is_state()) else {
        return StateLayout::default();
    };
    if table.rows.len() < 2 {
        shown.clear();
    }
    let candidates = candidates(table, room, shown);
    let gap = if room < NARROW { 1 } else { 2 };
    let widths = table.widths();
    let fixed = (0..first_state).filter(|&at| table.headings[at].role == Plain);
    let taken: usize = fixed.map(|at| widths[at].min(widest_lead(room)) + gap).sum();
    let has_marks = widths[0] <= 1 && table.headings[0].title.is_empty();
    let mut base = Choice {
        columns: Vec::new(),
        room: (room + gap + if has_marks { gap - 1 } else { 0 }).saturating_sub(taken),
        gap,
        has_grid: false,
        looks: vec![0; table.rows.len()],
    };
    let of_role = |role| candidates.iter().filter(move |it| it.role == role);
    of_role(Name).for_each(|it| base.looks = refine(&base.looks, &it.cells));
    let states = candidates.iter().filter(|it| it.role != Optional);
    let states = states.fold(base.looks.clone(), |looks, it| refine(&looks, &it.cells));

    let mut rest: Vec<_> = candidates.iter().filter(|it| !it.role.is_hidden()).collect();
    let has_states = rest.iter().any(|it| it.role != Optional);
    of_role(Declared).for_each(|it| base.take(it));
    let mut choice = base.clone();
    choice.separate(&Vec::from_iter(rest.iter().copied().filter(|it| it.was_shown)));
    choice.separate(&rest);
    if count(&choice.looks) < count(&states) {
        base.separate(&rest);
        choice = if count(&base.looks) > count(&choice.looks) { base } else { choice };
    }
    rest.stable_sort_by_key(|it| match (it.role, count(&it.cells) > 1) {
        (Optional, _) if room < NARROW => 6,
        (Optional, _) => 0,
        (Flag(_), true) => 1,
        _ if it.was_shown => 2,
        (_, true) => 3,
        (Flag(_), false) => 5,
        (_, false) => 4,
    });
    rest.iter().for_each(|it| choice.take(it));

    let is_kept = |it: &&Candidate| !has_states || choice.columns.contains(&it.column);
    let (mut kept, hidden): (Vec<&Candidate>, Vec<_>) = rest.into_iter().partition(is_kept);
    kept.stable_sort_by_key(|it| it.column);
    *shown = kept.iter().map(|it| (table.headings[it.column].title.clone(), it.width)).collect();
    let rows = 0..table.rows.len();
    // In a plan, which has no identities, rows without any state column do not claim to show states.
    let may_mislead = of_role(Identity).next().is_some() || !kept.is_empty();
    let is_twin = |a: usize, b: usize| choice.looks[a] == choice.looks[b] && states[a] != states[b];
    StateLayout {
        gap: has_states.then_some(gap),
        has_more: rows
            .clone()
            .map(|a| may_mislead && rows.clone().any(|b| is_twin(a, b)))
            .collect(),
        hides_columns: hidden.iter().any(|it| it.role != Optional),
        flags: keep_only(table, &kept),
    }
}

/// Cuts long cells first, so that rows are compared as they will look.
fn candidates(table: &mut Table, room: usize, shown: &ShownColumns) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (column, heading) in table.headings.iter().enumerate() {
        let (role, most) = match heading.role {
            ColumnRole::Plain => continue,
            role if role.is_hidden() => (role, usize::MAX),
            ColumnRole::Variable => (heading.role, FAIR_SHARE),
            role => (role, widest_words(room)),
        };
        table.rows.iter_mut().for_each(|row| row[column] = truncate(&row[column], most));
        if room < NARROW && heading.align != Align::Left {
            // One space also sets thousands apart, so h = 1 beside 1 002 000 would read as one number.
            let cells = table.rows.iter_mut().map(|row| &mut row[column]);
            cells
                .filter(|cell| cell.to_string().contains(' '))
                .for_each(|cell| *cell = Phrase::from(" ") + cell.clone());
        }
        let cells = || table.rows.iter().map(|row| &row[column]);
        let before = shown.iter().find(|(title, _)| *title == heading.title).map(|it| it.1);
        let width = match role {
            ColumnRole::Flag(_) => 1,
            _ => cells().map(Phrase::width).chain(before).fold(heading.title.width(), usize::max),
        };
        let mut firsts = FxHashMap::default();
        let first = |(row, cell): (_, &Phrase)| *firsts.entry(cell.to_string()).or_insert(row);
        let (cells, width) = (cells().enumerate().map(first).collect(), width.min(most));
        candidates.push(Candidate { column, role, width, was_shown: before.is_some(), cells });
    }
    candidates
}

impl Choice {
    /// The room that a column would take, if it fits and is not yet chosen.
    fn cost(&self, it: &Candidate) -> Option<usize> {
        let joins_grid = self.has_grid && matches!(it.role, ColumnRole::Flag(_));
        let cost = it.width + if joins_grid { 0 } else { self.gap };
        (cost <= self.room && !self.columns.contains(&it.column)).then_some(cost)
    }

    fn take(&mut self, it: &Candidate) {
        let Some(cost) = self.cost(it) else { return };
        self.room -= cost;
        self.has_grid |= matches!(it.role, ColumnRole::Flag(_));
        self.columns.push(it.column);
        if it.role.is_state() {
            self.looks = refine(&self.looks, &it.cells);
        }
    }

    /// Greedily takes whichever column tells most rows apart for its width.
    fn separate(&mut self, candidates: &[&Candidate]) {
        let mut useful = candidates.to_vec();
        useful.retain(|it| it.role.is_state());
        loop {
            let (known, mut best) = (count(&self.looks), (0, None));
            useful.retain(|&it| {
                let gain = count(&refine(&self.looks, &it.cells)) - known;
                let worth = self.cost(it).map_or(0, |cost| gain * 1000 / cost);
                if worth > best.0 {
                    best = (worth, Some(it));
                }
                worth > 0
            });
            let Some(best) = best.1 else { return };
            self.take(best);
        }
    }
}

/// For each row, the first that is the same in both respects.
fn refine(a: &[usize], b: &[usize]) -> Vec<usize> {
    let first = |row: usize| (0..row).find(|&it| a[it] == a[row] && b[it] == b[row]).unwrap_or(row);
    (0..a.len()).map(first).collect()
}

fn count(looks: &[usize]) -> usize {
    looks.iter().enumerate().filter(|(row, first)| row == *first).count()
}

/// Returns the flags, which become a grid after the other state columns.
fn keep_only(table: &mut Table, kept: &[&Candidate]) -> Vec<(Heading, Vec<Phrase>)> {
    let (mut flags, mut others) = (Vec::new(), FxHashSet::default());
    let mut letters = String::new();
    for &&Candidate { column, role, width, .. } in kept {
        let heading = &mut table.headings[column];
        if let ColumnRole::Flag(letter) = role {
            letters.push(letter);
            let cells = table.rows.iter().map(|row| row[column].clone());
            flags.push((heading.clone(), Vec::from_iter(cells)));
        } else {
            let title = truncate(&heading.title, width);
            heading.title = match heading.align {
                Align::Left => title.padded(width),
                _ => Phrase::from(" ".repeat(width - title.width())) + title,
            };
            others.insert(column);
        }
    }
    let is_kept = |at: usize, it: &Heading| it.role == ColumnRole::Plain || others.contains(&at);
    let end = table.headings.iter().rposition(|it| it.role.is_state()).map_or(0, |at| at + 1);
    let place = (0..end).filter(|&at| is_kept(at, &table.headings[at])).count();
    table.retain_columns(&is_kept);
    if !flags.is_empty() {
        // Aligned right, since such a column is never cut.
        table.headings.insert(place, Heading::right(letters));
        for (index, row) in table.rows.iter_mut().enumerate() {
            row.insert(place, Phrase::join(flags.iter().map(|it| it.1[index].clone()), ""));
        }
    }
    flags
}

impl StateLayout {
    /// What the grid's letters stand for. The row's true facts come first, and the rest are faint.
    pub fn legend(&self, row: usize) -> Vec<Phrase> {
        let entry = |(heading, cells): &(Heading, Vec<Phrase>)| {
            let ColumnRole::Flag(letter) = heading.role else { return None };
            let (letter, cell) = (letter.to_string(), cells.get(row)?.to_string());
            let is_shared = cells.iter().all(|other| other.to_string() == cell);
            let entry = Tone::Accent.of(&letter) + " " + heading.title.clone();
            let is_false = cell != letter;
            Some(((is_false, is_shared), if is_false { entry.toned(Tone::Faint) } else { entry }))
        };
        let mut entries: Vec<_> = self.flags.iter().filter_map(entry).collect();
        entries.stable_sort_by_key(|entry| entry.0);
        entries.into_iter().map(|entry| entry.1).collect()
    }
}
