//! A running game's planning calls, each with a verdict on the game's own plan.

mod feed;
mod keys;
mod screen;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use self::feed::Feed;
use crate::explain::{Phrase, Tone};
use crate::model::GroundAction;
use crate::planner::GroundTask;
use crate::source::text::plural;
use crate::tui::playback::Plays;
use crate::tui::popups::{Prompt, TextPopup};
use crate::tui::session::{Flags, GamePlan, Setup, prepare};
use crate::tui::shell::Context;
use crate::tui::views::debugging::Plans;
use crate::tui::views::explorer::Explorer;
use crate::tui::widgets::Scroll;
use crate::watch::{Event, History, JudgedCall, Judgement, Verdict};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Agents,
    Calls,
    Plans,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filter {
    All,
    Wrong,
    Flips,
}

pub struct WatchView {
    flags: Flags,
    feed: Feed,
    history: History,
    /// The agent whose calls are listed, or else all are.
    agent: Option<String>,
    filter: Filter,
    /// The listed calls, by their positions in the history.
    rows: Vec<usize>,
    /// The call on screen, with its place among all calls.
    shown: Option<(usize, Arc<JudgedCall>)>,
    plans: Plans,
    focus: Focus,
    agents: Scroll,
    /// With nothing selected, the latest call is shown.
    calls: Scroll,
}

impl WatchView {
    pub fn new(flags: Flags, path: PathBuf, only_wrong: bool) -> Self {
        Self {
            feed: Feed::new(path, flags.limits),
            flags,
            history: History::default(),
            agent: None,
            filter: if only_wrong { Filter::Wrong } else { Filter::All },
            rows: Vec::new(),
            shown: None,
            plans: Plans::default(),
            focus: Focus::Calls,
            agents: Scroll::at(0),
            calls: Scroll::default(),
        }
    }

    fn take_news(&mut self, cx: &mut Context<'_>) {
        let events = self.feed.poll(cx);
        if events.is_empty() {
            return;
        }
        for event in events {
            match &event {
                Event::Call(_) => {}
                Event::Bad(bad) => {
                    let opening = Tone::Bad.of(format!("Line {} (! says more): ", bad.line));
                    cx.notify(opening + &bad.message);
                }
                Event::Restarted => {
                    cx.notify("The file has started again. The earlier calls are kept.")
                }
            }
            self.feed.forgotten.extend(self.history.add(event));
        }
        self.list_calls();
    }

    /// Works out the rows again. The selection stays on its call, or else moves to the next.
    fn list_calls(&mut self) {
        let History { calls, tallies, .. } = &self.history;
        let agent = self.agent.as_ref().and_then(|name| tallies.agents.get_index_of(name));
        self.agent.take_if(|_| agent.is_none());
        self.agents.select(Some(agent.map_or(0, |index| index + 1)));
        let is_listed = |judged: &JudgedCall| {
            self.agent.as_ref().is_none_or(|name| *name == judged.call.agent)
                && match self.filter {
                    Filter::All => true,
                    Filter::Wrong => judged.judgement.verdict.is_wrong(),
                    Filter::Flips => judged.flips_to.is_some(),
                }
        };
        self.rows = (0..calls.len()).filter(|&at| is_listed(&calls[at].1)).collect();
        let kept = self.calls.selected().and(self.shown.as_ref());
        let row = kept.map(|(place, _)| self.rows.partition_point(|&at| calls[at].0 < *place));
        self.calls.select(row.zip(self.rows.len().checked_sub(1)).map(|(row, last)| row.min(last)));
        self.show_selected();
    }

    fn show_selected(&mut self) {
        let row = self.calls.selected().and_then(|row| self.rows.get(row)).or(self.rows.last());
        let call = row.map(|&at| self.history.calls[at].clone());
        if call.as_ref().map(|it| it.0) != self.shown.as_ref().map(|it| it.0) {
            let tables = call.iter().flat_map(|(_, it)| [it.game_table(), it.best_table()]);
            (self.plans, self.shown) = (Plans::new(tables.collect()), call);
        }
    }

    fn choose_agent(&mut self) {
        let index = self.agents.selected().and_then(|row| row.checked_sub(1));
        let agent = index.and_then(|index| self.history.tallies.agents.get_index(index));
        self.agent = agent.map(|(name, _)| name.clone());
        self.list_calls();
    }

    fn toggle(&mut self, filter: Filter) {
        self.filter = if self.filter == filter { Filter::All } else { filter };
        self.list_calls();
    }

    /// The call on screen, which then stays there as others arrive.
    fn hold(&mut self, cx: &mut Context<'_>) -> Option<Arc<JudgedCall>> {
        self.calls.select(self.calls.selected().or(self.rows.len().checked_sub(1)));
        if self.shown.is_none() {
            cx.notify("No call is listed.");
        }
        self.shown.as_ref().map(|(_, judged)| judged.clone())
    }

    fn explore(&mut self, cx: &mut Context<'_>) {
        let Some(judged) = self.hold(cx) else { return };
        if judged.call.partial.is_some() {
            return self.open_choices(judged, cx);
        }
        let (flags, is_judged) = (self.flags.clone(), in_fractions(&judged).stopped.is_none());
        let work = move || {
            let task = flags
                .limits
                .untimed()
                .within(|| GroundTask::new(judged.read_scenario()?.into()))?;
            let mut setup = Setup::new(task);
            (setup.flags, setup.game_plan) = (flags, Some(Arc::new(game_plan(&judged))));
            let request = setup.first_search()?;
            Explorer::new(setup, &request)
        };
        prepare(cx, "Starting the search", work, move |mut explorer, cx| {
            explorer.go_to(if is_judged { usize::MAX } else { 0 }, cx);
            cx.open(explorer);
        });
    }

    /// A partial call has no states to explore.
    fn open_choices(&self, judged: Arc<JudgedCall>, cx: &mut Context<'_>) {
        let (limits, title) = (self.flags.limits, judged.title());
        let work = move || {
            let heading = Tone::Accent.of("Why this action, and not another?");
            let choices = judged.choices(None, limits).into_iter().flatten().map(Phrase::from);
            Ok([judged.sentence(), Phrase::default(), heading].into_iter().chain(choices).collect())
        };
        prepare(cx, "Comparing the actions", work, move |lines, cx| {
            cx.open(TextPopup::new(title.clone(), lines))
        });
    }

    fn save(&mut self, cx: &mut Context<'_>) {
        let Some(judged) = self.hold(cx) else { return };
        if judged.call.partial.is_some() {
            return cx.notify("A partial plan makes no scenario. Enter explains it.");
        }
        cx.open(Prompt::save_as("Save this call as a scenario", "goap", move |out| {
            let scenario = judged.scenario().map_err(|it| std::io::Error::other(it.to_string()))?;
            out.write_all(scenario.as_bytes())
        }));
    }

    fn open_details(&mut self, cx: &mut Context<'_>) {
        let Some(judged) = self.hold(cx) else { return };
        let mut lines = vec![judged.sentence()];
        lines.extend(judged.history_sentence());
        let value =
            |(name, value): (&String, _)| Tone::Faint.of(format!("{name} ")) + format!("{value}");
        let state = Vec::from_iter(judged.call.state.iter().map(value));
        for (heading, items) in [("State", state), ("Other fields", judged.extras().collect())] {
            if !items.is_empty() {
                lines.extend([Phrase::default(), Tone::Accent.of(heading)]);
                lines.extend(items.into_iter().map(|item| Phrase::from("  ") + item));
            }
        }
        cx.open(TextPopup::new(judged.title(), lines));
    }

    fn open_bad_lines(&mut self, cx: &mut Context<'_>) {
        let History { bad_lines, bad_count, .. } = &self.history;
        if *bad_count == 0 {
            return cx.notify("Every line could be read.");
        }
        let latest = if *bad_count > bad_lines.len() { ": the latest" } else { "" };
        let lines = bad_lines.iter().flat_map(|bad| bad.lines(&self.file_name())).collect();
        cx.open(TextPopup::new(format!("{}{latest}", plural(*bad_count, "bad line")), lines));
    }

    fn file_name(&self) -> String {
        self.feed.path.file_name().unwrap_or_default().display().to_string()
    }
}

/// The explorer computes in fractions, so it can follow only the steps that apply in those.
fn in_fractions(judged: &JudgedCall) -> &Judgement {
    judged.judgement.in_fractions.as_deref().unwrap_or(&judged.judgement)
}

fn game_plan(judged: &JudgedCall) -> GamePlan {
    let ((title, table), it) = (judged.game_table(), in_fractions(judged));
    let steps = it.applied.iter().map(|&action| GroundAction { action, args: Default::default() });
    let is_invalid = it.verdict == Verdict::Invalid;
    GamePlan { title, table, steps: steps.collect(), verdict: judged.sentence(), is_invalid }
}
