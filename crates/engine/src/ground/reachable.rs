//! Semi-naive evaluation of the task's Datalog program: each new tuple is joined with those before it.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Starts;
use super::budget::{MAX_INSTANCES, Overrun, SizeCheck};
use super::join::{Atom, Join, Query, Relation};
use super::program::{DatalogRule, Program, action_relation};
use super::sieve::Sieve;
use crate::limits::{self, Halt};
use crate::model::Rounded;
use crate::model::{
    ActionId, Args, Binding, Expr, GroundAction, ObjectId, Role, Sort, SymbolId, Task, UNDEFINED,
    Values,
};

pub struct Reachable {
    pub relations: Vec<Relation>,
    /// For each symbol, whether its values are the same in every state.
    pub is_static: Vec<bool>,
    actions: std::ops::Range<usize>,
}

impl Reachable {
    pub fn find(task: &Task, starts: Starts, budget: &SizeCheck) -> Result<Self, Halt> {
        let program = Program::new(task);
        let mut relations: Vec<Relation> = Vec::new();
        relations.resize_with(program.relation_count, Relation::default);
        relations[..task.symbols.len()].iter_mut().for_each(|relation| relation.is_indexed = true);
        let mut triggers = vec![Vec::new(); relations.len()];
        for rule in &program.rules {
            for (position, atom) in rule.query.atoms.iter().enumerate() {
                relations[atom.relation].is_indexed |= rule.query.atoms.len() > 1;
                triggers[atom.relation].push((rule, position));
            }
        }
        let first_action = action_relation(task, ActionId(0));
        let actions = first_action..first_action + task.actions.len();
        let reachable = Self { relations, is_static: static_symbols(task, starts), actions };
        let sieve = Sieve::new(task, &reachable.is_static);
        let mut fixpoint =
            Fixpoint { task, budget, sieve, reachable, unrevealed: Vec::new(), calls: 0, atoms: 0 };

        fixpoint.seed(&program, starts)?;
        for rule in &program.rules {
            fixpoint.fire(rule, None)?;
        }
        while let Some(relation) = fixpoint.unrevealed.pop() {
            while let Some(tuple) = fixpoint.reachable.relations[relation].reveal_next() {
                limits::spend(1)?;
                for &(rule, position) in &triggers[relation] {
                    fixpoint.fire(rule, Some((position, &tuple)))?;
                }
            }
        }
        Ok(fixpoint.reachable)
    }

    /// A relation's tuples, in the order of their objects.
    pub fn sorted(&self, relation: usize) -> Vec<&Args> {
        let mut tuples: Vec<_> = self.relations[relation].tuples.iter().collect();
        tuples.sort_unstable();
        tuples
    }

    pub fn calls(&self, action: ActionId) -> impl Iterator<Item = GroundAction> {
        let tuples = self.sorted(self.actions.start + action.index());
        tuples.into_iter().map(move |args| GroundAction { action, args: args.clone() })
    }
}

fn static_symbols(task: &Task, starts: Starts) -> Vec<bool> {
    let is_fixed_unless_written =
        |role| role == Role::Constant || (starts == Starts::Given && role != Role::Derived);
    let mut is_static: Vec<_> =
        task.symbols.iter().map(|s| is_fixed_unless_written(s.role)).collect();
    for assignment in task.actions.iter().flat_map(|action| action.assignments()) {
        is_static[assignment.symbol] = false;
    }
    is_static
}

struct Fixpoint<'a> {
    task: &'a Task,
    budget: &'a SizeCheck,
    sieve: Sieve<'a>,
    reachable: Reachable,
    /// Relations that have tuples waiting to be joined.
    unrevealed: Vec<usize>,
    calls: usize,
    atoms: usize,
}

impl Fixpoint<'_> {
    fn seed(&mut self, program: &Program<'_>, starts: Starts) -> Result<(), Halt> {
        let task = self.task;
        for (variable, value) in task.initial.iter() {
            limits::spend(1)?;
            if task.symbols[variable.symbol].sort == Sort::Truth && value == 1.0 {
                self.reachable.relations[variable.symbol].tuples.insert(variable.args.clone());
            }
        }
        for (id, symbol) in SymbolId::all(task.symbols.len()).zip(&task.symbols) {
            let is_free = starts == Starts::Any && matches!(symbol.role, Role::State | Role::Tally);
            if is_free || program.written_anywhere.contains(&id) {
                let params = symbol.params.iter().copied().enumerate().collect();
                let heads = vec![Atom::over(id.index(), 0..symbol.params.len())];
                let query = Query { params, ..Query::default() };
                self.fire(&DatalogRule { heads, query, span: &symbol.span }, None)?;
            }
        }
        for relation in &mut self.reachable.relations {
            while relation.reveal_next().is_some() {
                limits::spend(1)?;
            }
        }
        Ok(())
    }

    /// Adds the heads of every match, or of those that use a `new` tuple at one position.
    fn fire(&mut self, rule: &DatalogRule<'_>, new: Option<(usize, &Args)>) -> Result<(), Halt> {
        let Self { task, budget, reachable, .. } = &*self;
        let relations = &reachable.relations;
        let makes_calls = reachable.actions.contains(&rule.heads[0].relation);
        let (count, overrun) =
            if makes_calls { (self.calls, Overrun::Actions) } else { (self.atoms, Overrun::Atoms) };

        let mut found = IndexSet::<_, FxBuildHasher>::default();
        let mut collect = |binding: &mut Binding| {
            for head in &rule.heads {
                let known = &relations[head.relation].tuples;
                let tuple = head.tuple(binding).filter(|tuple| !known.contains(tuple));
                found.extend(tuple.map(|tuple| (head.relation, tuple)));
            }
            if makes_calls {
                limits::report(count + found.len());
            }
            if count + found.len() > MAX_INSTANCES { Err(overrun) } else { Ok(()) }
        };
        let statics = Statics { task, is_static: &reachable.is_static };
        let refutes = &|filter: &Expr, binding: &mut Binding| {
            task.eval_as::<Rounded>(filter, &statics, binding) == Rounded::exact(0.0)
        };
        let join =
            Join { task, relations, budget, query: &rule.query, refutes, sieve: Some(&self.sieve) };
        match new {
            Some((position, tuple)) => join.run_from(position, tuple, &mut collect),
            None => join.run(&mut Binding::default(), &mut collect),
        }
        .map_err(|overrun| overrun.halt(rule.span))?;

        *(if makes_calls { &mut self.calls } else { &mut self.atoms }) += found.len();
        for (relation, tuple) in found {
            limits::spend(1)?;
            self.reachable.relations[relation].tuples.insert(tuple);
            if self.unrevealed.last() != Some(&relation) {
                self.unrevealed.push(relation);
            }
        }
        Ok(())
    }
}

/// Reads what never changes, and leaves the rest undefined, which here means "could be anything".
struct Statics<'a> {
    task: &'a Task,
    is_static: &'a [bool],
}

impl Values for Statics<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        if self.is_static[symbol] { self.task.initial.read(symbol, args) } else { Some(UNDEFINED) }
    }
}
