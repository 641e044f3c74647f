//! `goal` and `heuristic`.

use chumsky::Parser;

use super::entries;
use crate::goap::syntax::{Line, Name, Text, formula, name, sign, text};
use crate::goap::{Access, Checked, Declared, ReadErrors, ScenarioReader};
use crate::model::{Dialect, Expr, ExprKind, NamedExpr, Role, Sort, Symbol};
use crate::source::{Diagnostic, Span};

const THE_GOAL: &str = "the goal";

/// `goal CONDITION`, or `goal NAME "description": CONDITION`
pub fn goal(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    if line.has_block() {
        return super::agent::agent_goal::goal(reader, line);
    }
    let heading = name().then(text().or_not()).then_ignore(sign(":"));
    let (heading, expr) = line
        .rest(heading.or_not().then(formula()))
        .and_then(|(heading, it)| Ok((heading, reader.scope(Access::State).goal(&it)?)))
        .map_err(|errors| suggest_naming(reader, line, errors))?;
    match heading {
        Some((name, about)) => reader.add_goal(&name, about, expr),
        None => reader.set_goal(expr, line.start()),
    }
}

/// `goal rich = ...` reads as a comparison, though heuristics and definitions are named that way.
fn suggest_naming(reader: &ScenarioReader<'_>, line: &Line, mut errors: ReadErrors) -> ReadErrors {
    let subject = line.head(name().then_ignore(sign("=")).lazy()).ok();
    let new = subject.filter(|name| reader.names.meanings(&name.text).next().is_none());
    if let (Some(name), Some(mistake)) = (new, errors.0.first_mut()) {
        let naming = format!("to name a goal, write `goal {}: ...`", name.text);
        let other = mistake.help.take().map(|help| format!("; otherwise, {help}"));
        mistake.help = Some(naming + &other.unwrap_or_default());
    }
    errors
}

/// `heuristic NAME "description" = FORMULA`, or with a block that lists an estimate per state.
pub fn heuristic(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let heading = name().then(text().or_not());
    let ((name, about), expr) = if line.has_block() {
        let heading = line.head(heading)?;
        let expr = estimates(reader, &heading.0, line)?;
        reader.estimates.push(heading.0.text.clone());
        (heading, expr)
    } else {
        let (heading, formula) = line.rest(heading.then_ignore(sign("=")).then(formula()))?;
        (heading, reader.scope(Access::State).check(&formula, Sort::Number)?)
    };
    let name = reader.declare(&name, Declared::Heuristic(reader.task.heuristics.len()))?;
    reader.task.heuristics.push(NamedExpr { name, expr, about: about.map(|about| about.text) });
    Ok(())
}

/// A table of the heuristic's own name, read at the state's label.
fn estimates(reader: &mut ScenarioReader<'_>, name: &Name, block: &Line) -> Checked<Expr> {
    let label = reader.task.presentation.state_name.clone();
    let sort = label.as_ref().and_then(|label| reader.task.sort_of(label));
    let (Some(Sort::Object(ty)), Some(label)) = (sort, label) else {
        if reader.has_errors() {
            return Err(Default::default());
        }
        let mistake = Diagnostic::error("a table of estimates needs states that have names");
        let help = "declare a `graph`, or name the variable that it is keyed by: `label at`";
        return Err(mistake.at(&name.span).with_help(help).into());
    };
    let entries = entries::parse(reader, block)?;
    let symbol = Symbol::new(&name.text, vec![ty], Sort::Number, &name.span);
    let table = reader.add_symbol(name, Symbol { role: Role::Constant, ..symbol })?;
    entries::store(reader, table, &entries)?;
    entries::require_all(reader, table)?;
    Ok(Expr::new(ExprKind::Read(table, vec![label]), &name.span))
}

impl ScenarioReader<'_> {
    pub(super) fn set_goal(&mut self, goal: Expr, span: &Span) -> Checked {
        self.task.goal = goal;
        self.once(THE_GOAL, span).map_err(|mut errors| {
            let help = "join conditions with `and`, or name the alternatives: `goal rich: ...`";
            errors.0.iter_mut().for_each(|mistake| mistake.help = Some(help.into()));
            errors
        })
    }

    pub(super) fn add_goal(&mut self, name: &Name, about: Option<Text>, expr: Expr) -> Checked {
        let name = self.declare(name, Declared::Goal(self.task.named_goals.len()))?;
        self.task.named_goals.push(NamedExpr { name, expr, about: about.map(|about| about.text) });
        Ok(())
    }

    /// Makes the heuristics that are tables the default and the comparison, if none are named.
    pub(in crate::goap) fn finish_heuristics(&mut self) {
        if let Some(terrain) = self.task.plain_terrain() {
            let [near, far] = match terrain.moves.has_diagonals {
                true => ["octile", "manhattan"],
                false => ["manhattan", "euclidean"],
            };
            let built_in = |name: &str| match self.names.meanings(name).next() {
                Some(_) => format!("{}{name}", crate::goap::BUILT_IN_PREFIX),
                None => name.into(),
            };
            let shown = &mut self.task.presentation;
            shown.default_heuristic.get_or_insert_with(|| built_in(near));
            if shown.configs.is_empty() {
                shown.configs = ["zero", near, far].map(built_in).into();
            }
        }
        let Some(first) = self.estimates.first() else { return };
        let shown = &mut self.task.presentation;
        shown.default_heuristic.get_or_insert_with(|| first.clone());
        let has_domain = self.task.heuristics.iter().any(|h| h.name.eq_ignore_ascii_case("domain"));
        if shown.configs.is_empty() && !has_domain {
            let tables = self.estimates.iter().take(3).cloned();
            shown.configs = [format!("{}zero", crate::goap::BUILT_IN_PREFIX)]
                .into_iter()
                .chain(tables)
                .collect();
        }
    }

    /// Without a goal of its own, a scenario pursues the first that it names.
    pub(in crate::goap) fn finish_goal(&mut self) -> Checked {
        self.adopt_plain_goals(self.has(THE_GOAL));
        if self.has(THE_GOAL) || self.task.dialect == Dialect::Pddl {
            return Ok(());
        }
        let Some(first) = self.task.named_goals.first() else {
            let message = "this scenario has no goal";
            return self
                .source
                .span(0..0)
                .refuse(message, "add a line such as `goal money >= 100`");
        };
        self.task.goal = first.expr.clone();
        Ok(())
    }
}
