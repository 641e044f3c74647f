//! What rounding has done to the numbers of a world, along one plan.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::Rounded;
use super::{
    Binary, Binding, Change, Effect, Expr, ObjectId, Role, Sort, SymbolId, Task, Values, Variable,
    World,
};

/// It is shown each condition and effect before the world changes.
#[derive(Clone, Debug, Default)]
pub struct RoundingErrors {
    errors: FxHashMap<Variable, f64>,
    /// The first number whose rounding could have changed what happened.
    pub undecided: Option<String>,
}

struct WithErrors<'a>(&'a World, &'a FxHashMap<Variable, f64>);

impl Values for WithErrors<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        self.0.read(symbol, args)
    }

    fn error(&self, symbol: SymbolId, args: &[ObjectId]) -> f64 {
        self.1.get(&Variable::new(symbol, args)).copied().unwrap_or_default()
    }
}

impl RoundingErrors {
    /// Evaluates a condition or a number, and notes it if rounding leaves that open.
    pub fn check(
        &mut self,
        task: &Task,
        world: &World,
        expr: &Expr,
        binding: &mut Binding,
    ) -> Rounded {
        let result: Rounded = task.eval_as(expr, &WithErrors(world, &self.errors), binding);
        if !result.is_decided() && self.undecided.is_none() {
            let mut read = expr.symbols();
            read.retain(|&symbol| task.symbols[symbol].sort == Sort::Number);
            let rounded =
                read.iter().find(|&&it| self.errors.keys().any(|known| known.symbol == it));
            let name = rounded.or(read.first()).map(|&symbol| task.symbols[symbol].name.clone());
            self.undecided = name.or_else(|| Some(task.show_expr(expr, binding)));
        }
        result
    }

    pub fn check_goal(&mut self, task: &Task, world: &World) {
        self.check_rules(task, world);
        self.check(task, world, &task.goal, &mut Binding::default());
    }

    /// Checks the rules of the derived facts.
    fn check_rules(&mut self, task: &Task, world: &World) {
        let is_number = |&symbol: &SymbolId| task.symbols[symbol].sort == Sort::Number;
        let rules = task.strata.iter().flatten();
        for rule in rules.filter(|rule| rule.body.symbols().iter().any(is_number)) {
            let _ = task.for_each_binding(&rule.params, &mut Binding::default(), &mut |binding| {
                self.check(task, world, &rule.body, binding);
                ControlFlow::<()>::Continue(())
            });
        }
    }

    /// Checks a step's condition, and takes on the errors that its effects are about to make.
    pub fn take(
        &mut self,
        task: &Task,
        world: &World,
        condition: &Expr,
        effects: &[Effect],
        binding: &mut Binding,
    ) {
        self.check_rules(task, world);
        let mut results = Vec::new();
        if self.check(task, world, condition, binding).value == 1.0 {
            self.collect(task, world, effects, binding, &mut results);
        }
        for (variable, result) in results {
            let error = result.clamp(task.symbols[variable.symbol].range).stored_error();
            if !error.is_finite() {
                self.undecided.get_or_insert_with(|| task.show_variable(&variable));
            }
            self.errors.remove(&variable);
            self.errors.extend((error > 0.0).then_some((variable, error)));
        }
    }

    fn collect(
        &mut self,
        task: &Task,
        world: &World,
        effects: &[Effect],
        binding: &mut Binding,
        results: &mut Vec<(Variable, Rounded)>,
    ) {
        for effect in effects {
            match effect {
                Effect::When(condition, inner) => {
                    if self.check(task, world, condition, binding).value == 1.0 {
                        self.collect(task, world, inner, binding, results);
                    }
                }
                Effect::ForAll(params, inner) => {
                    let _ = task.for_each_binding(params, binding, &mut |binding| {
                        self.collect(task, world, inner, binding, results);
                        ControlFlow::<()>::Continue(())
                    });
                }
                Effect::Assign(it) if task.symbols[it.symbol].role == Role::Tally => {}
                Effect::Assign(it) => {
                    let operand = self.check(task, world, &it.value, binding);
                    let args = task.eval_args(&it.args, world, binding);
                    let Some(args) = args.filter(|_| task.symbols[it.symbol].sort == Sort::Number)
                    else {
                        continue;
                    };
                    let error = WithErrors(world, &self.errors).error(it.symbol, &args);
                    let old = Rounded::stored(
                        task.read(world, it.symbol, &args),
                        error,
                        (it.symbol, &args[..]),
                    );
                    let variable = Variable { symbol: it.symbol, args };
                    let earlier = results.iter().position(|it| it.0 == variable);
                    let old = earlier.map_or(old, |at| results.swap_remove(at).1);
                    results.push((variable, old.changed(it.change, operand)));
                }
            }
        }
    }
}

impl Rounded {
    pub fn changed(self, change: Change, operand: Self) -> Self {
        match change {
            Change::Set => operand,
            Change::Increase => self.binary(Binary::Add, operand),
            Change::Decrease => self.binary(Binary::Subtract, operand),
        }
    }
}
