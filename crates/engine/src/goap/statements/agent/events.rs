//! `event` and `disturbance`: what the simulated world does by itself, and on request.

use chumsky::Parser;

use super::clauses;
use crate::goap::statements::effects;
use crate::goap::syntax::{Line, formula, name, text};
use crate::goap::{Access, Checked, ScenarioReader, check_range};
use crate::model::{Consequences, Effect, ExprKind, Sort, WorldEvent};

/// A disturbance takes all but the first two.
const CLAUSES: [&str; 8] = ["when", "chance", "then", "if", "for", "varies", "removes", "spawns"];

pub fn event(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (name, about) = line.head(name().then(text().or_not()))?;
    world_event(reader, line, (name.text, about.map(|about| about.text)), false)
}

pub fn disturbance(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let (name, about) = line.head(name().then(text().or_not()))?;
    let about = about.map_or(name.text.clone(), |about| about.text);
    world_event(reader, line, (name.text, Some(about)), true)
}

fn world_event(
    reader: &mut ScenarioReader<'_>,
    line: &Line,
    (name, about): (String, Option<String>),
    is_only_on_request: bool,
) -> Checked {
    let (mut conditions, mut chance, mut consequences) = (vec![], None, Consequences::default());
    let block = match is_only_on_request {
        true => ("a disturbance", &CLAUSES[2..]),
        false => ("an event", &CLAUSES[..]),
    };
    clauses(reader, line, block, |reader, keyword, clause| {
        let mut scope = reader.scope(Access::State);
        match keyword {
            "when" => conditions.push(scope.check(&clause.rest(formula())?, Sort::Truth)?),
            "chance" => {
                let odds = chance.insert(scope.check(&clause.rest(formula())?, Sort::Number)?);
                if let ExprKind::Number(value) = odds.kind {
                    check_range(value, Some((0.0, 1.0)), &odds.span)?;
                }
            }
            "then" | "if" | "for" => {
                consequences.effects.extend(effects::clause(&mut scope, &reader.task, clause)?);
            }
            _ => reader.consequence(&mut consequences, &[], keyword, clause)?,
        }
        Ok(())
    })?;
    reader.check_world_effects(&consequences.effects)?;
    let event = WorldEvent { name, about, conditions, chance, is_only_on_request, consequences };
    reader.task.behaviour.events.push(event);
    Ok(())
}

impl ScenarioReader<'_> {
    /// Refuses effects on the agent's internal variables, which the world cannot change.
    pub(super) fn check_world_effects(&self, effects: &[Effect]) -> Checked {
        effects::refuse_conflicts(&self.task, effects)?;
        effects.iter().try_for_each(|effect| match effect {
            Effect::When(_, inner) | Effect::ForAll(_, inner) => self.check_world_effects(inner),
            Effect::Assign(change) if self.task.behaviour.is_internal(change.symbol) => {
                let name = &self.task.symbols[change.symbol].name;
                let message = format!("`{name}` is in the agent's mind, not in the world");
                change.span.refuse(message, "change the variables that it is worked out from")
            }
            Effect::Assign(_) => Ok(()),
        })
    }
}
