//! Novelty (Lipovetzky and Geffner, 2012): the size of the smallest set of atoms that a state is
//! the first to make true together.

use rustc_hash::FxHashSet;

use crate::limits;
use crate::search::Strategy;
use crate::space::Atoms;

/// Sorted, and filled up with [`NONE`].
type Tuple = [u32; Strategy::MAX_WIDTH as usize];

const NONE: u32 = u32::MAX;

pub struct Novelty {
    atoms: Atoms,
    width: u32,
    seen: FxHashSet<Tuple>,
    /// Buffers, for the atoms of a state and of its parent.
    own: Vec<u32>,
    inherited: Vec<u32>,
}

impl Novelty {
    pub fn new(atoms: Atoms, width: u32) -> Self {
        Self { atoms, width, seen: FxHashSet::default(), own: Vec::new(), inherited: Vec::new() }
    }

    /// Notes a state's tuples, and says whether any is new. Its parent's have all been noted, so a
    /// new one holds an atom that the parent lacks.
    pub fn record(&mut self, state: &[u64], parent: Option<&[u64]>) -> bool {
        let Self { atoms, width, seen, own, inherited } = self;
        atoms.read(state, own);
        inherited.clear();
        parent.inspect(|parent| atoms.read(parent, inherited));
        let before = seen.len();
        let mut note = |mut tuple: Tuple| {
            tuple.sort_unstable();
            seen.insert(tuple);
        };
        for &first in own.iter().filter(|atom| inherited.binary_search(atom).is_err()) {
            note([first, NONE, NONE]);
            let others =
                |from| own.iter().copied().enumerate().skip(from).filter(|it| it.1 != first);
            for (at, second) in others(0).take_while(|_| *width >= 2) {
                note([first, second, NONE]);
                let thirds = others(at + 1).take_while(|_| *width >= 3);
                thirds.for_each(|(_, third)| note([first, second, third]));
            }
        }
        // The caller polls next, and so hears of a limit.
        let _ = limits::spend(own.len().saturating_pow(*width - 1));
        seen.len() > before
    }

    pub fn bytes(&self) -> usize {
        self.seen.capacity() * (size_of::<Tuple>() + 1) + self.atoms.bytes()
    }
}
