use std::ops::ControlFlow;
use std::sync::Arc;

use crate::analysis::action_graph::{ActionGraph, NodeKind, NodeMark};
use crate::analysis::why_not::{Subject, WhyNot};
use crate::analysis::{Searcher, check, validate, why_no_plan};
use crate::explain::obstacle::{Obstacle, StateSet};
use crate::explain::{NodeFormatter, StateFormatter};
use crate::limits::Limits;
use crate::model::{Binding, Refusal, Task};
use crate::source::Source;
use crate::testing::{BruteForce, Flavour, ground_task, random_text, seeds, solve, start, task};

fn no_plan(task: &Arc<Task>) -> String {
    let mut run = start(&ground_task(task), "zero");
    assert_eq!(solve(&mut run), None);
    why_no_plan(&run).to_string()
}

fn why_not(task: &Arc<Task>, action: &str) -> String {
    let searcher = Searcher { limits: Limits::default() };
    let subject = Subject::parse(task, action).unwrap();
    let answer = WhyNot::ask(&ground_task(task).ground, subject, None, searcher).unwrap();
    answer.sentences().iter().map(ToString::to_string).collect()
}

fn outline(task: &Arc<Task>) -> String {
    let (graph, start) = (ActionGraph::new(task).unwrap(), task.start());
    let (marks, rows) = (graph.marks(&start), graph.outline(|_| true));
    (0..rows.len()).map(|row| graph.show_row(&rows, row, &marks, &start).to_string()).collect()
}

#[test]
fn every_command_names_an_undefined_cost_or_effect() {
    let scenario = |declaration: &str, action: &str| {
        format!(
            "{declaration}\nvar km = 0\nvar home = false\naction Ride {{ {action} }}\ngoal home"
        )
    };
    let pddl = |effect: &str| {
        format!(
            "(define (domain d) (:predicates (home)) (:functions (km) (pace))
               (:action ride :effect (and (home) {effect})))
             (define (problem p) (:init (= (km) 0) (= (pace) 0)) (:goal (home)))"
        )
    };
    for (text, cause) in [
        (scenario("var pace = 0", "cost 6 / pace; then home"), "undefined cost, where pace is 0"),
        (scenario("const pace = 0", "cost sqrt(pace - 1); then home"), "undefined cost"),
        (scenario("var pace = 0", "then home, km = 6 / pace"), "undefined effect, where pace is 0"),
        (pddl("(forall (?x) (home)) (increase (km) (/ 6 (pace)))"), "undefined effect"),
        (pddl("(assign (km) 1) (increase (km) 2)"), "assigns `km` beside another effect"),
    ] {
        let task = task(&text);
        let warnings = check(&ground_task(&task).ground).into_iter().filter_map(|w| w.help);
        for told in [no_plan(&task), warnings.collect(), why_not(&task, "ride"), outline(&task)] {
            assert!(told.contains(cause), "{told}\n{text}");
            assert!(!told.contains("no action makes") && !told.contains("ready"), "{told}");
        }
    }
}

#[test]
fn a_failed_comparison_shows_the_digits_that_decide_it() {
    for (test, values, miss) in [
        ("x >= 1", "x ≥ 1, but x is 0.99996", "x ≥ 1, but it is 0.99996"),
        ("x > 1", "x > 1, but x is 0.99996", "x > 1, but it is 0.99996"),
        ("x < 0.99991", "x < 0.99991, but x is 1", "x < 0.99991, but it is 1"),
        ("x * 1000 >= 1000", "but x is 0.99996", "but x is 0.99996"),
        ("x == y", "but x is 0.99996 and y is 1", "but they are 0.99996 and 1"),
    ] {
        let task = task(&format!(
            "var x = 0.99996\nvar y = 1\naction Go {{ when {test}; then y = 2 }}\ngoal y == 2"
        ));
        let flaw = validate(&task, &Source::new("plan", "(Go)")).unwrap().flaw;
        assert!(format!("{flaw:?}").contains(values), "{flaw:?}");
        let states = StateFormatter::new(start(&ground_task(&task), "zero").space, task.start());
        let reason = states.misses(&[])[0].reason.to_string();
        assert!(reason.ends_with(miss), "{reason}");
    }
}

/// Random tasks in which some costs and effects are undefined, in a few states or in all.
fn tasks_with_holes() -> impl Iterator<Item = (String, Arc<Task>, BruteForce)> {
    let holes = [
        ("cost 0.5", "cost 1 / far(cave)"),
        ("cost 2\n", "cost 12 / energy\n"),
        ("energy = 1", "energy = 2 / far(cave)"),
        ("(total-cost) 3)", "(total-cost) (* (y) (y)))"),
        ("(assign (x) 3)", "(assign (x) 3) (increase (x) 1)"),
    ];
    let flavours = [Flavour::Adl, Flavour::Numeric, Flavour::Scenario];
    let texts = (0..seeds(25)).flat_map(move |seed| flavours.map(|f| random_text(f, seed)));
    texts.filter_map(move |text| {
        let text = holes.iter().fold(text, |text, (whole, holed)| text.replace(whole, holed));
        let task = task(&text);
        BruteForce::explore(&task).map(|truth| (text, task, truth))
    })
}

#[test]
fn what_is_said_to_block_a_call_blocks_it_in_every_reachable_state() {
    let mut undefined = 0;
    for (text, task, truth) in tasks_with_holes() {
        let (ground, worlds) = (ground_task(&task).ground, &truth.worlds);
        let states = StateSet::reachable(&ground, &worlds[0]);
        for (id, action) in task.action_ids().zip(&task.actions) {
            let mut calls = Vec::new();
            let _ =
                task.for_each_binding(&action.params, &mut Binding::default(), &mut |binding| {
                    calls.extend(states.blocked_calls(id, binding.clone()));
                    ControlFlow::<()>::Continue(())
                });
            for blocked in calls {
                let call = task.bound_call(id, &blocked.binding).unwrap();
                let mut refusals = worlds.iter().map(|world| task.preview(world, &call).err());
                let is_true = match &blocked.by {
                    Obstacle::Nothing => true,
                    Obstacle::Condition(need) => !worlds.iter().any(|w| need.is_met(&task, w)),
                    Obstacle::Refused(Refusal::UndefinedCost(cost)) => {
                        undefined += 1;
                        let binding = &mut blocked.binding.clone();
                        worlds.iter().all(|world| task.eval(cost, world, binding).is_nan())
                    }
                    Obstacle::Refused(_) => refusals.all(|refusal| {
                        refusal.is_some_and(|r| !matches!(r, Refusal::UndefinedCost(_)))
                    }),
                    _ => refusals.all(|refusal| refusal.is_some()),
                };
                assert!(is_true, "{}\n{text}", blocked.name(&task));
            }
        }
    }
    assert!(undefined > 5);
}

#[test]
fn an_action_is_ready_only_where_it_applies() {
    let mut ready = 0;
    for (text, task, truth) in tasks_with_holes() {
        let graph = ActionGraph::new(&task).unwrap();
        for (world, edges) in truth.worlds.iter().zip(&truth.edges).take(20) {
            for (node, mark) in graph.graph.node_weights().zip(graph.marks(world)) {
                let NodeKind::Action(call) = &node.kind else { continue };
                let applies = edges.iter().any(|edge| edge.0 == *call);
                assert!(applies || mark != NodeMark::Met, "{}\n{text}", node.label);
                ready += usize::from(mark == NodeMark::Met);
            }
        }
    }
    assert!(ready > 100);
}

#[test]
fn what_is_said_of_a_value_when_there_is_no_plan_is_true() {
    let mut checked = 0;
    for (text, task, truth) in tasks_with_holes().filter(|(.., t)| t.optimal_cost().is_none()) {
        let told = no_plan(&task);
        let history = |name: &str| {
            let value = |world: &crate::model::World| {
                world.iter().find(|(v, _)| task.show_variable(v) == name).map(|(_, value)| value)
            };
            Vec::from_iter(truth.worlds.iter().map(value))
        };
        for sentence in told.split("; ") {
            let is_true = if let Some((name, _)) = sentence.split_once(" is false at the start") {
                history(name).iter().all(Option::is_none)
            } else if let Some((name, _)) = sentence.split_once(" has no starting value") {
                history(name).iter().all(Option::is_none)
            } else if let Some((name, _)) = sentence.split_once(" is true at the start") {
                name.contains("(at)") || history(name).iter().all(Option::is_some)
            } else if let Some((_, extent)) = sentence.rsplit_once(", as ") {
                let (name, ends) = extent.split_once(" stays between ").unwrap();
                let (low, high) = ends.split_once(" and ").unwrap();
                let [low, high] = [low, high].map(|e| e.replace('∞', "inf").parse().unwrap());
                history(name).iter().flatten().all(|value| (low..=high).contains(value))
            } else {
                continue;
            };
            assert!(is_true, "{sentence}\n{text}");
            checked += 1;
        }
    }
    assert!(checked > 5);
}

#[test]
fn the_chain_follows_the_call_whose_supplies_are_there() {
    let orchard = "(define (domain d) (:predicates (at ?p) (lane ?a ?b) (grows ?p) (coin) (fed))
           (:action walk :parameters (?a ?b) :precondition (and (at ?a) (lane ?a ?b))
             :effect (and (not (at ?a)) (at ?b)))
           (:action pick :parameters (?p) :precondition (and (at ?p) (grows ?p))
             :effect (and (not (grows ?p)) (fed))))
         (define (problem p) (:objects home gate tree)
           (:init (at home) (grows tree) (lane home gate) (lane gate home)) (:goal (fed)))";
    let shop = "(:action buy :precondition (coin) :effect (and (not (coin)) (fed))) (:action pick";
    for (text, root) in [
        (orchard.into(), "needs (lane ?a tree)"),
        (orchard.replace("(:action pick", shop), "needs (lane ?a tree)"),
        (orchard.replace(" (at ?b)", ""), "(at tree) is false at the start"),
    ] {
        let task = task(&text);
        let warnings = check(&ground_task(&task).ground).into_iter().filter_map(|w| w.help);
        for told in [no_plan(&task), warnings.collect()] {
            assert!(told.contains(root) && !told.contains("(grows home)"), "{told}");
        }
    }
}
