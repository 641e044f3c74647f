//! Prints random models as PDDL, in a random layout, and reads them back.

use super::read;
use crate::model::{
    Aggregate, Change, Comparison, Effect, Expr, ExprKind, Param, Sort, Task, TypeId,
};
use crate::testing::{BruteForce, Dice, Flavour, random_task, seeds};

#[test]
fn a_printed_model_reads_back_the_same() {
    for flavour in [Flavour::Strips, Flavour::Adl, Flavour::Numeric] {
        for seed in 0..seeds(40) {
            let task = random_task(flavour, seed);
            let printed = print(&task);
            let dice = &mut Dice::new(seed);
            let [domain, problem] = printed.each_ref().map(|text| scramble(text, dice));
            let again = read(&domain, &problem).unwrap_or_else(|e| panic!("{e}\n{domain}"));
            assert_eq!(print(&again).map(|text| text.to_lowercase()), printed, "seed {seed}");
            // Equal text could hide a loss that both readings share; equal state spaces cannot.
            let space = |task| BruteForce::explore(task).map(|all| (all.edges, all.costs_to_goal));
            if seed % 4 == 0 {
                assert_eq!(space(&again), space(&task), "seed {seed}");
            }
        }
    }
}

/// Changes letter case, spacing and comments, none of which mean anything.
fn scramble(text: &str, dice: &mut Dice) -> String {
    let gaps = [" ", " ", "\t", "\n", "\r\n  ", "\u{a0}", " ; é (\n"];
    let mut scrambled = String::new();
    for c in text.chars() {
        match c {
            ' ' => scrambled += dice.pick(&gaps),
            '(' | ')' if dice.chance(0.2) => scrambled += &format!("{c}{}", dice.pick(&gaps)),
            _ => scrambled.push(if dice.chance(0.3) { c.to_ascii_uppercase() } else { c }),
        }
    }
    scrambled
}

fn print(task: &Task) -> [String; 2] {
    let declared = |is_truth| {
        let symbols = task.symbols.iter().filter(|s| (s.sort == Sort::Truth) == is_truth);
        let param = |(n, &ty): (usize, &TypeId)| format!("?p{n} - {}", task.types[ty].name);
        join(symbols.map(|s| list(&s.name, s.params.iter().enumerate().map(param))))
    };
    let rules = task.strata.iter().flatten().map(|rule| {
        let head = list(&task.symbols[rule.head].name, [params(task, &rule.params)]);
        list(":derived", [head, expr(task, &rule.body)])
    });
    let actions = task.actions.iter().map(|action| {
        let (name, params) = (&action.name, params(task, &action.params));
        let (needs, effects) = (expr(task, &action.precondition), effects(task, &action.effects));
        format!("(:action {name} :parameters ({params}) :precondition {needs} :effect {effects})")
    });
    let mut start: Vec<_> = task.initial.iter().collect();
    start.sort_by_key(|&(variable, _)| variable);
    let start =
        start.into_iter().map(|(variable, value)| match task.symbols[variable.symbol].sort {
            Sort::Truth => task.show_variable(variable),
            _ => format!("(= {} {value})", task.show_variable(variable)),
        });
    let (predicates, functions, body) =
        (declared(true), declared(false), join(rules.chain(actions)));
    let constants = list(":constants", task.objects.iter().map(|object| object.name.clone()));
    let (start, goal) = (list(":init", start), expr(task, &task.goal));
    [
        format!(
            "(define (domain d) {constants} (:predicates {predicates}) (:functions {functions}) {body})"
        ),
        format!("(define (problem p) {start} (:goal {goal}) (:metric minimize (total-cost)))"),
    ]
}

fn join(parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts).join(" ")
}

fn list(head: &str, parts: impl IntoIterator<Item = String>) -> String {
    format!("({head} {})", join(parts))
}

/// Variables are named by slot, so that a slip in scoping shows.
fn params(task: &Task, params: &[Param]) -> String {
    join(params.iter().map(|param| format!("?s{} - {}", param.slot, task.types[param.ty].name)))
}

fn expr(task: &Task, whole: &Expr) -> String {
    let parts = || whole.children().map(|part| expr(task, part));
    match &whole.kind {
        ExprKind::Number(value) => value.to_string(),
        ExprKind::Object(object) => task.objects[*object].name.clone(),
        ExprKind::Param(slot) => format!("?s{slot}"),
        ExprKind::Read(symbol, _) => list(&task.symbols[*symbol].name, parts()),
        ExprKind::Not(_) => list("not", parts()),
        ExprKind::And(_) => list("and", parts()),
        ExprKind::Or(_) => list("or", parts()),
        ExprKind::Compare(Comparison::Unequal, _) => list("not", [list("=", parts())]),
        ExprKind::Compare(test, _) => {
            list(&test.sign().replace('≤', "<=").replace('≥', ">="), parts())
        }
        ExprKind::Fold(op, _) => list(&op.name().replace('×', "*"), parts()),
        ExprKind::Over { aggregate, params: bound, .. } => {
            let head = if *aggregate == Aggregate::All { "forall" } else { "exists" };
            list(&format!("{head} ({})", params(task, bound)), parts())
        }
        other => panic!("the random tasks have no {other:?}"),
    }
}

fn effects(task: &Task, all: &[Effect]) -> String {
    let effect = |effect: &Effect| match effect {
        Effect::When(test, inner) => list("when", [expr(task, test), effects(task, inner)]),
        Effect::ForAll(bound, inner) => {
            list(&format!("forall ({})", params(task, bound)), [effects(task, inner)])
        }
        Effect::Assign(change) => {
            let args = change.args.iter().map(|arg| expr(task, arg));
            let target = list(&task.symbols[change.symbol].name, args);
            let head = match (&change.value.kind, change.change) {
                (ExprKind::Truth(true), _) => return target,
                (ExprKind::Truth(false), _) => return list("not", [target]),
                (_, Change::Set) => "assign",
                (_, Change::Increase) => "increase",
                (_, Change::Decrease) => "decrease",
            };
            list(head, [target, expr(task, &change.value)])
        }
    };
    list("and", all.iter().map(effect))
}
