//! Which abstract states an estimate was read from, and the same tables read for a subgoal.

use super::PatternDatabases;
use super::projection::{FIRST, INFINITE};
use super::tables::Table;
use crate::heuristics::Explanation;
use crate::heuristics::backward::Descent;
use crate::sort::StableSort;
use crate::source::text::{number, plural};
use crate::space::Space;
use crate::space::factored::Domains;

/// Of a named pattern's states, only so many of the nearest are listed.
const MAX_LISTED: usize = 1000;

impl PatternDatabases {
    pub(super) fn working(&self, state: &[u64]) -> Explanation {
        let (tables, task) = (&self.tables.tables, &*self.task);
        if let Some(pair) = task.dead_pairs.find(&task.domains, state, &mut Default::default()) {
            let mut values =
                Vec::from(pair.map(|it| task.domains.show_value(task.space.ground(), it)));
            values.dedup();
            let values = values.join(" and ");
            return Explanation::new(format!("∞, since no state with {values} leads to the goal"));
        }
        let distance =
            |table, partition| self.tables.distance(table, self.entry(table, state), partition);
        let total = |&partition: &usize| {
            tables.iter().map(|it| u64::from(distance(it, partition))).sum::<u64>()
        };
        let best = (0..self.tables.partitions).rev().max_by_key(total).unwrap_or_default();
        let used = tables.iter().map(|table| (table, distance(table, best)));
        let mut used: Vec<_> =
            used.filter(|&(_, distance)| self.is_named || distance > 0).collect();
        if let Some(&dead) = used.iter().find(|(_, distance)| *distance == INFINITE) {
            used.retain(|it| self.is_named || std::ptr::eq(it.0, dead.0));
        }
        let terms: Vec<_> = used.iter().map(|&(_, distance)| self.show(distance)).collect();
        let summary = match &used[..] {
            [] => return Explanation::new("0, since no pattern sees anything left to do"),
            [(table, _)] => {
                format!("{}, the distance of {}", terms[0], self.show_here(table, state))
            }
            _ => format!(
                "{}, from {} that share the costs",
                terms.join(" + "),
                plural(used.len(), "pattern")
            ),
        };
        if self.is_named {
            let rows = tables.iter().flat_map(|table| self.listing(table, state)).collect();
            return Explanation::new(summary).with_table(&["Abstract state", "Distance", ""], rows);
        }
        let row = |(table, distance)| vec![self.show_here(table, state), self.show(distance)];
        Explanation::new(summary)
            .with_table(&["Abstract state", "Distance"], used.into_iter().map(row).collect())
    }

    fn listing(&self, table: &Table, state: &[u64]) -> Vec<Vec<String>> {
        let (entries, here) = (&table.ranking.entries, self.entry(table, state));
        let distance = |rank: u32| self.tables.distance(table, entries[rank as usize], 0);
        let possible = (0..entries.len() as u32).filter(|&rank| entries[rank as usize] >= FIRST);
        let mut ranks: Vec<_> = possible.map(|rank| (distance(rank), rank)).collect();
        let count = ranks.len();
        if ranks.len() > MAX_LISTED {
            ranks.select_nth_unstable(MAX_LISTED);
            ranks.truncate(MAX_LISTED);
        }
        ranks.stable_sort();
        let row = |&(distance, rank): &(u32, u32)| {
            let values = table.ranking.values(&self.task.domains, rank);
            let mark = if entries[rank as usize] == here { "← here" } else { "" };
            vec![self.show_values(values), self.show(distance), mark.into()]
        };
        let more = count - ranks.len();
        let more = (more > 0).then(|| {
            vec![format!("and {} more", number(more as f64)), String::new(), String::new()]
        });
        ranks.iter().map(row).chain(more).collect()
    }

    fn entry(&self, table: &Table, state: &[u64]) -> u32 {
        table.ranking.entry(|variable| self.task.domains.position(variable, state))
    }

    fn show(&self, distance: u32) -> String {
        number(if distance == INFINITE { f64::INFINITY } else { self.as_cost(distance) })
    }

    fn show_here(&self, table: &Table, state: &[u64]) -> String {
        self.show_values(table.ranking.variables().map(|it| self.task.domains.value(it, state)))
    }

    fn show_values(&self, values: impl IntoIterator<Item = u32>) -> String {
        let show = |value| self.task.domains.show_value(self.task.space.ground(), value);
        let shown: Vec<_> = values.into_iter().map(show).collect();
        if shown.is_empty() { "the only state".into() } else { shown.join(", ") }
    }
}

impl Descent for PatternDatabases {
    fn domains(&self) -> &Domains {
        &self.task.domains
    }

    fn least_fall(&self, allowed: &[bool]) -> f64 {
        let (tables, mut falls) = (&self.tables, vec![0_i64; self.tables.partitions]);
        for table in &tables.tables {
            let is_live = |entry| entry >= FIRST && tables.distance(table, entry, 0) != INFINITE;
            let fits = |rank| {
                table
                    .ranking
                    .values(&self.task.domains, rank)
                    .iter()
                    .all(|&it| allowed[it as usize])
            };
            let entries =
                (0..).zip(&table.ranking.entries).filter(|&(rank, &it)| is_live(it) && fits(rank));
            let (entries, start) = (
                Vec::from_iter(entries.map(|it| *it.1)),
                self.entry(table, self.task.space.start()),
            );
            // A state that meets a subgoal leads to the goal, so it is no dead end.
            if entries.is_empty() || !is_live(start) {
                return f64::INFINITY;
            }
            for (partition, fall) in falls.iter_mut().enumerate() {
                let distance = |entry| i64::from(tables.distance(table, entry, partition));
                *fall += distance(start) - entries.iter().map(|&it| distance(it)).fold(0, i64::max);
            }
        }
        self.as_cost(falls.into_iter().fold(0, i64::max).min(super::FAR.into()) as u32)
    }
}
