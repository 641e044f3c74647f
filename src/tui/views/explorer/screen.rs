//! The whole screen: a header, the panes, and a sentence on what has just happened.

use ratatui::layout::Rect;

use super::Explorer;
use super::algorithm::AlgorithmLine;
use crate::explain::{Phrase, Tone};
use crate::heuristics::Guarantee;
use crate::search::NodeId;
use crate::source::text::plural;
use crate::tui::session::Tunes;
use crate::tui::widgets::{Canvas, counter, progress};

/// What a narrow footer has no room for, offered before the first step.
const OTHER_KEYS: &[(&str, &str)] = &[("l", "lessons"), ("u", "quiz"), (":", "commands")];
/// The least room in which the goal is worth showing.
const SHORTEST_GOAL: u16 = 12;

pub fn draw(explorer: &Explorer, canvas: &mut Canvas<'_>, area: Rect) {
    let game_plan = explorer.setup.game_plan.as_ref().filter(|_| explorer.layout.favours_plan);
    let mut words = vec![sentence(explorer)];
    words.extend(game_plan.map(|game| game.verdict.clone()));
    let panes = canvas.narration(area, &words);
    explorer.draw_panes(canvas, panes);
}

impl Explorer {
    /// Everything except the narration, for a lesson, which has its own caption.
    pub fn draw_panes(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let body = draw_header(self, canvas, area);
        for (pane, slot) in self.layout.lay_out(body) {
            pane.draw(self, canvas, &slot);
        }
        let word = |line: AlgorithmLine| (line.word().into(), self.current_line() == Some(line));
        let lines = AlgorithmLine::all(self.view_model.rules());
        let rest = canvas.loop_strip(body, lines.into_iter().map(word));
        if rest.width >= SHORTEST_GOAL {
            let room = usize::from(rest.width) - 2;
            let goal = canvas.fitted(&self.inspection.goal.line(room), room);
            canvas.text_right(rest, &(Phrase::from(" ") + goal + " "));
        }
        self.reload.draw(canvas, body);
    }
}

fn draw_header(explorer: &Explorer, canvas: &mut Canvas<'_>, area: Rect) -> Rect {
    let (timeline, config) = (&explorer.view_model.timeline, explorer.config());
    let counters = timeline.counters();
    // `auto` may have changed the heuristic since this iteration.
    let heuristic = match timeline.run().changed_after {
        Some(last) if counters.iterations <= last => {
            timeline.run().heuristic_of(NodeId::default()).0
        }
        _ => config.heuristic.clone(),
    };
    let mut subject = vec![
        Tone::Faint.of("h: ") + Tone::H.of(heuristic + &config.settings.suffix()),
        Tone::Notice.of(&explorer.setup.remark),
    ];
    subject.extend(explorer.breakpoint.iter().map(|it| Tone::Bad.of("stop: ") + &it.text));
    subject.push(explorer.reload.badge(&explorer.setup));
    let mut figures = Vec::from_iter(explorer.view_model.bound());
    figures.extend([
        counter("open", timeline.open_len() as u64),
        counter("expanded", counters.expanded),
        counter("generated", counters.generated),
    ]);
    figures.extend((counters.reopened > 0).then(|| counter("reopened", counters.reopened)));
    let clock = explorer.playback.badge() + progress("Iteration", counters.iterations);
    canvas.header(area, explorer.setup.title(), subject, clock, figures)
}

fn sentence(explorer: &Explorer) -> Phrase {
    let (view_model, now) = (&explorer.view_model, explorer.timeline().now());
    if let Some(no_plan) = explorer.no_plan() {
        let offer = match no_plan.repairs.len() {
            0 => " (w says more)".into(),
            count => format!(" (w says more, with {})", plural(count, "repair")),
        };
        return no_plan.verdict() + Tone::Faint.of(offer) + ": " + no_plan.summary.clone() + ".";
    }
    if let Some(sentence) = explorer.improvement_sentence() {
        return sentence;
    }
    let story = match explorer.line {
        Some(line) if now.is_midway => {
            let applicable = view_model.timeline.history().generated_in(now.iteration);
            return line.sentence(view_model, applicable);
        }
        Some(line @ (AlgorithmLine::Push | AlgorithmLine::Round))
            if view_model.timeline.ending().is_none() =>
        {
            line.sentence(view_model, 0)
        }
        _ if now.iteration == 0
            && let Some(hint) = &view_model.task().presentation.hint =>
        {
            Tone::Notice.of(hint)
        }
        _ if now.iteration == 0
            && let Some(caution) = &explorer.setup.caution =>
        {
            Tone::Notice.of(format!("Warning: {caution}. "))
                + Tone::Accent.of("!")
                + Tone::Faint.of(" says more.")
        }
        _ if now.iteration == 0
            && explorer.setup.task().is_durative()
            && view_model.timeline.ending().is_none() =>
        {
            let manner = match view_model.timeline.run().timed {
                Some(_) => {
                    " Each step starts or ends an action, and g counts the time that passes."
                }
                None => " Each action runs from start to end as one step, and is scheduled later.",
            };
            view_model.sentence() + Tone::Notice.of(manner) + " Space pops it."
        }
        _ if now.iteration == 0 && view_model.timeline.ending().is_none() => {
            let key = |&(key, what)| Tone::Accent.of(key) + " " + Tone::Faint.of(what);
            view_model.sentence()
                + " Space pops it.  "
                + Phrase::join(OTHER_KEYS.iter().map(key), " · ")
        }
        _ if let run = view_model.timeline.run()
            && run.changed_after.is_some_and(|last| last + 1 == now.iteration as u64) =>
        {
            let pruning = if run.search.is_pruned() { ", and prunes" } else { "" };
            let change =
                format!("The search is long, so auto now uses {}{pruning}. ", run.config.heuristic);
            Tone::Notice.of(change) + view_model.sentence()
        }
        _ => view_model.sentence(),
    };
    let is_unproved = view_model.timeline.run().suboptimality_reason().is_some()
        && view_model.timeline.run().guarantee() == Guarantee::None
        && !view_model.timeline.run().space.ground().task.allows_rewards()
        && !explorer.config().settings.is_quick();
    let story = if is_unproved && explorer.layout.favours_plan {
        story + Tone::Faint.of(" (a audits it)")
    } else {
        story
    };
    let is_stopped =
        explorer.breakpoint.as_ref().is_some_and(|it| it.stops_at(view_model, now.iteration));
    let story = if is_stopped { Tone::Bad.of("Breakpoint. ") + story } else { story };
    explorer.with_quick_offer(explorer.playback.progress().unwrap_or(story))
}
