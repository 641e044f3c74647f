//! The extensions of PDDL that are refused, by name.

use super::syntax::Sexpr;
use crate::source::{Diagnostic, Span};

const TIMELESS: &str = "here an action is instant: write an `:action` with a `:precondition` and \
                        an `:effect`, and let its cost stand for its duration";
const HARD_GOALS: &str = "put what must hold into the `:goal` or into preconditions";
const CERTAIN: &str = "here the start is fully known and each action has one outcome";
const FLAT: &str = "here a task is plain actions and a `:goal`";

/// The words that introduce a feature, its name, and what to do instead.
const FEATURES: &[(&[&str], &str, &str)] = &[
    (&[":durative-action", ":duration", "over", "#t", "?duration"], "durative actions", TIMELESS),
    (&[":process"], "processes", TIMELESS),
    (&[":event"], "events", "use a conditional effect, `(when ...)`, or a derived predicate"),
    (&["preference", "is-violated"], "preferences", HARD_GOALS),
    (&[":constraints", ":constraint", ":safety"], "constraints", HARD_GOALS),
    (
        &["always", "sometime", "within", "at-most-once", "sometime-after", "sometime-before"],
        "trajectory constraints",
        HARD_GOALS,
    ),
    (&["probabilistic", ":goal-reward", ":horizon"], "probabilistic effects and rewards", CERTAIN),
    (&["oneof"], "non-deterministic choices", CERTAIN),
    (&["unknown", ":observe", ":sensor"], "unknown facts and sensing", CERTAIN),
    (&[":task", ":method", ":htn", ":expansion"], "hierarchical tasks and methods", FLAT),
    (&[":agent", ":private"], "multi-agent extensions", "make the agent an ordinary parameter"),
    (&[":axiom"], "PDDL 1.2 axioms", "write `(:derived (name ?x) CONDITION)`"),
    (&[":vars"], "PDDL 1.2 local variables", "move them to `:parameters`"),
    (&[":timeless"], "PDDL 1.2 timeless facts", "move them to the problem's `:init`"),
    (&[":extends"], "domains that extend others", "copy the declarations into this domain"),
];

/// The refusal of the feature that a word introduces, if it introduces one.
pub fn introduced_by(word: &Sexpr) -> Option<Diagnostic> {
    let (_, feature, help) = FEATURES.iter().find(|(words, ..)| word.is_any(words))?;
    let message = format!("{feature} (`{}`) are not supported", word.text());
    Some(word.span.error(message).with_help(*help))
}

/// `(at start ...)` or `(at end ...)` in an action, and `(at 10 ...)` in `:init`.
pub fn timed(form: &Sexpr) -> Option<Diagnostic> {
    let [at, time, what] = form.items()? else { return None };
    (at.is("at") && what.items().is_some()).then_some(())?;
    let (feature, help) = match time.number() {
        Some(_) => ("timed initial literals", "make the fact the effect of an action"),
        None if time.is_any(&["start", "end"]) => ("durative conditions and effects", TIMELESS),
        None => return None,
    };
    Some(form.span.error(format!("{feature} are not supported")).with_help(help))
}

pub fn object_fluent(span: &Span) -> Diagnostic {
    span.error("object fluents are not supported")
        .with_help("a function holds a number; use a predicate with one more argument instead")
}
