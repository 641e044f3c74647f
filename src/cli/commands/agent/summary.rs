//! What a headless run came to, in a few lines.

use indexmap::IndexMap;

use crate::agent::Event;
use crate::agent::mind::Mind;
use crate::explain::{Phrase, Tone};
use crate::source::text::{number, plural};

/// A longer list would bury the rest.
const LONGEST_LIST: usize = 12;

pub struct Summary {
    ticks: usize,
    /// Those in which it had no plan, and wanted none.
    content_ticks: usize,
    goals: Vec<GoalRecord>,
    is_used: Vec<bool>,
    /// How many plans were dropped for each reason, with the first of them in words.
    dropped: IndexMap<String, (usize, String)>,
}

#[derive(Clone, Default)]
struct GoalRecord {
    ticks: usize,
    was_planned: bool,
    was_wanted: bool,
    was_unmet: bool,
    /// Why it last got no plan.
    failure: Option<String>,
}

impl Summary {
    pub fn new(mind: &Mind) -> Self {
        let task = &mind.compiled.task;
        let goals = vec![GoalRecord::default(); task.behaviour.goals.len()];
        Self {
            ticks: 0,
            content_ticks: 0,
            goals,
            is_used: vec![false; task.actions.len()],
            dropped: IndexMap::new(),
        }
    }

    /// Takes the mind at the end of a tick, with that tick's events.
    pub fn add_tick(&mut self, mind: &Mind) {
        self.ticks += 1;
        let goals = &mind.compiled.behaviour().goals;
        let index =
            |name: &String| goals.iter().position(|it| it.name == *name).unwrap_or_default();
        for (record, score) in self.goals.iter_mut().zip(&mind.goal_scores) {
            record.was_wanted |= score.is_wanted();
            record.was_unmet |= !score.is_met;
        }
        let mut pursued = mind.active_plan.as_ref().map(|plan| plan.goal);
        for event in &mind.events {
            match event {
                Event::Planned { goal, .. } => self.goals[index(goal)].was_planned = true,
                Event::Completed { goal, .. } => pursued = Some(index(goal)),
                Event::NoPlan { goal, why, .. } => {
                    self.goals[index(goal)].failure = Some(why.clone())
                }
                Event::Invalidated { reason, .. } => {
                    self.dropped
                        .entry(reason.clone())
                        .or_insert_with(|| (0, event.to_string()))
                        .0 += 1;
                }
                _ => {}
            }
        }
        let is_content = pursued.is_none() && !mind.goal_scores.iter().any(|it| it.is_wanted());
        self.content_ticks += usize::from(is_content);
        pursued.into_iter().for_each(|goal| self.goals[goal].ticks += 1);
        let running = mind.active_plan.as_ref().filter(|plan| plan.in_progress.is_some());
        let running = running.map(|plan| plan.call().action);
        for action in running.into_iter().chain(mind.observation.as_ref().map(|it| it.action)) {
            self.is_used[action.index()] = true;
        }
    }

    pub fn lines(&self, mind: &Mind) -> Vec<Phrase> {
        let task = &mind.compiled.task;
        let goals = || task.behaviour.goals.iter().map(|it| &it.name).zip(&self.goals);
        let seconds = |name: &str, ticks: usize| format!("{name} {} s", number(ticks as f64));
        let busy: usize = self.goals.iter().map(|it| it.ticks).sum();
        let idle = [
            ("nothing wanted", self.content_ticks),
            ("no plan", self.ticks - busy - self.content_ticks),
        ];
        let time = goals().filter(|it| it.1.was_planned).map(|(name, it)| seconds(name, it.ticks));
        let time = time.chain(idle.into_iter().filter(|it| it.1 > 0).map(|it| seconds(it.0, it.1)));
        let dropped = self.dropped.iter().map(|(reason, (count, first))| {
            format!(
                "{count} by {reason} (\"{first}\"{})",
                if *count > 1 { " was the first" } else { "" }
            )
        });
        let never = goals().filter(|it| !it.1.was_planned).map(|(name, it)| match &it.failure {
            Some(why) => format!("{name} {why}"),
            None if it.was_wanted => format!("{name} always waited for other goals"),
            None if it.was_unmet => format!("{name} never had its `when` hold while it was unmet"),
            None => format!("{name} was always met"),
        });
        let unused = task.actions.iter().zip(&self.is_used).filter(|it| !it.1);
        let lines = [
            line(&format!("In {}", plural(self.ticks, "tick")), time.collect(), ", "),
            line("Plans dropped", dropped.collect(), "; "),
            line("Never planned", never.collect(), "; "),
            line("Never used", unused.map(|it| it.0.name.clone()).collect(), ", "),
        ];
        lines.into_iter().flatten().filter(|_| self.ticks > 0).collect()
    }
}

fn line(heading: &str, mut items: Vec<String>, separator: &str) -> Option<Phrase> {
    if items.len() > LONGEST_LIST + 1 {
        let more = format!("and {} more", items.len() - LONGEST_LIST);
        items.splice(LONGEST_LIST.., [more]);
    }
    (!items.is_empty())
        .then(|| Tone::Strong.of(format!("{heading}: ")) + items.join(separator) + ".")
}
