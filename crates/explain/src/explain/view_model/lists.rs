//! Rows of the open list and of the best-cost map.

use super::SearchViewModel;
use crate::explain::{ColumnRole, Heading, Phrase, Table, Tone};
use crate::search::NodeId;
use crate::source::text::number;
use crate::timeline::{MapUpdate, NodeStatus};

impl SearchViewModel {
    pub fn open_table(&self, nodes: &[NodeId]) -> Table {
        let timeline = &self.timeline;
        let next = timeline.next();
        let fresh = timeline.history().pushed_in(timeline.now().iteration);
        let has_names = self.has_names();
        let row = |&node: &NodeId| {
            let is_stale = timeline.status(node) == NodeStatus::Stale;
            let mark = match node {
                _ if Some(node) == next => Tone::Accent.of("▶"),
                _ if is_stale => Tone::Faint.of("×"),
                _ if fresh.contains(&node.0) => Tone::Good.of("+"),
                _ => " ".into(),
            };
            let via = match timeline.nodes().parent(node) {
                Some((parent, _)) if has_names => self.name(parent).into(),
                _ => self.via(node),
            };
            let via = if is_stale { Phrase::from("stale: ") + via } else { via };
            let mut cells = vec![mark, self.label(node) + self.preferred_mark(node)];
            cells.extend(self.scores(node).into_iter().chain([via]));
            cells.iter_mut().skip(1).filter(|_| is_stale).for_each(|c| *c = c.toned(Tone::Faint));
            cells
        };
        let mut headings = vec![Heading::left(""), self.label_heading()];
        headings.extend(self.score_headings());
        headings.push(
            Heading::left(if has_names { "from" } else { "via" }).with_role(ColumnRole::Optional),
        );
        let via = headings.len() - 1;
        let mut table =
            self.with_states(nodes, Table { headings, rows: nodes.iter().map(row).collect() });
        // Columns are dropped from the right, and a backward node is its conditions.
        if self.is_backward() {
            table.headings[via..].rotate_left(1);
            table.rows.iter_mut().for_each(|row| row[via..].rotate_left(1));
        }
        table
    }

    pub fn map_table(&self, nodes: &[NodeId]) -> Table {
        let timeline = &self.timeline;
        let row = |&node: &NodeId| {
            let is_fresh = timeline.mapped_in(node) == timeline.now().iteration;
            let mut g = Tone::G.of(number(timeline.g(node)));
            let mut status = match timeline.status(node) {
                NodeStatus::Dropped => self.status(node),
                _ if timeline.history().has_forgotten(node, timeline.now().iteration) => {
                    Tone::Faint.of("forgotten")
                }
                _ => self.status(node),
            };
            let mark = match timeline.entry(node) {
                _ if !is_fresh => " ".into(),
                MapUpdate::Added => Tone::Good.of("+"),
                MapUpdate::Improved => Tone::Notice.of("↓"),
                MapUpdate::Reopened => {
                    status = Tone::Notice.of("reopened");
                    Tone::Notice.of("↺")
                }
            };
            if let Some(older) = timeline.beaten(node).filter(|_| is_fresh) {
                g = Tone::Faint.of(format!("{} → ", number(timeline.g(older)))) + g;
            }
            vec![mark, self.label(node), g, status]
        };
        let g = Heading::right(Tone::G.of("g"));
        let headings = vec![Heading::left(""), self.label_heading(), g, Heading::left("status")];
        self.with_states(nodes, Table { headings, rows: nodes.iter().map(row).collect() })
    }

    pub fn status(&self, node: NodeId) -> Phrase {
        match self.timeline.status(node) {
            NodeStatus::Open => Tone::Good.of("open"),
            NodeStatus::Stale => Tone::Faint.of("stale"),
            NodeStatus::Closed => Tone::Faint.of("closed"),
            NodeStatus::Skipped => Tone::Faint.of("skipped"),
            NodeStatus::Goal => Tone::Accent.of(self.by_direction("goal", "met")),
            NodeStatus::DeadEnd => Tone::Bad.of("dead end"),
            NodeStatus::CutOff => Tone::Notice.of("cut off"),
            NodeStatus::Dropped => Tone::Faint.of("dropped"),
            NodeStatus::Joined => Tone::Notice.of("joined"),
            NodeStatus::Pruned => Tone::Faint.of("not novel"),
        }
    }

    pub(super) fn preferred_mark(&self, node: NodeId) -> Phrase {
        let blank = if self.rules().preferred { " " } else { "" };
        Tone::Notice.of(if self.timeline.history().is_preferred(node) { "*" } else { blank })
    }

    pub fn has_names(&self) -> bool {
        self.formatter.name(self.timeline.nodes().state(NodeId(0))).is_some()
    }

    fn label(&self, node: NodeId) -> Phrase {
        let natural = self.formatter.name(self.timeline.nodes().state(node));
        let label = natural.map_or_else(|| node.0.to_string().into(), |name| Tone::Strong.of(name));
        label + Tone::H.of(self.side_mark(node))
    }

    fn label_heading(&self) -> Heading {
        if self.has_names() { Heading::left("state") } else { Heading::right("#") }
    }

    /// Adds the columns of each row's state.
    pub fn with_states(&self, nodes: &[NodeId], mut table: Table) -> Table {
        let states: Vec<_> = nodes.iter().map(|&node| self.timeline.nodes().state(node)).collect();
        let contrast = self.formatter.contrast(&states);
        if self.has_names() {
            table.headings.push(Heading::left("").with_role(ColumnRole::Name));
            table.rows.iter_mut().zip(nodes).for_each(|(row, &it)| row.push(self.name(it).into()));
        }
        table.headings.extend(contrast.headings);
        table.rows.iter_mut().zip(contrast.rows).for_each(|(row, more)| row.extend(more));
        table
    }
}
