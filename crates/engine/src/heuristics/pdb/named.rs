//! Patterns that someone names: `pdb(blank, pos(1))`, or `pdb(a, b; c, d)` for a sum of two.
//!
//! These are the textbook's projections, so that they agree with what a class works out by hand.
//! They have every abstract state, except those with two things in a place that holds only one.

use std::sync::Arc;

use super::projection::{MAX_RANKS, Projection};
use super::tables::{Scratch, Tables};
use super::{Builder, PatternDatabases};
use crate::ground::{Fact, FactId, Grounding, Read};
use crate::limits::{Halt, Limit};
use crate::model::Variable;
use crate::source::{Diagnostic, did_you_mean, nearest, text};
use crate::space::factored::{FactoredTask, Mutexes};
use crate::space::{FdVariable, ForwardSpace};

/// For each pattern, the facts whose variables it holds.
#[derive(Clone)]
pub struct NamedPatterns(Vec<Vec<FactId>>);

impl NamedPatterns {
    /// Reads what stands between the parentheses. A name takes in every fact that starts with it.
    pub fn parse(ground: &Grounding, text: &str) -> Result<Self, Diagnostic> {
        let pattern = |pattern: &str| {
            let names = text::split_outside_parentheses(pattern, ',').unwrap_or(vec![pattern]);
            let each = names.into_iter().map(|name| facts(ground, name));
            Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
        };
        text.split(';').map(pattern).collect::<Result<_, _>>().map(Self)
    }

    pub fn reads(&self) -> impl Iterator<Item = Read> {
        self.0.iter().flatten().map(|&fact| Read::Fact(fact))
    }

    pub fn build(&self, space: &ForwardSpace) -> Result<PatternDatabases, Halt> {
        // Those outside the patterns count too: the blank is what confines a tile to its neighbours.
        let variables = FdVariable::by_subject(space.ground(), &space.layout().kept);
        let mut task = FactoredTask::over(space, Some(variables))?;
        task.mutexes = collisions(&task)?;
        let task = Arc::new(task);
        let (mut builder, mut all) = (Builder::new(&task, true), Vec::new());
        for facts in &self.0 {
            let values = facts.iter().filter_map(|&fact| task.domains.value_of(fact));
            let mut pattern: Vec<_> = values.map(|it| task.domains.variable_of(it)).collect();
            pattern.sort_unstable();
            pattern.dedup();
            all.push(Projection::new(&mut builder, &pattern, 200_000_000)?.ok_or_else(too_large)?);
        }
        let partition = builder.saturate(&all, &Vec::from_iter(0..all.len()))?;
        let (tables, scale) = (Arc::new(Tables::new(all, &[partition], true)), builder.scale);
        Ok(PatternDatabases { task, tables, scale, is_named: true, scratch: Scratch::default() })
    }
}

/// The mutexes between two things of one kind in one place, such as two tiles on a cell.
fn collisions(task: &FactoredTask) -> Result<Mutexes, Limit> {
    let (ground, mut mutexes) = (task.space.ground(), task.find_mutexes()?);
    let place = |value| {
        let Fact { variable, member, .. } = &ground.variables.facts[task.domains.fact_of(value)?];
        let last = || variable.args.get(1..)?.last().copied();
        Some((variable.symbol, member.map(|(_, member)| member).or_else(last)?))
    };
    let places = Vec::from_iter((0..task.domains.value_count() as u32).map(place));
    let place = |value: u32| places[value as usize];
    mutexes.retain(|a, b| a != b && place(a).is_some() && place(a) == place(b));
    Ok(mutexes)
}

fn too_large() -> Diagnostic {
    let most = text::number(MAX_RANKS as f64);
    let help = format!(
        "name fewer variables: the limit is {most} abstract states, with some 20 edges each"
    );
    Diagnostic::error("this pattern is too large").with_help(help)
}

fn facts(ground: &Grounding, name: &str) -> Result<Vec<FactId>, Diagnostic> {
    let (Grounding { task, variables, .. }, folded) = (ground, name.to_lowercase());
    let words = folded.split(|c: char| c.is_whitespace() || "(),`".contains(c));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let is_meant = |variable: &Variable| {
        let args = variable.args.iter().map(|&object| &task.objects[object].name);
        let mut own = [&task.symbols[variable.symbol].name].into_iter().chain(args);
        let mut fits = |word| own.next().is_some_and(|it| word == "_" || it.to_lowercase() == word);
        !words.is_empty() && words.iter().all(|&word| fits(word))
    };
    let basic = || FactId::all(variables.facts.len()).filter(|&it| !variables.facts[it].is_derived);
    let found: Vec<_> = basic().filter(|&it| is_meant(&variables.facts[it].variable)).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let atoms = || basic().map(|fact| &variables.facts[fact].variable);
    let families = atoms().map(|atom| task.symbols[atom.symbol].name.clone());
    let mut known: Vec<_> = families.chain(atoms().map(|atom| task.show_variable(atom))).collect();
    known.dedup();
    let such_as = || match known.first() {
        Some(first) => {
            format!("name facts or enumerations that actions change, as in `pdb({first})`")
        }
        None => "this task has no facts or enumerations that change; try `potential`".into(),
    };
    let (message, near) = match name {
        "" => ("a name is missing from this pattern".into(), None),
        _ if variables.numbers.iter().any(is_meant) => {
            (format!("a pattern cannot hold the number `{name}`"), None)
        }
        _ => (
            format!("there is no variable `{name}` for a pattern to hold"),
            nearest(name, known.iter().map(|it| &it[..])),
        ),
    };
    Err(Diagnostic::error(message).with_help(near.map_or_else(such_as, did_you_mean)))
}
