//! Instantiates an expression for one binding of its parameters.

use smallvec::SmallVec;

use super::budget::{Overrun, SizeCheck};
use super::join::{Atom, Join, OnMatch, Query, Term};
use super::program::positive_atom;
use super::reachable::Reachable;
use super::{Cond, Num, VariableSlot, Variables};
use crate::model::{
    Aggregate, Args, Binary, Binding, Comparison, Expr, ExprKind, ObjectId, Param, Sort, SymbolId,
    Task,
};

pub type Instantiated<T> = Result<T, Overrun>;

pub struct Instantiator<'a> {
    pub task: &'a Task,
    pub reachable: &'a Reachable,
    pub variables: &'a Variables,
    pub budget: &'a SizeCheck,
}

impl<'a> Instantiator<'a> {
    pub fn new(
        task: &'a Task,
        reachable: &'a Reachable,
        variables: &'a Variables,
        budget: &'a SizeCheck,
    ) -> Self {
        Self { task, reachable, variables, budget }
    }

    /// The condition under which `expr` comes out as `wanted`. Undefined is neither.
    pub fn cond(&self, expr: &Expr, wanted: bool, binding: &mut Binding) -> Instantiated<Cond> {
        Ok(match &expr.kind {
            ExprKind::Truth(truth) => Cond::Const(*truth == wanted),
            ExprKind::Not(inner) => self.cond(inner, !wanted, binding)?,
            ExprKind::And(parts) | ExprKind::Or(parts) => {
                let all = matches!(expr.kind, ExprKind::And(_)) == wanted;
                let mut built = SmallVec::<[_; 8]>::new();
                for part in parts {
                    match self.cond(part, wanted, binding)? {
                        Cond::Const(value) if value != all => return Ok(Cond::Const(value)),
                        part => built.push(part),
                    }
                }
                Cond::join(all, built)
            }
            ExprKind::Compare(test, sides) => {
                self.compare(if wanted { *test } else { test.negated() }, sides, binding)?
            }
            ExprKind::If(parts) => Cond::branch(
                self.cond(&parts[0], true, binding)?,
                self.cond(&parts[1], wanted, binding)?,
                self.cond(&parts[2], wanted, binding)?,
            ),
            ExprKind::Over { aggregate, params, filter, body } => {
                let is_all = *aggregate == Aggregate::All;
                let mut atoms = self.atoms(body, !is_all);
                atoms.extend(filter.iter().flat_map(|filter| self.atoms(filter, true)));
                let mut parts = Vec::new();
                self.for_each_match(params, atoms, binding, &mut |binding| {
                    let (guard, all) = (self.guard(filter.as_deref(), binding)?, is_all == wanted);
                    let guard = if all { guard.complement() } else { guard };
                    let part = Cond::join(!all, [guard, self.cond(body, wanted, binding)?]);
                    parts.extend(Some(part).filter(|part| *part != Cond::Const(all)));
                    Ok(())
                })?;
                Cond::join(is_all == wanted, parts)
            }
            _ => match self.plain_slot(expr, binding) {
                Some(VariableSlot::Fact(fact)) => Cond::Fact(fact, wanted),
                _ if wanted && let Some(cond) = self.sparse_read(expr, binding)? => cond,
                _ => {
                    let value = self.num(expr, binding)?;
                    Cond::compare(value, Comparison::Equal, Num::Const(wanted.into()))
                }
            },
        })
    }

    fn compare(
        &self,
        test: Comparison,
        sides: &[Expr; 2],
        binding: &mut Binding,
    ) -> Instantiated<Cond> {
        let right = self.num(&sides[1], binding)?;
        // Naming the one fact at once keeps a graph's grounding linear in its edges.
        if let (
            Some(VariableSlot::Enumeration(enumeration)),
            Comparison::Equal | Comparison::Unequal,
            Num::Const(value),
        ) = (self.plain_slot(&sides[0], binding), test, &right)
            && let Some(member) = ObjectId::from_value(*value)
            && let Some(fact) = self.variables.enumerations[enumeration].fact_for(self.task, member)
        {
            return Ok(Cond::Fact(fact, test == Comparison::Equal));
        }
        Ok(Cond::compare(self.num(&sides[0], binding)?, test, right))
    }

    /// Looks `next(at, to)` up in the table, where reading it for each value of `at` would make a
    /// maze's grounding quadratic. `None` for anything but such a table with few matches.
    fn sparse_read(&self, expr: &Expr, binding: &Binding) -> Instantiated<Option<Cond>> {
        let ExprKind::Read(symbol, args) = &expr.kind else { return Ok(None) };
        let (mut terms, mut open) = (SmallVec::new(), None);
        for arg in args {
            let known = Term::of(arg).and_then(|term| term.object(binding));
            terms.push(match (known, self.plain_slot(arg, binding), open) {
                (Some(object), ..) => Term::Object(object),
                (_, Some(VariableSlot::Enumeration(enumeration)), None) => {
                    open = Some(&self.variables.enumerations[enumeration]);
                    Term::VariableSlot(0)
                }
                _ => return Ok(None),
            });
        }
        let Some(enumeration) = open.filter(|_| self.reachable.is_static[*symbol]) else {
            return Ok(None);
        };
        let atoms = vec![Atom { relation: symbol.index(), terms }];
        let query = Query { params: vec![(0, enumeration.ty)], atoms, filters: Vec::new() };
        let mut facts = Vec::new();
        self.run(&query, &mut Binding::default(), &mut |found| {
            facts.extend(found.get(0).and_then(|member| enumeration.fact_for(self.task, member)));
            Ok(())
        })?;
        facts.sort_unstable();
        let is_sparse = facts.len() * 2 < enumeration.size();
        Ok(is_sparse.then(|| Cond::or(facts.into_iter().map(|fact| Cond::Fact(fact, true)))))
    }

    /// The slot that `expr` reads, if it is a read whose arguments are already known.
    fn plain_slot(&self, expr: &Expr, binding: &Binding) -> Option<VariableSlot> {
        match &expr.kind {
            ExprKind::Read(symbol, args) if !self.reachable.is_static[*symbol] => {
                self.variables.slot(*symbol, &Atom::new(symbol.index(), args)?.tuple(binding)?)
            }
            _ => None,
        }
    }

    pub fn num(&self, expr: &Expr, binding: &mut Binding) -> Instantiated<Num> {
        Ok(match &expr.kind {
            ExprKind::Number(value) => Num::Const(*value),
            ExprKind::Object(object) => Num::Const(object.value()),
            ExprKind::Param(slot) => {
                binding.get(*slot).map_or(Num::UNDEFINED, |o| Num::Const(o.value()))
            }
            ExprKind::NodeProperty(_) => Num::UNDEFINED,
            ExprKind::Read(symbol, args) => {
                let args = args.iter().map(|arg| self.num(arg, binding));
                self.read(*symbol, Args::new(), &args.collect::<Instantiated<SmallVec<[_; 4]>>>()?)?
            }
            ExprKind::Unary(op, inner) => Num::unary(*op, self.num(inner, binding)?),
            ExprKind::Probe(probe, at) => {
                let at = [self.num(&at[0], binding)?, self.num(&at[1], binding)?];
                Num::Probe(Box::new((probe.clone(), at)))
            }
            ExprKind::Numeral(member) => self.numeral(self.num(member, binding)?),
            ExprKind::Fold(op, parts) => {
                let mut total = self.num(&parts[0], binding)?;
                for part in &parts[1..] {
                    total = Num::binary(*op, total, self.num(part, binding)?);
                }
                total
            }
            ExprKind::If(parts) => Num::branch(
                self.cond(&parts[0], true, binding)?,
                self.num(&parts[1], binding)?,
                self.num(&parts[2], binding)?,
            ),
            ExprKind::Over { aggregate, params, filter, body }
                if self.task.sort_of(expr) == Some(Sort::Number) =>
            {
                self.aggregate(*aggregate, params, filter.as_deref(), body, binding)?
            }
            _ => {
                let otherwise = match expr.kind {
                    ExprKind::Truth(_) => Num::Const(0.0),
                    _ => {
                        let is_false = self.cond(expr, false, binding)?;
                        Num::branch(is_false, Num::Const(0.0), Num::UNDEFINED)
                    }
                };
                Num::branch(self.cond(expr, true, binding)?, Num::Const(1.0), otherwise)
            }
        })
    }

    fn numeral(&self, member: Num) -> Num {
        match member {
            Num::Const(member) => Num::Const(self.task.numeral(member)),
            Num::If(..) | Num::Cases(_) => member.map_arms(|arm| self.numeral(arm)),
            _ => Num::UNDEFINED,
        }
    }

    /// Reads a symbol, branching on each argument that depends on the state.
    fn read(&self, symbol: SymbolId, mut known: Args, rest: &[Num]) -> Instantiated<Num> {
        for (position, arg) in rest.iter().enumerate() {
            match arg {
                Num::Const(value) => match ObjectId::from_value(*value) {
                    Some(object) => known.push(object),
                    None => return Ok(Num::UNDEFINED),
                },
                Num::If(..) | Num::Cases(_) => {
                    let mut outcome = Ok(());
                    let read = arg.clone().map_arms(|arm| {
                        let args = [&[arm], &rest[position + 1..]].concat();
                        let read = outcome
                            .and_then(|()| self.budget.terms(1))
                            .and_then(|()| self.read(symbol, known.clone(), &args));
                        read.inspect_err(|&overrun| outcome = Err(overrun))
                            .unwrap_or(Num::UNDEFINED)
                    });
                    return outcome.map(|()| read);
                }
                _ => return Ok(Num::UNDEFINED),
            }
        }
        Ok(match self.variables.slot(symbol, &known) {
            None => Num::Const(self.task.read(&self.task.initial, symbol, &known)),
            Some(VariableSlot::Fact(fact)) => Num::truth(Cond::Fact(fact, true)),
            Some(VariableSlot::Number(number)) => Num::Var(number),
            Some(VariableSlot::Enumeration(enumeration)) => {
                let enumeration = &self.variables.enumerations[enumeration];
                let members = &self.task.types[enumeration.ty].members;
                self.budget.terms(members.len())?;
                let values = members.iter().map(|member| Num::Const(member.value()));
                Num::Cases(enumeration.facts().zip(values).collect())
            }
        })
    }

    fn aggregate(
        &self,
        aggregate: Aggregate,
        params: &[Param],
        filter: Option<&Expr>,
        body: &Expr,
        binding: &mut Binding,
    ) -> Instantiated<Num> {
        // The neutral terms are finite, because arithmetic takes an infinity for undefined.
        let (op, neutral) = match aggregate {
            Aggregate::Min => (Binary::Min, f64::MAX),
            Aggregate::Max => (Binary::Max, f64::MIN),
            _ => (Binary::Add, 0.0),
        };
        let (mut total, mut guards) = (Num::Const(neutral), Vec::new());
        let atoms = filter.map_or_else(Vec::new, |filter| self.atoms(filter, true));
        self.for_each_match(params, atoms, binding, &mut |binding| {
            let guard = self.guard(filter, binding)?;
            let term = match aggregate {
                Aggregate::Count => Num::truth(self.cond(body, true, binding)?),
                _ => self.num(body, binding)?,
            };
            let term = Num::branch(guard.clone(), term, Num::Const(neutral));
            total = Num::binary(op, std::mem::replace(&mut total, Num::UNDEFINED), term);
            guards.push(guard);
            Ok(())
        })?;
        let has_terms = if op == Binary::Add { Cond::TRUE } else { Cond::or(guards) };
        Ok(Num::branch(has_terms, total, Num::Const(0.0)))
    }

    fn guard(&self, filter: Option<&Expr>, binding: &mut Binding) -> Instantiated<Cond> {
        filter.map_or(Ok(Cond::TRUE), |filter| self.cond(filter, true, binding))
    }

    /// Atoms that must hold, or else `expr` is sure to come out as the opposite of `wanted`.
    pub fn atoms(&self, expr: &Expr, wanted: bool) -> Vec<Atom> {
        match (&expr.kind, wanted) {
            (ExprKind::Not(inner), _) => self.atoms(inner, !wanted),
            (ExprKind::And(parts), true) | (ExprKind::Or(parts), false) => {
                parts.iter().flat_map(|part| self.atoms(part, wanted)).collect()
            }
            (_, true) => positive_atom(self.task, expr).into_iter().collect(),
            (_, false) => Vec::new(),
        }
    }

    /// Visits the bindings of a quantifier's parameters for which all the atoms are reachable.
    pub fn for_each_match(
        &self,
        params: &[Param],
        atoms: Vec<Atom>,
        binding: &mut Binding,
        visit: OnMatch<'_>,
    ) -> Instantiated<()> {
        self.run(&Query::new(params, atoms), binding, visit)
    }

    fn run(
        &self,
        query: &Query<'_>,
        binding: &mut Binding,
        visit: OnMatch<'_>,
    ) -> Instantiated<()> {
        let Self { task, budget, reachable, .. } = *self;
        let join = Join {
            task,
            relations: &reachable.relations,
            budget,
            query,
            refutes: &|_, _| false,
            sieve: None,
        };
        join.run(binding, &mut |binding| budget.terms(1).and_then(|()| visit(binding)))
    }
}
