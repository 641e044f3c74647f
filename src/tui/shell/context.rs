//! What a view may ask of the application while it updates.

use std::any::{Any, TypeId};

use std::time::Duration;

use super::{Layer, View};
use crate::explain::Phrase;
use crate::source::Error;
use crate::tui::platform::{Instant, Job, KeyPress};
use crate::tui::theme::Look;

const JOB_POLL: Duration = Duration::from_millis(15);

pub struct Context<'a> {
    pub below: &'a mut [Box<dyn Layer>],
    pub requests: &'a mut Requests,
    /// Use this for pacing, so that tests can move the clock.
    pub now: Instant,
    pub look: Look,
}

/// A binding by its place in a table: that of the view on top, or the global one.
#[derive(Clone, Copy)]
pub enum Command {
    Own(usize),
    Global(usize),
}

/// Carried out once the view has returned: first closing, and then opening.
#[derive(Default)]
pub struct Requests {
    /// How many views stay on the stack.
    pub keep: Option<usize>,
    pub open: Vec<Box<dyn Layer>>,
    pub keys: Vec<KeyPress>,
    pub command: Option<Command>,
    pub notice: Option<Phrase>,
    pub wake_in: Option<Duration>,
    pub redraw: bool,
    /// What to report if the program ends: `Some(None)` withdraws an earlier error.
    pub exit_error: Option<Option<Error>>,
}

impl Context<'_> {
    pub fn open(&mut self, view: impl View) {
        self.requests.open.push(Box::new(view));
    }

    /// Closes this view and any above it. Closing the last view ends the program.
    pub fn close(&mut self) {
        let depth = self.below.len();
        self.requests.keep = Some(self.requests.keep.map_or(depth, |keep| keep.min(depth)));
    }

    /// Closes this view if there is another to go back to.
    pub fn back(&mut self) {
        if !self.is_root() {
            self.close();
        }
    }

    pub fn is_root(&self) -> bool {
        self.below.is_empty()
    }

    /// Ends the program, which reports the error once the terminal is restored.
    pub fn refuse(&mut self, error: Error) {
        self.requests.keep = Some(0);
        self.report_on_exit(Some(error));
    }

    /// Sets the error that the program reports whenever it ends, or withdraws it.
    pub fn report_on_exit(&mut self, error: Option<Error>) {
        self.requests.exit_error = Some(error);
    }

    /// Presses keys on whichever view is then on top.
    pub fn press(&mut self, keys: impl IntoIterator<Item = KeyPress>) {
        self.requests.keys.extend(keys);
    }

    /// Runs a binding once the stack has changed, even where its key would be typed as text.
    pub fn run(&mut self, command: Command) {
        self.requests.command = Some(command);
    }

    /// Shows a message in the footer until the next key.
    pub fn notify(&mut self, message: impl Into<Phrase>) {
        self.requests.notice = Some(message.into());
        self.redraw();
    }

    /// Asks for another tick. Without this the program sleeps until the next key.
    pub fn wake_in(&mut self, delay: Duration) {
        self.requests.wake_in = Some(self.requests.wake_in.map_or(delay, |d| d.min(delay)));
    }

    /// Says that a tick changed what is on screen. Keys and clicks always redraw.
    pub fn redraw(&mut self) {
        self.requests.redraw = true;
    }

    /// Updates the nearest `V` under this view, as a popup does with its answer.
    pub fn with_below<V: View, R>(
        &mut self,
        update: impl FnOnce(&mut V, &mut Context<'_>) -> R,
    ) -> Option<R> {
        let depth = self.depth_of(TypeId::of::<V>())?;
        let (below, rest) = self.below.split_at_mut(depth);
        let view = (&mut *rest[0] as &mut dyn Any).downcast_mut()?;
        Some(update(
            view,
            &mut Context { below, requests: self.requests, now: self.now, look: self.look },
        ))
    }

    #[inline(never)]
    fn depth_of(&self, view: TypeId) -> Option<usize> {
        self.below.iter().rposition(|layer| (&**layer as &dyn Any).type_id() == view)
    }
}

impl<T: Send + 'static> Job<T> {
    /// Call this on every tick. It gives the result once, and until then keeps the ticks coming.
    pub fn poll(&mut self, cx: &mut Context<'_>) -> Option<T> {
        let result = self.try_finish().inspect(|_| cx.redraw());
        if self.is_running() {
            cx.wake_in(JOB_POLL);
        }
        result
    }
}
