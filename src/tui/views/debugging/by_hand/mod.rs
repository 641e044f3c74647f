//! Play by hand: choose the actions yourself, and see what each choice costs.

mod completions;
mod keys;
mod manual_plan;
mod screen;
#[cfg(test)]
mod tests;

use std::path::Path;

use self::completions::BestCompletions;
use self::manual_plan::ManualPlan;
use crate::analysis::validate;
use crate::explain::{Phrase, Tone};
use crate::export::write_plan;
use crate::planner::Run;
use crate::planner::SearchConfig;
use crate::source::Source;
use crate::timeline::NodeStatus;
use crate::tui::popups::Prompt;
use crate::tui::session::Reload;
use crate::tui::session::{Setup, Tunes, prepare};
use crate::tui::shell::Context;
use crate::tui::views::explorer::Explorer;
use crate::tui::widgets::Scroll;

pub struct ByHandView {
    setup: Setup,
    config: SearchConfig,
    walk: ManualPlan,
    completions: BestCompletions,
    /// What is wrong with the plan that was loaded, for as long as it is being followed.
    flaw: Option<Phrase>,
    /// The optimal completion is to be applied as soon as it has been found.
    is_finishing: bool,
    options: Scroll,
    plan: Scroll,
    state: Scroll,
    is_on_plan: bool,
    reload: Reload<Run>,
}

impl ByHandView {
    /// From the explorer's inspected node or, where a node is no state, from the start. A game's
    /// plan is lined up instead, unless a node on the way is being inspected.
    pub fn open(explorer: &Explorer, cx: &mut Context<'_>) {
        let (timeline, mut steps) = (&explorer.view_model.timeline, Vec::new());
        let is_at_goal = timeline.status(explorer.inspection.node) == NodeStatus::Goal;
        let game_plan = explorer
            .setup
            .game_plan
            .as_ref()
            .filter(|_| is_at_goal || explorer.inspection.node.0 == 0);
        if !explorer.view_model.is_backward()
            && timeline.run().timed.is_none()
            && game_plan.is_none()
        {
            let path = timeline.nodes().path(explorer.inspection.node).into_iter();
            steps.extend(path.map(|(operator, node)| (operator, timeline.g(node))));
        }
        let (completions, plan, state) = Default::default();
        let mut view = Self {
            setup: explorer.setup.clone(),
            config: explorer.config().clone(),
            walk: ManualPlan::new(&timeline.run().whole_steps(), steps),
            flaw: None,
            is_finishing: false,
            options: Scroll::at(0),
            is_on_plan: false,
            reload: Reload::default(),
            completions,
            plan,
            state,
        };
        if let Some(game) = game_plan {
            view.walk.ahead = game.steps.iter().rev().cloned().collect();
            view.flaw = game.is_invalid.then(|| game.verdict.clone());
            view.moved();
            if !game.steps.is_empty() {
                cx.notify("The game's plan is lined up. → takes a step of it, and End all.");
            }
        }
        cx.open(view);
    }

    /// Takes the steps so far again in the text as it now is, as far as they still apply.
    fn follow_files(&mut self, cx: &mut Context<'_>) {
        let (old, request) = (self.setup.task().clone(), self.config.request.clone());
        let start = move |setup: &Setup| setup.run(&setup.carried_over(&request)?.request);
        let Some(run) = self.reload.poll(&mut self.setup, cx, start) else { return };
        let steps = Source::new("steps", old.plan_lines(&self.walk.calls()).join("\n"));
        let calls = validate(self.setup.task(), &steps).map(|it| it.calls).unwrap_or_default();
        (self.walk, self.config) = (ManualPlan::new(&run.whole_steps(), Vec::new()), run.config);
        (self.completions, self.flaw) = Default::default();
        self.walk.ahead = calls.into_iter().rev().collect();
        self.walk.take_all();
        self.moved();
    }

    /// The cursor goes to the step that is lined up, so that Enter walks a plan.
    fn moved(&mut self) {
        let next = self.walk.ahead.last().and_then(|call| self.walk.option_for(call));
        self.options.select(next.or(Some(0)));
        self.plan.select(None);
        (self.is_finishing, self.is_on_plan) = (false, false);
    }

    fn enter(&mut self, cx: &mut Context<'_>) {
        match (self.is_on_plan, self.plan.selected(), self.options.selected()) {
            (true, Some(row), _) => self.walk.undo_to(row),
            (false, _, Some(row)) if row < self.walk.options.len() => {
                let call = self.walk.call(self.walk.options[row].0);
                self.flaw.take_if(|_| self.walk.ahead.last() != Some(call));
                self.walk.take(row);
            }
            _ => return cx.notify("Select an action that applies, with ↑ and ↓."),
        }
        self.moved();
    }

    fn undo_to(&mut self, steps: usize) {
        self.walk.undo_to(steps);
        self.moved();
    }

    fn undo(&mut self, _: &mut Context<'_>) {
        self.undo_to(self.walk.steps.len().saturating_sub(1));
    }

    fn redo(&mut self, cx: &mut Context<'_>) {
        match self.walk.ahead.last().and_then(|call| self.walk.option_for(call)) {
            Some(option) => self.walk.take(option),
            None => return cx.notify("No step is lined up. Enter takes the selected one."),
        }
        self.moved();
    }

    fn redo_all(&mut self, _: &mut Context<'_>) {
        self.walk.take_all();
        self.moved();
    }

    fn watch(&mut self, cx: &mut Context<'_>) {
        let (setup, config) = (self.setup.clone(), self.config.clone());
        let start = self.walk.world().clone();
        let work =
            move || Explorer::new(setup.with_start(&start, "from your steps")?, &config.again());
        prepare(cx, "Starting the search", work, |explorer, cx| cx.open(explorer));
    }

    fn ask_for_plan(&mut self, cx: &mut Context<'_>) {
        let load = |view: &mut Self, path: &str, _: &mut Context<'_>| {
            let read =
                Source::read(Path::new(path)).and_then(|file| validate(view.setup.task(), &file));
            let plan = read.map_err(|error| error.summary())?;
            view.walk.undo_to(0);
            view.walk.ahead = plan.calls.into_iter().rev().collect();
            let doubt =
                plan.undecided.map(|name| format!("rounding {name} may change the verdict"));
            let flaw = doubt.or(plan.flaw.map(|it| it.diagnostic.message));
            view.flaw = flaw.map(|it| Tone::Bad.of("In the plan file, ") + it + ".");
            view.moved();
            Ok(())
        };
        cx.open(Prompt::new("Load a plan", load).with_hint("A file with one step on each line."));
    }

    fn save(&mut self, cx: &mut Context<'_>) {
        let (task, calls) = (self.setup.task(), self.walk.calls());
        let lines =
            task.schedule(&calls).map_or_else(|| task.plan_lines(&calls), |it| it.lines(task));
        let cost = self.walk.spent();
        cx.open(Prompt::save_as("Save these steps", "plan", move |out| {
            write_plan(&lines, cost, out)
        }));
    }
}
