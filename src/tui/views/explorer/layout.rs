//! Which panes go where.
//!
//! The screen is cut into slots, and each slot holds one or more panes, of which it shows the one
//! last focused. So every pane can be reached with Tab, however small the terminal.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::Pane::{self, *};
use crate::tui::widgets::{columns, is_narrow, rows};

/// Room for the longest line of the algorithm.
pub const SIDE: u16 = 50;

/// A narrow screen with this many rows has room for a stack of three panes.
pub const TALL: u16 = 27;

pub struct Slot {
    pub area: Rect,
    pub panes: Vec<Pane>,
}

pub fn slot(area: Rect, panes: &[Pane]) -> Slot {
    Slot { area, panes: panes.to_vec() }
}

pub fn is_large(area: Rect) -> bool {
    area.width >= 120 && area.height >= 28
}

/// In drawing order, which is also the order of Tab.
pub fn slots(area: Rect, shows_tree: bool) -> Vec<Slot> {
    let (is_large, is_medium) = (is_large(area), !is_narrow(area) && area.height >= 15);
    let lists: &[Pane] = if shows_tree { &[Tree, Open, BestCost] } else { &[Open, BestCost] };
    let details = [Node, Plan, State, Heuristic, Algorithm];
    if is_large && shows_tree {
        let [tree, side] = columns(area, [Fill(6), Fill(5)]);
        let [list, node, other] = rows(side, [Fill(1); 3]);
        vec![
            slot(tree, &[Tree]),
            slot(list, &[Open, BestCost]),
            slot(node, &[Node]),
            slot(other, &details[1..]),
        ]
    } else if is_large {
        large(area)
    } else if is_medium && !shows_tree {
        let [lists, node, other] = rows(area, [Fill(7), Fill(7), Fill(6)]);
        let [open, best] = columns(lists, [Fill(1); 2]);
        vec![
            slot(open, &[Open]),
            slot(best, &[BestCost]),
            slot(node, &[Node]),
            slot(other, &details[1..]),
        ]
    } else if is_narrow(area) && area.height >= TALL {
        let [list, node, other] =
            rows(area, [Fill(if shows_tree { 2 } else { 1 }), Fill(1), Fill(1)]);
        vec![slot(list, lists), slot(node, &[Node]), slot(other, &details[1..])]
    } else if area.height >= 10 {
        let [list, other] = rows(area, [Fill(if shows_tree { 2 } else { 1 }), Fill(1)]);
        vec![slot(list, lists), slot(other, &details)]
    } else {
        vec![slot(area, &[lists, &details].concat())]
    }
}

fn large(area: Rect) -> Vec<Slot> {
    let [lists, middle, bottom] = rows(area, [Fill(6), Fill(6), Fill(7)]);
    let [open, best] = columns(lists, [Fill(1); 2]);
    let [node, algorithm] = columns(middle, [Fill(1), Length(SIDE)]);
    let [plan, side] = columns(bottom, [Fill(1), Length(SIDE)]);
    let mut slots = vec![slot(open, &[Open]), slot(best, &[BestCost]), slot(node, &[Node])];
    if area.width >= 150 && area.height >= 38 {
        let [plan, state] = columns(plan, [Fill(5), Fill(2)]);
        let [estimate, chart] = rows(side, [Fill(1); 2]);
        slots.extend([slot(algorithm, &[Algorithm]), slot(plan, &[Plan]), slot(state, &[State])]);
        slots.extend([slot(estimate, &[Heuristic]), slot(chart, &[Chart])]);
    } else {
        slots.extend([
            slot(algorithm, &[Algorithm]),
            slot(plan, &[Plan]),
            slot(side, &[State, Heuristic]),
        ]);
    }
    slots
}

/// Panes that no slot names go behind the heuristic's. The tree and the picture have their own keys.
pub fn add_unplaced(slots: &mut [Slot]) {
    let has = |pane: &Pane| slots.iter().position(|slot| slot.panes.contains(pane));
    let unplaced = Pane::ALL.iter().filter(|it| has(it).is_none() && !matches!(it, Tree | Picture));
    let (shared, unplaced) = (has(&Heuristic).unwrap_or(0), Vec::from_iter(unplaced));
    slots[shared].panes.extend(unplaced);
}

/// Widens the plan's slot, whichever pane it shows, at the expense of the node's beside it.
pub fn favour_plan(slots: &mut [Slot]) {
    /// A frame, the scores and a line of state.
    const NODE_HEIGHT: u16 = 4;
    let find = |pane| slots.iter().position(|slot| slot.panes[0] == pane);
    let Some(Ok([node, plan])) =
        find(Node).zip(find(Plan)).map(|(a, b)| slots.get_disjoint_mut([a, b]))
    else {
        return;
    };
    if (node.area.x, node.area.width) == (plan.area.x, plan.area.width) {
        [node.area, plan.area] = rows(node.area.union(plan.area), [Length(NODE_HEIGHT), Fill(1)]);
    } else if node.area.y == plan.area.y && node.area.width > plan.area.width {
        std::mem::swap(&mut node.area, &mut plan.area);
    }
}
