//! Puts off a signal to end the program until the work so far has been saved or printed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, TERM_SIGNALS};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;

/// The default watches nothing. A second signal ends the program at once.
#[derive(Default)]
pub struct DeferredSignal {
    is_signalled: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
}

impl DeferredSignal {
    pub fn watch() -> Self {
        let Self { is_signalled, signal: caught } = Self::default();
        for &signal in TERM_SIGNALS {
            // Without the handlers, a signal only costs the latest work.
            let _ = flag::register_conditional_default(signal, is_signalled.clone());
            let _ = flag::register_usize(signal, caught.clone(), signal as usize);
            let _ = flag::register(signal, is_signalled.clone());
        }
        Self { is_signalled, signal: caught }
    }

    pub fn has_arrived(&self) -> bool {
        self.signal.load(Relaxed) != 0
    }

    /// For work in which Ctrl-C is an ordinary way to ask for the result.
    pub fn unless_ctrl_c(self) -> Self {
        if self.signal.load(Relaxed) == SIGINT as usize { Self::default() } else { self }
    }

    /// Dies of the signal, if one came, so that the caller can tell that the run was cut short.
    pub fn end(self) {
        if self.is_signalled.load(Relaxed) {
            let _ = emulate_default_handler(self.signal.load(Relaxed) as i32);
        }
    }
}
