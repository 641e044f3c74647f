//! The graph unfolded into an indented list.

use petgraph::graph::NodeIndex;

use super::{ActionGraph, NodeKind, NodeMark};
use crate::explain::{Phrase, Tone};
use crate::model::World;
use crate::source::text::number;

/// Deeper rows are not indented further.
const MOST_INDENTS: usize = 16;

#[derive(Clone, Debug)]
pub struct OutlineRow {
    pub node: NodeIndex,
    /// The position of the parent's row in the outline.
    pub parent: Option<usize>,
    /// The row where this node is expanded, if that is another row.
    pub home: Option<usize>,
    pub is_open: bool,
    pub depth: usize,
    is_last: bool,
}

impl ActionGraph {
    /// Each node is unfolded once, as near to the goal as it appears, if `is_open` agrees.
    pub fn outline(&self, is_open: impl Fn(NodeIndex) -> bool) -> Vec<OutlineRow> {
        let mut owners = vec![None; self.graph.node_count()];
        let mut queue = std::collections::VecDeque::from([self.root()]);
        while let Some(node) = queue.pop_front() {
            for child in self.children(node).into_iter().filter(|_| is_open(node)) {
                if owners[child.index()].is_none() {
                    owners[child.index()] = Some(node);
                    queue.push_back(child);
                }
            }
        }
        let (mut rows, mut homes) = (Vec::<OutlineRow>::new(), vec![0; owners.len()]);
        let mut stack = vec![(self.root(), None::<usize>, true)];
        while let Some((node, parent, is_last)) = stack.pop() {
            let is_home = owners[node.index()] == parent.map(|row| rows[row].node);
            let (is_open, position) = (is_home && is_open(node), rows.len());
            if is_home {
                homes[node.index()] = position;
            }
            let depth = parent.map_or(0, |row| rows[row].depth + 1);
            rows.push(OutlineRow { node, parent, home: None, is_open, depth, is_last });
            // petgraph lists neighbours newest first, which is the order that a stack wants.
            let children = self.graph.neighbors(node).filter(|_| is_open).enumerate();
            stack.extend(children.map(|(rank, child)| (child, Some(position), rank == 0)));
        }
        for (position, row) in rows.iter_mut().enumerate() {
            row.home = Some(homes[row.node.index()]).filter(|&home| home != position);
        }
        rows
    }

    /// A condition that holds needs no achiever, so it starts folded.
    pub fn starts_open(&self, node: NodeIndex, marks: &[NodeMark]) -> bool {
        marks[node.index()] != NodeMark::Met
            || !matches!(self.graph[node].kind, NodeKind::Condition(_))
    }

    pub fn show_row(
        &self,
        rows: &[OutlineRow],
        position: usize,
        marks: &[NodeMark],
        world: &World,
    ) -> Phrase {
        let row = &rows[position];
        let (node, mark) = (&self.graph[row.node], marks[row.node.index()]);
        let (sign, tone) = match (&node.kind, mark) {
            (_, NodeMark::Dead) => ("✗ ", Tone::Bad),
            (NodeKind::Action(_), NodeMark::Met) => ("▸ ", Tone::Good),
            (NodeKind::Action(_), NodeMark::Unmet) => ("▸ ", Tone::Faint),
            (_, NodeMark::Met) => ("✓ ", Tone::Good),
            (_, NodeMark::Unmet) => ("? ", Tone::Notice),
        };
        let label =
            if matches!(node.kind, NodeKind::Condition(_)) { Tone::Plain } else { Tone::Strong };
        let mut line =
            Tone::Faint.of(branches(rows, position)) + tone.of(sign) + label.of(&node.label);
        line = line + "  " + tone.of(self.status(row.node, mark, world));
        if let Some(cost) = self.cost(row.node, world) {
            line = line + Tone::Faint.of(", cost ") + Tone::G.of(number(cost));
        }
        let is_leaf = self.graph.neighbors(row.node).next().is_none();
        line + Tone::Faint.of(match row.home {
            _ if is_leaf || row.is_open => "",
            Some(home) if rows[home].is_open && home < position => "  (see above)",
            Some(home) if rows[home].is_open => "  (see below)",
            _ => " …",
        })
    }
}

/// The lines that lead to a row, less the outermost if it is very deep.
fn branches(rows: &[OutlineRow], position: usize) -> String {
    let lineage = std::iter::successors(Some(&rows[position]), |row| Some(&rows[row.parent?]));
    let lineage = lineage.take(rows[position].depth.min(MOST_INDENTS)).enumerate();
    let piece = |(height, row): (usize, &OutlineRow)| match (height, row.is_last) {
        (0, true) => "╰ ",
        (0, false) => "├ ",
        _ if height + 1 == MOST_INDENTS && row.depth > 1 => "… ",
        (_, true) => "  ",
        (_, false) => "│ ",
    };
    lineage.map(piece).collect::<Vec<_>>().into_iter().rev().collect()
}
