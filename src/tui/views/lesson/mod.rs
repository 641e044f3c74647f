//! A lesson: an explorer, a comparison or an agent that goes from stop to stop, under a caption.

mod band;
mod inset;
mod menu;
mod slides;
mod stage;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use self::menu::Listed;
pub use self::menu::{choose, choose_among, course, left_off, resume};
pub use self::slides::LessonSlides;
use self::stage::LessonStage;
use crate::explain::Tone;
use crate::limits::Halt;
use crate::model::{Lesson, LessonStop, Task};
use crate::source::{Diagnostic, Error};
use crate::tui::platform::{KeyCode, KeyPress, files};
use crate::tui::popups::Prompt;
use crate::tui::session::{Setup, prepare};
use crate::tui::shell::{Context, KeyBinding, View, key_named};
use crate::tui::widgets::{Canvas, Motion};

pub struct LessonView {
    lesson: Lesson,
    /// What the lesson was read from. A save gives the stage another.
    task: Arc<Task>,
    index: usize,
    stage: LessonStage,
    /// For each stop that is a question, once it has been answered.
    replies: Vec<Option<Reply>>,
    /// The last stop has been passed.
    has_ended: bool,
    place_in_course: Option<usize>,
    next: Option<Listed>,
    /// Where each answer begins and the last ends, recorded while drawing, for the mouse.
    answer_rows: RefCell<Vec<u16>>,
}

#[derive(Clone, Copy)]
enum Reply {
    Chose(usize),
    /// The user asked to be shown.
    Shown,
}

impl LessonView {
    /// Of the task's lessons, the one at `number`. This can be slow.
    pub fn new(setup: Setup, number: usize) -> Result<Self, Halt> {
        Self::at_stop(setup, number, 0)
    }

    pub fn at_stop(mut setup: Setup, number: usize, index: usize) -> Result<Self, Halt> {
        let gone = || Error::from(Diagnostic::error("the scenario no longer has this lesson"));
        let lesson = setup.task().presentation.lessons.get(number).ok_or_else(gone)?.clone();
        // A caption is true of the search that its author saw, whatever switches were given.
        setup.flags.settings = Default::default();
        let index = index.min(lesson.stops.len() - 1);
        let [own, next] = menu::neighbours(&setup, &lesson.name);
        Ok(Self {
            task: setup.task().clone(),
            stage: LessonStage::new(setup, &lesson.stops[index])?,
            replies: vec![None; lesson.stops.len()],
            has_ended: false,
            place_in_course: own.and_then(|it| it.place),
            answer_rows: RefCell::default(),
            lesson,
            index,
            next,
        })
    }

    /// For a link: the task, the lesson's name and the stop.
    #[cfg(target_family = "wasm")]
    pub fn place(&self) -> (&Setup, &str, usize) {
        (self.stage.setup(), &self.lesson.name, self.index)
    }

    fn stop(&self) -> &LessonStop {
        &self.lesson.stops[self.index]
    }

    /// Shows the answer, or the next stop, or the end, or the next lesson.
    fn forwards(&mut self, cx: &mut Context<'_>) {
        if self.stage.progress().is_some() {
            // Moving on would skip a caption that has not been shown.
            self.go_to(self.index, cx);
        } else if self.open_question().is_some() {
            self.replies[self.index] = Some(Reply::Shown);
        } else if self.index + 1 < self.lesson.stops.len() {
            self.go_to(self.index + 1, cx);
        } else if let Some(next) = self.next.clone().filter(|_| self.has_ended) {
            cx.close();
            next.open(&self.stage.setup().flags, cx);
        } else if std::mem::replace(&mut self.has_ended, true) {
            cx.notify("That was the last lesson. l lists them all.");
        }
    }

    fn back(&mut self, cx: &mut Context<'_>) {
        if !std::mem::take(&mut self.has_ended) {
            self.go_to(self.index.max(1) - 1, cx);
        }
    }

    /// How many answers there are to choose from, while none has been.
    fn open_question(&self) -> Option<usize> {
        let choices = self.stop().choices.as_ref().filter(|_| self.replies[self.index].is_none());
        choices.map(|it| it.answers.len())
    }

    fn answer(&mut self, chosen: usize) {
        if self.open_question().is_some_and(|count| chosen < count) {
            self.replies[self.index] = Some(Reply::Chose(chosen));
        }
    }

    fn ask_to_export(&mut self, cx: &mut Context<'_>) {
        let lessons = &self.task.presentation.lessons;
        let number =
            lessons.iter().position(|it| it.name == self.lesson.name).unwrap_or(usize::MAX);
        let setup = self.stage.setup().clone();
        cx.open(Prompt::for_file("Export the slides to", "html", move |name, cx| {
            let (setup, name, look) = (setup.clone(), name.to_owned(), cx.look);
            let work = move || {
                let slides = LessonSlides::new(setup, number, look)?;
                files::save(Path::new(&name), |out| slides.write(out))?;
                Ok(format!("Saved the slides to {name}"))
            };
            prepare(cx, "Exporting", work, |message, cx| cx.notify(Tone::Good.of(message)));
            Ok(())
        }));
    }

    fn go_to(&mut self, index: usize, cx: &mut Context<'_>) {
        let stop = self.lesson.stops[index].clone();
        self.has_ended = false;
        if self.stage.suits(&stop) {
            self.index = index;
            return self.stage.show(&stop, cx);
        }
        let setup = self.stage.setup().clone();
        let work = move || LessonStage::new(setup, &stop);
        prepare(cx, "Starting the search", work, move |stage, cx| {
            cx.with_below(|tour: &mut Self, _| {
                (tour.stage, tour.index) = (stage, index.min(tour.lesson.stops.len() - 1));
            });
        });
    }

    /// A save reloads the stage's task. Its author wants to see the captions change too.
    fn follow_edits(&mut self, cx: &mut Context<'_>) {
        if Arc::ptr_eq(&self.task, self.stage.setup().task()) {
            return;
        }
        self.task = self.stage.setup().task().clone();
        let mut lessons = self.task.presentation.lessons.iter();
        let Some(saved) = lessons.find(|it| it.name == self.lesson.name).cloned() else { return };
        self.replies = vec![None; saved.stops.len()];
        [_, self.next] = menu::neighbours(self.stage.setup(), &saved.name);
        (self.index, self.lesson) = (self.index.min(saved.stops.len() - 1), saved);
        self.go_to(self.index, cx);
    }

    fn scroll_by(&mut self, rows: isize, cx: &mut Context<'_>) {
        match self.stage.has_inset() {
            true => self.stage.scroll.go(Motion::Rows(rows)),
            false => self.look(if rows < 0 { "↑" } else { "↓" }, cx),
        }
    }

    /// Forwards a key that only scrolls, zooms or moves the focus.
    fn look(&mut self, key: &str, cx: &mut Context<'_>) {
        key_named(key).map(|key| self.stage.layer().on_key(key, cx));
    }

    fn escape(&mut self, cx: &mut Context<'_>) {
        match cx.is_root() {
            _ if self.stage.interrupt() => {}
            true => cx.notify("Enter explores from here, l opens another lesson, and q quits."),
            false => cx.close(),
        }
    }
}

impl View for LessonView {
    fn bindings() -> Vec<KeyBinding<Self>> {
        type Bind = KeyBinding<LessonView>;
        vec![
            Bind::new("Space → PgDn", "the next caption, or a question's answer", Self::forwards)
                .footer("next"),
            Bind::new("← PgUp", "the caption before", Self::back).footer("back"),
            Bind::new("Home <", "the first caption", |it, cx| it.go_to(0, cx)),
            Bind::new("End >", "the last caption", |it, cx| {
                it.go_to(it.lesson.stops.len() - 1, cx)
            }),
            Bind::new("Enter", "explore freely from here; Esc comes back", |it, cx| {
                it.stage.open_copy(cx)
            })
            .footer("explore"),
            Bind::new("l", "another lesson", |it, cx| {
                choose::<Self>(it.stage.setup(), Some(&it.lesson.name), cx)
            })
            .footer("lessons"),
            Bind::new("Esc", "stop a slow search, or leave the lesson", Self::escape)
                .footer("leave"),
            Bind::new("Tab", "next pane", |it, cx| it.look("Tab", cx)).footer("pane"),
            Bind::new("z", "zoom the pane", |it, cx| it.look("z", cx)).footer("zoom"),
            Bind::new("↑", "up a row", |it, cx| it.scroll_by(-1, cx)),
            Bind::new("↓", "down a row", |it, cx| it.scroll_by(1, cx)),
            Bind::new("x", "export the lesson as slides", Self::ask_to_export).footer("slides"),
        ]
    }

    /// An answer's number, or else a pane's own key, which its border shows.
    fn type_key(&mut self, key: KeyPress, cx: &mut Context<'_>) -> bool {
        let KeyCode::Char(digit @ '0'..='9') = key.code else { return false };
        if self.open_question().is_none() {
            return self.stage.layer().on_key(key, cx);
        }
        self.answer((digit as usize).wrapping_sub('1' as usize));
        true
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        let mut rows = self.answer_rows.get_mut().windows(2);
        match rows.position(|answer| (answer[0]..answer[1]).contains(&at.y)) {
            Some(chosen) => self.answer(chosen),
            None if self.stage.has_inset() => {}
            None => self.stage.layer().click(at, cx),
        }
    }

    fn point_at(&mut self, at: Position) {
        self.stage.layer().point_at(at);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.stage.tick(&self.lesson.stops[self.index], cx);
        self.follow_edits(cx);
        if let (Some(place), Ok(mut reading)) =
            (self.place_in_course, self.stage.setup().flags.reading.lock())
        {
            *reading = Some(if self.has_ended && self.next.is_some() {
                (place + 1, 0)
            } else {
                (place, self.index)
            });
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let stage = band::draw(self, canvas, area);
        self.stage.draw(canvas, stage);
    }
}
