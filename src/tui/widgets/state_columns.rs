//! Chooses which of a table's state columns to show, when there is no room for them all.
//!
//! Declared columns come first, then those that tell the visible rows apart, and then any that fit.
//! The last choice stands for as long as it does as well as a new one, so that columns stay put.

use rustc_hash::FxHashMap;

use super::fit::truncate;
use super::table::{FAIR_SHARE, NARROW, widest_lead, widest_words};
use crate::explain::{Align, ColumnRole, Phrase, Table};
use crate::sort::StableSort;

/// In less room than this, no fact could be made out.
const FEWEST_LETTERS: usize = 8;

/// The title and width of each column that was chosen.
pub type ShownColumns = Vec<(Phrase, usize)>;

#[derive(Default)]
pub struct StateLayout {
    pub gap: Option<usize>,
    /// For each row, whether it looks like another that is a different state.
    pub has_more: Vec<bool>,
    pub hides_columns: bool,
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
    /// For each row, the first row that looks the same so far.
    looks: Vec<usize>,
}

/// Cuts a table down to the columns that fit.
pub fn choose(table: &mut Table, room: usize, shown: &mut ShownColumns) -> StateLayout {
    use ColumnRole::*;
    let Some(first_state) = table.headings.iter().position(|it| it.role.is_state()) else {
        return StateLayout::default();
    };
    if table.rows.len() < 2 {
        shown.clear();
    }
    let mut candidates = candidates(table, room, shown);
    let gap = if room < NARROW { 1 } else { 2 };
    let widths = table.widths();
    let fixed = (0..first_state).filter(|&at| table.headings[at].role.is_fixed());
    let most = |at: usize| if table.headings[at].role == Lead { room } else { widest_lead(room) };
    let taken: usize = fixed.map(|at| widths[at].min(most(at)) + gap).sum();
    let has_marks = widths[0] <= 1 && table.headings[0].title.is_empty();
    let mut base = Choice {
        columns: Vec::new(),
        room: (room + gap + if has_marks { gap - 1 } else { 0 }).saturating_sub(taken),
        gap,
        looks: vec![0; table.rows.len()],
    };
    let mut facts =
        candidates.iter().position(|it| it.role == Facts).map(|at| candidates.remove(at));
    let of_role = |role| candidates.iter().filter(move |it| it.role == role);
    of_role(Name).for_each(|it| base.looks = refine(&base.looks, &it.cells));
    let states = candidates.iter().chain(&facts).filter(|it| it.role != Optional);
    let states = states.fold(base.looks.clone(), |looks, it| refine(&looks, &it.cells));

    let mut rest: Vec<_> = candidates.iter().filter(|it| !it.role.is_hidden()).collect();
    let has_states = rest.iter().any(|it| it.role != Optional) || facts.is_some();
    of_role(Declared).for_each(|it| base.take(it));
    let mut choice = base.clone();
    choice.separate(&Vec::from_iter(rest.iter().copied().filter(|it| it.was_shown)));
    choice.separate(&rest);
    if count(&choice.looks) < count(&states) {
        base.separate(&rest);
        choice = if count(&base.looks) > count(&choice.looks) { base } else { choice };
    }
    if room >= NARROW {
        of_role(Optional).for_each(|it| choice.take(it));
    }
    if let Some(facts) = facts.as_mut().filter(|_| choice.room >= FEWEST_LETTERS + gap) {
        *facts = candidate(table, facts.column, facts.width.min(choice.room - gap), room, shown);
        choice.take(facts);
    }
    rest.stable_sort_by_key(|it| (it.role == Optional, !it.was_shown, count(&it.cells) == 1));
    rest.iter().for_each(|it| choice.take(it));
    rest.extend(&facts);

    let is_kept = |it: &&Candidate| !has_states || choice.columns.contains(&it.column);
    let (mut kept, hidden): (Vec<&Candidate>, Vec<_>) = rest.into_iter().partition(is_kept);
    kept.stable_sort_by_key(|it| it.column);
    *shown = kept.iter().map(|it| (table.headings[it.column].title.clone(), it.width)).collect();
    let rows = 0..table.rows.len();
    // In a plan, which has no identities, rows without any state column do not claim to show states.
    let may_mislead = of_role(Identity).next().is_some() || !kept.is_empty();
    let is_twin = |a: usize, b: usize| choice.looks[a] == choice.looks[b] && states[a] != states[b];
    keep_only(table, &kept);
    StateLayout {
        gap: has_states.then_some(gap),
        has_more: rows
            .clone()
            .map(|a| may_mislead && rows.clone().any(|b| is_twin(a, b)))
            .collect(),
        hides_columns: hidden.iter().any(|it| it.role != Optional),
    }
}

fn candidates(table: &mut Table, room: usize, shown: &ShownColumns) -> Vec<Candidate> {
    let of_column = |column: usize| {
        let most = match table.headings[column].role {
            role if role.is_fixed() => return None,
            role if role.is_hidden() || role == ColumnRole::Facts => usize::MAX,
            ColumnRole::Variable => FAIR_SHARE,
            _ => widest_words(room),
        };
        Some((column, most))
    };
    let columns = Vec::from_iter((0..table.headings.len()).filter_map(of_column));
    columns.into_iter().map(|(column, most)| candidate(table, column, most, room, shown)).collect()
}

/// Cuts long cells first, so that rows are compared as they will look.
fn candidate(
    table: &mut Table,
    column: usize,
    most: usize,
    room: usize,
    shown: &ShownColumns,
) -> Candidate {
    let heading = &table.headings[column];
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
    let width = cells().map(Phrase::width).chain(before).fold(heading.title.width(), usize::max);
    let mut firsts = FxHashMap::default();
    let first = |(row, cell): (_, &Phrase)| *firsts.entry(cell.to_string()).or_insert(row);
    let (cells, width) = (cells().enumerate().map(first).collect(), width.min(most));
    Candidate { column, role: heading.role, width, was_shown: before.is_some(), cells }
}

impl Choice {
    /// The room that a column would take, if it fits and is not yet chosen.
    fn cost(&self, it: &Candidate) -> Option<usize> {
        let cost = it.width + self.gap;
        (cost <= self.room && !self.columns.contains(&it.column)).then_some(cost)
    }

    fn take(&mut self, it: &Candidate) {
        let Some(cost) = self.cost(it) else { return };
        self.room -= cost;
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

fn keep_only(table: &mut Table, kept: &[&Candidate]) {
    for &&Candidate { column, width, .. } in kept {
        let heading = &mut table.headings[column];
        let title = truncate(&heading.title, width);
        heading.title = match heading.align {
            Align::Left => title.padded(width),
            _ => Phrase::from(" ".repeat(width - title.width())) + title,
        };
    }
    table.retain_columns(&|at, it| it.role.is_fixed() || kept.iter().any(|it| it.column == at));
}
