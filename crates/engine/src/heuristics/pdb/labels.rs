//! Abstract operators. All cases that do the same to a pattern share one, and its edges.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::projection::Ranking;
use super::{Builder, Cost, FAR};
use crate::limits::{self, Limit};
use crate::space::factored::{ANY, Domains, Move, Value};

/// A case with more combinations of alternatives is taken to move from any value.
const MAX_COMBINATIONS: usize = 64;

/// It tests a state whose variables' positions are packed into the fields of one word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Label {
    mask: u64,
    required: u64,
    /// What it adds to the rank, once the `overwritten` variables are at position 0.
    shift: i32,
    /// A bit for each variable of the pattern that it sets, whatever its value.
    overwritten: u32,
    pub id: u32,
}

impl Label {
    #[inline(always)]
    pub fn apply(&self, rank: u32, domains: &Domains, ranking: &Ranking, values: &[Value]) -> u32 {
        let (mut rank, mut overwritten) = (rank, self.overwritten);
        while overwritten != 0 {
            let at = overwritten.trailing_zeros() as usize;
            let (variable, stride) = ranking.strides[at];
            rank -= (values[at] - domains.values(variable).start) * stride;
            overwritten &= overwritten - 1;
        }
        rank.wrapping_add_signed(self.shift)
    }
}

pub struct Labels {
    /// Each case that can change the pattern, with each of its labels, in the order of the cases.
    pub members: Vec<(u32, u32)>,
    /// For each label, whether it changes nothing. Those have no edges.
    is_idle: Vec<bool>,
    /// For each variable: itself, where its field begins, and where its buckets do.
    fields: Vec<(u32, u32, usize)>,
    /// The labels by one value that they require. The last bucket has those that require none.
    buckets: Vec<Vec<Label>>,
}

impl Labels {
    pub fn new(builder: &mut Builder<'_>, ranking: &Ranking) -> Result<Self, Limit> {
        let (domains, mut fields, mut bit, mut bucket) = (&builder.task.domains, Vec::new(), 0, 0);
        for variable in ranking.variables() {
            let size = domains.values(variable).len();
            fields.push((variable, bit, bucket));
            (bit, bucket) = (bit + size.next_power_of_two().trailing_zeros(), bucket + size);
        }
        let buckets = vec![Vec::new(); bucket + 1];
        let mut labels = Self { members: Vec::new(), is_idle: Vec::new(), fields, buckets };
        let mut cases = Vec::new();
        ranking.variables().for_each(|it| cases.extend(&builder.changers[it as usize]));
        cases.sort_unstable();
        cases.dedup();
        let (mut known, mut partial, mut extended) = (FxHashMap::default(), Vec::new(), Vec::new());
        for &case in &cases {
            let all = &builder.task.cases[case as usize].moves;
            partial.clear();
            partial.push((Label::default(), bucket, 0));
            for (at, &(variable, bit, first_bucket)) in labels.fields.iter().enumerate() {
                let rest = &all[all.partition_point(|it| it.variable < variable)..];
                let moves = &rest[..rest.iter().take_while(|it| it.variable == variable).count()];
                if moves.is_empty() {
                    continue;
                }
                let (domain, stride) = (domains.values(variable), ranking.strides[at].1 as i32);
                let merged = (partial.len() > 1 && partial.len() * moves.len() > MAX_COMBINATIONS)
                    .then(|| from_any_value(moves));
                for &Move { from, to, .. } in merged.as_deref().unwrap_or(moves) {
                    for &(mut label, mut bucket, mut widest) in &partial {
                        if from != ANY {
                            let position = from - domain.start;
                            label.mask |= (domain.len().next_power_of_two() as u64 - 1) << bit;
                            label.required |= u64::from(position) << bit;
                            label.shift += (to as i32 - from as i32) * stride;
                            if domain.len() > widest || domain.len() == widest && position > 0 {
                                (bucket, widest) = (first_bucket + position as usize, domain.len());
                            }
                        } else if to != ANY {
                            label.overwritten |= 1 << at;
                            label.shift += (to - domain.start) as i32 * stride;
                        }
                        extended.push((label, bucket, widest));
                    }
                }
                std::mem::swap(&mut partial, &mut extended);
                extended.clear();
            }
            for &(label, bucket, _) in &partial {
                let id = *known.entry(label).or_insert_with(|| {
                    let (id, is_idle) =
                        (labels.is_idle.len() as u32, label.shift == 0 && label.overwritten == 0);
                    labels.is_idle.push(is_idle);
                    labels.buckets[bucket].extend((!is_idle).then_some(Label { id, ..label }));
                    id
                });
                labels.members.push((case, id));
            }
            limits::spend(partial.len())?;
        }
        builder.work += 4 * bucket + (6 + 2 * labels.fields.len()) * labels.members.len();
        Ok(labels)
    }

    /// Visits the labels that apply in an abstract state, and returns how many it tried.
    #[inline(always)]
    pub fn applicable(
        &self,
        domains: &Domains,
        values: &[Value],
        mut visit: impl FnMut(&Label),
    ) -> usize {
        let (mut word, mut tried) = (0, 0);
        let mut buckets = SmallVec::<[usize; 24]>::new();
        for (&(variable, bit, first_bucket), value) in self.fields.iter().zip(values) {
            let position = value - domains.values(variable).start;
            word |= u64::from(position) << bit;
            buckets.push(first_bucket + position as usize);
        }
        buckets.push(self.buckets.len() - 1);
        for labels in buckets.iter().map(|&bucket| &self.buckets[bucket]) {
            tried += labels.len();
            labels.iter().filter(|label| word & label.mask == label.required).for_each(&mut visit);
        }
        tried
    }

    /// Each label costs what its cheapest case does.
    pub fn costs(&self, of_cases: &[Cost]) -> Vec<u32> {
        let mut costs = vec![FAR as u32; self.is_idle.len()];
        for &(case, label) in &self.members {
            costs[label as usize] = costs[label as usize].min(of_cases[case as usize] as u32);
        }
        costs
    }

    /// What each label must cost before any edge is considered.
    pub fn least_needs(&self) -> Vec<Cost> {
        self.is_idle.iter().map(|&is_idle| if is_idle { 0 } else { -FAR }).collect()
    }
}

/// The moves' outcomes, as if each could follow any value.
fn from_any_value(moves: &[Move]) -> Vec<Move> {
    let mut outcomes: Vec<_> =
        moves.iter().map(|it| if it.from == it.to { ANY } else { it.to }).collect();
    outcomes.sort_unstable();
    outcomes.dedup();
    outcomes.into_iter().map(|to| Move { from: ANY, to, ..moves[0] }).collect()
}
