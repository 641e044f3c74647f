//! Facts that change at fixed times, whatever the plan does (Edelkamp and Hoffmann, 2004).
//!
//! Those of one time are one action. A fact such as `(before 9)` makes each happen once and in its
//! turn, so whatever ignores the clock still sees all that they can bring about.

use super::{
    Action, Args, Assignment, Binding, Change, Comparison, Effect, Expr, ExprKind, GroundAction,
    Sort, Symbol, SymbolId, Task, Variable,
};
use crate::sort::StableSort;
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct TimedLiteral {
    pub time: f64,
    pub atom: Variable,
    pub holds: bool,
    pub span: Span,
}

impl Task {
    /// Whether it is a fact such as `(before 9)`. No name in a file has a space.
    pub fn is_timed_literal_mark(&self, symbol: SymbolId) -> bool {
        self.has_timed_literals() && self.symbols[symbol].name.starts_with("before ")
    }

    pub fn has_timed_literals(&self) -> bool {
        self.actions.iter().any(|action| action.fixed_time.is_some())
    }

    /// The steps that no plan chooses, each with its time, the earliest first.
    pub fn fixed_steps(&self) -> impl Iterator<Item = (GroundAction, f64)> {
        let call = |action| GroundAction { action, args: Args::new() };
        self.action_ids().filter_map(move |id| Some((call(id), self.actions[id].fixed_time?)))
    }

    /// The earliest first.
    pub fn timed_literals(&self) -> Vec<TimedLiteral> {
        let literal = |time, it: &Assignment| {
            let args = self.eval_args(&it.args, &self.initial, &mut Binding::default())?;
            let holds = matches!(it.value.kind, ExprKind::Truth(true));
            Some(TimedLiteral {
                time,
                atom: Variable { symbol: it.symbol, args },
                holds,
                span: it.span.clone(),
            })
        };
        let of_step = |(call, time): (GroundAction, f64)| {
            // The first effect only marks that the time has come.
            self.actions[call.action]
                .assignments()
                .into_iter()
                .skip(1)
                .filter_map(move |it| literal(time, it))
        };
        self.fixed_steps().flat_map(of_step).collect()
    }

    /// What a condition will come to once the timed literals that are left have happened. As in
    /// VAL, that is when the goal is tested.
    pub(super) fn after_timed_literals(&self, condition: &Expr) -> Expr {
        let mut after = condition.clone();
        after.rewrite(&mut |part| {
            let ExprKind::Read(symbol, args) = part.kind.clone() else { return true };
            let span = part.span.clone();
            let at = |kind| Expr::new(kind, &span);
            for effects in self.fixed_steps().map(|it| self.actions[it.0.action].assignments()) {
                for literal in effects[1..].iter().filter(|it| it.symbol == symbol) {
                    let pairs = || args.iter().zip(&literal.args);
                    let differs = |(a, b): (&Expr, &Expr)| matches!((&a.kind, &b.kind), (ExprKind::Object(a), ExprKind::Object(b)) if a != b);
                    let is_same = |(a, b): (&Expr, &Expr)| at(ExprKind::Compare(Comparison::Equal, Box::new([a.clone(), b.clone()])));
                    if pairs().any(differs) {
                        continue;
                    }
                    let open = pairs().filter(|it| !matches!(it.0.kind, ExprKind::Object(_))).map(is_same);
                    let is_due = at(ExprKind::And(open.chain([at(ExprKind::Read(effects[0].symbol, Vec::new()))]).collect()));
                    part.kind = match literal.value.kind {
                        ExprKind::Truth(true) => ExprKind::Or(vec![is_due, part.clone()]),
                        _ => ExprKind::And(vec![is_due.negated(), part.clone()]),
                    };
                }
            }
            false
        });
        after
    }

    /// They replace any that it had.
    pub fn set_timed_literals(&mut self, mut literals: Vec<TimedLiteral>) {
        self.actions.retain(|action| action.fixed_time.is_none());
        literals.stable_sort_by(|a, b| a.time.total_cmp(&b.time));
        let mut earlier = None;
        for together in literals.chunk_by(|a, b| a.time == b.time) {
            earlier = Some(self.add_fixed_step(together, earlier));
        }
    }

    /// Returns the fact that holds until its time. `earlier` is that of the step before.
    fn add_fixed_step(&mut self, literals: &[TimedLiteral], earlier: Option<SymbolId>) -> SymbolId {
        let (time, span) = (literals[0].time, &literals[0].span);
        let before = Variable::new(SymbolId::new(self.symbols.len()), &[]);
        self.symbols.push(Symbol::new(format!("before {time}"), Vec::new(), Sort::Truth, span));
        self.initial.insert(before.clone(), 1.0);

        let is = |symbol| Expr::new(ExprKind::Read(symbol, Vec::new()), span);
        let conditions = [is(before.symbol)].into_iter().chain(earlier.map(|it| is(it).negated()));
        let effects = literals.iter().map(|it| set(&it.atom, it.holds, &it.span));
        self.actions.push(Action {
            precondition: Expr::new(ExprKind::And(conditions.collect()), span),
            effects: [set(&before, false, span)].into_iter().chain(effects).collect(),
            cost: Expr::new(ExprKind::Number(0.0), span),
            fixed_time: Some(time),
            ..Action::new(&format!("at {time}"), Vec::new(), span)
        });
        before.symbol
    }
}

fn set(atom: &Variable, holds: bool, span: &Span) -> Effect {
    let args = atom.args.iter().map(|&it| Expr::new(ExprKind::Object(it), span)).collect();
    let (value, span) = (Expr::new(ExprKind::Truth(holds), span), span.clone());
    Effect::Assign(Assignment { symbol: atom.symbol, args, change: Change::Set, value, span })
}
