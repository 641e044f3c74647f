//! Refuses a task that would never finish grounding.

use std::cell::Cell;

use crate::limits::{self, Halt, Limit};
use crate::source::{Diagnostic, Span, text};

/// The most ground actions, and the most atoms, that a task may have.
pub const MAX_INSTANCES: usize = 5_000_000;
/// The most terms that quantifiers and enumerations may expand to, over the whole task.
const MAX_TERMS: usize = 20_000_000;
/// The most combinations that the joins may try.
const MAX_STEPS: usize = 500_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) enum Overrun {
    Stopped(Limit),
    Actions,
    Atoms,
    Terms,
    Steps,
}

impl Overrun {
    pub fn halt(self, span: &Span) -> Halt {
        match self {
            Self::Stopped(limit) => limit.into(),
            _ => self.diagnostic(span).into(),
        }
    }

    pub fn diagnostic(self, span: &Span) -> Diagnostic {
        let (limit, what) = match self {
            Self::Actions => (MAX_INSTANCES, "ground actions"),
            Self::Atoms => (MAX_INSTANCES, "ground atoms"),
            Self::Terms => (MAX_TERMS, "terms in its conditions and effects"),
            Self::Steps | Self::Stopped(_) => (MAX_STEPS, "combinations of objects to try"),
        };
        let limit = text::number(limit as f64);
        span.error(format!("the task is too large: it has more than {limit} {what}")).with_help(
            "use fewer parameters or objects, or tie the parameters together with a condition",
        )
    }
}

#[derive(Default)]
pub(super) struct SizeCheck {
    steps: Cell<usize>,
    terms: Cell<usize>,
}

impl SizeCheck {
    #[inline]
    pub fn step(&self) -> Result<(), Overrun> {
        self.steps.update(|steps| steps + 1);
        if self.steps.get() > MAX_STEPS {
            Err(Overrun::Steps)
        } else {
            limits::spend(1).map_err(Overrun::Stopped)
        }
    }

    pub fn terms(&self, count: usize) -> Result<(), Overrun> {
        self.terms.update(|terms| terms + count);
        if self.terms.get() > MAX_TERMS { Err(Overrun::Terms) } else { self.step() }
    }
}
