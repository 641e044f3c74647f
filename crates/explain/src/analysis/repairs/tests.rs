use std::sync::Arc;

use super::{Repair, repairs};
use crate::analysis::why_no_plan;
use crate::limits::stop_after;
use crate::load::Override;
use crate::model::{Sort, Task, Variable};
use crate::testing::{
    BruteForce, Dice, Flavour, explored_tasks, ground_task, homework, random_text, seeds, solve,
    start, task,
};

/// `None` if there is a plan.
fn found(task: &Arc<Task>) -> Option<Vec<Repair>> {
    let mut run = start(&ground_task(task), "hff:greedy");
    solve(&mut run).is_none().then_some(())?;
    let mut no_plan = why_no_plan(&run);
    no_plan.find_repairs(&run);
    Some(no_plan.repairs)
}

/// Makes the change as the what-if screen does, and returns the cost that the advice promises.
fn repaired(task: &Task, repair: &Repair) -> (Arc<Task>, f64) {
    let advice = repair.advice.text.to_string();
    let cost = advice.rsplit_once("cost ").unwrap().1.replace(' ', "").parse().unwrap();
    (Arc::new(repair.changes.apply(task).unwrap()), cost)
}

fn told(text: &str) -> String {
    let task = task(text);
    let line = |repair: &Repair| {
        let (changed, cost) = repaired(&task, repair);
        assert_eq!(solve(&mut start(&ground_task(&changed), "lmcut")), Some(cost));
        if let Some(patch) = &repair.patch {
            let edited = ground_task(&crate::testing::task(&patch.text));
            assert_eq!(solve(&mut start(&edited, "lmcut")), Some(cost), "{}", patch.text);
        }
        let is_patched = repair.patch.is_some();
        assert!(is_patched || !text.trim_start().starts_with('('), "{}", repair.advice.line());
        format!("{}\n", repair.advice.line())
    };
    found(&task).expect("there is no plan").iter().map(line).collect()
}

#[test]
fn a_patch_gives_a_text_with_the_promised_cost() {
    let mut patches = 0;
    for (flavour, seed) in
        Flavour::ALL.into_iter().flat_map(|it| (0..seeds(20)).map(move |n| (it, n)))
    {
        let text = random_text(flavour, seed);
        let broken = task(&text);
        for repair in found(&broken).unwrap_or_default() {
            let Some(patch) = &repair.patch else { continue };
            let cheapest = |task| solve(&mut start(&ground_task(task), "zero"));
            let (edited, changed) = (task(&patch.text), repaired(&broken, &repair).0);
            assert_eq!(cheapest(&edited), cheapest(&changed), "{text}\n{}", patch.text);
            patches += 1;
        }
    }
    assert!(patches > 10, "only {patches} patches");
}

#[test]
fn a_deleted_atom_is_put_back() {
    let (mut unsolvable, mut missed) = (0, Vec::new());
    for (seed, write) in (0..seeds(3)).flat_map(|seed| homework::ALL.map(|it| (seed, it))) {
        let mut dice = Dice::new(seed);
        let whole = task(&write(&mut dice));
        assert!(found(&whole).is_none());
        let atoms = whole.initial.iter().map(|(atom, _)| atom.clone());
        let mut atoms: Vec<Variable> =
            atoms.filter(|atom| whole.symbols[atom.symbol].sort == Sort::Truth).collect();
        atoms.sort();
        for _ in 0..2 {
            let atom = &atoms[dice.roll(0..=atoms.len() - 1)];
            let mut broken = Task::clone(&whole);
            broken.set_initial(atom.clone(), 0.0);
            let broken = Arc::new(broken);
            let Some(repairs) = found(&broken) else { continue };
            for repair in &repairs {
                let changed = ground_task(&repaired(&broken, repair).0);
                assert!(solve(&mut start(&changed, "hff:greedy")).is_some(), "{repair:?}");
            }
            let puts_back = |setting: &Override| {
                matches!(setting, Override::Chosen(key, value)
                    if key.name == whole.symbols[atom.symbol].name && value.to_string() == "true")
            };
            unsolvable += 1;
            if !repairs.iter().flat_map(|it| &it.changes.settings).any(puts_back) {
                missed.push((seed, whole.show_variable(atom)));
            }
        }
    }
    assert!(unsolvable > 15 && missed.len() * 10 <= unsolvable, "{missed:?} of {unsolvable}");
}

#[test]
fn brute_force_confirms_every_repair_and_its_cost() {
    let mut checked = 0;
    for (text, task, truth) in explored_tasks(seeds(4)) {
        let repairs = truth.optimal_cost().is_none().then(|| found(&task).unwrap());
        for repair in repairs.unwrap_or_default() {
            let (changed, cost) = repaired(&task, &repair);
            let Some(truth) = BruteForce::explore(&changed) else { continue };
            let optimum = truth.optimal_cost().unwrap_or(f64::NAN);
            assert!((optimum - cost).abs() < 0.01, "{}\n{text}", repair.advice.text);
            assert!(!changed.is_goal(&changed.start()), "{}\n{text}", repair.advice.text);
            checked += 1;
        }
    }
    assert!(checked > 5);
}

fn post(start: &str, goal: &str) -> String {
    format!(
        "(define (domain post) (:types town)
  (:predicates (at ?t - town) (road ?a ?b - town) (served ?t - town) (closed ?t - town) (bag))
  (:functions (fuel) (length ?a ?b - town))
  (:action drive :parameters (?a ?b - town)
    :precondition (and (at ?a) (road ?a ?b) (not (closed ?b))
                       (>= (fuel) (length ?a ?b)))
    :effect (and (not (at ?a)) (at ?b) (decrease (fuel) (length ?a ?b))))
  (:action serve :parameters (?t - town) :precondition (and (at ?t) (bag)) :effect (served ?t)))
(define (problem day) (:objects ash elm oak - town)
  (:init ; (fuel) is in litres
    (road ash elm) (road elm oak) (= (length ash elm) 2) (= (length elm oak) 3)
    {start})
  (:goal {goal}))"
    )
}

#[test]
fn each_kind_of_slip_has_its_repair() {
    let back = "(= (length elm ash) 2) (= (length oak elm) 3)";
    let tasks = [
        post("(bag) (= (fuel) 9)", "(served oak)"),
        post("(at ash) (bag) (= (fuel) 3)", "(served oak)"),
        post("(at ash) (bag)", "(served oak)"),
        post("(at ash) (bag) (closed oak) (= (fuel) 9)", "(served oak)"),
        post("(= (fuel) 9)", "(served oak)"),
        post(&format!("(at oak) (bag) (= (fuel) 9) {back}"), "(and (served ash) (served oak))"),
        post("(at oak) (bag) (= (fuel) 9) (road elm ash) (road oak elm)", "(at ash)"),
        post("(at ash) (bag) (= (fuel) 9)", "(and (at oak) (at elm))"),
        "var coins = 5\nvar bread = 0\n\
         action Buy { when coins >= 2; then coins -= 2, bread += 1 }\ngoal bread >= 3"
            .into(),
        "var rank = low of low, mid, top\nvar sworn = false\nvar seated = false\n\
         action Sit { when sworn and rank == top; then seated }\n\
         action Swear { then sworn }\ngoal seated"
            .into(),
    ];
    insta::assert_snapshot!(tasks.map(|text| told(&text)).join("\n"));
}

#[test]
fn an_order_given_only_between_neighbours_is_completed() {
    let told = told(
        "(define (domain dolls) (:predicates (loose ?x) (inside ?x ?y) (less ?x ?y))
           (:action nest :parameters (?x ?y) :precondition (and (loose ?x) (less ?x ?y))
             :effect (and (inside ?x ?y) (not (loose ?x)))))
         (define (problem p) (:objects a b c d)
           (:init (loose a) (loose b) (less a b) (less b c) (less c d))
           (:goal (and (inside a c) (inside b d))))",
    );
    assert!(told.contains("(less b d) to :init to make `less` transitive"), "{told}");
}

#[test]
fn a_limit_leaves_only_repairs_that_work() {
    let task = task(&post("(at ash) (bag) (= (fuel) 3)", "(served oak)"));
    let ground = ground_task(&task).ground;
    for units in [1, 50, 500, 4000] {
        let mut found = Vec::new();
        let _ = stop_after(units, || {
            found = repairs(&ground, &[], None);
            Ok(())
        });
        for repair in found {
            let changed = ground_task(&repaired(&task, &repair).0);
            assert!(solve(&mut start(&changed, "zero")).is_some());
        }
    }
}

#[test]
fn a_table_is_left_alone_if_the_file_computes_something_from_it() {
    let shop = |purse: &str| {
        told(&format!(
            "type item = hat\ntable price(item) = 5\nvar coins = {purse}\nvar worn = false
             action Buy(item) {{ when coins >= price(item); then worn, coins -= 1 }}\ngoal worn"
        ))
    };
    assert!(shop("4").contains("lower price(hat) from 5 to 4"), "{}", shop("4"));
    assert!(!shop("price(hat) - 1").contains("lower price"));
}

#[test]
fn a_forgotten_effect_is_the_first_repair() {
    let oven = |requirements: &str, action: &str| {
        format!(
            "(define (domain oven) {requirements} (:predicates (cold) (busy) (baked ?c)) {action})
             (define (problem p) (:objects a b) (:init (cold)) (:goal (and (baked a) (baked b))))"
        )
    };
    let durative = |condition: &str, effect: &str| {
        let action = format!(
            "(:durative-action bake :parameters (?c) :duration (= ?duration 2)
               :condition (at start {condition}) :effect (and (at start {effect}) (at end (baked ?c))))"
        );
        oven("(:requirements :durative-actions :negative-preconditions)", &action)
    };
    let scenario = |loading: &str, unloading: &str| {
        format!(
            "type crate = a, b\nvar held(crate) = false\nvar stowed(crate) = false\nvar idle = true
             var laden = false\naction Lift(c: crate) {{ {loading}; then held(c) }}
             action Stow(c: crate) {{ when held(c); then not held(c){unloading} }}
             goal stowed(a) and stowed(b)"
        )
    };
    for (text, effect) in [
        (durative("(cold)", "(not (cold))"), "(at end (cold)) to bake"),
        (durative("(not (busy))", "(busy)"), "(at end (not (busy))) to bake"),
        (scenario("when idle; then not idle", ", stowed(c)"), "idle to Stow"),
        (scenario("when not laden; then laden", ", stowed(c)"), "not laden to Stow"),
        (scenario("when idle; then not idle", ", idle"), "stowed(c) to Stow"),
    ] {
        let task = task(&text);
        let mut run = start(&ground_task(&task), "zero");
        assert!(run.advance(&Default::default()).is_exhausted());
        let found = repairs(run.space.ground(), &[], None);
        let advice = found[0].advice.text.to_string();
        assert!(advice.starts_with(&format!("add the effect {effect},")), "{advice}");
        let (changed, cost) = repaired(&task, &found[0]);
        let mut run = start(&ground_task(&changed), "zero");
        let crate::planner::Termination::Solved(goal) = run.advance(&Default::default()) else {
            panic!("{advice}")
        };
        assert_eq!(run.search.nodes().g(goal), cost);
        assert!(!changed.is_durative() || run.found(goal).schedule.is_some());
    }
}

#[test]
fn no_repair_puts_one_thing_in_two_places() {
    let task = task(&post("(at ash) (bag) (= (fuel) 9)", "(and (at oak) (at elm))"));
    let repairs = found(&task).unwrap();
    assert!(!repairs.is_empty());
    for repair in repairs {
        let changed = repaired(&task, &repair).0;
        for world in BruteForce::explore(&changed).unwrap().worlds {
            let places = world.iter().filter(|(it, _)| changed.symbols[it.symbol].name == "at");
            assert_eq!(places.count(), 1, "{}", repair.advice.text);
        }
    }
}

#[test]
fn a_road_that_is_missing_both_ways_is_added_both_ways() {
    let told = told(
        "(define (domain d) (:predicates (at ?p) (lane ?a ?b) (grows ?p) (fed))
           (:action walk :parameters (?a ?b) :precondition (and (at ?a) (lane ?a ?b))
             :effect (and (not (at ?a)) (at ?b)))
           (:action pick :parameters (?p) :precondition (and (at ?p) (grows ?p))
             :effect (and (not (grows ?p)) (fed))))
         (define (problem p) (:objects home gate tree)
           (:init (at home) (grows tree) (lane home gate) (lane gate home))
           (:goal (and (fed) (at home))))",
    );
    assert!(told.contains("add (lane gate tree) and (lane tree gate) to :init"), "{told}");
}
