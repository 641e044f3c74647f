//! A capture that is being written. All recorders of one path share it.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::line::Line;
use crate::source::{Diagnostic, check_writable};

/// With more agents than this, all are forgotten, and each writes its actions once more.
const MOST_AGENTS: usize = 10_000;

static OPEN: Mutex<Vec<Weak<CaptureFile>>> = Mutex::new(Vec::new());

pub struct CaptureFile {
    path: PathBuf,
    written: Mutex<Written>,
}

#[derive(Default)]
struct Written {
    /// The file's length after the last line.
    length: u64,
    /// A hash of the actions that each agent last wrote.
    domains: FxHashMap<String, u64>,
}

impl CaptureFile {
    pub fn open(given: &Path) -> Result<Arc<Self>, Diagnostic> {
        check_writable(given)?;
        let path = open(given).and_then(|_| given.canonicalize());
        let path = path.map_err(|cause| refusal(given, &cause))?;
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        open.retain(|file| file.strong_count() > 0);
        let known = open.iter().filter_map(Weak::upgrade).find(|file| file.path == path);
        Ok(known.unwrap_or_else(|| {
            let file = Arc::new(Self { path, written: Mutex::default() });
            open.push(Arc::downgrade(&file));
            file
        }))
    }

    pub fn append(&self, agent: &str, line: &Line) -> Result<(), Diagnostic> {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        self.write(&mut written, agent, line).map_err(|cause| {
            *written = Written::default();
            refusal(&self.path, &cause)
        })
    }

    /// It opens the file for each line, so that the user may delete, empty or rename it meanwhile.
    fn write(&self, written: &mut Written, agent: &str, line: &Line) -> io::Result<()> {
        let mut file = open(&self.path)?;
        let length = file.metadata()?.len();
        if length != written.length || written.domains.len() > MOST_AGENTS {
            written.domains.clear();
        }
        let mut hasher = DefaultHasher::new();
        line.domain.hash(&mut hasher);
        let is_known =
            written.domains.insert(agent.into(), hasher.finish()) == Some(hasher.finish());
        let text = format!("{{{}{}}}\n", line.fields, if is_known { "" } else { &line.domain });
        written.length = length + text.len() as u64;
        file.write_all(text.as_bytes())
    }
}

fn open(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

fn refusal(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot record to `{}`: {cause}", path.display()))
}
