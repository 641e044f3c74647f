//! The user's files. Tasks and plans are read through `Source`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
pub use std::{env::current_dir, fs::canonicalize};
use std::{fs, io};

pub use crate::source::{check_writable, save};

/// When a file was modified, and its length. Saving it changes this.
pub type Stamp = (SystemTime, u64);

/// `None` unless it is a regular file.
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
