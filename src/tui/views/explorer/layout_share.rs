//! Gives the spare rows of half-empty panes to crowded ones above or below them, and
//! width to a narrow pane while it has the focus.

use super::Pane;
use super::layout::Slot;

/// Demands are rounded up to this many rows, so that they seldom change.
const STEP: usize = 4;
/// The lines of the algorithm, and enough for a chart or a few facts.
const ALGORITHM: u16 = 9;
const OTHERS: u16 = 6;
const FRAME: u16 = 2;
/// Too narrow for a table or the working of h.
const NARROW: u16 = 40;

/// The most rows that panes have needed since the start. They never shrink, so the layout settles.
#[derive(Clone, Copy, Default)]
pub struct RowDemands {
    lists: u16,
    node: u16,
    plan: u16,
}

impl RowDemands {
    pub fn raise(&mut self, lists: usize, node: usize, plan: usize) {
        let round = |rows: usize| rows.next_multiple_of(STEP).min(1000) as u16;
        self.lists = self.lists.max(round(lists));
        self.node = self.node.max(round(node));
        self.plan = self.plan.max(round(plan));
    }

    /// How many rows a slot has beyond its needs, or lacks. Lists soon fill, so they never give.
    fn spare(&self, slot: &Slot) -> i32 {
        let beyond = |rows: u16| i32::from(slot.area.height) - i32::from(rows + FRAME);
        match slot.panes[0] {
            Pane::Open | Pane::BestCost | Pane::Tree => beyond(self.lists).min(0),
            Pane::Node => beyond(self.node),
            Pane::Plan => beyond(self.plan),
            Pane::Picture => 0,
            Pane::Algorithm => beyond(ALGORITHM).max(0),
            _ => beyond(OTHERS).max(0),
        }
    }

    /// Moves each border between rows of slots, as far as all on one side can spare.
    pub fn share(&self, slots: &mut [Slot]) {
        for at in (0..slots.len()).rev() {
            let (above, below) = across_border(slots, at);
            let spare = |side: &[usize]| side.iter().map(|&it| self.spare(&slots[it])).min();
            let down = match spare(&above).zip(spare(&below)) {
                Some((lack @ ..0, spare @ 0..)) => spare.min(-lack),
                Some((spare @ 0.., lack @ ..0)) => -spare.min(-lack),
                _ => continue,
            } as i16;
            for it in above {
                slots[it].area.height = slots[it].area.height.saturating_add_signed(down);
            }
            for it in below {
                slots[it].area.y = slots[it].area.y.saturating_add_signed(down);
                slots[it].area.height = slots[it].area.height.saturating_add_signed(-down);
            }
        }
    }
}

/// The slots on each side of the border that runs along the top of this one.
fn across_border(slots: &[Slot], at: usize) -> (Vec<usize>, Vec<usize>) {
    let (y, mut above, mut below) = (slots[at].area.y, Vec::new(), vec![at]);
    let touching = |side: &[usize], is_on_border: &dyn Fn(&Slot) -> bool| -> Vec<usize> {
        let overlaps =
            |a: &Slot, b: &Slot| a.area.x.max(b.area.x) + 1 < a.area.right().min(b.area.right());
        let touches = |slot: &Slot| side.iter().any(|&it| overlaps(slot, &slots[it]));
        (0..slots.len()).filter(|&it| is_on_border(&slots[it]) && touches(&slots[it])).collect()
    };
    for _ in slots {
        above = touching(&below, &|slot| slot.area.bottom() == y + 1 && slot.area.y < y);
        below = touching(&above, &|slot| slot.area.y == y);
    }
    (above, below)
}

/// Where the focused pane is squeezed in beside the node's, the two exchange their widths.
pub fn widen_focused(slots: &mut [Slot], focused: Pane) {
    let find = |pane| slots.iter().position(|slot| slot.panes.contains(&pane));
    let pair = find(Pane::Node).zip(find(focused)).map(|(a, b)| slots.get_disjoint_mut([a, b]));
    let Some(Ok([Slot { area: node, .. }, Slot { area: other, .. }])) = pair else { return };
    let is_beside = (node.y, node.height, node.right()) == (other.y, other.height, other.x + 1);
    if is_beside && other.width < NARROW.min(node.width) {
        std::mem::swap(&mut node.width, &mut other.width);
        other.x = node.right() - 1;
    }
}
