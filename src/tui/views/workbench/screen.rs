//! The formula, the tries so far, and what was found about the selected one.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::{Workbench, trial};
use crate::explain::{Phrase, RunResult, Tone, verdict};
use crate::tui::views::audit::draw_plot;
use crate::tui::widgets::{Canvas, Frame, TableRows, beside, rows};

pub fn draw(workbench: &Workbench, canvas: &mut Canvas<'_>, area: Rect) {
    let Workbench { setup, editor, trials, scroll, .. } = workbench;

    let remarks = vec!["workbench".into(), Tone::Notice.of(&setup.remark)];
    let help = Tone::Accent.of("?") + Tone::Faint.of(" help");
    let body = canvas.header(area, setup.title(), remarks, help, Vec::new());

    let shown = trials.len().min(usize::from(area.height) / 7).max(2) as u16;
    let tallest = (usize::from(area.height) * 3 / 7).max(7);
    let height = (editor.height(body.width.saturating_sub(4)) + 2).min(tallest) as u16;
    let [top, middle, bottom] = rows(body, [Length(height), Length(shown + 3), Fill(1)]);
    let inside = canvas.pane(top, Frame::new("Your heuristic").note(editor.status()));
    editor.draw(canvas, inside);
    let inside = canvas.pane(middle, Frame::new("Tries"));
    canvas.table(inside, scroll, TableRows::new(trials.len()), |rows| trial::table(trials, rows));

    let audit_job = &trials[workbench.selected()].audit_job;
    let [words, plot] = beside(bottom, [Fill(1), Fill(1)]);
    let inside = canvas.pane(words, Frame::new("Findings").note(audit_job.status()));
    canvas.paragraphs(inside, &findings(workbench));
    draw_plot(audit_job.findings.as_ref(), canvas, plot);
}

/// The most important first, since a small screen cuts the end off.
fn findings(workbench: &Workbench) -> Vec<Phrase> {
    let trial = &workbench.trials[workbench.selected()];
    let audit = trial.audit_job.findings.as_ref();
    let mut lines = match audit.and_then(|audit| audit.witness()) {
        Some(witness) => vec![Tone::Bad.of("✗ ") + witness.sentence.clone()],
        None => trial.audit_job.verdicts().into_iter().take(1).collect(),
    };
    let baseline = workbench.trials[0].result.clone().filter(|_| workbench.selected() > 0);
    if let (Some(baseline), Some(own)) = (baseline, trial.result.clone()) {
        let own = called(&format!("Try {}", workbench.selected() + 1), own);
        lines.extend(verdict(&[called("Try 1", baseline), own]));
    }
    lines.extend(audit.iter().flat_map(|audit| audit.remarks()));
    lines
}

/// A formula is too long to stand in a sentence.
fn called(name: &str, mut result: RunResult) -> RunResult {
    result.report.heuristic = name.into();
    result
}
