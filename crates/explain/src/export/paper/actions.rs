//! A task that is no graph, as written: its objects, its start, its goal and its actions.

use std::io;

use rustc_hash::FxHashSet;

use super::document::Document;
use crate::ground::{FactId, NumberId, Read};
use crate::model::{
    Action, Assignment, Binding, Change, Effect, Expr, ExprKind, Param, Role, Sort, SymbolId, Task,
};
use crate::planner::Run;
use crate::sort::StableSort;
use crate::source::text::number;

/// A longer list would not be read, and is cut with a count of the rest.
const LONGEST_LIST: usize = 200;

/// What `grid` declares, which the board shows better than a list.
const GEOMETRY: [(&str, &str); 3] = [
    ("next", "next(a, b) holds of two cells that are side by side with no wall between"),
    ("row", "row counts from 1 at the top"),
    ("col", "col counts from 1 at the left"),
];

/// `heuristic` is a formula that the sheet will show, whose tables are needed too.
pub fn write(document: &mut Document<'_>, run: &Run, heuristic: Option<&Expr>) -> io::Result<()> {
    let (ground, unbound) = (run.space.ground(), &Binding::default());
    let task = &ground.task;
    for ty in task.types.iter().filter(|ty| !ty.members.is_empty()) {
        let members = ty.members.iter().map(|&member| task.objects[member].name.clone());
        document.field(&format!("Type {}", ty.name), Some(&list(members.collect())))?;
    }
    let written = task.actions.iter().flat_map(Action::assignments).map(|it| it.symbol);
    let written = FxHashSet::from_iter(written);
    let read = FxHashSet::from_iter(task.expressions().chain(heuristic).flat_map(Expr::symbols));
    let (mut fixed, mut start, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
    for id in SymbolId::all(task.symbols.len()) {
        let symbol = &task.symbols[id];
        let is_implied = symbol.span.text().eq_ignore_ascii_case("grid");
        match GEOMETRY.iter().find(|(name, _)| is_implied && *name == symbol.name) {
            _ if symbol.role == Role::Derived => {}
            _ if written.contains(&id) => start.extend(values(task, id)),
            _ if !read.contains(&id) => {}
            Some((_, meaning)) => fixed.push(meaning.to_string()),
            None => fixed.extend(Some(list(values(task, id))).filter(|it| !it.is_empty())),
        }
        if let Some((low, high)) = symbol.range.filter(|_| written.contains(&id)) {
            ranges.push(format!("{} from {} to {}", symbol.name, number(low), number(high)));
        }
    }
    let mut field = |label, text: String| match text.is_empty() {
        true => Ok(()),
        false => document.field(label, Some(&text)),
    };
    field("Never changing", fixed.join("; "))?;
    let rest = if start.is_empty() { "every fact is false" } else { ". Any other fact is false." };
    field("Start", list(start) + rest)?;
    field("Goal", task.show_expr(&task.goal, unbound))?;
    field("Effects keep", list(ranges))?;
    for rule in task.strata.iter().flatten() {
        let head = task.show_applied(&task.symbols[rule.head].name, names(&rule.params));
        field("Derived", format!("{head} if {}", task.show_expr(&rule.body, unbound)))?;
    }
    field("Also", if task.no_repeats { "no action may follow itself" } else { "" }.into())?;
    field("Ignore, since they cannot affect the goal", list(pruned(run)))?;

    document.table("actions", &["Action", "Cost", "Preconditions", "Effects"])?;
    for action in &task.actions {
        let [cost, precondition] =
            [&action.cost, &action.precondition].map(|it| task.show_expr(it, unbound));
        let name = task.show_applied(&action.name, typed(task, &action.params));
        let precondition = if precondition == "true" { "none".into() } else { precondition };
        document.row([name, cost, precondition, effects(task, &action.effects)])?;
    }
    document.end_table()?;
    document.paragraph(&["Costs and effects are worked out in the state before the action."])
}

fn list(mut items: Vec<String>) -> String {
    if items.len() > LONGEST_LIST {
        let rest = format!("and {} more", number((items.len() - LONGEST_LIST) as f64));
        items.splice(LONGEST_LIST.., [rest]);
    }
    items.join(", ")
}

fn values(task: &Task, symbol: SymbolId) -> Vec<String> {
    let mut values = Vec::from_iter(task.initial.iter().filter(|(it, _)| it.symbol == symbol));
    values.stable_sort_by(|a, b| a.0.cmp(b.0));
    let show = |(variable, value)| match task.symbols[symbol].sort {
        Sort::Truth => task.show_variable(variable),
        sort => {
            format!("{} = {}", task.show_variable(variable), task.show_value(Some(sort), value))
        }
    };
    values.into_iter().map(show).collect()
}

/// The actions that the search never tries, and the variables by which it does not tell states apart.
fn pruned(run: &Run) -> Vec<String> {
    let (ground, kept) = (run.space.ground(), &run.space.layout().kept);
    let (task, variables) = (&ground.task, &ground.variables);
    let tried = FxHashSet::from_iter(kept.operators.iter().map(|&id| &ground.operators[id].call));
    let calls = ground.operators.iter().map(|it| &it.call).filter(|call| !tried.contains(call));
    let facts = FactId::all(variables.facts.len())
        .filter(|&id| !kept.variables[Read::Fact(id)] && ground.bounds.fixed(id).is_none())
        .map(|id| &variables.facts[id].variable);
    let numbers = NumberId::all(variables.numbers.len())
        .filter(|&id| !kept.variables[Read::Number(id)])
        .map(|id| &variables.numbers[id]);
    let mut names = Vec::from_iter(calls.map(|call| task.show_call(call)));
    names.extend(facts.chain(numbers).map(|variable| task.show_variable(variable)));
    names.dedup();
    names
}

fn names(params: &[Param]) -> Vec<String> {
    params.iter().map(|param| param.name.clone()).collect()
}

fn typed(task: &Task, params: &[Param]) -> Vec<String> {
    params.iter().map(|param| format!("{}: {}", param.name, task.types[param.ty].name)).collect()
}

fn effects(task: &Task, all: &[Effect]) -> String {
    let show = |effect: &Effect| match effect {
        Effect::Assign(assignment) => assignment_text(task, assignment),
        Effect::When(test, inner) => {
            let test = task.show_expr(test, &Binding::default());
            format!("[if {test} then {}]", effects(task, inner))
        }
        Effect::ForAll(params, inner) => {
            format!("[for each {}, {}]", typed(task, params).join(", "), effects(task, inner))
        }
    };
    Vec::from_iter(all.iter().map(show)).join(", ")
}

fn assignment_text(task: &Task, assignment: &Assignment) -> String {
    let Assignment { symbol, args, change, value, .. } = assignment;
    let show = |expr| task.show_expr(expr, &Binding::default());
    let target = task.show_applied(&task.symbols[*symbol].name, args.iter().map(show).collect());
    match (change, &value.kind) {
        (Change::Set, ExprKind::Truth(true)) => target,
        (Change::Set, ExprKind::Truth(false)) => format!("not {target}"),
        (Change::Set, _) => format!("{target} = {}", show(value)),
        (Change::Increase, _) => format!("{target} += {}", show(value)),
        (Change::Decrease, _) => format!("{target} -= {}", show(value)),
    }
}
