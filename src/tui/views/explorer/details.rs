//! Popups with the details that are too long for a pane.

use super::Explorer;
use crate::explain::{Phrase, Tone, working_table};
use crate::tui::playback::Plays;
use crate::tui::popups::TextPopup;
use crate::tui::shell::Context;

/// A popup is no place for a list of thousands. The panes scroll through all of it.
const MOST_ROWS: usize = 500;

impl Explorer {
    pub(super) fn ask_why(&mut self, cx: &mut Context<'_>) {
        self.interrupt();
        if self.explain_no_plan(cx) {
            return;
        }
        if let Some(lines) = self.how_far().filter(|_| self.selected.is_none()) {
            return cx.open(TextPopup::new("How far did the search get?", lines));
        }
        match self.selected.or(self.timeline().next().or(self.timeline().open(0..1).next())) {
            Some(node) => cx.open(TextPopup::new(
                "Why has this not been expanded yet?",
                self.view_model.why_unexpanded(node),
            )),
            None => cx.notify("Select a node first, with ↑ and ↓."),
        }
    }

    pub(super) fn node_in_full(&self) -> TextPopup {
        let (view_model, inspection) = (&self.view_model, &self.inspection);
        let heading = |title: &str| [Phrase::default(), Tone::Accent.of(title)];
        let mut lines = view_model.why_unexpanded(inspection.node);
        lines.extend(heading("State"));
        lines.extend(view_model.formatter.state());
        lines.extend(heading("Heuristic"));
        let estimate = view_model.estimate(inspection);
        lines.push(Tone::H.of("h") + " = " + &estimate.summary);
        lines.extend(working_table(estimate, &[]).lines().into_iter().take(MOST_ROWS));
        lines.extend(heading("Actions"));
        let actions = 0..inspection.action_count().min(MOST_ROWS);
        lines.extend(view_model.action_table(inspection, actions).lines());
        lines.extend(heading("Plan"));
        let (node, steps) = (inspection.node, inspection.path.len());
        let plan = view_model.formatter.plan(steps.saturating_sub(MOST_ROWS)..steps);
        lines.extend(plan.lines());
        TextPopup::new(format!("{} · {}", view_model.name(node), view_model.via(node)), lines)
    }

    /// A row of the node's actions, uncut, with the place in the file that stops it.
    pub(super) fn action_in_full(&self, row: usize) -> TextPopup {
        let inspection = &self.inspection;
        let mut lines = self
            .view_model
            .action_table(inspection, row..inspection.action_count().min(row + 1))
            .lines();
        if let Some(miss) =
            row.checked_sub(inspection.attempts.len()).and_then(|at| inspection.misses.get(at))
        {
            let place = format!("{}, line {}:", miss.span.source.name, miss.span.line());
            lines.extend([Phrase::default(), Tone::Faint.of(place)]);
            lines.extend(miss.span.text().lines().map(Phrase::from));
        }
        TextPopup::new(format!("At {}", self.view_model.name(inspection.node)), lines)
    }
}
