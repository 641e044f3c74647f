//! What a step reads and writes, for PDDL 2.1's rule of no moving targets (Fox and Long, 2003).
//! Steps that do not interfere give the same result in any order.

use std::ops::ControlFlow;

use super::{
    Action, Assignment, Binding, Change, Effect, Expr, ExprKind, Param, Snap, Sort, Task, Variable,
    World,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Access {
    Read,
    Add,
    Delete,
    Increase,
    Assign,
}

impl Access {
    pub const ALL: [Self; 5] = [Self::Read, Self::Add, Self::Delete, Self::Increase, Self::Assign];

    /// Two steps may share a variable only if they access it in the same way, and neither assigns it.
    pub fn clashes_with(self, other: Self) -> bool {
        other != self || other == Self::Assign
    }

    pub fn clashing(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&other| self.clashes_with(other))
    }
}

/// The accesses of one instant. A condition reads all that it mentions, even where less decides it.
pub struct Accesses<'a> {
    task: &'a Task,
    world: &'a World,
    binding: Binding,
    /// Counts an effect whether or not its condition holds.
    pub takes_every_effect: bool,
    pub found: Vec<(Variable, Access)>,
}

impl<'a> Accesses<'a> {
    /// For a step with these arguments, about to happen in `world`.
    pub fn new(task: &'a Task, world: &'a World, binding: Binding) -> Self {
        Self { task, world, binding, takes_every_effect: false, found: Vec::new() }
    }

    pub fn action(&mut self, action: &Action) {
        self.expr(&action.precondition);
        self.expr(&action.cost);
        self.effects(&action.effects);
    }

    pub fn snap(&mut self, snap: &Snap) {
        snap.bounds.iter().for_each(|(_, bound)| self.expr(bound));
        self.expr(&snap.condition);
        self.effects(&snap.effects);
    }

    pub fn expr(&mut self, expr: &Expr) {
        if let ExprKind::Read(symbol, args) = &expr.kind
            && let Some(args) = self.task.eval_args(args, self.world, &mut self.binding)
        {
            self.found.push((Variable { symbol: *symbol, args }, Access::Read));
        }
        let params = match &expr.kind {
            ExprKind::Over { params, .. } => &params[..],
            _ => &[],
        };
        self.each(params, &mut |this| expr.children().for_each(|child| this.expr(child)));
    }

    pub fn effects(&mut self, effects: &[Effect]) {
        for effect in effects {
            match effect {
                Effect::When(condition, inner) => {
                    self.expr(condition);
                    if self.takes_every_effect
                        || self.task.holds(condition, self.world, &mut self.binding)
                    {
                        self.effects(inner);
                    }
                }
                Effect::ForAll(params, inner) => self.each(params, &mut |this| this.effects(inner)),
                Effect::Assign(assignment) => self.assignment(assignment),
            }
        }
    }

    pub fn each(&mut self, params: &[Param], visit: &mut dyn FnMut(&mut Self)) {
        if params.is_empty() {
            return visit(self);
        }
        let (task, mut outer) = (self.task, self.binding.clone());
        let _ = task.for_each_binding::<()>(params, &mut outer, &mut |binding| {
            self.binding = binding.clone();
            visit(self);
            ControlFlow::Continue(())
        });
        self.binding = outer;
    }

    fn assignment(&mut self, assignment: &Assignment) {
        let (task, Assignment { symbol, args, change, value, .. }) = (self.task, assignment);
        args.iter().chain([value]).for_each(|part| self.expr(part));
        let Some(args) = task.eval_args(args, self.world, &mut self.binding) else { return };
        let access = match (task.symbols[*symbol].sort, change) {
            (Sort::Truth, _) if task.holds(value, self.world, &mut self.binding) => Access::Add,
            (Sort::Truth, _) => Access::Delete,
            (_, Change::Set) => Access::Assign,
            _ => Access::Increase,
        };
        self.found.push((Variable { symbol: *symbol, args }, access));
    }
}
