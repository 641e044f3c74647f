//! What changes the simulated world: its events, and the consequences of actions.

use rand::RngExt;

use super::Environment;
use crate::agent::mind::scatter;
use crate::model::{Binding, Consequences, Effect, Expr, ObjectId, SymbolId, Values, World};

/// What the world's formulas read: the true state and distances, and the agent's internal variables.
struct TrueState<'a> {
    world: &'a Environment,
    belief: &'a World,
}

impl Values for TrueState<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        let behaviour = self.world.compiled.behaviour();
        match (&behaviour.map, &self.world.terrain) {
            (Some(map), Some(terrain)) if symbol == map.distance => {
                let nearest = terrain.nearest(map.kind_of(args.first()?.value())?);
                Some(nearest.map_or(map.far(), |(_, steps)| steps.into()))
            }
            _ if behaviour.is_internal(symbol) => self.belief.read(symbol, args),
            _ => self.world.truth.read(symbol, args),
        }
    }
}

impl Environment {
    pub(super) fn evaluate(&self, expr: &Expr, belief: &World, args: &[ObjectId]) -> f64 {
        self.compiled.task.eval(expr, &TrueState { world: self, belief }, &mut Binding::of(args))
    }

    /// One tick passes: things move, and then each event is tried in the order written.
    pub(super) fn pass_time(&mut self, belief: &World) {
        let compiled = self.compiled.clone();
        if let (Some(terrain), Some(map)) = (&mut self.terrain, &compiled.behaviour().map) {
            terrain.move_things(map, self.step_execution.held, &mut self.rng);
        }
        for (index, event) in compiled.behaviour().events.iter().enumerate() {
            let value = |expr| self.evaluate(expr, belief, &[]);
            if event.is_only_on_request || event.conditions.iter().any(|test| value(test) != 1.0) {
                continue;
            }
            if event.chance.as_ref().map(value).is_none_or(|odds| self.rng.random::<f64>() < odds) {
                self.trigger_event(index, belief);
            }
        }
    }

    /// Makes an event happen, whatever its conditions and its chance.
    pub fn trigger_event(&mut self, index: usize, belief: &World) {
        let compiled = self.compiled.clone();
        let event = &compiled.behaviour().events[index];
        self.apply_effects(&[], &event.consequences, belief, &[]);
        self.news.extend(event.about.is_some().then_some(index));
    }

    /// All effects read the world as it was. Where `planned` and the consequences both change a
    /// variable, the consequences win. Effects that are undefined do not happen.
    pub(super) fn apply_effects(
        &mut self,
        planned: &[Effect],
        consequences: &Consequences,
        belief: &World,
        args: &[ObjectId],
    ) {
        let compiled = self.compiled.clone();
        let (task, true_state) = (&compiled.task, TrueState { world: self, belief });
        let changes = [planned, &consequences.effects].map(|effects| {
            task.changes(effects, &true_state, &mut Binding::of(args)).unwrap_or_default()
        });
        let kind = |thing| task.behaviour.map.as_ref()?.kind_of(self.evaluate(thing, belief, args));
        let removed: Vec<_> = consequences.removes.iter().filter_map(kind).collect();
        let spawns = consequences.spawns.iter();
        let spawned: Vec<_> =
            spawns.filter_map(|(thing, reach)| Some((kind(thing)?, *reach))).collect();

        for (variable, value) in changes.into_iter().flatten() {
            task.assign(&mut self.truth, variable, value);
        }
        for (variable, sigma) in &consequences.scatter {
            scatter(task, &mut self.truth, variable, *sigma, &mut self.rng);
        }
        if let (Some(terrain), Some(map)) = (&mut self.terrain, &task.behaviour.map) {
            removed.into_iter().for_each(|kind| terrain.remove_nearest(map, kind));
            spawned.into_iter().for_each(|(kind, reach)| terrain.spawn(kind, reach, &mut self.rng));
        }
    }
}
