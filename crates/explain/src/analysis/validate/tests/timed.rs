//! The timed replay knows nothing of compression, scheduling or splitting, so it can judge them.

use std::sync::Arc;

use crate::analysis::validate::{Validation, plan_file, validate};
use crate::limits::Limits;
use crate::model::{
    Args, Binding, GroundAction, ObjectId, Schedule, Task, TimedStep, World, on_the_clock,
};
use crate::planner::Termination;
use crate::source::Source;
use crate::testing::{Dice, Timetable, durative_text, ground_task, seeds, start, task};

const BAKERY: &str = "(define (domain bakery)
  (:requirements :typing :duration-inequalities :fluents :conditional-effects)
  (:types loaf)
  (:predicates (cold) (hot) (risen ?l - loaf) (baked ?l - loaf) (crusty ?l - loaf) (steam))
  (:functions (size ?l - loaf) (gas))
  (:durative-action fire :duration (and (>= ?duration 5) (<= ?duration (gas)))
    :condition (at start (cold))
    :effect (and (at start (not (cold))) (at start (hot))
                 (at end (not (hot))) (at end (decrease (gas) ?duration))))
  (:durative-action prove :parameters (?l - loaf) :duration (= ?duration (/ (size ?l) 3))
    :effect (at end (risen ?l)))
  (:durative-action bake :parameters (?l - loaf) :duration (= ?duration 4)
    :condition (and (over all (hot)) (at end (risen ?l)))
    :effect (and (at end (baked ?l)) (when (over all (steam)) (at end (crusty ?l)))))
  (:action vent :effect (not (steam))))
(define (problem dawn) (:domain bakery) (:objects rye bun - loaf)
  (:init (cold) (steam) (= (size rye) 10) (= (gas) 9))
  (:goal (crusty rye)) (:metric minimize (- (total-time) (gas))))";

fn replay(task: &Task, plan: &str) -> Validation {
    validate(task, &Source::new("plan", plan)).unwrap()
}

#[test]
fn a_plan_that_needs_overlap_is_valid_in_any_planners_format() {
    for plan in [
        "0.000: (fire) [6.000]\n0.000: (prove rye) [3.333]\n0.001: (bake rye) [4.000]",
        "2: (bake rye) [4]\n0: (prove rye) [3.3333333]\n0: (fire) [6]\n6: (vent)",
        "0.0: (FIRE) [D:6.00; C:1.00]\n0.0: (PROVE RYE) [D:3.3333; C:1.00]\n0: (BAKE RYE) [D:4.00; C:1.00]",
    ] {
        let Validation { flaw, makespan, metric, .. } = replay(&task(BAKERY), plan);
        assert!(flaw.is_none(), "{plan}: {flaw:?}");
        assert_eq!((makespan, metric), (Some(6.0), Some(3.0)));
    }
}

#[test]
fn the_first_failure_is_named_with_its_time() {
    let plans = [
        "0: (bake rye) [4]",
        "0: (fire) [5] 0: (prove rye) [3.333] 2: (bake rye) [4]",
        "0: (fire) [5] 0.5: (bake rye) [4]",
        "0: (fire) [5] 0: (bake rye) [4] 0.667: (prove rye) [3.333]",
        "0: (fire) [5] 0: (fire) [5]",
        "0: (fire) [4]",
        "0: (fire) [10]",
        "0: (prove rye) [3.3]",
        "0: (prove bun) [1]",
        "0: (fire) [5] 0: (prove rye) [3.333] 0: (bake rye) [4] 1: (vent)",
        "0: (fire)",
        "0: (fire) [5] (vent)",
    ];
    let task = task(BAKERY);
    let told = plans.map(|plan| {
        format!("{plan}\n  {}\n", replay(&task, plan).flaw.unwrap().diagnostic.message)
    });
    insta::assert_snapshot!(told.concat());
}

fn random_call(task: &Task, dice: &mut Dice) -> GroundAction {
    let action = dice.pick(&Vec::from_iter(task.action_ids()));
    GroundAction { action, args: Args::from_iter([0; 2].map(|_| ObjectId::new(dice.roll(0..=1)))) }
}

fn timed(task: &Task, call: &GroundAction, world: &World, start: f64) -> TimedStep {
    let timing = task.actions[call.action].timing.as_ref();
    let duration = timing.map(|it| task.eval(&it.duration, world, &mut Binding::of(&call.args)));
    let duration = duration.map(|it| if it >= 0.0 { on_the_clock(it) } else { 1.0 });
    TimedStep { call: call.clone(), start, duration }
}

fn outcome(task: &Task, steps: Vec<TimedStep>) -> Option<World> {
    let file = Source::new("plan", Schedule { steps }.lines(task).join("\n"));
    let written = plan_file::steps(&file, task).unwrap();
    crate::analysis::validate::timed::run(task, &written, &mut Vec::new(), &mut Default::default())
        .ok()
}

#[test]
fn one_step_does_what_a_start_and_an_end_do_and_a_schedule_what_its_plan_does() {
    let (mut applied, mut overlapping) = (0, 0);
    for seed in 0..seeds(120) {
        let (text, dice) = (durative_text(seed), &mut Dice::new(seed));
        let (task, mut plan) = (task(&text), Vec::new());
        let mut world = task.start();
        for _ in 0..14 {
            let (call, here) = (random_call(&task, dice), task.with_start(&world));
            let alone = outcome(&here, vec![timed(&task, &call, &world, 0.0)]);
            let applies = task.apply(&mut world, &call).is_ok();
            assert_eq!(alone, applies.then(|| world.clone()), "{}\n{text}", task.show_call(&call));
            plan.extend(applies.then_some(call));
        }
        let schedule = task.sequence(&plan).schedule(&task).unwrap();
        let work: f64 = schedule.steps.iter().filter_map(|step| step.duration).sum();
        applied += plan.len();
        overlapping += usize::from(schedule.makespan() < work);
        let lines = schedule.lines(&task).join("\n");
        assert_eq!(outcome(&task, schedule.steps), Some(world), "{lines}\n{text}");
    }
    assert!(applied > 400 && overlapping > 30, "{applied} {overlapping}");
}

#[test]
fn the_grounded_steps_are_those_of_the_task_as_written() {
    for seed in 0..seeds(60) {
        let (text, limits) =
            (durative_text(seed), Limits { iterations: Some(60), ..Limits::default() });
        let (task, mut run) = (task(&text), start(&ground_task(&task(&text)), "goal-count"));
        if let Termination::Solved(goal) = run.advance(&limits) {
            let report = run.report(&Termination::Solved(goal)).unwrap();
            let done = replay(&task, &report.schedule.unwrap_or(report.plan.unwrap()).join("\n"));
            assert!(done.flaw.is_none(), "{:?}\n{text}", done.flaw);
            assert_eq!((done.metric, done.makespan), (report.metric, report.makespan), "{text}");
            let least = report.lower_bound.unwrap_or_default() - 1e-3;
            assert!(!stumbles_on_a_plan(&task, least, &mut Dice::new(seed)), "{text}");
        }
    }
}

/// Whether a plan that ends before some time turns up, among many whose instants often coincide.
fn stumbles_on_a_plan(task: &Task, before: f64, dice: &mut Dice) -> bool {
    (0..150).any(|_| {
        let steps = (0..dice.roll(1..=3)).map(|_| {
            let start = dice.roll(0..=4) as f64 / 2.0;
            timed(task, &random_call(task, dice), &task.initial, start)
        });
        let steps = Vec::from_iter(steps);
        steps.iter().all(|it| it.end() < before)
            && outcome(task, steps).is_some_and(|world| task.is_goal(&world))
    })
}

fn ending(task: &Arc<Task>) -> Termination {
    let limits = Limits { iterations: Some(60), ..Limits::default() };
    start(&ground_task(task), "hmax").advance(&limits)
}

#[test]
fn a_task_is_called_unsolvable_only_if_no_overlap_helps() {
    let mut proved = 0;
    for seed in 0..seeds(60) {
        let text = durative_text(seed);
        if let Termination::Unsolvable = ending(&task(&text)) {
            proved += 1;
            assert!(
                !stumbles_on_a_plan(&task(&text), f64::INFINITY, &mut Dice::new(seed)),
                "{text}"
            );
        }
    }
    assert!(proved > 3, "{proved}");
}

#[test]
fn overlap_is_found_where_it_helps() {
    let told = |actions: &str, init: &str| {
        let text = format!(
            "(define (domain d) (:predicates (fresh) (lit) (dim) (won) (too)) (:functions (coins)) {actions})
             (define (problem p) (:domain d) (:init {init}) (:goal (and (won) (too))))"
        );
        match ending(&task(
            &text
                .replace("(:do ", "(:durative-action ")
                .replace(":for", ":duration (= ?duration 2)"),
        )) {
            Termination::Solved(_) => true,
            Termination::Unsolvable => false,
            other => panic!("{other:?}"),
        }
    };
    let lamp = "(:do burn :for :condition (at start (fresh))
                  :effect (and (at start (not (fresh))) (at start (lit)) (at end (not (lit)))))
                (:do read :for :condition (over all (lit)) :effect (at end (won)))";
    assert!(told(lamp, "(fresh) (too)"));
    assert!(!told(lamp, "(too)"));
    // Each end spoils what the other needs, so the two must end together.
    let together = "(:do one :for :condition (over all (lit)) :effect (at end (and (won) (not (dim)))))
                    (:do two :for :condition (over all (dim)) :effect (at end (and (too) (not (lit)))))";
    assert!(told(together, "(lit) (dim)"));
    let table = "(:do one :for :condition (over all (lit)) :effect (and (at start (dim)) (at end (won))))
                 (:do two :for :condition (over all (dim)) :effect (and (at start (lit)) (at end (too))))";
    assert!(told(table, ""));
    let shop = "(:do one :for :condition (at start (>= (coins) 1))
                  :effect (and (at start (decrease (coins) 1)) (at end (won))))
                (:do two :for :condition (at start (and (not (too)) (fresh) (>= (coins) 1)))
                  :effect (and (at start (not (fresh))) (PAY (decrease (coins) 1)) (at end (too))))";
    assert!(!told(&shop.replace("PAY", "at start"), "(fresh) (= (coins) 1)"));
    assert!(told(&shop.replace("PAY", "at end"), "(fresh) (= (coins) 1)"));
}

#[test]
fn two_steps_never_add_an_atom_in_the_same_instant() {
    let task = task(
        "(define (domain d) (:predicates (noisy) (done ?x))
           (:durative-action drill :parameters (?x) :duration (= ?duration 2)
             :effect (and (at start (noisy)) (at end (done ?x)))))
         (define (problem p) (:domain d) (:objects a b) (:goal (and (done a) (done b))))",
    );
    assert_eq!(replay(&task, "(drill a) (drill b)").makespan, Some(2.01));
}

#[test]
fn a_duration_may_be_out_by_a_hundredth() {
    let flaw = |duration| {
        replay(&task(BAKERY), &format!("0: (prove rye) [{duration}]")).flaw.unwrap().step
    };
    assert!(flaw("3.33").is_none() && flaw("3.34").is_none() && flaw("3.32").is_some());
}

#[test]
fn brute_force_over_start_times_agrees_with_every_verdict() {
    let (mut optimal, mut unsolvable, mut overlapping) = (0, 0, 0);
    for seed in 0..seeds(40) * 8 {
        let model = Timetable::random(seed);
        let (text, limits) = (model.text(), Limits { iterations: Some(1500), ..Limits::default() });
        let task = task(&text);
        let mut run = start(&ground_task(&task), ["", "zero", "hmax", "lmcut"][seed as usize % 4]);
        let ending = run.advance(&limits);
        let report = run.report(&ending).unwrap();
        if let Some(lines) = &report.schedule {
            let done = replay(&task, &lines.join("\n"));
            assert!(done.flaw.is_none(), "{lines:?} {:?}\n{text}", done.flaw);
            assert!((done.cost - report.cost.unwrap()).abs() < 0.1, "{lines:?}\n{text}");
            overlapping += usize::from(
                run.task().with_overlap().unwrap().task().actions.len() > task.actions.len(),
            );
        }
        assert_eq!(report.schedule.is_some(), report.plan.is_some(), "{text}");
        let is_unsolvable = matches!(ending, Termination::Unsolvable);
        let least = if is_unsolvable { Some(9.0) } else { report.lower_bound };
        assert_eq!(least.and_then(|it| model.least_makespan_under(it)), None, "{report:?}\n{text}");
        if report.optimal {
            assert_eq!(report.cost, report.lower_bound, "{text}");
        }
        optimal += usize::from(report.optimal);
        unsolvable += usize::from(is_unsolvable);
    }
    assert!(
        optimal > 40 && unsolvable > 40 && overlapping > 20,
        "{optimal} {unsolvable} {overlapping}"
    );
}
