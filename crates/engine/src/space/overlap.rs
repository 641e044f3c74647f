//! Might durative actions that overlap reach a goal that one at a time cannot? A task that needs
//! them to has required concurrency (Cushing and others, 2007).
//!
//! Each action is split into a start and an end, which any other steps may come between. Clocks
//! are left out, so every timed plan is also a plan of the split task, with the ends first wherever
//! several things happen at once. If the split task has no plan, neither has the real one.

use std::sync::Arc;

use super::{ForwardSpace, StateGraph};
use crate::ground::{Grounding, Relevant, Starts};
use crate::limits;
use crate::model::{
    Action, Aggregate, Assignment, Change, Comparison, Effect, Expr, ExprKind, Role, Snap, Sort,
    Symbol, SymbolId, Task, Timing,
};

/// The proof is given up once the split task's states take this much.
const MOST_BYTES: usize = 8 << 20;

/// True only with a proof.
pub fn has_no_timed_plan(task: &Task) -> bool {
    let ground = split(task).and_then(|it| Grounding::new(Arc::new(it), Starts::Given).ok());
    let Some(ground) = ground.map(Arc::new) else { return false };
    if !ground.goals.iter().all(|goal| ground.bounds.can_hold(goal)) {
        return true;
    }
    let space = ForwardSpace::new(ground.clone(), Relevant::to(&ground, &ground.goals, &[]), false);
    let mut states = StateGraph::new(&space);
    while !states.is_complete() {
        let is_goal = states.graph[petgraph::graph::NodeIndex::new(states.expanded)];
        let is_spent = states.bytes() > MOST_BYTES || limits::spend(64).is_err();
        if is_goal || is_spent || states.expand_next(&space).is_err() {
            return false;
        }
    }
    true
}

/// `None` if an end depends on more than the state that it meets.
fn split(task: &Task) -> Option<Task> {
    let changing = task.changing_symbols();
    let mut split = Task { actions: Vec::new(), ..task.clone() };
    let timings = || task.actions.iter().filter_map(|action| action.timing.as_deref());
    let starts = Writes::of(task, timings().map(|timing| &timing.start));
    let ends = Writes::of(task, timings().map(|timing| &timing.end));
    for action in &task.actions {
        let blank = Action::new(&action.name, action.params.clone(), &action.span);
        let Some(timing) = &action.timing else {
            split.actions.push(Action { cost: blank.cost, ..action.clone() });
            continue;
        };
        let fixed = timing.start.bounds.iter().find(|bound| bound.0 == Comparison::Equal);
        let is_known = fixed.is_some_and(|(_, duration)| duration.is_fixed(&changing));
        (timing.deferred.is_empty() && (is_known || !timing.reads_duration())).then_some(())?;
        let Timing { mut start, invariant, mut end, .. } = timing.lasting(&timing.duration);
        let at = |kind| Expr::new(kind, &action.span);
        let is_possible = fixed.map(|(_, duration)| {
            let sides = Box::new([duration.clone(), at(ExprKind::Number(0.0))]);
            at(ExprKind::Compare(Comparison::AtLeast, sides))
        });
        let mut conditions = [vec![start.condition], Vec::new(), vec![end.condition]];
        conditions[0].extend(is_possible);
        let is_idle =
            start.effects.is_empty() && conditions[0].iter().all(|it| it.is_fixed(&changing));
        for part in invariant.conjuncts() {
            let (holds_before, holds_after) =
                (!starts.may_make(part, true), !ends.may_make(part, false));
            conditions[0].extend((holds_before && !is_idle).then(|| part.clone()));
            conditions[if holds_after { 2 } else { 1 }].push(part.clone());
        }
        let effects = [std::mem::take(&mut start.effects), std::mem::take(&mut end.effects)];
        add_phases(&mut split, blank, conditions, effects, is_idle);
    }
    Some(split)
}

/// Adds an action's start, a moment in its middle if that needs anything, and its end.
fn add_phases(
    task: &mut Task,
    blank: Action,
    [mut first, mut middle, mut last]: [Vec<Expr>; 3],
    [mut start, mut end]: [Vec<Effect>; 2],
    is_idle: bool,
) {
    let at = |kind| Expr::new(kind, &blank.span);
    let phase = |conditions, effects| Action {
        precondition: at(ExprKind::And(conditions)),
        effects,
        ..blank.clone()
    };
    if is_idle && middle.is_empty() {
        first.append(&mut last);
        return task.actions.push(phase(first, end));
    }
    let args = Vec::from_iter(blank.params.iter().map(|param| at(ExprKind::Param(param.slot))));
    // An action may overlap itself, and its copies are counted as one or many.
    let [running, repeated, has_held] = ["running", "repeated", "held"].map(|name| {
        let types = blank.params.iter().map(|param| param.ty).collect();
        task.symbols.push(Symbol::new(name, types, Sort::Truth, &blank.span));
        SymbolId::new(task.symbols.len() - 1)
    });
    let is = |symbol| at(ExprKind::Read(symbol, args.clone()));
    let set = |symbol, truth| {
        let (args, value, span) = (args.clone(), at(ExprKind::Truth(truth)), blank.span.clone());
        Effect::Assign(Assignment { symbol, args, change: Change::Set, value, span })
    };
    start.extend([set(running, true), Effect::When(is(running), vec![set(repeated, true)])]);
    task.actions.push(phase(first, start));
    if !middle.is_empty() {
        middle.push(is(running));
        task.actions.push(phase(middle, vec![set(has_held, true)]));
        last.push(is(has_held));
    }
    last.push(is(running));
    task.actions.push(phase([&last[..], &[is(repeated)]].concat(), end.clone()));
    let finish = vec![set(running, false), set(has_held, false)];
    end.extend([set(repeated, false), Effect::When(is(repeated).negated(), finish)]);
    task.actions.push(phase(last, end));

    let (params, body) = (blank.params.clone(), Box::new(is(running).negated()));
    let has_ended = at(ExprKind::Over { aggregate: Aggregate::All, params, filter: None, body });
    task.goal = at(ExprKind::And(vec![task.goal.clone(), has_ended]));
}

/// For each symbol, whether some snap actions may make it false, and whether true.
struct Writes(Vec<[bool; 2]>);

impl Writes {
    fn of<'a>(task: &Task, snaps: impl Iterator<Item = &'a Snap>) -> Self {
        let mut writes =
            Vec::from_iter(task.symbols.iter().map(|it| [it.role == Role::Derived; 2]));
        for effect in snaps.flat_map(|snap| Effect::assignments(&snap.effects)) {
            match effect.value.kind {
                ExprKind::Truth(truth) => writes[effect.symbol][usize::from(truth)] = true,
                _ => writes[effect.symbol] = [true; 2],
            }
        }
        Self(writes)
    }

    fn may_make(&self, condition: &Expr, truth: bool) -> bool {
        match &condition.kind {
            ExprKind::Read(symbol, _) => self.0[*symbol][usize::from(truth)],
            ExprKind::Not(inner) => self.may_make(inner, !truth),
            _ => condition.symbols().into_iter().any(|symbol| self.0[symbol] != [false; 2]),
        }
    }
}
