//! Narration: a sentence on what the last stage, or the last tick, did and why.

use super::AgentView;
use super::history::NO_PLAN;
use crate::agent::Event;
use crate::agent::mind::{LoopStage, Mind, PlanningCall};
use crate::explain::{Phrase, Tone};
use crate::model::Binding;
use crate::source::text::{number, plural};

pub fn tell(view: &AgentView, stage: Option<LoopStage>) -> Phrase {
    let (mind, history) = (view.mind(), &view.history);
    let last = history.log().next_back().filter(|entry| entry.position == mind.position);
    match (&view.failure, view.playback.progress(), stage) {
        (Some(error), ..) if mind.tick() + 1 >= history.head.mind.tick() => {
            Tone::Bad.of("The run cannot go on: ") + error.diagnostics[0].message()
        }
        (_, Some(progress), _) => progress,
        _ if let Some(entry) = last.filter(|entry| entry.is_disturbance) => {
            entry.text.clone()
                + ". The agent finds out in its next tick: Space runs it, and . a stage of it."
        }
        (.., Some(stage)) => of_stage(mind, stage),
        _ if mind.position == 0 => "Space runs one tick of the loop, and . one stage of it.".into(),
        _ => of_tick(view),
    }
}

fn of_tick(view: &AgentView) -> Phrase {
    let mind = view.mind();
    let entries = view.history.log().rev().take_while(|entry| entry.tick == mind.tick());
    // The sentence on the search tells of those.
    let entries = entries.filter(|entry| entry.mark != Tone::Notice.of(NO_PLAN));
    let mut parts: Vec<_> = entries.map(|entry| entry.text.clone() + ".").collect();
    parts.reverse();
    let is_routine = |record: &PlanningCall| {
        matches!(&record.goal_searches[..], [only] if only.rejections() == 0)
            && record.outcome().is_some()
    };
    match mind.fresh_planning_call() {
        Some(record) if !is_routine(record) => parts.push(searching(mind)),
        Some(record) => parts.push(why_this_goal(mind, record.goal_searches[0].goal) + "."),
        None if parts.is_empty() => return acting(mind),
        None => {}
    }
    Phrase::join(parts, " ")
}

fn of_stage(mind: &Mind, stage: LoopStage) -> Phrase {
    let (task, behaviour) = (&mind.compiled.task, mind.compiled.behaviour());
    let events = || Phrase::join(mind.events.iter().map(|event| format!("{event}.").into()), " ");
    let is_adoption = |event: &Event| matches!(event, Event::Planned { .. });
    match stage {
        LoopStage::Sense => {
            let percepts =
                mind.reports.scan.as_ref().map(|it| plural(it.percepts.len(), "percept"));
            let of_map = percepts.map(|it| format!(" and {it} of the map")).unwrap_or_default();
            let values = plural(mind.reports.readings.len(), "value");
            format!("The senses report {values}{of_map}.").into()
        }
        LoopStage::Perceive => {
            let purge = match mind.context.purged {
                0 => ". Nothing has gone stale.".into(),
                purged => format!(", and it forgets {}.", plural(purged, "stale percept")),
            };
            format!("The reports are merged into what the agent believes{purge}").into()
        }
        LoopStage::Checklist => {
            let holding = behaviour.checks.iter().zip(&mind.check_results).filter(|it| *it.1);
            let names = holding.map(|(check, _)| Tone::Good.of(&task.symbols[check.symbol].name));
            let names = Phrase::join(names, ", ");
            let found = if names.is_empty() { "nothing true".into() } else { names };
            Phrase::from("The checklist finds ") + found + "."
        }
        LoopStage::Mode => {
            let condition = mind.mode.and_then(|mode| behaviour.modes[mode].condition.as_ref());
            let why = condition.map(|test| task.show_expr(test, &Binding::default()));
            let since = format!(", since {}.", why.as_deref().unwrap_or("no other holds"));
            let verb = if mind.mode == mind.last_mode { "stays" } else { "becomes" };
            let mode = Tone::H.of(mind.mode_name().unwrap_or_default());
            Phrase::from(format!("The mode {verb} ")) + mode + since
        }
        LoopStage::Choose if mind.events.is_empty() => choosing(mind),
        LoopStage::Choose => events().toned(Tone::Bad) + " " + choosing(mind),
        LoopStage::Plan => searching(mind),
        LoopStage::Gate => gating(mind),
        LoopStage::Act if mind.events.iter().all(is_adoption) => acting(mind),
        LoopStage::Act => events(),
        LoopStage::Learn => learning(mind),
    }
}

fn goal_name(mind: &Mind, goal: usize) -> Phrase {
    Tone::Strong.of(&mind.compiled.behaviour().goals[goal].name)
}

fn why_this_goal(mind: &Mind, goal: usize) -> Phrase {
    let agenda = mind.agenda();
    if let Some(failed) = agenda.first().filter(|&&first| first != goal) {
        let why = if mind.failures[*failed].is_some() { "has no plan" } else { "cannot interrupt" };
        return goal_name(mind, *failed) + format!(" insists more, but {why}");
    }
    let Some(&other) = agenda.get(1) else {
        return goal_name(mind, goal) + " is the only goal left to pursue";
    };
    let [most, less] = [goal, other].map(|goal| mind.goal_scores[goal].insistence);
    let margin = format!(" insists most: {most:.2} against {less:.2} for ");
    goal_name(mind, goal) + margin + goal_name(mind, other)
}

fn choosing(mind: &Mind) -> Phrase {
    match (&mind.active_plan, mind.agenda().first()) {
        (Some(plan), _) => {
            let goal = goal_name(mind, plan.goal);
            Phrase::from("Nothing has broken the plan for ") + goal + ", so it stands."
        }
        (None, Some(&goal)) => why_this_goal(mind, goal) + ".",
        (None, None) => "Every goal that is wanted is met.".into(),
    }
}

fn searching(mind: &Mind) -> Phrase {
    let Some(record) = mind.fresh_planning_call() else {
        let failed = mind.goals_to_plan().into_iter().map(|goal| goal_name(mind, goal));
        return match Phrase::join(failed, ", ") {
            names if names.is_empty() => "There is nothing to plan.".into(),
            names => {
                names + ": no plan was found before, and too little has changed to search again."
            }
        };
    };
    let searches = record.goal_searches.iter();
    let results = searches.map(|it| goal_name(mind, it.goal) + format!(" {}.", it.summary()));
    Phrase::join(results, " ") + Tone::Faint.of(" Enter shows the search.")
}

fn gating(mind: &Mind) -> Phrase {
    let plan = mind.fresh_planning_call().and_then(|record| record.outcome());
    let (Some((_, plan)), Some(gate)) = (plan, &mind.compiled.behaviour().gate) else {
        return "No new plan comes through the gate.".into();
    };
    let rollouts = plural(plan.scores.len(), "noisy rollout");
    let mean = Tone::Good.of(format!("{:.2}", plan.satisfaction));
    Phrase::from(format!("The plan's satisfaction over {rollouts} is "))
        + mean
        + format!(". It needs {:.2}, so it is adopted.", gate.accept)
}

fn acting(mind: &Mind) -> Phrase {
    let plan = match &mind.active_plan {
        Some(plan) => plan,
        None if mind.agenda().is_empty() => {
            return "Every goal that is wanted is met, so nothing is planned.".into();
        }
        None => return "There is no plan to act on.".into(),
    };
    let (call, estimate) = &plan.steps[plan.durations.len()];
    let call = mind.compiled.task.show_call(call);
    let spent = number(plan.in_progress.as_ref().map_or(0.0, |step| step.elapsed));
    Phrase::from(format!("Step {} of {} for ", plan.durations.len() + 1, plan.steps.len()))
        + goal_name(mind, plan.goal)
        + format!(": {call} has run for {spent} s of an expected {estimate:.1}.")
}

fn learning(mind: &Mind) -> Phrase {
    let Some(step) = &mind.observation else {
        return "No step ended, so there is nothing to learn.".into();
    };
    let task = &mind.compiled.task;
    let timing = mind.knowledge.timing(task, step.action);
    let runs = plural((timing.calibration_runs + timing.observations) as usize, "run");
    let result = match mind.knowledge.cost_model(task, step.action).of(step.written_cost) {
        cost if cost == step.written_cost => format!("still uses its written cost, {cost:.1}"),
        cost => format!("uses {cost:.1} in place of its written cost, {:.1}", step.written_cost),
    };
    Tone::Strong.of(&task.actions[step.action].name)
        + format!(" took {:.1} s. After {runs} the planner {result}.", step.seconds)
}
