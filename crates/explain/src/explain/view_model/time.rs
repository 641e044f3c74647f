//! What a node of a search over time has besides its facts.

use super::SearchViewModel;
use crate::explain::obstacle::show_obstruction;
use crate::explain::{NearMiss, Phrase, Tone};
use crate::ground::OperatorId;
use crate::model::Schedule;
use crate::search::NodeId;
use crate::source::text::number;
use crate::timeline::NodeStatus;

impl SearchViewModel {
    /// Each action that runs, with the time that it has left.
    pub fn running(&self, node: NodeId) -> Vec<Phrase> {
        let Some(timed) = &self.timeline.run().timed else { return Vec::new() };
        let running = timed.running(self.timeline.nodes().state(node)).into_iter();
        let running = running.filter(|it| timed.task.activities[it.0].run.is_some());
        let show = |(id, left)| {
            Tone::Notice.of(timed.task.name(id)) + Tone::Faint.of(format!(" {} left", number(left)))
        };
        running.map(show).collect()
    }

    /// A goal has the schedule that is reported, and any other node the times of the search.
    pub(super) fn schedule(&self, node: NodeId) -> Option<(Schedule, f64)> {
        let run = self.timeline.run();
        match self.timeline.status(node) {
            NodeStatus::Goal if run.task().task().is_durative() => {
                Some((run.found(node).schedule?, f64::INFINITY))
            }
            _ => run.timed.as_ref().and_then(|_| run.sequence(node).in_order(run.task().task())),
        }
    }

    /// The actions that were not `tried`. Those that only time rules out come first.
    pub(super) fn misses(&self, node: NodeId, mut tried: Vec<OperatorId>) -> Vec<NearMiss> {
        let Some(timed) = &self.timeline.run().timed else { return self.formatter.misses(&tried) };
        let (task, state) = (&timed.task, self.timeline.nodes().state(node));
        let mut misses = Vec::new();
        for (operator, why) in timed.obstructions(state) {
            let (reason, span) = show_obstruction(task, operator, &why);
            misses.push(NearMiss { call: self.action(operator), reason, span });
            tried.push(operator);
        }
        // That what has not started cannot end is no news.
        let running =
            timed.running(state).into_iter().flat_map(|it| &task.activities[it.0].operators[1]);
        let due = Vec::from_iter(running.map(|&it| self.action(it)));
        let actions = task.ground.task.actions.iter().enumerate();
        let is_end =
            |at: usize| task.whole.task.actions.get(at).is_none_or(|it| it.fixed_time.is_some());
        let ends =
            Vec::from_iter(actions.filter(|it| is_end(it.0)).map(|it| format!("({}", it.1.name)));
        let is_news = |miss: &NearMiss| {
            let is_of = |name: &String| {
                miss.call.strip_prefix(name).is_some_and(|it| it.starts_with([' ', ')']))
            };
            due.contains(&miss.call) || !ends.iter().any(is_of)
        };
        misses.extend(self.formatter.misses(&tried).into_iter().filter(is_news));
        misses
    }
}
