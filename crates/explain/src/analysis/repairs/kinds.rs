//! Which objects, parameters and arguments stand for the same kind of thing. In an untyped domain
//! only their use tells.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use crate::model::{ActionId, Dialect, Expr, ExprKind, SymbolId, Task, TypeId};

/// The most ways to give one predicate its arguments in one action.
const MOST_TUPLES: usize = 24;

pub struct Kinds {
    sets: UnionFind<usize>,
    with_objects: FxHashSet<usize>,
    /// Where the arguments of each symbol, and the parameters of each action, come after the objects.
    symbols: Vec<usize>,
    actions: Vec<usize>,
}

impl Kinds {
    pub fn of(task: &Task) -> Self {
        let mut count = task.objects.len();
        let mut reserve = |more: usize| {
            count += more;
            count - more
        };
        let symbols = Vec::from_iter(task.symbols.iter().map(|it| reserve(it.params.len())));
        let actions = Vec::from_iter(task.actions.iter().map(|it| reserve(it.params.len())));
        let mut sets = UnionFind::new(count);
        for (variable, _) in task.initial.iter() {
            for (at, object) in (symbols[variable.symbol]..).zip(&variable.args) {
                sets.union(at, object.index());
            }
        }
        let mut join = |symbol: SymbolId, args: &[Expr], params: std::ops::Range<usize>| {
            for (at, arg) in (symbols[symbol]..).zip(args) {
                match arg.kind {
                    ExprKind::Object(object) => _ = sets.union(at, object.index()),
                    ExprKind::Param(slot) if slot < params.len() => {
                        _ = sets.union(at, params.start + slot)
                    }
                    _ => {}
                }
            }
        };
        let mut exprs = vec![(&task.goal, 0..0)];
        for (action, &first) in task.actions.iter().zip(&actions) {
            let params = first..first + action.params.len();
            action.assignments().iter().for_each(|it| join(it.symbol, &it.args, params.clone()));
            exprs.extend(action.expressions().into_iter().map(|expr| (expr, params.clone())));
        }
        for (expr, params) in exprs {
            expr.visit(&mut |part| {
                if let ExprKind::Read(symbol, args) = &part.kind {
                    join(*symbol, args, params.clone());
                }
            });
        }
        let with_objects = (0..task.objects.len()).map(|object| sets.find(object)).collect();
        Self { sets, with_objects, symbols, actions }
    }

    /// False only if each stands for some objects, and never for the same.
    fn may_be_alike(&self, a: usize, b: usize) -> bool {
        self.sets.equiv(a, b)
            || [a, b].iter().any(|&it| !self.with_objects.contains(&self.sets.find(it)))
    }

    /// The ways to give a predicate distinct parameters of an action.
    pub fn tuples(&self, task: &Task, action: ActionId, symbol: SymbolId) -> Vec<Vec<usize>> {
        let mut tuples = vec![Vec::new()];
        for (at, &ty) in (self.symbols[symbol]..).zip(&task.symbols[symbol].params) {
            let fits = |&slot: &usize| {
                let own = task.actions[action].params[slot].ty;
                let is_untyped = task.dialect == Dialect::Pddl && own == TypeId(0);
                match is_untyped {
                    true => own == ty && self.may_be_alike(at, self.actions[action] + slot),
                    false => {
                        own == ty
                            || task.types[own].members.iter().all(|&it| task.types[ty].contains(it))
                    }
                }
            };
            let slots = Vec::from_iter((0..task.actions[action].params.len()).filter(fits));
            let longer = tuples.iter().flat_map(|tuple: &Vec<usize>| {
                slots
                    .iter()
                    .filter(|it| !tuple.contains(it))
                    .map(|&it| [&tuple[..], &[it]].concat())
            });
            tuples = longer.take(MOST_TUPLES).collect();
        }
        tuples
    }
}
