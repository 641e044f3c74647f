//! Whether a state shows a fact, or a pair of facts, that none before it with the same estimate did
//! (Lipovetzky and Geffner, 2017). On a plateau, such states lead out soonest.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

/// With more propositions than this, or once the tables are this large, pairs are not looked at.
const MOST_PROPS: usize = 8192;
const MOST_BYTES: usize = 128 << 20;

#[derive(Default)]
pub struct NoveltyByEstimate {
    seen: FxHashMap<u64, Seen>,
    bytes: usize,
}

#[derive(Default)]
struct Seen {
    props: FixedBitSet,
    /// For each proposition that has been seen, those seen with it.
    partners: Vec<FixedBitSet>,
}

impl NoveltyByEstimate {
    /// 1 for a new proposition, 2 for a new pair, and otherwise 3. The state then counts as seen.
    pub fn measure(&mut self, estimate: u64, holding: &FixedBitSet) -> u8 {
        let seen = self.seen.entry(estimate).or_default();
        let mut novelty = 3;
        if holding.len() <= MOST_PROPS && self.bytes < MOST_BYTES {
            if seen.partners.is_empty() {
                seen.partners.resize(holding.len(), FixedBitSet::new());
                self.bytes += size_of_val(&*seen.partners);
            }
            for prop in holding.ones() {
                let partners = &mut seen.partners[prop];
                if !holding.is_subset(partners) {
                    self.bytes += (holding.len() - partners.len()) / 8;
                    partners.union_with(holding);
                    novelty = 2;
                }
            }
        }
        if !holding.is_subset(&seen.props) {
            self.bytes += (holding.len() - seen.props.len()) / 8;
            seen.props.union_with(holding);
            novelty = 1;
        }
        novelty
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
