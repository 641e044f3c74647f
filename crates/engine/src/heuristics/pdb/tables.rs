//! What is left for the search: each abstract state's distances, side by side for all partitions.

use super::partition::Partition;
use super::projection::{DEAD, FIRST, INFINITE, Projection, Ranking};
use crate::space::factored::Domains;

/// The distances in so many partitions are added up at once.
const LANES: usize = 8;
type Block = [u32; LANES];

pub struct Table {
    pub ranking: Ranking,
    /// A row of blocks for each entry of the ranking.
    rows: Vec<Block>,
}

pub struct Tables {
    pub tables: Vec<Table>,
    pub partitions: usize,
    /// The variables of any table.
    variables: Vec<u32>,
}

/// Buffers for one estimate.
#[derive(Clone, Default)]
pub struct Scratch {
    pub held: fixedbitset::FixedBitSet,
    positions: Vec<u32>,
    sums: Vec<Block>,
}

impl Tables {
    /// With `is_needed`, even a table that is 0 throughout is kept.
    pub fn new(all: Vec<Projection>, partitions: &[Partition], is_needed: bool) -> Self {
        let (width, mut tables) = (partitions.len().div_ceil(LANES), Vec::new());
        for (at, projection) in all.into_iter().enumerate() {
            if !is_needed
                && partitions.iter().all(|it| it[at].iter().all(|&distance| distance == 0))
            {
                continue;
            }
            let mut rows = vec![[0; LANES]; (FIRST as usize + projection.state_count()) * width];
            rows[DEAD as usize * width] = [INFINITE; LANES];
            for (lane, partition) in partitions.iter().enumerate() {
                for (entry, &distance) in (FIRST as usize..).zip(&partition[at]) {
                    rows[entry * width + lane / LANES][lane % LANES] = distance;
                }
            }
            tables.push(Table { ranking: projection.ranking, rows });
        }
        let mut variables: Vec<_> = tables.iter().flat_map(|it| it.ranking.variables()).collect();
        variables.sort_unstable();
        variables.dedup();
        Self { tables, partitions: partitions.len(), variables }
    }

    fn width(&self) -> usize {
        self.partitions.div_ceil(LANES)
    }

    /// Roughly, in look-ups.
    pub fn work(&self) -> usize {
        self.variables.len() + self.tables.len() * (2 + self.width())
    }

    pub fn distance(&self, table: &Table, entry: u32, partition: usize) -> u32 {
        let entry = entry as usize * self.width();
        // A dead end is one in every partition.
        match table.rows[entry][0] {
            INFINITE => INFINITE,
            _ => table.rows[entry + partition / LANES][partition % LANES],
        }
    }

    /// The highest sum of any partition, or `None` in a dead end.
    #[inline]
    pub fn highest(&self, domains: &Domains, state: &[u64], scratch: &mut Scratch) -> Option<u32> {
        let (Scratch { positions, sums, .. }, width) = (scratch, self.width());
        positions.resize(domains.ids().len(), 0);
        self.variables.iter().for_each(|&it| positions[it as usize] = domains.position(it, state));
        sums.clear();
        sums.resize(width, [0; LANES]);
        for table in &self.tables {
            let entry = table.ranking.entry(|variable| positions[variable as usize]);
            let row = &table.rows[entry as usize * width..][..width];
            if row[0][0] == INFINITE {
                return None;
            }
            for (sums, distances) in sums.iter_mut().zip(row) {
                // Neither is above half of the range, so this cannot overflow.
                *sums =
                    std::array::from_fn(|lane| (sums[lane] + distances[lane]).min(u32::MAX >> 1));
            }
        }
        Some(sums.iter().flatten().copied().fold(0, u32::max))
    }
}
