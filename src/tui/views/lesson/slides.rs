//! A lesson as a deck, with a slide for each caption, and two for each question.

use std::io::{self, Write};

use ratatui::buffer::Buffer;

use super::stage::LessonStage;
use super::{LessonView, Reply};
use crate::limits::Halt;
use crate::tui::screenshot::slides::{self, SLIDE};
use crate::tui::session::Setup;
use crate::tui::shell::View;
use crate::tui::theme::Look;
use crate::tui::widgets::Canvas;

pub struct LessonSlides {
    title: String,
    screens: Vec<Buffer>,
}

impl LessonSlides {
    /// Of the task's lessons, the one at `number`. This runs all its searches.
    pub fn new(setup: Setup, number: usize, look: Look) -> Result<Self, Halt> {
        let (mut view, mut screens) = (LessonView::new(setup, number)?, Vec::new());
        for (index, stop) in view.lesson.stops.clone().iter().enumerate() {
            if !view.stage.suits(stop) {
                view.stage = LessonStage::new(view.stage.setup().clone(), stop)?;
            }
            view.stage.pose(stop)?;
            view.index = index;
            for reply in [None].into_iter().chain(stop.choices.as_ref().map(|_| Some(Reply::Shown)))
            {
                view.replies[index] = reply;
                let mut screen = Buffer::empty(SLIDE);
                view.draw(&mut Canvas::new(&mut screen, look.ascii), SLIDE);
                look.paint(&mut screen);
                screens.push(screen);
            }
        }
        Ok(Self { title: view.lesson.title, screens })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        slides::begin(&self.title, &self.screens[0], out)?;
        self.screens.iter().try_for_each(|screen| slides::frame(screen, out))?;
        slides::end(out)
    }
}
