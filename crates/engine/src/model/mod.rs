//! The task as its author wrote it, and what it means.
//!
//! PDDL and `.goap` both lower to [`Task`]. [`World`] executes it directly, without grounding:
//! slow, but the reference that plans are validated against and that screens explain with.

mod access;
mod behaviour;
mod derive;
mod errors;
mod eval;
pub mod exact;
mod expr;
mod footprint;
mod grid;
mod ids;
mod lesson;
mod map;
mod metric;
mod number;
mod picture;
mod presentation;
mod print;
mod reads;
mod rewrite;
mod rounded;
mod schedule;
mod split;
mod task;
mod terrain;
mod timed_literals;
mod timing;
mod value;
mod world;

pub use behaviour::{
    AgentGoal, Behaviour, Check, Consequences, Disturbance, Emergency, ExecutionSpec, Gate,
    Learning, Mode, Planning, SHORTFALL, Sense, SensorSpec, Walk, WorldEvent,
};
pub use eval::{Binding, Values};
pub use expr::{Aggregate, Expr, ExprKind, NodeProperty, Param};
pub use footprint::{Footprint, Footprints, Touch};
pub use grid::Grid;
pub(crate) use ids::id_type;
pub use ids::{ActionId, ObjectId, SymbolId, TypeId};
pub use lesson::{AgentScene, Choices, Focus, Inset, Lesson, LessonStop};
pub use map::{Cell, Kind, Map};
pub use metric::{LinearMetric, Metric, MetricWeights};
pub use number::Number;
pub use picture::{Colour, Figure, Gauge, Link, Picture, Places, Shape, Whereabouts};
pub use presentation::{Column, NamedExpr, Presentation};
pub use split::{Half, SplitTask};
pub use task::{
    Action, Args, Assignment, Change, Definition, Dialect, Effect, GroundAction, Object, Role,
    Rule, Sort, Symbol, Task, Type, Variable,
};
pub use terrain::{DIAGONAL, Direction, Moves, Probe, Square, Surface, Terrain};
pub use timed_literals::TimedLiteral;
pub use timing::{DeferredEffect, Snap, Timing};
pub use value::{Binary, Comparison, UNDEFINED, Unary};
pub use world::{Overlay, Refusal, World};
pub use {
    access::{Access, Accesses},
    errors::RoundingErrors,
    rounded::{Rounded, finest_difference, parse_number},
    schedule::{Event, Schedule, Sequence, TimedStep, Unplaced, on_the_clock},
};
