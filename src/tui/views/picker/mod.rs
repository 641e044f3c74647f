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
use crate::tui::platform::files::{self, HostEntry};
use crate::tui::session::Flags;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::views::open::Destination;
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, TableRows, rows};

/// Beyond this the picker is centred, and stays easy to take in.
const LARGEST: (u16, u16) = (100, 30);

/// With its frame.
const SHORTEST_DESCRIPTION: u16 = 8;
/// The last rows: what each is called, its built-in file, its key, and what it is for.
const BLANKS: [[&str; 4]; 2] = [
    [
        "Draw a grid…",
        "blank-grid",
        "g",
        "Paint walls and mud, and drag the start and the goal. The search follows each stroke.",
    ],
    [
        "Draw a graph…",
        "blank-graph",
        "n",
        "Add nodes, edges and estimates. The search follows each stroke, and a bad h is marked.",
    ],
];
const COURSE: [&str; 3] = [
    "Enter begins. The first five take about ten minutes: how A* searches, what makes a heuristic \
     good, and how a game's agent plans and replans. Then come more GOAP, the other searches, PDDL \
     and the heuristics of a planning course.",
    "",
    "Each ends in a few questions, and leads to the next. l lists them all.",
];

pub struct Picker {
    scenarios: &'static [(&'static str, Task)],
    /// A row for each piece of work that the host keeps, the course, each scenario, and the user's files.
    scroll: Scroll,
    flags: Flags,
}

impl Picker {
    pub fn new(flags: Flags) -> Self {
        Self { scenarios: builtins::tasks(), scroll: Scroll::at(0), flags }
    }

    fn selected(&self) -> Option<&(&'static str, Task)> {
        self.scenarios.get(self.scroll.selected()?.checked_sub(files::host_entries().len() + 1)?)
    }

    fn is_on_course(&self) -> bool {
        self.scroll.selected() == Some(files::host_entries().len())
    }

    fn blank(&self, row: usize) -> Option<[&'static str; 4]> {
        BLANKS
            .get(row.checked_sub(files::host_entries().len() + self.scenarios.len() + 2)?)
            .copied()
    }

    fn draw_on(&self, name: &str, cx: &mut Context<'_>) {
        cx.open(self.flags.open(Request::Builtin(name.into()), Destination::Drawing));
    }

    fn selected_work(&self) -> Option<HostEntry> {
        files::host_entries().into_iter().nth(self.scroll.selected()?)
    }

    fn open(&mut self, destination: Destination, cx: &mut Context<'_>) {
        match self.selected() {
            None if let Some(work) = self.selected_work() => files::tell_host("open", &work),
            None if self.is_on_course() => lesson::resume(&self.flags, cx),
            Some(&(name, _)) => {
                cx.open(self.flags.open(Request::Builtin(name.into()), destination))
            }
            None if let Some([_, name, ..]) =
                self.scroll.selected().and_then(|row| self.blank(row)) =>
            {
                self.draw_on(name, cx)
            }
            None if files::ask_host_to_choose() => {}
            None => cx.open(Browser::new(self.flags.clone(), destination)),
        }
    }

    fn choose_lesson(&mut self, cx: &mut Context<'_>) {
        let own = self.selected().map(|&(name, ref task)| (Request::Builtin(name.into()), task));
        lesson::choose_among::<Self>(own, None, &self.flags, cx);
    }

    fn browse(&mut self, cx: &mut Context<'_>) {
        if !files::ask_host_to_choose() {
            cx.open(Browser::new(self.flags.clone(), Destination::Fitting));
        }
    }

    fn row(&self, works: &[HostEntry], index: usize) -> Vec<Phrase> {
        let mark = Tone::Accent.of(if self.scroll.selected() == Some(index) { "▶" } else { " " });
        let scenario = |at: usize| self.scenarios.get(at - 1);
        let (title, name) = match index.checked_sub(works.len()) {
            None => (Tone::Notice.of(&works[index].title), works[index].note.as_str()),
            Some(0) if let Some((place, _)) = lesson::left_off(&self.flags) => {
                (Tone::Strong.of(format!("Go on with the course, in lesson {place}")), "lesson")
            }
            Some(0) => (Tone::Strong.of("Start here: a course in short lessons"), "lesson"),
            Some(at) if let Some((name, task)) = scenario(at) => {
                (task.presentation.title.as_str().into(), *name)
            }
            Some(_) if let Some([title, _, key, _]) = self.blank(index) => (title.into(), key),
            Some(_) => ("Open your own files…".into(), ".goap or .pddl"),
        };
        vec![mark, title, Tone::Faint.of(name)]
    }

    fn draw_description(&self, canvas: &mut Canvas<'_>, area: Rect) {
        if let Some(work) = self.selected_work() {
            let inside = canvas.pane(area, Frame::new(work.title));
            return canvas.paragraphs(inside, &[work.about.into()]);
        }
        if let Some([title, .., about]) = self.scroll.selected().and_then(|row| self.blank(row)) {
            let inside = canvas.pane(area, Frame::new(title.trim_end_matches('…')));
            return canvas.paragraphs(inside, &[about.into()]);
        }
        if self.is_on_course() {
            let title = format!("A course in {}", plural(lesson::course().len(), "lesson"));
            let inside = canvas.pane(area, Frame::new(title));
            return canvas.paragraphs(inside, &COURSE.map(Phrase::from));
        }
        let Some((name, task)) = self.selected() else {
            let inside = canvas.pane(area, Frame::new("Your own task"));
            let about = Phrase::from(
                "Choose a .goap scenario, a .lay maze, a .map, or a PDDL domain and its problem. ",
            );
            let more = match cfg!(target_family = "wasm") {
                true => "You can also drop or paste them here, or write your own with New.",
                false => {
                    "Leave the explorer open beside your editor: it reloads the files when you save them."
                }
            };
            return canvas.paragraphs(inside, &[about + more]);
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
            Bind::new("Enter Space →", "open it", |p, cx| p.open(Fitting, cx)).footer("open"),
            Bind::new("c", "compare heuristics on it", |p, cx| p.open(Comparison, cx))
                .footer("compare"),
            Bind::new("l", "guided lessons", Self::choose_lesson).footer("lessons"),
            Bind::new("o", "open your own files", Self::browse).footer("files"),
            Bind::new("g", "draw a grid", |it, cx| it.draw_on(BLANKS[0][1], cx)).footer("draw"),
            Bind::new("n", "draw a graph", |it, cx| it.draw_on(BLANKS[1][1], cx))
                .footer("draw a graph"),
        ];
        #[cfg(target_family = "wasm")]
        table.push(Bind::new("d Delete", "delete a piece of your work", |it, cx| {
            match it.selected_work() {
                Some(work) => files::tell_host("delete", &work),
                None => cx.notify("Only your own work can be deleted."),
            }
        }));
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

        let works = files::host_entries();
        let len = works.len() + self.scenarios.len() + 2 + BLANKS.len();
        let height = (len as u16 + 2)
            .min(body.height.saturating_sub(SHORTEST_DESCRIPTION).max(body.height / 2) + 1);
        let [list, description] = rows(body, [Length(height), Fill(1)]);
        let inside = canvas.pane(list, Frame::new("Choose a scenario"));
        canvas.list(inside, &self.scroll, TableRows::new(len), |index| self.row(&works, index));
        self.draw_description(canvas, description);
    }
}
