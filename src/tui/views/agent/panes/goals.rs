//! The goals as bars, with the winner and why it won.

use super::{AgentSlot, meter};
use crate::agent::mind::Mind;
use crate::explain::{Phrase, Tone};
use crate::tui::views::agent::history::{NO_PLAN, WAITING};
use crate::tui::widgets::Canvas;

/// A mark, two figures and the spaces between the columns.
const FIXED_WIDTH: usize = 2 + 2 * 6 + 1;
const LONGEST_BAR: usize = 20;
const SHORTEST_BAR: usize = 4;

pub fn rows(mind: &Mind, _: u16) -> (usize, usize) {
    let goals = mind.compiled.behaviour().goals.len();
    (goals.min(5) + 1, goals + 1)
}

pub fn draw(mind: &Mind, canvas: &mut Canvas<'_>, slot: &AgentSlot<'_>) {
    let (goals, winner) = (&mind.compiled.behaviour().goals, winner(mind));
    let inside =
        slot.open(canvas, "Goals", Tone::Faint.of(winner.map_or("", |(_, reason)| reason)));
    let room = usize::from(inside.width).saturating_sub(FIXED_WIDTH);
    let widest = goals.iter().map(|goal| Phrase::from(&goal.name).width()).max().unwrap_or(0);
    let name_width = widest.min(room.saturating_sub(2 * SHORTEST_BAR));
    let bar_width = ((room - name_width) / 2).min(LONGEST_BAR);

    let titles =
        if bar_width >= 7 { ["Satisfaction", "Insistence"] } else { ["Satisfied", "Insists"] };
    let heading = (Phrase::default().padded(name_width + 3) + titles[0])
        .padded(name_width + bar_width + 10)
        + titles[1];
    let mut lines = vec![heading.toned(Tone::Faint)];
    for (index, goal) in goals.iter().enumerate() {
        let score = mind.goal_scores.get(index);
        let (mark, tone) = match (winner, score) {
            (Some((winner, _)), _) if winner == index => (Tone::Accent.of("▶ "), Tone::Strong),
            (_, Some(score)) if score.is_met => (Tone::Good.of("✓ "), Tone::Faint),
            (_, Some(score)) if !score.is_available => (Tone::Faint.of("− "), Tone::Faint),
            _ if mind.failures[index].is_some() => (Tone::Notice.of(NO_PLAN) + " ", Tone::Plain),
            _ if mind.is_kept_waiting(index) => (Tone::Notice.of(WAITING) + " ", Tone::Notice),
            _ => ("  ".into(), Tone::Plain),
        };
        let name = canvas.fitted(&tone.of(&goal.name), name_width).padded(name_width + 1);
        let bar = |value: f64, colour| {
            // The column holds four characters, and an insistence can be 10 or more.
            let decimals = [9.995, 99.95].iter().filter(|&&bound| value < bound).count();
            meter(value, bar_width, colour) + tone.of(format!(" {value:.decimals$}"))
        };
        let bars = score.map(|it| {
            let [met, urge] =
                if it.is_met { [Tone::Good, Tone::Faint] } else { [Tone::G, Tone::Notice] };
            bar(it.satisfaction, met) + "  " + bar(it.insistence, urge)
        });
        lines.push(mark + name + bars.unwrap_or_default());
    }
    canvas.scrolled(inside, slot.scroll, &lines);
}

fn winner(mind: &Mind) -> Option<(usize, &'static str)> {
    let agenda = mind.agenda();
    let has_failed = |goal: &usize| mind.failures[*goal].is_some();
    let hopeful = || agenda.iter().copied().find(|goal| !has_failed(goal));
    let goal = mind.active_plan.as_ref().map(|plan| plan.goal).or_else(hopeful)?;
    let had_rivals_without_plans = agenda.iter().take_while(|&&it| it != goal).all(has_failed);
    let reason = match agenda[..] {
        [only] if only == goal => "the only one not met",
        [first, ..] if first == goal => "the most insistent wins",
        _ if had_rivals_without_plans => "more insistent ones had no plan",
        _ => "kept until its plan ends",
    };
    Some((goal, reason))
}
