//! A random graph that can be drawn with no crossing: columns of nodes, from the start to the goal.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Without S and G.
const LETTERS: &[u8] = b"ABCDEFHIJKLMNOPQRT";

/// ChaCha's stream is fixed for ever, but `rand` may change how it draws from a range.
pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// Both ends included.
    pub fn roll(&mut self, low: u32, high: u32) -> u32 {
        low + ((u64::from(self.0.next_u32()) * u64::from(high - low + 1)) >> 32) as u32
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.roll(0, count as u32 - 1) as usize
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }
}

/// It has no cycle, so that every tree search ends. The start is the first node, and the goal the last.
#[derive(Clone)]
pub struct Shape {
    pub names: Vec<char>,
    /// Each node's column and row.
    spots: Vec<(usize, usize)>,
    pub edges: Vec<[usize; 2]>,
}

impl Shape {
    /// Shapes with as many nodes have as many edges.
    pub fn random(dice: &mut Dice, nodes: usize) -> Self {
        let (inner, rows) = (nodes - 2, if nodes > 14 { 4 } else { 3 });
        let width = (2 * inner).div_ceil(2 * rows - 1);
        let sizes = dice.shuffled((0..width).map(|column| (inner + column) / width).collect());
        let mut spots = vec![(0, 1)];
        for (column, &size) in sizes.iter().enumerate() {
            let mut taken = dice.shuffled((0..rows).collect());
            taken[..size].sort_unstable();
            spots.extend(taken[..size].iter().map(|&row| (column + 1, row)));
        }
        spots.push((width + 1, rows / 2));
        let letters = dice.shuffled(LETTERS[..inner].iter().map(|&it| char::from(it)).collect());
        let names = ['S'].into_iter().chain(letters).chain(['G']).collect();

        loop {
            let mut edges = triangulate(dice, &spots);
            edges = dice.shuffled(edges).split_off(nodes / 4);
            // With no cycle, a node that some edge enters can be reached from the start.
            if (1..nodes).all(|node| edges.iter().any(|edge| edge[1] == node)) {
                return Self { names, spots, edges };
            }
        }
    }

    pub fn goal(&self) -> usize {
        self.names.len() - 1
    }

    /// The rows of a `picture map`.
    pub fn picture(&self) -> String {
        let name =
            |spot| self.spots.iter().position(|&it| it == spot).map_or('_', |at| self.names[at]);
        let row = |row| {
            let cells =
                (0..=self.spots[self.goal()].0).map(|column| format!("  {}", name((column, row))));
            String::from_iter(cells) + "\n"
        };
        let rows = || self.spots.iter().map(|spot| spot.1);
        (rows().min().unwrap_or(0)..=rows().max().unwrap_or(0)).map(row).collect()
    }
}

/// Joins the neighbours in each column, either way, and each column to the next as a zip does.
fn triangulate(dice: &mut Dice, spots: &[(usize, usize)]) -> Vec<[usize; 2]> {
    let is_above_another =
        |node: usize| spots.get(node + 1).is_some_and(|it| it.0 == spots[node].0);
    let (mut edges, mut left) = (Vec::new(), 0);
    while let Some(top) = spots.iter().position(|spot| spot.0 == spots[left].0 + 1) {
        let mut right = top;
        loop {
            edges.push([left, right]);
            let moves_left = match (is_above_another(left), is_above_another(right)) {
                (false, false) => break,
                // The end that is higher up moves down, which keeps the edges short.
                (true, true) => match (spots[left + 1].1 + spots[left].1)
                    .cmp(&(spots[right + 1].1 + spots[right].1))
                {
                    std::cmp::Ordering::Equal => dice.roll(0, 1) == 0,
                    order => order.is_lt(),
                },
                (can_move, _) => can_move,
            };
            *(if moves_left { &mut left } else { &mut right }) += 1;
        }
        left = top;
    }
    for node in (0..spots.len()).filter(|&node| is_above_another(node)) {
        edges.push(if dice.roll(0, 1) == 0 { [node, node + 1] } else { [node + 1, node] });
    }
    edges
}
