//! The one writer of files. No export replaces a task's file, and a failure leaves the old one whole.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Diagnostic, Error, Source};

/// As many as Linux follows before it reports a loop.
const MAX_SYMLINKS: usize = 40;

/// Every file that this process has read as part of a task. They are not kept with the task, since
/// they need guarding even when it fails to load.
static TASK_FILES: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// From now on, [`save`] refuses to replace this file.
pub fn protect(path: &Path) {
    TASK_FILES.lock().unwrap_or_else(PoisonError::into_inner).extend(path::absolute(path));
}

impl Source {
    /// Reads a file of a task, and protects it.
    pub fn read_protected(path: &Path) -> Result<Arc<Self>, Error> {
        protect(path);
        Self::read(path)
    }
}

/// Refuses what [`save`] would, so that a caller can find out before it does slow work.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    destination(path).map(drop).map_err(|cause| refusal(path, &cause))
}

/// Creates or atomically replaces a file, or appends to a device or a pipe.
pub fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    save_boxed(path, Box::new(write))
}

/// Replaces a task's own file, which only its drawing may do.
pub fn save_task(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let real = resolve(path).map_err(|cause| refusal(path, &cause))?;
    TASK_FILES.lock().unwrap_or_else(PoisonError::into_inner).retain(|it| !is_same_file(it, &real));
    let saved = save(path, |out| out.write_all(bytes));
    protect(path);
    saved
}

type Writer<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Not generic, so that it is compiled once.
fn save_boxed(path: &Path, write: Writer<'_>) -> Result<(), Diagnostic> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write(&mut writer).and_then(|()| writer.flush())
    };
    let saved = destination(path).and_then(|destination| match destination {
        SaveTarget::Stream => fill(&File::options().append(true).open(path)?),
        SaveTarget::File(real) => replace(&real, fill),
    });
    saved.map_err(|cause| refusal(path, &cause))
}

pub(super) enum SaveTarget {
    Stream,
    /// With every symbolic link followed.
    File(PathBuf),
}

pub(super) fn destination(path: &Path) -> io::Result<SaveTarget> {
    let refuse = |reason| Err(io::Error::other(reason));
    let old = fs::metadata(path).ok();
    if path.as_os_str().is_empty() {
        return refuse("the name is empty");
    } else if path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
        return refuse("it is a folder");
    } else if old.as_ref().is_some_and(|old| !old.is_file()) || is_windows_device(path) {
        return Ok(SaveTarget::Stream);
    }
    let real = resolve(path)?;
    let task_files = TASK_FILES.lock().unwrap_or_else(PoisonError::into_inner);
    if task_files.iter().any(|file| is_same_file(file, &real)) {
        return refuse("the task is read from it");
    }
    let Some(old) = old else { return Ok(SaveTarget::File(real)) };
    // A redirected stream is a regular file, but the shell has it open.
    if ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|stream| path.starts_with(stream)) {
        return Ok(SaveTarget::Stream);
    }
    // A rename ignores the file's permissions, and root may open anything, so both are checked.
    if old.permissions().readonly() {
        return refuse("it is read-only");
    }
    File::options().write(true).open(&real).map(|_| SaveTarget::File(real))
}

/// Such as `NUL` or `CON`, which stand for `\\.\NUL` and `\\.\CON`. Their metadata does not tell.
fn is_windows_device(path: &Path) -> bool {
    path::absolute(path)
        .is_ok_and(|path| path.parent().is_none() && path.to_string_lossy().starts_with(r"\\.\"))
}

/// Like `canonicalize`, but the file, or the one that a link points to, need not exist.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MAX_SYMLINKS {
        let folder = path.parent().filter(|folder| folder.is_dir());
        let (Some(folder), Some(name)) = (folder, path.file_name()) else {
            return Err(io::Error::other("its folder does not exist"));
        };
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => {
                return path.canonicalize().or_else(|_| Ok(folder.canonicalize()?.join(name)));
            }
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

fn is_same_file(file: &Path, real: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(a), Ok(b)) = (fs::metadata(file), fs::metadata(real)) {
        use std::os::unix::fs::MetadataExt;
        return (a.dev(), a.ino()) == (b.dev(), b.ino());
    }
    resolve(file).is_ok_and(|file| file == real)
}

/// The draft has no name while it is written, which can be slow, so Ctrl-C leaves nothing behind.
fn replace(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    let mut draft = tempfile::tempfile_in(folder)?;
    fill(&draft).and_then(|()| draft.rewind())?;
    let mut new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(old) = fs::metadata(path) {
        fs::set_permissions(new.path(), old.permissions())?;
    }
    io::copy(&mut draft, new.as_file_mut()).and_then(|_| new.as_file().sync_all())?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
}

pub(super) fn refusal(path: &Path, cause: &io::Error) -> Diagnostic {
    let cause = cause.to_string().to_lowercase();
    let reason = cause.split(" (os error").next().unwrap_or_default();
    Diagnostic::error(format!("cannot write `{}`: {reason}", path.display()))
        .with_help("choose another name")
}
