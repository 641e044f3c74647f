//! How a step is carried out in the simulated world: a walk, a wait, and then its consequences.

use std::cmp::Reverse;

use rand::RngExt;

use super::{Environment, TICK_SECONDS, Terrain};
use crate::agent::mind::{ActiveStep, StepProgress};
use crate::agent::routes::DistanceField;
use crate::model::{Binding, Cell, ExecutionSpec, Map, Walk};

#[derive(Clone, Copy, Default)]
pub struct StepExecution {
    destination: Option<Cell>,
    /// The thing that the agent has reached, which stays until the step is over.
    pub held: Option<u64>,
    /// The seconds that the whole step takes, which are known once the walk is over.
    duration: Option<f64>,
}

impl Environment {
    /// Where the agent is walking to.
    pub fn destination(&self) -> Option<Cell> {
        self.step_execution.destination.filter(|_| self.step_execution.duration.is_none())
    }

    pub(super) fn work(&mut self, step: &ActiveStep<'_>) -> StepProgress {
        let (compiled, call) = (self.compiled.clone(), step.call);
        let execution = compiled.behaviour().execution(call.action);
        let duration = match self.step_execution.duration {
            Some(duration) => duration,
            None => match execution.walk.as_ref().and_then(|walk| self.walk(walk, step)) {
                Some(report) => return report,
                None => step.elapsed - TICK_SECONDS + self.draw_duration(execution, step),
            },
        };
        self.step_execution.duration = Some(duration);
        if step.elapsed < duration {
            return StepProgress::Running;
        }
        let planned = &compiled.task.actions[call.action].effects;
        self.apply_effects(planned, &execution.consequences, step.belief, &call.args);
        self.step_execution = StepExecution::default();
        StepProgress::Done(duration)
    }

    /// Without `takes`, a step takes as long as its walk, or else as its cost says.
    fn draw_duration(&mut self, execution: &ExecutionSpec, step: &ActiveStep<'_>) -> f64 {
        let Some((least, most)) = &execution.takes else {
            return if execution.walk.is_some() { 0.0 } else { step.cost };
        };
        let [least, most] = [least, most].map(|it| self.evaluate(it, step.belief, &step.call.args));
        (least + (most - least) * self.rng.random::<f64>()).max(0.0)
    }

    /// Takes one step of a walk, or returns `None` if the agent had arrived. It walks by what
    /// it perceives, which may not be where the thing is.
    fn walk(&mut self, walk: &Walk, step: &ActiveStep<'_>) -> Option<StepProgress> {
        let (task, args) = (&self.compiled.task, &step.call.args);
        let (terrain, map) = (self.terrain.as_mut()?, task.behaviour.map.as_ref()?);
        let kind = |thing| map.kind_of(task.eval(thing, step.belief, &mut Binding::of(args)));
        let perceived = |thing| Some(step.context.nearest(kind(thing)?)?.cell);
        self.step_execution.destination = match (walk, self.step_execution.destination) {
            (Walk::To(thing), _) => match terrain.nearest(kind(thing)?) {
                Some((reached, 0..=1)) => {
                    self.step_execution.held = Some(reached.id);
                    return None;
                }
                _ => perceived(thing),
            },
            (_, Some(chosen)) if chosen == terrain.agent => return None,
            (_, Some(chosen)) => Some(chosen),
            (&Walk::Anywhere { reach }, _) => Some(terrain.random_cell(reach, 0.5, &mut self.rng)),
            (Walk::AwayFrom { thing, reach }, _) => {
                perceived(thing).and_then(|threat| terrain.refuge(map, threat, *reach))
            }
        };
        if self.step_execution.destination.is_some_and(|cell| terrain.step_towards(map, cell)) {
            return Some(StepProgress::Running);
        }
        self.step_execution = StepExecution::default();
        Some(StepProgress::Failed)
    }
}

impl Terrain {
    /// The cell farthest from a threat, preferably among those that the agent would reach first.
    fn refuge(&self, map: &Map, threat: Cell, reach: u32) -> Option<Cell> {
        let from_threat = DistanceField::from(map, threat);
        let merit = |&(cell, steps): &(Cell, u32)| {
            let distance = from_threat.to(cell).unwrap_or(u32::MAX);
            (distance > steps, distance, Reverse(steps))
        };
        let elsewhere = self.steps.within(reach).filter(|&(_, steps)| steps > 0);
        elsewhere.max_by_key(merit).map(|(cell, _)| cell)
    }
}
