//! A task with another start, goal, costs or actions. Its files are only ever read.

use std::path::PathBuf;
use std::sync::Arc;

use super::state_file::{self, from_pddl};
use super::{Addition, Removal, Route};
use crate::goap::{self, Setting, SettingKey, SettingValue};
use crate::model::{ActionId, Expr, Task};
use crate::source::text::plural;
use crate::source::{Diagnostic, Error, Source, Span};

/// Changes to a task. They refer to names, not ids, so they still apply after the file is edited.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WhatIf {
    /// A flat JSON object of starting values.
    pub state: Option<PathBuf>,
    /// Each overrides the state file and those before it.
    pub settings: Vec<Override>,
    /// The name of a goal, or a condition.
    pub goal: Option<String>,
    /// The name of an action, and a formula for its cost.
    pub costs: Vec<(String, String)>,
    pub removals: Vec<Removal>,
    pub additions: Vec<Addition>,
    pub route: Route,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Override {
    /// `NAME=VALUE`, as the user typed it.
    Typed(String),
    Chosen(SettingKey, SettingValue),
}

impl Override {
    fn summary(&self) -> String {
        let text = match self {
            Self::Typed(text) => text.clone(),
            Self::Chosen(key, value) if key.args.is_empty() => format!("{}={value}", key.name),
            Self::Chosen(key, value) => format!("{}({})={value}", key.name, key.args.join(", ")),
        };
        text.replace('`', "")
    }

    fn setting(&self) -> Result<Setting, Error> {
        match self {
            Self::Typed(text) => typed_setting(text),
            Self::Chosen(key, value) => {
                Setting::new(key, value, Source::new("--set", "").span(0..0))
            }
        }
    }
}

impl WhatIf {
    /// A few words for a header; none if nothing is changed.
    pub fn summary(&self) -> String {
        let state =
            self.state.iter().filter_map(|path| Some(path.file_name()?.display().to_string()));
        let settings = self.settings.iter().map(Override::summary);
        let goal = self.goal.iter().map(|goal| format!("goal {}", goal.replace('`', "")));
        let costs = self.costs.iter().map(|(action, cost)| format!("{action} costs {cost}"));
        let removals = self.removals.iter().map(|it| format!("without {}", it.condition));
        let case = self.route.case.map(|case| format!("case {case}"));
        let edits = removals.chain(case).chain(self.additions.iter().map(Addition::summary));
        match &state.chain(settings).chain(goal).chain(costs).chain(edits).collect::<Vec<_>>()[..] {
            [] => String::new(),
            [only] if only.len() <= 24 => only.clone(),
            all => plural(all.len(), "change"),
        }
    }

    /// Changes a task in memory. Its constants are already inlined, so they cannot be changed.
    pub fn apply(&self, original: &Task) -> Result<Task, Error> {
        let task = self.change(|settings| {
            let mut task = original.clone();
            goap::amend(&mut task, settings).map(|()| task)
        })?;
        let mut pairs = original.definitions.iter().zip(&task.definitions);
        if let Some((old, _)) = pairs.find(|(old, new)| old.constant() != new.constant()) {
            let message = format!("the constant `{}` cannot be changed here", old.name);
            return Err(Diagnostic::error(message).with_help("start again with `--set`").into());
        }
        Ok(task)
    }

    /// `task_with` reads the task with the given starting values.
    pub(super) fn change(
        &self,
        task_with: impl FnOnce(&[Setting]) -> Result<Task, Error>,
    ) -> Result<Task, Error> {
        let read =
            |path| Source::read_protected(path).and_then(|it| Ok((state_file::read(&it)?, it)));
        let (mut settings, state) = match self.state.as_deref().map(read).transpose() {
            Ok(state) => state.map_or((Vec::new(), None), |(settings, it)| (settings, Some(it))),
            // The task is read even so, which protects its files while the mistake is on screen.
            Err(error) => return task_with(&[]).and(Err(error)),
        };
        for given in &self.settings {
            settings.push(given.setting()?);
        }
        let mut task = task_with(&settings)?;
        task.sources.extend(state);
        if let Some(text) = &self.goal {
            let goal = goap::goal(&task, &Source::new("--goal", from_pddl(text)))?;
            set_goal(&mut task, goal);
        }
        for (name, formula) in &self.costs {
            let is_named = |&id: &ActionId| task.actions[id].name == *name;
            for action in task.action_ids().filter(is_named).collect::<Vec<_>>() {
                let cost = goap::cost(&task, action, &Source::new("cost", formula))?;
                task.reprice(action, cost);
            }
        }
        self.removals.iter().for_each(|removal| removal.apply(&mut task));
        self.additions.iter().for_each(|addition| addition.apply(&mut task));
        Ok(task)
    }
}

fn typed_setting(text: &str) -> Result<Setting, Error> {
    let Some((name, value)) = text.split_once('=') else {
        let source = Source::new("--set", text);
        let mistake = source.span(0..text.len()).error("a setting needs a value");
        return Err(mistake.with_help("write NAME=VALUE, as in `--set armed=true`").into());
    };
    let setting = Setting::parse(&Source::new("--set", format!("{}={value}", from_pddl(name))));
    setting.map_err(|mut error| {
        if value.contains('=') {
            let help = "give one NAME=VALUE at a time, each after its own `--set`";
            error.diagnostics.iter_mut().for_each(|mistake| mistake.help = Some(help.into()));
        }
        error
    })
}

fn set_goal(task: &mut Task, goal: Expr) {
    let place = |span: &Span| (Arc::as_ptr(&span.source), span.bytes());
    if place(&goal.span) != place(&task.goal.span) {
        distrust_heuristics(task);
    }
    task.goal = goal;
}

/// The scenario's own heuristics estimate the way to its own goal, so they stop being the default.
pub(super) fn distrust_heuristics(task: &mut Task) {
    if !task.heuristics.is_empty() {
        task.presentation.default_heuristic = None;
        task.presentation.configs =
            ["goal-count", "gap"].map(|name| format!("{}{name}", goap::BUILT_IN_PREFIX)).into();
    }
}
