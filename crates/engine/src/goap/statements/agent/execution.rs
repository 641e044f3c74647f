//! The clauses of an action that say how it is carried out, and those that it shares with events.

use chumsky::prelude::*;

use super::{CELLS, SECONDS};
use crate::goap::statements::effects;
use crate::goap::syntax::{Formula, Line, LineParser, application, formula, keyword, list, sign};
use crate::goap::{Access, Checked, ScenarioReader, repeated};
use crate::model::{Consequences, ExecutionSpec, Expr, ExprKind, Param, Sort, Walk};

pub const CLAUSES: [&str; 9] =
    ["while", "timeout", "calibrate", "go", "takes", "does", "varies", "removes", "spawns"];

/// The default for `within`, in steps.
const USUAL_REACH: u32 = 10;

impl ScenarioReader<'_> {
    /// Reads a line of an action that starts with one of [`CLAUSES`].
    pub(in crate::goap) fn execution(
        &self,
        execution: &mut ExecutionSpec,
        params: &[Param],
        clause: &Line,
    ) -> Checked {
        let mut scope = self.scope(Access::State).within(params);
        let word = clause.keyword(&CLAUSES, "an action")?;
        let was_given = match word {
            "while" => {
                let condition = scope.check(&clause.rest(formula())?, Sort::Truth)?;
                execution.only_while.replace(condition).is_some()
            }
            "timeout" => execution.timeout.replace(self.clause_number(clause, SECONDS)?).is_some(),
            "calibrate" => {
                let runs = self.clause_count(clause, 1.0..=1e6)?;
                std::mem::replace(&mut execution.calibrate, runs.into()) > 0
            }
            "go" => execution.walk.replace(self.walk(params, clause)?).is_some(),
            "takes" => {
                let (least, most) =
                    clause.rest(formula().then(sign("..").ignore_then(formula()).or_not()))?;
                let mut seconds =
                    |formula| scope.check(formula, Sort::Number).and_then(refuse_negative);
                let range = (seconds(&least)?, seconds(most.as_ref().unwrap_or(&least))?);
                execution.takes.replace(range).is_some()
            }
            "does" => {
                let items = clause.rest(effects::items())?;
                let effects = &mut execution.consequences.effects;
                effects.extend(effects::lower(&mut scope, &self.task, &items)?);
                return self.check_world_effects(effects);
            }
            _ => return self.consequence(&mut execution.consequences, params, word, clause),
        };
        let twice = || repeated(&format!("`{word}`"), clause.start(), None).into();
        if was_given { Err(twice()) } else { Ok(()) }
    }

    /// `go to deer`, `go away from wolf within 8` or `go anywhere within 12`
    fn walk(&self, params: &[Param], clause: &Line) -> Checked<Walk> {
        let towards = keyword("to").ignore_then(formula()).map(|thing| (Some(thing), None));
        let away = keyword("away").ignore_then(keyword("from")).ignore_then(formula()).map(Some);
        let roaming = away.or(keyword("anywhere").to(None)).then(within().map(Some));
        self.require_map(clause)?;
        let kind = |thing| self.kind(params, &thing, clause);
        Ok(match clause.rest(towards.or(roaming))? {
            (Some(thing), None) => Walk::To(kind(thing)?),
            (Some(it), Some(far)) => Walk::AwayFrom { thing: kind(it)?, reach: self.reach(far)? },
            (None, reach) => Walk::Anywhere { reach: self.reach(reach.flatten())? },
        })
    }

    /// `varies hp by 0.05`, `removes apple` or `spawns wolf within 4`
    pub(super) fn consequence(
        &self,
        all: &mut Consequences,
        params: &[Param],
        word: &str,
        clause: &Line,
    ) -> Checked {
        match word {
            "varies" => {
                let item = application().then_ignore(keyword("by")).then(formula());
                for (target, sigma) in clause.rest(list(item))? {
                    all.scatter
                        .push((self.noisy_variable(&target)?, self.number_in(&sigma, SECONDS)?));
                }
            }
            "removes" => all.removes.push(self.kind(params, &clause.rest(formula())?, clause)?),
            _ => {
                let (thing, reach) = clause.rest(formula().then(within()))?;
                all.spawns.push((self.kind(params, &thing, clause)?, self.reach(reach)?));
            }
        }
        Ok(())
    }

    fn require_map(&self, clause: &Line) -> Checked<Sort> {
        let Some(map) = &self.task.behaviour.map else {
            let message = format!("`{}` needs a map", clause.start().text());
            return clause
                .start()
                .refuse(message, "add a `map`, and a `thing` for each mark on it");
        };
        Ok(Sort::Object(map.ty))
    }

    fn kind(&self, params: &[Param], thing: &Formula, clause: &Line) -> Checked<Expr> {
        self.scope(Access::State).within(params).check(thing, self.require_map(clause)?)
    }

    fn reach(&self, steps: Option<Formula>) -> Checked<u32> {
        steps.map_or(Ok(USUAL_REACH), |steps| self.count(&steps, CELLS))
    }
}

fn within<'t>() -> impl LineParser<'t, Option<Formula>> {
    keyword("within").ignore_then(formula()).or_not()
}

fn refuse_negative(seconds: Expr) -> Checked<Expr> {
    if matches!(seconds.kind, ExprKind::Number(value) if value < 0.0) {
        let message = "a duration cannot be negative";
        return seconds.span.refuse(message, "give the seconds that it takes");
    }
    Ok(seconds)
}
