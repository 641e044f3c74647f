//! The extensions of PDDL that are refused, by name.

use super::syntax::Sexpr;
use crate::source::{Diagnostic, Span};

const DISCRETE: &str = "here a number changes in an instant: let a `:durative-action` change it \
                        `at end`, by `(* ?duration RATE)`";
const SOFT_GOALS: &str = "a preference may be broken at a price: end each plan with an action that \
                          either needs it, or adds its penalty to `total-cost`";
const TRAJECTORY: &str = "for `(always C)`, require C in every action's precondition and also in \
                          the goal; for the others, let a new predicate record what has happened";
const CERTAIN: &str = "here the start is fully known and each action has one outcome";
const FLAT: &str = "here a task is plain actions and a `:goal`";

/// The words that introduce a feature, its name, and what to do instead.
const FEATURES: &[(&[&str], &str, &str)] = &[
    (&["#t"], "continuous effects", DISCRETE),
    (&[":process"], "processes", DISCRETE),
    (&[":event"], "events", "use a conditional effect, `(when ...)`, or a derived predicate"),
    (&["preference", "is-violated"], "preferences", SOFT_GOALS),
    (&[":constraints", ":constraint", ":safety"], "constraints", TRAJECTORY),
    (
        &["always", "sometime", "within", "at-most-once", "sometime-after", "sometime-before"],
        "trajectory constraints",
        TRAJECTORY,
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

/// `(at 10 ...)`, or a durative action's time, where an atom belongs.
pub fn timed(form: &Sexpr) -> Option<Diagnostic> {
    let [word, time, what] = form.items()? else { return None };
    what.items()?;
    if word.is("at") && time.number().is_some() {
        let error = form.error("a timed initial literal cannot stand here");
        let help = "it goes in the problem's `:init`; for a deadline, let one there delete a fact \
                    that the action needs";
        return Some(error.with_help(help));
    }
    let is_time =
        word.is("at") && time.is_any(&["start", "end"]) || word.is("over") && time.is("all");
    let error = form.error(format!("`{} {}` cannot stand here", word.text(), time.text()));
    let help = "a time goes once around each condition and effect of a `:durative-action`, and \
                nowhere else";
    is_time.then(|| error.with_help(help))
}

pub fn object_fluent(span: &Span) -> Diagnostic {
    span.error("object fluents are not supported")
        .with_help("a function holds a number; use a predicate with one more argument instead")
}
