//! Starts a run, by progression or by regression, and restarts one from other values.

use std::sync::Arc;
use std::time::Duration;

use super::quick::QUICK_HEURISTIC;
use super::{GroundTask, HeuristicSpec, Run, SearchConfig, SearchOptions, auto};
use crate::heuristics::Alternation;
use crate::limits::{self, Halt};
use crate::model::Values;
use crate::search::{Observer, Search};
use crate::source::Diagnostic;
use crate::space::{BackwardSpace, ForwardSpace};

impl GroundTask {
    /// A search at iteration 0, with the start on its open list.
    pub fn start(&self, config: &SearchConfig, observer: &mut impl Observer) -> Result<Run, Halt> {
        let spec = self.spec(&config.heuristic)?;
        let space = Arc::new(self.space(config, spec.reads())?);
        limits::spend(space.operators().len())?;
        Self::start_in(space, config, spec, observer)
    }

    /// Starts a run again from other values, keeping all that does not depend on them.
    pub fn restart(&self, run: &mut Run, values: &impl Values) -> Result<(), Halt> {
        let space = Arc::new(ForwardSpace::clone(&run.space).with_start(values));
        let may_earn = self.task().allows_rewards();
        if run.backward.is_some() || may_earn || run.search.heuristic().depends_on_start() {
            let spec = self.spec(&run.config.heuristic)?;
            *run = Self::start_in(space, &run.config, spec, &mut ())?;
        } else {
            run.search.restart(space.clone(), &mut ());
            (run.space, run.elapsed, run.ignored_numbers) = (space, Duration::ZERO, None);
        }
        Ok(())
    }

    /// The same, in a space that has kept what the heuristic reads.
    pub fn start_in(
        space: Arc<ForwardSpace>,
        config: &SearchConfig,
        spec: HeuristicSpec,
        observer: &mut impl Observer,
    ) -> Result<Run, Halt> {
        config.settings.check()?;
        let SearchOptions { rules, prune, backward, .. } = config.settings;
        if rules.below.is_some() && space.has_rewards() {
            let message = "`below` cuts a path off by its cost so far, which a reward may lower";
            return Err(Diagnostic::error(message).with_help("leave it out").into());
        }
        if !backward {
            let (mut config, mut why_chosen) = (config.clone(), None);
            let heuristic = match &spec {
                HeuristicSpec::Auto(hidden) if !rules.alternate => {
                    let choice = auto::choose(&space)?;
                    (config, why_chosen) = choice.verdict.report(&config, hidden);
                    choice.heuristic
                }
                _ if !rules.alternate => spec.build(&space)?,
                HeuristicSpec::BuiltIn(built_in) if built_in.name == QUICK_HEURISTIC => {
                    Box::new(Alternation::new(&space, None)?)
                }
                _ => Box::new(Alternation::new(&space, Some(spec.build(&space)?))?),
            };
            if rules.preferred && !heuristic.has_preferred() {
                let message = format!("`{}` has no preferred operators", config.heuristic);
                let help = "hff, hff-steps, hadd and landmarks have them; or leave out `preferred`";
                return Err(Diagnostic::error(message).with_help(help).into());
            }
            limits::spend(space.operators().len())?;
            return Ok(Run { why_chosen, ..Run::new(&config, space, heuristic, observer) });
        }
        let backward = Arc::new(BackwardSpace::new(&space, prune)?);
        let Some(heuristic) = spec.build_backward(&backward)? else {
            let message = format!(
                "`{}` is a formula over a state, and a backward search has only conditions",
                config.heuristic
            );
            let help = "use a built-in heuristic, such as goal-count, gap, hmax or lmcut";
            return Err(Diagnostic::error(message).with_help(help).into());
        };
        let search = Search::new(backward.clone(), heuristic, rules, observer);
        let (config, why_chosen) = match &spec {
            HeuristicSpec::Auto(hidden) => {
                auto::Verdict::usual("the search is backward").report(config, hidden)
            }
            _ => (config.clone(), None),
        };
        let backward = Some(backward);
        Ok(Run {
            config,
            space,
            backward,
            search,
            elapsed: Duration::ZERO,
            other_bytes: 0,
            why_chosen,
            maximising: None,
            ignored_numbers: None,
        })
    }
}
