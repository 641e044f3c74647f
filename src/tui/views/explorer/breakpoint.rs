//! Stops a run at the first iteration whose node meets a condition.

use super::Explorer;
use super::filter::condition;
use crate::explain::SearchViewModel;
use crate::model::{Expr, ExprKind, NodeProperty};
use crate::search::{Duplicates, NodeId};
use crate::tui::platform::Instant;
use crate::tui::playback::{Plays, Recorded};
use crate::tui::popups::Prompt;
use crate::tui::shell::{Context, FRAME};

pub struct Breakpoint {
    pub text: String,
    condition: Expr,
    /// A state is reopened as its node is pushed, so that is when to stop for one.
    tests_pushes: bool,
    /// The condition is known to be false from the iteration on screen up to this one.
    clear_to: usize,
    position: usize,
}

impl Breakpoint {
    pub fn new(text: &str, view_model: &SearchViewModel) -> Result<Self, String> {
        let (condition, mut tests_pushes) = (condition(text, view_model)?, false);
        condition.visit(&mut |part| {
            tests_pushes |= matches!(part.kind, ExprKind::NodeProperty(NodeProperty::Reopened))
        });
        tests_pushes &= view_model.rules().duplicates == Duplicates::Push;
        let position = view_model.timeline.now().finished();
        Ok(Self { text: text.into(), condition, tests_pushes, clear_to: position, position })
    }

    pub fn stops_at(&self, view_model: &SearchViewModel, iteration: usize) -> bool {
        let history = view_model.timeline.history();
        let meets = |node| view_model.satisfies(node, &self.condition, iteration);
        match history.pop(iteration) {
            Some(_) if self.tests_pushes => history.pushed_in(iteration).map(NodeId).any(meets),
            popped => popped.is_some_and(|(node, _)| meets(node)),
        }
    }

    pub fn has_checked(&self, iteration: usize) -> bool {
        self.clear_to >= iteration
    }

    pub fn moved_to(&mut self, position: usize) {
        self.clear_to =
            if position < self.position { position } else { self.clear_to.max(position) };
        self.position = position;
    }

    /// Cuts `recorded` short at the first iteration before `target` that hits the breakpoint.
    pub fn limit(
        &mut self,
        view_model: &SearchViewModel,
        target: usize,
        recorded: Recorded,
    ) -> Recorded {
        let deadline = Instant::now() + FRAME;
        while self.clear_to < target.min(recorded.steps) {
            if self.stops_at(view_model, self.clear_to + 1) {
                return Recorded { steps: self.clear_to + 1, is_complete: true };
            }
            self.clear_to += 1;
            if self.clear_to.is_multiple_of(64) && Instant::now() >= deadline {
                return Recorded { steps: self.clear_to, is_complete: false };
            }
        }
        recorded
    }
}

impl Explorer {
    pub(super) fn ask_for_breakpoint(&mut self, cx: &mut Context<'_>) {
        self.interrupt();
        let set = |explorer: &mut Self, text: &str, cx: &mut Context<'_>| {
            explorer.breakpoint = (!text.is_empty())
                .then(|| Breakpoint::new(text, &explorer.view_model))
                .transpose()?;
            cx.notify(if text.is_empty() {
                "No breakpoint."
            } else {
                "End or p runs to the breakpoint."
            });
            Ok(())
        };
        let hint = "A condition on the popped node's variables, f, g, h or depth; an action's name; \
                    or `reopened`. Leave it empty for none.";
        let old = self.breakpoint.as_ref().map_or("", |old| &old.text);
        cx.open(Prompt::new("Stop when", set).with_text(old).with_hint(hint));
    }
}
