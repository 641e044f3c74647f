//! Reads the JSON of one line under the memory limit. As a tree it takes some twenty times its length.

use std::io::{self, BufReader, Read};

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::limits;

/// The bytes that are read between two polls.
const STRIDE: usize = 16 << 10;

/// At a limit it fails, and [`limits::stopped`] says why.
pub fn parse(text: &str) -> serde_json::Result<Json> {
    match text.len() {
        // This way is faster, and nearly all lines are short.
        ..=STRIDE => serde_json::from_str(text),
        _ => serde_json::from_reader(BufReader::with_capacity(STRIDE, Polling(text.as_bytes()))),
    }
}

/// The `agent` of a line that gives `actions`, found without building the rest.
pub fn owner_of_actions(text: &str) -> Option<Json> {
    #[derive(Deserialize)]
    struct Outline {
        agent: Json,
        actions: Option<IgnoredAny>,
    }
    let Outline { agent, actions } = serde_json::from_str(text).ok()?;
    actions.map(|_| agent)
}

struct Polling<'a>(&'a [u8]);

impl Read for Polling<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        limits::poll().map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.0.read(buffer)
    }
}
