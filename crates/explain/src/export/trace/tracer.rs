//! Runs a search one iteration at a time, and says what each did.

use std::io::{self, Write};

use super::Sink;
use crate::limits::{Limit, Limits};
use crate::planner::{Run, Termination};
use crate::search::{Key, NodeId, Observer, Pop, Strategy};

#[derive(Clone, Copy, Debug)]
pub struct TraceEvent {
    pub kind: EventKind,
    pub node: NodeId,
    pub g: f64,
    pub h: f64,
    /// g + h, with the weight if there is one.
    pub f: f64,
    /// Its place on the open list, if this event puts it there.
    pub key: Option<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Popped(Pop),
    Pushed,
    /// Pushed, as a cheaper path to an open state.
    Improved,
    /// Pushed, as a cheaper path to a closed state.
    Reopened,
    /// Not pushed, since the heuristic proves the goal to be out of reach.
    DeadEnd,
    /// Not pushed, since its novelty is over the width.
    Pruned,
    /// Taken off the open list by a beam or a hill-climber.
    Dropped,
    /// Made to complete the plan, where the sides of a bidirectional search met.
    Joined,
    /// A round begins from this node.
    Round,
}

impl EventKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Popped(Pop::Expanded) => "expand",
            Self::Popped(Pop::Skipped) => "skip",
            Self::Popped(Pop::Goal) => "goal",
            Self::Pushed => "push",
            Self::Improved => "improve",
            Self::Reopened => "reopen",
            Self::DeadEnd | Self::Popped(Pop::DeadEnd) => "dead-end",
            Self::Popped(Pop::CutOff(_)) => "cut-off",
            Self::Pruned => "prune",
            Self::Dropped => "drop",
            Self::Joined => "join",
            Self::Round => "round",
        }
    }

    /// Whether the event makes its node.
    pub fn is_birth(self) -> bool {
        !matches!(self, Self::Popped(_) | Self::Dropped | Self::Round)
    }
}

pub struct Tracer {
    pub run: Run,
    events: Events,
}

impl Tracer {
    /// Takes a run at iteration 0.
    pub fn new(run: Run) -> Self {
        let (mut events, h) = (Events::default(), run.search.initial_h());
        for root in NodeId::all(run.search.nodes().len()) {
            events.pushed(root, h, h.is_finite().then(Key::default));
        }
        Self { run, events }
    }

    /// Writes the whole search.
    pub fn write(
        &mut self,
        sink: &mut dyn Sink,
        limits: &Limits,
        out: &mut dyn Write,
    ) -> io::Result<Termination> {
        let _scope = Limits { megabytes: usize::MAX, ..*limits }.enter();
        sink.begin(&self.run, out)?;
        self.write_events(sink, out)?;
        let last = limits.iterations.unwrap_or(u64::MAX);
        let ending = loop {
            let next = last.min(self.run.search.counters().iterations + 1);
            let one_step = Limits { iterations: Some(next), time: None, ..*limits };
            let ending = self.run.advance_observed(&one_step, &mut self.events);
            self.write_events(sink, out)?;

            match ending {
                Termination::Limit(Limit::Iterations(done)) if done < last => {}
                ending => break ending,
            }
        };
        let ending = self.run.settle(ending);
        sink.end(&self.run, &ending, out)?;
        Ok(ending)
    }

    /// Fills in g, h and f, which an observer cannot read during a step, and writes the events.
    fn write_events(&mut self, sink: &mut dyn Sink, out: &mut dyn Write) -> io::Result<()> {
        let (search, events) = (&mut self.run.search, &mut self.events.0);
        for event in events.iter_mut() {
            event.g = search.nodes().g(event.node);
            if !event.kind.is_birth() {
                event.h = search.h(event.node);
            }
            event.f = search.rules().strategy.f(event.g, event.h);
            if search.rules().strategy == Strategy::Rbfs {
                let popped =
                    matches!(event.kind, EventKind::Popped(_)).then(|| search.current_priority());
                event.f =
                    event.f.max(event.key.map(|it| it.priority.0).or(popped).unwrap_or(event.f));
            }
        }
        if !events.is_empty() {
            sink.step(&self.run, events, out)?;
        }
        events.clear();
        Ok(())
    }
}

#[derive(Default)]
struct Events(Vec<TraceEvent>);

impl Events {
    fn add(&mut self, kind: EventKind, node: NodeId, h: f64, key: Option<Key>) {
        self.0.push(TraceEvent { kind, node, g: 0.0, h, f: 0.0, key });
    }
}

impl Observer for Events {
    fn pushed(&mut self, node: NodeId, h: f64, key: Option<Key>) {
        let kind = match key {
            Some(_) => EventKind::Pushed,
            None if h.is_finite() => EventKind::Pruned,
            None => EventKind::DeadEnd,
        };
        self.add(kind, node, h, key);
    }

    fn joined(&mut self, node: NodeId) {
        self.add(EventKind::Joined, node, 0.0, None);
    }

    fn dropped(&mut self, node: NodeId) {
        self.add(EventKind::Dropped, node, 0.0, None);
    }

    fn round_began(&mut self, root: NodeId, _: f64) {
        self.add(EventKind::Round, root, 0.0, None);
    }

    fn recorded(&mut self, _: NodeId, supersedes: Option<NodeId>, reopens: bool) {
        let Some(event) = self.0.last_mut() else { return };
        if event.kind == EventKind::Pushed && supersedes.is_some() {
            event.kind = if reopens { EventKind::Reopened } else { EventKind::Improved };
        }
    }

    fn recorded_afresh(&mut self, _: NodeId, _: NodeId) {}

    fn popped(&mut self, node: NodeId, outcome: Pop) {
        self.add(EventKind::Popped(outcome), node, 0.0, None);
    }
}
