//! What an author is told about a mistake in an agent.

use crate::goap::read;
use crate::source::Source;

const START: &str =
    "var hp = 1 in 0..1\nvar armed = false\ncheck Hurt = hp < 0.5\ngoal Well { satisfaction hp }\n";

#[test]
fn each_mistake_is_reported_once_on_its_own_line() {
    for (line, complaint) in [
        ("goal Rich { insistence 1 }", "does not say when it is met"),
        ("goal Rich { satisfaction 1; satisfaction 0 }", "`satisfaction` is given twice"),
        ("goal Rich { satisfaction satisfaction }", "unknown"),
        ("goal Rich { satisfaction 1; urgency 1 }", "cannot start with `urgency`"),
        ("check Big = hp", "expected a condition"),
        ("plan { threshold 70 }", "70 is out of range"),
        ("plan { budget 500 }", "`nodes`"),
        ("plan { budget 2.5 nodes }", "whole number"),
        ("gate { rollouts 20 }", "no noise"),
        ("gate { noise armed }", "cannot have noise"),
        ("gate { noise hp, HP }", "given twice"),
        ("gate { noise hp; sigma 0.5 in 0..0.4 }", "out of range"),
        ("learn; learn", "given twice"),
        ("mode Calm { when not Hurt }", "last mode"),
        ("mode Calm; mode Idle", "could never hold"),
        ("mode Calm { off armed }", "unknown check"),
        ("sensor eyes { keeps 2 }", "one sense"),
        ("sensor gut { reads Hurt }", "unknown variable"),
        ("sensor eyes { sees 3 }", "needs a map"),
        ("emergency low when Hurt; emergency low when armed", "given twice"),
        ("event cure { then not Hurt }", "in the agent's mind"),
        ("event cure { chance 5; then hp = 1 }", "out of range"),
        ("disturbance cure { chance 1 }", "cannot start with `chance`"),
        ("action Nap { takes -1 }", "negative"),
        ("action Nap { takes 1; takes 2 }", "given twice"),
        ("action Nap { does Hurt }", "in the agent's mind"),
        ("action Nap { go anywhere }", "needs a map"),
        ("map { \"..\" }", "needs one `@`"),
        ("map { \"@x\" }", "no thing has the mark `x`"),
        ("map { \"@\" }; thing cat", "mark of its own"),
        ("map { \"@\" }; thing cat { mark \"#\" }", "mark of its own"),
        ("map { \"@\" }; thing cat { mark \"c\" }; action Pet { go to cot }", "`cot`"),
    ] {
        let error = read(&Source::new("test", format!("{START}{line}")), &|_| unreachable!())
            .expect_err(line);
        let [mistake] = &error.diagnostics[..] else { panic!("{line}: {error}") };
        assert!(mistake.message.contains(complaint), "{line}: {error}");
        assert_eq!(mistake.span.as_ref().unwrap().line(), 5, "{line}: {error}");
    }
}
