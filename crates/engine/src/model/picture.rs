//! How a scenario's states are drawn.

use super::{Expr, Grid, ObjectId, TypeId};

#[derive(Clone, Debug)]
pub enum Picture {
    /// Cells side by side: a maze, or the tray of a puzzle.
    Board(Places),
    /// Named places, joined by lines.
    Map(Places, Vec<Link>),
    Gauges(Vec<Gauge>),
}

/// Places, and what stands on them.
#[derive(Clone, Debug)]
pub struct Places {
    /// A map's may have no rows, and is then arranged automatically.
    pub grid: Grid,
    /// Where a state is, which lets the path and the explored places be drawn.
    pub trail: Option<Whereabouts>,
    /// On a place that several share, the first is seen.
    pub figures: Vec<Figure>,
    /// Whether a wall parts the neighbours in slots 0 and 1.
    pub barrier: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum Whereabouts {
    /// The place that this gives.
    At(Expr),
    /// Each place of which this holds, with the place in slot 0.
    Wherever(Expr),
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub shape: Shape,
    pub colour: Colour,
    /// What the legend calls it.
    pub caption: Option<String>,
    pub whereabouts: Whereabouts,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Symbol(String),
    /// A tile for each member of a type, which its whereabouts read in slot 1.
    Tiles(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    White,
    Grey,
    Red,
    Green,
    Yellow,
    Blue,
    Cyan,
    Purple,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub from: ObjectId,
    pub to: ObjectId,
    pub cost: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Gauge {
    pub heading: String,
    pub value: Expr,
    pub range: (f64, f64),
    /// A level to point out, such as the goal's.
    pub mark: Option<f64>,
    pub colour: Colour,
}

impl Places {
    pub fn new(grid: Grid) -> Self {
        Self { grid, trail: None, figures: Vec::new(), barrier: None }
    }
}
