//! `lesson NAME "Title" { ... }`. Each `say` or `ask` is a stop, and the lines before it say what to show.

use chumsky::Parser;

use super::presentation::{config, line_up, mention, prose};
use crate::goap::names::unknown;
use crate::goap::syntax::{Line, Name, application, formula, keyword, member, name, sign, text};
use crate::goap::{Access, Checked, ScenarioReader, one_of, repeated};
use crate::model::{AgentScene, Choices, Disturbance, Focus, Inset, Lesson, LessonStop};

const CLAUSES: [&str; 11] = [
    "say", "ask", "at", "focus", "explore", "compare", "working", "read", "agent", "disturb",
    "switch",
];

const PANES: [(&str, Focus); 8] = [
    ("open", Focus::Open),
    ("costs", Focus::Costs),
    ("node", Focus::Node),
    ("plan", Focus::Plan),
    ("picture", Focus::Picture),
    ("heuristic", Focus::Heuristic),
    ("algorithm", Focus::Algorithm),
    ("chart", Focus::Chart),
];

const AGENT_PANES: [(&str, Focus); 8] = [
    ("world", Focus::World),
    ("percepts", Focus::Percepts),
    ("checklist", Focus::Checklist),
    ("goals", Focus::Goals),
    ("plan", Focus::Plan),
    ("gate", Focus::Gate),
    ("costs", Focus::Costs),
    ("log", Focus::Log),
];

/// An agent is run afresh for each stop.
const LAST_TICK: usize = 100_000;
/// Each has a digit, and a line of a small screen.
const MOST_ANSWERS: usize = 5;

pub fn lesson(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (name, title) = line.head(name().then(text()))?;
    let (mut stops, mut next, mut unsaid) = (Vec::new(), LessonStop::default(), None);
    reader.each_line(line, |reader, clause| {
        unsaid = Some(clause.start().clone());
        let (caption, choices) = match clause.keyword(&CLAUSES, "a lesson")? {
            "say" => (clause.rest(prose())?, None),
            "ask" => (clause.head(prose())?, Some(choices(reader, clause)?)),
            keyword => return set_scene(reader, keyword, clause, &mut next),
        };
        stops.push(LessonStop { caption, choices, ..next.clone() });
        (next.focus, next.inset, unsaid) = (None, None, None);
        Ok(())
    })?;
    if let Some(span) = unsaid.or(stops.is_empty().then(|| name.span.clone())) {
        let help = "a lesson pauses at each `say \"...\"`; end it with one";
        return span.refuse("nothing is said after this, so it would never be shown", help);
    }
    let lessons = &mut reader.task.presentation.lessons;
    if lessons.iter().any(|other| other.name.to_lowercase() == name.text.to_lowercase()) {
        return Err(repeated(&format!("the lesson `{}`", name.text), &name.span, None).into());
    }
    lessons.push(Lesson { name: name.text, title: title.text, stops });
    Ok(())
}

fn set_scene(
    reader: &mut ScenarioReader<'_>,
    word: &str,
    clause: &Line,
    next: &mut LessonStop,
) -> Checked {
    let (is_agent, fresh) = (next.agent.is_some(), LessonStop::default());
    match word {
        "at" if is_agent => next.iteration = whole_number(clause, "a tick", LAST_TICK)?,
        "at" if clause.rest(keyword("end")).is_ok() => next.iteration = LessonStop::END,
        "at" => next.iteration = whole_number(clause, "an iteration", usize::MAX)?,
        "focus" => {
            let panes = if is_agent { &AGENT_PANES } else { &PANES };
            next.focus = Some(one_of(&clause.rest(member())?, "pane", panes)?);
        }
        "explore" => {
            *next = LessonStop { configs: vec![mention(reader, clause.rest(config())?)], ..fresh };
        }
        "compare" => *next = LessonStop { configs: line_up(reader, clause)?, ..fresh },
        "read" => next.inset = Some(passage(reader, clause)?),
        "working" if is_agent || next.configs.len() > 1 => {
            let help = "put `explore HEURISTIC` before it";
            return clause.start().refuse("only the explorer has a working of h", help);
        }
        "working" => next.inset = Some(Inset::Working(whole_number(clause, "a step", usize::MAX)?)),
        "agent" => *next = LessonStop { agent: Some(agent(reader, clause)?), ..fresh },
        _ => {
            let Some(scene) = &mut next.agent else {
                let help = "put `agent seed 1` before it";
                return clause.start().refuse("there is no agent here to disturb", help);
            };
            scene.disturbances.retain(|&(tick, _)| tick <= next.iteration);
            scene.disturbances.push((next.iteration, disturbance(reader, word, clause)?));
        }
    }
    Ok(())
}

fn whole_number(clause: &Line, what: &str, most: usize) -> Checked<usize> {
    let word = clause.rest(member())?;
    match word.text.replace('_', "").parse() {
        Ok(number) if number <= most => Ok(number),
        Ok(_) => word.span.refuse("this is too late", format!("a lesson can go as far as {most}")),
        Err(_) => {
            let or_end = if what == "an iteration" { ", or `end`" } else { "" };
            word.span.refuse(
                format!("`{}` is not {what}", word.text),
                format!("write a whole number{or_end}"),
            )
        }
    }
}

/// `agent seed 7`
fn agent(reader: &ScenarioReader<'_>, clause: &Line) -> Checked<AgentScene> {
    let seed = clause.rest(keyword("seed").ignore_then(member()))?;
    if !reader.task.behaviour.is_agent() {
        let help = "an agent has a goal with a `satisfaction`";
        return clause.start().refuse("this scenario has no agent", help);
    }
    let parsed = seed.text.replace('_', "").parse();
    let seed = parsed.or_else(|_| seed.span.refuse("this is no seed", "write a whole number"))?;
    Ok(AgentScene { seed, disturbances: Vec::new() })
}

/// `disturb ambush`, `disturb hp = 0.2` or `switch vision`
fn disturbance(reader: &ScenarioReader<'_>, word: &str, clause: &Line) -> Checked<Disturbance> {
    let behaviour = &reader.task.behaviour;
    let find = |name: &Name, what: &str, names: Vec<&str>| {
        let found = names.iter().position(|it| it.to_lowercase() == name.text.to_lowercase());
        found.ok_or_else(|| unknown(name, what, &names))
    };
    if word == "switch" {
        let sensors = behaviour.sensors.iter().map(|it| &it.name[..]).collect();
        return Ok(Disturbance::Switch(find(&clause.rest(name())?, "sensor", sensors)?));
    }
    let (target, value) =
        clause.rest(application().then(sign("=").ignore_then(formula()).or_not()))?;
    let Some(value) = value else {
        let events = behaviour.events.iter().map(|it| &it.name[..]).collect();
        return Ok(Disturbance::Event(find(&target.name, "event or disturbance", events)?));
    };
    let (variable, value) = reader.scope(Access::Constants).setting(&target, &value)?;
    if behaviour.is_internal(variable.symbol) {
        let message = format!("`{}` is in the agent's mind, not in the world", target.name.text);
        return target.name.span.refuse(message, "change the variables that it is worked out from");
    }
    Ok(Disturbance::Set(variable, value))
}

/// `read "(:action drive"`: the first line that has this text, in the PDDL or else in the scenario.
fn passage(reader: &ScenarioReader<'_>, clause: &Line) -> Checked<Inset> {
    let wanted = clause.rest(text())?;
    let mut files = reader.task.sources.iter().chain([&reader.source]);
    let found = files.find_map(|file| {
        let mut places = file.text.match_indices(&wanted.text).map(|(at, _)| file.span(at..at));
        let place = places.find(|it| !it.line_text().contains(wanted.span.text()))?;
        Some(Inset::Text { file: file.name.clone(), line: place.line() })
    });
    let help = "quote some words of the first line to show";
    found.map_or_else(|| wanted.span.refuse("the task's files do not have this text", help), Ok)
}

/// The block of an `ask`: `right "..."`, one or more of `wrong "..."`, and `why "..."`.
fn choices(reader: &mut ScenarioReader<'_>, ask: &Line) -> Checked<Choices> {
    let (mut choices, mut rights) = (Choices::default(), 0);
    reader.each_line(ask, |_, line| {
        let (word, said) =
            (line.keyword(&["right", "wrong", "why"], "a question")?, line.rest(prose())?);
        match word {
            "why" => choices.why = said,
            "right" => {
                (choices.right, rights) = (choices.answers.len(), rights + 1);
                choices.answers.push(said);
            }
            _ => choices.answers.push(said),
        }
        Ok(())
    })?;
    if rights != 1 || !(2..=MOST_ANSWERS).contains(&choices.answers.len()) {
        let message = "a question has one right answer, and one to four wrong ones";
        let help = "write `ask \"...\" { wrong \"...\"; right \"...\"; why \"...\" }`";
        return ask.start().refuse(message, help);
    }
    Ok(choices)
}
