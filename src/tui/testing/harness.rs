//! Drives the interface without a terminal: keys in, text out.

use std::collections::HashSet;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

use crate::load::Request;
use crate::tui::app::App;
use crate::tui::platform::{Input, Instant, KeyCode};
use crate::tui::shell::{FRAME, key_named};
use crate::tui::{Launch, Look, Start, Theme};

pub struct Harness {
    pub app: App,
    pub buffer: Buffer,
    now: Instant,
}

impl Harness {
    const LOOK: Look = Look { theme: Theme::Dark, ascii: false };

    /// The explorer on a built-in, or on a file, at 80×24.
    pub fn explore(task: &str) -> Self {
        Self::launch(Start::Explorer(Request::from_arguments(vec![task.into()])), |_| {})
    }

    pub fn explore_with(task: &str, config: &str) -> Self {
        let start = Start::Explorer(Request::from_arguments(vec![task.into()]));
        Self::launch(start, |launch| launch.configs = vec![config.into()])
    }

    pub fn compare(task: &str) -> Self {
        Self::launch(Start::Comparison(Request::from_arguments(vec![task.into()])), |_| {})
    }

    pub fn launch(start: Start, adjust: impl FnOnce(&mut Launch)) -> Self {
        let (configs, settings, limits) = Default::default();
        let mut launch = Launch { start, configs, settings, limits, look: Self::LOOK };
        adjust(&mut launch);
        Self::start(launch.into_app())
    }

    fn start(app: App) -> Self {
        let buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        let mut harness = Self { app, buffer, now: Instant::now() };
        harness.settle();
        harness
    }

    /// Presses keys, named as in the binding tables, and lets the work of each finish.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.send(&Input::Key(key_named(name).expect("a key's name"))).settle();
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().fold(self, |harness, c| harness.send(&Input::Key(KeyCode::Char(c).into())))
    }

    /// Clicks where the screen first shows `text`.
    pub fn click(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let place = |(row, line): (usize, &str)| {
            Some((line[..line.find(text)?].width() as u16, row as u16))
        };
        let (column, row) =
            screen.lines().enumerate().find_map(place).expect("the text is on screen");
        self.send(&Input::Click((column, row).into())).settle()
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.buffer.resize(Rect::new(0, 0, width, height));
        self.send(&Input::Redraw)
    }

    /// Moves the clock on. It stands still otherwise.
    pub fn wait(&mut self, time: Duration) -> &mut Self {
        self.now += time;
        self.settle()
    }

    /// One event and one tick, without waiting for a job or a long run.
    pub fn send(&mut self, event: &Input) -> &mut Self {
        self.app.handle(event, self.now);
        self.app.tick(self.now);
        self.draw()
    }

    /// Sends an event without drawing, and gives the work that it starts a moment to finish.
    pub fn hurry(&mut self, event: &Input, patience: Duration) {
        let deadline = Instant::now() + patience;
        self.now += FRAME * 8;
        self.app.handle(event, self.now);
        while self.tick() && Instant::now() < deadline {}
        self.check_bindings();
    }

    /// Ticks until nothing is left but to wait for the clock.
    pub fn settle(&mut self) -> &mut Self {
        while self.tick() {}
        self.check_bindings();
        self.draw()
    }

    /// Whether work remains. It sleeps a little while a job runs, since spinning would slow the job.
    fn tick(&mut self) -> bool {
        let wake_in = self.app.tick(self.now).filter(|&wake_in| wake_in < FRAME);
        wake_in.inspect(|&wake_in| std::thread::sleep(wake_in / 20)).is_some()
    }

    pub fn draw(&mut self) -> &mut Self {
        self.buffer.reset();
        self.app.draw(&mut self.buffer);
        self
    }

    /// Every view that any test opens has its table checked.
    fn check_bindings(&self) {
        let Some(top) = self.app.layers().last() else { return };
        let global = App::global_hints().into_iter().flat_map(|hint| hint.keys());
        let mut taken: HashSet<_> = global.filter(|&key| key != "Esc" && key != "?").collect();
        for key in top.hints().iter().flat_map(|hint| hint.keys()) {
            assert!(key_named(key).is_some(), "`{key}` is not a key");
            assert!(taken.insert(key), "`{key}` is bound twice");
        }
        let mut names = HashSet::new();
        assert!(top.hints().iter().all(|hint| !hint.name.is_empty() && names.insert(hint.name)));
    }

    pub fn screen(&self) -> String {
        let line = |cells: &[ratatui::buffer::Cell]| {
            let (mut text, mut covered) = (String::new(), 0);
            for (column, cell) in cells.iter().enumerate() {
                if column >= covered {
                    text += cell.symbol();
                    covered = column + cell.symbol().width();
                }
            }
            text.trim_end().to_owned() + "\n"
        };
        self.buffer.content.chunks(usize::from(self.buffer.area.width).max(1)).map(line).collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "`{text}` is not on screen:\n{}", self.screen());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "`{text}` is on screen:\n{}", self.screen());
        self
    }
}
