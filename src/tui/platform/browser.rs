//! What the page provides, in `web/src/host.ts`.
#![allow(unsafe_code, reason = "a plain WebAssembly import has no safe spelling")]

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::files::HostEntry;
use crate::analysis::Repair;
use crate::source::Diagnostic;

#[wasm_bindgen(raw_module = "host")]
extern "C" {
    #[wasm_bindgen(js_name = report)]
    fn report_json(json: &str);
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Suspends the running job while the page delivers keys and ticks.
    pub safe fn pause();
}

/// Sends a `Report` of `web/src/protocol.ts`.
pub fn report(message: &serde_json::Value) {
    report_json(&message.to_string());
}

pub fn ask_host_to_choose() -> bool {
    report(&json!({ "type": "choose-files" }));
    true
}

/// A download replaces nothing, so any name will do.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    path.file_name().map(drop).ok_or_else(|| Diagnostic::error("give the download a name"))
}

pub fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let (name, mut bytes) = (path.file_name().unwrap_or_default().to_string_lossy(), Vec::new());
    write(&mut bytes)
        .map_err(|cause| Diagnostic::error(format!("cannot write `{name}`: {cause}")))?;
    report(&json!({ "type": "download", "name": name, "text": String::from_utf8_lossy(&bytes) }));
    Ok(())
}

pub fn save_drawing(path: &Path, text: &str, _is_own: bool) -> Result<bool, Diagnostic> {
    save(path, |out| out.write_all(text.as_bytes())).map(|()| false)
}

thread_local! {
    /// The latest stroke that the page has not heard of: the file, its text, and whether it is new.
    pub static DRAWN: RefCell<Option<(String, String, bool)>> = RefCell::default();
}

/// The page keeps each stroke, as it keeps what is typed.
pub fn keep_drawing(path: &Path, text: &str, is_new: bool) -> bool {
    let name = path.to_string_lossy().into_owned();
    crate::source::page_files::put(&name, text);
    let was_new = DRAWN.take().is_some_and(|it| it.2);
    DRAWN.set(Some((name, text.into(), is_new || was_new)));
    true
}

thread_local!(pub static ENTRIES: RefCell<Vec<HostEntry>> = RefCell::default());

pub fn host_entries() -> Vec<HostEntry> {
    ENTRIES.with_borrow(Vec::clone)
}

pub fn tell_host(verb: &str, entry: &HostEntry) {
    report(&json!({ "type": "entry", "verb": verb, "id": entry.id }));
}

/// An edit as the page applies it, if the file still holds what it did.
pub fn offer(repair: &Repair) -> Option<serde_json::Value> {
    let (patch, advice) = (repair.patch.as_ref()?, repair.advice.text.to_string());
    let (file, before) = (patch.source.path.as_ref()?, &patch.source.text);
    Some(json!({ "advice": advice, "file": file, "before": before, "after": patch.text }))
}
