//! A deadline that cannot be met: a timed literal without which there is a plan.

use std::sync::Arc;

use super::{Basis, NoPlan};
use crate::analysis::{Cause, Searcher};
use crate::explain::{Phrase, Tone};
use crate::ground::{Grounding, Starts};
use crate::limits::Limits;
use crate::model::{Access, Footprints, Schedule, Task, TimedLiteral, TimedStep, on_the_clock};
use crate::planner::{SearchOptions, Termination};
use crate::source::text::number;

/// The limits of each search.
const TRIAL: Limits = Limits { iterations: Some(10_000), time: None, megabytes: 128 };
const MOST_DEADLINES: usize = 12;
/// The most times that a deadline is moved.
const MOST_MOVES: usize = 16;
const MOST_LISTED: usize = 3;

enum Trial {
    Plan(Schedule),
    NoPlan,
    Unknown,
}

/// What needs a fact after its deadline, and until when.
struct Need {
    /// `None` for the goal.
    step: Option<TimedStep>,
    until: f64,
}

pub fn missed(task: &Task) -> Option<NoPlan> {
    let all = task.timed_literals();
    // One that makes a fact true again is the start of a window.
    let is_deadline = |&at: &usize| {
        let (literal, mut earlier) = (&all[at], all[..at].iter().rev());
        let before = earlier.find(|it| it.atom == literal.atom).map(|it| it.holds);
        !literal.holds || before.is_none()
    };
    let deadlines = Vec::from_iter((0..all.len()).filter(is_deadline));
    let without = |dropped: &[usize]| {
        Vec::from_iter((0..all.len()).filter(|at| !dropped.contains(at)).map(|at| all[at].clone()))
    };
    let (closings, others): (Vec<_>, Vec<_>) = deadlines.iter().partition(|&&at| !all[at].holds);
    for &at in closings.iter().rev().chain(&others).take(MOST_DEADLINES) {
        if let Trial::Plan(schedule) = trial(task, without(&[at]))
            && let Some(need) = last_need(task, &all[at], &schedule)
        {
            let (need, is_earliest) = earliest(task, &all, at, need);
            let causes = told(
                task,
                &all[at],
                &need,
                if is_earliest {
                    " at the earliest"
                } else {
                    " in a plan that ignores this deadline"
                },
            );
            return Some(NoPlan::new(
                "a deadline cannot be met".into(),
                causes.into(),
                Basis::ClosestState,
            ));
        }
    }
    let Trial::Plan(schedule) = trial(task, without(Some(&closings).filter(|it| it.len() > 1)?))
    else {
        return None;
    };
    let late =
        closings.iter().filter_map(|&at| Some((&all[at], last_need(task, &all[at], &schedule)?)));
    let causes = late
        .take(MOST_LISTED)
        .flat_map(|(it, need)| told(task, it, &need, " in a plan without deadlines"));
    Some(NoPlan::new(
        "its deadlines cannot all be met".into(),
        causes.collect(),
        Basis::ClosestState,
    ))
}

fn told(task: &Task, deadline: &TimedLiteral, need: &Need, how: &str) -> [Cause; 2] {
    let fact = Tone::Bad.of(task.show_variable(&deadline.atom));
    let (change, wanted) =
        if deadline.holds { ("becomes true", "it false") } else { ("ends", "it") };
    let lapse = fact + format!(" {change} at ") + Tone::Notice.of(number(deadline.time));
    let lack = match &need.step {
        Some(TimedStep { call, .. }) => {
            let gap =
                if need.until == deadline.time { ", and the two may not coincide" } else { "" };
            let needs = Phrase::from(format!("{} needs {wanted} until ", task.show_call(call)));
            Cause::new(
                needs + Tone::Notice.of(number(need.until)) + how + gap,
                &task.actions[call.action].span,
            )
        }
        None => Cause::new(
            format!("the goal needs {wanted}, and is tested after every timed literal"),
            &task.goal.span,
        ),
    };
    [Cause::new(lapse, &deadline.span), lack]
}

/// Moves the deadline to just before it is needed, until that leaves no plan.
fn earliest(task: &Task, all: &[TimedLiteral], at: usize, mut need: Need) -> (Need, bool) {
    let reopens =
        all[at + 1..].iter().find(|it| it.atom == all[at].atom).map_or(f64::INFINITY, |it| it.time);
    for _ in 0..MOST_MOVES {
        let mut moved = all.to_vec();
        moved[at].time = on_the_clock(need.until - 1e-4);
        if moved[at].time <= all[at].time {
            return (need, true);
        } else if moved[at].time >= reopens {
            break;
        }
        match trial(task, moved) {
            Trial::Plan(it) if let Some(sooner) = last_need(task, &all[at], &it) => need = sooner,
            Trial::NoPlan => return (need, true),
            _ => break,
        }
    }
    (need, false)
}

fn last_need(task: &Task, deadline: &TimedLiteral, schedule: &Schedule) -> Option<Need> {
    let mut numbering = Footprints::new(task);
    let footprints = Vec::from_iter(schedule.steps.iter().map(|step| numbering.of(&step.call)));
    let goal = numbering.of_condition(&task.goal);
    let fact = numbering.number_of(&deadline.atom)?;
    let read = (fact, Access::Read);
    let needs = schedule.steps.iter().zip(footprints).filter_map(|(step, it)| {
        let until = match it.held.contains(&fact) || it.end.contains(&read) {
            true => step.end(),
            false => it.start.contains(&read).then_some(step.start)?,
        };
        Some(Need { step: Some(step.clone()), until })
    });
    let at_end = goal.contains(&read).then(|| Need { step: None, until: f64::INFINITY });
    at_end
        .into_iter()
        .chain(needs)
        .filter(|it| it.until >= deadline.time)
        .max_by(|a, b| a.until.total_cmp(&b.until))
}

/// A plan's times leave out the separations.
fn trial(task: &Task, literals: Vec<TimedLiteral>) -> Trial {
    let mut task = task.clone();
    task.set_timed_literals(literals);
    let task = Arc::new(task);
    let search = |settings| {
        let ground = Arc::new(Grounding::new(task.clone(), Starts::Given).ok()?);
        let mut run = Searcher { limits: TRIAL }.timed(&ground, settings).ok()?;
        match run.advance(&TRIAL) {
            Termination::Solved(goal) => run.sequence(goal).nominal(&task).map(Trial::Plan),
            Termination::Unsolvable => Some(Trial::NoPlan),
            _ => None,
        }
    };
    let usual = SearchOptions::default();
    search(usual).or_else(|| search(usual.quick())).unwrap_or(Trial::Unknown)
}
