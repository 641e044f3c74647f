//! The files that a web page holds in place of a disk. It has no folders: only the name counts.

use std::cell::RefCell;
use std::io;
use std::path::Path;

thread_local! {
    /// How often they have been replaced, and each one's name and text.
    static FILES: RefCell<(u64, Vec<(String, String)>)> = RefCell::default();
}

pub fn replace(files: impl Iterator<Item = (String, String)>) {
    FILES.with_borrow_mut(|held| *held = (held.0 + 1, files.collect()));
}

/// Adds a file, or replaces the one of this name.
pub fn put(name: &str, text: &str) {
    FILES.with_borrow_mut(|(version, files)| {
        files.retain(|(old, _)| old != name);
        files.push((name.into(), text.into()));
        *version += 1;
    });
}

fn with_file<T>(path: &Path, read: impl FnOnce(u64, &str) -> T) -> Option<T> {
    FILES.with_borrow(|(version, files)| {
        let file = files.iter().find(|(name, _)| Path::new(name).file_name() == path.file_name());
        file.map(|(_, text)| read(*version, text))
    })
}

pub fn open(path: &Path) -> io::Result<io::Cursor<String>> {
    with_file(path, |_, text| io::Cursor::new(text.into())).ok_or(io::ErrorKind::NotFound.into())
}

pub type Stamp = u64;

pub fn stamp(path: &Path) -> Option<Stamp> {
    with_file(path, |version, _| version)
}
