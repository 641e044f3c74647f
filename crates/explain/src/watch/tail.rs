//! Follows a capture as it grows, is truncated or is replaced. It only ever reads.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{Event, Lines, Watcher};
use crate::limits::Limits;

/// So many bytes at each end of what has been read must be unchanged for it to be the same file.
const FINGERPRINT: usize = 4096;

#[cfg(not(target_os = "unknown"))]
type File = std::fs::File;
#[cfg(target_os = "unknown")]
type File = io::Cursor<String>;

fn open(path: &Path) -> io::Result<File> {
    #[cfg(target_os = "unknown")]
    return crate::source::page_files::open(path);
    #[cfg(not(target_os = "unknown"))]
    File::open(path)
}

pub struct Follower {
    path: PathBuf,
    /// Kept until its end is reached, so that a file which is renamed away is read in full.
    file: Option<File>,
    place: Place,
    lines: Lines,
    watcher: Watcher,
}

/// How far a file has been read, and the first and last bytes of that part.
#[derive(Default)]
struct Place {
    offset: u64,
    first: Vec<u8>,
    last: Vec<u8>,
}

impl Follower {
    pub fn new(path: PathBuf, limits: Limits) -> Self {
        let (file, place, lines) = Default::default();
        Self { path, file, place, lines, watcher: Watcher::new(limits) }
    }

    /// Reads a chunk or judges a line. Returns false once there is nothing more for now.
    pub fn advance(&mut self, events: &mut Vec<Event>) -> io::Result<bool> {
        if let Some(line) = self.lines.next() {
            self.watcher.take(line, events);
            return Ok(true);
        }
        if self.read_chunk(events)? {
            return Ok(true);
        }
        self.file = match open(&self.path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(false),
            opened => Some(opened?),
        };
        if self.read_chunk(events)? {
            return Ok(true);
        }
        self.lines.take_if_whole();
        self.lines.by_ref().for_each(|line| self.watcher.take(line, events));
        Ok(false)
    }

    /// The number of a last line that is still being written.
    pub fn unfinished_line(&self) -> Option<usize> {
        self.lines.unfinished()
    }

    /// Says whether there was anything new.
    fn read_chunk(&mut self, events: &mut Vec<Event>) -> io::Result<bool> {
        let Some(file) = &mut self.file else { return Ok(false) };
        if let Some(chunk) = self.place.read_on(file)? {
            self.lines.feed(&chunk);
            return Ok(!chunk.is_empty());
        }
        let mut old = std::mem::take(&mut self.lines);
        old.finish();
        old.for_each(|line| self.watcher.take(line, events));
        self.place = Place::default();
        self.watcher.restart();
        events.push(Event::Restarted);
        Ok(true)
    }
}

impl Place {
    /// The next bytes, or `None` if the file no longer holds what was read from it.
    fn read_on(&mut self, file: &mut File) -> io::Result<Option<Vec<u8>>> {
        let mut read = |from: u64, most: usize| {
            let mut bytes = Vec::with_capacity(most);
            file.seek(SeekFrom::Start(from))?;
            Read::by_ref(file).take(most as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        let known = self.last.len();
        let mut bytes = read(self.offset - known as u64, known + Lines::CHUNK)?;
        if !bytes.starts_with(&self.last) || read(0, self.first.len())? != self.first {
            return Ok(None);
        }
        self.last = bytes[bytes.len().saturating_sub(FINGERPRINT)..].to_vec();
        bytes.drain(..known);
        self.first.extend(bytes.iter().take(FINGERPRINT - self.first.len()));
        self.offset += bytes.len() as u64;
        Ok(Some(bytes))
    }
}
