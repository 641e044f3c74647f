//! From the name of a heuristic, or an expression, to the means of building it.

use std::sync::Arc;

use super::options::misspelt;
use super::request::BuildOwn;
use super::{GroundTask, auto};
use crate::goap::{self, BUILT_IN_PREFIX, Purpose};
use crate::ground::{Num, Read};
use crate::heuristics::{
    BackwardDescent, BuiltIn, Distance, FormulaHeuristic, Heuristic, Maximum, NamedPatterns,
};
use crate::limits::Halt;
use crate::model::{Expr, NamedExpr};
use crate::source::{Diagnostic, Error, Source, did_you_mean, nearest, text};
use crate::space::{BackwardSpace, ForwardSpace};

/// A heuristic that can be asked for by name.
#[derive(Clone, Debug)]
pub struct NamedHeuristic {
    pub name: String,
    pub about: String,
}

/// A heuristic that has been looked up, and is ready to be built over a space.
#[derive(Clone)]
pub enum HeuristicSpec {
    BuiltIn(BuiltIn),
    Formula(Arc<Expr>, Arc<Num>),
    Distance(Distance),
    Auto,
    Own(BuildOwn),
    Patterns(NamedPatterns),
    Maximum(Vec<(String, HeuristicSpec)>),
}

impl HeuristicSpec {
    pub fn build(&self, space: &ForwardSpace) -> Result<Box<dyn Heuristic>, Halt> {
        match self {
            Self::BuiltIn(built_in) => built_in.build(space),
            Self::Formula(written, ground) => {
                Ok(Box::new(FormulaHeuristic::new(space, written.clone(), ground.clone())))
            }
            Self::Distance(it) => Ok(it.over(space).expect("it was resolved for a terrain")),
            Self::Auto => Ok(auto::choose(space)?.1),
            Self::Own(build) => Ok(build(space)),
            Self::Patterns(patterns) => Ok(Box::new(patterns.build(space)?)),
            Self::Maximum(parts) => maximum(parts, |part| part.build(space)),
        }
    }

    pub fn build_backward(&self, space: &Arc<BackwardSpace>) -> Result<Box<dyn Heuristic>, Halt> {
        match self {
            Self::BuiltIn(built_in) => built_in.build_backward(space),
            Self::Formula(..) | Self::Distance(_) | Self::Own(_) => {
                unreachable!("it conflicts with `backward`")
            }
            Self::Auto => auto::USUAL.build_backward(space),
            Self::Patterns(it) => Ok(BackwardDescent::boxed(space, it.build(&space.forward)?)),
            Self::Maximum(parts) => maximum(parts, |part| part.build_backward(space)),
        }
    }

    pub fn has_preferred(&self) -> bool {
        matches!(self, Self::BuiltIn(built_in) if built_in.has_preferred())
    }

    /// Whether it reads a whole state, and so cannot estimate a subgoal.
    pub fn has_formula(&self) -> bool {
        match self {
            Self::Maximum(parts) => parts.iter().any(|(_, part)| part.has_formula()),
            other => matches!(other, Self::Formula(..) | Self::Distance(_) | Self::Own(_)),
        }
    }

    /// The variables that it reads, which pruning must keep.
    pub fn reads(&self) -> Vec<Read> {
        let mut reads = Vec::new();
        match self {
            Self::Formula(_, ground) => ground.visit_reads(&mut |read| reads.push(read)),
            Self::Patterns(patterns) => reads.extend(patterns.reads()),
            Self::Maximum(parts) => reads.extend(parts.iter().flat_map(|(_, part)| part.reads())),
            Self::BuiltIn(_) | Self::Distance(_) | Self::Auto | Self::Own(_) => {}
        }
        reads
    }
}

pub(super) fn maximum(
    parts: &[(String, HeuristicSpec)],
    build: impl Fn(&HeuristicSpec) -> Result<Box<dyn Heuristic>, Halt>,
) -> Result<Box<dyn Heuristic>, Halt> {
    let built = parts.iter().map(|(name, part)| Ok((name.clone(), build(part)?)));
    Ok(Box::new(Maximum::new(built.collect::<Result<_, Halt>>()?)))
}

/// `domain` is the scenario's own bound, or else `gap`.
fn built_in_named(name: &str) -> Option<HeuristicSpec> {
    match name {
        auto::NAME => Some(HeuristicSpec::Auto),
        "domain" => Some(HeuristicSpec::BuiltIn(BuiltIn::Gap)),
        _ if let Some(distance) = Distance::named(name) => Some(HeuristicSpec::Distance(distance)),
        _ => BuiltIn::named(name).map(HeuristicSpec::BuiltIn),
    }
}

impl GroundTask {
    /// The scenario's own heuristics, then the built-in ones.
    pub fn heuristics(&self) -> Vec<NamedHeuristic> {
        let declared = self.task().heuristics.iter().map(|declared| NamedHeuristic {
            name: declared.name.clone(),
            about: declared.about.clone().unwrap_or_else(|| declared.expr.span.text().into()),
        });
        let distances = self.task().terrain.iter().flat_map(|terrain| {
            Distance::ALL.map(|it| (it.name(), it.about(terrain.moves.has_diagonals)))
        });
        let built_in = distances.chain(BuiltIn::ALL.iter().map(|it| (it.name(), it.about())));
        let named = |(name, about): (_, &str)| NamedHeuristic {
            name: self.spell(name),
            about: about.into(),
        };
        declared.chain(built_in.chain([(auto::NAME, auto::ABOUT)]).map(named)).collect()
    }

    /// How to ask for a built-in in this task.
    pub(super) fn spell(&self, name: &str) -> String {
        if self.hides(name) { format!("{BUILT_IN_PREFIX}{name}") } else { name.into() }
    }

    /// Without the prefix, if there is one that this task does not need.
    pub(super) fn shorter_spelling(&self, text: &str) -> Option<String> {
        text.strip_prefix(BUILT_IN_PREFIX).map(|name| self.spell(name))
    }

    fn declared(&self, name: &str) -> Option<&Expr> {
        let is_named = |own: &&NamedExpr| own.name.to_lowercase() == name;
        self.task().heuristics.iter().find(is_named).map(|own| &own.expr)
    }

    /// Whether the task gives a built-in's name a meaning of its own, as a heuristic or a number.
    pub fn hides(&self, name: &str) -> bool {
        self.declared(name).is_some() || goap::names_a_number(self.task(), name)
    }

    /// Looks up a name, or else reads an expression.
    pub fn spec(&self, heuristic: &str) -> Result<HeuristicSpec, Error> {
        let name = heuristic.to_lowercase();
        let unhidden = || built_in_named(&name).filter(|_| !self.hides(&name));
        if let Some(declared) = self.declared(&name) {
            return self.formula(declared.clone());
        } else if let Some(spec) =
            name.strip_prefix(BUILT_IN_PREFIX).map_or_else(unhidden, built_in_named)
        {
            if matches!(spec, HeuristicSpec::Distance(_)) && self.task().terrain.is_none() {
                let message =
                    format!("`{name}` is a distance on a terrain, and this task has none");
                let help = "declare a `terrain`, or write the formula: `heuristic NAME = ...`";
                return Err(Diagnostic::error(message).with_help(help).into());
            }
            return Ok(spec);
        }
        match goap::expression(self.task(), &Source::new("-H", heuristic), Purpose::Number) {
            Ok(written) => self.formula(written),
            Err(error) => {
                let otherwise = || Err(self.unknown_name(heuristic).map_or(error, Error::from));
                self.compound(heuristic).unwrap_or_else(otherwise)
            }
        }
    }

    /// `pdb(a, b)`, or a `max` with a built-in among its arguments. An expression that is spelt the
    /// same comes first.
    fn compound(&self, text: &str) -> Option<Result<HeuristicSpec, Error>> {
        let (function, arguments) = text.strip_suffix(')')?.split_once('(')?;
        let parts = text::split_outside_parentheses(arguments, ',')?;
        let is_built_in = |part: &&str| {
            let name = part.split('(').next().unwrap_or_default().trim().to_lowercase();
            name != "domain" && built_in_named(name.trim_start_matches(BUILT_IN_PREFIX)).is_some()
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
        if let Some(mistake) = misspelt::mistaken_for_heuristic(word) {
            return Some(mistake);
        }
        let known = self.heuristics();
        let names: Vec<_> = known.iter().map(|heuristic| &heuristic.name[..]).collect();
        let help = match nearest(word, names.iter().copied().chain(["domain"])) {
            Some(name) => did_you_mean(name),
            None if word.contains('-') => return None,
            None => format!("write an expression, or use one of {}", names.join(", ")),
        };
        let is_bare = word
            .trim_start_matches(BUILT_IN_PREFIX)
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c));
        let message = format!("there is no heuristic called `{word}`");
        is_bare.then(|| Diagnostic::error(message).with_help(help))
    }
}
