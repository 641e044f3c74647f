//! The relaxed planning graph and the justification graph, as columns of facts and actions.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Steps;
use crate::heuristics::relaxed::explore::NONE;
use crate::heuristics::relaxed::task::GOAL;
use crate::heuristics::{Diagram, DiagramColumn, DiagramNode, Emphasis};
use crate::sort::StableSort;
use crate::source::text::number;

/// A taller column is left to the table, since its lines could not be followed.
const TALLEST: usize = 16;
/// The most layers of facts that are drawn.
const DEEPEST: usize = 12;

/// A layer of actions: those that made a fact cheaper, and the cost of every fact before and after.
pub struct Layer {
    /// Each with the cost at which it gives its facts.
    pub actions: Vec<(u32, f64)>,
    pub before: Vec<f64>,
    pub after: Vec<f64>,
}

/// What a round of LM-cut draws.
pub struct Justification<'a> {
    pub supporters: &'a [u32],
    pub in_zone: &'a [bool],
    pub costs: &'a dyn Fn(u32) -> f64,
    pub cut: &'a [u32],
}

fn positions(among: &IndexSet<u32>, ids: impl IntoIterator<Item = u32>) -> Vec<usize> {
    ids.into_iter().filter_map(|id| among.get_index_of(&id)).collect()
}

fn legible(diagram: Diagram) -> Option<Diagram> {
    let is_legible = diagram.columns.iter().all(|column| column.nodes.len() <= TALLEST);
    (is_legible && diagram.columns.len() > 1).then_some(diagram)
}

impl Steps<'_> {
    /// A layer of facts shows those that are new or cheaper, and those that the next actions need.
    pub(super) fn layered_graph(&self, layers: &[Layer]) -> Option<Diagram> {
        let names = &self.names;
        let first = layers.len().saturating_sub(DEEPEST);
        let (mut columns, mut actions) = (Vec::new(), IndexSet::new());
        for at in first..=layers.len() {
            let (last, next) = (layers[first..at].last(), layers.get(at));
            let costs = next.map(|it| &it.before).or(last.map(|it| &it.after))?;
            let gives = |unary: u32, prop: u32| {
                let (at, gave) =
                    (prop as usize, |it: &Layer, cost| it.actions.contains(&(unary, cost)));
                last.is_some_and(|it| it.after[at] < it.before[at] && gave(it, it.after[at]))
                    && names.effects(unary).any(|effect| effect == prop)
            };
            let mut facts = IndexSet::new();
            for &unary in &actions {
                facts.extend(names.effects(unary).filter(|&prop| gives(unary, prop)));
            }
            let mut next_actions =
                Vec::from_iter(next.iter().flat_map(|it| &it.actions).map(|it| it.0));
            facts.extend(next_actions.iter().flat_map(|&unary| names.preconditions(unary)));
            if facts.len().max(next_actions.len()) > TALLEST {
                return None;
            }
            // Level with its preconditions, an action's edges cross fewer others.
            next_actions.stable_sort_by_key(|&unary| {
                let rows = positions(&facts, names.preconditions(unary));
                rows.iter().sum::<usize>() * TALLEST / rows.len().max(1)
            });
            let fact = |&prop: &u32| {
                let from =
                    positions(&actions, actions.iter().copied().filter(|&it| gives(it, prop)));
                let emphasis = if from.is_empty() { Emphasis::Faint } else { Emphasis::Plain };
                let label = format!("{} {}", names.prop(prop), number(costs[prop as usize]));
                DiagramNode { label, emphasis, from }
            };
            let nodes = facts.iter().map(fact).collect();
            columns.push(DiagramColumn { title: format!("Facts {at}"), nodes });
            let action = |&unary: &u32| DiagramNode {
                label: format!("[{}]", self.action(unary)),
                emphasis: Emphasis::Plain,
                from: positions(&facts, names.preconditions(unary)),
            };
            let nodes = next_actions.iter().map(action).collect();
            columns.extend(next.map(|_| DiagramColumn { title: format!("Actions {at}"), nodes }));
            actions = next_actions.iter().copied().collect();
        }
        let legend = "Each fact has its cost. Only actions that make a fact cheaper are drawn.";
        legible(Diagram { focus: columns.len() - 1, columns, legend })
    }

    /// Unfolded from the goal back, so that every edge joins neighbouring columns. A fact that is
    /// needed again further back is repeated there, without its edges.
    pub(super) fn justification_graph(&self, graph: &Justification<'_>) -> Option<Diagram> {
        let (names, supporter) = (&self.names, |unary: u32| graph.supporters[unary as usize]);
        let (mut columns, mut seen, mut focus) = (Vec::new(), FxHashSet::default(), None);
        let mut facts = match names.achievers(GOAL)[..] {
            [only] if supporter(only) != NONE => IndexSet::from([supporter(only)]),
            _ => IndexSet::from([GOAL]),
        };
        while !facts.is_empty() && columns.len() < 2 * DEEPEST {
            let fresh = Vec::from_iter(facts.iter().copied().filter(|&prop| seen.insert(prop)));
            let edges_into = |prop: u32| {
                let mut all = if fresh.contains(&prop) && !names.holds(prop) {
                    names.achievers(prop)
                } else {
                    Vec::new()
                };
                all.retain(|&it| supporter(it) != NONE && self.repeats[it as usize].is_finite());
                all
            };
            let actions = IndexSet::from_iter(facts.iter().flat_map(|&prop| edges_into(prop)));
            if actions.len() > TALLEST {
                break;
            }
            let fact = |&prop: &u32| {
                let (name, is_in_zone) = (names.prop(prop), graph.in_zone[prop as usize]);
                let emphasis = match is_in_zone {
                    true => Emphasis::Goal,
                    false if fresh.contains(&prop) => Emphasis::Plain,
                    false => Emphasis::Faint,
                };
                let label = if is_in_zone { format!("{{{name}}}") } else { name };
                DiagramNode { label, emphasis, from: positions(&actions, edges_into(prop)) }
            };
            let nodes = facts.iter().map(fact).collect();
            columns.push(DiagramColumn { title: String::new(), nodes });
            facts = actions.iter().map(|&unary| supporter(unary)).collect();
            let action = |&unary: &u32| {
                let is_cut = graph.cut.contains(&unary);
                let (mark, cost) = (if is_cut { "✂ " } else { "" }, number((graph.costs)(unary)));
                DiagramNode {
                    label: format!("[{mark}{} {cost}]", self.action(unary)),
                    emphasis: if is_cut { Emphasis::Cut } else { Emphasis::Plain },
                    from: positions(&facts, [supporter(unary)]),
                }
            };
            let nodes = Vec::from_iter(actions.iter().map(action));
            if nodes.iter().any(|it| it.emphasis == Emphasis::Cut) {
                focus = focus.or(Some(columns.len() - 1));
            }
            columns
                .extend((!nodes.is_empty()).then(|| DiagramColumn { title: String::new(), nodes }));
        }
        // Actions whose supporters were not drawn would seem to need nothing.
        if columns.len() % 2 == 0 {
            columns.pop();
            columns.last_mut()?.nodes.iter_mut().for_each(|node| node.from.clear());
        }
        let drawn =
            columns.iter().flat_map(|it| &it.nodes).filter(|it| it.emphasis == Emphasis::Cut);
        if drawn.count() < graph.cut.len() {
            return None;
        }
        columns.reverse();
        let legend = match graph.cut {
            [] => "{ } is the goal zone. Each action has what is left of its cost.",
            _ => "{ } is the goal zone, and ✂ the cut: the edges that enter it.",
        };
        let focus = columns.len().checked_sub(1 + focus.unwrap_or(0))?;
        legible(Diagram { columns, focus, legend })
    }
}
