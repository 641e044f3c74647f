//! A drawn graph's table of h, held against the true costs. It covers every node, reached or not.

use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{EdgeRef, Reversed};

use crate::explain::{Phrase, Tone};
use crate::model::exact::{self, PathCost};
use crate::model::{ExprKind, Link, ObjectId, Role, Task, Values, Variable};
use crate::source::text::number;

#[derive(Default)]
pub struct Estimates {
    pub table: Option<String>,
    pub values: Vec<(ObjectId, f64)>,
    /// The nodes whose h is too high come first, and then those where it is inconsistent.
    pub faults: Vec<(ObjectId, Phrase)>,
}

impl Estimates {
    /// Of the table called `preferred`, or else of the first.
    pub fn of(task: &Task, nodes: &[ObjectId], links: &[Link], preferred: &str) -> Option<Self> {
        let tables = task.heuristics.iter().filter_map(|it| match &it.expr.kind {
            ExprKind::Read(table, at)
                if task.symbols[*table].role == Role::Constant && at.len() == 1 =>
            {
                Some((&it.name, *table, *at[0].symbols().first()?))
            }
            _ => None,
        });
        let (name, table, at) = tables.min_by_key(|it| !it.0.eq_ignore_ascii_case(preferred))?;
        let h = |node| task.initial.read(table, &[node]).unwrap_or_default();
        let edges = links.iter().map(|it| (Some(it.from), Some(it.to), it.cost.unwrap_or(1.0)));
        // Every goal leads on to `None`, the one source that Dijkstra's algorithm wants.
        let (mut graph, mut world) = (DiGraphMap::<_, _>::from_edges(edges), task.start());
        graph.add_node(None);
        for &node in nodes {
            world.insert(Variable::new(at, &[]), node.value());
            if task.is_goal(&world) {
                graph.add_edge(Some(node), None, 0.0);
            }
        }
        let costs =
            petgraph::algo::dijkstra(Reversed(&graph), None, None, |it| PathCost(*it.weight()));
        let name_of = |node: ObjectId| &task.objects[node].name;
        let too_high = nodes.iter().filter_map(|&node| {
            let cost = costs.get(&Some(node)).filter(|it| exact::is_clearly_less(it.0, h(node)))?;
            let fact = format!(
                ": h({}) is {}, but {} is enough.",
                name_of(node),
                number(h(node)),
                number(cost.0)
            );
            Some((node, Tone::Bad.of("Inadmissible") + fact))
        });
        let inconsistent = links.iter().filter_map(|&Link { from, to, cost }| {
            exact::is_clearly_less(exact::add(cost?, h(to)), h(from)).then_some(())?;
            let ([high, cost, low], [from_name, to_name]) =
                ([h(from), cost?, h(to)].map(number), [from, to].map(name_of));
            let fact = format!(
                ": h({from_name}) is {high}, above {cost} + h({to_name}) = {cost} + {low}."
            );
            Some((from, Tone::Notice.of("Inconsistent") + fact))
        });
        let values = nodes.iter().map(|&node| (node, h(node))).collect();
        Some(Self {
            table: Some(name.clone()),
            values,
            faults: too_high.chain(inconsistent).collect(),
        })
    }
}
