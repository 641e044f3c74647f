//! A grounded task, and the heuristics that can be run on it.

use std::sync::Arc;
use std::time::Duration;

use super::{Contestant, Run, Settings};
use crate::goap::{self, Purpose};
use crate::ground::{Cond, Ground, Halt, Kept, Num, Progress, Read, Starts};
use crate::heuristics::{BUILT_IN, BuiltIn, Formula, Heuristic};
use crate::model::{Expr, Task, Values};
use crate::search::{Observer, Search};
use crate::source::{Diagnostic, Error, Source, nearest};
use crate::space::{Backward, Forward};

/// Cheap to clone.
#[derive(Clone)]
pub struct Problem {
    pub ground: Arc<Ground>,
}

/// A heuristic that can be asked for by name.
#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub about: String,
}

/// A heuristic that has been looked up, and is ready to be built over a space.
#[derive(Clone)]
pub enum Recipe {
    BuiltIn(&'static BuiltIn),
    Formula(Arc<Expr>, Arc<Num>),
}

impl Recipe {
    pub fn build(&self, space: &Forward, progress: &Progress) -> Result<Box<dyn Heuristic>, Halt> {
        match self {
            Self::BuiltIn(built_in) => (built_in.build)(space, progress),
            Self::Formula(written, ground) => {
                Ok(Box::new(Formula::new(space, written.clone(), ground.clone())))
            }
        }
    }

    /// What must survive pruning for its sake.
    pub fn reads(&self) -> Vec<Read> {
        let mut reads = Vec::new();
        if let Self::Formula(_, ground) = self {
            ground.visit_reads(&mut |read| reads.push(read));
        }
        reads
    }
}

impl Problem {
    pub fn new(task: Arc<Task>, progress: &Progress) -> Result<Self, Halt> {
        let problem = Self { ground: Arc::new(Ground::new(task, Starts::Given, progress)?) };
        problem.check_mentions()?;
        Ok(problem)
    }

    /// Reports a wrong contestant in a scenario at its line, before a class is waiting for it.
    fn check_mentions(&self) -> Result<(), Error> {
        let mut diagnostics = Vec::new();
        for (text, span) in &self.task().presentation.mentions {
            let contestant = Contestant::parse(text, Default::default());
            if let Err(error) = contestant.and_then(|named| self.recipe(&named.heuristic)) {
                diagnostics.extend(error.diagnostics.into_iter().map(|mistake| mistake.at(span)));
            }
        }
        if diagnostics.is_empty() { Ok(()) } else { Err(Error { diagnostics }) }
    }

    /// For an agent, which plans from whatever state it finds itself in.
    pub fn for_any_start(task: Arc<Task>, progress: &Progress) -> Result<Self, Halt> {
        Ok(Self { ground: Arc::new(Ground::new(task, Starts::Any, progress)?) })
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.ground.task
    }

    /// The one that the scenario names, or else the strongest that is admissible.
    pub fn default_heuristic(&self) -> &str {
        self.task().presentation.default_heuristic.as_deref().unwrap_or("lmcut")
    }

    pub fn default_contestants(&self) -> Vec<String> {
        match &self.task().presentation.contestants[..] {
            [] => vec!["goal-count".into(), "domain".into()],
            named => named.to_vec(),
        }
    }

    /// As [`Self::default_heuristic`], but never a formula where that cannot be used.
    pub fn default_heuristic_for(&self, settings: &Settings) -> &str {
        self.usable(self.default_heuristic(), settings)
    }

    /// The heuristic itself, or else the strongest that can stand in for it.
    pub fn usable<'a>(&self, heuristic: &'a str, settings: &Settings) -> &'a str {
        if self.suits(heuristic, settings) { heuristic } else { "lmcut" }
    }

    pub fn default_contestants_for(&self, settings: &Settings) -> Vec<String> {
        let usual = self.default_contestants();
        match usual.iter().all(|label| self.suits(label, settings)) {
            true => usual,
            false => vec!["goal-count".into(), "gap".into()],
        }
    }

    /// A formula reads a state, and a backward search has none to offer.
    fn suits(&self, label: &str, settings: &Settings) -> bool {
        let Ok(contestant) = Contestant::parse(label, *settings) else { return true };
        !contestant.settings.backward
            || !matches!(self.recipe(&contestant.heuristic), Ok(Recipe::Formula(..)))
    }

    /// The scenario's own heuristics, then the built-in ones that they do not hide.
    pub fn heuristics(&self) -> Vec<Choice> {
        let declared = self.task().heuristics.iter().map(|declared| Choice {
            name: declared.name.clone(),
            about: declared.about.clone().unwrap_or_else(|| declared.expr.span.text().into()),
        });
        let built_in = BUILT_IN.iter().filter(|built_in| self.declared(built_in.name).is_none());
        declared
            .chain(built_in.map(|b| Choice { name: b.name.into(), about: b.about.into() }))
            .collect()
    }

    fn declared(&self, name: &str) -> Option<&Expr> {
        let mut declared = self.task().heuristics.iter();
        declared
            .find(|heuristic| heuristic.name.to_lowercase() == name)
            .map(|heuristic| &heuristic.expr)
    }

    /// Looks up a name, or else reads an expression.
    pub fn recipe(&self, heuristic: &str) -> Result<Recipe, Error> {
        let name = heuristic.to_lowercase();
        let built_in =
            BUILT_IN.iter().find(|b| b.name == name || (b.name, &*name) == ("gap", "domain"));
        let written = match (self.declared(&name), built_in) {
            (Some(declared), _) => declared.clone(),
            (None, Some(built_in)) => return Ok(Recipe::BuiltIn(built_in)),
            (None, None) => {
                goap::expression(self.task(), &Source::new("-H", heuristic), Purpose::Number)
                    .map_err(|error| self.unknown_name(heuristic).map_or(error, Error::from))?
            }
        };
        let ground = self.ground.number(&written)?;
        Ok(Recipe::Formula(Arc::new(written), Arc::new(ground)))
    }

    /// A bare word that means nothing was probably meant as a heuristic's name.
    fn unknown_name(&self, word: &str) -> Option<Diagnostic> {
        let choices = self.heuristics();
        let names = || choices.iter().map(|choice| &choice.name[..]);
        let help = match nearest(word, names().chain(["domain"])) {
            Some(name) => format!("did you mean `{name}`?"),
            None if word.contains('-') => return None,
            None => format!(
                "write an expression, or use one of {}",
                names().collect::<Vec<_>>().join(", ")
            ),
        };
        let is_bare = word.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        is_bare.then(|| {
            Diagnostic::error(format!("there is no heuristic called `{word}`")).with_help(help)
        })
    }

    /// The space that a contestant searches. `also` survives pruning, as does the state's name.
    pub fn space(&self, contestant: &Contestant, also: Vec<Read>) -> Result<Forward, Error> {
        self.space_towards(&self.ground.goals, contestant, also)
    }

    /// The same, but pruned for other goals than the task's.
    pub fn space_towards(
        &self,
        goals: &[Cond],
        contestant: &Contestant,
        mut also: Vec<Read>,
    ) -> Result<Forward, Error> {
        let Self { ground } = self;
        if contestant.settings.buckets
            && ground.task.symbols.iter().all(|symbol| symbol.bucket.is_none())
        {
            let help = "give a number a `bucket` in its scenario, or search without them";
            return Err(Diagnostic::error("this task declares no buckets").with_help(help).into());
        }
        if let Some(name) = &ground.task.presentation.state_name {
            ground.number(name)?.visit_reads(&mut |read| also.push(read));
        }
        let kept = match contestant.settings.prune {
            true => Kept::relevant(ground, goals, &also),
            false => Kept::everything(ground),
        };
        Ok(Forward::new(ground.clone(), kept, contestant.settings.buckets))
    }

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
            let search =
                Search::new(space.clone(), recipe.build(&space, progress)?, rules, observer);
            return Ok(Run::new(contestant.clone(), space, search));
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
        Ok(Run { backward: Some(backward), ..Run::new(contestant.clone(), space, search) })
    }
}
