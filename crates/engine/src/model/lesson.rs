//! A guided tour of a scenario's search.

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
    /// [`LessonStop::END`] is wherever the search ends.
    pub iteration: usize,
    pub focus: Option<Focus>,
    /// What stands in backticks is stressed.
    pub caption: String,
}

impl LessonStop {
    pub const END: usize = usize::MAX;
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
}
