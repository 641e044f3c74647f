//! How a step is carried out in the simulated world: a walk, a wait, and then its consequences.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rand::RngExt;

use super::{Environment, TICK_SECONDS, Terrain};
use crate::agent::mind::{ActiveStep, Report};
use crate::agent::routes::Steps;
use crate::model::{Binding, Cell, ExecutionSpec, Map, Walk};

#[derive(Clone, Copy, Default)]
pub struct Job {
    destination: Option<Cell>,
    /// The thing that the agent has reached, which stays until the step is over.
    pub held: Option<u64>,
    /// The seconds that the whole step takes, which are known once the walk is over.
    duration: Option<f64>,
}

impl Environment {
    /// Where the agent is walking to.
    pub fn destination(&self) -> Option<Cell> {
        self.job.destination.filter(|_| self.job.duration.is_none())
    }

    pub(super) fn work(&mut self, effort: &ActiveStep<'_>) -> Report {
        let (script, call) = (self.script.clone(), effort.call);
        let conduct = script.behaviour().conduct(call.action);
        let duration = match self.job.duration {
            Some(duration) => duration,
            None => match conduct.walk.as_ref().and_then(|walk| self.walk(walk, effort)) {
                Some(ControlFlow::Break(report)) => return report,
                _ => effort.elapsed - TICK_SECONDS + self.draw_duration(conduct, effort),
            },
        };
        self.job.duration = Some(duration);
        if effort.elapsed < duration {
            return Report::Running;
        }
        let planned = &script.task.actions[call.action].effects;
        self.undergo(planned, &conduct.consequences, effort.belief, &call.args);
        self.job = Job::default();
        Report::Done(duration)
    }

    /// Without `takes`, a step takes as long as its walk, or else as its cost says.
    fn draw_duration(&mut self, conduct: &ExecutionSpec, effort: &ActiveStep<'_>) -> f64 {
        let Some((least, most)) = &conduct.takes else {
            return if conduct.walk.is_some() { 0.0 } else { effort.cost };
        };
        let [least, most] =
            [least, most].map(|bound| self.evaluate(bound, effort.belief, &effort.call.args));
        (least + (most - least) * self.rng.random::<f64>()).max(0.0)
    }

    /// Takes one step of a walk, and continues only if the agent had arrived. It walks by what
    /// it perceives, which may not be where the thing is.
    fn walk(&mut self, walk: &Walk, effort: &ActiveStep<'_>) -> Option<ControlFlow<Report>> {
        let task = &self.script.task;
        let (terrain, map) = (self.terrain.as_mut()?, task.behaviour.map.as_ref()?);
        let kind = |thing| {
            map.kind_of(task.eval(thing, effort.belief, &mut Binding::of(&effort.call.args)))
        };
        let perceived = |thing| Some(effort.context.nearest(kind(thing)?)?.cell);
        self.job.destination = match (walk, self.job.destination) {
            (Walk::To(thing), _) => match terrain.nearest(kind(thing)?) {
                Some((reached, 0..=1)) => {
                    self.job.held = Some(reached.id);
                    return Some(ControlFlow::Continue(()));
                }
                _ => perceived(thing),
            },
            (_, Some(chosen)) if chosen == terrain.agent => return Some(ControlFlow::Continue(())),
            (_, Some(chosen)) => Some(chosen),
            (Walk::Anywhere { reach }, None) => Some(terrain.somewhere(*reach, 0.5, &mut self.rng)),
            (Walk::AwayFrom { thing, reach }, None) => {
                perceived(thing).and_then(|threat| terrain.refuge(map, threat, *reach))
            }
        };
        if self.job.destination.is_some_and(|cell| terrain.step_towards(map, cell)) {
            return Some(ControlFlow::Break(Report::Running));
        }
        self.job = Job::default();
        Some(ControlFlow::Break(Report::Failed))
    }
}

impl Terrain {
    /// The cell farthest from a threat, preferably among those that the agent would reach first.
    fn refuge(&self, map: &Map, threat: Cell, reach: u32) -> Option<Cell> {
        let from_threat = Steps::from(map, threat);
        let merit = |&(cell, steps): &(Cell, u32)| {
            let distance = from_threat.to(cell).unwrap_or(u32::MAX);
            (distance > steps, distance, Reverse(steps))
        };
        self.steps
            .within(reach)
            .filter(|&(_, steps)| steps > 0)
            .max_by_key(merit)
            .map(|(cell, _)| cell)
    }
}
