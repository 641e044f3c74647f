//! What can be told of a map's places before the search reaches them: the goals, and each h.

use rustc_hash::FxHashMap;

use super::node_picture::trail;
use crate::explain::SearchViewModel;
use crate::ground::FactId;
use crate::model::{ObjectId, Places, Sort, SymbolId, Task, Values, Whereabouts, World};
use crate::space::{ForwardSpace, Space};

/// An estimate for each of more places would hold up the screen.
const MOST_PLACES: usize = 200;

#[derive(Default)]
pub struct Survey {
    pub goals: Vec<ObjectId>,
    pub estimates: FxHashMap<ObjectId, f64>,
}

/// The start, but at another place.
struct Elsewhere<'a> {
    task: &'a Task,
    start: &'a World,
    position: SymbolId,
    from: ObjectId,
    to: ObjectId,
}

impl Values for Elsewhere<'_> {
    fn read(&self, symbol: SymbolId, args: &[ObjectId]) -> Option<f64> {
        let swap = |it| {
            if it == self.from {
                self.to
            } else if it == self.to {
                self.from
            } else {
                it
            }
        };
        match self.task.symbols[symbol].sort {
            _ if symbol != self.position => self.start.read(symbol, args),
            Sort::Truth => self.start.read(symbol, &Vec::from_iter(args.iter().copied().map(swap))),
            _ => Some(self.to.value()),
        }
    }
}

impl Survey {
    /// Only for places that are each one state.
    pub fn of(view_model: &SearchViewModel, places: &Places, start: &World) -> Option<Self> {
        let (task, run) = (view_model.task(), view_model.timeline.run());
        let (Whereabouts::At(expr) | Whereabouts::Wherever(expr)) = places.trail.as_ref()?;
        let (&[position], from) = (&expr.symbols()[..], trail(task, places, start)?) else {
            return None;
        };
        let (ground, mut survey) = (run.space.ground(), Self::default());
        let is_small = places.grid.cells().count() <= MOST_PLACES;
        let mut heuristic = is_small.then(|| run.config.spec.build(&run.space).ok()).flatten();
        for (to, ..) in places.grid.cells() {
            let there = Elsewhere { task, start, position, from, to };
            survey.goals.extend((task.value(&task.goal, &there) == 1.0).then_some(to));
            let Some(heuristic) = &mut heuristic else { continue };
            // A heuristic need not know a place that cannot be reached, or that pruning dropped.
            let facts = ground.variables.valuation(task, &there).facts;
            let mut true_facts = FactId::all(facts.len()).filter(|&fact| facts[fact]);
            if true_facts.all(|fact| ground.bounds.can_be(fact, true)) {
                let space = ForwardSpace::clone(&run.space).with_start(&there);
                if trail(task, places, &space.values(space.start())) == Some(to) {
                    survey.estimates.insert(to, heuristic.estimate(space.start()));
                }
            }
        }
        Some(survey)
    }
}
