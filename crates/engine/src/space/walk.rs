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
        self.numbers.map(|it| layout.view(state).number(it) as u32)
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

    pub fn state([x, y]: Square) -> [u64; 2] {
        [x, y].map(|it| f64::from(it).to_bits())
    }

    fn square(state: &[u64]) -> Square {
        [state[0], state[1]].map(|it| f64::from_bits(it) as u32)
    }

    #[inline(never)]
    pub fn successors(&self, state: &[u64], successors: &mut Successors) {
        successors.reset(2);
        let here = Self::square(state);
        let mut exits = self.terrain.exits(here);
        while exits != 0 {
            let way = Direction(exits.trailing_zeros() as u8);
            exits &= exits - 1;
            successors.push(self.edge(here, way), &Self::state(way.from(here)));
        }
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
