//! An open list made of queues that take turns (Röger and Helmert, 2010).
//!
//! A node may wait in several, each under a key of its own. Once one has popped it, the others
//! pass over it.

use fixedbitset::FixedBitSet;

use crate::heuristics::{Rank, Ranking};
use crate::search::open::OpenList;
use crate::search::{Key, NodeId, SearchRules, Ties};

/// Which nodes a queue takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    All,
    /// Those reached by one of their parent's preferred operators.
    Preferred,
    /// All, or only the preferred, by their parent's place in another order than that of h.
    Ranked {
        by: Ranking,
        is_preferred: bool,
    },
}

impl Queue {
    pub fn is_preferred(self) -> bool {
        matches!(self, Self::Preferred | Self::Ranked { is_preferred: true, .. })
    }
}

/// The extra turns that each preferred queue gets for a step of progress, as in LAMA.
const BOOST: i64 = 1000;

struct Lane {
    queue: Queue,
    list: OpenList,
    /// The lane with the fewest goes next, and on a tie the earlier.
    turns: i64,
    /// In a ranked queue, the key of the successors that are being pushed.
    key: Option<Key>,
}

#[derive(Default)]
pub struct Queues {
    lanes: Vec<Lane>,
    /// A beam's next depth, which waits until this one is finished.
    deeper: OpenList,
    /// Whether the last pop was the first of its depth in a beam.
    pub has_deepened: bool,
    /// Kept only where there are several lanes.
    is_popped: FixedBitSet,
    /// Of the node being expanded.
    ranks: Vec<Rank>,
    /// The lowest h so far, and the lowest priority in each further order.
    records: Vec<f64>,
    len: usize,
}

impl Queues {
    pub fn new(rules: &SearchRules) -> Self {
        let list = || OpenList::new(rules.ties == Ties::Lifo);
        let queues = [Queue::All].into_iter().chain(rules.preferred.then_some(Queue::Preferred));
        let lanes = queues.map(|queue| Lane { queue, list: list(), turns: 0, key: None }).collect();
        Self { lanes, deeper: list(), ..Self::default() }
    }

    pub fn push(&mut self, key: Key, node: NodeId, is_preferred: bool) {
        self.len += 1;
        if key.layer > 0 {
            return self.deeper.push(key, node);
        }
        for lane in self.lanes.iter_mut().filter(|it| is_preferred || !it.queue.is_preferred()) {
            lane.list.push(lane.key.unwrap_or(key), node);
        }
    }

    /// Takes the ranks of the node being expanded, under which its successors will wait.
    pub fn rank(&mut self, h: f64, rank: impl FnOnce(&mut Vec<Rank>)) {
        let Self { lanes, ranks, records, .. } = self;
        ranks.clear();
        rank(ranks);
        let has_preferred = lanes.iter().any(|lane| lane.queue.is_preferred());
        for &(by, [priority, tie]) in ranks.iter() {
            let kinds = 1 + usize::from(has_preferred && by != Ranking::Novelty);
            for is_preferred in [false, true].into_iter().take(kinds) {
                let queue = Queue::Ranked { by, is_preferred };
                let at = lanes.iter().position(|lane| lane.queue == queue).unwrap_or(lanes.len());
                if at == lanes.len() {
                    lanes.push(Lane { queue, list: OpenList::default(), turns: 0, key: None });
                }
                lanes[at].key = Some(Key { layer: 0, priority: priority.into(), tie: tie.into() });
            }
        }

        let values = [h].into_iter().chain(ranks.iter().map(|(_, [priority, _])| *priority));
        records.extend(values.clone().skip(records.len()));
        let mut has_progressed = false;
        for (record, value) in records.iter_mut().zip(values) {
            has_progressed |= value < *record;
            *record = record.min(value);
        }
        for lane in lanes.iter_mut().filter(|lane| has_progressed && lane.queue.is_preferred()) {
            lane.turns -= BOOST;
        }
    }

    /// The list of all nodes or, between a beam's depths, that of the next.
    pub fn current(&self) -> &OpenList {
        if self.len == self.deeper.len() { &self.deeper } else { &self.lanes[0].list }
    }

    pub fn current_mut(&mut self) -> &mut OpenList {
        if self.len == self.deeper.len() { &mut self.deeper } else { &mut self.lanes[0].list }
    }

    fn next_lane(&self) -> Option<usize> {
        let waiting = (0..self.lanes.len()).filter(|&lane| self.lanes[lane].list.len() > 0);
        waiting.min_by_key(|&lane| self.lanes[lane].turns)
    }

    pub fn peek(&self) -> Option<(NodeId, Queue)> {
        match self.next_lane().map(|lane| &self.lanes[lane]) {
            Some(lane) => Some((lane.list.peek()?, lane.queue)),
            None => Some((self.deeper.peek()?, Queue::All)),
        }
    }

    pub fn pop(&mut self) -> Option<(Key, NodeId)> {
        self.has_deepened = self.len == self.deeper.len();
        if self.has_deepened {
            std::mem::swap(&mut self.lanes[0].list, &mut self.deeper);
        }
        let lane = self.next_lane()?;
        let (key, node, _) = self.lanes[lane].list.pop()?;
        self.lanes[lane].turns += 1;
        self.len -= 1;
        if self.lanes.len() > 1 {
            self.is_popped.grow_and_insert(node.index());
            for Lane { list, .. } in &mut self.lanes {
                while list.peek().is_some_and(|first| self.is_popped.contains(first.index())) {
                    list.pop();
                }
            }
        }
        Some((key, node))
    }

    /// Asks about each node in the order of popping, and returns those that were not kept. Only
    /// for a search with one lane.
    pub fn retain(&mut self, keeps: &mut dyn FnMut(NodeId) -> bool) -> Vec<NodeId> {
        let (list, mut kept, mut dropped) = (&mut self.lanes[0].list, Vec::new(), Vec::new());
        while let Some((key, node, _)) = list.pop() {
            if keeps(node) { kept.push((node, key)) } else { dropped.push(node) }
        }
        // Ties go by age, so they must come back in the order in which they first came.
        kept.sort_unstable_by_key(|(node, _)| *node);
        kept.into_iter().for_each(|(node, key)| list.push(key, node));
        self.len -= dropped.len();
        dropped
    }

    /// Counts a node once, however many queues it is in.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        let lanes: usize = self.lanes.iter().map(|lane| lane.list.bytes()).sum();
        lanes + self.deeper.bytes() + self.is_popped.len() / 8
    }
}
