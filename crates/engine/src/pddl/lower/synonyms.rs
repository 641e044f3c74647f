//! What other languages call PDDL's operators and numbers.

use crate::pddl::syntax::Sexpr;

const OPERATORS: &[(&[&str], &str)] = &[
    (&["implies", "implication", "->", "==>"], "write `(imply CONDITION CONDITION)`"),
    (
        &["set", "setq", "setf", "set!", "let", ":=", "update", "reset"],
        "write `(assign (function ...) VALUE)`; an atom is made true just by listing it",
    ),
    (&["inc", "incf", "incr", "increment"], "write `(increase (function ...) VALUE)`"),
    (&["dec", "decf", "decr", "decrement", "subtract"], "write `(decrease (function ...) VALUE)`"),
    (&["add"], "an atom is made true just by listing it, and a number grows by `increase`"),
    (&["del", "delete", "remove", "unset", "no", "!", "~"], "write `(not (name ...))`"),
    (&["all", "every", "each", "for", "foreach", "for-each"], "write `(forall (?x - type) ...)`"),
    (&["some", "any", "there-exists"], "write `(exists (?x - type) CONDITION)`"),
    (&["&", "&&"], "write `and`"),
    (&["|", "||", "either"], "write `or`"),
    (&["iff", "<->", "<=>"], "write `(and (imply A B) (imply B A))`"),
    (&["xor"], "write `(or (and A (not B)) (and B (not A)))`"),
    (&["unless", "else", "cond"], "write one `(when CONDITION EFFECT)` for each case"),
];

/// These may also be a predicate that was never declared.
const EQUALITIES: &[(&[&str], &str)] = &[
    (&["eq", "eql", "equal", "equals"], "PDDL compares with `(= A B)`"),
    (&["neq", "not-equal", "distinct"], "write `(not (= A B))`"),
];

const NUMBER_TYPES: &[&str] = &["number", "int", "integer", "float", "real", "double", "numeric"];

/// The way to write what an unknown name was meant to do. An operator has a list among its operands.
pub fn of_operator(name: &Sexpr, args: &[Sexpr]) -> Option<&'static str> {
    let is_operator = args.iter().any(|arg| !arg.is_word() || arg.number().is_some());
    let operators = OPERATORS.iter().filter(|_| is_operator);
    let mut known = operators.chain(EQUALITIES.iter().filter(|_| args.len() == 2));
    known.find(|(words, _)| name.is_any(words)).map(|(_, help)| *help)
}

pub fn of_type(name: &Sexpr) -> Option<&'static str> {
    if name.is_any(NUMBER_TYPES) {
        Some(
            "a variable stands for an object, never for a number; keep the number in a function, \
             as in `(:functions (amount ?x))`, or write one action for each amount",
        )
    } else {
        let help = "a variable stands for an object; what is true or false is a predicate";
        name.is_any(&["bool", "boolean"]).then_some(help)
    }
}
