//! A guided tour of a scenario's search, or of its agent.

use super::Disturbance;

#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// What the command line calls it.
    pub name: String,
    pub title: String,
    /// Never empty.
    pub stops: Vec<LessonStop>,
}

/// A moment to pause at, with all that is needed to show it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LessonStop {
    /// One to explore, or several to compare. None means the scenario's default heuristic.
    pub configs: Vec<String>,
    /// The agent is shown in place of a search.
    pub agent: Option<AgentScene>,
    /// Or an agent's tick. [`LessonStop::END`] is wherever the search ends.
    pub iteration: usize,
    pub focus: Option<Focus>,
    pub inset: Option<Inset>,
    /// What stands in backticks is stressed.
    pub caption: String,
    /// If the caption is a question.
    pub choices: Option<Choices>,
}

impl LessonStop {
    pub const END: usize = usize::MAX;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AgentScene {
    pub seed: u64,
    /// Each with the tick after which it happens, in order.
    pub disturbances: Vec<(usize, Disturbance)>,
}

/// What takes the place of the explorer's panes.
#[derive(Clone, Debug, PartialEq)]
pub enum Inset {
    /// A step of the working of h, counted from 1.
    Working(usize),
    /// One of the task's files, from a line on.
    Text { file: String, line: usize },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub answers: Vec<String>,
    pub right: usize,
    pub why: String,
}

/// The pane that a caption is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Open,
    Costs,
    Node,
    Plan,
    Picture,
    Heuristic,
    Algorithm,
    Chart,
    World,
    Percepts,
    Checklist,
    Goals,
    Gate,
    Log,
}
