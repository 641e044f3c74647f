//! Our own domains, each changed in one place and then renamed, against a walk of the two as written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::grade::{Grade, Status, compare_models};
use crate::model::{ActionId, Args, Effect, Expr, ExprKind, GroundAction, Task, World};
use crate::testing::{built_in, ground_task, task};

/// For each action of the reference: the other's action, and where each argument goes.
type Matching = Vec<(usize, Vec<usize>)>;

fn grade(reference: &Arc<Task>, student: &Arc<Task>) -> Grade {
    compare_models(&ground_task(reference), &ground_task(student)).unwrap()
}

fn mutants(task: &Task) -> Vec<Task> {
    let mut all = Vec::new();
    let without = |expr: &Expr, gone: usize| {
        let kept = expr.conjuncts().into_iter().enumerate().filter(|it| it.0 != gone);
        Expr::new(ExprKind::And(kept.map(|it| it.1.clone()).collect()), &expr.span)
    };
    for (at, action) in task.actions.iter().enumerate() {
        let mut add = |change: &dyn Fn(&mut crate::model::Action)| {
            all.push(task.clone());
            change(&mut all.last_mut().unwrap().actions[at]);
        };
        (0..action.precondition.conjuncts().len())
            .for_each(|gone| add(&|it| it.precondition = without(&it.precondition, gone)));
        (0..action.effects.len())
            .for_each(|gone| add(&|it| _ = Vec::<Effect>::remove(&mut it.effects, gone)));
        add(&|it| it.cost = Expr::new(ExprKind::Number(7.5), &it.span));
    }
    all.extend(
        (0..task.goal.conjuncts().len())
            .map(|gone| Task { goal: without(&task.goal, gone), ..task.clone() }),
    );
    all
}

/// With other names, its actions in another order, and their parameters reversed.
fn disguised(mut task: Task) -> Arc<Task> {
    task.actions.rotate_left(1);
    for (at, action) in task.actions.iter_mut().enumerate() {
        action.name = format!("act{at}");
        let last = action.params.len().saturating_sub(1);
        let mut flip = |expr: &mut Expr| {
            if let ExprKind::Param(slot) = &mut expr.kind
                && *slot <= last
                && !action.params.is_empty()
            {
                *slot = last - *slot;
            }
            true
        };
        [&mut action.precondition, &mut action.cost]
            .into_iter()
            .for_each(|it| it.rewrite(&mut flip));
        action.effects.iter_mut().for_each(|it| it.rewrite(&mut flip));
        action.params.reverse();
        action.params.iter_mut().enumerate().for_each(|(slot, it)| it.slot = slot);
    }
    task.symbols.iter_mut().enumerate().for_each(|(at, it)| it.name = format!("sym{at}"));
    Arc::new(task)
}

fn every_matching(reference: &Task, other: &Task) -> Vec<Matching> {
    let mut all = vec![Matching::new()];
    for own in &reference.actions {
        let mut pairings = Vec::new();
        for (at, theirs) in
            other.actions.iter().enumerate().filter(|it| it.1.params.len() == own.params.len())
        {
            let mut orders = vec![Vec::new()];
            for param in &own.params {
                let places = || {
                    (0..theirs.params.len()).filter(|&place| {
                        reference.types[param.ty]
                            .members
                            .iter()
                            .any(|&it| other.types[theirs.params[place].ty].contains(it))
                    })
                };
                orders = orders
                    .iter()
                    .flat_map(|order: &Vec<usize>| {
                        places()
                            .filter(|it| !order.contains(it))
                            .map(|it| [&order[..], &[it]].concat())
                    })
                    .collect();
            }
            pairings.extend(orders.into_iter().map(|order| (at, order)));
        }
        all = all
            .iter()
            .flat_map(|old| {
                pairings
                    .iter()
                    .filter(|new| old.iter().all(|it| it.0 != new.0))
                    .map(|new| [&old[..], std::slice::from_ref(new)].concat())
            })
            .collect();
    }
    all
}

/// Each call that applies, with its cost and its result.
fn steps(task: &Task, world: &World) -> BTreeMap<(usize, Args), (f64, World)> {
    let mut all = BTreeMap::new();
    for (at, action) in task.actions.iter().enumerate() {
        let tuples = action.params.iter().fold(vec![Args::new()], |all, param| {
            all.iter()
                .flat_map(|old| {
                    task.types[param.ty]
                        .members
                        .iter()
                        .map(|&it| old.iter().copied().chain([it]).collect())
                })
                .collect()
        });
        for args in tuples {
            let call = GroundAction { action: ActionId::new(at), args };
            if task.preview(world, &call).is_ok() {
                let mut next = world.clone();
                all.insert((at, call.args.clone()), (task.apply(&mut next, &call).unwrap(), next));
            }
        }
    }
    all
}

/// The length of the shortest difference. The error says that there were too many states to tell.
fn difference(tasks: [&Task; 2], matching: &Matching) -> Result<Option<usize>, ()> {
    let key = |worlds: &[World; 2]| {
        let state = |side: usize| {
            BTreeSet::from_iter(
                worlds[side]
                    .iter()
                    .filter(|it| tasks[side].symbols[it.0.symbol].role != crate::model::Role::Tally)
                    .map(|(it, value)| (it.clone(), value.to_bits())),
            )
        };
        [state(0), state(1)]
    };
    let (mut layer, mut seen) = (vec![tasks.map(Task::start)], BTreeSet::new());
    for length in 0.. {
        if layer.is_empty() {
            break;
        } else if layer.iter().any(|it| tasks[0].is_goal(&it[0]) != tasks[1].is_goal(&it[1])) {
            return Ok(Some(length));
        }
        for worlds in std::mem::take(&mut layer) {
            let mut theirs = steps(tasks[1], &worlds[1]);
            for ((action, args), (cost, next)) in steps(tasks[0], &worlds[0]) {
                let ((other, order), mut moved) = (&matching[action], args.clone());
                order.iter().zip(args).for_each(|(&place, object)| moved[place] = object);
                let Some((_, other)) = theirs.remove(&(*other, moved)).filter(|it| it.0 == cost)
                else {
                    return Ok(Some(length + 1));
                };
                let pair = [next, other];
                layer.extend(seen.insert(key(&pair)).then_some(pair));
            }
            if !theirs.is_empty() {
                return Ok(Some(length + 1));
            } else if seen.len() > 300 {
                return Err(());
            }
        }
    }
    Ok(None)
}

#[test]
fn the_verdict_and_the_length_agree_with_brute_force() {
    let (mut alike, mut different) = (0, 0);
    for name in ["blocks", "delivery", "roads"] {
        let reference = built_in(name);
        for (number, mutant) in
            mutants(&reference).into_iter().chain([Task::clone(&reference)]).enumerate()
        {
            let student = disguised(mutant);
            let lengths = every_matching(&reference, &student)
                .into_iter()
                .map(|it| difference([&reference, &student], &it));
            let Ok(lengths) = lengths.collect::<Result<Vec<_>, ()>>() else { continue };
            let longest =
                if lengths.contains(&None) { None } else { lengths.into_iter().max().unwrap() };
            let grade = grade(&reference, &student);
            let status = if longest.is_some() { Status::Wrong } else { Status::Correct };
            assert_eq!(
                (grade.status, grade.counterexample.map(|it| it.len())),
                (status, longest),
                "{name}, mutant {number}: {}",
                grade.reason
            );
            *(if longest.is_some() { &mut different } else { &mut alike }) += 1;
        }
    }
    println!("{alike} alike, {different} different");
    assert!(alike >= 3 && different >= 40, "{alike} alike, {different} different");
}

#[test]
fn actions_that_look_alike_at_first_are_told_apart_without_trying_every_matching() {
    let switches = |order: &mut dyn Iterator<Item = usize>, prefix: &str, last: usize| {
        let action = |at: usize| {
            format!("action {prefix}{at} {{ then n = if n == {at} then {} else 0 }}\n", at + 1)
        };
        task(&format!("var n = 0\n{}goal n == {last}", String::from_iter(order.map(action))))
    };
    let reference = switches(&mut (0..7), "A", 7);
    assert_eq!(grade(&reference, &switches(&mut (0..7).rev(), "B", 7)).status, Status::Correct);
}

#[test]
fn what_cannot_be_decided_is_neither_correct_nor_wrong() {
    let model =
        |action: &str| task(&format!("type place = a, b\nvar at = a\n{action}\ngoal at == b"));
    let reference = model("action Go(to: place) { then at = to }");
    for other in [
        "action Go { then at = b }",
        "action Go(to: place) { then at = to }\naction Rest { then at = a }",
    ] {
        assert_eq!(grade(&reference, &model(other)).status, Status::Limit);
    }
    let endless = ground_task(&task("var n = 0\naction Up { then n += 1 }\ngoal n < 0"));
    let grade = crate::limits::at_most(100_000, || compare_models(&endless, &endless)).0;
    assert!(grade.is_none_or(|it| it.unwrap().status == Status::Limit));
}
