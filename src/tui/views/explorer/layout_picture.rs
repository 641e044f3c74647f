//! Makes room among the panes for a picture.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;

use super::Pane::*;
use super::layout::{SIDE, Slot, TALL, is_large, slot, slots};
use crate::tui::picture::PaneShape;
use crate::tui::widgets::{columns, is_narrow, rows};

/// With its frame, a maze of five rows at the smallest scale that shows walls, and at the next.
const HEIGHTS: [u16; 2] = [13, 23];

pub fn slots_with_picture(area: Rect, shows_tree: bool, format: PaneShape) -> Vec<Slot> {
    let has_room = !shows_tree && !is_narrow(area) && area.height >= 17;
    match format {
        PaneShape::Tall if has_room && is_large(area) => large(area),
        PaneShape::Tall if has_room => medium(area),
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

fn medium(area: Rect) -> Vec<Slot> {
    let [top, bottom] = rows(area, [Length(HEIGHTS[0].max(area.height * 3 / 5)), Fill(1)]);
    let [lists, picture] = columns(top, [Fill(9), Fill(11)]);
    let [open, best] = rows(lists, [Fill(1); 2]);
    let [node, other] = columns(bottom, [Fill(11), Fill(5)]);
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
