//! Steps with the same time stamp must not interfere: PDDL 2.1's rule of no moving targets (Fox and
//! Long, 2003). Those that pass give the same result in any order.

use std::cell::RefCell;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use crate::model::{
    Binding, Change, Effect, GroundAction, ObjectId, Sort, SymbolId, Task, Values, Variable, World,
};

/// Two steps may share a variable only if they access it in the same way, and neither assigns it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AccessKind {
    Read,
    Add,
    Delete,
    Increase,
    Assign,
}

/// The steps taken so far at one time, by the variables that they access.
#[derive(Clone, Default)]
pub struct Happening(FxHashMap<(Variable, AccessKind), GroundAction>);

impl Happening {
    /// Adds a step that is about to be taken in `world`, or says what it interferes with.
    pub fn join(&mut self, task: &Task, world: &World, step: &GroundAction) -> Result<(), String> {
        use AccessKind::{Add, Assign, Delete, Increase, Read};
        let (action, binding) = (&task.actions[step.action], &mut Binding::of(&step.args));
        let log = AccessLog { task, world, accesses: RefCell::default() };
        task.eval(&action.precondition, &log, binding);
        task.eval(&action.cost, &log, binding);
        log.effects(&action.effects, binding);
        let accesses = log.accesses.into_inner();
        for (variable, access) in &accesses {
            let all = [Read, Add, Delete, Increase, Assign].into_iter();
            let mut clashing = all.filter(|other| other != access || *other == Assign);
            if let Some(other) = clashing.find_map(|it| self.0.get(&(variable.clone(), it))) {
                let [step, other] = [step, other].map(|step| task.show_call(step));
                let variable = task.show_variable(variable);
                let clash = format!("{step} has the same time as {other}");
                return Err(format!("{clash}, and they interfere over {variable}"));
            }
        }
        self.0.extend(accesses.into_iter().map(|access| (access, step.clone())));
        Ok(())
    }
}

/// A state that notes what is read from it.
struct AccessLog<'a> {
    task: &'a Task,
    world: &'a World,
    accesses: RefCell<Vec<(Variable, AccessKind)>>,
}

impl Values for AccessLog<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.accesses.borrow_mut().push((Variable::new(symbol, args), AccessKind::Read));
        self.world.read(symbol, args)
    }
}

impl AccessLog<'_> {
    fn effects(&self, effects: &[Effect], binding: &mut Binding) {
        let task = self.task;
        for effect in effects {
            match effect {
                Effect::When(condition, inner) if task.holds(condition, self, binding) => {
                    self.effects(inner, binding);
                }
                Effect::When(..) => {}
                Effect::ForAll(params, inner) => {
                    let _ = task.for_each_binding::<()>(params, binding, &mut |binding| {
                        self.effects(inner, binding);
                        ControlFlow::Continue(())
                    });
                }
                Effect::Assign(it) => {
                    let Some(args) = task.eval_args(&it.args, self, binding) else { continue };
                    let is_true = task.holds(&it.value, self, binding);
                    let access = match (task.symbols[it.symbol].sort, it.change) {
                        (Sort::Truth, _) if is_true => AccessKind::Add,
                        (Sort::Truth, _) => AccessKind::Delete,
                        (_, Change::Set) => AccessKind::Assign,
                        _ => AccessKind::Increase,
                    };
                    self.accesses.borrow_mut().push((Variable::new(it.symbol, &args), access));
                }
            }
        }
    }
}
