//! The variants of best-first search: evaluation function, tie-breaking, reopening and duplicates.

use std::fmt;

use ordered_float::OrderedFloat;

use crate::model::exact;
use crate::source::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchRules {
    pub strategy: Strategy,
    pub ties: Ties,
    /// Whether A* puts a closed state back on the open list when it finds a cheaper path to it.
    pub reopen: bool,
    pub duplicates: Duplicates,
}

impl Default for SearchRules {
    fn default() -> Self {
        Self {
            strategy: Strategy::ASTAR,
            ties: Ties::H,
            reopen: true,
            duplicates: Duplicates::Push,
        }
    }
}

/// What the open list is ordered by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    /// g + weight × h. Any weight but 1 makes it weighted A* (Pohl, 1970).
    AStar { weight: f64 },
    /// h alone.
    Greedy,
    /// Shallowest first.
    BreadthFirst,
    /// Deepest first.
    DepthFirst,
}

/// What decides between nodes of equal priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "ui", derive(clap::ValueEnum))]
pub enum Ties {
    /// The lower h, then the older
    H,
    /// The older
    Fifo,
    /// The newer
    Lifo,
    /// The state's name, or else the action's, in alphabetical order
    Name,
}

/// When the best-cost map is consulted and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "ui", derive(clap::ValueEnum))]
pub enum Duplicates {
    /// Before a push, so only new and cheaper successors are pushed
    Push,
    /// After a pop and the goal test, so every successor is pushed
    Pop,
}

impl Strategy {
    pub const ASTAR: Self = Self::AStar { weight: 1.0 };

    /// A node's place in the open list, given its parent's; the start's parent has 0.
    #[inline]
    pub fn priority(self, g: f64, h: f64, parent: OrderedFloat<f64>) -> f64 {
        match self {
            Self::AStar { weight: 1.0 } => exact::add(g, h),
            Self::AStar { weight } => exact::add(g, exact::multiply(weight, h)),
            Self::Greedy => h,
            Self::BreadthFirst => parent.0 + 1.0,
            Self::DepthFirst => parent.0 - 1.0,
        }
    }

    /// Whether it looks at costs and estimates at all.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::AStar { .. } | Self::Greedy)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AStar { weight: 1.0 } => f.write_str("A*"),
            Self::AStar { weight } => write!(f, "weighted A* (w = {})", text::number(*weight)),
            Self::Greedy => f.write_str("greedy best-first"),
            Self::BreadthFirst => f.write_str("breadth-first"),
            Self::DepthFirst => f.write_str("depth-first"),
        }
    }
}

impl SearchRules {
    /// Whether a cheaper path replaces the known one. Only A* reopens, and the uninformed
    /// searches keep the first path that they find.
    #[inline]
    pub fn takes_cheaper_path(&self, is_closed: bool) -> bool {
        match self.strategy {
            Strategy::AStar { .. } => self.reopen || !is_closed,
            Strategy::Greedy => !is_closed,
            Strategy::BreadthFirst | Strategy::DepthFirst => false,
        }
    }
}
