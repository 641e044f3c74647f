//! `plan`, `gate` and `learn`: the settings of those stages of the loop.

use chumsky::prelude::*;

use super::{SECONDS, SHARE, clauses};
use crate::goap::statements::presentation::{config, mention};
use crate::goap::syntax::{Line, application, formula, keyword, list, sign};
use crate::goap::{Checked, ScenarioReader, repeated};
use crate::model::{Gate, Learning, Planning};

/// A planning call runs within one tick, and every plan that it finds is rolled out.
const MAX_NODES: f64 = 100_000.0;
const MAX_ROLLOUTS: f64 = 1000.0;

pub fn plan(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    line.head(empty())?;
    let mut planning = Planning::default();
    let block = ("`plan`", &["threshold", "heuristic", "estimate", "budget", "retry", "wait"][..]);
    clauses(reader, line, block, |reader, keyword, clause| {
        match keyword {
            "threshold" => planning.threshold = reader.clause_number(clause, SHARE)?,
            "estimate" => planning.estimate = reader.clause_number(clause, SECONDS)?,
            "heuristic" => planning.heuristic = Some(mention(reader, clause.rest(config())?)),
            "wait" => planning.wait = reader.clause_number(clause, SECONDS)?,
            "retry" => planning.retry = reader.clause_number(clause, SECONDS)?,
            _ => budget(reader, clause, &mut planning)?,
        }
        Ok(())
    })?;
    reader.task.behaviour.planning = planning;
    reader.once("`plan`", line.start())
}

/// `budget 500 nodes, 50 ms`
fn budget(reader: &ScenarioReader<'_>, clause: &Line, planning: &mut Planning) -> Checked {
    let is_nodes = keyword("nodes").to(true).or(keyword("ms").to(false));
    for (amount, is_nodes) in clause.rest(list(formula().then(is_nodes)))? {
        match is_nodes {
            true => planning.nodes = reader.count(&amount, 1.0..=MAX_NODES)?.into(),
            false => planning.milliseconds = reader.number_in(&amount, SECONDS)?,
        }
    }
    Ok(())
}

pub fn gate(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    line.head(empty())?;
    let mut gate = Gate::default();
    let block = ("`gate`", &["noise", "rollouts", "accept", "sigma"][..]);
    clauses(reader, line, block, |reader, keyword, clause| {
        match keyword {
            "rollouts" => gate.rollouts = reader.clause_count(clause, 1.0..=MAX_ROLLOUTS)? as usize,
            "accept" => gate.accept = reader.clause_number(clause, SHARE)?,
            "sigma" => sigma(reader, clause, &mut gate)?,
            _ => noise(reader, clause, &mut gate)?,
        }
        Ok(())
    })?;
    if gate.noisy.is_empty() {
        let message = "this gate has no noise to test plans with";
        return line.start().refuse(message, "add a line such as `noise hp`");
    }
    reader.task.behaviour.gate = Some(gate);
    reader.once("`gate`", line.start())
}

/// `noise hp, mana`
fn noise(reader: &ScenarioReader<'_>, clause: &Line, gate: &mut Gate) -> Checked {
    for target in clause.rest(list(application()))? {
        let variable = reader.noisy_variable(&target)?;
        if gate.noisy.contains(&variable) {
            let what = format!("`{}`", reader.task.show_variable(&variable));
            return Err(repeated(&what, &target.name.span, None).into());
        }
        gate.noisy.push(variable);
    }
    Ok(())
}

/// `sigma 0.15 in 0.02..0.40`. Without a range, it may become anything.
fn sigma(reader: &ScenarioReader<'_>, clause: &Line, gate: &mut Gate) -> Checked {
    let range = keyword("in").ignore_then(formula()).then_ignore(sign("..")).then(formula());
    let (first, range) = clause.rest(formula().then(range.or_not()))?;
    let (mut low, mut high) = SECONDS.into_inner();
    if let Some((least, most)) = range {
        low = reader.number_in(&least, low..=high)?;
        high = reader.number_in(&most, low..=high)?;
    }
    (gate.sigma, gate.sigma_range) = (reader.number_in(&first, low..=high)?, (low, high));
    Ok(())
}

pub fn learn(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    line.head(empty())?;
    let mut learning = Learning::default();
    clauses(reader, line, ("`learn`", &["rate", "after", "floor"]), |reader, keyword, clause| {
        match keyword {
            "rate" => learning.rate = reader.clause_number(clause, SHARE)?,
            "after" => learning.after = reader.clause_count(clause, 1.0..=1e6)?.into(),
            _ => learning.floor = reader.clause_number(clause, SHARE)?,
        }
        Ok(())
    })?;
    reader.task.behaviour.learning = Some(learning);
    reader.once("`learn`", line.start())
}
