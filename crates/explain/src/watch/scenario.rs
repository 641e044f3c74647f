//! A call as the text of a scenario, for the explorer, a bug report or a regression test.

use super::JudgedCall;
use super::call::Extras;
use super::names::{renamed, written};
use crate::model::{Action, Change, Comparison, Expr, ExprKind, Sort, SymbolId, Task};
use crate::source::json::json_text;
use crate::source::text::printable;
use crate::source::{Diagnostic, Error, Source};

impl JudgedCall {
    pub fn scenario(&self) -> Result<String, Diagnostic> {
        if self.call.partial.is_some() {
            let message = "this call makes no scenario, since its effects have no amounts";
            return Err(Diagnostic::error(message)
                .with_help("`watch --why-not ACTION` explains its choice"));
        }
        let (call, original) = (&self.call, self.call.task());
        let task = renamed(original.clone());
        let text = |text: &str| printable(text).replace('\\', r"\\").replace('"', "\\\"");
        let mut lines = vec![
            "format 1".into(),
            format!("title \"{}\"", text(&self.title())),
            format!("about \"{}\"", text(&self.sentence().to_string())),
            String::new(),
        ];
        lines.extend(call.time.map(|time| format!("# time: {time}")));
        lines.extend(comments(&call.extras, ""));
        lines.extend([format!("# The game's plan: {}", json_text(&call.plan)), String::new()]);
        for ty in &task.types {
            let [now, given] = [&task, &original]
                .map(|it| Vec::from_iter(ty.members.iter().map(|&id| &it.objects[id].name)));
            let members = Vec::from_iter(now.iter().map(|name| written(name)));
            let remark = renaming(&now, &given);
            lines.push(format!("type {} = {}{remark}", written(&ty.name), members.join(", ")));
        }
        for (id, given) in SymbolId::all(task.symbols.len()).zip(&original.symbols) {
            lines.push(variable(&task, id) + &renaming(&task.symbols[id].name, &given.name));
        }
        for (action, given) in task.actions.iter().zip(&call.domain.actions) {
            let (name, remark) = (written(&action.name), renaming(&action.name, &given.name));
            lines.extend([String::new(), format!("action {name} {{{remark}")]);
            lines.extend(
                given.is_dynamic.then(|| "  # Dynamic: as it was in the game's plan.".into()),
            );
            lines.extend(comments(&given.extras, "  ").chain(clauses(&task, action)));
            lines.push("}".into());
        }
        lines.push(String::new());
        lines.extend(comments(&call.goal.extras, ""));
        lines.push(format!("goal {}\n", formula(&task, &task.goal)));
        Ok(lines.join("\n"))
    }

    /// The scenario, read back. Unlike [`Call::task`](super::Call::task), it can quote its source.
    pub fn read_scenario(&self) -> Result<Task, Error> {
        let source = Source::new(format!("line-{}.goap", self.call.line), self.scenario()?);
        crate::goap::read(&source, &|_| Err(Diagnostic::error("a call names no files").into()))
    }
}

fn comments<'a>(extras: &'a Extras, indent: &'a str) -> impl Iterator<Item = String> {
    extras
        .iter()
        .map(move |(key, json)| format!("{indent}# {}: {}", printable(key), json_text(json)))
}

fn renaming<T: PartialEq + serde::Serialize>(name: &T, given: &T) -> String {
    if name == given { String::new() } else { format!("  # {} in the game", json_text(given)) }
}

fn variable(task: &Task, id: SymbolId) -> String {
    let symbol = &task.symbols[id];
    let value = ExprKind::literal(symbol.sort, task.read(&task.initial, id, &[]));
    let (name, value) = (written(&symbol.name), formula(task, &Expr::new(value, &symbol.span)));
    match (symbol.sort, symbol.range) {
        (Sort::Object(_), _) => format!("var {name} = {value} of {name}"),
        (_, Some((low, high))) => {
            format!("var {name} = {value} in {}..{}", digits(low), digits(high))
        }
        _ => format!("var {name} = {value}"),
    }
}

fn clauses(task: &Task, action: &Action) -> Vec<String> {
    let mut lines = vec![format!("  cost {}", formula(task, &action.cost))];
    if !action.precondition.conjuncts().is_empty() {
        lines.push(format!("  when {}", formula(task, &action.precondition)));
    }
    let effects = action.assignments().into_iter().map(|effect| {
        let (name, value) =
            (written(&task.symbols[effect.symbol].name), formula(task, &effect.value));
        match (effect.change, &effect.value.kind) {
            (_, ExprKind::Truth(true)) => name,
            (_, ExprKind::Truth(false)) => format!("not {name}"),
            (Change::Set, _) => format!("{name} = {value}"),
            (Change::Increase, _) => format!("{name} += {value}"),
            (Change::Decrease, _) => format!("{name} -= {value}"),
        }
    });
    lines.extend(effects.reduce(|all, next| all + ", " + &next).map(|all| format!("  then {all}")));
    lines
}

/// Only the few forms that a call's task has.
fn formula(task: &Task, expr: &Expr) -> String {
    let nested = |part: &Expr| match part.kind {
        ExprKind::And(_) | ExprKind::Or(_) => format!("({})", formula(task, part)),
        _ => formula(task, part),
    };
    match &expr.kind {
        ExprKind::Truth(holds) => holds.to_string(),
        ExprKind::Number(number) => digits(*number),
        ExprKind::Object(id) => written(&task.objects[*id].name),
        ExprKind::Read(id, _) => written(&task.symbols[*id].name),
        ExprKind::Not(inner) => format!("not {}", nested(inner)),
        ExprKind::And(parts) => Vec::from_iter(parts.iter().map(nested)).join(" and "),
        ExprKind::Or(parts) => Vec::from_iter(parts.iter().map(nested)).join(" or "),
        ExprKind::Compare(comparison, sides) => {
            let sign = match comparison {
                Comparison::Equal => "==",
                Comparison::Unequal => "!=",
                Comparison::AtMost => "<=",
                Comparison::AtLeast => ">=",
                strict => strict.sign(),
            };
            format!("{} {sign} {}", nested(&sides[0]), nested(&sides[1]))
        }
        other => unreachable!("a call has no {other:?}"),
    }
}

/// The shortest text that reads back as the same number.
fn digits(number: f64) -> String {
    if number.abs() < 1e15 { number.to_string() } else { format!("{number:e}") }
}
