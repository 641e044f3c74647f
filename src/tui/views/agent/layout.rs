//! Lays the panes out in two columns, and shares the rows among them.

use std::cell::{Cell, RefCell};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Position, Rect};

use super::panes::PANES;
use crate::agent::world::Simulation;
use crate::model::Behaviour;
use crate::sort::StableSort;
use crate::tui::widgets::{Motion, Scroll, columns};

/// Under this width there is one column.
const NARROWEST_PAIR: u16 = 70;
/// From this height on, a column has room for five panes.
const TALL: u16 = 36;

/// A place in [`PANES`].
type PaneId = usize;

#[derive(Default)]
pub struct AgentLayout {
    pub focus: Option<PaneId>,
    is_zoomed: bool,
    /// Of the pane that has the focus.
    pub scroll: Scroll,
    /// Recorded while drawing, since Tab and the mouse follow the layout.
    height: Cell<u16>,
    places: RefCell<Vec<(PaneId, Rect)>>,
}

/// The panes of each column.
fn panes(behaviour: &Behaviour, height: u16) -> [Vec<PaneId>; 2] {
    let layout = if behaviour.map.is_some() { 0 } else { 1 + usize::from(height < TALL) };
    let shown = (0..PANES.len()).filter(|&id| (PANES[id].applies)(behaviour));
    [0, 1].map(|column| shown.clone().filter(|&id| PANES[id].columns[layout] == column).collect())
}

impl AgentLayout {
    pub fn cycle(&mut self, behaviour: &Behaviour, change: isize) {
        let all = panes(behaviour, self.height.get()).concat();
        let at = all.iter().position(|&pane| Some(pane) == self.focus);
        let next = at.map_or(change.min(0), |at| at as isize + change);
        self.set_focus(Some(all[next.rem_euclid(all.len() as isize) as usize]));
    }

    /// The panes of a scenario are numbered from 1, in the order of their table.
    pub fn number(behaviour: &Behaviour, pane: PaneId) -> usize {
        PANES[..=pane].iter().filter(|it| (it.applies)(behaviour)).count()
    }

    pub fn focus_number(&mut self, behaviour: &Behaviour, number: usize) {
        let pane = (0..PANES.len()).find(|&pane| Self::number(behaviour, pane) == number);
        self.set_focus(pane.filter(|_| number > 0).or(self.focus));
    }

    pub fn focus_at(&mut self, at: Position) {
        let pane =
            self.places.get_mut().iter().find(|(_, area)| area.contains(at)).map(|&(pane, _)| pane);
        self.set_focus(pane.or(self.focus));
    }

    fn set_focus(&mut self, pane: Option<PaneId>) {
        if std::mem::replace(&mut self.focus, pane) != pane {
            self.scroll = Scroll::default();
        }
    }

    pub fn toggle_zoom(&mut self) {
        self.set_focus(self.focus.or(Some(PANES.len() - 1)));
        self.is_zoomed ^= true;
    }

    pub fn scroll(&mut self, motion: Motion) {
        self.set_focus(self.focus.or(Some(PANES.len() - 1)));
        self.scroll.go(motion);
    }

    /// Undoes the zoom, or else the focus, and says whether there was either.
    pub fn unzoom_or_unfocus(&mut self) -> bool {
        std::mem::take(&mut self.is_zoomed) || self.focus.take().is_some()
    }

    pub fn lay_out(&self, now: &Simulation, area: Rect) -> Vec<(PaneId, Rect)> {
        let behaviour = now.mind.compiled.behaviour();
        let places = match (self.focus, panes(behaviour, area.height)) {
            (Some(pane), _) if self.is_zoomed && (PANES[pane].applies)(behaviour) => {
                vec![(pane, area)]
            }
            (_, both) if area.width < NARROWEST_PAIR => self.stack(&both.concat(), now, area),
            (_, [first, second]) => {
                let share = if behaviour.map.is_some() { 0.475 } else { 0.45 };
                let width = (f64::from(area.width) * share).round() as u16;
                let [left, right] = columns(area, [Length(width), Fill(1)]);
                [self.stack(&first, now, left), self.stack(&second, now, right)].concat()
            }
        };
        self.height.set(area.height);
        self.places.replace(places.clone());
        places
    }

    /// Each pane gets its minimum height, the focused one first. Spare rows are dealt out in turn.
    fn stack(&self, panes: &[PaneId], now: &Simulation, area: Rect) -> Vec<(PaneId, Rect)> {
        let width = area.width.saturating_sub(4);
        let needs: Vec<_> = panes.iter().map(|&id| (PANES[id].rows)(&now.mind, width)).collect();
        let mut order: Vec<_> = (0..panes.len()).collect();
        order.stable_sort_by_key(|&index| Some(panes[index]) != self.focus);
        let (mut heights, mut room) =
            (vec![0; panes.len()], usize::from(area.height).saturating_sub(1));
        for (rank, &index) in order.iter().enumerate() {
            // Each has a border above it.
            let least = needs[index].0 + 1;
            heights[index] = if least <= room || rank == 0 { least.min(room) } else { 0 };
            room -= heights[index];
        }
        order.retain(|&index| heights[index] > 0);
        order.stable_sort();
        for &index in order.iter().cycle().take(room * order.len()) {
            let row = usize::from(room > 0 && heights[index] <= needs[index].1);
            (heights[index], room) = (heights[index] + row, room - row);
        }
        order.last().inspect(|&&last| heights[last] += room);
        let mut y = area.y;
        let place = |index: usize| {
            let height = heights[index] as u16;
            y += height;
            (panes[index], Rect { y: y - height, height: height + 1, ..area })
        };
        order.into_iter().map(place).collect()
    }
}
