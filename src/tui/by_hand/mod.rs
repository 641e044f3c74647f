//! Play by hand: choose the actions yourself, and see what each choice costs.

mod judge;
mod screen;
#[cfg(test)]
mod tests;
mod walk;

use std::path::Path;
use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use self::judge::Judge;
use self::walk::Walk;
use super::explorer::Explorer;
use super::inquest::is_refused;
use super::popups::Prompt;
use super::session::{Setup, Tunes, prepare};
use super::shell::{Binding, Context, View};
use super::widgets::{Canvas, Motion, Scroll, Scrolls, scroll_bindings};
use crate::analysis::validate;
use crate::explain::Phrase;
use crate::export::write_plan;
use crate::ground::Progress;
use crate::planner::{Contestant, Problem};
use crate::source::Source;

pub struct ByHand {
    setup: Setup,
    contestant: Contestant,
    walk: Walk,
    judge: Judge,
    /// What is wrong with the plan that was loaded, for as long as it is being followed.
    flaw: Option<Phrase>,
    /// A* is to take over as soon as it knows how.
    is_finishing: bool,
    options: Scroll,
    plan: Scroll,
    state: Scroll,
    is_on_plan: bool,
}

impl ByHand {
    /// From the explorer's inspected node or, where a node is no state, from the start.
    pub fn open(explorer: &Explorer, cx: &mut Context<'_>) {
        if is_refused(&explorer.setup, cx) {
            return;
        }
        let (timeline, mut steps) = (&explorer.scene.timeline, Vec::new());
        if !explorer.scene.is_backward() {
            let path = timeline.nodes().path(explorer.inspection.node).into_iter();
            steps.extend(path.map(|(operator, node)| (operator, timeline.g(node))));
        }
        let (judge, plan, state) = Default::default();
        cx.open(Self {
            setup: explorer.setup.clone(),
            contestant: explorer.contestant().clone(),
            walk: Walk::new(&timeline.run().space, steps),
            flaw: None,
            is_finishing: false,
            options: Scroll::at(0),
            is_on_plan: false,
            judge,
            plan,
            state,
        });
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
        let (setup, contestant) = (self.setup.clone(), self.contestant.clone());
        let task = Arc::new(setup.task().with_start(self.walk.world()));
        let work = move |progress: &Progress| {
            let mut setup = setup.with_problem(Problem::new(task, progress)?, "from your steps");
            setup.order.allowance.rejections = 0;
            Explorer::new(setup, &contestant, progress)
        };
        prepare(cx, "Starting the search", work, |explorer, cx| cx.open(explorer));
    }

    fn ask_for_plan(&mut self, cx: &mut Context<'_>) {
        let load = |view: &mut Self, path: &str, _: &mut Context<'_>| {
            let read =
                Source::read(Path::new(path)).and_then(|file| validate(view.setup.task(), &file));
            let plan = read.map_err(|error| error.summary())?;
            view.walk.undo_to(0);
            view.walk.ahead = plan.calls.into_iter().rev().collect();
            view.flaw = plan.flaw.map(|flaw| flaw.diagnostic.message.into());
            view.moved();
            Ok(())
        };
        cx.open(
            Prompt::new("Load a plan", load)
                .with_hint("A file with one (action argument ...) on each line."),
        );
    }

    fn save(&mut self, cx: &mut Context<'_>) {
        let lines: Vec<_> =
            self.walk.calls().iter().map(|call| self.setup.task().plan_line(call)).collect();
        let cost = self.walk.spent();
        cx.open(Prompt::save_as("Save these steps", "plan", move |out| {
            write_plan(&lines, cost, out)
        }));
    }
}

impl Scrolls for ByHand {
    fn scroll(&mut self, motion: Motion) {
        if self.is_on_plan { &mut self.plan } else { &mut self.options }.go(motion);
    }
}

impl View for ByHand {
    fn bindings() -> Vec<Binding<Self>> {
        let mut table = vec![
            Binding::new(
                "Enter Space",
                "take the selected action; in the plan, go back to that step",
                Self::enter,
            )
            .footer("take"),
            Binding::new("← u Backspace", "undo a step", |view: &mut Self, _| {
                view.undo_to(view.walk.steps.len().saturating_sub(1))
            })
            .footer("undo"),
            Binding::new("→", "redo a step, or take the next of a loaded plan", Self::redo)
                .footer("redo"),
            Binding::new("Home", "undo every step", |view: &mut Self, _| view.undo_to(0)),
            Binding::new("End", "redo every step", Self::redo_all),
            Binding::new("f", "let A* finish from here", |view: &mut Self, _| {
                view.is_finishing = true
            })
            .footer("finish"),
            Binding::new("l", "load a plan file, to walk it", Self::ask_for_plan).footer("load"),
            Binding::new("Esc", "back to the explorer", |_, cx| cx.close()).footer("back"),
            Binding::new("e", "explore the search from here", Self::watch).footer("explore"),
            Binding::new("x", "save these steps as a plan file", Self::save).footer("save"),
            Binding::new("Tab", "scroll the actions, or the plan", |view: &mut Self, _| {
                view.is_on_plan ^= true
            })
            .footer("pane"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn legend() -> &'static [(&'static str, &'static str)] {
        &[
            ("→", "the next step of a plan that was loaded or undone"),
            ("✗", "an action that does not apply"),
            ("Lost", "how much dearer a step made the best plan that was still open"),
        ]
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        let selected = self.options.selected();
        self.is_on_plan = self.plan.click(at);
        if self.options.click(at) && self.options.selected() == selected {
            self.enter(cx);
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.judge.catch_up(&self.walk, &self.setup, cx);
        if let Some(finish) = self.judge.finish(self.walk.steps.len()).filter(|_| self.is_finishing)
        {
            if let Ok(Some(plan)) = finish {
                (self.walk.ahead, self.flaw) = (plan.steps.iter().rev().cloned().collect(), None);
                self.walk.take_all();
            }
            self.moved();
            self.judge.catch_up(&self.walk, &self.setup, cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
    }
}
