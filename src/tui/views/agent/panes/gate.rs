//! The last planning call's rollouts, as a histogram against the mean that a plan needs.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Sparkline;

use super::AgentSlot;
use crate::agent::mind::{CandidatePlan, Mind};
use crate::explain::{Phrase, Tone};
use crate::model::Gate;
use crate::tui::theme::style_of;
use crate::tui::widgets::Canvas;

const BINS: u16 = 20;

pub fn draw(mind: &Mind, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let task = &mind.compiled.task;
    let Some(gate) = &task.behaviour.gate else { return };
    let sigmas = mind.knowledge.sigmas(task);
    let sigmas = gate.noisy.iter().zip(sigmas).map(|(variable, sigma)| {
        Tone::Faint.of(format!("{} ", task.show_variable(variable))) + format!("{sigma:.2}")
    });
    let sigma = Tone::Faint.of(if canvas.is_ascii() { "sigma " } else { "σ " });
    let inside = slot.open(canvas, "Gate", sigma + Phrase::join(sigmas, ", "));
    let searches = mind.planning_call.iter().flat_map(|record| &record.goal_searches);
    let candidates: Vec<_> = searches.flat_map(|search| &search.candidates).collect();
    let Some(last) = candidates.last() else {
        return canvas.text(inside, &Tone::Faint.of("No plan has been rolled out."));
    };
    let result = |plan: &&CandidatePlan| {
        let steps: Vec<_> = plan.steps.iter().map(|(call, _)| task.show_call(call)).collect();
        let passes = plan.satisfaction >= gate.accept;
        let (tone, mark, sign) =
            if passes { (Tone::Good, "✓", "≥") } else { (Tone::Bad, "✗", "<") };
        tone.of(format!("{mark} {:.2} {sign} {:.2}  ", plan.satisfaction, gate.accept))
            + steps.join(", ")
    };
    let verdicts: Vec<_> = candidates.iter().rev().map(result).collect();
    let listed = verdicts.len().min(usize::from(inside.height / 2).max(1)) as u16;
    let [bars, axis, list] = Layout::vertical([Fill(1), Length(1), Length(listed)]).areas(inside);
    histogram(canvas, bars, axis, gate, last);
    canvas.scrolled(list, slot.scroll, &verdicts);
}

fn histogram(canvas: &mut Canvas<'_>, bars: Rect, axis: Rect, gate: &Gate, plan: &CandidatePlan) {
    // Room at the left for the tallest bar's count, and at each end of the axis for its figure.
    let margin = gate.rollouts.to_string().len() as u16 + 1;
    let (x, width) = (bars.x + margin, bars.width.saturating_sub(margin + 2));
    let bins = BINS.min(width).max(1);
    let column = |value: f64| ((value * f64::from(width)) as u16).min(width.saturating_sub(1));
    let bin_of = |value: f64| ((value * f64::from(bins)) as u16).min(bins - 1);
    let count = |bin| plan.scores.iter().filter(|&&score| bin_of(score) == bin).count() as u64;
    let tallest = (0..bins).map(count).max().unwrap_or(0);
    for bin in 0..bins {
        let edge = |bin: u16| (u32::from(bin) * u32::from(width) / u32::from(bins)) as u16;
        let thickness = edge(bin + 1) - edge(bin);
        let area = Rect { x: x + edge(bin), width: thickness - u16::from(thickness > 2), ..bars };
        // Rounded up, so that a single rollout is visible.
        let full = 8 * u64::from(bars.height);
        let eighths = (count(bin) * full).div_ceil(tallest.max(1));
        let bar = Sparkline::default().data(vec![eighths; thickness.into()]).max(full);
        let tone = if bin < bin_of(gate.accept) { Tone::Bad } else { Tone::Good };
        canvas.widget(area, bar.style(style_of(tone)));
    }
    let (line, room) = ("─".repeat(width.into()), usize::from(margin) - 1);
    canvas.text(bars, &Tone::Faint.of(format!("{tallest:room$}")));
    canvas.text(axis, &Tone::Faint.of(format!("{:room$} {line} 1", 0)));
    for row in bars.union(axis).rows().filter(|_| width > 0) {
        canvas.text(Rect { x: x + column(gate.accept), width: 1, ..row }, &Tone::Notice.of("│"));
    }
    let mean = Rect { x: x + column(plan.satisfaction), width: width.min(1), ..axis };
    canvas.text(mean, &Tone::Strong.of("▲"));
}
