//! Regression through effects that still have parameters (Pednault, 1989; Rintanen, 2008): what
//! an expression will be worth after them, in terms of the state before.

use crate::model::{
    Aggregate, Assignment, Binary, Change, Comparison, Effect, Expr, ExprKind, Param, Sort,
    SymbolId, Task, Timing,
};
use crate::source::Span;

use super::variables::MAX_IN_SCOPE;

/// An assignment with all the `forall`s and `when`s around it.
#[derive(Clone)]
pub struct Write {
    pub params: Vec<Param>,
    pub guards: Vec<Expr>,
    pub assignment: Assignment,
}

pub struct Regression<'a> {
    task: &'a Task,
    /// The action's own.
    params: &'a [Param],
    /// Their quantified variables have slots that nothing around them uses.
    writes: Vec<Write>,
}

impl<'a> Regression<'a> {
    /// Through the effects of an action's start.
    pub fn new(task: &'a Task, params: &'a [Param], timing: &Timing) -> Self {
        let none = Self { task, params, writes: Vec::new() };
        none.of(&Write::all(&timing.start.effects), MAX_IN_SCOPE)
    }

    /// Through writes that may themselves have been regressed.
    pub fn of_other_writes(&self, writes: &[Write]) -> Self {
        self.of(writes, 2 * MAX_IN_SCOPE)
    }

    fn of(&self, writes: &[Write], shift: usize) -> Self {
        let mut writes = writes.to_vec();
        writes.iter_mut().for_each(|write| write.shift(self.params.len(), shift));
        Self { writes, ..*self }
    }

    pub fn writes(&self, symbol: SymbolId) -> bool {
        self.writes.iter().any(|write| write.assignment.symbol == symbol)
    }

    pub fn before(&self, expr: &Expr) -> Expr {
        let mut regressed = expr.clone();
        regressed.rewrite(&mut |part| match &part.kind {
            ExprKind::Read(..) => {
                *part = self.read(part);
                false
            }
            ExprKind::Not(inner) => {
                part.kind = not(self.before(inner)).kind;
                false
            }
            _ => true,
        });
        regressed
    }

    fn read(&self, read: &Expr) -> Expr {
        let span = &read.span;
        if self.task.sort_of(read) == Some(Sort::Truth) {
            let [added, deleted] =
                [true, false].map(|to| self.hits(read, &|it| it.truth() == Some(to)));
            let kept = join(true, vec![read.clone(), not(deleted)], span);
            return join(false, vec![added, kept], span);
        }
        let is_set = |write: &Write| write.assignment.change == Change::Set;
        let assigned = self.terms(read, &is_set).into_iter().map(|(_, value)| value);
        let assigned = Expr::new(ExprKind::Fold(Binary::Add, assigned.collect()), span);
        choose(self.hits(read, &is_set), assigned, self.plus_increases(read, read.clone()))
    }

    /// The condition under which a write of some kind lands on the variable that `read` names.
    pub fn hits(&self, read: &Expr, is_kind: &dyn Fn(&Write) -> bool) -> Expr {
        let hits =
            self.matches(read, is_kind).map(|(write, test)| write.over(Aggregate::Any, test));
        join(false, hits.collect(), &read.span)
    }

    /// `value`, with what these writes add to the number that `read` names and take from it.
    pub fn plus_increases(&self, read: &Expr, value: Expr) -> Expr {
        let terms = self.terms(read, &|write| write.assignment.change != Change::Set);
        terms.into_iter().fold(value, |total, (change, term)| {
            let op = if change == Change::Increase { Binary::Add } else { Binary::Subtract };
            Expr::new(ExprKind::Fold(op, vec![total, term]), &read.span)
        })
    }

    /// That one of these writes is defined, and is no assignment beside another. Leaving it out
    /// must not hide that.
    pub fn soundness_of(&self, write: &Write) -> Expr {
        let (target, Assignment { change, value, span, .. }) = (write.target(), &write.assignment);
        let at = |kind| Expr::new(kind, span);
        let mut parts = Vec::new();
        if !matches!((change, &value.kind), (Change::Set, ExprKind::Number(_))) {
            let old = (*change != Change::Set).then(|| target.clone());
            let result =
                at(ExprKind::Fold(Binary::Add, old.into_iter().chain([value.clone()]).collect()));
            parts.push(compare(Comparison::Equal, result.clone(), result));
        }
        let count = |(other, test): (&Write, Expr)| {
            other.over(
                Aggregate::Sum,
                choose(test, at(ExprKind::Number(1.0)), at(ExprKind::Number(0.0))),
            )
        };
        let counts = Vec::from_iter(self.matches(&target, &|_| true).map(count));
        if *change == Change::Set && (counts.len() > 1 || !write.params.is_empty()) {
            let count = at(ExprKind::Fold(Binary::Add, counts));
            parts.push(compare(Comparison::AtMost, count, at(ExprKind::Number(1.0))));
        }
        let is_idle = write.guards.iter().map(|guard| not(self.decided(guard)));
        let cases = is_idle.chain([join(true, parts, span)]).collect();
        write.over(Aggregate::All, join(false, cases, span))
    }

    /// The value of each write where it lands on a variable, and 0 elsewhere.
    fn terms(&self, read: &Expr, is_kind: &dyn Fn(&Write) -> bool) -> Vec<(Change, Expr)> {
        let term = |(write, test): (&Write, Expr)| {
            let zero = Expr::new(ExprKind::Number(0.0), &read.span);
            let term = choose(test, write.assignment.value.clone(), zero);
            (write.assignment.change, write.over(Aggregate::Sum, term))
        };
        self.matches(read, is_kind).map(term).collect()
    }

    fn matches(
        &self,
        read: &Expr,
        is_kind: &dyn Fn(&Write) -> bool,
    ) -> impl Iterator<Item = (&Write, Expr)> {
        self.writes.iter().filter_map(move |write| {
            let ExprKind::Read(symbol, args) = &read.kind else { return None };
            (write.assignment.symbol == *symbol && is_kind(write)).then_some(())?;
            let same = args.iter().zip(&write.assignment.args).map(|(a, b)| self.same(a, b));
            let test = join(
                true,
                same.chain(write.guards.iter().map(|it| self.decided(it))).collect(),
                &read.span,
            );
            (!matches!(test.kind, ExprKind::Truth(false))).then_some((write, test))
        })
    }

    /// An effect whose condition is undefined does not happen, so that must count as false.
    fn decided(&self, guard: &Expr) -> Expr {
        let is_number = |&symbol: &SymbolId| self.task.symbols[symbol].sort == Sort::Number;
        if !guard.symbols().iter().any(is_number) {
            return guard.clone();
        }
        let [yes, no] = [true, false].map(|it| Expr::new(ExprKind::Truth(it), &guard.span));
        choose(guard.clone(), yes, no)
    }

    /// Settled at once where it can be, so that the usual action stays plain STRIPS.
    fn same(&self, left: &Expr, right: &Expr) -> Expr {
        let objects = |term: &Expr| match term.kind {
            ExprKind::Object(object) => Some(vec![object]),
            ExprKind::Param(slot) => {
                Some(self.task.types[self.params.get(slot)?.ty].members.clone())
            }
            _ => None,
        };
        let truth = match (&left.kind, &right.kind, objects(left).zip(objects(right))) {
            (ExprKind::Param(a), ExprKind::Param(b), _) if a == b => true,
            (ExprKind::Object(a), ExprKind::Object(b), _) => a == b,
            (.., Some((a, b))) if a.iter().all(|it| b.binary_search(it).is_err()) => false,
            _ => return compare(Comparison::Equal, left.clone(), right.clone()),
        };
        Expr::new(ExprKind::Truth(truth), &left.span)
    }
}

impl Write {
    pub fn all(effects: &[Effect]) -> Vec<Self> {
        let each = effects.iter().flat_map(|effect| match effect {
            Effect::Assign(assignment) => {
                vec![Self {
                    params: Vec::new(),
                    guards: Vec::new(),
                    assignment: assignment.clone(),
                }]
            }
            Effect::When(condition, inner) => {
                let mut writes = Self::all(inner);
                writes.iter_mut().for_each(|write| write.guards.insert(0, condition.clone()));
                writes
            }
            Effect::ForAll(params, inner) => {
                let mut writes = Self::all(inner);
                writes.iter_mut().for_each(|write| _ = write.params.splice(..0, params.clone()));
                writes
            }
        });
        each.collect()
    }

    /// `None` if it can never happen.
    pub fn into_effect(self) -> Option<Effect> {
        let guard = join(true, self.guards, &self.assignment.span);
        let effect = match guard.kind {
            ExprKind::Truth(false) => return None,
            ExprKind::Truth(true) => Effect::Assign(self.assignment),
            _ => Effect::When(guard, vec![Effect::Assign(self.assignment)]),
        };
        Some(if self.params.is_empty() {
            effect
        } else {
            Effect::ForAll(self.params, vec![effect])
        })
    }

    /// Whether it adds or deletes, if it writes an atom.
    pub fn truth(&self) -> Option<bool> {
        if let ExprKind::Truth(truth) = self.assignment.value.kind { Some(truth) } else { None }
    }

    pub fn target(&self) -> Expr {
        let Assignment { symbol, args, span, .. } = &self.assignment;
        Expr::new(ExprKind::Read(*symbol, args.clone()), span)
    }

    pub fn change_exprs(&mut self, change: &dyn Fn(&Expr) -> Expr) {
        self.guards.iter_mut().chain([&mut self.assignment.value]).for_each(|it| *it = change(it));
    }

    fn over(&self, aggregate: Aggregate, body: Expr) -> Expr {
        if self.params.is_empty() {
            return body;
        }
        let (span, params) = (body.span.clone(), self.params.clone());
        Expr { kind: ExprKind::Over { aggregate, params, filter: None, body: body.into() }, span }
    }

    /// Moves every slot from `first` on.
    fn shift(&mut self, first: usize, by: usize) {
        self.params.iter_mut().for_each(|param| param.slot += by);
        let Assignment { args, value, .. } = &mut self.assignment;
        for expr in self.guards.iter_mut().chain(args).chain([value]) {
            expr.rewrite(&mut |part| {
                match &mut part.kind {
                    ExprKind::Param(slot) if *slot >= first => *slot += by,
                    ExprKind::Over { params, .. } => params.iter_mut().for_each(|it| it.slot += by),
                    _ => {}
                }
                true
            });
        }
    }
}

pub fn compare(test: Comparison, left: Expr, right: Expr) -> Expr {
    Expr { span: right.span.clone(), kind: ExprKind::Compare(test, Box::new([left, right])) }
}

pub fn not(condition: Expr) -> Expr {
    let kind = match condition.kind {
        ExprKind::Truth(truth) => ExprKind::Truth(!truth),
        _ => return condition.negated(),
    };
    Expr { kind, span: condition.span }
}

/// `and` or `or`, without the parts that are settled.
pub fn join(is_and: bool, mut parts: Vec<Expr>, span: &Span) -> Expr {
    let is = |part: &Expr, truth| matches!(part.kind, ExprKind::Truth(it) if it == truth);
    parts.retain(|part| !is(part, is_and));
    let kind = match parts.len() {
        _ if parts.iter().any(|part| is(part, !is_and)) => ExprKind::Truth(!is_and),
        0 => ExprKind::Truth(is_and),
        1 => return parts.remove(0),
        _ if is_and => ExprKind::And(parts),
        _ => ExprKind::Or(parts),
    };
    Expr::new(kind, span)
}

fn choose(test: Expr, yes: Expr, no: Expr) -> Expr {
    match test.kind {
        ExprKind::Truth(true) => yes,
        ExprKind::Truth(false) => no,
        _ => Expr { span: no.span.clone(), kind: ExprKind::If(Box::new([test, yes, no])) },
    }
}
