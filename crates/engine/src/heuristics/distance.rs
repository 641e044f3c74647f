//! The distances on a grid, times the least that a cell costs.

use super::{Explanation, Guarantee, Heuristic};
use crate::model::{DIAGONAL, ExprKind, exact};
use crate::source::text::number;
use crate::space::{ForwardSpace, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    Manhattan,
    Octile,
    Euclidean,
    Chebyshev,
}

impl Distance {
    pub const ALL: [Self; 4] = [Self::Manhattan, Self::Octile, Self::Euclidean, Self::Chebyshev];

    pub fn name(self) -> &'static str {
        ["manhattan", "octile", "euclidean", "chebyshev"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// In terms of the columns and the rows that lie between.
    pub fn formula(self) -> &'static str {
        ["dx + dy", "max(dx, dy) + (√2 − 1) × min(dx, dy)", "√(dx² + dy²)", "max(dx, dy)"]
            [self as usize]
    }

    pub fn about(self, has_diagonals: bool) -> &'static str {
        match (self, has_diagonals) {
            (Self::Manhattan, false) => {
                "columns plus rows to go; consistent, and exact in the open"
            }
            (Self::Manhattan, true) => "columns plus rows to go; overestimates with diagonals",
            (Self::Octile, false) => "diagonals, then straight on; consistent",
            (Self::Octile, true) => {
                "diagonals, then straight on; consistent, and exact in the open"
            }
            (Self::Euclidean, _) => "the straight line; consistent",
            (Self::Chebyshev, _) => "the longer of the two sides; consistent",
        }
    }

    #[inline]
    fn of(self, [dx, dy]: [f64; 2]) -> f64 {
        match self {
            Self::Manhattan => dx + dy,
            Self::Octile => dx.max(dy) + (DIAGONAL - 1.0) * dx.min(dy),
            // Rounded down, so that f adds up exactly.
            Self::Euclidean => {
                ((dx * dx + dy * dy).sqrt() * exact::BINARY_SCALE).floor() / exact::BINARY_SCALE
            }
            Self::Chebyshev => dx.max(dy),
        }
    }

    /// `None` unless the task has a terrain.
    pub fn over(self, space: &ForwardSpace) -> Option<Box<dyn Heuristic>> {
        let position = Position::of(space.layout())?;
        let (terrain, task) = (&position.terrain, &space.ground().task);
        let is_honest = task.actions.iter().all(|action| {
            let moves = action.assignments().iter().any(|it| terrain.position.contains(&it.symbol));
            !moves || matches!(action.cost.kind, ExprKind::Probe(..))
        });
        let is_consistent = is_honest
            && !space.is_repriced()
            && !(self == Self::Manhattan && terrain.moves.has_diagonals);
        Some(Box::new(DistanceHeuristic {
            distance: self,
            target: position.target(space.goals()),
            scale: terrain.cost_range.0,
            guarantee: if is_consistent { Guarantee::Consistent } else { Guarantee::None },
            space: space.clone(),
            position,
        }))
    }
}

struct DistanceHeuristic {
    distance: Distance,
    space: ForwardSpace,
    position: Position,
    target: [Option<f64>; 2],
    scale: f64,
    guarantee: Guarantee,
}

impl DistanceHeuristic {
    #[inline]
    fn sides(&self, state: &[u64]) -> [f64; 2] {
        let [x, y] = self.position.point(self.space.layout(), state);
        let side = |to: Option<f64>, at: f64| to.map_or(0.0, |to| (to - at).abs());
        [side(self.target[0], x), side(self.target[1], y)]
    }
}

impl Heuristic for DistanceHeuristic {
    fn estimate(&mut self, state: &[u64]) -> f64 {
        self.scale * self.distance.of(self.sides(state))
    }

    fn explain(&self, state: &[u64]) -> Explanation {
        let ([dx, dy], formula) = (self.sides(state), self.distance.formula());
        let (long, short) = (dx.max(dy), dx.min(dy));
        let worked = match self.distance {
            Distance::Octile => format!("{} straight + {short} × √2", long - short),
            _ => formula.replace("dx", &number(dx)).replace("dy", &number(dy)),
        };
        let mut rows = vec![
            vec![self.distance.name().into(), formula.into()],
            vec!["dx, columns to go".into(), number(dx)],
            vec!["dy, rows to go".into(), number(dy)],
        ];
        if self.scale == 1.0 {
            return Explanation::new(worked).with_table(&["", "Formula"], rows);
        }
        rows.push(vec!["times the cheapest cell".into(), number(self.scale)]);
        Explanation::new(format!("{} × ({worked})", self.scale)).with_table(&["", "Formula"], rows)
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }
}
