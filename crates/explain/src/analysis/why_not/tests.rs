use super::*;
use crate::limits::Limits;
use crate::model::{Binding, GroundAction, exact};
use crate::planner::FoundPlan;
use crate::testing::{self, BruteForce, explored_tasks, ground_task, seeds};

fn ask(ground: &Arc<Grounding>, subject: Subject) -> WhyNot {
    let searcher = Searcher { limits: Limits::default() };
    WhyNot::ask(ground, subject, None, searcher).unwrap()
}

fn steps(truth: &BruteForce) -> impl Iterator<Item = (usize, &GroundAction, f64, usize)> {
    let edges = truth.edges.iter().enumerate();
    edges.flat_map(|(from, edges)| {
        edges.iter().map(move |(call, cost, to)| (from, call, *cost, *to))
    })
}

/// From the start to each state, by the calls that are allowed.
fn costs_from_start(truth: &BruteForce, is_allowed: impl Fn(&GroundAction) -> bool) -> Vec<f64> {
    let (mut costs, mut before) = (vec![f64::INFINITY; truth.worlds.len()], Vec::new());
    costs[0] = 0.0;
    while costs != before {
        before.clone_from(&costs);
        for (from, _, cost, to) in steps(truth).filter(|step| is_allowed(step.1)) {
            costs[to] = costs[to].min(exact::add(costs[from], cost));
        }
    }
    costs
}

fn check(answer: &WhyNot, truth: &BruteForce) -> Result<(), &'static str> {
    let (task, subject) = (&answer.ground.task, &answer.subject);
    let demand = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    let reach = costs_from_start(truth, |_| true);
    let uses = || steps(truth).filter(|step| subject.covers(step.1));
    let totals =
        uses().map(|(from, _, cost, to)| exact::sum([reach[from], cost, truth.costs_to_goal[to]]));
    let best_with = totals.fold(f64::INFINITY, f64::min);
    demand(answer.optimum.as_ref().map(|plan| plan.cost) == truth.optimal_cost(), "the optimum")?;
    match &answer.verdict {
        WhyNotVerdict::Usable(plan) => {
            let mut world = task.start();
            let cost =
                exact::sum(plan.steps.iter().map(|call| task.apply(&mut world, call).unwrap()));
            demand(task.is_goal(&world) && subject.is_in(&plan.steps), "not a plan that uses it")?;
            demand(cost == plan.cost && cost == best_with, "not the best that uses it")
        }
        WhyNotVerdict::NoTime => demand(false, "it has no clock"),
        WhyNotVerdict::DeadEnd => {
            demand(uses().count() > 0 && best_with.is_infinite(), "no dead end")
        }
        WhyNotVerdict::Irrelevant => {
            let without = costs_from_start(truth, |call| !subject.covers(call));
            let at_goals =
                truth.worlds.iter().zip(without).filter(|(world, _)| task.is_goal(world));
            demand(
                at_goals.map(|(_, cost)| cost).reduce(f64::min) == truth.optimal_cost(),
                "it helps",
            )
        }
        WhyNotVerdict::Blocked(blockers) => {
            let open = &task.actions[subject.actions[0]].params[subject.args.len()..];
            let can_hold = |parts: &[&Blocker]| {
                truth.worlds.iter().any(|world| {
                    let mut test = |binding: &mut Binding| match parts
                        .iter()
                        .all(|b| task.holds(&b.condition, world, binding))
                    {
                        true => std::ops::ControlFlow::Break(()),
                        false => std::ops::ControlFlow::Continue(()),
                    };
                    task.for_each_binding(open, &mut subject.binding(), &mut test).is_break()
                })
            };
            let all: Vec<_> = blockers.iter().collect();
            let is_needed =
                |spared: usize| can_hold(&[&all[..spared], &all[spared + 1..]].concat());
            demand(uses().count() == 0, "it applies")?;
            demand(all.is_empty() || !can_hold(&all), "the blockers can hold")?;
            demand((0..all.len()).all(is_needed), "a blocker is not to blame")
        }
    }
}

#[test]
fn every_verdict_agrees_with_brute_force() {
    let mut verdicts = std::collections::HashSet::new();
    for (text, task, truth) in explored_tasks(seeds(20)).filter(|(_, task, _)| !task.no_repeats) {
        let ground = ground_task(&task).ground;
        for action in task.action_ids() {
            let last = |param: &crate::model::Param| task.types[param.ty].members.last().copied();
            let one_call = task.actions[action].params.iter().filter_map(last).collect();
            for args in [Default::default(), one_call] {
                let answer = ask(&ground, Subject::new(&task, action, args));
                if let Err(fault) = check(&answer, &truth) {
                    panic!("{fault}: {}\n{text}", answer.sentences()[0]);
                }
                verdicts.insert(std::mem::discriminant(&answer.verdict));
            }
        }
    }
    assert_eq!(verdicts.len(), 4);
}

const GUARD: &str = "type place = gate, yard, tower
    var at = gate
    var armed = false
    var has_key = false
    var awake = true
    var morale = 2 in 0..3
    var won = false
    action Goto(place) { when awake and at != place; then at = place }
    action Arm { when at == yard; then armed }
    action Fight { cost 2; when armed and awake; then won }
    action Duel { cost 2; when armed and awake; then won }
    action Punch { cost 9; when awake; then won }
    action Drop { when armed; then not armed }
    action Unlock { when awake and has_key; then won }
    action Cheer { then morale += 1 }
    action Rally { when morale >= 5; then won }
    action Faint { when not armed and not won and at == gate; then not awake, armed }
    action Dream { when not awake and armed and at == tower; then won }
    goal won";

#[test]
fn each_verdict_is_put_into_words() {
    let task = testing::task(GUARD);
    let ground = ground_task(&task).ground;
    let said =
        ["fight", "Duel", "Punch", "(goto TOWER)", "Drop", "Faint", "Unlock", "Rally", "Dream"]
            .map(|name| {
                let sentences = ask(&ground, Subject::parse(&task, name).unwrap()).sentences();
                sentences.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
            });
    insta::assert_snapshot!(said.join("\n\n"));
}

#[test]
fn a_wrong_name_is_told_what_would_be_right() {
    let task = testing::task(GUARD);
    let help = |text| Subject::parse(&task, text).unwrap_err().help.unwrap();
    assert_eq!(help("Figth"), "did you mean `Fight`?");
    assert_eq!(help("Goto(moon)"), "it can be gate, yard, tower");
    assert_eq!(help("Goto(gate, yard)"), "give them all, or only the action's name");
    assert!(help("").starts_with("it can be Goto, Arm"));
}

#[test]
fn an_action_that_makes_an_effect_defined_is_of_use() {
    let task = testing::task(
        "var pace = 0\ntally hours = 0\nvar home = false
         action Jog { then pace = 2 }
         action Sprint { cost 3; then pace = 4 }
         action Go { then home, hours += 8 / pace }
         goal home",
    );
    let answer = ask(&ground_task(&task).ground, Subject::parse(&task, "Sprint").unwrap());
    assert!(matches!(answer.verdict, WhyNotVerdict::Usable(FoundPlan { cost: 4.0, .. })));
}
