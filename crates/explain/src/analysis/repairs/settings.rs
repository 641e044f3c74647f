//! The starting values that could be different, judged by the values around them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::candidates::{Candidate, Family, Fit};
use super::edit::Edit;
use super::pattern::Pattern;
use crate::limits;
use crate::model::{
    Action, Args, Comparison, Expr, ExprKind, ObjectId, Role, Sort, SymbolId, Task, Variable,
};

/// The most entries of one symbol that are looked at.
const MOST_ENTRIES: usize = 50_000;
/// The most members of an enumeration that are tried.
const MOST_MEMBERS: usize = 200;

/// What a task starts with, symbol by symbol.
pub struct Start<'a> {
    pub task: &'a Task,
    pub changing: Vec<bool>,
    /// The arguments of the atoms that are true, and of the other variables that have a value.
    pub entries: Vec<BTreeSet<Args>>,
    /// The largest number in the task.
    scale: f64,
}

impl<'a> Start<'a> {
    pub fn of(task: &'a Task) -> Self {
        let (mut entries, mut scale) = (vec![BTreeSet::new(); task.symbols.len()], 1.0_f64);
        for (variable, value) in task.initial.iter().take_while(|_| limits::spend(1).is_ok()) {
            entries[variable.symbol].insert(variable.args.clone());
            if task.symbols[variable.symbol].sort == Sort::Number {
                scale = scale.max(value.abs());
            }
        }
        for expr in task.expressions() {
            expr.visit(&mut |part| {
                if let ExprKind::Number(number) = part.kind {
                    scale = scale.max(number.abs());
                }
            });
        }
        Self { task, changing: task.changing_symbols(), entries, scale: scale.min(1e12) }
    }

    /// Every change to one entry of a symbol, the likeliest first.
    pub fn candidates(&self, symbol: SymbolId) -> Vec<Candidate> {
        let (task, pattern) = (self.task, Pattern::of(self, symbol));
        let is_tested = self.is_tested(symbol);
        let is_added = task.actions.iter().flat_map(|it| it.assignments()).any(|effect| {
            effect.symbol == symbol && !matches!(effect.value.kind, ExprKind::Truth(false))
        });
        let (mut found, equalities) = (Vec::new(), self.equalities(symbol));
        let mut room = MOST_ENTRIES;
        let _ = for_each_tuple(&self.argument_domains(symbol), &mut Args::new(), &mut |args| {
            let variable = Variable::new(symbol, args);
            let old = task.value_of(&task.initial, &variable);
            let mut offer = |value: f64, fit, bisect_from| {
                let value = task.symbols[symbol].clamp(value);
                let edit = Edit::Start(vec![(variable.clone(), value)]);
                let plain = Candidate::new(edit, Family::Symbol(symbol), fit);
                let has_precedent = !self.entries[symbol].is_empty();
                found.extend((value != old).then_some(Candidate {
                    has_precedent,
                    bisect_from,
                    ..plain
                }));
            };
            let far = (10.0 * self.scale).ceil();
            match task.symbols[symbol].sort {
                Sort::Truth if old == 1.0 => offer(0.0, Fit::Neutral, None),
                Sort::Truth => offer(1.0, pattern.fit(args, is_added), None),
                Sort::Object(ty) => {
                    let members = task.types[ty].members.iter().take(MOST_MEMBERS);
                    members.for_each(|member| offer(member.value(), Fit::Unusual, None));
                }
                Sort::Number if old.is_nan() => {
                    let is_loop = pattern.is_loop(args);
                    let fit = if is_loop { Fit::Unusual } else { Fit::FillsGap };
                    offer(self.typical(&variable), fit, None);
                    if is_tested && !is_loop {
                        offer(far, fit, Some(0.0));
                    }
                }
                Sort::Number if is_tested => {
                    let lowering = if self.changing[symbol] { Fit::Neutral } else { Fit::Unusual };
                    offer(old + far, Fit::Neutral, Some(old));
                    offer(if old > 0.0 { 0.0 } else { old - far }, lowering, Some(old));
                    // An equality is met by one value, and missed by a generous one.
                    let near = equalities.iter().flat_map(|&wanted| [wanted, old.floor() + 1.0]);
                    near.for_each(|value| offer(value, Fit::Neutral, None));
                }
                Sort::Number => {}
            }
            room -= 1;
            if room > 0 && found.len() < MOST_ENTRIES && limits::spend(4).is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        found.sort_by_cached_key(|it| (it.fit, pattern.familiarity(&it.setting().0.args)));
        found
    }

    /// Whether a condition reads it, or an effect on something that a condition may read.
    fn is_tested(&self, symbol: SymbolId) -> bool {
        let task = self.task;
        let count = |expr: &Expr| expr.symbols().iter().filter(|&&read| read == symbol).count();
        let effects = task.actions.iter().flat_map(|action| action.assignments());
        let tallied = effects.filter(|it| task.symbols[it.symbol].role == Role::Tally);
        let costs = task.actions.iter().map(|it| &it.cost).chain(tallied.map(|it| &it.value));
        task.expressions().map(count).sum::<usize>() > costs.map(count).sum()
    }

    /// The numbers that some condition wants it to equal.
    fn equalities(&self, symbol: SymbolId) -> Vec<f64> {
        let mut wanted = Vec::new();
        for expr in self.task.expressions() {
            expr.visit(&mut |part| {
                if let ExprKind::Compare(Comparison::Equal, sides) = &part.kind
                    && let ExprKind::Number(number) = sides[1].kind
                    && sides[0].symbols().contains(&symbol)
                    && !wanted.contains(&number)
                {
                    wanted.push(number);
                }
            });
        }
        wanted
    }

    /// For a number without a value: that of the way back, or of another entry, or else 0.
    fn typical(&self, variable: &Variable) -> f64 {
        let entries = &self.entries[variable.symbol];
        let mirror: Args = variable.args.iter().rev().copied().collect();
        let model = entries.get(&mirror).or(entries.first());
        model.map_or(0.0, |args| self.task.read(&self.task.initial, variable.symbol, args))
    }

    /// For each argument, the objects with which something can read or change the symbol. Static
    /// preconditions stand in for the types of an untyped domain.
    fn argument_domains(&self, symbol: SymbolId) -> Vec<BTreeSet<ObjectId>> {
        let (task, types) = (self.task, &self.task.symbols[symbol].params);
        let mut domains = vec![BTreeSet::new(); types.len()];
        let mut is_used = false;
        let mut note = |args: &[Expr], action: Option<&Action>| {
            is_used = true;
            for ((arg, domain), &ty) in args.iter().zip(&mut domains).zip(types) {
                let mut objects = task.types[ty].members.clone();
                match (&arg.kind, action) {
                    (ExprKind::Object(object), _) => objects = vec![*object],
                    (&ExprKind::Param(slot), Some(action)) if slot < action.params.len() => {
                        objects.retain(|&it| task.types[action.params[slot].ty].contains(it));
                        for allowed in self.static_columns(&action.precondition, slot, symbol) {
                            objects.retain(|object| allowed.contains(object));
                        }
                    }
                    _ => {}
                }
                domain.extend(objects);
            }
        };
        let of_actions = task.actions.iter().flat_map(|action| {
            action.expressions().into_iter().map(move |expr| (expr, Some(action)))
        });
        let others = task.strata.iter().flatten().map(|rule| &rule.body).chain([&task.goal]);
        for (expr, action) in of_actions.chain(others.map(|expr| (expr, None))) {
            expr.visit(&mut |part| match &part.kind {
                ExprKind::Read(read, args) if *read == symbol => note(args, action),
                _ => {}
            });
        }
        for action in task.actions.iter().filter(|_| task.symbols[symbol].sort == Sort::Number) {
            let effects = action.assignments().into_iter().filter(|it| it.symbol == symbol);
            effects.for_each(|effect| note(&effect.args, Some(action)));
        }
        if is_used && !domains.iter().any(BTreeSet::is_empty) {
            domains
        } else {
            vec![BTreeSet::new()]
        }
    }

    /// For each static atom of a precondition, the objects that it allows a parameter.
    fn static_columns(&self, of: &Expr, slot: usize, except: SymbolId) -> Vec<FxHashSet<ObjectId>> {
        let column = |condition: &Expr| {
            let ExprKind::Read(symbol, args) = &condition.kind else { return None };
            let at =
                args.iter().position(|it| matches!(it.kind, ExprKind::Param(p) if p == slot))?;
            let is_static = !self.changing[*symbol] && *symbol != except;
            is_static.then(|| self.entries[*symbol].iter().map(|args| args[at]).collect())
        };
        of.conjuncts().into_iter().filter_map(column).collect()
    }
}

fn for_each_tuple(
    domains: &[BTreeSet<ObjectId>],
    args: &mut Args,
    visit: &mut dyn FnMut(&Args) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let Some(domain) = domains.get(args.len()) else { return visit(args) };
    domain.iter().try_for_each(|&object| {
        args.push(object);
        let flow = for_each_tuple(domains, args, visit);
        args.pop();
        flow
    })
}
