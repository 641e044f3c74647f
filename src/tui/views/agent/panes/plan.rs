//! The plan and its progress or, between plans, what became of the last.

use super::{AgentSlot, meter};
use crate::agent::mind::{ActivePlan, LoopStage, Mind, PlanningCall};
use crate::explain::{Heading, Phrase, Table, Tone};
use crate::source::text::{number, plural};
use crate::tui::widgets::{Canvas, TableRows};

const LONGEST_BAR: usize = 30;
/// The mark, the seconds and the spaces between the columns.
const FIXED_WIDTH: usize = 19;

#[derive(Clone, Copy, PartialEq)]
enum PlanStatus {
    Proposed,
    Adopted,
    Over,
}

pub fn draw(mind: &Mind, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let task = &mind.compiled.task;
    let proposal = mind.fresh_planning_call().and_then(|record| record.outcome());
    let is_at_gate = mind.next_stage() == LoopStage::Gate;
    let proposal = proposal.filter(|_| is_at_gate).map(|(goal, plan)| ActivePlan::new(goal, plan));
    let shown = [
        (&mind.active_plan, PlanStatus::Adopted),
        (&proposal, PlanStatus::Proposed),
        (&mind.previous_plan, PlanStatus::Over),
    ];
    let shown = shown.into_iter().find_map(|(plan, status)| Some((plan.as_ref()?, status)));
    let Some((plan, status)) = shown else {
        let inside = slot.open(canvas, "Plan", "");
        return canvas.text(inside, &Tone::Faint.of("None yet."));
    };
    let (goal, at) = (&task.behaviour.goals[plan.goal].name, plan.durations.len());
    let note = match status {
        PlanStatus::Adopted => Tone::Strong.of(goal),
        PlanStatus::Proposed => Tone::Notice.of(format!("{goal}: proposed")),
        PlanStatus::Over if at == plan.steps.len() => Tone::Good.of(format!("{goal}: done")),
        PlanStatus::Over => Tone::Bad.of(format!("{goal}: dropped")),
    };
    let inside = slot.open(canvas, "Plan", note);
    let names: Vec<_> = plan.steps.iter().map(|(call, _)| task.show_call(call)).collect();
    let widest = names.iter().map(|name| Phrase::from(name).width()).max().unwrap_or(0);
    let bar_width = usize::from(inside.width).saturating_sub(widest + FIXED_WIDTH).min(LONGEST_BAR);
    let row = |index: usize| {
        let (estimate, elapsed) =
            (plan.steps[index].1, plan.in_progress.as_ref().map(|it| it.elapsed));
        let (mark, tone, spent) = match (index.cmp(&at), status) {
            (std::cmp::Ordering::Less, _) => ("✓", Tone::Good, Some(plan.durations[index])),
            (std::cmp::Ordering::Equal, PlanStatus::Adopted) => ("▶", Tone::Accent, elapsed),
            (std::cmp::Ordering::Equal, PlanStatus::Over) => ("✗", Tone::Bad, elapsed),
            (_, PlanStatus::Over) => (" ", Tone::Faint, None),
            _ => (" ", Tone::Plain, None),
        };
        let share = if index < at { 1.0 } else { spent.map_or(0.0, |spent| spent / estimate) };
        let spent =
            spent.map(|spent| Tone::Strong.of(format!("{spent:.1}")) + Tone::Faint.of(" / "));
        let seconds = spent.unwrap_or_default() + Tone::Faint.of(format!("{estimate:4.1} s"));
        vec![tone.of(mark), tone.of(&names[index]), meter(share, bar_width, tone), seconds]
    };
    let rows = TableRows::new(names.len()).following(at + 1).without_headings();
    let headings = [vec![Heading::left(""); 3], vec![Heading::right(" ".repeat(13))]].concat();
    canvas.table(inside, slot.scroll, rows, |visible| Table {
        headings,
        rows: visible.map(row).collect(),
    });
    let search = mind.planning_call.as_deref().map(search).unwrap_or_default();
    if let Some(row) = inside.rows().skip(names.len() + 1).last() {
        canvas.text(row, &search);
    }
}

fn search(record: &PlanningCall) -> Phrase {
    let Some(last) = record.goal_searches.last() else { return Phrase::default() };
    let h = number((last.initial_h * 10.0).round() / 10.0);
    let pops = plural(last.counters.iterations as usize, "pop");
    Tone::Accent.of("Enter") + Tone::Faint.of(format!(" shows {pops}, h = {h}"))
}
