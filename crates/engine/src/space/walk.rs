//! The moves on a terrain, read straight from its cells. They are those of the ground operators.

use std::sync::Arc;

use super::{Edge, Layout, Successors};
use crate::ground::{Cond, Num, NumberId, OperatorId, StateReader, VariableSlot};
use crate::model::{Comparison, Direction, Square, Terrain};

/// Where the states of a space are on its terrain.
#[derive(Clone)]
pub struct Position {
    pub terrain: Arc<Terrain>,
    numbers: [NumberId; 2],
}

impl Position {
    pub fn of(layout: &Layout) -> Option<Self> {
        let terrain = layout.ground.task.terrain.clone()?;
        let [x, y] = terrain.position.map(|it| match layout.ground.variables.slot(it, &[]) {
            Some(VariableSlot::Number(number)) => Some(number),
            _ => None,
        });
        Some(Self { terrain, numbers: [x?, y?] })
    }

    #[inline]
    pub fn square(&self, layout: &Layout, state: &[u64]) -> Square {
        self.point(layout, state).map(|it| it as u32)
    }

    #[inline(always)]
    pub fn point(&self, layout: &Layout, state: &[u64]) -> [f64; 2] {
        let ([x, y], view) = (self.numbers, layout.view(state));
        [view.number(x), view.number(y)]
    }

    /// The column and the row that a goal asks for, where it does.
    pub fn target(&self, goals: &[Cond]) -> [Option<f64>; 2] {
        let asked = |number, goal: &Cond| match goal {
            Cond::Compare(it) if it.test == Comparison::Equal => match (&it.left, &it.right) {
                (Num::Var(var), Num::Const(value)) | (Num::Const(value), Num::Var(var)) => {
                    (*var == number).then_some(*value)
                }
                _ => None,
            },
            _ => None,
        };
        self.numbers
            .map(|it| goals.iter().flat_map(Cond::conjuncts).find_map(|goal| asked(it, goal)))
    }
}

/// Numbers the states of a [`Walk`], row by row.
#[derive(Clone, Copy)]
pub struct Grid([u32; 2]);

impl Grid {
    pub fn cells(self) -> usize {
        self.0[0] as usize * self.0[1] as usize
    }

    #[inline(always)]
    pub fn cell(self, state: [u64; 2]) -> u64 {
        // Adding this leaves a whole number in the low bits, sooner than a cast would.
        const NO_FRACTION_BITS: f64 = (1_u64 << 52) as f64;
        let [x, y] = state.map(f64::from_bits);
        u64::from((y * f64::from(self.0[0]) + x + NO_FRACTION_BITS).to_bits() as u32)
    }
}

/// For a space whose states are squares and nothing more.
pub struct Walk {
    terrain: Arc<Terrain>,
}

impl Walk {
    pub fn of(layout: &Layout) -> Option<Self> {
        let (terrain, position) =
            (layout.ground.task.plain_terrain()?.clone(), Position::of(layout)?);
        let is_whole = layout.kept.operators.len() == terrain.directions().count();
        let is_square =
            layout.words == 2 && position.numbers.map(|it| layout.word_of(it)) == [0, 1];
        (is_whole && is_square).then_some(Self { terrain })
    }

    pub fn grid(&self) -> Grid {
        Grid(self.terrain.size)
    }

    pub fn state([x, y]: Square) -> [u64; 2] {
        [x, y].map(|it| f64::from(it).to_bits())
    }

    fn square(state: &[u64]) -> Square {
        [state[0], state[1]].map(|it| f64::from_bits(it) as u32)
    }

    #[inline(never)]
    pub fn successors(&self, state: &[u64], successors: &mut Successors) {
        successors.reset(2);
        let (here, terrain) = (Self::square(state), &*self.terrain);
        let (exits, [x, y]) = (terrain.exits(here), here.map(f64::from));
        // Of a known length, so that each buffer is checked for room once.
        let ways = || {
            let mut rest = exits;
            (0..exits.count_ones()).map(move |_| {
                let way = Direction(rest.trailing_zeros() as u8);
                rest &= rest - 1;
                way
            })
        };
        let (least, most) = terrain.cost_range;
        successors.edges.extend(ways().map(|way| match least == most {
            true => Edge { operator: OperatorId(way.0.into()), cost: least * way.length() },
            false => self.edge(here, way),
        }));
        successors.words.extend(ways().flat_map(|way| {
            let [dx, dy] = way.offset();
            [(x + f64::from(dx)).to_bits(), (y + f64::from(dy)).to_bits()]
        }));
    }

    /// The states from which one move leads to this one, each with that move.
    pub fn predecessors(&self, state: &[u64], found: &mut Successors) {
        found.reset(2);
        for way in self.terrain.directions() {
            let before = way.opposite().from(Self::square(state));
            if self.terrain.allows(before, way) {
                found.push(self.edge(before, way), &Self::state(before));
            }
        }
    }

    #[inline]
    fn edge(&self, from: Square, way: Direction) -> Edge {
        Edge { operator: OperatorId(way.0.into()), cost: self.terrain.cost(from, way) }
    }
}
