//! The regularities in a predicate's starting atoms, which show where one is missing.

use rustc_hash::FxHashSet;

use super::candidates::Fit;
use super::settings::Start;
use crate::model::{Args, Dialect, ObjectId, Sort, SymbolId, TypeId};

pub struct Pattern<'a> {
    start: &'a Start<'a>,
    symbol: SymbolId,
    /// The objects at each argument.
    columns: Vec<FxHashSet<ObjectId>>,
    /// The first two arguments of each atom.
    pairs: FxHashSet<[ObjectId; 2]>,
    /// Whether most pairs come both ways round, as roads do.
    is_symmetric: bool,
    has_loop: bool,
    /// For a static predicate of one argument: the others, and whether each shares an object.
    kinds: Vec<(SymbolId, bool)>,
}

impl<'a> Pattern<'a> {
    pub fn of(start: &'a Start<'a>, symbol: SymbolId) -> Self {
        let (symbols, atoms) = (&start.task.symbols, &start.entries[symbol]);
        let column = |at: usize| atoms.iter().map(|args| args[at]).collect();
        let columns = (0..symbols[symbol].params.len()).map(column).collect();
        let pairs: FxHashSet<[_; 2]> =
            atoms.iter().filter_map(|it| it.first_chunk().copied()).collect();
        let mirrored = pairs.iter().filter(|&&[a, b]| pairs.contains(&[b, a])).count();
        let is_kind = |&other: &SymbolId| {
            let is_unary = symbols[other].sort == Sort::Truth && symbols[other].params.len() == 1;
            other != symbol && is_unary && !start.changing[other]
        };
        let overlap = |other| (other, !atoms.is_disjoint(&start.entries[other]));
        Self {
            is_symmetric: 2 * (mirrored + 1) >= pairs.len(),
            has_loop: pairs.iter().any(|[a, b]| a == b),
            kinds: SymbolId::all(symbols.len()).filter(is_kind).map(overlap).collect(),
            start,
            symbol,
            columns,
            pairs,
        }
    }

    /// How well one more atom would fit. `is_added` says whether an action can make one true.
    pub fn fit(&self, args: &Args, is_added: bool) -> Fit {
        let Start { task, changing, entries, .. } = self.start;
        let atoms = &entries[self.symbol];
        match args[..] {
            _ if self.is_loop(args) => Fit::Unusual,
            _ if atoms.is_empty() && !is_added => Fit::FillsGap,
            // To start with what the actions are there to achieve only skips a step.
            _ if atoms.is_empty() && task.dialect == Dialect::Pddl => Fit::Unusual,
            _ if changing[self.symbol] => Fit::Neutral,
            [] => Fit::Neutral,
            [_] => {
                let kinds = self.kinds.iter().filter(|(kind, _)| entries[*kind].contains(args));
                let is_untyped = task.dialect == Dialect::Pddl
                    && task.symbols[self.symbol].params[0] == TypeId(0);
                match kinds.map(|&(_, overlaps)| overlaps).min() {
                    None if is_untyped => Fit::FillsGap,
                    Some(false) => Fit::Unusual,
                    _ => Fit::Neutral,
                }
            }
            [a, b, ..] if self.is_symmetric && self.is_one_way(b, a) => Fit::FillsGap,
            _ => {
                // Where no object has two atoms, as no town is in two countries, one may have none.
                let keys = self.columns.iter().zip(args).filter(|(it, _)| it.len() == atoms.len());
                match keys.map(|(column, object)| column.contains(object)).max() {
                    Some(false) => Fit::FillsGap,
                    Some(true) if atoms.len() > 2 => Fit::Unusual,
                    _ => Fit::Neutral,
                }
            }
        }
    }

    /// Whether it relates an object to itself, which no other entry does.
    pub fn is_loop(&self, args: &Args) -> bool {
        matches!(args[..], [a, b, ..] if a == b) && !self.has_loop
    }

    /// Lower for an entry that is the way back, or whose objects have no entry yet.
    pub fn familiarity(&self, args: &Args) -> (bool, usize) {
        let known = self.columns.iter().zip(args).filter(|(column, it)| column.contains(it));
        (!matches!(args[..], [a, b, ..] if self.is_one_way(b, a)), known.count())
    }

    fn is_one_way(&self, from: ObjectId, to: ObjectId) -> bool {
        self.pairs.contains(&[from, to]) && !self.pairs.contains(&[to, from])
    }
}
