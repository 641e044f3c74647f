//! Declarations that nothing uses.

use rustc_hash::FxHashSet;

use crate::model::{Dialect, Expr, Param, Sort, Symbol, SymbolId, Task};
use crate::source::Diagnostic;

pub fn effectless_actions(task: &Task) -> impl Iterator<Item = Diagnostic> {
    // A scenario may have an action that only waits.
    let idle =
        task.actions.iter().filter(|a| task.dialect == Dialect::Pddl && a.effects.is_empty());
    idle.map(|action| {
        let warning = action.span.warning(format!("the action `{}` has no effect", action.name));
        warning.with_help("give it an `:effect`, or remove it")
    })
}

pub fn parameters(task: &Task) -> impl Iterator<Item = Diagnostic> {
    // An agent may use a parameter only when it executes the step.
    task.actions.iter().filter(|_| !task.behaviour.is_agent()).flat_map(|action| {
        let exprs = action.expressions();
        let is_unused = move |param: &&Param| !exprs.iter().any(|expr| expr.reads_param(param));
        action.params.iter().filter(is_unused).map(|param| {
            let message = format!("`{}` never uses its parameter `{}`", action.name, param.name);
            let help = "it only multiplies the actions to try; is a condition on it missing?";
            param.span.warning(message).with_help(help)
        })
    })
}

pub fn symbols(task: &Task) -> impl Iterator<Item = Diagnostic> {
    let written = task.actions.iter().flat_map(|action| action.assignments()).map(|a| a.symbol);
    let exprs = task.expressions().chain(task.heuristics.iter().map(|own| &own.expr));
    let used: FxHashSet<_> = exprs.flat_map(Expr::symbols).chain(written).collect();
    // A scenario has many other places to use a name, such as a column or a picture.
    let is_only_declared = |symbol: &Symbol| {
        let name = symbol.name.to_lowercase();
        let scenario =
            task.sources.first().filter(|source| !source.text.trim_start().starts_with(['(', ';']));
        // A `grid` declares tables implicitly.
        if symbol.span.text() != symbol.name {
            return false;
        }
        let is_own = task.dialect == Dialect::Goap;
        scenario.is_none_or(|s| mentions(&s.text.to_lowercase(), &name) <= usize::from(is_own))
    };
    let unused = SymbolId::all(task.symbols.len())
        .filter(move |&id| !used.contains(&id) && !task.behaviour.is_internal(id));
    let unused = unused.map(|id| &task.symbols[id]).filter(move |it| is_only_declared(it));
    unused.map(|symbol| {
        let what = match (task.dialect, symbol.sort) {
            (Dialect::Goap, _) => "name",
            (Dialect::Pddl, Sort::Truth) => "predicate",
            (Dialect::Pddl, _) => "function",
        };
        let message = format!("no action or goal uses the {what} `{}`", symbol.name);
        let help = "remove it, or add the condition or effect that it was meant for";
        symbol.span.warning(message).with_help(help)
    })
}

/// How often a scenario has a name as a whole word, outside comments.
fn mentions(text: &str, name: &str) -> usize {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let in_line = |line: &str| {
        let is_comment = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
        let code =
            &line[..line.match_indices('#').map(|m| m.0).find(is_comment).unwrap_or(line.len())];
        let is_whole = |(at, _): &(usize, &str)| {
            !code[..*at].ends_with(is_in_name) && !code[at + name.len()..].starts_with(is_in_name)
        };
        code.match_indices(name).filter(is_whole).count()
    };
    text.lines().map(in_line).sum()
}
