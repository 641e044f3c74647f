//! What a game says of an action at planning time.

use super::Action;
use crate::model::exact;
use crate::source::{Diagnostic, Error};

/// What an action costs in the plans that are about to be made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cost {
    /// What its task says.
    AsWritten,
    /// This much, in every state. It must be 0 or more, and infinity is a veto.
    Exactly(f64),
    /// No plan may use it.
    Veto,
}

impl Cost {
    /// The cost that replaces the written one. The first that is no cost at all is kept as `error`.
    pub(crate) fn checked(self, action: Action<'_>, error: &mut Option<Error>) -> Option<f64> {
        match self {
            Self::AsWritten => None,
            Self::Exactly(cost) if cost >= 0.0 => Some(exact::approximate(cost)),
            Self::Exactly(cost) => {
                let mistake = Diagnostic::error(format!("{action} cannot cost {cost}"));
                error.get_or_insert(mistake.with_help("give 0 or more, or `Cost::Veto`").into());
                Some(f64::INFINITY)
            }
            Self::Veto => Some(f64::INFINITY),
        }
    }
}
