//! From the name of a heuristic, or an expression, to the means of building it.

use std::sync::Arc;

use super::{GroundTask, SearchConfig, SearchOptions};
use crate::goap::{self, Purpose};
use crate::ground::{Num, Read};
use crate::heuristics::{BUILT_IN, BuiltIn, FormulaHeuristic, Heuristic, Potential};
use crate::limits::Halt;
use crate::model::{Expr, NamedExpr};
use crate::source::{Diagnostic, Error, Source, did_you_mean, nearest};
use crate::space::ForwardSpace;

/// The built-ins of the first release, which are older than any variable of the same name.
const RESERVED: [&str; 9] =
    ["zero", "blind", "goal-count", "gap", "hmax", "hadd", "hff", "lmcut", "perfect"];

/// A heuristic that can be asked for by name.
#[derive(Clone, Debug)]
pub struct NamedHeuristic {
    pub name: String,
    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    pub about: String,
}

/// A heuristic that has been looked up, and is ready to be built over a space.
#[derive(Clone)]
pub enum HeuristicSpec {
    BuiltIn(&'static BuiltIn),
    Formula(Arc<Expr>, Arc<Num>),
}

impl HeuristicSpec {
    pub fn build(&self, space: &ForwardSpace) -> Result<Box<dyn Heuristic>, Halt> {
        match self {
            Self::BuiltIn(built_in) => (built_in.build)(space),
            Self::Formula(written, ground) => {
                Ok(Box::new(FormulaHeuristic::new(space, written.clone(), ground.clone())))
            }
        }
    }

    /// The variables that it reads, which pruning must keep.
    pub fn reads(&self) -> Vec<Read> {
        let mut reads = Vec::new();
        if let Self::Formula(_, ground) = self {
            ground.visit_reads(&mut |read| reads.push(read));
        }
        reads
    }
}

impl GroundTask {
    /// The heuristic that the scenario names, or else the strongest that is admissible.
    pub fn default_heuristic(&self) -> &str {
        self.task().presentation.default_heuristic.as_deref().unwrap_or("lmcut")
    }

    /// The scenario's own heuristics, then the built-in ones that they do not hide.
    pub fn heuristics(&self) -> Vec<NamedHeuristic> {
        let declared = self.task().heuristics.iter().map(|declared| NamedHeuristic {
            name: declared.name.clone(),
            about: declared.about.clone().unwrap_or_else(|| declared.expr.span.text().into()),
        });
        let built_in = BUILT_IN.iter().filter(|built_in| !self.hides(built_in.name));
        declared
            .chain(built_in.map(|b| NamedHeuristic { name: b.name.into(), about: b.about.into() }))
            .collect()
    }

    fn declared(&self, name: &str) -> Option<&Expr> {
        let is_named = |own: &&NamedExpr| own.name.to_lowercase() == name;
        self.task().heuristics.iter().find(is_named).map(|own| &own.expr)
    }

    /// Whether the task gives a built-in's name a meaning of its own, as a heuristic or a number.
    pub fn hides(&self, name: &str) -> bool {
        let task = self.task();
        let symbols = task.symbols.iter().map(|symbol| &symbol.name);
        let mut names = symbols.chain(task.definitions.iter().map(|it| &it.name));
        let is_number =
            || goap::expression(task, &Source::new("-H", name), Purpose::Number).is_ok();
        self.declared(name).is_some()
            || !RESERVED.contains(&name)
                && names.any(|own| own.to_lowercase() == name)
                && is_number()
    }

    /// The bound that `potential` derives, as an expression of the scenario language.
    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    pub fn derived_formula(&self) -> Result<String, Halt> {
        let space = self.space(&SearchConfig::new("potential", Default::default()), Vec::new())?;
        Ok(Potential::new(&space)?.expression())
    }

    /// Looks up a name, or else reads an expression.
    pub fn spec(&self, heuristic: &str) -> Result<HeuristicSpec, Error> {
        let name = heuristic.to_lowercase();
        let built_in = BuiltIn::named(if name == "domain" { "gap" } else { &name });
        let built_in = built_in.filter(|_| !self.hides(&name));
        let written = match (self.declared(&name), built_in) {
            (Some(declared), _) => declared.clone(),
            (None, Some(built_in)) => return Ok(HeuristicSpec::BuiltIn(built_in)),
            (None, None) => {
                goap::expression(self.task(), &Source::new("-H", heuristic), Purpose::Number)
                    .map_err(|error| self.unknown_name(heuristic).map_or(error, Error::from))?
            }
        };
        self.formula(written)
    }

    pub fn formula(&self, written: Expr) -> Result<HeuristicSpec, Error> {
        let ground = self.ground.number(&written)?;
        Ok(HeuristicSpec::Formula(Arc::new(written), Arc::new(ground)))
    }

    /// A bare word that means nothing was probably meant as a heuristic's name.
    fn unknown_name(&self, word: &str) -> Option<Diagnostic> {
        if let Some(mistake) = SearchOptions::mistaken_for_heuristic(word) {
            return Some(mistake);
        }
        let known = self.heuristics();
        let names: Vec<_> = known.iter().map(|heuristic| &heuristic.name[..]).collect();
        let help = match nearest(word, names.iter().copied().chain(["domain"])) {
            Some(name) => did_you_mean(name),
            None if word.contains('-') => return None,
            None => format!("write an expression, or use one of {}", names.join(", ")),
        };
        let is_bare = word.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        let message = format!("there is no heuristic called `{word}`");
        is_bare.then(|| Diagnostic::error(message).with_help(help))
    }
}
