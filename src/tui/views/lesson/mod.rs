//! A lesson: an explorer or a comparison that goes from stop to stop, under a caption.

mod menu;
mod stage;
#[cfg(test)]
mod tests;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};

pub use self::menu::{choose, choose_among};
use self::stage::LessonStage;
use crate::explain::{Phrase, Tone, caption};
use crate::limits::Halt;
use crate::model::{Lesson, LessonStop};
use crate::source::{Diagnostic, Error};
use crate::tui::platform::{KeyCode, KeyPress};
use crate::tui::session::{Setup, prepare};
use crate::tui::shell::{Context, KeyBinding, View, key_named};
use crate::tui::theme::Chrome;
use crate::tui::widgets::Canvas;

pub struct LessonView {
    lesson: Lesson,
    index: usize,
    stage: LessonStage,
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
        let stage = LessonStage::new(setup, &lesson.stops[index])?;
        Ok(Self { lesson, index, stage })
    }

    /// For a link: the task, the lesson's name and the stop.
    #[cfg(target_family = "wasm")]
    pub fn place(&self) -> (&Setup, &str, usize) {
        (self.stage.setup(), &self.lesson.name, self.index)
    }

    fn stop(&self) -> &LessonStop {
        &self.lesson.stops[self.index]
    }

    fn go_to(&mut self, index: usize, cx: &mut Context<'_>) {
        let Some(stop) = self.lesson.stops.get(index).cloned() else {
            return cx.notify("That is the end. Enter explores from here; l lists the lessons.");
        };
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
        let lessons = &self.stage.setup().task().presentation.lessons;
        let saved = lessons.iter().find(|lesson| lesson.name == self.lesson.name);
        let Some(saved) = saved.filter(|saved| **saved != self.lesson).cloned() else { return };
        (self.index, self.lesson) = (self.index.min(saved.stops.len() - 1), saved);
        self.go_to(self.index, cx);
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
            Bind::new("Space → PgDn", "the next caption", |it, cx| it.go_to(it.index + 1, cx))
                .footer("next"),
            Bind::new("← PgUp", "the caption before", |it, cx| it.go_to(it.index.max(1) - 1, cx))
                .footer("back"),
            Bind::new("Home <", "the first caption", |it, cx| it.go_to(0, cx)),
            Bind::new("End >", "the last caption", |it, cx| {
                it.go_to(it.lesson.stops.len() - 1, cx)
            }),
            Bind::new("Enter", "explore freely from here; Esc comes back", |it, cx| {
                it.stage.open_copy(cx)
            })
            .footer("explore"),
            Bind::new("l", "another lesson", |it, cx| choose::<Self>(it.stage.setup(), cx))
                .footer("lessons"),
            Bind::new("Esc", "stop a slow search, or leave the lesson", Self::escape)
                .footer("leave"),
            Bind::new("Tab", "next pane", |it, cx| it.look("Tab", cx)).footer("pane"),
            Bind::new("z", "zoom the pane", |it, cx| it.look("z", cx)).footer("zoom"),
            Bind::new("↑", "up a row", |it, cx| it.look("↑", cx)),
            Bind::new("↓", "down a row", |it, cx| it.look("↓", cx)),
        ]
    }

    /// A pane's own key, which its border shows.
    fn type_key(&mut self, key: KeyPress, cx: &mut Context<'_>) -> bool {
        matches!(key.code, KeyCode::Char('0'..='9')) && self.stage.layer().on_key(key, cx)
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        self.stage.layer().click(at, cx);
    }

    fn point_at(&mut self, at: Position) {
        self.stage.layer().point_at(at);
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.stage.tick(&self.lesson.stops[self.index], cx);
        self.follow_edits(cx);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let wrap = |stop: &LessonStop| canvas.wrap(&[caption(stop)], area.width.saturating_sub(2));
        // One height for all its captions, so that the panes do not jump.
        let tallest = self.lesson.stops.iter().map(|stop| wrap(stop).len()).max().unwrap_or(0);
        let height = (tallest + 1).min(usize::from(area.height) / 2) as u16;
        let lines = self.stage.progress().map_or_else(|| wrap(self.stop()), |busy| vec![busy]);
        let [stage, band] = Layout::vertical([Fill(1), Length(height)]).areas(area);
        self.stage.draw(canvas, stage);

        let [title, words] = Layout::vertical([Length(1), Fill(1)]).areas(band);
        let count = format!("{} of {}", self.index + 1, self.lesson.stops.len());
        let room = canvas.text_right(title.inner(Margin::new(1, 0)), &Phrase::from(count));
        canvas.text(room, &Tone::Strong.of(format!("Lesson: {}", self.lesson.title)));
        canvas.shade(title, Chrome::Highlight);
        canvas.lines(words.inner(Margin::new(1, 0)), &lines);
    }
}
