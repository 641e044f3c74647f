//! All that a step of a timed plan may read and write, whatever the state.

use rustc_hash::FxHashMap;

use super::{Access, Accesses, Binding, Expr, GroundAction, Role, SymbolId, Task, Variable, World};

/// A numbered variable, and how it is accessed.
pub type Touch = (u32, Access);

/// Each list is sorted. An instant action has only a start.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    pub start: Vec<Touch>,
    /// What it reads `over all`.
    pub held: Vec<u32>,
    pub end: Vec<Touch>,
}

/// Numbers the variables as it meets them, and leaves out those that never change.
pub struct Footprints<'a> {
    task: &'a Task,
    changing: Vec<bool>,
    /// For each symbol, the derived symbols that depend on it.
    dependants: Vec<Vec<SymbolId>>,
    numbers: FxHashMap<Variable, u32>,
}

impl Footprint {
    pub fn at(&self, is_end: bool) -> &[Touch] {
        if is_end { &self.end } else { &self.start }
    }

    /// A variable that keeps two instants from coinciding.
    pub fn clash(one: &[Touch], other: &[Touch]) -> Option<u32> {
        let clashes = |&&(variable, access): &&Touch| {
            let same = other[other.partition_point(|it| it.0 < variable)..].iter();
            same.take_while(|it| it.0 == variable).any(|it| access.clashes_with(it.1))
        };
        one.iter().find(clashes).map(|it| it.0)
    }

    /// Whether an instant writes something that this step reads `over all`.
    pub fn is_disturbed_by(&self, instant: &[Touch]) -> bool {
        instant.iter().any(|it| it.1 != Access::Read && self.held.binary_search(&it.0).is_ok())
    }
}

impl<'a> Footprints<'a> {
    pub fn new(task: &'a Task) -> Self {
        let mut dependants = vec![Vec::new(); task.symbols.len()];
        let is_derived = |&symbol: &SymbolId| task.symbols[symbol].role == Role::Derived;
        for derived in SymbolId::all(task.symbols.len()).filter(is_derived) {
            task.basis_of(derived).into_iter().for_each(|symbol| dependants[symbol].push(derived));
        }
        let changing = task.ever_changing_symbols();
        Self { task, changing, dependants, numbers: FxHashMap::default() }
    }

    pub fn of(&mut self, call: &GroundAction) -> Footprint {
        let (task, world) = (self.task, World::default());
        let action = &task.actions[call.action];
        let [mut start, mut held, mut end] = [(); 3].map(|()| {
            let mut accesses = Accesses::new(task, &world, Binding::of(&call.args));
            accesses.takes_every_effect = true;
            accesses
        });
        match &action.timing {
            None if action.fixed_time.is_some() => start.effects(&action.effects),
            None => start.action(action),
            Some(timing) => {
                start.snap(&timing.start);
                start.expr(&timing.duration);
                held.expr(&timing.invariant);
                end.snap(&timing.end);
                for deferred in &timing.deferred {
                    start.each(&deferred.params, &mut |start| start.expr(&deferred.at_start));
                    held.each(&deferred.params, &mut |held| held.expr(&deferred.over_all));
                    end.each(&deferred.params, &mut |end| end.effects(&deferred.effects));
                }
            }
        }
        let [start, held, end] = [start, held, end].map(|it| self.numbered(it.found));
        Footprint { start, held: held.into_iter().map(|it| it.0).collect(), end }
    }

    pub fn of_condition(&mut self, condition: &Expr) -> Vec<Touch> {
        let world = World::default();
        let mut reads = Accesses::new(self.task, &world, Binding::default());
        reads.expr(condition);
        self.numbered(reads.found)
    }

    pub fn number_of(&self, variable: &Variable) -> Option<u32> {
        self.numbers.get(variable).copied()
    }

    /// Those met so far, by number.
    pub fn variables(&self) -> Vec<Variable> {
        let mut all = vec![Variable::new(SymbolId(0), &[]); self.numbers.len()];
        self.numbers.iter().for_each(|(variable, &at)| all[at as usize] = variable.clone());
        all
    }

    /// A derived predicate counts as one number, which every change to what it reads increases.
    fn numbered(&mut self, found: Vec<(Variable, Access)>) -> Vec<Touch> {
        let (mut touches, numbers) = (Vec::new(), &mut self.numbers);
        let mut add = |variable, access| {
            let next = numbers.len() as u32;
            touches.push((*numbers.entry(variable).or_insert(next), access));
        };
        for (variable, access) in found.into_iter().filter(|it| self.changing[it.0.symbol]) {
            if self.task.symbols[variable.symbol].role == Role::Derived {
                add(Variable::new(variable.symbol, &[]), Access::Read);
                continue;
            } else if access != Access::Read {
                let derived = self.dependants[variable.symbol].iter();
                derived.for_each(|&it| add(Variable::new(it, &[]), Access::Increase));
            }
            add(variable, access);
        }
        touches.sort_unstable();
        touches.dedup();
        touches
    }
}
