//! From the name of a heuristic, or an expression, to the means of building it.

use std::sync::Arc;

use super::{GroundTask, SearchConfig, SearchOptions, auto};
use crate::goap::{self, Purpose};
use crate::ground::{Num, Read};
use crate::heuristics::{
    BUILT_IN, BackwardDescent, BuiltIn, FormulaHeuristic, Heuristic, Maximum, NamedPatterns,
    Potential,
};
use crate::limits::Halt;
use crate::model::{Expr, NamedExpr};
use crate::source::{Diagnostic, Error, Source, did_you_mean, nearest, text};
use crate::space::{BackwardSpace, ForwardSpace};

/// The built-ins of the first release, which are older than any variable of the same name.
const RESERVED: [&str; 9] =
    ["zero", "blind", "goal-count", "gap", "hmax", "hadd", "hff", "lmcut", "perfect"];

/// A heuristic that can be asked for by name.
#[derive(Clone, Debug)]
pub struct NamedHeuristic {
    pub name: String,
    pub about: String,
}

/// A heuristic that has been looked up, and is ready to be built over a space.
#[derive(Clone)]
pub enum HeuristicSpec {
    BuiltIn(&'static BuiltIn),
    Formula(Arc<Expr>, Arc<Num>),
    /// With the names that it must not report under, since the task has taken them.
    Auto(Vec<&'static str>),
    Patterns(NamedPatterns),
    Maximum(Vec<(String, HeuristicSpec)>),
}

impl HeuristicSpec {
    pub fn build(&self, space: &ForwardSpace) -> Result<Box<dyn Heuristic>, Halt> {
        match self {
            Self::BuiltIn(built_in) => (built_in.build)(space),
            Self::Formula(written, ground) => {
                Ok(Box::new(FormulaHeuristic::new(space, written.clone(), ground.clone())))
            }
            Self::Auto(_) => Ok(auto::choose(space)?.heuristic),
            Self::Patterns(patterns) => Ok(Box::new(patterns.build(space)?)),
            Self::Maximum(parts) => {
                let build = |(name, part): &(String, Self)| Ok((name.clone(), part.build(space)?));
                Ok(Box::new(Maximum::new(parts.iter().map(build).collect::<Result<_, Halt>>()?)))
            }
        }
    }

    /// `None` if it holds a formula, which reads a state and so cannot estimate a subgoal.
    pub fn build_backward(
        &self,
        space: &Arc<BackwardSpace>,
    ) -> Result<Option<Box<dyn Heuristic>>, Halt> {
        Ok(match self {
            Self::BuiltIn(built_in) => Some(built_in.build_backward(space)?),
            Self::Formula(..) => None,
            Self::Auto(_) => {
                BuiltIn::named(auto::USUAL).map(|it| it.build_backward(space)).transpose()?
            }
            Self::Patterns(patterns) => {
                Some(BackwardDescent::boxed(space, patterns.build(&space.forward)?))
            }
            Self::Maximum(parts) => {
                let mut built = Vec::new();
                for (name, part) in parts {
                    let Some(part) = part.build_backward(space)? else { return Ok(None) };
                    built.push((name.clone(), part));
                }
                Some(Box::new(Maximum::new(built)))
            }
        })
    }

    pub fn has_formula(&self) -> bool {
        match self {
            Self::Maximum(parts) => parts.iter().any(|(_, part)| part.has_formula()),
            other => matches!(other, Self::Formula(..)),
        }
    }

    /// The variables that it reads, which pruning must keep.
    pub fn reads(&self) -> Vec<Read> {
        let mut reads = Vec::new();
        match self {
            Self::Formula(_, ground) => ground.visit_reads(&mut |read| reads.push(read)),
            Self::Patterns(patterns) => reads.extend(patterns.reads()),
            Self::Maximum(parts) => reads.extend(parts.iter().flat_map(|(_, part)| part.reads())),
            Self::BuiltIn(_) | Self::Auto(_) => {}
        }
        reads
    }
}

impl GroundTask {
    /// The heuristic that the scenario names, or else `auto`.
    pub fn default_heuristic(&self) -> &str {
        let is_hidden = || self.hides(auto::NAME) || self.hides(auto::USUAL);
        let named = self.task().presentation.default_heuristic.as_deref();
        named.unwrap_or_else(|| if is_hidden() { auto::USUAL } else { auto::NAME })
    }

    /// The same for a game, which cannot wait for the trials of `auto`.
    pub fn prompt_default_heuristic(&self) -> &str {
        self.task().presentation.default_heuristic.as_deref().unwrap_or(auto::USUAL)
    }

    /// The scenario's own heuristics, then the built-in ones that they do not hide.
    pub fn heuristics(&self) -> Vec<NamedHeuristic> {
        let declared = self.task().heuristics.iter().map(|declared| NamedHeuristic {
            name: declared.name.clone(),
            about: declared.about.clone().unwrap_or_else(|| declared.expr.span.text().into()),
        });
        let built_in =
            BUILT_IN.iter().map(|it| (it.name, it.about)).chain([(auto::NAME, auto::ABOUT)]);
        let built_in = built_in.filter(|(name, _)| !self.hides(name));
        declared
            .chain(
                built_in
                    .map(|(name, about)| NamedHeuristic { name: name.into(), about: about.into() }),
            )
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
    pub fn derived_formula(&self) -> Result<String, Halt> {
        let space = self.space(&SearchConfig::new("potential", Default::default()), Vec::new())?;
        if space.has_rewards() {
            let message = "no formula is derived for a task whose actions earn rewards";
            let help = "prices bound only costs of 0 or more; `solve` finds the best plan";
            return Err(Error::from(Diagnostic::error(message).with_help(help)).into());
        }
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
            (None, None) if name == auto::NAME && !self.hides(&name) => {
                let hidden = auto::CANDIDATES.into_iter().filter(|name| self.hides(name));
                return Ok(HeuristicSpec::Auto(hidden.collect()));
            }
            (None, None) => {
                match goap::expression(self.task(), &Source::new("-H", heuristic), Purpose::Number)
                {
                    Ok(written) => written,
                    Err(error) => {
                        let otherwise =
                            || Err(self.unknown_name(heuristic).map_or(error, Error::from));
                        return self.compound(heuristic).unwrap_or_else(otherwise);
                    }
                }
            }
        };
        self.formula(written)
    }

    /// `pdb(a, b)`, or a `max` with a built-in among its arguments. An expression that is spelt the
    /// same comes first.
    fn compound(&self, text: &str) -> Option<Result<HeuristicSpec, Error>> {
        let (function, arguments) = text.strip_suffix(')')?.split_once('(')?;
        let parts = text::split_outside_parentheses(arguments, ',')?;
        let is_built_in = |part: &&str| {
            let name = part.split('(').next().unwrap_or_default().trim().to_lowercase();
            name == auto::NAME || BuiltIn::named(&name).is_some()
        };
        match &*function.trim().to_lowercase() {
            "pdb" => Some(
                NamedPatterns::parse(&self.ground, arguments)
                    .map(HeuristicSpec::Patterns)
                    .map_err(Error::from),
            ),
            "max" if parts.iter().any(is_built_in) && parts.contains(&"") => {
                Some(Err(Diagnostic::error("an argument of `max` is missing").into()))
            }
            "max" if parts.iter().any(is_built_in) => {
                let parts = parts.iter().map(|&part| Ok((part.to_owned(), self.spec(part)?)));
                Some(parts.collect::<Result<_, _>>().map(HeuristicSpec::Maximum))
            }
            _ => None,
        }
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
