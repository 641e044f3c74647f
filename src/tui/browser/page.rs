//! The application as a page drives it. `web/src/protocol.ts` describes the messages.

use std::any::Any;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use serde::Deserialize;
use serde_json::json;

use super::ansi;
use super::exercise::ExerciseForm;
use crate::limits::Limits;
use crate::load::{self, Request, builtins, is_capture};
use crate::source::{Diagnostic, Source, page_files};
use crate::tui::app::App;
use crate::tui::platform::browser::{DRAWN, ENTRIES, offer, report};
use crate::tui::platform::files::HostEntry;
use crate::tui::platform::{Input, Instant, Job, KeyCode};
use crate::tui::session::Flags;
use crate::tui::shell::key_named;
use crate::tui::theme::{Look, Theme};
use crate::tui::views::{Bookmark, Explorer, Picker, WatchView};

/// A tablet closes a page at about a gigabyte, and a growing table briefly needs thrice its size.
const MEGABYTES: usize = 300;
/// How often the editor's check is looked at.
const POLL: Duration = Duration::from_millis(15);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Command {
    Resize { columns: u16, rows: u16 },
    Key { name: String },
    Paste { text: String },
    Click { column: u16, row: u16 },
    Drag { column: u16, row: u16 },
    Release,
    Wheel { column: u16, row: u16, up: bool },
    Files { files: Vec<TextFile>, task: Vec<PathBuf>, edited: bool },
    Open { bookmark: Option<Bookmark> },
    Entries { entries: Vec<HostEntry> },
    Exercise(ExerciseForm),
    AskBookmark,
    AskCopy,
}

#[derive(Deserialize)]
pub struct TextFile {
    name: String,
    text: String,
}

pub struct Page {
    app: App,
    area: Rect,
    shown: Buffer,
    /// Those of the user's files that make up their task.
    task_files: Vec<PathBuf>,
    /// Finds the mistakes to mark in the editor.
    check: Option<Job<Vec<Diagnostic>>>,
    /// The file that each repair on offer changes.
    repaired: Vec<Arc<Source>>,
}

fn flags() -> Flags {
    Flags { limits: Limits { megabytes: MEGABYTES, ..Limits::default() }, ..Flags::default() }
}

impl Page {
    pub fn new() -> Self {
        let app =
            App::new(Box::new(Picker::new(flags())), Look { theme: Theme::Dark, ascii: false });
        Self {
            app,
            area: Rect::ZERO,
            shown: Buffer::default(),
            task_files: Vec::new(),
            check: None,
            repaired: Vec::new(),
        }
    }

    pub fn obey(&mut self, command: Command) {
        let input = match command {
            Command::Key { name } => key_named(&name).map(Input::Key),
            Command::Paste { text } => Some(Input::Paste(text)),
            Command::Click { column, row } => Some(Input::Click(Position::new(column, row))),
            Command::Drag { column, row } => Some(Input::Drag(Position::new(column, row))),
            Command::Release => Some(Input::Release),
            Command::Wheel { column, row, up } => Some(Input::Wheel(
                Position::new(column, row),
                if up { KeyCode::Up } else { KeyCode::Down },
            )),
            Command::Resize { columns, rows } => {
                (self.area, self.shown) = (Rect::new(0, 0, columns, rows), Buffer::default());
                None
            }
            Command::Files { files, task, edited } => {
                let is_other_task = task != self.task_files;
                self.take_files(files, task);
                // Whoever edits their files wants to see them, and not a built-in or the picker.
                match Bookmark::of(self.app.layers()).0.filter(|it| it.task.is_none()) {
                    Some(shown) if edited && is_other_task => self.open(Some(shown.view_only())),
                    None if edited => self.open(Some(Bookmark::default())),
                    _ => {}
                }
                None
            }
            Command::Entries { entries } => {
                ENTRIES.set(entries);
                None
            }
            Command::Exercise(form) => {
                self.app.open(form.start(flags().limits));
                None
            }
            Command::Open { bookmark } => return self.open(bookmark),
            Command::AskBookmark => {
                let (bookmark, left_out) = Bookmark::of(self.app.layers());
                return report(
                    &json!({ "type": "bookmark", "bookmark": bookmark, "leftOut": left_out }),
                );
            }
            Command::AskCopy => return self.report_copy(),
        };
        self.app.handle(&input.unwrap_or(Input::Redraw), Instant::now());
    }

    pub fn tick(&mut self) -> Option<Duration> {
        // A page has no program to end.
        if !self.app.is_running() {
            self.open(None);
        }
        if let Some((name, text, is_new)) = DRAWN.take() {
            if is_new {
                self.task_files = vec![name.clone().into()];
            }
            report(&json!({ "type": "drawn", "name": name, "text": text, "isNew": is_new }));
        }
        let delay = self.app.tick(Instant::now());
        if self.app.needs_drawing() {
            let mut frame = Buffer::empty(self.area);
            let drawn = self.app.draw(&mut frame);
            report(&json!({
                "type": "frame",
                "ansi": ansi::changes(&self.shown, &frame, drawn.cursor),
                "isLight": self.app.look().theme == Theme::Light,
                "keyboard": drawn.keyboard,
                "takesDrags": drawn.takes_drags,
                "spoken": drawn.spoken.to_string(),
                "bookmark": Bookmark::of(self.app.layers()).0,
            }));
            self.shown = frame;
            self.report_repairs();
        }
        if let Some(mistakes) = self.check.as_mut().and_then(Job::try_finish) {
            self.check = None;
            report(&json!({ "type": "mistakes", "mistakes": mistakes }));
        }
        delay.into_iter().chain(self.check.is_some().then_some(POLL)).min()
    }

    /// Those of the explorer on screen, whenever they change.
    fn report_repairs(&mut self) {
        let views = self.app.layers().iter().rev().map(|it| &**it as &dyn Any);
        let no_plan = views.filter_map(<dyn Any>::downcast_ref).next().and_then(Explorer::no_plan);
        let repairs = no_plan.map_or(&[][..], |it| &it.repairs);
        let patches = repairs.iter().filter_map(|it| it.patch.as_ref());
        let sources = Vec::from_iter(patches.map(|patch| patch.source.clone()));
        if !sources.iter().map(Arc::as_ptr).eq(self.repaired.iter().map(Arc::as_ptr)) {
            let offers = Vec::from_iter(repairs.iter().filter_map(offer));
            report(&json!({ "type": "repairs", "repairs": offers }));
            self.repaired = sources;
        }
    }

    /// The views notice the change as they would a save on disk.
    fn take_files(&mut self, files: Vec<TextFile>, task: Vec<PathBuf>) {
        page_files::replace(files.into_iter().map(|file| (file.name, file.text)));
        self.task_files.clone_from(&task);
        self.check = (!task.is_empty() && self.capture().is_none()).then(|| {
            Job::start(|| match flags().load(&Request::Files(task)) {
                Ok(setup) => setup.warnings.to_vec(),
                Err(halt) => halt.into_error().diagnostics,
            })
        });
    }

    /// The user's file, if it is a capture and not a task.
    fn capture(&self) -> Option<PathBuf> {
        self.task_files
            .first()
            .filter(|path| Source::read(path).is_ok_and(|it| is_capture(&it)))
            .cloned()
    }

    /// The picker stays underneath, for Esc to return to.
    fn open(&mut self, bookmark: Option<Bookmark>) {
        self.app = App::new(Box::new(Picker::new(flags())), self.app.look());
        let Some(bookmark) = bookmark else { return };
        let request = match &bookmark.task {
            Some(name) => Request::Builtin(name.clone()),
            None if self.task_files.is_empty() => return,
            None => match self.capture() {
                Some(path) => return self.app.open(WatchView::new(flags(), path, false)),
                None => Request::Files(self.task_files.clone()),
            },
        };
        self.app.open(bookmark.open(flags(), request));
    }

    /// The files of the built-in on screen, or else a new scenario.
    fn report_copy(&self) {
        let shown = Bookmark::of(self.app.layers()).0.and_then(|bookmark| bookmark.task);
        let files: Vec<_> = match shown.and_then(|name| load::load(&Request::Builtin(name)).ok()) {
            Some(task) => {
                task.sources.iter().map(|it| json!({ "name": it.name, "text": it.text })).collect()
            }
            None => vec![json!({ "name": "campfire.goap", "text": builtins::TEMPLATE })],
        };
        report(&json!({ "type": "copy", "files": files }));
    }
}
