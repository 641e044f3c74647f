//! Which pane has the focus, which are in front, and how far each is scrolled.

use std::cell::Cell;
use std::collections::VecDeque;

use ratatui::layout::{Position, Rect};

use super::Pane;
use super::layout::{Slot, add_unplaced, favour_plan, slots};
use super::layout_picture::slots_with_picture;
use super::layout_share::{RowDemands, widen_focused};
use crate::tui::picture::PaneShape;
use crate::tui::widgets::Scroll;

/// How many iterations keep their columns and pane heights.
const REMEMBERED: usize = 200;

pub struct PaneLayout {
    /// The panes that have had the focus, with the one that has it at the end.
    recent: Vec<Pane>,
    scrolls: [Scroll; Pane::ALL.len()],
    pub is_zoomed: bool,
    pub shows_tree: bool,
    /// No key reaches a slide, so its panes name none, and keep their heights from frame to frame.
    pub is_slide: bool,
    /// The search has found its plan, which deserves more room than the goal's node.
    pub favours_plan: bool,
    pub demands: RowDemands,
    iteration: usize,
    /// Columns and heights depend on earlier steps, so they are kept for stepping back.
    past: VecDeque<(usize, RowDemands, [Scroll; Pane::ALL.len()])>,
    pub picture: Option<PaneShape>,
    /// What the plan needs, with its frame, to show any step of the task beside its g.
    pub plan_width: u16,
    /// Recorded while drawing, since Tab and the mouse follow the layout.
    area: Cell<Rect>,
}

impl Default for PaneLayout {
    fn default() -> Self {
        Self {
            recent: vec![Pane::Open],
            scrolls: std::array::from_fn(|_| Scroll::default()),
            is_zoomed: false,
            shows_tree: false,
            is_slide: false,
            favours_plan: false,
            demands: RowDemands::default(),
            iteration: 0,
            past: VecDeque::new(),
            picture: None,
            plan_width: 0,
            area: Cell::default(),
        }
    }
}

impl PaneLayout {
    pub fn focused(&self) -> Pane {
        self.recent[self.recent.len() - 1]
    }

    pub fn focus(&mut self, pane: Pane) {
        self.recent.retain(|&other| other != pane);
        self.recent.push(pane);
    }

    pub fn scroll(&self, pane: Pane) -> &Scroll {
        &self.scrolls[pane as usize]
    }

    pub fn scroll_mut(&mut self, pane: Pane) -> &mut Scroll {
        &mut self.scrolls[pane as usize]
    }

    /// An iteration that was shown lately looks as it did then. The start begins afresh.
    pub fn move_to(&mut self, iteration: usize) {
        let left = std::mem::replace(&mut self.iteration, iteration);
        if self.is_slide {
            return;
        }
        if iteration == 0 {
            (self.past, self.demands) = Default::default();
        } else if iteration != left {
            self.past.retain(|it| it.0 != left);
            self.past.truncate(REMEMBERED);
            self.past.push_front((left, self.demands, self.scrolls.clone()));
            if let Some((_, demands, scrolls)) = self.past.iter().find(|it| it.0 == iteration) {
                (self.demands, self.scrolls) = (*demands, scrolls.clone());
            }
        }
    }

    /// For the panes that describe one node, when it changes.
    pub fn rewind_details(&mut self) {
        let details =
            Pane::ALL.iter().zip(&mut self.scrolls).filter(|(pane, _)| !pane.lists_nodes());
        details.for_each(|(_, scroll)| scroll.select(None));
    }

    fn slots(&self) -> Vec<Slot> {
        let mut slots = match self.picture {
            Some(format) => {
                slots_with_picture(self.area.get(), self.shows_tree, format, self.plan_width)
            }
            None => slots(self.area.get(), self.shows_tree),
        };
        add_unplaced(&mut slots);
        self.demands.share(&mut slots);
        if self.favours_plan {
            favour_plan(&mut slots);
        }
        widen_focused(&mut slots, self.focused());
        slots
    }

    /// Each slot, with the pane that is in front in it.
    pub fn lay_out(&self, area: Rect) -> Vec<(Pane, Slot)> {
        self.area.set(area);
        if self.is_zoomed {
            return vec![(self.focused(), Slot { area, panes: Vec::new() })];
        }
        let front = |slot: &Slot| {
            *self.recent.iter().rfind(|pane| slot.panes.contains(pane)).unwrap_or(&slot.panes[0])
        };
        self.slots().into_iter().map(|slot| (front(&slot), slot)).collect()
    }

    #[cfg(test)]
    pub fn area_of(&self, pane: Pane) -> Option<Rect> {
        self.lay_out(self.area.get()).iter().find(|it| it.0 == pane).map(|it| it.1.area)
    }

    pub fn cycle(&mut self, by: isize) {
        let order: Vec<_> = self.slots().into_iter().flat_map(|slot| slot.panes).collect();
        let at = order.iter().position(|&pane| pane == self.focused()).unwrap_or(0);
        // Leaving a slot puts its first pane in front again, so that a full round changes nothing.
        let next = order[(at as isize + by).rem_euclid(order.len() as isize) as usize];
        if let Some(left) = self.slots().iter().find(|slot| slot.panes.contains(&self.focused())) {
            self.focus(left.panes[0]);
        }
        self.focus(next);
    }

    pub fn focus_at(&mut self, at: Position) -> Option<Pane> {
        let (pane, _) =
            self.lay_out(self.area.get()).into_iter().rfind(|(_, slot)| slot.area.contains(at))?;
        self.focus(pane);
        Some(pane)
    }
}
