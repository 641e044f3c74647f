//! What keys, clicks and ticks do.

use ratatui::layout::{Position, Rect};

use super::{Filter, Focus, WatchView, screen};
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::widgets::{Canvas, Motion};
use crate::watch::History;

impl WatchView {
    fn follow(&mut self, _: &mut Context<'_>) {
        self.calls.select(None);
        self.show_selected();
    }

    fn cycle(&mut self, by: usize) {
        self.focus = [Focus::Agents, Focus::Calls, Focus::Plans][(self.focus as usize + by) % 3];
    }

    /// Undoes one thing, the most recent kind first.
    fn escape(&mut self, cx: &mut Context<'_>) {
        if self.calls.selected().is_some() {
            self.follow(cx);
        } else if self.filter != Filter::All || self.agent.is_some() {
            (self.filter, self.agent) = (Filter::All, None);
            self.list_calls();
        } else {
            cx.back();
        }
    }

    fn clear(&mut self, cx: &mut Context<'_>) {
        self.feed.forgotten.append(&mut self.history.calls);
        (self.history, self.shown, self.plans) = (History::default(), None, Default::default());
        self.list_calls();
        cx.notify("The list is cleared. The file is untouched.");
    }
}

impl View for WatchView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<WatchView>;
        let (explore, pane) =
            ("explore the call: why not, what if and the rest work there", "next or previous pane");
        let mut table = vec![
            Bind::new("Enter", explore, Self::explore).footer("explore"),
            Bind::new("w", "only the wrong calls, or all", |it, _| it.toggle(Filter::Wrong))
                .footer("wrong"),
            Bind::new("f", "only the flips, or all", |it, _| it.toggle(Filter::Flips))
                .footer("flips"),
            Bind::new("d", "the call's state, changes and other fields", Self::open_details)
                .footer("details"),
            Bind::new("x", "save the call as a scenario", Self::save).footer("save"),
            Bind::new("Tab", "next pane", |it, _| it.cycle(1)).group(pane).footer("pane"),
            Bind::new("Shift-Tab", "previous pane", |it, _| it.cycle(2)).group(pane),
            Bind::new("←", "choose an agent", |it, _| it.focus = Focus::Agents).footer("agents"),
            Bind::new("→", "choose a call", |it, _| it.focus = Focus::Calls),
            Bind::new("End Space", "follow the latest call", Self::follow).footer("follow"),
            Bind::new("!", "the lines that could not be read", Self::open_bad_lines),
            Bind::new("c", "clear the list", Self::clear),
            Bind::new("Esc", "follow again, list everything, or go back", Self::escape),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn legend(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("✓", "a cheapest plan; or no plan, where there is none"),
            ("✗", "wrong: a plan that is invalid or suboptimal, or one that was missed"),
            ("?", "not judged in full, for the reason shown below the plans"),
            ("↺", "a flip: back to a plan that the agent left unfinished, from another"),
            ("− +", "a step that the other plan lacks"),
            ("(12)", "a line of the file before it was truncated or replaced"),
        ]
    }

    fn scroll(&mut self, motion: Motion) {
        match self.focus {
            Focus::Agents => {
                self.agents.go(motion);
                self.choose_agent();
            }
            Focus::Calls => {
                self.calls.go(motion);
                self.show_selected();
            }
            Focus::Plans => self.plans.scroll(motion),
        }
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        let selected = self.calls.selected();
        if self.agents.click(at) {
            self.focus = Focus::Agents;
            self.choose_agent();
        } else if self.calls.click(at) {
            self.focus = Focus::Calls;
            self.show_selected();
            if self.calls.selected() == selected {
                self.explore(cx);
            }
        }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.take_news(cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        screen::draw(self, canvas, area);
    }
}
