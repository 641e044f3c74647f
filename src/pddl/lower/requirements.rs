//! Requirement flags. They never change how a file is read, but other planners insist on them.

use super::Lowering;
use crate::pddl::syntax::Node;
use crate::source::nearest;

/// Each flag that stands for others.
const BUNDLES: &[(&str, &str)] = &[
    (":adl", ":typing :disjunctive-preconditions :equality :quantified-preconditions"),
    (":adl", ":conditional-effects"),
    (":ucpop", ":adl"),
    (":quantified-preconditions", ":existential-preconditions :universal-preconditions"),
    (":disjunctive-preconditions", ":negative-preconditions"),
    (":fluents", ":numeric-fluents"),
    (":numeric-fluents", ":action-costs"),
];

/// Flags of unsupported features are here too: only using a feature is refused.
const OTHERS: &str = ":strips :derived-predicates :domain-axioms :object-fluents :goal-utilities \
    :durative-actions :duration-inequalities :continuous-effects :timed-initial-literals :time \
    :preferences :constraints :probabilistic-effects :rewards :non-deterministic :hierarchy \
    :method-preconditions :multi-agent :unfactored-privacy :factored-privacy :safety-constraints \
    :expression-evaluation :open-world :true-negation :action-expansions :timed-initial-fluents";

/// The flags that are declared, or whose absence has been reported.
#[derive(Default)]
pub struct Requirements(Vec<&'static str>);

impl Requirements {
    fn grant(&mut self, flag: &'static str) {
        if !self.0.contains(&flag) {
            self.0.push(flag);
            for (_, parts) in BUNDLES.iter().filter(|(bundle, _)| *bundle == flag) {
                parts.split(' ').for_each(|part| self.grant(part));
            }
        }
    }
}

fn known_flags() -> impl Iterator<Item = &'static str> {
    let bundled = BUNDLES.iter().flat_map(|(bundle, parts)| parts.split(' ').chain([*bundle]));
    bundled.chain(OTHERS.split(' '))
}

impl Lowering<'_> {
    pub(super) fn declare_flags(&mut self, flags: &[Node]) {
        for flag in flags {
            if let Some(known) = known_flags().find(|known| flag.is(known)) {
                self.requirements.grant(known);
            } else if !flag.is_word() {
                self.findings.add(flag.is_not("a flag such as `:typing`"));
            } else if self.findings.is_new("flag", flag.text()) {
                let near = nearest(flag.text(), known_flags());
                near.into_iter().for_each(|near| self.requirements.grant(near));
                let help =
                    near.map_or("remove it".into(), |near| format!("did you mean `{near}`?"));
                let warning = flag.warning(format!("there is no requirement `{}`", flag.text()));
                self.findings.add(warning.with_help(help));
            }
        }
    }

    /// Notes that `user` needs a flag.
    pub(super) fn require(&mut self, flag: &'static str, user: &Node) {
        if !self.requirements.0.contains(&flag) {
            self.requirements.grant(flag);
            let warning = user.warning(format!("{} needs the requirement `{flag}`", user.brief()));
            let help = format!("add `{flag}` to `:requirements`; other planners may insist on it");
            self.findings.add(warning.with_help(help));
        }
    }
}
