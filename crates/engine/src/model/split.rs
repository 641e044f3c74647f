//! Splits each durative action into a start and an end, between which other steps may come (Long
//! and Fox, 2003). The result has no clock: `space::timed` adds that, and checks the invariants.

use super::{
    Action, ActionId, Assignment, Change, Comparison, Effect, Expr, ExprKind, Param, Role, Sort,
    Symbol, SymbolId, Task, Timing,
};
use crate::source::Span;

/// A start has the id of the action that it starts, and every symbol keeps its own.
pub struct SplitTask {
    pub task: Task,
    /// For each of its actions.
    pub halves: Vec<Half>,
}

#[derive(Clone, Debug)]
pub enum Half {
    /// An instant action, or timed literals.
    Whole,
    Start {
        running: SymbolId,
        invariant: Expr,
    },
    End(ActionId),
}

impl Task {
    /// The first effect that depends on more than the states at an action's start and end.
    pub fn unsplittable(&self) -> Option<&Span> {
        let deferred = self.timings().flat_map(|timing| &timing.deferred);
        deferred.flat_map(|it| it.over_all.conjuncts()).map(|it| &it.span).next()
    }

    fn timings(&self) -> impl Iterator<Item = &Timing> {
        self.actions.iter().filter_map(|action| action.timing.as_deref())
    }

    /// A half costs what its effects add to the metric, and nothing for the time.
    pub fn split(&self) -> Option<SplitTask> {
        self.unsplittable().is_none().then_some(())?;
        let mut split =
            SplitTask { task: self.clone(), halves: vec![Half::Whole; self.actions.len()] };
        split.task.goal = self.after_timed_literals(&self.goal);
        let supplies = Supplies::of(self);
        for (id, action) in self.action_ids().zip(&self.actions) {
            split.task.actions[id].fixed_time = None;
            if let Some(timing) = &action.timing {
                split.add_halves(id, action, timing, &supplies);
            }
        }
        Some(split)
    }
}

impl SplitTask {
    fn add_halves(&mut self, id: ActionId, action: &Action, written: &Timing, supplies: &Supplies) {
        let at = |kind| Expr::new(kind, &action.span);
        let (name, params, given) = (&action.name, &action.params[..], &written.duration);
        let running = self.declare(format!("running {name}"), params, Sort::Truth, action);
        let (mut first, mut last) = (Vec::new(), Vec::new());
        let mut duration = given.clone();
        if !given.is_fixed(&supplies.changing)
            && (written.reads_duration() || !written.end.bounds.is_empty())
        {
            duration = self.declare(format!("duration of {name}"), params, Sort::Number, action);
            first.push(set(&duration, given.clone()));
            last.push(set(&duration, at(ExprKind::Number(0.0))));
        }
        let (Timing { start, invariant: before, deferred, .. }, later) =
            (written.lasting(given), written.lasting(&duration));
        first.extend(start.effects);
        last.extend(later.end.effects);
        for (place, (early, late)) in deferred.into_iter().zip(later.deferred).enumerate() {
            let (name, all) = (
                format!("effect {} of {name} is due", place + 1),
                [params, &early.params].concat(),
            );
            let is_due = self.declare(name, &all, Sort::Truth, action);
            let [on, off] = [true, false].map(|truth| set(&is_due, at(ExprKind::Truth(truth))));
            first.push(Effect::ForAll(early.params, vec![Effect::When(early.at_start, vec![on])]));
            last.push(Effect::ForAll(late.params, vec![Effect::When(is_due, late.effects), off]));
        }
        first.push(set(&running, at(ExprKind::Truth(true))));
        last.push(set(&running, at(ExprKind::Truth(false))));

        let meets = |duration: &Expr, (test, bound): &(Comparison, Expr)| {
            Expr::new(
                ExprKind::Compare(*test, Box::new([duration.clone(), bound.clone()])),
                &bound.span,
            )
        };
        let mut to_start = vec![start.condition];
        let others = start.bounds.iter().filter(|it| it.1.span.bytes() != given.span.bytes());
        to_start.extend(others.map(|bound| meets(given, bound)));
        if !matches!(given.kind, ExprKind::Number(0.0..)) {
            let zero = Expr::new(ExprKind::Number(0.0), &given.span);
            to_start.push(meets(given, &(Comparison::AtLeast, zero)));
        }
        to_start
            .extend(before.conjuncts().into_iter().filter(|it| supplies.comes_first(it)).cloned());
        let mut to_end = vec![running.clone(), later.end.condition];
        to_end.extend(later.end.bounds.iter().map(|bound| meets(&duration, bound)));

        let objective = self.task.objective();
        let half = |word: &str, conditions: Vec<Expr>, effects| {
            let precondition = Expr::new(ExprKind::And(conditions), &action.precondition.span);
            let name = format!("{word} {name}");
            let half = Action { name, precondition, effects, timing: None, ..action.clone() };
            Action { cost: objective.cost_of(&half, &at(ExprKind::Number(0.0))), ..half }
        };
        self.task.actions[id] = half("start", to_start, first);
        self.task.actions.push(half("end", to_end, last));
        let ExprKind::Read(running, _) = running.kind else { unreachable!("it was declared so") };
        self.halves[id] = Half::Start { running, invariant: later.invariant };
        self.halves.push(Half::End(id));
    }

    /// A new variable for each binding of some parameters.
    fn declare(&mut self, name: String, params: &[Param], sort: Sort, action: &Action) -> Expr {
        let (symbol, span) = (SymbolId::new(self.task.symbols.len()), &action.span);
        self.task.symbols.push(Symbol::new(
            name,
            params.iter().map(|it| it.ty).collect(),
            sort,
            span,
        ));
        let args = params.iter().map(|it| Expr::new(ExprKind::Param(it.slot), span));
        Expr::new(ExprKind::Read(symbol, args.collect()), span)
    }
}

fn set(read: &Expr, value: Expr) -> Effect {
    let ExprKind::Read(symbol, args) = read.kind.clone() else {
        unreachable!("it was declared so")
    };
    Effect::Assign(Assignment { symbol, args, change: Change::Set, value, span: read.span.clone() })
}

/// Which starts may make an invariant true.
struct Supplies<'a> {
    task: &'a Task,
    changing: Vec<bool>,
}

impl<'a> Supplies<'a> {
    fn of(task: &'a Task) -> Self {
        Self { task, changing: task.ever_changing_symbols() }
    }

    /// Whether part of an invariant can be asked for just before the start. It cannot if the start
    /// may supply it, or two that supply each other may have to coincide.
    fn comes_first(&self, part: &Expr) -> bool {
        let waits = |it: &Timing| {
            it.invariant.conjuncts().iter().any(|part| self.suppliers(part).next().is_some())
        };
        !self.suppliers(part).any(waits)
    }

    fn suppliers(&self, part: &Expr) -> impl Iterator<Item = &'a Timing> {
        self.task.timings().filter(move |timing| {
            Effect::assignments(&timing.start.effects)
                .iter()
                .any(|it| self.may_make(it, part, true))
        })
    }

    fn may_make(&self, effect: &Assignment, condition: &Expr, truth: bool) -> bool {
        let is_derived = |symbol: SymbolId| self.task.symbols[symbol].role == Role::Derived;
        match &condition.kind {
            ExprKind::Read(symbol, _) if !is_derived(*symbol) => {
                *symbol == effect.symbol
                    && !matches!(effect.value.kind, ExprKind::Truth(it) if it != truth)
            }
            ExprKind::Not(inner) => self.may_make(effect, inner, !truth),
            _ => (condition.symbols().into_iter())
                .any(|it| self.task.basis_of(it).contains(&effect.symbol)),
        }
    }
}
