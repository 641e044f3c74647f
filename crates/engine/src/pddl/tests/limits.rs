//! Input at a limit is read, on a test thread's small stack, and input past it is refused.

use super::from_sections;
use super::rules::cost;
use crate::limits::{self, Limit, Limits};
use crate::pddl::syntax;
use crate::source::Source;

fn refusal(domain: &str, problem: &str) -> String {
    from_sections(domain, problem).unwrap_err().diagnostics.remove(0).message
}

#[test]
fn nesting() {
    let nest = |open: &str, core: &str, depth| open.repeat(depth) + core + &")".repeat(depth);
    let domain = |depth: usize| {
        let (sum, effect) = (nest("(+ 1 ", "(x)", depth - 1), nest("(when () ", "(b)", depth));
        format!(
            "(:predicates (a) (b)) (:functions (x)) (:action go :precondition (> {sum} 0) :effect {effect})
             (:action idle :effect (increase (x) 0))"
        )
    };
    let problem = format!("(:init (= (x) 0)) (:goal {})", nest("(not ", "(b)", 252));
    assert_eq!(cost(&domain(253), &problem), Some(1.0));
    assert!(refusal(&domain(254), &problem).contains("limit of 256"));
}

#[test]
fn types_variables_and_names() {
    let list =
        |prefix: &str, count| (0..count).map(|n| format!("{prefix}{n} ")).collect::<String>();
    let types = |count| format!("(:types {})", list("t", count));
    assert!(from_sections(&types(2000), "(:goal ())").is_ok());
    assert!(refusal(&types(2001), "(:goal ())").contains("2000 types"));

    let action = |count| {
        format!("(:predicates (a)) (:action go :parameters ({}) :effect (a))", list("?v", count))
    };
    assert_eq!(cost(&action(200), "(:objects o) (:goal (a))"), Some(1.0));
    assert!(refusal(&action(201), "(:goal ())").contains("200 variables"));

    assert!(
        refusal(&format!("(:types {})", "t".repeat(1001)), "(:goal ())").contains("1000 bytes")
    );
}

#[test]
fn combinations_of_quantified_variables() {
    let objects: String = (0..1000).map(|n| format!("o{n} ")).collect();
    let problem =
        |inner| format!("(:objects {objects}) (:goal (forall (?a ?b) (exists ({inner}) ())))");
    assert!(from_sections("", &problem("?c")).is_ok());
    assert!(refusal("", &problem("?c ?d")).contains("a billion combinations"));
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let facts: String = (0..5000).map(|n| format!("(fact{n} thing{n})")).collect();
    let error =
        from_sections("(:predicates (p))", &format!("(:init {facts}) (:goal ())")).unwrap_err();
    assert_eq!(error.diagnostics.len(), 20);
}

#[test]
fn a_tree_stops_at_a_memory_limit_that_its_tokens_fit_in() {
    let source = Source::new("long.pddl", "(p a b)".repeat(50_000));
    let _scope = Limits { megabytes: 4, ..Limits::default() }.enter();
    assert!(syntax::parse(&source, &mut Default::default()).is_none());
    assert_eq!(limits::stopped(), Some(Limit::Memory(4)));
}
