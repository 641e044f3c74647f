//! Files that commands write.

use std::io::{self, Write};
use std::path::Path;

use super::console::to_stdout;
use crate::model::Task;
use crate::source::{Diagnostic, replace_file};

/// A file that a command was asked to write, where `-` is standard output.
pub struct OutputFile<'a>(&'a Path);

impl<'a> OutputFile<'a> {
    /// Refuses before the work is done what can be seen to fail after it.
    pub fn new(path: &'a Path, task: &Task) -> Result<Self, Diagnostic> {
        let mut inputs = task.sources.iter().filter_map(|source| source.path.as_ref());
        let real = path.canonicalize().ok();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let file = Self(path);
        if real.is_some() && inputs.any(|input| input.canonicalize().ok() == real) {
            Err(file.refusal("the task is read from it"))
        } else if path.is_dir() {
            Err(file.refusal("it is a folder"))
        } else if folder.is_some_and(|folder| !folder.is_dir()) {
            Err(file.refusal("its folder does not exist"))
        } else {
            Ok(file)
        }
    }

    pub fn write(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        if ["-", "/dev/stdout"].iter().any(|name| self.0 == Path::new(name)) {
            return to_stdout(write);
        }
        replace_file(self.0, write).map_err(|cause| self.refusal(&cause.kind().to_string()))
    }

    fn refusal(&self, cause: &str) -> Diagnostic {
        Diagnostic::error(format!("cannot write `{}`: {cause}", self.0.display()))
            .with_help("choose another name")
    }
}
