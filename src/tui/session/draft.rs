//! The text of a drawing, which stands in for the task's file in every view until it is saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use crate::source::{Error, Source};
use crate::tui::platform::files;

/// All views of one task share it. It is empty until someone draws.
#[derive(Clone, Default)]
pub struct SharedDraft(Arc<Mutex<Option<Draft>>>);

pub struct Draft {
    pub path: PathBuf,
    /// Otherwise `path` is only a name for it.
    pub has_file: bool,
    pub text: String,
    /// What the file held when it was last read or written.
    stored: String,
    undo: Vec<Difference>,
    redo: Vec<Difference>,
    /// Rises with each change.
    version: u64,
}

/// Turns one text into another: it keeps so many bytes at each end, and puts `middle` between.
struct Difference {
    kept: [usize; 2],
    middle: String,
}

impl Difference {
    fn between(from: &str, to: &str) -> Self {
        let head = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
        let head = to.floor_char_boundary(head);
        let ends = from[head..].chars().rev().zip(to[head..].chars().rev());
        let tail = ends.take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum();
        Self { kept: [head, tail], middle: to[head..to.len() - tail].into() }
    }

    fn apply(&self, text: &str) -> String {
        [&text[..self.kept[0]], &self.middle, &text[text.len() - self.kept[1]..]].concat()
    }
}

impl SharedDraft {
    pub fn with<T>(&self, work: impl FnOnce(&mut Draft) -> T) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).as_mut().map(work)
    }

    /// Begins as `text`, in place of `source`, unless it has begun.
    pub fn begin(&self, source: &Source, name: &str, text: String) {
        let (path, stored) = (source.path.clone().unwrap_or(name.into()), source.text.clone());
        let (has_file, undo, redo) = (source.path.is_some(), Vec::new(), Vec::new());
        let draft = Draft { path, has_file, text, stored, undo, redo, version: 1 };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(draft);
    }

    pub fn version(&self) -> u64 {
        self.with(|it| it.version).unwrap_or(0)
    }

    /// The text to load. It follows the file, unless that would lose strokes.
    pub fn source(&self) -> Option<Arc<Source>> {
        self.with(|draft| {
            if let Some(newer) = draft.changed_file().filter(|_| !draft.is_unsaved()) {
                draft.stored.clone_from(&newer.text);
                draft.undo.push(Difference::between(&newer.text, &draft.text));
                (draft.text, draft.redo, draft.version) =
                    (newer.text.clone(), Vec::new(), draft.version + 1);
            }
            Source::in_place_of(&draft.path, &draft.text)
        })
    }
}

impl Draft {
    pub fn is_unsaved(&self) -> bool {
        self.version > 1 && self.text != self.stored
    }

    /// The file, if something else has written to it.
    pub fn changed_file(&self) -> Option<Arc<Source>> {
        Source::read(Some(&self.path).filter(|_| self.has_file)?)
            .ok()
            .filter(|it| it.text != self.stored)
    }

    /// If it `continues` a stroke, one undo takes back both.
    pub fn change(&mut self, text: String, continues: bool) {
        let earlier = self.undo.pop_if(|_| continues).map(|it| it.apply(&self.text));
        self.undo.push(Difference::between(&text, earlier.as_ref().unwrap_or(&self.text)));
        self.redo.clear();
        self.set(text);
    }

    /// The text that undoing, or else redoing, would give.
    pub fn earlier(&self, undoes: bool) -> Option<String> {
        Some(if undoes { &self.undo } else { &self.redo }.last()?.apply(&self.text))
    }

    pub fn revert(&mut self, undoes: bool) {
        let Some(text) = self.earlier(undoes) else { return };
        let (from, to) = if undoes {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        from.pop();
        to.push(Difference::between(&text, &self.text));
        self.set(text);
    }

    fn set(&mut self, text: String) {
        (self.text, self.version) = (text, self.version + 1);
        if files::keep_drawing(&self.path, &self.text, !self.has_file) {
            (self.has_file, self.stored) = (true, self.text.clone());
        }
    }

    pub fn save(&mut self, path: &Path) -> Result<(), String> {
        let saved = files::save_drawing(path, &self.text, self.has_file && path == self.path);
        if saved.map_err(|it| Error::from(it).summary())? {
            (self.path, self.has_file, self.stored) = (path.into(), true, self.text.clone());
            self.version += 1;
        }
        Ok(())
    }
}
