//! The search as a tree, with the path to the inspected node highlighted.

use std::ops::Range;

use super::{Explorer, PaneArea};
use crate::explain::{ColumnRole, Heading, Phrase, Score, Table, Tone};
use crate::source::text::number;
use crate::timeline::{MapUpdate, NodeStatus};
use crate::tui::views::explorer::tree::TreeRow;
use crate::tui::widgets::TableRows;

pub fn draw(explorer: &Explorer, mut place: PaneArea<'_, '_>) {
    let inside = place.frame("Search tree", Some(Tone::Faint.of("Enter folds · * folds all")));
    let (tree, view_model) = (&explorer.tree, &explorer.view_model);
    // Scrolling to a little below the node keeps its successors in view.
    let home = tree.row_of(explorer.inspection.node).unwrap_or(0) + usize::from(inside.height / 2);
    let table = |visible: Range<usize>| {
        let depths = || tree.rows()[visible.clone()].iter().map(|row| row.depth);
        let (shallowest, deepest) = (depths().min().unwrap_or(0), depths().max().unwrap_or(0));
        // A deep branch slides to the left, so that it keeps a third of the width at most.
        let levels = u32::from(inside.width / 6).max(2);
        let hidden =
            if deepest <= levels { 0 } else { shallowest.saturating_sub(1).max(deepest - levels) };
        let row = |index| {
            let mut cells = cells(explorer, tree.rows()[index]);
            cells[0] = guides(explorer, index, hidden) + cells[0].clone();
            cells
        };
        let title = (hidden > 0).then(|| format!("from depth {hidden}"));
        let mut headings = vec![Heading::left(title.unwrap_or_default())];
        headings.extend(view_model.score_headings());
        headings.extend([
            Heading::left("status"),
            Heading::left("via").with_role(ColumnRole::Optional),
        ]);
        let node = |row: &TreeRow| row.known(&view_model.timeline).map_or(row.node, |it| it.1);
        let nodes: Vec<_> = tree.rows()[visible.clone()].iter().map(node).collect();
        view_model.with_states(&nodes, Table { headings, rows: visible.map(row).collect() })
    };
    let rows = TableRows::new(tree.rows().len()).following(home);
    place.canvas.table(inside, place.scroll, rows, table);
}

/// The lines to the left of a row, without the `hidden` levels nearest the root.
fn guides(explorer: &Explorer, index: usize, hidden: u32) -> Phrase {
    let rows = explorer.tree.rows();
    let ancestry =
        std::iter::successors(Some(&rows[index]), |row| Some(&rows[row.parent_row as usize]));
    let mut parts: Vec<_> = (ancestry.take_while(|row| row.depth > hidden).enumerate())
        .map(|(up, row)| match (up, row.is_last) {
            (0, false) => "├─",
            (0, true) => "╰─",
            (_, false) => "│ ",
            (_, true) => "  ",
        })
        .collect();
    parts.extend((rows[index].depth < hidden).then_some("‹ "));
    Tone::Faint.of(parts.into_iter().rev().collect::<String>())
}

fn cells(explorer: &Explorer, row: TreeRow) -> Vec<Phrase> {
    let (view_model, timeline, node) =
        (&explorer.view_model, &explorer.view_model.timeline, row.node);
    if let Some((attempt, known)) = row.known(timeline) {
        let mut cells = vec![format!("= {}", view_model.name(known))];
        let only_g = |score| if score == Score::G { number(attempt.g) } else { String::new() };
        cells.extend(view_model.shown_scores().into_iter().map(only_g));
        let status = if view_model.rules().is_tree_search() { "on the path" } else { "duplicate" };
        cells.extend([status.into(), view_model.action(attempt.operator)]);
        return cells.iter().map(|text| Tone::Faint.of(text)).collect();
    }
    let standing = timeline.status(node);
    let is_reopened = timeline.mapped_in(node) <= timeline.now().finished()
        && timeline.entry(node) == MapUpdate::Reopened;
    let mark = match standing {
        NodeStatus::Goal => Tone::Accent.of("★"),
        NodeStatus::DeadEnd => Tone::Bad.of("∅"),
        NodeStatus::CutOff => Tone::Notice.of("×"),
        NodeStatus::Stale | NodeStatus::Skipped | NodeStatus::Dropped | NodeStatus::Pruned => {
            Tone::Faint.of("×")
        }
        _ if is_reopened => Tone::Notice.of("↺"),
        NodeStatus::Open => Tone::Good.of("○"),
        NodeStatus::Closed | NodeStatus::Joined => "●".into(),
    };
    let is_highlighted = explorer.inspection.path.binary_search(&node).is_ok();
    let name = if is_highlighted {
        Tone::Accent.of(format!("[{}]", view_model.name(node)))
    } else {
        view_model.name(node).into()
    };
    let fold =
        Tone::Notice.of(if row.folded > 0 { format!(" +{}", row.folded) } else { String::new() });
    let status = if is_reopened {
        Tone::Notice.of("reopened, ") + view_model.status(node)
    } else {
        view_model.status(node)
    };
    let mut cells = vec![mark + " " + name + fold];
    cells.extend(view_model.scores(node).into_iter().chain([status, view_model.via(node)]));
    cells
}
