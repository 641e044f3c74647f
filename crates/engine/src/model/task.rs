//! The declarations of a planning task.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    ActionId, Aggregate, Behaviour, Expr, ExprKind, Metric, NamedExpr, NodeProperty, ObjectId,
    Param, Presentation, SymbolId, Terrain, Timing, TypeId, World,
};
use crate::source::{Diagnostic, Source, Span};

#[derive(Clone, Debug)]
pub struct Task {
    pub dialect: Dialect,
    /// The files it was read from.
    pub sources: Vec<Arc<Source>>,
    pub types: Vec<Type>,
    pub objects: Vec<Object>,
    pub symbols: Vec<Symbol>,
    pub actions: Vec<Action>,
    /// Rules for derived symbols, in layers: a layer negates only what earlier layers derive.
    pub strata: Vec<Vec<Rule>>,
    /// The start without derived facts; [`Task::start`] adds them.
    pub initial: World,
    pub goal: Expr,
    /// Goals that the user may pick in place of `goal`.
    pub named_goals: Vec<NamedExpr>,
    /// The heuristics that the scenario declares.
    pub heuristics: Vec<NamedExpr>,
    /// The scenario's constants and formulas, kept so that later expressions can use them.
    pub definitions: Vec<Definition>,
    /// As written. The search reads only the actions' costs, which are derived from it.
    pub metric: Option<Metric>,
    /// The author's metric could not be optimised, so no plan may be called optimal.
    pub metric_ignored: bool,
    /// No action may directly follow itself.
    pub no_repeats: bool,
    pub terrain: Option<Arc<Terrain>>,
    pub behaviour: Behaviour,
    pub presentation: Presentation,
    pub warnings: Vec<Diagnostic>,
}

/// The language that the actions were written in, which decides how names are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Pddl,
    Goap,
}

#[derive(Clone, Debug)]
pub struct Type {
    pub name: String,
    /// Its objects, those of subtypes included, in rising order.
    pub members: Vec<ObjectId>,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub name: String,
    pub span: Span,
}

/// A predicate, function, variable or table.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub params: Vec<TypeId>,
    pub sort: Sort,
    pub role: Role,
    /// Effects on a number are clamped to this.
    pub range: Option<(f64, f64)>,
    /// Under `--buckets`, values with the same `floor(value / bucket)` count as equal.
    pub bucket: Option<f64>,
    /// Other values were computed from this table as the file was read, and would change with it.
    pub is_inlined: bool,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Truth,
    Number,
    /// One member of a type: an enumeration.
    Object(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    State,
    /// Shown, but read by no condition or cost, so not part of the state.
    Tally,
    /// A table: the same in every state and from every start.
    Constant,
    /// Computed by [`Task::strata`].
    Derived,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    pub params: Vec<Param>,
    pub precondition: Expr,
    pub effects: Vec<Effect>,
    pub cost: Expr,
    /// How a durative action unfolds. The fields above run it from start to end as one step.
    pub timing: Option<Box<Timing>>,
    /// Set for the timed initial literals of one time, which happen then in every plan.
    pub fixed_time: Option<f64>,
    pub icon: Option<String>,
    /// Where its name is written.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Effect {
    Assign(Assignment),
    When(Expr, Vec<Effect>),
    ForAll(Vec<Param>, Vec<Effect>),
}

/// Adding an atom sets it to true, and deleting sets it to false. Scaling sets a product.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub symbol: SymbolId,
    pub args: Vec<Expr>,
    pub change: Change,
    pub value: Expr,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Set,
    Increase,
    Decrease,
}

/// `head(params)` holds wherever `body` does.
#[derive(Clone, Debug)]
pub struct Rule {
    pub head: SymbolId,
    pub params: Vec<Param>,
    pub body: Expr,
}

/// A named formula, which is written out wherever it is used. Its parameters take the first slots.
#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub params: Vec<TypeId>,
    pub sort: Sort,
    pub expr: Expr,
}

pub type Args = SmallVec<[ObjectId; 4]>;

/// A symbol with its arguments: one thing that has a value in a state.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    pub symbol: SymbolId,
    pub args: Args,
}

/// An action with its arguments: one step of a plan.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroundAction {
    pub action: ActionId,
    pub args: Args,
}

impl Variable {
    pub fn new(symbol: SymbolId, args: &[ObjectId]) -> Self {
        Self { symbol, args: Args::from_slice(args) }
    }
}

impl Definition {
    /// Its value, if it is a constant.
    pub fn constant(&self) -> Option<f64> {
        match self.expr.kind {
            _ if !self.params.is_empty() => None,
            ExprKind::Truth(truth) => Some(truth.into()),
            ExprKind::Number(number) => Some(number),
            ExprKind::Object(object) => Some(object.value()),
            _ => None,
        }
    }
}

impl Type {
    pub fn contains(&self, object: ObjectId) -> bool {
        self.members.binary_search(&object).is_ok()
    }
}

impl Symbol {
    /// A state symbol with no range or bucket.
    pub fn new(name: impl Into<String>, params: Vec<TypeId>, sort: Sort, span: &Span) -> Self {
        let (name, span) = (name.into(), span.clone());
        Self {
            name,
            params,
            sort,
            role: Role::State,
            range: None,
            bucket: None,
            is_inlined: false,
            span,
        }
    }

    pub fn clamp(&self, value: f64) -> f64 {
        self.range.map_or(value, |(low, high)| value.clamp(low, high))
    }
}

impl Action {
    /// An action that always applies, does nothing and costs 1.
    pub fn new(name: &str, params: Vec<Param>, span: &Span) -> Self {
        let [precondition, cost] =
            [ExprKind::Truth(true), ExprKind::Number(1.0)].map(|it| Expr::new(it, span));
        let (name, span) = (name.into(), span.clone());
        Self {
            name,
            params,
            precondition,
            effects: Vec::new(),
            cost,
            timing: None,
            fixed_time: None,
            icon: None,
            span,
        }
    }

    /// Every assignment, whatever guards it.
    pub fn assignments(&self) -> Vec<&Assignment> {
        Effect::assignments(&self.effects)
    }
}

impl Effect {
    /// Every assignment among some effects, whatever guards it.
    pub fn assignments(effects: &[Self]) -> Vec<&Assignment> {
        let mut found = Vec::new();
        for effect in effects {
            match effect {
                Self::Assign(assignment) => found.push(assignment),
                Self::When(_, inner) | Self::ForAll(_, inner) => {
                    found.extend(Self::assignments(inner))
                }
            }
        }
        found
    }
}

impl Task {
    /// A task with nothing declared and a goal that always holds.
    pub fn empty(dialect: Dialect, span: &Span) -> Self {
        Self {
            dialect,
            sources: Vec::new(),
            types: Vec::new(),
            objects: Vec::new(),
            symbols: Vec::new(),
            actions: Vec::new(),
            strata: Vec::new(),
            initial: World::default(),
            goal: Expr::new(ExprKind::Truth(true), span),
            named_goals: Vec::new(),
            heuristics: Vec::new(),
            definitions: Vec::new(),
            metric: None,
            metric_ignored: false,
            no_repeats: false,
            terrain: None,
            behaviour: Behaviour::default(),
            presentation: Presentation::default(),
            warnings: Vec::new(),
        }
    }

    /// Whether its PDDL problem is the empty one with which an editor has a domain checked.
    pub fn is_domain_alone(&self) -> bool {
        let code = || String::from_iter(self.goal.span.source.text.split_whitespace());
        self.goal.conjuncts().is_empty() && code().contains("(:objects)(:init)(:goal(and))")
    }

    pub fn action_ids(&self) -> impl DoubleEndedIterator<Item = ActionId> + Clone + use<> {
        ActionId::all(self.actions.len())
    }

    /// The sort of an expression; `None` stands for an object, of whichever type.
    pub fn sort_of(&self, expr: &Expr) -> Option<Sort> {
        use ExprKind::*;
        match &expr.kind {
            Object(_) | Param(_) => None,
            Read(symbol, _) => Some(self.symbols[*symbol].sort),
            Probe(probe, _) => Some(if probe.is_cost { Sort::Number } else { Sort::Truth }),
            If(parts) => self.sort_of(&parts[1]),
            Truth(_) | Not(_) | And(_) | Or(_) | Compare(..) => Some(Sort::Truth),
            Over { aggregate: Aggregate::All | Aggregate::Any, .. } => Some(Sort::Truth),
            NodeProperty(self::NodeProperty::Reopened | self::NodeProperty::Via(_)) => {
                Some(Sort::Truth)
            }
            Number(_) | Numeral(_) | NodeProperty(_) | Unary(..) | Fold(..) | Over { .. } => {
                Some(Sort::Number)
            }
        }
    }
}
