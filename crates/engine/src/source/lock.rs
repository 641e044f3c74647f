//! Keeps two runs from rewriting one file, each without the other's changes.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::Diagnostic;
use super::save::{SaveTarget, destination, refusal};

/// Held on a file beside the real one, which every save replaces. The system releases it however
/// the process ends, so a lock file that is left behind stops nobody.
#[must_use]
pub struct FileLock {
    file: File,
    path: PathBuf,
}

impl FileLock {
    /// Refuses a file that is in use or cannot be saved. A device or a pipe needs no lock.
    pub fn take(path: &Path) -> Result<Option<Self>, Diagnostic> {
        let taken = destination(path).map_err(TryLockError::Error).and_then(|it| match it {
            SaveTarget::Stream => Ok(None),
            SaveTarget::File(real) => Self::beside(&real).map(Some),
        });
        taken.map_err(|cause| match cause {
            TryLockError::Error(cause) => refusal(path, &cause),
            TryLockError::WouldBlock => {
                let message = format!("`{}` is in use by another run", path.display());
                Diagnostic::error(message + ", and each would overwrite what the other saves")
                    .with_help("wait for that run to end, or name another file")
            }
        })
    }

    fn beside(real: &Path) -> Result<Self, TryLockError> {
        let name = [".".as_ref(), real.file_name().unwrap_or_default(), ".goapscope-lock".as_ref()];
        let path = real.with_file_name(OsString::from_iter(name));
        let file = open(&path).map_err(TryLockError::Error)?;
        file.try_lock()?;
        match file.metadata().map_err(TryLockError::Error)?.len() {
            0 => Ok(Self { file, path }),
            _ => Err(TryLockError::WouldBlock),
        }
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

impl Drop for FileLock {
    /// A run that has just opened the lock file could still lock it once it is removed, while a
    /// third run locks a new one. A length other than 0 tells it that it came too late.
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path).and_then(|()| self.file.set_len(1));
    }
}
