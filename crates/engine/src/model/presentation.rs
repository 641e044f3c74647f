//! What a scenario says about how it is shown. None of it changes which plans exist.

use super::{Expr, Lesson, Picture};
use crate::source::Span;

#[derive(Clone, Debug, Default)]
pub struct Presentation {
    pub title: String,
    /// A few sentences for the picker.
    pub about: String,
    /// What to say on opening it, if something was chosen for the user.
    pub hint: Option<String>,
    /// The heuristic to use when none is given, as it would be typed after `-H`.
    pub default_heuristic: Option<String>,
    /// Where the explorer opens.
    pub default_iteration: usize,
    /// The comparison's first configurations, each as it would be typed after `-H`.
    pub configs: Vec<String>,
    /// The plan table's columns. When empty, they are chosen from what the actions change.
    pub columns: Vec<Column>,
    /// An object that names a state, such as the current town.
    pub state_name: Option<Expr>,
    pub picture: Option<Picture>,
    pub lessons: Vec<Lesson>,
    /// Each search configuration that the scenario names, and where: only the planner can check them.
    pub mentions: Vec<(String, Span)>,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub heading: String,
    pub value: Expr,
    /// Words to show in place of values, such as "No degree" for `none`.
    pub captions: Vec<(f64, String)>,
}

#[derive(Clone, Debug)]
pub struct NamedExpr {
    pub name: String,
    pub expr: Expr,
    /// One line that says what it is.
    pub about: Option<String>,
}
