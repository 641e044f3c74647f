//! The one expression type: conditions, costs, heuristics, columns, filters and breakpoints.
//!
//! Front ends check sorts and bound the depth, so evaluators need do neither.

use super::{ActionId, Binary, Comparison, ObjectId, Probe, Sort, SymbolId, TypeId, Unary};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Truth(bool),
    Number(f64),
    Object(ObjectId),
    /// The object bound to a [`Param`]'s slot.
    Param(usize),
    /// An atom, a fluent, a variable or a table entry.
    Read(SymbolId, Vec<Expr>),
    /// Something the search knows about a node, which only filters and breakpoints read; or a time.
    NodeProperty(NodeProperty),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Compare(Comparison, Box<[Expr; 2]>),
    Unary(Unary, Box<Expr>),
    /// The number that a member such as `2` is named after.
    Numeral(Box<Expr>),
    /// What a terrain says of a move from this column and row.
    Probe(Probe, Box<[Expr; 2]>),
    /// The operator folded from the left over one or more operands.
    Fold(Binary, Vec<Expr>),
    /// Condition, value if it is satisfied, value otherwise.
    If(Box<[Expr; 3]>),
    /// The body aggregated over every binding of the parameters that satisfies the filter.
    Over {
        aggregate: Aggregate,
        params: Vec<Param>,
        filter: Option<Box<Expr>>,
        body: Box<Expr>,
    },
}

/// `Min` and `Max` over nothing are 0, which is what a heuristic wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregate {
    All,
    Any,
    Count,
    Sum,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeProperty {
    F,
    G,
    H,
    Depth,
    Iteration,
    /// True of a node that put a closed state back on the open list.
    Reopened,
    /// True of a node reached by this action.
    Via(ActionId),
    /// `?duration`, in a durative action as written.
    Duration,
    /// `total-time`, in a metric.
    TotalTime,
}

/// A parameter of an action, a rule or a quantifier.
#[derive(Clone, Debug)]
pub struct Param {
    /// As written, with its `?` in PDDL.
    pub name: String,
    pub ty: TypeId,
    /// Its place in a binding. An action's or a rule's own parameters take 0, 1, 2 and so on.
    pub slot: usize,
    pub span: Span,
}

impl ExprKind {
    /// A value of the given sort, written out.
    pub fn literal(sort: Sort, value: f64) -> Self {
        match sort {
            Sort::Truth => Self::Truth(value == 1.0),
            Sort::Number => Self::Number(value),
            Sort::Object(_) => Self::Object(ObjectId(value as u32)),
        }
    }
}

impl Expr {
    pub fn new(kind: ExprKind, span: &Span) -> Self {
        Self { kind, span: span.clone() }
    }

    pub fn negated(&self) -> Self {
        Self::new(ExprKind::Not(Box::new(self.clone())), &self.span)
    }

    /// The top-level conditions, with nested `and`s flattened.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match &self.kind {
            ExprKind::And(parts) => parts.iter().flat_map(Self::conjuncts).collect(),
            ExprKind::Truth(true) => Vec::new(),
            _ => vec![self],
        }
    }

    /// The expressions directly inside it.
    pub fn children(&self) -> impl Iterator<Item = &Expr> {
        use ExprKind::*;
        let (filter, parts): (_, &[Expr]) = match &self.kind {
            Truth(_) | Number(_) | Object(_) | Param(_) | NodeProperty(_) => (None, &[]),
            Read(_, parts) | And(parts) | Or(parts) | Fold(_, parts) => (None, parts),
            Not(inner) | Unary(_, inner) | Numeral(inner) => (None, std::slice::from_ref(inner)),
            Compare(_, sides) | Probe(_, sides) => (None, &sides[..]),
            If(parts) => (None, &parts[..]),
            Over { filter, body, .. } => (filter.as_deref(), std::slice::from_ref(body)),
        };
        filter.into_iter().chain(parts)
    }

    /// Visits this expression and all inside it, parents first.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Expr)) {
        visitor(self);
        self.children().for_each(|child| child.visit(visitor));
    }

    pub fn reads_param(&self, param: &Param) -> bool {
        let mut is_read = false;
        self.visit(&mut |part| {
            is_read |= matches!(part.kind, ExprKind::Param(slot) if slot == param.slot)
        });
        is_read
    }

    /// Every symbol read, with repeats.
    pub fn symbols(&self) -> Vec<SymbolId> {
        let mut symbols = Vec::new();
        self.visit(&mut |expr| {
            if let ExprKind::Read(symbol, _) = expr.kind {
                symbols.push(symbol);
            }
        });
        symbols
    }
}
