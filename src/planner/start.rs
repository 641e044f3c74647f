//! Starts a run: forwards or backwards, afresh or from other values.

use std::sync::Arc;
use std::time::Duration;

use super::{Contestant, Problem, Recipe, Run, Settings};
use crate::ground::{Halt, Progress};
use crate::model::Values;
use crate::search::{Observer, Search};
use crate::source::Diagnostic;
use crate::space::{Backward, Forward};

impl Problem {
    /// A search at iteration 0, with the start on its open list.
    pub fn start(
        &self,
        contestant: &Contestant,
        progress: &Progress,
        observer: &mut impl Observer,
    ) -> Result<Run, Halt> {
        let recipe = self.recipe(&contestant.heuristic)?;
        let space = Arc::new(self.space(contestant, recipe.reads())?);
        Self::start_in(space, contestant, recipe, progress, observer)
    }

    /// Starts a run again from other values, keeping all that does not depend on them.
    pub fn restart(
        &self,
        run: &mut Run,
        values: &impl Values,
        progress: &Progress,
    ) -> Result<(), Halt> {
        let space = Arc::new(Forward::clone(&run.space).with_start(values));
        if run.backward.is_some() || run.search.heuristic().depends_on_start() {
            let recipe = self.recipe(&run.contestant.heuristic)?;
            *run = Self::start_in(space, &run.contestant, recipe, progress, &mut ())?;
        } else {
            run.search.restart(space.clone(), &mut ());
            (run.space, run.elapsed) = (space, Duration::ZERO);
        }
        Ok(())
    }

    /// As [`Self::start`], in a space with whatever start, goal or costs.
    pub fn start_in(
        space: Arc<Forward>,
        contestant: &Contestant,
        recipe: Recipe,
        progress: &Progress,
        observer: &mut impl Observer,
    ) -> Result<Run, Halt> {
        let Settings { rules, prune, backward, .. } = contestant.settings;
        if !backward {
            let heuristic = recipe.build(&space, progress)?;
            return Ok(Run::new(contestant, space, heuristic, observer));
        }
        let backward = Arc::new(Backward::new(&space, prune, progress)?);
        let Recipe::BuiltIn(built_in) = recipe else {
            let name = &contestant.heuristic;
            return Err(Diagnostic::error(format!(
                "`{name}` is a formula over a state, and a backward search has only conditions"
            ))
            .with_help("use a built-in heuristic, such as goal-count, gap, hmax or lmcut")
            .into());
        };
        let heuristic = built_in.build_backward(&backward, progress)?;
        let search = Search::new(backward.clone(), heuristic, rules, observer);
        let (contestant, backward) = (contestant.clone(), Some(backward));
        Ok(Run { contestant, space, backward, search, elapsed: Duration::ZERO })
    }
}
