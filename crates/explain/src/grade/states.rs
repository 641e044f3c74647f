//! A task's search, with its states named as on a worksheet.

use std::sync::Arc;

use super::replay::{LastPop, Problem};
use super::typed_list::{self, Notation};
use super::{Grade, Marker};
use crate::export::paper::StateNames;
use crate::heuristics::BuiltIn;
use crate::limits::{Halt, Limits};
use crate::model::Sort;
use crate::planner::{
    Caller, GroundTask, HeuristicSpec, Run, SearchRequest, Termination, names_tie_rule,
};
use crate::search::{Expanded, NodeId, Search, SearchRules};
use crate::source::{Diagnostic, Source};

pub struct TaskSearch {
    /// At iteration 0.
    pub(super) run: Run,
    pub(super) names: StateNames,
    pub(super) marker: Marker,
}

impl TaskSearch {
    /// `has_tie_flag` says that a rule for ties was named beside the request's label.
    pub fn new(
        task: &GroundTask,
        request: &SearchRequest,
        has_tie_flag: bool,
    ) -> Result<Self, Halt> {
        let run = task.start(task.resolve(request, Caller::Explorer)?, &mut ())?;
        let (what, help) = match (&run.timed, &run.maximising) {
            (Some(_), _) => ("a search over time", "add `--sequential`, to take whole actions"),
            (_, Some(_)) => ("a search with rewards", "set a task in which no cost is negative"),
            _ => {
                let names = StateNames::of(&run);
                let is_named = has_tie_flag || names_tie_rule(&run.config.label);
                let is_zero = matches!(run.config.spec, HeuristicSpec::BuiltIn(BuiltIn::Zero));
                let mut marker = Marker::new(run.config.settings.rules, is_named).using_h(!is_zero);
                // The numbers of the nodes follow from the order.
                marker.method.is_strict |= matches!(names, StateNames::Numbered);
                return Ok(Self { run, names, marker });
            }
        };
        Err(Diagnostic::error(format!("{what} cannot be graded")).with_help(help).into())
    }

    /// Judges a list of states, as a student has typed it.
    pub fn grade(&self, answer: &Arc<Source>) -> Result<Grade, Halt> {
        let start = self.name(&self.run.search, NodeId(0));
        self.marker.grade_order(self, &typed_list::read(answer, &self.notation(), &start)?)
    }

    /// How to write the list, in a sentence.
    pub fn hint(&self) -> String {
        let start = self.name(&self.run.search, NodeId(0));
        format!("The states in the order of their expansion, beginning with {start}.")
    }

    fn notation(&self) -> Notation {
        let task = &self.run.space.ground().task;
        let label = task.presentation.state_name.as_ref().and_then(|it| task.sort_of(it));
        let name = |it: &crate::model::ObjectId| task.objects[*it].name.clone();
        match (&self.names, label) {
            (StateNames::Own, Some(Sort::Object(ty))) => {
                Notation::Words(task.types[ty].members.iter().map(name).collect())
            }
            (StateNames::Own, _) => {
                Notation::Words(task.objects.iter().map(|it| it.name.clone()).collect())
            }
            (StateNames::Numbered, _) => Notation::Numbers,
            (StateNames::Set, _) => Notation::Bracketed(&[['{', '}']]),
            _ => Notation::Bracketed(&[['(', ')'], ['[', ']']]),
        }
    }
}

impl Problem for TaskSearch {
    fn start(&self, rules: SearchRules, observer: &mut LastPop) -> Result<Search, Halt> {
        let mut config = self.run.config.clone();
        config.settings.rules = rules;
        Ok(Run::new(config, self.run.space.clone(), observer)?.search)
    }

    fn name(&self, search: &Search, node: NodeId) -> String {
        state_name(&self.run, &self.names, search, node)
    }

    /// The facts of a set may come in any order.
    fn key(&self, name: &str) -> String {
        match self.names {
            StateNames::Set => typed_list::set_spelling(name),
            StateNames::Board(_) => typed_list::spelling(&name.replace(['/', ','], " ")),
            _ => typed_list::spelling(name),
        }
    }
}

fn state_name(run: &Run, names: &StateNames, search: &Search, node: NodeId) -> String {
    names.plain(run, search.nodes().state(node)).unwrap_or_else(|| format!("#{}", node.0))
}

/// Searches to the end, and names the expanded states as `grade` reads them.
pub fn expansions(run: &mut Run, limits: &Limits) -> (Vec<String>, Termination) {
    let mut expanded = Expanded::default();
    let ending = run.advance_observed(limits, &mut expanded);
    let names = if run.timed.is_some() { StateNames::Numbered } else { StateNames::of(run) };
    let order = expanded.0.iter().map(|&node| state_name(run, &names, &run.search, node)).collect();
    (order, run.settle(ending))
}
