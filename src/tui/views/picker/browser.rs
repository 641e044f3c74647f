//! A file browser, to choose a scenario, or a PDDL domain and its problem.

use std::io;
use std::path::{Path, PathBuf};

use ratatui::layout::{Position, Rect};

use crate::explain::{Heading, Phrase, Table, Tone};
use crate::load::Request;
use crate::sort::StableSort;
use crate::source::Source;
use crate::tui::platform::files;
use crate::tui::popups::Prompt;
use crate::tui::session::Flags;
use crate::tui::shell::scroll_bindings;
use crate::tui::shell::{Context, KeyBinding, View};
use crate::tui::views::open::Destination;
use crate::tui::widgets::{Canvas, Frame, Motion, Scroll, TableRows};

pub struct Browser {
    folder: PathBuf,
    entries: Vec<FolderEntry>,
    scroll: Scroll,
    /// The first of a pair of PDDL files, while the second is being chosen.
    half: Option<PathBuf>,
    flags: Flags,
    destination: Destination,
}

/// Sorts folders first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FolderEntry {
    is_file: bool,
    name: PathBuf,
}

impl Browser {
    pub fn new(flags: Flags, destination: Destination) -> Self {
        let folder = files::current_dir().unwrap_or_default();
        let entries = list(&folder).unwrap_or_default();
        Self { folder, entries, scroll: Scroll::at(0), half: None, flags, destination }
    }

    fn choose_selected(&mut self, cx: &mut Context<'_>) {
        if let Some(entry) = self.scroll.selected().and_then(|row| self.entries.get(row)) {
            self.choose_or_explain(&entry.name.clone(), cx);
        }
    }

    fn choose_or_explain(&mut self, name: &Path, cx: &mut Context<'_>) {
        if let Err(reason) = self.choose(name, cx) {
            cx.notify(Tone::Bad.of(reason));
        }
    }

    fn choose(&mut self, name: &Path, cx: &mut Context<'_>) -> Result<(), String> {
        let explain = |error: io::Error| format!("Cannot open {}: {error}", name.display());
        let path = files::canonicalize(self.folder.join(name)).map_err(explain)?;
        if files::is_folder(&path) {
            self.entries = list(&path).map_err(explain)?;
            (self.folder, self.scroll) = (path, Scroll::at(0));
            return Ok(());
        }
        // A relative path keeps error messages short.
        let here = files::current_dir().unwrap_or_default();
        let path = path.strip_prefix(here).unwrap_or(&path).to_owned();
        let files = match self.half.take() {
            Some(half) if half == path => return Ok(()),
            Some(half) if is_half_a_task(&path) => vec![half, path],
            None if is_half_a_task(&path) => {
                self.half = Some(path);
                return Ok(());
            }
            _ => vec![path],
        };
        cx.open(self.flags.open(Request::Files(files), self.destination));
        Ok(())
    }

    fn ask_for_path(&mut self, cx: &mut Context<'_>) {
        let go = |it: &mut Self, path: &str, cx: &mut Context<'_>| it.choose(Path::new(path), cx);
        cx.open(Prompt::new("Go to", go).with_hint("A folder or a file."));
    }

    fn row(&self, entry: &FolderEntry) -> Vec<Phrase> {
        let name = entry.name.display().to_string();
        vec![if entry.is_file { name.into() } else { Tone::Accent.of(name + "/") }]
    }
}

/// The parent, the folders and the files that could be tasks.
fn list(folder: &Path) -> io::Result<Vec<FolderEntry>> {
    let entry = |name: PathBuf| {
        let is_file = !files::is_folder(&folder.join(&name));
        let is_hidden = name.to_string_lossy().starts_with('.');
        let is_task = ["goap", "pddl", "lay", "map", "scen"]
            .iter()
            .any(|wanted| has_extension(&name, wanted));
        (!is_hidden && (is_task || !is_file)).then_some(FolderEntry { is_file, name })
    };
    let mut entries: Vec<_> = files::list(folder)?.filter_map(entry).collect();
    entries.push(FolderEntry { is_file: false, name: "..".into() });
    entries.stable_sort();
    Ok(entries)
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// PDDL with only one `(define` needs a second file.
fn is_half_a_task(path: &Path) -> bool {
    let definitions = |text: &str| {
        let code = text.lines().filter_map(|line| line.split(';').next());
        let unspaced: String = code.flat_map(str::split_whitespace).collect();
        unspaced.to_lowercase().matches("(define(").count()
    };
    !has_extension(path, "goap")
        && Source::read(path).is_ok_and(|source| definitions(&source.text) == 1)
}

impl View for Browser {
    fn is_popup(&self) -> bool {
        true
    }

    fn bindings() -> Vec<KeyBinding<Self>> {
        let go_up = |it: &mut Self, cx: &mut Context<'_>| it.choose_or_explain(Path::new(".."), cx);
        let mut table = vec![
            KeyBinding::new("Enter →", "open the folder or file", Self::choose_selected)
                .footer("open"),
            KeyBinding::new("← Backspace", "go to the parent folder", go_up).footer("up"),
            KeyBinding::new("/", "type a path", Self::ask_for_path).footer("type a path"),
            KeyBinding::new("Esc", "close", |_, cx| cx.close()).footer("close"),
        ];
        table.extend(scroll_bindings());
        table
    }

    fn scroll(&mut self, motion: Motion) {
        self.scroll.go(motion);
    }

    fn click(&mut self, at: Position, cx: &mut Context<'_>) {
        if self.scroll.click(at) {
            self.choose_selected(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let title = match self.half.as_ref().and_then(|half| half.file_name()) {
            Some(half) => format!("Now choose the file that goes with {}", half.display()),
            None => "Choose a scenario, a maze, a PDDL domain or a problem".into(),
        };
        let inside = canvas.popup(area, (68, 17), Frame::new(title));
        canvas.table(inside, &self.scroll, TableRows::new(self.entries.len()), |visible| Table {
            headings: vec![Heading::left(self.folder.display().to_string())],
            rows: self.entries[visible].iter().map(|entry| self.row(entry)).collect(),
        });
    }
}
