//! Requirement flags. They never change how a file is read, but other planners insist on them.

use super::Lowering;
use crate::pddl::syntax::Sexpr;
use crate::source::{Diagnostic, Span, did_you_mean, nearest};

/// Each flag that implies others, with those that it implies.
const IMPLIED_FLAGS: &[(&str, &str)] = &[
    (":adl", ":typing :disjunctive-preconditions :equality :quantified-preconditions"),
    (":adl", ":conditional-effects"),
    (":ucpop", ":adl"),
    (":quantified-preconditions", ":existential-preconditions :universal-preconditions"),
    (":disjunctive-preconditions", ":negative-preconditions"),
    (":duration-inequalities", ":durative-actions"),
    (":timed-initial-literals", ":durative-actions"),
    (":fluents", ":numeric-fluents"),
    (":numeric-fluents", ":action-costs"),
];

/// Flags of unsupported features are here too: only using a feature is refused.
const OTHERS: &str = ":strips :derived-predicates :domain-axioms :object-fluents :goal-utilities \
    :continuous-effects :time \
    :preferences :constraints :probabilistic-effects :rewards :non-deterministic :hierarchy \
    :method-preconditions :multi-agent :unfactored-privacy :factored-privacy :safety-constraints \
    :expression-evaluation :open-world :true-negation :action-expansions :timed-initial-fluents";

#[derive(Default)]
pub struct Requirements {
    /// Declared, or already noted as missing.
    granted: Vec<&'static str>,
    /// The flags that are needed but not declared, each with its first use.
    missing: Vec<(&'static str, Span)>,
}

impl Requirements {
    /// One warning for all the missing flags, at the first use of one.
    pub fn warning(&self) -> Option<Diagnostic> {
        let (_, first_use) = self.missing.first()?;
        let flags = self.missing.iter().map(|(flag, _)| *flag).collect::<Vec<_>>().join(" ");
        let warning = first_use.warning(format!("`:requirements` lacks `{flags}`"));
        Some(warning.with_help("it makes no difference here, but other planners may insist"))
    }

    fn grant(&mut self, flag: &'static str) {
        if !self.granted.contains(&flag) {
            self.granted.push(flag);
            for (_, parts) in IMPLIED_FLAGS.iter().filter(|(bundle, _)| *bundle == flag) {
                parts.split(' ').for_each(|part| self.grant(part));
            }
        }
    }
}

fn known_flags() -> impl Iterator<Item = &'static str> {
    let bundled =
        IMPLIED_FLAGS.iter().flat_map(|(bundle, parts)| parts.split(' ').chain([*bundle]));
    bundled.chain(OTHERS.split(' '))
}

impl Lowering<'_> {
    pub(super) fn declare_flags(&mut self, flags: &[Sexpr]) {
        for flag in flags {
            if let Some(known) = known_flags().find(|known| flag.is(known)) {
                self.requirements.grant(known);
            } else if !flag.is_word() {
                self.sink.add(flag.is_not("a flag such as `:typing`"));
            } else if self.sink.is_new("flag", flag.text()) {
                let near = nearest(flag.text(), known_flags());
                near.into_iter().for_each(|near| self.requirements.grant(near));
                let help = near.map_or("remove it".into(), did_you_mean);
                let warning = flag.warning(format!("there is no requirement `{}`", flag.text()));
                self.sink.add(warning.with_help(help));
            }
        }
    }

    /// Notes that `user` needs a flag.
    pub(super) fn require(&mut self, flag: &'static str, user: &Sexpr) {
        if !self.requirements.granted.contains(&flag) {
            self.requirements.grant(flag);
            self.requirements.missing.push((flag, user.span.clone()));
        }
    }
}
