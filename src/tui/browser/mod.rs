//! The host for a web page. `web/src/worker.ts` calls these functions, in a Web Worker.
#![allow(unsafe_code, reason = "a plain WebAssembly export has no safe spelling")]

mod ansi;
mod exercise;
mod page;

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use self::page::Page;
use super::platform::{browser, queued_jobs};
use crate::limits::CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

thread_local!(static PAGE: RefCell<Page> = RefCell::new(start()));

fn start() -> Page {
    std::panic::set_hook(Box::new(|panic| {
        browser::report(&serde_json::json!({ "type": "crash", "reason": panic.to_string() }));
    }));
    crate::limits::yield_with(|| {
        browser::pause();
        // The newest job is the one that the user is waiting for.
        run_jobs();
    });
    Page::new()
}

/// Takes a `Command` of `web/src/protocol.ts`.
#[wasm_bindgen]
pub fn receive(command: &str) {
    let command = serde_json::from_str(command).expect("the page sends only commands");
    PAGE.with_borrow_mut(|page| page.obey(command));
}

/// Lets the views work and draw, and gives the milliseconds until they want to again.
#[wasm_bindgen]
pub fn tick() -> Option<f64> {
    PAGE.with_borrow_mut(Page::tick).map(|delay| delay.as_secs_f64() * 1e3)
}

#[wasm_bindgen]
pub fn has_jobs() -> bool {
    !queued_jobs::is_empty()
}

/// Not through `wasm_bindgen`, since a call cannot be suspended with JavaScript in the middle.
#[unsafe(no_mangle)]
pub extern "C" fn run_jobs() {
    while let Some(job) = queued_jobs::take() {
        job();
    }
}
