//! The first screen: the built-in scenarios, each described, and a way to the user's own files.

mod browser;
#[cfg(test)]
mod tests;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};

pub use self::browser::Browser;
use super::lesson;
use crate::explain::{Phrase, Tone};
use crate::load::{Request, builtins};
use crate::model::{self, Task};
use crate::source::text::plural;
use crate::tui::platform::files;
use crate::tui::session::Flags;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::views::open::Destination;
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, TableRows, rows};

/// Beyond this the picker is centred, and stays easy to take in.
const LARGEST: (u16, u16) = (100, 30);

pub struct Picker {
    scenarios: &'static [(&'static str, Task)],
    /// One row for each scenario, and a last one for the user's files.
    scroll: Scroll,
    flags: Flags,
}

impl Picker {
    pub fn new(flags: Flags) -> Self {
        Self { scenarios: builtins::tasks(), scroll: Scroll::at(0), flags }
    }

    fn selected(&self) -> Option<&(&'static str, Task)> {
        self.scenarios.get(self.scroll.selected()?)
    }

    fn open(&mut self, destination: Destination, cx: &mut Context<'_>) {
        match self.selected() {
            Some(&(name, _)) => {
                cx.open(self.flags.open(Request::Builtin(name.into()), destination))
            }
            None if files::ask_host_to_choose() => {}
            None => cx.open(Browser::new(self.flags.clone(), destination)),
        }
    }

    fn choose_lesson(&mut self, cx: &mut Context<'_>) {
        let own = self.selected().map(|&(name, ref task)| (Request::Builtin(name.into()), task));
        lesson::choose_among::<Self>(own, &self.flags, cx);
    }

    fn browse(&mut self, cx: &mut Context<'_>) {
        if !files::ask_host_to_choose() {
            cx.open(Browser::new(self.flags.clone(), Destination::Fitting));
        }
    }

    fn row(&self, index: usize) -> Vec<Phrase> {
        let mark = Tone::Accent.of(if self.scroll.selected() == Some(index) { "▶" } else { " " });
        let (title, name) = match self.scenarios.get(index) {
            Some((name, task)) => (task.presentation.title.as_str(), *name),
            None => ("Open your own files…", ".goap or .pddl"),
        };
        vec![mark, title.into(), Tone::Faint.of(name)]
    }

    fn draw_description(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let Some((name, task)) = self.selected() else {
            let inside = canvas.pane(area, Frame::new("Your own task"));
            let about = "Choose a .goap scenario, a .lay maze, or a PDDL domain and its problem. Leave the \
                         explorer open beside your editor: it reloads the files when you save them.";
            return canvas.paragraphs(inside, &[about.into()]);
        };
        let command = if task.behaviour.is_agent() { "goapscope agent" } else { "goapscope" };
        let frame =
            Frame::new(&task.presentation.title).note(Tone::Faint.of(format!("{command} {name}")));
        let inside = canvas.pane(area, frame);
        let names = task.actions.iter().map(|action| action.name.as_str().into());
        let goals: Vec<_> = task.behaviour.goals.iter().map(|goal| &goal.name[..]).collect();
        let goal = match goals[..] {
            [] => Tone::Faint.of("Goal: ") + task.show_expr(&task.goal, &model::Binding::default()),
            _ => Tone::Faint.of("Goals: ") + goals.join(", "),
        };
        let mut lines = canvas.wrap(&[task.presentation.about.as_str().into()], inside.width);
        let actions = Tone::Faint.of(format!("{}: ", plural(task.actions.len(), "action")));
        lines.extend([Phrase::default(), goal, actions + Phrase::join(names, ", ")]);
        for lesson in &task.presentation.lessons {
            lines.push(Tone::Faint.of("Lesson (l): ") + Tone::Notice.of(&lesson.title));
        }
        canvas.lines(inside, &lines);
    }
}

impl View for Picker {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<Picker>;
        use Destination::{Comparison, Fitting};
        let mut table = vec![
            Bind::new("Enter Space →", "explore it", |p, cx| p.open(Fitting, cx)).footer("explore"),
            Bind::new("c", "compare heuristics on it", |p, cx| p.open(Comparison, cx))
                .footer("compare"),
            Bind::new("l", "guided lessons", Self::choose_lesson).footer("lessons"),
            Bind::new("o", "open your own files", Self::browse).footer("open files"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        if self.scroll.click_again(at) {
            self.open(Destination::Fitting, cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let area = area.centered(Length(LARGEST.0), Length(LARGEST.1));
        let [header, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let pitch = Tone::Accent.of("goapscope")
            + Tone::Faint.of(" · ")
            + "watch A* plan, one node at a time";
        let sum = Tone::F.of("f") + " = " + Tone::G.of("g") + " + " + Tone::H.of("h");
        let room = canvas.text_right(header.inner(Margin::new(1, 0)), &sum);
        canvas.text(room, &pitch);

        let len = self.scenarios.len() + 1;
        let [list, description] = rows(body, [Length(len as u16 + 2), Fill(1)]);
        let inside = canvas.pane(list, Frame::new("Choose a scenario"));
        canvas.list(inside, &self.scroll, TableRows::new(len), |index| self.row(index));
        self.draw_description(canvas, description);
    }
}
