//! A named text, and spans that keep it alive so that a diagnostic needs no registry.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{Diagnostic, Error};

/// The largest file that is read, in mebibytes.
const MAX_FILE_MIB: usize = 32;

pub struct Source {
    /// What diagnostics call it: a path as typed, a built-in's file name, or a flag such as `-H`.
    pub name: String,
    pub text: String,
    /// Where it was read from, if from disk.
    pub path: Option<PathBuf>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::decode(name.into(), text.into().as_bytes(), None)
    }

    /// A text that stands in for the file at `path`.
    pub fn in_place_of(path: &Path, text: &str) -> Arc<Self> {
        Self::decode(path.display().to_string(), text.as_bytes(), Some(path.to_owned()))
    }

    /// Reads a file of any usual encoding.
    pub fn read(path: &Path) -> Result<Arc<Self>, Error> {
        let name = path.display().to_string();
        let bytes = read_capped(path).map_err(|cause| unreadable(&name, &cause))?;
        Ok(Self::decode(name, &bytes, Some(path.to_owned())))
    }

    /// Every kind of line end becomes `\n`.
    fn decode(name: String, bytes: &[u8], path: Option<PathBuf>) -> Arc<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        // Each replacement copies the whole file.
        let text = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text.into_owned(),
        };
        Arc::new(Self { name, text, path, line_starts: OnceLock::new() })
    }

    pub fn span(self: &Arc<Self>, bytes: Range<usize>) -> Span {
        Span { source: Arc::clone(self), start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// Of a slice of its own text.
    pub fn span_of(self: &Arc<Self>, part: &str) -> Span {
        let at = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.span(at..at + part.len())
    }

    /// Where it is not the JSON that was expected, and why.
    pub fn json_fault(self: &Arc<Self>, cause: &serde_json::Error) -> (Span, String) {
        let earlier_lines = self.text.split_inclusive('\n').take(cause.line().saturating_sub(1));
        let at = earlier_lines.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
        let (at, why) = (self.text.floor_char_boundary(at), cause.to_string());
        (self.span(at..at), why.rsplit_once(" at line ").map_or(&*why, |(why, _)| why).into())
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }
}

/// Stops at the limit, since a pipe or a device may never end.
fn read_capped(path: &Path) -> io::Result<Vec<u8>> {
    let limit = MAX_FILE_MIB << 20;
    let mut bytes = Vec::new();
    #[cfg(target_os = "unknown")]
    let file = super::page_files::open(path)?;
    #[cfg(not(target_os = "unknown"))]
    let file = std::fs::File::open(path)
        // Windows says only that access is denied.
        .map_err(|cause| if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { cause })?;
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
}

pub fn unreadable(name: &str, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(match cause.kind() {
        io::ErrorKind::NotFound => format!("there is no file `{name}`"),
        io::ErrorKind::IsADirectory => format!("`{name}` is a folder, not a file"),
        io::ErrorKind::FileTooLarge => {
            format!("`{name}` is larger than the limit of {MAX_FILE_MIB} MiB")
        }
        _ => format!("cannot read `{name}`: {cause}"),
    })
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// A range of bytes in a source.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The author's own spelling.
    pub fn text(&self) -> &str {
        &self.source.text[self.bytes()]
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_starts().partition_point(|&start| start <= self.start as usize)
    }

    /// The whole of the line on which it starts.
    pub fn line_text(&self) -> &str {
        let rest = &self.source.text[self.source.line_starts()[self.line() - 1]..];
        rest.split('\n').next().unwrap_or(rest)
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        let line_start = self.source.line_starts()[self.line() - 1];
        self.source.text[line_start..self.start as usize].chars().count() + 1
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.bytes() == other.bytes()
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.name, self.line(), self.column())
    }
}
