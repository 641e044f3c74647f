//! The configurations of the engine: what orders the open list, what counts as a duplicate, and
//! what is cut off.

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
    /// A student's mistake, which no option asks for: a cheaper path replaces none.
    pub keeps_first_path: bool,
    /// As it was asked for. Some strategies imply another: see [`Self::resolved`].
    pub duplicates: Duplicates,
    pub goal_test: GoalTest,
    pub order: Order,
    /// Nodes of this depth are not expanded.
    pub depth: Option<u32>,
    /// Go depth by depth, and keep only this many nodes of each.
    pub beam: Option<u32>,
    /// Deferred evaluation: a node waits under its parent's h, and gets its own when it is popped.
    pub lazy: bool,
    /// Take turns with a queue of the successors by the heuristic's preferred operators.
    pub preferred: bool,
    /// Take turns with queues in the heuristic's further orders, and favour the preferred queues
    /// after each step of progress.
    pub alternate: bool,
    /// Nodes that can lead to no plan cheaper than this are not expanded.
    pub below: Option<f64>,
}

impl Default for SearchRules {
    fn default() -> Self {
        Self {
            strategy: Strategy::ASTAR,
            ties: Ties::H,
            reopen: true,
            keeps_first_path: false,
            duplicates: Duplicates::Push,
            goal_test: GoalTest::Pop,
            order: Order::Written,
            depth: None,
            beam: None,
            lazy: false,
            preferred: false,
            alternate: false,
            below: None,
        }
    }
}

/// What the open list is ordered by, and whether the search goes in rounds.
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
    /// Depth-first, in rounds with a rising bound on the depth (Korf, 1985).
    IterativeDeepening,
    /// Depth-first, in rounds with a rising bound on f (Korf, 1985).
    IdaStar,
    /// The successor of lowest h, for as long as that is an improvement.
    HillClimbing,
    /// Breadth-first until a state has a lower h, and then afresh from there (Hoffmann and Nebel,
    /// 2001).
    EnforcedHillClimbing,
    /// Breadth-first over the states whose novelty is within the width (Lipovetzky and Geffner,
    /// 2012). With none given, in rounds of rising width.
    Width(Option<u32>),
    /// Uniform-cost search from the start and from the goals, until they cannot meet more cheaply.
    Bidirectional,
    /// Recursive best-first search: one path, and a backed-up f for each branch off it (Korf, 1993).
    Rbfs,
    /// A walk to the best neighbour that learns h, repeated until h is settled (Korf, 1990).
    Lrta,
}

/// What the first node of the open list is best at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merit {
    LowestF,
    LowestH,
    Shallowest,
    Deepest,
}

/// What decides between nodes of equal priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// The lower h, then the older.
    H,
    /// The older.
    Fifo,
    /// The newer.
    Lifo,
    /// The state's name, or else the action's, in alphabetical order.
    Name,
}

/// When the best-cost map is consulted and written. A tree search has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duplicates {
    /// Before a push, so only new and cheaper successors are pushed.
    Push,
    /// After a pop and the goal test, so every successor is pushed.
    Pop,
    /// Never: a tree search, which drops only a successor that is on its own path.
    Path,
    /// Never: a tree search, which drops nothing.
    Keep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalTest {
    /// When a node is popped.
    Pop,
    /// Early, when a node is pushed.
    Push,
}

/// The order in which a node's successors are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// As the task has its actions.
    Written,
    /// By the state's name, or else the action's, in alphabetical order.
    Name,
    /// The last written first.
    Reverse,
}

impl Strategy {
    pub const ASTAR: Self = Self::AStar { weight: 1.0 };
    /// The novelty table grows as the number of atoms to this power.
    pub const MAX_WIDTH: u32 = 3;

    /// A node's place in the open list, given its parent's; the start's parent has 0.
    #[inline]
    pub fn priority(self, g: f64, h: f64, parent: OrderedFloat<f64>) -> f64 {
        match self {
            Self::AStar { weight: 1.0 } | Self::Bidirectional | Self::Lrta => exact::add(g, h),
            Self::Rbfs => exact::add(g, h).max(parent.0),
            Self::AStar { weight } => exact::add(g, exact::multiply(weight, h)),
            Self::Greedy | Self::HillClimbing => h,
            Self::BreadthFirst | Self::EnforcedHillClimbing | Self::Width(_) => parent.0 + 1.0,
            Self::DepthFirst | Self::IterativeDeepening | Self::IdaStar => parent.0 - 1.0,
        }
    }

    /// g + h, with the weight if there is one.
    pub fn f(self, g: f64, h: f64) -> f64 {
        match self {
            Self::AStar { weight } if h.is_finite() => exact::add(g, exact::multiply(weight, h)),
            _ => exact::add(g, h),
        }
    }

    #[inline]
    pub fn merit(self) -> Merit {
        match self {
            Self::AStar { .. } | Self::Bidirectional | Self::Rbfs | Self::Lrta => Merit::LowestF,
            Self::Greedy | Self::HillClimbing => Merit::LowestH,
            Self::BreadthFirst | Self::EnforcedHillClimbing | Self::Width(_) => Merit::Shallowest,
            Self::DepthFirst | Self::IterativeDeepening | Self::IdaStar => Merit::Deepest,
        }
    }

    /// Whether its open list is ordered by costs or estimates, and not by depth.
    #[inline]
    pub fn is_informed(self) -> bool {
        matches!(self.merit(), Merit::LowestF | Merit::LowestH)
    }

    /// Whether it is iterative deepening, on depth or on f.
    pub fn deepens(self) -> bool {
        matches!(self, Self::IterativeDeepening | Self::IdaStar)
    }

    /// Whether it is nothing but an order of the open list.
    pub fn is_best_first(self) -> bool {
        matches!(self, Self::AStar { .. } | Self::Greedy | Self::BreadthFirst | Self::DepthFirst)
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
            Self::IterativeDeepening => f.write_str("iterative deepening"),
            Self::IdaStar => f.write_str("IDA*"),
            Self::HillClimbing => f.write_str("hill-climbing"),
            Self::EnforcedHillClimbing => f.write_str("enforced hill-climbing"),
            Self::Width(Some(width)) => write!(f, "IW({width})"),
            Self::Width(None) => f.write_str("iterated width"),
            Self::Bidirectional => f.write_str("bidirectional uniform-cost"),
            Self::Rbfs => f.write_str("recursive best-first"),
            Self::Lrta => f.write_str("LRTA*"),
        }
    }
}

impl SearchRules {
    /// With the treatment of duplicates that the strategy implies, if the default was left.
    pub fn resolved(self) -> Self {
        let duplicates = match (self.duplicates, self.strategy) {
            (Duplicates::Push, strategy) if strategy.deepens() => Duplicates::Path,
            (Duplicates::Push, Strategy::Rbfs) => Duplicates::Path,
            (Duplicates::Push, Strategy::HillClimbing | Strategy::Lrta) => Duplicates::Keep,
            (given, _) => given,
        };
        Self { duplicates, ..self }
    }

    pub fn has_several_queues(&self) -> bool {
        self.preferred || self.alternate
    }

    /// Whether it keeps no best-cost map.
    pub fn is_tree_search(&self) -> bool {
        matches!(self.resolved().duplicates, Duplicates::Path | Duplicates::Keep)
    }

    /// Whether it needs only the current path, with the siblings of its nodes.
    pub fn holds_one_path(&self) -> bool {
        self.is_tree_search()
            && (self.strategy.merit() == Merit::Deepest || self.strategy == Strategy::Rbfs)
    }

    /// Whether it is a best-first graph search and no more, which takes the engine's short loop.
    pub fn is_plain(&self) -> bool {
        let Self { strategy, goal_test, depth, beam, lazy, .. } = *self;
        strategy.is_best_first()
            && !(self.is_tree_search() || lazy || self.has_several_queues())
            && self.below.is_none()
            && (goal_test, depth, beam) == (GoalTest::Pop, None, None)
    }

    /// Whether a cheaper path replaces the known one. Only A* reopens, and the uninformed
    /// searches keep the first path that they find.
    #[inline]
    pub fn takes_cheaper_path(&self, is_closed: bool) -> bool {
        match self.strategy {
            _ if self.keeps_first_path => false,
            Strategy::AStar { .. } => !is_closed || self.reopen && self.beam.is_none(),
            Strategy::Greedy | Strategy::Bidirectional => !is_closed,
            _ => false,
        }
    }
}

/// The name that a course would give it, such as "A* tree search".
impl fmt::Display for SearchRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.beam, self.strategy) {
            (Some(width), Strategy::Greedy) => write!(f, "beam search on h (width {width})"),
            (Some(width), _) => write!(f, "beam search on f (width {width})"),
            (None, strategy) => {
                let lazy = if self.lazy { "lazy " } else { "" };
                let is_tree = strategy.is_best_first() && self.is_tree_search();
                write!(f, "{lazy}{strategy}{}", if is_tree { " tree search" } else { "" })
            }
        }?;
        self.depth.map_or(Ok(()), |depth| write!(f, " to depth {depth}"))
    }
}
