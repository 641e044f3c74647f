//! What a sheet calls a state: by what it is, wherever that is short enough to write by hand.

use super::document::Entry;
use super::drawing;
use crate::explain::StateVariable;
use crate::export::names;
use crate::model::{Picture, Places, Shape, Sort};
use crate::planner::Run;
use crate::search::NodeId;

/// The most values in a tuple, facts in a set, and cells on a board.
const LONGEST_TUPLE: usize = 6;
const LARGEST_SET: usize = 12;
const LARGEST_BOARD: usize = 25;

pub enum StateNames {
    /// The scenario's `label`.
    Own,
    /// A puzzle's tiles, row by row.
    Board(Places),
    Tuple(Vec<StateVariable>),
    /// What holds or, searching backwards, what must.
    Set,
    /// Too large to write each time, so a node goes by its number.
    Numbered,
}

impl StateNames {
    pub fn of(run: &Run) -> Self {
        let (ground, task) = (run.space.ground(), &run.space.ground().task);
        if run.backward.is_some() {
            return Self::Set;
        } else if task.presentation.state_name.is_some() {
            return Self::Own;
        }
        let mut variables = StateVariable::all(&run.space);
        variables.retain(StateVariable::is_searched);
        let is_all_on = |places: &Places| {
            let mut parts = variables.iter().flat_map(|it| it.parts(ground));
            parts.all(|it| task.symbols[it.symbol].sort == Sort::Object(places.grid.ty))
                && places.figures.iter().all(|it| matches!(it.shape, Shape::Tiles(_)))
                && !places.figures.is_empty()
                && places.grid.cells().count() <= LARGEST_BOARD
        };
        match (&task.presentation.picture, variables.len()) {
            (Some(Picture::Board(places)), _) if is_all_on(places) => Self::Board(places.clone()),
            (_, 1..=LONGEST_TUPLE) if !variables.iter().any(StateVariable::is_flag) => {
                Self::Tuple(variables)
            }
            (_, ..=LARGEST_SET) => Self::Set,
            _ => Self::Numbered,
        }
    }

    /// How the student is to write a state.
    pub fn convention(&self) -> Option<String> {
        match self {
            Self::Own => None,
            Self::Board(_) => Some("Write a state as its board, with _ for an empty cell.".into()),
            Self::Tuple(variables) => {
                let titles = variables.iter().map(|it| it.heading.title.to_string());
                Some(format!("Write a state as {}.", tuple(titles)))
            }
            Self::Set => None,
            Self::Numbered => Some("Number the nodes as they are made.".into()),
        }
    }

    pub fn node(&self, run: &Run, node: NodeId) -> Entry {
        let mut entry = match self {
            Self::Own | Self::Numbered => names::label(run, node).into(),
            _ => self.state(run, run.search.nodes().state(node)),
        };
        entry.text.extend(run.is_from_goal(node).then_some("‹"));
        entry
    }

    /// On one line. A numbered state has no name but its node's.
    pub fn plain(&self, run: &Run, state: &[u64]) -> Option<String> {
        match self {
            Self::Numbered => None,
            Self::Own => run.space.ground().task.name_state(&run.space.values(state)),
            _ => Some(self.state(run, state).to_string()),
        }
    }

    /// For a state that need not be any node's.
    pub fn state(&self, run: &Run, state: &[u64]) -> Entry {
        let ground = run.space.ground();
        match self {
            Self::Board(places) => {
                let board = drawing::faces(&ground.task, &run.space.values(state), places);
                Entry { board, ..Entry::default() }
            }
            Self::Tuple(variables) => {
                let value = |it: &StateVariable| {
                    it.cell(ground, it.in_state(run.space.layout(), state)).to_string()
                };
                tuple(variables.iter().map(value)).into()
            }
            _ => names::describe(run, state).into(),
        }
    }
}

fn tuple(parts: impl Iterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(parts).join(", "))
}
