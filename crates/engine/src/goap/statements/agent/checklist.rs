//! `check` and `mode`: the facts that an agent derives, and which of them each mode switches off.

use chumsky::Parser;

use super::clauses;
use crate::goap::statements::import::refuse_beside_pddl;
use crate::goap::syntax::{Line, Name, formula, list, name, sign};
use crate::goap::{Access, Checked, Declared, ReadErrors, ScenarioReader};
use crate::model::{Check, Expr, ExprKind, Mode, Sort, Symbol, SymbolId, TypeId, Variable};

/// `check HasFood = apples > 0`. To the planner it is a variable, which actions may change.
pub fn check(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    refuse_beside_pddl(reader, line)?;
    let (name, formula) = line.rest(name().then_ignore(sign("=")).then(formula()))?;
    let condition = reader.scope(Access::State).check(&formula, Sort::Truth)?;
    let symbol =
        reader.add_symbol(&name, Symbol::new(&name.text, Vec::new(), Sort::Truth, &name.span))?;
    let at_the_start = reader.task.value(&condition, &reader.task.initial);
    reader.task.set_initial(Variable::new(symbol, &[]), at_the_start);
    reader.task.behaviour.checks.push(Check { symbol, condition });
    Ok(())
}

/// The first `mode` declares the type `mode`, and the variable that holds one.
pub fn declare_mode(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let Ok(name) = line.head(name()) else { return Ok(()) };
    let ty = match reader.mode_variable() {
        Some((_, ty)) => ty,
        None => {
            let word = Name::implied("mode", line.start());
            let ty = reader.add_type(&word, &[])?;
            let symbol = Symbol::new("mode", Vec::new(), Sort::Object(ty), line.start());
            reader.task.behaviour.mode = Some(reader.add_symbol(&word, symbol)?);
            ty
        }
    };
    let object = reader.add_member(ty, &name)?;
    if let Some((symbol, _)) = reader.mode_variable() {
        reader.task.set_initial(Variable::new(symbol, &[]), object.value());
    }
    Ok(())
}

/// `mode Combat { when IsThreatened; off NeedsFood }`
pub fn mode(reader: &mut ScenarioReader<'_>, line: &Line) -> Checked {
    let name = line.head(name())?;
    let (_, ty) = reader.mode_variable().ok_or_else(ReadErrors::default)?;
    let object = reader.names.member(&reader.task, &name, ty)?;
    let (mut conditions, mut off) = (Vec::new(), Vec::new());
    clauses(reader, line, ("a mode", &["when", "off"]), |reader, keyword, clause| {
        if keyword == "when" {
            conditions
                .push(reader.scope(Access::State).check(&clause.rest(formula())?, Sort::Truth)?);
        } else {
            let items = clause.rest(list(self::name()))?;
            off = items.iter().map(|item| reader.checklist_item(item)).collect::<Checked<_>>()?;
        }
        Ok(())
    })?;
    let is_last = reader.task.types[ty].members.last() == Some(&object);
    if conditions.is_empty() != is_last {
        return match is_last {
            true => name.span.refuse(
                format!("`{}` is the last mode, so it can have no `when`", name.text),
                "end with a mode for when no other holds, such as `mode Idle`",
            ),
            false => name.span.refuse(
                format!("`{}` has no `when`, so the modes after it could never hold", name.text),
                "modes are tried in order: move it to the end",
            ),
        };
    }
    let condition = (!is_last).then(|| Expr::new(ExprKind::And(conditions), &name.span));
    reader.task.behaviour.modes.push(Mode { object, condition, off });
    Ok(())
}

impl ScenarioReader<'_> {
    fn mode_variable(&self) -> Option<(SymbolId, TypeId)> {
        let symbol = self.task.behaviour.mode?;
        let Sort::Object(ty) = self.task.symbols[symbol].sort else { return None };
        Some((symbol, ty))
    }

    fn checklist_item(&self, name: &Name) -> Checked<SymbolId> {
        let symbols = || self.task.behaviour.checks.iter().map(|check| check.symbol);
        let pick = |meaning| symbols().find(|&symbol| meaning == Declared::Symbol(symbol));
        self.names.find(&self.task, name, "check", pick)
    }
}
