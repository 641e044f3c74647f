//! Files that commands write.

use std::io::{self, Write};
use std::path::Path;

use super::console::to_stdout;
use crate::source::{Diagnostic, check_writable, save};

/// A file that a command was asked to write, or `None` for standard output.
pub struct OutputFile<'a>(Option<&'a Path>);

impl<'a> OutputFile<'a> {
    /// Refuses an unusable name before the work is done. Load the task first.
    pub fn new(path: &'a Path) -> Result<Self, Diagnostic> {
        if ["-", "/dev/stdout"].iter().any(|name| path == Path::new(name)) {
            return Ok(Self(None));
        }
        check_writable(path).map(|()| Self(Some(path)))
    }

    pub fn is_stdout(&self) -> bool {
        self.0.is_none()
    }

    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        match self.0 {
            Some(path) => save(path, write),
            None => to_stdout(write),
        }
    }
}
