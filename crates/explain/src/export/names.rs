//! What an export calls a node, its action and its state.

use crate::ground::{FactId, NumberId, Read, StateReader};
use crate::model::Values;
use crate::planner::Run;
use crate::search::NodeId;

/// The scenario's name for the node's state, such as a town.
pub fn name(run: &Run, node: NodeId) -> Option<String> {
    let task = &run.space.ground().task;
    let state = run.backward.is_none().then(|| run.search.nodes().state(node))?;
    task.name_state(&run.space.values(state))
}

/// As on screen: the state's name, or else the node's number.
pub fn label(run: &Run, node: NodeId) -> String {
    name(run, node).unwrap_or_else(|| format!("#{}", node.0))
}

pub fn parent(run: &Run, node: NodeId) -> Option<NodeId> {
    run.search.nodes().parent(node).map(|(parent, _)| parent)
}

pub fn action(run: &Run, node: NodeId) -> Option<String> {
    let (ground, (_, operator)) = (run.space.ground(), run.search.nodes().parent(node)?);
    Some(ground.task.show_call(&ground.operators[operator].call))
}

/// The numbers and true facts that the search keeps or, backwards, the conditions still to meet.
pub fn state(run: &Run, node: NodeId) -> String {
    show(run, run.search.nodes().state(node))
}

/// A state or a subgoal in braces, for where it stands in a list.
pub fn describe(run: &Run, words: &[u64]) -> String {
    format!("{{{}}}", show(run, words))
}

fn show(run: &Run, words: &[u64]) -> String {
    if let Some(backward) = &run.backward {
        return backward.show(words);
    }
    let (ground, values) = (run.space.ground(), run.space.values(words));
    let (task, variables, kept) = (&ground.task, &ground.variables, &run.space.layout().kept);
    let numbers = NumberId::all(variables.numbers.len())
        .filter(|&id| kept.variables[Read::Number(id)])
        .filter_map(|id| {
            let variable = &variables.numbers[id];
            let value = values.read(variable.symbol, &variable.args).filter(|v| !v.is_nan())?;
            Some(format!("{} = {value}", task.show_variable(variable)))
        });
    let facts = FactId::all(variables.facts.len())
        .filter(|&id| kept.variables[Read::Fact(id)] && run.space.layout().view(words).fact(id))
        .map(|id| {
            let fact = &variables.facts[id];
            let member = fact.member.map(|(_, member)| format!(" = {}", task.objects[member].name));
            task.show_variable(&fact.variable) + &member.unwrap_or_default()
        });
    numbers.chain(facts).collect::<Vec<_>>().join(", ")
}
