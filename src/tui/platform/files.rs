//! The user's files. Tasks and plans are read through `Source`.

use std::path::{Path, PathBuf};
pub use std::{env::current_dir, fs::canonicalize};
use std::{fs, io};

#[cfg(target_family = "wasm")]
pub use super::browser::{
    ask_host_to_choose, check_writable, host_entries, keep_drawing, save, save_drawing, tell_host,
};
#[cfg(not(target_family = "wasm"))]
pub use crate::source::check_writable;
#[cfg(target_family = "wasm")]
pub use crate::source::page_files::{Stamp, stamp};

#[cfg(not(target_family = "wasm"))]
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(), crate::source::Diagnostic> {
    // Random keys can accept the name that a prompt offers, which is in the working directory.
    #[cfg(test)]
    if !path.starts_with(std::env::temp_dir()) {
        return Err(crate::source::Diagnostic::error("a test saves only in a temporary folder"));
    }
    crate::source::save(path, write)
}

/// Says whether the host has stored it. A terminal waits until the user saves.
#[cfg(not(target_family = "wasm"))]
pub fn keep_drawing(_path: &Path, _text: &str, _is_new: bool) -> bool {
    false
}

/// Says whether `path` now holds it. A file of the drawing's own keeps its line ends and its BOM.
#[cfg(not(target_family = "wasm"))]
pub fn save_drawing(
    path: &Path,
    text: &str,
    is_own: bool,
) -> Result<bool, crate::source::Diagnostic> {
    if !is_own {
        return save(path, |out| out.write_all(text.as_bytes())).map(|()| true);
    }
    let old = fs::read_to_string(path).unwrap_or_default();
    let text = if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text.into() };
    let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    crate::source::save_task(path, (mark.to_owned() + &text).as_bytes()).map(|()| true)
}

/// Says whether the host has a file chooser of its own, and has opened it.
#[cfg(not(target_family = "wasm"))]
pub fn ask_host_to_choose() -> bool {
    false
}

/// When a file was modified, and its length. Saving it changes this.
#[cfg(not(target_family = "wasm"))]
pub type Stamp = (std::time::SystemTime, u64);

/// `None` unless it is a regular file.
#[cfg(not(target_family = "wasm"))]
pub fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The names of the folder's entries.
pub fn list(folder: &Path) -> io::Result<impl Iterator<Item = PathBuf>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.file_name().into()))
}

/// A row that a host adds to the picker: a piece of work that it keeps.
#[derive(Clone, serde::Deserialize)]
pub struct HostEntry {
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "a terminal has none"))]
    pub id: String,
    pub title: String,
    pub note: String,
    pub about: String,
}

#[cfg(not(target_family = "wasm"))]
pub fn host_entries() -> Vec<HostEntry> {
    Vec::new()
}

/// `verb` is `open` or `delete`.
#[cfg(not(target_family = "wasm"))]
pub fn tell_host(_verb: &str, _entry: &HostEntry) {}
