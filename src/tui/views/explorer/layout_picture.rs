//! Makes room among the panes for a picture.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::Pane::*;
use super::layout::{SIDE, Slot, TALL, is_large, slot, slots};
use crate::tui::picture::PaneShape;
use crate::tui::widgets::{columns, is_narrow, rows};

/// With its frame, a maze of five rows at the smallest scale that shows walls, and at the next.
const HEIGHTS: [u16; 2] = [13, 23];
/// With their frames: a mark and a node's scores; an action, its successor and that one's f.
const NARROWEST_LISTS: u16 = 30;
const NARROWEST_NODE: u16 = 52;

/// `plan` is the width at which no step of a plan is cut.
pub fn slots_with_picture(area: Rect, shows_tree: bool, format: PaneShape, plan: u16) -> Vec<Slot> {
    let has_room = !shows_tree && !is_narrow(area) && area.height >= 17;
    match format {
        PaneShape::Tall | PaneShape::Dense if has_room && is_large(area) => large(area),
        PaneShape::Tall if has_room => medium(area, plan, NARROWEST_NODE),
        PaneShape::Dense if has_room => medium(area, plan, NARROWEST_NODE - 10),
        PaneShape::Flat(height)
            if has_room && !is_large(area) && area.height >= 14 + 3 * height =>
        {
            let [rest, strip] = rows(area, [Fill(1), Length(height + 2)]);
            slots(rest, false).into_iter().chain([slot(strip, &[Picture])]).collect()
        }
        _ if !shows_tree && is_narrow(area) && area.height >= TALL + HEIGHTS[0] / 2 => {
            let [picture, rest] = rows(area, [Length(HEIGHTS[0]), Fill(1)]);
            [slot(picture, &[Picture])].into_iter().chain(slots(rest, false)).collect()
        }
        _ => {
            let mut slots = slots(area, shows_tree);
            let shared = slots.iter_mut().find(|slot| slot.panes.contains(&Heuristic));
            shared.into_iter().for_each(|slot| {
                let place =
                    slot.panes.iter().take_while(|&&pane| pane != State && pane != Heuristic);
                slot.panes.insert(place.count(), Picture);
            });
            slots
        }
    }
}

/// The longer the plan's steps are, the more of the picture's room they take: the plan is beside the
/// node, or else under the picture, or else across the screen.
fn medium(area: Rect, plan: u16, narrowest_node: u16) -> Vec<Slot> {
    let tall = HEIGHTS[0].max(area.height * 3 / 5);
    let [top, bottom] = rows(area, [Length(tall), Fill(1)]);
    let [mut lists, mut picture] = columns(top, [Fill(9), Fill(11)]);
    let [mut node, mut other] = columns(bottom, [Fill(1), Length(plan.max(area.width * 5 / 16))]);
    let strip = Length((area.height * 3 / 10).max(6));
    if plan > area.width - NARROWEST_LISTS {
        let top;
        [top, node, other] = rows(area, [Fill(1), strip, strip]);
        [lists, picture] = columns(top, [Fill(9), Fill(11)]);
    } else if plan > area.width - narrowest_node {
        let (top, side);
        [top, node] = rows(area, [Fill(1), strip]);
        [lists, side] = columns(top, [Fill(1), Length(plan.max(picture.width))]);
        [picture, other] = rows(side, [Fill(1), strip]);
    }
    let [open, best] = rows(lists, [Fill(1); 2]);
    vec![
        slot(open, &[Open]),
        slot(best, &[BestCost]),
        slot(picture, &[Picture]),
        slot(node, &[Node]),
        slot(other, &[Plan, State, Heuristic, Algorithm]),
    ]
}

fn large(area: Rect) -> Vec<Slot> {
    let [main, side] = columns(area, [Fill(1), Length(SIDE.max(area.width * 2 / 5))]);
    let [lists, node, plan] = rows(main, [Fill(6), Fill(5), Fill(6)]);
    let [open, best] = columns(lists, [Fill(1); 2]);
    let is_tall = area.height >= 40;
    let [picture, rest] =
        rows(side, [Length(HEIGHTS[usize::from(is_tall)].max(area.height / 2)), Fill(1)]);
    let mut slots = vec![slot(open, &[Open]), slot(best, &[BestCost]), slot(picture, &[Picture])];
    if is_tall {
        let [plan, other] = columns(plan, [Fill(5), Fill(3)]);
        let [algorithm, chart] = rows(rest, [Length(11), Fill(1)]);
        slots.extend([slot(node, &[Node]), slot(algorithm, &[Algorithm]), slot(plan, &[Plan])]);
        slots.extend([slot(other, &[State, Heuristic]), slot(chart, &[Chart])]);
    } else {
        slots.extend([slot(node, &[Node]), slot(plan, &[Plan])]);
        slots.push(slot(rest, &[Algorithm, State, Heuristic]));
    }
    slots
}
