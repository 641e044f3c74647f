//! Relations, and the join that finds the bindings under which some atoms all hold.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::budget::{Overrun, SizeCheck};
use super::sieve::{FEW_MEMBERS, Sieve};
use crate::model::{Args, Binding, Expr, ExprKind, ObjectId, Param, Task, TypeId};

/// A set of tuples. Joins see only those that have been revealed, in the order they were added.
#[derive(Default)]
pub struct Relation {
    pub tuples: IndexSet<Args, FxBuildHasher>,
    revealed: usize,
    /// Left off for the many action relations that no join searches.
    pub is_indexed: bool,
    rows_by_argument: FxHashMap<(u32, ObjectId), Vec<u32>>,
}

impl Relation {
    pub fn reveal_next(&mut self) -> Option<Args> {
        let tuple = self.tuples.get_index(self.revealed)?;
        if self.is_indexed {
            for (position, &object) in (0..).zip(tuple) {
                let rows = self.rows_by_argument.entry((position, object)).or_default();
                rows.push(self.revealed as u32);
            }
        }
        self.revealed += 1;
        Some(tuple.clone())
    }

    /// The fewest rows that are sure to include every match.
    fn candidates(&self, atom: &Atom, binding: &Binding) -> Candidates<'_> {
        if let Some(tuple) = atom.tuple(binding) {
            let row = self.tuples.get_index_of(&tuple).filter(|&row| row < self.revealed);
            return row.map_or(Candidates::Range(0, 0), |row| Candidates::Range(row, 1));
        }
        let rows_with = |key| self.rows_by_argument.get(&key).map_or(&[][..], Vec::as_slice);
        (0..)
            .zip(&atom.terms)
            .filter_map(|(position, term)| Some(rows_with((position, term.object(binding)?))))
            .min_by_key(|rows| rows.len())
            .map_or(Candidates::Range(0, self.revealed), Candidates::Listed)
    }
}

#[derive(Clone, Copy)]
enum Candidates<'a> {
    /// The first row, and how many.
    Range(usize, usize),
    Listed(&'a [u32]),
}

impl Candidates<'_> {
    fn len(self) -> usize {
        match self {
            Self::Range(_, count) => count,
            Self::Listed(rows) => rows.len(),
        }
    }

    fn get(self, position: usize) -> usize {
        match self {
            Self::Range(first, _) => first + position,
            Self::Listed(rows) => rows[position] as usize,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Term {
    VariableSlot(usize),
    Object(ObjectId),
}

impl Term {
    /// `None` for an argument that depends on the state.
    pub fn of(arg: &Expr) -> Option<Self> {
        match arg.kind {
            ExprKind::Param(slot) => Some(Self::VariableSlot(slot)),
            ExprKind::Object(object) => Some(Self::Object(object)),
            _ => None,
        }
    }

    pub fn object(self, binding: &Binding) -> Option<ObjectId> {
        match self {
            Self::VariableSlot(slot) => binding.get(slot),
            Self::Object(object) => Some(object),
        }
    }
}

#[derive(Clone)]
pub struct Atom {
    /// A symbol's relation has the symbol's own index.
    pub relation: usize,
    pub terms: SmallVec<[Term; 4]>,
}

impl Atom {
    /// `None` if an argument depends on the state.
    pub fn new(relation: usize, args: &[Expr]) -> Option<Self> {
        Some(Self { relation, terms: args.iter().map(Term::of).collect::<Option<_>>()? })
    }

    pub fn over(relation: usize, slots: impl IntoIterator<Item = usize>) -> Self {
        Self { relation, terms: slots.into_iter().map(Term::VariableSlot).collect() }
    }

    /// `None` until every slot is bound.
    pub fn tuple(&self, binding: &Binding) -> Option<Args> {
        self.terms.iter().map(|term| term.object(binding)).collect()
    }

    pub fn mentions(&self, slot: usize) -> bool {
        self.terms.contains(&Term::VariableSlot(slot))
    }
}

/// A condition that can rule a binding out as soon as its slots are bound.
#[derive(Clone)]
pub struct EarlyTest<'t> {
    pub condition: &'t Expr,
    pub slots: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Query<'t> {
    /// The slots to bind. One that no atom mentions ranges over its whole type.
    pub params: Vec<(usize, TypeId)>,
    pub atoms: Vec<Atom>,
    pub filters: Vec<EarlyTest<'t>>,
}

impl Query<'_> {
    pub fn new<'p>(params: impl IntoIterator<Item = &'p Param>, atoms: Vec<Atom>) -> Self {
        let params = params.into_iter().map(|param| (param.slot, param.ty)).collect();
        Self { params, atoms, filters: Vec::new() }
    }
}

pub type OnMatch<'v> = &'v mut dyn FnMut(&mut Binding) -> Result<(), Overrun>;
type Slots = SmallVec<[usize; 4]>;

pub struct Join<'a> {
    pub task: &'a Task,
    pub relations: &'a [Relation],
    pub budget: &'a SizeCheck,
    pub query: &'a Query<'a>,
    /// Whether a filter is false in every state.
    pub refutes: &'a dyn Fn(&Expr, &mut Binding) -> bool,
    pub sieve: Option<&'a Sieve<'a>>,
}

impl Join<'_> {
    /// Visits every match, and leaves the binding as it was.
    pub fn run(&self, binding: &mut Binding, visit: OnMatch<'_>) -> Result<(), Overrun> {
        let params = &self.query.params;
        let shadowed: SmallVec<[_; 8]> = params.iter().map(|p| binding.set(p.0, None)).collect();
        let mut pending: SmallVec<[_; 16]> = self.query.atoms.iter().collect();
        self.extend(&mut pending, binding, visit)?;
        for (&(slot, _), object) in params.iter().zip(shadowed) {
            binding.set(slot, object);
        }
        Ok(())
    }

    /// Visits the matches in which the atom at `index` is `tuple`.
    pub fn run_from(&self, index: usize, tuple: &Args, visit: OnMatch<'_>) -> Result<(), Overrun> {
        let mut pending: SmallVec<[_; 16]> = self.query.atoms.iter().collect();
        let first = pending.swap_remove(index);
        let binding = &mut Binding::default();
        if self.unify(first, tuple, binding, &mut Slots::new()) {
            self.extend(&mut pending, binding, visit)?;
        }
        Ok(())
    }

    /// Always takes the atom with the fewest candidates next, which keeps partial joins small.
    fn extend(
        &self,
        mut pending: &mut [&Atom],
        binding: &mut Binding,
        visit: OnMatch<'_>,
    ) -> Result<(), Overrun> {
        // Atoms that are fully bound are tested in a loop, since there may be thousands.
        while let Some(position) = pending.iter().position(|atom| atom.tuple(binding).is_some()) {
            pending.swap(0, position);
            if self.relations[pending[0].relation].candidates(pending[0], binding).len() == 0 {
                return Ok(());
            }
            pending = &mut pending[1..];
        }
        let rows =
            pending.iter().map(|atom| self.relations[atom.relation].candidates(atom, binding));
        let Some((position, rows)) = rows.enumerate().min_by_key(|(_, rows)| rows.len()) else {
            return self.enumerate_rest(binding, visit);
        };
        pending.swap(0, position);
        let atom = pending[0];
        for row in (0..rows.len()).map(|position| rows.get(position)) {
            self.budget.step()?;
            let mut bound = Slots::new();
            if self.unify(atom, &self.relations[atom.relation].tuples[row], binding, &mut bound) {
                self.extend(&mut pending[1..], binding, visit)?;
            }
            for slot in bound {
                binding.set(slot, None);
            }
        }
        Ok(())
    }

    fn enumerate_rest(&self, binding: &mut Binding, visit: OnMatch<'_>) -> Result<(), Overrun> {
        let free = self.query.params.iter().find(|&&(slot, _)| binding.get(slot).is_none());
        let Some(&(slot, ty)) = free else { return visit(binding) };
        let members = &self.task.types[ty].members;
        let runs = match self.sieve.filter(|_| members.len() > FEW_MEMBERS) {
            Some(sieve) => {
                let tests = self.query.filters.iter().filter(|it| it.slots.contains(&slot));
                sieve.runs(tests.map(|it| it.condition), (slot, ty), binding).into()
            }
            None => SmallVec::from([0..members.len(); 1]),
        };
        for &object in runs.into_iter().flat_map(|run| &members[run]) {
            self.budget.step()?;
            binding.set(slot, Some(object));
            if self.passes_filters(&[slot], binding) {
                self.enumerate_rest(binding, visit)?;
            }
        }
        binding.set(slot, None);
        Ok(())
    }

    fn unify(&self, atom: &Atom, tuple: &Args, binding: &mut Binding, bound: &mut Slots) -> bool {
        let fits = atom.terms.iter().zip(tuple).all(|(&term, &object)| match term {
            Term::VariableSlot(slot) if binding.get(slot).is_none() => {
                binding.set(slot, Some(object));
                bound.push(slot);
                let mut types = self.query.params.iter().filter(|param| param.0 == slot);
                types.all(|&(_, ty)| self.task.types[ty].contains(object))
            }
            _ => term.object(binding) == Some(object),
        });
        fits && self.passes_filters(bound, binding)
    }

    fn passes_filters(&self, just_bound: &[usize], binding: &mut Binding) -> bool {
        !self.query.filters.iter().any(|filter| {
            filter.slots.iter().any(|slot| just_bound.contains(slot))
                && filter.slots.iter().all(|&slot| binding.get(slot).is_some())
                && (self.refutes)(filter.condition, binding)
        })
    }
}
